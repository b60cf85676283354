//! Laying the gun and choosing the moment, with a human's delays and errors.

use super::View;
use crate::sim::math::{
    Dice, TICK, angle_of, distance_to_segment, heading, run_down, turn_between, turn_towards,
};
use crate::sim::terrain::{Leg, Matter};
use crate::sim::tuning::TUNING;
use crate::sim::{Mine, Team};
use glam::Vec2;

/// Radians off its mark within which a gun fires.
const ON_TARGET: f32 = 0.03;

/// Something to shoot at.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub position: Vec2,
    pub velocity: Vec2,
}

impl Mark {
    pub fn still(position: Vec2) -> Self {
        Self { position, velocity: Vec2::ZERO }
    }
}

#[derive(Debug, Default)]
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
    pub fn is_resting(&self, view: &View) -> bool {
        self.shots_fired == 0 && view.gun.reload > 0.0
    }

    /// A target has just come into sight, and the crew needs a moment.
    pub fn startle(&mut self, view: &View, dice: &mut Dice) {
        self.wait = self.wait.max(view.crew.reaction * dice.between(1.0, 1.3));
        self.misjudge(view, dice);
    }

    fn misjudge(&mut self, view: &View, dice: &mut Dice) {
        self.error = dice.between(-view.crew.aim_error, view.crew.aim_error);
    }

    /// Returns the turret's next angle, and whether to fire.
    pub fn engage(&mut self, view: &View, mark: Mark, dice: &mut Dice) -> (f32, bool) {
        let flight_time = view.distance(mark.position) / view.spec().shell_speed;
        let ahead = mark.position + mark.velocity * flight_time * view.crew.lead;
        let leads =
            mark.velocity != Vec2::ZERO && view.terrain.has_line_of_fire(view.at(), ahead, Matter::WALL);
        let place = if leads { ahead } else { mark.position };
        let wanted = angle_of(place - view.at()) + self.error;
        let aim = swing(view, wanted);
        if self.is_waiting() || !view.gun.is_ready() || turn_between(aim, wanted).abs() > ON_TARGET {
            return (aim, false);
        }
        let fires = is_worth_firing(view, aim, view.distance(place));
        if fires {
            self.count_shot(view, dice);
        } else {
            self.wait = 0.1;
        }
        self.misjudge(view, dice);
        (aim, fires)
    }

    pub fn count_shot(&mut self, view: &View, dice: &mut Dice) {
        self.shots_fired += 1;
        if self.shots_fired >= view.crew.burst {
            (self.shots_fired, self.wait) = (0, view.crew.pause * dice.between(0.8, 1.2));
        }
    }
}

/// The turret's next angle on its way to `wanted`.
pub fn swing(view: &View, wanted: f32) -> f32 {
    turn_towards(view.pose.turret, wanted, view.crew.turret_turn * TICK)
}

pub fn flight<'a>(view: &View<'a>, aim: f32) -> impl Iterator<Item = Leg> + use<'a> {
    view.terrain.flight(view.at(), heading(aim), view.spec().shell_range, view.spec().bounces)
}

fn is_worth_firing(view: &View, aim: f32, distance: f32) -> bool {
    let first = flight(view, aim).next().expect("a flight has a first leg");
    let hits_wall =
        first.ends_on.is_some_and(|wall| wall.matter == Matter::WALL && wall.distance < distance - 0.6);
    !hits_wall && is_safe(view, aim, distance)
}

/// Whether a shot that is meant to fly `distance` spares the tank's own side. The squad also
/// minds where a miss would go; enemies don't, so they can be lured into hitting each other.
pub fn is_safe(view: &View, aim: f32, distance: f32) -> bool {
    let careful = view.tank.team == Team::Player;
    let mut flown = 0.0;
    flight(view, aim).enumerate().all(|(index, leg)| {
        let (before, length) = (flown, leg.from.distance(leg.to));
        flown += length;
        let minded = if careful { length } else { length.min(distance - before) };
        let returns =
            index > 0 && distance_to_segment(view.at(), leg.from, leg.to) < 2.0 * TUNING.tank_radius;
        // Only a miss flies this leg, and nobody misses at point-blank range.
        let unheeded = before > distance && (!careful || distance < 2.0);
        unheeded || !(returns || endangers_ally(view, leg, before, minded) || ends_badly(view, leg))
    })
}

/// `before` is how far the shell has flown when it starts the leg, of which `length` counts.
fn endangers_ally(view: &View, leg: Leg, before: f32, length: f32) -> bool {
    if length <= 0.0 {
        return false;
    }
    let direction = (leg.to - leg.from).normalize_or_zero();
    let end = leg.from + direction * length;
    let margin = TUNING.tank_radius + TUNING.shell_radius + 0.2;
    view.allies_near(leg.from.lerp(end, 0.5), length / 2.0 + 2.0).any(|ally| {
        let now = ally.pose.position;
        let time = (before + leg.from.distance(now)) / view.spec().shell_speed;
        let places = [0.0, 0.5, 1.0].map(|share| now + ally.velocity * time * share);
        let in_line = |place: &Vec2| {
            (*place - leg.from).dot(direction) > 0.0 && distance_to_segment(*place, leg.from, end) < margin
        };
        places.iter().any(in_line)
    })
}

/// Whether an explosion at `place` could hurt the tank or an ally.
pub fn is_danger_close(view: &View, place: Vec2) -> bool {
    let blast = TUNING.blast_radius + 0.3;
    view.distance(place) < blast || view.allies_near(place, blast).next().is_some()
}

fn ends_badly(view: &View, leg: Leg) -> bool {
    let mut mines = view.known_mines(view.spec().shell_range);
    let on_the_way = |place| distance_to_segment(place, leg.from, leg.to) < TUNING.mine_radius + 0.15;
    // A shell passes over the mine that its tank is still on, but any other may arm in time.
    let live = |mine: &Mine| mine.armed || view.distance(mine.position) > TUNING.tank_radius;
    if mines.any(|mine| live(mine) && on_the_way(mine.position) && is_danger_close(view, mine.position)) {
        return true;
    }
    let fixture = leg.ends_on.and_then(|contact| contact.thing).map(|thing| view.terrain.fixtures()[thing]);
    fixture.is_some_and(|fixture| match fixture.matter {
        Matter::BARREL => is_danger_close(view, fixture.bounds.centre()),
        Matter::BASE => view.tank.team == Team::Player && view.distance(leg.to) < 2.5,
        _ => false,
    })
}
