//! Levels arrive whole, whatever carried them: a link, a zip or a replay.

use crate::support::*;
use hulldown::unstable::run::Run;
use hulldown::unstable::share::{Delivery, News, Pack, Workbench, link};
use std::fs;
use std::path::Path;
use tempfile::TempDir;

fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// Whether the command succeeded, and all that it printed.
fn run(folder: impl AsRef<Path>, line: &str) -> (bool, String) {
    let output = hulldown().args(line.split(' ')).current_dir(folder).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn a_link() -> String {
    let data = link::write(level_of(SQUADS).source.parts()).unwrap();
    format!("https://game.example/index.html{}{data}", link::MARK)
}

#[test]
fn a_link_opens_from_a_text_file_and_when_it_is_escaped() {
    let link = a_link();
    let (start, end) = link.split_at(70);
    let escaped = [link.replace('#', "%23").replace('=', "%3d"), format!("{start}%0D%0A{end}")];
    for link in &escaped {
        assert_clean(&Pack::open(link.as_ref()).unwrap().load(0));
    }
    let letter = format!("\u{feff}Here’s #1 of mine:\r\n{start}\r\n{end}\r\nEnjoy");
    let from_powershell: Vec<_> = letter.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for text in [link.as_bytes(), letter.as_bytes(), &from_powershell, escaped[0].as_bytes()] {
        let folder = folder_with(&[("link.txt", text)]);
        let file = folder.path().join("link.txt");
        assert_clean(&Pack::open(&file).unwrap().load(0));
        for drop in [Delivery::Paths(vec![file]), Delivery::Files(vec![("link.txt".into(), text.into())])] {
            let mut bench = Workbench::default();
            bench.receive(drop);
            assert!(std::iter::from_fn(|| bench.next_news()).any(|news| matches!(news, News::Opened(..))));
        }
    }
    assert_eq!(Run::seed_in("https://game.example/%23run%3D7%0D%0A"), Ok(7));
    let mentioning = map(&(properties(&[("title", "Mine"), ("briefing", &link)]) + SQUADS));
    let folder = folder_with(&[("a.tmx", mentioning.as_bytes())]);
    assert_eq!(level(Pack::open(&folder.path().join("a.tmx")).unwrap().load(0)).title, "Mine");
}

#[test]
fn a_link_that_is_cut_in_its_mark_says_so() {
    for end in ["#l", "#lev…", "#level", "%23level..."] {
        let problem = Pack::open(format!("https://game.example/{end}").as_ref()).unwrap_err();
        assert!(problem.as_sentence().starts_with("The link was cut short."), "{problem}");
    }
}

#[test]
fn a_zip_with_its_names_in_a_code_page_and_again_in_utf8_opens() {
    for name in ["zips/cyrillic.zip", "zips/japanese.zip"] {
        assert_clean(&Pack::open(&fixture(name)).unwrap().load(0));
    }
}

#[test]
fn pack_writes_valid_dates_and_replaces_only_its_own_untouched_zips() {
    let by_hand = fs::read(fixture("zips/cyrillic.zip")).unwrap();
    let released = fs::read(fixture("shared/pack-1.zip")).unwrap();
    let folder =
        folder_with(&[("in/a.tmx", map(SQUADS).as_bytes()), ("a.docx", &by_hand), ("a.zip", &released)]);
    for _ in 0..2 {
        assert!(run(&folder, "pack in --out a.zip").0);
    }
    let mut zip = fs::read(folder.path().join("a.zip")).unwrap();
    let (day, month) = (zip[12] & 31, zip[12] >> 5);
    assert_eq!((day, month), (1, 1));

    // An archiver keeps the comment when it puts a newer file in.
    let last_stamp = zip.windows(4).rposition(|bytes| bytes == b"UT\x05\0").unwrap() + 5;
    zip[last_stamp..][..4].copy_from_slice(&1_800_000_000_u32.to_le_bytes());
    fs::write(folder.path().join("a.zip"), &zip).unwrap();
    for (name, before) in [("a.docx", by_hand), ("a.zip", zip)] {
        let (is_done, printed) = run(&folder, &format!("pack in --out {name}"));
        assert!(!is_done && printed.contains("not a zip as the game wrote it"), "{printed}");
        assert!(fs::read(folder.path().join(name)).unwrap() == before);
    }
}

#[test]
fn a_replay_plays_alone_whatever_the_names_of_its_files() {
    let tileset = |tile| {
        let tiles = format!(r#"<image source="t.png"/><tile id="0" type="{tile}"/>"#);
        format!(r#"<tileset tilewidth="16" tileheight="16">{tiles}</tileset>"#)
    };
    let twins = r#"<tileset firstgid="1" source="../t.tsx"/><tileset firstgid="2" source="../../t.tsx"/>"#;
    let (text, image) = (map(&format!("{twins}{}{SQUADS}", painted(".. .. 12"))), png(16, 16));
    let folder = folder_with(&[
        ("a/b/m.tmx.bak", text.as_bytes()),
        ("a/t.tsx", tileset("wall").as_bytes()),
        ("t.tsx", tileset("crate").as_bytes()),
        ("a/t.png", &image),
        ("t.png", &image),
    ]);
    for (inner, map) in [("", "a/b/m.tmx.bak"), ("a/b", "m.tmx.bak")] {
        let folder = folder.path().join(inner);
        let recorded = run(&folder, &format!("sim {map} --bot --ticks 70 --record r.replay"));
        assert!(recorded.0, "{recorded:?}");
        assert_eq!(run(&folder, "sim --replay r.replay"), recorded);
    }
}

#[test]
fn a_replay_that_cannot_hold_its_level_says_so_when_it_is_made_and_when_it_is_played() {
    let padded = [png(64, 32), vec![0; 16 << 20]].concat();
    let text = map(&(squares("") + &painted("1") + SQUADS));
    let folder = folder_with(&[("a.tmx", text.as_bytes()), ("sheet.png", &padded)]);
    let (is_done, printed) = run(&folder, "sim a.tmx --ticks 9 --record r");
    assert!(is_done && printed.contains("Send the level with it"), "{printed}");
    let (is_done, printed) = run(&folder, "sim --replay r");
    assert!(!is_done && printed.contains("does not hold its level"), "{printed}");
    assert!(run(&folder, "sim a.tmx --replay r").0);
}

/// Release 35eeb3d recorded these, and printed these checksums.
#[test]
fn replays_of_maps_that_an_earlier_release_misread_play_as_they_were_recorded() {
    let replays = [
        ("numeric-name", "418b542f26c7e25a"),
        ("list", "1e7bd86d34904036"),
        ("odd-extension", "6645eece7b6dcac8"),
    ];
    for (name, checksum) in replays {
        let (is_done, printed) = run(fixture("replays"), &format!("sim --replay {name}.replay"));
        assert!(is_done && printed.contains(checksum), "{printed}");
    }
}

#[test]
fn json_has_nothing_raw_that_steers_a_terminal() {
    let name = "a\u{9b}\u{202e}.tmx";
    let text = map(&SQUADS.replace("type=", &format!("name=\"{name}\" type=")));
    let folder = folder_with(&[(name, text.as_bytes())]);
    for (command, pointer) in [("check", "/0/file"), ("sim --ticks 1", "/tanks/0/name")] {
        let (is_done, printed) = run(&folder, &format!("{command} {name} --json"));
        assert!(is_done && printed.is_ascii(), "{printed}");
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(&printed).unwrap().pointer(pointer).unwrap(),
            name
        );
    }
}

#[test]
fn the_largest_maps_of_tall_cells_open() {
    let tall = |height| {
        let size = r#"width="1024" height="1024""#;
        load_text(&map_with(size, SQUADS).replace(r#"tileheight="16""#, &format!(r#"tileheight="{height}""#)))
    };
    assert_clean(&tall(144));
    assert_only(&tall(8192), hulldown::unstable::level::Severity::Warning, &["too large"]);
}
