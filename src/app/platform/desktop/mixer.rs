//! Adds the playing sounds together for the sound device.

use crate::app::sound::Voice;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

const MOST_VOICES: usize = 32;

pub struct Speaker {
    voices: SyncSender<Voice>,
    _device: super::output::Device,
}

impl Speaker {
    /// With no sound device, it is silent.
    pub fn new(clips: Vec<Vec<f32>>) -> Self {
        let (voices, incoming) = sync_channel(MOST_VOICES);
        Self { voices, _device: super::output::open(Mixer { clips, incoming, playing: Vec::new() }) }
    }

    pub fn play(&self, voice: Voice) {
        // It fails only when nothing is listening, or more is playing than could be heard.
        self.voices.try_send(voice).ok();
    }
}

pub struct Mixer {
    clips: Vec<Vec<f32>>,
    incoming: Receiver<Voice>,
    /// Each with how many samples of its clip are done.
    playing: Vec<(Voice, f32)>,
}

impl Mixer {
    /// Left and right, interleaved.
    pub fn fill(&mut self, samples: &mut [f32]) {
        self.playing.extend(self.incoming.try_iter().map(|voice| (voice, 0.0)));
        self.playing.drain(..self.playing.len().saturating_sub(MOST_VOICES));
        samples.fill(0.0);
        self.playing.retain_mut(|(voice, at)| {
            let (right, left) = ((voice.pan + 1.0) * std::f32::consts::FRAC_PI_4).sin_cos();
            samples.chunks_exact_mut(2).all(|frame| {
                let Some([now, next]) = self.clips[voice.clip].get(*at as usize..*at as usize + 2) else {
                    return false;
                };
                let sample = (now + (next - now) * at.fract()) * voice.gain;
                frame[0] += sample * left;
                frame[1] += sample * right;
                *at += voice.rate;
                true
            })
        });
        samples.iter_mut().for_each(|sample| *sample = sample.tanh());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_voice_is_panned_pitched_and_then_dropped() {
        let (voices, incoming) = sync_channel(1);
        let mut mixer = Mixer { clips: vec![vec![0.1; 8]], incoming, playing: Vec::new() };
        voices.send(Voice { clip: 0, gain: 0.5, pan: -1.0, rate: 2.0 }).unwrap();
        let mut samples = [1.0; 12];
        mixer.fill(&mut samples);
        assert_eq!(
            samples.map(|sample| (sample * 100.0).round() as i32),
            [5, 0, 5, 0, 5, 0, 5, 0, 0, 0, 0, 0]
        );
        assert!(mixer.playing.is_empty());
    }
}
