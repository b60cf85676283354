//! Which key does what.

use macroquad::input::KeyCode::{self, *};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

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
    Retry,
}

impl Action {
    /// In the order of the enum, with their labels and default keys.
    pub const ALL: [(Self, &str, KeyCode); 10] = [
        (Self::Up, "Drive up", W),
        (Self::Down, "Drive down", S),
        (Self::Left, "Drive left", A),
        (Self::Right, "Drive right", D),
        (Self::Fire, "Fire", Space),
        (Self::Mine, "Lay a mine", E),
        (Self::Switch, "Next tank", Tab),
        (Self::Order, "Order", Q),
        (Self::Follow, "Follow me", F),
        (Self::Retry, "Retry", R),
    ];
}

/// The arrows, 1 to 3, Escape, Enter and the function keys keep their own meanings.
#[rustfmt::skip]
const BINDABLE: [KeyCode; 62] = [
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Key4, Key5, Key6, Key7, Key8, Key9, Key0, Kp0, Kp1, Kp2, Kp3, Kp4, Kp5, Kp6, Kp7, Kp8, Kp9,
    Space, Tab, Backspace, LeftShift, RightShift, LeftControl, RightControl, Insert, Delete,
    Comma, Period, Slash, Semicolon, Apostrophe, Minus, Equal, LeftBracket, RightBracket, Backslash,
];

pub fn key_name(key: KeyCode) -> String {
    format!("{key:?}").replace("Key", "")
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Action, String>", into = "BTreeMap<Action, String>")]
pub struct Bindings([KeyCode; Action::ALL.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Self(Action::ALL.map(|(.., key)| key))
    }
}

impl Bindings {
    pub fn key(&self, action: Action) -> KeyCode {
        self.0[action as usize]
    }

    /// If another action has the key, the two swap. False if the key cannot be bound.
    pub fn bind(&mut self, action: Action, key: KeyCode) -> bool {
        match self.0.iter().position(|bound| *bound == key) {
            Some(other) => self.0.swap(other, action as usize),
            None if BINDABLE.contains(&key) => self.0[action as usize] = key,
            None => return false,
        }
        true
    }
}

impl From<BTreeMap<Action, String>> for Bindings {
    fn from(names: BTreeMap<Action, String>) -> Self {
        let mut bindings = Self::default();
        for (action, name) in names {
            if let Some(key) = BINDABLE.into_iter().find(|key| key_name(*key) == name) {
                bindings.bind(action, key);
            }
        }
        bindings
    }
}

impl From<Bindings> for BTreeMap<Action, String> {
    fn from(bindings: Bindings) -> Self {
        Action::ALL.into_iter().map(|(action, ..)| (action, key_name(bindings.key(action)))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_taken_key_swaps_and_the_result_survives_a_save() {
        let mut bindings = Bindings::default();
        assert!(
            bindings.bind(Action::Left, Q)
                && bindings.bind(Action::Fire, Key7)
                && !bindings.bind(Action::Up, Escape)
        );
        assert_eq!(
            [Action::Left, Action::Order, Action::Fire, Action::Up].map(|action| bindings.key(action)),
            [Q, A, Key7, W]
        );
        assert_eq!(Bindings::from(BTreeMap::from(bindings.clone())), bindings);
    }
}
