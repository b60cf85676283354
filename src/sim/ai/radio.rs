//! How enemies raise the alarm, and then pass on what they see.

use super::{Awareness, Brain, Situation, crews};
use crate::level::{EnemyKind, Objective, Upgrade};
use crate::order::Order;
use crate::sim::math::{TICK, lowest};
use crate::sim::referee::Referee;
use crate::sim::snapshot::Field;
use crate::sim::squad::Squad;
use crate::sim::{Event, TankId, Team};
use glam::Vec2;
use hecs::World;
use serde::Serialize;

/// What all enemies know.
#[derive(Clone, Debug, Serialize)]
pub struct Radio {
    /// Where one of them last saw the squad; at first, where it starts.
    pub last_report: Option<Vec2>,
    /// The tick of that sighting.
    pub sighted_at: Option<u32>,
    /// The middle of each base that they are out to destroy.
    pub bases: Vec<Vec2>,
}

impl Radio {
    pub fn new(field: Field, squad: &Squad, referee: &Referee) -> Self {
        let bases = if referee.objective == Objective::Defend { &referee.bases[..] } else { &[] };
        Self {
            last_report: squad.leader(0, field.snapshot).map(|leader| leader.pose.position),
            sighted_at: None,
            bases: bases.iter().map(|base| field.terrain.fixtures()[*base].bounds.centre()).collect(),
        }
    }

    fn broadcast(&mut self, world: &mut World, field: Field, from: Vec2, reach: f32, place: Vec2) {
        (self.last_report, self.sighted_at) = (Some(place), Some(field.ticks));
        for friend in field.snapshot.tanks_near(from, reach).filter(|tank| tank.team == Team::Enemy) {
            if let Ok(brain) = world.query_one_mut::<&mut Brain>(friend.entity) {
                brain.senses.hear(place);
            }
        }
    }
}

/// On every enemy: its call for help, which needs the squad in sight for a few seconds.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Call {
    /// From 0 to 1.
    pub progress: f32,
    /// It has raised the alarm, and has not lost the squad since.
    pub raised: bool,
}

impl Call {
    /// Says whether it has just raised the alarm.
    fn update(&mut self, me: &Situation, awareness: Awareness, in_sight: Option<TankId>) -> bool {
        if let Some(target) = in_sight {
            let jammer = me.snapshot.tank(target).map_or(0, |tank| tank.upgrades.rank(Upgrade::Jammer));
            let seconds = me.crew.call_time * (1.0 + me.rules.refits.jamming * jammer as f32);
            self.progress = (self.progress + TICK / seconds).min(1.0);
        } else if awareness != Awareness::Fighting {
            self.progress = (self.progress - TICK / me.rules.senses.call_fading).max(0.0);
        }
        let was_raised = self.raised;
        self.raised = self.progress == 1.0 || (was_raised && self.progress > 0.0);
        self.raised && !was_raised
    }
}

/// An enemy that has raised the alarm tells those within earshot, at once and then every so often.
pub fn report(world: &mut World, field: Field, radio: &mut Radio, events: &mut Vec<Event>) {
    let (senses, mut reports) = (&field.rules.senses, Vec::new());
    for (me, brain, (awareness, call)) in crews::<(&mut Awareness, Option<&mut Call>)>(world, field) {
        let was = std::mem::replace(awareness, brain.senses.awareness(me.rules));
        let alerted = was != Awareness::Fighting && *awareness == Awareness::Fighting;
        let Some(call) = call else { continue };
        let is_turn = me.ticks % senses.report_every == me.id.0 % senses.report_every;
        let (raises, due) = if me.rules.old.calls_at_once {
            (false, alerted || is_turn)
        } else {
            let raises = call.update(&me, *awareness, brain.senses.target.map(|target| target.id));
            (raises, raises || (call.raised && is_turn))
        };
        if let Some(target) = brain.senses.target.filter(|_| alerted || due) {
            reports.push((me.id, me.at(), me.crew.call, [alerted, raises, due], target.mark.position));
        }
    }
    reports.order_by_key(|(tank, ..)| *tank);
    for (tank, at, reach, [alerted, raises, due], place) in reports {
        events.extend(alerted.then_some(Event::EnemyAlerted { tank, at }));
        events.extend(raises.then_some(Event::AlarmRaised { at, reach }));
        if due {
            radio.broadcast(world, field, at, reach, place);
        }
    }
}

/// A decoy is rigged to raise the alarm when the squad destroys it.
pub fn answer_decoys(world: &mut World, field: Field, radio: &mut Radio, events: &mut Vec<Event>) {
    for index in 0..events.len() {
        let Event::TankDestroyed {
            kind: Some(EnemyKind::Decoy), team: Team::Enemy, kill: Some(_), pose, ..
        } = events[index]
        else {
            continue;
        };
        let (at, reach) = (pose.position, field.rules.tanks.decoy.crew.call);
        events.push(Event::AlarmRaised { at, reach });
        let squad = field.snapshot.team(Team::Player).map(|tank| tank.pose.position);
        radio.broadcast(world, field, at, reach, lowest(squad, |place| place.distance(at)).unwrap_or(at));
    }
}
