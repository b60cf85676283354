//! The sound of the alarm: pips that climb as an enemy calls for help, and a horn when it has.

use crate::sim::{Call, Sim, TICKS_PER_SECOND};
use crate::view::calls;

/// In a whole call. They climb an octave.
const PIPS: f32 = 8.0;
/// Ticks for which the horn is quiet after it has sounded, since in a fight one enemy calls after another.
const HORN_REST: u32 = 10 * TICKS_PER_SECOND;
const REPEATED_HORN: f32 = 0.25;

#[derive(Default)]
pub struct Alarm {
    /// How many pips the furthest call had come to, when last heard.
    pips: u32,
    /// The tick of the last horn.
    horn: Option<u32>,
}

impl Alarm {
    /// The pitch of a pip, if one is due. They come ever faster, and not at all while the alarm is already up.
    pub fn pip(&mut self, sim: &Sim) -> Option<f32> {
        let furthest = calls(sim).into_values().fold(0.0, f32::max);
        let pips = (furthest.powf(1.4) * (PIPS + 1.0)) as u32;
        let is_due = std::mem::replace(&mut self.pips, pips) < pips;
        let is_up = || sim.world().query::<&Call>().iter().any(|call| call.raised);
        (is_due && !is_up()).then(|| (pips as f32 / PIPS).exp2())
    }

    /// How loudly the horn sounds now, from 0 to 1.
    pub fn horn(&mut self, sim: &Sim) -> f32 {
        let last = self.horn.replace(sim.ticks());
        let is_fresh = last.is_none_or(|last| !(last..last + HORN_REST).contains(&sim.ticks()));
        if is_fresh { 1.0 } else { REPEATED_HORN }
    }
}
