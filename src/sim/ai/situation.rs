//! What a crew has before it when it decides.

use super::{Brain, Computer};
use crate::level::{Upgrade, Upgrades};
use crate::sim::light::Lighting;
use crate::sim::rules::Crew;
use crate::sim::snapshot::{Field, Snapshot, TankState};
use crate::sim::terrain::{Clearance, Terrain};
use crate::sim::versus::{Side, are_rivals};
use crate::sim::{Eyes, Gun, Mine, Motion, Mount, Pose, Rules, Spec, Tank, TankId, Team};
use glam::Vec2;
use hecs::{Query, With, World};

pub struct Situation<'a> {
    pub terrain: &'a Terrain,
    pub snapshot: &'a Snapshot,
    pub lighting: &'a Lighting,
    pub rules: &'static Rules,
    pub ticks: u32,
    pub id: TankId,
    /// The tank that it rides on, or else itself.
    pub rig: TankId,
    pub team: Team,
    pub spec: &'a Spec,
    pub crew: &'a Crew,
    pub pose: Pose,
    pub velocity: Vec2,
    pub gun: &'a Gun,
    /// It sees no shell coming.
    pub off_guard: bool,
    pub side: Option<Side>,
    pub eyes: Eyes,
    /// The rivals that its side has lost. They are not among the tanks near it.
    pub unknown: &'a [TankId],
    /// It is as careful not to hit a decoy as a friend.
    pub spares_decoys: bool,
    /// The terrain on which it finds its way. The bot's has the gates on a beat open.
    pub chart: &'a Terrain,
    /// Discs that it would rather not be seen in, as centre and radius.
    pub watched: &'a [(Vec2, f32)],
}

/// The components that a [`Situation`] reads.
pub type Body<'a> = (&'a Tank, &'a Team, &'a Spec, &'a Pose, &'a Motion, &'a Gun, Option<&'a Mount>);

/// Each tank that the computer drives and that has the components `Q`, in no particular order.
pub fn crews<'a, Q: Query + 'a>(
    world: &'a mut World,
    field: Field<'a>,
) -> impl Iterator<Item = (Situation<'a>, &'a mut Brain, Q::Item<'a>)> {
    let tanks = world.query_mut::<With<(Body, &mut Brain, Q), &Computer>>();
    tanks.into_iter().map(move |(body, brain, parts)| (Situation::new(field, body), brain, parts))
}

impl<'a> Situation<'a> {
    pub fn new(field: Field<'a>, (tank, &team, spec, &pose, motion, gun, mount): Body<'a>) -> Self {
        let Field { terrain, snapshot, lighting, rules, ticks } = field;
        let (id, crew, velocity) = (tank.id, &spec.crew, motion.velocity);
        let rig = mount.map_or(id, |mount| mount.carrier);
        Self {
            terrain,
            snapshot,
            lighting,
            rules,
            ticks,
            id,
            rig,
            team,
            spec,
            crew,
            pose,
            velocity,
            gun,
            off_guard: false,
            side: None,
            eyes: Eyes::Shared,
            unknown: &[],
            spares_decoys: team == Team::Player,
            chart: terrain,
            watched: &[],
        }
    }

    pub fn at(&self) -> Vec2 {
        self.pose.position
    }

    pub fn distance(&self, place: Vec2) -> f32 {
        self.at().distance(place)
    }

    pub fn clearance(&self) -> Clearance<'a> {
        self.chart.clearance(self.spec.radius)
    }

    pub fn field(&self) -> Field<'a> {
        let Self { terrain, snapshot, lighting, rules, ticks, .. } = *self;
        Field { terrain, snapshot, lighting, rules, ticks }
    }

    /// Whether it is this tank's turn for the costly kinds of looking.
    pub fn glances(&self) -> bool {
        self.field().glances(self.id)
    }

    pub fn others_near(&self, place: Vec2, reach: f32) -> impl Iterator<Item = &TankState> {
        self.snapshot
            .tanks_near(place, reach)
            .filter(|other| other.rig != self.rig && !self.unknown.contains(&other.rig))
    }

    pub fn allies_near(&self, place: Vec2, reach: f32) -> impl Iterator<Item = &TankState> {
        self.others_near(place, reach)
            .filter(|other| !self.is_foe(other) || (self.spares_decoys && other.is_decoy()))
    }

    pub fn is_foe(&self, other: &TankState) -> bool {
        other.team != self.team || are_rivals(self.side, other.side)
    }

    /// The player sees every mine. Enemies know only their own, or the player's would be useless.
    pub fn known_mines(&self, reach: f32) -> impl Iterator<Item = &Mine> {
        let mines = self.snapshot.mines.near(self.at(), reach).map(|(_, mine)| mine);
        mines.filter(|mine| self.team == Team::Player || mine.team == Team::Enemy)
    }

    /// Whether it has the upgrade, and so takes no care of what that spares it and its friends.
    pub fn trusts(&self, upgrade: Upgrade) -> bool {
        !self.rules.old.plain_upgrades && self.upgrades().has(upgrade)
    }

    pub fn upgrades(&self) -> Upgrades {
        self.snapshot.tank(self.id).map_or_else(Upgrades::default, |tank| tank.upgrades)
    }
}
