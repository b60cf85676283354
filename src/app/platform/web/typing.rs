//! In the page, text is typed into an element that lies over the game's box. `web/src/typing.js` has it.

use super::tell;
use crate::app::ui::{Stage, Ui};
use macroquad::math::Rect;
use serde_json::json;

/// Call each frame, with whether the keyboard screen is shown.
pub fn serve_typing(ui: &mut Ui, is_shown: bool) {
    let pixels = ui.sketch.pixels;
    let place = |area: &Rect| [area.x, area.y, area.w, area.h].map(|units| units * pixels);
    let typing = ui.typing.as_mut().filter(|_| is_shown);
    let open = typing.as_ref().map(|typing| {
        json!({
            "label": typing.label,
            "text": typing.text,
            "has_lines": typing.has_lines,
            "area": place(&typing.area),
            "size": 18.0 * pixels,
        })
    });
    let fields: Vec<_> = ui.fields.iter().map(place).collect();
    let answer = tell("typing", json!({ "fields": fields, "typing": open }).to_string());
    let answer = answer.and_then(|json| serde_json::from_slice::<serde_json::Value>(&json).ok());
    if let (Some(typing), Some(answer)) = (typing, answer) {
        for text in answer[0].as_array().into_iter().flatten().filter_map(|edit| edit.as_str()) {
            typing.replace(0..typing.text.len(), text);
        }
        match answer[1].as_str() {
            Some("done") => typing.stage = Stage::Done,
            Some(_) => typing.stage = Stage::Cancelled,
            None => {}
        }
    }
}
