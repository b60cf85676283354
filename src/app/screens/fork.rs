//! The choice between the two next stages of a run.

use super::refit::{self, SQUAD_HEIGHT, UNSEEN_FOR};
use super::{Context, Next, Screen, runs};
use crate::app::ui::{Align, CREAM, SKY, Ui, row_from_bottom};
use crate::generate::{Outline, Road};
use crate::level::{EnemyKind, Objective};
use crate::run::{Prize, Run};
use glam::{Vec2, vec2};
use macroquad::math::Rect;

const CARD_HEIGHT: f32 = 222.0;
/// The room for a card's map.
const MAP: Vec2 = vec2(172.0, 122.0);

pub struct Fork {
    run: Run,
    outlines: [Outline; 2],
}

impl Fork {
    pub fn new(run: Run) -> Self {
        Self { outlines: Road::BOTH.map(|road| run.generate(road).outline), run }
    }
}

/// An icon and a few words for each thing that sets the stage apart.
fn traits(outline: &Outline, prize: Option<Prize>) -> Vec<(&'static str, &'static str)> {
    let goal = match (outline.boss, outline.objective) {
        (Some(boss), _) => ("icon_hunt", boss),
        (_, Objective::Defend) => ("icon_shield", "Defend the base"),
        (_, Objective::Escape) => ("icon_flag", "Reach the exit"),
        (_, Objective::Escort) => ("icon_escort", "Escort the truck"),
        (_, Objective::Survive) => ("icon_survive", "Hold out"),
        (_, Objective::Hunt) => ("icon_hunt", "Hunt the mortars"),
        _ => ("icon_shell", "Destroy them all"),
    };
    let others = [
        (outline.is_night, ("icon_flare", "At night")),
        (outline.has_alarm, ("icon_radar", "Alarms bring more")),
        (prize == Some(Prize::Spoils), ("icon_alert", "A tough fight")),
    ];
    [goal].into_iter().chain(others.into_iter().filter(|(is_so, _)| *is_so).map(|(_, line)| line)).collect()
}

fn enemies(outline: &Outline) -> String {
    let entry = |&(kind, count): &(EnemyKind, u32)| {
        let name = if kind == EnemyKind::DugIn { "dug-in gun" } else { kind.name() };
        match name.strip_suffix('y').filter(|stem| !stem.ends_with('o')) {
            _ if count == 1 => format!("1 {name}"),
            Some(stem) => format!("{count} {stem}ies"),
            None => format!("{count} {name}s"),
        }
    };
    // No line may end in a number.
    outline.enemies.iter().map(|enemy| entry(enemy).replace(' ', "\u{a0}")).collect::<Vec<_>>().join(", ")
}

/// Returns whether it was chosen.
fn card(run: &Run, road: Road, outline: &Outline, area: Rect, ui: &mut Ui) -> bool {
    let (response, prize) = (ui.plate(area, &outline.place), run.prize(road));
    let (corner, ink, width) = (area.point() + vec2(12.0, 0.0), response.ink, area.w - 24.0);
    ui.picture(Rect::new(area.x + 5.0, area.y + 5.0, MAP.x, MAP.y), Some(runs::picture(run, road).whole()));
    let (beside, room) = (corner + vec2(MAP.x + 3.0, 22.0), width - MAP.x + 3.0);
    ui.sketch.fitted(&outline.place, beside, 18.0, room, ink, Align::Left);
    for (line, (icon, words)) in traits(outline, prize).into_iter().enumerate() {
        let at = beside + vec2(0.0, 26.0 + 22.0 * line as f32);
        ui.sketch.icon(icon, at + vec2(9.0, 0.0), 17.0, ink);
        ui.sketch.fitted(words, at + vec2(25.0, 0.0), 15.0, room - 25.0, ink, Align::Left);
    }
    let lines = ui.sketch.wrapped(&enemies(outline), 13.0, width, 3);
    ui.sketch.lines(&lines, corner + vec2(0.0, 133.0), 13.0, ink, Align::Left);
    if let Some(prize) = prize {
        let (at, ink) = (corner + vec2(0.0, area.h - 20.0), if response.focused { ink } else { SKY });
        ui.sketch.icon("medal_finish", at + vec2(10.0, 0.0), 24.0, macroquad::color::WHITE);
        ui.sketch.fitted(prize.words(), at + vec2(28.0, 0.0), 15.0, width - 28.0, ink, Align::Left);
    }
    response.chosen
}

impl Screen for Fork {
    fn name(&self) -> &'static str {
        "fork"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let (run, upright) = (&self.run, ui.is_upright());
        if !context.save.has_run(run) {
            return Some(Next::RunMovedOn);
        }
        let (width, rows) = if upright { (480.0, 2.0) } else { (780.0, 1.0) };
        let above = SQUAD_HEIGHT + 38.0;
        let inside = ui.panel(vec2(width, above + rows * (CARD_HEIGHT + 10.0) + 78.0));
        ui.heading("Which way?", inside, CREAM);
        refit::squad(run, vec2(inside.center().x, inside.y + 38.0), inside.w, ui);
        let size = vec2(if upright { inside.w } else { (inside.w - 10.0) / 2.0 }, CARD_HEIGHT);
        let step = (size + 10.0) * if upright { Vec2::Y } else { Vec2::X };
        let first = Rect::new(inside.x, inside.y + above, size.x, size.y);
        let mut next = ui.back.then_some(Next::Back);
        for (place, (road, outline)) in Road::BOTH.into_iter().zip(&self.outlines).enumerate() {
            if card(run, road, outline, first.offset(step * place as f32), ui) && ui.age >= UNSEEN_FOR {
                next = Some(Next::AdvanceRun(run.clone(), run.taking_road(road)));
            }
        }
        let bottom = Rect { x: inside.center().x - 90.0, w: 180.0, ..row_from_bottom(inside, 0) };
        next.or(ui.row(bottom, vec![("Back", Next::Back)]))
    }
}
