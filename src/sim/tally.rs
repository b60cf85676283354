//! How the squad has fought, for the results and for a level's feat.

use super::{Event, Sim, Team};
use crate::level::{EnemyKind, Feat, Level};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kill {
    Direct,
    Banked,
    Blast,
}

/// The enemies that the squad's side has destroyed, without decoys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Kills {
    pub direct: u32,
    pub banked: u32,
    pub blast: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub kills: Kills,
    /// Shells fired and mines laid by the squad.
    pub shots: u32,
    /// Hits that did the squad or an ally harm.
    pub hits_taken: u32,
    /// Times that an enemy has caught sight of the squad.
    pub noticed: u32,
    pub alarms: u32,
    /// Hits on an enemy that had not noticed the squad.
    pub ambushes: u32,
}

impl Kills {
    pub fn all(self) -> u32 {
        self.direct + self.banked + self.blast
    }
}

impl Tally {
    pub(super) fn count(&mut self, events: &[Event]) {
        for event in events {
            *match *event {
                Event::TankDestroyed { kind: Some(EnemyKind::Decoy), .. } => continue,
                Event::TankDestroyed { team: Team::Enemy, kill: Some(kill), .. } => match kill {
                    Kill::Direct => &mut self.kills.direct,
                    Kill::Banked => &mut self.kills.banked,
                    Kill::Blast => &mut self.kills.blast,
                },
                Event::Fired { kind: None, .. } | Event::MineLaid { team: Team::Player, .. } => {
                    &mut self.shots
                }
                Event::TankHit { team: Team::Player, .. } => &mut self.hits_taken,
                Event::TankHit { ambush: true, .. } => &mut self.ambushes,
                Event::EnemyAlerted { .. } => &mut self.noticed,
                Event::AlarmRaised { .. } => &mut self.alarms,
                _ => continue,
            } += 1;
        }
    }
}

impl Sim {
    /// It stops changing once the mission has ended.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// Whether a win just now would have the level's feat.
    pub fn has_feat(&self, level: &Level) -> bool {
        let Tally { kills, shots, hits_taken, noticed, alarms, .. } = self.tally;
        level.feat.is_some_and(|feat| match feat {
            Feat::Unnoticed => noticed == 0,
            Feat::NoAlarm => alarms == 0,
            Feat::Unhurt => hits_taken == 0,
            Feat::NoDirectKills => kills.direct == 0,
            Feat::HalfByBlast => kills.blast > 0 && 2 * kills.blast >= kills.all(),
            Feat::FewShots => level.shots.is_some_and(|most| shots <= most),
            Feat::CleanSweep => self.progress().enemies_left == 0,
        })
    }
}
