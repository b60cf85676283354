//! On Windows, miniquad does not report a dropped file, and panics at a folder. This takes drops first.

use std::cell::RefCell;
use std::ffi::{OsString, c_void};
use std::os::windows::ffi::OsStringExt;
use std::path::PathBuf;
use std::ptr::null_mut;

type Handle = *mut c_void;
type Procedure = unsafe extern "system" fn(Handle, u32, usize, isize, usize, usize) -> isize;

const WM_DROPFILES: u32 = 0x233;

#[link(name = "user32")]
unsafe extern "system" {
    fn EnumThreadWindows(thread: u32, each: extern "system" fn(Handle, isize) -> i32, data: isize) -> i32;
}
#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn GetCurrentThreadId() -> u32;
}
#[link(name = "comctl32")]
unsafe extern "system" {
    fn SetWindowSubclass(window: Handle, procedure: Procedure, id: usize, data: usize) -> i32;
    fn DefSubclassProc(window: Handle, message: u32, first: usize, second: isize) -> isize;
}
#[link(name = "shell32")]
unsafe extern "system" {
    fn DragQueryFileW(drop: Handle, index: u32, name: *mut u16, room: u32) -> u32;
    fn DragFinish(drop: Handle);
}

thread_local! {
    static DROPPED: RefCell<Vec<PathBuf>> = RefCell::default();
}

#[derive(Default)]
pub struct Target {
    listening: bool,
}

impl Target {
    pub fn take(&mut self) -> Vec<PathBuf> {
        extern "system" fn listen(window: Handle, _: isize) -> i32 {
            // SAFETY: the window is this thread's own.
            unsafe { SetWindowSubclass(window, intercept, 0, 0) };
            1
        }
        if !std::mem::replace(&mut self.listening, true) {
            // SAFETY: the callback is used only during the call.
            unsafe { EnumThreadWindows(GetCurrentThreadId(), listen, 0) };
        }
        DROPPED.take()
    }
}

unsafe extern "system" fn intercept(
    window: Handle,
    message: u32,
    first: usize,
    second: isize,
    _: usize,
    _: usize,
) -> isize {
    // SAFETY: this message brings a drop's handle, and each name has the room that Windows asks for.
    unsafe {
        if message != WM_DROPFILES {
            return DefSubclassProc(window, message, first, second);
        }
        let drop = first as Handle;
        for index in 0..DragQueryFileW(drop, u32::MAX, null_mut(), 0) {
            let mut name = vec![0; DragQueryFileW(drop, index, null_mut(), 0) as usize + 1];
            let length = DragQueryFileW(drop, index, name.as_mut_ptr(), name.len() as u32);
            DROPPED.with_borrow_mut(|paths| paths.push(OsString::from_wide(&name[..length as usize]).into()));
        }
        DragFinish(drop);
    }
    0
}
