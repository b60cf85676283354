//! The editor's palette: what can be painted, and the things that can be placed.

use super::layers::{CANOPIES, COVER, HOMES, WATER};
use super::object::Template;
use super::opening::STOCK_CELL;
use super::{Draft, capitalised};
use crate::document::Tag;
use crate::level::classes::{ClassId, ClassSpec};
use crate::level::read::TILE_BITS;
use crate::level::{Stock, stock};
use glam::Vec2;
use image::RgbaImage;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Terrain,
    Cover,
    Scenery,
    Tanks,
    Devices,
}

impl Group {
    pub const ALL: [Self; 5] = [Self::Terrain, Self::Cover, Self::Scenery, Self::Tanks, Self::Devices];

    pub fn name(self) -> &'static str {
        ["Terrain", "Cover", "Scenery", "Tanks", "Devices"][self as usize]
    }
}

#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub group: Group,
    pub class: Option<&'static ClassSpec>,
    pub(super) way: Way,
    /// The tiles that it is made of. The first is its picture.
    pub(super) gids: Vec<u32>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Way {
    /// One of the terrains in `HOMES`, or the bare ground.
    Terrain(Option<usize>),
    Bridge,
    /// Its first tile goes on this layer, and then joins its neighbours.
    Joined(usize),
    /// Any of its tiles goes on this layer.
    Scattered(usize),
    /// The object to copy.
    Thing(Tag),
}

impl Entry {
    pub fn is(&self, class: ClassId) -> bool {
        self.class.is_some_and(|own| own.id == class)
    }

    pub fn is_paint(&self) -> bool {
        !matches!(self.way, Way::Thing(_))
    }

    /// A thing that can be stretched over an area.
    pub fn is_zone(&self) -> bool {
        matches!(&self.way, Way::Thing(object) if self.gids.is_empty() && object.get("width").is_some())
    }

    /// A rectangle of it is best left hollow.
    pub fn is_wall(&self) -> bool {
        matches!(self.way, Way::Joined(_)) && self.class.is_some()
    }
}

/// The templates that lead the palette, and those whose file names do not say what they are.
const THINGS: &[(&str, &str)] = &[
    ("player", "Player"),
    ("enemy-sentry", "Sentry"),
    ("enemy-gunner", "Gunner"),
    ("exit", "Exit"),
    ("switch", "Switch"),
    ("gate", "Gate"),
    ("gate-upright", "Upright gate"),
    ("light-lamp", "Lamp"),
];
const LATER_THINGS: &[(&str, &str)] = &[
    ("enemy-boss", "Boss"),
    ("enemy-boss-attack", "Charging boss"),
    ("enemy-flees", "Runaway"),
    ("player-ammo", "Three shells"),
    ("gate-beat", "Timed gate"),
    ("switch-repeat", "Toggle"),
    ("trigger-enemy", "Enemy trigger"),
    ("trigger-shell", "Shell trigger"),
    ("hint-speaker", "Speech"),
    ("ending-won", "Victory"),
    ("ending-lost", "Defeat"),
    ("ending-time-limit", "Time limit"),
];

impl Draft {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn entry_named(&self, name: &str) -> Option<usize> {
        self.entries.iter().position(|entry| entry.name == name)
    }

    /// The picture of an entry, if it has a tile.
    pub fn pixels(&self, entry: usize) -> Option<&RgbaImage> {
        self.easel.pixels(*self.entries.get(entry)?.gids.first()?)
    }

    /// Their pictures are cut when the map is opened, so that no stroke waits for an image.
    pub(super) fn every_tile(&self) -> Vec<u32> {
        let ground = self.entries.iter().filter_map(|entry| self.stock_ground(*entry.gids.first()?));
        let ground = ground.flat_map(|(first, kind)| first + kind..first + kind + 4);
        let litter = self.litter().filter(|_| self.fits_stock());
        self.entries.iter().flat_map(|entry| entry.gids.clone()).chain(ground).chain(litter).collect()
    }

    /// Whether its cells are as large as the stock tiles. If not, those are placed as things, and scaled.
    pub(super) fn fits_stock(&self) -> bool {
        self.cell == Vec2::splat(STOCK_CELL)
    }

    pub(super) fn list_entries(&self) -> Vec<Entry> {
        let mut entries = if self.fits_stock() { self.stock_paints() } else { Vec::new() };
        self.add_own_tiles(&mut entries);
        self.add_things(&mut entries);
        entries
    }

    fn entry(&self, name: &str, group: Group, way: Way, gids: Vec<u32>) -> Entry {
        let class = gids.first().and_then(|gid| self.palette.tile(*gid)?.class);
        Entry { name: capitalised(name), group, class, way, gids }
    }

    fn stock_paints(&self) -> Vec<Entry> {
        let (palette, land, homes) = (&self.palette, self.landscape, self.layers.homes);
        let named = |names: &[&str]| {
            names.iter().filter_map(|name| palette.tiles.get(*name).copied()).collect::<Vec<_>>()
        };
        // The piece that joins nothing, or the tile that is all terrain, comes first.
        let brush = |name: &str| {
            let Some(brush) = palette.brushes.get(name) else { return Vec::new() };
            let whole = brush.by_corners(glam::IVec2::ZERO, |_| true).first();
            whole.into_iter().chain(brush.patterns.keys()).copied().collect()
        };
        let slices = |stems: &[&str]| {
            let tiles =
                palette.tiles.iter().filter(|(name, _)| stems.iter().any(|stem| name.starts_with(stem)));
            let (middles, ends): (Vec<_>, Vec<_>) = tiles.partition(|(name, _)| name.ends_with("middle"));
            middles.into_iter().rev().chain(ends).map(|(_, gid)| *gid).collect()
        };
        let (joined, scattered) = (Way::Joined(homes[COVER]), Way::Scattered(homes[COVER]));
        let ground = palette
            .tiles
            .get("bridge")
            .and_then(|gid| palette.sheet(*gid))
            .map(|sheet| sheet.first + land.ground + 1);
        let mut entries = vec![self.entry("Wall", Group::Cover, joined.clone(), brush(land.wall))];
        let mut add =
            |name: &str, group, way: &Way, gids| entries.push(self.entry(name, group, way.clone(), gids));
        for terrain in [WATER, 4, 5, 6, 0, 1, 2, 3] {
            let name = HOMES[terrain];
            add(
                &name.replace("Cobble", "Cobbles"),
                Group::Terrain,
                &Way::Terrain(Some(terrain)),
                brush(&name.to_lowercase()),
            );
        }
        add("Bridge", Group::Terrain, &Way::Bridge, named(&["bridge", "bridge_side"]));
        add("Ground", Group::Terrain, &Way::Terrain(None), Vec::from_iter(ground));
        for (name, mark) in [("Crates", b'c'), ("Bushes", b'b'), ("Stacks", b'C'), ("Thicket", b'B')] {
            add(name, Group::Cover, &scattered, named(land.choices(mark)));
        }
        add("Barrels", Group::Cover, &scattered, named(&["barrel"]));
        add("Sandbags", Group::Cover, &joined, brush("sandbags"));
        add("Tall wall", Group::Cover, &joined, slices(&land.tall_walls[..1]));
        for name in
            ["concrete wall", "stone wall", "brick wall"].into_iter().filter(|name| *name != land.wall)
        {
            add(name, Group::Cover, &joined, brush(name));
        }
        let scenery = [
            ("Trees", b't'),
            ("Great tree", b'O'),
            ("Houses", b'H'),
            ("Camp", b'A'),
            ("Blocks", b'o'),
            ("Trinkets", b'!'),
        ];
        for (name, mark) in scenery {
            add(name, Group::Scenery, &scattered, named(land.choices(mark)));
        }
        add(
            "Canopy",
            Group::Scenery,
            &Way::Joined(homes[CANOPIES]),
            slices(&[if land.name == "snow" { "snow_roof" } else { "net_" }]),
        );
        entries.retain(|entry| !entry.gids.is_empty());
        entries
    }

    /// The maker's own tiles that have a class or are in use, each on the layer where it is found.
    fn add_own_tiles(&self, entries: &mut Vec<Entry>) {
        let mut found = BTreeMap::new();
        let classed = self.palette.described.iter().filter(|(_, tile)| tile.class.is_some());
        found.extend(classed.map(|(gid, _)| (*gid, self.layers.homes[COVER])));
        for &layer in &self.layers.plain {
            found.extend(self.layers.tiles[layer].cells.tiles().map(|(_, gid)| (gid & TILE_BITS, layer)));
        }
        found.retain(|gid, _| {
            self.palette.sheet(*gid).is_some_and(|sheet| stock::part_for(&sheet.files[0]).is_none())
        });
        for (gid, layer) in found {
            let class = self.palette.tile(gid).and_then(|tile| tile.class);
            let (name, group) = class.map_or(("tile", Group::Terrain), |class| (class.name, group_of(class)));
            let is_taken = entries.iter().any(|entry| entry.name.eq_ignore_ascii_case(name));
            let name = if is_taken || class.is_none() { format!("{name} {gid}") } else { name.into() };
            let way = match group {
                Group::Tanks | Group::Devices => {
                    Way::Thing(Tag::new("object").set("id", 0).set("gid", gid).clone())
                }
                _ if class.is_some() && Some(layer) == self.layers.ground => {
                    Way::Scattered(self.layers.homes[COVER])
                }
                _ => Way::Scattered(layer),
            };
            entries.push(self.entry(&name, group, way, vec![gid]));
        }
    }

    fn add_things(&self, entries: &mut Vec<Entry>) {
        let files = Stock::below("templates");
        let stems: Vec<_> =
            files.iter().filter_map(|(path, _)| path.file_name()?.to_str()?.strip_suffix(".tx")).collect();
        let is_listed = |stem: &str| THINGS.iter().chain(LATER_THINGS).any(|(listed, _)| *listed == stem);
        let others = stems.into_iter().filter(|stem| !is_listed(stem));
        let others = others.map(|stem| (stem, stem.split_once('-').map_or(stem, |(_, kind)| kind)));
        for (stem, name) in THINGS.iter().copied().chain(others).chain(LATER_THINGS.iter().copied()) {
            let Some(entry) = self.thing_entry(stem, name) else { continue };
            // One crate or barrel is offered as a thing too, since it can then be wired or hold a pickup.
            let is_painted = matches!(entry.group, Group::Terrain | Group::Cover | Group::Scenery)
                && !["crate", "barrel"].contains(&stem);
            if !(is_painted && (self.fits_stock() || entries.iter().any(|own| own.name == entry.name))) {
                entries.push(entry);
            }
        }
    }

    /// A stock template, as an object that needs no template.
    fn thing_entry(&self, stem: &str, name: &str) -> Option<Entry> {
        let Template { object: template, gid } =
            Template::read(format!("templates/{stem}.tx").as_ref(), &Stock, &self.palette)?;
        let mut object = self.tag(&self.layers.objects[self.layers.things].path).indented(Tag::new("object"));
        object.set("id", 0);
        match gid {
            Some(gid) => object.set("gid", gid),
            None => object.set("type", template.get("type")?),
        };
        object.set("x", 0).set("y", 0);
        let size = crate::document::palette::pair(&template, ["width", "height"]) * self.cell.x / STOCK_CELL;
        if size != gid.map_or(Vec2::ZERO, |gid| self.palette.size(gid)) {
            object.set("width", size.x).set("height", size.y);
        }
        for property in template.children_named("properties").flat_map(|list| &list.children) {
            let copy = object.child("properties").push(Tag::new("property"));
            property.attributes.iter().for_each(|(name, value)| _ = copy.set(name, value));
        }
        if template.children_named("point").next().is_some() {
            object.make_point();
        }
        let mut entry = self.entry(name, Group::Devices, Way::Thing(object), Vec::from_iter(gid));
        entry.class = entry.class.or(template.get("type").and_then(ClassSpec::named));
        entry.group = group_of(entry.class?);
        Some(entry)
    }
}

fn group_of(class: &ClassSpec) -> Group {
    use ClassId::*;
    match class.id {
        Player | Enemy | Ally | Spawner => Group::Tanks,
        Water | Surface => Group::Terrain,
        Wall | Crate | Barrel | Bush => Group::Cover,
        Prop => Group::Scenery,
        _ => Group::Devices,
    }
}
