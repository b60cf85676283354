//! Who gives the seats their inputs, and the ticks that a frame brings.

use super::Battle;
use super::online::Remote;
use crate::app::bookmarks::{Bookmark, Bookmarks};
use crate::replay::{Playback, Replay};
use crate::sim::{Bot, Event, Input, TICK};
use glam::Vec2;

pub(super) enum Driver {
    /// With the recording of the attempt so far, and the bots of the seats that no person has.
    People(Replay, Vec<Bot>),
    Bots(Vec<Bot>),
    Playback(Playback, Bookmarks),
    Room(Remote),
}

impl Battle {
    pub fn recording(&self) -> Option<&Replay> {
        match &self.driver {
            Driver::People(replay, _) => Some(replay),
            Driver::Playback(playback, _) => Some(playback.replay()),
            Driver::Room(remote) => remote.replay.as_ref(),
            Driver::Bots(_) => None,
        }
    }

    /// What the person in one of this screen's seats is doing now. A press that no tick has used yet is kept.
    pub fn steer(&mut self, seat: usize, input: Input) {
        let input = input.with_presses_of(self.inputs[seat]);
        if let Driver::Room(remote) = &mut self.driver {
            remote.is_steered = true;
        }
        self.camera_held &= input.command.drive() == Vec2::ZERO && input.select.is_none();
        self.inputs[seat] = input;
    }

    /// Runs the ticks that so many seconds bring, and moves the camera.
    pub fn advance(&mut self, seconds: f32) {
        let ticks = self.clock.advance(seconds);
        if matches!(self.driver, Driver::Room(_)) && self.ending().is_none() {
            self.follow_the_room();
        } else {
            (0..ticks).for_each(|_| self.run_tick());
        }
        if let Some(ghost) = &mut self.ghost {
            ghost.race(&self.sim);
        }
        self.aim_camera(seconds);
    }

    fn run_tick(&mut self) {
        if self.ending().is_some() {
            self.over_for += TICK;
            self.sim.tick(&[]);
        } else if !self.tick() {
            // A recording that was cut short has nothing more to show.
            self.over_for += TICK;
            return;
        }
        self.show_tick();
    }

    pub(super) fn show_tick(&mut self) {
        if let Some(stage) = &mut self.stage {
            stage.tick(&self.sim);
        }
        self.events.extend(self.sim.events());
        if self.sim.events().iter().any(|event| matches!(event, Event::AlarmRaised { .. })) {
            self.alarm_at = Some(self.sim.ticks());
        }
    }

    /// A trigger that is still held is given again in the next frame.
    pub(super) fn release_presses(&mut self) {
        for input in &mut self.inputs {
            *input = input.held();
            input.command.fire = false;
        }
    }

    /// Moves a replay towards a tick, with no sound. Returns whether it has got there.
    pub fn seek(&mut self, tick: u32) -> bool {
        const TICKS_IN_A_FRAME: u32 = 600;
        let now = self.ticks();
        if let Driver::Playback(current, bookmarks) = &mut self.driver
            && let Some(Bookmark { game, playback, cosmetics }) = bookmarks.on_the_way(now, tick).cloned()
        {
            (self.sim, *current, self.over_for, self.fault) = (game, playback, 0.0, None);
            if let Some(stage) = &mut self.stage {
                stage.restore(cosmetics.unwrap_or_default());
            }
        }
        let mut goes_on = true;
        for _ in 0..tick.saturating_sub(self.ticks()).min(TICKS_IN_A_FRAME) {
            goes_on = self.ending().is_none() && self.tick();
            if goes_on && let Some(stage) = &mut self.stage {
                stage.tick(&self.sim);
            }
        }
        self.aim_camera(1.0);
        !goes_on || self.ticks() >= tick
    }

    /// False if the recording has run out.
    fn tick(&mut self) -> bool {
        match &mut self.driver {
            Driver::People(replay, bots) => {
                let people = self.inputs[..self.own.end].iter().copied();
                let inputs: Vec<_> = people.chain(bots.iter_mut().map(|bot| bot.input(&self.sim))).collect();
                self.sim.tick(&inputs);
                replay.record(&inputs, &self.sim);
                if self.first_shot.is_none() && self.sim.tally().shots > 0 {
                    self.first_shot = inputs[self.own.start].command.aim();
                }
                self.release_presses();
            }
            Driver::Room(_) => return false,
            Driver::Bots(bots) => {
                let inputs: Vec<_> = bots.iter_mut().map(|bot| bot.input(&self.sim)).collect();
                self.sim.tick(&inputs);
            }
            Driver::Playback(..) if self.fault.is_some() => return false,
            Driver::Playback(playback, bookmarks) => {
                bookmarks.add_if_due(&self.sim, playback, self.stage.as_ref());
                match playback.step(&mut self.sim) {
                    Ok(played) => return played.is_some(),
                    Err(fault) => self.fault = Some(fault),
                }
            }
        }
        true
    }
}
