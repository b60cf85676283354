//! A level as the rules and the view take it. Lengths are map pixels, with Y down; angles are
//! radians, clockwise from east.

use super::{Color, Placed, Scenery};
use glam::Vec2;

#[derive(Clone, Debug, Default)]
pub struct Level {
    pub title: String,
    pub briefing: String,
    pub objective: Objective,
    pub spotting: bool,
    /// Seconds.
    pub par: Option<f32>,
    /// The size of one cell. Its width is the rules' unit of length along both axes.
    pub tile: Vec2,
    /// The edge of the map. An infinite map's is cropped to its content, so it can be negative.
    pub bounds: Bounds,
    /// Everything with a class, in the order in which Tiled draws it.
    pub things: Vec<Thing>,
    pub scenery: Scenery,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Objective {
    #[default]
    Destroy,
    Defend,
    Escape,
}

#[derive(Clone, Debug)]
pub struct Thing {
    pub name: String,
    pub class: Class,
    /// The middle of its picture or, without one, of its shape.
    pub centre: Vec2,
    pub facing: f32,
    /// The Y that it is sorted by: the bottom edge of its picture or shape.
    pub foot: f32,
    /// What it collides by, or the area of a zone. A bare point takes up one cell.
    pub shapes: Vec<Shape>,
    /// `None` asks for the game's own art. Water's picture is in the scenery instead.
    pub picture: Option<Placed>,
    /// It is a shape with no tile, so if it is water the scenery has nothing for it.
    pub bare: bool,
    pub look: Look,
}

/// An `hp` of `None` is the default in the rules' tuning table.
#[derive(Clone, Debug, PartialEq)]
pub enum Class {
    Player {
        hp: Option<u32>,
    },
    Enemy {
        kind: EnemyKind,
        hp: Option<u32>,
        route: Option<Route>,
    },
    Crate {
        hp: Option<u32>,
        holds: Option<PickupKind>,
    },
    Wall,
    Barrel,
    Bush,
    Prop,
    Water,
    Pickup {
        kind: PickupKind,
    },
    Base {
        hp: Option<u32>,
    },
    Exit,
    /// Sends `count` tanks: the first `after` seconds in, then one `every` so many seconds.
    Spawner {
        kind: EnemyKind,
        count: u32,
        after: f32,
        every: f32,
    },
    Hint {
        text: String,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum EnemyKind {
    Sentry,
    #[default]
    Gunner,
    Scout,
    Sniper,
    Sapper,
    Stalker,
    Heavy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PickupKind {
    #[default]
    Repair,
    Shield,
    Radar,
    Rapid,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub points: Vec<Vec2>,
    /// A polygon is driven round; a polyline there and back.
    pub looped: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Circle {
        centre: Vec2,
        radius: f32,
    },
    /// Closed, in either winding, and possibly concave. Two points make a thin fence.
    Polygon(Vec<Vec2>),
}

/// The look properties. `None` leaves the choice to the thing's class.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub cover: Option<bool>,
    pub shadow: Option<bool>,
    pub silhouette: Option<Color>,
    pub outline: Option<Color>,
    pub outline_style: OutlineStyle,
    /// Screen pixels.
    pub outline_width: Option<f32>,
    /// Screen pixels of glow round a `hull` outline.
    pub outline_glow: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OutlineStyle {
    #[default]
    Offset,
    Scaled,
    Hull,
    Contour,
}
