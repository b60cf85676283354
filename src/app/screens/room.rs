//! An online room between games: who is there, and what the host has picked. It stands in for the title.

use super::{Context, DIFFICULTIES, Next, Request, Screen};
use crate::app::hud::{palette, seat_badge};
use crate::app::online::Online;
use crate::app::party::MOST_SEATS;
use crate::app::ui::{
    self, Align, CORAL, CREAM, GOLD, LEAF, MIST, Pages, Picture, SKY, SLATE, Ui, row_from_bottom,
};
use crate::level::Objective;
use crate::net::{Client, Member, Presence, limits};
use glam::vec2;
use macroquad::math::Rect;

const GAP: f32 = 8.0;
/// Of the code and its button, and at most of a member's line.
const HEAD: f32 = 54.0;
const LINE: f32 = 42.0;
const LEAST_PICTURE: f32 = 90.0;
/// Milliseconds, past which a ping is shown as poor.
const POOR_PING: u16 = 200;

#[derive(Default)]
pub struct RoomLobby {
    members: Pages,
    briefing: Pages,
}

fn head(online: &Online, area: Rect, requests: &mut Vec<Request>, ui: &mut Ui) {
    let button = Rect::new(area.right() - 124.0, area.y + 2.0, 124.0, LINE);
    let (invitation, room) = (&online.invitation, area.w - button.w - GAP);
    ui.sketch.fitted(
        &invitation.code.spoken(),
        area.point() + vec2(0.0, 14.0),
        28.0,
        room,
        GOLD,
        Align::Left,
    );
    let at = format!("at {}", invitation.relay_host());
    ui.sketch.fitted(&at, area.point() + vec2(0.0, 40.0), 13.0, room, MIST, Align::Left);
    if ui.button(button, "Copy link") {
        requests.push(Request::Copy(invitation.link()));
    }
}

/// Returns whether the host has chosen to remove them.
fn member_line(member: &Member, client: &Client, context: &Context, area: Rect, ui: &mut Ui) -> bool {
    let (lobby, is_me) = (client.lobby(), client.me() == Some(member));
    let can_remove = client.is_host() && !is_me;
    let line = Rect { w: area.w - if can_remove { LINE + 4.0 } else { 0.0 }, ..area };
    ui.well(line);
    let (mut left, y) = (line.x + 8.0, line.center().y);
    let seats: Vec<_> = (0..).zip(lobby.seating()).filter(|(_, seat)| seat.member == member.id).collect();
    for (seat, _) in &seats {
        seat_badge(*seat, vec2(left + 12.0, y), 12.0, palette(&context.save.settings), ui);
        left += 27.0;
    }
    let (state, color) = match member.presence {
        Presence::Connected if lobby.host() == Some(member.id) => ("Host", GOLD),
        Presence::Connected if seats.is_empty() => ("Watches", MIST),
        Presence::Connected if member.is_ready => ("Ready", SKY),
        Presence::Connected => ("Not ready", MIST),
        _ => ("Away", CORAL),
    };
    let name = if is_me { format!("{} (you)", member.name) } else { member.name.clone() };
    ui.sketch.fitted(&name, vec2(left + 4.0, y), 18.0, line.right() - left - 84.0, CREAM, Align::Left);
    let (right, ping) = (line.right() - 8.0, format!("{} ms", member.ping));
    ui.sketch.text(state, vec2(right, y - 8.0), 13.0, color, Align::Right);
    if member.ping > 0 && member.presence == Presence::Connected {
        let color = if member.ping > POOR_PING { CORAL } else { MIST };
        ui.sketch.text(&ping, vec2(right, y + 9.0), 13.0, color, Align::Right);
    }
    can_remove && {
        let button = Rect { x: area.right() - LINE, w: LINE, ..area };
        let response = ui.plate(button, &format!("Remove {}", member.name));
        ui.sketch.text("×", button.center(), 28.0, response.ink, Align::Centre);
        response.chosen
    }
}

/// The level's picture and words, and for the host what can be set of it.
fn level(
    Online { client, offered, .. }: &mut Online,
    context: &mut Context,
    area: Rect,
    pages: &mut Pages,
    ui: &mut Ui,
) {
    let Some((pick, level)) = client.picked().map(|(pick, level)| (pick.clone(), level.clone())) else {
        ui.well(area);
        let words =
            if client.is_host() { "Choose what to play." } else { "The host is choosing what to play." };
        return ui.line(words, area, area.h / 2.0, 15.0, MIST);
    };
    let (is_versus, people) = (level.objective == Objective::Versus, client.lobby().seating().len());
    let is_run = offered.as_ref().is_some_and(|(mode, _)| mode.run().is_some());
    let has_setting = client.is_host() && !is_run && (!is_versus || people < MOST_SEATS);
    let shared = area.h - 38.0 - if has_setting { LINE + GAP } else { 0.0 };
    let words = ui.passage(&level.briefing, area.w, shared - LEAST_PICTURE, pages);
    let picture = Rect { h: shared - words.height, ..area };
    ui.picture(picture, Some(if is_versus { Picture::of(&level).whole() } else { Picture::of(&level) }));
    let difficulty =
        DIFFICULTIES.iter().find(|(_, one)| *one == pick.difficulty).map_or("", |(name, _)| name);
    let title = format!("{}  ·  {}", level.title, if is_versus { "Versus" } else { difficulty });
    ui.line(&title, area, picture.h + 18.0, 18.0, CREAM);
    words.show(ui, vec2(area.center().x, picture.bottom() + 34.0), Align::Centre);
    let setting = Rect { y: area.bottom() - LINE, h: LINE, ..area };
    if has_setting && is_versus {
        // Someone who is alone gets a bot anyway.
        let (least, most) = (i32::from(people < 2), (MOST_SEATS - people) as i32);
        let bots = (context.party.bots as i32).clamp(least, most);
        let steps = ui.stepper(setting, "Bots", &bots.to_string());
        if steps != 0 {
            context.party.bots = (bots + steps).clamp(least, most) as usize;
        }
    } else if has_setting {
        let mut difficulty = pick.difficulty;
        ui.pick(setting, "Difficulty", &mut difficulty, &DIFFICULTIES);
        if difficulty != pick.difficulty && client.pick(&level, difficulty, &pick.record_key).is_ok() {
            context.save.settings.difficulty = difficulty;
        }
    }
}

impl RoomLobby {
    fn people(
        &mut self,
        client: &mut Client,
        context: &mut Context,
        area: Rect,
        ui: &mut Ui,
    ) -> Option<Next> {
        let present: Vec<_> = client.lobby().present().cloned().collect();
        let line = |index: usize| Rect { y: area.y + index as f32 * (LINE + 5.0), h: LINE, ..area };
        let shown = self.members.of(present.len(), MOST_SEATS);
        for (index, member) in present[shown.clone()].iter().enumerate() {
            if member_line(member, client, context, line(index), ui) {
                client.remove(member.id);
            }
        }
        let free = MOST_SEATS - client.lobby().seating().len();
        for index in (shown.len()..MOST_SEATS).take(free) {
            let words =
                if index == shown.len() { "Send the link, or read out the code." } else { "Free seat" };
            ui.sketch.rounded(line(index), 10.0, SLATE.with_alpha(0.25));
            ui.line(words, line(index), LINE / 2.0, 13.0, MIST);
        }
        let own = Rect { y: area.bottom() - LINE, h: LINE, ..area };
        let name = Rect { w: own.w * if present.len() > MOST_SEATS { 0.44 } else { 0.6 }, ..own };
        ui.text_field(name, "Name", &mut context.save.settings.name, ui::Room::Line(limits::NAME_CHARS));
        let rest = Rect { x: name.right() + GAP, w: own.w - name.w - GAP, ..own };
        ui.row_with_pages(rest, vec![("Players", Next::Lobby)], &mut self.members)
    }

    fn show(&mut self, online: &mut Online, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let inside = ui.panel(if ui.is_upright() { vec2(460.0, 780.0) } else { vec2(790.0, 436.0) });
        let (buttons, client) = (row_from_bottom(inside, 0), &mut online.client);
        let is_ready = client.me().is_some_and(|me| me.is_ready);
        let waits = client.lobby().present().skip(1).any(|member| !member.is_ready);
        let (first, start) = match (client.is_host(), client.picked().is_some()) {
            (true, true) => (if waits { "Start anyway" } else { "Start" }, Some(Next::Start)),
            (true, false) => ("Choose a level", Some(Next::ChooseForRoom)),
            (false, _) => (if is_ready { "Not ready" } else { "Ready" }, None),
        };
        let main = Rect { w: buttons.w * 0.4, ..buttons };
        let response = ui.tinted_plate(main, first, LEAF);
        ui.sketch.fitted(first, main.center(), 18.0, main.w - 12.0, response.ink, Align::Centre);
        if response.chosen && start.is_none() {
            client.set_ready(!is_ready);
        }
        let mut others = vec![("Leave", Next::AskToLeaveRoom)];
        if matches!(start, Some(Next::Start)) {
            others.insert(0, ("Change", Next::ChooseForRoom));
        }
        let rest = Rect { x: main.right() + 10.0, w: buttons.w - main.w - 10.0, ..buttons };
        let other = ui.row_with_pages(rest, others, &mut self.briefing);

        let body = Rect { h: buttons.y - 12.0 - inside.y, ..inside };
        let (left, right) = if ui.is_upright() {
            let left = Rect { h: HEAD + 5.0 * (LINE + 5.0), ..body };
            (left, Rect { y: left.bottom() + 12.0, h: body.h - left.h - 12.0, ..body })
        } else {
            let left = Rect { w: body.w / 2.0 - GAP, ..body };
            (left, left.offset(vec2(left.w + 2.0 * GAP, 0.0)))
        };
        head(online, left, context.requests, ui);
        let list = Rect { y: left.y + HEAD, h: left.h - HEAD, ..left };
        let here = self.people(&mut online.client, context, list, ui);
        level(online, context, right, &mut self.briefing, ui);
        if let Some(replay) = &online.last_replay
            && ui.button(Rect::new(right.right() - 166.0, right.y + 6.0, 160.0, LINE), "Save last replay")
        {
            context.requests.push(Request::KeepReplay("hulldown-online".into(), replay.to_bytes()));
        }
        start.filter(|_| response.chosen).or(other).or(here).or(ui.back.then_some(Next::AskToLeaveRoom))
    }
}

impl Screen for RoomLobby {
    fn name(&self) -> &'static str {
        "room"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let online = context.online.take()?;
        self.show(online, context, ui)
    }
}

/// What the host can choose among.
pub struct RoomChoice;

impl Screen for RoomChoice {
    fn name(&self) -> &'static str {
        "room-choice"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let mut items = vec![
            ("Versus", Next::Arenas),
            ("Missions", Next::Missions(context.campaign.clone(), None)),
            ("Endless run", Next::Runs),
        ];
        if !context.library.cards.is_empty() {
            items.push(("Your levels", Next::YourLevels));
        }
        items.push(("Back", Next::Back));
        let inside = ui.panel(vec2(340.0, 78.0 + 52.0 * items.len() as f32));
        ui.heading("What to play", inside, CREAM);
        ui.column(Rect { y: inside.y + 50.0, h: LINE, ..inside }, items).or(ui.back.then_some(Next::Back))
    }
}

/// The buttons of the pause menu or the results, as they are in an online game. Only the host moves the room on.
pub fn online_ways<'a>(usual: Vec<(&'a str, Next)>, context: &Context) -> Vec<(&'a str, Next)> {
    let Some(online) = context.online.as_ref().filter(|_| context.battle.is_online) else { return usual };
    let (is_host, has_ended) = (online.client.is_host(), context.battle.ending().is_some());
    let mut ways = Vec::new();
    for (label, next) in usual {
        match next {
            Next::Leave if has_ended => {}
            Next::Leave if is_host => {
                ways.extend([("End the game", Next::StopForAll), ("Leave the room", Next::AskToLeaveRoom)]);
            }
            Next::Leave => ways.push(("Leave the room", Next::AskToLeaveRoom)),
            Next::Back | Next::Settings => ways.push((label, next)),
            _ if is_host => ways.push((label, next)),
            _ => {}
        }
    }
    ways.extend(has_ended.then_some(("To the room", Next::Leave)));
    ways
}
