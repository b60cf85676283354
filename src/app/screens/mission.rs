//! The screens before, during and after a mission.

use super::Screen;
use super::settings::DIFFICULTIES;
use crate::app::game::{Game, Source};
use crate::app::hud::{self, clock_face};
use crate::app::input::Button;
use crate::app::platform;
use crate::app::save::Record;
use crate::app::sound::Clip;
use crate::app::ui::{Align, CORAL, CREAM, GOLD, MIST, SKY, Ui};
use crate::level::Objective;
use crate::sim::{Loss, Outcome, TICK};
use glam::{Vec2, vec2};
use macroquad::color::{Color, WHITE};
use macroquad::math::Rect;

const ROW: f32 = 42.0;
/// Seconds for which the results ignore input, since the player may still be firing.
const SETTLE: f32 = 0.4;

/// The row of a panel that is so many rows from its bottom.
fn row_from_bottom(inside: Rect, rows: u8) -> Rect {
    Rect { y: inside.bottom() - ROW - f32::from(rows) * (ROW + 10.0), h: ROW, ..inside }
}

/// The three medals, with those not yet earned in the dark.
pub fn medals(ui: &mut Ui, record: Option<Record>, centre: Vec2, height: f32, spacing: f32) {
    let earned = record.map_or([false; 3], |record| [true, record.beat_par, record.lost_no_tank]);
    for ((name, earned), place) in
        ["medal_finish", "medal_par", "medal_intact"].into_iter().zip(earned).zip([-1.0, 0.0, 1.0])
    {
        ui.paint.icon(
            name,
            centre + vec2(place * spacing, 0.0),
            height,
            if earned { WHITE } else { Color::new(0.0, 0.0, 0.05, 0.3) },
        );
    }
}

fn explained_medals(ui: &mut Ui, record: Option<Record>, par: Option<f32>, centre: Vec2) {
    medals(ui, record, centre, 60.0, 124.0);
    let par = par.map_or("Any time".into(), |par| format!("Within {}", clock_face(par)));
    for (caption, place) in ["Finish", &par, "Lose no tank"].into_iter().zip([-124.0, 0.0, 124.0]) {
        ui.paint.text(caption, centre + vec2(place, 44.0), 13.0, MIST, Align::Centre);
    }
}

pub fn briefing(game: &mut Game, ui: &mut Ui) {
    let Source::Campaign(index) = game.source else {
        return;
    };
    let level = game.battle.level();
    let text = ui.paint.wrapped(&level.briefing, 15.0, (ui.size.x - 52.0).min(500.0), 5);
    let inside = ui.panel(vec2(540.0, 326.0 + text.len() as f32 * 20.0));
    let middle = inside.center().x;
    ui.heading(&format!("{}. {}", index + 1, level.title), inside, CREAM);
    let goal = match level.objective {
        Objective::Destroy => "Destroy every enemy",
        Objective::Defend => "Defend the base",
        Objective::Escape => "Get the squad to the exit",
        Objective::Escort => "Escort your allies to the exit",
        Objective::Survive => "Survive",
        Objective::Hunt => "Destroy the targets",
    };
    ui.paint.text(goal, vec2(middle, inside.y + 52.0), 18.0, GOLD, Align::Centre);
    let height = ui.paint.lines(&text, vec2(middle, inside.y + 70.0), 15.0, CREAM, Align::Centre);
    explained_medals(ui, game.record_of(index), level.par, vec2(middle, inside.y + 112.0 + height));

    let chosen = ui.buttons(row_from_bottom(inside, 0), &["Start", "Missions"]);
    ui.pick(
        row_from_bottom(inside, 1),
        "Difficulty",
        &mut game.profile.save.settings.difficulty,
        &DIFFICULTIES,
    );
    if chosen == Some("Start") {
        ui.play(Clip::Start);
        game.retry();
    } else if chosen.is_some() || ui.back {
        game.leave_for(Screen::Missions);
    }
}

pub fn idle(ui: &mut Ui) {
    ui.banner(
        "Paused while you edit. Click or press a key to play.",
        vec2(ui.size.x / 2.0, ui.size.y - 12.0),
        ui.size.x,
        13.0,
        CREAM,
    );
}

fn leave(game: &mut Game) {
    game.leave_for(if game.source == Source::Designer { Screen::Title } else { Screen::Missions });
}

pub fn paused(game: &mut Game, ui: &mut Ui) {
    let inside = ui.panel(vec2(340.0, 290.0));
    ui.heading("Paused", inside, CREAM);
    hud::prompts(game, ui, 1.0);
    let rows = ["Resume", "Retry", "Settings", "Leave"].into_iter().zip((0..4).rev());
    let chosen = rows.filter(|(label, row)| ui.button(row_from_bottom(inside, *row), label)).last();
    let resumed = ui.back || game.devices.button(Button::Start) && ui.age > 0.0;
    match chosen.map(|(label, _)| label).or(resumed.then_some("Resume")) {
        Some("Resume") => game.screen = Screen::Playing,
        Some("Retry") => game.retry(),
        Some("Settings") => game.screen = Screen::Settings,
        Some(_) => leave(game),
        None => {}
    }
}

pub fn results(game: &mut Game, ui: &mut Ui) {
    let (win, ending) = (game.win(), game.battle.sim.ending());
    let mission = if let Source::Campaign(index) = game.source { Some(index) } else { None };
    let next = mission
        .map(|index| index + 1)
        .filter(|next| win.is_some() && *next < game.campaign.len() && game.is_open(*next));
    let finale = win.is_some() && mission == Some(game.campaign.len() - 1);
    let (heading, color) = match ending.map(|ending| ending.outcome) {
        Some(Outcome::Won) if finale => ("The campaign is won!", GOLD),
        Some(Outcome::Won) => ("Mission complete", GOLD),
        Some(Outcome::Lost(Loss::SquadDestroyed)) => ("The squad is lost", CORAL),
        Some(Outcome::Lost(Loss::BaseDestroyed)) => ("The base has fallen", CORAL),
        None => ("End of the recording", SKY),
    };
    let inside = ui.panel(vec2(440.0, if win.is_some() { 330.0 } else { 228.0 }));
    ui.heading(heading, inside, color);
    ui.paint.text(
        &summary(game, mission),
        vec2(inside.center().x, inside.y + 56.0),
        15.0,
        CREAM,
        Align::Centre,
    );
    if win.is_some() {
        explained_medals(ui, win, game.battle.level().par, vec2(inside.center().x, inside.y + 116.0));
    }

    let main: &[&str] = if next.is_some() {
        &["Next", "Retry", "Leave"]
    } else if finale {
        &["Leave", "Retry"]
    } else {
        &["Retry", "Leave"]
    };
    let chosen = ui
        .buttons(row_from_bottom(inside, 1), main)
        .or(ui.buttons(row_from_bottom(inside, 0), &["Watch replay", "Save replay"]));
    match (chosen.or(ui.back.then_some("Leave")).filter(|_| ui.age > SETTLE), next, game.battle.recording()) {
        (Some("Next"), Some(next), _) => game.brief(next),
        (Some("Retry"), ..) => game.retry(),
        (Some("Leave"), ..) => leave(game),
        (Some("Watch replay"), _, Some(replay)) => game.watch(replay.clone()),
        (Some("Save replay"), _, Some(replay)) => {
            match platform::keep_replay(&file_stem(&game.battle.level().title), &replay.to_bytes()) {
                Ok(place) => game.notices.tell(place),
                Err(why) => game.notices.warn(why),
            }
        }
        _ => {}
    }
}

fn summary(game: &Game, mission: Option<usize>) -> String {
    let (time, progress) = (clock_face(game.battle.seconds()), game.battle.sim.progress());
    let best = mission.and_then(|index| game.record_of(index)).filter(|_| game.win().is_some());
    let best =
        best.map_or(String::new(), |best| format!("  ·  best {}", clock_face(best.ticks as f32 * TICK)));
    format!(
        "{time}  ·  {} of {} enemies{best}",
        progress.enemies_total - progress.enemies_left,
        progress.enemies_total
    )
}

/// A title is the designer's text, so only its letters and digits reach a file's name.
fn file_stem(title: &str) -> String {
    let words = title.split(|glyph: char| !glyph.is_alphanumeric()).filter(|word| !word.is_empty());
    ["hulldown"]
        .into_iter()
        .chain(words)
        .collect::<Vec<_>>()
        .join("-")
        .to_lowercase()
        .chars()
        .take(48)
        .collect()
}
