//! The battle itself, played or watched.

use super::viewer::Viewer;
use super::{Context, Next, Request, Screen};
use crate::app::controls::{Controls, SignalMenu};
use crate::app::hud::{Choice, HintPlace, Hud};
use crate::app::input::Action;
use crate::app::ui::Ui;
use crate::sim::TankId;

#[derive(Default)]
pub struct Playing {
    /// For each person.
    controls: Vec<Controls>,
    signals: SignalMenu,
    viewer: Viewer,
    hint_place: HintPlace,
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
        self.controls.iter().find_map(|controls| controls.hovered)
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let Context { battle, devices, actions, seconds, .. } = context;
        if actions.pressed(Action::Retry) && battle.offers(Action::Retry) {
            return Some(Next::Start);
        } else if actions.pressed(Action::Pause) && !(ui.back && self.signals.opened_by.is_some()) {
            return Some(Next::Pause);
        }
        if actions.pressed(Action::Inspect) {
            context.requests.push(Request::Inspect);
        }
        if battle.people() == 0 && !battle.is_online {
            self.viewer.advance(context, ui);
            self.viewer.show(context, ui);
        } else {
            self.controls.resize_with(battle.people(), Controls::default);
            for (person, controls) in self.controls.iter_mut().enumerate() {
                let mut input = controls.read(person, devices, ui, battle, *seconds);
                if controls.uses(devices.last_used) {
                    input.select = input.select.or(self.selected.take());
                }
                self.signals.withhold(controls, &mut input);
                battle.steer(battle.own.start + person, input);
            }
            self.signals.read(&self.controls, devices, battle, *seconds);
            if actions.pressed(Action::Switch) {
                battle.watch_next();
            }
            battle.news.age(*seconds);
            battle.advance(*seconds);
        }
        let Context { battle, devices, .. } = context;
        let hud = Hud {
            battle,
            controls: &self.controls,
            signals: &self.signals,
            devices,
            settings: &context.save.settings,
        };
        match hud.show(&mut self.hint_place, ui) {
            Some(Choice::Pause) => return Some(Next::Pause),
            Some(Choice::Retry) => return Some(Next::Start),
            Some(Choice::Solution) => return Some(Next::Solution),
            Some(Choice::Warnings) => return Some(Next::Warnings),
            Some(Choice::Select(slot)) => self.selected = Some(slot),
            Some(Choice::WatchNext) => battle.watch_next(),
            Some(Choice::Signals) => self.signals.toggle(devices.last_used),
            Some(Choice::Signal(signal)) => self.signals.send(signal, battle),
            None => {}
        }
        battle.is_over().then_some(Next::Results)
    }
}
