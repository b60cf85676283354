//! Sound on Linux. ALSA is loaded when the game starts, so building needs no `-dev` package, and
//! a machine without it only lacks sound.

use super::mixer::Mixer;
use crate::app::sound::SAMPLE_RATE;
use libloading::Library;
use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};

const PLAYBACK: c_int = 0;
const FLOAT_LE: c_int = 14;
const INTERLEAVED: c_int = 3;
const LATENCY_MICROSECONDS: c_uint = 45_000;
const FRAMES: usize = 512;

type Pcm = *mut c_void;

pub fn open(mixer: Mixer) {
    std::thread::spawn(|| drop(play(mixer)));
}

/// ALSA would otherwise print a page about each card that it could not find.
extern "C" fn ignore(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: *mut c_void,
) {
}

/// Returns when there is no device, or no longer one.
fn play(mut mixer: Mixer) -> Result<(), libloading::Error> {
    // SAFETY: the signatures are those of <alsa/pcm.h> and <alsa/error.h>, the library outlives
    // its symbols, `pcm` is used only once it has opened, and `samples` holds `FRAMES` frames.
    unsafe {
        let alsa = Library::new("libasound.so.2")?;
        let on_error =
            alsa.get::<unsafe extern "C" fn(*const c_void) -> *const c_void>("snd_lib_error_set_local")?;
        let open =
            alsa.get::<unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int>("snd_pcm_open")?;
        let set_up = alsa
            .get::<unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int>(
                "snd_pcm_set_params",
            )?;
        let write = alsa.get::<unsafe extern "C" fn(Pcm, *const f32, c_ulong) -> c_long>("snd_pcm_writei")?;
        let recover = alsa.get::<unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int>("snd_pcm_recover")?;
        // A device's plug-in may have threads of its own that would outlive the library.
        let (on_error, open, set_up, write, recover) = (*on_error, *open, *set_up, *write, *recover);
        std::mem::forget(alsa);

        on_error(ignore as *const c_void);
        let mut pcm = std::ptr::null_mut();
        let mut working = open(&mut pcm, c"default".as_ptr(), PLAYBACK, 0) >= 0
            && set_up(pcm, FLOAT_LE, INTERLEAVED, 2, SAMPLE_RATE, 1, LATENCY_MICROSECONDS) >= 0;
        let mut samples = [0.0; FRAMES * 2];
        while working {
            mixer.fill(&mut samples);
            let written = write(pcm, samples.as_ptr(), FRAMES as c_ulong);
            working = written >= 0 || recover(pcm, written as c_int, 1) >= 0;
            // ALSA's null device never blocks.
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
    }
    Ok(())
}
