//! A whole level as the end of a link: `FORMAT.LENGTH.DATA`.
//!
//! `DATA` is `LENGTH` characters of URL-safe base64, of zlib, of a JSON list of [`Entry`]s with the map first.

use super::bundle::Bundle;
use super::zip::portable;
use crate::level::Part;
use crate::level::files::tidy;
use crate::level::stock::{self, Stock};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use flate2::Compression;
use flate2::bufread::{ZlibDecoder, ZlibEncoder};
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use std::io::Read;
use std::path::PathBuf;

/// What comes between the page's address and the level.
pub const MARK: &str = "#level=";
const FORMAT: u32 = 1;
/// Characters of data. Linux gives a command no argument of over 128 KiB.
const LONGEST: usize = 100_000;
const MOST_INFLATED: usize = 4 << 20;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Entry {
    /// A path, and the text of that file.
    Text(String, String),
    /// A path, and the stock file that belongs there.
    Stock(String, String),
}

/// The first part is the map.
pub fn write(parts: &[Part]) -> Result<String, String> {
    let entry = |part: &Part| {
        let name = portable(&part.path);
        match stock::recognise(&part.bytes) {
            Some(stock) => Ok(Entry::Stock(name, portable(stock))),
            None => String::from_utf8(part.bytes.clone()).map(|text| Entry::Text(name.clone(), text)).map_err(|_| {
                format!("a link cannot hold an image of your own, such as {name}. Share it as a pack: \"hulldown pack\" makes one.")
            }),
        }
    };
    let entries = parts.iter().map(entry).collect::<Result<Vec<_>, _>>()?;
    let json = serde_json::to_vec(&entries).expect("entries are plain data");
    let mut packed = Vec::new();
    ZlibEncoder::new(&json[..], Compression::best()).read_to_end(&mut packed).expect("memory can be read");
    // A zero ends the link in a letter. Chat programs take a last "-" or "_" for punctuation.
    packed.push(0);
    let data = BASE64.encode(packed);
    if parts.is_empty() || json.len() > MOST_INFLATED || data.len() > LONGEST {
        return Err(too_large() + " Share it as a pack: \"hulldown pack\" makes one.");
    }
    Ok(format!("{FORMAT}.{}.{data}", data.len()))
}

/// The map and its files, from a whole link or from what follows [`MARK`].
pub(super) fn read(link: &str) -> Result<(PathBuf, Bundle), String> {
    let damaged = || "it is damaged. Ask for it again, or for a pack.".to_owned();
    let packed = BASE64.decode(data_of(link)?).map_err(|_| damaged())?;
    let mut json = Vec::new();
    let mut inflating = ZlibDecoder::new(&packed[..]).take(MOST_INFLATED as u64 + 1);
    if inflating.read_to_end(&mut json).map_err(|_| damaged())? > MOST_INFLATED {
        return Err(too_large());
    }
    let (mut files, mut map) = (Bundle::default(), None);
    for entry in serde_json::from_slice::<Vec<Entry>>(&json).map_err(|_| damaged())? {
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

/// Whatever follows the data, such as the end of a sentence, is ignored.
fn data_of(link: &str) -> Result<String, String> {
    let link = unwrapped(link);
    let link = after_mark(&link).unwrap_or(&link);
    let advice = "Chat programs do that to long links. Ask for it as a text file, or for a pack.";
    let fields: Vec<_> = link.trim_end_matches('.').splitn(3, '.').collect();
    let number = |field: &str| field.parse::<usize>().map_err(|_| "it does not hold a level.");
    if !fields[0].is_empty() && number(fields[0])? != FORMAT as usize {
        return Err(format!(
            "it is in format {}, from a newer version of the game. Get that version.",
            fields[0]
        ));
    }
    let [_, length, rest] = fields[..] else {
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
    Ok(data)
}

fn too_large() -> String {
    format!("it passes a link's limit of {LONGEST} characters, or {} MiB inflated.", MOST_INFLATED >> 20)
}
