//! The alarm: how near each enemy is to raising it, and the wave that goes out when one does.

use super::canvas::Canvas;
use super::pen;
use super::tanks::rig_of;
use crate::sim::{Call, Event, Sim, Spotted, TICK, Tank, TankId};
use glam::Vec2;
use std::collections::BTreeMap;
use std::f32::consts::TAU;

/// Seconds in which a wave gets as far as the call carries, and for which it then rests there.
const SPREADING: f32 = 0.8;
const RESTING: f32 = 0.7;
/// Tiles within which enemies that call together share one wave.
const TOGETHER: f32 = 4.0;
/// Tiles from one dash of a wave to the next, at its widest.
const DASH_PITCH: f32 = 0.8;

/// From 0 to 1: the call for help of each enemy that the squad knows of and can still stop.
/// A boss has one, for itself and its guns.
pub fn calls(sim: &Sim) -> BTreeMap<TankId, f32> {
    let mut calls = BTreeMap::new();
    for (tank, call, spotted) in &mut sim.world().query::<(&Tank, &Call, &Spotted)>() {
        if spotted.now && call.progress > 0.0 {
            let most = calls.entry(rig_of(sim, tank.id)).or_insert(0.0);
            *most = if call.raised { 1.0 } else { call.progress.max(*most) };
        }
    }
    calls.retain(|_, progress| *progress < 1.0);
    calls
}

#[derive(Clone, Copy)]
struct Wave {
    at: Vec2,
    /// Tiles.
    reach: f32,
    /// Seconds.
    age: f32,
}

#[derive(Clone, Default)]
pub struct Waves(Vec<Wave>);

impl Waves {
    pub fn tick(&mut self, sim: &Sim) {
        self.0.retain_mut(|wave| {
            wave.age += TICK;
            wave.age < SPREADING + RESTING
        });
        for event in sim.events() {
            if let Event::AlarmRaised { at, reach } = *event
                && self.0.iter().all(|wave| wave.at.distance(at) > TOGETHER)
            {
                self.0.push(Wave { at, reach, age: 0.0 });
            }
        }
    }

    /// A ring and its echo, each of which closes up into a line while it is small.
    pub fn draw(&self, canvas: &mut Canvas) {
        let color = canvas.viewpoint.palette.enemy;
        for wave in &self.0 {
            let age = wave.age + canvas.viewpoint.between * TICK;
            let left = ((SPREADING + RESTING - age) / (0.6 * RESTING)).clamp(0.0, 1.0);
            for (delay, width) in [(0.15, 0.05), (0.0, 0.1)] {
                let gone = ((age - delay) / SPREADING).min(1.0);
                if gone <= 0.0 || (gone == 1.0 && delay > 0.0) {
                    continue;
                }
                let radius = wave.reach * (1.0 - (1.0 - gone).powi(2));
                let pieces = pen::arc(wave.at, radius, [0.0, TAU], DASH_PITCH * radius / wave.reach);
                let dashes: Vec<_> = pieces.iter().map(|&[from, to]| [from, from.lerp(to, 0.45)]).collect();
                pen::strokes(canvas, &dashes, width, color.faded(left));
            }
        }
    }
}
