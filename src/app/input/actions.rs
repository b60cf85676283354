//! What a key or a button means. One may mean two things: one to a menu, and one to a battle.

use super::pad::Button;
use glam::Vec2;
use macroquad::input::KeyCode;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    Fire,
    Mine,
    Switch,
    Order,
    Follow,
    Lights,
    Flare,
    Retry,
    /// These turn the turret, for someone with no mouse.
    AimLeft,
    AimRight,
    /// These are for the people at other screens.
    Mark,
    Signal,
    /// A slot of the squad, from 0.
    Select(u32),
    Pause,
    Accept,
    Back,
    NextButton,
    PreviousButton,
    Guides,
    Inspect,
    Fullscreen,
}

/// The keys that cannot be bound to anything else.
pub const FIXED_KEYS: [(KeyCode, Action); 14] = [
    (KeyCode::Up, Action::Up),
    (KeyCode::Down, Action::Down),
    (KeyCode::Left, Action::Left),
    (KeyCode::Right, Action::Right),
    (KeyCode::Key1, Action::Select(0)),
    (KeyCode::Key2, Action::Select(1)),
    (KeyCode::Key3, Action::Select(2)),
    (KeyCode::Escape, Action::Pause),
    (KeyCode::Escape, Action::Back),
    (KeyCode::Enter, Action::Accept),
    (KeyCode::KpEnter, Action::Accept),
    (KeyCode::F2, Action::Guides),
    (KeyCode::F3, Action::Inspect),
    (KeyCode::F11, Action::Fullscreen),
];

/// The keys of a second person at the keyboard. The first of each action is the one in the prompts.
pub const ARROW_KEYS: [(KeyCode, Action); 13] = [
    (KeyCode::Up, Action::Up),
    (KeyCode::Down, Action::Down),
    (KeyCode::Left, Action::Left),
    (KeyCode::Right, Action::Right),
    (KeyCode::Slash, Action::Fire),
    (KeyCode::Kp0, Action::Fire),
    (KeyCode::Period, Action::Mine),
    (KeyCode::Comma, Action::Flare),
    (KeyCode::M, Action::Lights),
    (KeyCode::N, Action::Switch),
    (KeyCode::K, Action::AimLeft),
    (KeyCode::L, Action::AimRight),
    (KeyCode::J, Action::Mark),
];

pub const BUTTONS: [(Button, &[Action]); 13] = [
    (Button::RightTrigger, &[Action::Fire]),
    (Button::RightBumper, &[Action::Fire]),
    (Button::LeftTrigger, &[Action::Mine]),
    (Button::West, &[Action::Mine]),
    (Button::LeftBumper, &[Action::Switch]),
    (Button::South, &[Action::Order, Action::Accept]),
    (Button::East, &[Action::Flare, Action::Back]),
    (Button::Up, &[Action::Lights]),
    (Button::Right, &[Action::Mark]),
    (Button::Down, &[Action::Signal]),
    (Button::North, &[Action::Follow]),
    (Button::Select, &[Action::Retry]),
    (Button::Start, &[Action::Pause]),
];

impl Action {
    /// The way that it drives a tank, or moves the focus of a menu.
    pub fn way(self) -> Option<Vec2> {
        match self {
            Self::Up => Some(Vec2::NEG_Y),
            Self::Down => Some(Vec2::Y),
            Self::Left => Some(Vec2::NEG_X),
            Self::Right => Some(Vec2::X),
            _ => None,
        }
    }

    /// Whether a player who is still fighting may be doing it over and over.
    pub fn is_combat(self) -> bool {
        use Action::*;
        !matches!(
            self,
            Retry | Pause | Accept | Back | NextButton | PreviousButton | Guides | Inspect | Fullscreen
        )
    }
}

/// What some devices are asking for in one frame.
#[derive(Debug, Default)]
pub struct Actions {
    pub pressed: Vec<Action>,
    /// Those that were pressed on this screen and are still down, or were down for a moment.
    pub held: Vec<Action>,
    /// The keys and sticks that steer. Unlike a press, this carries over from one screen to the next.
    pub drive: Vec2,
    /// The right stick.
    pub aim: Vec2,
}

impl Actions {
    pub fn pressed(&self, action: Action) -> bool {
        self.pressed.contains(&action)
    }

    pub fn held(&self, action: Action) -> bool {
        self.held.contains(&action)
    }
}
