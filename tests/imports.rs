//! Imports run one way, between the folders and inside `app`, and each library stays in its folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Each folder with the other folders that it may use.
const MAY_USE: [(&str, &[&str]); 13] = [
    ("engine", &[]),
    ("level", &[]),
    ("document", &["level"]),
    ("generate", &["level", "document"]),
    ("share", &["level"]),
    ("sim", &["level"]),
    ("replay", &["level", "share", "sim"]),
    ("run", &["level", "generate", "sim"]),
    ("net", &["level", "share", "sim", "replay"]),
    ("relay", &["net"]),
    ("view", &["engine", "level", "sim"]),
    (
        "app",
        &["engine", "level", "document", "generate", "share", "sim", "replay", "run", "net", "relay", "view"],
    ),
    (
        "cli",
        &[
            "engine", "level", "document", "generate", "share", "sim", "replay", "run", "net", "relay",
            "view", "app",
        ],
    ),
];

/// What some tests use besides.
const MAY_ALSO_USE: [(&str, &str); 4] =
    [("view/tests", "share"), ("sim/tests", "generate"), ("sim/tests", "replay"), ("sim/tests", "run")];

/// Each library with the folders that may name it.
const CONFINED: [(&str, &[&str]); 3] =
    [("tiled::", &["level"]), ("macroquad::", &["engine", "app"]), ("miniquad::", &["engine", "app"])];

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
    assert_eq!(on_disk.count(), MAY_USE.len(), "a new folder needs its place in this test");
    for (folder, allowed) in MAY_USE {
        for (path, code) in sources(&src.join(folder)) {
            let is_allowed = |other: &str| {
                let is_exception =
                    |(part, used): &(&str, &str)| *used == other && path.starts_with(src.join(part));
                other == folder || allowed.contains(&other) || MAY_ALSO_USE.iter().any(is_exception)
            };
            let others = MAY_USE.iter().map(|(other, _)| other).filter(|other| !is_allowed(other));
            let mut banned: Vec<_> = others
                .flat_map(|other| [format!("crate::{other}"), format!("super::super::{other}::")])
                .collect();
            // These two would hide a folder from this test.
            banned.extend(["crate::{", "crate::unstable"].map(String::from));
            let libraries = CONFINED.iter().filter(|(_, homes)| !homes.contains(&folder));
            banned.extend(libraries.map(|(name, _)| name.to_string()));
            assert_eq!(banned.iter().find(|name| code.contains(*name)), None, "in {}", path.display());
        }
    }
}

/// The first name of each path that follows `prefix`, which may be a list in braces.
fn names_after(code: &str, prefix: &str) -> Vec<String> {
    let name =
        |path: &str| path.trim_start().chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    let names = |rest: &str| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').map(name).collect(),
        None => vec![name(rest)],
    };
    code.split(prefix).skip(1).flat_map(names).collect()
}

/// The modules of `folder` and of those below it that are in a circle of imports, or import one.
fn in_circles(folder: &Path, path: &str) -> Vec<String> {
    let (mut imports, mut found) = (BTreeMap::<String, BTreeSet<String>>::new(), Vec::new());
    let absolute = format!("{path}::");
    for module in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = module.file_stem().unwrap().to_str().unwrap().to_owned();
        let own = |file: &Path| file == module || file == module.join("mod.rs");
        for (file, code) in sources(folder).into_iter().filter(|(file, _)| file.starts_with(&module)) {
            let relative = if own(&file) { "super::" } else { "super::super::" };
            let used = [relative, &absolute].into_iter().flat_map(|prefix| names_after(&code, prefix));
            imports.entry(name.clone()).or_default().extend(used.filter(|used| *used != name));
        }
        if module.is_dir() {
            found.extend(in_circles(&module, &format!("{path}::{name}")));
        }
    }
    // Take away whatever imports nothing that is left, until only circles are.
    let is_free = |imports: &BTreeMap<_, BTreeSet<_>>, name: &String| {
        imports[name].iter().all(|used| !imports.contains_key(used))
    };
    while let Some(free) = imports.keys().find(|name| is_free(&imports, name)).cloned() {
        imports.remove(&free);
    }
    found.extend(imports.into_keys().map(|name| format!("{path}::{name}")));
    found
}

#[test]
fn app_has_no_circles_and_its_game_needs_no_window() {
    let app = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/app");
    assert_eq!(in_circles(&app, "crate::app"), [""; 0]);
    for (path, code) in sources(&app) {
        let at_the_window =
            ["host", "platform", "window.rs", "mod.rs"].iter().any(|part| path.starts_with(app.join(part)));
        let is_plain_data = |name: &String| ["color", "math", "input"].contains(&&**name);
        assert!(
            at_the_window || names_after(&code, "macroquad::").iter().all(is_plain_data),
            "{}",
            path.display()
        );
        assert!(!path.starts_with(app.join("platform")) || !code.contains("app::game"), "{}", path.display());
    }
}

#[test]
fn the_engine_alone_needs_few_crates() {
    let tree = "tree --locked --no-default-features --edges=normal,build --prefix=none --target=x86_64-unknown-linux-gnu";
    let output = std::process::Command::new(env!("CARGO")).args(tree.split(' ')).output().unwrap();
    let listed = String::from_utf8(output.stdout).unwrap();
    let crates: std::collections::BTreeSet<_> =
        listed.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    assert!(
        listed.contains("miniquad") && !listed.contains("macroquad") && crates.len() <= 30,
        "{crates:#?}"
    );
}
