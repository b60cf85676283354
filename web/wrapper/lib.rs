//! What the page downloads: the game packed with LZMA, which is a fifth smaller than gzip makes it
//! and which no browser unpacks. `web/build` names the packed file.

use std::io::Read;

#[link(wasm_import_module = "wrapper")]
unsafe extern "C" {
    /// The page copies the bytes before it returns.
    safe fn take(bytes: *const u8, length: usize);
}

#[unsafe(no_mangle)]
pub extern "C" fn unpack() {
    let (packed, mut game): (&[u8], _) = (include_bytes!(env!("PACKED_GAME")), Vec::new());
    let reader = lzma_rust2::LzmaReader::new_mem_limit(packed, u32::MAX, None);
    if reader.and_then(|mut reader| reader.read_to_end(&mut game)).is_ok() {
        take(game.as_ptr(), game.len());
    }
}
