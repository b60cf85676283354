//! A level as the rules and the view take it. Lengths are map pixels, with Y down; angles are
//! radians, clockwise from east.

use super::{Bounds, Color, Difficulties, Placed, Scenery, Source, Upgrades};
use glam::Vec2;
use serde::Serialize;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Level {
    pub title: String,
    pub briefing: String,
    /// Shown after a win.
    pub debriefing: String,
    pub objective: Objective,
    /// How long [`Objective::Survive`] lasts.
    pub seconds: f32,
    pub spotting: bool,
    /// From 0, which is day, to 1.
    pub darkness: f32,
    /// Seconds.
    pub par: Option<f32>,
    /// The shells that a good solution needs.
    pub shots: Option<u32>,
    /// Tiles: the most of a shot's path that the aim line shows.
    pub aim_line: Option<f32>,
    pub feat: Option<Feat>,
    /// The size of one cell. Its width is the rules' unit of length along both axes.
    pub tile: Vec2,
    /// The edge of the map. An infinite map's is cropped to its content, so it can be negative.
    pub bounds: Bounds,
    /// Everything with a class, in the order in which Tiled draws it.
    pub things: Vec<Thing>,
    pub scenery: Scenery,
    pub source: Source,
}

impl Level {
    /// A copy without the words, pictures and files, which the rules never read.
    pub fn for_the_rules(&self) -> Self {
        let (title, briefing, debriefing, scenery, source) = Default::default();
        Self { title, briefing, debriefing, scenery, source, things: self.things.clone(), ..*self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Objective {
    #[default]
    Destroy,
    Defend,
    Escape,
    Escort,
    Survive,
    Hunt,
    Versus,
}

/// A way to win that earns a medal of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feat {
    Unnoticed,
    NoAlarm,
    Unhurt,
    NoDirectKills,
    HalfByBlast,
    /// With no more than [`Level::shots`].
    FewShots,
    /// Every enemy is destroyed, though the objective does not need it.
    CleanSweep,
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
    /// `None` asks for the game's own art. The picture of plain ground, such as water, is in the scenery instead.
    pub picture: Option<Placed>,
    /// It is a shape with no tile, so if it is ground the scenery has nothing for it.
    pub bare: bool,
    pub look: Look,
    pub wire: Option<Box<Wire>>,
    /// Those on which it is there.
    pub difficulties: Difficulties,
}

/// What a thing waits for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wire {
    /// Indexes into [`Level::things`], all of which must have happened. Without any, the wait is
    /// counted from the start. Things that wait for the same name share one list.
    pub when: Arc<[usize]>,
    /// Seconds more. A spawner's is 0, since it has an `after` of its own.
    pub after: f32,
    /// Seconds between the changes of a gate or light that keeps changing. Otherwise 0.
    pub every: f32,
}

/// What a level changes about a tank. `None` leaves the choice to its kind.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Build {
    /// Tiles a second.
    pub speed: Option<f32>,
    /// Seconds.
    pub reload: Option<f32>,
    /// How many may be in flight.
    pub shells: Option<u32>,
    pub bounces: Option<u32>,
    pub extras: Extras,
    /// 1 is usual.
    pub size: Option<f32>,
    /// An index into [`Scenery::pictures`]. The picture faces east.
    pub hull: Option<u32>,
    pub turret: Option<u32>,
    /// The name over its health bar.
    pub boss: Option<String>,
    /// The index in [`Level::things`] of the tank that it rides on: one of its own side, which
    /// rides on none.
    pub mount: Option<usize>,
    /// Only a player has these two.
    pub upgrades: Upgrades,
    /// Hit points that it has lost at the start. It keeps at least one.
    pub damage: u32,
}

/// The part of a [`Build`] that rules 3 and earlier did not read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Extras {
    /// The whole angle about its nose from which shells glance off.
    pub armour: Option<f32>,
    /// Shells in all. With this, its mines are used up too.
    pub ammo: Option<u32>,
    /// Tiles that its shells fly.
    pub range: Option<f32>,
    pub mines: Option<u32>,
    /// Hit points that it takes from a tank that it drives into.
    pub ram: u32,
    pub special: Option<SpecialAttack>,
    /// Of an enemy: it drives its route once, and does not stop to fight.
    pub flees: bool,
    /// Of a player in versus.
    pub team: Option<u32>,
}

/// An attack that a tank shows first, and is weak after.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SpecialAttack {
    pub attack: Attack,
    /// Seconds from recovering to showing the next.
    pub every: f32,
    /// Seconds for which it is weak.
    pub weak: f32,
    /// The whole angle of the armour that it keeps meanwhile.
    pub weak_armour: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Attack {
    Charge,
    Fan,
    Ring,
    Lance,
    Bombs,
}

/// What sets a trigger off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Tripper {
    #[default]
    Squad,
    Enemy,
    Ally,
    Shell,
}

/// How ground changes driving. 1 is usual for both.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Footing {
    /// The factor on how quickly a tank starts, stops and changes course.
    pub grip: f32,
    /// The factor on its speed.
    pub pace: f32,
}

impl Footing {
    pub const FIRM: Self = Self { grip: 1.0, pace: 1.0 };
    pub const MOST_PACE: f32 = 2.0;
}

/// An `hp` of `None` is the default in the rules' tuning table.
#[derive(Clone, Debug, PartialEq)]
pub enum Class {
    Player {
        hp: Option<u32>,
        build: Box<Build>,
    },
    Enemy {
        kind: EnemyKind,
        hp: Option<u32>,
        route: Option<Route>,
        /// One of those that [`Objective::Hunt`] is after.
        target: bool,
        build: Box<Build>,
    },
    Ally {
        kind: EnemyKind,
        hp: Option<u32>,
        route: Option<Route>,
        build: Box<Build>,
    },
    Crate {
        hp: Option<u32>,
        holds: Option<PickupKind>,
    },
    Wall {
        /// If not, it swallows shells.
        bounce: bool,
    },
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
    /// Sends `count` tanks: the first `after` seconds on its clock, then one `every` so many seconds.
    Spawner {
        kind: EnemyKind,
        count: u32,
        after: f32,
        every: f32,
        hp: Option<u32>,
        route: Option<Route>,
        build: Box<Build>,
    },
    Hint {
        text: String,
        /// Empty for nobody.
        speaker: String,
    },
    Light {
        color: Color,
        /// Tiles.
        radius: f32,
        /// The whole angle of its beam, which points along its facing.
        cone: Option<f32>,
        on: bool,
        /// It has a tile, so a shell puts it out.
        lamp: bool,
    },
    Gate {
        open: bool,
        bounce: bool,
    },
    Switch {
        /// It can be thrown again and again.
        repeat: bool,
    },
    Trigger {
        by: Tripper,
    },
    /// Ends the mission when its wait is over.
    Ending {
        won: bool,
        text: String,
    },
    /// Happens when an enemy in it raises the alarm.
    Alarm,
    Surface(Footing),
}

impl Class {
    /// That of a tank, or of the tanks that a spawner sends.
    pub fn build(&self) -> Option<&Build> {
        match self {
            Self::Player { build, .. }
            | Self::Enemy { build, .. }
            | Self::Ally { build, .. }
            | Self::Spawner { build, .. } => Some(build),
            _ => None,
        }
    }

    pub fn build_mut(&mut self) -> Option<&mut Build> {
        match self {
            Self::Player { build, .. }
            | Self::Enemy { build, .. }
            | Self::Ally { build, .. }
            | Self::Spawner { build, .. } => Some(build),
            _ => None,
        }
    }

    /// The kind of an enemy or ally, or of the tanks that a spawner sends.
    pub fn kind(&self) -> Option<EnemyKind> {
        match self {
            Self::Enemy { kind, .. } | Self::Ally { kind, .. } | Self::Spawner { kind, .. } => Some(*kind),
            _ => None,
        }
    }

    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::Enemy { route, .. } | Self::Ally { route, .. } | Self::Spawner { route, .. } => {
                route.as_ref()
            }
            _ => None,
        }
    }

    /// Whether a [`Wire`] can wait for it.
    pub fn can_happen(&self) -> bool {
        use Class::*;
        matches!(self, Trigger { .. } | Switch { .. } | Alarm | Enemy { .. } | Crate { .. } | Barrel)
            || matches!(self, Light { lamp: true, .. } | Spawner { .. } | Pickup { .. } | Hint { .. })
    }

    /// What a map calls it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Player { .. } => "player",
            Self::Enemy { .. } => "enemy",
            Self::Ally { .. } => "ally",
            Self::Crate { .. } => "crate",
            Self::Wall { .. } => "wall",
            Self::Barrel => "barrel",
            Self::Bush => "bush",
            Self::Prop => "prop",
            Self::Water => "water",
            Self::Pickup { .. } => "pickup",
            Self::Base { .. } => "base",
            Self::Exit => "exit",
            Self::Spawner { .. } => "spawner",
            Self::Hint { .. } => "hint",
            Self::Light { .. } => "light",
            Self::Gate { .. } => "gate",
            Self::Switch { .. } => "switch",
            Self::Trigger { .. } => "trigger",
            Self::Ending { .. } => "ending",
            Self::Alarm => "alarm",
            Self::Surface(_) => "surface",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub enum EnemyKind {
    Sentry,
    #[default]
    Gunner,
    Scout,
    Sniper,
    Sapper,
    Stalker,
    Heavy,
    Searchlight,
    Mortar,
    DugIn,
    Decoy,
    Listener,
}

impl EnemyKind {
    /// Unless a level gives it a speed.
    pub fn is_immobile(self) -> bool {
        matches!(self, Self::Sentry | Self::DugIn | Self::Decoy)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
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
