//! The one table of classes and properties. The loader, the checker and the Tiled project use it.

use super::{EnemyKind, Objective, OutlineStyle, PickupKind};

pub struct ClassSpec {
    pub name: &'static str,
    pub id: ClassId,
    pub stance: Stance,
    /// How Tiled draws its shapes.
    pub colour: &'static str,
    own: &'static [Property],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassId {
    Player,
    Enemy,
    Crate,
    Wall,
    Barrel,
    Bush,
    Prop,
    Water,
    Pickup,
    Base,
    Exit,
    Spawner,
    Hint,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    Flat,
    /// With what the game does when `cover` and `shadow` are not set.
    Upright {
        cover: bool,
        shadow: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Property {
    pub name: &'static str,
    pub kind: Kind,
    /// As it would be typed. Empty leaves the choice to the game.
    pub default: &'static str,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    Flag,
    /// A whole number from 1 up.
    Count,
    /// A number from `least` to `most`.
    Number {
        least: f32,
        most: f32,
    },
    Colour,
    /// A polyline or polygon.
    Route,
    Choice(&'static Choices),
}

/// A drop-down list in Tiled.
pub struct Choices {
    pub name: &'static str,
    pub values: &'static [&'static str],
}

/// Declares the names of an enum's values, and the values in the same order.
macro_rules! choices {
    ($list:ident, $values:ident: $type:ident, $name:literal, $($text:literal => $value:ident),+) => {
        pub const $list: Choices = Choices { name: $name, values: &[$($text),+] };
        pub const $values: &[$type] = &[$($type::$value),+];
    };
}

choices!(ENEMY_NAMES, ENEMY_KINDS: EnemyKind, "enemy kind",
    "sentry" => Sentry, "gunner" => Gunner, "scout" => Scout, "sniper" => Sniper,
    "sapper" => Sapper, "stalker" => Stalker, "heavy" => Heavy);
choices!(PICKUP_NAMES, PICKUP_KINDS: PickupKind, "pickup kind",
    "repair" => Repair, "shield" => Shield, "radar" => Radar, "rapid" => Rapid);
choices!(OBJECTIVE_NAMES, OBJECTIVES: Objective, "objective",
    "destroy" => Destroy, "defend" => Defend, "escape" => Escape);
choices!(STYLE_NAMES, STYLES: OutlineStyle, "outline style",
    "offset" => Offset, "scaled" => Scaled, "hull" => Hull, "contour" => Contour);

/// The pickup kinds, and after them a way to choose none.
pub const CONTENT_NAMES: Choices =
    Choices { name: "crate contents", values: &["repair", "shield", "radar", "rapid", "nothing"] };

pub const MOST_COUNT: u32 = 1_000_000;
const DAY: f32 = 86_400.0;

const fn property(name: &'static str, kind: Kind, default: &'static str) -> Property {
    Property { name, kind, default }
}

const fn number(least: f32, most: f32) -> Kind {
    Kind::Number { least, most }
}

const HP: Property = property("hp", Kind::Count, "");
const ENEMY_KIND: Property = property("kind", Kind::Choice(&ENEMY_NAMES), "gunner");
const ROUTE: Property = property("route", Kind::Route, "");
const HOLDS: Property = property("holds", Kind::Choice(&CONTENT_NAMES), "nothing");
const PICKUP_KIND: Property = property("kind", Kind::Choice(&PICKUP_NAMES), "repair");
const TEXT: Property = property("text", Kind::Text, "");
const WAVES: &[Property] = &[
    ENEMY_KIND,
    property("count", Kind::Count, "3"),
    property("after", number(0.0, DAY), "0"),
    property("every", number(0.0, DAY), "5"),
];

/// What every upright thing takes besides its own properties.
const LOOK: &[Property] = &[
    property("cover", Kind::Flag, ""),
    property("shadow", Kind::Flag, ""),
    property("silhouette", Kind::Colour, ""),
    property("outline", Kind::Colour, ""),
    property("outline_style", Kind::Choice(&STYLE_NAMES), "offset"),
    property("outline_width", number(0.0, 256.0), ""),
    property("outline_glow", number(0.0, 256.0), ""),
];

/// The class that the Tiled project offers for a map, so that it lists the map's properties.
pub const MAP_CLASS: &str = "mission";
pub const MAP_PROPERTIES: &[Property] = &[
    property("title", Kind::Text, ""),
    property("briefing", Kind::Text, ""),
    property("objective", Kind::Choice(&OBJECTIVE_NAMES), "destroy"),
    property("spotting", Kind::Flag, "false"),
    property("par", number(0.0, DAY), "0"),
];

/// What a tileset or an image layer takes.
pub const IMAGE_PROPERTIES: &[Property] = &[property("crisp", Kind::Flag, "")];

/// The tile property by which the game knows its own art.
pub const TILE_NAME: &str = "name";

const COVER: Stance = Stance::Upright { cover: true, shadow: true };
const LOW: Stance = Stance::Upright { cover: false, shadow: true };
const PLAIN: Stance = Stance::Upright { cover: false, shadow: false };

const fn class(
    name: &'static str,
    id: ClassId,
    stance: Stance,
    colour: &'static str,
    own: &'static [Property],
) -> ClassSpec {
    ClassSpec { name, id, stance, colour, own }
}

pub const PROP: ClassSpec = class("prop", ClassId::Prop, PLAIN, "#b9a7d6", &[]);

#[rustfmt::skip]
pub const CLASSES: &[ClassSpec] = &[
    //    name       id                stance        colour     properties
    class("player",  ClassId::Player,  LOW,          "#3d9bff", &[HP]),
    class("enemy",   ClassId::Enemy,   LOW,          "#f0483e", &[ENEMY_KIND, HP, ROUTE]),
    class("crate",   ClassId::Crate,   COVER,        "#d99a4e", &[HP, HOLDS]),
    class("wall",    ClassId::Wall,    COVER,        "#8d97a5", &[]),
    class("barrel",  ClassId::Barrel,  LOW,          "#ff7a2e", &[]),
    class("bush",    ClassId::Bush,    COVER,        "#46a84b", &[]),
    PROP,
    class("water",   ClassId::Water,   Stance::Flat, "#39c0e0", &[]),
    class("pickup",  ClassId::Pickup,  LOW,          "#ffd83d", &[PICKUP_KIND]),
    class("base",    ClassId::Base,    COVER,        "#2f6fd0", &[HP]),
    class("exit",    ClassId::Exit,    Stance::Flat, "#4fe08a", &[]),
    class("spawner", ClassId::Spawner, Stance::Flat, "#c2338f", WAVES),
    class("hint",    ClassId::Hint,    Stance::Flat, "#f4f1e6", &[TEXT]),
];

impl ClassSpec {
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.trim();
        CLASSES.iter().find(|c| c.name.eq_ignore_ascii_case(name))
    }

    /// The properties as Tiled should offer them, showing what the game does if they are unset.
    pub fn members(&self) -> Vec<Property> {
        let mut members = self.properties();
        if let Stance::Upright { cover, shadow } = self.stance {
            for member in &mut members {
                match member.name {
                    "cover" => member.default = if cover { "true" } else { "false" },
                    "shadow" => member.default = if shadow { "true" } else { "false" },
                    _ => {}
                }
            }
        }
        members
    }

    pub fn properties(&self) -> Vec<Property> {
        match self.stance {
            Stance::Flat => self.own.to_vec(),
            Stance::Upright { .. } => [self.own, LOOK].concat(),
        }
    }
}
