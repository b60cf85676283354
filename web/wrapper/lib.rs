//! Unpacks the game in the page. `web/build` packs it with LZMA, which makes it a fifth smaller than
//! gzip does and which no browser reads, and appends that to this module as a custom section.

#![cfg(target_arch = "wasm32")]

use std::io::Read;

#[link(wasm_import_module = "wrapper")]
unsafe extern "C" {
    fn give_packed(into: *mut u8);
    safe fn take_game(bytes: *const u8, length: usize);
}

#[unsafe(no_mangle)]
pub extern "C" fn unpack(length: usize) {
    let (mut packed, mut game) = (vec![0; length], Vec::new());
    // SAFETY: the page writes as many bytes as it said.
    unsafe { give_packed(packed.as_mut_ptr()) };
    let reader = lzma_rust2::LzmaReader::new_mem_limit(&packed[..], u32::MAX, None);
    if reader.and_then(|mut reader| reader.read_to_end(&mut game)).is_ok() {
        take_game(game.as_ptr(), game.len());
    }
}
