//! Properties that cannot do what their maker most likely meant.

use super::circles::Waiting;
use super::immobile::can_move;
use super::{Checker, is_player, is_rider};
use crate::level::geometry::distance;
use crate::level::{
    Attack, Class, EnemyKind, Feat, Footing, Level, Objective, Thing, Tripper, Upgrades, Wire,
};
use crate::order::Gather;
use std::collections::BTreeSet;
use std::f32::consts::TAU;

/// With more, the check does not ask which of them stand in each zone, so that it cannot hang.
const MOST_FOES: usize = 256;

impl Checker<'_> {
    pub(super) fn oversights(&mut self) {
        let level = &self.built.level;
        let survey = Survey::of(level);
        for (index, thing) in level.things.iter().enumerate() {
            let own = survey.of_fixture(index, thing).into_iter();
            for message in own.chain(survey.of_tank(thing)) {
                self.problems.warn(self.place(index), format!("this {} {message}", thing.class.name()));
            }
        }
        if let Some(message) = survey.of_map() {
            self.problems.warn(self.built.spots.map.clone(), message);
        }
    }
}

/// What the map has, counted once.
struct Survey<'a> {
    level: &'a Level,
    /// The things that something waits for.
    causes: BTreeSet<usize>,
    /// Those of them that a gate or light waits for, which is not on a beat.
    controls: BTreeSet<usize>,
    /// The enemies and spawners, but no decoys.
    foes: Vec<&'a Thing>,
    foes_move: bool,
    has_allies: bool,
    /// Something on the squad's side, or a barrel, can explode.
    has_blasts: bool,
}

impl<'a> Survey<'a> {
    fn of(level: &'a Level) -> Self {
        let is_foe = |thing: &&Thing| {
            matches!(thing.class, Class::Enemy { .. } | Class::Spawner { .. })
                && thing.class.kind() != Some(EnemyKind::Decoy)
        };
        let explodes = |thing: &Thing| match &thing.class {
            Class::Player { build, .. } => {
                // Some upgrades bring blasts, and the check does not try to say which.
                build.extras.mines.map_or(build.extras.ammo.is_none(), |mines| mines > 0)
                    || build.upgrades != Upgrades::default()
            }
            class => matches!(
                class,
                Class::Barrel | Class::Ally { kind: EnemyKind::Mortar | EnemyKind::Sapper, .. }
            ),
        };
        let changes = |waiter: &usize| {
            let Thing { class, wire, .. } = &level.things[*waiter];
            matches!(class, Class::Gate { .. } | Class::Light { .. })
                && wire.as_ref().is_some_and(|wire| wire.every == 0.0)
        };
        let waiting = Waiting::new(level);
        let changing = waiting.groups.iter().filter(|group| group.waiters.iter().any(changes));
        let foes: Vec<_> = level.things.iter().filter(is_foe).collect();
        Self {
            level,
            causes: waiting.awaited.keys().copied().gather(),
            controls: changing.flat_map(|group| group.causes).copied().gather(),
            foes_move: foes.iter().any(|foe| can_move(level, foe) || is_rider(&foe.class)),
            foes,
            has_allies: level.things.iter().any(|thing| matches!(thing.class, Class::Ally { .. })),
            has_blasts: level.things.iter().any(explodes),
        }
    }

    fn of_fixture(&self, index: usize, thing: &'a Thing) -> Option<&'static str> {
        Some(match thing.class {
            Class::Ending { .. } if thing.wire.is_none() => {
                "never happens. Give it a \"when\" or an \"after\"."
            }
            Class::Ending { won: false, .. } if self.cuts_survival_short(thing) => {
                "comes before the map's \"seconds\" have been survived. Raise its \"after\", or lower those."
            }
            Class::Alarm if !self.causes.contains(&index) => {
                "sets nothing off. Point the \"when\" of a spawner, gate or ending at it."
            }
            Class::Alarm if self.is_deserted(thing) => {
                "has no enemy in it, and none that could come. Draw it round the enemies who can raise it."
            }
            Class::Surface(Footing::FIRM) => {
                "changes nothing. Give it a \"grip\" or a \"pace\" other than 1."
            }
            Class::Switch { repeat: true } if !self.controls.contains(&index) => {
                "repeats, but no gate or light changes with it. Point the \"when\" of one at it, and leave its \"every\" unset."
            }
            Class::Trigger { by: Tripper::Enemy } if self.foes.is_empty() => {
                "is set off by an enemy, but the map has none. Add one, or change \"by\"."
            }
            Class::Trigger { by: Tripper::Enemy } if self.starts_with_an_enemy(thing) => {
                "has an enemy in it from the start, so it is set off at once. Move one of them."
            }
            Class::Trigger { by: Tripper::Ally } if !self.has_allies => {
                "is set off by an ally, but the map has none. Add one, or change \"by\"."
            }
            _ => return None,
        })
    }

    /// `None` if there are too many to try.
    fn foes_in(&self, zone: &'a Thing) -> Option<impl Iterator<Item = &&Thing>> {
        let is_inside = |foe: &&&Thing| zone.shapes.iter().any(|shape| distance(shape, foe.centre) <= 0.0);
        (self.foes.len() <= MOST_FOES).then(|| self.foes.iter().filter(is_inside))
    }

    fn is_deserted(&self, zone: &'a Thing) -> bool {
        !self.foes_move && self.foes_in(zone).is_some_and(|mut foes| foes.next().is_none())
    }

    fn starts_with_an_enemy(&self, zone: &'a Thing) -> bool {
        self.foes_in(zone).is_some_and(|mut foes| foes.any(|foe| matches!(foe.class, Class::Enemy { .. })))
    }

    /// Whether it is a time limit that is over before a mission has been survived.
    fn cuts_survival_short(&self, ending: &Thing) -> bool {
        let is_too_soon = |wire: &Wire| wire.when.is_empty() && wire.after < self.level.seconds;
        self.level.objective == Objective::Survive && ending.wire.as_deref().is_some_and(is_too_soon)
    }

    fn of_tank(&self, thing: &Thing) -> Option<&'static str> {
        let (extras, objective) = (thing.class.build()?.extras, self.level.objective);
        let is_sealed = |armour: f32| armour >= TAU;
        let never_opens = extras.armour.is_some_and(is_sealed)
            && extras.special.is_none_or(|special| special.weak == 0.0 || is_sealed(special.weak_armour));
        let charges = extras.special.is_some_and(|special| special.attack == Attack::Charge);
        let is_busy = extras.special.is_some() || thing.class.route().is_some();
        Some(if thing.class.kind() == Some(EnemyKind::Decoy) && is_busy {
            "is a decoy, which has no crew for a \"route\" or an \"attack\". Remove that, or change its \"kind\"."
        } else if extras.flees && thing.class.route().is_none() {
            "flees, but has nowhere to go. Give it a \"route\"."
        } else if extras.flees && !can_move(self.level, thing) {
            "flees, but cannot move. Give it a \"speed\" above 0."
        } else if charges && !can_move(self.level, thing) {
            "charges, but cannot move. Give it a \"speed\" above 0, or another \"attack\"."
        } else if extras.team.is_some() && objective != Objective::Versus {
            "has a \"team\", which counts only in \"versus\". Remove it, or change the map's \"objective\"."
        } else if never_opens && !self.has_blasts && super::ways::is_goal(&thing.class, objective) {
            "has armour all round, and nothing can explode. Lower its \"armour\", or add a barrel or mines."
        } else if matches!(thing.class, Class::Enemy { kind: EnemyKind::Decoy, target: true, .. }) {
            "is a decoy, which is never a target. Change its \"kind\", or turn \"target\" off."
        } else {
            return None;
        })
    }

    fn of_map(&self) -> Option<&'static str> {
        let players = self.level.things.iter().filter(|thing| is_player(&thing.class));
        let extras: Vec<_> = players.filter_map(|player| Some(player.class.build()?.extras)).collect();
        let teams: BTreeSet<_> = extras.iter().map(|extras| extras.team).gather();
        let carried = extras.iter().map(|extras| Some(u64::from(extras.ammo? + extras.mines.unwrap_or(0))));
        let carried: Option<u64> = carried.sum();
        Some(if self.level.objective == Objective::Versus && teams.len() == 1 && !teams.contains(&None) {
            "every player is on one \"team\", so teams are ignored. Give the rivals another number."
        } else if self.level.feat == Some(Feat::FewShots) && self.level.shots.is_none() {
            "the feat is \"few-shots\", but the map does not say how many. Set its \"shots\"."
        } else if self.level.feat == Some(Feat::HalfByBlast) && !self.has_blasts {
            "the feat is \"half-by-blast\", but nothing can explode. Add barrels, or give a player \"mines\"."
        } else if self.level.shots.zip(carried).is_some_and(|(shots, carried)| u64::from(shots) > carried) {
            "the map's \"shots\" are more than the squad's \"ammo\" and \"mines\". Lower them, or add ammo."
        } else {
            return None;
        })
    }
}
