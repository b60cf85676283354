//! No command loses a file, and none claims to have written what it has not.
#![cfg(target_os = "linux")]

use crate::support::*;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::{Command, Output};
use tempfile::TempDir;

/// Two maps with an image, and a replay of them.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        for name in ["a.tmx", "b.tmx"] {
            fs::write(folder.path(name), map(&(squares("") + &painted("1") + SQUADS))).unwrap();
        }
        fs::write(folder.path("sheet.png"), png(64, 32)).unwrap();
        assert!(folder.shell("hulldown sim a.tmx --bot --ticks 30 --record run").status.success());
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn shell(&self, line: &str) -> Output {
        let line = line.replace("hulldown", "\"$0\"");
        let mut shell = Command::new("sh");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_hulldown")]).current_dir(&self.0);
        shell.env("HULLDOWN_DATA", self.path("data")).output().unwrap()
    }

    fn contents(&self) -> Vec<(PathBuf, Vec<u8>)> {
        files_below(self.0.path()).into_iter().map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }

    #[track_caller]
    fn assert_refused(&self, line: &str, words: &str) {
        let before = self.contents();
        let output = self.shell(line);
        assert_eq!(output.status.code(), Some(1), "{line}: {output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(words), "{line}: {output:?}");
        assert!(self.contents() == before, "{line} changed the folder");
    }
}

#[test]
fn an_output_replaces_no_input_and_no_file_of_another_kind() {
    let folder = Folder::new();
    symlink("run", folder.path("alias")).unwrap();
    for (line, words) in [
        ("sim a.tmx --bot --record a.tmx", "a.tmx: error: cannot write it"),
        ("sim --bot --record a.tmx b.tmx", "not a replay"),
        ("sim a.tmx --replay run --record ./run --ticks 10", "reads that file"),
        ("sim a.tmx --replay run --record alias --ticks 10", "reads that file"),
        ("sim a.tmx --record .", "a folder"),
        ("shot b.tmx --out a.tmx", "not a PNG picture"),
        ("shot b.tmx --out sheet.png", "reads that file"),
        ("play a.tmx --record a.tmx", "reads that file"),
        ("play a.tmx --record b.tmx", "not a replay"),
    ] {
        folder.assert_refused(&format!("hulldown {line}"), words);
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_and_exits_with_1() {
    let folder = Folder::new();
    fs::write(folder.path("old.png"), png(4, 4)).unwrap();
    for (line, words) in [
        ("ulimit -f 0; hulldown sim a.tmx --ticks 9 --record run", "run: error: cannot write it"),
        ("ulimit -f 0; hulldown shot a.tmx --out old.png", "old.png: error: cannot write it"),
        ("ulimit -f 0; hulldown new project", "cannot write"),
        ("hulldown sim a.tmx --ticks 9 --record /dev/full", "No space"),
        ("hulldown shot a.tmx --scale 0.1 --out /dev/full", "No space"),
        ("hulldown sim a.tmx --ticks 9 --json >/dev/full", "standard output"),
        ("hulldown check a.tmx --json >/dev/full", "standard output"),
        ("hulldown check a.tmx >/dev/full", "standard output"),
    ] {
        folder.assert_refused(line, words);
    }
}

#[test]
fn a_new_file_has_the_ordinary_mode_and_an_old_one_keeps_its_mode_and_its_links() {
    let folder = Folder::new();
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    let old = fs::read(folder.path("run")).unwrap();
    fs::set_permissions(folder.path("run"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("run", folder.path("alias")).unwrap();
    fs::write(folder.path("empty"), "").unwrap();
    for name in ["new", "alias", "empty", "/dev/null"] {
        let output = folder.shell(&format!("umask 022; hulldown sim a.tmx --ticks 9 --record {name}"));
        assert!(output.status.success(), "{output:?}");
    }
    assert_eq!([mode("new"), mode("run")], [0o644, 0o640]);
    assert!(folder.path("alias").is_symlink() && fs::read(folder.path("run")).unwrap() != old);

    fs::set_permissions(folder.path("run"), PermissionsExt::from_mode(0o444)).unwrap();
    folder.assert_refused("hulldown sim a.tmx --ticks 3 --record run", "read-only");
}
