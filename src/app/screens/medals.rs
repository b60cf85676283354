//! The medals of a mission and of a trial, and what they unlock.

use crate::app::goal::{self, counted};
use crate::app::hud::metal_icon;
use crate::app::minutes::countdown;
use crate::app::save::{Medal, Metal, Record, Save};
use crate::app::ui::{Align, CORAL, CREAM, GOLD, INK, MIST, SKY, SLATE, Ui};
use crate::level::Level;
use crate::run::Start;
use crate::sim::Difficulty;
use glam::{Vec2, vec2};
use macroquad::color::{Color, WHITE};
use macroquad::math::Rect;

/// The height that [`explained`] and [`of_trial`] take.
pub const HEIGHT: f32 = 94.0;
/// In the order of [`Record::medals`].
const ICONS: [&str; 4] = ["medal_finish", "medal_par", "medal_intact", "medal_feat"];
const DIMMED: Color = Color::new(0.6, 0.66, 1.0, 0.5);
const WIDEST_PITCH: f32 = 124.0;

pub fn tint(is_earned: bool) -> Color {
    if is_earned { WHITE } else { DIMMED }
}

fn of(record: Option<Record>) -> [Medal; 4] {
    record.map_or([Medal::Missing; 4], Record::medals)
}

/// Small, on a pill whose bottom right is at `corner`. One, two or three dots under a medal are its difficulty.
pub fn row(ui: &mut Ui, record: Option<Record>, has_feat: bool, corner: Vec2) {
    let medals = of(record);
    let count = if has_feat || medals[3] != Medal::Missing { 4 } else { 3 };
    let width = 23.0 * count as f32 + 8.0;
    ui.sketch.rounded(Rect::new(corner.x - width, corner.y - 34.0, width, 34.0), 8.0, INK.with_alpha(0.9));
    for (index, (icon, medal)) in ICONS.into_iter().zip(medals).take(count).enumerate() {
        let centre = corner - vec2(23.0 * (count - index) as f32 - 7.5, 19.0);
        ui.sketch.icon(icon, centre, 24.0, tint(medal != Medal::Missing));
        if let Medal::EarnedOn(difficulty) = medal {
            let more = difficulty as u8;
            for dot in 0..=more {
                let across = 5.0 * (f32::from(dot) - f32::from(more) / 2.0);
                ui.sketch.disc(centre + vec2(across, 14.5), 1.7, CREAM);
            }
        }
    }
}

/// What each medal of the level takes.
pub fn captions(level: &Level) -> Vec<String> {
    let par = level.par.map_or("Any time".into(), |par| format!("Within {}", countdown(par.floor())));
    ["Finish".into(), par, "No losses".into()].into_iter().chain(goal::feat(level)).collect()
}

/// Which medals of a win were missing from the record before it.
pub fn newly_won(win: Record, before: Option<Record>) -> [bool; 4] {
    std::array::from_fn(|medal| win.medals()[medal] != Medal::Missing && of(before)[medal] == Medal::Missing)
}

/// Downwards from `top`, each with its caption and the hardest difficulty that it was earned on, unless it `is_new`.
pub fn explained(
    ui: &mut Ui,
    record: Option<Record>,
    is_new: [bool; 4],
    level: &Level,
    top: Vec2,
    width: f32,
) {
    let captions = captions(level);
    let pitch = (width / captions.len() as f32).min(WIDEST_PITCH);
    for (index, ((caption, icon), medal)) in captions.iter().zip(ICONS).zip(of(record)).enumerate() {
        let top = top + vec2(pitch * (index as f32 - (captions.len() - 1) as f32 / 2.0), 0.0);
        // New ones are hung up one after another, and swing for a while.
        let hung_for = if is_new[index] { ui.age - 0.3 * (index + 1) as f32 } else { f32::MAX };
        let swing = if (0.0..3.0).contains(&hung_for) {
            (11.0 * hung_for).cos() * (-2.5 * hung_for).exp()
        } else {
            0.0
        };
        captioned(ui, icon, medal != Medal::Missing && hung_for >= 0.0, 0.6 * swing, caption, top, pitch);
        if let Medal::EarnedOn(difficulty) = medal
            && hung_for >= 0.0
        {
            let name = if is_new[index] { "New".into() } else { format!("{difficulty:?}") };
            let width = ui.sketch.width(&name, 13.0) + 12.0;
            let tag = Rect::new(top.x - width / 2.0, top.y - 6.0, width, 16.0);
            let color = match difficulty {
                _ if is_new[index] => GOLD,
                Difficulty::Easy => SKY,
                Difficulty::Normal => CREAM,
                Difficulty::Hard => CORAL,
            };
            ui.sketch.rounded(tag, 8.0, color);
            ui.sketch.text(&name, tag.center(), 13.0, INK, Align::Centre);
        }
    }
}

/// A trial's three medals, with what each takes. Those up to the one that has been `won` are lit.
pub fn of_trial(ui: &mut Ui, won: Metal, level: &Level, top: Vec2) {
    let within =
        |spare| level.shots.map_or("Any win".into(), |best| counted(best.saturating_add(spare), "shot"));
    let medals = [(Metal::Bronze, "Any win".into()), (Metal::Silver, within(1)), (Metal::Gold, within(0))];
    for ((metal, caption), place) in medals.into_iter().zip([-1.0, 0.0, 1.0]) {
        let top = top + vec2(place * WIDEST_PITCH, 0.0);
        captioned(ui, metal_icon(metal), metal <= won, 0.0, &caption, top, WIDEST_PITCH);
    }
}

fn captioned(
    ui: &mut Ui,
    icon: &'static str,
    is_earned: bool,
    swing: f32,
    caption: &str,
    top: Vec2,
    width: f32,
) {
    ui.sketch.turned_icon(
        icon,
        top + Vec2::from_angle(swing).rotate(vec2(0.0, 26.0)),
        52.0,
        swing,
        tint(is_earned),
    );
    let lines = ui.sketch.wrapped(caption, 13.0, width - 4.0, 2);
    ui.sketch.lines(&lines, top + vec2(0.0, 54.0), 13.0, MIST, Align::Centre);
}

/// How many medals the player has, and how far that is on the way to the next squad.
pub fn standing(save: &Save, area: Rect, ui: &mut Ui) {
    let count = save.medal_count();
    let next = Start::ALL.into_iter().find(|start| start.medals_needed() > count);
    ui.well(area);
    ui.sketch.icon("medal_finish", vec2(area.x + 22.0, area.center().y), 32.0, WHITE);
    let at = vec2(area.x + 42.0, area.center().y);
    let left = at.x + 12.0 + ui.sketch.text(&counted(count as u32, "medal"), at, 15.0, GOLD, Align::Left);
    let bar = Rect::new(left, area.y + 27.0, area.right() - 12.0 - left, 7.0);
    let words = next.map_or("Every squad for the run is yours".into(), |next| match bar.w > 330.0 {
        true => format!("At {}, a squad for the endless run: {}", next.medals_needed(), next.words()[0]),
        false => format!("{} unlock a new squad", next.medals_needed()),
    });
    ui.sketch.fitted(&words, vec2(left, area.y + 14.0), 13.0, bar.w, MIST, Align::Left);
    ui.sketch.rounded(bar, 3.5, SLATE);
    if count > 0 {
        let share = next.map_or(1.0, |next| count as f32 / next.medals_needed() as f32);
        ui.sketch.glossy(Rect { w: (bar.w * share).max(bar.h), ..bar }, 3.5, GOLD, 0.4);
    }
}
