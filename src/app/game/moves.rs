//! The moves from one battle to another.

use super::{Game, Scene};
use crate::app::battle::{Battle, Origin};
use crate::app::playlist::Playlist;
use crate::app::screens::{self, Message, Request};
use crate::level::{Level, Loaded, Problem};
use crate::sim::{Replay, TICKS_PER_SECOND};
use std::rc::Rc;

/// The missions that the bot plays behind the title, in turn.
const SHOWN_OFF: [usize; 3] = [2, 4, 8];
/// Seconds after which the bot is given the next of them.
const LONGEST_SHOW: u32 = 90;
const UNPLAYABLE: &str = "This level cannot be played yet";

impl Game {
    /// Puts a new attempt on the field. Returns the battle before.
    pub(super) fn field(&mut self, origin: Origin, level: Rc<Level>) -> Battle {
        self.keep_recording();
        self.suspended = None;
        let difficulty = match &origin {
            Origin::Run(run) => run.difficulty,
            _ => self.profile.save.settings.difficulty,
        };
        let mut battle = Battle::new(origin, level, &self.party, self.seeds.u64(..), difficulty);
        battle.succeed(&mut self.scene.battle);
        let before = std::mem::replace(&mut self.scene.battle, battle);
        self.summon_ghost();
        before
    }

    pub fn show_title(&mut self) {
        self.show_off(0);
        self.show_only(screens::Title);
    }

    fn show_off(&mut self, turn: usize) {
        let mission = SHOWN_OFF[turn % SHOWN_OFF.len()] % self.campaign.missions.len();
        let level = (self.campaign.load)(mission).level.expect("the tests load every mission");
        self.field(Origin::Backdrop(turn), Rc::new(level));
    }

    pub(super) fn run_backdrop(&mut self, seconds: f32) {
        let battle = &mut self.scene.battle;
        if let Origin::Backdrop(turn) = battle.origin {
            battle.advance(seconds);
            if battle.is_over() || battle.sim.ticks() > LONGEST_SHOW * TICKS_PER_SECOND {
                self.show_off(turn + 1);
            }
        }
    }

    /// Returns the battle before. A level that cannot be played changes nothing, and is explained.
    pub(super) fn field_loaded(&mut self, origin: Origin, loaded: Loaded) -> Option<Battle> {
        let (playable, problems) = (loaded.is_playable(), loaded.problems.iter().map(Problem::to_string));
        let problems: Vec<_> = problems.collect();
        let Some(level) = loaded.level.filter(|_| playable) else {
            self.open(Message::trouble(UNPLAYABLE, problems.join("\n")));
            return None;
        };
        let before = self.field(origin, Rc::new(level));
        self.scene.battle.warnings = problems;
        Some(before)
    }

    pub(super) fn brief(&mut self, list: Rc<Playlist>, mission: usize) {
        let loaded = (list.load)(mission);
        if self.field_loaded(Origin::Listed(list, mission), loaded).is_some() {
            self.show_only(screens::Briefing::default());
        }
    }

    pub(super) fn start(&mut self) {
        if self.battle().is_replay() {
            return self.watch_again();
        }
        self.field(self.battle().origin.clone(), self.battle().level.clone());
        self.show_only(screens::Playing::default());
    }

    pub(super) fn leave(&mut self) {
        if let Some(scene) = self.suspended.take() {
            self.scene = scene;
            return self.screen_changed();
        }
        let origin = self.battle().origin.clone();
        self.show_title();
        match origin {
            Origin::Listed(list, mission) => self.push(screens::Missions::new(list, mission)),
            Origin::Run(_) => self.show_runs(None),
            _ => {}
        }
    }

    pub(super) fn count_result(&mut self) {
        self.offer_as_ghost();
        self.keep_recording();
        let Battle { sim, level, .. } = &self.scene.battle;
        if let Some(run) = self.scene.battle.run() {
            self.profile.save.advance_run(run, run.after(sim, level));
        }
        if let (Origin::Listed(list, mission), Some(win)) =
            (&self.scene.battle.origin, self.scene.battle.win())
        {
            self.profile.save.add_win(&list.missions[*mission].key, win);
        }
    }

    /// Asks for the attempt so far to be written, if that is wanted.
    pub fn keep_recording(&mut self) {
        let battle = &self.suspended.as_ref().unwrap_or(&self.scene).battle;
        if let (Some(file), Some(replay)) = (&self.record, battle.recording())
            && battle.is_designers()
            && replay.ticks() > 0
        {
            self.requests.push(Request::Write(file.clone(), replay.to_bytes()));
        }
    }

    pub(super) fn watch_again(&mut self) {
        if let Some(replay) = self.battle().recording() {
            self.watch(replay.clone(), self.battle().level.clone());
        }
    }

    /// Whatever was going on waits for the replay to be left.
    pub(super) fn watch(&mut self, replay: Replay, level: Rc<Level>) {
        match Battle::of_replay(replay, level) {
            Ok(battle) => {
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
