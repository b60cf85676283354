//! The editor's screen, by mouse, keys, touch and gamepad.

use super::player::{MOUSE, PHONE, Player};
use crate::app::editor::Editor;
use crate::app::input::pad::Button;
use crate::app::input::{Event, Pad, PointerId};
use crate::app::ui::Display;
use crate::document::{Draft, Item};
use crate::level::classes::MAP_PROPERTIES;
use crate::level::{Class, Objective, Thing};
use crate::view::Viewpoint;
use glam::{IVec2, Vec2, ivec2, uvec2, vec2};
use macroquad::input::{KeyCode, MouseButton};

const FINGERS: [PointerId; 2] = [PointerId::Finger(0), PointerId::Finger(1)];
const PHONE_ON_ITS_SIDE: Display = Display { size: uvec2(2532, 1170), pixel_ratio: 3.0 };

impl Player {
    /// A walled field of 22 by 12, with a player at (3, 6) and a sentry at (18, 5).
    pub fn at_blank() -> Self {
        let mut player = Self::at_title();
        player.choose(&["Make a level", "Desert"]);
        player.wait(0.5);
        player
    }

    fn editor(&self) -> &Editor {
        self.game.editor.as_ref().unwrap()
    }

    fn draft(&self) -> &Draft {
        &self.editor().draft
    }

    /// The middle of a cell, in physical pixels.
    pub fn cell(&self, cell: [i32; 2]) -> Vec2 {
        self.editor().to_screen(IVec2::from(cell).as_vec2() + 0.5) * self.game.ui.sketch.pixels
    }

    fn what_is_at(&self, cell: [i32; 2]) -> &str {
        let entry = self.draft().pick(IVec2::from(cell).as_vec2() + 0.5);
        entry.map_or("", |entry| &self.draft().entries()[entry].name)
    }

    /// Within the border.
    fn count(&self, name: &str) -> usize {
        (1..21)
            .flat_map(|x| (1..11).map(move |y| [x, y]))
            .filter(|cell| self.what_is_at(*cell) == name)
            .count()
    }

    fn thing(&self, label: &str) -> Item {
        self.draft().things().into_iter().find(|item| item.label() == label).expect(label)
    }

    fn drag_through(&mut self, pointer: PointerId, pixels: &[Vec2]) {
        self.send(&[Event::Down(pointer, pixels[0])]);
        for &to in &pixels[1..] {
            self.send(&[if pointer == FINGERS[0] {
                Event::FingerMoved(0, to)
            } else {
                Event::MouseMoved(to)
            }]);
        }
        self.send(&[Event::Up(pointer, pixels[pixels.len() - 1])]);
    }

    pub fn drag(&mut self, cells: &[[i32; 2]]) {
        self.drag_through(MOUSE, &cells.iter().map(|cell| self.cell(*cell)).collect::<Vec<_>>());
    }

    /// Clicks each at once.
    pub fn use_buttons(&mut self, labels: &[&str]) {
        for label in labels {
            self.click_at(MOUSE, self.place_of(label));
            self.send(&[]);
        }
    }

    fn shortcut(&mut self, key: KeyCode) {
        self.send(&[Event::KeyDown { key, repeat: false, shortcut: true }, Event::KeyUp(key)]);
    }

    fn type_into(&mut self, label: &str, text: &str) {
        self.use_buttons(&[label]);
        self.send(&text.chars().map(Event::Typed).collect::<Vec<_>>());
        self.press(KeyCode::Enter);
        self.wait(0.5);
    }
}

#[test]
fn a_click_paints_a_wall_and_the_shortcuts_undo_redo_and_save() {
    let mut player = Player::at_blank();
    let blank = player.draft().text();
    player.drag(&[[8, 4]]);
    assert_eq!((player.what_is_at([8, 4]), player.count("Wall")), ("Wall", 1));
    assert_eq!(player.game.battle().to_screen(vec2(8.5, 4.5)).round(), player.cell([8, 4]).round());
    player.drag(&[[8, 8], [12, 8], [12, 6]]);
    assert_eq!(player.count("Wall"), 8, "a quick stroke leaves no gaps");
    player.shortcut(KeyCode::Z);
    player.shortcut(KeyCode::Z);
    assert_eq!(player.draft().text(), blank, "a stroke is one step");
    player.shortcut(KeyCode::Y);
    player.shortcut(KeyCode::S);
    assert_eq!((player.count("Wall"), player.editor().wants_save), (1, true));
}

#[test]
fn each_tool_paints_its_shape_and_its_preview_leaves_nothing_behind() {
    let mut player = Player::at_blank();
    player.use_buttons(&["Box"]);
    player.drag(&[[6, 2], [16, 9], [10, 6]]);
    assert_eq!(player.count("Wall"), 16);
    player.use_buttons(&["Line", "Crates"]);
    player.drag(&[[12, 2], [16, 2], [12, 5]]);
    assert_eq!(player.count("Crates"), 4);
    player.use_buttons(&["Fill", "Ice"]);
    player.drag(&[[8, 4]]);
    assert_eq!((player.what_is_at([7, 3]), player.what_is_at([14, 8]) == "Ice"), ("Ice", false));
    player.use_buttons(&["Erase"]);
    player.drag(&[[6, 2], [10, 2]]);
    player.click_at(PointerId::Mouse(MouseButton::Right), player.cell([12, 2]));
    assert_eq!([player.count("Wall"), player.count("Crates")], [11, 3]);
    player.use_buttons(&["Pick"]);
    player.drag(&[[12, 3]]);
    player.drag(&[[15, 8]]);
    assert_eq!(player.what_is_at([15, 8]), "Crates");
}

#[test]
fn a_second_finger_leaves_no_paint_and_two_pan_and_zoom() {
    for display in [PHONE, PHONE_ON_ITS_SIDE] {
        let mut player = Player::at_blank();
        player.display = display;
        player.send(&[]);
        let (blank, [left, right]) = (player.draft().text(), [[9, 5], [12, 5]].map(|cell| player.cell(cell)));
        player.send(&[Event::Down(FINGERS[0], left)]);
        assert_eq!(player.count("Wall"), 1);
        player.send(&[Event::Down(FINGERS[1], right)]);
        let [left, right] = [left + vec2(-90.0, 60.0), right + vec2(150.0, 60.0)];
        player.send(&[Event::FingerMoved(0, left), Event::FingerMoved(1, right)]);
        assert!(player.cell([9, 5]).distance(left) < 3.0 && player.cell([12, 5]).distance(right) < 3.0);
        player.send(&[Event::Up(FINGERS[0], left)]);
        player.send(&[Event::FingerMoved(1, left)]);
        player.send(&[Event::Up(FINGERS[1], left)]);
        assert_eq!((player.draft().text(), player.draft().can_undo()), (blank, false));
        player.drag_through(FINGERS[0], &[left, right]);
        assert_eq!(player.count("Wall"), 4);
    }
}

#[test]
fn the_wheel_zooms_about_the_cursor_and_playing_comes_back_to_the_same_view() {
    let mut player = Player::at_blank();
    let (fitted, corner) = (player.cell([15, 3]), player.cell([0, 0]));
    player.send(&[Event::MouseMoved(fitted), Event::Wheel(3.0)]);
    assert!(player.cell([15, 3]).distance(fitted) < 1.0 && player.cell([0, 0]).x < corner.x - 100.0);
    player.drag_through(PointerId::Mouse(MouseButton::Right), &[fitted, fitted + 50.0]);
    assert!(player.cell([15, 3]).distance(fitted + 50.0) < 1.0 && !player.draft().can_undo());
    player.drag(&[[15, 3]]);
    let camera = player.game.battle().camera;
    player.press(KeyCode::P);
    player.wait(0.2);
    assert!(player.screen() == "playing" && player.game.battle().ticks() > 0);
    player.press(KeyCode::Escape);
    assert_eq!((player.screen(), player.game.battle().camera), ("editor", camera));
    player.press(KeyCode::Escape);
    assert!(player.screen() == "editor" && player.draft().can_undo(), "one Escape too many must not leave");
    player.use_buttons(&["Fit"]);
    assert_eq!(player.cell([15, 3]), fitted);
    player.use_buttons(&["Back"]);
    assert!(player.game.editor.is_none() && player.game.closed_editor.is_some());
}

#[test]
fn a_drag_aims_a_new_tank_and_moves_one_that_is_there() {
    let mut player = Player::at_blank();
    player.use_buttons(&["Tanks", "Gunner"]);
    player.drag(&[[10, 3], [10, 6]]);
    assert_eq!((player.thing("Gunner").at, player.thing("Gunner").facing), (vec2(10.5, 3.5), Some(90.0)));
    player.use_buttons(&["Land"]);
    player.drag(&[[10, 3], [12, 8]]);
    assert_eq!((player.thing("Gunner").at, player.count("Wall")), (vec2(12.5, 8.5), 0));
    player.press(KeyCode::R);
    assert_eq!(player.thing("Gunner").facing, Some(135.0));
    player.press(KeyCode::Delete);
    assert_eq!(player.draft().things().len(), 2);
}

#[test]
fn an_area_is_moved_copied_flipped_and_turned() {
    let mut player = Player::at_blank();
    player.drag(&[[6, 2], [6, 4], [7, 4]]);
    player.use_buttons(&["Select"]);
    player.drag(&[[6, 2], [8, 4]]);
    player.drag(&[[6, 3], [12, 3], [9, 3]]);
    player.use_buttons(&["Copy"]);
    player.drag(&[[14, 8]]);
    player.use_buttons(&["Flip"]);
    let walls = [[9, 2], [9, 3], [9, 4], [10, 4], [15, 7], [15, 8], [15, 9], [14, 9]];
    assert_eq!((walls.map(|cell| player.what_is_at(cell)), player.count("Wall")), (["Wall"; 8], 8));
    player.use_buttons(&["Turn"]);
    assert_eq!([[13, 9], [13, 8], [15, 9]].map(|cell| player.what_is_at(cell)), ["Wall"; 3]);
}

#[test]
fn a_switch_dropped_on_a_gate_is_wired_and_a_route_is_tapped_out() {
    let mut player = Player::at_blank();
    player.drag(&[[12, 2], [12, 5]]);
    player.use_buttons(&["Items", "Gate"]);
    player.drag(&[[12, 3], [12, 4]]);
    assert_eq!(
        player.game.battle().level.things.iter().filter(|it| it.centre.x == 1600.0).count(),
        6,
        "the border, 2 walls, 2 gates"
    );
    player.drag(&[[12, 4]]);
    player.use_buttons(&["Open", "Close", "Switch"]);
    player.drag(&[[6, 8]]);
    player.drag(&[[6, 8], [9, 5], [12, 3]]);
    assert_eq!((player.draft().wires().len(), player.thing("Switch").at), (2, vec2(6.5, 8.5)));
    let things = player.draft().load().level.unwrap().things;
    let is_open =
        |thing: &&Thing| matches!(thing.class, Class::Gate { open: true, .. }) && thing.wire.is_some();
    assert_eq!(things.iter().filter(is_open).count(), 2, "one form sets the whole row");

    player.drag(&[[18, 5]]);
    player.use_buttons(&["Route"]);
    for cell in [[18, 2], [15, 2], [18, 5]] {
        player.drag(&[cell]);
    }
    let level = player.draft().load().level.unwrap();
    let route = level.things.iter().find_map(|thing| thing.class.route()).unwrap();
    let points: Vec<_> = route.points.iter().map(|point| (*point / 128.0).as_ivec2()).collect();
    assert_eq!((points, route.looped), (vec![ivec2(18, 5), ivec2(18, 2), ivec2(15, 2)], true));
}

#[test]
fn the_forms_set_properties_and_offer_every_one() {
    let mut player = Player::at_blank();
    player.drag(&[[18, 5]]);
    player.use_buttons(&["Kind more"]);
    player.type_into("Hit points", "many");
    player.assert_reads("whole number");
    player.type_into("Hit points", "7");
    player.use_buttons(&["Hit points more", "Level"]);
    player.type_into("Title", "Dunes");
    let level = player.draft().load().level.unwrap();
    let is_changed =
        |class: &Class| matches!(class, Class::Enemy { kind, hp: Some(8), .. } if kind.name() == "gunner");
    assert!(level.title == "Dunes" && level.things.iter().any(|thing| is_changed(&thing.class)));

    let mut labels = Vec::new();
    for _ in 0..3 {
        labels.extend(
            player.game.ui.widgets.iter().map(|widget| widget.label.to_lowercase().replace(' ', "_")),
        );
        player.use_buttons(&["Page more"]);
    }
    assert_eq!(
        MAP_PROPERTIES.iter().map(|it| it.name).find(|name| !labels.contains(&name.to_string())),
        None
    );
}

#[test]
fn an_arrow_starts_from_the_number_that_a_tank_has_by_its_kind() {
    let mut player = Player::at_blank();
    player.drag(&[[18, 5]]);
    player.use_buttons(&["Hit points more"]);
    let things = player.draft().load().level.unwrap().things;
    assert!(things.iter().any(|thing| matches!(thing.class, Class::Enemy { hp: Some(3), .. })));
}

#[test]
fn the_edge_of_the_map_is_dragged_to_resize_it() {
    let mut player = Player::at_blank();
    let cell = player.cell([1, 0]) - player.cell([0, 0]);
    let handle = player.cell([0, 5]) + vec2(-0.75, 0.5) * cell.x;
    player.drag_through(MOUSE, &[handle, handle + cell, handle - 2.0 * cell]);
    assert_eq!((player.draft().area().size(), player.thing("Player").at), (ivec2(24, 12), vec2(5.5, 6.5)));
    player.shortcut(KeyCode::Z);
    assert!(!player.draft().can_undo());
}

#[test]
fn a_problem_is_put_into_words_when_the_hand_rests_and_an_error_stops_play() {
    let mut player = Player::at_blank();
    player.use_buttons(&["Box"]);
    player.drag(&[[16, 3], [20, 7]]);
    assert!(!player.draft().is_checked(), "a check must not hold up a stroke");
    player.wait(0.5);
    let finding = player.draft().findings()[0].clone();
    assert_eq!(finding.at.map(Vec2::floor), Some(vec2(18.0, 5.0)));
    player.assert_reads(&finding.message);
    player.wait(10.0);
    assert!(!player.reads(&finding.message), "the words must not hide the map for ever");
    player.use_buttons(&["Problems"]);
    player.assert_reads(&finding.message);
    player.use_buttons(&["Erase"]);
    player.drag(&[[3, 6]]);
    player.use_buttons(&["Play"]);
    assert_eq!(player.screen(), "editor");
    player.assert_reads("cannot be played");
}

#[test]
fn a_win_by_the_maker_counts_until_the_next_edit_and_one_by_the_bot_does_not() {
    let mut player = Player::at_blank();
    player.use_buttons(&["Items", "Exit"]);
    player.drag(&[[5, 6]]);
    player.use_buttons(&["Level", "Objective more", "Objective more", "Bot"]);
    assert_eq!(player.screen(), "bot-trying");
    player.until("editor");
    player.assert_reads("The bot won in");
    assert_eq!(player.editor().best_win, None);
    player.choose(&["Play"]);
    player.win();
    let ticks = player.game.battle().ticks();
    player.choose(&["Edit"]);
    assert_eq!(player.editor().best_win, Some(ticks));
    player.shortcut(KeyCode::Z);
    assert_eq!(player.editor().best_win, None);
}

#[test]
fn a_mirrored_arena_is_tried_against_bots() {
    let mut player = Player::at_blank();
    player.use_buttons(&["Erase"]);
    player.drag(&[[3, 6], [18, 5]]);
    player.use_buttons(&["Brush", "Mirror", "Mirror", "Mirror", "Mirror"]);
    player.drag(&[[7, 3], [8, 3]]);
    player.use_buttons(&["Tanks"]);
    player.drag(&[[4, 3]]);
    player.use_buttons(&["Items", "Gate"]);
    player.drag(&[[9, 3]]);
    player.use_buttons(&["Switch"]);
    player.drag(&[[2, 4]]);
    player.drag(&[[2, 4], [9, 3]]);
    assert_eq!(player.draft().wires().len(), 4);
    player.use_buttons(&["Level", "Objective less"]);
    assert_eq!((player.count("Wall"), player.game.battle().level.objective), (8, Objective::Versus));
    for (button, people) in [("Play", 1), ("Bot", 0)] {
        player.choose(&[button]);
        assert_eq!((player.game.battle().sim.seats().len(), player.game.battle().people()), (4, people));
        player.press(KeyCode::Escape);
    }
}

#[test]
fn a_gamepad_moves_a_cursor_that_paints_and_presses_buttons() {
    let mut player = Player::at_blank();
    player.press_button(Button::South);
    assert_eq!(player.count("Wall"), 1);
    player.hold_button(Some(Button::South));
    player.set_pad(1, Some(Pad { left: Vec2::X, buttons: 1, ..Pad::default() }));
    player.wait(0.25);
    player.hold_button(None);
    player.send(&[]);
    assert!(player.count("Wall") > 3);
    player.press_button(Button::West);
    assert_eq!(player.count("Wall"), 1);
    // Play is in the top right corner.
    player.set_pad(1, Some(Pad { left: vec2(0.7, -0.7), ..Pad::default() }));
    player.wait(2.0);
    player.press_button(Button::South);
    player.until("playing");
    player.press_button(Button::Start);
    assert_eq!(player.screen(), "editor");
}

#[test]
fn the_field_shows_a_shot_from_any_spot_and_sight_until_that_is_turned_off() {
    let mut player = Player::at_blank();
    let seen = |player: &Player| player.editor().viewpoint(Viewpoint::still(player.game.battle().camera));
    player.use_buttons(&["Shot"]);
    player.drag(&[[8, 8], [12, 4]]);
    let shot = seen(&player).shot.unwrap();
    assert!(shot.position.distance(vec2(8.5, 8.5)) < 0.01 && (shot.turret.to_degrees() + 45.0).abs() < 0.1);
    assert!(seen(&player).fields_of_view && !player.draft().can_undo());
    player.use_buttons(&["Sight", "Brush"]);
    assert!(seen(&player).shot.is_none() && !seen(&player).fields_of_view);
}

#[test]
fn a_remix_is_a_copy_of_the_level_on_the_field() {
    let mut player = Player::at_title();
    player.choose(&["Trials", "Bank Shot", "Pause", "Remix"]);
    assert_eq!((player.screen(), &*player.draft().title()), ("editor", "Bank Shot remix"));
}

#[test]
fn whatever_a_clumsy_hand_does_is_whole_steps_that_undo_to_the_blank() {
    use KeyCode::*;
    const KEYS: [KeyCode; 18] = [B, B, L, X, F, E, I, V, V, G, M, T, R, H, C, Delete, J, N];
    for seed in 0..2 {
        let (mut player, mut dice) = (Player::at_blank(), fastrand::Rng::with_seed(seed));
        let blank = player.draft().text();
        for _ in 0..300 {
            let mut place = || player.cell([dice.i32(-1..23), dice.i32(-1..13)]);
            let (mut from, to) = (place(), place());
            let things = player.draft().things();
            if let Some(thing) = dice.choice(&things).filter(|_| dice.bool()) {
                from = player.cell(thing.at.as_ivec2().into());
            }
            let widget = dice.choice(&player.game.ui.widgets).unwrap().label.clone();
            match dice.u8(..12) {
                0..3 if !["Back", "Play", "Bot", "Share"].contains(&&*widget) => {
                    player.use_buttons(&[&widget])
                }
                3..5 => player.drag_through(FINGERS[0], &[from, to]),
                5..7 => player.click_at(MOUSE, from),
                7 => player.send(&[Event::Down(MOUSE, from), Event::MouseMoved(to)]),
                8 => player.send(&[Event::Down(FINGERS[1], to), Event::Up(MOUSE, to)]),
                9 => player.shortcut([Z, Y, V, A][dice.usize(..4)]),
                10 => player.send(&[Event::LetGo]),
                _ => player.press(KEYS[dice.usize(..KEYS.len())]),
            }
            while player.screen() != "editor" {
                player.press(Escape);
            }
            let is_at_rest = player.game.devices.pointers.iter().all(|pointer| pointer.lifted);
            assert!(!is_at_rest || !player.draft().is_mid_step(), "seed {seed}: it would never be saved");
        }
        player.send(&[Event::LetGo]);
        assert_ne!(player.draft().text(), blank);
        let draft = &mut player.game.editor.as_mut().unwrap().draft;
        while draft.undo() {}
        assert_eq!(draft.text(), blank, "seed {seed}");
    }
}
