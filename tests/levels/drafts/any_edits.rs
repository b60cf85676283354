//! What holds after any run of edits.

use super::*;
use crate::support::{described, fixture, project_path};
use hulldown::engine::{Camera, Frame, Image};
use hulldown::unstable::level::{Difficulty, Disk, load};
use hulldown::unstable::sim::Sim;
use hulldown::unstable::{Sheets, Stage, Viewpoint, items};
use std::rc::Rc;

fn starts() -> impl Iterator<Item = Draft> {
    let stock = ["levels/trials/29-trapdoor.tmx", "levels/01-roll-out.tmx", "levels/templates/level.tmx"]
        .map(project_path);
    let odd = [
        "everything.tmx",
        "open/infinite_negative_chunks.tmx",
        "open/json_map.tmj",
        "drawn/nested_groups.tmx",
    ];
    let maps = stock.into_iter().chain(odd.map(fixture));
    LANDSCAPES.iter().map(Draft::blank).chain(maps.map(|path| Draft::open(&path, &Disk).unwrap()))
}

#[test]
fn they_undo_to_the_start_redo_to_the_end_and_read_back_the_same() {
    for (seed, mut draft) in (0..).zip(starts()) {
        let (dice, mut texts) = (&mut Rng::with_seed(seed), vec![draft.text()]);
        for _ in 0..60 {
            let revision = draft.revision();
            (0..dice.u32(1..=3)).for_each(|_| any_edit(dice, &mut draft));
            if dice.u32(..5) == 0 {
                draft.cancel();
            }
            draft.commit();
            if draft.revision() == revision {
                assert!(Some(&draft.text()) == texts.last(), "seed {seed}: a trace is left");
            } else {
                texts.push(draft.text());
            }
        }
        assert!(texts.len() > 20, "seed {seed}");
        let copy = reopened(&draft);
        assert!(copy.text() == draft.text(), "seed {seed}");
        let things = |draft: &Draft| {
            draft.things().iter().map(|it| (it.id, it.at, it.label(), it.facing)).collect::<Vec<_>>()
        };
        assert_eq!((things(&copy), copy.wires()), (things(&draft), draft.wires()), "seed {seed}");
        assert!(described(level(&copy)) == described(level(&draft)), "seed {seed}");
        for text in texts.iter().rev().skip(1) {
            assert!(draft.undo() && draft.text() == *text, "seed {seed}");
        }
        assert!(!draft.undo());
        while draft.redo() {}
        assert!(Some(&draft.text()) == texts.last(), "seed {seed}");
    }
}

/// Its images are numbered by what they show.
fn stage(level: Rc<Level>, sheets: &Sheets) -> Stage {
    Stage::with_images(level, sheets, |pixels, _| {
        let mut sum = flate2::Crc::new();
        sum.update(pixels);
        Image::numbered(sum.sum(), pixels.width(), pixels.height())
    })
}

fn drawn(stage: &mut Stage, sim: &Sim) -> Vec<String> {
    let (bounds, mut frame) = (stage.level().bounds, Frame::default());
    let camera = Camera { centre: bounds.centre(), ..Camera::new((bounds.max - bounds.min).as_uvec2()) };
    stage.describe(sim, &Viewpoint::still(camera), &mut frame);
    let (items, parts) = items(&frame);
    items.iter().map(|item| format!("{item:?}")).chain(parts.iter().map(|part| format!("{part:?}"))).collect()
}

#[test]
fn the_quick_picture_is_that_of_a_full_load() {
    let sheets = Sheets::load();
    for (seed, mut draft) in (0..).zip(starts()).filter(|(seed, _)| [1, 2, 6, 8, 9].contains(seed)) {
        let dice = &mut Rng::with_seed(seed);
        // A sim pushes tanks out of walls, and hears of painted walls only at the next load.
        let tanks = draft.things().into_iter().filter(|thing| thing.facing.is_some()).map(|thing| thing.id);
        draft.delete(&Selection { area: None, things: tanks.collect() });
        place(&mut draft, "Lamp", 2.5, 2.5);
        // At night the walls cast shadows too.
        draft.set(None, "darkness", "0.5").unwrap();
        draft.set(None, "spotting", "false").unwrap();
        let mut draft = reopened(&draft);
        let mut quick = stage(draft.picture().level, &sheets);
        let sim = Sim::new(quick.level(), 0, Difficulty::Normal);
        let first = drawn(&mut quick, &sim);
        for step in 1..=40 {
            any_stroke(dice, &mut draft);
            match step % 5 {
                0 => draft.cancel(),
                1 => _ = draft.undo(),
                _ => draft.commit(),
            }
            let edit =
                || Some(draft.picture()).filter(|update| !update.is_new).expect("a stroke needs no load");
            quick = quick.follow(edit).expect("a stroke needs no new picture");
        }
        let mut full = stage(Rc::new(level(&draft)), &sheets);
        let full_sim = Sim::new(full.level(), 0, Difficulty::Normal);
        let last = drawn(&mut quick, &sim);
        let wanted = drawn(&mut full, &full_sim);
        assert_eq!(last.iter().zip(&wanted).find(|(quick, full)| quick != full), None, "seed {seed}");
        assert!(last != first && last.len() == wanted.len(), "seed {seed}");
    }
}

#[test]
fn the_findings_are_those_of_check_each_at_its_place() {
    let mut draft = desert();
    let stuck = place(&mut draft, "Gunner", 9.5, 4.5);
    paint(&mut draft, "Wall", &[ivec2(9, 4)]);
    assert!(!draft.is_checked());
    draft.check();
    let [finding] = draft.findings() else { panic!("{:#?}", draft.findings()) };
    assert_eq!((finding.thing, finding.at), (Some(stuck), Some(vec2(9.5, 4.5))));
    assert_eq!(
        finding.message,
        "This enemy is inside something solid: the wall in column 10, row 5. Move one of them."
    );
    assert!(draft.is_checked() && draft.load().problems.len() == 1);

    let broken = fixture("refuse/missing_tileset.tmx");
    assert_eq!(Draft::open(&broken, &Disk).err().unwrap().message, load(&broken, &Disk).problems[0].message);
}
