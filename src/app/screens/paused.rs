//! The two ways in which a battle waits.

use super::{Context, LevelRequest, Next, Request, Screen};
use crate::app::battle::Origin;
use crate::app::hud::prompts;
use crate::app::input::Action;
use crate::app::platform::ON_DESKTOP;
use crate::app::ui::{Align, CREAM, GOLD, MIST, Ui};
use glam::{Vec2, vec2};
use macroquad::math::Rect;

pub struct Paused;

impl Screen for Paused {
    fn name(&self) -> &'static str {
        "paused"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let battle = &context.battle;
        let (heading, again, leave) = if battle.is_replay() {
            ("Replay paused", "Watch again", "Stop watching")
        } else {
            ("Paused", "Retry", "Leave")
        };
        let mut items = vec![
            ("Resume", Next::Back),
            (again, Next::Start),
            ("Settings", Next::Settings),
            (leave, Next::Leave),
        ];
        items.retain(|(_, next)| !matches!(next, Next::Start) || battle.run().is_none());
        let mut tools = Vec::new();
        tools.extend((!battle.warnings.is_empty()).then_some(("Warnings", Some(Next::Warnings))));
        tools.extend((battle.is_designers() && !ON_DESKTOP).then_some(("Copy link", None)));
        let has_players = battle.party.size() > 1 || matches!(battle.origin, Origin::Workbench);
        tools.extend((has_players && battle.run().is_none()).then_some(("Players", Some(Next::Lobby))));
        let rows = items.len() + tools.len().min(1);
        let inside = ui.panel(vec2(340.0, 100.0 + 50.0 * rows as f32));
        ui.heading(heading, inside, CREAM);
        ui.sketch.fitted(
            &battle.level.title,
            vec2(inside.center().x, inside.y + 50.0),
            15.0,
            inside.w,
            MIST,
            Align::Centre,
        );
        let has_room = battle.party.size() == 1 || ui.size.y - inside.bottom() > 120.0;
        if !battle.is_replay() && has_room {
            prompts(battle, context.devices, &context.save.settings.keys, ui, 1.0);
        }
        let chosen = ui.column(Rect { y: inside.y + 72.0, h: 40.0, ..inside }, items);
        let tool = ui.row(Rect { y: inside.y + 22.0 + 50.0 * rows as f32, h: 40.0, ..inside }, tools);
        context.requests.extend(matches!(tool, Some(None)).then_some(Request::Level(LevelRequest::CopyLink)));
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
