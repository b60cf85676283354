//! What a crew has before it when it decides.

use crate::sim::census::{Blip, Census};
use crate::sim::spotting::glances_now;
use crate::sim::terrain::Terrain;
use crate::sim::tuning::{Crew, Spec};
use crate::sim::{Gun, Mine, Pose, Tank, Team};
use glam::Vec2;
use std::cell::Cell;

pub struct View<'a> {
    pub terrain: &'a Terrain,
    pub census: &'a Census,
    pub tank: &'a Tank,
    pub pose: Pose,
    pub gun: &'a Gun,
    pub crew: &'a Crew,
    pub ticks: u32,
    /// Nodes that searches may still look at in this tick. Who finds it spent waits for the next.
    pub effort_left: &'a Cell<u32>,
}

impl View<'_> {
    pub fn at(&self) -> Vec2 {
        self.pose.position
    }

    pub fn distance(&self, place: Vec2) -> f32 {
        self.at().distance(place)
    }

    pub fn spec(&self) -> &Spec {
        &self.tank.spec
    }

    /// Whether it is this tank's turn for the costly kinds of looking.
    pub fn glances(&self) -> bool {
        glances_now(self.tank.id, self.ticks)
    }

    pub fn others_near(&self, place: Vec2, reach: f32) -> impl Iterator<Item = &Blip> {
        self.census.tanks_near(place, reach).filter(|other| other.id != self.tank.id)
    }

    pub fn allies_near(&self, place: Vec2, reach: f32) -> impl Iterator<Item = &Blip> {
        self.others_near(place, reach).filter(|other| other.team == self.tank.team)
    }

    /// The player sees every mine. Enemies know only their own, or the player's would be useless.
    pub fn known_mines(&self, reach: f32) -> impl Iterator<Item = &Mine> {
        let mines = self.census.mines.near(self.at(), reach).map(|(_, mine)| mine);
        mines.filter(|mine| self.tank.team == Team::Player || mine.team == Team::Enemy)
    }
}
