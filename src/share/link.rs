//! A whole level as the end of a link: `FORMAT.LENGTH.DATA`.
//!
//! `DATA` is `LENGTH` characters of URL-safe base64, of a compressed list of [`Entry`]s with the map first.
//! `docs/sharing.md` has the layout of each format.

use super::bundle::Bundle;
use super::zip::portable;
use crate::level::Part;
use crate::level::files::tidy;
use crate::level::stock::{self, Stock};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use flate2::Compression;
use flate2::bufread::{DeflateDecoder, ZlibDecoder};
use flate2::write::DeflateEncoder;
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use std::io::{self, Read, Write};
use std::path::PathBuf;

/// What comes between the page's address and the level.
pub const MARK: &str = "#level=";
/// Characters that every chat program carries whole.
pub const SHORT: usize = 2000;
const FORMAT: usize = 2;
/// What most maps have in them. Links of format 2 refer to it, so it must never change.
const DICTIONARY: &[u8] = include_bytes!("link-2.txt");
/// In format 2, it comes before the name of a stock file.
const STOCK: char = '\u{1}';
/// Characters of data. Linux gives a command no argument of over 128 KiB.
const LONGEST: usize = 100_000;
const MOST_INFLATED: usize = 4 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Entry {
    /// A path, and the text of that file.
    Text(String, String),
    /// A path, and the stock file that belongs there.
    Stock(String, String),
}

/// The first part is the map.
pub fn write(parts: &[Part]) -> Result<String, String> {
    let mut list = String::new();
    for part in stock::without_lent(parts) {
        let name = portable(&part.path);
        list += &match (stock::recognise(&part.bytes), str::from_utf8(&part.bytes)) {
            (Some(stock), _) => format!("{name}\0{STOCK}{}\0", portable(stock)),
            (None, Ok(text)) if !text.contains(['\0', STOCK]) => format!("{name}\0{text}\0"),
            _ => {
                return Err(format!(
                    "a link cannot hold an image of your own, such as {name}. Share it as a pack: \"hulldown pack\" makes one."
                ));
            }
        };
    }
    let mut packed = deflate(list.as_bytes()).expect("memory can be written");
    packed.extend(rawzip::crc32(list.as_bytes()).to_le_bytes());
    // A zero ends the link in a letter. Chat programs take a last "-" or "_" for punctuation.
    packed.push(0);
    let data = BASE64.encode(packed);
    if parts.is_empty() || list.len() > MOST_INFLATED || data.len() > LONGEST {
        return Err(too_large() + " Share it as a pack: \"hulldown pack\" makes one.");
    }
    Ok(format!("{FORMAT}.{}.{data}", data.len()))
}

/// flate2 takes no preset dictionary in pure Rust. So the stream begins with it, and that part is left out.
fn deflate(list: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(DICTIONARY)?;
    encoder.flush()?;
    encoder.get_mut().clear();
    encoder.write_all(list)?;
    encoder.finish()
}

fn inflate(decoder: &mut dyn Read, skipped: usize) -> Result<Vec<u8>, String> {
    let (mut bytes, most) = (Vec::new(), skipped + MOST_INFLATED);
    if decoder.take(most as u64 + 1).read_to_end(&mut bytes).map_err(|_| damaged())? > most {
        return Err(too_large());
    }
    Ok(bytes.split_off(skipped.min(bytes.len())))
}

fn entries_of(format: usize, packed: &[u8]) -> Result<Vec<Entry>, String> {
    if format == 1 {
        return serde_json::from_slice(&inflate(&mut ZlibDecoder::new(packed), 0)?).map_err(|_| damaged());
    }
    let (deflated, [crc @ .., _]) = packed.split_last_chunk::<5>().ok_or_else(damaged)?;
    // The dictionary goes in front, as a block that is not compressed.
    let length = DICTIONARY.len() as u16;
    let stream = [&[0][..], &length.to_le_bytes(), &(!length).to_le_bytes(), DICTIONARY, deflated].concat();
    let list = inflate(&mut DeflateDecoder::new(&stream[..]), DICTIONARY.len())?;
    let list = str::from_utf8(&list).ok().filter(|_| rawzip::crc32(&list).to_le_bytes() == *crc);
    let fields: Vec<_> = list.ok_or_else(damaged)?.split('\0').collect();
    let entry = |&[path, text]: &[&str; 2]| match text.strip_prefix(STOCK) {
        Some(stock) => Entry::Stock(path.into(), stock.into()),
        None => Entry::Text(path.into(), text.into()),
    };
    Ok(fields.as_chunks().0.iter().map(entry).collect())
}

fn damaged() -> String {
    "it is damaged. Ask for it again, or for a pack.".into()
}

/// The map and its files, from a whole link or from what follows [`MARK`].
pub(super) fn read(link: &str) -> Result<(PathBuf, Bundle), String> {
    let (format, data) = data_of(link)?;
    let packed = BASE64.decode(data).map_err(|_| damaged())?;
    let (mut files, mut map) = (Bundle::default(), None);
    for entry in entries_of(format, &packed)? {
        let (path, bytes) = match entry {
            // As a zip, it would be inflated a second time.
            Entry::Text(_, text) if super::zip::is_zip(text.as_bytes()) => return Err(damaged()),
            Entry::Text(path, text) => (path, text.into_bytes()),
            Entry::Stock(path, stock) => {
                let newer = || "it uses a stock file of a newer version of the game. Get that version.";
                (path, Stock::get(stock).ok_or_else(newer)?.to_vec())
            }
        };
        files.insert(&path, bytes).map_err(|_| damaged())?;
        map.get_or_insert(tidy(path.as_ref()));
    }
    Ok((map.ok_or_else(damaged)?, files))
}

/// Whether this text has a link to a level in it, or ends in the middle of the [`MARK`] of one.
pub fn is_in(text: &str) -> bool {
    after_mark(&unwrapped(text)).is_some()
}

/// The text of a file that holds a link, and is not a Tiled file that mentions one.
pub fn in_file(bytes: &[u8]) -> Option<String> {
    // Without its zeros, the UTF-16 that PowerShell writes is plain text too.
    let text = || bytes.iter().filter(|byte| (1..128).contains(*byte)).map(|&byte| char::from(byte));
    let start = text().find(|c| !c.is_whitespace())?;
    if bytes.len() > MOST_INFLATED || matches!(start, '<' | '{') {
        return None;
    }
    Some(text().collect::<String>()).filter(|text| is_in(text))
}

/// On its way a link may be escaped, broken into lines, or shortened with an ellipsis.
fn unwrapped(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().replace(|c: char| c.is_whitespace() || c == '…', "")
}

fn after_mark(text: &str) -> Option<&str> {
    if let Some((_, level)) = text.split_once(MARK) {
        return Some(level);
    }
    let end = text[text.rfind('#')?..].trim_end_matches('.');
    (end != "#" && MARK.starts_with(end)).then_some("")
}

/// The format and the data. Whatever follows the data, such as the end of a sentence, is ignored.
fn data_of(link: &str) -> Result<(usize, String), String> {
    let link = unwrapped(link);
    let link = after_mark(&link).unwrap_or(&link);
    let advice = "Chat programs do that to long links. Ask for it as a text file, or for a pack.";
    let fields: Vec<_> = link.trim_end_matches('.').splitn(3, '.').collect();
    let number = |field: &str| field.parse::<usize>().map_err(|_| "it does not hold a level.");
    if !fields[0].is_empty() && !(1..=FORMAT).contains(&number(fields[0])?) {
        return Err(format!(
            "it is in format {}, from a newer version of the game. Get that version.",
            fields[0]
        ));
    }
    let [format, length, rest] = fields[..] else {
        return Err(format!("it was cut short. {advice}"));
    };
    let length = number(length)?;
    if length > LONGEST {
        return Err(too_large());
    }
    let is_data = |c: &char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
    let data: String = rest.chars().take_while(is_data).take(length).collect();
    if data.len() < length {
        return Err(format!(
            "it was cut short, and lacks {} of its characters. {advice}",
            length - data.len()
        ));
    }
    Ok((number(format)?, data))
}

fn too_large() -> String {
    format!("it passes a link's limit of {LONGEST} characters, or {} MiB inflated.", MOST_INFLATED >> 20)
}
