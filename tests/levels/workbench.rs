//! What the running game makes of drops and downloads.

use crate::bundles::{TILESET, map_using, tileset_over, zip};
use crate::support::*;
use hulldown::unstable::level::*;
use hulldown::unstable::share::{Card, Delivery, News, Pack, Workbench, versions};
use std::path::PathBuf;
use std::rc::Rc;

type Listing<'a> = &'a [(&'a str, &'a [u8])];

fn named(files: Listing) -> Vec<(PathBuf, Vec<u8>)> {
    files.iter().map(|(path, bytes)| (path.into(), bytes.to_vec())).collect()
}

/// A workbench, with the platform's part played in memory.
#[derive(Default)]
struct Page {
    bench: Workbench,
    zips: Vec<Vec<u8>>,
    site: Vec<(PathBuf, Vec<u8>)>,
    /// What the site answers for a file that it lacks.
    front_page: Option<&'static [u8]>,
    replays: Vec<PathBuf>,
}

impl Page {
    fn deliver(&mut self, delivery: Delivery) -> Result<(Rc<Pack>, Option<usize>), String> {
        self.bench.receive(delivery);
        let mut result = Err("nothing opened".to_owned());
        while let Some(news) = self.bench.next_news() {
            match news {
                News::Opened(pack, mission) => result = Ok((pack, mission)),
                News::Trouble(problem) => result = Err(problem.to_string()),
                News::Replay(name, _) | News::Showing(name, _) => self.replays.push(name),
                News::Keep(card, zip) => {
                    self.bench.cards.retain(|old| old.id != card.id);
                    self.bench.cards.insert(0, Card::parse(card.to_json().as_bytes()).unwrap());
                    self.zips.extend(zip);
                }
                News::Notice(_) | News::Read(_) | News::Doubt(_) | News::Readdress(_) => {}
                News::Fetch(paths) => {
                    let answer = |path: PathBuf| {
                        let found = self.site.iter().find(|(name, _)| *name == path).cloned();
                        found.or(self.front_page.map(|page| (path, page.to_vec())))
                    };
                    self.bench.receive(Delivery::Fetched(paths.into_iter().filter_map(answer).collect()));
                }
            }
        }
        result
    }

    fn drop(&mut self, files: Listing) -> Result<(Rc<Pack>, Option<usize>), String> {
        self.deliver(Delivery::Files(named(files)))
    }

    /// The mission that starts at once.
    fn play(&mut self, files: Listing) -> Loaded {
        let (pack, mission) = self.drop(files).unwrap();
        self.bench.load(&pack, mission.unwrap())
    }

    fn visit(&mut self, level: &str) -> Result<Loaded, String> {
        let (pack, mission) = self.deliver(Delivery::Address { level: Some(level.into()), replay: None })?;
        Ok(pack.load(mission.unwrap()))
    }

    fn entries(&self) -> usize {
        versions::listed_and_earlier(&self.bench.cards).0.len()
    }

    /// The keys of the missions of a zip of one project's maps, with these files and titles.
    fn keys(&mut self, name: &str, project: u64, maps: &[(&str, &str)]) -> Vec<String> {
        let texts: Vec<_> = maps.iter().map(|(_, title)| titled(title)).collect();
        let mut files: Vec<_> = maps.iter().zip(&texts).map(|((file, _), text)| (*file, &text[..])).collect();
        let identity = new_identity(project);
        files.push((IDENTITY_FILE, identity.as_bytes()));
        let (pack, _) = self.drop(&[(name, &zip(&files))]).unwrap();
        pack.card.missions.iter().map(|mission| mission.key.clone()).collect()
    }
}

fn titled(title: &str) -> Vec<u8> {
    map(&(properties(&[("title", title)]) + SQUADS)).into()
}

fn template(hp: u32) -> Vec<u8> {
    format!(
        r#"<template><object type="crate">{}</object></template>"#,
        properties(&[("hp", &hp.to_string())])
    )
    .into()
}

fn crate_at(x: u32) -> Vec<u8> {
    map(&(objects(&format!(r#"<object id="1" template="templates/crate.tx" x="{x}" y="80"/>"#)) + SQUADS))
        .into()
}

#[track_caller]
fn assert_crate(loaded: Loaded, hp: u32, x: f32) {
    let thing = level(loaded).things.remove(0);
    assert_eq!((thing.class, thing.centre.x), (Class::Crate { hp: Some(hp), holds: None }, x));
}

#[test]
fn an_edited_file_joins_its_project() {
    let mut page = Page::default();
    assert_crate(
        page.play(&[("mine/yard.tmx", &crate_at(40)), ("mine/templates/crate.tx", &template(7))]),
        7,
        40.0,
    );
    assert_crate(page.play(&[("crate.tx", &template(8))]), 8, 40.0);
    assert_crate(page.play(&[("yard.tmx", &crate_at(60))]), 8, 60.0);
    assert_crate(page.play(&[("templates/crate.tx", &template(9))]), 9, 60.0);
    assert_eq!(page.entries(), 1);
    let (card, zip) = (page.bench.cards[0].clone(), page.zips.pop().unwrap());
    assert_crate(page.deliver(Delivery::Kept(Box::new(card), zip)).unwrap().0.load(0), 9, 60.0);
}

#[test]
fn of_several_maps_the_dropped_one_plays_and_another_folder_starts_afresh() {
    let mut page = Page::default();
    let files = [
        ("mine/a.tmx", &*crate_at(40)),
        ("mine/b.tmx", &crate_at(50)),
        ("mine/templates/crate.tx", &template(7)),
    ];
    assert_eq!(page.drop(&files).unwrap().1, None);
    assert_crate(page.play(&[("b.tmx", &crate_at(60))]), 7, 60.0);
    assert_crate(page.play(&[("crate.tx", &template(8))]), 8, 60.0);
    let other = level(page.play(&[("other/b.tmx", &crate_at(60))]));
    assert_eq!(other.things[0].class, Class::Crate { hp: None, holds: None });
}

#[test]
fn a_missing_file_and_a_new_map_join_too() {
    let mut page = Page::default();
    let yard = map_using(&["sets/mine.tsx"]);
    let broken = page.play(&[("mine/yard.tmx", &yard), ("mine/sets/mine.tsx", TILESET)]);
    assert_only(&broken, Severity::Error, &["Sheet.png is missing"]);
    assert_eq!(page.bench.cards, []);
    assert_clean(&page.play(&[("Sheet.png", &png(16, 16))]));
    assert_clean(&page.play(&[("second.tmx", &yard)]));
    assert_eq!(page.bench.cards[0].missions.len(), 2);
}

#[test]
fn a_stray_drop_is_named_and_leaves_the_project_as_it_was() {
    let mut page = Page::default();
    page.play(&[("yard.tmx", &crate_at(40)), ("crate.tx", &template(7))]);
    let strays: [(Listing, &str); 5] = [
        (&[("notes.txt", b"hello")], "notes.txt: error: it is not a map"),
        (&[], "no map"),
        (&[("photos/a.png", b"")], "photos: error: there is no map"),
        (&[("a.replay", b""), ("b.replay", b"")], "one replay at a time"),
        (&[("a.zip", b""), ("b.zip", b"")], "one pack at a time"),
    ];
    for (files, words) in strays {
        let message = page.drop(files).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
    assert_crate(page.play(&[("yard.tmx", &crate_at(60)), ("run.REPLAY", b"")]), 7, 60.0);
    assert_eq!(page.replays, [PathBuf::from("run.REPLAY")]);
}

#[test]
fn an_address_fetches_what_the_map_names_even_from_a_host_that_lacks_nothing() {
    for front_page in [None, Some(&b"\n<!DOCTYPE HTML><p>Welcome"[..])] {
        let (yard, set) = (map_using(&["../mine.tsx", "tilesets/walls.tsx"]), tileset_over("art/a.png"));
        let site = named(&[
            ("maps/yard.tmx", &yard),
            ("mine.tsx", &set),
            ("p.zip", &zip(&[("a.tmx", &titled("A"))])),
        ]);
        let mut page = Page { site, front_page, ..Page::default() };
        assert_only(&page.visit("maps/yard.tmx").unwrap(), Severity::Error, &["art/a.png is missing"]);
        page.site.push(("art/a.png".into(), png(16, 16)));
        assert_clean(&page.visit("./maps/yard.tmx").unwrap());
        assert_clean(&page.visit("p.zip").unwrap());
        assert!(
            page.visit("gone.tmx").unwrap_err().starts_with("gone.tmx: error: this site has no such file")
        );
    }
}

#[test]
fn a_download_that_was_cancelled_or_overtaken_opens_nothing() {
    for cancelled in [true, false] {
        let mut page = Page::default();
        page.bench.receive(Delivery::Address { level: Some("slow.tmx".into()), replay: None });
        assert!(matches!(page.bench.next_news(), Some(News::Fetch(_))) && page.bench.is_downloading());
        if cancelled {
            page.bench.stop_waiting();
        } else {
            page.play(&[("quick.tmx", &titled("Quick"))]);
        }
        let late = page.deliver(Delivery::Fetched(named(&[("slow.tmx", &titled("Slow"))])));
        assert_eq!(late.unwrap_err(), "nothing opened");
    }
}

#[test]
fn records_follow_their_missions_into_a_new_version_of_the_pack() {
    let mut page = Page::default();
    let first = page.keys("story.zip", 1, &[("1.tmx", "Gate"), ("2.tmx", "Boss"), ("3.tmx", "Home")]);
    let second = page.keys(
        "story (1).zip",
        1,
        &[("1.tmx", "The Gate"), ("2.tmx", "Ambush"), ("3.tmx", "Boss"), ("4.tmx", "Home")],
    );
    assert_eq!([&second[0], &second[2], &second[3]], [&first[0], &first[1], &first[2]]);
    assert!(!first.contains(&second[1]));
    assert_eq!(page.keys("renamed.zip", 1, &[("1.tmx", "The Gate")]), first[..1]);
    assert_eq!(page.entries(), 1);
    // Deleted and opened again, or opened where nothing can be kept.
    assert_eq!(Page::default().keys("story.zip", 1, &[("9.tmx", "Boss")]), first[1..2]);
}

#[test]
fn other_packs_share_no_record() {
    let mut page = Page::default();
    let mut keys = page.keys("my-levels.zip", 1, &[("level.tmx", "Mine"), ("twin.tmx", "Mine")]);
    keys.extend(page.keys("my-levels.zip", 2, &[("level.tmx", "Yours")]));
    keys.extend(page.keys("theirs.zip", 3, &[("level.tmx", "Mine")]));
    assert_eq!(keys.iter().collect::<std::collections::BTreeSet<_>>().len(), 4, "{keys:?}");
    assert_eq!(page.entries(), 3);
}

#[test]
fn the_desktop_plays_a_dropped_map_in_place_or_with_the_stock_kit() {
    let (mut page, folder) = (Page::default(), tempfile::tempdir().unwrap());
    let map = folder.path().join("mailed.tmx");
    std::fs::write(&map, map_using(&["tilesets/ground.tsx"])).unwrap();
    for map in [map, project_path("levels/templates/level.tmx")] {
        let (pack, mission) = page.deliver(Delivery::Paths(vec![map])).unwrap();
        assert!(pack.is_on_disk());
        assert_clean(&pack.load(mission.unwrap()));
    }
    let stray = page.deliver(Delivery::Paths(vec![project_path("README.md")])).unwrap_err();
    assert!(stray.contains("README.md: error: it is not a map"), "{stray}");
}
