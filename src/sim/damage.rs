//! What shells and explosions do to what they reach.

use super::ai::Brain;
use super::math::{angle_of, run_down, turn_between};
use super::snapshot::{Snapshot, TankState};
use super::terrain::{Material, Ray, Terrain};
use super::upgrade::{pierces_armour, side_rank};
use super::versus::are_rivals;
use super::wiring::{self, Happenings};
use super::{
    Event, FromThing, Gun, Health, Kill, Pickup, Protection, Rules, Shell, Spec, Spotted, Team, mine,
};
use crate::level::{EnemyKind, Upgrade};
use crate::order::Order;
use glam::Vec2;
use hecs::World;
use serde::Serialize;

/// Deals damage, and collects what follows from it for later systems. Damage is done at once, so
/// that the next shell finds the crate gone.
pub struct Harm<'a> {
    pub rules: &'static Rules,
    /// Once a mission or a round is won, its last shells can't harm the squad or the base.
    pub spares_squad: bool,
    /// No tank or base is destroyed.
    pub is_forecast: bool,
    pub blasts: &'a mut Vec<Blast>,
    pub happened: &'a mut Happenings,
    pub events: &'a mut Vec<Event>,
}

#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub at: Vec2,
    pub direction: Vec2,
    /// Hit points.
    pub amount: u32,
    /// The side whose doing it is.
    pub by: Team,
}

/// What kind of hit it is, as [`Event::TankHit`] reports it.
#[derive(Clone, Copy, Default)]
struct HitKind {
    ambush: bool,
    banked: bool,
    blast: bool,
}

/// An explosion that is about to happen.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Blast {
    at: Vec2,
    /// Seconds.
    fuse: f32,
    /// The thing that explodes, unless it is a mine or a bomb.
    barrel: Option<usize>,
    by: Team,
}

impl Blast {
    pub fn at(at: Vec2, by: Team) -> Self {
        Self { at, fuse: 0.0, barrel: None, by }
    }
}

impl Harm<'_> {
    pub fn shell_tank(&mut self, world: &mut World, snapshot: &Snapshot, tank: &TankState, shell: &Shell) {
        let Ok(brain) = world.query_one_mut::<&mut Brain>(tank.entity) else { return };
        let Rules { shells, refits, old, .. } = self.rules;
        let hostile = shell.team != tank.team;
        let ambush = hostile && tank.team == Team::Enemy && !old.no_ambush && brain.was_unaware(shell.age);
        if hostile {
            brain.hear(shell.fired_from);
        }
        let (at, direction) = (shell.position, shell.direction);
        let (ambusher, ricochet) =
            (shell.upgrades.rank(Upgrade::Ambush), shell.upgrades.rank(Upgrade::Ricochet));
        if tank.turns_away(direction) && !pierces_armour(shell.upgrades, ambush, self.rules) {
            self.stir(world, tank);
            return self.events.push(Event::Glanced { tank: tank.id, at, direction });
        }
        let banked = shell.bounced && shell.team == Team::Player && shell.rig != tank.rig;
        let is_rival =
            snapshot.tank(shell.owner).map_or(tank.side.is_some(), |owner| are_rivals(owner.side, tank.side));
        let is_flanked = old.armour_only_softens
            && tank.kind == Some(EnemyKind::Heavy)
            && turn_between(tank.pose.hull, angle_of(-direction)).abs() >= shells.armour_arc;
        let factors = [
            (is_flanked, shells.flank_damage),
            (banked && (hostile || is_rival), shells.bank_worth),
            (ambush, shells.ambush_worth),
            (ambush && ambusher > 0, shells.ambush_worth + ambusher - 1),
            (shell.is_ricochet(), refits.bounce_worth + ricochet - 1),
        ];
        let amount = factors.iter().filter(|(applies, _)| *applies).map(|(_, by)| by).product();
        let blow = Blow { at, direction, amount, by: shell.team };
        self.hit_tank(world, tank, blow, HitKind { ambush, banked, blast: false });
        if !hostile || world.contains(tank.entity) {
            return;
        }
        if shell.upgrades.has(Upgrade::Cookoff) {
            self.cook_off(tank, shell.team);
        }
        if ambush
            && shell.upgrades.has(Upgrade::Salvage)
            && let Some(owner) = snapshot.tank(shell.owner)
            && let Ok(health) = world.query_one_mut::<&mut Health>(owner.entity)
        {
            health.hp = health.max.min(health.hp + 1);
        }
    }

    fn cook_off(&mut self, wreck: &TankState, by: Team) {
        self.blasts.push(Blast { fuse: self.rules.mines.chain_delay, ..Blast::at(wreck.pose.position, by) });
    }

    pub fn ram_tank(&mut self, world: &mut World, tank: &TankState, blow: Blow) {
        self.hit_tank(world, tank, blow, HitKind::default());
    }

    fn hit_tank(&mut self, world: &mut World, tank: &TankState, blow: Blow, kind: HitKind) {
        let Ok((protection, health)) = world.query_one_mut::<(&mut Protection, &mut Health)>(tank.entity)
        else {
            return;
        };
        let (Blow { at, direction, amount, by }, TankState { id, team, .. }) = (blow, *tank);
        if protection.shield > 0.0 || protection.grace > 0.0 || (team == Team::Player && self.spares_squad) {
            self.events.push(Event::ShieldHit { tank: id, at, direction });
            return;
        }
        if team == Team::Player {
            protection.grace = self.rules.shells.grace;
        }
        if tank.upgrades.has(Upgrade::Plating) {
            protection.shield = self.rules.refits.plating_shield;
        }
        let HitKind { ambush, banked, blast } = kind;
        self.events.push(Event::TankHit { tank: id, team, at, direction, ambush, banked });
        if self.is_forecast && amount >= health.hp {
            // It stands still and holds its fire, so that its wreck is where it was last drawn.
            if let Ok((spec, gun)) = world.query_one_mut::<(&mut Spec, &mut Gun)>(tank.entity) {
                (spec.speed, gun.reload) = (0.0, spec.reload);
            }
        } else if health.lose(amount) {
            let kill = match (blast, banked) {
                (true, _) => Kill::Blast,
                (_, true) => Kill::Banked,
                _ => Kill::Direct,
            };
            return self.destroy(world, tank, (by == Team::Player).then_some(kill));
        }
        self.stir(world, tank);
    }

    /// A tank that is struck wakes, and is heard.
    fn stir(&mut self, world: &mut World, tank: &TankState) {
        wiring::wake(world, tank.entity);
        if let Ok(spotted) = world.query_one_mut::<&mut Spotted>(tank.entity) {
            spotted.noise = self.rules.sight.noise_time;
        }
    }

    pub fn destroy(
        &mut self,
        world: &mut World,
        &TankState { entity, id, team, kind, pose, .. }: &TankState,
        kill: Option<Kill>,
    ) {
        if let Ok(FromThing(thing)) = world.query_one_mut::<&FromThing>(entity) {
            self.happened.note(*thing);
        }
        world.despawn(entity).expect("no tank is destroyed twice");
        self.events.push(Event::TankDestroyed { tank: id, team, kind, pose, kill });
    }

    /// Says whether that destroyed it.
    fn wear_down(&mut self, terrain: &mut Terrain, thing: usize, amount: u32) -> bool {
        let destroyed = terrain.damage(thing, amount);
        if destroyed {
            self.happened.note(thing);
        }
        destroyed
    }

    /// A crate that breaks may drop a pickup into `world`.
    pub fn hit_thing(&mut self, world: &mut World, terrain: &mut Terrain, thing: usize, blow: Blow) {
        let (fixture, Blow { at, direction, amount, by }) = (terrain.fixtures()[thing], blow);
        let centre = fixture.bounds.centre();
        match fixture.material {
            Material::BARREL => {
                return self.blasts.push(Blast { barrel: Some(thing), ..Blast::at(centre, by) });
            }
            Material::SWITCH => return wiring::press(thing, terrain, self.happened, self.events),
            Material::BASE if self.spares_squad || self.is_forecast => return,
            _ => {}
        }
        let destroyed = self.wear_down(terrain, thing, amount);
        match fixture.material {
            Material::CRATE if destroyed => {
                self.events.push(Event::CrateBroken { thing, at: centre, direction });
                if let Some(kind) = fixture.holds {
                    world.spawn((Pickup { kind, position: centre },));
                    self.events.push(Event::PickupDropped { kind, at: centre });
                }
            }
            Material::CRATE => self.events.push(Event::CrateHit { thing, at, direction }),
            Material::BASE => {
                self.events.push(Event::BaseHit { thing, at, direction });
                if destroyed {
                    self.events.push(Event::BaseDestroyed { thing, at: centre });
                }
            }
            Material::LAMP if destroyed => self.events.push(Event::LampBroken { thing, at: centre }),
            Material::LAMP => self.events.push(Event::ShellSpent { at, direction }),
            _ => {}
        }
    }
}

/// An explosion as it happens, with what its side's upgrades make of it.
#[derive(Clone, Copy)]
struct Explosion {
    from: Vec2,
    by: Team,
    /// Tiles.
    radius: f32,
    /// Hit points.
    damage: u32,
    spares_friends: bool,
    cooks_off: bool,
}

impl Explosion {
    fn of(Blast { at, by, .. }: Blast, snapshot: &Snapshot, rules: &Rules) -> Self {
        let rank = |upgrade| side_rank(snapshot, by, upgrade, rules);
        Self {
            from: at,
            by,
            radius: rules.mines.blast_radius + rules.refits.powder_reach * rank(Upgrade::Powder) as f32,
            damage: rules.mines.blast_damage + rank(Upgrade::Powder),
            spares_friends: rank(Upgrade::Sapper) > 0,
            cooks_off: rank(Upgrade::Cookoff) > 0,
        }
    }
}

pub fn explode(world: &mut World, terrain: &mut Terrain, snapshot: &Snapshot, harm: &mut Harm) {
    let due: Vec<_> = harm.blasts.extract_if(.., |blast| run_down(&mut blast.fuse)).collect();
    for blast in due {
        // A barrel stands until its turn in the chain, and may have been lit more than once.
        if blast.barrel.is_some_and(|thing| !harm.wear_down(terrain, thing, u32::MAX)) {
            continue;
        }
        let explosion @ Explosion { from: at, radius, .. } = Explosion::of(blast, snapshot, harm.rules);
        harm.events.push(Event::Explosion { at, radius });
        blast_tanks(world, terrain, snapshot, harm, explosion);
        blast_things(world, terrain, harm, explosion);
        for (entity, mine) in snapshot.mines.near(at, radius) {
            if is_exposed(terrain, at, mine.position) {
                mine::set_off(world, *entity, harm.rules.mines.chain_delay);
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

fn blast_tanks(
    world: &mut World,
    terrain: &Terrain,
    snapshot: &Snapshot,
    harm: &mut Harm,
    explosion: Explosion,
) {
    let Explosion { from, by, radius, damage, spares_friends, cooks_off } = explosion;
    for tank in snapshot.tanks_near(from, radius) {
        let (at, is_friend) = (tank.pose.position, tank.team == by && tank.side.is_none());
        let is_spared = tank.upgrades.has(Upgrade::Sapper) || spares_friends && is_friend;
        if is_spared || !world.contains(tank.entity) || !is_exposed(terrain, from, at) {
            continue;
        }
        let direction = (at - from).try_normalize().unwrap_or(Vec2::Y);
        let kind = HitKind { blast: true, ..HitKind::default() };
        harm.hit_tank(world, tank, Blow { at, direction, amount: damage, by }, kind);
        if cooks_off && tank.team != by && !world.contains(tank.entity) {
            harm.cook_off(tank, by);
        }
    }
}

fn blast_things(world: &mut World, terrain: &mut Terrain, harm: &mut Harm, explosion: Explosion) {
    let Explosion { from, by, radius, damage, spares_friends, .. } = explosion;
    let near = terrain.near(from, radius, Material::FRAGILE);
    let mut reached: Vec<_> = near
        .filter(|contact| !(spares_friends && contact.material == Material::BASE))
        .filter_map(|contact| Some((contact.thing?, from - contact.normal * contact.distance, contact)))
        .filter(|(_, at, _)| is_exposed(terrain, from, *at))
        .collect();
    reached.order_by_key(|(thing, ..)| *thing);
    reached.dedup_by_key(|(thing, ..)| *thing);
    for (thing, at, contact) in reached {
        if contact.material == Material::BARREL {
            let at = terrain.fixtures()[thing].bounds.centre();
            harm.blasts.push(Blast { at, fuse: harm.rules.mines.chain_delay, barrel: Some(thing), by });
        } else {
            let amount = if contact.material == Material::BASE { damage } else { u32::MAX };
            harm.hit_thing(world, terrain, thing, Blow { at, direction: -contact.normal, amount, by });
        }
    }
}
