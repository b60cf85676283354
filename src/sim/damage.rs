//! What shells and explosions do to what they reach.

use super::ai::Brain;
use super::math::{angle_of, run_down, turn_between};
use super::snapshot::{Snapshot, TankState};
use super::terrain::{Material, Ray, Terrain};
use super::wiring::{self, Wiring};
use super::{Event, FromThing, Health, Pickup, Protection, Rules, Shell, Spotted, Team, mine};
use crate::level::Upgrade;
use glam::Vec2;
use hecs::{Entity, World};

/// On a tank that takes more from a shell that misses its front.
pub struct Armour;

/// What a blow can change. Harm is done at once, so that the next shell finds the crate gone.
pub struct Fray<'a> {
    pub world: &'a mut World,
    pub terrain: &'a mut Terrain,
    pub snapshot: &'a Snapshot,
    pub wiring: &'a mut Wiring,
    pub blasts: &'a mut Vec<Blast>,
    pub events: &'a mut Vec<Event>,
    pub rules: &'static Rules,
    pub ticks: u32,
    /// A won mission stays won: its last shells can't harm the squad or the base.
    pub won: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub at: Vec2,
    pub direction: Vec2,
    /// Hit points.
    pub amount: u32,
}

/// An explosion that is about to happen.
#[derive(Clone, Copy, Debug)]
pub struct Blast {
    at: Vec2,
    /// Seconds.
    fuse: f32,
    /// The thing that explodes, unless it is a mine or a bomb.
    barrel: Option<usize>,
}

impl Blast {
    pub fn at(at: Vec2) -> Self {
        Self { at, fuse: 0.0, barrel: None }
    }
}

impl Fray<'_> {
    pub fn remove(&mut self, entity: Entity) {
        self.world.despawn(entity).expect("nothing is removed twice");
    }

    pub fn shell_tank(&mut self, tank: &TankState, shell: &Shell) {
        let Ok((brain, armour)) = self.world.query_one_mut::<(&mut Brain, Option<&Armour>)>(tank.entity)
        else {
            return;
        };
        let off_the_nose = turn_between(tank.pose.hull, angle_of(-shell.direction)).abs();
        let armoured = armour.is_some() && off_the_nose < self.rules.shells.armour_arc;
        let amount = if armour.is_some() && !armoured { self.rules.shells.flank_damage } else { 1 };
        let hostile = shell.team != tank.team;
        let worth = self.rules.shells.ambush_worth;
        let ambush = hostile && tank.team == Team::Enemy && worth > 1 && brain.was_unaware(shell.age);
        if hostile {
            brain.hear(shell.fired_from);
        }
        let (refits, at, direction) = (&self.rules.refits, shell.position, shell.direction);
        if tank.upgrades.has(Upgrade::Glacis) && !tank.driving && off_the_nose < refits.glacis_arc {
            return self.events.push(Event::ShieldHit { tank: tank.id, at, direction });
        }
        let factors = [
            (ambush, worth),
            (ambush && shell.upgrades.has(Upgrade::Ambush), worth),
            (shell.is_ricochet(), refits.bounce_worth),
        ];
        let amount = factors.iter().filter(|(applies, _)| *applies).fold(amount, |hit, (_, by)| hit * by);
        self.hit_tank(tank, Blow { at, direction, amount }, armoured, ambush);
        if hostile && !self.world.contains(tank.entity) {
            self.reward_kill(tank, shell, ambush);
        }
    }

    fn reward_kill(&mut self, victim: &TankState, shell: &Shell, ambush: bool) {
        if shell.upgrades.has(Upgrade::Cookoff) {
            self.blasts.push(Blast { fuse: self.rules.mines.chain_delay, ..Blast::at(victim.pose.position) });
        }
        let salvager =
            self.snapshot.tank(shell.owner).filter(|_| ambush && shell.upgrades.has(Upgrade::Salvage));
        if let Some(health) =
            salvager.and_then(|tank| self.world.query_one_mut::<&mut Health>(tank.entity).ok())
        {
            health.hp = health.max.min(health.hp + 1);
        }
    }

    fn hit_tank(&mut self, tank: &TankState, blow: Blow, armoured: bool, ambush: bool) {
        let Ok((protection, health)) =
            self.world.query_one_mut::<(&mut Protection, &mut Health)>(tank.entity)
        else {
            return;
        };
        let (Blow { at, direction, amount }, TankState { id, team, .. }) = (blow, *tank);
        if protection.shield > 0.0 || protection.grace > 0.0 || (team == Team::Player && self.won) {
            self.events.push(Event::ShieldHit { tank: id, at, direction });
            return;
        }
        if team == Team::Player {
            protection.grace = self.rules.shells.grace;
        }
        if tank.upgrades.has(Upgrade::Plating) {
            protection.shield = self.rules.refits.plating_shield;
        }
        self.events.push(Event::TankHit { tank: id, team, at, direction, armoured, ambush });
        if health.lose(amount) {
            return self.destroy(tank);
        }
        wiring::wake(self.world, tank.entity);
        if let Ok(spotted) = self.world.query_one_mut::<&mut Spotted>(tank.entity) {
            spotted.noise = self.rules.sight.noise_time;
        }
    }

    pub fn destroy(&mut self, &TankState { entity, id, team, kind, pose, .. }: &TankState) {
        self.world.get::<&FromThing>(entity).into_iter().for_each(|origin| self.wiring.note(origin.0));
        self.remove(entity);
        self.events.push(Event::TankDestroyed { tank: id, team, kind, pose });
    }

    /// Says whether that was the end of it.
    fn wear_down(&mut self, thing: usize, amount: u32) -> bool {
        let destroyed = self.terrain.damage(thing, amount);
        if destroyed {
            self.wiring.note(thing);
        }
        destroyed
    }

    pub fn hit_thing(&mut self, thing: usize, Blow { at, direction, amount }: Blow) {
        let fixture = self.terrain.fixtures()[thing];
        if fixture.material == Material::BARREL {
            return self.light_barrel(thing, 0.0);
        }
        if fixture.material == Material::SWITCH {
            return self.wiring.throw_switch(thing, self.terrain, self.events);
        }
        if fixture.material == Material::BASE && self.won {
            return;
        }
        let centre = fixture.bounds.centre();
        let destroyed = self.wear_down(thing, amount);
        match fixture.material {
            Material::CRATE if destroyed => {
                self.events.push(Event::CrateBroken { thing, at: centre, direction });
                if let Some(kind) = fixture.holds {
                    self.world.spawn((Pickup { kind, position: centre },));
                    self.events.push(Event::PickupDropped { kind, at: centre });
                }
            }
            Material::CRATE => self.events.push(Event::CrateHit { thing, at, direction }),
            Material::BASE => {
                self.events.push(Event::BaseHit { thing, at, direction });
                self.events.extend(destroyed.then_some(Event::BaseDestroyed { thing, at: centre }));
            }
            Material::LAMP if destroyed => self.events.push(Event::LampBroken { thing, at: centre }),
            Material::LAMP => self.events.push(Event::ShellSpent { at, direction }),
            _ => {}
        }
    }

    fn light_barrel(&mut self, thing: usize, fuse: f32) {
        let at = self.terrain.fixtures()[thing].bounds.centre();
        self.blasts.push(Blast { at, fuse, barrel: Some(thing) });
    }
}

pub fn explode(fray: &mut Fray) {
    let mines = &fray.rules.mines;
    let due: Vec<_> = fray.blasts.extract_if(.., |blast| run_down(&mut blast.fuse)).collect();
    for Blast { at, barrel, .. } in due {
        // A barrel stands until its turn in the chain, and may have been lit more than once.
        if barrel.is_some_and(|thing| !fray.wear_down(thing, u32::MAX)) {
            continue;
        }
        fray.events.push(Event::Explosion { at, radius: mines.blast_radius });
        blast_tanks(fray, at);
        blast_things(fray, at);
        for (entity, mine) in fray.snapshot.mines.near(at, mines.blast_radius) {
            if is_exposed(fray.terrain, at, mine.position) {
                mine::set_off(fray.world, *entity, mines.chain_delay);
            }
        }
    }
}

/// Walls give shelter from an explosion; crates don't.
fn is_exposed(terrain: &Terrain, blast: Vec2, place: Vec2) -> bool {
    let mut ray = Ray::between(blast, place, 0.01);
    ray.length -= 0.05;
    terrain.cast(ray, Material::WALL).is_none()
}

fn blast_tanks(fray: &mut Fray, from: Vec2) {
    let mines = &fray.rules.mines;
    for tank in fray.snapshot.tanks_near(from, mines.blast_radius) {
        let at = tank.pose.position;
        if !tank.upgrades.has(Upgrade::Sapper) && is_exposed(fray.terrain, from, at) {
            let direction = (at - from).try_normalize().unwrap_or(Vec2::Y);
            fray.hit_tank(tank, Blow { at, direction, amount: mines.blast_damage }, false, false);
        }
    }
}

fn blast_things(fray: &mut Fray, from: Vec2) {
    let mines = &fray.rules.mines;
    let near = fray.terrain.near(from, mines.blast_radius, Material::FRAGILE);
    let mut reached: Vec<_> = near
        .filter_map(|contact| Some((contact.thing?, from - contact.normal * contact.distance, contact)))
        .filter(|(_, at, _)| is_exposed(fray.terrain, from, *at))
        .collect();
    reached.sort_by_key(|(thing, ..)| *thing);
    reached.dedup_by_key(|(thing, ..)| *thing);
    for (thing, at, contact) in reached {
        let amount = if contact.material == Material::BASE { mines.blast_damage } else { u32::MAX };
        match contact.material {
            Material::BARREL => fray.light_barrel(thing, mines.chain_delay),
            _ => fray.hit_thing(thing, Blow { at, direction: -contact.normal, amount }),
        }
    }
}
