//! The interface's colours.

use macroquad::color::Color;

pub const INK: Color = Color::from_hex(0x2d2a45);
pub const SLATE: Color = Color::from_hex(0x4b4870);
pub const MIST: Color = Color::from_hex(0xb4bdd1);
pub const CREAM: Color = Color::from_hex(0xfff2d0);
pub const GOLD: Color = Color::from_hex(0xffd038);
pub const CORAL: Color = Color::from_hex(0xff9482);
pub const SKY: Color = Color::from_hex(0x8fd0ff);
