//! The attack that a level can give a tank, to make a boss of it. The tank stops and shows the attack, makes
//! it, and is then weak for a moment.

use super::gunnery::swing;
use super::{AimLine, Situation, crews};
use crate::level::{Attack, SpecialAttack};
use crate::order::Order;
use crate::sim::math::{TICK, angle_of, heading, run_down, turn_towards};
use crate::sim::snapshot::{Field, Snapshot, TankState};
use crate::sim::terrain::Material;
use crate::sim::{Command, Event, Lob, Payload, Pose, Rules, Spec, Tank};
use glam::Vec2;
use hecs::World;
use serde::Serialize;
use std::f32::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Stage {
    /// It fights as its kind does.
    Waiting,
    Telling,
    Charging,
    /// It stands still, without some or all of its armour.
    Weak,
}

#[derive(Clone, Debug, Serialize)]
pub struct Special {
    pub own: SpecialAttack,
    pub stage: Stage,
    /// Seconds of the stage.
    pub left: f32,
    target: Vec2,
    aim: f32,
    /// Its shells leave in this tick.
    fires: bool,
    /// Radians either side of its nose, while it is not weak.
    pub usual_armour: f32,
    usual_speed: f32,
}

impl Special {
    pub fn new(own: SpecialAttack, spec: &Spec) -> Self {
        let (usual_armour, usual_speed) = (spec.armour, spec.speed);
        // The first comes soon, so that a player learns early what this tank does.
        let left = own.every / 2.0;
        Self {
            own,
            stage: Stage::Waiting,
            left,
            target: Vec2::ZERO,
            aim: 0.0,
            fires: false,
            usual_armour,
            usual_speed,
        }
    }

    /// The angle of each shell.
    fn spread(&self, rules: &Rules) -> impl Iterator<Item = f32> + use<> {
        let (rules, aim) = (&rules.specials, self.aim);
        let (count, step) = match self.own.attack {
            Attack::Fan => (rules.fan_shells, rules.fan_step),
            Attack::Ring => (rules.ring_shells, TAU / rules.ring_shells as f32),
            Attack::Lance => (1, 0.0),
            Attack::Charge | Attack::Bombs => (0, 0.0),
        };
        (0..count).map(move |shell| aim + step * (shell as f32 - (count / 2) as f32))
    }

    /// Returns the stage that it has moved on to, if it has.
    fn advance(&mut self, me: &Situation, knows_of_a_foe: bool) -> Option<Stage> {
        let rules = &me.rules.specials;
        let is_stopped = self.stage == Stage::Charging
            && me
                .terrain
                .nearest(me.at() + heading(self.aim) * 0.15, me.spec.radius - 0.05, Material::PERMANENT)
                .is_some();
        let is_idle = self.stage == Stage::Waiting && !knows_of_a_foe;
        if is_idle || !(run_down(&mut self.left) || is_stopped) {
            return None;
        }
        self.fires = self.stage == Stage::Telling;
        (self.stage, self.left) = match self.stage {
            Stage::Waiting => (Stage::Telling, rules.tell),
            Stage::Telling if self.own.attack == Attack::Charge => {
                (Stage::Charging, rules.charge_reach / rules.charge_speed)
            }
            Stage::Telling | Stage::Charging => (Stage::Weak, self.own.weak),
            Stage::Weak => (Stage::Waiting, self.own.every),
        };
        Some(self.stage)
    }

    fn draw(&self, me: &Situation, line: &mut AimLine) {
        let rules = &me.rules.specials;
        let reach = |material, aim, range, bounces| {
            me.terrain.flight_stopped_by(material, me.at(), heading(aim), range, bounces).map(|leg| leg.to)
        };
        *line = AimLine { points: vec![me.at()], charge: 1.0 - self.left / rules.tell };
        match self.own.attack {
            Attack::Charge => line.points.extend(reach(Material::PERMANENT, self.aim, rules.charge_reach, 0)),
            Attack::Lance => line.points.extend(reach(
                Material::STOPS_SHELLS,
                self.aim,
                rules.lance_range,
                rules.lance_bounces,
            )),
            Attack::Bombs => line.points.clear(),
            Attack::Fan | Attack::Ring => {
                for aim in self.spread(me.rules) {
                    line.points.extend(
                        reach(Material::STOPS_SHELLS, aim, me.spec.radius + rules.spoke, 0).chain([me.at()]),
                    );
                }
            }
        }
    }

    fn bombs(&self, me: &Situation) -> impl Iterator<Item = Lob> {
        let (rules, flight) = (&me.rules.specials, me.rules.mortar.flight);
        let round =
            (0..rules.bombs).map(|bomb| heading(self.aim + TAU * (bomb as f32 + 0.5) / rules.bombs as f32));
        [Vec2::ZERO].into_iter().chain(round).map(move |offset| {
            let to = me.terrain.open_ground_near(self.target + offset * rules.bomb_spread);
            Lob { payload: Payload::Bomb, team: me.team, from: me.at(), to, age: 0.0, flight }
        })
    }
}

/// Takes over from the crew from the tell until the tank has recovered.
pub fn attack(world: &mut World, field: Field, events: &mut Vec<Event>) {
    let (rules, mut changes) = (&field.rules.specials, Vec::new());
    for (me, brain, (special, line, command)) in
        crews::<(&mut Special, &mut AimLine, &mut Command)>(world, field)
    {
        let clue = brain.senses.clue.map(|clue| clue.place);
        if let Some(stage) = special.advance(&me, clue.is_some()) {
            let throws = special.fires && special.own.attack == Attack::Bombs;
            let bombs: Vec<_> = special.bombs(&me).filter(|_| throws).collect();
            changes.push((me.id, me.at(), stage, bombs));
            line.points.clear();
        }
        if special.stage == Stage::Telling {
            if let Some(place) = clue.filter(|_| rules.tell - special.left < rules.tracking) {
                (special.target, special.aim) = (place, angle_of(place - me.at()));
            }
            special.draw(&me, line);
        }
        let drive = if special.stage == Stage::Charging { heading(special.aim) } else { Vec2::ZERO };
        match special.stage {
            Stage::Waiting => {}
            Stage::Weak => *command = Command::default(),
            _ => *command = Command::new(drive, Some(swing(&me, special.aim)), false, false),
        }
    }
    for (special, spec, pose) in world.query_mut::<(&Special, &mut Spec, &mut Pose)>() {
        let is_charging = special.stage == Stage::Charging && special.usual_speed > 0.0;
        spec.speed = if is_charging { rules.charge_speed } else { special.usual_speed };
        let weak_armour = special.usual_armour.min(special.own.weak_armour / 2.0);
        spec.armour = if special.stage == Stage::Weak { weak_armour } else { special.usual_armour };
        if special.stage == Stage::Telling {
            pose.hull = turn_towards(pose.hull, special.aim, TAU * TICK / rules.tell);
        }
    }
    changes.order_by_key(|(tank, ..)| *tank);
    for (tank, at, stage, bombs) in changes {
        events.push(Event::SpecialStage { tank, stage, at });
        events.extend(bombs.first().map(|_| Event::Lobbed { tank, payload: Payload::Bomb, at }));
        bombs.into_iter().for_each(|bomb| _ = world.spawn((bomb,)));
    }
}

/// The shells of this tick's attacks, each as a tank that fires one.
pub fn volleys(world: &mut World, snapshot: &Snapshot, rules: &Rules) -> Vec<(TankState, Spec)> {
    let mut volleys = Vec::new();
    for (special, tank, spec) in world.query_mut::<(&mut Special, &Tank, &Spec)>() {
        let Some(tank) = snapshot.tank(tank.id).filter(|_| std::mem::take(&mut special.fires)) else {
            continue;
        };
        let lance = &rules.specials;
        let spec = match special.own.attack {
            Attack::Lance => Spec {
                shell_speed: lance.lance_speed,
                shell_range: lance.lance_range,
                bounces: lance.lance_bounces,
                ..*spec
            },
            _ => Spec { bounces: 0, ..*spec },
        };
        let aimed = |turret| TankState { pose: Pose { turret, ..tank.pose }, ..*tank };
        volleys.extend(special.spread(rules).map(|turret| (aimed(turret), spec)));
    }
    volleys.order_by_key(|(tank, _)| tank.id);
    volleys
}
