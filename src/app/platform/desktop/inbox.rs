//! How levels and exported progress reach the desktop's window.

use super::drops::Drops;
use super::files::{backup_folder, backups_in, is_backup, keep_download};
use super::watch::Watch;
use crate::app::platform::Post;
use crate::app::save::Backup;
use crate::share::Delivery;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

pub struct Inbox {
    /// `None` without a window.
    drops: Option<Drops>,
    backups: PathBuf,
    watch: Watch,
    posts: Vec<Post>,
}

impl Default for Inbox {
    fn default() -> Self {
        Self { drops: Some(Drops::default()), ..Self::without_window(backup_folder()) }
    }
}

impl Inbox {
    pub fn without_window(backups: PathBuf) -> Self {
        Self { drops: None, backups, watch: Watch::default(), posts: Vec::new() }
    }

    pub fn poll(&mut self) -> Vec<Post> {
        let mut dropped = self.drops.as_mut().map(Drops::take).unwrap_or_default();
        for backup in dropped.extract_if(.., |path| is_backup(path)).collect::<Vec<_>>() {
            self.read_backup(&backup);
        }
        if !dropped.is_empty() {
            self.posts.push(Post::Delivery(Delivery::Paths(dropped)));
        }
        if self.watch.has_changed() {
            self.posts.push(Post::Saved);
        }
        std::mem::take(&mut self.posts)
    }

    pub fn watch(&mut self, files: &[PathBuf]) {
        self.watch.follow(files);
    }

    /// Returns a sentence that says where it went.
    pub fn keep_download(&mut self, stem: &str, extension: &str, bytes: &[u8]) -> Result<String, String> {
        keep_download(&self.backups, stem, extension, bytes)
    }

    pub fn choose_backup(&mut self) {
        self.posts.push(Post::Backups { folder: self.backups.clone(), files: backups_in(&self.backups) });
    }

    pub fn read_backup(&mut self, path: &Path) {
        let (name, mut bytes) = (path.file_name().unwrap_or_default().display().to_string(), Vec::new());
        let read =
            File::open(path).and_then(|file| file.take(Backup::LARGEST as u64 + 1).read_to_end(&mut bytes));
        self.posts.push(match read {
            Ok(_) => Post::Backup(name, bytes),
            Err(cause) => Post::Trouble(format!("{} cannot be read: {cause}.", path.display())),
        });
    }

    pub fn copy(&mut self, text: &str) {
        if self.drops.is_some() {
            macroquad::miniquad::window::clipboard_set(text);
        }
        self.posts.push(Post::Copied);
    }

    // Only a page has a site to fetch from, and an address.

    pub fn fetch(&mut self, _: &[PathBuf]) {}

    pub fn cancel_fetch(&mut self) {}

    pub fn bytes_fetched(&self) -> u64 {
        0
    }

    pub fn name_edited(&mut self, _: &str) {}

    pub fn readdress(&mut self, _: &str) {}
}
