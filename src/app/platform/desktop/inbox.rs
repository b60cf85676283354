//! How levels reach the desktop's window, and where it keeps them: a card and a zip for each, in `levels/`.

use super::drops::Drops;
use super::files::{data_folder, write_file};
use super::watch::Watch;
use crate::app::platform::Post;
use crate::share::{Card, Delivery};
use std::cmp::Reverse;
use std::fs;
use std::hash::Hasher;
use std::path::{Path, PathBuf};

pub struct Inbox {
    /// `None` without a window.
    drops: Option<Drops>,
    folder: PathBuf,
    watch: Watch,
    posts: Vec<Post>,
}

fn place(folder: &Path, card: &Card, extension: &str) -> PathBuf {
    folder.join(format!("levels/{}.{extension}", card.id))
}

/// A pack's keys are its designer's text, so a file is named by a hash.
fn ghost_file(folder: &Path, key: &str) -> PathBuf {
    let mut hash = fnv::FnvHasher::default();
    hash.write(key.as_bytes());
    folder.join(format!("ghosts/{:016x}.replay", hash.finish()))
}

/// The latest first.
fn cards(folder: &Path) -> Post {
    let files = fs::read_dir(folder.join("levels")).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|kind| kind == "json")).collect();
    files.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    Post::Cards(files.iter().filter_map(|path| Card::parse(&fs::read(path).ok()?)).collect())
}

impl Default for Inbox {
    fn default() -> Self {
        Self { drops: Some(Drops::default()), ..Self::without_window(data_folder()) }
    }
}

impl Inbox {
    pub fn without_window(folder: PathBuf) -> Self {
        Self { drops: None, watch: Watch::default(), posts: vec![cards(&folder)], folder }
    }

    pub fn poll(&mut self) -> Vec<Post> {
        let dropped = self.drops.as_mut().map(Drops::take).unwrap_or_default();
        if !dropped.is_empty() {
            // Another window may have changed the list.
            self.posts.extend([cards(&self.folder), Post::Delivery(Delivery::Paths(dropped))]);
        }
        self.posts.extend(self.watch.has_changed().then_some(Post::Saved));
        std::mem::take(&mut self.posts)
    }

    pub fn watch(&mut self, files: &[PathBuf]) {
        self.watch.follow(files);
    }

    pub fn keep(&mut self, card: &Card, zip: &[u8]) {
        let kept = write_file(&place(&self.folder, card, "zip"), zip)
            .and_then(|()| write_file(&place(&self.folder, card, "json"), card.to_json().as_bytes()));
        self.posts
            .extend(kept.err().map(|why| Post::Notice(format!("This is not kept under Your levels. {why}"))));
        self.posts.push(cards(&self.folder));
    }

    pub fn open(&mut self, card: Card) {
        let file = place(&self.folder, &card, "zip");
        self.posts.extend([
            cards(&self.folder),
            match fs::read(&file) {
                Ok(zip) => Post::Delivery(Delivery::Kept(card, zip)),
                Err(cause) => Post::Trouble(format!("{} cannot be read: {cause}.", file.display())),
            },
        ]);
    }

    pub fn remove(&mut self, card: &Card) {
        for file in ["json", "zip"].map(|extension| place(&self.folder, card, extension)) {
            if let Err(cause) = fs::remove_file(&file)
                && file.exists()
            {
                self.posts.push(Post::Notice(format!("{} cannot be removed: {cause}.", file.display())));
            }
        }
        self.posts.push(cards(&self.folder));
    }

    pub fn fetch_ghost(&mut self, key: String) {
        let run = fs::read(ghost_file(&self.folder, &key)).unwrap_or_default();
        self.posts.push(Post::Ghost(key, run));
    }

    /// If this fails, so does the save, which tells the player.
    pub fn keep_ghost(&mut self, key: &str, run: &[u8]) {
        write_file(&ghost_file(&self.folder, key), run).unwrap_or_else(|why| super::complain(&why));
    }

    // Only a page has a site to fetch from, and an address to make a link of.

    pub fn fetch(&mut self, _: &[PathBuf]) {}

    pub fn cancel_fetch(&mut self) {}

    pub fn bytes_fetched(&self) -> u64 {
        0
    }

    pub fn copy_link(&mut self, _: &str) {}
}
