//! The level editor: a screen over a [`Draft`], which does the editing itself.
//!
//! `hand` makes presses of every device, and `gestures` turns those into edits. `commands` has the buttons and keys.
//! The game's renderer draws the map, `overlay` what is over it, and `bars`, `palette` and `form` what is round it.

mod bars;
mod commands;
mod face;
mod form;
mod gestures;
mod hand;
mod icons;
mod layout;
mod lens;
mod links;
mod overlay;
mod palette;

use super::input::Devices;
use super::next::Next;
use super::ui::Ui;
use crate::document::{Clip, Draft, Item, Selection, ThingId};
use crate::engine::Camera;
use crate::sim::Pose;
use crate::view::Viewpoint;
use gestures::Gesture;
use glam::{UVec2, Vec2};

/// Seconds without an edit after which the level is checked.
const REST: f32 = 0.3;
/// Seconds for which news is shown.
const NEWS_TIME: f32 = 4.0;
/// Seconds for which problems are put into words over the map. Their marks stay.
const NOTE_TIME: f32 = 9.0;

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Brush,
    Line,
    Rectangle,
    Fill,
    Eraser,
    Picker,
    Select,
    Shot,
}

/// What is beside the map.
#[derive(Clone, Copy, PartialEq)]
enum Panel {
    Palette,
    Selection,
    Level,
}

/// What the next press on the map is for, whatever the tool.
#[derive(Clone, Copy)]
enum Errand {
    Wire(ThingId),
    /// Chooses the thing that a property of the selection refers to.
    Link(&'static str),
    /// Until it `is_begun`, the tank keeps its old route.
    Route {
        tank: ThingId,
        is_begun: bool,
    },
    Paste,
}

struct News {
    text: String,
    is_trouble: bool,
    /// Seconds.
    age: f32,
}

pub struct Editor {
    pub draft: Draft,
    /// Differs for each opening of the editor.
    pub session: u64,
    /// The maker has asked to save now.
    pub wants_save: bool,
    /// The ticks of the maker's best win of the map as it is.
    pub best_win: Option<u32>,
    /// How the saving stands, in words.
    pub saved: String,
    pub is_saved: bool,
    layout: layout::Layout,
    lens: lens::Lens,
    hand: hand::Hand,
    gesture: Option<Gesture>,
    errand: Option<Errand>,
    tool: Tool,
    /// The entry of the palette that is in hand, and the last one that was a paint.
    entry: usize,
    paint: usize,
    palette: palette::Palette,
    panel: Panel,
    /// Of the panel.
    page: usize,
    selection: Selection,
    clip: Option<Clip>,
    shows_sight: bool,
    /// Where a shot is tried from, and what it is aimed at.
    shot: Option<[Vec2; 2]>,
    /// The index of the finding that is put into words first.
    problem: usize,
    /// The findings' messages, and the seconds since they changed or were asked for.
    messages: Vec<String>,
    messages_age: f32,
    news: Option<News>,
    /// About the button that is under the cursor.
    help: Option<String>,
    /// Copies of the draft's, which are slow to list. They are listed again when `is_stale`, or at a new revision.
    things: Vec<Item>,
    wires: Vec<(ThingId, ThingId)>,
    is_stale: bool,
    revision: u64,
    /// Seconds since the last edit.
    rested: f32,
}

impl Editor {
    pub fn new(draft: Draft, session: u64) -> Self {
        let wall = draft.entry_named("Wall").unwrap_or(0);
        Self {
            session,
            wants_save: false,
            best_win: None,
            saved: String::new(),
            is_saved: true,
            layout: layout::Layout::default(),
            lens: lens::Lens::new(),
            hand: hand::Hand::default(),
            gesture: None,
            errand: None,
            tool: Tool::Brush,
            entry: wall,
            paint: wall,
            palette: palette::Palette::default(),
            panel: Panel::Palette,
            page: 0,
            selection: Selection::default(),
            clip: None,
            shows_sight: true,
            shot: None,
            problem: 0,
            messages: Vec::new(),
            messages_age: 0.0,
            news: None,
            help: None,
            things: Vec::new(),
            wires: Vec::new(),
            is_stale: true,
            revision: draft.revision(),
            rested: REST,
            draft,
        }
    }

    /// Takes up another version of the same map, and keeps the view.
    pub fn replace(&mut self, draft: Draft) {
        let old = std::mem::replace(self, Self::new(draft, self.session));
        (self.lens, self.saved, self.is_saved) = (old.lens, old.saved, old.is_saved);
    }

    pub fn frame(&mut self, devices: &Devices, ui: &mut Ui, seconds: f32) -> Option<Next> {
        self.layout = layout::Layout::new(ui, self.panel != Panel::Palette);
        let presses = self.hand.read(devices, ui, self.layout.view, &mut self.lens, seconds);
        self.take_presses(presses, devices.is_shift_down());
        let next = commands::asked_for(devices).into_iter().find_map(|command| self.obey(command));
        self.catch_up(seconds);
        if self.gesture.is_none() {
            self.lens.settle(&self.draft, self.layout.fitted, ui.sketch.pixels);
        }
        self.help = None;
        self.show_overlay(ui);
        let command = self.show_bars(devices, ui);
        let next = next.or_else(|| self.obey(command?));
        self.catch_up(0.0);
        next
    }

    fn catch_up(&mut self, seconds: f32) {
        if self.revision != self.draft.revision() {
            (self.revision, self.best_win, self.is_stale, self.rested) =
                (self.draft.revision(), None, true, 0.0);
        }
        if std::mem::take(&mut self.is_stale) {
            (self.things, self.wires) = (self.draft.things(), self.draft.wires());
            if self.gesture.is_none() && self.selection.things.iter().any(|thing| self.item(*thing).is_none())
            {
                self.errand = None;
                self.deselect();
            }
        }
        self.rested = if self.gesture.is_some() { 0.0 } else { self.rested + seconds };
        if self.rested >= REST && !self.draft.is_checked() {
            self.draft.check();
        }
        let messages = self.draft.findings().iter().map(|finding| &finding.message);
        self.messages_age += seconds;
        if !messages.clone().eq(&self.messages) {
            (self.messages, self.messages_age) = (messages.cloned().collect(), 0.0);
        }
        self.news.take_if(|news| {
            news.age += seconds;
            news.age > NEWS_TIME
        });
    }

    /// Shows a few words for a moment.
    pub fn say(&mut self, text: String) {
        self.news = Some(News { text, is_trouble: false, age: 0.0 });
    }

    fn complain(&mut self, text: String) {
        self.news = Some(News { text, is_trouble: true, age: 0.0 });
    }

    /// `size` is in physical pixels.
    pub fn camera(&self, size: UVec2) -> Camera {
        self.lens.camera(size)
    }

    /// How the editor sees a field that a player would see from `viewpoint`.
    pub fn viewpoint(&self, viewpoint: Viewpoint) -> Viewpoint {
        let shot = self.shot.filter(|_| self.tool == Tool::Shot).map(|ends| {
            let [position, target] = ends.map(|end| self.lens.to_tiles(end));
            Pose { position, hull: 0.0, turret: (target - position).to_angle() }
        });
        Viewpoint {
            selected: None,
            sight: false,
            aim_line: false,
            footprints: false,
            fields_of_view: self.shows_sight,
            lights: self.shows_sight,
            shot,
            ..viewpoint
        }
    }

    /// Where a point of the map is, in units.
    #[allow(dead_code, reason = "the tests and the browser's probe use it")]
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        self.lens.to_screen(point)
    }

    /// The point of the map that is under the cursor.
    fn pointed_at(&self) -> Option<Vec2> {
        Some(self.lens.to_map(self.hand.hover.filter(|hover| self.layout.view.contains(*hover))?))
    }

    fn item(&self, id: ThingId) -> Option<&Item> {
        self.things.iter().find(|item| item.id == id)
    }

    /// The thing that is selected by itself.
    fn selected(&self) -> Option<&Item> {
        match (self.selection.area, &self.selection.things[..]) {
            (None, [thing]) => self.item(*thing),
            _ => None,
        }
    }

    fn has_selection(&self) -> bool {
        self.selection.area.is_some() || !self.selection.things.is_empty()
    }

    fn inspect(&mut self, selection: Selection) {
        self.selection = selection;
        self.show(Panel::Selection);
    }

    fn deselect(&mut self) {
        self.selection = Selection::default();
        if self.panel == Panel::Selection {
            self.show(Panel::Palette);
        }
    }

    fn show(&mut self, panel: Panel) {
        if std::mem::replace(&mut self.panel, panel) != panel {
            self.page = 0;
        }
    }

    fn take_tool(&mut self, tool: Tool) {
        self.tool = tool;
        if matches!(tool, Tool::Line | Tool::Rectangle | Tool::Fill) {
            self.take_entry(self.paint);
        } else if tool == Tool::Select && self.has_selection() {
            self.show(Panel::Selection);
        } else {
            self.deselect();
            self.show(Panel::Palette);
        }
    }

    fn take_entry(&mut self, entry: usize) {
        let is_paint = self.draft.entries()[entry].is_paint();
        if is_paint {
            self.paint = entry;
        }
        if !is_paint || !matches!(self.tool, Tool::Line | Tool::Rectangle | Tool::Fill) {
            self.tool = Tool::Brush;
        }
        (self.entry, self.news) = (entry, None);
        self.deselect();
        self.show(Panel::Palette);
        self.palette.turn_to(entry);
    }
}
