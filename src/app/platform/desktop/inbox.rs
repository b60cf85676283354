//! How levels reach the desktop's window, and where it keeps them: a card and a zip for each, in `levels/`.

use super::drops::Drops;
use super::files::{data_folder, write_file};
use super::watch::Watch;
use crate::app::platform::Post;
use crate::share::{Card, Delivery};
use std::cmp::Reverse;
use std::fs;
use std::hash::Hasher;
use std::path::PathBuf;

pub struct Inbox {
    drops: Drops,
    watch: Watch,
    posts: Vec<Post>,
}

fn shelf() -> PathBuf {
    data_folder().join("levels")
}

fn place(card: &Card, extension: &str) -> PathBuf {
    shelf().join(format!("{}.{extension}", card.id))
}

/// A pack's keys are its designer's text, so a file is named by a hash.
fn ghost_file(key: &str) -> PathBuf {
    let mut hash = fnv::FnvHasher::default();
    hash.write(key.as_bytes());
    data_folder().join(format!("ghosts/{:016x}.replay", hash.finish()))
}

/// The latest first.
fn cards() -> Post {
    let files = fs::read_dir(shelf()).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|kind| kind == "json")).collect();
    files.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    Post::Cards(files.iter().filter_map(|path| Card::parse(&fs::read(path).ok()?)).collect())
}

impl Default for Inbox {
    fn default() -> Self {
        Self { drops: Drops::default(), watch: Watch::default(), posts: vec![cards()] }
    }
}

impl Inbox {
    pub fn poll(&mut self) -> Vec<Post> {
        let dropped = self.drops.take();
        if !dropped.is_empty() {
            // Another window may have changed the list.
            self.posts.extend([cards(), Post::Delivery(Delivery::Paths(dropped))]);
        }
        self.posts.extend(self.watch.has_changed().then_some(Post::Saved));
        std::mem::take(&mut self.posts)
    }

    pub fn watch(&mut self, files: &[PathBuf]) {
        self.watch.follow(files);
    }

    pub fn keep(&mut self, card: &Card, zip: &[u8]) {
        let kept = write_file(&place(card, "zip"), zip)
            .and_then(|()| write_file(&place(card, "json"), card.to_json().as_bytes()));
        self.posts
            .extend(kept.err().map(|why| Post::Notice(format!("This is not kept under Your levels. {why}"))));
        self.posts.push(cards());
    }

    pub fn open(&mut self, card: Card) {
        let file = place(&card, "zip");
        self.posts.extend([
            cards(),
            match fs::read(&file) {
                Ok(zip) => Post::Delivery(Delivery::Kept(card, zip)),
                Err(cause) => Post::Trouble(format!("{} cannot be read: {cause}.", file.display())),
            },
        ]);
    }

    pub fn remove(&mut self, card: &Card) {
        for file in ["json", "zip"].map(|extension| place(card, extension)) {
            if let Err(cause) = fs::remove_file(&file)
                && file.exists()
            {
                self.posts.push(Post::Notice(format!("{} cannot be removed: {cause}.", file.display())));
            }
        }
        self.posts.push(cards());
    }

    pub fn fetch_ghost(&mut self, key: String) {
        let run = fs::read(ghost_file(&key)).unwrap_or_default();
        self.posts.push(Post::Ghost(key, run));
    }

    /// If this fails, so does the save, which tells the player.
    pub fn keep_ghost(&mut self, key: &str, run: &[u8]) {
        write_file(&ghost_file(key), run).unwrap_or_else(|why| super::complain(&why));
    }

    // Only a page has a site to fetch from, and an address to make a link of.

    pub fn fetch(&mut self, _: &[PathBuf]) {}

    pub fn cancel_fetch(&mut self) {}

    pub fn bytes_fetched(&self) -> u64 {
        0
    }

    pub fn copy_link(&mut self, _: &str) {}
}
