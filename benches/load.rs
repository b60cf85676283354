//! Time and peak memory to load and check a level, beside the `tiled` crate parsing the same file
//! and doing nothing else. Run it with `cargo bench --bench load`.

use hulldown::unstable::level::load;
use hulldown::unstable::share::Bundle;
use image::{ImageOutputFormat, RgbaImage};
use peak_alloc::PeakAlloc;
use std::hint::black_box;
use std::io::{self, Cursor};
use std::path::Path;
use std::time::Instant;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const RUNS: usize = 9;

const TILESET: &str = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="16" columns="4">
<image source="sheet.png" width="64" height="64"/>
<tile id="8" type="wall"/><tile id="9" type="water"/><tile id="10" type="crate"/><tile id="11" type="enemy"/>
</tileset>"#;

fn main() {
    println!("| Map | Objects | Things | Load | Peak heap | `tiled` alone | Peak heap |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    // The second map of each pair has ten times the cells and objects of the first.
    let maps = [
        ("Yard, 256 x 256", yard(256, 5_000)),
        ("Yard, 810 x 810", yard(810, 50_000)),
        ("1,000 gates", corridor(1_000)),
        ("10,000 gates", corridor(10_000)),
    ];
    for (name, text) in maps {
        let objects = text.matches("<object ").count();
        let files = bundle(&text);
        let loaded = load("yard.tmx", &files);
        assert!(loaded.is_playable() && loaded.problems.is_empty(), "{:?}", loaded.problems);
        let things: usize = loaded.things.values().sum();
        let ours = measure(|| load("yard.tmx", &files));
        let reader = |_: &Path| io::Result::Ok(Cursor::new(text.as_bytes()));
        let parser = measure(|| tiled::Loader::with_reader(reader).load_tmx_map("yard.tmx").unwrap());
        println!("| {name} | {objects} | {things} | {ours} | {parser} |");
    }
}

/// The median time, and the most that the heap grew.
fn measure<T>(work: impl Fn() -> T) -> String {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    let mut times = [(); RUNS].map(|()| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    });
    times.sort();
    let megabytes = (HEAP.peak_usage() - before) as f64 / 1e6;
    format!("{:.0} ms | {megabytes:.1} MB", times[RUNS / 2].as_secs_f64() * 1e3)
}

/// An escape, the costliest mission to check, with a layer of ground and one of walls and ponds.
fn yard(side: usize, objects: usize) -> String {
    let layer = |gid: fn(usize, usize) -> usize| {
        let cells: Vec<_> = (0..side * side).map(|i| gid(i % side, i / side).to_string()).collect();
        format!(
            r#"<layer width="{side}" height="{side}"><data encoding="csv">{}</data></layer>"#,
            cells.join(",")
        )
    };
    let ground = layer(|x, y| 1 + (x * 7 + y * 13) % 8);
    let cover = layer(|x, y| match (x % 12, y % 12) {
        (3..10, 2) => 9,
        (3..6, 5..7) => 10,
        _ => 0,
    });
    let things: String = (0..objects - 2).map(|index| object(index, side)).collect();
    let far = side / 12 * 12 * 16 + 8;
    format!(
        r#"<map version="1.8" orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
<properties><property name="objective" value="escape"/></properties>{TILESET}{ground}{cover}
<objectgroup>{things}<object type="player" x="8" y="24"/><object type="exit" x="{far}" y="{far}"/></objectgroup></map>"#
    )
}

/// Every fourth row is free of walls and water. A tenth of the objects on those are enemies.
fn object(index: usize, side: usize) -> String {
    let (id, x, y) = (index + 1, index % side * 16, index / side * 64 + 16);
    let gid = if index.is_multiple_of(10) { 12 } else { 11 };
    let properties = r#"<properties><property name="hp" type="int" value="4"/></properties>"#;
    format!(
        "<object id=\"{id}\" gid=\"{gid}\" x=\"{x}\" y=\"{y}\" width=\"16\" height=\"16\">{properties}</object>\n"
    )
}

/// A winding corridor of gates. Each waits for a switch or trigger behind the one before, so that
/// the check has to open them one at a time.
fn corridor(gates: usize) -> String {
    const PER_ROW: usize = 250;
    let (width, rows) = (4 * PER_ROW + 2, gates / PER_ROW);
    let place = |step: usize| {
        let (row, along) = (step / (4 * PER_ROW), step % (4 * PER_ROW) + 1);
        let column = if row % 2 == 0 { along } else { width - 1 - along };
        format!(r#"x="{}" y="{}""#, column * 16 + 8, row * 32 + 8)
    };
    let stage = |gate: usize| {
        let (class, key, door) = (["switch", "trigger"][gate % 2], place(4 * gate + 1), place(4 * gate + 2));
        let when = format!(r#"<properties><property name="when" value="key {gate}"/></properties>"#);
        format!(
            "<object type=\"{class}\" name=\"key {gate}\" {key}/><object type=\"gate\" {door}>{when}</object>\n"
        )
    };
    let wall = |row: usize| {
        let (x, y, length) = (row % 2 * 16, row * 32 + 16, (width - 1) * 16);
        format!(r#"<object type="wall" x="{x}" y="{y}" width="{length}" height="16"/>"#)
    };
    let things: String = (0..gates).map(stage).chain((0..rows).map(wall)).collect();
    let (height, start, end) = (2 * rows, place(0), place(4 * gates - 1));
    format!(
        r#"<map version="1.8" orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">
<properties><property name="objective" value="escape"/></properties>
<objectgroup>{things}<object type="player" {start}/><object type="exit" {end}/></objectgroup></map>"#
    )
}

fn bundle(map: &str) -> Bundle {
    let mut sheet = Cursor::new(Vec::new());
    RgbaImage::new(64, 64).write_to(&mut sheet, ImageOutputFormat::Png).unwrap();
    let mut files = Bundle::default();
    files.insert("sheet.png", sheet.into_inner()).unwrap();
    files.insert("yard.tmx", map.into()).unwrap();
    files
}
