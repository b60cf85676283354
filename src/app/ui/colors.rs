//! The interface's colours.

use macroquad::color::Color;

/// Edges, and what is sunk into a panel.
pub const NIGHT: Color = Color::from_hex(0x1d1b30);
pub const INK: Color = Color::from_hex(0x2d2a45);
pub const SLATE: Color = Color::from_hex(0x4b4870);
/// A button.
pub const DENIM: Color = Color::from_hex(0x3f55a6);
pub const MIST: Color = Color::from_hex(0xb4bdd1);
pub const CREAM: Color = Color::from_hex(0xfff2d0);
pub const SAND: Color = Color::from_hex(0xefd69e);
pub const GOLD: Color = Color::from_hex(0xffd038);
pub const CORAL: Color = Color::from_hex(0xff9482);
pub const SKY: Color = Color::from_hex(0x8fd0ff);

/// The paint of the toys, dark enough to write on in cream.
pub const BLUE: Color = Color::from_hex(0x2a68cc);
pub const TEAL: Color = Color::from_hex(0x23807c);
pub const RED: Color = Color::from_hex(0xc03d48);
pub const LEAF: Color = Color::from_hex(0x2f8650);
pub const PLUM: Color = Color::from_hex(0x8e3a96);
pub const RUST: Color = Color::from_hex(0xb8541f);
