//! The ideas that the bot has and the brawler lacks: when to bank, to flank, and to keep out of the way.

use super::chores::Chore;
use super::{Bot, reading};
use crate::level::Objective;
use crate::sim::ai::bank::Prey;
use crate::sim::ai::operator::Turret;
use crate::sim::ai::pilot::Trip;
use crate::sim::ai::{Situation, ground};
use crate::sim::snapshot::TankState;
use crate::sim::upgrade::beats_armour;
use crate::sim::{FromThing, Lob, Payload, Shell, Sim};
use glam::Vec2;
use std::f32::consts::PI;

/// How many enemies it thinks of a bank at in one look.
const MOST_PREY: usize = 2;

impl Bot {
    /// A banked shot from where it stands, when it has no straight one and is not being shot at.
    pub(super) fn bank(
        &mut self,
        sim: &Sim,
        me: &Situation,
        target: Option<TankState>,
        chore: Option<&Chore>,
        quarry: Option<Vec2>,
        foes: &[TankState],
    ) -> Option<Turret> {
        if self.brawler || target.is_some() || is_under_fire(me) {
            self.marksman.stand_down();
            return None;
        }
        let in_reach = |place: Vec2| me.distance(place) < me.rules.marksman.reach;
        // With an enemy to stop, there is no time for any other.
        let is_fair_game = |foe: &&TankState| {
            let is_distraction = is_pressed(sim) && quarry.is_some_and(|quarry| quarry != foe.pose.position);
            in_reach(foe.pose.position)
                && foe.armour < PI
                && !is_distraction
                && !is_best_left_alone(sim, me, foe, foes)
        };
        let near = foes.iter().filter(is_fair_game).take(MOST_PREY);
        let mut prey: Vec<_> = chore.and_then(|chore| chore.prey).into_iter().collect();
        prey.extend(near.clone().map(|foe| reading::prey(me, foe)));
        let wanted = foes.iter().filter(|foe| Some(foe.pose.position) == quarry);
        let is_listed = |foe: &TankState| near.clone().any(|listed| listed.id == foe.id);
        prey.extend(wanted.clone().filter(|foe| !is_listed(foe)).map(|foe| reading::prey(me, foe)));
        prey.extend(wanted.flat_map(|foe| reading::barrels_by(me, foe)).take(1));
        // An enemy that it has lost, and cannot get to, may well be where its contour is.
        prey.extend(quarry.filter(|_| self.operator.pilot.is_cut_off()).map(Prey::at));
        prey.retain(|prey| in_reach(prey.position));
        self.marksman.take_shot(me, &prey, &mut self.operator)
    }

    /// The way to a vantage on a switch or the like that it has no straight shot at.
    pub(super) fn stalk_thing(&mut self, me: &Situation, chore: &Chore, foes: &[TankState]) -> Option<Trip> {
        let prey = chore.prey.filter(|_| !self.brawler && chore.is_out_of_reach)?;
        self.marksman.stalk(me, &prey, me.rules.marksman.long_drive, foes)
    }

    /// Where to go instead of straight at the next enemy, if there is somewhere better.
    pub(super) fn outwit(
        &mut self,
        sim: &Sim,
        me: &Situation,
        quarry: Option<Vec2>,
        foes: &[TankState],
    ) -> Option<Trip> {
        let (rules, objective) = (&me.rules.marksman, sim.referee.objective);
        let wanted = foes.iter().find(|foe| Some(foe.pose.position) == quarry);
        let is_near = |foe: &&TankState| me.distance(foe.pose.position) < me.crew.sight;
        let in_the_way =
            foes.iter().find(is_near).filter(|_| quarry.is_none() || objective == Objective::Hunt);
        if self.brawler || self.patience.is_lost() {
            return None;
        }
        let lost = quarry.filter(|_| wanted.is_none()).and_then(|place| self.marksman.carry_on(me, place));
        let Some(foe) = wanted.or(in_the_way).filter(|_| lost.is_none()) else { return lost };
        let (place, is_wanted) = (foe.pose.position, wanted.is_some());
        if foe.armour >= PI && !beats_armour(me.upgrades(), foe, me.rules) {
            // It stays near a tank that cannot be hurt yet, ready for the moment when it can.
            return self.sidestep(me, place).filter(|_| is_wanted && !foe.calm && is_near(&foe));
        }
        let is_armoured =
            foe.faces(me.at(), me.rules.ground.firing_margin) && !beats_armour(me.upgrades(), foe, me.rules);
        let is_pressed = is_pressed(sim) || sim.progress().countdown.is_some();
        let drive = match (is_wanted, is_armoured || self.operator.pilot.is_cut_off_from(me, place)) {
            (true, true) if foe.immobile => rules.long_drive,
            (true, _) if !is_pressed => rules.drive,
            (false, true) if is_armoured && !is_pressed => rules.drive,
            _ => rules.short_drive,
        };
        let is_settled = foe.velocity.length() < rules.settled_speed;
        let vantage =
            is_settled.then(|| self.marksman.stalk(me, &reading::prey(me, foe), drive, foes)).flatten();
        let must_go = is_wanted || (!foe.calm && me.distance(place) < me.crew.standoff);
        let flank = || ground::flank(me, foe).filter(|_| is_armoured && must_go);
        let barrel = reading::barrels_by(me, foe).next().filter(|_| is_armoured && is_wanted);
        vantage
            .or_else(|| self.marksman.reachable(me, flank()?).map(Trip::to))
            .or(barrel.map(|barrel| Trip::to_fire_at(barrel.position, me.crew.standoff)))
    }
}

pub fn is_pressed(sim: &Sim) -> bool {
    matches!(sim.referee.objective, Objective::Defend | Objective::Escort)
}

/// A shot at an enemy that need not be destroyed would be heard or seen by another, and the bot is unnoticed so far.
pub fn is_best_left_alone(sim: &Sim, me: &Situation, foe: &TankState, foes: &[TankState]) -> bool {
    let would_notice = |other: &TankState| {
        let (place, distance) = (other.pose.position, me.distance(other.pose.position));
        let could_see = distance < me.crew.sight && me.terrain.sees(place, me.at());
        other.id != foe.id && (distance < me.rules.senses.hearing || could_see)
    };
    let is_needed = sim.referee.wants(foe)
        || sim.world.get::<&FromThing>(foe.entity).is_ok_and(|origin| sim.is_awaited(origin.0));
    matches!(sim.referee.objective, Objective::Escape | Objective::Hunt)
        && !is_needed
        && foes.iter().all(|foe| foe.calm)
        && foes.iter().any(would_notice)
}

/// An enemy whose armour is turned to the bot while it fights, or to the base that it is raiding.
pub fn pinned(sim: &Sim, me: &Situation, foes: &[TankState]) -> Option<TankState> {
    let is_pinned = |foe: &&TankState| {
        let place = foe.pose.position;
        let is_busy = is_pressed(sim) || (!foe.calm && me.terrain.sees(place, me.at()));
        foe.armour < PI && foe.faces(me.at(), 0.0) && is_busy
    };
    foes.iter().find(is_pinned).copied()
}

/// A tank that lays its gun stands still, which will not do while a shell is coming.
fn is_under_fire(me: &Situation) -> bool {
    let mut shells = me.snapshot.shells.near(me.at(), me.rules.dodge.lookout);
    let is_coming = |shell: &Shell| {
        shell.rig != me.rig && shell.direction.dot((me.at() - shell.position).normalize_or_zero()) > 0.9
    };
    let is_marked = |bomb: &Lob| me.distance(bomb.to) < 2.0 * me.rules.mines.blast_radius;
    shells.any(is_coming)
        || me.snapshot.lobs.iter().any(|(_, lob)| lob.payload == Payload::Bomb && is_marked(lob))
}
