//! `hulldown pack` and `hulldown link`, and what they write.

use crate::bundles::{TILESET, map_using, tileset_over, unzipped};
use crate::support::*;
use base64::Engine;
use hulldown::unstable::level::*;
use hulldown::unstable::replay::Replay;
use hulldown::unstable::share::{BadCard, Card, Pack, link};
use std::fs;
use std::io::Read;
use std::path::Path;
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, bytes)| folder.write(name, bytes));
        folder
    }

    fn story() -> Self {
        Self::with(&[
            ("story/10-end.tmx", &map_using(&["sets/mine.tsx"])),
            ("story/2-start.tmx", &map_using(&["../tilesets/ground.tsx"])),
            ("story/sets/mine.tsx", TILESET),
            ("story/art/Sheet.png", &png(16, 16)),
            ("story/art/unused.png", &png(16, 16)),
            ("story/_drafts/broken.tmx", b""),
            ("story/story.tiled-project", b"{}"),
        ])
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// What it printed on both streams, as an error if the exit status is 1.
    fn run(&self, line: &str) -> Result<String, String> {
        let output = hulldown().args(line.split(' ')).current_dir(&self.0).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)), "{text}");
        if output.status.success() { Ok(text) } else { Err(text) }
    }

    #[track_caller]
    fn assert_refused(&self, line: &str, words: &str) {
        let message = self.run(line).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}

fn names_in(zip: &[u8]) -> Vec<String> {
    let archive = rawzip::ZipArchive::from_slice(zip).unwrap();
    archive
        .entries()
        .map(|entry| String::from_utf8_lossy(entry.unwrap().file_path().as_ref()).into())
        .collect()
}

const LONG_ADDRESS: &str = "https://a-rather-long-user-name.github.io/hull-down-the-tank-game/index.html";

fn link_of(json: &[u8]) -> String {
    let mut packed = Vec::new();
    flate2::bufread::ZlibEncoder::new(json, flate2::Compression::fast()).read_to_end(&mut packed).unwrap();
    let data = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packed);
    format!("#level=1.{}.{data}", data.len())
}

#[test]
fn a_pack_has_the_maps_and_only_the_files_that_they_use() {
    let folder = Folder::story();
    folder.run("pack story --out story/out.zip").unwrap();
    let zip = folder.read("story/out.zip");
    let expected = "10-end.tmx 2-start.tmx art/Sheet.png outside/tilesets/ground.png outside/tilesets/ground.tsx sets/mine.tsx";
    assert_eq!(names_in(&zip), expected.split(' ').map(|name| format!("story/{name}")).collect::<Vec<_>>());
    folder.run("pack ./story/ --out story/out.zip").unwrap();
    assert!(folder.read("story/out.zip") == zip);

    for (pack, within) in [("story", "story"), ("story/out.zip", "story/out.zip/story")] {
        let report: Vec<serde_json::Value> =
            serde_json::from_str(&folder.run(&format!("check {pack} --json")).unwrap()).unwrap();
        let files: Vec<_> = report.iter().map(|entry| entry["file"].as_str().unwrap()).collect();
        assert_eq!(files, ["2-start.tmx", "10-end.tmx"].map(|map| format!("{within}/{map}")));
        assert!(report.iter().all(|entry| entry["problems"] == serde_json::json!([])), "{report:?}");
    }
}

#[test]
fn new_gives_each_project_an_identity_that_stays_and_travels_in_its_packs_and_links() {
    let folder = Folder::story();
    assert!(
        folder.run("pack story --out story.zip").unwrap().contains("\"hulldown new story\" adds that file")
    );
    let identity_of = |project: &str| {
        folder.run(&format!("new {project}")).unwrap();
        assert!(!folder.run(&format!("pack {project} --out out.zip")).unwrap().contains(IDENTITY_FILE));
        let identity = Pack::unzip("out.zip".as_ref(), folder.read("out.zip")).unwrap().card.project.unwrap();
        let link = Pack::from_link(&folder.run(&format!("link {project}/level.tmx")).unwrap()).unwrap();
        assert_eq!(link.card.project, Some(format!("{identity}/level.tmx")));
        identity
    };
    let [first, again, other] = ["one", "one", "two"].map(identity_of);
    assert!(first == again && first != other);
}

#[test]
fn no_pack_is_written_of_a_broken_project_or_over_a_map() {
    let folder = Folder::story();
    folder.assert_refused("pack story --out story/10-end.tmx", "not a zip");
    folder.assert_refused("pack story/art --out out.zip", "no map");
    folder.assert_refused("pack nowhere --out out.zip", "no such folder");
    folder.write("story/3.tmx", map("").as_bytes());
    folder.assert_refused("pack story --out out.zip", "story/3.tmx");
    assert!(!folder.0.path().join("out.zip").exists());
}

#[test]
fn a_pack_or_link_reaches_no_file_outside_itself() {
    let folder = Folder::with(&[("secret.png", &png(16, 16))]);
    let secret = folder.0.path().join("secret.png");
    for source in
        ["../secret.png", secret.to_str().unwrap(), "file:///secret.png", "https://example.org/secret.png"]
    {
        let text = map(&format!(r#"<imagelayer><image source="{source}"/></imagelayer>{SQUADS}"#));
        folder.write("pack/a.tmx", text.as_bytes());
        folder.assert_refused("check pack", "secret.png");
        folder.assert_refused("pack pack --out out.zip", "secret.png");
        assert!(!unzipped(&[("a.tmx", text.as_bytes())]).load(0).is_playable());
        let link = link_of(serde_json::json!([{"text": ["a.tmx", text]}]).to_string().as_bytes());
        folder.assert_refused(&format!("check {link}"), "secret.png");
    }
    #[cfg(unix)]
    {
        folder.write(
            "pack/a.tmx",
            map(&format!(r#"<imagelayer><image source="in.png"/></imagelayer>{SQUADS}"#)).as_bytes(),
        );
        std::os::unix::fs::symlink(secret, folder.0.path().join("pack/in.png")).unwrap();
        std::os::unix::fs::symlink(".", folder.0.path().join("pack/circle")).unwrap();
        folder.assert_refused("check pack", "in.png is missing");
    }
}

#[test]
fn an_edited_stock_file_outside_the_folder_is_not_passed_over_in_silence() {
    let folder = Folder::story();
    folder.write("tilesets/ground.tsx", &tileset_over("ground.png"));
    assert!(
        folder.run("check story").unwrap().contains("tilesets/ground.tsx: warning: it is outside the pack")
    );
}

#[test]
fn maps_are_found_in_any_format_and_play_in_the_order_of_their_names() {
    let json = fs::read(fixture("open/json_map.tmj")).unwrap();
    let names = ["a.tmx", "a2.tmx", "A10.tmx", "b.TMJ", "z.json", "act/1.tmx"];
    let mut files: Vec<_> = names.iter().rev().map(|name| (*name, &*json)).collect();
    files.extend([("set.xml", TILESET), ("templates/level.tmx", &json), (".git/a.tmx", &json)]);
    assert_eq!(unzipped(&files).card.missions.iter().map(|mission| &mission.file).collect::<Vec<_>>(), names);
}

#[test]
fn every_campaign_map_fits_in_8000_characters_and_comes_out_the_same() {
    for mission in campaign() {
        let output = succeed(hulldown().arg("link").arg(project_path("levels").join(mission.path)));
        let link = String::from_utf8(output.stdout).unwrap();
        assert!(
            link.starts_with("index.html#level=2.") && link.len() <= 8000,
            "{}: {}",
            mission.title,
            link.len()
        );
        let pack = Pack::from_link(&link).unwrap();
        assert_eq!(pack.card.name, mission.title);
        assert!(described(level(pack.load(0))) == described(level(mission.load())), "{}", mission.title);
    }
}

#[test]
fn every_trial_and_arena_fits_in_a_chat_message_with_a_long_address_and_a_win() {
    for mission in trials().into_iter().chain(arenas()) {
        let mut parts = level(mission.load()).source.parts().to_vec();
        let win = Win { ticks: 12_345, difficulty: Difficulty::Hard };
        let bytes = with_win(new_identity(0x9e37_79b9_7f4a_7c15).as_bytes(), &parts, win);
        parts.push(Part { path: IDENTITY_FILE.into(), bytes });
        let link = format!("{LONG_ADDRESS}{}{}", link::MARK, link::write(&parts).unwrap());
        assert!(link.len() <= 2000, "{}: {}", mission.title, link.len());
        let opened = level(Pack::from_link(&link).unwrap().load(0));
        assert_eq!(opened.source.makers_win(), Some(win));
        assert!(described(opened) == described(level(mission.load())), "{}", mission.title);
    }
}

#[test]
fn a_win_holds_only_while_the_map_and_its_own_files_are_unchanged() {
    let yard = map(&(objects(r#"<object id="9" template="big.tx" x="80" y="80"/>"#) + SQUADS));
    let template = r#"<template><object type="barrel"/></template>"#;
    let folder = Folder::with(&[("yard.tmx", yard.as_bytes()), ("big.tx", template.as_bytes())]);
    let opened = || level(Pack::from_link(&folder.run("link yard.tmx").unwrap()).unwrap().load(0));
    let win = Win { ticks: 600, difficulty: Difficulty::Easy };
    folder.write(IDENTITY_FILE, &with_win(new_identity(1).as_bytes(), opened().source.parts(), win));
    assert_eq!(opened().source.makers_win(), Some(win));
    folder.write("big.tx", template.replace("barrel", "crate").as_bytes());
    assert_eq!(opened().source.makers_win(), None);
    folder.write("big.tx", template.as_bytes());
    assert_eq!(opened().source.makers_win(), Some(win));
    folder.write("yard.tmx", yard.replace(r#"x="80""#, r#"x="81""#).as_bytes());
    assert_eq!(opened().source.makers_win(), None);
}

#[test]
fn a_link_of_format_2_opens() {
    let loaded = Pack::from_link(include_str!("fixtures/shared/link-2.txt")).unwrap().load(0);
    assert_clean(&loaded);
    assert_eq!(level(loaded).title, "Traffic Jam");
    let dictionary = fs::read(project_path("src/share/link-2.txt")).unwrap();
    assert_eq!(
        (dictionary.len(), hulldown::unstable::share::hash([dictionary])),
        (4034, "7daa18106783f6e8".into()),
        "links refer to it"
    );
}

#[test]
fn a_link_carries_own_templates_and_tilesets_but_no_own_image() {
    let own = objects(r#"<object id="1" template="../big.tx" x="80" y="80"/>"#);
    let yard = String::from_utf8(map_using(&["mine.tsx"])).unwrap().replace("</map>", &(own + "</map>"));
    let folder = Folder::with(&[
        ("maps/yard.tmx", yard.as_bytes()),
        ("maps/mine.tsx", &tileset_over("renamed.png")),
        ("maps/renamed.png", Stock::get("tilesets/water.png").unwrap()),
        ("big.tx", br#"<template><object type="barrel"/></template>"#),
    ]);
    let link = folder.run("link maps/yard.tmx --page https://example.org/game/#old").unwrap();
    assert!(link.starts_with("https://example.org/game/#level="), "{link}");
    let loaded = Pack::from_link(&link).unwrap().load(0);
    assert_clean(&loaded);
    assert_eq!(loaded.things["barrel"], 1);
    folder.write("maps/renamed.png", &png(16, 16));
    folder.assert_refused("link maps/yard.tmx", "such as maps/renamed.png. Share it as a pack");
}

#[test]
fn a_link_that_is_cut_anywhere_says_so_and_one_that_is_wrapped_plays() {
    let starter = level(Pack::open(&project_path("levels/templates/level.tmx")).unwrap().load(0));
    let link = link::write(starter.source.parts()).unwrap();
    let refusal = |link: &str| Pack::from_link(link).unwrap_err().to_string();
    for length in 0..link.len() {
        for ending in ["", "…", "..."] {
            let message = refusal(&format!("#level={}{ending}", &link[..length]));
            assert!(message.contains("cut short"), "{length}{ending}: {message}");
        }
    }
    let (start, end) = link.split_at(70);
    for whole in [format!("{link})."), format!("{start}\r\n{end}"), format!("{start}%20{end}")] {
        assert_clean(&Pack::from_link(&whole).unwrap().load(0));
    }
    assert!(refusal(&format!("{start}{}", end.to_lowercase())).contains("damaged"));
    assert!(refusal("#level=3.4.AAAA").contains("newer version"));
    assert!(refusal("#level=hello").contains("does not hold a level"));
    assert!(refusal("#level=1.999999999.AAAA").contains("limit"));
    assert!(refusal(&link_of(&vec![b' '; 5 << 20])).contains("4 MiB"));
    assert!(refusal(&link_of(b"[]")).contains("damaged"));
}

#[test]
fn a_link_a_pack_and_a_card_of_format_1_open_and_later_formats_are_told_apart() {
    let link = Pack::from_link(include_str!("fixtures/shared/link-1.txt")).unwrap();
    let mut zip = include_bytes!("fixtures/shared/pack-1.zip").to_vec();
    let pack = Pack::unzip("pack-1.zip".as_ref(), zip.clone()).unwrap();
    for loaded in [link.load(0), pack.load(0)] {
        assert_clean(&loaded);
        assert_eq!((loaded.things["player"], loaded.things["enemy"]), (1, 1));
    }
    let card = include_str!("fixtures/shared/card-1.json");
    let stored = Pack::from_stored(&Card::parse(card.as_bytes()).unwrap(), zip.clone()).unwrap().card;
    assert_eq!((&*stored.name, &*stored.missions[0].key), (&*pack.card.name, "sample/Sample"));
    assert_eq!(Card::parse(card.replace(r#""format":1"#, r#""format":3"#).as_bytes()), Err(BadCard::Newer));
    *zip.last_mut().unwrap() = b'2';
    assert!(Pack::unzip("new.zip".as_ref(), zip).unwrap_err().message.contains("newer version"));
}

#[test]
fn a_replay_carries_its_level_with_or_without_images_of_its_own() {
    let folder = Folder::story();
    folder.write("story/plain.tmx", map(SQUADS).as_bytes());
    let record = |map| {
        folder.run(&format!("sim story/{map}.tmx --bot --ticks 200 --json --record {map}.replay")).unwrap()
    };
    let results = ["plain", "10-end"].map(|map| (map, record(map)));
    fs::remove_dir_all(folder.0.path().join("story")).unwrap();
    for (map, result) in results {
        assert_eq!(folder.run(&format!("sim --replay {map}.replay --json")).unwrap(), result);
    }
    folder.write(
        "other.tmx",
        map(&(object("wall", &[]).replace("<object ", "<objectgroup><object ") + "</objectgroup>" + SQUADS))
            .as_bytes(),
    );
    folder.assert_refused("sim other.tmx --replay plain.replay", "another level");
}

/// A link holds only the numbers of stock tiles. This lists what each number of a tileset stands for.
fn tiles_of(tileset: &str) -> Vec<String> {
    let value = |text: &str, before: &str| {
        text.split_once(before).map(|(_, rest)| rest.split('"').next().unwrap().to_owned())
    };
    let grid = [" tilewidth=\"", " tileheight=\"", " columns=\""].map(|name| value(tileset, name).unwrap());
    let tile = |text: &str| {
        let (id, tag) = (text.split('"').next().unwrap(), text.split('>').next().unwrap());
        let words =
            [value(tag, " type=\""), value(text.split("</tile>").next().unwrap(), "\"name\" value=\"")];
        format!("tile {id} {}", words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    };
    let brush = |text: &str| {
        format!("brush {}", text.split("/>").next().unwrap().replace("\" wangid=\"", " ").replace('"', ""))
    };
    let tiles = tileset.split("<tile id=\"").skip(1).map(tile);
    [format!("grid {}", grid.join(" "))]
        .into_iter()
        .chain(tiles)
        .chain(tileset.split("<wangtile tileid=\"").skip(1).map(brush))
        .collect()
}

#[test]
fn no_stock_tile_is_renumbered_and_no_stock_file_removed() {
    let released = project_path("tests/released/levels");
    for path in ["tilesets", "templates"].into_iter().flat_map(|folder| files_below(&released.join(folder))) {
        let (name, old) = (path.strip_prefix(&released).unwrap(), fs::read(&path).unwrap());
        let new = Stock::get(name).unwrap_or_else(|| panic!("links name {name:?}"));
        if name.starts_with("tilesets") {
            assert_eq!(recognise(&old), Some(name), "a link of an old project must not carry it");
        }
        if path.extension() == Some(Path::new("tsx").as_os_str()) {
            let [old, new] = [&old, new].map(|bytes| tiles_of(str::from_utf8(bytes).unwrap()));
            assert!(old.len() > 1);
            old.iter().for_each(|tile| assert!(new.contains(tile), "{name:?} has lost its {tile}"));
        }
    }
}

/// The same of the kit as it has grown since. `UPDATE_STOCK=1` adds what is new to the list.
#[test]
fn nothing_that_a_link_can_name_leaves_the_kit() {
    let mut now = Vec::new();
    for (path, bytes) in ["tilesets", "templates"].into_iter().flat_map(Stock::below) {
        let is_tileset = path.extension() == Some("tsx".as_ref());
        let tiles = if is_tileset { tiles_of(str::from_utf8(bytes).unwrap()) } else { vec!["file".into()] };
        now.extend(tiles.iter().map(|tile| format!("{}: {tile}", path.display())));
    }
    let list = fixture("shared/stock.txt");
    let listed = fs::read_to_string(&list).unwrap();
    let gone = listed.lines().find(|line| !now.iter().any(|kept| kept == line));
    assert_eq!(gone, None, "the kit keeps its files, and a tileset its tiles and columns: add a row instead");
    if std::env::var_os("UPDATE_STOCK").is_some() {
        fs::write(list, now.join("\n") + "\n").unwrap();
    } else {
        assert!(!listed.is_empty());
    }
}

#[test]
fn a_replay_of_format_2_opens_with_its_level() {
    let replay = Replay::from_bytes(include_bytes!("fixtures/shared/format-2.replay")).unwrap();
    assert_eq!((replay.ticks(), &*replay.find_level(None).unwrap().title), (33, "Sample"));
}
