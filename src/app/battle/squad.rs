//! What the squad's tanks can do, and so which controls are offered.

use super::Battle;
use crate::app::input::Action;
use crate::sim::{Duty, Launcher, Spec};

impl Battle {
    /// Whether that is true of any living tank of the squad.
    fn squad_has(&self, quality: impl Fn(&Spec) -> bool) -> bool {
        let mut tanks = self.sim.squad().iter().filter_map(|id| self.sim.tank(*id));
        tanks.any(|tank| self.sim.world().get::<&Spec>(tank).is_ok_and(|spec| quality(&spec)))
    }

    /// Whether a shell that is fired is gone for good.
    pub fn counts_shells(&self) -> bool {
        self.squad_has(|spec| spec.ammo.is_some())
    }

    /// What each living tank of the squad that no seat drives is doing.
    fn mates(&self) -> impl Iterator<Item = Duty> {
        let free = self.sim.squad().iter().filter(|id| !self.sim.seats().contains(&Some(**id)));
        free.filter_map(|id| Some(*self.sim.world().get::<&Duty>(self.sim.tank(*id)?).ok()?))
    }

    /// Whether a mate is away on an order, and so can be called back.
    pub fn has_mate_away(&self) -> bool {
        self.offers(Action::Follow) && self.mates().any(|duty| !matches!(duty, Duty::Follow))
    }

    /// From 0 to 1, if the seat's tank has flares.
    pub fn flare_readiness(&self, seat: usize) -> Option<f32> {
        Some(self.sim.world().get::<&Launcher>(self.sim.tank(self.sim.seats()[seat]?)?).ok()?.readiness())
    }

    /// Whether the action is of any use in this battle.
    pub fn offers(&self, action: Action) -> bool {
        match action {
            Action::Up => self.squad_has(|spec| spec.speed > 0.0),
            Action::Mine => self.squad_has(|spec| spec.mines > 0),
            Action::Lights => self.sim.is_night(),
            Action::Flare => (0..self.sim.seats().len()).any(|seat| self.flare_readiness(seat).is_some()),
            Action::Switch | Action::Order | Action::Follow => {
                self.rounds().is_none() && self.mates().next().is_some()
            }
            Action::Signal => self.is_online && self.people() > 0,
            // A mark is for friends, and in versus there may be none.
            Action::Mark => {
                let has_friend = |own| {
                    (0..self.sim.seats().len())
                        .any(|seat| !self.own.contains(&seat) && self.sim.side(seat) == self.sim.side(own))
                };
                self.offers(Action::Signal) && (self.rounds().is_none() || self.own.clone().any(has_friend))
            }
            Action::Retry if self.is_online => false,
            // One slip of one finger must not undo everybody's attempt. The pause menu still has Retry.
            Action::Retry => {
                let is_shared = self.people() > 0 && self.sim.seats().len() > 1;
                self.terms().retry.is_some() && (!is_shared || self.ending().is_some())
            }
            _ => true,
        }
    }
}
