//! Sound on Windows and macOS.

use super::mixer::Mixer;
use crate::app::sound::SAMPLE_RATE;

pub fn open(mut mixer: Mixer) -> Option<tinyaudio::OutputDevice> {
    let sample_rate = SAMPLE_RATE as usize;
    let format = tinyaudio::OutputDeviceParameters {
        sample_rate,
        channels_count: 2,
        channel_sample_count: sample_rate / 30,
    };
    tinyaudio::run_output_device(format, move |samples| mixer.fill(samples)).ok()
}
