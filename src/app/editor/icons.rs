//! The editor's icons, as pen strokes on a grid of 24 by 24. They are sharp at any size, and need no sprites.

use crate::app::ui::Sketch;
use glam::{Vec2, vec2};
use macroquad::color::Color;

/// Strokes with `;` between them. A stroke is points such as `4,20`, or one circle such as `12,12,5`.
#[derive(Clone, Copy)]
pub struct Icon(&'static str);

pub const BACK: Icon = Icon("15,4 7,12 15,20");
pub const ONWARD: Icon = Icon("9,4 17,12 9,20");
pub const UNDO: Icon = Icon("9,3 3,9 9,15; 3,9 15,9 19,11 21,15 19,19 15,21 11,21");
pub const REDO: Icon = Icon("15,3 21,9 15,15; 21,9 9,9 5,11 3,15 5,19 9,21 13,21");
pub const MIRROR: Icon = Icon("12,2 12,22; 8,7 8,18 2,18 8,7; 16,7 16,18 22,18 16,7");
pub const SIGHT: Icon = Icon("1,12 6,7 12,5 18,7 23,12 18,17 12,19 6,17 1,12; 12,12,2");
pub const SETTINGS: Icon = Icon("3,5 21,5; 3,12 21,12; 3,19 21,19; 8,5,1.5; 16,12,1.5; 10,19,1.5");
pub const BOT: Icon = Icon("4,8 20,8 20,21 4,21 4,8; 12,8 12,3; 12,3,1; 9,13 9,15; 15,13 15,15");
pub const SHARE: Icon = Icon("4,13 4,21 20,21 20,13; 12,15 12,3; 7,7 12,2 17,7");
pub const PLAY: Icon = Icon("6,3 21,12 6,21 6,3; 8,6 17,12 8,18 8,6; 10,9 14,12 10,15 10,9; 11,12 12,12");
pub const BRUSH: Icon = Icon("3,21 4,15 16,3 21,8 9,20 3,21; 13,6 18,11");
pub const LINE: Icon = Icon("5,19 19,5; 4,20,1.5; 20,4,1.5");
pub const RECTANGLE: Icon = Icon("3,5 21,5 21,19 3,19 3,5");
pub const FILL: Icon = Icon("7,2 18,12 10,20 2,12 10,5; 3,12 17,12; 21,19,1.2; 21,16 21,18");
pub const ERASER: Icon = Icon("8,21 2,15 14,3 22,11 12,21; 8,21 21,21; 8,9 16,17");
pub const PICKER: Icon = Icon("3,21 4,16 13,7; 3,21 8,20 17,11; 11,5 19,13; 18,6,1; 18,6,2.5");
pub const SELECT: Icon = Icon("5,2 5,19 10,15 13,22 16,21 13,14 19,13 5,2");
pub const SHOT: Icon = Icon("2,3 22,3; 4,21 11,6 20,20; 15,19 20,21 21,15");
pub const TURN: Icon = Icon("21,3 21,9 15,9; 21,9 17,5 12,3 6,6 3,12 6,18 12,21 17,19 20,16");
pub const FLIP_ACROSS: Icon = Icon("2,12 22,12; 7,7 2,12 7,17; 17,7 22,12 17,17");
pub const FLIP_DOWN: Icon = Icon("12,2 12,22; 7,7 12,2 17,7; 7,17 12,22 17,17");
pub const COPY: Icon = Icon("9,9 21,9 21,21 9,21 9,9; 5,15 3,15 3,3 15,3 15,5");
pub const DELETE: Icon = Icon("3,6 21,6; 9,6 9,2 15,2 15,6; 5,6 7,22 17,22 19,6; 12,11 12,17");
pub const WIRE: Icon = Icon("14,2 4,14 12,14 10,22 20,10 12,10 14,2");
pub const ROUTE: Icon = Icon("4,20 8,8 16,16 20,4; 4,20,1.5; 20,4,1.5");
pub const FIT: Icon = Icon("3,9 3,3 9,3; 15,3 21,3 21,9; 21,15 21,21 15,21; 9,21 3,21 3,15");
pub const CLOSE: Icon = Icon("5,5 19,19; 19,5 5,19");
pub const WARNING: Icon = Icon("12,2 23,21 1,21 12,2; 12,9 12,13; 12,17 12,17");
pub const EXCLAMATION: Icon = Icon("12,4 12,13; 12,20 12,20");

const CIRCLE_SIDES: u8 = 10;

impl Icon {
    pub fn draw(self, sketch: &mut Sketch, centre: Vec2, side: f32, color: Color) {
        for stroke in self.0.split(';') {
            let numbers: Vec<f32> = stroke.split([' ', ',']).filter_map(|text| text.parse().ok()).collect();
            let points: Vec<_> = if let [x, y, radius] = numbers[..] {
                let step = std::f32::consts::TAU / f32::from(CIRCLE_SIDES);
                (0..=CIRCLE_SIDES)
                    .map(|side| vec2(x, y) + Vec2::from_angle(step * f32::from(side)) * radius)
                    .collect()
            } else {
                numbers.chunks(2).map(Vec2::from_slice).collect()
            };
            for pair in points.windows(2) {
                let [from, to] = [pair[0], pair[1]].map(|point| centre + (point / 24.0 - 0.5) * side);
                sketch.stroke(from, to, 2.2, color);
            }
        }
    }
}
