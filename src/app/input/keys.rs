//! The names of keys. A `KeyCode` is a place on the keyboard, called by its label in the US layout.

use macroquad::input::KeyCode::{self, *};

/// The keys whose labels differ between layouts: each with its PC scan code and its US label.
#[rustfmt::skip]
pub const GLYPH_KEYS: [(KeyCode, u8, char); 47] = [
    (Key1, 2, '1'), (Key2, 3, '2'), (Key3, 4, '3'), (Key4, 5, '4'), (Key5, 6, '5'), (Key6, 7, '6'),
    (Key7, 8, '7'), (Key8, 9, '8'), (Key9, 10, '9'), (Key0, 11, '0'), (Minus, 12, '-'), (Equal, 13, '='),
    (Q, 16, 'Q'), (W, 17, 'W'), (E, 18, 'E'), (R, 19, 'R'), (T, 20, 'T'), (Y, 21, 'Y'), (U, 22, 'U'),
    (I, 23, 'I'), (O, 24, 'O'), (P, 25, 'P'), (LeftBracket, 26, '['), (RightBracket, 27, ']'),
    (A, 30, 'A'), (S, 31, 'S'), (D, 32, 'D'), (F, 33, 'F'), (G, 34, 'G'), (H, 35, 'H'), (J, 36, 'J'),
    (K, 37, 'K'), (L, 38, 'L'), (Semicolon, 39, ';'), (Apostrophe, 40, '\''), (GraveAccent, 41, '`'),
    (Backslash, 43, '\\'), (Z, 44, 'Z'), (X, 45, 'X'), (C, 46, 'C'), (V, 47, 'V'), (B, 48, 'B'),
    (N, 49, 'N'), (M, 50, 'M'), (Comma, 51, ','), (Period, 52, '.'), (Slash, 53, '/'),
];

/// What a save calls a key.
pub fn stored_name(key: KeyCode) -> String {
    format!("{key:?}").replace("Key", "")
}

/// What the player's own keyboard has printed on it, as far as the system has said.
#[derive(Default)]
pub struct KeyLabels(std::collections::HashMap<KeyCode, char>);

impl KeyLabels {
    pub fn learn(&mut self, key: KeyCode, glyph: char) {
        // The font has Latin, Greek and Cyrillic. Other keyboards carry Latin letters as well.
        if ('!'..='џ').contains(&glyph) && !glyph.is_control() {
            let mut capital = glyph.to_uppercase();
            self.0.insert(key, if capital.len() == 1 { capital.next().unwrap_or(glyph) } else { glyph });
        }
    }

    pub fn of(&self, key: KeyCode) -> String {
        match GLYPH_KEYS.iter().find(|(place, ..)| *place == key) {
            // A French keyboard types its digits with Shift, but has them in the same places.
            Some((.., digit)) if digit.is_ascii_digit() => digit.to_string(),
            Some((.., usual)) => match self.0.get(&key).unwrap_or(usual) {
                // Too small to be seen in a prompt.
                '.' => "Dot".into(),
                ',' => "Comma".into(),
                glyph => glyph.to_string(),
            },
            None => [
                ("Kp", "Num "),
                ("LeftS", "Left S"),
                ("RightS", "Right S"),
                ("LeftControl", "Left Ctrl"),
                ("RightControl", "Right Ctrl"),
            ]
            .iter()
            .fold(stored_name(key), |name, (short, plain)| name.replace(short, plain)),
        }
    }
}
