//! What the rules' events sound like, and the music under them.

mod alarm;
pub mod music;
mod synth;
#[cfg(test)]
mod tests;

pub use synth::{Clip, SAMPLE_RATE};

use super::battle::Battle;
use super::party::MOST_SEATS;
use super::save::{LOUDEST, Settings};
use crate::level::EnemyKind;
use crate::net::Signal;
use crate::order::Order;
use crate::sim::{Event, Motion, Payload, Sim, Stage, Team};
use crate::view::{Audience, is_bank_shot, pose_of};
use alarm::Alarm;
use glam::Vec2;
use music::Music;

/// Tiles from the listener at which a sound is half as loud.
const EARSHOT: f32 = 12.0;
/// Tiles from the listener beyond which a gate on a beat is not heard, since it never stops.
const BEAT_EARSHOT: f32 = 9.0;
/// Tiles that a tank drives between two clanks of its treads.
const CLANK_SPACING: f32 = 0.3;

/// One playing of one sound.
#[derive(Clone, Copy, Debug)]
pub struct Voice {
    pub clip: usize,
    pub gain: f32,
    /// From -1, left, to 1.
    pub pan: f32,
    /// 1 is its own pitch.
    pub rate: f32,
    /// Seconds by the speaker's clock. If that is past, it starts at once.
    pub start: f64,
    /// Seconds after which it dies away.
    pub hold: f32,
}

impl Voice {
    /// Seconds in which one that is no longer held falls to about a third.
    pub const RELEASE: f32 = 0.04;

    pub fn at_once(clip: usize, gain: f32, pan: f32, rate: f32) -> Self {
        Self { clip, gain, pan, rate, start: 0.0, hold: f32::INFINITY }
    }
}

pub struct Sounds {
    pub music: Music,
    /// What has yet to be given to the speaker.
    pub voices: Vec<Voice>,
    gain: f32,
    dice: fastrand::Rng,
    /// By seat.
    clanks: [u32; MOST_SEATS],
    alarm: Alarm,
}

/// A clip, its pitch, and where it is on the field.
fn sound_of(event: &Event, sim: &Sim, audience: Audience) -> (Clip, f32, Option<Vec2>) {
    let is_elsewhere = |tank| sim.seats().contains(&Some(tank)) && !audience.follows(sim, tank);
    let (clip, rate, at) = match *event {
        Event::TankHit { tank, at, banked: false, .. } if is_elsewhere(tank) => (Clip::Clang, 1.0, at),
        Event::PickupTaken { tank, at, .. } if is_elsewhere(tank) => (Clip::Pickup, 1.0, at),
        Event::Selected { tank, at } if is_elsewhere(tank) => (Clip::Radio, 0.75, at),
        Event::Fired { kind: Some(EnemyKind::Heavy), at, .. } => (Clip::Shot, 0.65, at),
        Event::Fired { kind: Some(EnemyKind::Sniper | EnemyKind::Scout), at, .. } => (Clip::Shot, 1.5, at),
        Event::Fired { team, at, .. } => (Clip::Shot, if team == Team::Player { 1.0 } else { 1.18 }, at),
        Event::DryFired { at, .. } => (Clip::DryFire, 1.0, at),
        Event::Bounced { at, .. } => (Clip::Bounce, 1.0, at),
        Event::ShellSpent { at, .. } => (Clip::Thud, 1.0, at),
        Event::ShellsCancelled { at } => (Clip::Clang, 1.9, at),
        _ if is_bank_shot(event, sim) => return (Clip::Bank, 1.0, None),
        Event::TankHit { team: Team::Player, at, .. } | Event::BaseHit { at, .. } => (Clip::Clang, 0.7, at),
        Event::TankHit { ambush: true, .. } => return (Clip::Ambush, 1.0, None),
        Event::TankHit { at, .. } => (Clip::Clang, 1.0, at),
        Event::Glanced { at, .. } => (Clip::Glance, 1.0, at),
        Event::ShieldHit { at, .. } => (Clip::Deflect, 1.0, at),
        Event::TankDestroyed { kind: Some(EnemyKind::Decoy), pose, .. } => {
            (Clip::Splinter, 1.2, pose.position)
        }
        Event::TankDestroyed { pose, .. } => (Clip::Kill, 1.0, pose.position),
        Event::CrateHit { at, .. } => (Clip::Crack, 1.0, at),
        Event::CrateBroken { at, .. } => (Clip::Splinter, 1.0, at),
        Event::BaseDestroyed { at, .. } | Event::Explosion { at, .. } => (Clip::Boom, 0.85, at),
        Event::MineLaid { at, .. } => (Clip::Thud, 1.6, at),
        Event::MineArmed { at } => (Clip::Beep, 1.0, at),
        Event::MineTripped { at } => (Clip::Fuse, 1.0, at),
        Event::PickupDropped { at, .. } => (Clip::Deflect, 1.5, at),
        Event::WaveArrived { at, .. } => (Clip::Thud, 0.6, at),
        Event::EnemyAlerted { at, .. } => (Clip::Alert, 1.0, at),
        Event::SniperAiming { at, .. } => (Clip::Charge, 1.0, at),
        Event::SpecialStage { stage: Stage::Telling, .. } => return (Clip::WindUp, 1.0, None),
        Event::SpecialStage { stage: Stage::Charging, at, .. } => (Clip::Rush, 1.0, at),
        Event::SpecialStage { stage: Stage::Weak, .. } => return (Clip::Exposed, 1.0, None),
        Event::SpecialStage { stage: Stage::Waiting, at, .. } => (Clip::Grind, 1.5, at),
        Event::AlarmRaised { .. } => return (Clip::Alarm, 1.0, None),
        Event::PickupTaken { .. } => return (Clip::Pickup, 1.0, None),
        Event::WaveWarning { .. } => return (Clip::Siren, 1.0, None),
        Event::OrderGiven { .. } => return (Clip::Radio, 1.0, None),
        Event::Selected { .. } => return (Clip::Radio, 0.75, None),
        Event::Lobbed { payload: Payload::Flare, at, .. } => (Clip::Whoosh, 1.0, at),
        // Whoever it is falling on must hear it, however far away it was thrown.
        Event::Lobbed { .. } => return (Clip::Whistle, 1.0, None),
        Event::FlareLit { at } => (Clip::Sizzle, 1.0, at),
        Event::Headlights { on, at } => (Clip::Click, if on { 1.2 } else { 0.9 }, at),
        Event::SwitchThrown { .. } => return (Clip::Click, 0.5, None),
        Event::GateMoved { open, at, .. } => (Clip::Grind, if open { 1.0 } else { 0.8 }, at),
        Event::LampBroken { at, .. } => (Clip::Glass, 1.0, at),
        Event::Appeared { .. } | Event::AllySafe { .. } => return (Clip::Pickup, 0.75, None),
        Event::Spoke => return (Clip::Radio, 1.2, None),
        Event::Rescued { .. } | Event::RoundOver { .. } => return (Clip::Pickup, 0.75, None),
        Event::RoundStarted => return (Clip::Radio, 1.0, None),
        Event::Barrage => return (Clip::Siren, 1.0, None),
        Event::Won => return (Clip::Won, 1.0, None),
        Event::Lost(_) => return (Clip::Lost, 1.0, None),
    };
    (clip, rate, Some(at))
}

impl Sounds {
    pub fn new() -> Self {
        let (music, dice) = (Music::default(), fastrand::Rng::with_seed(1));
        Self { music, voices: Vec::new(), gain: 0.0, dice, clanks: [0; MOST_SEATS], alarm: Alarm::default() }
    }

    pub fn set_volumes(&mut self, settings: &Settings) {
        let gain = |volume: u8| (f32::from(volume) / f32::from(LOUDEST)).powi(2);
        self.gain = gain(settings.volume);
        self.music.gain = self.gain * gain(settings.music);
    }

    fn play(&mut self, clip: Clip, rate: f32, offset: Vec2, loudness: f32) {
        let gain = self.gain * loudness;
        if gain > 0.002 {
            self.voices.push(Voice::at_once(
                clip as usize,
                gain,
                (offset.x / EARSHOT).clamp(-0.8, 0.8),
                rate,
            ));
        }
    }

    pub fn interface(&mut self, clip: Option<Clip>) {
        if let Some(clip) = clip {
            self.play(clip, 1.0, Vec2::ZERO, 1.0);
        }
    }

    pub fn battle(&mut self, battle: &Battle) {
        let (mut events, listener) = (battle.events.clone(), battle.listener());
        let is_ours = |side| battle.own.clone().any(|seat| battle.sim.side(seat) == side);
        // The rules call every match won, by whichever side.
        if battle.has_own_view() && battle.people() > 0 && battle.winner().is_some_and(|side| !is_ours(side))
        {
            let before = events.len();
            events.retain(|event| *event != Event::Won);
            if events.len() < before {
                self.play(Clip::Lost, 1.0, Vec2::ZERO, 1.0);
            }
        }
        self.hear(&battle.sim, &events, battle.audience(), listener);
        if let Some(signal) = battle.news.unheard.last() {
            // Only a mark has a place. Any other would tell where its sender is.
            let (clip, rate, offset) = match *signal {
                Signal::Mark(spot) => (Clip::Ping, 1.0, Vec2::from(spot) - listener),
                Signal::Help => (Clip::Siren, 2.0, Vec2::ZERO),
                Signal::FollowMe | Signal::Wait => (Clip::Radio, 1.35, Vec2::ZERO),
                Signal::NiceShot | Signal::GoodGame => (Clip::Confirm, 1.5, Vec2::ZERO),
            };
            self.play(clip, rate, offset, 1.0);
        }
    }

    /// From 0 to 1, for an event that is so many tiles away.
    fn loudness(&mut self, event: &Event, sim: &Sim, distance: f32) -> f32 {
        match *event {
            Event::GateMoved { thing, .. } if sim.beats().any(|(gate, _)| gate == thing) => {
                0.5 * (1.0 - distance / BEAT_EARSHOT).max(0.0)
            }
            Event::AlarmRaised { .. } => self.alarm.horn(sim),
            _ => 1.0 / (1.0 + (distance / EARSHOT).powi(2)),
        }
    }

    fn hear(&mut self, sim: &Sim, events: &[Event], audience: Audience, listener: Vec2) {
        let mut sounds = Vec::new();
        for event in events {
            let (clip, rate, at) = sound_of(event, sim, audience);
            let offset = at.map(|at| at - listener);
            sounds.push((clip, rate, offset, self.loudness(event, sim, offset.map_or(0.0, Vec2::length))));
        }
        // The same clip twice in a frame would only be louder, so the loudest stands for all.
        sounds.order_by(|a, b| b.3.total_cmp(&a.3));
        let mut heard = [false; Clip::ALL.len()];
        for (clip, rate, offset, loudness) in sounds {
            if !std::mem::replace(&mut heard[clip as usize], true) {
                let waver = if offset.is_some() { 0.94 + 0.12 * self.dice.f32() } else { 1.0 };
                self.play(clip, rate * waver, offset.unwrap_or_default(), loudness);
            }
        }
        if let Some(rate) = self.alarm.pip(sim) {
            self.play(Clip::Call, rate, Vec2::ZERO, 1.0);
        }
        self.treads(sim, audience, listener);
    }

    /// Those of the first tank that is followed, and of other screens' tanks that are near and known of.
    fn treads(&mut self, sim: &Sim, audience: Audience, listener: Vec2) {
        let followed = audience.seats(sim);
        for (seat, tank) in (0..MOST_SEATS).zip(sim.seats()) {
            let motion = tank.and_then(|tank| sim.world().get::<&Motion>(sim.tank(tank)?).ok());
            let clanks = motion.map_or(0, |motion| (motion.travelled / CLANK_SPACING) as u32);
            if std::mem::replace(&mut self.clanks[seat], clanks) >= clanks {
                continue;
            }
            let rate = 0.92 + 0.16 * (clanks % 2) as f32;
            if seat == followed.start {
                self.play(Clip::Tread, rate, Vec2::ZERO, 1.0);
            } else if let Some(tank) =
                tank.filter(|tank| !followed.contains(&seat) && sim.spotted(*tank, audience.eyes).now)
                && let Some(pose) = pose_of(sim, tank, 1.0)
            {
                let offset = pose.position - listener;
                self.play(
                    Clip::Tread,
                    0.85 * rate,
                    offset,
                    1.0 - offset.length() / sim.rules().sight.engine_hearing,
                );
            }
        }
    }
}
