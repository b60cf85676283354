//! Times two ways to draw the same frames, in turns.

use macroquad::prelude::next_frame;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// Frames that are drawn before each lap of a moving scene, and before the first of a still one.
const WARM_UP: usize = 2;
const LEAST_LAPS: usize = 3;
const LEAST_FRAMES: usize = 5;
const LEAST_TIME: Duration = Duration::from_secs(5);

/// Milliseconds.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    cpu: f64,
    frame: f64,
}

/// Milliseconds. Each frame counts with its median over the laps.
pub struct Summary {
    /// The means over the frames.
    pub cpu: f64,
    pub frame: f64,
    pub worst: f64,
}

/// Milliseconds on the wall's clock. With `--cpu-time` they are those that all of this process's
/// threads have used, which other work on the machine hardly changes.
fn now() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    #[cfg(unix)]
    {
        static CPU_TIME: LazyLock<bool> = LazyLock::new(|| std::env::args().any(|flag| flag == "--cpu-time"));
        if *CPU_TIME {
            let mut used = libc::timespec { tv_sec: 0, tv_nsec: 0 };
            // SAFETY: the call writes one `timespec`.
            unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut used) };
            return used.tv_sec as f64 * 1e3 + used.tv_nsec as f64 / 1e6;
        }
    }
    START.elapsed().as_secs_f64() * 1e3
}

pub fn time<T>(subject: &mut T, prepare: impl Fn(&mut T), draw: impl Fn(&mut T)) -> Cost {
    // SAFETY: the window's context is current.
    let finish = || unsafe { macroquad::miniquad::gl::glFinish() };
    finish();
    let start = now();
    prepare(subject);
    let cpu = now() - start;
    draw(subject);
    finish();
    Cost { cpu, frame: now() - start }
}

/// Draws so many frames in order, lap after lap. `run` is given the side, 0 or 1, and the frame.
/// The sides take turns to go first.
pub async fn race(frames: usize, mut run: impl FnMut(usize, usize) -> Cost) -> [Summary; 2] {
    let (start, mut laps) = (Instant::now(), Vec::<Vec<[Cost; 2]>>::new());
    while laps.len() < LEAST_LAPS || laps.len() * frames < LEAST_FRAMES || start.elapsed() < LEAST_TIME {
        // A player never sees the jump from the last frame back to the first.
        let warm_up = if laps.is_empty() || frames > 1 { WARM_UP } else { 0 };
        let mut lap = Vec::new();
        for frame in std::iter::repeat_n(0, warm_up).chain(0..frames) {
            let (first, mut costs) = ((laps.len() + frame) % 2, [Cost::default(); 2]);
            for side in [first, 1 - first] {
                costs[side] = run(side, frame);
            }
            lap.push(costs);
            next_frame().await;
        }
        laps.push(lap.split_off(warm_up));
    }
    [0, 1].map(|side| {
        let medians = |part: fn(Cost) -> f64| -> Vec<f64> {
            (0..frames).map(|frame| median(laps.iter().map(|lap| part(lap[frame][side])).collect())).collect()
        };
        let (cpu, frame) = (medians(|cost| cost.cpu), medians(|cost| cost.frame));
        let mean = |times: &[f64]| times.iter().sum::<f64>() / frames as f64;
        Summary { cpu: mean(&cpu), frame: mean(&frame), worst: frame.iter().copied().fold(0.0, f64::max) }
    })
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
