//! "Your levels" and the ghosts, in the browser's IndexedDB. `web/src/shelf.js` does the work.

use super::tell;
use crate::app::save::{Found, Item, Job, Kind, Store};
use crate::order::Gather;
use serde_json::json;

#[derive(Default)]
pub struct LevelStore {}

/// What is kept aside shares the table of the zips, whose keys never begin so.
const ASIDE: &str = "kept/";

/// Its table and its key there.
fn row((kind, key): &Item) -> (&'static str, String) {
    match kind {
        Kind::Card => ("cards", key.clone()),
        Kind::Zip => ("zips", key.clone()),
        Kind::Ghost => ("ghosts", key.clone()),
        Kind::Aside => ("zips", format!("{ASIDE}{key}")),
    }
}

impl Store for LevelStore {
    fn start(&mut self, job: &Job) {
        let job = match job {
            Job::ReadCards => json!({ "list": "cards" }),
            Job::Read(items) => json!({ "read": items.iter().map(row).collect::<Vec<_>>() }),
            Job::Write(changes) => {
                let (mut put, mut delete) = (Vec::new(), Vec::new());
                for (item, bytes) in changes {
                    if let Some(bytes) = bytes {
                        tell("addToJob", &**bytes);
                        put.push(row(item));
                    } else {
                        delete.push(row(item));
                    }
                }
                json!({ "put": put, "remove": delete })
            }
        };
        tell("startJob", job.to_string());
    }

    fn answer(&mut self) -> Option<Result<Found, String>> {
        let Ok(rows) = serde_json::from_slice::<Vec<(String, String)>>(&tell("nextAnswer", "")?) else {
            return Some(Err("This browser's storage is full, or closed to the game.".into()));
        };
        let with_bytes = |(table, key): (String, String)| {
            let kind = match &*table {
                "cards" => Kind::Card,
                "zips" => Kind::Zip,
                _ => Kind::Ghost,
            };
            ((kind, key), tell("nextAnswer", "").unwrap_or_default())
        };
        Some(Ok(rows.into_iter().map(with_bytes).gather()))
    }

    fn place(&self, item: &Item) -> String {
        format!("\"{}\" in the browser's IndexedDB", row(item).1)
    }
}
