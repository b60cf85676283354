//! The band. Each instrument is one note, made of fading partials and hiss, which the speaker plays
//! faster or slower for the other notes.

use crate::app::sound::{Clip, SAMPLE_RATE, Voice};
use glam::Vec2;
use std::f32::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Instrument {
    MusicBox,
    Marimba,
    Flute,
    Trumpet,
    Harp,
    Strings,
    Bass,
    Drum,
    Snare,
    Shaker,
    Block,
}

struct Recipe {
    /// As in MIDI, where 60 is middle C.
    pitch: i32,
    seconds: f32,
    /// Seconds in which the lowest partial rises. Higher ones take longer, so the tone opens.
    attack: f32,
    /// Seconds for which it sounds on after a note's written end.
    ring: f32,
    /// From -1, left, to 1.
    pan: f32,
    /// A multiple of the pitch, its loudness, and the seconds in which it falls to about a third.
    partials: &'static [[f32; 3]],
    /// The same for a band of noise.
    hiss: Option<[f32; 3]>,
}

impl Instrument {
    pub const ALL: [Self; 11] = {
        use Instrument::*;
        [MusicBox, Marimba, Flute, Trumpet, Harp, Strings, Bass, Drum, Snare, Shaker, Block]
    };

    /// Two partials that are nearly the same beat slowly, which keeps a long note alive.
    #[rustfmt::skip]
    fn recipe(self) -> Recipe {
        let struck = Recipe { pitch: 72, seconds: 0.3, attack: 0.001, ring: 1.0, pan: 0.0, partials: &[], hiss: None };
        match self {
            Self::MusicBox => Recipe { pitch: 79, seconds: 1.6, ring: 0.35, pan: 0.25,
                partials: &[[1.0, 0.8, 0.55], [2.0, 0.2, 0.3], [4.0, 0.1, 0.12], [6.27, 0.1, 0.04]], ..struck },
            Self::Marimba => Recipe { seconds: 1.0, ring: 0.3, pan: -0.25,
                partials: &[[1.0, 1.0, 0.24], [4.0, 0.35, 0.05], [9.9, 0.1, 0.015]], ..struck },
            Self::Flute => Recipe { pitch: 76, seconds: 2.2, attack: 0.025, ring: 0.0, pan: -0.15,
                partials: &[[1.0, 0.55, 2.5], [1.007, 0.06, 3.0], [2.0, 0.16, 1.5], [3.0, 0.07, 1.0]],
                hiss: Some([3.0, 0.06, 0.08]) },
            Self::Trumpet => Recipe { seconds: 2.0, attack: 0.01, ring: -0.04, pan: 0.15,
                partials: &[[1.0, 0.42, 2.0], [2.0, 0.33, 1.4], [2.008, 0.06, 2.0], [3.0, 0.24, 1.0],
                    [4.0, 0.15, 0.7], [5.0, 0.09, 0.5], [6.0, 0.05, 0.35], [7.0, 0.03, 0.25]], ..struck },
            Self::Harp => Recipe { pitch: 64, seconds: 1.3, attack: 0.002, ring: 0.05, pan: 0.45,
                partials: &[[1.0, 0.7, 0.4], [2.0, 0.36, 0.25], [3.0, 0.2, 0.15], [4.0, 0.1, 0.1],
                    [5.0, 0.07, 0.06], [7.0, 0.04, 0.04]], ..struck },
            Self::Strings => Recipe { pitch: 66, seconds: 2.4, attack: 0.12, ring: 0.05, pan: -0.4,
                partials: &[[0.999, 0.45, 5.0], [1.003, 0.15, 5.0], [1.997, 0.12, 4.0], [2.003, 0.2, 4.0],
                    [3.0, 0.12, 3.0], [4.005, 0.06, 3.0], [4.995, 0.04, 2.0]], ..struck },
            // Rich in overtones, since a phone's speaker cannot play the note itself.
            Self::Bass => Recipe { pitch: 45, seconds: 1.5, attack: 0.004, ring: 0.0,
                partials: &[[1.0, 0.65, 0.7], [2.0, 0.42, 0.45], [3.0, 0.26, 0.28], [4.0, 0.15, 0.18],
                    [5.0, 0.09, 0.12], [6.0, 0.05, 0.08]], ..struck },
            Self::Drum => Recipe { pitch: 38, seconds: 0.45,
                partials: &[[1.0, 0.8, 0.09], [1.59, 0.4, 0.05], [2.3, 0.3, 0.03], [3.6, 0.2, 0.015]],
                hiss: Some([14.0, 0.2, 0.01]), ..struck },
            Self::Snare => Recipe { pitch: 57, pan: -0.15,
                partials: &[[1.0, 0.4, 0.03], [1.6, 0.25, 0.02]], hiss: Some([14.0, 0.9, 0.05]), ..struck },
            Self::Shaker => Recipe { seconds: 0.15, attack: 0.006, pan: 0.5, hiss: Some([14.0, 1.0, 0.025]), ..struck },
            Self::Block => Recipe { pitch: 81, seconds: 0.15, pan: -0.5,
                partials: &[[1.0, 0.8, 0.022], [2.57, 0.3, 0.01]], ..struck },
        }
    }

    /// A drum needs no pitch. The speaker has the instruments after the effects.
    pub fn voice(self, pitch: Option<i32>, start: f64, seconds: f32, gain: f32) -> Voice {
        let recipe = self.recipe();
        let rate = pitch.map_or(1.0, |pitch| interval(pitch - recipe.pitch));
        let clip = Clip::ALL.len() + self as usize;
        Voice { clip, gain, pan: recipe.pan, rate, start, hold: seconds + recipe.ring }
    }

    pub fn render(self) -> Vec<f32> {
        let Recipe { pitch, seconds, attack, partials, hiss, .. } = self.recipe();
        let per_second = SAMPLE_RATE as f32;
        let turn = TAU * 440.0 * interval(pitch - 69) / per_second;
        let kept = |seconds: f32| (-1.0 / (seconds * per_second)).exp();
        let mut samples = vec![0.0; (seconds * per_second) as usize];
        let mut add = |wave: &mut dyn FnMut() -> f32, attack: f32, mut loudness: f32, decay: f32| {
            let (rise, fall, mut risen) = (1.0 - kept(attack), kept(decay), 0.0);
            for sample in samples.iter_mut().take((10.0 * decay * per_second) as usize) {
                *sample += wave() * loudness * risen;
                (loudness, risen) = (loudness * fall, risen + (1.0 - risen) * rise);
            }
        };
        for &[multiple, loudness, decay] in partials {
            // Turning an arrow is much quicker than taking a sine.
            let (step, mut arrow) = (Vec2::from_angle(turn * multiple), Vec2::X);
            let sine = &mut || {
                arrow = step.rotate(arrow);
                arrow.y
            };
            add(sine, attack * multiple.sqrt(), loudness, decay);
        }
        if let Some([multiple, loudness, decay]) = hiss {
            let (mut dice, mut low, mut lower) = (fastrand::Rng::with_seed(self as u64), 0.0, 0.0);
            let follow = 1.0 - (-turn * multiple).exp();
            let noise = &mut || {
                low += (dice.f32() * 2.0 - 1.0 - low) * follow;
                lower += (low - lower) * follow;
                2.0 * (low - lower)
            };
            add(noise, attack, loudness, decay);
        }
        let tail = samples.len() / 4;
        for (index, sample) in samples.iter_mut().rev().take(tail).enumerate() {
            *sample *= index as f32 / tail as f32;
        }
        samples
    }
}

/// The ratio of two pitches.
fn interval(semitones: i32) -> f32 {
    (semitones as f32 / 12.0).exp2()
}
