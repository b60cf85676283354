//! On X11, miniquad takes only plain text with the paths of files, but file managers offer a list of
//! URIs, and a pack may be a folder. So a hidden window takes the drops, as XDND's `XdndProxy` allows.

use libloading::Library;
use std::ffi::{CStr, OsString, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::{null, null_mut};

type Display = *mut c_void;
/// The id of a window or an atom.
type Id = c_ulong;

const SELECTION_NOTIFY: c_int = 31;
const CLIENT_MESSAGE: c_int = 33;
const WINDOW_TYPE: Id = 33;

/// An `XClientMessageEvent`, with the room of any `XEvent`.
#[repr(C)]
#[derive(Default)]
struct Message {
    kind: c_int,
    serial: c_ulong,
    sent: c_int,
    display: usize,
    window: Id,
    subject: Id,
    format: c_int,
    data: [Id; 5],
    room: [c_long; 12],
}

macro_rules! xlib {
    ($($name:ident($($argument:ty),*) -> $result:ty;)*) => {
        #[allow(non_snake_case)]
        struct Xlib {
            $($name: unsafe extern "C" fn($($argument),*) -> $result,)*
            _library: Library,
        }

        impl Xlib {
            fn load() -> Option<Self> {
                // SAFETY: the signatures are those of Xlib.h, and the library is kept.
                unsafe {
                    let library = Library::new("libX11.so.6").ok()?;
                    Some(Self { $($name: *library.get(stringify!($name)).ok()?,)* _library: library })
                }
            }
        }
    };
}

xlib! {
    XOpenDisplay(*const c_char) -> Display;
    XInternAtom(Display, *const c_char, c_int) -> Id;
    XGetInputFocus(Display, *mut Id, *mut c_int) -> c_int;
    XDefaultRootWindow(Display) -> Id;
    XCreateSimpleWindow(Display, Id, c_int, c_int, c_uint, c_uint, c_uint, c_ulong, c_ulong) -> Id;
    XChangeProperty(Display, Id, Id, Id, c_int, c_int, *const Id, c_int) -> c_int;
    XGetWindowProperty(Display, Id, Id, c_long, c_long, c_int, Id, *mut Id, *mut c_int, *mut c_ulong, *mut c_ulong, *mut *mut u8) -> c_int;
    XConvertSelection(Display, Id, Id, Id, Id, c_ulong) -> c_int;
    XSendEvent(Display, Id, c_int, c_long, *const Message) -> c_int;
    XPending(Display) -> c_int;
    XNextEvent(Display, *mut Message) -> c_int;
    XFree(*mut u8) -> c_int;
    XSetErrorHandler(extern "C" fn(Display, *mut c_void) -> c_int) -> usize;
}

#[derive(Default)]
pub struct Target {
    /// Made once the game's window exists. Under Wayland there is no X11 server to connect to.
    proxy: Option<Option<Proxy>>,
}

impl Target {
    pub fn take(&mut self) -> Vec<PathBuf> {
        self.proxy.get_or_insert_with(Proxy::connect).as_mut().map(Proxy::take).unwrap_or_default()
    }
}

struct Proxy {
    x: Xlib,
    display: Display,
    hidden: Id,
    /// The game's window, which miniquad does not name. It is known once it has had the focus.
    game: Option<Id>,
    /// The window that the files come from.
    source: Id,
}

// SAFETY, for all of these: the display is open, and every pointer is to a live local of the type asked for.
impl Proxy {
    fn connect() -> Option<Self> {
        /// By default, a message to a window that has just closed would end the game.
        extern "C" fn overlook(_: Display, _: *mut c_void) -> c_int {
            0
        }
        let x = Xlib::load()?;
        let display = Some(unsafe { (x.XOpenDisplay)(null()) }).filter(|display| !display.is_null())?;
        unsafe { (x.XSetErrorHandler)(overlook) };
        let hidden =
            unsafe { (x.XCreateSimpleWindow)(display, (x.XDefaultRootWindow)(display), 0, 0, 1, 1, 0, 0, 0) };
        Some(Self { x, display, hidden, game: None, source: 0 })
    }

    fn take(&mut self) -> Vec<PathBuf> {
        self.game = self.game.or_else(|| self.stand_in_for_focused());
        let (mut paths, mut message) = (Vec::new(), Message::default());
        while unsafe { (self.x.XPending)(self.display) } > 0 {
            unsafe { (self.x.XNextEvent)(self.display, &mut message) };
            let ([source, _, time, ..], copy) = (message.data, self.atom(c"XdndActionCopy"));
            let selection = c"XdndSelection";
            if message.kind == SELECTION_NOTIFY {
                paths.extend(
                    self.text(self.hidden, selection).split(|&byte| byte == b'\n').filter_map(path_of),
                );
                self.tell_source(c"XdndFinished", [1, copy, 0, 0]);
            } else if message.kind == CLIENT_MESSAGE && message.subject == self.atom(c"XdndPosition") {
                self.source = source;
                self.tell_source(c"XdndStatus", [1, 0, 0, copy]);
            } else if message.kind == CLIENT_MESSAGE && message.subject == self.atom(c"XdndDrop") {
                let (selection, uris) = (self.atom(selection), self.atom(c"text/uri-list"));
                unsafe {
                    (self.x.XConvertSelection)(self.display, selection, uris, selection, self.hidden, time)
                };
            }
        }
        paths
    }

    fn stand_in_for_focused(&self) -> Option<Id> {
        const XDND_VERSION: Id = 5;
        const ATOM_TYPE: Id = 4;
        let (mut focused, mut revert) = (0, 0);
        unsafe { (self.x.XGetInputFocus)(self.display, &mut focused, &mut revert) };
        // A second copy of the game has its proxy already.
        if !self.text(focused, c"WM_CLASS").starts_with(b"hulldown\0")
            || !self.text(focused, c"XdndProxy").is_empty()
        {
            return None;
        }
        for (window, name, kind, value) in [
            (self.hidden, c"XdndAware", ATOM_TYPE, XDND_VERSION),
            (self.hidden, c"XdndProxy", WINDOW_TYPE, self.hidden),
            (focused, c"XdndProxy", WINDOW_TYPE, self.hidden),
        ] {
            unsafe {
                (self.x.XChangeProperty)(self.display, window, self.atom(name), kind, 32, 0, &value, 1)
            };
        }
        Some(focused)
    }

    fn atom(&self, name: &CStr) -> Id {
        unsafe { (self.x.XInternAtom)(self.display, name.as_ptr(), 0) }
    }

    /// A byte for each item of a property, which is all of it if it is text.
    fn text(&self, window: Id, name: &CStr) -> Vec<u8> {
        const MOST_WORDS: c_long = 1 << 20;
        let (mut kind, mut format, mut count, mut left, mut data) = (0, 0, 0, 0, null_mut());
        let (name, own) = (self.atom(name), c_int::from(window == self.hidden));
        unsafe {
            (self.x.XGetWindowProperty)(
                self.display,
                window,
                name,
                0,
                MOST_WORDS,
                own,
                0,
                &mut kind,
                &mut format,
                &mut count,
                &mut left,
                &mut data,
            );
            if data.is_null() {
                return Vec::new();
            }
            let text = std::slice::from_raw_parts(data, count as usize).to_vec();
            (self.x.XFree)(data);
            text
        }
    }

    fn tell_source(&self, subject: &CStr, [a, b, c, d]: [Id; 4]) {
        let (subject, data) = (self.atom(subject), [self.game.unwrap_or(0), a, b, c, d]);
        let message = Message {
            kind: CLIENT_MESSAGE,
            window: self.source,
            subject,
            format: 32,
            data,
            ..Message::default()
        };
        unsafe { (self.x.XSendEvent)(self.display, self.source, 0, 0, &message) };
    }
}

/// Of a line like `file://host/my%20levels`.
fn path_of(uri: &[u8]) -> Option<PathBuf> {
    let rest = uri.trim_ascii().strip_prefix(b"file://")?;
    let path = &rest[rest.iter().position(|&byte| byte == b'/')?..];
    Some(OsString::from_vec(percent_encoding::percent_decode(path).collect()).into())
}

#[test]
fn a_uri_gives_its_path() {
    let paths =
        [&b"file:///a%20b/%C3%BC.zip\r"[..], b"file://host/c", b"https://host/d", b"# remark"].map(path_of);
    assert_eq!(paths, [Some("/a b/ü.zip".into()), Some("/c".into()), None, None]);
}
