//! Whose tanks this screen follows, and so what it may show.

use super::Battle;
use crate::sim::{Eyes, Phase, TankId};
use crate::view::Audience;
use std::ops::Range;

/// Seconds for which the camera stays where its tank was destroyed.
const LINGER: f32 = 1.3;

#[derive(Default)]
pub(super) struct Watching {
    /// Another's seat, while nobody here has a tank.
    seat: Option<usize>,
    /// Seconds since there was a tank to follow.
    lost_for: f32,
}

impl Battle {
    /// Whether some seats are not at this screen. A bot in versus counts as elsewhere only for someone who is alone.
    pub fn has_own_view(&self) -> bool {
        self.people() < self.sim.seats().len() && (self.is_online || self.people() == 1)
    }

    /// The seats that the camera keeps in view.
    pub fn followed(&self) -> Range<usize> {
        match self.watching.seat {
            _ if !self.has_own_view() => 0..self.sim.seats().len(),
            Some(seat) => seat..seat + 1,
            None => self.own.clone(),
        }
    }

    pub fn eyes(&self) -> Eyes {
        match self.rounds() {
            None => Eyes::Shared,
            Some(_) if self.people() == 0 && !self.is_online => Eyes::ALL,
            Some(_) if !self.has_own_view() => Eyes::Shared,
            Some(_) if self.is_round_over() => Eyes::ALL,
            Some(_) => Eyes::of(&self.sim, self.followed()),
        }
    }

    pub fn audience(&self) -> Audience {
        Audience::new(self.eyes(), self.followed())
    }

    /// The tank with the white outline.
    pub fn selected(&self) -> Option<TankId> {
        self.audience().only_tank(&self.sim)
    }

    /// Whether the seat is on the side of one that is followed. Outside versus, all are.
    pub fn is_friend(&self, seat: usize) -> bool {
        self.rounds().is_none() || self.followed().any(|own| self.sim.side(own) == self.sim.side(seat))
    }

    /// Whether the seat has a tank that this screen may show.
    pub fn knows_of(&self, seat: usize) -> bool {
        self.sim.seats()[seat].is_some_and(|tank| self.sim.spotted(tank, self.eyes()).now)
    }

    /// The seat that is followed in place of this screen's own.
    pub fn watched(&self) -> Option<usize> {
        self.watching.seat
    }

    /// Someone whose team still fights may follow only that team, or they could mark its rivals for it.
    pub fn watchable(&self) -> Vec<usize> {
        let mut seats: Vec<_> = (0..self.sim.seats().len()).filter(|seat| self.has_tank(*seat)).collect();
        let is_teammate =
            |seat: &usize| self.own.clone().any(|own| self.sim.side(own) == self.sim.side(*seat));
        if seats.iter().any(is_teammate) {
            seats.retain(is_teammate);
        }
        seats
    }

    /// Does nothing while someone here has a tank.
    pub fn watch_next(&mut self) {
        if self.is_out() {
            let (seats, now) = (self.watchable(), self.watching.seat);
            let next = seats.iter().find(|seat| Some(**seat) > now).or(seats.first());
            self.watching = Watching { seat: next.copied().or(now), lost_for: 0.0 };
        }
    }

    pub(super) fn follow_the_living(&mut self, seconds: f32) {
        if !self.is_out() {
            self.watching = Watching::default();
        } else if self.followed().is_empty() {
            self.watch_next();
        } else if self.followed().any(|seat| self.has_tank(seat)) {
            self.watching.lost_for = 0.0;
        } else if !self.is_round_over() && self.ending().is_none() {
            self.watching.lost_for += seconds;
            if self.watching.lost_for > LINGER {
                self.watch_next();
            }
        }
    }

    fn is_out(&self) -> bool {
        self.has_own_view() && !self.own.clone().any(|seat| self.has_tank(seat))
    }

    fn has_tank(&self, seat: usize) -> bool {
        self.sim.seats()[seat].is_some()
    }

    fn is_round_over(&self) -> bool {
        self.rounds().is_some_and(|rounds| matches!(rounds.phase, Phase::Over { .. }))
    }
}
