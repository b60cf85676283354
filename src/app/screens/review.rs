//! The parts of the results that say how the squad fought, and what to try next.

use super::{medals, missions};
use crate::app::battle::Battle;
use crate::app::goal::counted;
use crate::app::minutes::clock_face;
use crate::app::next::Next;
use crate::app::playlist::CHAPTER;
use crate::app::save::{Medal, Metal, Save};
use crate::app::ui::{Align, CORAL, CREAM, GOLD, MIST, Picture, SKY, Ui, grid};
use crate::sim::{Difficulty, Loss, Outcome, TICK};
use glam::vec2;
use macroquad::color::{Color, WHITE};
use macroquad::math::Rect;

pub const SCORE_HEIGHT: f32 = 86.0;
pub const ADVICE_HEIGHT: f32 = 62.0;

/// The attempt's time against the best before it, or else against par.
fn pace(battle: &Battle) -> (String, Color) {
    let ticks = battle.ticks();
    let best = battle.record_before.and_then(|record| match battle.is_co_op() {
        true => record.co_op_ticks,
        false => Some(record.ticks).filter(|ticks| *ticks != u32::MAX),
    });
    match best {
        _ if battle.win().is_none() => ("time".into(), MIST),
        Some(best) if ticks < best => (format!("New best by {:.1} s", (best - ticks) as f32 * TICK), GOLD),
        Some(best) if battle.is_co_op() => (format!("co-op best {}", clock_face(best)), SKY),
        Some(best) => (format!("best {}", clock_face(best)), SKY),
        None if battle.mode.record_key().is_none() => ("time".into(), MIST),
        None if battle.is_co_op() => ("First co-op win".into(), GOLD),
        None => ("First win".into(), GOLD),
    }
}

/// The time, beside a count of each way of hitting the enemy.
pub fn score(battle: &Battle, area: Rect, ui: &mut Ui) {
    let (clock, tally) = (Rect { w: 132.0, ..area }, battle.sim.tally());
    let (words, color) = pace(battle);
    ui.well(clock);
    ui.line(&clock_face(battle.ticks()), clock, 33.0, 28.0, CREAM);
    ui.line(&words, clock, 63.0, 13.0, color);
    let ambushes = if tally.ambushes == 1 { "ambush" } else { "ambushes" };
    let counts = [
        ("spark", tally.kills.banked, "banked", GOLD),
        ("icon_eye", tally.ambushes, ambushes, SKY),
        ("blast", tally.kills.blast, "by blast", WHITE),
        ("reticle", tally.kills.direct, "direct", CORAL),
    ];
    let room = Rect { x: clock.right() + 10.0, w: area.w - clock.w - 10.0, ..area };
    for (index, (icon, count, words, color)) in counts.into_iter().enumerate() {
        let (cell, strength) = (grid(room, 2, 2, index), if count > 0 { 1.0 } else { 0.4 });
        let at = vec2(cell.x + 17.0, cell.center().y);
        ui.well(cell);
        ui.sketch.icon(icon, at, 20.0, color.with_alpha(strength));
        let (text, ink) = (format!("{count} {words}"), CREAM.with_alpha(strength));
        ui.sketch.fitted(&text, at + vec2(15.0, 0.0), 15.0, cell.w - 34.0, ink, Align::Left);
    }
}

pub struct Advice {
    /// Of the level that comes next.
    picture: Option<Picture>,
    heading: String,
    words: String,
}

/// What the squad did not do, and might have won by.
fn lesson(battle: &Battle) -> &'static str {
    let tally = battle.sim.tally();
    if tally.alarms > 0 {
        "An alarm brings more of them. Destroy whoever is calling, or stay out of sight."
    } else if tally.kills.banked == 0 {
        "Stay behind cover, and bank a shell off a wall. It does double damage."
    } else if tally.ambushes == 0 {
        "Strike before you are noticed. An ambush does double damage."
    } else if battle.sim.setup().difficulty != Difficulty::Easy && battle.mode.run().is_none() {
        "On Easy your tanks take more hits, and the enemy is slower. The briefing has the choice."
    } else {
        "Stop where they cannot see you, and read each silhouette before you move."
    }
}

/// What there is still to win on this level.
fn challenge(battle: &Battle, save: &Save) -> Option<String> {
    if let Some((list, trial)) = battle.mode.place()
        && let Some(solved) = list.solved(trial, save)
    {
        let shots = battle.level.shots.filter(|_| solved.medal < Metal::Gold)?;
        return Some(format!("Or retry for gold, which takes {}.", counted(shots, "shot")));
    }
    let earned = battle.mode.record(save)?.medals();
    let mut all = medals::captions(&battle.level).into_iter().zip(earned);
    Some(match all.find(|(_, medal)| *medal == Medal::Missing) {
        Some((caption, _)) => format!("Or retry for another medal: {}.", caption.to_lowercase()),
        None if earned[0] < Medal::EarnedOn(Difficulty::Hard) => {
            "Every medal here is yours. On Hard, other enemies wait in other places.".into()
        }
        None => return None,
    })
}

impl Advice {
    /// `ways` are the buttons of the results.
    pub fn after(battle: &Battle, ways: &[(&str, Next)], save: &Save) -> Option<Self> {
        if !battle.is_live() || battle.rounds().is_some() {
            return None;
        }
        match (battle.ending()?.outcome, ways.first()) {
            (Outcome::Won, Some((_, Next::Brief(list, mission)))) => {
                let opens_chapter = list.chapter(*mission).filter(|_| mission.is_multiple_of(CHAPTER));
                let title = &list.missions[*mission].title;
                Some(Self {
                    picture: Some(missions::picture(list, *mission, 0)),
                    heading: match opens_chapter {
                        Some(chapter) => format!("Next chapter: {chapter}"),
                        None => format!("Next: {title}"),
                    },
                    words: challenge(battle, save).unwrap_or_default(),
                })
            }
            (Outcome::Lost(Loss::SquadDestroyed), _) if !battle.is_puzzle => {
                Some(Self { picture: None, heading: "Try this".into(), words: lesson(battle).into() })
            }
            _ => None,
        }
    }

    pub fn show(self, area: Rect, ui: &mut Ui) {
        ui.well(area);
        let width = if self.picture.is_some() { 92.0 } else { 44.0 };
        let frame = Rect::new(area.x + 4.0, area.y + 4.0, width, area.h - 8.0);
        match self.picture {
            Some(picture) => ui.picture(frame, Some(picture)),
            None => ui.sketch.icon("icon_bulb", frame.center(), 32.0, GOLD),
        }
        let (left, room) = (frame.right() + 10.0, area.right() - frame.right() - 16.0);
        let lines = ui.sketch.wrapped(&self.words, 13.0, room, 2);
        let y = area.center().y - 8.8 * lines.len() as f32;
        ui.sketch.fitted(&self.heading, vec2(left, y), 15.0, room, GOLD, Align::Left);
        ui.sketch.lines(&lines, vec2(left, y + 10.0), 13.0, CREAM, Align::Left);
    }
}
