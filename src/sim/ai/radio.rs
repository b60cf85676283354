//! How enemies pass on what they see.

use super::{Awareness, Brain, crews};
use crate::level::Objective;
use crate::sim::referee::Referee;
use crate::sim::snapshot::Field;
use crate::sim::squad::Squad;
use crate::sim::{Event, Team};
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
}

/// An enemy that sees the squad tells those within earshot, at once and then every so often.
pub fn report(world: &mut World, field: Field, radio: &mut Radio, events: &mut Vec<Event>) {
    let (senses, mut reports) = (&field.rules.senses, Vec::new());
    for (me, brain, awareness) in crews::<&mut Awareness>(world, field) {
        let was = std::mem::replace(awareness, brain.senses.awareness(me.rules));
        let alerted = was != Awareness::Fighting && *awareness == Awareness::Fighting;
        let due = alerted || me.ticks % senses.report_every == me.id.0 % senses.report_every;
        if due
            && me.team == Team::Enemy
            && let Some(target) = brain.senses.target
        {
            reports.push((me.id, me.at(), alerted, me.crew.call, target.mark.position));
        }
    }
    reports.sort_by_key(|(tank, ..)| *tank);
    for (tank, at, alerted, call, place) in reports {
        if alerted {
            events.push(Event::EnemyAlerted { tank, at });
        }
        (radio.last_report, radio.sighted_at) = (Some(place), Some(field.ticks));
        for friend in field.snapshot.tanks_near(at, call).filter(|tank| tank.team == Team::Enemy) {
            if let Ok(brain) = world.query_one_mut::<&mut Brain>(friend.entity) {
                brain.senses.hear(place);
            }
        }
    }
}
