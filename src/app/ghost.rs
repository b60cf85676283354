//! A recorded run to race. It plays in a `Sim` of its own, and only the tank that it drives is shown.

use crate::level::{Level, Objective};
use crate::replay::{Playback, Replay};
use crate::sim::{Difficulty, Match, Outcome, Pose, Sim};
use crate::view;

/// The recording is played ahead a little in each frame, so that the mission starts without a wait.
const TICKS_IN_A_FRAME: usize = 30;
/// Tiles within which the player is at a place where the ghost has been.
const SAME_PLACE: f32 = 2.0;

pub struct Ghost {
    /// The length of its whole run.
    pub ticks: u32,
    pub difficulty: Difficulty,
    /// Ticks by which the player is behind it, or ahead if negative, once there is anything to compare.
    pub gap: Option<i32>,
    /// What has yet to be played.
    rest: Option<(Match, Playback)>,
    won: bool,
    /// Its leader at each tick.
    trail: Vec<Option<Pose>>,
    /// The tick of each of its kills that count.
    kills: Vec<u32>,
    own_kills: usize,
}

fn kills(sim: &Sim) -> usize {
    let progress = sim.progress();
    match progress.objective {
        Objective::Hunt => progress.targets_total - progress.targets_left,
        _ => progress.enemies_total - progress.enemies_left,
    }
    .try_into()
    .unwrap_or(0)
}

fn leader(sim: &Sim) -> Option<Pose> {
    view::pose_of(sim, sim.selected()?, 1.0)
}

impl Ghost {
    /// `None` unless it is one person's run of this level.
    pub fn new(replay: &Replay, level: &Level) -> Option<Self> {
        let (ticks, setup) = (replay.ticks(), replay.setup());
        if setup.seats != 1 {
            return None;
        }
        let (sim, playback) = replay.clone().play(level).ok()?;
        let (trail, rest) = (vec![leader(&sim)], Some((sim, playback)));
        Some(Self {
            ticks,
            difficulty: setup.difficulty,
            gap: None,
            rest,
            won: false,
            trail,
            kills: Vec::new(),
            own_kills: 0,
        })
    }

    /// Call after the player's ticks of each frame.
    pub fn race(&mut self, player: &Sim) {
        (0..TICKS_IN_A_FRAME).for_each(|_| self.step());
        let behind = |then: u32| player.ticks() as i32 - then as i32;
        self.gap = match (player.ending(), player.progress().objective) {
            (Some(end), _) => {
                (self.won && end.outcome == Outcome::Won).then(|| end.ticks as i32 - self.ticks as i32)
            }
            (None, Objective::Survive) => None,
            (None, Objective::Escape | Objective::Escort) => self.passing(player).map(behind).or(self.gap),
            (None, _) => {
                let fresh = std::mem::replace(&mut self.own_kills, kills(player)) < self.own_kills;
                let at_last_kill = fresh.then(|| self.kills.get(self.own_kills - 1).copied().map(behind));
                let overdue = self.kills.get(self.own_kills).copied().map(behind).filter(|gap| *gap > 0);
                at_last_kill.unwrap_or(self.gap).max(overdue)
            }
        };
    }

    fn step(&mut self) {
        let Some((sim, playback)) = &mut self.rest else { return };
        if sim.ending().is_none() && playback.step(sim).is_ok_and(|inputs| inputs.is_some()) {
            self.trail.push(leader(sim));
            self.kills.resize(kills(sim).max(self.kills.len()), sim.ticks());
        } else {
            self.won = sim.outcome() == Some(Outcome::Won);
            self.rest = None;
        }
    }

    /// The tick, nearest to now, at which the ghost was as close as it came to where the player is.
    fn passing(&self, player: &Sim) -> Option<u32> {
        let here = leader(player)?.position;
        let places = (0_u32..)
            .zip(&self.trail)
            .filter_map(|(tick, pose)| Some((tick, pose.as_ref()?.position.distance(here))));
        let near = places.filter(|(_, distance)| *distance < SAME_PLACE);
        near.min_by_key(|(tick, distance)| ((distance * 4.0) as u32, tick.abs_diff(player.ticks())))
            .map(|(tick, _)| tick)
    }

    /// Its turret is left straight, since it would point at enemies that the player has not found.
    pub fn pose(&self, tick: u32, between: f32) -> Option<Pose> {
        let [before, now] =
            [tick.saturating_sub(1), tick].map(|tick| self.trail.get(tick as usize).copied().flatten());
        let (before, now) = (before?, now?);
        Some(Pose { position: before.position.lerp(now.position, between), turret: now.hull, ..now })
    }
}

/// As a race's timing shows it: "+1.2 s" is behind.
pub fn gap_text(ticks: i32) -> String {
    format!("{:+.1} s", ticks as f32 * crate::sim::TICK)
}
