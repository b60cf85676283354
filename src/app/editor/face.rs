//! The look of the editor's buttons.

use crate::app::sound::Clip;
use crate::app::ui::{CREAM, INK, Response, SLATE, Ui, grown};
use macroquad::color::Color;
use macroquad::math::Rect;

/// A button that is flat until it is pointed at, or has a `paint` to show that it is on.
pub fn face(area: Rect, label: &str, paint: Option<Color>, ui: &mut Ui) -> Response {
    let (focused, chosen) = (ui.widgets.len() == ui.focus, ui.hotspot(area, label));
    if let Some(paint) = paint.or(focused.then_some(SLATE)) {
        ui.sketch.glossy(grown(area, -2.0), 9.0, paint, if focused { 0.25 } else { 0.12 });
    }
    if chosen {
        ui.sound = Some(Clip::Tick);
    }
    Response { focused, chosen, ink: if paint.is_some_and(|paint| paint.g > 0.7) { INK } else { CREAM } }
}
