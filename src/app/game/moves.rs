//! Starting, leaving and replaying battles.

use super::{Game, Scene};
use crate::app::battle::Battle;
use crate::app::mode::Mode;
use crate::app::playlist::Playlist;
use crate::app::screens::{self, Message, Request};
use crate::level::{Level, Loaded, Problem, Stock};
use crate::replay::Replay;
use crate::sim::TICKS_PER_SECOND;
use std::rc::Rc;

/// The missions that the bot plays behind the title, in turn. `web/tools/levels.py` names the first.
const BACKDROPS: [usize; 3] = [2, 4, 8];
/// Seconds after which the bot is given the next of them.
const LONGEST_BACKDROP: u32 = 90;
const UNPLAYABLE: &str = "This level cannot be played yet";

impl Game {
    /// Puts a new attempt on the field. Returns the battle before.
    pub(super) fn new_battle(&mut self, mode: Mode, level: Rc<Level>) -> Battle {
        let (difficulty, party) = (mode.difficulty(&self.profile.save), mode.party(&self.party));
        let seed = self.seed_for(&mode);
        self.take_the_field(Battle::new(mode, level, &party, seed, difficulty))
    }

    /// Returns the battle before.
    pub(super) fn take_the_field(&mut self, mut battle: Battle) -> Battle {
        self.keep_recording();
        self.suspended = None;
        if !matches!(battle.mode, Mode::Editing | Mode::Trying { .. }) {
            self.close_editor();
        }
        battle.misses = self.count_misses(&battle.mode);
        battle.is_puzzle = battle.mode.is_trial() || self.is_puzzle(&battle.level);
        battle.inherit_from(&mut self.scene.battle);
        let before = std::mem::replace(&mut self.scene.battle, battle);
        self.load_ghost();
        before
    }

    /// If the lobby has changed the party before the battle began, this sets it up again, with the right
    /// tanks and ghost for the briefing to describe.
    pub(super) fn reseat(&mut self) {
        let battle = self.battle();
        if battle.people() > 0
            && !battle.is_online
            && battle.ticks() == 0
            && battle.party != battle.mode.party(&self.party)
        {
            self.new_battle(battle.mode.clone(), battle.level.clone());
        }
    }

    /// In an online room, its lobby takes the title's place.
    pub fn show_title(&mut self) {
        self.start_backdrop(0);
        if self.online.as_ref().is_some_and(|online| online.has_entered) {
            self.show_only(screens::RoomLobby::default());
        } else {
            self.show_only(screens::Title);
        }
    }

    fn start_backdrop(&mut self, turn: usize) {
        let mission = BACKDROPS[turn % BACKDROPS.len()] % self.campaign.missions.len();
        let level = (self.campaign.load)(mission).level.expect("the tests load every mission");
        self.new_battle(Mode::Backdrop(turn), Rc::new(level));
    }

    pub(super) fn run_backdrop(&mut self, seconds: f32) {
        let battle = &mut self.scene.battle;
        if let Mode::Backdrop(turn) = battle.mode {
            battle.advance(seconds);
            let is_done = battle.is_over() || battle.ticks() > LONGEST_BACKDROP * TICKS_PER_SECOND;
            if is_done && Stock::is_whole() {
                self.start_backdrop(turn + 1);
            }
        }
    }

    /// Returns the battle before. A level that cannot be played changes nothing, and is explained.
    pub(super) fn load_battle(&mut self, mode: Mode, loaded: Loaded) -> Option<Battle> {
        let problems: Vec<_> = loaded.problems.iter().map(Problem::to_string).collect();
        let (true, Some(level)) = (loaded.is_playable(), loaded.level) else {
            self.open(Message::trouble(UNPLAYABLE, problems.join("\n")));
            return None;
        };
        let before = self.new_battle(mode, Rc::new(level));
        self.scene.battle.warnings = problems;
        Some(before)
    }

    pub(super) fn brief(&mut self, list: Rc<Playlist>, mission: usize) {
        let loaded = (list.load)(mission);
        if self.load_battle(Mode::listed(list, mission), loaded).is_some() {
            self.show_briefing();
        }
    }

    /// A trial has none: its one line is shown in play.
    fn show_briefing(&mut self) {
        if self.battle().mode.is_trial() {
            self.show_only(screens::Playing::default());
        } else {
            self.show_only(screens::Briefing::default());
        }
    }

    pub(super) fn start(&mut self) {
        if matches!(self.battle().mode, Mode::Replay(_)) {
            return self.watch_again();
        }
        self.profile.sync();
        if self.is_run_stale() {
            return self.leave_stale_run();
        }
        let mode = match self.battle().mode.clone() {
            Mode::Solution(list, trial) => Mode::Trial(list, trial),
            mode => mode,
        };
        self.new_battle(mode, self.battle().level.clone());
        self.show_only(screens::Playing::default());
    }

    pub(super) fn leave(&mut self) {
        if let Some(scene) = self.suspended.take() {
            self.scene = scene;
            return self.screen_changed();
        }
        if matches!(self.battle().mode, Mode::Trying { .. }) {
            return self.resume_editing();
        }
        let menu = self.battle().mode.menu().filter(|_| self.online.is_none());
        self.show_title();
        if let Some(menu) = menu {
            self.go(menu);
        }
    }

    pub(super) fn show_ending(&mut self) {
        if self.battle().has_result() {
            self.leave();
        }
        self.open(screens::Ending);
    }

    pub(super) fn store_result(&mut self) {
        self.profile.sync();
        if self.is_run_stale() {
            return self.leave_stale_run();
        }
        if let Some(online) = self.online.as_mut().filter(|_| self.scene.battle.is_online) {
            online.last_replay = self.scene.battle.recording().cloned();
        }
        self.offer_as_ghost();
        self.note_makers_win();
        self.keep_recording();
        self.scene.battle.store_result(&mut self.profile.save);
    }

    /// Asks the host to write the attempt so far, if `--record` was given.
    pub fn keep_recording(&mut self) {
        let battle = &self.suspended.as_ref().unwrap_or(&self.scene).battle;
        if let (Some(file), Some(replay)) = (&self.record, battle.recording())
            && battle.terms().is_custom
            && replay.ticks() > 0
        {
            self.requests.push(Request::Write(file.clone(), replay.to_bytes()));
        }
    }

    pub(super) fn watch_again(&mut self) {
        let battle = self.battle();
        if let Some(replay) = battle.recording() {
            self.watch(
                replay.clone(),
                battle.level.clone(),
                battle.mode.people_seated(&battle.party).filter(|_| !battle.is_online),
            );
        }
    }

    /// The present scene is suspended until the player leaves the replay.
    pub(super) fn watch(&mut self, replay: Replay, level: Rc<Level>, people: Option<usize>) {
        match Battle::of_replay(replay, level, people) {
            Ok(mut battle) => {
                battle.is_puzzle = self.is_puzzle(&battle.level);
                self.interrupt();
                let mut before = std::mem::replace(&mut self.scene, Scene { battle, screens: Vec::new() });
                // The renderer holds the images of one stage at a time.
                before.battle.stage = None;
                self.suspended.get_or_insert(before);
                self.push(screens::Playing::default());
            }
            Err(error) => self.refuse_replay("The replay", error),
        }
    }
}
