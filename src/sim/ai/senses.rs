//! What one crew knows of the other side. Tactics read this, and never the other side itself.

use super::ground::Errand;
use super::gunnery::Mark;
use super::{Situation, crews, watch};
use crate::level::Upgrade;
use crate::order::Order;
use crate::sim::math::TICK;
use crate::sim::snapshot::{Field, TankState};
use crate::sim::{Duty, Rules, TankId, Team};
use glam::Vec2;
use hecs::World;
use serde::Serialize;

/// On every enemy and ally.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Awareness {
    #[default]
    Calm,
    Searching,
    Fighting,
}

/// A tank that is in sight.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sighting {
    pub id: TankId,
    pub mark: Mark,
    pub turret: f32,
}

impl From<&TankState> for Sighting {
    fn from(tank: &TankState) -> Self {
        Self {
            id: tank.id,
            mark: Mark { position: tank.pose.position, velocity: tank.velocity },
            turret: tank.pose.turret,
        }
    }
}

/// Where a tank was last seen, heard or reported.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Clue {
    pub place: Vec2,
    /// Seconds.
    pub age: f32,
}

#[derive(Clone, Debug, Serialize)]
pub struct Senses {
    pub target: Option<Sighting>,
    pub clue: Option<Clue>,
    /// Seconds since it had a target.
    pub unseen: f32,
    /// Seconds for which it has been fighting.
    pub fighting_for: f32,
}

impl Default for Senses {
    fn default() -> Self {
        Self { target: None, clue: None, unseen: f32::INFINITY, fighting_for: 0.0 }
    }
}

pub fn look_round(world: &mut World, field: Field) {
    for (me, brain, duty) in crews::<Option<&Duty>>(world, field) {
        let preferred = if let Some(Duty::Attack(target)) = duty { Some(*target) } else { None };
        if brain.senses.update(&me, preferred) {
            brain.operator.gunnery.startle(&me, &mut brain.operator.dice);
            if !me.rules.old.moves_without_a_shot {
                brain.errand = Errand::default();
            }
        }
    }
}

impl Senses {
    pub fn awareness(&self, rules: &Rules) -> Awareness {
        match self.clue {
            None => Awareness::Calm,
            Some(_) if self.unseen < rules.senses.memory => Awareness::Fighting,
            Some(_) => Awareness::Searching,
        }
    }

    pub fn hear(&mut self, place: Vec2) {
        if self.target.is_none() {
            self.clue = Some(Clue { place, age: 0.0 });
        }
    }

    /// Says whether a target has come into sight that the crew wasn't ready for. `preferred` is
    /// looked for before any other.
    fn update(&mut self, me: &Situation, preferred: Option<TankId>) -> bool {
        let tracked = self.target.and_then(|target| me.snapshot.tank(target.id));
        if self.target.is_some() && tracked.is_none() {
            self.clue = None;
        }
        self.target = tracked.map(Sighting::from);
        if me.glances() {
            self.look(me, preferred);
        }
        let surprised = self.target.is_some() && self.unseen > me.rules.senses.surprise;
        if let Some(target) = self.target {
            (self.clue, self.unseen) = (Some(Clue { place: target.mark.position, age: 0.0 }), 0.0);
        }
        self.unseen += TICK;
        self.clue.take_if(|clue| {
            clue.age += TICK;
            clue.age > me.rules.senses.search_time
        });
        self.fighting_for =
            if self.awareness(me.rules) == Awareness::Fighting { self.fighting_for + TICK } else { 0.0 };
        surprised
    }

    fn look(&mut self, me: &Situation, preferred: Option<TankId>) {
        let current = self.target.map(|target| target.id);
        let awareness = self.awareness(me.rules);
        let sight = watch::range(me.crew, awareness, me.rules);
        let foes = me
            .others_near(me.at(), sight)
            .filter(|other| other.team != me.team && (me.team == Team::Enemy || !other.is_decoy()));
        let rank = |foe: &TankState| match Some(foe.id) {
            id if id == preferred => 0.0,
            // Sticking with a target keeps the turret from dithering between two.
            id if id == current => me.rules.senses.loyalty * me.distance(foe.pose.position),
            _ => me.distance(foe.pose.position),
        };
        let mut foes: Vec<_> = foes.map(|foe| (rank(foe), foe)).collect();
        foes.order_by(|a, b| a.0.total_cmp(&b.0));
        let mut nearest = foes.iter().take(me.rules.senses.most_looks).map(|(_, foe)| *foe);
        self.target = nearest.clone().find(|foe| watch::sees(me, awareness, foe)).map(Sighting::from);
        if let Some(noisy) = nearest.find(|foe| hears(me, foe)) {
            self.hear(noisy.pose.position);
        }
    }
}

fn hears(me: &Situation, foe: &TankState) -> bool {
    let distance = me.distance(foe.pose.position);
    let is_loud = foe.upgrades.has(Upgrade::Dozer) && !me.rules.old.plain_upgrades;
    let earshot = me.crew.engine_hearing.max(if is_loud { me.rules.refits.dozer_din } else { 0.0 });
    (foe.flashing && distance < me.rules.senses.hearing)
        || (foe.driving && distance < earshot && !foe.upgrades.has(Upgrade::Silent))
}
