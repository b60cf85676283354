//! How the gunner, the scout, the sapper and the heavy move against a tank that they can see.

use super::pilot::Trip;
use super::senses::Sighting;
use super::{Brain, View, ground};
use crate::sim::math::{angle_of, heading, run_down, turn_between};
use crate::sim::terrain::Matter;
use crate::sim::tuning::TUNING;
use glam::Vec2;

impl Brain {
    /// Keeps its distance and sidesteps between shots.
    pub(super) fn skirmish(&mut self, view: &View, target: Vec2) -> Option<Trip> {
        let (range, dice) = (view.crew.standoff, &mut self.controls.dice);
        let seconds = dice.between(1.2, 2.4);
        self.errand.renew(seconds, || ground::firing_position(view, dice, target, range)).map(Trip::to)
    }

    /// Circles at speed, making for the side that the target's gun points away from.
    pub(super) fn flank(&mut self, view: &View, target: Sighting) -> Option<Trip> {
        let centre = target.mark.position;
        let bearing = angle_of(view.at() - centre);
        let off_the_gun = turn_between(target.turret, bearing);
        let clockwise = &mut self.clockwise;
        self.errand.hurry(view);
        let place = self.errand.renew(0.9, || {
            // Dead ahead of a gun that follows it, it holds its course instead of dithering.
            if (0.5..2.2).contains(&off_the_gun.abs()) {
                *clockwise = off_the_gun > 0.0;
            }
            let place = next_on_circle(view, centre, bearing, *clockwise);
            *clockwise ^= place.is_none();
            place
        });
        place.map(Trip::to)
    }

    /// Darts in to leave a mine in the target's way, and runs while the next is readied.
    pub(super) fn mine_run(&mut self, view: &View, target: Vec2) -> Option<Trip> {
        let armed = self.next_mine < 1.0 && view.gun.mines > 0;
        let range = view.crew.standoff * if armed { 0.7 } else { 1.8 };
        let dice = &mut self.controls.dice;
        self.errand.hurry(view);
        self.errand.renew(1.0, || ground::firing_position(view, dice, target, range)).map(Trip::to)
    }

    /// Whether a sapper lays one now: on the move, and clear of its friends and its other mines.
    pub(super) fn lays_mine(&mut self, view: &View) -> bool {
        let lays = view.gun.max_mines > 0
            && run_down(&mut self.next_mine)
            && view.gun.mines > 0
            && view.tank.velocity.length() > 0.5 * view.spec().speed
            && self.senses.clue.is_some_and(|clue| view.distance(clue.place) < 1.4 * view.crew.standoff)
            && view.known_mines(TUNING.blast_radius + 0.3).next().is_none()
            && view.allies_near(view.at(), TUNING.blast_radius).next().is_none();
        if lays {
            (self.next_mine, self.errand.left) = (TUNING.sapper_interval, 0.0);
        }
        lays
    }
}

/// Comes straight on, nose first.
pub fn charge(view: &View, target: Vec2) -> Option<Trip> {
    (view.distance(target) > view.crew.standoff).then(|| Trip::to(target))
}

fn next_on_circle(view: &View, centre: Vec2, bearing: f32, clockwise: bool) -> Option<Vec2> {
    let turn = if clockwise { 0.8 } else { -0.8 };
    // From far off it spirals in, so that it is never driving straight down the barrel.
    let radius = view.crew.standoff.max(0.7 * view.distance(centre));
    let choices = [(1.0, 1.0), (1.0, 0.7), (1.5, 1.0), (1.0, 1.3)].into_iter();
    let mut places = choices.map(|(round, out)| centre + heading(bearing + turn * round) * radius * out);
    places.find(|place| view.terrain.obstruction(*place, Matter::STOPS_TANKS).is_none())
}
