//! The browser's side of the seam. Each `ask` is answered by the service of that name in
//! `web/src/main.js`.

mod inbox;
mod map_file;
mod socket;
mod store;
mod typing;

pub use inbox::Inbox;
pub use map_file::MapFile;
pub use socket::Socket;
pub use store::LevelStore;
pub use typing::serve_typing;

use super::Status;
use crate::app::input::{Device, Event, GLYPH_KEYS, MOST_PADS, Pad};
use crate::app::save::Storage;
use crate::app::sound::{SAMPLE_RATE, Voice};
use macroquad::miniquad::conf::Platform;
use std::path::Path;

pub const ON_DESKTOP: bool = false;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Returns 0 for no answer, else 1 + the answer's length, negated if it is an error.
    fn page_ask(service: *const u8, service_length: usize, data: *const u8, data_length: usize) -> i32;
    fn page_take_answer(into: *mut u8);
}

fn ask(service: &str, data: impl AsRef<[u8]>) -> Result<Option<Vec<u8>>, String> {
    let data = data.as_ref();
    // SAFETY: the page reads just these two slices.
    let status = unsafe { page_ask(service.as_ptr(), service.len(), data.as_ptr(), data.len()) };
    let Some(length) = status.unsigned_abs().checked_sub(1) else {
        return Ok(None);
    };
    let mut answer = vec![0; length as usize];
    // SAFETY: the page writes as many bytes as it has just said.
    unsafe { page_take_answer(answer.as_mut_ptr()) };
    if status < 0 { Err(String::from_utf8_lossy(&answer).into()) } else { Ok(Some(answer)) }
}

/// For a service that cannot fail.
fn tell(service: &str, data: impl AsRef<[u8]>) -> Option<Vec<u8>> {
    ask(service, data).ok().flatten()
}

/// An iPhone has none, and nor has a frame that was not allowed it.
pub fn has_fullscreen() -> bool {
    tell("hasFullscreen", "").is_some()
}

pub fn show(dialog: super::Dialog) {
    tell("showDialog", [dialog as u8]);
}

pub fn first_device() -> Device {
    if tell("isTouchScreen", "").is_some() { Device::Touch } else { Device::Keyboard }
}

/// What links begin with.
pub fn page_address() -> String {
    String::from_utf8_lossy(&tell("pageAddress", "").unwrap_or_default()).into()
}

pub fn random_bytes<const N: usize>() -> [u8; N] {
    tell("randomBytes", [0; N]).and_then(|bytes| bytes.try_into().ok()).expect("a browser has random numbers")
}

/// The relay that `index.html` names, or else the page's own host.
pub fn own_relay() -> Option<String> {
    String::from_utf8(tell("ownRelay", "")?).ok()
}

pub fn host_relay() -> Result<String, String> {
    Err("A page cannot host a room itself.".into())
}

pub fn before_window() -> Platform {
    std::panic::set_hook(Box::new(|panic| exit(Err(format!("Hull Down has stopped: {panic}")))));
    Platform::default()
}

pub fn after_window() {
    // miniquad has put in a hook of its own, which only logs.
    before_window();
}

/// A browser has only the one.
pub fn try_another_driver() {}

pub fn exit(result: Result<(), String>) {
    if let Err(message) = result {
        tell("fail", message);
    }
}

/// The game shows it too, and a page has no other place for it.
pub fn complain(_: &str) {}

pub fn interrupted() -> bool {
    false
}

pub struct Window {}

impl Window {
    pub fn new() -> Self {
        Self {}
    }

    /// Adds what the page has learnt of the keyboard's labels.
    pub fn amend(&mut self, mut events: Vec<Event>, _seconds: f32) -> Vec<Event> {
        let labels = String::from_utf8(tell("newKeyLabels", "").unwrap_or_default()).unwrap_or_default();
        events.extend(
            GLYPH_KEYS.iter().zip(labels.chars()).map(|((key, ..), glyph)| Event::KeyLabel(*key, glyph)),
        );
        events
    }

    pub fn is_fullscreen(&self) -> bool {
        tell("isFullscreen", "").is_some()
    }

    pub fn set_fullscreen(&mut self, on: bool) {
        tell("setFullscreen", [u8::from(on)]);
    }

    pub fn end_frame(&mut self, status: Status) {
        tell("status", serde_json::json!(status).to_string());
    }
}

/// Gives the browser tests a report of the frame, if they are listening. A benchmark answers it, to time `job`.
pub fn probe(report: impl FnOnce() -> String, job: impl FnOnce()) {
    if tell("isProbed", "").is_some() && tell("probe", report()).is_some() {
        job();
        tell("probe", "null");
    }
}

pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), String> {
    ask("download", [path.as_os_str().as_encoded_bytes(), b"\n", bytes].concat()).map(drop)
}

/// Returns a sentence that says where it went.
fn download(name: &str, bytes: &[u8]) -> Result<String, String> {
    write_file(Path::new(name), bytes)?;
    // A frame that may not download is not told so.
    let doubt = tell("isFramed", "").map_or("", |_| " If none began, the site round the game forbids them.");
    Ok(format!("Your browser has been given {name} as a download.{doubt}"))
}

pub fn keep_replay(stem: &str, bytes: &[u8]) -> Result<String, String> {
    Ok(download(&format!("{stem}.replay"), bytes)? + " Drop the file on the page to watch it.")
}

#[derive(Default)]
pub struct SaveSlot {}

impl Storage for SaveSlot {
    fn read(&self) -> Result<Option<Vec<u8>>, String> {
        ask("readSave", "").map_err(|_| "This browser does not let the game use its storage.".into())
    }

    fn write(&self, bytes: &[u8]) -> Result<(), String> {
        ask("writeSave", bytes)
            .map(drop)
            .map_err(|_| "This browser's storage is full, or closed to the game.".into())
    }

    fn keep_aside(&self, bytes: &[u8]) -> Result<String, String> {
        let key = ask("keepSaveAside", bytes).map_err(|_| "There is no room to keep it aside.")?;
        Ok(format!("\"{}\" in the browser's storage", String::from_utf8_lossy(&key.unwrap_or_default())))
    }
}

pub struct Speaker {}

impl Speaker {
    pub fn new() -> Self {
        Self {}
    }

    pub fn add(&self, clip: Vec<f32>) {
        tell("addClip", bytemuck::cast_slice(&[&[SAMPLE_RATE as f32], &clip[..]].concat()));
    }

    /// There is none until the browser allows sound.
    pub fn clock(&self) -> Option<f64> {
        tell("soundClock", "").map(|bytes| bytemuck::pod_read_unaligned(&bytes))
    }

    pub fn play(&self, Voice { clip, gain, pan, rate, start, hold }: Voice) {
        let [gain, pan, rate, hold, release] = [gain, pan, rate, hold, Voice::RELEASE].map(f64::from);
        tell("playClip", bytemuck::bytes_of(&[clip as f64, gain, pan, rate, start, hold, release]));
    }
}

#[derive(Default)]
pub struct Gamepads {}

impl Gamepads {
    pub fn poll(&mut self) -> [Option<Pad>; MOST_PADS] {
        let states = tell("readGamepads", "").map(|bytes| bytemuck::pod_read_unaligned(&bytes));
        let states: [[f32; 5]; MOST_PADS] = states.unwrap_or([[-1.0; 5]; MOST_PADS]);
        states.map(|[axes @ .., buttons]| (buttons >= 0.0).then(|| Pad::new(axes, buttons as u32)))
    }
}
