//! Properties that cannot do what their maker most likely meant.

use super::circles::Waiting;
use super::{Checker, is_player};
use crate::level::geometry::distance;
use crate::level::{Class, EnemyKind, Feat, Footing, Level, Objective, Thing, Tripper};
use std::collections::BTreeSet;
use std::f32::consts::TAU;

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
    waiting: Waiting<'a>,
    /// The enemies and spawners, but no decoys.
    foes: Vec<&'a Thing>,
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
                build.extras.mines.map_or(build.extras.ammo.is_none(), |mines| mines > 0)
            }
            class => matches!(class, Class::Barrel | Class::Ally { kind: EnemyKind::Mortar, .. }),
        };
        Self {
            level,
            waiting: Waiting::new(level),
            foes: level.things.iter().filter(is_foe).collect(),
            has_allies: level.things.iter().any(|thing| matches!(thing.class, Class::Ally { .. })),
            has_blasts: level.things.iter().any(explodes),
        }
    }

    fn waiters(&self, cause: usize) -> impl Iterator<Item = &Thing> {
        let groups = self.waiting.awaited.get(&cause).into_iter().flatten();
        groups.flat_map(|group| &self.waiting.groups[*group].waiters).map(|index| &self.level.things[*index])
    }

    fn of_fixture(&self, index: usize, thing: &Thing) -> Option<&'static str> {
        let changes = |waiter: &Thing| matches!(waiter.class, Class::Gate { .. } | Class::Light { .. });
        Some(match thing.class {
            Class::Ending { .. } if thing.wire.is_none() => {
                "never happens. Give it a \"when\" or an \"after\"."
            }
            Class::Alarm if self.waiters(index).next().is_none() => {
                "sets nothing off. Point the \"when\" of a spawner, gate or ending at it."
            }
            Class::Alarm if !self.may_hold_a_foe(thing) => {
                "has no enemy in it, and none that could come. Draw it round the enemies who can raise it."
            }
            Class::Surface(Footing::FIRM) => {
                "changes nothing. Give it a \"grip\" or a \"pace\" other than 1."
            }
            Class::Switch { repeat: true } if !self.waiters(index).any(changes) => {
                "repeats, but no gate or light waits for it. Point the \"when\" of one at it."
            }
            Class::Trigger { by: Tripper::Enemy } if self.foes.is_empty() => {
                "is set off by an enemy, but the map has none. Add one, or change \"by\"."
            }
            Class::Trigger { by: Tripper::Ally } if !self.has_allies => {
                "is set off by an ally, but the map has none. Add one, or change \"by\"."
            }
            _ => return None,
        })
    }

    fn may_hold_a_foe(&self, zone: &Thing) -> bool {
        self.foes.iter().any(|foe| {
            let speed = foe.class.build().and_then(|build| build.speed);
            let stays =
                speed.map_or(foe.class.kind().is_some_and(EnemyKind::is_immobile), |speed| speed == 0.0);
            !stays || zone.shapes.iter().any(|shape| distance(shape, foe.centre) <= 0.0)
        })
    }

    fn of_tank(&self, thing: &Thing) -> Option<&'static str> {
        let (extras, objective) = (thing.class.build()?.extras, self.level.objective);
        let is_sealed = |armour: f32| armour >= TAU;
        let never_opens = extras.armour.is_some_and(is_sealed)
            && extras.special.is_none_or(|special| special.weak == 0.0 || is_sealed(special.weak_armour));
        Some(if extras.flees && thing.class.route().is_none() {
            "flees, but has nowhere to go. Give it a \"route\"."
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
        let teams: BTreeSet<_> = extras.iter().map(|extras| extras.team).collect();
        let ammo: Option<u32> = extras.iter().map(|extras| extras.ammo).sum();
        Some(if self.level.objective == Objective::Versus && teams.len() == 1 && !teams.contains(&None) {
            "every player is on one \"team\", so teams are ignored. Give the rivals another number."
        } else if self.level.feat == Some(Feat::FewShots) && self.level.shots.is_none() {
            "the feat is \"few-shots\", but the map does not say how many. Set its \"shots\"."
        } else if self.level.shots.zip(ammo).is_some_and(|(shots, ammo)| shots > ammo) {
            "the map's \"shots\" are more than the squad's \"ammo\". Lower them, or add ammo."
        } else {
            return None;
        })
    }
}
