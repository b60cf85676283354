//! A designer's maps, to choose from.

use super::{Context, Next, OnArrival, Request, Screen};
use crate::app::ui::{CREAM, Pages, Ui};
use glam::vec2;
use macroquad::math::Rect;
use std::path::PathBuf;

const ON_A_PAGE: usize = 6;

pub struct Maps {
    maps: Vec<PathBuf>,
    pages: Pages,
}

impl Maps {
    pub fn new(maps: Vec<PathBuf>) -> Self {
        Self { maps, pages: Pages::default() }
    }
}

impl Screen for Maps {
    fn name(&self) -> &'static str {
        "maps"
    }

    fn on_arrival(&self) -> OnArrival {
        OnArrival::Close
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let inside = ui.panel(vec2(440.0, self.maps.len().min(ON_A_PAGE) as f32 * 48.0 + 136.0));
        ui.heading("Which map?", inside, CREAM);
        let maps = &self.maps[self.pages.of(self.maps.len(), ON_A_PAGE)];
        let names: Vec<_> =
            maps.iter().map(|map| map.file_name().unwrap_or_default().to_string_lossy()).collect();
        let items = names.iter().map(|name| &**name).zip(maps).collect();
        let chosen = ui.column(Rect { y: inside.y + 48.0, h: 38.0, ..inside }, items);
        context.requests.extend(chosen.cloned().map(Request::OpenMap));
        let bottom = Rect { y: inside.bottom() - 40.0, h: 40.0, ..inside };
        ui.row_with_pages(bottom, vec![("Back", Next::Back)], &mut self.pages)
            .or(ui.back.then_some(Next::Back))
    }
}
