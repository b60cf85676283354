//! Trading sharpness for speed, on a device that is too slow for its screen.

/// Seconds. A frame that takes longer is slow.
const SLOW: f32 = 1.0 / 45.0;
/// Frames are judged in samples, by their median. A sample has at least this many seconds and frames.
const SAMPLE: (f32, usize) = (0.5, 5);
/// What one step multiplies the resolution by.
const STEP: f32 = 0.8;
/// Quick samples before the first try at a sharper picture. Each try that fails doubles the wait.
const SAMPLES_BEFORE_RETRY: u32 = 8;
/// A blurred picture must bring the frame time down to this share, or it is not worth having.
const WORTHWHILE: f32 = 0.9;

/// Chooses [`Frame::resolution`](super::Frame::resolution) from how long frames take.
///
/// It steps down while frames are slow, and now and then tries a step back up. If even the lowest
/// resolution is no quicker, as when a phone is saving its battery, it goes back to full.
#[derive(Clone, Debug, Default)]
pub struct AutoResolution {
    times: Vec<f32>,
    steps: i32,
    /// The frame time at full resolution, when that was last too slow.
    time_at_full: f32,
    /// A frame time that is known not to come from the pixels.
    tolerated: f32,
    quick_samples: u32,
    failed_tries: u32,
    trying: bool,
}

impl AutoResolution {
    /// Call once a frame, with the seconds since the last. Returns a resolution from `least` to 1.
    pub fn update(&mut self, seconds: f32, least: f32) -> f32 {
        self.times.push(seconds);
        if self.times.len() >= SAMPLE.1 && self.times.iter().sum::<f32>() >= SAMPLE.0 {
            let middle = self.times.len() / 2;
            let typical = *self.times.select_nth_unstable_by(middle, f32::total_cmp).1;
            self.times.clear();
            self.adjust(typical, least);
        }
        STEP.powi(self.steps).max(least).min(1.0)
    }

    fn adjust(&mut self, time: f32, least: f32) {
        let was_trying = std::mem::take(&mut self.trying);
        if time <= SLOW.max(self.tolerated) {
            self.quick_samples += 1;
            if self.steps > 0 && self.quick_samples >= SAMPLES_BEFORE_RETRY << self.failed_tries.min(6) {
                (self.steps, self.quick_samples, self.trying) = (self.steps - 1, 0, true);
            } else if was_trying {
                self.failed_tries = 0;
            }
            return;
        }
        self.quick_samples = 0;
        self.failed_tries += u32::from(was_trying);
        if self.steps == 0 {
            self.time_at_full = time;
        }
        if STEP.powi(self.steps) > least {
            self.steps += 1;
        } else if self.steps > 0 && time > WORTHWHILE * self.time_at_full {
            (self.steps, self.tolerated) = (0, self.time_at_full / WORTHWHILE);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The resolution of each frame, on a 60 Hz screen whose frames cost `cost` seconds.
    fn play(auto: &mut AutoResolution, frames: usize, cost: impl Fn(usize, f32) -> f32) -> Vec<f32> {
        let mut resolution = auto.update(0.0, 0.4);
        let frame = |frame| {
            resolution = auto.update((cost(frame, resolution) * 60.0).ceil() / 60.0, 0.4);
            resolution
        };
        (0..frames).map(frame).collect()
    }

    #[test]
    fn a_quick_device_with_the_odd_stall_stays_sharp() {
        let stalling = |frame, _| if frame % 50 == 0 { 2.0 } else { 0.01 };
        assert!(
            play(&mut AutoResolution::default(), 2000, stalling).iter().all(|resolution| *resolution == 1.0)
        );
    }

    #[test]
    fn a_slow_device_settles_and_recovers() {
        let mut auto = AutoResolution::default();
        let slow = play(&mut auto, 6000, |_, resolution| 0.035 * resolution * resolution);
        assert_eq!(slow[60], STEP * STEP);
        let too_sharp = slow.iter().filter(|resolution| **resolution > STEP * STEP).count();
        assert!(too_sharp < 150, "{too_sharp} frames of 6000");
        assert_eq!(play(&mut auto, 9000, |_, _| 0.01).last(), Some(&1.0));
    }

    #[test]
    fn a_device_that_fewer_pixels_do_not_help_goes_back_to_full() {
        let capped = play(&mut AutoResolution::default(), 1000, |_, _| 0.03);
        assert!(capped.contains(&0.4) && capped[200..].iter().all(|resolution| *resolution == 1.0));
    }
}
