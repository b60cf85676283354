//! The one table of classes and properties. The loader, the checker and the Tiled project use it.

use super::{Attack, Difficulty, EnemyKind, Feat, Footing, Objective, OutlineStyle, PickupKind, Tripper};

pub struct ClassSpec {
    pub name: &'static str,
    pub id: ClassId,
    pub stance: Stance,
    /// How Tiled draws its shapes.
    pub colour: &'static str,
    /// In groups that classes share.
    own: &'static [&'static [Property]],
    /// The first release did not know it. See [`Property::is_added`].
    pub is_added: bool,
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
    Ally,
    Light,
    Gate,
    Switch,
    Trigger,
    Ending,
    Alarm,
    Surface,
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
    /// The first release did not know it, so a map that played there may mean something else by
    /// the word. A value that cannot be used is then a warning, and not an error.
    pub is_added: bool,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    Flag,
    Whole {
        least: u32,
        most: u32,
    },
    Number {
        least: f32,
        most: f32,
    },
    Colour,
    /// Another object, by its id or its name.
    Object,
    /// The path of an image, from the file that the property is in.
    Image,
    Choice(&'static Choices),
}

/// A drop-down list in Tiled.
pub struct Choices {
    pub name: &'static str,
    pub values: &'static [&'static str],
}

/// Declares the names of an enum's values, and the values in the same order. A last name after `;` chooses no value.
macro_rules! choices {
    ($list:ident, $values:ident: $type:ident, $name:literal, $($text:literal => $value:ident),+ $(; $none:literal)?) => {
        pub const $list: Choices = Choices { name: $name, values: &[$($text),+ $(, $none)?] };
        pub const $values: &[$type] = &[$($type::$value),+];
    };
}

choices!(ENEMY_NAMES, ENEMY_KINDS: EnemyKind, "enemy kind",
    "sentry" => Sentry, "gunner" => Gunner, "scout" => Scout, "sniper" => Sniper,
    "sapper" => Sapper, "stalker" => Stalker, "heavy" => Heavy, "searchlight" => Searchlight,
    "mortar" => Mortar, "dug-in" => DugIn, "decoy" => Decoy, "listener" => Listener);

impl EnemyKind {
    /// Every kind, after what a map calls it.
    pub fn all() -> impl Iterator<Item = (&'static str, Self)> {
        ENEMY_NAMES.values.iter().copied().zip(ENEMY_KINDS.iter().copied())
    }

    /// What a map calls it.
    pub fn name(self) -> &'static str {
        ENEMY_NAMES.values[self as usize]
    }
}

choices!(PICKUP_NAMES, PICKUP_KINDS: PickupKind, "pickup kind",
    "repair" => Repair, "shield" => Shield, "radar" => Radar, "rapid" => Rapid);
choices!(OBJECTIVE_NAMES, OBJECTIVES: Objective, "objective",
    "destroy" => Destroy, "defend" => Defend, "escape" => Escape,
    "escort" => Escort, "survive" => Survive, "hunt" => Hunt, "versus" => Versus);
choices!(STYLE_NAMES, STYLES: OutlineStyle, "outline style",
    "offset" => Offset, "scaled" => Scaled, "hull" => Hull, "contour" => Contour);
choices!(DIFFICULTY_NAMES, DIFFICULTIES: Difficulty, "difficulty",
    "easy" => Easy, "normal" => Normal, "hard" => Hard);
choices!(TRIPPER_NAMES, TRIPPERS: Tripper, "set off by",
    "squad" => Squad, "enemy" => Enemy, "ally" => Ally, "shell" => Shell);

choices!(ATTACK_NAMES, ATTACKS: Attack, "attack",
    "charge" => Charge, "fan" => Fan, "ring" => Ring, "lance" => Lance, "bombs" => Bombs; "none");
choices!(FEAT_NAMES, FEATS: Feat, "feat",
    "unnoticed" => Unnoticed, "no-alarm" => NoAlarm, "unhurt" => Unhurt, "no-direct-kills" => NoDirectKills,
    "half-by-blast" => HalfByBlast, "few-shots" => FewShots, "clean-sweep" => CleanSweep; "none");

pub const OUTCOME_NAMES: Choices = Choices { name: "outcome", values: &["won", "lost"] };

/// The pickup kinds, and after them a way to choose none.
pub const CONTENT_NAMES: Choices =
    Choices { name: "crate contents", values: &["repair", "shield", "radar", "rapid", "nothing"] };

const COUNT: Kind = Kind::Whole { least: 1, most: 1_000_000 };
const DAY: f32 = 86_400.0;

const fn property(name: &'static str, kind: Kind, default: &'static str) -> Property {
    Property { name, kind, default, is_added: false }
}

const fn added(name: &'static str, kind: Kind, default: &'static str) -> Property {
    Property { name, kind, default, is_added: true }
}

const fn number(least: f32, most: f32) -> Kind {
    Kind::Number { least, most }
}

const HP: Property = property("hp", COUNT, "");
const ENEMY_KIND: Property = property("kind", Kind::Choice(&ENEMY_NAMES), "gunner");
const ROUTE: Property = property("route", Kind::Object, "");
const HOLDS: Property = property("holds", Kind::Choice(&CONTENT_NAMES), "nothing");
const PICKUP_KIND: Property = property("kind", Kind::Choice(&PICKUP_NAMES), "repair");
const TARGET: Property = added("target", Kind::Flag, "false");
const OPEN: Property = added("open", Kind::Flag, "false");
const BOUNCE: Property = added("bounce", Kind::Flag, "true");
const EVERY: Property = added("every", number(0.2, DAY), "");
const FLEES: Property = added("flees", Kind::Flag, "false");
const TEAM: Property = added("team", Kind::Whole { least: 1, most: 4 }, "");
const REPEAT: Property = added("repeat", Kind::Flag, "false");
const BY: Property = added("by", Kind::Choice(&TRIPPER_NAMES), "squad");
const VERDICT: &[Property] =
    &[added("outcome", Kind::Choice(&OUTCOME_NAMES), "lost"), added("text", Kind::Text, "")];
const FOOTING: &[Property] =
    &[added("grip", number(0.01, 1.0), "1"), added("pace", number(0.1, Footing::MOST_PACE), "1")];
const WHEN: Property = added("when", Kind::Object, "");
const WIRE: &[Property] = &[WHEN, added("after", number(0.0, DAY), "0")];
const SPEECH: &[Property] = &[property("text", Kind::Text, ""), added("speaker", Kind::Text, "")];
const WAVES: &[Property] = &[
    ENEMY_KIND,
    property("count", COUNT, "3"),
    property("after", number(0.0, DAY), "0"),
    property("every", number(0.0, DAY), "5"),
    WHEN,
    Property { is_added: true, ..HP },
    Property { is_added: true, ..ROUTE },
    FLEES,
];
const BEAM: &[Property] = &[
    added("color", Kind::Colour, "#ffffe2b0"),
    added("radius", number(0.1, 64.0), "5"),
    added("cone", number(0.0, 360.0), "360"),
    added("on", Kind::Flag, "true"),
];

/// What makes a tank the designer's own.
pub const BUILD: &[Property] = &[
    added("speed", number(0.0, 10.0), ""),
    added("reload", number(0.05, 60.0), ""),
    added("shells", Kind::Whole { least: 1, most: 100 }, ""),
    added("bounces", Kind::Whole { least: 0, most: 20 }, ""),
    added("range", number(1.0, 100.0), ""),
    added("ammo", Kind::Whole { least: 0, most: 1_000_000 }, ""),
    added("mines", Kind::Whole { least: 0, most: 100 }, ""),
    added("armour", number(0.0, 360.0), ""),
    added("ram", Kind::Whole { least: 0, most: 100 }, "0"),
    added("size", number(0.5, 3.0), ""),
    added("hull", Kind::Image, ""),
    added("turret", Kind::Image, ""),
    added("boss", Kind::Text, ""),
    added("mount", Kind::Object, ""),
];

/// For a tank that the computer drives.
const SPECIAL: &[Property] = &[
    added("attack", Kind::Choice(&ATTACK_NAMES), "none"),
    added("attack_every", number(0.0, DAY), "4"),
    added("weak", number(0.0, DAY), "3"),
    added("weak_armour", number(0.0, 360.0), "0"),
];

/// What every thing takes.
const PRESENCE: &[Property] = &[
    added("difficulty", Kind::Choice(&DIFFICULTY_NAMES), "easy"),
    added("up_to", Kind::Choice(&DIFFICULTY_NAMES), "hard"),
];

const VETERAN: &[Property] =
    &[added("upgrades", Kind::Text, ""), added("damage", Kind::Whole { least: 0, most: 1_000_000 }, "0")];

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
    added("debriefing", Kind::Text, ""),
    property("objective", Kind::Choice(&OBJECTIVE_NAMES), "destroy"),
    added("seconds", number(1.0, DAY), "60"),
    property("spotting", Kind::Flag, "false"),
    added("darkness", number(0.0, 1.0), "0"),
    added("darkness_color", Kind::Colour, ""),
    property("par", number(0.0, DAY), "0"),
    added("shots", Kind::Whole { least: 0, most: 1_000_000 }, ""),
    added("aim_line", number(0.0, 100.0), ""),
    added("feat", Kind::Choice(&FEAT_NAMES), "none"),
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
    own: &'static [&'static [Property]],
) -> ClassSpec {
    ClassSpec { name, id, stance, colour, own, is_added: false }
}

pub const PROP: ClassSpec = class("prop", ClassId::Prop, PLAIN, "#b9a7d6", &[]);

#[rustfmt::skip]
pub const CLASSES: &[ClassSpec] = &[
    //    name       id                stance        colour     properties
    class("player",  ClassId::Player,  LOW,          "#3d9bff", &[&[HP, TEAM], BUILD, VETERAN]),
    class("enemy",   ClassId::Enemy,   LOW,          "#f0483e", &[&[ENEMY_KIND, HP, ROUTE, TARGET, FLEES], WIRE, BUILD, SPECIAL]),
    class("crate",   ClassId::Crate,   COVER,        "#d99a4e", &[&[HP, HOLDS]]),
    class("wall",    ClassId::Wall,    COVER,        "#8d97a5", &[&[BOUNCE]]),
    class("barrel",  ClassId::Barrel,  LOW,          "#ff7a2e", &[]),
    class("bush",    ClassId::Bush,    COVER,        "#46a84b", &[]),
    PROP,
    class("water",   ClassId::Water,   Stance::Flat, "#39c0e0", &[]),
    class("pickup",  ClassId::Pickup,  LOW,          "#ffd83d", &[&[PICKUP_KIND], WIRE]),
    class("base",    ClassId::Base,    COVER,        "#2f6fd0", &[&[HP]]),
    class("exit",    ClassId::Exit,    Stance::Flat, "#4fe08a", &[WIRE]),
    class("spawner", ClassId::Spawner, Stance::Flat, "#c2338f", &[WAVES, BUILD, SPECIAL]),
    class("hint",    ClassId::Hint,    Stance::Flat, "#f4f1e6", &[SPEECH, WIRE]),
    class("ally",    ClassId::Ally,    LOW,          "#5fd6c4", &[&[ENEMY_KIND, HP, ROUTE], WIRE, BUILD, SPECIAL]).added(),
    class("light",   ClassId::Light,   LOW,          "#ffe2b0", &[BEAM, WIRE, &[EVERY]]).added(),
    class("gate",    ClassId::Gate,    COVER,        "#e8b923", &[&[OPEN, BOUNCE], WIRE, &[EVERY]]).added(),
    class("switch",  ClassId::Switch,  LOW,          "#ff5fa2", &[&[REPEAT]]).added(),
    class("trigger", ClassId::Trigger, Stance::Flat, "#9b7bff", &[&[BY]]).added(),
    class("ending",  ClassId::Ending,  Stance::Flat, "#ffffff", &[VERDICT, WIRE]).added(),
    class("alarm",   ClassId::Alarm,   Stance::Flat, "#ff3b3b", &[]).added(),
    class("surface", ClassId::Surface, Stance::Flat, "#a8dcf0", &[FOOTING]).added(),
];

impl ClassSpec {
    const fn added(self) -> Self {
        Self { is_added: true, ..self }
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.trim();
        CLASSES.iter().find(|c| c.name.eq_ignore_ascii_case(name))
    }

    /// The properties as Tiled should offer them, showing what the game does if they are unset.
    pub fn members(&self) -> Vec<Property> {
        let mut members: Vec<_> = self.properties().collect();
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

    pub fn properties(&self) -> impl Iterator<Item = Property> + use<> {
        let (look, is_added) = (if self.stance == Stance::Flat { &[] } else { LOOK }, self.is_added);
        let all = self.own.iter().copied().flatten().chain(PRESENCE).chain(look);
        all.map(move |property| Property { is_added: is_added || property.is_added, ..*property })
    }

    pub fn property(&self, name: &str) -> Option<Property> {
        self.properties().find(|property| property.name == name)
    }
}
