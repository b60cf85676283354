//! Where people take their seats, and where one whose gamepad has dropped out comes back.

use super::{Context, Next, Screen};
use crate::app::hud::{palette, seat_badge};
use crate::app::input::{Action, Device, MOST_PADS};
use crate::app::party::MOST_SEATS;
use crate::app::platform::HAS_GAMEPADS;
use crate::app::ui::{Align, CREAM, LEAF, MIST, SLATE, Ui, row_from_bottom};
use glam::vec2;
use macroquad::color::Color;
use macroquad::math::Rect;

const CARD_HEIGHT: f32 = 90.0;
const REMOVE_WIDTH: f32 = 44.0;

#[derive(Default)]
pub struct Lobby {
    opened: bool,
}

fn gamepads() -> impl Iterator<Item = Device> {
    (0..MOST_PADS).map(Device::Gamepad)
}

/// Seats and unseats whoever has pressed for it. Returns whether anyone did.
fn join_and_leave(Context { party, devices, .. }: &mut Context) -> bool {
    party.people.retain(|device| devices.is_plugged_in(*device));
    if party.people.is_empty() {
        party.join(if devices.is_plugged_in(devices.last_used) {
            devices.last_used
        } else {
            Device::Keyboard
        });
    }
    let before = party.people.len();
    for device in [Device::Keyboard, Device::Arrows].into_iter().chain(gamepads()) {
        let (actions, is_pad) = (devices.actions(Some(device)), matches!(device, Device::Gamepad(_)));
        if is_pad && actions.pressed(Action::Back) {
            party.leave(device);
        } else if actions.pressed(Action::Fire) || is_pad && !actions.pressed.is_empty() {
            party.join(device);
        }
    }
    party.people.len() != before
}

/// Whether versus is on the field, or may yet be chosen.
fn takes_bots(context: &Context) -> bool {
    context.battle.people() == 0 || context.battle.rounds().is_some()
}

/// Who is in a seat, and how they play.
fn describe(seat: usize, context: &Context) -> (String, String) {
    let (keys, labels, party) = (&context.save.settings.keys, &context.devices.labels, &context.party);
    let key = |action| labels.of(keys.key(action));
    let at_arrows = |action| keys.key_at_arrows(action).map_or("no key".into(), |key| labels.of(key));
    let how = match party.people.get(seat) {
        Some(Device::Keyboard) => format!(
            "{} and the mouse",
            [Action::Up, Action::Left, Action::Down, Action::Right].map(key).join(" ")
        ),
        Some(Device::Arrows) => {
            format!("Arrows, and {} to fire. The turret aims itself.", at_arrows(Action::Fire))
        }
        Some(Device::Touch) => "The touch screen".into(),
        Some(Device::Gamepad(pad)) => format!("Gamepad {}", pad + 1),
        None if seat < party.people.len() + party.bots => {
            return (format!("Bot {}", seat + 1), "Plays in versus only".into());
        }
        None => return ("Free seat".into(), ways_to_join(context)),
    };
    (format!("Player {}", seat + 1), how)
}

fn ways_to_join(context: &Context) -> String {
    let Context { party, devices, save, .. } = context;
    let keys = &save.settings.keys;
    let key = match devices.last_used {
        Device::Touch => None,
        _ if !party.people.contains(&Device::Keyboard) => Some(keys.key(Action::Fire)),
        _ if !party.people.contains(&Device::Arrows) => keys.key_at_arrows(Action::Fire),
        _ => None,
    };
    let mut ways = Vec::from_iter(key.map(|key| format!("the {} key", devices.labels.of(key))));
    if HAS_GAMEPADS {
        ways.push("a pad's A".into());
    }
    let join = if ways.is_empty() { String::new() } else { format!("Join with {}. ", ways.join(" or ")) };
    let pick = match party.people.contains(&devices.last_used) {
        false => "Pick to sit here.",
        true if takes_bots(context) => "Pick to add a bot.",
        true => "",
    };
    join + pick
}

/// A free seat is a button. It seats whoever picks it, or a bot if they have a seat already.
fn free_seat(seat: usize, area: Rect, context: &mut Context, ui: &mut Ui) {
    let response = ui.plate(area, &format!("Seat {}", seat + 1));
    write_card(describe(seat, context), area, response.ink.with_alpha(0.7), ui);
    if response.chosen && !context.party.join(context.devices.last_used) && takes_bots(context) {
        context.party.bots += 1;
    }
}

/// Only its own button frees a taken seat. The last person has none.
fn taken_seat(seat: usize, area: Rect, context: &mut Context, ui: &mut Ui) {
    let (person, words) = (context.party.people.get(seat).copied(), describe(seat, context));
    let can_go = person.is_none() || context.party.size() > 1;
    let card = Rect { w: area.w - if can_go { REMOVE_WIDTH + 4.0 } else { 0.0 }, ..area };
    ui.sketch.rounded(card, 10.0, SLATE.with_alpha(0.45));
    seat_badge(seat, vec2(card.right() - 20.0, card.y + 19.0), 13.0, palette(&context.save.settings), ui);
    write_card(words, card, CREAM, ui);
    if can_go {
        let button = Rect { x: area.right() - REMOVE_WIDTH, w: REMOVE_WIDTH, ..area };
        let response = ui.plate(button, &format!("Free seat {}", seat + 1));
        ui.sketch.text("×", button.center(), 28.0, response.ink, Align::Centre);
        match person {
            _ if !response.chosen => {}
            Some(device) => context.party.leave(device),
            None => context.party.bots -= 1,
        }
    }
}

fn write_card((who, how): (String, String), card: Rect, ink: Color, ui: &mut Ui) {
    ui.sketch.text(&who, card.point() + vec2(10.0, 18.0), 18.0, ink, Align::Left);
    let lines = ui.sketch.wrapped(&how, 13.0, card.w - 14.0, 3);
    ui.sketch.lines(&lines, card.point() + vec2(10.0, 33.0), 13.0, ink, Align::Left);
}

impl Screen for Lobby {
    fn name(&self) -> &'static str {
        "lobby"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        if !std::mem::replace(&mut self.opened, true) && context.party.size() == 1 {
            context.party.people = vec![context.party.device_in_use(0, context.devices)];
        }
        if join_and_leave(context) {
            ui.ignore_press();
        }
        let offers_online = context.online.is_none() && context.battle.can_start();
        let top = if offers_online { 88.0 } else { 48.0 };
        let inside = ui.panel(vec2(560.0, top + 108.0 + 2.0 * (CARD_HEIGHT + 10.0)));
        let mut ways = if context.online.is_some() {
            Vec::new()
        } else if context.battle.people() == 0 {
            let missions = Next::Missions(context.campaign.clone(), None);
            vec![("Versus", Next::Arenas), ("Co-op", missions), ("Endless", Next::Runs)]
        } else if context.battle.can_start() {
            vec![("Start", Next::Start)]
        } else {
            vec![("Leave the stage", Next::Leave)]
        };
        ways.push(("Back", Next::Back));
        let mut next = ui.row(row_from_bottom(inside, 0), ways);
        let advice = if HAS_GAMEPADS {
            "A gamepad joins with A, and leaves with B."
        } else {
            "This copy of the game cannot use gamepads."
        };
        ui.line(advice, inside, inside.h - 60.0, 13.0, MIST);

        let width = (inside.w - 10.0) / 2.0;
        for seat in 0..MOST_SEATS {
            let corner = inside.point()
                + vec2((seat % 2) as f32 * (width + 10.0), top + (seat / 2) as f32 * (CARD_HEIGHT + 10.0));
            let area = Rect::new(corner.x, corner.y, width, CARD_HEIGHT);
            if seat < context.party.people.len() + context.party.bots {
                taken_seat(seat, area, context, ui);
            } else {
                free_seat(seat, area, context, ui);
            }
        }
        if offers_online {
            next = next.or(online(inside, ui));
        } else {
            ui.heading("At this screen", inside, CREAM);
        }
        next.or(ui.back.then_some(Next::Back))
    }
}

/// The ways to friends elsewhere, above the seats.
fn online(inside: Rect, ui: &mut Ui) -> Option<Next> {
    let (width, mut next) = (inside.w / 3.0, None);
    ui.sketch.text("Online", inside.point() + vec2(0.0, 22.0), 28.0, CREAM, Align::Left);
    for (column, label, way) in [(1.0, "Invite", Next::Invite), (2.0, "Join", Next::Join)] {
        let area = Rect::new(inside.x + column * width + 10.0, inside.y + 2.0, width - 10.0, 42.0);
        let response = ui.tinted_plate(area, label, LEAF);
        ui.sketch.text(label, area.center(), 18.0, response.ink, Align::Centre);
        next = next.or(response.chosen.then_some(way));
    }
    ui.sketch.text("Or at this screen", inside.point() + vec2(0.0, 70.0), 18.0, CREAM, Align::Left);
    next
}

/// Waits for a seat's gamepad to come back, or for a free one to take its place.
pub struct Reconnect;

impl Screen for Reconnect {
    fn name(&self) -> &'static str {
        "reconnect"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let (party, devices) = (&mut context.battle.party, context.devices);
        let Some(seat) = party.unplugged_seat(devices) else {
            return Some(Next::Back);
        };
        let is_offered =
            |pad: &Device| !party.people.contains(pad) && !devices.actions(Some(*pad)).pressed.is_empty();
        if let Some(pad) = gamepads().find(is_offered) {
            party.people[seat] = pad;
            context.party.clone_from(party);
            ui.ignore_press();
        }
        let who = format!("Player {} has no gamepad", seat + 1);
        let lines = [&*who, "Plug it in, or press a button on another."];
        let answers = vec![("Back", Next::Back), ("Players", Next::Lobby)];
        ui.question("Paused", lines, answers).or(ui.back.then_some(Next::Back))
    }
}
