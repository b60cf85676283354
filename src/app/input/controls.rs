//! What the player means, in the terms of the rules.

use super::{Action, Bindings, Button, Device, Devices, Thumbs, TouchButton};
use crate::app::battle::Battle;
use crate::app::ui::Ui;
use crate::sim::{Command, Order, Pose, Spotted, TankId, Team};
use crate::view::tank_at;
use glam::{Vec2, vec2};
use macroquad::input::{KeyCode, MouseButton, is_key_down, is_mouse_button_down};

/// An aiming thumb that is pushed further than this also fires.
const TRIGGER_PUSH: f32 = 0.7;
/// A stick that points within this many radians of a spotted enemy in range points at it.
const ASSIST_ANGLE: f32 = 0.12;
/// Tiles.
const ASSIST_RANGE: f32 = 9.0;
const STICK_CURSOR: std::ops::Range<f32> = 2.0..5.5;
const FINGER_SLACK: f32 = 0.4;

#[derive(Default)]
pub struct Controls {
    pub hovered: Option<TankId>,
    /// Where the reticle is, in tiles.
    pub cursor: Option<Vec2>,
    pub thumbs: Thumbs,
    /// The next tap gives an order.
    pub ordering: bool,
    /// The left button went down on the field, not on a tank or the HUD.
    trigger_held: bool,
    /// From the tank to where a stick last aimed, in tiles.
    stick_aim: Option<Vec2>,
}

impl Controls {
    /// Brings `battle.input` up to date. Presses that no tick has used yet stay in it.
    pub fn read(&mut self, devices: &Devices, keys: &Bindings, ui: &Ui, battle: &mut Battle) {
        self.thumbs.update(devices, ui);
        let Some(leader) = battle.leader() else {
            return;
        };
        let held = |action| is_key_down(keys.key(action)) || devices.key(keys.key(action));
        let pressed = |action, button| devices.key(keys.key(action)) || devices.button(button);
        let touched = |button| self.thumbs.pressed == Some(button);

        let way = |action, arrow| f32::from(held(action) || is_key_down(arrow));
        let across = way(Action::Right, KeyCode::Right) - way(Action::Left, KeyCode::Left);
        let down = way(Action::Down, KeyCode::Down) - way(Action::Up, KeyCode::Up);
        let drive = vec2(across, down) + devices.pad.left + self.thumbs.push(0);
        let mine = pressed(Action::Mine, Button::LeftTrigger)
            || devices.button(Button::West)
            || touched(TouchButton::Mine);
        let switch = pressed(Action::Switch, Button::LeftBumper) || touched(TouchButton::Switch);
        let mut fire = held(Action::Fire) || self.thumbs.push(1).length() > TRIGGER_PUSH;
        fire |= devices.pad.is_down(Button::RightTrigger) || devices.pad.is_down(Button::RightBumper);
        self.ordering ^= touched(TouchButton::Order);

        self.aim(devices, leader, battle);
        fire |= self.click(devices, ui, battle);
        self.tap(battle);
        let number = [KeyCode::Key1, KeyCode::Key2, KeyCode::Key3]
            .into_iter()
            .zip(0..)
            .find(|(key, _)| devices.key(*key));
        let chosen = number.map(|(_, slot)| slot).or(battle.sim.next_slot().filter(|_| switch));
        battle.input.select = chosen.or(battle.input.select);
        if pressed(Action::Follow, Button::North) {
            battle.input.order = Some(Order::Follow);
        } else if let Some(cursor) = self.cursor.filter(|_| pressed(Action::Order, Button::South)) {
            battle.input.order = Some(order_at(battle, cursor, 0.0));
        }

        let aim = self.cursor.map(|cursor| (cursor - leader.position).to_angle());
        let waiting = battle.input.command;
        battle.input.command = Command::new(drive, aim, fire || waiting.fire, mine || waiting.mine);
        battle.camera_held &= drive == Vec2::ZERO && battle.input.select.is_none();
    }

    fn aim(&mut self, devices: &Devices, leader: Pose, battle: &Battle) {
        let stick = devices.pad.right + self.thumbs.push(1);
        if let Some(direction) = stick.try_normalize() {
            let reach = STICK_CURSOR.start
                + (STICK_CURSOR.end - STICK_CURSOR.start) * stick.length().min(1.0).powi(2);
            let reach = self
                .stick_aim
                .map_or(reach, |before| reach.max(before.length().min(STICK_CURSOR.end) - 0.03));
            self.stick_aim = Some(assisted(battle, leader.position, direction).unwrap_or(direction * reach));
        }
        self.cursor = match devices.last_used {
            Device::Keyboard => devices.mouse.is_finite().then(|| battle.to_field(devices.mouse)),
            Device::Gamepad | Device::Touch => self.stick_aim.map(|offset| leader.position + offset),
        };
        self.hovered = self.cursor.and_then(|cursor| tank_at(&battle.sim, cursor, 0.0)).map(|(id, ..)| id);
    }

    /// Returns whether the mouse is firing.
    fn click(&mut self, devices: &Devices, ui: &Ui, battle: &mut Battle) -> bool {
        self.trigger_held &= is_mouse_button_down(MouseButton::Left);
        for (button, pixel) in devices.clicks.iter().filter(|(_, pixel)| !ui.covers(*pixel)) {
            let point = battle.to_field(*pixel);
            match (button, tank_at(&battle.sim, point, 0.0)) {
                (MouseButton::Left, Some((.., Some(slot)))) => battle.input.select = Some(slot),
                (MouseButton::Left, _) => self.trigger_held = true,
                (MouseButton::Right, _) => battle.input.order = Some(order_at(battle, point, 0.0)),
                _ => {}
            }
        }
        self.trigger_held
    }

    /// A tap selects a tank of the squad. On an enemy or the selected tank it is an order, and on
    /// the ground too once the order button has been pressed.
    fn tap(&mut self, battle: &mut Battle) {
        let Some(point) = self.thumbs.tap.map(|pixel| battle.to_field(pixel)) else {
            return;
        };
        let ordering = std::mem::take(&mut self.ordering);
        match tank_at(&battle.sim, point, FINGER_SLACK) {
            Some((id, _, Some(slot))) if Some(id) != battle.sim.selected() && !ordering => {
                battle.input.select = Some(slot)
            }
            None if !ordering => {}
            _ => battle.input.order = Some(order_at(battle, point, FINGER_SLACK)),
        }
    }
}

fn order_at(battle: &Battle, point: Vec2, slack: f32) -> Order {
    match tank_at(&battle.sim, point, slack) {
        Some((enemy, Team::Enemy, _)) => Order::Attack(enemy),
        Some((friend, ..)) if Some(friend) == battle.sim.selected() => Order::Follow,
        _ => Order::GoTo(point.into()),
    }
}

/// The offset of the spotted enemy that a stick most nearly points at.
fn assisted(battle: &Battle, from: Vec2, direction: Vec2) -> Option<Vec2> {
    let mut enemies = battle.sim.world().query::<(&Pose, &Spotted)>();
    let offsets = enemies.iter().filter(|(_, spotted)| spotted.now).map(|(pose, _)| pose.position - from);
    let miss = |offset: &Vec2| direction.angle_between(*offset).abs();
    offsets
        .filter(|offset| offset.length() < ASSIST_RANGE && miss(offset) < ASSIST_ANGLE)
        .min_by(|a, b| miss(a).total_cmp(&miss(b)))
}
