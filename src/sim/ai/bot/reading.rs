//! What the bot reads from the silhouettes that the squad knows of.

use crate::level::EnemyKind;
use crate::level::Upgrade;
use crate::order::Order;
use crate::sim::ai::bank::Prey;
use crate::sim::ai::gunnery::is_danger_close;
use crate::sim::ai::{AimLine, Situation, Special, watch};
use crate::sim::math::heading;
use crate::sim::snapshot::TankState;
use crate::sim::terrain::{Material, Ray, Terrain};
use crate::sim::{Awareness, Sim, Spec, Team};
use glam::Vec2;

/// Tiles between the discs that cover what an enemy watches, and their radius.
const DISC: f32 = 1.2;

/// Those near enough to matter, from the nearest. One that cannot drive is still where its contour is.
pub fn known_foes(sim: &Sim, me: &Situation) -> Vec<TankState> {
    let as_known = |foe: &TankState| {
        let spotted = sim.spotted(foe.id, me.eyes);
        let contour = spotted
            .last_known
            .filter(|_| foe.kind.is_some_and(EnemyKind::is_immobile) && foe.immobile && foe.rig == foe.id);
        if spotted.now { Some(*foe) } else { contour.map(|pose| TankState { pose, calm: true, ..*foe }) }
    };
    let near = me.others_near(me.at(), me.rules.sight.generator_hearing);
    let mut foes: Vec<_> = near.filter(|other| me.is_foe(other)).filter_map(as_known).collect();
    foes.order_by(|a, b| me.distance(a.pose.position).total_cmp(&me.distance(b.pose.position)));
    foes
}

/// Whether a foe is known to be at that place, and has not only left its contour there.
pub fn is_known_at(sim: &Sim, me: &Situation, place: Vec2) -> bool {
    me.others_near(place, 0.01).any(|other| me.is_foe(other) && sim.spotted(other.id, me.eyes).now)
}

/// The ground that the calm ones sweep with their eyes, as discs.
pub fn watched(sim: &Sim, foes: &[TankState]) -> Vec<(Vec2, f32)> {
    let (rules, mut discs) = (sim.rules(), Vec::new());
    for foe in foes.iter().filter(|foe| foe.calm && !foe.is_decoy()) {
        let Ok(spec) = sim.world.get::<&Spec>(foe.entity) else { continue };
        let arc = spec.crew.view_arc
            + if foe.driving { 0.0 } else { rules.routine.scan_arc * rules.bot.sweep_share };
        discs.push((foe.pose.position, rules.senses.all_round + foe.radius));
        for ray in -3..=3 {
            let (from, direction) = (foe.pose.position, heading(foe.pose.hull + arc * ray as f32 / 3.0));
            let length = spec.crew.sight / watch::remoteness(direction, rules);
            let seen = sim.terrain.end_of_sight(Ray { from, direction, length, radius: 0.01 }).distance(from);
            let steps =
                (1..).map(|step| step as f32 * 1.5 * DISC).take_while(|along| along + DISC / 2.0 < seen);
            discs.extend(steps.map(|along| (from + direction * along, DISC)));
        }
    }
    discs
}

/// The terrain with the gates on a beat open, since those only have to be waited for.
pub fn chart(sim: &Sim) -> Option<Terrain> {
    let mut beats = sim.beats().peekable();
    beats.peek()?;
    let mut chart = sim.terrain.clone();
    beats.for_each(|(gate, _)| chart.turn(gate, false));
    Some(chart)
}

/// The tank as something to bank at, with a margin on its armour.
pub fn prey(me: &Situation, foe: &TankState) -> Prey {
    let armour = foe.armour + if foe.armour > 0.0 { me.rules.marksman.armour_margin } else { 0.0 };
    let tank = Some(TankState { armour, ..*foe });
    Prey { position: foe.pose.position, velocity: foe.velocity, tank, thing: None }
}

/// The barrels that would hurt the tank, and that are safe to set off.
pub fn barrels_by(me: &Situation, foe: &TankState) -> impl Iterator<Item = Prey> {
    let (position, blast) = (foe.pose.position, me.rules.mines.blast_radius);
    let barrels = me.terrain.near(position, blast, Material::BARREL).filter_map(|barrel| barrel.thing);
    barrels
        .map(|thing| Prey { thing: Some(thing), ..Prey::at(me.terrain.fixtures()[thing].bounds.centre()) })
        .filter(move |barrel| {
            barrel.position.distance(position) < blast && !is_danger_close(me, barrel.position)
        })
}

/// The stretches of the lines that enemies show before they fire. A brawler heeds only a sniper's.
pub fn aim_lines(sim: &Sim, me: &Situation, heeds_bosses: bool) -> Vec<[Vec2; 2]> {
    let noticed = me.crew.reaction / me.rules.sniper.telegraph;
    let heeded = sim
        .snapshot
        .team(Team::Enemy)
        .filter(|enemy| heeds_bosses || !sim.world.satisfies::<&Special>(enemy.entity));
    let lines = heeded.filter_map(|enemy| sim.world.get::<&AimLine>(enemy.entity).ok());
    let stretches =
        |line: &AimLine| line.points.windows(2).map(|pair| [pair[0], pair[1]]).collect::<Vec<_>>();
    lines.filter(|line| line.charge > noticed).flat_map(|line| stretches(&line)).collect()
}

/// Whether it is driving away from an enemy that is after it, with no friend near.
pub fn is_time_for_a_mine(sim: &Sim, me: &Situation, foes: &[TankState]) -> bool {
    let rules = &me.rules.bot;
    let is_on_its_heels = |foe: &TankState| {
        let gap = me.at() - foe.pose.position;
        let is_roused =
            sim.world.get::<&Awareness>(foe.entity).is_ok_and(|awareness| *awareness != Awareness::Calm);
        is_roused
            && gap.length() < rules.mine_within
            && foe.velocity.normalize_or_zero().dot(gap.normalize_or_zero()) > 0.7
            && me.velocity.dot(gap.normalize_or_zero()) > me.spec.speed / 2.0
    };
    if me.gun.mines == 0 || me.known_mines(rules.mine_clearance).next().is_some() {
        return false;
    }
    if me.upgrades().has(Upgrade::Crawlers) {
        return foes.iter().any(|foe| me.distance(foe.pose.position) < me.rules.refits.crawl_reach);
    }
    foes.iter().any(is_on_its_heels)
        && me.allies_near(me.at(), rules.mine_clearance).next().is_none()
        && me.terrain.nearest(me.at(), rules.mine_clearance, Material::BASE).is_none()
}
