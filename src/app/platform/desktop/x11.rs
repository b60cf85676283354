//! On X11, miniquad names a key by what the layout puts on it, and has no name for a Russian letter.
//! This asks the server where the key is. Wayland has no such query.

use crate::app::input::{Event, GLYPH_KEYS};
use libloading::Library;
use macroquad::input::KeyCode;
use std::ffi::{c_char, c_int, c_uint, c_ulong, c_void};
use unicode_normalization::char::compose;

/// X11's number for a key, minus its PC scan code.
const CODE_OFFSET: u8 = 8;

/// The first of X11's dead keys, and the accent that each puts on the next letter. miniquad ignores them.
const FIRST_DEAD_KEY: c_ulong = 0xfe50;
const ACCENTS: [u32; 13] =
    [0x300, 0x301, 0x302, 0x303, 0x304, 0x306, 0x307, 0x308, 0x30a, 0x30b, 0x30c, 0x327, 0x328];

pub struct System {
    server: Option<Server>,
    /// Each key that is down: miniquad's name for it, and its place.
    down: Vec<(KeyCode, KeyCode)>,
    /// The window lost the focus, so some of the keys in `down` may have been released since.
    doubtful: bool,
    labelled: bool,
    /// Of a dead key that waits for its letter.
    accent: Option<char>,
}

impl System {
    pub fn new() -> Self {
        Self { server: Server::connect(), down: Vec::new(), doubtful: false, labelled: false, accent: None }
    }

    pub fn amend(&mut self, events: Vec<Event>) -> Vec<Event> {
        let Some(server) = &self.server else {
            return events;
        };
        // The layout can change at any time, and nothing says so.
        let stale = !std::mem::replace(&mut self.labelled, true)
            || events.iter().any(|event| matches!(event, Event::KeyDown { .. } | Event::Focus(true)));
        let layout = if stale { server.layout() } else { Vec::new() };
        let mut amended: Vec<_> = layout
            .iter()
            .filter(|(_, [label, _])| !is_accent(*label))
            .map(|(place, [label, _])| Event::KeyLabel(*place, *label))
            .collect();
        let mut typed = None;
        for event in events {
            match event {
                Event::Typed(glyph) => typed = Some(glyph),
                Event::KeyDown { key: name, shortcut, .. } => {
                    let glyph = typed.take();
                    let key = place_of(name, glyph, &layout);
                    if let Some(glyph) = glyph.filter(|_| !shortcut) {
                        let accented = self.accent.take().and_then(|accent| compose(glyph, accent));
                        amended.push(Event::Typed(accented.unwrap_or(glyph)));
                    } else if name == KeyCode::Unknown {
                        self.accent = accent_of(&server.keys_down(), &layout).or(self.accent);
                    }
                    // miniquad takes a key for a repeat if it missed the release before.
                    let repeat = self.down.contains(&(name, key));
                    if !repeat {
                        self.down.push((name, key));
                    }
                    amended.push(Event::KeyDown { key, repeat, shortcut });
                }
                Event::KeyUp(name) => {
                    let held = if name == KeyCode::Unknown { server.keys_down() } else { [0; 32] };
                    let released =
                        self.down.extract_if(.., |(down, place)| *down == name && !is_among(*place, &held));
                    amended.extend(released.map(|(_, place)| Event::KeyUp(place)));
                }
                // Moving the focus onto a window that the pointer is in reports a loss of focus, then at once its return.
                Event::Focus(true) if amended.last() == Some(&Event::Focus(false)) => {
                    amended.pop();
                    amended.extend([Event::LetGo, event]);
                }
                other => {
                    self.doubtful |= matches!(other, Event::Focus(_));
                    amended.push(other);
                }
            }
        }
        if self.doubtful && server.keys_down() == [0; 32] {
            amended.extend(self.down.drain(..).map(|(_, place)| Event::KeyUp(place)));
            self.doubtful = false;
        }
        amended
    }

    pub fn set_fullscreen(&mut self, on: bool) {
        macroquad::window::set_fullscreen(on);
    }
}

/// Each key with what it types, without Shift and with it.
type Layout = Vec<(KeyCode, [char; 2])>;

fn place_of(name: KeyCode, typed: Option<char>, layout: &Layout) -> KeyCode {
    // The keypad, Space and the like are the same everywhere.
    let moves = name == KeyCode::Unknown || GLYPH_KEYS.iter().any(|(key, ..)| *key == name);
    let typing = |level: usize| layout.iter().find(|(_, glyphs)| moves && Some(glyphs[level]) == typed);
    typing(0).or(typing(1)).map_or(name, |(place, _)| *place)
}

fn is_accent(glyph: char) -> bool {
    ACCENTS.contains(&glyph.into())
}

/// Of the dead key that is down.
fn accent_of(keys_down: &[u8; 32], layout: &Layout) -> Option<char> {
    const SHIFTS: [u8; 2] = [50, 62];
    let level = usize::from(SHIFTS.iter().any(|code| is_down(*code, keys_down)));
    let held = layout.iter().filter(|(place, _)| is_among(*place, keys_down));
    held.map(|(_, glyphs)| glyphs[level]).find(|glyph| is_accent(*glyph))
}

fn is_down(code: u8, keys_down: &[u8; 32]) -> bool {
    keys_down[usize::from(code / 8)] & 1 << (code % 8) != 0
}

fn is_among(place: KeyCode, keys_down: &[u8; 32]) -> bool {
    let code = GLYPH_KEYS.iter().find(|(key, ..)| *key == place).map(|(_, code, _)| code + CODE_OFFSET);
    code.is_some_and(|code| is_down(code, keys_down))
}

type Display = *mut c_void;

/// A second connection to X11, since miniquad does not expose its own.
struct Server {
    display: Display,
    get_mapping: unsafe extern "C" fn(Display, u8, c_int, *mut c_int) -> *mut c_ulong,
    get_state: unsafe extern "C" fn(Display, c_uint, *mut [u16; 16]) -> c_int,
    query_keymap: unsafe extern "C" fn(Display, *mut [u8; 32]) -> c_int,
    free: unsafe extern "C" fn(*mut c_ulong) -> c_int,
    to_unicode: unsafe extern "C" fn(u32) -> u32,
    _libraries: [Library; 2],
}

impl Server {
    fn connect() -> Option<Self> {
        // SAFETY: the signatures are those of Xlib.h, XKBlib.h and xkbcommon.h, and the libraries are kept.
        unsafe {
            let (x11, xkb) = (Library::new("libX11.so.6").ok()?, Library::new("libxkbcommon.so.0").ok()?);
            let open = x11.get::<unsafe extern "C" fn(*const c_char) -> Display>("XOpenDisplay").ok()?;
            Some(Self {
                display: Some(open(std::ptr::null())).filter(|display| !display.is_null())?,
                get_mapping: *x11.get("XGetKeyboardMapping").ok()?,
                get_state: *x11.get("XkbGetState").ok()?,
                query_keymap: *x11.get("XQueryKeymap").ok()?,
                free: *x11.get("XFree").ok()?,
                to_unicode: *xkb.get("xkb_keysym_to_utf32").ok()?,
                _libraries: [x11, xkb],
            })
        }
    }

    /// A bit for each key.
    fn keys_down(&self) -> [u8; 32] {
        let mut keys = [0; 32];
        // SAFETY: it writes 32 bytes.
        unsafe { (self.query_keymap)(self.display, &mut keys) };
        keys
    }

    fn layout(&self) -> Layout {
        const CORE_KEYBOARD: c_uint = 0x100;
        const KEYS: usize = 64;
        let (mut state, mut width) = ([0; 16], 0);
        // SAFETY: `state` is larger than an XkbStateRec, and the mapping has `width` symbols for each key.
        let symbols = unsafe {
            (self.get_state)(self.display, CORE_KEYBOARD, &mut state);
            let mapping = (self.get_mapping)(self.display, CODE_OFFSET, KEYS as c_int, &mut width);
            if mapping.is_null() {
                return Vec::new();
            }
            let symbols = std::slice::from_raw_parts(mapping, KEYS * width as usize);
            let glyph = |symbol: &c_ulong| match ACCENTS.get(symbol.wrapping_sub(FIRST_DEAD_KEY) as usize) {
                Some(accent) => *accent,
                None => (self.to_unicode)(*symbol as u32),
            };
            let glyphs: Vec<_> = symbols.iter().map(glyph).collect();
            (self.free)(mapping);
            glyphs
        };
        // The state begins with which of the user's layouts is on. The first two have two columns each.
        let column = if state[0].to_ne_bytes()[0] == 1 && width >= 4 { 2 } else { 0 };
        let glyph = |code: u8, level: usize| {
            char::from_u32(*symbols.get(usize::from(code) * width as usize + column + level)?)
        };
        GLYPH_KEYS
            .iter()
            .filter_map(|(key, code, _)| Some((*key, [glyph(*code, 0)?, glyph(*code, 1)?])))
            .collect()
    }
}
