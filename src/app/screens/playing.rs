//! The battle itself, played or watched.

use super::viewer::Viewer;
use super::{Context, Next, Request, Screen};
use crate::app::controls::Controls;
use crate::app::hud::{Choice, Hud};
use crate::app::input::Action;
use crate::app::ui::Ui;
use crate::sim::TankId;

#[derive(Default)]
pub struct Playing {
    controls: Controls,
    viewer: Viewer,
    /// The slot of a card that was clicked in the last frame.
    selected: Option<u32>,
}

impl Screen for Playing {
    fn name(&self) -> &'static str {
        "playing"
    }

    fn is_menu(&self) -> bool {
        false
    }

    fn is_action(&self) -> bool {
        true
    }

    fn hovered(&self) -> Option<TankId> {
        self.controls.hovered
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let Context { battle, devices, actions, seconds, .. } = context;
        if actions.pressed(Action::Retry) {
            return Some(Next::Start);
        } else if actions.pressed(Action::Pause) {
            return Some(Next::Pause);
        }
        context.requests.extend(actions.pressed(Action::Inspect).then_some(Request::Inspect));
        if battle.is_replay() {
            self.viewer.advance(context, ui);
            self.viewer.show(context, ui);
        } else {
            let mut input = self.controls.read(devices, ui, battle);
            input.select = input.select.or(self.selected.take());
            battle.steer(input);
            battle.advance(*seconds);
        }
        let Context { battle, devices, .. } = context;
        match (Hud { battle, controls: &self.controls, devices, settings: &context.save.settings }).show(ui) {
            Some(Choice::Pause) => return Some(Next::Pause),
            Some(Choice::Warnings) => return Some(Next::Warnings),
            Some(Choice::Select(slot)) => self.selected = Some(slot),
            None => {}
        }
        battle.is_over().then_some(Next::Results)
    }
}
