//! The Windows zip's game is not a console program, so it has a terminal only if one started it.

/// The Win32 numbers of standard input, output and error.
const STREAMS: [i32; 3] = [-10, -11, -12];

/// Attaching to a console replaces every stream's handle, so this puts back those that were redirected.
/// `handle_of` gives `None` for a stream that leads nowhere.
fn keeping_redirections<H>(
    handle_of: impl Fn(i32) -> Option<H>,
    set: impl Fn(i32, H),
    attach: impl FnOnce(),
) {
    let before = STREAMS.map(|stream| Some((stream, handle_of(stream)?)));
    attach();
    for (stream, handle) in before.into_iter().flatten() {
        set(stream, handle);
    }
}

#[cfg(windows)]
pub use win32::{alert, attach};

#[cfg(windows)]
mod win32 {
    use std::ffi::c_void;
    use std::io;
    use std::os::windows::io::AsRawHandle;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn AttachConsole(process: u32) -> i32;
        safe fn GetStdHandle(stream: i32) -> isize;
        safe fn SetStdHandle(stream: i32, handle: isize) -> i32;
        safe fn GetFileType(handle: isize) -> u32;
    }
    #[link(name = "user32")]
    unsafe extern "system" {
        fn MessageBoxW(owner: *mut c_void, text: *const u16, caption: *const u16, style: u32) -> i32;
    }

    /// Prints in that terminal from now on. What is redirected stays so.
    pub fn attach() {
        const PARENT: u32 = u32::MAX;
        const NO_FILE: u32 = 0;
        super::keeping_redirections(
            |stream| Some(GetStdHandle(stream)).filter(|handle| GetFileType(*handle) != NO_FILE),
            |stream, handle| _ = SetStdHandle(stream, handle),
            || _ = AttachConsole(PARENT),
        );
    }

    /// Shows an error that had nowhere to be printed.
    pub fn alert(message: &str) {
        const ERROR_ICON: u32 = 0x10;
        if io::stderr().as_raw_handle().is_null() {
            let [text, caption] =
                [message, "Hull Down"].map(|text| text.encode_utf16().chain([0]).collect::<Vec<_>>());
            // SAFETY: both texts end in a zero.
            unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), caption.as_ptr(), ERROR_ICON) };
        }
    }
}

#[test]
fn output_that_goes_to_a_file_still_does_so_once_a_console_is_attached() {
    let handles = std::cell::RefCell::new([None, Some("file"), None]);
    let index = |stream: i32| (-10 - stream) as usize;
    keeping_redirections(
        |stream| handles.borrow()[index(stream)],
        |stream, handle| handles.borrow_mut()[index(stream)] = Some(handle),
        || *handles.borrow_mut() = [Some("console"); 3],
    );
    assert_eq!(handles.into_inner(), ["console", "file", "console"].map(Some));
}
