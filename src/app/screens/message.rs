//! Something that the player must be told. It waits until they have read it.

use super::{Context, Next, OnArrival, Screen};
use crate::app::ui::{Align, CORAL, CREAM, Pages, Ui, row_from_bottom};
use glam::vec2;
use macroquad::color::Color;
use macroquad::math::Rect;

const WIDTH: f32 = 760.0;
/// The panel's height, without the text.
const HEIGHT: f32 = 120.0;

pub struct Message {
    heading: &'static str,
    color: Color,
    text: String,
    pages: Pages,
    on_arrival: OnArrival,
}

impl Message {
    pub fn news(heading: &'static str, text: String) -> Self {
        Self { heading, color: CREAM, text, pages: Pages::default(), on_arrival: OnArrival::Close }
    }

    pub fn trouble(heading: &'static str, text: String) -> Self {
        Self { color: CORAL, ..Self::news(heading, text) }
    }

    pub fn about_the_save(text: String) -> Self {
        Self { on_arrival: OnArrival::StayOnTop, ..Self::trouble("Your save", text) }
    }
}

impl Screen for Message {
    fn name(&self) -> &'static str {
        "message"
    }

    fn on_arrival(&self) -> OnArrival {
        self.on_arrival
    }

    fn messages(&self) -> Vec<&str> {
        self.text.lines().collect()
    }

    /// Along the top, and with nothing dimmed, so that a designer still sees the level.
    fn frame(&mut self, _: &mut Context, ui: &mut Ui) -> Option<Next> {
        let room = ui.room_in(WIDTH);
        let passage = ui.passage(&self.text, room, ui.size.y * 0.7 - HEIGHT, &mut self.pages);
        let inside = ui.panel_at(Rect::new(
            (ui.size.x - room) / 2.0 - 20.0,
            10.0,
            room + 40.0,
            HEIGHT + passage.height,
        ));
        ui.sketch.text(self.heading, inside.point() + vec2(0.0, 10.0), 18.0, self.color, Align::Left);
        passage.show(ui, inside.point() + vec2(0.0, 30.0), Align::Left);
        let buttons = Rect { x: inside.right() - 260.0, w: 260.0, ..row_from_bottom(inside, 0) };
        ui.row_with_pages(buttons, vec![("Close", Next::Back)], &mut self.pages)
            .or(ui.back.then_some(Next::Back))
    }
}
