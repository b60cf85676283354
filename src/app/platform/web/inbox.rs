//! How levels reach the page, and where it keeps them. `web/src/files.js` does the work.

use super::tell;
use crate::app::platform::Post;
use crate::share::{Card, Delivery};
use serde::Deserialize;
use std::path::PathBuf;

/// As in `files.js`. The bytes of each named file follow it.
#[derive(Deserialize)]
struct Parcel {
    kind: Option<Kind>,
    text: Option<String>,
    replay: Option<PathBuf>,
    names: Vec<PathBuf>,
    cards: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Files,
    Fetched,
    Link,
    Address,
    Kept,
    Ghost,
    Resume,
    Run,
    Notice,
    Trouble,
}

impl Parcel {
    fn open(self) -> Option<Post> {
        let with_bytes = |name| (name, tell("nextParcel", "").unwrap_or_default());
        let mut files: Vec<_> = self.names.into_iter().map(with_bytes).collect();
        Some(Post::Delivery(match self.kind? {
            Kind::Files => Delivery::Files(files),
            Kind::Fetched => Delivery::Fetched(files),
            Kind::Link => Delivery::Link(self.text?),
            Kind::Address => Delivery::Address { level: self.text.map(PathBuf::from), replay: self.replay },
            Kind::Kept => Delivery::Kept(Card::parse(self.text?.as_bytes())?, files.pop()?.1),
            Kind::Ghost => return Some(Post::Ghost(self.text?, files.pop()?.1)),
            Kind::Resume => return self.text?.parse().ok().map(Post::Resume),
            Kind::Run => return self.text.map(Post::Run),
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
        let cards = parcel.cards.iter().filter_map(|card| Card::parse(card.as_bytes())).collect();
        [Post::Cards(cards)].into_iter().chain(parcel.open()).collect()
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

    pub fn keep(&mut self, card: &Card, zip: &[u8]) {
        tell("keepPack", [card.to_json().as_bytes(), b"\n", zip].concat());
    }

    pub fn open(&mut self, card: Card) {
        tell("openPack", card.id);
    }

    pub fn remove(&mut self, card: &Card) {
        tell("removePack", &card.id);
    }

    pub fn fetch_ghost(&mut self, key: String) {
        tell("fetchGhost", key);
    }

    pub fn keep_ghost(&mut self, key: &str, run: &[u8]) {
        tell("keepGhost", [serde_json::json!(key).to_string().as_bytes(), b"\n", run].concat());
    }

    pub fn copy_link(&mut self, ending: &str) {
        tell("copyLink", ending);
    }
}
