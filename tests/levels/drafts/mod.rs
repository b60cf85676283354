//! The editor's model, with no window.

mod any_edits;
mod any_map;
mod tools;

use fastrand::Rng;
use glam::{IVec2, Vec2, ivec2, vec2};
use hulldown::unstable::document::{Area, Draft, LANDSCAPES, Mirror, Selection, ThingId, line};
use hulldown::unstable::level::Level;
use hulldown::unstable::share::Bundle;

fn desert() -> Draft {
    Draft::blank(&LANDSCAPES[0])
}

fn area(min: [i32; 2], max: [i32; 2]) -> Area {
    Area::between(min.into(), max.into())
}

fn paint(draft: &mut Draft, name: &str, cells: &[IVec2]) {
    draft.paint(draft.entry_named(name).expect(name), cells);
    draft.commit();
}

fn place(draft: &mut Draft, name: &str, x: f32, y: f32) -> ThingId {
    let id = draft.place(draft.entry_named(name).expect(name), vec2(x, y)).unwrap();
    draft.commit();
    id
}

#[track_caller]
fn level(draft: &Draft) -> Level {
    crate::support::level(draft.load())
}

/// From only the files that it says it uses.
fn reopened(draft: &Draft) -> Draft {
    let mut files = Bundle::default();
    draft.parts().into_iter().for_each(|part| files.insert(part.path, part.bytes).unwrap());
    let loaded = hulldown::unstable::level::load(draft.path(), &files);
    assert!(loaded.level.is_some(), "{:#?}", loaded.problems);
    Draft::open(draft.path(), &files).unwrap()
}

fn any<T: Clone>(dice: &mut Rng, items: &[T]) -> T {
    items[dice.usize(..items.len())].clone()
}

/// Some are just off the map.
fn any_cell(dice: &mut Rng, draft: &Draft) -> IVec2 {
    let Area { min, max } = draft.area();
    ivec2(dice.i32(min.x - 1..=max.x + 1), dice.i32(min.y - 1..=max.y + 1))
}

fn any_stroke(dice: &mut Rng, draft: &mut Draft) {
    let from = any_cell(dice, draft);
    let to = from + ivec2(dice.i32(-4..=4), dice.i32(-3..=3));
    let cells = if dice.bool() { line(from, to) } else { Area::between(from, to).cells() };
    let paints: Vec<_> =
        (0..draft.entries().len()).filter(|entry| draft.entries()[*entry].is_paint()).collect();
    if !paints.is_empty() {
        draft.paint(any(dice, &paints), &cells);
    }
}

/// Every tool, used with no sense. What it refuses is ignored.
fn any_edit(dice: &mut Rng, draft: &mut Draft) {
    let (cell, other, entry) =
        (any_cell(dice, draft), any_cell(dice, draft), dice.usize(..draft.entries().len()));
    let ids: Vec<_> = draft.things().iter().map(|thing| thing.id).chain([9999]).collect();
    let (thing, point) = (any(dice, &ids), cell.as_vec2() + vec2(dice.f32(), dice.f32()));
    let patch = Area::between(cell, cell + ivec2(dice.i32(0..6), dice.i32(0..5)));
    let selection = if dice.bool() { draft.select(patch) } else { Selection::of(thing) };
    match dice.u32(..20) {
        0 => draft.mirror = any(dice, &Mirror::ALL),
        1 => draft.fill(entry, cell),
        2 => draft.erase(&line(cell, other)),
        3..=6 => _ = draft.place(entry, point),
        7 => draft.stretch(thing, patch),
        8 => _ = draft.wire(thing, any(dice, &ids)),
        9 => draft.set_route(thing, &[point, other.as_vec2(), Vec2::ONE][dice.usize(..3)..], dice.bool()),
        10 => _ = draft.shift(&selection, (other - cell).as_vec2() / 3.0),
        11 => _ = draft.turn(&selection, any(dice, &[90.0, -90.0, 180.0, 33.0])),
        12 => _ = draft.flip(&selection, dice.bool()),
        13 => draft.delete(&selection),
        14 => _ = draft.paste(&draft.copy(&selection), other),
        15 => {
            let mut step = || ivec2(dice.i32(-2..=2), dice.i32(-2..=2));
            _ = draft.resize(Area { min: draft.area().min + step(), max: draft.area().max + step() });
        }
        16 => {
            let of = dice.bool().then_some(thing);
            let names: Vec<_> = draft.form(of).iter().map(|field| field.name).chain(["none"]).collect();
            _ = draft.set(
                of,
                any(dice, &names),
                any(dice, &["", "1", "2.5", "true", "scout", "#ff8800", "<\"a\" &\nb>"]),
            );
        }
        _ => any_stroke(dice, draft),
    }
}
