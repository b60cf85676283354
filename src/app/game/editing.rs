//! Opening the editor, trying its level, and coming back to it.

use super::Game;
use crate::app::editor::Editor;
use crate::app::goal::counted;
use crate::app::minutes::clock_face;
use crate::app::mode::Mode;
use crate::app::screens::{self, Message};
use crate::app::ui::Display;
use crate::document::Draft;
use crate::sim::Outcome;

impl Game {
    pub fn edit(&mut self, draft: Draft) {
        self.close_editor();
        self.editor = Some(Editor::new(draft, self.seeds.u64(..)));
        self.resume_editing();
    }

    /// The host saves it one last time.
    pub(super) fn close_editor(&mut self) {
        if self.editor.is_some() {
            self.closed_editor = self.editor.take();
        }
    }

    pub(super) fn remix(&mut self) {
        match Draft::remix(&self.battle().level) {
            Ok(draft) => self.edit(draft),
            Err(problem) => self.open(Message::trouble("It cannot be remixed", problem.as_sentence())),
        }
    }

    pub(super) fn resume_editing(&mut self) {
        let verdict = self.bots_verdict();
        let Some(editor) = &mut self.editor else { return };
        if let Some(verdict) = verdict {
            editor.say(verdict);
        }
        let level = editor.draft.picture().level;
        self.new_battle(Mode::Editing, level);
        self.show_only(screens::Editing);
    }

    fn bots_verdict(&self) -> Option<String> {
        let battle = self.battle();
        let ending = battle.ending().filter(|_| matches!(battle.mode, Mode::Trying { by_bot: true }))?;
        let time = clock_face(ending.ticks);
        Some(match battle.winner() {
            Some(seat) => format!("Seat {} won the bots' match, in {time}.", seat + 1),
            None if ending.outcome == Outcome::Won => {
                format!("The bot won in {time}, with {}.", counted(battle.sim.tally().shots, "shot"))
            }
            None => format!("The bot lost after {time}."),
        })
    }

    pub(super) fn try_level(&mut self, by_bot: bool) {
        let Some(editor) = &self.editor else { return };
        if self.load_battle(Mode::Trying { by_bot }, editor.draft.load()).is_none() {
            return;
        }
        if by_bot {
            self.show_only(screens::BotTrying::default());
        } else {
            self.show_only(screens::Playing::default());
        }
    }

    /// Call it when an attempt ends.
    pub(super) fn note_makers_win(&mut self) {
        let battle = &self.scene.battle;
        if let (Mode::Trying { by_bot: false }, Some(editor), Some(_)) =
            (&battle.mode, &mut self.editor, battle.win())
        {
            editor.best_win = Some(editor.best_win.unwrap_or(u32::MAX).min(battle.ticks()));
        }
    }

    /// The editor, while its level is the one on the field.
    pub fn editing(&self) -> Option<&Editor> {
        self.editor.as_ref().filter(|_| matches!(self.battle().mode, Mode::Editing))
    }

    /// Brings the field up to date with the editor, whatever screen is over it.
    pub(super) fn follow_editor(&mut self, display: Display) {
        let battle = &mut self.scene.battle;
        if let (Mode::Editing, Some(editor)) = (&battle.mode, &mut self.editor) {
            battle.follow(&mut editor.draft);
            battle.camera = editor.camera(display.size);
        }
    }
}
