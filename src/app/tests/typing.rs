//! Text fields, by keys and by gamepad.

use super::player::Player;
use crate::app::input::Event;
use crate::app::input::pad::Button;
use crate::app::next::Next;
use crate::app::screens::{Context, Screen};
use crate::app::ui::{Room, Ui, row_from_bottom};
use macroquad::input::KeyCode;
use std::cell::RefCell;
use std::rc::Rc;

/// Each text that its field has had.
type Texts = Rc<RefCell<Vec<String>>>;

struct Form(Texts, Room);

impl Screen for Form {
    fn name(&self) -> &'static str {
        "form"
    }

    fn frame(&mut self, _: &mut Context, ui: &mut Ui) -> Option<Next> {
        let (inside, mut text) = (ui.panel(glam::vec2(400.0, 90.0)), self.0.borrow().last()?.clone());
        if ui.text_field(row_from_bottom(inside, 0), "Title", &mut text, self.1) {
            self.0.borrow_mut().push(text);
        }
        ui.back.then_some(Next::Back)
    }
}

pub fn open_form(player: &mut Player, room: Room) -> Texts {
    let texts = Rc::new(RefCell::new(vec!["Old".to_owned()]));
    player.game.open(Form(texts.clone(), room));
    player.choose(&["Title"]);
    texts
}

pub fn write(player: &mut Player, text: &str) {
    player.send(&text.chars().map(Event::Typed).collect::<Vec<_>>());
}

#[test]
fn a_line_is_replaced_mended_and_taken_once_and_escape_changes_nothing() {
    let mut player = Player::at_title();
    let texts = open_form(&mut player, Room::Line(20));
    write(&mut player, "Größe щx");
    for key in [KeyCode::Backspace, KeyCode::Left, KeyCode::Backspace, KeyCode::W, KeyCode::Space] {
        player.press(key);
    }
    write(&mut player, "-");
    assert_eq!((player.screen(), texts.borrow().len()), ("keyboard", 1));
    player.hold(KeyCode::Enter);
    player.repeat(KeyCode::Enter);
    assert_eq!((player.screen(), &texts.borrow()[1..]), ("form", &["Größe-щ".to_owned()][..]));

    player.hold(KeyCode::Enter);
    player.repeat(KeyCode::Enter);
    assert_eq!(player.screen(), "keyboard", "the key that opened it is still held");
    write(&mut player, "No");
    player.press(KeyCode::Escape);
    assert_eq!((player.screen(), texts.borrow().len()), ("form", 2));
}

#[test]
fn what_passes_the_limit_is_refused_whole_and_the_limit_is_told() {
    let mut player = Player::at_title();
    let texts = open_form(&mut player, Room::Lines(8));
    player.press(KeyCode::Enter);
    player.send(&[Event::KeyDown { key: KeyCode::V, repeat: false, shortcut: true }]);
    let typing = player.game.ui.typing.as_mut().unwrap();
    assert!(typing.wants_paste);
    typing.insert("12345");
    player.send(&[]);
    player.assert_reads("At most 8 characters");
    player.game.ui.typing.as_mut().unwrap().insert("a\r\n\0b");
    player.choose(&["Done"]);
    assert_eq!(texts.borrow()[1], "Old\na\nb");
}

#[test]
fn a_gamepad_types_on_keys_on_the_screen() {
    let mut player = Player::at_title();
    let texts = open_form(&mut player, Room::Line(20));
    player.press(KeyCode::Escape);
    for button in [Button::South, Button::Down, Button::South, Button::Right, Button::South, Button::Start] {
        player.press_button(button);
    }
    assert_eq!(texts.borrow()[1], "qw");
}
