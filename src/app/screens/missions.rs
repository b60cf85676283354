//! The levels of a list, a chapter or a page at a time, each with its picture and its medals.

use super::{Context, Next, OnArrival, Screen, medals};
use crate::app::goal::counted;
use crate::app::hud::metal_icon;
use crate::app::minutes::clock_face;
use crate::app::playlist::{CHAPTER, ListKind, Playlist};
use crate::app::save::{Metal, Save};
use crate::app::ui::{
    Align, CREAM, GOLD, INK, LEAF, Pages, Picture, SLATE, Ui, grid, picture_in, row_from_bottom,
};
use glam::vec2;
use macroquad::math::Rect;
use std::rc::Rc;

/// A longer list is turned with a button.
const MOST_TABS: usize = 5;
const MOST_CARDS: usize = 8;
const TAB_HEIGHT: f32 = 42.0;

pub struct Missions {
    list: Rc<Playlist>,
    pages: Pages,
    /// Where the focus starts.
    first: Option<usize>,
    /// Seconds since 1970. A map on the disk may have changed since the list was last opened.
    opened_at: Option<u64>,
}

/// Whether its medals count. Such a list is shown a chapter at a time.
fn is_stock(list: &Playlist) -> bool {
    matches!(list.kind, ListKind::Campaign | ListKind::Trials)
}

/// The cards are made smaller only if that saves a page.
fn on_a_page(list: &Playlist) -> usize {
    let pages = |cards| list.missions.len().div_ceil(cards);
    if list.kind != ListKind::Campaign && pages(MOST_CARDS) < pages(CHAPTER) { MOST_CARDS } else { CHAPTER }
}

/// A map on the disk is drawn again for each `edition`.
pub fn picture(list: &Rc<Playlist>, mission: usize, edition: u64) -> Picture {
    let (list, key) = (list.clone(), &list.missions[mission].key);
    let key = match &list.pack {
        Some(pack) if pack.is_on_disk() => format!("{edition} {key}"),
        Some(pack) => format!("{} {} {key}", pack.card.id, pack.card.digest),
        None => format!("{} {key}", list.title),
    };
    Picture::named(key, move || match &list.pack {
        Some(pack) => pack.load(mission).level,
        None => (list.load)(mission).level,
    })
}

impl Missions {
    pub fn new(list: Rc<Playlist>, first: usize) -> Self {
        Self { pages: Pages::at(first / on_a_page(&list)), list, first: Some(first), opened_at: None }
    }

    fn tab_count(&self) -> usize {
        let chapters = self.list.missions.len().div_ceil(on_a_page(&self.list));
        if is_stock(&self.list) && (2..=MOST_TABS).contains(&chapters) { chapters } else { 0 }
    }

    /// One for each chapter, with a dot for each of its missions.
    fn tabs(&mut self, row: Rect, save: &Save, ui: &mut Ui) {
        let length = on_a_page(&self.list);
        for chapter in 0..self.tab_count() {
            let missions = chapter * length..self.list.missions.len().min((chapter + 1) * length);
            let numbers = || format!("{} to {}", missions.start + 1, missions.end);
            let label = self.list.chapter(missions.start).map_or_else(numbers, String::from);
            let area = grid(row, self.tab_count(), 1, chapter);
            let response =
                ui.tinted_plate(area, &label, if chapter == self.pages.page() { LEAF } else { SLATE });
            let words = if area.w < 100.0 { label.trim_start_matches("The ") } else { &label };
            let middle = vec2(area.center().x, area.y + 15.0);
            ui.sketch.fitted(words, middle, 15.0, area.w - 4.0, response.ink, Align::Centre);
            for (place, mission) in missions.enumerate() {
                let color = match (self.list.is_won(mission, save), response.focused) {
                    (true, false) => GOLD,
                    (true, true) => INK,
                    (false, _) => response.ink.with_alpha(0.25),
                };
                ui.sketch.disc(
                    middle + vec2(8.0 * (place as f32 + 0.5 - length as f32 / 2.0), 17.0),
                    3.0,
                    color,
                );
            }
            if response.chosen {
                self.pages = Pages::at(chapter);
            }
        }
    }

    /// Returns whether it was chosen.
    fn card(&mut self, mission: usize, area: Rect, save: &Save, ui: &mut Ui) -> bool {
        let list = &self.list;
        let title = &list.missions[mission].title;
        let picture = Some(picture(list, mission, self.opened_at.unwrap_or(0)));
        let number = |ui: &mut Ui, face, ink| {
            let centre = picture_in(area).point() + 17.0;
            ui.sketch.disc(centre, 13.0, face);
            ui.sketch.text(
                &(mission + 1).to_string(),
                centre,
                if mission < 99 { 15.0 } else { 13.0 },
                ink,
                Align::Centre,
            );
        };
        if !list.is_open(mission, save) {
            let how_to_open = match list.kind {
                ListKind::Trials => "Each trial that you solve opens one more.",
                _ => "Win the mission before it first.",
            };
            ui.locked_card(area, title, picture, how_to_open);
            number(ui, INK.with_alpha(0.8), CREAM.with_alpha(0.6));
            return false;
        }
        if self.first.take_if(|first| *first == mission).is_some() {
            ui.focus = ui.widgets.len();
        }
        let (record, solved) = (list.record(mission, save), list.solved(mission, save));
        let best = record.filter(|record| record.ticks != u32::MAX).map(|record| clock_face(record.ticks));
        let note = best.or(solved.map(|solved| counted(solved.shots, "shot"))).unwrap_or_default();
        let chosen = ui.card(area, title, &note, picture).chosen;
        number(ui, INK, CREAM);
        let corner = picture_in(area).point() + picture_in(area).size() - 4.0;
        if list.kind == ListKind::Trials {
            let icon = metal_icon(solved.map_or(Metal::Gold, |solved| solved.medal));
            ui.sketch.disc(corner - 19.0, 19.0, INK.with_alpha(0.9));
            ui.sketch.icon(icon, corner - 19.0, 30.0, medals::tint(solved.is_some()));
        } else if list.record_key(mission).is_some() {
            medals::row(ui, record, list.kind == ListKind::Campaign, corner);
        }
        chosen
    }

    /// The heading and the tabs. Returns where they end.
    fn header(&mut self, inside: Rect, save: &Save, ui: &mut Ui) -> f32 {
        let row = Rect { h: TAB_HEIGHT, ..inside };
        if self.tab_count() > 0 && !ui.is_upright() {
            let width =
                ui.sketch.text(&self.list.title, vec2(row.x, row.center().y), 28.0, CREAM, Align::Left);
            self.tabs(Rect { x: row.x + width + 24.0, w: row.w - width - 24.0, ..row }, save, ui);
            return row.bottom() + 14.0;
        }
        ui.heading(&self.list.title, inside, CREAM);
        let below = row.offset(vec2(0.0, 46.0));
        self.tabs(below, save, ui);
        if self.tab_count() > 0 { below.bottom() + 14.0 } else { below.y }
    }

    /// The buttons, and what the medals unlock. Returns where they begin, and the button that was chosen.
    fn footer(&mut self, inside: Rect, save: &Save, ui: &mut Ui) -> (f32, Option<Next>) {
        let mut buttons = vec![("Back", Next::Back)];
        if self.list.kind == ListKind::Campaign && self.list.is_won(self.list.missions.len() - 1, save) {
            buttons.push(("The ending", Next::Ending));
        }
        let (row, is_turned) = (row_from_bottom(inside, 0), self.tab_count() == 0 && self.pages.count() > 1);
        let width = 130.0 * (buttons.len() + usize::from(is_turned)) as f32;
        let (area, standing) = match (is_stock(&self.list), ui.is_upright()) {
            (false, _) => (Rect { x: row.center().x - 140.0, w: 280.0, ..row }, None),
            (true, true) => (row, Some(row_from_bottom(inside, 1))),
            (true, false) => {
                (Rect { w: width - 10.0, ..row }, Some(Rect { x: row.x + width, w: row.w - width, ..row }))
            }
        };
        if let Some(standing) = standing {
            medals::standing(save, standing, ui);
        }
        let next =
            if is_turned { ui.row_with_pages(area, buttons, &mut self.pages) } else { ui.row(area, buttons) };
        (standing.unwrap_or(row).y - 14.0, next)
    }
}

impl Screen for Missions {
    fn name(&self) -> &'static str {
        "missions"
    }

    fn on_arrival(&self) -> OnArrival {
        if is_stock(&self.list) { OnArrival::Stay } else { OnArrival::Close }
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        if self.opened_at.is_none() {
            // No button before the first card may take the focus.
            (self.opened_at, ui.focus) = (Some(context.now), usize::MAX);
        }
        self.pages.turn(ui.take_swipe());
        let (count, on_a_page) = (self.list.missions.len(), on_a_page(&self.list));
        let missions = self.pages.of(count, on_a_page);
        let columns = if ui.is_upright() { 2 } else { (on_a_page / 2).min(count.max(2)) };
        let rows = count.min(on_a_page).div_ceil(columns);
        let trim = if ui.is_upright() && is_stock(&self.list) { 250.0 } else { 148.0 };
        let size = vec2(300.0 * columns as f32 + 30.0, 200.0 * rows as f32 + trim);
        let inside = ui.panel(size.min(vec2(1000.0, 900.0)));
        let top = self.header(inside, context.save, ui);
        let (bottom, mut next) = self.footer(inside, context.save, ui);
        let room = Rect { y: top, h: bottom - top, ..inside };
        for (place, mission) in missions.enumerate() {
            if self.card(mission, grid(room, columns, rows, place), context.save, ui) {
                next = Some(Next::Brief(self.list.clone(), mission));
            }
        }
        next.or(ui.back.then_some(Next::Back))
    }
}
