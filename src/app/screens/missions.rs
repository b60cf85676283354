//! The missions of a list, with their medals.

use super::{Context, Next, OnArrival, Screen, medals};
use crate::app::playlist::{ListKind, Playlist};
use crate::app::save::Save;
use crate::app::ui::{Align, CREAM, MIST, Pages, Ui};
use glam::{Vec2, vec2};
use macroquad::color::WHITE;
use macroquad::math::Rect;
use std::rc::Rc;

const ON_A_PAGE: usize = 20;
const CARD: Vec2 = vec2(178.0, 52.0);
const PITCH: Vec2 = vec2(186.0, 60.0);

pub struct Missions {
    list: Rc<Playlist>,
    pages: Pages,
    /// Where the focus starts.
    first: Option<usize>,
}

impl Missions {
    pub fn new(list: Rc<Playlist>, first: usize) -> Self {
        Self { list, pages: Pages::at(first / ON_A_PAGE), first: Some(first) }
    }

    /// Returns whether it was chosen.
    fn card(&mut self, mission: usize, corner: Vec2, save: &Save, ui: &mut Ui) -> bool {
        let (area, title) =
            (Rect::new(corner.x, corner.y, CARD.x, CARD.y), &self.list.missions[mission].title);
        let number = |ui: &mut Ui, color| {
            ui.sketch.text(&(mission + 1).to_string(), corner + vec2(10.0, 37.0), 18.0, color, Align::Left)
        };
        if !self.list.is_open(mission, save) {
            ui.sketch.rounded(area, 10.0, WHITE.with_alpha(0.05));
            number(ui, MIST.with_alpha(0.3));
            ui.sketch.icon("icon_lock", area.center(), 28.0, MIST.with_alpha(0.4));
            return false;
        }
        if self.first.take_if(|first| *first == mission).is_some() {
            ui.focus = ui.widgets.len();
        }
        let response = ui.plate(area, title);
        ui.sketch.fitted(title, corner + vec2(10.0, 14.0), 15.0, area.w - 20.0, response.ink, Align::Left);
        number(ui, response.ink);
        if self.list.record_key(mission).is_some() {
            medals::row(ui, self.list.record(mission, save), corner + vec2(132.0, 37.0), 28.0, 26.0);
        }
        response.chosen
    }
}

impl Screen for Missions {
    fn name(&self) -> &'static str {
        "missions"
    }

    fn on_arrival(&self) -> OnArrival {
        if self.list.kind == ListKind::Campaign { OnArrival::Stay } else { OnArrival::Close }
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let count = self.list.missions.len();
        let columns = if ui.is_upright() { 2 } else { count.div_ceil(count.div_ceil(4).max(1)).max(2) };
        let rows = count.min(ON_A_PAGE).div_ceil(columns);
        let inside = ui.panel(PITCH * vec2(columns as f32, rows as f32) + vec2(32.0, 126.0));
        ui.heading(&self.list.title, inside, CREAM);
        let mut next = ui.back.then_some(Next::Back);
        for (place, mission) in self.pages.of(count, ON_A_PAGE).enumerate() {
            let cell = vec2((place % columns) as f32, (place / columns) as f32);
            if self.card(mission, inside.point() + vec2(0.0, 46.0) + cell * PITCH, context.save, ui) {
                next = Some(Next::Brief(self.list.clone(), mission));
            }
        }
        let bottom = Rect::new(inside.center().x - 140.0, inside.bottom() - 40.0, 280.0, 40.0);
        ui.row_with_pages(bottom, vec![("Back", Next::Back)], &mut self.pages).or(next)
    }
}
