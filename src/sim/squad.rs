//! Which tank the player drives, and what the others are told.

use super::census::Blip;
use super::math::heading;
use super::tuning::TUNING;
use super::{Command, Event, Input, Order, Sim, TankId, Team};
use glam::Vec2;

/// On every squad tank: what it does while it isn't selected.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Duty {
    /// Stays where it is and returns fire.
    Hold,
    GoTo(Vec2),
    Attack(TankId),
    Follow,
}

#[derive(Debug, Default)]
pub struct Squad {
    /// By slot, the dead included.
    pub members: Vec<TankId>,
    pub selected: Option<TankId>,
}

impl Squad {
    /// Gives a tank the next slot.
    pub fn enlist(&mut self, tank: TankId) -> u32 {
        self.selected.get_or_insert(tank);
        self.members.push(tank);
        self.members.len() as u32 - 1
    }
}

pub fn obey(sim: &mut Sim, input: &Input) {
    let wanted = input.select.and_then(|slot| sim.squad.members.get(slot as usize));
    if let Some(&tank) = wanted.and_then(|id| sim.census.tank(*id)) {
        select(sim, tank);
    }
    let Some(&leader) = sim.leader() else { return };
    if let Some(order) = input.order {
        give_order(sim, &leader, order);
    }
    if let Ok(command) = sim.world.query_one_mut::<&mut Command>(leader.entity) {
        *command = input.command;
    }
}

/// When the selected tank dies, the next in the squad takes over.
pub fn pass_on_selection(sim: &mut Sim) {
    if sim.squad.selected.is_none() || sim.leader().is_some() {
        return;
    }
    let later = sim.census.team(Team::Player).find(|tank| Some(tank.id) > sim.squad.selected);
    match later.or_else(|| sim.census.team(Team::Player).next()).copied() {
        Some(tank) => select(sim, tank),
        None => sim.squad.selected = None,
    }
}

fn select(sim: &mut Sim, tank: Blip) {
    if sim.squad.selected == Some(tank.id) {
        return;
    }
    // A squad that was following keeps together: the old leader falls in behind the new one.
    if replace_duty(sim, &tank, Duty::Hold) == Some(Duty::Follow)
        && let Some(&leader) = sim.leader()
    {
        replace_duty(sim, &leader, Duty::Follow);
    }
    sim.squad.selected = Some(tank.id);
    sim.events.push(Event::Selected { tank: tank.id, at: tank.pose.position });
}

fn replace_duty(sim: &mut Sim, tank: &Blip, new: Duty) -> Option<Duty> {
    let duty = sim.world.query_one_mut::<&mut Duty>(tank.entity).ok()?;
    Some(std::mem::replace(duty, new))
}

fn give_order(sim: &mut Sim, leader: &Blip, order: Order) {
    let mates: Vec<_> = sim.census.team(Team::Player).filter(|tank| tank.id != leader.id).copied().collect();
    let at = match order {
        Order::GoTo(spot) => Some(sim.terrain.bounds.clamp(spot.into())),
        Order::Attack(target) => sim.known_position(target),
        Order::Follow => Some(leader.pose.position),
    };
    let Some(at) = at.filter(|_| !mates.is_empty()) else {
        return;
    };
    for (rank, mate) in (0..).zip(&mates) {
        let duty = match order {
            Order::GoTo(_) => Duty::GoTo(berth(sim, at, rank)),
            Order::Attack(target) => Duty::Attack(target),
            Order::Follow => Duty::Follow,
        };
        replace_duty(sim, mate, duty);
    }
    sim.events.push(Event::OrderGiven { order, at });
}

/// A place of its own for each tank that is sent to one spot, on a spiral round it.
fn berth(sim: &Sim, spot: Vec2, rank: u32) -> Vec2 {
    let golden_angle = 2.399_963;
    let centre = sim.terrain.room_near(spot).unwrap_or(spot);
    let out = 2.5 * TUNING.tank_radius * (rank as f32).sqrt();
    let mut places = (rank..rank + 8).map(|turn| centre + heading(turn as f32 * golden_angle) * out);
    places.find(|place| sim.terrain.is_drivable(centre, *place)).unwrap_or(centre)
}
