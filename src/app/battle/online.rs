//! A battle whose ticks come from a room. What it shows is the forecast.

use super::{Battle, Driver};
use crate::app::mode::Mode;
use crate::app::party::Party;
use crate::level::Level;
use crate::net::{Play, Stop};
use crate::replay::Replay;
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

pub(super) struct Remote {
    play: Rc<RefCell<Play>>,
    /// The time that the room's client was last given.
    now: Duration,
    /// Someone has been at the controls in this frame.
    pub is_steered: bool,
    /// Once the game is finished.
    pub replay: Option<Replay>,
}

impl Battle {
    pub fn online(mode: Mode, level: Rc<Level>, shared: Rc<RefCell<Play>>, party: &Party) -> Self {
        let play = shared.borrow();
        let remote = Remote { play: shared.clone(), now: Duration::ZERO, is_steered: false, replay: None };
        let mut party = party.clone();
        party.people.truncate(play.own.len());
        party.bots = 0;
        let names = play.game.seats.iter().map(|seat| seat.name.clone());
        let bots =
            (play.game.seats.len()..play.confirmed().seats().len()).map(|seat| format!("Bot {}", seat + 1));
        Self {
            party,
            own: play.own.clone(),
            is_online: true,
            names: names.chain(bots).collect(),
            ..Self::driven(mode, play.confirmed().forecast(), level, Driver::Room(remote))
        }
    }

    pub fn set_time(&mut self, now: Duration) {
        if let Driver::Room(remote) = &mut self.driver {
            remote.now = now;
        }
    }

    pub fn play(&self) -> Option<std::cell::Ref<'_, Play>> {
        if let Driver::Room(remote) = &self.driver { Some(remote.play.borrow()) } else { None }
    }

    /// Whether it is an online game that has neither ended nor been stopped.
    pub fn is_in_a_room(&self) -> bool {
        self.play().is_some_and(|play| play.stop().is_none()) && self.ending().is_none()
    }

    /// Why an online game has stopped short of its end.
    pub fn stop(&self) -> Option<Stop> {
        self.play()?.stop()
    }

    /// Runs the ticks that the room's clock has brought.
    pub(super) fn follow_the_room(&mut self) {
        let Driver::Room(remote) = &mut self.driver else { return };
        let (play, is_steered) = (remote.play.clone(), std::mem::take(&mut remote.is_steered));
        let mut play = play.borrow_mut();
        let due = play.ticks_due(remote.now);
        if play.is_finished() && remote.replay.is_none() {
            remote.replay = Some(play.replay().clone());
        }
        for _ in 0..due {
            play.tick(is_steered.then(|| &self.inputs[self.own.clone()]), &mut self.sim);
            self.release_presses();
            self.show_tick();
        }
        for seat in 0..play.game.seats.len() {
            let is_away = play.is_bot_driving(seat);
            let has_changed = std::mem::replace(&mut self.is_away[seat], is_away) != is_away;
            if has_changed && is_away && !play.is_catching_up() && !self.own.contains(&seat) {
                self.notice(format!("The bot is driving for {}.", self.name_of(seat)));
            }
        }
    }
}
