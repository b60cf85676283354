//! The ways into an online room, and the way out.

use super::{Context, Next, OnArrival, Screen};
use crate::app::platform::ON_DESKTOP;
use crate::app::ui::{Align, CREAM, MIST, Room, Ui, row_from_bottom};
use crate::net::Invitation;
use glam::vec2;
use macroquad::math::Rect;

const WIDTH: f32 = 520.0;
const LONGEST_ADDRESS: usize = 600;

fn explain(text: &str, inside: Rect, ui: &mut Ui) {
    let lines = ui.sketch.wrapped(text, 15.0, inside.w, 6);
    ui.sketch.lines(&lines, vec2(inside.center().x, inside.y + 46.0), 15.0, MIST, Align::Centre);
}

/// Asks where the desktop game is to open a room. It listens on the local network only if it is told to.
pub struct Hosting;

impl Screen for Hosting {
    fn name(&self) -> &'static str {
        "hosting"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let inside = ui.panel(vec2(WIDTH, 290.0));
        ui.heading("Invite friends", inside, CREAM);
        let text = "The game can hold the room itself, open to anyone on your local network until you quit. \
                    For friends further away, give a relay's address.";
        explain(text, inside, ui);
        let relay = &mut context.save.settings.relay;
        let mut ways = vec![("Open it here", Next::HostHere), ("Back", Next::Back)];
        if !relay.is_empty() {
            ways.insert(0, ("Use the relay", Next::HostOn(relay.clone())));
        }
        let next = ui.row(row_from_bottom(inside, 0), ways);
        ui.text_field(row_from_bottom(inside, 1), "Relay", relay, Room::Line(LONGEST_ADDRESS));
        next.or(ui.back.then_some(Next::Back))
    }
}

/// Takes a code or a link. It starts with the last room that was not left on purpose, or else ready for typing.
#[derive(Default)]
pub struct Join {
    typed: Option<String>,
}

impl Screen for Join {
    fn name(&self) -> &'static str {
        "join"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let settings = &mut context.save.settings;
        let last = || settings.rooms.first().map(|room| room.link.clone()).unwrap_or_default();
        let is_new = self.typed.is_none();
        let (typed, rows) = (self.typed.get_or_insert_with(last), 1 + u8::from(ON_DESKTOP));
        let inside = ui.panel(vec2(WIDTH, 170.0 + 52.0 * f32::from(rows)));
        ui.heading("Join a room", inside, CREAM);
        let text = match ON_DESKTOP {
            true => {
                "Paste your friend's link. Or type the room's code and its relay, as their screen shows them."
            }
            false => "Type the code on your friend's screen, or paste their link.",
        };
        explain(text, inside, ui);
        let room = Room::Line(LONGEST_ADDRESS);
        let is_typed = ui.text_field(row_from_bottom(inside, rows), "Code or link", typed, room);
        if is_new && typed.is_empty() {
            ui.ask_for_text("Code or link", typed, room);
        }
        if ON_DESKTOP {
            ui.text_field(row_from_bottom(inside, 1), "Relay", &mut settings.relay, room);
        }
        let join = || Next::FollowInvitation(typed.clone());
        let next = ui.row(row_from_bottom(inside, 0), vec![("Join", join()), ("Back", Next::Back)]);
        let is_whole = Invitation::is_one(typed) || !ON_DESKTOP && !typed.is_empty();
        next.or((is_typed && is_whole).then(join)).or(ui.back.then_some(Next::Back))
    }
}

/// Asks before connecting to a relay that only a link has named, or before changing rooms.
pub struct Joining(pub Invitation);

impl Screen for Joining {
    fn name(&self) -> &'static str {
        "joining"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let inside = ui.panel(vec2(WIDTH, 280.0));
        ui.heading("Join this room?", inside, CREAM);
        let leaves = if context.online.is_some() { " You will leave the room that you are in." } else { "" };
        explain(
            &format!("It is held by this relay, which will see your address and your name.{leaves}"),
            inside,
            ui,
        );
        // A long name is wrapped and never cut, since its end says whose it is.
        let host = ui.sketch.wrapped(self.0.relay_host(), 15.0, inside.w, usize::MAX);
        ui.sketch.lines(&host, vec2(inside.center().x, inside.y + 112.0), 15.0, CREAM, Align::Centre);
        let answers = vec![("Join", Next::Enter(self.0.clone())), ("Back", Next::Back)];
        ui.row(row_from_bottom(inside, 0), answers).or(ui.back.then_some(Next::Back))
    }
}

pub struct Connecting;

impl Screen for Connecting {
    fn name(&self) -> &'static str {
        "connecting"
    }

    fn on_arrival(&self) -> OnArrival {
        OnArrival::StayOnTop
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let invitation = &context.online.as_ref()?.invitation;
        let room = format!("Room {}", invitation.code.spoken());
        ui.question("Connecting", [&room, invitation.relay_host()], vec![("Cancel", Next::LeaveRoom)])
            .or(ui.back.then_some(Next::LeaveRoom))
    }
}

pub struct Leaving;

impl Screen for Leaving {
    fn name(&self) -> &'static str {
        "leaving"
    }

    fn frame(&mut self, _: &mut Context, ui: &mut Ui) -> Option<Next> {
        let lines = ["The others can play on without you.", "The room's link leads back in."];
        ui.question("Leave the room?", lines, vec![("Stay", Next::Back), ("Leave", Next::LeaveRoom)])
            .or(ui.back.then_some(Next::Back))
    }
}
