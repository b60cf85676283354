//! Imports run one way, and each library stays in its folder.

use std::fs;
use std::path::{Path, PathBuf};

const FOLDERS: [&str; 6] = ["engine", "level", "sim", "view", "app", "cli"];

/// Each folder with the other folders that it may use.
const MAY_USE: [(&str, &[&str]); 6] = [
    ("engine", &[]),
    ("level", &[]),
    ("sim", &["level"]),
    ("view", &["engine", "level", "sim"]),
    ("app", &["engine", "level", "sim", "view"]),
    ("cli", &["engine", "level", "sim", "view", "app"]),
];

/// Each library with the folders that may name it.
const CONFINED: [(&str, &[&str]); 3] =
    [("tiled::", &["level"]), ("macroquad::", &["app"]), ("miniquad::", &["engine", "app"])];

/// Each file below `folder`, with its code but not its comments.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let read = |path: PathBuf| match path.extension() {
        None => sources(&path),
        Some(extension) if extension == "rs" => {
            let text = fs::read_to_string(&path).unwrap();
            vec![(path, text.lines().filter(|line| !line.trim_start().starts_with("//")).collect())]
        }
        Some(_) => Vec::new(),
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

#[test]
fn imports_run_one_way() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let on_disk = fs::read_dir(&src).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(on_disk.count(), FOLDERS.len(), "a new folder needs its place in this test");
    for (folder, allowed) in MAY_USE {
        let others = FOLDERS.into_iter().filter(|other| *other != folder && !allowed.contains(other));
        let mut banned: Vec<_> = others
            .flat_map(|other| [format!("crate::{other}"), format!("super::super::{other}::")])
            .collect();
        // These two would hide a folder from this test.
        banned.extend(["crate::{", "crate::unstable"].map(String::from));
        banned.extend(
            CONFINED.iter().filter(|(_, homes)| !homes.contains(&folder)).map(|(name, _)| name.to_string()),
        );
        for (path, code) in sources(&src.join(folder)) {
            assert_eq!(banned.iter().find(|name| code.contains(*name)), None, "in {}", path.display());
        }
    }
}
