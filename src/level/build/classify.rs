//! A thing's properties to its [`Class`] and [`Look`].

use super::Builder;
use super::tiles::Tile;
use crate::level::classes::{
    ATTACKS, ClassId, ClassSpec, DIFFICULTIES, ENEMY_KINDS, PICKUP_KINDS, STYLES, TRIPPERS,
};
use crate::level::problem::Severity;
use crate::level::values::{Remarks, Values, flag};
use crate::level::{Build, Class, Difficulties, Extras, Footing, Look, Route, SpecialAttack};

impl Builder<'_, '_> {
    pub(super) fn class(
        &mut self,
        spec: &ClassSpec,
        values: &Values,
        tile: Option<&Tile>,
        remarks: &mut Remarks,
    ) -> Class {
        let (hp, route) = (values.count("hp"), self.route(spec, values, remarks));
        let kind = values.choice("kind", ENEMY_KINDS).unwrap_or_default();
        let number = |name| values.number(name).unwrap_or_default();
        let is = |name| values.flag(name).unwrap_or_default();
        let text = |name| values.text(name).unwrap_or_default().to_owned();
        // A spawner's tile shows the spawner, and not its tanks.
        let tank_tile = if spec.id == ClassId::Spawner { None } else { tile };
        let mut build = || Box::new(self.tank_build(values, tank_tile, remarks));
        match spec.id {
            ClassId::Player => Class::Player { hp, build: build() },
            ClassId::Enemy => Class::Enemy { kind, hp, route, target: is("target"), build: build() },
            ClassId::Ally => Class::Ally { kind, hp, route, build: build() },
            ClassId::Crate => Class::Crate { hp, holds: values.choice("holds", PICKUP_KINDS) },
            ClassId::Wall => Class::Wall { bounce: is("bounce") },
            ClassId::Barrel => Class::Barrel,
            ClassId::Bush => Class::Bush,
            ClassId::Prop => Class::Prop,
            ClassId::Water => Class::Water,
            ClassId::Pickup => {
                Class::Pickup { kind: values.choice("kind", PICKUP_KINDS).unwrap_or_default() }
            }
            ClassId::Base => Class::Base { hp },
            ClassId::Exit => Class::Exit,
            ClassId::Spawner => {
                let count = values.count("count").unwrap_or_default();
                Class::Spawner {
                    kind,
                    count,
                    after: number("after"),
                    every: number("every"),
                    hp,
                    route,
                    build: build(),
                }
            }
            ClassId::Hint => Class::Hint { text: text("text"), speaker: text("speaker") },
            ClassId::Light => Class::Light {
                color: values.colour("color").unwrap_or_default(),
                radius: number("radius"),
                cone: values.number("cone").filter(|degrees| degrees % 360.0 != 0.0).map(f32::to_radians),
                on: is("on"),
                lamp: tile.is_some(),
            },
            ClassId::Gate => Class::Gate { open: is("open"), bounce: is("bounce") },
            ClassId::Switch => Class::Switch { repeat: is("repeat") },
            ClassId::Trigger => Class::Trigger { by: values.choice("by", TRIPPERS).unwrap_or_default() },
            ClassId::Ending => {
                Class::Ending { won: values.choice("outcome", &[true]).is_some(), text: text("text") }
            }
            ClassId::Alarm => Class::Alarm,
            ClassId::Surface => Class::Surface(Footing { grip: number("grip"), pace: number("pace") }),
        }
    }

    fn route(&self, spec: &ClassSpec, values: &Values, remarks: &mut Remarks) -> Option<Route> {
        let found = self.objects.route(values.text("route")?, spec.property("route")?.severity());
        found.map_err(|remark| remarks.push(remark)).ok()
    }

    /// All but its `mount`, which waits until every thing is known.
    fn tank_build(&mut self, values: &Values, tile: Option<&Tile>, remarks: &mut Remarks) -> Build {
        let [hull, turret] = ["hull", "turret"].map(|name| {
            let picture = self.gallery.tank_part(values.text(name)?);
            let remark = |cause| (Severity::Warning, format!("\"{name}\" is ignored: {cause}"));
            picture.map_err(|cause| remarks.push(remark(cause))).ok()
        });
        let own_tile = tile.filter(|tile| !self.gallery.is_stock(tile));
        let hull = hull.or_else(|| self.picture(own_tile?));
        // Designers may well make `boss` a bool, though it takes a name.
        let boss = values.text("boss").and_then(|name| match flag(name) {
            Some(is_boss) => is_boss.then_some("Boss"),
            None => Some(name),
        });
        let upgrades = values.text("upgrades").unwrap_or_default().to_owned().try_into();
        let remark = |cause| (Severity::Warning, format!("\"upgrades\" is ignored: {cause}"));
        Build {
            upgrades: upgrades.map_err(|cause| remarks.push(remark(cause))).unwrap_or_default(),
            damage: values.count("damage").unwrap_or_default(),
            speed: values.number("speed"),
            reload: values.number("reload"),
            shells: values.count("shells"),
            bounces: values.count("bounces"),
            extras: extras(values),
            size: values.number("size"),
            hull,
            turret,
            boss: boss.map(str::to_owned),
            mount: None,
        }
    }
}

fn extras(values: &Values) -> Extras {
    let number = |name| values.number(name).unwrap_or_default();
    Extras {
        armour: values.number("armour").map(f32::to_radians),
        ammo: values.count("ammo"),
        range: values.number("range"),
        mines: values.count("mines"),
        ram: values.count("ram").unwrap_or_default(),
        special: values.choice("attack", ATTACKS).map(|attack| SpecialAttack {
            attack,
            every: number("attack_every"),
            weak: number("weak"),
            weak_armour: number("weak_armour").to_radians(),
        }),
        flees: values.flag("flees").unwrap_or_default(),
        team: values.count("team"),
    }
}

pub fn difficulties(values: &Values) -> Difficulties {
    let choice = |name| values.choice(name, DIFFICULTIES).unwrap_or_default();
    Difficulties { from: choice("difficulty"), up_to: choice("up_to") }
}

/// Whether a thing's tile is drawn with the scenery. One that is not always there keeps its own picture.
pub fn is_ground(spec: &ClassSpec, values: &Values) -> bool {
    matches!(spec.id, ClassId::Water | ClassId::Surface) && difficulties(values) == Difficulties::ALL
}

pub fn look(values: &Values) -> Look {
    Look {
        cover: values.flag("cover"),
        shadow: values.flag("shadow"),
        silhouette: values.colour("silhouette"),
        outline: values.colour("outline"),
        outline_style: values.choice("outline_style", STYLES).unwrap_or_default(),
        outline_width: values.number("outline_width"),
        outline_glow: values.number("outline_glow"),
    }
}
