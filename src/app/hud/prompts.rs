//! The controls of the devices in use, along the bottom.

use crate::app::battle::Battle;
use crate::app::input::{Action, Bindings, Device, Devices};
use crate::app::ui::{Align, CREAM, GOLD, INK, Ui};
use glam::vec2;
use macroquad::math::Rect;

const ROW: f32 = 32.0;

/// A control, and what it does.
type Prompt = (String, &'static str);

/// Each with its words, and what a gamepad has for it.
const ACTIONS: [(Action, &str, &str); 12] = [
    (Action::Up, "drive", "Sticks"),
    (Action::AimLeft, "aim", ""),
    (Action::Fire, "fire", "RT"),
    (Action::Mine, "mine", "LT"),
    (Action::Flare, "flare", "B"),
    (Action::Lights, "lights", "Up"),
    (Action::Switch, "next tank", "LB"),
    (Action::Order, "order", "A"),
    (Action::Follow, "follow me", "Y"),
    (Action::Mark, "mark", "Right"),
    (Action::Signal, "signals", "Down"),
    (Action::Retry, "retry", "Back"),
];

#[derive(Clone, Copy)]
pub enum Listing {
    /// Every control, for the pause menu.
    Whole,
    /// Over the field, at this opacity.
    Brief(f32),
}

fn of_device(
    device: Device,
    listing: Listing,
    battle: &Battle,
    devices: &Devices,
    keys: &Bindings,
) -> Vec<Prompt> {
    let key = |action| devices.labels.of(keys.key(action));
    // Someone alone has the flare's and the lights' keys on the HUD. Several have no room for the orders.
    let is_worth_room = |action| match action {
        _ if matches!(listing, Listing::Whole) => true,
        Action::Flare | Action::Lights => battle.people() > 1 || battle.rounds().is_some(),
        Action::Order => battle.people() == 1,
        // The squad follows anyway. The HUD names this key once a mate is away.
        Action::Follow => false,
        Action::AimLeft => device == Device::Arrows || devices.mouse.is_none(),
        _ => true,
    };
    let prompt = |(action, words, button): (Action, &'static str, &str)| {
        let control = match (device, action) {
            (Device::Keyboard, Action::Up) => {
                [Action::Up, Action::Left, Action::Down, Action::Right].map(key).join(" ")
            }
            (Device::Keyboard, Action::AimLeft) => [Action::AimLeft, Action::AimRight].map(key).join(" "),
            (Device::Keyboard, Action::Fire) => format!("Click or {}", key(action)),
            (Device::Keyboard, Action::Order) => format!("Right click or {}", key(action)),
            (Device::Keyboard, _) => key(action),
            (Device::Arrows, Action::Up) => "Arrows".into(),
            (Device::Arrows, Action::AimLeft) => {
                let pair = [keys.key_at_arrows(action)?, keys.key_at_arrows(Action::AimRight)?];
                pair.map(|key| devices.labels.of(key)).join(" ")
            }
            (Device::Arrows, _) => devices.labels.of(keys.key_at_arrows(action)?),
            (Device::Gamepad(_), Action::Up) => return Some((button.into(), "drive, aim")),
            (Device::Gamepad(_), Action::AimLeft) if battle.offers(Action::Up) => return None,
            (Device::Gamepad(_), Action::AimLeft) => "Right stick".into(),
            (Device::Gamepad(_), _) => button.into(),
            // Its sticks and buttons are on screen, with their names on them.
            (Device::Touch, _) => return None,
        };
        Some((control, words))
    };
    ACTIONS
        .into_iter()
        .filter(|(action, ..)| battle.offers(*action) && is_worth_room(*action))
        .filter_map(prompt)
        .collect()
}

/// Returns the height that they take.
pub fn prompts(battle: &Battle, devices: &Devices, keys: &Bindings, ui: &mut Ui, listing: Listing) -> f32 {
    let opacity = if let Listing::Brief(opacity) = listing { opacity } else { 1.0 };
    if opacity <= 0.0 || battle.people() == 0 {
        return 0.0;
    }
    let mut lists = Vec::new();
    for person in 0..battle.people() {
        let list = of_device(battle.party.device_in_use(person, devices), listing, battle, devices, keys);
        if !list.is_empty() && !lists.contains(&list) {
            lists.push(list);
        }
    }
    if devices.last_used == Device::Touch && ui.is_upright() {
        lists.push(vec![("Turn the screen".into(), "for a wider view")]);
    }
    let width = |row: &[Prompt]| -> f32 {
        row.iter()
            .map(|(control, what)| ui.sketch.width(control, 13.0) + ui.sketch.width(what, 13.0) + 21.0)
            .sum()
    };
    let row_length = |list: &[Prompt]| {
        let mut lengths = (1..=list.len()).map(|rows| list.len().div_ceil(rows));
        lengths.find(|length| list.chunks(*length).all(|row| width(row) < ui.size.x - 24.0)).unwrap_or(1)
    };
    let rows: Vec<_> = lists
        .iter()
        .flat_map(|list| list.chunks(row_length(list)))
        .map(|row| (row, width(row) + 12.0))
        .collect();
    let height = ROW * rows.len() as f32;
    for (index, (row, width)) in rows.into_iter().enumerate() {
        let area =
            Rect::new((ui.size.x - width) / 2.0, ui.size.y - 4.0 - height + ROW * index as f32, width, 28.0);
        ui.sketch.rounded(area, 14.0, INK.with_alpha(0.8 * opacity));
        let mut at = vec2(area.x + 14.0, area.center().y);
        for (control, what) in row {
            at.x += ui.sketch.text(control, at, 13.0, GOLD.with_alpha(opacity), Align::Left) + 5.0;
            at.x += ui.sketch.text(what, at, 13.0, CREAM.with_alpha(opacity), Align::Left) + 16.0;
        }
    }
    height
}
