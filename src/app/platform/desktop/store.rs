//! "Your levels" and the ghosts, as files in the data folder.

use super::files::{data_folder, read_file, write_file};
use crate::app::save::{Found, Item, Job, Kind, Store};
use crate::share::Card;
use std::collections::VecDeque;
use std::fs;
use std::hash::Hasher;
use std::io::ErrorKind;
use std::path::PathBuf;

pub struct LevelStore {
    folder: PathBuf,
    answers: VecDeque<Result<Found, String>>,
}

impl Default for LevelStore {
    fn default() -> Self {
        Self::in_folder(data_folder())
    }
}

impl LevelStore {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder, answers: VecDeque::new() }
    }

    fn file(&self, (kind, key): &Item) -> PathBuf {
        self.folder.join(match kind {
            Kind::Card => format!("levels/{key}.json"),
            Kind::Zip => format!("levels/{key}.zip"),
            Kind::Aside => format!("kept/{key}"),
            // A key can hold a designer's text, so the file is named by a hash.
            Kind::Ghost => {
                let mut hash = fnv::FnvHasher::default();
                hash.write(key.as_bytes());
                format!("ghosts/{:016x}.replay", hash.finish())
            }
        })
    }

    fn cards(&self) -> Result<Vec<Item>, String> {
        let folder = self.folder.join("levels");
        let files = match fs::read_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            files => files.map_err(|error| format!("{} cannot be read: {error}.", folder.display()))?,
        };
        let card = |file: fs::DirEntry| {
            let id = file.file_name().to_str()?.strip_suffix(".json")?.to_owned();
            Card::is_id(&id).then_some((Kind::Card, id))
        };
        Ok(files.flatten().filter_map(card).collect())
    }

    fn run(&self, job: &Job) -> Result<Found, String> {
        let mut found = Found::new();
        match job {
            Job::ReadCards => return self.run(&Job::Read(self.cards()?)),
            Job::Read(items) => {
                for item in items {
                    found.extend(read_file(&self.file(item))?.map(|bytes| (item.clone(), bytes)));
                }
            }
            Job::Write(changes) => {
                for (item, bytes) in changes {
                    if let Some(bytes) = bytes {
                        write_file(&self.file(item), bytes)?;
                    }
                }
                for (item, _) in changes.iter().rev().filter(|(_, bytes)| bytes.is_none()) {
                    let file = self.file(item);
                    if let Err(error) = fs::remove_file(&file)
                        && error.kind() != ErrorKind::NotFound
                    {
                        return Err(format!("{} cannot be deleted: {error}.", file.display()));
                    }
                }
            }
        }
        Ok(found)
    }
}

impl Store for LevelStore {
    fn start(&mut self, job: &Job) {
        self.answers.push_back(self.run(job));
    }

    fn answer(&mut self) -> Option<Result<Found, String>> {
        self.answers.pop_front()
    }

    fn place(&self, item: &Item) -> String {
        self.file(item).display().to_string()
    }
}
