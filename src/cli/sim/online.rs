//! `hulldown sim` in a room: a player with no window, in real time.

use super::{Arguments, DEFAULT_TICKS, as_json, in_words, load_quietly};
use crate::cli::faults::{fault, json_line, list_problems, warn};
use crate::level::Printable;
use crate::net::{Client, Code, Entry, Invitation, Play, Status, Stop, Trouble};
use crate::output::{Kind, Output};
use crate::relay::{Socket, random_bytes};
use crate::sim::Difficulty;
use std::cell::RefCell;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::thread::sleep;
use std::time::{Duration, Instant};

/// In place of a frame.
const PAUSE: Duration = Duration::from_millis(4);
/// At the end it stays for the others' last hashes, but not for longer than this.
const LINGER: Duration = Duration::from_secs(3);
/// A newcomer is sent the room's last game. This is time enough to learn that it is over.
const ARRIVAL: Duration = Duration::from_millis(500);

pub fn open(arguments: &Arguments, relay: &str, file: &Path) -> Result<String, String> {
    let loaded = load_quietly(file)?;
    let level = loaded.level.as_ref().expect("it is playable");
    let invitation = Invitation::new(relay, None, Code::new(random_bytes())).map_err(error)?;
    visit(arguments, invitation, true, |visit| {
        visit.client.pick(level, arguments.difficulty, "").map_err(|refusal| fault(file, refusal))?;
        // Scripts read the first line, so the level's warnings come after it.
        remark(&visit.invitation.link());
        list_problems(&loaded);
        visit.wait_until(|client| client.lobby().seating().len() >= arguments.players.into())?;
        visit.client.start(arguments.seed, 0, Some(arguments.ticks.unwrap_or(DEFAULT_TICKS)));
        visit.wait_until(|client| client.play().is_some())
    })
}

pub fn join(arguments: &Arguments, link: &str) -> Result<String, String> {
    let Arguments { ticks, players, seed, difficulty, .. } = *arguments;
    if (ticks, players, seed, difficulty) != (None, 1, 0, Difficulty::default()) {
        warn("--ticks, --players, --seed and --difficulty are the host's to choose, and are ignored.");
    }
    visit(arguments, Invitation::parse(link, None).map_err(error)?, false, |visit| {
        visit.client.set_ready(true);
        visit.wait_at_most(ARRIVAL, |client| client.play().is_none())?;
        let is_over = |play: &&Rc<RefCell<Play>>| play.borrow().game.is_over && play.borrow().own.is_empty();
        let missed = visit.client.play().filter(is_over).map(|play| play.borrow().game.number);
        let has_game =
            |client: &Client| client.play().is_some_and(|play| Some(play.borrow().game.number) != missed);
        visit.wait_until(|client| has_game(client) || client.is_host())?;
        if has_game(&visit.client) { Ok(()) } else { Err(error("The host has left before starting a game.")) }
    })
}

fn name(arguments: &Arguments) -> &'static str {
    if arguments.player().bot.is_some() { "Bot" } else { "Nobody" }
}

/// Enters the room, waits as `until_start` says, plays one game, and leaves.
fn visit(
    arguments: &Arguments,
    invitation: Invitation,
    opens: bool,
    until_start: impl FnOnce(&mut Visit) -> Result<(), String>,
) -> Result<String, String> {
    let output =
        arguments.record.as_deref().map(|file| Output::claim(file, Kind::Replay, &[])).transpose()?;
    let entry = Entry { secret: random_bytes(), name: name(arguments).into(), people: 1, opens };
    let client = Client::new(Box::new(Socket::to(&invitation.socket_url())), entry);
    let mut visit = Visit { client, invitation, began: Instant::now() };
    let report = visit
        .wait_until(|client| *client.status() == Status::Connected)
        .and_then(|()| until_start(&mut visit))
        .and_then(|()| visit.play_and_report(arguments, output));
    visit.client.leave();
    Socket::wait_for_all();
    report
}

struct Visit {
    client: Client,
    invitation: Invitation,
    began: Instant,
}

impl Visit {
    fn update(&mut self) -> Result<(), String> {
        sleep(PAUSE);
        let before = self.client.status().clone();
        self.client.update(self.began.elapsed());
        let host = self.invitation.relay_host();
        match (before, self.client.status()) {
            (_, Status::Failed(trouble @ Trouble::Unreachable(why))) => {
                return Err(error(format!("{trouble} ({host}: {why})")));
            }
            (_, Status::Failed(trouble)) => return Err(error(trouble)),
            (Status::Connected, Status::Reconnecting) => remark("The connection is lost. Trying again."),
            (Status::Reconnecting, Status::Connected) => remark("Back in the room."),
            _ => {}
        }
        Ok(())
    }

    fn wait_until(&mut self, is_so: impl Fn(&Client) -> bool) -> Result<(), String> {
        while *self.client.status() != Status::Connected || !is_so(&self.client) {
            self.update()?;
        }
        Ok(())
    }

    fn wait_at_most(&mut self, time: Duration, is_so: impl Fn(&Client) -> bool) -> Result<(), String> {
        let start = Instant::now();
        while start.elapsed() < time && !is_so(&self.client) {
            self.update()?;
        }
        Ok(())
    }

    fn play_and_report(&mut self, arguments: &Arguments, output: Option<Output>) -> Result<String, String> {
        let play = self.client.play().expect("a game has started").clone();
        let seat = play.borrow().own.clone().next();
        remark(&match seat {
            Some(seat) => format!("The game has started, with this player in seat {}.", seat + 1),
            None => "The game has started, and this player has no seat. Watching.".into(),
        });
        let played = self.play(arguments, &play, seat);
        let play = play.borrow();
        let mut kept_in = arguments.record.clone();
        if let Some(output) = output {
            output.write(&play.replay().to_bytes())?;
        }
        if let Some(Stop::Desync(tick)) = play.stop() {
            if kept_in.is_none() {
                let name =
                    format!("desync-{}-{}.replay", self.invitation.code, seat.map_or(0, |seat| seat + 1));
                let file = kept_in.insert(PathBuf::from(name));
                Output::claim(file, Kind::Replay, &[])?.write(&play.replay().to_bytes())?;
            }
            return Err(error(format!(
                "The players' games were different by tick {tick}. Please report it, with {}.",
                kept_in.unwrap_or_default().display()
            )));
        }
        played?;
        if play.stop() == Some(Stop::ByHost) {
            remark("The host has stopped the game.");
        }
        if !arguments.json {
            return Ok(in_words(play.confirmed()));
        }
        let mut result = as_json(play.confirmed(), &play.level);
        result["seat"] = seat.map(|seat| seat + 1).into();
        Ok(json_line(&result))
    }

    /// The bot plays from the forecast, as a person does.
    fn play(
        &mut self,
        arguments: &Arguments,
        play: &RefCell<Play>,
        seat: Option<usize>,
    ) -> Result<(), String> {
        let mut shown = play.borrow().confirmed().clone();
        let seed = shown.setup().seed;
        let mut bot = arguments.player().bot.zip(seat).map(|(new, seat)| new(seed).in_seat(seat));
        while !play.borrow().is_finished() {
            self.update()?;
            let due = play.borrow_mut().ticks_due(self.began.elapsed());
            for _ in 0..due {
                let input = bot.as_mut().map(|bot| bot.input(&shown)).unwrap_or_default();
                play.borrow_mut().tick(Some(&[input]), &mut shown);
            }
            self.client.flush();
        }
        // The result stands even if the relay fails now.
        let _ = self.wait_at_most(LINGER, |_| play.borrow().game.is_over);
        Ok(())
    }
}

fn error(cause: impl std::fmt::Display) -> String {
    Printable(&format!("error: {cause}")).to_string()
}

fn remark(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}
