//! A map on the disk that is open in the editor, and perhaps in Tiled too.

use super::files::{read_file, write_file};
use super::watch::Watch;
use crate::document::{Draft, LANDSCAPES};
use crate::level::files::{has_extension, tidy};
use crate::level::{Disk, Files, IDENTITY_FILE, Part, Place, Problem, Win, identity};
use crate::output;
use crate::share;
use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

pub struct MapFile {
    /// The file that was opened, and its bytes as they were last read or written.
    origin: PathBuf,
    seen: Option<Vec<u8>>,
    /// The editor's text at that time.
    clean: String,
    watch: Watch,
}

/// The disk, with other text in one file.
struct Amended<'a>(&'a Path, &'a [u8]);

impl Files for Amended<'_> {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        if path == self.0 { Ok(self.1.into()) } else { Disk.read(path) }
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        Disk.list(folder)
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Renames the draft to `NAME-copy.tmx`, or to the first such name that no file has.
fn name_as_copy(draft: &mut Draft) {
    let (path, stem) = (draft.path(), name_of(&draft.path().with_extension("")));
    let numbered = (2..).map(|number| format!("{stem}-copy-{number}.tmx"));
    let mut names = std::iter::once(format!("{stem}-copy.tmx")).chain(numbered);
    let name = names.find(|name| path.with_file_name(name).symlink_metadata().is_err());
    draft.rename(&name.expect("numbers do not run out"));
}

impl MapFile {
    /// A file that is not there starts blank.
    pub fn open(path: &Path) -> Result<(Self, Draft), Problem> {
        let fault = |why: String| Problem::error(Place::file(path), why);
        let origin = tidy(&std::path::absolute(path).map_err(|cause| fault(format!("{cause}.")))?);
        let mut watch = Watch::default();
        watch.follow(std::slice::from_ref(&origin));
        let seen = match Disk.read(&origin) {
            Ok(bytes) => Some(bytes.into_owned()),
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                return Err(fault(format!("it cannot be read: {cause}.")));
            }
            Err(_) if has_extension(path, "tmx") => None,
            Err(_) => return Err(fault("it is not there. The name of a new map ends in .tmx.".into())),
        };
        let text = seen.clone().unwrap_or_else(|| Draft::blank(&LANDSCAPES[0]).text().into());
        let mut draft = Draft::open(&origin, &Amended(&origin, &text))?;
        if draft.loss().is_some() && draft.path().symlink_metadata().is_ok() {
            name_as_copy(&mut draft);
        }
        Ok((Self { origin, seen, clean: draft.text(), watch }, draft))
    }

    pub fn reopen(&self) -> Result<(Self, Draft), Problem> {
        Self::open(&self.origin)
    }

    /// The same map with other text.
    pub fn with_text(&self, draft: &Draft, text: &[u8]) -> Result<Draft, Problem> {
        Draft::open(draft.path(), &Amended(draft.path(), text))
    }

    /// Its full path, and a hash of what is in it.
    pub fn marks(&self) -> (String, String) {
        (self.origin.to_string_lossy().into(), share::hash(&self.seen))
    }

    pub fn is_there(&self) -> bool {
        self.seen.is_some()
    }

    /// Whether nothing would be lost by closing the editor on this text.
    pub fn has(&self, text: &[u8]) -> bool {
        self.clean.as_bytes() == text
    }

    /// Whether another program has changed the file. Unless `at_once`, it looks only now and then.
    pub fn has_changed(&mut self, at_once: bool) -> bool {
        (self.watch.has_changed() || at_once)
            && read_file(&self.origin).is_ok_and(|now| now.is_some() && now != self.seen)
    }

    /// Leaves the file as it is, and takes a new one beside it.
    pub fn save_as_copy(&mut self, draft: &mut Draft) -> Result<(), String> {
        name_as_copy(draft);
        self.save(draft)
    }

    /// With the stock files that are missing, so that Tiled can open it.
    pub fn save(&mut self, draft: &Draft) -> Result<(), String> {
        let (path, text) = (draft.path(), draft.text());
        let create = |path: &Path, bytes: &[u8]| {
            let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
            let created = folder.and_then(|()| output::create(path, bytes));
            created.map_err(|cause| format!("{} cannot be written: {cause}.", path.display()))
        };
        for Part { path, bytes } in &draft.parts()[1..] {
            create(path, bytes)?;
        }
        if path == self.origin && self.seen.is_some() {
            write_file(path, text.as_bytes())?;
        } else if !create(path, text.as_bytes())? {
            return Err(format!("{} is there already, and is not written over.", path.display()));
        }
        (self.origin, self.seen, self.clean) = (path.into(), Some(text.clone().into()), text);
        self.watch.follow(std::slice::from_ref(&self.origin));
        Ok(())
    }

    /// The path and the text of its project's identity file, if it has one.
    pub fn identity(&self) -> Option<(PathBuf, Vec<u8>)> {
        let path = identity::above(&self.origin, &Disk)?.0.join(IDENTITY_FILE);
        let text = read_file(&path).ok()??;
        Some((path, text))
    }

    /// Lists the win in the project's identity file, for `hulldown link` and `hulldown pack`.
    pub fn note_win(&self, level: &[Part], win: Win) -> Result<(), String> {
        self.identity()
            .map_or(Ok(()), |(path, text)| write_file(&path, &identity::with_win(&text, level, win)))
    }
}
