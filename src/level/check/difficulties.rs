//! Checks a mission on each difficulty, if they differ.

use super::mission::as_it_is;
use crate::level::build::Built;
use crate::level::classes::DIFFICULTIES;
use crate::level::difficulty::things_at;
use crate::level::problem::{Problem, Problems};
use crate::level::{Difficulties, Objective};

/// What is wrong on only some difficulties is a warning, as the level can be played on the others.
pub fn mission(built: &mut Built, problems: &mut Problems) {
    if !built.level.varies_by_difficulty() {
        return as_it_is(built, problems);
    }
    spans(built, problems);
    let all = std::mem::take(&mut built.level.things);
    let mut found: Vec<(Problem, Vec<String>)> = Vec::new();
    for &difficulty in DIFFICULTIES {
        built.level.things = things_at(&all, difficulty);
        let mut own = Problems::default();
        as_it_is(built, &mut own);
        for problem in own.finish(&built.spots.map.file) {
            let name = format!("{difficulty:?}");
            match found.iter_mut().find(|(known, _)| *known == problem) {
                Some((_, names)) => names.push(name),
                None => found.push((problem, vec![name])),
            }
        }
    }
    built.level.things = all;
    for (Problem { severity, place, message }, names) in found {
        if names.len() >= DIFFICULTIES.len() {
            problems.add(severity, place, message);
        } else {
            problems.warn(place, format!("on {}, {message}", names.join(" and ")));
        }
    }
}

/// Things that are never there, and those that are there without anything that they wait for.
fn spans(built: &Built, problems: &mut Problems) {
    let things = &built.level.things;
    for (index, thing) in things.iter().enumerate() {
        let when = thing.wire.as_ref().map_or(&[][..], |wire| &wire.when);
        let mut there = DIFFICULTIES.iter().filter(|difficulty| thing.difficulties.include(**difficulty));
        let trouble = if thing.difficulties.from > thing.difficulties.up_to {
            "is never there, as its \"difficulty\" is above its \"up_to\". Change one.".to_owned()
        } else if built.level.objective == Objective::Versus && thing.difficulties != Difficulties::ALL {
            "goes by difficulty, but \"versus\" is always played on Normal. Remove its \"difficulty\" and \"up_to\"."
                .to_owned()
        } else if !when.is_empty()
            && let Some(difficulty) = there.find(|difficulty| {
                !when.iter().any(|cause| things[*cause].difficulties.include(**difficulty))
            })
        {
            format!(
                "waits only for what is not there on {difficulty:?}, so then it does not wait. Give both the same \"difficulty\"."
            )
        } else {
            continue;
        };
        problems
            .warn(built.spots.of_thing(index, &thing.name), format!("this {} {trouble}", thing.class.name()));
    }
}
