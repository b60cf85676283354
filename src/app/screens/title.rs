//! The title, over a battle that the bot plays.

use super::{Context, Next, Request, Screen};
use crate::app::platform::ON_DESKTOP;
use crate::app::ui::{INK, Shape, Ui};
use glam::vec2;
use macroquad::color::WHITE;
use macroquad::math::Rect;

/// The height in logical pixels of two rows of the page's own buttons. `style.css` puts them at the bottom.
const PAGE_BUTTONS: f32 = 92.0;

pub struct Title;

impl Screen for Title {
    fn name(&self) -> &'static str {
        "title"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let (campaign, save) = (context.campaign, &context.save);
        let play = if campaign.record(0, save).is_some() { "Continue" } else { "Play" };
        let together = match context.party.size() {
            1 => "Play together".into(),
            people => format!("{people} players"),
        };
        let mut items = vec![
            (play, Some(Next::Brief(campaign.clone(), campaign.next_up(save)))),
            ("Missions", Some(Next::Missions(campaign.clone(), None))),
        ];
        if !context.trials.missions.is_empty() {
            items.push(("Trials", Some(Next::Missions(context.trials.clone(), None))));
        }
        items.push(("Endless run", Some(Next::Runs)));
        items.push((&together, Some(Next::Lobby)));
        if !context.library.cards.is_empty() {
            items.push(("Your levels", Some(Next::YourLevels)));
        }
        items.push(("Settings", Some(Next::Settings)));
        if ON_DESKTOP {
            items.push(("Quit", None));
        }
        // On a low screen the buttons close up.
        let pitch = ((ui.size.y - 130.0) / items.len() as f32).min(54.0);
        let rise = (pitch * items.len() as f32 - 216.0).max(0.0);

        // The camera keeps the battle in the middle, so the menu stays clear of it.
        let below = if ON_DESKTOP { 54.0 } else { PAGE_BUTTONS * ui.sketch.pixel_ratio / ui.sketch.pixels };
        let (logo, menu, width) = if ui.is_upright() {
            let menu = vec2(ui.size.x / 2.0, ui.size.y - below - 216.0 - rise);
            (ui.size * vec2(0.5, 0.16), menu, (ui.size.x - 30.0).min(520.0))
        } else {
            let (column, width) = (ui.size * vec2(0.22, 0.5) - vec2(0.0, 0.65 * rise), ui.size.x * 0.38);
            // On a square screen the page's buttons reach under the menu.
            let lowest = if ui.size.y > 640.0 { ui.size.y - below - 186.0 - rise } else { column.y };
            let column = column.with_y(column.y.min(lowest));
            ui.sketch.mark(Shape::Fade, Rect { w: ui.size.x * 0.46, ..ui.whole() }, INK.with_alpha(0.95));
            (column - vec2(0.0, 64.0 + width * 0.14), column - vec2(0.0, 30.0), width)
        };
        let height = width * 0.277;
        ui.sketch.icon("logo", logo.with_y(logo.y.max(height / 2.0 + 2.0)), height, WHITE);

        let next = ui.column(Rect::new(menu.x - 110.0, menu.y, 220.0, pitch - 10.0), items)?;
        if next.is_none() {
            context.requests.push(Request::Quit);
        }
        next
    }
}
