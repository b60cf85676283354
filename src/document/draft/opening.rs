//! From a file, a level or nothing to a draft.

use super::layers::{GRASS, Layers, read_cells, spare};
use super::object::{Object, Template};
use super::{Draft, Folder, Kit, MOST_LAYERS, MOST_SIDE, MOST_THINGS};
use crate::document::{Area, Cells, Document, Fault, Grass, LANDSCAPES, Landscape, Palette, Tag, json};
use crate::level::classes::ClassId;
use crate::level::files::{beside, tidy};
use crate::level::read::{Element, TILE_BITS};
use crate::level::{Files, Level, Place, Problem, stock};
use crate::order::Gather;
use glam::{IVec2, Vec2, ivec2, vec2};
use std::collections::BTreeSet;
use std::path::Path;

/// The commonest come first, so that their tiles have short numbers.
const TILESETS: &str = "ground patches water walls things units bushes items yard stacks thickets sandbags \
    surfaces fittings devices specialists guards buildings landmarks canopies";
/// Cells that fit a screen.
const SCREEN: IVec2 = ivec2(22, 12);
/// Pixels along a cell of the stock tiles.
pub(super) const STOCK_CELL: f32 = 128.0;
const FROM_JSON: &str = "The editor cannot save a JSON map without loss, so it saves a copy as TMX.";

fn too_much(path: &Path, what: String) -> Problem {
    Problem::error(
        Place::file(path),
        format!("it is past the editor's limit of {what}. Open it in Tiled instead."),
    )
}

impl Draft {
    /// A field of one screen that can be won as it is.
    pub fn blank(landscape: &'static Landscape) -> Self {
        let mut document = Document::new(SCREEN, STOCK_CELL as i32);
        document.map.set("backgroundcolor", landscape.background).set_property("title", "string", "My level");
        document.add_tileset(1, "tilesets/ground.tsx");
        let field = Area { min: IVec2::ZERO, max: SCREEN - 1 };
        let gids = field
            .cells()
            .into_iter()
            .map(|cell| 1 + landscape.ground + super::terrain::variant(cell, 4))
            .collect();
        document.add_tile_layer("Ground", &Cells { first: IVec2::ZERO, size: SCREEN, gids });
        let mut draft =
            Self::of(document, stock::STARTER.as_ref(), &Kit::default()).expect("the stock kit is sound");
        draft.furnish();
        draft.history = Default::default();
        draft
    }

    fn furnish(&mut self) {
        let (field, grass) = (self.area, self.landscape.grass);
        let patches = [
            (1, 1),
            (2, 1),
            (3, 1),
            (1, 2),
            (2, 2),
            (1, 3),
            (18, 10),
            (19, 10),
            (20, 10),
            (19, 9),
            (20, 9),
            (20, 8),
        ];
        let patches = patches.map(IVec2::from);
        field.cells().into_iter().for_each(|cell| self.decorate(cell));
        let mut paint = |name, cells: &[IVec2]| {
            self.entry_named(name).into_iter().for_each(|entry| self.paint(entry, cells))
        };
        match grass {
            Grass::Everywhere => paint("Grass", &field.cells()),
            Grass::InGardens => paint("Grass", &patches),
            Grass::Nowhere => paint("Cobbles", &patches),
        }
        paint("Wall", &field.outline());
        paint("Trees", &[ivec2(18, 2)]);
        paint("Bushes", &[ivec2(2, 2), ivec2(19, 9)]);
        for (name, at) in [("Player", vec2(3.5, 6.5)), ("Sentry", vec2(18.5, 5.5))] {
            self.entry_named(name).into_iter().for_each(|entry| _ = self.place(entry, at));
        }
    }

    /// A copy of a level, from the files that it was loaded from.
    pub fn remix(level: &Level) -> Result<Self, Problem> {
        let parts = level.source.parts();
        let no_files = || {
            Problem::error(
                Place::file("the level".as_ref()),
                "it came without its files, so it cannot be remixed.",
            )
        };
        let kit = Kit(parts.iter().map(|part| (part.path.clone(), part.bytes.clone())).gather());
        let mut draft = Self::open(&parts.first().ok_or_else(no_files)?.path, &kit)?;
        draft.rename("remix.tmx");
        _ = draft.set(None, "title", &format!("{} remix", level.title.trim_end_matches(" remix")));
        (draft.history, draft.loss) = Default::default();
        Ok(draft)
    }

    /// Opens any map that can be read, playable or not, and takes a copy of its files.
    pub fn open(path: &Path, files: &dyn Files) -> Result<Self, Problem> {
        let path = tidy(path);
        let bytes = files.read(&path);
        let bytes = bytes
            .map_err(|error| Problem::error(Place::file(&path), format!("it cannot be opened: {error}.")))?;
        let (document, is_json) = match (Document::open(&bytes), Element::parse(&bytes)) {
            (Ok(document), _) => (document, false),
            (_, Ok(map)) if map.name == "map" => (Document { map: json::as_tmx(&map) }, true),
            (Err(Fault { line, message }), _) => {
                return Err(Problem::error(Place::line(&path, line), message));
            }
        };
        let mut draft = Self::of(document, &path, files)?;
        if is_json {
            (draft.path, draft.loss, draft.is_stale) = (path.with_extension("tmx"), Some(FROM_JSON), true);
        }
        Ok(draft)
    }

    fn of(mut document: Document, path: &Path, outside: &dyn Files) -> Result<Self, Problem> {
        let files = &Folder { path, text: "", others: outside };
        let pair = |names: [&str; 2]| Vec2::from(names.map(|name| document.map.number(name, 1.0).max(1.0)));
        let (size, cell) = (pair(["width", "height"]).as_ivec2(), pair(["tilewidth", "tileheight"]));
        let too_large = || too_much(path, format!("{MOST_SIDE} x {MOST_SIDE} tiles"));
        if !document.map.is_infinite() && size.max_element() > MOST_SIDE {
            return Err(too_large());
        }
        if document.tile_layers().len() > MOST_LAYERS {
            return Err(too_much(path, format!("{MOST_LAYERS} layers of tiles")));
        }
        let cells =
            read_cells(&mut document).map_err(|fault| Problem::error(Place::file(path), fault.message))?;
        let objects =
            number_objects(&mut document).ok_or_else(|| too_much(path, format!("{MOST_THINGS} objects")))?;
        let placed = objects.iter().filter_map(|(_, tag)| tag.get("gid")?.parse().ok());
        let highest = cells
            .iter()
            .flat_map(|layer| &layer.gids)
            .copied()
            .chain(placed)
            .map(|gid| gid & TILE_BITS)
            .max();
        let mut map = document.map.clone();
        let palette = add_tilesets(&mut map, highest.unwrap_or(0), path, files);
        if !map.children.iter().any(|child| child.name() == "properties") {
            map.insert(0, spare("properties"));
        }
        let sources: BTreeSet<_> = objects.iter().filter_map(|(_, tag)| tag.get("template")).gather();
        let read =
            |source: String| Some((source.clone(), Template::read(&beside(path, &source), files, &palette)?));
        let templates = sources.into_iter().filter_map(read).gather();
        let is_player = |tag| {
            Object::new(tag, &templates, &palette).class().is_some_and(|class| class.id == ClassId::Player)
        };
        let added = map.children.len() - document.map.children.len();
        let players =
            objects.iter().find(|(_, tag)| tag.is_shown() && is_player(tag)).map(|(top, _)| top + added);
        let layers = Layers::completing(&mut map, &cells, &palette, size, players);
        let (mirror, kit, entries, terrains, history, easel, unshown, findings) = Default::default();
        let mut draft = Self {
            path: path.into(),
            loss: None,
            document: Document { map },
            area: Area { min: IVec2::ZERO, max: size - 1 },
            landscape: &LANDSCAPES[0],
            is_stale: false,
            is_checked: false,
            mirror,
            kit,
            layers,
            cell,
            palette,
            templates,
            entries,
            terrains,
            history,
            easel,
            unshown,
            findings,
        };
        draft.landscape = draft.likeliest_landscape();
        draft.terrains = draft.list_terrains();
        draft.entries = draft.list_entries();
        draft.reload(Some(outside), false)?;
        // An infinite map ends where its content does.
        let bounds = draft.easel.level().bounds;
        draft.area = Area {
            min: (bounds.min / cell).round().as_ivec2(),
            max: (bounds.max / cell).round().as_ivec2() - 1,
        };
        if draft.area.size().max_element() > MOST_SIDE { Err(too_large()) } else { Ok(draft) }
    }

    /// By its commonest ground. A farm is a desert that is mostly grass.
    fn likeliest_landscape(&self) -> &'static Landscape {
        let count = |layer: usize, wanted: &dyn Fn(u32) -> bool| {
            self.layers.tiles[layer].cells.tiles().filter(|(_, gid)| wanted(*gid)).count()
        };
        let background = self.document.map.get("backgroundcolor").unwrap_or_default();
        let is_grassy =
            count(self.layers.homes[GRASS], &|_| true) * 4 > self.layers.tiles[0].cells.gids.len() * 3;
        let likeness = |landscape: &&Landscape| {
            let ground =
                count(0, &|gid| self.stock_ground(gid).is_some_and(|(_, kind)| kind == landscape.ground));
            let is_farm = landscape.grass == Grass::Everywhere;
            (ground, is_farm && is_grassy, landscape.background == background)
        };
        LANDSCAPES.iter().rev().max_by_key(likeness).unwrap_or(&LANDSCAPES[0])
    }
}

/// Gives an id to each object that has none of its own, as Tiled does. Returns each object after the child of
/// the map that it is in, or `None` if there are too many.
fn number_objects(document: &mut Document) -> Option<Vec<(usize, Tag)>> {
    let (mut objects, mut seen) = (Vec::new(), BTreeSet::new());
    let mut next = document.next_object_id();
    let first = next;
    for (top, child) in document.map.children.iter_mut().enumerate() {
        let layers = if child.name() == "objectgroup" {
            vec![child]
        } else {
            crate::document::find(child, &["objectgroup"])
        };
        for object in
            layers.into_iter().flat_map(|layer| &mut layer.children).filter(|it| it.name() == "object")
        {
            if object.id() == 0 || !seen.insert(object.id()) {
                object.set("id", next);
                next = next.saturating_add(1);
            }
            objects.push((top, object.clone()));
        }
    }
    if next != first {
        document.map.set("nextobjectid", next);
    }
    (objects.len() <= MOST_THINGS).then_some(objects)
}

/// Reads the map's tilesets, and adds the stock ones that it lacks as spares, in the folder of those that it has.
/// One that cannot be read is left for the loader to report.
fn add_tilesets(map: &mut Tag, highest_gid: u32, path: &Path, files: &dyn Files) -> Palette {
    let mut palette = Palette::default();
    let own: Vec<_> = map.children.iter().filter(|child| child.name() == "tileset").cloned().collect();
    let mut next = highest_gid + 1;
    for entry in &own {
        _ = palette.read(entry, path, files);
        let count = palette.sheets.last().map_or(0, |sheet| sheet.count);
        next = next.max((entry.number("firstgid", 1.0) as u32).saturating_add(count.max(1)));
    }
    let sources = own.iter().filter_map(|entry| entry.get("source"));
    let stock: Vec<_> = sources.filter(|source| stock::part_for(&beside(path, source)).is_some()).collect();
    let folder =
        stock.first().map_or("tilesets/", |source| &source[..source.rfind('/').map_or(0, |slash| slash + 1)]);
    let is_above = |child: &Tag| matches!(child.name(), "editorsettings" | "properties" | "tileset");
    let mut index = map.children.iter().take_while(|child| is_above(child)).count();
    for name in TILESETS.split_whitespace().map(|name| format!("{name}.tsx")) {
        let mut entry = spare("tileset");
        entry.set("firstgid", next).set("source", format!("{folder}{name}"));
        let is_there = stock.iter().any(|source| beside(path, source).ends_with(&name));
        if !is_there && next < TILE_BITS / 2 && palette.read(&entry, path, files).is_ok() {
            map.insert(index, entry);
            index += 1;
            next =
                next.saturating_add(palette.sheets.last().map_or(1, |sheet| sheet.count.clamp(1, 1 << 16)));
        }
    }
    palette
}
