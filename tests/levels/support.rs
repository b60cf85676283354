//! Small maps written in place, and the fixtures.

use glam::Vec2;
use hulldown::unstable::level::{Level, Loaded, Severity, Shape, Thing};
use hulldown::unstable::share::Bundle;
use image::{ImageOutputFormat, Rgba, RgbaImage};
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// A player and an enemy in the top corners of [`map`], which make it playable.
pub const SQUADS: &str = r#"<objectgroup name="squads">
<object id="901" type="player" x="8" y="8"/><object id="902" type="enemy" x="152" y="8"/>
</objectgroup>"#;

/// 10 x 10 cells of 16 pixels. The body starts on line 2.
pub fn map(body: &str) -> String {
    map_with(r#"width="10" height="10""#, body)
}

pub fn map_with(attributes: &str, body: &str) -> String {
    format!(
        "<map orientation=\"orthogonal\" tilewidth=\"16\" tileheight=\"16\" {attributes}>\n{body}\n</map>"
    )
}

/// A tileset over `sheet.png`, which is 64 x 32 pixels.
pub fn tileset(attributes: &str, tiles: &str) -> String {
    format!(r#"<tileset firstgid="1" name="sheet" {attributes}><image source="sheet.png"/>{tiles}</tileset>"#)
}

pub fn squares(tiles: &str) -> String {
    tileset(r#"tilewidth="16" tileheight="16""#, tiles)
}

pub fn objects(objects: &str) -> String {
    format!(r#"<objectgroup name="things">{objects}</objectgroup>"#)
}

/// A tile layer from rows of one-digit gids, with `.` for an empty cell.
pub fn painted(rows: &str) -> String {
    let rows: Vec<_> = rows.split_whitespace().collect();
    let cells: Vec<_> = rows.concat().replace('.', "0").chars().map(String::from).collect();
    let (width, height, csv) = (rows[0].len(), rows.len(), cells.join(","));
    format!(
        r#"<layer name="paint" width="{width}" height="{height}"><data encoding="csv">{csv}</data></layer>"#
    )
}

pub fn properties(pairs: &[(&str, &str)]) -> String {
    let property = |(name, value): &(&str, &str)| format!(r#"<property name="{name}" value="{value}"/>"#);
    format!("<properties>{}</properties>", pairs.iter().map(property).collect::<String>())
}

/// A point object of that class in the middle of the map.
pub fn object(class: &str, pairs: &[(&str, &str)]) -> String {
    format!(r#"<object id="1" name="it" type="{class}" x="80" y="80">{}</object>"#, properties(pairs))
}

/// A point object in the middle of a cell.
pub fn at(id: u32, class: &str, name: &str, (column, row): (u32, u32), pairs: &[(&str, &str)]) -> String {
    let (x, y, properties) = (column * 16 + 8, row * 16 + 8, properties(pairs));
    format!(r#"<object id="{id}" name="{name}" type="{class}" x="{x}" y="{y}">{properties}</object>"#)
}

/// A playable map with these objects besides.
pub fn yard(things: &[String]) -> Loaded {
    load_text(&map(&(objects(&things.concat()) + SQUADS)))
}

/// A map with these properties, and no objects but these.
pub fn mission(pairs: &[(&str, &str)], things: &[String]) -> Loaded {
    load_text(&map(&(properties(pairs) + &objects(&things.concat()))))
}

#[track_caller]
pub fn named<'a>(level: &'a Level, name: &str) -> &'a Thing {
    level.things.iter().find(|thing| thing.name == name).expect("a thing of that name")
}

/// Each pixel's red and green are its x and y.
pub fn png(width: u32, height: u32) -> Vec<u8> {
    let image = RgbaImage::from_fn(width, height, |x, y| Rgba([x as u8, y as u8, 0, 255]));
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageOutputFormat::Png).unwrap();
    bytes.into_inner()
}

pub fn bundle(files: &[(&str, &[u8])]) -> Bundle {
    let mut bundle = Bundle::default();
    for (path, bytes) in files {
        bundle.insert(path, bytes.to_vec()).unwrap();
    }
    bundle
}

/// Loads `text` as `yard.tmx`, beside `sheet.png` and the other files.
pub fn load_with(text: &str, others: &[(&str, &[u8])]) -> Loaded {
    let sheet = png(64, 32);
    let own = [("yard.tmx", text.as_bytes()), ("sheet.png", &sheet)];
    bundle(&[&own, others].concat()).load("yard.tmx")
}

pub fn load_text(text: &str) -> Loaded {
    load_with(text, &[])
}

#[track_caller]
pub fn level(loaded: Loaded) -> Level {
    loaded.level.unwrap_or_else(|| panic!("unreadable: {:#?}", loaded.problems))
}

#[track_caller]
pub fn level_of(body: &str) -> Level {
    level(load_text(&map(body)))
}

/// The only thing of a map.
#[track_caller]
pub fn thing_of(body: &str) -> Thing {
    let [thing] = level_of(body).things.try_into().expect("one thing");
    thing
}

pub fn messages(loaded: &Loaded) -> Vec<String> {
    loaded.problems.iter().map(ToString::to_string).collect()
}

/// Asserts that there is just one problem, and that it has these words.
#[track_caller]
pub fn assert_only(loaded: &Loaded, severity: Severity, words: &[&str]) {
    let messages = messages(loaded);
    assert_eq!(messages.len(), 1, "{messages:#?}");
    assert_eq!(loaded.problems[0].severity, severity, "{messages:?}");
    assert_eq!(loaded.is_playable(), severity == Severity::Warning);
    for word in words {
        assert!(messages[0].contains(word), "no {word:?} in {messages:?}");
    }
}

#[track_caller]
pub fn assert_clean(loaded: &Loaded) {
    assert_eq!(messages(loaded), [""; 0]);
    assert!(loaded.is_playable());
}

/// Left, top, right and bottom of some polygons.
pub fn box_of(shapes: &[Shape]) -> [f32; 4] {
    let points = shapes.iter().flat_map(|shape| match shape {
        Shape::Polygon(points) => points.clone(),
        circle => panic!("{circle:?}"),
    });
    let (min, max) = points.fold((Vec2::MAX, Vec2::MIN), |(min, max), p| (min.min(p), max.max(p)));
    [min.x, min.y, max.x, max.y]
}

pub fn project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn fixture(path: &str) -> PathBuf {
    project_path("tests/levels/fixtures").join(path)
}

/// Every file below a folder, sorted.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let below = |path: PathBuf| {
        if path.is_dir() { files_below(&path) } else { vec![path] }
    };
    let mut files: Vec<_> = entries.flat_map(below).collect();
    files.sort();
    files
}

pub fn maps_below(folder: &Path) -> Vec<PathBuf> {
    let mut maps = files_below(folder);
    maps.retain(|path| path.extension().is_some_and(|e| e == "tmx" || e == "tmj"));
    assert!(!maps.is_empty());
    maps
}

pub fn hulldown() -> Command {
    Command::new(env!("CARGO_BIN_EXE_hulldown"))
}

/// One of Tiled's programs, without a display or the user's own settings.
pub fn tiled_program(name: &str, home: &Path) -> Command {
    let mut command = Command::new(name);
    command.env("QT_QPA_PLATFORM", "offscreen");
    for folder in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"] {
        command.env(folder, home);
    }
    command
}

#[track_caller]
pub fn succeed(command: &mut Command) -> Output {
    let output = command.output();
    let output = output.unwrap_or_else(|error| panic!("{command:?}: {error}; tests/run installs it"));
    assert!(output.status.success(), "{command:?}: {output:?}");
    output
}

/// A level as text to compare, less the title, which may come from its file's name.
pub fn described(mut level: Level) -> String {
    level.title.clear();
    let pictures = level.scenery.pictures.iter_mut();
    let sum = |picture: &mut hulldown::unstable::level::Picture| {
        let mut crc = flate2::Crc::new();
        crc.update(&std::mem::take(&mut picture.pixels));
        crc.sum()
    };
    let sums: Vec<_> = pictures.map(sum).collect();
    format!("{sums:?} {level:?}")
}
