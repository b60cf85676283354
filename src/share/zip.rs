//! Zips, read and written in memory.

use super::bundle::check_totals;
use crate::level::Part;
use crate::level::limits;
use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use rawzip::extra_fields::ExtraFieldId;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveWriter, ZipFileHeaderRecord};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

/// A zip that the game writes has this and its format as its comment. One without is format 1.
const SIGNATURE: &str = "Hull Down pack, format ";
const FORMAT: u32 = 1;
/// Of every file that the game zips, in Unix time: noon on 1 January 1980, the first day that a zip can hold.
const DATE: i64 = 315_576_000;

/// Whether the game wrote this zip, and nobody has put a file in it since. Such a file has a later date.
pub fn is_untouched_pack(zip: &[u8]) -> bool {
    ZipArchive::from_slice(zip).is_ok_and(|archive| {
        archive.comment().as_bytes().starts_with(SIGNATURE.as_bytes())
            && archive.entries().all(|file| file.is_ok_and(|file| file.last_modified().year() == 1980))
    })
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Hands `add` each file's path and its bytes, or else the size that makes it too large to inflate.
pub fn expand(
    zip: &[u8],
    mut add: impl FnMut(PathBuf, Result<Vec<u8>, u64>) -> io::Result<()>,
) -> io::Result<()> {
    check_totals(0, zip.len() as u64)?;
    let archive = ZipArchive::from_slice(zip).map_err(damaged)?;
    check_format(archive.comment().as_bytes())?;
    let fits = |size: &u64| *size <= limits::FILE_BYTES as u64;
    let (mut headers, mut total) = (Vec::new(), 0);
    for header in archive.entries() {
        let header = header.map_err(damaged)?;
        total += Some(header.uncompressed_size_hint()).filter(fits).unwrap_or(0);
        headers.push(header);
        check_totals(headers.len(), total)?;
    }
    for header in headers {
        let name = name_of(&header);
        if name.ends_with('/') || name.starts_with("__MACOSX/") {
            continue;
        }
        let size = header.uncompressed_size_hint();
        let bytes = if fits(&size) {
            let entry = archive.get_entry(header.wayfinder()).map_err(damaged)?;
            let bytes = unpack(entry.data(), header.compression_method(), size, header.crc32());
            Ok(bytes.map_err(|error| io::Error::other(format!("{name} in it: {error}")))?)
        } else {
            Err(size)
        };
        add(downwards(Path::new(&name)), bytes)?;
    }
    Ok(())
}

fn check_format(comment: &[u8]) -> io::Result<()> {
    match String::from_utf8_lossy(comment).strip_prefix(SIGNATURE).and_then(|rest| rest.parse::<u32>().ok()) {
        Some(format) if format > FORMAT => Err(io::Error::other(format!(
            "it is a pack of format {format}, from a newer version of the game. Get that version"
        ))),
        _ => Ok(()),
    }
}

/// Windows writes names in its old code page, and some programs add the UTF-8 name in an extra field.
/// Without that, the page is taken to be 850, which has every Latin letter of 437 in the same place.
fn name_of(header: &ZipFileHeaderRecord) -> String {
    let path = header.file_path();
    // The field has a version, then the CRC of the name that it stands for, since a rename outdates it.
    let start = [&[1][..], &rawzip::crc32(path.as_ref()).to_le_bytes()].concat();
    let mut fields = header.extra_fields().filter(|(id, _)| *id == ExtraFieldId::INFO_ZIP_UNICODE_PATH);
    let unicode =
        fields.find_map(|(_, field)| field.strip_prefix(&start[..])).filter(|name| !name.is_empty());
    let bytes = unicode.unwrap_or(path.as_ref());
    let name = str::from_utf8(bytes).map_or_else(|_| yore::code_pages::CP850.decode(bytes), Into::into);
    name.replace('\\', "/")
}

/// Without any root or `..`.
pub fn downwards(path: &Path) -> PathBuf {
    path.components().filter(|name| matches!(name, Component::Normal(_))).collect()
}

fn unpack(packed: &[u8], method: CompressionMethod, size: u64, crc: u32) -> io::Result<Vec<u8>> {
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
    io::Error::other("it is not a zip, or is damaged or cut short. Zip the folder again")
}

/// With `/` on every system.
pub fn portable(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// Its dates are fixed, so the same files give the same bytes.
pub fn write(files: impl IntoIterator<Item = Part>) -> Result<Vec<u8>, rawzip::Error> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for Part { path, bytes } in files {
        let name = portable(&path);
        let file = archive.new_file(&name).compression_method(CompressionMethod::Deflate);
        let (mut entry, config) =
            file.last_modified(UtcDateTime::from_unix(DATE)).unix_permissions(0o100_644).start()?;
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        writer.write_all(&bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    // rawzip writes no comment, and so ends with a length of 0 for it.
    let (mut zip, comment) = (archive.finish()?, format!("{SIGNATURE}{FORMAT}"));
    zip.truncate(zip.len() - 2);
    zip.extend((comment.len() as u16).to_le_bytes().into_iter().chain(comment.bytes()));
    Ok(zip)
}
