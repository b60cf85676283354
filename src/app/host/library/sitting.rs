//! Keeps the level that is open in the editor, from its opening to its closing.
//!
//! Each change is stored under "Your levels" as a new version, in place of this sitting's last one. The version that was
//! opened stays, and so does whatever another window stores. A map from the disk is stored there only until it is saved.

use crate::app::editor::Editor;
use crate::app::platform::{self, MapFile, ON_DESKTOP};
use crate::app::save::{Errand, Shelf};
use crate::app::screens::Message;
use crate::level::{Difficulty, Win, identity};
use crate::share::{Card, Work, versions};

/// Bytes of map for each second between saves, so that a large one does not hold up the brush.
const BYTES_A_SECOND: f32 = 200_000.0;
/// Seconds between saves to a disk, where each waits until it is written through.
const DISK_PAUSE: f32 = 0.5;

pub fn random() -> u64 {
    u64::from_le_bytes(platform::random_bytes())
}

fn file_name(editor: &Editor) -> String {
    editor.draft.path().file_name().unwrap_or_default().to_string_lossy().into()
}

/// What the player is to be told.
pub enum Word {
    Toast(String),
    Message(Message),
}

pub struct Sitting {
    /// The editor's number for it.
    pub session: u64,
    pub work: Work,
    /// Of the pack that the level is in.
    pub mission: usize,
    pub file: Option<MapFile>,
    /// The id of the version that this sitting stored last, and may replace.
    pub mine: Option<String>,
    pub words: Vec<Word>,
    /// The ids of the entry's versions that are no news.
    known: Vec<String>,
    /// The id of another window's version, while it is being read to be taken up.
    following: Option<String>,
    revision: u64,
    win: Option<Win>,
    /// There are changes that the shelf has not been given.
    is_due: bool,
    /// There are changes that the file lacks.
    is_file_behind: bool,
    /// Seconds until the next save may be made.
    pause: f32,
    /// Why the last version could not be made.
    fault: Option<String>,
}

impl Sitting {
    pub fn new(
        editor: &mut Editor,
        mut work: Work,
        mission: usize,
        file: Option<MapFile>,
        shelf: &Shelf,
    ) -> Self {
        let mut words = Vec::new();
        if let Some(file) = &file {
            // It is no version of the project's pack, though it shares that identity.
            work.card.project = None;
            work.identity = file.identity().map_or(work.identity, |(_, text)| text);
        }
        if let (Some(loss), Some(_)) = (editor.draft.loss(), &file) {
            let text =
                format!("{loss} Saving writes a copy, {}, and leaves your file as it is.", file_name(editor));
            words.push(Word::Message(Message::news("It will be saved as a copy", text)));
        }
        let win = identity::win_of(&work.identity, &editor.draft.parts());
        editor.best_win = win.map(|win| win.ticks);
        Self {
            session: editor.session,
            known: versions::of_entry(shelf.cards(), &work.card.entry)
                .iter()
                .map(|card| card.id.clone())
                .collect(),
            work,
            mission,
            file,
            mine: None,
            words,
            following: None,
            revision: editor.draft.revision(),
            win,
            is_due: false,
            is_file_behind: false,
            pause: 0.0,
            fault: None,
        }
    }

    /// Whether a change is only in the editor so far.
    pub fn has_unkept(&self) -> bool {
        self.is_due || self.fault.is_some()
    }

    /// Whether "Your levels" has the level.
    pub fn is_listed(&self) -> bool {
        !self.known.is_empty()
    }

    /// Call each frame. `difficulty` is that of any win.
    pub fn update(&mut self, editor: &mut Editor, shelf: &mut Shelf, difficulty: Difficulty, seconds: f32) {
        self.pause -= seconds;
        self.notice_changes(editor, difficulty);
        let is_asked = std::mem::take(&mut editor.wants_save);
        // In the middle of a stroke, the draft has edits that may yet be taken back.
        if !editor.draft.is_mid_step() {
            if self.file.is_some() {
                self.mind_file(editor, shelf, is_asked);
            } else {
                self.is_due |= is_asked && !self.is_listed();
                self.mind_other_windows(shelf);
            }
            if self.pause <= 0.0 || is_asked {
                self.store(editor, shelf);
            }
        } else {
            editor.wants_save = is_asked;
        }
        (editor.saved, editor.is_saved) = self.standing(editor, shelf);
    }

    /// Stores whatever is left, since the editor or the window is closing.
    pub fn finish(&mut self, editor: &mut Editor, shelf: &mut Shelf, difficulty: Difficulty) {
        editor.draft.cancel();
        self.notice_changes(editor, difficulty);
        self.store(editor, shelf);
        if self.is_file_behind && self.fault.is_none() {
            let text =
                format!("{} is not saved. Your changes are kept under Your levels.", file_name(editor));
            platform::complain(&text);
            self.words.push(Word::Toast(text));
        }
    }

    fn notice_changes(&mut self, editor: &mut Editor, difficulty: Difficulty) {
        if std::mem::replace(&mut self.revision, editor.draft.revision()) != self.revision {
            (self.is_due, self.win, editor.best_win) = (true, None, None);
        }
        if let Some(ticks) = editor.best_win.filter(|ticks| self.win.is_none_or(|win| *ticks < win.ticks)) {
            // Undoing can lead back to a level that was won faster.
            let parts = editor.draft.parts();
            let faster = identity::win_of(&self.work.identity, &parts).filter(|old| old.ticks < ticks);
            let win = faster.unwrap_or(Win { ticks, difficulty });
            self.work.identity = identity::with_win(&self.work.identity, &parts, win);
            (self.is_due, self.win) = (true, Some(win));
            self.note_win_on_disk(editor);
        }
        if self.is_due || editor.draft.is_mid_step() {
            let overtaken = self.following.take();
            self.known.retain(|id| Some(id) != overtaken.as_ref());
        }
    }

    /// The editor has been given unsaved work from an earlier sitting.
    pub fn recover(&mut self, editor: &Editor, card: &Card) {
        (self.work.card.entry, self.mine) = (card.entry.clone(), Some(card.id.clone()));
        (self.revision, self.is_file_behind) = (editor.draft.revision(), true);
    }

    /// The level as it is now.
    pub fn version(&self, editor: &Editor, shelf: &Shelf) -> Result<(Card, Vec<u8>), String> {
        self.work.version(editor.draft.parts(), shelf.cards())
    }

    fn store(&mut self, editor: &Editor, shelf: &mut Shelf) {
        if !std::mem::take(&mut self.is_due) {
            return;
        }
        let parts = editor.draft.parts();
        self.pause = parts[0].bytes.len() as f32 / BYTES_A_SECOND + if ON_DESKTOP { DISK_PAUSE } else { 0.0 };
        if let Some(file) = &self.file {
            self.is_file_behind = !file.has(&parts[0].bytes);
            if !self.is_file_behind {
                return self.discard_mine(shelf);
            }
            (self.work.card.unsaved_in, self.work.card.parent) = file.marks();
        }
        match self.work.version(parts, shelf.cards()) {
            Ok((card, zip)) => {
                // Undoing can lead back to a version that is not this sitting's to delete.
                let (id, last) = (card.id.clone(), self.mine.take());
                let is_mine = last.as_ref() == Some(&id) || shelf.cards().iter().all(|old| old.id != id);
                shelf.keep_instead(card, zip, last.as_deref());
                shelf.refresh();
                (self.mine, self.fault) = (is_mine.then(|| id.clone()), None);
                self.known.push(id);
            }
            Err(why) => {
                if self.fault.replace(why.clone()).is_none() {
                    self.tell_trouble(
                        "It cannot be kept",
                        format!("Your levels cannot take this level: {why}"),
                    );
                }
            }
        }
    }

    fn discard_mine(&mut self, shelf: &mut Shelf) {
        if let Some(mine) = self.mine.take() {
            shelf.discard(&mine);
        }
    }

    fn tell_trouble(&mut self, heading: &'static str, text: String) {
        self.words.push(Word::Message(Message::trouble(heading, text)));
    }

    /// Takes up another window's work if that has all of this one's. Otherwise this one goes on as a copy.
    fn mind_other_windows(&mut self, shelf: &mut Shelf) {
        let is_news = |card: &&Card| card.entry == self.work.card.entry && !self.known.contains(&card.id);
        let Some(theirs) = shelf.cards().iter().find(is_news).cloned() else {
            return;
        };
        if self.following.is_some() {
            return;
        }
        if !self.has_unkept() && self.mine.as_ref().is_none_or(|mine| *mine == theirs.parent) {
            self.known.push(theirs.id.clone());
            self.following = Some(theirs.id.clone());
            return shelf.read_zips(vec![theirs], Errand::Follow);
        }
        // The copy is stored before this window's version leaves the entry.
        self.work.part_from_entry(random());
        self.work.card.name += " (copy)";
        (self.known, self.win, self.is_due, self.pause) = (Vec::new(), None, true, 0.0);
        let text = format!(
            "{} was changed in another window too. Both are under Your levels: this one goes on as a copy.",
            theirs.name
        );
        self.words.push(Word::Message(Message::news("Both are kept", text)));
    }

    /// The other window's version has been read, or cannot be. Returns whether it may still be taken up.
    pub fn end_following(&mut self) -> bool {
        self.following.take().is_some()
    }

    fn mind_file(&mut self, editor: &mut Editor, shelf: &mut Shelf, is_asked: bool) {
        let Some(file) = &mut self.file else {
            return;
        };
        let has_changed = file.has_changed(is_asked);
        let saved = if has_changed && file.has(editor.draft.text().as_bytes()) {
            return self.reload(editor, shelf);
        } else if has_changed {
            file.save_as_copy(&mut editor.draft).map(|()| {
                let copy = file_name(editor);
                let text = format!(
                    "Another program has changed the file, which is left as it is. Your changes are saved as {copy}, and you are editing that."
                );
                self.words.push(Word::Message(Message::news("Both are kept", text)));
            })
        } else if is_asked {
            file.save(&editor.draft)
        } else {
            return;
        };
        match saved {
            Ok(()) => {
                (self.is_due, self.is_file_behind, self.fault) = (false, false, None);
                self.discard_mine(shelf);
                self.note_win_on_disk(editor);
            }
            Err(why) => self
                .tell_trouble("It could not be saved", format!("{why} Your changes are under Your levels.")),
        }
    }

    fn reload(&mut self, editor: &mut Editor, shelf: &mut Shelf) {
        match self.file.as_ref().map(MapFile::reopen) {
            Some(Ok((file, draft))) => {
                self.discard_mine(shelf);
                editor.replace(draft);
                *self = Self::new(editor, Work::new(random()), 0, Some(file), shelf);
                self.words =
                    vec![Word::Toast(format!("{} has changed, and is loaded again.", file_name(editor)))];
            }
            Some(Err(problem)) => self.tell_trouble("The file has changed", problem.to_string()),
            None => {}
        }
    }

    fn note_win_on_disk(&mut self, editor: &Editor) {
        if let (Some(file), Some(win)) = (&self.file, self.win)
            && file.has(editor.draft.text().as_bytes())
            && let Err(why) = file.note_win(&editor.draft.parts(), win)
        {
            self.tell_trouble("Your win could not be saved", why);
        }
    }

    /// In a few words, and whether all is well.
    fn standing(&self, editor: &Editor, shelf: &Shelf) -> (String, bool) {
        let (entry, name) = (&self.work.card.entry, || file_name(editor));
        let words = match &self.file {
            _ if self.fault.is_some() || shelf.has_failed(entry) => return ("Not saved!".into(), false),
            Some(file) if self.is_due || self.is_file_behind || !file.is_there() => {
                format!("Ctrl+S saves {}", name())
            }
            Some(_) => format!("Saved: {}", name()),
            None if self.is_due || shelf.is_writing(entry) => "Saving…".into(),
            None if self.is_listed() => "Saved".into(),
            None => String::new(),
        };
        (words, true)
    }
}
