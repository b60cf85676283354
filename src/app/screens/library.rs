//! The screens for levels from elsewhere: those that are kept, and one that is on its way.

use super::{Context, Next, OnArrival, Request, Screen};
use crate::app::ui::{Align, CREAM, MIST, Pages, Ui, row_from_bottom};
use crate::share::Card;
use glam::vec2;
use macroquad::math::Rect;

const WIDTH: f32 = 560.0;
const ON_A_PAGE: usize = 5;
const PITCH: f32 = 60.0;
const REMOVE_WIDTH: f32 = 96.0;

/// What the host has to tell these screens.
#[derive(Default)]
pub struct LibraryStatus {
    pub cards: Vec<Card>,
    /// Bytes so far, while a level is being downloaded.
    pub downloaded: Option<u64>,
}

pub enum LevelRequest {
    Open(Card),
    Remove(Card),
    CancelDownload,
    /// To the level on the field.
    CopyLink,
    /// A link to the endless run of this seed.
    CopyRun(u64),
    /// The best run of the mission with this key.
    FetchGhost(String),
    KeepGhost(String, Vec<u8>),
}

#[derive(Default)]
pub struct YourLevels {
    pages: Pages,
}

impl YourLevels {
    fn row(card: &Card, area: Rect, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let plate = Rect { w: area.w - REMOVE_WIDTH - 8.0, ..area };
        let response = ui.plate(plate, &card.name);
        let won =
            card.missions.iter().filter(|mission| context.save.missions.contains_key(&mission.key)).count();
        let mut progress = format!("{won} of {} won", card.missions.len());
        // Two packs can have one name.
        if card.missions[0].title != card.name {
            progress += &format!("  ·  {}", card.missions[0].title);
        }
        for (text, y, size) in [(&card.name, 16.0, 18.0), (&progress, 38.0, 13.0)] {
            ui.sketch.fitted(
                text,
                plate.point() + vec2(12.0, y),
                size,
                plate.w - 24.0,
                response.ink,
                Align::Left,
            );
        }
        context.requests.extend(response.chosen.then(|| Request::Level(LevelRequest::Open(card.clone()))));
        let remove = Rect { x: area.right() - REMOVE_WIDTH, w: REMOVE_WIDTH, ..area };
        ui.button(remove, "Remove").then(|| Next::Remove(card.clone()))
    }
}

impl Screen for YourLevels {
    fn name(&self) -> &'static str {
        "your-levels"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let cards = &context.library.cards;
        let inside = ui.panel(vec2(WIDTH, 132.0 + PITCH * cards.len().clamp(1, ON_A_PAGE) as f32));
        ui.heading("Your levels", inside, CREAM);
        if cards.is_empty() {
            let hint = "Drop a pack of levels on the game to add it.";
            ui.sketch.fitted(hint, inside.center(), 15.0, inside.w, MIST, Align::Centre);
        }
        let mut next = ui.back.then_some(Next::Back);
        for (place, card) in cards[self.pages.of(cards.len(), ON_A_PAGE)].iter().enumerate() {
            let area = Rect { y: inside.y + 48.0 + PITCH * place as f32, h: PITCH - 8.0, ..inside };
            next = Self::row(card, area, context, ui).or(next);
        }
        let bottom = Rect { x: inside.center().x - 140.0, w: 280.0, ..row_from_bottom(inside, 0) };
        ui.row_with_pages(bottom, vec![("Back", Next::Back)], &mut self.pages).or(next)
    }
}

/// The copy that is kept may be the only one.
pub struct Removal(pub Card);

impl Screen for Removal {
    fn name(&self) -> &'static str {
        "removal"
    }

    fn on_arrival(&self) -> OnArrival {
        OnArrival::Close
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let lines = [&*self.0.name, "Its medals stay, should you open it again."];
        let removed = ui.question("Remove this?", lines, vec![("Keep it", false), ("Remove", true)]);
        if removed == Some(true) {
            context.requests.push(Request::Level(LevelRequest::Remove(self.0.clone())));
        }
        (removed.is_some() || ui.back).then_some(Next::Back)
    }
}

/// It holds the player back, so that the level does not arrive in the middle of something else.
pub struct Downloading;

impl Screen for Downloading {
    fn name(&self) -> &'static str {
        "downloading"
    }

    fn on_arrival(&self) -> OnArrival {
        OnArrival::Close
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let progress = format!("{} KB so far", context.library.downloaded.unwrap_or(0).div_ceil(1000));
        let lines = [&*progress, "It opens as soon as it is here."];
        let cancelled =
            ui.question("Downloading the level", lines, vec![("Cancel", ())]).is_some() || ui.back;
        context.requests.extend(cancelled.then_some(Request::Level(LevelRequest::CancelDownload)));
        cancelled.then_some(Next::Back)
    }
}
