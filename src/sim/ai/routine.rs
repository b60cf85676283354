//! What an enemy does with nobody in sight: search, raid the base, patrol, hunt or stand guard.

use super::controls::{Plan, Turret};
use super::gunnery::Mark;
use super::pilot::Trip;
use super::senses::Clue;
use super::{Brain, Radio, View, ground};
use crate::level::{EnemyKind, Route};
use crate::sim::math::{TICK, heading, lowest};
use crate::sim::terrain::Matter;
use crate::sim::tuning::TUNING;
use glam::Vec2;

/// Tiles from a base at which raiders open fire.
const RAID_RANGE: f32 = 5.0;
/// Tiles of detour that an enemy on the march will make rather than shoot through a crate.
const MARCH_DETOUR: f32 = 14.0;

#[derive(Debug)]
pub enum Routine {
    Guard,
    /// The points of one whole round, and which is next.
    Patrol(Vec<Vec2>, usize),
    /// Makes for the last report of the squad; holds the one that it has already been to.
    Hunt(Option<Vec2>),
}

impl Routine {
    pub fn patrol(route: &Route, tile: f32, start: Vec2) -> Self {
        let mut points: Vec<_> = route.points.iter().map(|point| *point / tile).collect();
        let nearest = lowest(0..points.len(), |index| points[*index].distance(start));
        if !route.looped && points.len() > 2 {
            let back: Vec<_> = points[1..points.len() - 1].iter().rev().copied().collect();
            points.extend(back);
        }
        nearest.map_or(Self::Guard, |next| Self::Patrol(points, next))
    }
}

impl Brain {
    /// Goes to where the clue points, then casts about.
    pub(super) fn search(&mut self, view: &View, clue: Clue) -> Plan {
        if self.searched.is_none_or(|place| place.distance(clue.place) > 1.0) {
            if view.distance(clue.place) < 1.0 || self.controls.pilot.is_done_with(clue.place) {
                self.searched = Some(clue.place);
            }
            let turret = Turret::watching(view, clue.place);
            return Plan { trip: Some(Trip::to(clue.place)), turret, ..Plan::default() };
        }
        let dice = &mut self.controls.dice;
        let place = self.errand.renew(1.8, || ground::stroll(view, dice, clue.place));
        Plan { trip: place.map(Trip::to), turret: scan(view, view.pose.hull), ..Plan::default() }
    }

    /// The attack on the nearest base, for an enemy that has no route to keep to.
    pub(super) fn raid(&self, view: &View, radio: &Radio) -> Option<Plan> {
        let base = lowest(radio.bases.iter().copied(), |base| view.distance(*base))?;
        let mobile = view.spec().speed > 0.0 && !matches!(self.routine, Routine::Patrol(..));
        let range = if mobile { RAID_RANGE + 0.5 } else { view.crew.sight };
        let walls = Matter::WALL.or(Matter::BASE);
        let in_range = view.distance(base) < range && view.terrain.has_line_of_fire(view.at(), base, walls);
        let turret = if in_range { Turret::Engage(Mark::still(base)) } else { Turret::Ahead };
        let trip = mobile.then(|| Trip::to_fire_at(base, RAID_RANGE).breaching(MARCH_DETOUR));
        (mobile || in_range).then_some(Plan { trip, turret, ..Plan::default() })
    }

    pub(super) fn go_about(&mut self, view: &View, radio: &Radio) -> Plan {
        let (pilot, dice) = (&self.controls.pilot, &mut self.controls.dice);
        let reached = |place| view.distance(place) < 0.5 || pilot.is_done_with(place);
        let trip = match &mut self.routine {
            _ if view.spec().speed == 0.0 => None,
            Routine::Patrol(points, next) => {
                if reached(points[*next]) {
                    *next = (*next + 1) % points.len();
                }
                Some(Trip::to(points[*next]).at_ease())
            }
            Routine::Hunt(visited) => match radio.last_report.filter(|report| Some(*report) != *visited) {
                Some(report) => {
                    if reached(report) || view.distance(report) < 1.5 {
                        *visited = Some(report);
                    }
                    Some(Trip::to(report).breaching(MARCH_DETOUR))
                }
                None => self.errand.renew(7.0, || ground::far_afield(view, dice)).map(Trip::to),
            },
            Routine::Guard => self.guard(view),
        };
        let turret = match trip {
            Some(_) => Turret::Ahead,
            None => scan(view, self.post.turret),
        };
        Plan { trip, turret, ..Plan::default() }
    }

    fn guard(&mut self, view: &View) -> Option<Trip> {
        let (post, dice) = (self.post.position, &mut self.controls.dice);
        let restless = matches!(view.tank.kind, EnemyKind::Scout | EnemyKind::Sapper);
        let place = if restless && view.distance(post) < 4.0 {
            self.errand.renew(dice.between(2.0, 4.0), || ground::stroll(view, dice, post))
        } else {
            // A stalker's post is wherever it last hid.
            (view.distance(post) > 0.6 && view.tank.kind != EnemyKind::Stalker).then_some(post)
        };
        place.map(|place| Trip::to(place).at_ease())
    }
}

/// Sweeps the turret slowly to either side of `centre`, each tank in its own time.
fn scan(view: &View, centre: f32) -> Turret {
    let seconds = view.ticks as f32 * TICK;
    let pace = 0.6 + 0.05 * (view.tank.id.0 % 7) as f32;
    Turret::Watch(centre + TUNING.scan_arc * heading(seconds * pace).y)
}
