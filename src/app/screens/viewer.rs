//! Replays: the question whether to watch or race one that was dropped, and the bar that controls playback.

use super::{Context, Next, OnArrival, Screen};
use crate::app::battle::Battle;
use crate::app::input::{Action, Device};
use crate::app::minutes::clock_face;
use crate::app::mode::Mode;
use crate::app::ui::{Align, CREAM, GOLD, INK, MIST, Ui};
use crate::level::Level;
use crate::replay::{Replay, ReplayError};
use crate::sim::TICKS_PER_SECOND;
use glam::vec2;
use macroquad::color::WHITE;
use macroquad::math::Rect;
use std::rc::Rc;

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const USUAL_SPEED: usize = 2;
/// While fire is held.
const FAST_FORWARD: f32 = 4.0;
/// Ticks for a press of left or right.
const SKIP: i32 = 5 * TICKS_PER_SECOND as i32;

pub struct Offer {
    replay: Replay,
    level: Rc<Level>,
    /// It is played through unseen, over a few frames, since only a win is a time to beat.
    trial: Box<Battle>,
    is_tried: bool,
}

impl Offer {
    pub fn new(replay: Replay, level: Rc<Level>) -> Result<Self, ReplayError> {
        let trial = Box::new(Battle::of_replay(replay.clone(), level.clone(), None)?);
        Ok(Self { replay, level, trial, is_tried: false })
    }
}

impl Screen for Offer {
    fn name(&self) -> &'static str {
        "offer"
    }

    fn on_arrival(&self) -> OnArrival {
        OnArrival::Close
    }

    fn frame(&mut self, _: &mut Context, ui: &mut Ui) -> Option<Next> {
        let Self { replay, level, trial, is_tried } = self;
        *is_tried = *is_tried || trial.seek(replay.ticks());
        type Way = fn(Replay, Rc<Level>) -> Next;
        let [watch, race, cancel]: [(_, Way); 3] =
            [("Watch", Next::WatchOther), ("Race", Next::Race), ("Cancel", |_, _| Next::Back)];
        let time = format!("{} on {:?}", clock_face(replay.ticks()), replay.setup().difficulty);
        let (figures, ways) = match (trial.win(), trial.ending()) {
            _ if !*is_tried => (time, Vec::new()),
            (Some(_), _) => (time, vec![watch, race, cancel]),
            (None, Some(_)) => (format!("Lost after {time}"), vec![watch, cancel]),
            (None, None) => (format!("Stops after {time}, unfinished"), vec![watch, cancel]),
        };
        let way = ui.question("A replay", [&level.title, &figures], ways);
        way.map(|way| way(replay.clone(), level.clone())).or(ui.back.then_some(Next::Back))
    }
}

pub struct Viewer {
    paused: bool,
    speed: usize,
    /// The tick that it is seeking.
    target: Option<u32>,
}

impl Default for Viewer {
    fn default() -> Self {
        Self { paused: false, speed: USUAL_SPEED, target: None }
    }
}

impl Viewer {
    pub fn advance(&mut self, context: &mut Context, ui: &Ui) {
        let Context { battle, devices, actions, seconds, .. } = context;
        self.paused ^= actions.pressed(Action::Accept) && !actions.pressed(Action::Fire);
        for step in &devices.steps {
            self.speed = self.speed.saturating_add_signed(-step.y as isize).min(SPEEDS.len() - 1);
            if step.x != 0.0 {
                self.target =
                    Some(self.place(battle).saturating_add_signed(SKIP * step.x as i32).min(length(battle)));
            }
        }
        let on_field = devices.pointers.iter().any(|pointer| pointer.owned && !ui.covers(pointer.start));
        let hurried =
            on_field || actions.held(Action::Fire) && devices.pointers.iter().all(|pointer| !pointer.owned);
        match self.target {
            Some(target) => self.target = (!battle.seek(target)).then_some(target),
            None if hurried => battle.advance(*seconds * SPEEDS[self.speed].max(FAST_FORWARD)),
            None if !self.paused => battle.advance(*seconds * SPEEDS[self.speed]),
            None => {}
        }
    }

    fn place(&self, battle: &Battle) -> u32 {
        self.target.unwrap_or(battle.ticks())
    }

    pub fn show(&mut self, context: &Context, ui: &mut Ui) {
        let width = (ui.size.x - 16.0).min(720.0);
        let plate = Rect::new((ui.size.x - width) / 2.0, ui.size.y - 80.0, width, 72.0);
        ui.sketch.rounded(plate, 14.0, INK.with_alpha(0.88));
        let toggle = Rect { w: 56.0, ..plate };
        let speed = Rect { x: plate.right() - 68.0, w: 68.0, ..plate };
        let track = Rect { x: toggle.right(), w: speed.x - toggle.right(), ..plate };

        ui.sketch.icon(if self.paused { "pointer" } else { "icon_pause" }, toggle.center(), 22.0, CREAM);
        self.paused ^= ui.hotspot(toggle, if self.paused { "Play" } else { "Hold" });
        ui.sketch.text(&format!("{}×", SPEEDS[self.speed]), speed.center(), 18.0, CREAM, Align::Centre);
        self.speed = (self.speed + usize::from(ui.hotspot(speed, "Speed"))) % SPEEDS.len();

        let (length, left, span) = (length(context.battle), track.x + 10.0, track.w - 20.0);
        ui.hotspot(track, "Seek");
        let held = context
            .devices
            .pointers
            .iter()
            .find(|pointer| pointer.owned && track.contains(ui.to_units(pointer.start)));
        let pointed = held.map(|pointer| {
            (((ui.to_units(pointer.now).x - left) / span).clamp(0.0, 1.0) * length as f32) as u32
        });
        if held.is_some_and(|pointer| pointer.lifted) {
            self.target = pointed;
        }
        let place = pointed.unwrap_or(self.place(context.battle));
        let line = Rect::new(left, plate.y + 33.0, span, 6.0);
        let done = Rect { w: (span * place as f32 / length.max(1) as f32).clamp(6.0, span), ..line };
        ui.sketch.rounded(line, 3.0, WHITE.with_alpha(0.2));
        ui.sketch.rounded(done, 3.0, GOLD);
        ui.sketch.disc(vec2(done.right() - 3.0, line.center().y), 8.0, GOLD);

        let heading = if matches!(context.battle.mode, Mode::Solution(..)) { "Solution" } else { "Replay" };
        ui.sketch.text(heading, vec2(left, plate.y + 15.0), 15.0, GOLD, Align::Left);
        let time = format!("{} of {}", clock_face(place), clock_face(length));
        ui.sketch.text(&time, vec2(line.right(), plate.y + 15.0), 15.0, CREAM, Align::Right);
        let fire = context.devices.labels.of(context.save.settings.keys.key(Action::Fire));
        let help = match context.devices.last_used {
            Device::Keyboard | Device::Arrows => {
                format!("Enter: pause  ·  Arrows: skip, speed  ·  {fire}: hurry")
            }
            Device::Gamepad(_) => "A: pause  ·  D-pad: skip, speed  ·  RT: hurry".into(),
            Device::Touch => "Hold the field to hurry".into(),
        };
        ui.line(&help, Rect { x: plate.x + 8.0, w: plate.w - 16.0, ..plate }, 59.0, 13.0, MIST);
    }
}

fn length(battle: &Battle) -> u32 {
    battle.recording().map_or(0, Replay::ticks)
}
