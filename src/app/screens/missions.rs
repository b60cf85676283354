//! The missions or trials of a list, with their medals.

use super::{Context, Next, OnArrival, Screen, medals};
use crate::app::hud::metal_icon;
use crate::app::playlist::{ListKind, Playlist};
use crate::app::save::{Metal, Save};
use crate::app::ui::{Align, CREAM, GOLD, MIST, Pages, Response, Ui};
use glam::{Vec2, vec2};
use macroquad::color::WHITE;
use macroquad::math::Rect;
use std::rc::Rc;

/// With the gap between cards.
const PITCH: Vec2 = vec2(186.0, 57.0);
const GAP: f32 = 7.0;

pub struct Missions {
    list: Rc<Playlist>,
    pages: Pages,
    /// Where the focus starts.
    first: Option<usize>,
}

/// Whether its medals count. Such a list has short titles, and is shown thirty at a time, six to a chapter.
fn is_stock(list: &Playlist) -> bool {
    matches!(list.kind, ListKind::Campaign | ListKind::Trials)
}

fn on_a_page(list: &Playlist) -> usize {
    if is_stock(list) { 30 } else { 20 }
}

impl Missions {
    pub fn new(list: Rc<Playlist>, first: usize) -> Self {
        Self { pages: Pages::at(first / on_a_page(&list)), list, first: Some(first) }
    }

    fn columns(&self, ui: &Ui) -> usize {
        let count = self.list.missions.len();
        match (is_stock(&self.list) && count > 8, ui.is_upright()) {
            (true, true) => 3,
            (true, false) => 6,
            (false, true) => 2,
            (false, false) => count.div_ceil(count.div_ceil(4).max(1)).max(2),
        }
    }

    /// Returns whether it was chosen.
    fn card(&mut self, mission: usize, area: Rect, save: &Save, ui: &mut Ui) -> bool {
        let (corner, title) = (area.point(), &self.list.missions[mission].title);
        let number = |ui: &mut Ui, color| {
            ui.sketch.text(&(mission + 1).to_string(), corner + vec2(8.0, 35.0), 18.0, color, Align::Left)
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
        let Response { chosen, ink, .. } = ui.plate(area, title);
        let size = if is_stock(&self.list) && area.w < 150.0 { 13.0 } else { 15.0 };
        ui.sketch.fitted(title, corner + vec2(7.0, 12.0), size, area.w - 9.0, ink, Align::Left);
        number(ui, ink);
        let right = vec2(area.right() - 5.0, area.y + 32.0);
        if self.list.kind == ListKind::Trials {
            let medal = self.list.solved(mission, save).map(|solved| solved.medal);
            let icon = metal_icon(medal.unwrap_or(Metal::Gold));
            ui.sketch.icon(icon, right + vec2(-14.0, 2.0), 28.0, medals::tint(medal.is_some()));
        } else if self.list.record_key(mission).is_some() {
            medals::row(
                ui,
                self.list.record(mission, save),
                self.list.kind == ListKind::Campaign,
                right,
                ink,
            );
        }
        chosen
    }
}

impl Screen for Missions {
    fn name(&self) -> &'static str {
        "missions"
    }

    fn on_arrival(&self) -> OnArrival {
        if is_stock(&self.list) { OnArrival::Stay } else { OnArrival::Close }
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let (count, columns, on_a_page) = (self.list.missions.len(), self.columns(ui), on_a_page(&self.list));
        let rows = count.min(on_a_page).div_ceil(columns);
        let top = if is_stock(&self.list) { 62.0 } else { 46.0 };
        let inside = ui.panel(PITCH * vec2(columns as f32, rows as f32) + vec2(40.0 - GAP, 80.0 + top));
        ui.heading(&self.list.title, inside, CREAM);
        if is_stock(&self.list) {
            ui.line(&medals::standing(context.save), inside, 46.0, 15.0, GOLD);
        }
        // Narrow cards reach into the panel's margin.
        let width = (PITCH.x * columns as f32).min(inside.w + 24.0 + GAP);
        let (pitch, left) = (PITCH.with_x(width / columns as f32), inside.center().x - (width - GAP) / 2.0);
        let mut next = ui.back.then_some(Next::Back);
        for (place, mission) in self.pages.of(count, on_a_page).enumerate() {
            let corner =
                vec2(left, inside.y + top) + vec2((place % columns) as f32, (place / columns) as f32) * pitch;
            if self.card(
                mission,
                Rect::new(corner.x, corner.y, pitch.x - GAP, pitch.y - GAP),
                context.save,
                ui,
            ) {
                next = Some(Next::Brief(self.list.clone(), mission));
            }
        }
        let bottom = Rect::new(inside.center().x - 140.0, inside.bottom() - 40.0, 280.0, 40.0);
        ui.row_with_pages(bottom, vec![("Back", Next::Back)], &mut self.pages).or(next)
    }
}
