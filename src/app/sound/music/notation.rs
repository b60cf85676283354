//! How the score is written, and the notes that a bar of it stands for.
//!
//! `|` divides bars, and the words of a bar share its time evenly. `.` is a rest, and `-` holds the
//! word before. A melody's words are notes such as `f#5`, where `c4` is middle C. Chords are such as
//! `Bb`, `F#m7` or `D/A`. A pattern repeats, follows the chords, and plays each letter of a word at once:
//!
//! | Letter | Plays |
//! |---|---|
//! | `1` to `9` | That note of the chord, counting up from the pattern's lowest note |
//! | `r`, `f`, `R` | The chord's bass note, its fifth, and the bass note an octave up |
//! | `x`, `o` | A drum, hard and soft |

use super::instruments::Instrument;

pub struct Tune {
    pub seconds_per_bar: f32,
    /// The share of a bar after which the melody echoes.
    pub echo: f32,
    /// The chords and the melody of sections A, B and so on.
    pub sections: &'static [[&'static str; 2]],
    /// The order in which they are played, round and round.
    pub form: &'static str,
    pub parts: &'static [Part],
}

/// Who plays; an `x` for each section of the form in which they do; how loudly while the squad is
/// unseen, hunted and noticed; and what.
pub struct Part(pub Instrument, pub &'static str, pub [u8; 3], pub Line);

pub enum Line {
    /// Moved by so many octaves.
    Melody(i32),
    /// With its lowest note.
    Pattern(&'static str, &'static str),
    Beat(&'static str),
}

pub struct Note {
    pub part: &'static Part,
    pub pitch: Option<i32>,
    /// In bars, as is `length`.
    pub start: f32,
    pub length: f32,
    pub stress: f32,
    pub is_echo: bool,
}

const CHORDS: [(&str, &[i32]); 6] = [
    ("", &[0, 4, 7]),
    ("m", &[0, 3, 7]),
    ("7", &[0, 4, 7, 10]),
    ("m7", &[0, 3, 7, 10]),
    ("sus", &[0, 5, 7]),
    ("dim", &[0, 3, 6]),
];

/// The semitones above C of the note that `word` begins with, and the rest of the word.
fn name(word: &str) -> (i32, &str) {
    let natural = "c d ef g a b".find(&word[..1].to_ascii_lowercase()).expect("a note's name") as i32;
    match word.as_bytes().get(1) {
        Some(b'#') => (natural + 1, &word[2..]),
        Some(b'b') => (natural - 1, &word[2..]),
        _ => (natural, &word[1..]),
    }
}

fn pitch(word: &str) -> i32 {
    let (semitones, octave) = name(word);
    semitones + 12 * (1 + octave.parse::<i32>().expect("an octave"))
}

/// What a pattern's letter means under `chord`.
fn chord_note(letter: char, chord: &str, lowest: i32) -> i32 {
    let (chord, bass) = chord.split_once('/').unwrap_or((chord, chord));
    let ((root, kind), (bass, _)) = (name(chord), name(bass));
    let (_, steps) = CHORDS.iter().find(|(known, _)| *known == kind).expect("a kind of chord");
    let placed = |semitones: i32| lowest + (semitones - lowest).rem_euclid(12);
    let mut rising = (lowest..).filter(|pitch| steps.contains(&(pitch - root).rem_euclid(12)));
    match letter {
        'r' => placed(bass),
        'R' => placed(bass) + 12,
        'f' => placed(root + steps[2]),
        _ => {
            letter.to_digit(10).and_then(|count| rising.nth(count as usize - 1)).expect("a pattern's letter")
        }
    }
}

/// The words of one bar that are not rests, each with its start and length.
fn words(line: &str, bar: usize) -> Vec<(&str, f32, f32)> {
    let words: Vec<_> = line.split('|').cycle().nth(bar).unwrap_or_default().split_whitespace().collect();
    let share = |count: usize| count as f32 / words.len() as f32;
    let held = |index: usize| words[index + 1..].iter().take_while(|word| **word == "-").count();
    let sounded = words.iter().enumerate().filter(|(_, word)| !matches!(**word, "." | "-"));
    sounded.map(|(index, word)| (*word, share(index), share(1 + held(index)))).collect()
}

impl Tune {
    /// `place` counts along the form.
    fn section(&self, place: usize) -> [&'static str; 2] {
        self.sections[usize::from(self.form.as_bytes()[place] - b'A')]
    }

    pub fn bars(&self, place: usize) -> usize {
        self.section(place)[0].split('|').count()
    }

    pub fn notes(&self, place: usize, bar: usize) -> Vec<Note> {
        let [chords, melody] = self.section(place);
        let (chords, mut notes) = (words(chords, bar), Vec::new());
        for part @ Part(.., line) in self.parts.iter().filter(|part| part.1.as_bytes()[place] == b'x') {
            let written = match line {
                Line::Melody(_) => melody,
                Line::Pattern(_, written) | Line::Beat(written) => written,
            };
            for (word, start, length) in words(written, bar) {
                let stress = if (start * 2.0).fract() == 0.0 { 1.0 } else { 0.85 };
                let note = Note { part, pitch: None, start, length, stress, is_echo: false };
                match line {
                    Line::Melody(octaves) => {
                        let note = Note { pitch: Some(pitch(word) + 12 * octaves), ..note };
                        let echo = Note { start: start + self.echo, length: length.min(self.echo), ..note };
                        notes.extend([note, Note { stress: 0.2, is_echo: true, ..echo }]);
                    }
                    Line::Pattern(lowest, _) => {
                        let (chord, ..) = chords.iter().rfind(|chord| chord.1 <= start).expect("a chord");
                        let pitches = word.chars().map(|letter| chord_note(letter, chord, pitch(lowest)));
                        notes.extend(pitches.map(|pitch| Note { pitch: Some(pitch), ..note }));
                    }
                    Line::Beat(_) => {
                        notes.push(Note { stress: if word == "o" { 0.4 } else { stress }, ..note })
                    }
                }
            }
        }
        notes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::sound::music::Theme;

    #[test]
    fn words_mean_what_the_table_says() {
        assert_eq!(["c4", "f#5", "bb4", "b4"].map(pitch), [60, 78, 70, 71]);
        assert_eq!(words("x | a - . b", 3), [("a", 0.0, 0.5), ("b", 0.75, 0.25)]);
        let notes = |chord| ['1', '2', '3', '4', 'r', 'f', 'R'].map(|letter| chord_note(letter, chord, 60));
        assert_eq!(notes("G/B"), [62, 67, 71, 74, 71, 62, 83]);
        assert_eq!(notes("Bbm7"), [61, 65, 68, 70, 70, 65, 82]);
    }

    #[test]
    fn the_score_adds_up() {
        for tune in Theme::ALL.map(Theme::tune) {
            assert!(tune.parts.iter().all(|part| part.1.len() == tune.form.len()), "{}", tune.form);
            for place in 0..tune.form.len() {
                let melody = tune.section(place)[1];
                assert_eq!(melody.split('|').count(), tune.bars(place), "{melody}");
                let counts = || melody.split('|').map(|bar| bar.split_whitespace().count());
                assert!(counts().all(|count| counts().max().unwrap() % count == 0), "{melody}");
                assert!((0..tune.bars(place)).all(|bar| !tune.notes(place, bar).is_empty()));
            }
        }
    }
}
