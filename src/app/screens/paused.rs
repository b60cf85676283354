//! The pause menu, and the quieter pause of a level that its designer is editing.

use super::room::online_ways;
use super::{Context, LevelRequest, Next, Request, Screen};
use crate::app::hud::{Listing, prompts};
use crate::app::input::Action;
use crate::app::mode::Mode;
use crate::app::platform::ON_DESKTOP;
use crate::app::ui::{CREAM, GOLD, MIST, Ui};
use glam::{Vec2, vec2};
use macroquad::math::Rect;

pub struct Paused;

impl Screen for Paused {
    fn name(&self) -> &'static str {
        "paused"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let (battle, terms) = (&context.battle, context.battle.terms());
        let mut items = vec![("Resume", Next::Back)];
        items.extend(terms.retry.map(|retry| (retry, Next::Start)));
        items.extend([("Settings", Next::Settings), (terms.leave, Next::Leave)]);
        let mut tools = Vec::new();
        if battle.offers_solution() {
            tools.push(("Show the solution", Some(Next::Solution)));
        }
        if !battle.warnings.is_empty() {
            tools.push(("Warnings", Some(Next::Warnings)));
        }
        if terms.is_custom && !ON_DESKTOP {
            tools.push(("Copy link", None));
        }
        // A designer's level may have no briefing, which is the other way to the lobby.
        if terms.retry.is_some() && (battle.people() > 1 || matches!(battle.mode, Mode::DesignersLevel)) {
            tools.push(("Players", Some(Next::Lobby)));
        }
        if terms.can_remix && terms.retry.is_some() {
            tools.push(("Remix", Some(Next::Remix)));
        }
        let items = online_ways(items, context);
        if battle.is_online {
            tools.clear();
        }
        let rows = items.len() + tools.len().min(1);
        ui.dim();
        let floor =
            ui.size.y - prompts(battle, context.devices, &context.save.settings.keys, ui, Listing::Whole);
        // The buttons close up to leave room for everybody's controls.
        let pitch = ((floor - 112.0) / rows as f32).min(50.0);
        let inside = ui.panel_above(floor, vec2(420.0, 100.0 + pitch * rows as f32));
        ui.heading(if battle.is_online { "The game goes on" } else { terms.paused }, inside, CREAM);
        ui.line(&battle.level.title, inside, 50.0, 15.0, MIST);
        let first = Rect { y: inside.y + 72.0, h: pitch - 10.0, ..inside };
        let chosen = ui.column(first, items);
        let tool = ui.quiet_row(first.offset(Vec2::Y * pitch * (rows - 1) as f32), tools);
        if let Some(None) = tool {
            context.requests.push(Request::Level(LevelRequest::CopyLink));
        }
        let resumed = ui.back || context.actions.pressed(Action::Pause);
        chosen
            .or(tool.flatten())
            .or(resumed.then_some(Next::Back))
            .or(context.actions.pressed(Action::Retry).then_some(Next::Start))
    }
}

/// A designer's level, standing still and in full view while they work in Tiled.
pub struct Idle;

impl Screen for Idle {
    fn name(&self) -> &'static str {
        "idle"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let (middle, width, mut top) = (ui.size.x / 2.0, ui.size.x.min(700.0) - 16.0, 8.0);
        for warning in context.battle.warnings.iter().take(2) {
            top += ui.banner(warning, vec2(middle, top), width, 13.0, GOLD).h + 6.0;
        }
        ui.banner(
            "Paused while you edit. Click or press a key to play.",
            vec2(middle, ui.size.y - 12.0),
            width,
            13.0,
            CREAM,
        );
        let Context { devices, actions, .. } = context;
        let looking = actions.pressed(Action::Guides) || actions.pressed(Action::Fullscreen);
        let pressed = devices.new_keys().next().is_some() || !actions.pressed.is_empty();
        let pointed = devices.pointers.iter().any(|pointer| pointer.just_landed());
        (pressed && !looking || pointed || actions.drive != Vec2::ZERO).then_some(Next::Back)
    }
}
