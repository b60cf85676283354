//! Cuts the font down to what European languages need, for the sake of the page's download.

/// The engine alone has no text.
#[cfg(not(feature = "game"))]
fn main() {}

#[cfg(feature = "game")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use std::collections::BTreeSet;
    use std::path::PathBuf;

    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_ARCH")? != "wasm32" {
        // `include_dir!` cannot tell Cargo what it embeds.
        println!("cargo::rerun-if-changed=levels");
    }

    let reader = font_subset::FontReader::new(ttf_noto_sans::BOLD)?;
    let font = reader.read()?;
    let wanted = [' '..='~', '\u{a0}'..='ž', 'Ș'..='ț', 'Ά'..='ώ', 'Ѐ'..='џ', '–'..='…', '€'..='€'];
    let glyphs: BTreeSet<char> =
        wanted.into_iter().flatten().filter(|glyph| font.contains_char(*glyph)).collect();
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?);
    Ok(std::fs::write(folder.join("font.ttf"), font.subset(&glyphs)?.to_opentype())?)
}
