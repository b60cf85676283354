//! The title, and the ways to choose a level.

use super::Screen;
use super::mission::medals;
use crate::app::game::Game;
use crate::app::platform;
use crate::app::ui::{Align, CREAM, INK, MIST, Ui};
use glam::vec2;
use macroquad::color::WHITE;
use macroquad::math::Rect;

const MAPS_ON_A_PAGE: usize = 12;

/// The first mission that has not been won, or the last.
fn next_mission(game: &Game) -> usize {
    (0..game.campaign.len())
        .find(|mission| game.record_of(*mission).is_none())
        .unwrap_or(game.campaign.len() - 1)
}

pub fn title(game: &mut Game, ui: &mut Ui) {
    // The camera keeps the battle in the middle, so the menu stays clear of it.
    let (logo, menu, width) = if ui.is_upright() {
        (ui.size * vec2(0.5, 0.16), vec2(ui.size.x / 2.0, ui.size.y - 270.0), (ui.size.x - 30.0).min(520.0))
    } else {
        let (column, width) = (ui.size * vec2(0.22, 0.5), ui.size.x * 0.38);
        ui.paint.fade(Rect::new(0.0, 0.0, ui.size.x * 0.46, ui.size.y), INK.with_alpha(0.95));
        (column - vec2(0.0, 64.0 + width * 0.14), column - vec2(0.0, 30.0), width)
    };
    ui.paint.icon("logo", logo, width * 0.277, WHITE);

    let begun = !game.profile.save.missions.is_empty();
    let labels = [if begun { "Continue" } else { "Play" }, "Missions", "Settings", "Quit"];
    for (label, row) in labels.into_iter().take(if platform::ON_DESKTOP { 4 } else { 3 }).zip(0u8..) {
        if ui.button(Rect::new(menu.x - 110.0, menu.y + 54.0 * f32::from(row), 220.0, 44.0), label) {
            match label {
                "Missions" => game.screen = Screen::Missions,
                "Settings" => game.screen = Screen::Settings,
                "Quit" => game.quitting = true,
                _ => game.brief(next_mission(game)),
            }
        }
    }
}

pub fn missions(game: &mut Game, ui: &mut Ui) {
    let columns = if ui.is_upright() { 2 } else { 4 };
    let rows = game.campaign.len().div_ceil(columns);
    let inside = ui.panel(vec2(columns as f32 * 186.0 + 30.0, rows as f32 * 94.0 + 132.0));
    ui.heading("Missions", inside, CREAM);
    ui.start_at(next_mission(game));
    let mut chosen = None;
    for (index, mission) in game.campaign.iter().enumerate() {
        let corner =
            inside.point() + vec2((index % columns) as f32 * 186.0, 48.0 + (index / columns) as f32 * 94.0);
        let area = Rect::new(corner.x, corner.y, 176.0, 82.0);
        if !game.is_open(index) {
            ui.paint.rounded(area, 10.0, WHITE.with_alpha(0.05));
            ui.paint.text(
                &(index + 1).to_string(),
                corner + vec2(12.0, 58.0),
                28.0,
                MIST.with_alpha(0.3),
                Align::Left,
            );
            ui.paint.icon("icon_lock", area.center(), 28.0, MIST.with_alpha(0.4));
            continue;
        }
        let response = ui.plate(area, &mission.title);
        let title = ui.paint.shortened(&mission.title, 15.0, area.w - 20.0);
        ui.paint.text(&title, corner + vec2(12.0, 19.0), 15.0, response.ink, Align::Left);
        ui.paint.text(&(index + 1).to_string(), corner + vec2(12.0, 58.0), 28.0, response.ink, Align::Left);
        medals(ui, game.record_of(index), corner + vec2(116.0, 56.0), 38.0, 36.0);
        chosen = chosen.or(response.chosen.then_some(index));
    }
    if back(ui, inside) {
        game.screen = Screen::Title;
    } else if let Some(mission) = chosen {
        game.brief(mission);
    }
}

pub fn maps(game: &mut Game, ui: &mut Ui) {
    let Screen::Maps(maps) = &mut game.screen else {
        return;
    };
    let inside = ui.panel(vec2(560.0, maps.len().min(MAPS_ON_A_PAGE).div_ceil(2) as f32 * 48.0 + 136.0));
    ui.heading("Which map?", inside, CREAM);
    for (index, map) in maps.iter().take(MAPS_ON_A_PAGE).enumerate() {
        let corner = inside.point()
            + vec2((index % 2) as f32 * (inside.w + 10.0) / 2.0, 48.0 + (index / 2) as f32 * 48.0);
        if ui.button(
            Rect::new(corner.x, corner.y, (inside.w - 10.0) / 2.0, 38.0),
            &map.file_name().unwrap_or_default().to_string_lossy(),
        ) {
            game.workbench.choose(map);
        }
    }
    if maps.len() > MAPS_ON_A_PAGE
        && ui.button(Rect::new(inside.right() - 100.0, inside.bottom() - 40.0, 100.0, 40.0), "More")
    {
        maps.rotate_left(MAPS_ON_A_PAGE);
    }
    if back(ui, inside) {
        game.screen = Screen::Title;
    }
}

fn back(ui: &mut Ui, inside: Rect) -> bool {
    ui.button(Rect::new(inside.center().x - 80.0, inside.bottom() - 40.0, 160.0, 40.0), "Back") || ui.back
}
