//! Where people take their seats, and where one whose gamepad has dropped out comes back.

use super::{Context, Next, Screen};
use crate::app::hud::{palette, seat_badge};
use crate::app::input::{Action, Device, MOST_PADS, PointerId};
use crate::app::party::MOST_SEATS;
use crate::app::platform::GAMEPAD_ADVICE;
use crate::app::ui::{Align, CREAM, MIST, Ui, row_from_bottom};
use glam::vec2;
use macroquad::math::Rect;

const CARD_HEIGHT: f32 = 74.0;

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
    let mut changed = false;
    for device in [Device::Keyboard, Device::Arrows].into_iter().chain(gamepads()) {
        let (actions, is_pad) = (devices.actions(Some(device)), matches!(device, Device::Gamepad(_)));
        if is_pad && actions.pressed(Action::Back) {
            changed |= party.size() > 1;
            party.people.retain(|seated| *seated != device);
        } else if actions.pressed(Action::Fire) || is_pad && !actions.pressed.is_empty() {
            changed |= party.join(device);
        }
    }
    changed
}

/// Whether versus is on the field, or may yet be chosen.
fn takes_bots(context: &Context) -> bool {
    context.battle.people() == 0 || context.battle.contest().is_some()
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
        None => {
            let free = [(Device::Keyboard, key(Action::Fire)), (Device::Arrows, at_arrows(Action::Fire))];
            let has_keys = context.devices.last_used != Device::Touch;
            let free = free.into_iter().find(|(device, _)| has_keys && !party.people.contains(device));
            let key = free.map_or(String::new(), |(_, key)| format!("the {key} key or "));
            let bot = if takes_bots(context) { " Pick to add a bot." } else { "" };
            return ("Free seat".into(), format!("Join with {key}a pad's A.{bot}"));
        }
    };
    (format!("Player {}", seat + 1), how)
}

/// A taken seat is freed. A free one goes to a finger that has none, or else to a bot.
fn choose(seat: usize, context: &mut Context) {
    let by_finger = context.devices.pointers.iter().any(|pointer| matches!(pointer.id, PointerId::Finger(_)));
    let (takes_bots, party) = (takes_bots(context), &mut *context.party);
    if seat < party.people.len() {
        party.people.remove(seat);
    } else if seat < party.people.len() + party.bots {
        party.bots -= 1;
    } else if !(by_finger && party.join(Device::Touch)) && takes_bots {
        party.bots = (party.bots + 1).min(MOST_SEATS - party.size());
    }
}

impl Screen for Lobby {
    fn name(&self) -> &'static str {
        "lobby"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        if !std::mem::replace(&mut self.opened, true) && context.party.size() == 1 {
            context.party.people = vec![context.devices.last_used];
        }
        if join_and_leave(context) {
            ui.ignore_press();
        }
        let inside = ui.panel(vec2(560.0, 190.0 + 2.0 * (CARD_HEIGHT + 10.0)));
        ui.heading("Who is playing?", inside, CREAM);
        let mut ways = if context.battle.people() == 0 {
            let missions = Next::Missions(context.campaign.clone(), None);
            vec![("Versus", Next::Arenas), ("Co-op", missions), ("Endless", Next::Runs)]
        } else if context.battle.can_start() {
            vec![("Start", Next::Start)]
        } else {
            vec![("Leave the stage", Next::Leave)]
        };
        ways.push(("Back", Next::Back));
        let next = ui.row(row_from_bottom(inside, 0), ways);
        let advice = ui.sketch.wrapped(GAMEPAD_ADVICE, 13.0, inside.w, 2);
        ui.sketch.lines(&advice, vec2(inside.center().x, inside.bottom() - 90.0), 13.0, MIST, Align::Centre);

        let width = (inside.w - 10.0) / 2.0;
        for seat in 0..MOST_SEATS {
            let corner = inside.point()
                + vec2((seat % 2) as f32 * (width + 10.0), 48.0 + (seat / 2) as f32 * (CARD_HEIGHT + 10.0));
            let response =
                ui.plate(Rect::new(corner.x, corner.y, width, CARD_HEIGHT), &format!("Seat {}", seat + 1));
            let (who, how) = describe(seat, context);
            let taken = seat < context.party.people.len() + context.party.bots;
            if taken {
                seat_badge(
                    seat,
                    corner + vec2(width - 20.0, 19.0),
                    13.0,
                    palette(&context.save.settings),
                    ui,
                );
            }
            let ink = response.ink.with_alpha(if taken { 1.0 } else { 0.7 });
            ui.sketch.text(&who, corner + vec2(10.0, 18.0), 18.0, ink, Align::Left);
            let lines = ui.sketch.wrapped(&how, 13.0, width - 14.0, 2);
            ui.sketch.lines(&lines, corner + vec2(10.0, 33.0), 13.0, ink, Align::Left);
            if response.chosen {
                choose(seat, context);
            }
        }
        next.or(ui.back.then_some(Next::Back))
    }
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
