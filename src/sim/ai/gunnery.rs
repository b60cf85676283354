//! Laying the gun and choosing the moment, with a human's delays and errors.

use super::Situation;
use crate::level::Upgrade;
use crate::sim::math::{
    Dice, TICK, angle_of, distance_to_segment, heading, run_down, turn_between, turn_towards,
};
use crate::sim::terrain::{Leg, Material};
use crate::sim::{Mine, Team};
use glam::Vec2;
use serde::Serialize;

/// Something to shoot at.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Mark {
    pub position: Vec2,
    pub velocity: Vec2,
}

impl Mark {
    pub fn still(position: Vec2) -> Self {
        Self { position, velocity: Vec2::ZERO }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Gunnery {
    /// Seconds until it will fire.
    wait: f32,
    /// Of this burst.
    shots_fired: u32,
    /// Radians: how far off its next shot will be.
    error: f32,
}

impl Gunnery {
    pub fn pass_time(&mut self) {
        run_down(&mut self.wait);
    }

    pub fn is_waiting(&self) -> bool {
        self.wait > 0.0
    }

    /// Whether a burst has ended and its pause has only just begun.
    pub fn is_resting(&self, me: &Situation) -> bool {
        self.shots_fired == 0 && me.gun.reload > 0.0
    }

    /// A target has just come into sight, and the crew needs a moment.
    pub fn startle(&mut self, me: &Situation, dice: &mut Dice) {
        self.wait = self.wait.max(me.crew.reaction * dice.within(me.rules.gunnery.reaction_spread));
        self.misjudge(me, dice);
    }

    fn misjudge(&mut self, me: &Situation, dice: &mut Dice) {
        self.error = dice.between(-me.crew.aim_error, me.crew.aim_error);
    }

    /// Returns the turret's next angle, and whether to fire.
    pub fn engage(&mut self, me: &Situation, mark: Mark, dice: &mut Dice) -> (f32, bool) {
        let flight_time = me.distance(mark.position) / me.spec.shell_speed;
        let ahead = mark.position + mark.velocity * flight_time * me.crew.lead;
        let leads =
            mark.velocity != Vec2::ZERO && me.terrain.has_line_of_fire(me.at(), ahead, Material::WALL);
        let place = if leads { ahead } else { mark.position };
        let wanted = angle_of(place - me.at()) + self.error;
        let aim = swing(me, wanted);
        if self.is_waiting()
            || !me.gun.is_ready()
            || turn_between(aim, wanted).abs() > me.rules.gunnery.on_target
        {
            return (aim, false);
        }
        let fires = is_worth_firing(me, aim, me.distance(place));
        if fires {
            self.count_shot(me, dice);
        } else {
            self.wait = me.rules.gunnery.second_thought;
        }
        self.misjudge(me, dice);
        (aim, fires)
    }

    pub fn count_shot(&mut self, me: &Situation, dice: &mut Dice) {
        self.shots_fired += 1;
        if self.shots_fired >= me.crew.burst {
            (self.shots_fired, self.wait) = (0, me.crew.pause * dice.within(me.rules.gunnery.pause_spread));
        }
    }
}

/// The turret's next angle on its way to `wanted`.
pub fn swing(me: &Situation, wanted: f32) -> f32 {
    turn_towards(me.pose.turret, wanted, me.crew.turret_turn * TICK)
}

pub fn flight<'a>(me: &Situation<'a>, aim: f32) -> impl Iterator<Item = Leg> + use<'a> {
    me.terrain.flight(me.at(), heading(aim), me.spec.shell_range, me.spec.bounces)
}

fn is_worth_firing(me: &Situation, aim: f32, distance: f32) -> bool {
    let first = flight(me, aim).next().expect("a flight has a first leg");
    let hits_wall = first.ends_on.is_some_and(|wall| {
        wall.material == Material::WALL && wall.distance < distance - me.rules.gunnery.wall_margin
    });
    !hits_wall && is_safe(me, aim, distance)
}

/// Whether a shot that is meant to fly `distance` spares the tank's own side. The squad also
/// minds where a miss would go; enemies don't, so they can be lured into hitting each other.
pub fn is_safe(me: &Situation, aim: f32, distance: f32) -> bool {
    let careful = me.team == Team::Player;
    let mut flown = 0.0;
    let legs = if me.trusts(Upgrade::Ricochet) { 1 } else { usize::MAX };
    flight(me, aim).take(legs).enumerate().all(|(index, leg)| {
        let (before, length) = (flown, leg.length());
        flown += length;
        let minded = if careful { length } else { length.min(distance - before) };
        let returns = index > 0 && distance_to_segment(me.at(), leg.from, leg.to) < 2.0 * me.spec.radius;
        // Only a miss flies this leg, and nobody misses at point-blank range.
        let unheeded = before > distance && (!careful || distance < me.rules.gunnery.point_blank);
        unheeded || !(returns || endangers_ally(me, leg, before, minded) || ends_badly(me, leg))
    })
}

/// `before` is how far the shell has flown when it starts the leg, of which `length` counts.
fn endangers_ally(me: &Situation, leg: Leg, before: f32, length: f32) -> bool {
    if length <= 0.0 {
        return false;
    }
    let direction = leg.direction();
    let end = leg.from + direction * length;
    me.allies_near(leg.from.lerp(end, 0.5), length / 2.0 + me.rules.gunnery.friend_lookout).any(|ally| {
        let margin = ally.radius + me.rules.shells.radius + me.rules.gunnery.friend_margin;
        let now = ally.pose.position;
        let time = (before + leg.from.distance(now)) / me.spec.shell_speed;
        let places = [0.0, 0.5, 1.0].map(|share| now + ally.velocity * time * share);
        let in_line = |place: &Vec2| {
            (*place - leg.from).dot(direction) > 0.0 && distance_to_segment(*place, leg.from, end) < margin
        };
        places.iter().any(in_line)
    })
}

/// Whether an explosion at `place` could hurt the tank or an ally.
pub fn is_danger_close(me: &Situation, place: Vec2) -> bool {
    let blast = me.rules.mines.blast_radius + me.rules.gunnery.blast_margin;
    !me.trusts(Upgrade::Sapper)
        && (me.distance(place) < blast || me.allies_near(place, blast).next().is_some())
}

fn ends_badly(me: &Situation, leg: Leg) -> bool {
    let mut mines = me.known_mines(me.spec.shell_range);
    let on_the_way = |place| {
        distance_to_segment(place, leg.from, leg.to) < me.rules.mines.radius + me.rules.gunnery.mine_margin
    };
    // A shell passes over the mine that its tank is still on, but any other may arm in time.
    let live = |mine: &Mine| mine.armed || me.distance(mine.position) > me.spec.radius;
    if mines.any(|mine| live(mine) && on_the_way(mine.position) && is_danger_close(me, mine.position)) {
        return true;
    }
    let fixture = leg.ends_on.and_then(|contact| contact.thing).map(|thing| me.terrain.fixtures()[thing]);
    fixture.is_some_and(|fixture| match fixture.material {
        Material::BARREL => is_danger_close(me, fixture.bounds.centre()),
        Material::BASE => me.team == Team::Player && me.distance(leg.to) < me.rules.gunnery.base_margin,
        _ => false,
    })
}
