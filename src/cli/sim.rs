//! `hulldown sim`: the rules without a display.

mod online;
mod survey;

use super::faults::{NEEDS_LEVEL, fail, fault, finish, json_line, list_problems, print, read_replay, warn};
use crate::level::{Level, Loaded};
use crate::net::Invitation;
use crate::output::{Kind, Output};
use crate::replay::{Replay, ReplayError};
use crate::share::Pack;
use crate::sim::{
    Bot, Difficulty, Health, Input, Loss, Match, Outcome, Pose, RULES, Setup, TICK, Tank, Team,
};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Ten minutes.
const DEFAULT_TICKS: u32 = 36_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// A Tiled map, or an invitation to a room. A replay needs none
    #[arg(required_unless_present = "replay")]
    level: Option<PathBuf>,
    /// More maps, for --table
    #[arg(value_name = "LEVEL", requires = "table")]
    more: Vec<PathBuf>,
    /// Stop after this many ticks, at 60 to the second [default: 36000, or the whole of a replay]
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Let the bot play
    #[arg(long)]
    bot: bool,
    /// How many seats there are, each with a bot under --bot. An arena has at least 2
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "replay")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=4))]
    players: u8,
    /// Make the bot as slow and inaccurate as a newcomer
    #[arg(long, requires = "bot")]
    novice: bool,
    /// Let a bot play that has the same hands, but never banks, flanks, sneaks or heeds a boss's tells
    #[arg(long, conflicts_with_all = ["novice", "replay", "table"])]
    brawler: bool,
    /// Play a recording, with its own seed and difficulty
    #[arg(long, value_name = "FILE", conflicts_with = "bot")]
    replay: Option<PathBuf>,
    /// Save a recording of the run
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// The same seed gives the same run
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How hard the enemies fight
    #[arg(long, value_enum, default_value_t)]
    difficulty: Difficulty,
    /// Run this many seeds, counting up from --seed, and report the win rate
    #[arg(long, value_name = "N", conflicts_with_all = ["replay", "record", "trace"])]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// Tabulate the win rates of the bot, the novice and the brawler by difficulty, over --runs seeds or 100
    #[arg(long, conflicts_with_all = ["replay", "record", "trace", "json", "novice", "difficulty"])]
    table: bool,
    /// Open a room on this relay, print its invitation, and start when --players are seated
    #[arg(long, value_name = "URL", value_parser = Invitation::relay_address)]
    #[arg(conflicts_with_all = ["replay", "runs", "table", "trace"])]
    relay: Option<String>,
    /// List every event on standard error
    #[arg(long)]
    trace: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> ExitCode {
    let link = arguments.level.as_deref().and_then(Path::to_str).filter(|text| Invitation::is_one(text));
    let is_local =
        arguments.replay.is_some() || arguments.runs.is_some() || arguments.table || arguments.trace;
    let report = match (link, &arguments.relay, &arguments.level) {
        (Some(_), relay, _) if is_local || relay.is_some() => {
            return fail(
                2,
                "error: an invitation cannot be used with --relay, --replay, --runs, --table or --trace.",
            );
        }
        (Some(link), ..) => online::join(&arguments, link),
        (None, Some(relay), Some(file)) => online::open(&arguments, relay, file),
        _ => report(&arguments),
    };
    finish(report.and_then(print))
}

fn report(arguments: &Arguments) -> Result<String, String> {
    if arguments.table {
        let levels = arguments.level.iter().chain(&arguments.more).map(|file| load(file));
        return Ok(survey::table(arguments, &levels.collect::<Result<Vec<_>, _>>()?));
    }
    let level = arguments.level.as_deref().map(load).transpose()?;
    if let (Some(_), Some(level)) = (arguments.runs, &level) {
        return Ok(survey::list(arguments, level));
    }
    // No file of a level is a replay, so only the replay can be both an input and of this kind.
    let claim = |file| Output::claim(file, Kind::Replay, arguments.replay.as_slice());
    let output = arguments.record.as_deref().map(claim).transpose()?;
    let (level, (sim, recording)) = match (&arguments.replay, level) {
        (Some(file), offered) => {
            let replay = read_replay(file)?;
            let level = replay.find_level(offered.as_ref()).map_err(|cause| fault(file, cause))?;
            let end = watch(arguments, &level, replay).map_err(|cause| fault(file, cause))?;
            (level, end)
        }
        (None, level) => {
            let level = level.expect("clap asks for a level or a replay");
            let end = play(arguments, &level, arguments.player(), arguments.seed);
            (level, end)
        }
    };
    if let (Some(output), Some(recording)) = (output, recording) {
        output.write(&recording.to_bytes())?;
        if recording.carried_level().is_none() {
            warn(NEEDS_LEVEL);
        }
    }
    Ok(if arguments.json { json_line(&as_json(&sim, &level)) } else { in_words(&sim) })
}

fn load(file: &Path) -> Result<Level, String> {
    let loaded = load_quietly(file)?;
    list_problems(&loaded);
    Ok(loaded.level.expect("it is playable"))
}

/// It lists the level's problems only if they make it unplayable.
fn load_quietly(file: &Path) -> Result<Loaded, String> {
    let pack = Pack::open(file).map_err(|problem| problem.to_string())?;
    if pack.maps.len() > 1 {
        return Err(fault(file, "it has several maps. Name one of them."));
    }
    let loaded = pack.load(0);
    if !loaded.is_playable() {
        list_problems(&loaded);
        return Err(fault(file, "the level is not playable"));
    }
    Ok(loaded)
}

/// Who is at the controls, and against what.
#[derive(Clone, Copy)]
struct Player {
    bot: Option<fn(u64) -> Bot>,
    difficulty: Difficulty,
}

impl Arguments {
    fn player(&self) -> Player {
        let bot = if self.novice { Bot::novice } else { Bot::new };
        Player {
            bot: if self.brawler { Some(Bot::brawler) } else { self.bot.then_some(bot) },
            difficulty: self.difficulty,
        }
    }

    fn goes_on(&self, sim: &Match) -> bool {
        let limit = self.ticks.or(self.replay.is_none().then_some(DEFAULT_TICKS));
        limit.is_none_or(|limit| sim.ticks() < limit) && sim.outcome().is_none()
    }

    fn after_tick(&self, sim: &Match, inputs: &[Input], recording: &mut Option<Replay>) {
        if let Some(recording) = recording {
            recording.record(inputs, sim);
        }
        if self.trace {
            for event in sim.events() {
                let _ = writeln!(io::stderr(), "{:>6} {event:.2?}", sim.ticks());
            }
        }
    }
}

fn play(arguments: &Arguments, level: &Level, player: Player, seed: u64) -> (Match, Option<Replay>) {
    let mut sim = Match::start(
        level,
        Setup { rules: &RULES, seed, difficulty: player.difficulty, seats: arguments.players },
    );
    let mut recording = arguments.record.as_ref().map(|_| Replay::new(level, sim.setup()));
    // A bot fills each seat of an arena that no player asked for.
    let new_bot = |seat| {
        player
            .bot
            .or((seat >= arguments.players.into()).then_some(Bot::new))
            .map(|new| new(seed).in_seat(seat))
    };
    let mut bots: Vec<_> = (0..sim.seats().len()).map(new_bot).collect();
    while arguments.goes_on(&sim) {
        let inputs: Vec<_> =
            bots.iter_mut().map(|bot| bot.as_mut().map(|bot| bot.input(&sim)).unwrap_or_default()).collect();
        sim.tick(&inputs);
        arguments.after_tick(&sim, &inputs, &mut recording);
    }
    (sim, recording)
}

fn watch(
    arguments: &Arguments,
    level: &Level,
    replay: Replay,
) -> Result<(Match, Option<Replay>), ReplayError> {
    let mut recording = arguments.record.as_ref().map(|_| Replay::new(level, replay.setup()));
    let (mut sim, mut playback) = replay.play(level)?;
    while arguments.goes_on(&sim)
        && let Some(inputs) = playback.step(&mut sim)?
    {
        arguments.after_tick(&sim, &inputs, &mut recording);
    }
    Ok((sim, recording))
}

fn outcome(sim: &Match) -> &'static str {
    match sim.outcome() {
        Some(Outcome::Won) => "won",
        Some(Outcome::Lost(_)) => "lost",
        None => "running",
    }
}

fn reason(sim: &Match) -> Option<&'static str> {
    match sim.outcome()? {
        Outcome::Won => None,
        Outcome::Lost(Loss::SquadDestroyed) => Some("squad destroyed"),
        Outcome::Lost(Loss::BaseDestroyed) => Some("base destroyed"),
        Outcome::Lost(Loss::AllyDestroyed) => Some("ally destroyed"),
        Outcome::Lost(Loss::DeadEnd) => Some("dead end"),
        Outcome::Lost(Loss::OutOfAmmo) => Some("out of ammo"),
        Outcome::Lost(Loss::Ending) => Some("ending"),
    }
}

fn in_words(sim: &Match) -> String {
    if let Some(rounds) = sim.rounds() {
        let winner = sim.winner().map_or("running".into(), |seat| format!("won by seat {}", seat + 1));
        return format!(
            "{winner} after {} ticks; rounds {:?}; checksum {:016x}",
            sim.ticks(),
            rounds.scores,
            sim.checksum()
        );
    }
    let progress = sim.progress();
    format!(
        "{}{} after {} ticks ({:.1} s); squad {} of {}, enemies {} of {}; checksum {:016x}",
        outcome(sim),
        reason(sim).map(|reason| format!(" ({reason})")).unwrap_or_default(),
        sim.ticks(),
        sim.ticks() as f32 * TICK,
        progress.tanks_alive,
        sim.squad().len(),
        progress.enemies_left,
        progress.enemies_total,
        sim.checksum(),
    )
}

fn as_json(sim: &Match, level: &Level) -> Value {
    let mut query = sim.world().query::<(&Tank, &Team, &Pose, &Health)>();
    let mut tanks: Vec<_> = query.iter().collect();
    tanks.sort_by_key(|(tank, ..)| tank.id);
    let describe = |(tank, team, pose, health): (&Tank, &Team, &Pose, &Health)| {
        // To a hundredth of a pixel, which hides the rounding of the trip through tiles.
        let centre = (pose.position.as_dvec2() * f64::from(level.tile.x) * 100.0).round() / 100.0;
        let kind = tank.kind.unwrap_or_default().name();
        json!({ "name": tank.name, "team": team, "kind": kind, "x": centre.x, "y": centre.y, "hp": health.hp })
    };
    let mut result = json!({
        "outcome": outcome(sim),
        "reason": reason(sim),
        "ticks": sim.ticks(),
        "checksum": format!("{:016x}", sim.checksum()),
        "tanks": tanks.into_iter().map(describe).collect::<Value>(),
        "tanks_lost": sim.tanks_lost(),
        "enemies_left": sim.progress().enemies_left,
        "kills": sim.tally().kills,
        "shots": sim.tally().shots,
        "alarms": sim.tally().alarms,
        "feat": sim.outcome() == Some(Outcome::Won) && sim.has_feat(level),
    });
    add_winner(&mut result, sim);
    result
}

/// In versus, a seat's number from 1, or null.
fn add_winner(result: &mut Value, sim: &Match) {
    if let Some(rounds) = sim.rounds() {
        result["winner"] = json!(sim.winner().map(|seat| seat + 1));
        result["scores"] = json!(rounds.scores);
    }
}
