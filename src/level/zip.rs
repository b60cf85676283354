//! Unpacks a zip in memory.

use super::files::check_size;
use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive};
use std::io::{self, Read};

const MOST_ENTRIES: usize = 10_000;

/// Hands each file to `add`, with its path in the archive.
pub fn expand(zip: &[u8], mut add: impl FnMut(&str, Vec<u8>) -> io::Result<()>) -> io::Result<()> {
    let archive = ZipArchive::from_slice(zip).map_err(damaged)?;
    let (mut entries, mut total) = (0, 0);
    for header in archive.entries() {
        let header = header.map_err(damaged)?;
        entries += 1;
        total += header.uncompressed_size_hint().min(u32::MAX.into());
        check_totals(entries, total)?;
        let name = String::from_utf8_lossy(header.file_path().as_ref()).replace('\\', "/");
        if name.ends_with('/') || name.starts_with("__MACOSX/") {
            continue;
        }
        let size = header.uncompressed_size_hint();
        let entry = archive.get_entry(header.wayfinder()).map_err(damaged)?;
        let bytes = unpack(entry.data(), header.compression_method(), size, header.crc32());
        add(&name, bytes.map_err(|error| io::Error::other(format!("{name} in it: {error}")))?)?;
    }
    Ok(())
}

fn check_totals(entries: usize, bytes: u64) -> io::Result<()> {
    let mebibytes = super::limits::TOTAL_BYTES as u64 >> 20;
    if entries > MOST_ENTRIES || bytes > mebibytes << 20 {
        return Err(io::Error::other(format!(
            "it passes the limit of {MOST_ENTRIES} files or {mebibytes} MiB. Zip only the level's folder"
        )));
    }
    Ok(())
}

fn unpack(packed: &[u8], method: CompressionMethod, size: u64, crc: u32) -> io::Result<Vec<u8>> {
    check_size(size)?;
    let mut bytes = Vec::new();
    let read = match method {
        CompressionMethod::Store => packed.take(size).read_to_end(&mut bytes),
        CompressionMethod::Deflate => DeflateDecoder::new(packed).take(size).read_to_end(&mut bytes),
        _ => {
            return Err(io::Error::other("it is encrypted or not Deflate. Make a plain zip"));
        }
    };
    let mut check = flate2::Crc::new();
    check.update(&bytes);
    if read.is_err() || check.sum() != crc {
        return Err(io::Error::other("it is damaged or encrypted. Make a plain zip"));
    }
    Ok(bytes)
}

fn damaged(_: rawzip::Error) -> io::Error {
    io::Error::other("it is not a zip, or is damaged. Zip the folder again")
}
