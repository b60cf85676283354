//! Where the battle is seen from.

use super::Battle;
use crate::app::framing::{self, Margins};
use crate::view::Stage;
use glam::{UVec2, Vec2, vec2};

/// Tiles by which the camera looks ahead of the turret.
const LOOK_AHEAD: f32 = 1.0;
/// Tiles that are kept in view round the tanks of several people, and above an arena for its scores.
const ELBOW_ROOM: Vec2 = vec2(10.0, 8.0);
const HEADROOM: Vec2 = vec2(0.0, 1.0);

impl Battle {
    /// Looks where the battle before was looking, until the player drives.
    pub fn keep_view_of(&mut self, before: &Self) {
        (self.follow, self.camera_held) = (before.follow, true);
    }

    /// `size` is in physical pixels.
    pub fn fit_camera(&mut self, size: UVec2, margins: Margins, shakes: bool) {
        (self.camera.size, self.margins, self.shakes) = (size, margins, shakes);
        self.aim_camera(0.0);
    }

    /// The middle and the size of what must be in view, in tiles.
    fn camera_target(&self) -> Option<(Vec2, Vec2)> {
        let (bounds, seats) = (self.level.bounds, self.followed());
        let (min, max) = if self.rounds().is_some() && !self.has_own_view() {
            (bounds.min / self.level.tile.x - HEADROOM, bounds.max / self.level.tile.x)
        } else if seats.len() > 1 {
            let place = |seat| {
                self.pose(seat).map(|pose| pose.position).or(self.sim.wreck(seat).map(|wreck| wreck.at))
            };
            let places = seats.filter_map(place);
            (
                places.clone().reduce(Vec2::min)? - ELBOW_ROOM / 2.0,
                places.reduce(Vec2::max)? + ELBOW_ROOM / 2.0,
            )
        } else {
            let leader = self.pose(seats.start)?;
            return Some((leader.position + Vec2::from_angle(leader.turret) * LOOK_AHEAD, Vec2::ZERO));
        };
        Some((min.midpoint(max), max - min))
    }

    pub(super) fn aim_camera(&mut self, seconds: f32) {
        self.follow_the_living(seconds);
        if self.is_puzzle {
            self.camera = framing::whole_map(&self.level, self.camera.size, self.margins);
            return;
        }
        if !self.camera_held
            && let Some((goal, span)) = self.camera_target()
        {
            self.follow.widen(span, seconds);
            self.follow.chase(goal, seconds);
            self.follow.lean(&self.sim, self.audience(), self.between(), seconds);
        }
        let tremor = if self.shakes { self.stage.as_ref().map_or(0.0, Stage::tremor) } else { 0.0 };
        self.camera = self.follow.camera(&self.level, self.camera.size, tremor);
    }

    /// Where sounds are heard from, in tiles. In an arena the camera hardly moves, so there it is the tank.
    pub fn listener(&self) -> Vec2 {
        let tank = if self.has_own_view() && self.followed().len() == 1 {
            self.pose(self.followed().start)
        } else {
            None
        };
        tank.map_or(self.camera.centre / self.level.tile.x, |pose| pose.position)
    }

    /// From physical pixels to tiles.
    pub fn to_field(&self, pixel: Vec2) -> Vec2 {
        self.camera.to_screen().inverse().transform_point2(pixel) / self.level.tile.x
    }

    pub fn to_screen(&self, tiles: Vec2) -> Vec2 {
        self.camera.to_screen().transform_point2(tiles * self.level.tile.x)
    }
}
