//! The ideas that the bot has and the brawler lacks: when to bank, to flank, and to keep out of the way.

use super::chores::Chore;
use super::{Bot, reading};
use crate::level::Objective;
use crate::sim::ai::bank::Prey;
use crate::sim::ai::operator::Turret;
use crate::sim::ai::pilot::Trip;
use crate::sim::ai::{Situation, ground};
use crate::sim::snapshot::TankState;
use crate::sim::{Lob, Payload, Shell, Sim};
use glam::Vec2;
use std::f32::consts::PI;

/// How many enemies it thinks of a bank at in one look.
const MOST_PREY: usize = 2;

impl Bot {
    /// A banked shot from where it stands, when it has no straight one and is not being shot at.
    pub(super) fn bank(
        &mut self,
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
        let near = foes.iter().filter(|foe| in_reach(foe.pose.position) && foe.armour < PI).take(MOST_PREY);
        let mut prey: Vec<_> = chore.and_then(|chore| chore.prey).into_iter().collect();
        prey.extend(near.map(|foe| reading::prey(me, foe)));
        let wanted = foes.iter().filter(|foe| Some(foe.pose.position) == quarry);
        prey.extend(wanted.clone().map(|foe| reading::prey(me, foe)));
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
            foes.iter().find(is_near).filter(|_| matches!(objective, Objective::Escape | Objective::Hunt));
        let foe = wanted.or(in_the_way).filter(|_| !self.brawler)?;
        let (place, is_wanted) = (foe.pose.position, wanted.is_some());
        if foe.armour >= PI {
            return self.keep_clear(me, place).filter(|_| is_wanted && is_near(&foe));
        }
        let is_armoured = foe.turns_away(place - me.at());
        let is_pressed =
            matches!(objective, Objective::Defend | Objective::Escort) || sim.progress().countdown.is_some();
        let drive = match (is_wanted, is_armoured || self.operator.pilot.is_cut_off_from(me, place)) {
            (true, true) if foe.immobile => rules.long_drive,
            (true, _) if !is_pressed => rules.drive,
            _ => rules.short_drive,
        };
        let is_settled = foe.velocity.length() < rules.settled_speed;
        let vantage =
            is_settled.then(|| self.marksman.stalk(me, &reading::prey(me, foe), drive, foes)).flatten();
        vantage.or_else(|| ground::flank(me, foe).filter(|_| is_armoured && is_wanted).map(Trip::to))
    }

    /// It dodges about near a tank that cannot be hurt yet, ready for the moment when it can.
    fn keep_clear(&mut self, me: &Situation, threat: Vec2) -> Option<Trip> {
        let (dice, range) = (&mut self.operator.dice, me.crew.standoff);
        self.errand.hurry(me);
        let place = self
            .errand
            .renew(me.rules.bot.sidestep_time, || ground::firing_position(me, dice, threat, range));
        place.map(Trip::to)
    }
}

/// An enemy whose armour is turned to the bot because it is fighting it.
pub fn pinned(me: &Situation, foes: &[TankState]) -> Option<TankState> {
    let is_pinned = |foe: &&TankState| {
        let place = foe.pose.position;
        foe.armour < PI && foe.turns_away(place - me.at()) && me.terrain.sees(place, me.at())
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
