//! What the bot does besides driving and firing: orders, changing tanks, headlights and flares.

use super::reading::is_known_at;
use super::seeking::nearest;
use crate::level::Objective;
use crate::sim::ai::Situation;
use crate::sim::snapshot::TankState;
use crate::sim::{Awareness, Duty, Goal, Health, Order, Sim, TankId};
use glam::Vec2;

/// The slot of a much healthier tank to lead with.
pub fn fitter_tank(sim: &Sim, health: Health) -> Option<u32> {
    let hp = |id: &TankId| Some(sim.world.get::<&Health>(sim.tank(*id)?).ok()?.hp);
    let free = (0..).zip(sim.squad()).filter(|(_, id)| !sim.squad.is_seated(**id));
    let (hp, slot) = free.filter_map(|(slot, id)| Some((hp(id)?, slot))).max()?;
    (health.hp == 1 && hp > 2).then_some(slot)
}

/// The order that the squad needs now, if it doesn't have it already.
pub fn order(sim: &Sim, me: &Situation, target: Option<TankState>) -> Option<Order> {
    let mates = sim.squad.mates(&sim.snapshot);
    let mut mates =
        mates.filter_map(|mate| Some((mate.pose.position, *sim.world.get::<&Duty>(mate.entity).ok()?)));
    match (sim.referee.objective, target) {
        (_, Some(enemy)) if enemy.armour > 0.0 => {
            mates.any(|(_, duty)| duty != Duty::Attack(enemy.id)).then_some(Order::Attack(enemy.id))
        }
        (Objective::Defend, _) => {
            let base = nearest(me.at(), &sim.bearings(), Goal::Base)?;
            let astray = mates.any(|(place, duty)| {
                duty == Duty::Follow || (duty == Duty::Hold && place.distance(base) > me.rules.bot.mate_leash)
            });
            astray.then(|| Order::GoTo(base.into()))
        }
        (Objective::Destroy | Objective::Hunt, Some(enemy)) => {
            mates.any(|(_, duty)| duty != Duty::Attack(enemy.id)).then_some(Order::Attack(enemy.id))
        }
        _ => mates.any(|(_, duty)| duty != Duty::Follow).then_some(Order::Follow),
    }
}

/// It creeps up dark on an enemy that it can hear, and lights up to search or to fight.
pub fn wants_headlights(sim: &Sim, foes: &[TankState]) -> bool {
    let can_give_chase = |foe: &TankState| !foe.calm && !foe.immobile;
    (sim.alarm() == Awareness::Fighting && foes.iter().any(can_give_chase)) || foes.is_empty()
}

/// A flare goes on the contour of an enemy that it has lost.
pub fn flare(sim: &Sim, me: &Situation, quarry: Option<Vec2>) -> Option<Vec2> {
    let (rules, contour) = (&me.rules.flare, quarry?);
    let is_lost = !is_known_at(sim, me, contour);
    (is_lost && (rules.reach..rules.range + rules.reach / 2.0).contains(&me.distance(contour)))
        .then_some(contour)
}
