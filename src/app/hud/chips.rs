//! Chips along the top right: the time, the objective, and what is counting down.

use super::{CORNER_BUTTON, Choice, PLATE, bar, has_retry_button};
use crate::app::battle::Battle;
use crate::app::ghost::gap_text;
use crate::app::goal::{self, counted};
use crate::app::minutes::{clock_face, countdown};
use crate::app::save::{Metal, Settings};
use crate::app::ui::{Align, CORAL, CREAM, GOLD, INK, MIST, SKY, Ui};
use crate::level::Objective;
use crate::sim::{Awareness, Call, Countdown, Gun, Sim, Spotted, TICKS_PER_SECOND};
use glam::{Vec2, vec2};
use macroquad::color::{Color, WHITE};
use macroquad::math::Rect;

/// Ticks for which an alarm shows, even if nobody keeps it up.
const ALARM_SHOWN: u32 = 4 * TICKS_PER_SECOND;

/// An icon's name, a few words, and their colour.
type Chip = (&'static str, String, Color);

/// Whole seconds, the same wherever a time is shown.
pub fn metal_icon(metal: Metal) -> &'static str {
    match metal {
        Metal::Bronze => "medal_bronze",
        Metal::Silver => "medal_silver",
        Metal::Gold => "medal_gold",
    }
}

/// Returns where they end, and the one that was chosen.
pub fn show(battle: &Battle, settings: &Settings, ui: &mut Ui) -> (f32, Option<Choice>) {
    let buttons = if has_retry_button(battle) { 2.0 } else { 1.0 };
    let (mut corner, mut chosen) = (vec2(ui.size.x - 4.0 - CORNER_BUTTON * buttons, 11.0), None);
    for chip in chips(battle) {
        place(chip, PLATE, &mut corner, ui);
    }
    if let Some(gap) = battle.shown_ghost(settings).and_then(|ghost| ghost.gap) {
        place(("icon_flag", gap_text(gap), if gap > 0 { CORAL } else { SKY }), PLATE, &mut corner, ui);
    }
    if battle.offers_solution() {
        let area = place(("icon_bulb", "Solution".into(), INK), GOLD, &mut corner, ui);
        chosen = ui.hotspot(area, "Solution").then_some(Choice::Solution);
    }
    if !battle.warnings.is_empty() {
        let warnings = ("icon_alert", counted(battle.warnings.len() as u32, "warning"), GOLD);
        let area = place(warnings, PLATE, &mut corner, ui);
        chosen = chosen.or(ui.hotspot(area, "Warnings").then_some(Choice::Warnings));
    }
    // Last, since it changes the most.
    if battle.ending().is_none() {
        alarm(battle, &mut corner, ui);
    }
    (corner.y + 38.0, chosen)
}

/// How near the enemy is to raising the alarm. Where hiding is the game, it also says that all is quiet.
fn alarm(battle: &Battle, corner: &mut Vec2, ui: &mut Ui) {
    let sim = &battle.sim;
    let mut calls = sim.world().query::<(&Call, &Spotted)>();
    let known: Vec<Call> = calls.iter().filter(|(_, spotted)| spotted.now).map(|(call, _)| *call).collect();
    let is_fresh = battle.alarm_at.is_some_and(|tick| (tick..tick + ALARM_SHOWN).contains(&sim.ticks()));
    let (chip, plate) = match sim.alarm() {
        _ if is_fresh || known.iter().any(|call| call.raised) => (("icon_alert", "Alarm".into(), INK), CORAL),
        Awareness::Fighting => (("icon_eye", "Noticed".into(), CORAL), PLATE),
        Awareness::Searching => (("icon_search", "Hunted".into(), GOLD), PLATE),
        Awareness::Calm if battle.is_puzzle || !(battle.level.spotting || sim.is_night()) => return,
        Awareness::Calm => (("icon_eye", "Unseen".into(), MIST), PLATE),
    };
    let area = place(chip, plate, corner, ui);
    let nearest = known.iter().map(|call| call.progress).fold(0.0, f32::max);
    if plate == PLATE && nearest > 0.0 {
        bar(Rect::new(area.x + 14.0, area.bottom() - 6.0, area.w - 28.0, 4.0), nearest, CORAL, ui);
    }
}

/// The medal that a win would earn now, and the shots that keep it.
fn shots(battle: &Battle) -> Option<Chip> {
    let (medal, best) = (Metal::for_shots(battle.sim.tally().shots, &battle.level), battle.level.shots?);
    let words = match medal {
        Metal::Gold => format!("Gold: {}", counted(best, "shot")),
        Metal::Silver => format!("Silver: {}", counted(best.saturating_add(1), "shot")),
        Metal::Bronze => "Bronze".into(),
    };
    Some((metal_icon(medal), words, WHITE))
}

fn is_out_of_shells(sim: &Sim) -> bool {
    let mut tanks = sim.seats().iter().filter_map(|tank| sim.tank((*tank)?)).peekable();
    let is_empty = |tank| sim.world().get::<&Gun>(tank).is_ok_and(|gun| gun.ammo == Some(0));
    tanks.peek().is_some() && tanks.all(is_empty)
}

fn chips(battle: &Battle) -> Vec<Chip> {
    let (sim, progress) = (&battle.sim, battle.sim.progress());
    let late = battle.level.par.is_some_and(|par| (battle.ticks() / TICKS_PER_SECOND) as f32 > par);
    let clock = ("icon_clock", clock_face(battle.ticks()), if late { MIST } else { CREAM });
    let mut chips = vec![if battle.is_puzzle { shots(battle).unwrap_or(clock) } else { clock }];
    chips.extend(goal::left(battle).map(|(icon, words)| (icon, words, GOLD)));
    match progress.countdown {
        _ if battle.ending().is_some() => {}
        Some(Countdown { seconds_left, won: true }) => {
            chips.push(("icon_survive", format!("Hold out {}", countdown(seconds_left)), GOLD))
        }
        Some(Countdown { seconds_left, won: false }) => {
            let color = if seconds_left <= 10.0 { CORAL } else { GOLD };
            chips.push(("icon_alert", format!("{} left", countdown(seconds_left)), color))
        }
        None => {}
    }
    // In a puzzle that is how it should be, with the last shell on its way.
    if is_out_of_shells(sim) && !battle.is_puzzle && battle.ending().is_none() {
        chips.push(("icon_shell", "Out of shells".into(), CORAL));
    }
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
