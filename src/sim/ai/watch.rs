//! How far and how widely a crew sees. The picture of an enemy's field of view comes from here too.

use super::{Awareness, Situation};
use crate::level::Upgrade;
use crate::sim::math::{angle_of, turn_between};
use crate::sim::rules::Crew;
use crate::sim::snapshot::TankState;
use crate::sim::terrain::Material;
use crate::sim::{Rules, Team};
use glam::Vec2;

/// Tiles.
pub fn range(crew: &Crew, awareness: Awareness, rules: &Rules) -> f32 {
    crew.sight * if awareness == Awareness::Calm { 1.0 } else { rules.senses.alert_sight }
}

/// How far off something seems to an enemy. The screen is wider than it is tall, and an enemy
/// shouldn't fire from far off it.
pub fn remoteness(offset: Vec2, rules: &Rules) -> f32 {
    (offset / Vec2::new(1.0, rules.senses.vertical_sight)).length()
}

pub(super) fn sees(me: &Situation, awareness: Awareness, foe: &TankState) -> bool {
    let (eye, place) = (me.at(), foe.pose.position);
    let distance =
        if me.team == Team::Enemy { remoteness(place - eye, me.rules) } else { (place - eye).length() };
    // Until it is fighting, an enemy looks only where its gun points.
    let looks_away = || {
        me.team == Team::Enemy
            && !me.rules.old.sees_all_round
            && awareness != Awareness::Fighting
            && (me.distance(place) > me.rules.senses.all_round + me.spec.radius
                || foe.upgrades.has(Upgrade::Silent))
            && turn_between(me.pose.turret, angle_of(place - eye)).abs() > me.crew.view_arc
    };
    let lying_in_wait = awareness == Awareness::Calm && me.distance(place) > me.crew.ambush_range;
    let camouflage =
        if awareness == Awareness::Fighting { 0 } else { foe.upgrades.rank(Upgrade::Camouflage) };
    if distance
        > (0..camouflage).fold(range(me.crew, awareness, me.rules), |far, _| far * me.rules.refits.camouflage)
        || looks_away()
        || (lying_in_wait && !me.terrain.sees(place, eye))
    {
        return false;
    }
    // A muzzle flash shows through a bush.
    (me.terrain.sees(eye, place) && me.field().shows(foe, eye))
        || (foe.flashing && me.terrain.has_line_of_fire(eye, place, Material::OPAQUE))
}
