//! The campaign and the kit that it is made with: `levels/`, inside the binary or sent by the page.

#[cfg(target_arch = "wasm32")]
mod sent;

use super::files::{Files, has_extension};
use super::{Loaded, Part, Source, load, read};
use crate::order::Order;
use std::borrow::Cow;
use std::hash::Hasher;
use std::io;
use std::path::Path;

#[cfg(target_arch = "wasm32")]
use sent::{is_whole, with_files};

type File = (&'static Path, &'static [u8]);

#[cfg(not(target_arch = "wasm32"))]
fn is_whole() -> bool {
    true
}

#[cfg(not(target_arch = "wasm32"))]
fn with_files<T>(look: impl FnOnce(&[File]) -> T) -> T {
    use include_dir::{Dir, include_dir};
    use std::sync::LazyLock;

    fn below(folder: &Dir<'static>) -> Vec<File> {
        let files = folder.files().map(|file| (file.path(), file.contents()));
        files.chain(folder.dirs().flat_map(below)).collect()
    }
    static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");
    static FILES: LazyLock<Vec<File>> = LazyLock::new(|| below(&LEVELS));
    look(&FILES)
}

/// The game's own files, by their paths within `levels/`, such as `tilesets/units.tsx`.
pub struct Stock;

impl Stock {
    /// The page shows the title before the rest has arrived. Until then, only the title may use the stock.
    pub fn is_whole() -> bool {
        is_whole()
    }

    pub fn get(path: impl AsRef<Path>) -> Option<&'static [u8]> {
        let wanted = path.as_ref();
        with_files(|files| files.iter().find(|(path, _)| *path == wanted).map(|(_, bytes)| *bytes))
    }

    /// Every file below `folder`, in the order of their paths.
    pub fn below(folder: &str) -> Vec<File> {
        let mut found = with_files(<[File]>::to_vec);
        found.retain(|(path, _)| path.starts_with(folder));
        found.order_by_key(|(path, _)| *path);
        found
    }
}

impl Files for Stock {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        let bytes = Self::get(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(bytes.into())
    }
}

/// The map that a new project starts with. In `levels/` it is among the templates.
pub const STARTER: &str = "level.tmx";

/// The tilesets with their images, and the templates.
pub(crate) fn parts() -> impl Iterator<Item = (&'static Path, &'static [u8])> {
    let all = ["tilesets", "templates"].into_iter().flat_map(Stock::below);
    all.filter(|(path, _)| !path.ends_with(STARTER))
}

/// The file of the kit that a path like `../tilesets/walls.tsx` means.
pub(crate) fn part_for(wanted: &Path) -> Option<&'static [u8]> {
    let (folder, name) = (wanted.parent()?.file_name()?, wanted.file_name()?);
    let is_part = (folder == "tilesets" || folder == "templates") && name != STARTER;
    if is_part { Stock::get(Path::new(folder).join(name)) } else { None }
}

/// Which file of the kit this is a copy of, from this release or an earlier one, with any line ends.
pub fn recognise(bytes: &[u8]) -> Option<&'static Path> {
    fn plain(bytes: &[u8]) -> impl Iterator<Item = u8> {
        bytes.iter().copied().filter(|&byte| byte != b'\r')
    }
    let current = parts().find(|(_, part)| plain(part).eq(plain(bytes)));
    current.map(|(path, _)| path).or_else(|| {
        let mut hash = fnv::FnvHasher::default();
        plain(bytes).for_each(|byte| hash.write_u8(byte));
        RELEASED.iter().find(|(_, known)| *known == hash.finish()).map(|(path, _)| Path::new(path))
    })
}

/// Leaves out the stock files that a pack or a link would be lent again. Stock images are lent only to stock
/// files, so nothing is left out if another file names an image.
pub(crate) fn without_lent(files: &[Part]) -> Vec<&Part> {
    let is_lent = |file: &Part| {
        part_for(&file.path).is_some()
            && recognise(&file.bytes).is_some_and(|stock| file.path.ends_with(stock))
    };
    let own: Vec<_> = files.iter().filter(|file| !is_lent(file)).collect();
    let names_image = |file: &&Part| file.bytes.windows(4).any(|word| word == b".png");
    if own.iter().any(names_image) { files.iter().collect() } else { own }
}

/// FNV-1a hashes of the tilesets that designers' projects have from earlier releases.
const RELEASED: &[(&str, u64)] = &[
    ("tilesets/buildings.png", 0xb089_9524_6525_d736),
    ("tilesets/buildings.tsx", 0x7e93_48d8_8a83_47ba),
    ("tilesets/bushes.png", 0x5d8a_9f70_8997_216d),
    ("tilesets/bushes.tsx", 0xf094_0f17_2fbb_2bd7),
    ("tilesets/ground.png", 0xe376_e93f_d4fb_c8d2),
    ("tilesets/ground.tsx", 0xfce7_68fa_3e64_771e),
    ("tilesets/items.png", 0xa293_3a9f_e8e1_f65c),
    ("tilesets/items.tsx", 0xbeef_20c0_d09f_5cf4),
    ("tilesets/patches.png", 0xceef_2870_e5ef_ea0a),
    ("tilesets/patches.tsx", 0x4f75_2fff_ef39_f5db),
    ("tilesets/things.png", 0x4fb9_c839_7343_ea84),
    ("tilesets/things.tsx", 0xba32_c15e_00a9_87a0),
    ("tilesets/units.png", 0x9a51_52fa_569e_4055),
    ("tilesets/units.tsx", 0x37af_53af_f64e_a240),
    ("tilesets/walls.png", 0xa290_ff2b_78e8_1791),
    ("tilesets/walls.tsx", 0xd7d6_3983_7795_f656),
    ("tilesets/water.png", 0x17d0_0121_ca81_6398),
    ("tilesets/water.tsx", 0x568b_2e2b_6713_6276),
    ("tilesets/yard.png", 0x05a8_afae_e63b_a38e),
    ("tilesets/yard.tsx", 0xde2a_0ae2_579e_75d5),
];

/// One of the maps that come with the game.
#[derive(Clone, Debug)]
pub struct Mission {
    /// Within [`Stock`].
    pub path: &'static Path,
    pub title: String,
}

impl Mission {
    pub fn load(&self) -> Loaded {
        Source::attach(load(self.path, &Stock), self.path, &Stock)
    }
}

/// The missions in playing order. It reads the maps alone, not their tilesets or images.
pub fn campaign() -> Vec<Mission> {
    missions_in("")
}

/// The maps for versus.
pub fn arenas() -> Vec<Mission> {
    missions_in("arenas")
}

/// The puzzles of one screen, from the easiest.
pub fn trials() -> Vec<Mission> {
    missions_in("trials")
}

/// The campaign's maps as earlier versions shipped them, for the replays that were made on those.
pub fn released() -> Vec<Mission> {
    missions_in("released")
}

fn missions_in(folder: &str) -> Vec<Mission> {
    Stock::below(folder)
        .into_iter()
        .filter(|(path, _)| path.parent() == Some(Path::new(folder)) && has_extension(path, "tmx"))
        .map(|(path, bytes)| Mission { path, title: read::title(bytes).unwrap_or_else(|| untitled(path)) })
        .collect()
}

/// What a map without a `title` is called.
pub(crate) fn untitled(map: &Path) -> String {
    map.file_stem().unwrap_or_default().to_string_lossy().into()
}
