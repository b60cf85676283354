//! Chips along the top right: the time, the objective, and what is counting down.

use super::PLATE;
use crate::app::battle::Battle;
use crate::app::ghost::gap_text;
use crate::app::save::Settings;
use crate::app::ui::{Align, CORAL, CREAM, GOLD, INK, MIST, SKY, Ui};
use crate::level::Objective;
use crate::sim::{Awareness, TICKS_PER_SECOND};
use glam::{Vec2, vec2};
use macroquad::color::Color;
use macroquad::math::Rect;

/// An icon's name, a few words, and their colour.
type Chip = (&'static str, String, Color);

/// Whole seconds, the same wherever a time is shown.
pub fn clock_face(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// It reaches 0:00 only when the time is up.
pub fn countdown(seconds: f32) -> String {
    clock_face((seconds.ceil() as u32).saturating_mul(TICKS_PER_SECOND))
}

/// Returns where they end, and whether the level's warnings were asked for.
pub fn show(battle: &Battle, settings: &Settings, ui: &mut Ui) -> (f32, bool) {
    let mut corner = vec2(ui.size.x - 58.0, 11.0);
    for chip in chips(battle) {
        place(chip, PLATE, &mut corner, ui);
    }
    if let Some(gap) = battle.shown_ghost(settings).and_then(|ghost| ghost.gap) {
        place(("icon_flag", gap_text(gap), if gap > 0 { CORAL } else { SKY }), PLATE, &mut corner, ui);
    }
    let count = battle.warnings.len();
    let warnings = ("icon_alert", format!("{count} warning{}", if count == 1 { "" } else { "s" }), GOLD);
    let asked = count > 0 && {
        let area = place(warnings, PLATE, &mut corner, ui);
        ui.hotspot(area, "Warnings")
    };
    // Last, since it changes the most. Where hiding is the game, it also says that all is quiet.
    let hiding = battle.level.spotting || battle.sim.is_night();
    let alarm = match battle.sim.alarm() {
        Awareness::Fighting => Some((("icon_eye", "Noticed".into(), INK), CORAL)),
        Awareness::Searching => Some((("icon_search", "Hunted".into(), GOLD), PLATE)),
        Awareness::Calm => hiding.then(|| (("icon_eye", "Unseen".into(), MIST), PLATE)),
    };
    if battle.ending().is_none()
        && let Some((chip, plate)) = alarm
    {
        place(chip, plate, &mut corner, ui);
    }
    (corner.y + 38.0, asked)
}

fn chips(battle: &Battle) -> Vec<Chip> {
    let (sim, progress) = (&battle.sim, battle.sim.progress());
    let late = battle.level.par.is_some_and(|par| (battle.ticks() / TICKS_PER_SECOND) as f32 > par);
    let mut chips = vec![("icon_clock", clock_face(battle.ticks()), if late { MIST } else { CREAM })];
    chips.push(match progress.objective {
        Objective::Escape if progress.tanks_at_exit == 0 => ("icon_flag", "Reach the exit".into(), GOLD),
        Objective::Escape => {
            ("icon_flag", format!("{} of {} out", progress.tanks_at_exit, progress.tanks_alive), GOLD)
        }
        Objective::Escort => {
            ("icon_escort", format!("{} of {} safe", progress.allies_safe, progress.allies_total), GOLD)
        }
        Objective::Survive => {
            ("icon_survive", format!("Hold out {}", countdown(progress.seconds_left)), GOLD)
        }
        Objective::Hunt if progress.targets_left == 1 => ("icon_hunt", "1 target".into(), GOLD),
        Objective::Hunt => ("icon_hunt", format!("{} targets", progress.targets_left), GOLD),
        Objective::Destroy | Objective::Defend | Objective::Versus => {
            ("reticle", format!("{} left", progress.enemies_left), GOLD)
        }
    });
    if progress.objective == Objective::Defend
        && let Some(base) = progress.base
    {
        let color = if base.hp * 2 > base.max { SKY } else { CORAL };
        chips.push(("icon_shield", format!("Base {}/{}", base.hp, base.max), color));
    }
    if let Some(wave) = progress.next_wave.filter(|wave| wave.seconds_left < 10.0) {
        chips.push(("icon_alert", format!("Wave in {}", wave.seconds_left.ceil()), CORAL));
    }
    if sim.radar() > 0.0 {
        chips.push(("icon_radar", format!("Radar {}", sim.radar().ceil()), SKY));
    }
    chips
}

/// To the left of `corner`, or else on a new row, and moves `corner` on.
fn place((icon, text, color): Chip, plate: Color, corner: &mut Vec2, ui: &mut Ui) -> Rect {
    let width = ui.sketch.width(&text, 15.0) + 46.0;
    if corner.x - width < 156.0 {
        *corner = vec2(ui.size.x - 8.0, corner.y + 40.0);
    }
    let area = Rect::new(corner.x - width, corner.y, width, 32.0);
    ui.sketch.rounded(area, 16.0, plate);
    ui.sketch.icon(icon, area.point() + vec2(19.0, 16.0), 18.0, color);
    ui.sketch.text(&text, area.point() + vec2(33.0, 16.0), 15.0, color, Align::Left);
    corner.x -= width + 6.0;
    area
}
