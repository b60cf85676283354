//! What shells and explosions do to what they reach.

use super::ai::Brain;
use super::census::Blip;
use super::math::{angle_of, run_down, turn_between};
use super::terrain::{Matter, Ray};
use super::tuning::TUNING;
use super::{Event, Health, Shell, Sim, Tank, Team, mine, pickup};
use crate::level::EnemyKind;
use glam::Vec2;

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
    /// The thing that explodes, unless it is a mine.
    barrel: Option<usize>,
}

pub fn shell_tank(sim: &mut Sim, tank: &Blip, shell: &Shell) {
    let heavy = tank.kind == EnemyKind::Heavy;
    let off_the_nose = turn_between(tank.pose.hull, angle_of(-shell.direction)).abs();
    let armoured = heavy && off_the_nose < TUNING.armour_arc;
    let amount = if heavy && !armoured { TUNING.flank_damage } else { 1 };
    if let Ok(brain) = sim.world.query_one_mut::<&mut Brain>(tank.entity)
        && shell.team != tank.team
    {
        brain.shot_from(shell.fired_from);
    }
    hit_tank(sim, tank, Blow { at: shell.position, direction: shell.direction, amount }, armoured);
}

fn hit_tank(sim: &mut Sim, blip: &Blip, blow: Blow, armoured: bool) {
    let Ok((tank, health)) = sim.world.query_one_mut::<(&mut Tank, &mut Health)>(blip.entity) else {
        return;
    };
    let (Blow { at, direction, amount }, Blip { id, team, kind, pose, .. }) = (blow, *blip);
    // A won mission stays won: its last shells can't take a tank from the squad.
    let safe = team == Team::Player && sim.mission.is_won();
    if tank.shield > 0.0 || tank.grace > 0.0 || safe {
        sim.events.push(Event::ShieldHit { tank: id, at, direction });
        return;
    }
    if team == Team::Player {
        tank.grace = TUNING.grace;
    }
    sim.events.push(Event::TankHit { tank: id, team, at, direction, armoured });
    if health.lose(amount) {
        sim.remove(blip.entity);
        sim.events.push(Event::TankDestroyed { tank: id, team, kind, pose });
    }
}

pub fn hit_thing(sim: &mut Sim, thing: usize, Blow { at, direction, amount }: Blow) {
    let fixture = sim.terrain.fixtures()[thing];
    if fixture.matter == Matter::BARREL {
        return light_barrel(sim, thing, 0.0);
    }
    if fixture.matter == Matter::BASE && sim.mission.is_won() {
        return;
    }
    let centre = fixture.bounds.centre();
    let destroyed = sim.terrain.damage(thing, amount);
    match fixture.matter {
        Matter::CRATE if destroyed => {
            sim.events.push(Event::CrateBroken { thing, at: centre, direction });
            if let Some(kind) = fixture.holds {
                pickup::spill(sim, kind, centre);
            }
        }
        Matter::CRATE => sim.events.push(Event::CrateHit { thing, at, direction }),
        Matter::BASE => {
            sim.events.push(Event::BaseHit { thing, at, direction });
            sim.events.extend(destroyed.then_some(Event::BaseDestroyed { thing, at: centre }));
        }
        _ => {}
    }
}

pub fn detonate(sim: &mut Sim, at: Vec2) {
    sim.blasts.push(Blast { at, fuse: 0.0, barrel: None });
}

pub fn explode(sim: &mut Sim) {
    let due: Vec<_> = sim.blasts.extract_if(.., |blast| run_down(&mut blast.fuse)).collect();
    for Blast { at, barrel, .. } in due {
        // A barrel stands until its turn in the chain, and may have been lit more than once.
        if barrel.is_some_and(|thing| !sim.terrain.damage(thing, u32::MAX)) {
            continue;
        }
        sim.events.push(Event::Explosion { at, radius: TUNING.blast_radius });
        blast_tanks(sim, at);
        blast_things(sim, at);
        let near = sim.census.mines.near(at, TUNING.blast_radius);
        let mines: Vec<_> = near.filter(|(_, mine)| exposed(sim, at, mine.position)).copied().collect();
        for (entity, _) in mines {
            mine::set_off(sim, entity, TUNING.chain_delay);
        }
    }
}

/// Walls give shelter from an explosion; crates don't.
fn exposed(sim: &Sim, blast: Vec2, place: Vec2) -> bool {
    let mut ray = Ray::between(blast, place, 0.01);
    ray.length -= 0.05;
    sim.terrain.cast(ray, Matter::WALL).is_none()
}

fn blast_tanks(sim: &mut Sim, from: Vec2) {
    let near = sim.census.tanks_near(from, TUNING.blast_radius);
    let tanks: Vec<_> = near.filter(|tank| exposed(sim, from, tank.pose.position)).copied().collect();
    for tank in tanks {
        let at = tank.pose.position;
        let direction = (at - from).try_normalize().unwrap_or(Vec2::Y);
        hit_tank(sim, &tank, Blow { at, direction, amount: TUNING.blast_damage }, false);
    }
}

fn blast_things(sim: &mut Sim, from: Vec2) {
    let near = sim.terrain.near(from, TUNING.blast_radius, Matter::BREAKABLE.or(Matter::BASE));
    let mut reached: Vec<_> = near
        .filter_map(|contact| Some((contact.thing?, from - contact.normal * contact.distance, contact)))
        .filter(|(_, at, _)| exposed(sim, from, *at))
        .collect();
    reached.sort_by_key(|(thing, ..)| *thing);
    reached.dedup_by_key(|(thing, ..)| *thing);
    for (thing, at, contact) in reached {
        let amount = if contact.matter == Matter::BASE { TUNING.blast_damage } else { u32::MAX };
        match contact.matter {
            Matter::BARREL => light_barrel(sim, thing, TUNING.chain_delay),
            _ => hit_thing(sim, thing, Blow { at, direction: -contact.normal, amount }),
        }
    }
}

fn light_barrel(sim: &mut Sim, thing: usize, fuse: f32) {
    let at = sim.terrain.fixtures()[thing].bounds.centre();
    sim.blasts.push(Blast { at, fuse, barrel: Some(thing) });
}
