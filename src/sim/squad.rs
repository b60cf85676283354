//! Which tank each seat drives, and what the others are told.

use super::ai::Computer;
use super::light::Lighting;
use super::math::{heading, run_down};
use super::snapshot::{Field, Snapshot, TankState};
use super::spotting::known_position;
use super::versus::Conditions;
use super::{Command, Event, Input, Order, Progress, Rules, TankId, Team};
use glam::Vec2;
use hecs::{Entity, World};
use serde::Serialize;

/// On every squad tank: what it does while no seat drives it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Duty {
    /// Stays where it is and returns fire.
    Hold,
    GoTo(Vec2),
    Attack(TankId),
    Follow,
}

impl Duty {
    /// What a tank does without orders.
    pub(super) fn usual(rules: &Rules) -> Self {
        if rules.old.squad_holds { Self::Hold } else { Self::Follow }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Squad {
    /// By slot, the dead included.
    pub members: Vec<TankId>,
    /// The tank that each seat drives.
    pub seats: Vec<Option<TankId>>,
    /// In versus, the first seat of each seat's team.
    pub sides: Vec<usize>,
    /// Seconds for which each seat must still drive before its tank forgets its duty. So a player can
    /// switch past a tank without cancelling its orders.
    passing: Vec<f32>,
    reinstated: u32,
}

impl Squad {
    /// The seats take the first of the members.
    pub fn new(
        world: &mut World,
        snapshot: &Snapshot,
        members: Vec<TankId>,
        seats: u8,
        sides: Vec<usize>,
    ) -> Self {
        let passing = vec![0.0; seats.into()];
        let seats = (0..usize::from(seats)).map(|seat| members.get(seat).copied()).collect();
        let squad = Self { members, seats, sides, passing, reinstated: 0 };
        squad.leaders(snapshot).for_each(|tank| drop(world.remove_one::<Computer>(tank.entity)));
        squad
    }

    /// Puts a new tank in a slot and a seat whose tank was destroyed.
    pub fn reinstate(&mut self, world: &mut World, seat: usize, slot: usize, entity: Entity, tank: TankId) {
        (self.members[slot], self.seats[seat]) = (tank, Some(tank));
        self.reinstated += 1;
        let _ = world.remove_one::<Computer>(entity);
    }

    pub fn losses(&self, progress: Progress) -> u32 {
        self.members.len() as u32 - progress.tanks_alive + self.reinstated
    }

    pub fn is_seated(&self, tank: TankId) -> bool {
        self.seats.contains(&Some(tank))
    }

    pub fn living<'a>(&self, snapshot: &'a Snapshot) -> impl Iterator<Item = &'a TankState> {
        self.members.iter().filter_map(|id| snapshot.tank(*id))
    }

    pub fn leader<'a>(&self, seat: usize, snapshot: &'a Snapshot) -> Option<&'a TankState> {
        snapshot.tank((*self.seats.get(seat)?)?)
    }

    /// The tanks that seats drive.
    pub fn leaders<'a>(&self, snapshot: &'a Snapshot) -> impl Iterator<Item = &'a TankState> {
        self.seats.iter().filter_map(|seat| snapshot.tank((*seat)?))
    }

    /// The tanks that the computer drives.
    pub fn mates<'a>(&self, snapshot: &'a Snapshot) -> impl Iterator<Item = &'a TankState> {
        self.living(snapshot).filter(|tank| !self.is_seated(tank.id))
    }

    fn seat(&mut self, seat: usize, tank: &TankState, world: &mut World, field: Field) -> Event {
        let duty = world.get::<&Duty>(tank.entity).ok().map(|duty| *duty);
        if let Some(left) = self.leader(seat, field.snapshot) {
            world.insert_one(left.entity, Computer).expect("it is alive");
            // A squad that was following keeps together: the old leader falls in behind the new one.
            if duty == Some(Duty::Follow) && self.passing[seat] == 0.0 {
                replace_duty(world, left, Duty::Follow);
            }
        }
        let _ = world.remove_one::<Computer>(tank.entity);
        (self.seats[seat], self.passing[seat]) = (Some(tank.id), field.rules.mate.takeover_time);
        if self.passing[seat] == 0.0 {
            replace_duty(world, tank, Duty::usual(field.rules));
        }
        Event::Selected { tank: tank.id, at: tank.pose.position }
    }
}

pub fn switch_lights(
    squad: &Squad,
    snapshot: &Snapshot,
    inputs: &[Input],
    lighting: &mut Lighting,
    events: &mut Vec<Event>,
) {
    let pressed = (0..squad.seats.len()).zip(inputs).filter(|(_, input)| input.lights && lighting.night);
    for leader in pressed.filter_map(|(seat, _)| squad.leader(seat, snapshot)) {
        let on = !lighting.has_lights_on(leader.id);
        for tank in
            snapshot.team(Team::Player).filter(|tank| tank.id == leader.id || !squad.is_seated(tank.id))
        {
            if on {
                lighting.unlit.remove(&tank.id)
            } else {
                lighting.unlit.insert(tank.id)
            };
        }
        events.push(Event::Headlights { on, at: leader.pose.position });
    }
}

pub fn obey(
    world: &mut World,
    field: Field,
    squad: &mut Squad,
    inputs: &[Input],
    conditions: Conditions,
    events: &mut Vec<Event>,
) {
    for seat in 0..squad.seats.len() {
        let mut input = inputs.get(seat).copied().unwrap_or_default();
        if conditions.aim_only {
            input.command = Command { aim: input.command.aim, ..Command::default() };
        }
        let wanted = input.select.and_then(|slot| field.snapshot.tank(*squad.members.get(slot as usize)?));
        if let Some(tank) = wanted.filter(|tank| !squad.is_seated(tank.id)) {
            events.push(squad.seat(seat, tank, world, field));
        }
        let Some(leader) = squad.leader(seat, field.snapshot) else { continue };
        let passing = &mut squad.passing[seat];
        if *passing > 0.0
            && (input.order.is_some() || (input.command.drive() != Vec2::ZERO && run_down(passing)))
        {
            *passing = 0.0;
            replace_duty(world, leader, Duty::usual(field.rules));
        }
        events.extend(input.order.and_then(|order| give_order(world, field, squad, leader, order)));
        if let Ok(command) = world.query_one_mut::<&mut Command>(leader.entity) {
            *command = input.command;
        }
    }
}

/// When a seat's tank is destroyed, it takes over the next in the squad. Returns the seats for which
/// there was none, each with the tank that it lost.
pub fn pass_on_seats(
    world: &mut World,
    field: Field,
    squad: &mut Squad,
    events: &mut Vec<Event>,
) -> Vec<(usize, TankId)> {
    let (snapshot, mut unseated) = (field.snapshot, Vec::new());
    for seat in 0..squad.seats.len() {
        let Some(lost) = squad.seats[seat].filter(|id| snapshot.tank(*id).is_none()) else { continue };
        let later = squad.mates(snapshot).find(|tank| tank.id > lost);
        match later.or_else(|| squad.mates(snapshot).next()) {
            Some(tank) => events.push(squad.seat(seat, tank, world, field)),
            None => {
                squad.seats[seat] = None;
                unseated.push((seat, lost));
            }
        }
    }
    unseated
}

fn replace_duty(world: &mut World, tank: &TankState, new: Duty) -> Option<Duty> {
    let duty = world.query_one_mut::<&mut Duty>(tank.entity).ok()?;
    Some(std::mem::replace(duty, new))
}

fn give_order(
    world: &mut World,
    field: Field,
    squad: &Squad,
    leader: &TankState,
    order: Order,
) -> Option<Event> {
    squad.mates(field.snapshot).next()?;
    let at = match order {
        Order::GoTo(spot) => field.terrain.bounds.clamp(spot.into()),
        Order::Attack(target) => known_position(world, field.snapshot.tank(target)?)?,
        Order::Follow => leader.pose.position,
    };
    for (rank, mate) in (0..).zip(squad.mates(field.snapshot)) {
        let duty = match order {
            Order::GoTo(_) => Duty::GoTo(own_place(field, mate, at, rank)),
            Order::Attack(target) => Duty::Attack(target),
            Order::Follow => Duty::Follow,
        };
        replace_duty(world, mate, duty);
    }
    Some(Event::OrderGiven { order, at })
}

/// A place of its own for each tank that is sent to one spot, on a spiral round it.
fn own_place(field: Field, tank: &TankState, spot: Vec2, rank: u32) -> Vec2 {
    let clearance = field.terrain.clearance(tank.radius);
    let golden_angle = 2.399_963;
    let centre = clearance.room_near(spot).unwrap_or(spot);
    let out = field.rules.mate.berth_spacing * tank.radius * (rank as f32).sqrt();
    let mut places = (rank..rank + 8).map(|turn| centre + heading(turn as f32 * golden_angle) * out);
    places.find(|place| clearance.is_drivable(centre, *place)).unwrap_or(centre)
}
