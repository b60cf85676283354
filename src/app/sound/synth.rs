//! Every sound, made from sweeps, filtered noise and a few notes.

use std::f32::consts::TAU;

pub const SAMPLE_RATE: u32 = 44_100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clip {
    Shot,
    DryFire,
    Bounce,
    Thud,
    Clang,
    Deflect,
    Crack,
    Splinter,
    Boom,
    Tread,
    Beep,
    Fuse,
    Pickup,
    Siren,
    Alert,
    Charge,
    Radio,
    Tick,
    Confirm,
    Start,
    Won,
    Lost,
    Whoosh,
    Whistle,
    Sizzle,
    Click,
    Grind,
    Glass,
    Ambush,
    Bank,
    Kill,
    Glance,
    Call,
    Alarm,
    WindUp,
    Rush,
    Exposed,
    Ping,
}

#[derive(Clone, Copy)]
enum Waveform {
    Sine,
    /// A few odd harmonics: a toy trumpet.
    Reed,
    /// The pitch is the cut-off of a low-pass filter.
    Noise,
}

/// Start and length in seconds, first and last pitch in hertz, and loudness.
type Layer = (Waveform, f32, f32, [f32; 2], f32);

/// Notes of `(semitones above middle C, beats)`.
fn tune(beat: f32, notes: &[(i32, f32)]) -> Vec<Layer> {
    let mut start = 0.0;
    let note = |(semitones, beats): &(i32, f32)| {
        let (pitch, length) = (261.63 * 2f32.powf(*semitones as f32 / 12.0), beats * beat);
        start += length;
        [
            (Waveform::Reed, start - length, length * 1.9, [pitch; 2], 0.3),
            (Waveform::Sine, start - length, length * 1.9, [pitch / 2.0; 2], 0.22),
        ]
    };
    notes.iter().flat_map(note).collect()
}

impl Clip {
    #[rustfmt::skip]
    pub const ALL: [Self; 38] = {
        use Clip::*;
        [
            Shot, DryFire, Bounce, Thud, Clang, Deflect, Crack, Splinter, Boom, Tread, Beep,
            Fuse, Pickup, Siren, Alert, Charge, Radio, Tick, Confirm, Start, Won, Lost,
            Whoosh, Whistle, Sizzle, Click, Grind, Glass, Ambush, Bank, Kill, Glance, Call,
            Alarm, WindUp, Rush, Exposed, Ping,
        ]
    };

    #[rustfmt::skip]
    fn layers(self) -> Vec<Layer> {
        use Waveform::*;
        match self {
            Self::Shot => vec![(Sine, 0.0, 0.22, [260.0, 45.0], 0.6), (Noise, 0.0, 0.2, [5000.0, 300.0], 0.45)],
            Self::DryFire => vec![(Noise, 0.0, 0.03, [4000.0; 2], 0.25), (Reed, 0.04, 0.04, [300.0, 220.0], 0.2)],
            Self::Bounce => vec![(Sine, 0.0, 0.16, [1700.0, 900.0], 0.28), (Noise, 0.0, 0.03, [7000.0; 2], 0.2)],
            Self::Thud => vec![(Sine, 0.0, 0.1, [170.0, 70.0], 0.4), (Noise, 0.0, 0.12, [1400.0, 300.0], 0.3)],
            Self::Clang => vec![
                (Sine, 0.0, 0.3, [523.0; 2], 0.28), (Sine, 0.0, 0.22, [1270.0; 2], 0.2),
                (Sine, 0.0, 0.15, [140.0, 60.0], 0.4), (Noise, 0.0, 0.12, [6000.0, 900.0], 0.35),
            ],
            Self::Deflect => vec![(Sine, 0.0, 0.3, [700.0, 1500.0], 0.25), (Sine, 0.0, 0.3, [1060.0, 2260.0], 0.14)],
            Self::Crack => vec![(Noise, 0.0, 0.09, [3200.0, 900.0], 0.5), (Sine, 0.0, 0.08, [330.0, 190.0], 0.4)],
            Self::Splinter => vec![
                (Noise, 0.0, 0.3, [4200.0, 500.0], 0.55), (Sine, 0.0, 0.14, [210.0, 80.0], 0.45),
                (Sine, 0.11, 0.05, [480.0, 400.0], 0.25), (Sine, 0.19, 0.05, [370.0, 310.0], 0.2),
                (Sine, 0.3, 0.05, [560.0, 470.0], 0.12),
            ],
            Self::Boom => vec![(Sine, 0.0, 0.7, [120.0, 28.0], 0.7), (Noise, 0.0, 1.1, [2600.0, 70.0], 0.7)],
            Self::Tread => vec![(Noise, 0.0, 0.09, [520.0, 260.0], 0.13), (Reed, 0.0, 0.13, [62.0; 2], 0.08)],
            Self::Beep => vec![(Reed, 0.0, 0.09, [1175.0; 2], 0.2)],
            Self::Fuse => [0.0, 0.08, 0.16, 0.24].map(|start| (Reed, start, 0.06, [1760.0; 2], 0.22)).into(),
            Self::Pickup => tune(0.055, &[(12, 1.0), (16, 1.0), (19, 1.0), (24, 3.0)]),
            Self::Siren => [0.0, 0.38].map(|start| (Reed, start, 0.6, [330.0, 560.0], 0.28)).into(),
            Self::Alert => vec![(Reed, 0.0, 0.08, [620.0; 2], 0.18), (Reed, 0.07, 0.14, [880.0; 2], 0.18)],
            Self::Charge => (0..6u8).map(f32::from).map(|n| (Sine, n * 0.11, 0.13, [900.0 + n * 170.0; 2], 0.17)).collect(),
            Self::Radio => vec![(Noise, 0.0, 0.05, [3000.0; 2], 0.14), (Reed, 0.04, 0.07, [784.0; 2], 0.2), (Reed, 0.11, 0.1, [1047.0; 2], 0.2)],
            Self::Ping => vec![(Sine, 0.0, 0.12, [1175.0; 2], 0.22), (Sine, 0.09, 0.5, [1760.0; 2], 0.22), (Sine, 0.3, 0.4, [1760.0; 2], 0.07)],
            Self::Tick => vec![(Sine, 0.0, 0.05, [880.0, 760.0], 0.2)],
            Self::Confirm => tune(0.05, &[(7, 1.0), (14, 2.0)]),
            Self::Start => tune(0.1, &[(2, 1.0), (2, 0.5), (2, 0.5), (9, 1.0), (7, 1.0), (14, 3.0)]),
            Self::Won => tune(0.12, &[(2, 1.0), (6, 1.0), (9, 1.0), (11, 1.5), (9, 0.5), (13, 1.0), (14, 5.0)]),
            Self::Lost => tune(0.2, &[(5, 1.0), (4, 1.0), (1, 1.0), (-2, 1.5), (-3, 4.0)]),
            Self::Whoosh => vec![(Sine, 0.0, 0.1, [320.0, 120.0], 0.4), (Noise, 0.0, 0.5, [700.0, 4500.0], 0.25)],
            Self::Whistle => vec![
                (Sine, 0.0, 0.2, [150.0, 50.0], 0.45),
                (Sine, 0.15, 1.1, [2100.0, 1300.0], 0.1), (Sine, 0.6, 1.1, [1730.0, 800.0], 0.14),
            ],
            Self::Sizzle => vec![(Sine, 0.0, 0.07, [600.0, 200.0], 0.35), (Noise, 0.02, 1.0, [7000.0, 4500.0], 0.2)],
            Self::Click => vec![(Noise, 0.0, 0.02, [5000.0; 2], 0.25), (Sine, 0.03, 0.05, [900.0, 500.0], 0.25)],
            Self::Grind => (0..7u8).map(|n| (Noise, f32::from(n) * 0.07, 0.1, [900.0, 300.0], 0.25))
                .chain([(Reed, 0.0, 0.7, [70.0, 90.0], 0.25), (Sine, 0.52, 0.2, [130.0, 55.0], 0.5)]).collect(),
            Self::Glass => vec![
                (Noise, 0.0, 0.14, [7000.0, 3000.0], 0.35), (Sine, 0.0, 0.2, [3140.0; 2], 0.14),
                (Sine, 0.08, 0.15, [4230.0; 2], 0.1), (Sine, 0.17, 0.15, [2610.0; 2], 0.1),
            ],
            Self::Ambush => [tune(0.05, &[(14, 1.0), (21, 3.0)]), vec![(Sine, 0.0, 0.2, [160.0, 50.0], 0.5)]].concat(),
            // The whine of a ricochet, and then bells that climb the music's D major chord.
            Self::Bank => [(0.06, 1174.7), (0.12, 1480.0), (0.18, 1760.0), (0.26, 2349.3)].into_iter()
                .flat_map(|(start, pitch)| [(Sine, start, 0.6, [pitch; 2], 0.13), (Sine, start, 0.15, [pitch * 2.76; 2], 0.04)])
                .chain([(Sine, 0.0, 0.1, [900.0, 2600.0], 0.2), (Sine, 0.0, 0.18, [160.0, 50.0], 0.4), (Noise, 0.0, 0.05, [7000.0, 2000.0], 0.2)])
                .collect(),
            // A crack, a boom, and the turret as it lands and bounces.
            Self::Kill => vec![
                (Noise, 0.0, 0.06, [8000.0, 3000.0], 0.25), (Sine, 0.0, 0.55, [150.0, 32.0], 0.65), (Noise, 0.0, 0.9, [3000.0, 80.0], 0.6),
                (Sine, 0.88, 0.14, [415.0; 2], 0.12), (Sine, 0.88, 0.09, [1010.0; 2], 0.07), (Sine, 1.19, 0.1, [440.0; 2], 0.06),
            ],
            // A dead knock on steel, and the whine of the shell as it tumbles away.
            Self::Glance => vec![
                (Noise, 0.0, 0.03, [8000.0; 2], 0.25), (Sine, 0.0, 0.07, [740.0; 2], 0.25), (Sine, 0.0, 0.06, [1130.0; 2], 0.15),
                (Sine, 0.02, 0.5, [3100.0, 1100.0], 0.12), (Sine, 0.02, 0.5, [3140.0, 1130.0], 0.09),
            ],
            Self::Call => vec![(Reed, 0.0, 0.08, [587.0; 2], 0.13)],
            // A two-tone horn, unlike the rising siren of a wave of tanks.
            Self::Alarm => [(0.0, 880.0), (0.17, 622.0), (0.34, 880.0), (0.51, 622.0)].map(|(start, pitch)| (Reed, start, 0.34, [pitch; 2], 0.24)).into(),
            // An engine that revs, in strokes that come ever faster, for as long as a boss shows its attack.
            Self::WindUp => (0..11u8).map(|n| f32::from(n) / 11.0)
                .map(|done| (Reed, 1.3 * done.powf(0.75), 0.22, [90.0 + 170.0 * done, 120.0 + 230.0 * done], 0.16 + 0.14 * done)).collect(),
            Self::Rush => vec![(Reed, 0.0, 1.2, [130.0, 70.0], 0.35), (Noise, 0.0, 1.2, [1500.0, 250.0], 0.4)],
            // Plates that drop, steam, and two bright notes that say: now.
            Self::Exposed => [
                vec![(Sine, 0.0, 0.25, [130.0, 45.0], 0.5), (Sine, 0.05, 0.12, [415.0; 2], 0.15), (Noise, 0.05, 0.8, [6500.0, 2500.0], 0.16)],
                [(0.2, 880.0), (0.32, 1174.7)].map(|(start, pitch)| (Sine, start, 0.4, [pitch; 2], 0.2)).into(),
            ].concat(),
        }
    }

    pub fn render(self) -> Vec<f32> {
        let (mut samples, mut dice) = (Vec::new(), fastrand::Rng::with_seed(self as u64));
        let count = |seconds: f32| (seconds * SAMPLE_RATE as f32) as usize;
        for (wave, start, length, [first, last], loudness) in self.layers() {
            samples.resize(samples.len().max(count(start) + count(length)), 0.0);
            let (mut phase, mut filtered) = (0.0f32, 0.0);
            for (index, sample) in samples[count(start)..][..count(length)].iter_mut().enumerate() {
                let done = index as f32 / count(length) as f32;
                let turn = TAU * first * (last / first).powf(done) / SAMPLE_RATE as f32;
                phase = (phase + turn) % TAU;
                let value = match wave {
                    Waveform::Sine => phase.sin(),
                    Waveform::Reed => phase.sin() + (3.0 * phase).sin() / 3.5 + (5.0 * phase).sin() / 8.0,
                    Waveform::Noise => {
                        filtered += (dice.f32() * 2.0 - 1.0 - filtered) * turn.min(1.0);
                        filtered / turn.min(1.0).sqrt()
                    }
                };
                // A short rise and a fall to nothing, so that nothing clicks.
                *sample += value * loudness * (index as f32 / 90.0).min(1.0) * (1.0 - done).powi(2);
            }
        }
        samples.into_iter().map(f32::tanh).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_clip_is_audible_and_starts_and_ends_in_silence() {
        for (index, clip) in Clip::ALL.into_iter().enumerate() {
            let samples = clip.render();
            let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
            assert_eq!(clip as usize, index);
            assert!((0.05..1.0).contains(&peak), "{clip:?} peaks at {peak}");
            assert!(samples[0].abs() + samples[samples.len() - 1].abs() < 0.001, "{clip:?} clicks");
        }
    }
}
