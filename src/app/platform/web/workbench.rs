//! A designer's files in the browser: dropped, picked, or fetched for `?level=`.

use super::tell;
use crate::app::platform::Arrival;
use crate::level::{Bundle, Pack};
use serde::Deserialize;
use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

/// What the page hands over, as `Delivery` in `web/src/files.js`. The bytes follow, file by file.
#[derive(Deserialize)]
struct Delivery {
    names: Vec<String>,
    /// The map that these were fetched for. `None` for a drop.
    fetched_for: Option<PathBuf>,
    replay: Option<String>,
    mission: Option<usize>,
    trouble: Option<String>,
}

#[derive(Default)]
pub struct Workbench {
    bundle: Bundle,
    map: Option<PathBuf>,
    /// What has been fetched or found missing.
    asked: BTreeSet<PathBuf>,
    /// Waits for its level.
    replay: Option<Arrival>,
    arrivals: VecDeque<Arrival>,
}

impl Workbench {
    pub fn choose(&mut self, map: &Path) {
        self.map = Some(map.to_owned());
        self.arrivals.push_back(Arrival::Level(Box::new(self.bundle.load(map))));
    }

    pub fn poll(&mut self) -> Option<Arrival> {
        if let Some(delivery) = tell("nextDelivery", "") {
            let delivery =
                serde_json::from_slice(&delivery).expect("the page and the game are built together");
            if let Err(why) = self.unpack(delivery) {
                self.arrivals.push_back(Arrival::Trouble(why));
            }
        }
        self.arrivals.pop_front()
    }

    fn unpack(&mut self, delivery: Delivery) -> Result<(), String> {
        delivery.trouble.map_or(Ok(()), Err)?;
        let take = || tell("nextFile", "").unwrap_or_default();
        let files: Vec<_> = delivery.names.into_iter().map(|name| (name, take())).collect();
        self.replay = delivery.replay.map(|name| Arrival::Replay(name, take())).or(self.replay.take());
        self.arrivals.extend(delivery.mission.map(Arrival::Mission));
        let waiting = match delivery.fetched_for {
            Some(map) => self.fetched(&map, files)?,
            None => self.dropped(files).map(|()| false)?,
        };
        if !waiting {
            self.arrivals.extend(self.replay.take());
        }
        Ok(())
    }

    /// Each file can name more. Returns whether any are still to come.
    fn fetched(&mut self, map: &Path, files: Vec<(String, Vec<u8>)>) -> Result<bool, String> {
        insert(&mut self.bundle, files)?;
        self.asked.insert(map.to_owned());
        let loaded = self.bundle.load(map);
        let wanted: Vec<_> = loaded.used.iter().filter(|path| self.asked.insert((*path).clone())).collect();
        if wanted.is_empty() {
            self.map = Some(map.to_owned());
            self.arrivals.push_back(Arrival::Level(Box::new(loaded)));
            return Ok(false);
        }
        tell("fetchFiles", serde_json::to_vec(&(map, wanted)).map_err(|error| error.to_string())?);
        Ok(true)
    }

    /// Files without a map go with the map from before, which may have been missing them.
    fn dropped(&mut self, files: Vec<(String, Vec<u8>)>) -> Result<(), String> {
        if files.is_empty() {
            return Ok(());
        }
        let mut fresh = Bundle::default();
        insert(&mut fresh, files.clone())?;
        match (
            &Pack::new(fresh.clone(), None).map(|pack| pack.maps).unwrap_or_default()[..],
            self.map.clone(),
        ) {
            ([], None) => return Err(
                "There is no map among those files. Drop a .tmx or .tmj with its files, its folder or a zip."
                    .into(),
            ),
            ([], Some(map)) => {
                insert(&mut self.bundle, files)?;
                self.choose(&map);
            }
            ([map], _) => {
                self.bundle = fresh;
                self.choose(map);
            }
            (maps, _) => {
                self.arrivals.push_back(Arrival::Maps(maps.to_vec()));
                self.bundle = fresh;
            }
        }
        Ok(())
    }
}

fn insert(bundle: &mut Bundle, files: Vec<(String, Vec<u8>)>) -> Result<(), String> {
    files
        .into_iter()
        .try_for_each(|(name, bytes)| bundle.insert(name, bytes))
        .map_err(|problem| problem.to_string())
}
