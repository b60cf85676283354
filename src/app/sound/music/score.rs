//! The four tunes. `notation.rs` says how to read them. Their keys are kin to the D of the fanfares.

use super::instruments::Instrument::*;
use super::notation::Line::{Beat, Melody, Pattern};
use super::notation::{Part, Tune};

/// A wind-up waltz in G.
#[rustfmt::skip]
pub const TITLE: Tune = Tune {
    seconds_per_bar: 1.2,
    echo: 1.0 / 3.0,
    sections: &[
        ["G | G/B | C | G | Am | D7 | G | D | G | B7 | Em | C | G/D | D7 | G | G",
         "d5 - - b4 d5 g5 | b5 - g5  | a5 - - g5 e5 c5  | d5 - . | c5 - - b4 c5 e5 | a5 - f#5 | g5 - d5 b4 d5 g5 | a5 - . |
          d5 - - b4 d5 g5 | b5 - f#5 | g5 - - f#5 g5 b5 | c6 - e5 | d5 g5 b5 | a5 - - g5 f#5 a5 | g5 | ."],
        ["Em | Bm | C | G | Am | Em | A7 | D | C | D | Bm | Em | Am | Cm | Dsus | D7",
         "b4 e5 g5 | f#5 - d5 | e5 - - f#5 g5 e5 | d5 - b4 | a4 c5 e5 | g5 - e5  | c#5 - - d5 e5 g5 | f#5 - . |
          e5 g5 c6 | a5 - f#5 | d5 f#5 b5        | g5 - e5 | c5 e5 a5 | g5 - eb5 | d5 | . . c5 a4 b4 c5"],
        ["C | C | G7 | G7 | Dm | G7 | C | E7 | Am | F | C | A7 | Dm | G7 | C | D7",
         "g4 c5 d5 | e5 | d5 - - c5 b4 c5 | d5 - g4 | a4 d5 e5 | f5 | e5 - - d5 c5 d5 | e5 - b4 |
          c5 e5 a5 | a5 - - g5 f5 a5 | g5 - e5 | c#5 - e5 | f5 - - e5 d5 c5 | b4 - d5 | c5 | . a4 c5"],
    ],
    form:              "ABACAB",
    parts: &[
        Part(MusicBox, "x.....", [18; 3], Melody(0)),
        Part(MusicBox, "....x.", [11; 3], Melody(1)),
        Part(Flute,    ".x...x", [20; 3], Melody(0)),
        Part(Marimba,  "..x...", [20; 3], Melody(0)),
        Part(Trumpet,  "...xx.", [13; 3], Melody(-1)),
        Part(MusicBox, "...x.x", [ 5; 3], Pattern("g5", ". | . . 1 2 3 2")),
        Part(Harp,     "x.xxx.", [ 6; 3], Pattern("a3", ". . 123 . 123 .")),
        Part(Harp,     ".x...x", [ 9; 3], Pattern("g3", "1 2 3 4 3 2")),
        Part(Strings,  ".xx..x", [ 5; 3], Pattern("g3", "123")),
        Part(Bass,     "xxxxxx", [18; 3], Pattern("e2", "r - . | r - . | r - . | r . f")),
        Part(Shaker,   ".xxxxx", [ 7; 3], Beat(". . x . x o")),
        Part(Drum,     "...xx.", [12; 3], Beat("x | o")),
        Part(Snare,    "....x.", [ 8; 3], Beat(". x x | . . x o x . | . x x | . o o o x o")),
    ],
};

/// A tin soldiers' march in D, which goes on tiptoe until it is seen.
#[rustfmt::skip]
pub const DAY: Tune = Tune {
    seconds_per_bar: 2.05,
    echo: 3.0 / 16.0,
    sections: &[
        ["D | D/F# | G | D | Bm | E7 | Asus A | A7 | D | D7 | G | Gm | D/A | Em A7 | D | D",
         "a4 . d5 e5 f#5 - d5 .   | a5 - f#5 . d5 e5 f#5 . | g5 - b5 - a5 g5 e5 g5 | f#5 - d5 . |
          b4 . d5 e5 f#5 - b5 .   | g#5 - e5 . b4 d5 e5 .  | d5 e5 c#5 a4          | . . . . . e4 f#4 g4 |
          a4 . d5 e5 f#5 - d5 .   | a5 - f#5 . c5 d5 f#5 . | g5 - b5 - a5 g5 d5 g5 | bb5 - g5 e5 |
          f#5 . a5 f#5 d5 - f#5 . | e5 - g5 e5 c#5 - e5 .  | d5 - - - a4 . f#4 .   | d5 . . ."],
        ["G | A | F#m | Bm | Em | A7 | D | D7 | G | A | F#7 | Bm | G | E7 | Asus | A7",
         "b4 - - d5 - - g5 -  | e5 - - - . c#5 d5 e5  | f#5 - - c#5 - - a4 - | b4 . |
          g4 - - b4 - - e5 -  | c#5 - - - . a4 c#5 e5 | a5 - - f#5 - - e5 -  | d5 c5 |
          b4 - - d5 - - g5 -  | a5 - - - . e5 g5 a5   | a#5 - - f#5 - - e5 - | d5 - - - . b4 d5 f#5 |
          g5 - - f#5 - - d5 - | e5 - - d5 - - b4 -    | d5 e5                | c#5 . . ."],
        ["D | C | G/B | D | D | C | Bb | A",
         "d5 . d5 . a4 . d5 . | e5 . c5 . g4 - . . | b4 . d5 . g5 . f#5 e5 | f#5 d5 . . |
          d5 . d5 . a4 . d5 . | e5 . g5 . c5 - . . | d5 . f5 . bb5 . a5 g5 | a5 e5 c#5 ."],
        ["G | Em | C | D | G | Em | Am D | G A7",
         "d5 - b4 d5 | g5 - f#5 e5 | e5 - c5 e5 | a5 - - . | b5 - a5 g5 | e5 - g5 b4 | c5 e5 d5 f#5 | g5 - e5 c#5"],
    ],
    form:              "ABCADBCD",
    parts: &[
        Part(Marimba,  "x.x....x", [15, 15,  9], Melody(0)),
        Part(Flute,    ".x..x...", [12, 14, 17], Melody(0)),
        Part(MusicBox, "...x.x..", [ 9, 10,  8], Melody(1)),
        Part(Trumpet,  "x.xx.x.x", [ 0,  0, 16], Melody(0)),
        Part(Trumpet,  ".x..x.x.", [ 0,  0, 12], Melody(-1)),
        Part(Harp,     "x.xx...x", [ 0,  5,  6], Pattern("a3", ". . 123 . . . 123 . . . 123 . . . 123 .")),
        Part(Harp,     ".x..xxx.", [ 6,  8,  9], Pattern("a3", "1 3 2 4 . 3 2 3 | 1 3 2 4 . 5 4 3")),
        Part(Strings,  "xxxxxxxx", [ 0,  4,  4], Pattern("f#3", "123 123")),
        Part(Bass,     "xxxxxxxx", [14, 17, 19], Pattern("e2", "r . . . r . . . | r . . . f . . .")),
        Part(Bass,     "xxxxxxxx", [ 0,  0, 15], Pattern("e2", ". . f . . . f . | . . R . . . f r")),
        Part(Block,    "x.xx..x.", [ 9, 11,  0], Beat(". x . o | . . x . . o o .")),
        Part(Shaker,   "xxxxxxxx", [ 0,  8,  9], Beat("o . x o o . x . o . x o o o x .")),
        Part(Drum,     "xxxxxxxx", [ 0,  8, 17], Beat("x x | x . . o x . . .")),
        Part(Snare,    "xxxxxxxx", [ 0,  0, 14], Beat(". . o o x . . o . . o . x . o . | . . o o x . . . o . o o x . . . |
                                                      . . o o x . . o . . o . x . o . | . . o o x . o o x o o o x o x x")),
    ],
};

/// A boat song in B minor, for a music box under a lamp.
#[rustfmt::skip]
pub const NIGHT: Tune = Tune {
    seconds_per_bar: 1.7,
    echo: 1.0 / 3.0,
    sections: &[
        ["Bm | Bm | G | G | Em | Em7 | F#sus | F#7 | Bm | Bm/A | G | D | Em | F#7 | Bm | Bm",
         "f#5 - - d5 - c#5 | b4 - - . . f#4   | b4 - d5 f#5 - g5 | f#5 . |
          e5 - - g5 - f#5  | e5 - d5 b4 - -   | c#5 - - b4 - c#5 | a#4 . |
          f#5 - - d5 - c#5 | b4 - d5 f#5 - a5 | b5 - - a5 - g5   | f#5 - - . . d5 |
          e5 - g5 b4 - d5  | c#5 - - a#4 - c#5 | b4              | ."],
        ["G | A | D | Bm | C#dim | F#7 | Bm | B7 | Em | A7 | D | G | C | C | F#sus | F#7",
         "b4 - d5 g5 - -  | e5 - - . c#5 e5   | a5 - - f#5 - e5   | f#5 d5 |
          e5 - g5 e5 - d5 | c#5 - - . a#4 c#5 | f#5 - - d5 - b4   | d#5 . |
          e5 - g5 b5 - -  | a5 - - . e5 g5    | f#5 - a5 f#5 - e5 | d5 b4 |
          c5 - e5 g5 - -  | f#5 e5            | c#5               | ."],
        ["Bm | E | Bm | E | G | A | F#m | F#7",
         ". b4 d5 f#5 . . | g#5 e5 | . | . b4 e5 g#4 - - | . b4 d5 g5 . . | e5 c#5 | . a4 c#5 f#5 - - | e5 a#4"],
    ],
    form:              "ACBACBAC",
    parts: &[
        Part(MusicBox, "x....x..", [12, 13, 13], Melody(0)),
        Part(MusicBox, "......x.", [ 8,  9,  9], Melody(1)),
        Part(Marimba,  ".x..x...", [14, 15, 16], Melody(0)),
        Part(Flute,    "..x.....", [11, 13, 15], Melody(0)),
        Part(Flute,    "...x....", [13, 15,  7], Melody(-1)),
        Part(Trumpet,  "xxxxxxxx", [ 0,  0, 11], Melody(-1)),
        Part(Harp,     "..xx.x.x", [ 6,  0,  0], Pattern("f#3", "1 3 4 - - - | . 2 4 3 - -")),
        Part(Harp,     "xxxxxxxx", [ 0,  7,  7], Pattern("f#3", "1 3 4 5 4 3")),
        Part(Marimba,  "xxxxxxxx", [ 0,  0,  6], Pattern("b4", "1 . 1 2 . 1 3 . 1 2 . 1")),
        Part(Strings,  "xx.xx.xx", [ 3,  4,  4], Pattern("f#3", "123")),
        Part(Bass,     "xxxxxxxx", [12, 15, 16], Pattern("e2", "r - - . . .")),
        Part(Bass,     "xxxxxxxx", [ 0,  0, 14], Pattern("e2", ". . . r . f | . . . f R f")),
        Part(Drum,     "xxxxxxxx", [ 0, 12, 17], Beat("x o . . . . x o . . . .")),
        Part(Block,    "xxxxxxxx", [ 0,  9,  8], Beat(". . o . . x")),
        Part(Shaker,   "xxxxxxxx", [ 0,  0,  9], Beat("x . o o x . x . o o x o")),
        Part(Snare,    "xxxxxxxx", [ 0,  0, 12], Beat(". x | . . o x . o | . x | . . . . o o x . o o x o")),
    ],
};

/// A clockwork giant in D minor.
#[rustfmt::skip]
pub const BOSS: Tune = Tune {
    seconds_per_bar: 1.65,
    echo: 3.0 / 16.0,
    sections: &[
        ["Dm | Eb | Dm | C | Bb | Gm | Asus | A7",
         "a4 . . a4 . . d5 . | bb4 . . bb4 . . g4 . | a4 . . a4 . . f5 . | e5 . . c5 . . g4 . |
          f4 bb4 d5 f5       | g4 bb4 d5 g5         | e5 d5              | c#5 . e5 . g5 . a5 ."],
        ["Dm | Dm | Bb | A | Dm | Dm | Eb | A7",
         "d5 - - a4 d5 . f5 . | e5 d5 c#5 d5 a4 - - . | bb4 - - d5 f5 . bb5 .  | a5 - g5 f5 e5 - - . |
          d5 - - a4 d5 . f5 . | a5 g5 f5 g5 a5 - d5 . | g5 - - eb5 bb4 . eb5 . | e5 c#5 a4 ."],
        ["Gm | Dm | Bb C | F | Gm | Dm | E7 | A",
         "g5 - - - bb5 - a5 g5  | f5 - d5 .  | d5 f5 e5 g5   | a5 - - . |
          bb5 - - - g5 - a5 bb5 | a5 - f5 d5 | e5 g#5 b5 g#5 | a5 . a5 . a5 - . ."],
        ["Bb | C | Am | Dm | Bb | C | Asus | A7",
         "f5 - - d5 - - f5 -  | g5 - - e5 - - g5 - | a5 - c6 e5 | f5 - d5 . |
          f5 - - d5 - - bb5 - | g5 - - e5 - - c6 - | a5         | g5 e5 c#5 a4"],
    ],
    form:              "ABBCABDCBD",
    parts: &[
        Part(Trumpet,  "xx..x.x.xx", [ 7,  9, 11], Melody(-1)),
        Part(Trumpet,  "x.xxx.x.xx", [ 0,  6, 14], Melody(0)),
        Part(Marimba,  "x.x..x....", [12, 12,  9], Melody(0)),
        Part(Flute,    "...x...x..", [13, 14, 13], Melody(0)),
        Part(MusicBox, ".....x.x..", [ 6,  8,  9], Melody(1)),
        Part(Harp,     ".xxx.xxxxx", [ 0,  6,  8], Pattern("a3", "1 2 3 2 4 2 3 2 1 2 3 2 4 3 2 3")),
        Part(Strings,  "x..xx.xx.x", [ 3,  4,  4], Pattern("f3", "123 123")),
        Part(Bass,     "xxxxxxxxxx", [13, 16, 18], Pattern("d2", "r . . r . . r .")),
        Part(Bass,     "xxxxxxxxxx", [ 0,  8, 13], Pattern("d2", ". r R . r R . f")),
        Part(Block,    "xxxxxxxxxx", [10, 10,  8], Beat("x o x o")),
        Part(Shaker,   ".xxx.xxxxx", [ 0,  7,  9], Beat("x o o o x o o o x o o o x o x o")),
        Part(Drum,     "xxxxxxxxxx", [ 8, 12, 16], Beat("x . . x . . x . | x . . x . o x o")),
        Part(Snare,    "xxxxx.xxxx", [ 0,  0, 15], Beat(". x . x | . . x . . o x o | . x . x | . . . . x . o o x o x o x x x x")),
    ],
};
