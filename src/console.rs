//! On Windows the game is not a console program, so it has a terminal only if one started it.

use std::ffi::c_void;
use std::io;
use std::os::windows::io::AsRawHandle;

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn AttachConsole(process: u32) -> i32;
}
#[link(name = "user32")]
unsafe extern "system" {
    fn MessageBoxW(owner: *mut c_void, text: *const u16, caption: *const u16, style: u32) -> i32;
}

/// Prints in that terminal from now on. What is redirected stays so.
pub fn attach() {
    const PARENT: u32 = u32::MAX;
    AttachConsole(PARENT);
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
