//! What the editor can be told to do, and the button, the key and the words of each command.

use super::hand::NOTCH;
use super::icons::{self, Icon};
use super::lens::cell_of;
use super::{Editor, Errand, NOTE_TIME, Panel, Tool};
use crate::app::input::pad::Button;
use crate::app::input::{Devices, Event, KeyLabels};
use crate::app::next::Next;
use crate::document::Mirror;
use crate::level::Severity;
use macroquad::input::KeyCode;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Take(Tool),
    /// So many places along the palette.
    NextEntry(isize),
    Leave,
    /// Ends whatever is under way. With nothing under way, twice leaves.
    Escape,
    Undo,
    Redo,
    Save,
    Mirror,
    Sight,
    Level,
    Try {
        by_bot: bool,
    },
    Share,
    Zoom(i32),
    Fit,
    NextProblem,
    SelectAll,
    Turn,
    Flip {
        left_right: bool,
    },
    Copy,
    Cut,
    Paste,
    /// Copies, and asks where to paste.
    Duplicate,
    Delete,
    Wire,
    Route,
}

/// A command as a button.
pub struct Key {
    pub command: Command,
    pub label: &'static str,
    pub icon: Icon,
    /// What is printed on its key, if it has one.
    pub shortcut: &'static str,
    pub help: &'static str,
}

const fn key(
    command: Command,
    label: &'static str,
    icon: Icon,
    shortcut: &'static str,
    help: &'static str,
) -> Key {
    Key { command, label, icon, shortcut, help }
}

#[rustfmt::skip]
pub const TOOLS: [Key; 8] = [
    key(Command::Take(Tool::Brush),     "Brush",  icons::BRUSH,     "B", "Drag to paint."),
    key(Command::Take(Tool::Line),      "Line",   icons::LINE,      "L", "Drag from one end to the other."),
    key(Command::Take(Tool::Rectangle), "Box",    icons::RECTANGLE, "X", "Drag from corner to corner."),
    key(Command::Take(Tool::Fill),      "Fill",   icons::FILL,      "F", "Choose a patch to fill."),
    key(Command::Take(Tool::Eraser),    "Erase",  icons::ERASER,    "E", "Drag over what should go."),
    key(Command::Take(Tool::Picker),    "Pick",   icons::PICKER,    "I", "Choose something on the map to paint with."),
    key(Command::Take(Tool::Select),    "Select", icons::SELECT,    "V", "Choose a thing, or drag round an area."),
    key(Command::Take(Tool::Shot),      "Shot",   icons::SHOT,      "G", "Drag from any spot to see how a shot bounces."),
];

#[rustfmt::skip]
pub const TOP: [Key; 9] = [
    key(Command::Leave,                 "Back",   icons::BACK,     "",       "Your work stays in Your levels."),
    key(Command::Undo,                  "Undo",   icons::UNDO,     "Ctrl+Z", "Takes back the last change."),
    key(Command::Redo,                  "Redo",   icons::REDO,     "Ctrl+Y", "Makes the change again."),
    key(Command::Mirror,                "Mirror", icons::MIRROR,   "M",      "Paints on each side at once, for a fair arena."),
    key(Command::Sight,                 "Sight",  icons::SIGHT,    "O",      "Shows the darkness, and what enemies see."),
    key(Command::Level,                 "Level",  icons::SETTINGS, "T",      "Its title, objective, darkness and size."),
    key(Command::Try { by_bot: true },  "Bot",    icons::BOT,      "K",      "Watch the bot try your level."),
    key(Command::Share,                 "Share",  icons::SHARE,    "",       "Copy a link, invite friends or download it."),
    key(Command::Try { by_bot: false }, "Play",   icons::PLAY,     "P",      "Try your level. Esc comes back here."),
];

#[rustfmt::skip]
pub const OF_SELECTION: [Key; 7] = [
    key(Command::Turn,                       "Turn",   icons::TURN,        "R",      "Turns it to the right."),
    key(Command::Flip { left_right: true },  "Flip",   icons::FLIP_ACROSS, "H",      "Swaps left and right."),
    key(Command::Flip { left_right: false }, "Upend",  icons::FLIP_DOWN,   "U",      "Swaps top and bottom."),
    key(Command::Duplicate,                  "Copy",   icons::COPY,        "C",      "Puts a copy where you choose."),
    key(Command::Delete,                     "Delete", icons::DELETE,      "Delete", "Takes it off the map."),
    key(Command::Wire,                       "Wire",   icons::WIRE,        "J",      "Makes one thing wait for another."),
    key(Command::Route,                      "Route",  icons::ROUTE,       "N",      "Draws the way that it drives."),
];

pub const FIT: Key = key(Command::Fit, "Fit", icons::FIT, "0", "Shows the whole map.");

/// The shortcuts that no button names.
const OTHER_SHORTCUTS: [(&str, Command); 12] = [
    ("Ctrl+S", Command::Save),
    ("Ctrl+A", Command::SelectAll),
    ("Ctrl+C", Command::Copy),
    ("Ctrl+X", Command::Cut),
    ("Ctrl+V", Command::Paste),
    ("Backspace", Command::Delete),
    ("=", Command::Zoom(1)),
    ("+", Command::Zoom(1)),
    ("Num Add", Command::Zoom(1)),
    ("-", Command::Zoom(-1)),
    ("Num Subtract", Command::Zoom(-1)),
    (FIT.shortcut, Command::Fit),
];

const BUTTONS: [(Button, Command); 7] = [
    (Button::East, Command::Escape),
    (Button::West, Command::Undo),
    (Button::North, Command::Redo),
    (Button::LeftBumper, Command::NextEntry(-1)),
    (Button::RightBumper, Command::NextEntry(1)),
    (Button::Select, Command::Turn),
    (Button::Start, Command::Try { by_bot: false }),
];

/// What this frame's keys and buttons ask for.
pub fn asked_for(devices: &Devices) -> Vec<Command> {
    let of_key = |event: &Event| {
        let Event::KeyDown { key, repeat, shortcut } = *event else { return None };
        // A layout with no Latin letters has its shortcuts in the usual places.
        let label = Some(devices.labels.of(key)).filter(|label| label.is_ascii());
        let label = label.unwrap_or_else(|| KeyLabels::default().of(key));
        let pressed = if shortcut { format!("Ctrl+{label}") } else { label };
        let named = TOOLS.iter().chain(&TOP).chain(&OF_SELECTION).map(|key| (key.shortcut, key.command));
        match named
            .chain(OTHER_SHORTCUTS)
            .find(|(shortcut, _)| *shortcut == pressed)
            .map(|(_, command)| command)
        {
            Some(Command::Undo) if devices.is_shift_down() => Some(Command::Redo),
            command @ Some(Command::Undo | Command::Redo | Command::Zoom(_)) => command,
            _ if repeat => None,
            command => command.or((key == KeyCode::Escape).then_some(Command::Escape)),
        }
    };
    let of_button =
        |press| BUTTONS.iter().find(|(button, _)| press == (*button, true)).map(|(_, command)| *command);
    devices.keystrokes.iter().filter_map(of_key).chain(devices.buttons().filter_map(of_button)).collect()
}

/// The second Escape leaves while this is shown.
const LEAVING: &str = "Press again to leave. Your work stays in Your levels.";

impl Editor {
    pub(super) fn can(&self, command: Command) -> bool {
        use Command::*;
        match command {
            Undo => self.draft.can_undo(),
            Redo => self.draft.can_redo(),
            Turn | Flip { .. } | Copy | Cut | Duplicate | Delete => self.has_selection(),
            Paste => self.clip.is_some(),
            Wire => self.selected().is_some_and(|item| item.can_cause() || item.can_wait()),
            Route => self.selected().is_some_and(|item| item.takes_route()),
            _ => true,
        }
    }

    pub(super) fn is_on(&self, command: Command) -> bool {
        match command {
            Command::Take(tool) => self.tool == tool,
            Command::Mirror => self.draft.mirror != Mirror::Off,
            Command::Sight => self.shows_sight,
            Command::Level => self.panel == Panel::Level,
            _ => false,
        }
    }

    pub(super) fn obey(&mut self, command: Command) -> Option<Next> {
        let was_busy = self.gesture.is_some();
        self.cancel_gesture();
        if !self.can(command) || was_busy && matches!(command, Command::Escape | Command::Undo) {
            return None;
        }
        let is_leaving = self.news.take().is_some_and(|news| news.text == LEAVING);
        let errand = self.errand.take();
        match command {
            Command::Take(tool) => self.take_tool(tool),
            Command::NextEntry(places) => self.take_entry(self.entry_after(places)),
            Command::Leave => return Some(Next::Leave),
            Command::Escape if errand.is_some() => {}
            Command::Escape if self.has_selection() || self.panel != Panel::Palette => {
                self.deselect();
                self.panel = Panel::Palette;
            }
            Command::Escape if is_leaving => return Some(Next::Leave),
            Command::Escape => self.say(LEAVING.into()),
            Command::Undo | Command::Redo => {
                _ = if command == Command::Undo { self.draft.undo() } else { self.draft.redo() };
                self.errand = errand;
                if self.selection.area.is_some() {
                    self.deselect();
                }
            }
            Command::Save => self.wants_save = true,
            Command::Mirror => {
                let index = Mirror::ALL.iter().position(|mirror| *mirror == self.draft.mirror).unwrap_or(0);
                self.draft.mirror = Mirror::ALL[(index + 1) % Mirror::ALL.len()];
                self.say(format!("Mirror: {}", self.draft.mirror.name()));
            }
            Command::Sight => self.shows_sight ^= true,
            Command::Level => {
                self.show(if self.panel == Panel::Level { Panel::Palette } else { Panel::Level })
            }
            Command::Try { by_bot } => return self.is_playable().then_some(Next::Try { by_bot }),
            Command::Share => return Some(Next::Share),
            Command::Zoom(notches) => {
                self.lens.zoom(NOTCH.powi(2 * notches), self.layout.view.center());
                self.errand = errand;
            }
            Command::Fit => (self.lens.is_fitted, self.errand) = (true, errand),
            Command::NextProblem => {
                self.show_problem(self.problem + usize::from(self.messages_age < NOTE_TIME))
            }
            Command::SelectAll => {
                self.tool = Tool::Select;
                self.inspect(self.draft.select(self.draft.area()));
            }
            Command::Turn => {
                let is_free = self.selected().is_some_and(|item| item.facing.is_some());
                self.selection = self.draft.turn(&self.selection, if is_free { 45.0 } else { 90.0 });
            }
            Command::Flip { left_right } => self.selection = self.draft.flip(&self.selection, left_right),
            Command::Copy | Command::Cut | Command::Duplicate => {
                self.clip = Some(self.draft.copy(&self.selection));
                match command {
                    Command::Cut => return self.obey(Command::Delete),
                    Command::Duplicate => self.errand = Some(Errand::Paste),
                    _ => self.say("Copied. Ctrl+V pastes it under the cursor.".into()),
                }
            }
            Command::Paste => self.paste(),
            Command::Delete => {
                self.draft.delete(&self.selection);
                self.deselect();
            }
            Command::Wire => self.errand = self.selected().map(|item| Errand::Wire(item.id)),
            Command::Route => {
                self.errand = self.selected().map(|item| Errand::Route { tank: item.id, is_begun: false })
            }
        }
        self.draft.commit();
        None
    }

    /// Under the cursor, if that is on the map. Otherwise it asks where.
    fn paste(&mut self) {
        let cell = self.pointed_at().map(cell_of).filter(|cell| self.draft.area().contains(*cell));
        match self.clip.as_ref().zip(cell).map(|(clip, cell)| self.draft.paste(clip, cell)) {
            Some(Ok(pasted)) => self.inspect(pasted),
            Some(Err(why)) => self.complain(why),
            None => self.errand = Some(Errand::Paste),
        }
    }

    /// If it is not, this shows why.
    fn is_playable(&mut self) -> bool {
        if !self.draft.is_checked() {
            self.draft.check();
        }
        let error = self.draft.findings().iter().position(|finding| finding.severity == Severity::Error);
        if let Some(error) = error {
            self.show_problem(error);
            self.complain("It cannot be played until this is mended.".into());
        }
        error.is_none()
    }

    fn show_problem(&mut self, index: usize) {
        let (findings, view) = (self.draft.findings(), self.layout.view);
        self.problem = index % findings.len().max(1);
        self.messages_age = 0.0;
        let place =
            findings.get(self.problem).and_then(|finding| finding.at).map(|at| self.lens.to_screen(at));
        if let Some(place) = place.filter(|place| !view.contains(*place)) {
            self.lens.pan(view.center() - place);
        }
    }
}
