//! What a crew has before it when it decides.

use super::{Brain, Computer};
use crate::sim::rules::Crew;
use crate::sim::snapshot::{Field, Snapshot, TankState};
use crate::sim::terrain::{Clearance, Terrain};
use crate::sim::{Gun, Mine, Motion, Pose, Rules, Spec, Tank, TankId, Team};
use glam::Vec2;
use hecs::{Query, With, World};

pub struct Situation<'a> {
    pub terrain: &'a Terrain,
    pub snapshot: &'a Snapshot,
    pub rules: &'static Rules,
    pub ticks: u32,
    pub id: TankId,
    pub team: Team,
    pub spec: &'a Spec,
    pub crew: &'a Crew,
    pub pose: Pose,
    pub velocity: Vec2,
    pub gun: &'a Gun,
}

/// The components that a [`Situation`] reads.
pub type Body<'a> = (&'a Tank, &'a Team, &'a Spec, &'a Pose, &'a Motion, &'a Gun);

/// Each tank that the computer drives and that has the components `Q`, in no particular order.
pub fn crews<'a, Q: Query + 'a>(
    world: &'a mut World,
    field: Field<'a>,
) -> impl Iterator<Item = (Situation<'a>, &'a mut Brain, Q::Item<'a>)> {
    let tanks = world.query_mut::<With<(Body, &mut Brain, Q), &Computer>>();
    tanks.into_iter().map(move |(body, brain, parts)| (Situation::new(field, body), brain, parts))
}

impl<'a> Situation<'a> {
    pub fn new(field: Field<'a>, (tank, &team, spec, &pose, motion, gun): Body<'a>) -> Self {
        let Field { terrain, snapshot, rules, ticks } = field;
        let (id, crew, velocity) = (tank.id, &spec.crew, motion.velocity);
        Self { terrain, snapshot, rules, ticks, id, team, spec, crew, pose, velocity, gun }
    }

    pub fn at(&self) -> Vec2 {
        self.pose.position
    }

    pub fn distance(&self, place: Vec2) -> f32 {
        self.at().distance(place)
    }

    pub fn clearance(&self) -> Clearance<'a> {
        self.terrain.clearance(self.spec.radius)
    }

    pub fn field(&self) -> Field<'a> {
        Field { terrain: self.terrain, snapshot: self.snapshot, rules: self.rules, ticks: self.ticks }
    }

    /// Whether it is this tank's turn for the costly kinds of looking.
    pub fn glances(&self) -> bool {
        self.field().glances(self.id)
    }

    pub fn others_near(&self, place: Vec2, reach: f32) -> impl Iterator<Item = &TankState> {
        self.snapshot.tanks_near(place, reach).filter(|other| other.id != self.id)
    }

    pub fn allies_near(&self, place: Vec2, reach: f32) -> impl Iterator<Item = &TankState> {
        self.others_near(place, reach).filter(|other| other.team == self.team)
    }

    /// The player sees every mine. Enemies know only their own, or the player's would be useless.
    pub fn known_mines(&self, reach: f32) -> impl Iterator<Item = &Mine> {
        let mines = self.snapshot.mines.near(self.at(), reach).map(|(_, mine)| mine);
        mines.filter(|mine| self.team == Team::Player || mine.team == Team::Enemy)
    }
}
