//! What is drawn over the field while playing.

use super::game::{Game, Source};
use super::input::{Action, Bindings, Device, STICK_REACH, TouchButton, key_name};
use super::screens::Screen;
use super::ui::{Align, CORAL, CREAM, GOLD, INK, MIST, SKY, Ui};
use crate::level::Objective;
use crate::sim::{Goal, Gun, Health, TICK, Tank};
use glam::{Vec2, vec2};
use macroquad::color::{Color, WHITE};
use macroquad::math::Rect;

const PLATE: Color = INK.with_alpha(0.85);
/// Seconds for which the controls are listed: longer in the first mission.
const PROMPT_TIME: [f32; 2] = [40.0, 9.0];
const MOST_HEARTS: u32 = 5;
const MOST_POINTERS: usize = 6;

pub fn clock_face(seconds: f32) -> String {
    let whole = seconds.ceil() as u32;
    format!("{}:{:02}", whole / 60, whole % 60)
}

pub fn show(game: &mut Game, ui: &mut Ui) {
    pointers(game, ui);
    squad(game, ui);
    objective(game, ui);
    let pause = vec2(ui.size.x - 28.0, 27.0);
    ui.paint.disc(pause, 19.0, PLATE);
    ui.paint.icon("icon_pause", pause, 18.0, CREAM);
    if ui.hotspot(Rect::new(pause.x - 26.0, 0.0, 54.0, 54.0), "Pause") {
        game.screen = Screen::Paused;
    }

    let bottom = vec2(ui.size.x / 2.0, ui.size.y - 10.0);
    if game.battle.is_replay() {
        ui.banner("Replay  ·  hold fire to speed it up", bottom, ui.size.x, 15.0, GOLD);
        return;
    }
    let shown_for = PROMPT_TIME[usize::from(game.source != Source::Campaign(0))];
    let height = prompts(game, ui, (shown_for - game.battle.sim.ticks() as f32 * TICK).clamp(0.0, 1.0));
    let hint = game.controls.ordering.then_some("Tap where the squad should go").or(game.battle.sim.hint());
    if let Some(hint) = hint {
        ui.banner(hint, bottom - vec2(0.0, height), (ui.size.x - 20.0).min(620.0), 15.0, CREAM);
    }
    if game.devices.last_used == Device::Touch {
        thumbs(game, ui);
    }
    reticle(game, ui);
}

/// A card for each tank: its health and, for the selected one, its shells and mines.
fn squad(game: &mut Game, ui: &mut Ui) {
    let sim = &game.battle.sim;
    for (id, slot) in sim.squad().iter().zip(0u32..) {
        let area = Rect::new(8.0, 8.0 + 42.0 * slot as f32, 140.0, 38.0);
        let (selected, y) = (sim.selected() == Some(*id), area.center().y);
        let tank = sim.tank(*id).and_then(|entity| sim.world().entity(entity).ok());
        ui.paint.rounded(area, 19.0, if tank.is_some() { PLATE } else { INK.with_alpha(0.4) });
        ui.paint.disc(vec2(27.0, y), 14.0, if selected { WHITE } else { WHITE.with_alpha(0.14) });
        ui.paint.text(
            &(slot + 1).to_string(),
            vec2(27.0, y),
            18.0,
            if selected { INK } else { MIST },
            Align::Centre,
        );
        let Some((health, gun)) = tank.and_then(|tank| Some((*tank.get::<&Health>()?, tank.get::<&Gun>()?)))
        else {
            ui.paint.text("Lost", vec2(50.0, y), 15.0, CREAM, Align::Left);
            continue;
        };
        hearts(ui, vec2(55.0, y - 7.0), health);
        let after = tally(
            ui,
            "icon_shell",
            vec2(53.0, y + 10.0),
            9.0,
            [gun.shells, gun.max_shells],
            if gun.rapid > 0.0 { GOLD } else { CREAM },
        );
        tally(ui, "icon_mine", after + vec2(7.0, 0.0), 13.0, [gun.mines, gun.max_mines], GOLD);
        if ui.hotspot(area, &format!("Tank {}", slot + 1)) {
            game.battle.input.select = Some(slot);
        }
    }
}

fn hearts(ui: &mut Ui, at: Vec2, health: Health) {
    let shown = if health.max > MOST_HEARTS { 1 } else { health.max };
    for heart in 0..shown {
        let color = if heart < health.hp { CORAL } else { WHITE.with_alpha(0.16) };
        ui.paint.icon("icon_heart", at + vec2(17.0 * heart as f32, 0.0), 18.0, color);
    }
    if shown < health.max {
        ui.paint.text(&health.hp.to_string(), at + vec2(12.0, 0.0), 15.0, CREAM, Align::Left);
    }
}

/// A row of icons, so many of so many lit. Returns where the next would go.
fn tally(
    ui: &mut Ui,
    icon: &'static str,
    at: Vec2,
    spacing: f32,
    [lit, all]: [u32; 2],
    color: Color,
) -> Vec2 {
    for index in 0..all {
        ui.paint.icon(
            icon,
            at + vec2(spacing * index as f32, 0.0),
            13.0,
            if index < lit { color } else { WHITE.with_alpha(0.16) },
        );
    }
    at + vec2(spacing * all as f32, 0.0)
}

/// Chips along the top right: the time, the objective, and what is counting down.
fn objective(game: &Game, ui: &mut Ui) {
    let (sim, par) = (&game.battle.sim, game.battle.level().par);
    let (progress, seconds) = (sim.progress(), game.battle.seconds());
    let mut chips = vec![(
        "icon_clock",
        clock_face(seconds.floor()),
        if par.is_some_and(|par| seconds > par) { MIST } else { CREAM },
    )];
    chips.push(match progress.objective {
        Objective::Escape if progress.tanks_at_exit == 0 => ("icon_flag", "Reach the exit".into(), GOLD),
        Objective::Escape => {
            ("icon_flag", format!("{} of {} out", progress.tanks_at_exit, progress.tanks_alive), GOLD)
        }
        Objective::Destroy | Objective::Defend | Objective::Escort | Objective::Survive | Objective::Hunt => {
            ("reticle", format!("{} left", progress.enemies_left), GOLD)
        }
    });
    if let Some(base) = progress.base.filter(|_| progress.objective == Objective::Defend) {
        chips.push((
            "icon_shield",
            format!("Base {}/{}", base.hp, base.max),
            if base.hp * 2 > base.max { SKY } else { CORAL },
        ));
    }
    if let Some(wave) = progress.next_wave.filter(|wave| wave.seconds_left < 10.0) {
        chips.push(("icon_alert", format!("Wave in {}", wave.seconds_left.ceil()), CORAL));
    }
    if sim.radar() > 0.0 {
        chips.push(("icon_search", format!("Radar {}", sim.radar().ceil()), SKY));
    }
    let mut corner = vec2(ui.size.x - 54.0, 11.0);
    for (icon, text, color) in chips {
        let width = ui.paint.width(&text, 15.0) + 46.0;
        if corner.x - width < 156.0 {
            corner = vec2(ui.size.x - 8.0, corner.y + 40.0);
        }
        let area = Rect::new(corner.x - width, corner.y, width, 32.0);
        ui.paint.rounded(area, 16.0, PLATE);
        ui.paint.icon(icon, area.point() + vec2(19.0, 16.0), 18.0, color);
        ui.paint.text(&text, area.point() + vec2(33.0, 16.0), 15.0, color, Align::Left);
        corner.x -= width + 6.0;
    }
}

/// Arrows at the edge, towards the nearest objectives that are off screen.
fn pointers(game: &Game, ui: &mut Ui) {
    let (middle, palette) = (ui.size / 2.0, game.palette());
    let offsets = game
        .battle
        .sim
        .pointers()
        .into_iter()
        .map(|pointer| (pointer.to, ui.to_units(game.battle.to_screen(pointer.at)) - middle));
    let mut beyond: Vec<_> = offsets.filter(|(_, offset)| offset.abs().cmpgt(middle).any()).collect();
    beyond.sort_by_key(|(goal, offset)| (*goal == Goal::Enemy, offset.length() as u32));
    for (goal, offset) in beyond.into_iter().take(MOST_POINTERS) {
        let color = match goal {
            Goal::Enemy => palette.enemy.0.into(),
            Goal::Base | Goal::Exit => palette.objective.0.into(),
            Goal::Wave => GOLD,
        };
        let at = middle + offset * ((middle - 18.0) / offset.abs()).min_element();
        ui.paint.turned_icon("pointer", at, 30.0, offset.to_angle(), INK);
        ui.paint.turned_icon("pointer", at, 22.0, offset.to_angle(), color);
    }
}

fn reticle(game: &Game, ui: &mut Ui) {
    let (battle, devices) = (&game.battle, &game.devices);
    let at = match devices.last_used {
        Device::Keyboard => Some(devices.mouse).filter(|mouse| mouse.is_finite()),
        Device::Gamepad | Device::Touch => game.controls.cursor.map(|cursor| battle.to_screen(cursor)),
    };
    let Some(at) = at.map(|pixel| ui.to_units(pixel)) else {
        return;
    };
    let mut guns = battle.sim.world().query::<(&Tank, &Gun)>();
    let empty = guns.iter().any(|(tank, gun)| Some(tank.id) == battle.sim.selected() && gun.shells == 0);
    for shift in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        ui.paint.icon("reticle", at + shift * 1.2, 32.0, INK);
    }
    ui.paint.icon("reticle", at, 32.0, if empty { CORAL } else { WHITE });
}

fn thumbs(game: &Game, ui: &mut Ui) {
    let resting = [vec2(96.0, ui.size.y - 90.0), ui.size - vec2(96.0, 90.0)];
    for ((stick, resting), label) in game.controls.thumbs.sticks.iter().zip(resting).zip(["Drive", "Fire"]) {
        let (origin, push) = stick.map_or((resting, Vec2::ZERO), |stick| (stick.origin, stick.push));
        ui.paint.disc(origin, STICK_REACH, INK.with_alpha(0.25));
        ui.paint.disc(
            origin + push * STICK_REACH,
            26.0,
            WHITE.with_alpha(if stick.is_some() { 0.8 } else { 0.5 }),
        );
        ui.paint.text(label, origin + push * STICK_REACH, 13.0, INK, Align::Centre);
    }
    for (button, icon) in TouchButton::ALL.into_iter().zip(["icon_mine", "icon_flag", "pointer"]) {
        let label = button.label();
        let (centre, lit) = (button.centre(ui.size), button == TouchButton::Order && game.controls.ordering);
        ui.paint.disc(centre, TouchButton::RADIUS, if lit { GOLD } else { INK.with_alpha(0.65) });
        ui.paint.icon(icon, centre - vec2(0.0, 8.0), 22.0, if lit { INK } else { CREAM });
        ui.paint.text(label, centre + vec2(0.0, 12.0), 13.0, if lit { INK } else { CREAM }, Align::Centre);
    }
}

fn controls(device: Device, keys: &Bindings) -> Vec<(String, &'static str)> {
    let key = |action| key_name(keys.key(action));
    let fixed = |list: &[(&str, &'static str)]| {
        list.iter().map(|(control, what)| ((*control).to_owned(), *what)).collect()
    };
    match device {
        Device::Keyboard => vec![
            ([Action::Up, Action::Left, Action::Down, Action::Right].map(key).join(" "), "drive"),
            ("Click".into(), "fire"),
            (key(Action::Mine), "mine"),
            (key(Action::Switch), "next tank"),
            ("Right click".into(), "order"),
            (key(Action::Follow), "follow me"),
            (key(Action::Retry), "retry"),
        ],
        Device::Gamepad => fixed(&[
            ("Sticks", "drive, aim"),
            ("RT", "fire"),
            ("LT", "mine"),
            ("LB", "next tank"),
            ("A", "order"),
            ("Y", "follow me"),
        ]),
        // Its sticks and buttons are on screen, with their names on them.
        Device::Touch => Vec::new(),
    }
}

/// The controls of the device in use, along the bottom. Returns the height that they take.
pub fn prompts(game: &Game, ui: &mut Ui, opacity: f32) -> f32 {
    let controls = controls(game.devices.last_used, &game.settings().keys);
    let width: f32 = controls
        .iter()
        .map(|(control, what)| ui.paint.width(control, 13.0) + ui.paint.width(what, 13.0) + 21.0)
        .sum();
    if opacity == 0.0 || controls.is_empty() || width > ui.size.x {
        return 0.0;
    }
    let area = Rect::new((ui.size.x - width) / 2.0 - 6.0, ui.size.y - 36.0, width + 12.0, 28.0);
    ui.paint.rounded(area, 14.0, INK.with_alpha(0.8 * opacity));
    let mut at = vec2(area.x + 14.0, area.center().y);
    for (control, what) in controls {
        at.x += ui.paint.text(&control, at, 13.0, GOLD.with_alpha(opacity), Align::Left) + 5.0;
        at.x += ui.paint.text(what, at, 13.0, CREAM.with_alpha(opacity), Align::Left) + 16.0;
    }
    34.0
}
