//! What one crew knows of the other side. Tactics read this, and never the other side itself.

use super::View;
use super::gunnery::Mark;
use crate::level::EnemyKind;
use crate::sim::census::Blip;
use crate::sim::math::TICK;
use crate::sim::terrain::Matter;
use crate::sim::tuning::TUNING;
use crate::sim::{TankId, Team};
use glam::Vec2;

/// How many of the nearest it looks for in one glance.
const MOST_LOOKS: usize = 4;

/// A tank that is in sight.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    pub id: TankId,
    pub mark: Mark,
    pub turret: f32,
}

impl From<&Blip> for Sighting {
    fn from(tank: &Blip) -> Self {
        Self {
            id: tank.id,
            mark: Mark { position: tank.pose.position, velocity: tank.velocity },
            turret: tank.pose.turret,
        }
    }
}

/// Where a tank was last seen, heard or reported.
#[derive(Clone, Copy, Debug)]
pub struct Clue {
    pub place: Vec2,
    /// Seconds.
    pub age: f32,
}

#[derive(Debug)]
pub struct Senses {
    pub target: Option<Sighting>,
    pub clue: Option<Clue>,
    /// Seconds since it had a target.
    pub unseen: f32,
}

impl Default for Senses {
    fn default() -> Self {
        Self { target: None, clue: None, unseen: f32::INFINITY }
    }
}

impl Senses {
    pub fn hear(&mut self, place: Vec2) {
        if self.target.is_none() {
            self.clue = Some(Clue { place, age: 0.0 });
        }
    }

    /// Says whether a target has come into sight that the crew wasn't ready for. `preferred` is
    /// looked for before any other.
    pub fn update(&mut self, view: &View, preferred: Option<TankId>) -> bool {
        let tracked = self.target.and_then(|target| view.census.tank(target.id));
        if self.target.is_some() && tracked.is_none() {
            self.clue = None;
        }
        self.target = tracked.map(Sighting::from);
        if view.glances() {
            self.look(view, preferred);
        }
        let surprised = self.target.is_some() && self.unseen > 0.4;
        if let Some(target) = self.target {
            (self.clue, self.unseen) = (Some(Clue { place: target.mark.position, age: 0.0 }), 0.0);
        }
        self.unseen += TICK;
        self.clue.take_if(|clue| {
            clue.age += TICK;
            clue.age > TUNING.search_time
        });
        surprised
    }

    fn look(&mut self, view: &View, preferred: Option<TankId>) {
        let current = self.target.map(|target| target.id);
        let sight = view.crew.sight * if self.clue.is_some() { TUNING.alert_sight } else { 1.0 };
        let foes = view.others_near(view.at(), sight).filter(|other| other.team != view.tank.team);
        let rank = |foe: &Blip| match Some(foe.id) {
            id if id == preferred => 0.0,
            // Sticking with a target keeps the turret from dithering between two.
            id if id == current => 0.6 * view.distance(foe.pose.position),
            _ => view.distance(foe.pose.position),
        };
        let mut foes: Vec<_> = foes.map(|foe| (rank(foe), foe)).collect();
        foes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut nearest = foes.iter().take(MOST_LOOKS).map(|(_, foe)| *foe);
        self.target = nearest.clone().find(|foe| self.sees(view, foe, sight)).map(Sighting::from);
        if let Some(noisy) = nearest.find(|foe| hears(view, foe)) {
            self.hear(noisy.pose.position);
        }
    }

    fn sees(&self, view: &View, foe: &Blip, sight: f32) -> bool {
        let (eye, place) = (view.at(), foe.pose.position);
        // The screen is wider than it is tall, and an enemy shouldn't fire from far off it.
        let squeeze = if view.tank.team == Team::Enemy { TUNING.vertical_sight } else { 1.0 };
        let distance = ((place - eye) / Vec2::new(1.0, squeeze)).length();
        let lying_in_wait = view.tank.kind == EnemyKind::Stalker && self.clue.is_none();
        if distance > sight
            || (lying_in_wait && view.distance(place) > TUNING.ambush_range && !view.terrain.sees(place, eye))
        {
            return false;
        }
        // A muzzle flash shows through a bush.
        view.terrain.sees(eye, place)
            || (foe.flashing && view.terrain.has_line_of_fire(eye, place, Matter::OPAQUE))
    }
}

fn hears(view: &View, foe: &Blip) -> bool {
    let distance = view.distance(foe.pose.position);
    let listens_for_engines = view.tank.kind == EnemyKind::Stalker;
    (foe.flashing && distance < TUNING.hearing)
        || (listens_for_engines && foe.driving && distance < TUNING.engine_noise)
}
