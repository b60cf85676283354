//! In a browser, the page sends the stock in two archives: what the title needs, and then the rest.
//! `web/tools/levels.py` writes them.

use super::File;
use std::cell::{Cell, RefCell};
use std::io::Read;
use std::path::Path;

thread_local! {
    static FILES: RefCell<Vec<File>> = const { RefCell::new(Vec::new()) };
    static ARCHIVES: Cell<u32> = const { Cell::new(0) };
    static ARRIVING: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

pub fn is_whole() -> bool {
    ARCHIVES.get() == 2
}

pub fn with_files<T>(look: impl FnOnce(&[File]) -> T) -> T {
    FILES.with_borrow(|files| look(files))
}

/// Where the page is to put an archive, before it calls [`unpack_levels`].
#[unsafe(no_mangle)]
extern "C" fn room_for_levels(length: usize) -> *mut u8 {
    ARRIVING.set(vec![0; length]);
    ARRIVING.with_borrow_mut(Vec::as_mut_ptr)
}

/// False if the archive is damaged.
#[unsafe(no_mangle)]
extern "C" fn unpack_levels() -> bool {
    let Some(arrived) = unpack(&ARRIVING.take()) else { return false };
    FILES.with_borrow_mut(|files| {
        files.retain(|(path, _)| arrived.iter().all(|(new, _)| new.as_os_str() != path.as_os_str()));
        files.extend(arrived);
    });
    ARCHIVES.set(ARCHIVES.get() + 1);
    true
}

fn unpack(archive: &[u8]) -> Option<Vec<File>> {
    let mut bytes = Vec::new();
    ruzstd::decoding::StreamingDecoder::new(archive).ok()?.read_to_end(&mut bytes).ok()?;
    let mut rest: &'static [u8] = bytes.leak();
    let mut field = || {
        let (length, after) = rest.split_first_chunk()?;
        rest = after;
        rest.split_off(..u32::from_le_bytes(*length) as usize)
    };
    let mut files = Vec::new();
    while let Some(path) = field() {
        files.push((Path::new(str::from_utf8(path).ok()?), field()?));
    }
    Some(files)
}
