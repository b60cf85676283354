//! Getting out of the way: it plays the next moment forward for a few directions, and takes the
//! safe one that is nearest to what the tank wanted.

use super::View;
use crate::sim::math::{Dice, distance_to_segment, heading, lowest};
use crate::sim::tuning::TUNING;
use crate::sim::{Shell, Team};
use glam::Vec2;
use std::f32::consts::TAU;

/// Seconds between the samples of a track.
const STEP: f32 = 0.055;
const SAMPLES: usize = 13;
const HORIZON: f32 = STEP * (SAMPLES - 1) as f32;
const DIRECTIONS: u32 = 8;

enum Threat {
    /// Where it will be at each sample, for as long as it flies.
    Shell(Vec<Vec2>),
    /// Everywhere within `radius` of a line or, with both ends the same, of a point.
    Zone { from: Vec2, to: Vec2, radius: f32 },
}

/// The way to drive instead of `wanted`, if that isn't safe. `aim_lines` are the snipers'.
pub fn evade(view: &View, wanted: Vec2, aim_lines: &[[Vec2; 2]]) -> Option<Vec2> {
    let threats = threats(view, aim_lines);
    if threats.is_empty() || danger(view, wanted, &threats) == 0.0 {
        return None;
    }
    let compass = (0..DIRECTIONS).map(|step| heading(view.pose.hull + step as f32 * TAU / DIRECTIONS as f32));
    let choices = [wanted, Vec2::ZERO].into_iter().chain(compass);
    lowest(choices, |drive| danger(view, *drive, &threats) + 0.04 * drive.distance(wanted))
}

fn threats(view: &View, aim_lines: &[[Vec2; 2]]) -> Vec<Threat> {
    let reach = HORIZON * view.spec().speed + 1.0;
    let shells = view.census.shells.near(view.at(), 5.5).map(|(_, shell)| shell);
    let shells = shells.filter(|shell| notices(view, shell)).filter_map(|shell| forecast(view, shell, reach));
    let mines = view.known_mines(reach + TUNING.blast_radius).map(|mine| {
        let radius = if mine.fuse < 1.5 { TUNING.blast_radius } else { TUNING.mine_trigger };
        Threat::Zone { from: mine.position, to: mine.position, radius: radius + 0.2 }
    });
    let lines =
        aim_lines.iter().map(|&[from, to]| Threat::Zone { from, to, radius: TUNING.tank_radius + 0.3 });
    shells.chain(mines).chain(lines).collect()
}

/// The same tank and shell always get the same answer, so a crew either sees it coming or doesn't.
fn notices(view: &View, shell: &Shell) -> bool {
    if shell.owner == view.tank.id && shell.bounces_left == 0 && !shell.bounced {
        return false;
    }
    if shell.team == Team::Player && view.tank.team == Team::Player {
        return true;
    }
    let pair = u64::from(shell.fired_at) << 32 | u64::from(shell.owner.0 << 16 ^ view.tank.id.0);
    shell.age >= TUNING.reflex && Dice::new(pair).chance(view.crew.dodge)
}

/// `None` if it won't come within `reach`.
fn forecast(view: &View, shell: &Shell, reach: f32) -> Option<Threat> {
    let range = shell.range_left.min(shell.speed * HORIZON + 0.01);
    let legs = view.terrain.flight(shell.position, shell.direction, range, shell.bounces_left);
    let (mut track, mut along, mut matters) = (Vec::new(), 0.0, false);
    for (index, leg) in legs.enumerate() {
        let can_hit = index > 0 || shell.bounced || shell.owner != view.tank.id;
        matters |= can_hit && distance_to_segment(view.at(), leg.from, leg.to) < reach;
        let length = leg.from.distance(leg.to).max(1e-6);
        while along <= length {
            track.push(leg.from.lerp(leg.to, along / length));
            along += shell.speed * STEP;
        }
        along -= length;
    }
    matters.then_some(Threat::Shell(track))
}

fn danger(view: &View, drive: Vec2, threats: &[Threat]) -> f32 {
    let track = own_track(view, drive);
    let safe = TUNING.tank_radius + TUNING.shell_radius + 0.14;
    let of_threat = |threat: &Threat| match threat {
        Threat::Shell(shell) => {
            let stretches = shell.windows(2).zip(track.windows(2));
            let misses =
                stretches.map(|(it, me)| distance_to_segment(Vec2::ZERO, it[0] - me[0], it[1] - me[1]));
            4.0 * (safe - misses.fold(safe, f32::min))
        }
        Threat::Zone { from, to, radius } => {
            let depths =
                track.iter().map(|place| (radius - distance_to_segment(*place, *from, *to)).max(0.0));
            depths.sum::<f32>() / 2.0
        }
    };
    threats.iter().map(of_threat).sum()
}

fn own_track(view: &View, drive: Vec2) -> [Vec2; SAMPLES] {
    let mut track = [view.at(); SAMPLES];
    for sample in (1..SAMPLES).filter(|_| drive != Vec2::ZERO || view.tank.velocity != Vec2::ZERO) {
        // It takes a moment to change course.
        let settled = (sample as f32 * STEP / (2.5 * TUNING.spin_up)).min(1.0);
        let velocity = view.tank.velocity.lerp(drive * view.spec().speed, settled);
        track[sample] = view.terrain.slide(track[sample - 1], velocity * STEP);
    }
    track
}
