//! The screens of "Your levels" that a maker needs: a pack's order, the level to edit, and unsaved work.

use super::library::{PITCH, list, lone_levels, request};
use super::{Context, LevelChoice, Next, OnArrival, Screen};
use crate::app::save::Errand;
use crate::app::ui::{Align, CREAM, GOLD, MIST, Pages, Room, Ui, row_from_bottom};
use crate::share::{Card, versions};
use glam::vec2;
use macroquad::math::Rect;

const WIDTH: f32 = 640.0;
const ROW_PITCH: f32 = 48.0;
/// The panel's height without its rows.
const HEIGHT: f32 = 198.0;
const LONGEST_NAME: usize = 60;

/// Puts levels in order as a pack.
pub struct PackOrder {
    /// Its name and its members are changed here.
    pack: Box<Card>,
    pages: Pages,
}

#[derive(Clone, Copy)]
enum Change {
    Add,
    /// To this place.
    Move(usize),
    TakeOut,
}

impl PackOrder {
    pub fn new(pack: Option<Box<Card>>) -> Self {
        let new = || Box::new(Card { name: "My pack".into(), ..Card::default() });
        Self { pack: pack.unwrap_or_else(new), pages: Pages::default() }
    }

    /// `place` is the level's in the pack.
    fn row(&self, card: &Card, place: Option<usize>, area: Rect, ui: &mut Ui) -> Option<Change> {
        let buttons = Rect { x: area.right() - 200.0, w: 200.0, ..area };
        let (at, width) = (vec2(area.x + 34.0, area.center().y), area.w - buttons.w - 40.0);
        ui.sketch.fitted(
            &card.name,
            at,
            18.0,
            width,
            if place.is_some() { CREAM } else { MIST },
            Align::Left,
        );
        let Some(place) = place else {
            return ui.row(buttons, vec![("Add", Change::Add)]);
        };
        ui.sketch.text(&(place + 1).to_string(), at - vec2(22.0, 0.0), 18.0, GOLD, Align::Centre);
        let (up, down) = (place.saturating_sub(1), (place + 1).min(self.pack.members.len() - 1));
        ui.row(
            buttons,
            vec![("Up", Change::Move(up)), ("Down", Change::Move(down)), ("Out", Change::TakeOut)],
        )
    }
}

impl Screen for PackOrder {
    fn name(&self) -> &'static str {
        "pack-order"
    }

    fn on_arrival(&self) -> OnArrival {
        OnArrival::Close
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let cards = &context.library.cards;
        // A level that was deleted for good is still in the stored pack, but cannot go into a new one.
        self.pack.members.retain(|entry| cards.iter().any(|card| card.entry == *entry));
        let mut levels = versions::members(cards, &self.pack.members).unwrap_or_default();
        levels.extend(lone_levels(cards).into_iter().filter(|card| !self.pack.members.contains(&card.entry)));

        let fitting = (((ui.size.y - 12.0 - HEIGHT) / ROW_PITCH) as usize).min(8);
        let inside = ui.panel(vec2(WIDTH, HEIGHT + ROW_PITCH * levels.len().min(fitting) as f32));
        ui.heading("A pack of levels", inside, CREAM);
        let remark = if self.pack.members.len() < 2 {
            "Add two or more, in playing order."
        } else {
            "It follows later changes to its levels."
        };
        ui.line(remark, inside, 46.0, 13.0, MIST);
        let mut name = self.pack.name.clone();
        let field = Rect { y: inside.y + 62.0, h: 42.0, ..inside };
        if ui.text_field(field, "Name", &mut name, Room::Line(LONGEST_NAME)) && !name.is_empty() {
            self.pack.name = name;
        }
        let (count, mut changed) = (self.pack.members.len(), None);
        for (row, index) in self.pages.of(levels.len(), fitting).enumerate() {
            let area = Rect { y: inside.y + 116.0 + ROW_PITCH * row as f32, h: ROW_PITCH - 10.0, ..inside };
            let change = self.row(levels[index], (index < count).then_some(index), area, ui);
            changed = changed.or(change.map(|change| (index, change)));
        }
        match changed {
            Some((index, Change::Add)) => self.pack.members.push(levels[index].entry.clone()),
            Some((index, Change::Move(to))) => self.pack.members.swap(index, to),
            Some((index, Change::TakeOut)) => drop(self.pack.members.remove(index)),
            None => {}
        }
        let mut buttons = vec![("Back", false)];
        if count > 1 {
            buttons.push(("Save", true));
        }
        let is_saved = ui.row_with_pages(row_from_bottom(inside, 0), buttons, &mut self.pages);
        if is_saved == Some(true) {
            request(LevelChoice::Assemble(self.pack.clone()), context);
        }
        (is_saved.is_some() || ui.back).then_some(Next::Back)
    }
}

/// Asks which level of a pack to edit or to remix.
pub struct WhichLevel(pub Box<Card>, pub Pages);

impl Screen for WhichLevel {
    fn name(&self) -> &'static str {
        "which-level"
    }

    fn on_arrival(&self) -> OnArrival {
        OnArrival::Close
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let Self(card, pages) = self;
        let remark =
            if card.is_own { "Choose the level to edit." } else { "Choose the level to make a copy of." };
        let missions: Vec<_> = (0..card.missions.len()).collect();
        let (rows, bottom) = list(&card.name, remark, &missions, PITCH, pages, ui);
        let mut next = ui.back.then_some(Next::Back);
        for (area, &mission) in rows {
            if ui.button(area, &card.missions[mission].title) {
                request(LevelChoice::Use(card.clone(), Errand::Edit(mission)), context);
                next = Some(Next::Back);
            }
        }
        ui.row_with_pages(bottom, vec![("Back", Next::Back)], pages).or(next)
    }
}

/// Asks whether to go on with changes that were never saved to the file that has just been opened.
pub struct Unsaved(pub Box<Card>);

impl Screen for Unsaved {
    fn name(&self) -> &'static str {
        "unsaved"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let lines = ["You changed this map, and did not save.", "Changes kept apart go to Your levels."];
        let answers = vec![
            ("Go on with them", LevelChoice::Use(self.0.clone(), Errand::Recover)),
            ("Keep them apart", LevelChoice::SetApart(self.0.clone())),
        ];
        let Some(choice) = ui.question("Unsaved changes", lines, answers) else {
            return ui.back.then_some(Next::Back);
        };
        request(choice, context);
        Some(Next::Back)
    }
}
