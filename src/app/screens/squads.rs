//! The choice of the squad that a new run starts with.

use super::{Context, Next, OnArrival, Screen};
use crate::app::save::Save;
use crate::app::ui::{Align, CREAM, DENIM, INK, LEAF, MIST, SAND, SKY, SLATE, Ui, row_from_bottom};
use crate::run::Start;
use glam::{Vec2, vec2};
use macroquad::color::{Color, WHITE};
use macroquad::math::Rect;
use std::f32::consts::FRAC_PI_2;

const CARD_HEIGHT: f32 = 84.0;

pub struct Squads;

/// The one that was chosen, unless the save lacks the medals for it.
pub fn chosen_start(save: &Save) -> Start {
    Some(save.settings.start).filter(|start| start.medals_needed() <= save.medal_count()).unwrap_or_default()
}

/// Its tanks in a row from `left`. Returns the width.
pub fn tanks(start: Start, left: Vec2, tint: Color, ui: &mut Ui) -> f32 {
    const PITCH: f32 = 24.0;
    let count = start.roster().damage.len();
    let ground = Rect::new(left.x, left.y - 15.0, PITCH * count as f32 + 6.0, 28.0);
    ui.sketch.rounded(ground, 8.0, SAND.with_alpha(tint.a));
    for tank in 0..count {
        ui.sketch.tank(left + vec2(3.0 + PITCH * (tank as f32 + 0.5), 1.0), 21.0, -FRAC_PI_2, tint);
    }
    ground.w
}

/// Returns whether it was chosen, which a locked one never is.
fn card(start: Start, save: &Save, area: Rect, ui: &mut Ui) -> bool {
    let ([title, description], needed) = (start.words(), start.medals_needed());
    let (is_locked, sound) = (needed > save.medal_count(), ui.sound);
    let paint = match start == chosen_start(save) {
        true => LEAF,
        false if is_locked => SLATE,
        false => DENIM,
    };
    let response = ui.tinted_plate(area, title, paint);
    let ink = if is_locked && !response.focused { MIST } else { response.ink };
    let (left, right) = (vec2(area.x + 12.0, area.y + 20.0), vec2(area.right() - 12.0, area.y + 20.0));
    let width = ui.sketch.text(title, left, 18.0, ink, Align::Left);
    tanks(start, left + vec2(width + 10.0, 0.0), if is_locked { INK.with_alpha(0.6) } else { WHITE }, ui);
    if is_locked {
        ui.sound = sound;
        let width = ui.sketch.text(&format!("{needed} medals"), right, 15.0, ink, Align::Right);
        ui.sketch.icon("icon_lock", right - vec2(width + 14.0, 0.0), 17.0, ink);
    } else if start == chosen_start(save) {
        ui.sketch.text("Chosen", right, 15.0, ink, Align::Right);
    }
    let lines = ui.sketch.wrapped(description, 15.0, area.w - 24.0, 2);
    ui.sketch.lines(&lines, left + vec2(0.0, 14.0), 15.0, ink, Align::Left);
    response.chosen && !is_locked
}

impl Screen for Squads {
    fn name(&self) -> &'static str {
        "squads"
    }

    fn on_arrival(&self) -> OnArrival {
        OnArrival::Close
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let (width, columns) = if ui.is_upright() { (480.0, 1) } else { (720.0, 2) };
        let rows = Start::ALL.len().div_ceil(columns) as f32;
        let inside = ui.panel(vec2(width, rows * (CARD_HEIGHT + 10.0) + 148.0));
        ui.heading("Starting squad", inside, CREAM);
        let medals = context.save.medal_count();
        ui.line(
            &format!("Medals from missions and trials unlock more. You have {medals}."),
            inside,
            50.0,
            15.0,
            SKY,
        );
        let step = vec2((inside.w + 10.0) / columns as f32, CARD_HEIGHT + 10.0);
        let first = Rect::new(inside.x, inside.y + 70.0, step.x - 10.0, CARD_HEIGHT);
        let mut next = ui.back.then_some(Next::Back);
        for (index, start) in Start::ALL.into_iter().enumerate() {
            let area = first.offset(step * vec2((index % columns) as f32, (index / columns) as f32));
            if card(start, context.save, area, ui) {
                context.save.settings.start = start;
                next = Some(Next::Back);
            }
        }
        let bottom = Rect { x: inside.center().x - 90.0, w: 180.0, ..row_from_bottom(inside, 0) };
        next.or(ui.row(bottom, vec![("Back", Next::Back)]))
    }
}
