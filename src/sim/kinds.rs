//! The components that make each kind of tank behave as it does. Its numbers are in `rules/tanks.rs`.

use super::ai::behaviours::*;
use super::ai::{AimLine, Routine};
use super::driving::Ram;
use super::{Launcher, Payload, Spec};
use crate::level::EnemyKind;
use hecs::EntityBuilder;

/// `coin` is a toss of the tank's own, for a behaviour that starts one way or the other.
pub fn equip(parts: &mut EntityBuilder, kind: EnemyKind, spec: &Spec, coin: bool) {
    let searcher = Searcher::default();
    match kind {
        EnemyKind::Sentry => parts.add(Routine::Guard),
        EnemyKind::Gunner => parts.add_bundle((Routine::Guard, Skirmisher, Peeker::default(), searcher)),
        EnemyKind::Scout => parts.add_bundle((Routine::Roam, Flanker { clockwise: coin }, searcher)),
        EnemyKind::DugIn => parts.add_bundle((Routine::Guard, Pivot)),
        EnemyKind::Decoy => parts,
        EnemyKind::Sniper | EnemyKind::Listener => {
            parts.add_bundle((Routine::Guard, Sniper::default(), AimLine::default()))
        }
        EnemyKind::Sapper => parts.add_bundle((Routine::Roam, MineLayer::default(), searcher)),
        EnemyKind::Stalker => parts.add_bundle((Routine::Lurk, Stalker::default())),
        EnemyKind::Heavy => parts.add_bundle((Routine::Guard, Charger, searcher, Ram::default())),
        EnemyKind::Searchlight => parts.add_bundle((Routine::Guard, Skirmisher, searcher)),
        EnemyKind::Mortar => {
            parts.add_bundle((Routine::Lurk, Bombardier, Launcher::new(Payload::Bomb, spec.reload)))
        }
    };
}
