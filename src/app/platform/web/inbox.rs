//! How levels and exported progress reach the page. `web/src/files.js` does the work.

use super::{download, tell};
use crate::app::platform::Post;
use crate::share::Delivery;
use serde::Deserialize;
use std::path::{Path, PathBuf};

/// As in `files.js`. The bytes of each named file follow it.
#[derive(Deserialize)]
struct Parcel {
    kind: Kind,
    text: Option<String>,
    replay: Option<PathBuf>,
    names: Vec<PathBuf>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Files,
    Fetched,
    Link,
    Address,
    Entry,
    Edit,
    Backup,
    Resume,
    Room,
    Run,
    Copied,
    Notice,
    Trouble,
}

impl Parcel {
    fn open(self) -> Option<Post> {
        let with_bytes = |name| (name, tell("nextParcel", "").unwrap_or_default());
        let mut files: Vec<_> = self.names.into_iter().map(with_bytes).collect();
        Some(Post::Delivery(match self.kind {
            Kind::Files => Delivery::Files(files),
            Kind::Fetched => Delivery::Fetched(files),
            Kind::Link => Delivery::Link(self.text?),
            Kind::Address => Delivery::Address { level: self.text.map(PathBuf::from), replay: self.replay },
            Kind::Entry => return self.text.map(Post::Entry),
            Kind::Edit => return self.text.map(Post::Edit),
            Kind::Backup => {
                return files.pop().map(|(name, bytes)| Post::Backup(name.display().to_string(), bytes));
            }
            Kind::Resume => return self.text?.parse().ok().map(Post::Resume),
            Kind::Room => return self.text.map(Post::Room),
            Kind::Run => return self.text.map(Post::Run),
            Kind::Copied => return Some(Post::Copied),
            Kind::Notice => return self.text.map(Post::Notice),
            Kind::Trouble => return self.text.map(Post::Trouble),
        }))
    }
}

#[derive(Default)]
pub struct Inbox {}

impl Inbox {
    pub fn poll(&mut self) -> Vec<Post> {
        let Some(parcel) = tell("nextParcel", "") else {
            return Vec::new();
        };
        let parcel: Parcel =
            serde_json::from_slice(&parcel).expect("the page and the game are built together");
        parcel.open().into_iter().collect()
    }

    /// A page cannot see a file change.
    pub fn watch(&mut self, _: &[PathBuf]) {}

    pub fn fetch(&mut self, paths: &[PathBuf]) {
        tell("fetchFiles", serde_json::json!(paths).to_string());
    }

    pub fn cancel_fetch(&mut self) {
        tell("cancelFetch", "");
    }

    pub fn bytes_fetched(&self) -> u64 {
        tell("bytesFetched", "").and_then(|text| serde_json::from_slice(&text).ok()).unwrap_or(0)
    }

    /// Returns a sentence that says where it went.
    pub fn keep_download(&mut self, stem: &str, extension: &str, bytes: &[u8]) -> Result<String, String> {
        download(&format!("{stem}.{extension}"), bytes)
    }

    pub fn choose_backup(&mut self) {
        tell("chooseBackup", "");
    }

    /// The browser's chooser reads the file itself.
    pub fn read_backup(&mut self, _: &Path) {}

    /// Makes a reload open this entry of "Your levels".
    pub fn readdress(&mut self, entry: &str) {
        tell("readdress", entry);
    }

    /// Makes a reload open this in the editor, or with "" no longer do so.
    pub fn name_edited(&mut self, level: &str) {
        tell("nameEdited", level);
    }

    pub fn copy(&mut self, text: &str) {
        tell("copy", text);
    }
}
