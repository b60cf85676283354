//! The screens for levels from elsewhere: those that are listed, and their earlier versions.

use super::{Context, Next, Request, Screen};
use crate::app::input::Device;
use crate::app::platform::{Dialog, ON_DESKTOP};
use crate::app::save::Errand;
use crate::app::ui::{Align, CREAM, LEADING, MIST, Pages, Picture, Ui, grid, grown, row_from_bottom};
use crate::replay::Replay;
use crate::share::{Card, Pack, versions};
use glam::vec2;
use macroquad::math::Rect;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;

const WIDTH: f32 = 760.0;
/// The room for the buttons that open a file. On the desktop a file is dropped.
const OPENERS: f32 = if ON_DESKTOP { 0.0 } else { 52.0 };
const ON_A_PAGE: usize = 5;
/// From one row to the next.
pub(super) const PITCH: f32 = 58.0;
/// The same for a row with a picture. On an upright phone it is narrow, so each of its details has a line of its own.
const CARD_PITCH: f32 = 74.0;
const UPRIGHT_PITCH: f32 = 110.0;
const BUTTON_WIDTH: f32 = 96.0;

/// What the host has to tell these screens.
#[derive(Default)]
pub struct LibraryStatus {
    /// Every stored version, in order of rank.
    pub cards: Vec<Card>,
    /// The ids, or for own levels the entries, of those that the storage has not taken yet.
    pub unstored: BTreeSet<String>,
    /// How many more are from a newer version of the game.
    pub newer: usize,
    /// Bytes so far, while a level is being downloaded.
    pub downloaded: Option<u64>,
    /// By id, those that have been read for their pictures.
    pub zips: Vec<(String, Rc<[u8]>)>,
    /// Those that this frame has no picture of.
    pub wanted: RefCell<Vec<Card>>,
}

impl LibraryStatus {
    /// Of its first map. There is none until the host has read its zip, and none of a huge one.
    pub fn picture(&self, card: &Card) -> Option<Picture> {
        let Some((_, zip)) = self.zips.iter().find(|(id, _)| *id == card.id) else {
            self.wanted.borrow_mut().push(card.clone());
            return None;
        };
        let (card, zip) = (card.clone(), zip.clone());
        Some(Picture::named(card.id.clone(), move || {
            Pack::from_stored(&card, zip.to_vec()).ok()?.load(0).level
        }))
    }
}

pub enum LevelRequest {
    Choice(LevelChoice),
    /// What has just opened is a new version of the pack that the player was asked about.
    ConfirmVersion,
    CancelDownload,
    /// To the level on the field.
    CopyLink,
    /// Opens the Share screen on the level in the editor.
    ShareDraft,
    /// Opens a room for this mission.
    Invite(Rc<Pack>, usize),
    /// As a Tiled project.
    Download(Rc<Pack>),
    /// A link to the endless run of this seed.
    CopyRun(u64),
    /// The best run of the mission with this key.
    FetchGhost(String),
    /// Stores this run for that mission, unless a faster one is stored.
    KeepGhost(String, Box<Replay>),
    Export,
    /// Lets the player choose a file to import.
    ChooseImport,
    Import(PathBuf),
}

/// What to do with one of "Your levels". `Remove` names an entry, and the other strings are the ids of versions.
pub enum LevelChoice {
    Use(Box<Card>, Errand),
    /// Stores a pack of this card's `members`.
    Assemble(Box<Card>),
    /// These unsaved changes to a file become a level like any other.
    SetApart(Box<Card>),
    Remove(String),
    Restore(String),
    Delete(Vec<String>),
}

pub(super) fn request(choice: LevelChoice, context: &mut Context) {
    context.requests.push(Request::Level(LevelRequest::Choice(choice)));
}

/// Those that can be put into a pack.
pub(super) fn lone_levels(cards: &[Card]) -> Vec<&Card> {
    let mut listed = versions::listed_and_earlier(cards).0;
    listed.retain(|card| card.missions.len() == 1 && card.members.is_empty());
    listed
}

fn ago(seconds: u64) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    match units.into_iter().find(|(length, _)| seconds >= *length) {
        Some((length, unit)) if seconds / length == 1 => format!("1 {unit} ago"),
        Some((length, unit)) => format!("{} {unit}s ago", seconds / length),
        None => "just now".into(),
    }
}

/// Enough to tell it from another pack or version of the same name.
fn details(card: &Card, context: &Context) -> Vec<String> {
    let won = card.missions.iter().filter(|mission| context.save.missions.contains_key(&mission.key));
    let mut details = match (won.count(), card.missions.len()) {
        (0, 1) => Vec::new(),
        (_, 1) => vec!["Won".into()],
        (won, all) => vec![format!("{won} of {all} won")],
    };
    if !card.unsaved_in.is_empty() {
        details.push("not saved to its file".into());
    }
    if [&card.id, &card.entry].iter().any(|name| context.library.unstored.contains(*name)) {
        details.push("not stored yet".into());
    } else if card.added > 0 {
        details.push(ago(context.now.saturating_sub(card.added)));
    }
    // Friends' packs often have the same name and the same first map, so the last map says most.
    let last = &card.missions[card.missions.len() - 1].title;
    if *last != card.name {
        details.push(last.clone());
    }
    details
}

fn pitch(ui: &Ui) -> f32 {
    if ui.is_upright() { UPRIGHT_PITCH } else { CARD_PITCH }
}

/// A panel with a page of rows. Returns the area of each row with its item, and the row for buttons.
pub(super) fn list<'a, T>(
    heading: &str,
    remark: &str,
    items: &'a [T],
    pitch: f32,
    pages: &mut Pages,
    ui: &mut Ui,
) -> (Vec<(Rect, &'a T)>, Rect) {
    list_above(0.0, [heading, remark], items, pitch, pages, ui)
}

/// The same, with a `gap` above the row for buttons.
fn list_above<'a, T>(
    gap: f32,
    [heading, remark]: [&str; 2],
    items: &'a [T],
    pitch: f32,
    pages: &mut Pages,
    ui: &mut Ui,
) -> (Vec<(Rect, &'a T)>, Rect) {
    let remark = ui.sketch.wrapped(remark, 13.0, ui.room_in(WIDTH), 4);
    let top = 46.0 + 13.0 * LEADING * remark.len() as f32;
    let fitting = (((ui.size.y - top - gap - 96.0) / pitch) as usize).min(ON_A_PAGE);
    let inside = ui.panel(vec2(WIDTH, top + gap + 82.0 + pitch * items.len().min(fitting) as f32));
    ui.heading(heading, inside, CREAM);
    ui.sketch.lines(&remark, vec2(inside.center().x, inside.y + 38.0), 13.0, MIST, Align::Centre);
    let areas = (0..).map(|row| Rect { y: inside.y + top + pitch * row as f32, h: pitch - 8.0, ..inside });
    (areas.zip(&items[pages.of(items.len(), fitting)]).collect(), row_from_bottom(inside, 0))
}

/// A plate that opens the pack, and buttons to its right. Returns the value of the one that was chosen.
fn row<T>(card: &Card, area: Rect, buttons: Vec<(&str, T)>, context: &mut Context, ui: &mut Ui) -> Option<T> {
    let upright = ui.is_upright();
    let room = (BUTTON_WIDTH + 10.0) * if upright { 1.0 } else { buttons.len() as f32 };
    let plate = Rect { w: area.w - room, ..area };
    let response = ui.plate(plate, &card.name);
    let frame = Rect { w: if upright { 94.0 } else { 116.0 }, ..grown(plate, -4.0) };
    ui.picture(frame, context.library.picture(card));
    let (left, width) = (frame.right() + 10.0, plate.right() - frame.right() - 16.0);
    let details = details(card, context);
    let lines = if upright { details } else { vec![details.join("  ·  ")] };
    let top = plate.center().y - 2.0 - 8.5 * lines.len() as f32;
    ui.sketch.fitted(&card.name, vec2(left, top), 18.0, width, response.ink, Align::Left);
    for (index, line) in lines.iter().enumerate() {
        let at = vec2(left, top + 21.0 + 17.0 * index as f32);
        ui.sketch.fitted(line, at, 13.0, width, response.ink, Align::Left);
    }
    if response.chosen {
        request(LevelChoice::Use(Box::new(card.clone()), Errand::Play), context);
    }
    let (beside, count) = (Rect { x: plate.right() + 10.0, w: room - 10.0, ..area }, buttons.len());
    let (columns, rows) = if upright { (1, count) } else { (count, 1) };
    let mut chosen = None;
    for (index, button) in buttons.into_iter().enumerate() {
        chosen = ui.quiet_row(grid(beside, columns, rows, index), vec![button]).or(chosen);
    }
    chosen
}

/// A friend's level is copied first. A pack that was put together from levels has only its order to change.
fn edit(card: &Card, context: &mut Context) -> Option<Next> {
    let card = Box::new(card.clone());
    if !card.members.is_empty() {
        return Some(Next::OrderPack(Some(card)));
    } else if card.missions.len() > 1 {
        return Some(Next::WhichLevel(card));
    }
    request(LevelChoice::Use(card, Errand::Edit(0)), context);
    None
}

#[derive(Default)]
pub struct YourLevels {
    pages: Pages,
}

impl Screen for YourLevels {
    fn name(&self) -> &'static str {
        "your-levels"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let library = context.library;
        let (listed, earlier) = versions::listed_and_earlier(&library.cards);
        let remark = match library.newer {
            0 => "The levels that you make, and the links and packs that you open, are kept here.".into(),
            newer => format!("A newer version of the game is needed for {newer} more."),
        };
        let (rows, bottom) =
            list_above(OPENERS, ["Your levels", &remark], &listed, pitch(ui), &mut self.pages, ui);
        let mut next = ui.back.then_some(Next::Back);
        for (area, &card) in rows {
            let buttons = vec![(if card.is_own { "Edit" } else { "Remix" }, true), ("Remove", false)];
            match row(card, area, buttons, context, ui) {
                Some(true) => next = edit(card, context),
                Some(false) => next = Some(Next::Remove(Box::new(card.clone()))),
                None => {}
            }
        }
        let mut buttons = vec![("Back", Next::Back)];
        if lone_levels(&library.cards).len() > 1 {
            buttons.push(("Make a pack", Next::OrderPack(None)));
        }
        if !earlier.is_empty() {
            buttons.push(("Earlier versions", Next::EarlierVersions));
        }
        if listed.is_empty() {
            buttons.insert(0, ("Make a level", Next::MakeALevel));
        }
        let next = ui.row_with_pages(bottom, buttons, &mut self.pages).or(next);
        if !ON_DESKTOP {
            openers(Rect { y: bottom.y - OPENERS, ..bottom }, context, ui);
        }
        next
    }
}

/// The browser's choosers. A phone has none for a folder.
fn openers(row: Rect, context: &mut Context, ui: &mut Ui) {
    let mut buttons = vec![("Open a file", Dialog::Files)];
    if context.devices.last_used != Device::Touch {
        buttons.push(("Open a folder", Dialog::Folder));
    }
    context.requests.extend(ui.quiet_row(row, buttons).map(Request::Dialog));
}

/// What was replaced or removed.
#[derive(Default)]
pub struct EarlierVersions {
    pages: Pages,
}

impl Screen for EarlierVersions {
    fn name(&self) -> &'static str {
        "earlier-versions"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let (_, earlier) = versions::listed_and_earlier(&context.library.cards);
        if earlier.is_empty() {
            return Some(Next::Back);
        }
        let remark = "What was replaced or removed stays here until you delete it.";
        let (rows, bottom) = list("Earlier versions", remark, &earlier, pitch(ui), &mut self.pages, ui);
        let mut next = ui.back.then_some(Next::Back);
        for (area, &card) in rows {
            match row(card, area, vec![("Restore", true), ("Delete", false)], context, ui) {
                Some(true) => {
                    request(LevelChoice::Restore(card.id.clone()), context);
                    next = Some(Next::Back);
                }
                Some(false) => next = Some(Next::Delete(card.name.clone(), vec![card.id.clone()])),
                None => {}
            }
        }
        let mut buttons = vec![("Back", Next::Back)];
        if earlier.len() > 1 {
            let ids = earlier.iter().map(|card| card.id.clone()).collect();
            buttons
                .push(("Delete all", Next::Delete(format!("All {} earlier versions", earlier.len()), ids)));
        }
        ui.row_with_pages(bottom, buttons, &mut self.pages).or(next)
    }
}
