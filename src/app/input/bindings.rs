//! Which key does what.

use super::actions::{ARROW_KEYS, Action, FIXED_KEYS};
use super::keys::{GLYPH_KEYS, KeyLabels, stored_name};
use crate::order::Gather;
use macroquad::input::KeyCode::{self, *};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;

#[rustfmt::skip]
const OTHER_KEYS: [KeyCode; 17] = [
    Space, Tab, Backspace, LeftShift, RightShift, Insert, Delete,
    Kp0, Kp1, Kp2, Kp3, Kp4, Kp5, Kp6, Kp7, Kp8, Kp9,
];
/// These can no longer be chosen, but an older save may have them.
const CTRL: [KeyCode; 2] = [LeftControl, RightControl];

fn is_fixed(key: KeyCode) -> bool {
    FIXED_KEYS.iter().any(|(fixed, _)| *fixed == key)
}

fn bindable() -> impl Iterator<Item = KeyCode> {
    GLYPH_KEYS.into_iter().map(|(key, ..)| key).chain(OTHER_KEYS).filter(|key| !is_fixed(*key))
}

/// Every action has a key of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<String, Value>", into = "BTreeMap<Action, String>")]
pub struct Bindings(BTreeMap<Action, KeyCode>);

impl Default for Bindings {
    fn default() -> Self {
        Self(Self::ACTIONS.into_iter().map(|(action, _, key)| (action, key)).gather())
    }
}

impl Bindings {
    /// With their labels and default keys.
    pub const ACTIONS: [(Action, &str, KeyCode); 16] = [
        (Action::Up, "Drive up", W),
        (Action::Down, "Drive down", S),
        (Action::Left, "Drive left", A),
        (Action::Right, "Drive right", D),
        (Action::AimLeft, "Aim left", Z),
        (Action::AimRight, "Aim right", X),
        (Action::Fire, "Fire", Space),
        (Action::Mine, "Lay a mine", E),
        (Action::Switch, "Next tank", Tab),
        (Action::Order, "Order", Q),
        (Action::Follow, "Follow me", F),
        (Action::Lights, "Headlights", C),
        (Action::Flare, "Flare", G),
        (Action::Mark, "Mark a place", V),
        (Action::Signal, "Signals", T),
        (Action::Retry, "Retry", R),
    ];

    /// The key of an action, which must be one of [`Self::ACTIONS`].
    pub fn key(&self, action: Action) -> KeyCode {
        self.0[&action]
    }

    fn action(&self, key: KeyCode) -> Option<Action> {
        self.0.iter().find(|(_, bound)| **bound == key).map(|(action, _)| *action)
    }

    /// All that a key means.
    pub fn actions(&self, key: KeyCode) -> Vec<Action> {
        let bound = self.action(key);
        let free_in_menus = bound.is_none_or(|action| action.way().is_none() && action != Action::Retry);
        let in_menus = match key {
            Space if free_in_menus => Some(Action::Accept),
            Tab if free_in_menus => Some(Action::NextButton),
            _ => None,
        };
        let fixed = FIXED_KEYS.into_iter().filter(|(fixed, _)| *fixed == key);
        fixed.map(|(_, action)| action).chain(in_menus).chain(bound).collect()
    }

    /// What a key means to a second person at the keyboard. The first person's own keys come first.
    pub fn at_arrows(&self, key: KeyCode) -> Option<Action> {
        ARROW_KEYS
            .into_iter()
            .find(|(theirs, _)| *theirs == key && self.action(key).is_none())
            .map(|(_, action)| action)
    }

    pub fn key_at_arrows(&self, action: Action) -> Option<KeyCode> {
        ARROW_KEYS.into_iter().map(|(key, _)| key).find(|key| self.at_arrows(*key) == Some(action))
    }

    pub fn uses_ctrl(&self) -> bool {
        CTRL.into_iter().any(|key| self.action(key).is_some())
    }

    /// If another action had the key, the two swap keys and that action is returned. An error says why the
    /// key cannot be used.
    pub fn bind(&mut self, action: Action, key: KeyCode) -> Result<Option<Action>, &'static str> {
        match key {
            LeftControl | RightControl => Err("Ctrl cannot be used: with W, it closes a browser's tab."),
            Up | Down | Left | Right => Err("The arrows always drive."),
            Key1 | Key2 | Key3 => Err("1, 2 and 3 always select a tank."),
            _ if is_fixed(key) => Err("That key has a job of its own."),
            _ if !bindable().any(|free| free == key) => Err("That key is left to the system."),
            _ => Ok(self.swap_in(action, key)),
        }
    }

    /// On X11 the first release stored a key by its label, not its place. This moves the keys that the player
    /// chose then to the places that have those labels.
    pub fn move_to_labels(&mut self, labels: &KeyLabels) {
        let chosen = if *self == Self::default() { BTreeMap::new() } else { self.0.clone() };
        for (action, key) in chosen {
            if let Some(place) = bindable().find(|place| labels.of(*place) == KeyLabels::default().of(key)) {
                self.swap_in(action, place);
            }
        }
    }

    fn swap_in(&mut self, action: Action, key: KeyCode) -> Option<Action> {
        let (other, old) = (self.action(key).filter(|other| *other != action), self.key(action));
        self.0.extend(other.map(|other| (other, old)));
        self.0.insert(action, key);
        other
    }
}

/// An entry that is not understood is skipped. An action that the save lacks ends up with a free key.
impl From<BTreeMap<String, Value>> for Bindings {
    fn from(names: BTreeMap<String, Value>) -> Self {
        let mut bindings = Self::default();
        for (action, name) in names {
            if let Ok(action) = serde_json::from_value(action.into())
                && bindings.0.contains_key(&action)
                && let Some(key) = bindable().chain(CTRL).find(|key| name == stored_name(*key))
            {
                bindings.swap_in(action, key);
            }
        }
        bindings
    }
}

impl From<Bindings> for BTreeMap<Action, String> {
    fn from(bindings: Bindings) -> Self {
        bindings.0.into_iter().map(|(action, key)| (action, stored_name(key))).gather()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_taken_key_swaps_and_the_result_survives_a_save() {
        let mut bindings = Bindings::default();
        assert_eq!(bindings.bind(Action::Left, Q), Ok(Some(Action::Order)));
        assert_eq!(bindings.bind(Action::Fire, Key7), Ok(None));
        for refused in [Escape, Enter, Up, Key2, F5, LeftControl, Unknown] {
            assert!(bindings.bind(Action::Up, refused).is_err(), "{refused:?}");
        }
        let keys = [Action::Left, Action::Order, Action::Fire, Action::Up].map(|action| bindings.key(action));
        assert_eq!(keys, [Q, A, Key7, W]);
        assert_eq!(serde_json::from_value::<Bindings>(json!(bindings)).unwrap(), bindings);
    }

    #[test]
    fn an_old_save_gets_the_new_actions_on_keys_that_it_left_free() {
        let bindings: Bindings =
            serde_json::from_value(json!({"mine": "G", "order": "C", "fire": "Q"})).unwrap();
        let keys = [Action::Mine, Action::Order, Action::Fire, Action::Flare, Action::Lights];
        assert_eq!(keys.map(|action| bindings.key(action)), [G, C, Q, E, Space]);
    }

    #[test]
    fn keys_that_were_chosen_by_their_french_labels_stay_under_the_same_fingers() {
        let mut labels = KeyLabels::default();
        [(W, 'z'), (Z, 'w'), (A, 'q'), (Q, 'a')]
            .into_iter()
            .for_each(|(key, glyph)| labels.learn(key, glyph));
        let mut chosen: Bindings =
            serde_json::from_value(json!({"up": "Z", "left": "Q", "order": "A"})).unwrap();
        for _ in 0..2 {
            chosen.move_to_labels(&labels);
            assert_eq!(chosen, Bindings::default());
        }
    }

    #[test]
    fn a_stored_key_that_makes_no_sense_costs_only_itself() {
        let stored = json!({"up": 3, "down": "Escape", "dance": "K", "pause": "P", "fire": "LeftControl"});
        let bindings: Bindings = serde_json::from_value(stored).unwrap();
        assert_eq!(
            [Action::Up, Action::Down, Action::Fire].map(|action| bindings.key(action)),
            [W, S, LeftControl]
        );
    }
}
