//! Cuts the font down to what European languages need, for the sake of the page's download.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    // `include_dir!` cannot tell Cargo what it embeds.
    println!("cargo::rerun-if-changed=levels");

    let reader = font_subset::FontReader::new(ttf_noto_sans::BOLD)?;
    let font = reader.read()?;
    let wanted = [' '..='~', '\u{a0}'..='ž', 'Ș'..='ț', 'Ά'..='ώ', 'Ѐ'..='џ', '–'..='…', '€'..='€'];
    let glyphs: BTreeSet<char> =
        wanted.into_iter().flatten().filter(|glyph| font.contains_char(*glyph)).collect();
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?);
    Ok(std::fs::write(folder.join("font.ttf"), font.subset(&glyphs)?.to_opentype())?)
}
