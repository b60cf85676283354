//! Pictures on the screen, alone and on buttons.

use super::colors::{NIGHT, SLATE};
use super::picture::Picture;
use super::sketch::{Align, Shape};
use super::{Response, Ui};
use glam::vec2;
use macroquad::color::{Color, WHITE};
use macroquad::math::Rect;

/// Of a picture's corners.
pub const PICTURE_RADIUS: f32 = 8.0;
/// The line under a card's picture.
const CAPTION: f32 = 30.0;

/// Where a card has its picture.
pub fn picture_in(card: Rect) -> Rect {
    Rect::new(card.x + 4.0, card.y + 4.0, card.w - 8.0, card.h - 4.0 - CAPTION)
}

impl Ui {
    /// It is blank until the picture has been made, and if there is none.
    pub fn picture(&mut self, area: Rect, picture: Option<Picture>) {
        self.tinted_picture(area, picture, WHITE);
    }

    fn tinted_picture(&mut self, area: Rect, picture: Option<Picture>, tint: Color) {
        self.sketch.rounded(area, PICTURE_RADIUS, NIGHT);
        if let Some(picture) = picture {
            self.sketch.mark(Shape::Level(picture), area, tint);
        }
    }

    /// A button with a picture, above a line that has `label` on its left and `note` on its right.
    pub fn card(&mut self, area: Rect, label: &str, note: &str, picture: Option<Picture>) -> Response {
        let response = self.plate(area, label);
        self.picture(picture_in(area), picture);
        self.caption(area, label, note, response.ink);
        response
    }

    /// A card that cannot be chosen yet.
    pub fn locked_card(&mut self, area: Rect, label: &str, picture: Option<Picture>, how_to_open: &str) {
        if self.is_clicked(area) {
            self.toast(how_to_open.into());
        }
        self.sketch.rounded(area, 10.0, SLATE.with_alpha(0.3));
        self.tinted_picture(picture_in(area), picture, Color::new(0.62, 0.6, 0.9, 0.45));
        self.sketch.icon("icon_lock", picture_in(area).center(), 30.0, WHITE.with_alpha(0.85));
        self.caption(area, label, "", WHITE.with_alpha(0.5));
    }

    fn caption(&mut self, card: Rect, label: &str, note: &str, ink: Color) {
        let y = card.bottom() - CAPTION / 2.0;
        let taken = match note {
            "" => 0.0,
            _ => {
                self.sketch.text(note, vec2(card.right() - 9.0, y), 13.0, ink.with_alpha(0.8), Align::Right)
                    + 6.0
            }
        };
        self.sketch.fitted(label, vec2(card.x + 9.0, y), 15.0, card.w - 18.0 - taken, ink, Align::Left);
    }
}
