//! The editor's screens: choosing a landscape, editing, and watching the bot try the level.

use super::{Context, Next, Screen};
use crate::app::input::Action;
use crate::app::minutes::clock_face;
use crate::app::ui::{CREAM, MIST, Picture, Ui, grid, row_from_bottom};
use crate::document::{Area, Draft, LANDSCAPES, Landscape};
use crate::level::Level;
use glam::{ivec2, vec2};
use macroquad::math::Rect;

/// How many times as fast the bot plays, when it is hurried.
const HURRY: f32 = 4.0;

/// What is painted round the start, for the picture of a landscape: an entry, and two corners.
const SAMPLE: [(&str, [i32; 4]); 6] = [
    ("Water", [8, 7, 14, 10]),
    ("Houses", [6, 4, 6, 4]),
    ("Trees", [10, 5, 10, 5]),
    ("Stacks", [8, 5, 8, 5]),
    ("Crates", [5, 8, 6, 8]),
    ("Thicket", [1, 8, 2, 8]),
];

fn sample(landscape: &'static Landscape) -> Option<Level> {
    let mut draft = Draft::blank(landscape);
    for (name, [left, top, right, bottom]) in SAMPLE {
        draft.paint(draft.entry_named(name)?, &Area::between(ivec2(left, top), ivec2(right, bottom)).cells());
    }
    draft.load().level
}

pub struct Landscapes;

impl Screen for Landscapes {
    fn name(&self) -> &'static str {
        "landscapes"
    }

    fn frame(&mut self, _: &mut Context, ui: &mut Ui) -> Option<Next> {
        let (columns, height) = if ui.is_upright() { (2, 560.0) } else { (3, 430.0) };
        let inside = ui.panel(vec2(700.0, height));
        ui.heading("Make a level", inside, CREAM);
        ui.line("Where is it?", inside, 48.0, 15.0, MIST);
        let cards = Rect { y: inside.y + 66.0, h: inside.h - 66.0, ..inside };
        let place = |index| grid(cards, columns, 6 / columns, index);
        let mut next = None;
        for (index, landscape) in LANDSCAPES.iter().enumerate() {
            let (initial, rest) = landscape.name.split_at(1);
            let picture = Picture::named(format!("landscape {}", landscape.name), move || sample(landscape));
            if ui.card(place(index), &(initial.to_uppercase() + rest), "", Some(picture)).chosen {
                next = Some(Next::Blank(landscape));
            }
        }
        let is_back = ui.button(row_from_bottom(place(LANDSCAPES.len()), 0), "Back") || ui.back;
        next.or(is_back.then_some(Next::Back))
    }
}

pub struct Editing;

impl Screen for Editing {
    fn name(&self) -> &'static str {
        "editor"
    }

    fn is_menu(&self) -> bool {
        false
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        context.editor.as_mut()?.frame(context.devices, ui, context.seconds)
    }
}

#[derive(Default)]
pub struct BotTrying {
    is_hurried: bool,
}

impl Screen for BotTrying {
    fn name(&self) -> &'static str {
        "bot-trying"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let battle = &mut *context.battle;
        battle.advance(context.seconds * if self.is_hurried { HURRY } else { 1.0 });
        let words = format!("The bot is trying your level  ·  {}", clock_face(battle.ticks()));
        ui.banner(&words, vec2(ui.size.x / 2.0, 8.0), ui.size.x, 15.0, CREAM);
        let buttons = Rect::new(ui.size.x / 2.0 - 120.0, ui.size.y - 56.0, 240.0, 42.0);
        let leaves =
            ui.row(buttons, vec![("Edit", true), (if self.is_hurried { "Slower" } else { "Faster" }, false)]);
        self.is_hurried ^= leaves == Some(false);
        let is_done =
            leaves == Some(true) || ui.back || context.actions.pressed(Action::Pause) || battle.is_over();
        is_done.then_some(Next::Leave)
    }
}
