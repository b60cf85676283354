//! `hulldown play`: a level or a pack in a window, reloaded whenever it is saved.

use super::faults::{NEEDS_LEVEL, fault, finish, list_problems, read_replay, warn};
use crate::app::{self, Launch};
use crate::net::Invitation;
use crate::output::{self, Kind, Output};
use crate::replay::Replay;
use crate::share::Pack;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// A Tiled map, a pack of them as a folder or a zip, a link, a replay, or an invitation to a room
    level: PathBuf,
    /// Watch this recording
    #[arg(long, value_name = "FILE", conflicts_with = "record")]
    replay: Option<PathBuf>,
    /// Write the latest attempt to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// How many people play: on the keyboard and mouse, on gamepads, and on the arrows
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=4))]
    players: u8,
    /// Open an online room for the level on this relay, such as http://127.0.0.1:8000
    #[arg(long, value_name = "URL", conflicts_with = "replay")]
    relay: Option<String>,
}

pub fn run(arguments: Arguments) -> ExitCode {
    finish(launch(arguments).map(app::run))
}

fn launch(Arguments { level, replay, record, players, relay }: Arguments) -> Result<Launch, String> {
    let relay =
        relay.map(|relay| Invitation::relay_address(&relay)).transpose().map_err(|why| why.to_string())?;
    if let Some(link) = level.to_str().filter(|link| Invitation::is_one(link)) {
        if replay.is_some() || record.is_some() || relay.is_some() {
            return Err("This is an invitation. With --replay, --record or --relay, name a level.".into());
        }
        Invitation::parse(link, None).map_err(|why| why.to_string())?;
        return Ok(Launch { invitation: Some(link.into()), players: players.into(), ..Launch::default() });
    }
    if level.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("replay")) {
        if replay.is_some() || record.is_some() || relay.is_some() {
            return Err(fault(&level, "this is a replay. With --replay, --record or --relay, name a level."));
        }
        let replay = read_replay(&level)?;
        replay.find_level(None).map_err(|cause| fault(&level, cause))?;
        return Ok(Launch { replay: Some(replay), ..Launch::default() });
    }
    let pack = Pack::open(&level).map_err(|problem| problem.to_string())?;
    // The game explains any later map that cannot be played, when it is chosen.
    let mut loads = (0..pack.maps.len()).map(|mission| pack.load(mission)).inspect(list_problems);
    let first =
        loads.find(|loaded| loaded.is_playable()).ok_or_else(|| fault(&level, "it cannot be played"))?;
    if let Some(file) = &record {
        // If the folder cannot be made, the claim says so.
        let _ = file.parent().map(std::fs::create_dir_all);
        Output::claim(file, Kind::Replay, &first.used)?;
        output::catch_interrupts();
        if first.level.as_ref().is_some_and(|level| level.source.parts().is_empty()) {
            warn(NEEDS_LEVEL);
        }
    }
    let (replay, mission) = replay.map(|file| recording_in(&pack, &file)).transpose()?.unzip();
    Ok(Launch {
        pack: Some((pack, mission)),
        replay,
        record,
        players: players.into(),
        relay,
        ..Launch::default()
    })
}

/// A recording, and the mission that it is of.
fn recording_in(pack: &Pack, file: &Path) -> Result<(Replay, usize), String> {
    let (replay, mut refusal) = (read_replay(file)?, String::new());
    for mission in 0..pack.maps.len() {
        match pack.load(mission).level.map(|level| replay.find_level(Some(&level))) {
            Some(Ok(_)) => return Ok((replay, mission)),
            Some(Err(cause)) => refusal = fault(file, cause),
            None => {}
        }
    }
    Err(refusal)
}
