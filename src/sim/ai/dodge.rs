//! Getting out of the way: it plays the next moment forward for a few directions, and takes the
//! safe one that is nearest to what the tank wanted.

use super::Situation;
use crate::sim::math::{Dice, distance_to_segment, heading};
use crate::sim::{Payload, Shell, Team};
use glam::Vec2;
use std::f32::consts::TAU;

/// Of a track, which starts now.
const SAMPLES: usize = 13;

enum Threat {
    /// Where it will be at each sample, for as long as it flies.
    Shell(Vec<Vec2>),
    /// Everywhere within `radius` of a line or, with both ends the same, of a point.
    Zone { from: Vec2, to: Vec2, radius: f32 },
}

/// The way to drive instead of `wanted`, if that isn't safe. `aim_lines` are the snipers'.
pub fn evade(me: &Situation, wanted: Vec2, aim_lines: &[[Vec2; 2]]) -> Option<Vec2> {
    let rules = &me.rules.dodge;
    let threats = threats(me, aim_lines);
    if threats.is_empty() {
        return None;
    }
    let (mut best, mut least) = (wanted, danger(me, wanted, &threats));
    if least == 0.0 {
        return None;
    }
    let compass =
        (0..rules.directions).map(|step| heading(me.pose.hull + step as f32 * TAU / rules.directions as f32));
    for drive in [Vec2::ZERO].into_iter().chain(compass) {
        // Playing a way forward is costly, so one that would lose even if it were safe is skipped.
        let reluctance = rules.stubbornness * drive.distance(wanted);
        let cost = reluctance + if reluctance < least { danger(me, drive, &threats) } else { 0.0 };
        if cost < least {
            (best, least) = (drive, cost);
        }
    }
    Some(best)
}

/// Seconds that it looks ahead.
fn horizon(me: &Situation) -> f32 {
    me.rules.dodge.step * (SAMPLES - 1) as f32
}

fn threats(me: &Situation, aim_lines: &[[Vec2; 2]]) -> Vec<Threat> {
    let rules = &me.rules.dodge;
    let reach = horizon(me) * me.spec.speed + rules.reach_margin;
    let shells = me.snapshot.shells.near(me.at(), rules.lookout);
    let shells = shells.filter(|shell| notices(me, shell)).filter_map(|shell| forecast(me, shell, reach));
    let mines = me.known_mines(reach + me.rules.mines.blast_radius).map(|mine| {
        let radius =
            if mine.fuse < rules.short_fuse { me.rules.mines.blast_radius } else { me.rules.mines.trigger };
        Threat::Zone { from: mine.position, to: mine.position, radius: radius + rules.mine_margin }
    });
    let lines = aim_lines.iter().map(|&[from, to]| Threat::Zone {
        from,
        to,
        radius: me.spec.radius + rules.aim_line_margin,
    });
    let bombs = me
        .snapshot
        .lobs
        .iter()
        .map(|(_, lob)| lob)
        .filter(|lob| lob.payload == Payload::Bomb && lob.age > me.crew.reaction);
    let bombs = bombs.map(|bomb| Threat::Zone {
        from: bomb.to,
        to: bomb.to,
        radius: me.rules.mines.blast_radius + rules.mine_margin,
    });
    shells.chain(mines).chain(bombs).chain(lines).collect()
}

/// The same tank and shell always get the same answer, so a crew either sees it coming or doesn't.
fn notices(me: &Situation, shell: &Shell) -> bool {
    if me.off_guard || (shell.rig == me.rig && shell.bounces_left == 0 && !shell.bounced) {
        return false;
    }
    let is_friendly = me.side.is_none() || me.snapshot.tank(shell.rig).is_some_and(|owner| !me.is_foe(owner));
    if shell.team == Team::Player && me.team == Team::Player && is_friendly {
        return true;
    }
    if shell.bounced && is_blind_to_banks(me, shell) {
        return false;
    }
    let pair = u64::from(shell.fired_at) << 32 | u64::from(shell.owner.0 << 16 ^ me.id.0);
    shell.age >= me.rules.dodge.reflex && Dice::new(pair).chance(me.crew.dodge)
}

fn is_blind_to_banks(me: &Situation, shell: &Shell) -> bool {
    me.team == Team::Enemy && shell.team == Team::Player && !me.rules.old.dodges_banks
}

/// `None` if it won't come within `reach`.
fn forecast(me: &Situation, shell: &Shell, reach: f32) -> Option<Threat> {
    let range = shell.range_left.min(shell.speed * horizon(me) + 0.01);
    let bounces = if is_blind_to_banks(me, shell) { 0 } else { shell.bounces_left };
    let legs = me.terrain.flight(shell.position, shell.direction, range, bounces);
    let (mut track, mut along, mut matters) = (Vec::with_capacity(SAMPLES), 0.0, false);
    for (index, leg) in legs.enumerate() {
        let can_hit = index > 0 || shell.bounced || shell.rig != me.rig;
        matters |= can_hit && distance_to_segment(me.at(), leg.from, leg.to) < reach;
        let length = leg.length().max(1e-6);
        while along <= length {
            track.push(leg.from.lerp(leg.to, along / length));
            along += shell.speed * me.rules.dodge.step;
        }
        along -= length;
    }
    matters.then_some(Threat::Shell(track))
}

fn danger(me: &Situation, drive: Vec2, threats: &[Threat]) -> f32 {
    let (rules, track) = (&me.rules.dodge, own_track(me, drive));
    let safe = me.spec.radius + me.rules.shells.radius + rules.shell_margin;
    let of_threat = |threat: &Threat| match threat {
        Threat::Shell(shell) => {
            let stretches = shell.windows(2).zip(track.windows(2));
            let misses =
                stretches.map(|(it, me)| distance_to_segment(Vec2::ZERO, it[0] - me[0], it[1] - me[1]));
            rules.shell_danger * (safe - misses.fold(safe, f32::min))
        }
        Threat::Zone { from, to, radius } => {
            let depths =
                track.iter().map(|place| (radius - distance_to_segment(*place, *from, *to)).max(0.0));
            depths.sum::<f32>() * rules.zone_danger
        }
    };
    threats.iter().map(of_threat).sum()
}

fn own_track(me: &Situation, drive: Vec2) -> [Vec2; SAMPLES] {
    let mut track = [me.at(); SAMPLES];
    if drive == Vec2::ZERO && me.velocity == Vec2::ZERO {
        return track;
    }
    for sample in 1..SAMPLES {
        // It takes a moment to change course.
        let settled = (sample as f32 * me.rules.dodge.step
            / (me.rules.dodge.settling * me.rules.driving.spin_up))
            .min(1.0);
        let velocity = me.velocity.lerp(drive * me.spec.speed, settled);
        track[sample] = me.clearance().slide(track[sample - 1], velocity * me.rules.dodge.step);
    }
    track
}
