//! Typing the text of a field. It keeps to the top of the screen, clear of a phone's keyboard.

use super::{Context, Next, Screen};
use crate::app::input::{Action, Device, Event};
use crate::app::ui::{Align, CORAL, CREAM, MIST, Stage, Typing, Ui};
use glam::vec2;
use macroquad::input::KeyCode;
use macroquad::math::Rect;

const WIDTH: f32 = 700.0;
const BUTTONS_WIDTH: f32 = 190.0;
/// A gamepad's keys, without Shift and with it.
const KEYS: [[&str; 4]; 2] = [
    ["1234567890-", "qwertyuiop?", "asdfghjkl:'", "zxcvbnm,.!/"],
    ["1234567890_", "QWERTYUIOP#", "ASDFGHJKL;\"", "ZXCVBNM()&+"],
];
const KEY_PITCH: f32 = 44.0;

#[derive(Default)]
pub struct Keyboard {
    /// A gamepad is in use, so there are keys on the screen.
    has_keys: bool,
    is_shifted: bool,
}

fn take_key(key: KeyCode, is_shortcut: bool, typing: &mut Typing) {
    match key {
        KeyCode::Backspace => typing.erase_to(typing.before()),
        KeyCode::Delete => typing.erase_to(typing.after()),
        KeyCode::Left => typing.move_to(typing.before()),
        KeyCode::Right => typing.move_to(typing.after()),
        KeyCode::Home | KeyCode::Up => typing.move_to(0),
        KeyCode::End | KeyCode::Down => typing.move_to(typing.text.len()),
        KeyCode::Enter | KeyCode::KpEnter if typing.has_lines && !is_shortcut => typing.insert("\n"),
        KeyCode::Enter | KeyCode::KpEnter | KeyCode::Tab => typing.stage = Stage::Done,
        _ => {}
    }
}

impl Keyboard {
    fn take_keystrokes(context: &Context, typing: &mut Typing) {
        for event in &context.devices.keystrokes {
            match *event {
                Event::Typed(glyph) if !glyph.is_control() => typing.insert(glyph.encode_utf8(&mut [0; 4])),
                Event::KeyDown { key, shortcut, .. } => {
                    let label = context.devices.labels.of(key);
                    // A layout with no Latin letters has its shortcuts in the usual places.
                    let is =
                        |letter, place| shortcut && (label == letter || !label.is_ascii() && key == place);
                    typing.wants_paste |= is("V", KeyCode::V);
                    typing.is_selected |= is("A", KeyCode::A);
                    take_key(key, shortcut, typing);
                }
                _ => {}
            }
        }
    }

    fn show_keys(&mut self, area: Rect, typing: &mut Typing, ui: &mut Ui) {
        let pitch = area.w / 11.0;
        for (row, keys) in KEYS[usize::from(self.is_shifted)].into_iter().enumerate() {
            for column in 0..keys.len() {
                let corner = area.point() + vec2(pitch * column as f32, KEY_PITCH * row as f32);
                let key = &keys[column..=column];
                if ui.button(Rect::new(corner.x + 2.0, corner.y, pitch - 4.0, KEY_PITCH - 8.0), key) {
                    typing.insert(key);
                }
            }
        }
        let mut keys = vec![("Shift", None), ("Space", Some(" ")), ("Erase", Some(""))];
        if typing.has_lines {
            keys.push(("New line", Some("\n")));
        }
        match ui.row(Rect { y: area.y + 4.0 * KEY_PITCH, h: KEY_PITCH - 8.0, ..area }, keys) {
            Some(None) => self.is_shifted ^= true,
            Some(Some("")) => typing.erase_to(typing.before()),
            Some(Some(text)) => typing.insert(text),
            None => {}
        }
    }
}

impl Screen for Keyboard {
    fn name(&self) -> &'static str {
        "keyboard"
    }

    fn is_menu(&self) -> bool {
        self.has_keys
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let Some(mut typing) = ui.typing.take() else {
            return Some(Next::Back);
        };
        self.has_keys = matches!(context.devices.last_used, Device::Gamepad(_));
        Self::take_keystrokes(context, &mut typing);

        let (room, box_height) =
            (ui.room_in(WIDTH), Ui::text_box_height(if typing.has_lines { 3 } else { 1 }));
        let keys_height = if self.has_keys { 5.0 * KEY_PITCH + 6.0 } else { 0.0 };
        ui.dim();
        let panel =
            Rect::new((ui.size.x - room) / 2.0 - 20.0, 6.0, room + 40.0, 78.0 + box_height + keys_height);
        let inside = ui.panel_at(panel);
        let (count, width) = (typing.text.chars().count(), room - BUTTONS_WIDTH - 10.0);
        let (remark, color) = match typing.was_refused {
            true => (format!("At most {} characters", typing.most), CORAL),
            false => (format!("{count} of {}", typing.most), MIST),
        };
        ui.sketch.fitted(&typing.label, inside.point() + vec2(0.0, 5.0), 18.0, width, CREAM, Align::Left);
        ui.sketch.fitted(&remark, inside.point() + vec2(0.0, 26.0), 13.0, width, color, Align::Left);
        typing.area = Rect { y: inside.y + 46.0, h: box_height, ..inside };
        ui.text_box(&mut typing);
        if self.has_keys {
            self.show_keys(Rect { y: typing.area.bottom() + 12.0, ..inside }, &mut typing, ui);
        } else {
            // The second button: Enter does as it does.
            ui.focus = 1;
        }
        let buttons = Rect::new(inside.right() - BUTTONS_WIDTH, inside.y - 6.0, BUTTONS_WIDTH, 42.0);
        if let Some(stage) = ui.row(buttons, vec![("Cancel", Stage::Cancelled), ("Done", Stage::Done)]) {
            typing.stage = stage;
        } else if ui.back {
            typing.stage = Stage::Cancelled;
        } else if context.actions.pressed(Action::Pause) && self.has_keys {
            typing.stage = Stage::Done;
        }
        let is_open = typing.stage == Stage::Open;
        ui.typing = Some(typing);
        (!is_open).then_some(Next::Back)
    }
}
