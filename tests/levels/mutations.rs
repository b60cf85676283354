//! Valid files, damaged at random from a fixed seed. Whatever comes out, the reader must answer:
//! with an error, or with a level that the game can trust.

use crate::support::*;
use hulldown::unstable::level::*;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use std::ops::Range;
use std::path::PathBuf;
use std::{env, fs, panic};

const AWKWARD: &[&str] = &[
    "",
    "0",
    "1",
    "-1",
    "0.5",
    "1e-40",
    "1e38",
    "1e999",
    "NaN",
    "8192",
    "16777216",
    "-16777216",
    "2147483647",
    "-2147483648",
    "4294967295",
    "3758096385",
    "99999999999999999999",
    "true",
    "player",
    "water",
    "exit",
    "escape",
    "../",
    "sheet.tsx",
    "tpl/tile.tx",
    "sheet.png",
    "base64",
    "zstd",
    "戦車",
    "&amp;",
    "\u{1b}",
    "[]",
    "{}",
];

struct Mutator(Pcg32);

impl Mutator {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count.max(1)
    }

    /// A random stretch between two of the `marks`.
    fn between(&mut self, bytes: &[u8], marks: &[u8]) -> Range<usize> {
        let at = self.below(bytes.len());
        let start = bytes[..at].iter().rposition(|b| marks.contains(b)).map_or(0, |i| i + 1);
        let length = bytes[at..].iter().position(|b| marks.contains(b));
        start..length.map_or(bytes.len(), |length| at + length)
    }

    /// Changes a value, which mostly leaves the file well formed and so reaches deep.
    fn change_value(&mut self, bytes: &mut Vec<u8>) {
        let is_value = |range: &Range<usize>| {
            bytes[..range.start].ends_with(b"=\"") || bytes.get(range.start).is_some_and(u8::is_ascii_digit)
        };
        let found = (0..20).map(|_| self.between(bytes, b"\",:\n")).find(is_value);
        let value = AWKWARD[self.below(AWKWARD.len())];
        bytes.splice(found.unwrap_or_default(), value.bytes());
    }

    fn mutate(&mut self, bytes: &mut Vec<u8>) {
        let line = self.between(bytes, b"\n");
        match self.below(12) {
            0 => bytes.truncate(line.start),
            1 => drop(bytes.splice(line.start..line.start, [self.0.next_u32() as u8])),
            2 => drop(bytes.drain(line)),
            3 => drop(bytes.drain(self.between(&bytes.clone(), b" "))),
            4 | 5 => {
                let (copy, at) = (bytes[line].to_vec(), self.between(bytes, b"\n").start);
                bytes.splice(at..at, copy);
            }
            _ => self.change_value(bytes),
        }
    }
}

fn assert_sound(level: &Level) {
    let Scenery { pictures, ground, roofs, .. } = &level.scenery;
    let check =
        |placed: &Placed| assert!(placed.transform.is_finite() && (placed.picture as usize) < pictures.len());
    assert!(level.bounds.min.cmplt(level.bounds.max).all() && level.bounds.max.is_finite());
    for picture in pictures {
        assert!(!picture.pixels.is_empty());
        assert!(picture.animation.iter().all(|&(frame, time)| (frame as usize) < pictures.len() && time > 0));
    }
    for thing in &level.things {
        assert!(thing.centre.is_finite() && thing.foot.is_finite() && thing.facing.is_finite());
        assert!(!thing.shapes.is_empty());
        thing.picture.iter().for_each(check);
        assert!(thing.shapes.iter().all(|shape| match shape {
            Shape::Circle { centre, radius } => centre.is_finite() && radius.is_finite(),
            Shape::Polygon(points) => points.len() > 1 && points.iter().all(|point| point.is_finite()),
        }));
    }
    for layer in ground.iter().chain(roofs) {
        match &layer.content {
            Content::Objects(placed) => placed.iter().for_each(check),
            Content::Image { placed, .. } => check(placed),
            Content::Tiles(grid) => {
                grid.palette.iter().for_each(check);
                assert_eq!(grid.cells.len() as u32, grid.size.x * grid.size.y);
                assert!(grid.cells.iter().all(|&cell| cell as usize <= grid.palette.len()));
            }
        }
    }
}

/// Returns whether the files could be read.
fn load_and_judge(map: &PathBuf, files: &[(PathBuf, Vec<u8>)]) -> bool {
    let files: Vec<_> = files.iter().map(|(path, bytes)| (path.to_str().unwrap(), &**bytes)).collect();
    let loaded = load(map, &bundle(&files));
    for message in messages(&loaded) {
        assert!(!message.contains(char::is_control), "{message:?}");
        assert!(!message.contains("cannot be parsed"), "the reader let this through: {message}");
    }
    match &loaded.level {
        Some(level) => assert_sound(level),
        None => assert!(loaded.errors().next().is_some()),
    }
    loaded.level.is_some()
}

/// Set `MUTATIONS` for a longer search.
#[test]
fn damaged_files_give_an_error_or_a_sound_level() {
    let mut maps = ["open", "rules", "drawn"].map(|folder| maps_below(&fixture(folder))).concat();
    maps.extend(vec![fixture("everything.tmx"); 10]);
    let with_bytes = |path: PathBuf| (path.clone(), fs::read(path).unwrap());
    let files_of = |map| load(map, &Disk).used.into_iter().map(with_bytes).collect();
    let originals: Vec<Vec<_>> = maps.iter().map(files_of).collect();
    let cases = env::var("MUTATIONS").map_or(4000, |count| count.parse().unwrap());
    let mut readable = 0;
    for seed in 0..cases {
        let mut mutator = Mutator(Pcg32::seed_from_u64(seed));
        let index = mutator.below(maps.len());
        let mut files = originals[index].clone();
        for _ in 0..=mutator.below(4) {
            let (_, bytes) = &mut files[mutator.below(originals[index].len())];
            mutator.mutate(bytes);
        }
        let verdict = panic::catch_unwind(|| load_and_judge(&maps[index], &files));
        readable += u64::from(verdict.unwrap_or_else(|_| panic!("seed {seed}, {:?}", maps[index])));
    }
    assert!(
        (cases / 20..cases * 9 / 10).contains(&readable),
        "{readable} of {cases}: both outcomes must be common"
    );
}
