//! A panel with a picture and words: side by side on a wide screen, and one above the other on a tall one.

use super::{Picture, Ui};
use glam::vec2;
use macroquad::math::Rect;

const WIDE: f32 = 860.0;
const TALL: f32 = 520.0;
const GUTTER: f32 = 18.0;
/// The picture's share of a wide panel, and its least height there.
const PICTURE_SHARE: f32 = 0.38;
const LEAST_HEIGHT: f32 = 230.0;
/// The picture's height in a tall panel, from least to most.
const PICTURE_HEIGHTS: [f32; 2] = [110.0, 240.0];
/// What a panel and its margins take of the screen's height.
const TRIM: f32 = 48.0;

pub struct Spread {
    /// Of the whole panel. Rows of buttons go at its bottom.
    pub inside: Rect,
    pub words: Rect,
}

impl Ui {
    /// The most room that the words of a spread can have, above a `footer` of that height.
    pub fn room_for_words(&self, footer: f32) -> glam::Vec2 {
        let height = self.size.y - TRIM - footer;
        match self.is_upright() {
            true => vec2(self.room_in(TALL), height - PICTURE_HEIGHTS[0] - GUTTER),
            false => vec2(self.room_in(WIDE) * (1.0 - PICTURE_SHARE) - GUTTER, height),
        }
    }

    pub fn spread(&mut self, picture: Picture, words_height: f32, footer: f32) -> Spread {
        let room = self.room_for_words(footer);
        let (inside, frame, words);
        if self.is_upright() {
            let [least, most] = PICTURE_HEIGHTS;
            let height = (least + room.y - words_height).clamp(least, most).floor();
            inside = self.panel(vec2(TALL, height + GUTTER + words_height + footer + 36.0));
            frame = Rect { h: height, ..inside };
            words = Rect { y: frame.bottom() + GUTTER - 6.0, h: words_height, ..inside };
        } else {
            let height = words_height.max(LEAST_HEIGHT);
            inside = self.panel(vec2(WIDE, height + footer + 36.0));
            frame = Rect { w: inside.w * PICTURE_SHARE, h: height, ..inside };
            words = Rect { x: frame.right() + GUTTER, w: room.x, ..frame };
        }
        self.picture(frame, Some(picture));
        Spread { inside, words }
    }
}
