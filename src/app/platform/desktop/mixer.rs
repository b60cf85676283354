//! Adds the playing sounds together for the sound device.

use crate::app::sound::{SAMPLE_RATE, Voice};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};

/// With the notes that wait for their moment.
const MOST_VOICES: usize = 96;
/// The gain at which a voice that is dying away is dropped.
const INAUDIBLE: f32 = 0.0001;

pub struct Speaker {
    clips: Sender<Vec<f32>>,
    voices: SyncSender<Voice>,
    frames_done: Arc<AtomicU64>,
}

impl Speaker {
    /// With no sound device, it is silent.
    pub fn new() -> Self {
        Self::on_device(Vec::new(), super::output::open)
    }

    /// The device is never closed, and ends with the program. On Windows, closing it waits for its next
    /// buffer, which never comes if it has been unplugged.
    fn on_device<Device>(clips: Vec<Vec<f32>>, open: impl FnOnce(Mixer) -> Device) -> Self {
        let (speaker, mixer) = Self::unplugged(clips);
        std::mem::forget(open(mixer));
        speaker
    }

    /// With the mixer that a device would take its samples from.
    pub fn unplugged(clips: Vec<Vec<f32>>) -> (Self, Mixer) {
        let ((more_clips, new_clips), (voices, new_voices)) = (channel(), sync_channel(MOST_VOICES));
        let frames_done = Arc::new(AtomicU64::new(0));
        let mixer =
            Mixer { clips, new_clips, new_voices, playing: Vec::new(), frames_done: frames_done.clone() };
        (Self { clips: more_clips, voices, frames_done }, mixer)
    }

    pub fn add(&self, clip: Vec<f32>) {
        self.clips.send(clip).ok();
    }

    /// The seconds for which it has played, if it has begun.
    pub fn clock(&self) -> Option<f64> {
        let frames = self.frames_done.load(Relaxed);
        (frames > 0).then(|| frames as f64 / f64::from(SAMPLE_RATE))
    }

    pub fn play(&self, voice: Voice) {
        // It fails only when nothing is listening, or more is playing than could be heard.
        self.voices.try_send(voice).ok();
    }
}

pub struct Mixer {
    clips: Vec<Vec<f32>>,
    new_clips: Receiver<Vec<f32>>,
    new_voices: Receiver<Voice>,
    /// Each with how many frames of it are done.
    playing: Vec<(Voice, u32)>,
    frames_done: Arc<AtomicU64>,
}

impl Mixer {
    /// Left and right, interleaved.
    pub fn fill(&mut self, samples: &mut [f32]) {
        self.playing.extend(self.new_voices.try_iter().map(|voice| (voice, 0)));
        self.playing.drain(..self.playing.len().saturating_sub(MOST_VOICES));
        // After the voices, so that each finds its clip.
        self.clips.extend(self.new_clips.try_iter());
        samples.fill(0.0);
        let frames = samples.as_chunks_mut().0;
        let first = self.frames_done.fetch_add(frames.len() as u64, Relaxed);
        self.playing.retain_mut(|(voice, done)| {
            let wait = ((voice.start * f64::from(SAMPLE_RATE)) as u64).saturating_sub(first);
            frames
                .get_mut(wait as usize..)
                .is_none_or(|frames| add(voice, done, &self.clips[voice.clip], frames))
        });
        samples.iter_mut().for_each(|sample| *sample = sample.tanh());
    }
}

/// Returns whether there is more of the voice.
fn add(voice: &mut Voice, done: &mut u32, clip: &[f32], frames: &mut [[f32; 2]]) -> bool {
    let (right, left) = ((voice.pan + 1.0) * std::f32::consts::FRAC_PI_4).sin_cos();
    let held = (voice.hold * SAMPLE_RATE as f32) as u32;
    let fall = 1.0 - 1.0 / (Voice::RELEASE * SAMPLE_RATE as f32);
    for frame in frames {
        let at = f64::from(*done) * f64::from(voice.rate);
        let index = at as usize;
        if index + 1 >= clip.len() {
            return false;
        }
        let sample =
            (clip[index] + (clip[index + 1] - clip[index]) * (at - index as f64) as f32) * voice.gain;
        frame[0] += sample * left;
        frame[1] += sample * right;
        *done += 1;
        if *done > held {
            voice.gain *= fall;
        }
    }
    *done <= held || voice.gain > INAUDIBLE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaving_the_game_does_not_wait_for_the_sound_device() {
        struct Gone;
        impl Drop for Gone {
            fn drop(&mut self) {
                panic!("tinyaudio would wait here for ever");
            }
        }
        drop(Speaker::on_device(Vec::new(), |_| Gone));
    }

    #[test]
    fn a_voice_is_panned_pitched_and_then_dropped() {
        let (speaker, mut mixer) = Speaker::unplugged(vec![vec![0.1; 8]]);
        speaker.play(Voice::at_once(0, 0.5, -1.0, 2.0));
        let mut samples = [1.0; 12];
        mixer.fill(&mut samples);
        assert_eq!(
            samples.map(|sample| (sample * 100.0).round() as i32),
            [5, 0, 5, 0, 5, 0, 5, 0, 0, 0, 0, 0]
        );
        assert!(mixer.playing.is_empty());
    }

    #[test]
    fn a_note_waits_for_its_moment_and_dies_away_after_its_end() {
        let (speaker, mut mixer) = Speaker::unplugged(Vec::new());
        speaker.add(vec![0.1; 88_200]);
        speaker.play(Voice { start: 0.25, hold: 0.25, ..Voice::at_once(0, 1.0, -1.0, 1.0) });
        let mut second = vec![[0.0; 2]; 44_100];
        second.chunks_mut(1000).for_each(|block| mixer.fill(block.as_flattened_mut()));
        let left = [11_024, 11_025, 22_050, 22_050 + 1764].map(|frame| (second[frame][0] * 1000.0).round());
        assert_eq!((left, speaker.clock()), ([0.0, 100.0, 100.0, 37.0], Some(1.0)));
        assert!(mixer.playing.is_empty());
    }
}
