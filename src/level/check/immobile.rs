//! Missions that need a tank to go somewhere when it cannot move.

use super::circles::Waiting;
use super::playthrough::{is_driven_to, is_up_to_others};
use super::ways::is_goal;
use super::{Checker, is_friend, is_player, is_rider, size};
use crate::level::geometry::distance;
use crate::level::{Class, EnemyKind, Level, Objective, SHELL_RANGE, TANK_RADIUS, Thing, Upgrade};

impl Checker<'_> {
    pub(super) fn immobile_tanks(&mut self) {
        let level = &self.built.level;
        let travels = |class: &Class| match level.objective {
            Objective::Escape => is_player(class),
            Objective::Escort => matches!(class, Class::Ally { .. }) && !is_rider(class),
            _ => false,
        };
        for (index, tank) in level.things.iter().enumerate().filter(|(_, tank)| travels(&tank.class)) {
            if !can_move(level, tank)
                && !self.things(|class| *class == Class::Exit).any(|(_, exit)| touches(level, tank, exit))
            {
                let advice = if is_rider(&tank.class) {
                    "Give the tank that it rides on a \"route\" or a \"speed\""
                } else {
                    "Give it a \"speed\" above 0"
                };
                let message =
                    format!("this {} cannot move, so it can reach no exit. {advice}.", self.noun(index));
                self.problems.warn(self.place(index), message);
            }
        }
        let friends: Vec<_> = self.things(is_friend).map(|(_, tank)| tank).collect();
        if !friends.is_empty() && !friends.iter().any(|tank| can_move(level, tank)) {
            self.out_of_range(&friends);
        }
    }

    /// An enemy is left out if it will come by itself.
    fn out_of_range(&mut self, friends: &[&Thing]) {
        let (level, waiting) = (&self.built.level, Waiting::new(&self.built.level));
        let has_base = level.objective == Objective::Defend;
        for (index, thing) in level.things.iter().enumerate() {
            let is_needed = waiting.awaited.contains_key(&index) || is_goal(&thing.class, level.objective);
            let is_roused = has_base || thing.wire.is_some() || thing.class.route().is_some();
            let comes = match thing.class {
                Class::Enemy { .. } => is_rider(&thing.class) || (is_roused && can_move(level, thing)),
                Class::Spawner { .. } => can_move(level, thing) || is_rider(&thing.class),
                Class::Hint { .. } => thing.wire.is_some(),
                _ => thing.class == Class::Exit || is_up_to_others(thing),
            };
            let reaches = |tank: &&Thing| {
                if is_driven_to(thing) {
                    touches(level, tank, thing)
                } else {
                    gap(level, tank, thing) < range(tank)
                }
            };
            if is_needed && !comes && !friends.iter().any(reaches) {
                let message = format!(
                    "this {} is out of reach, since no squad tank can move. Move it nearer, or give a player a \"speed\".",
                    self.noun(index)
                );
                self.problems.warn(self.place(index), message);
            }
        }
    }
}

/// A rider moves if it is carried somewhere.
pub fn can_move(level: &Level, tank: &Thing) -> bool {
    let Some(build) = tank.class.build() else { return false };
    if let Some(carrier) = build.mount.map(|carrier| &level.things[carrier]) {
        let has_somewhere_to_go = is_player(&carrier.class)
            || carrier.class.route().is_some()
            || level.objective == Objective::Escort;
        return has_somewhere_to_go && can_move(level, carrier);
    }
    build.speed.map_or(!tank.class.kind().is_some_and(EnemyKind::is_immobile), |speed| speed > 0.0)
}

/// Tiles from a tank's centre to a thing's edge.
fn gap(level: &Level, tank: &Thing, thing: &Thing) -> f32 {
    let gaps = thing.shapes.iter().map(|shape| distance(shape, tank.centre));
    gaps.fold(tank.centre.distance(thing.centre), f32::min) / level.tile.x
}

fn touches(level: &Level, tank: &Thing, zone: &Thing) -> bool {
    gap(level, tank, zone) < TANK_RADIUS * size(tank)
}

/// Tiles. With an upgrade that lengthens it, the check does not try to say.
fn range(tank: &Thing) -> f32 {
    let has = |upgrade| tank.class.build().is_some_and(|build| build.upgrades.has(upgrade));
    let own = tank.class.build().and_then(|build| build.extras.range);
    if has(Upgrade::Barrel) || has(Upgrade::Ricochet) { f32::INFINITY } else { own.unwrap_or(SHELL_RANGE) }
}
