//! From one player's actions and pointers to the rules' `Input`.

mod aim;
mod signals;
mod thumbs;

pub use signals::SignalMenu;
pub use thumbs::{STICK_REACH, Thumbs, TouchButton, resting_places};

use super::battle::Battle;
use super::input::{Action, Actions, Device, Devices, PointerId};
use super::ui::Ui;
use crate::sim::{Command, Input, Order, Pose, TankId, Team};
use crate::view::{seat_of, tank_at};
use glam::Vec2;
use macroquad::input::MouseButton;

/// Tiles.
const STICK_CURSOR: std::ops::Range<f32> = 2.0..5.5;
const FINGER_SLACK: f32 = 0.4;

/// The state of one person's controls.
#[derive(Default)]
pub struct Controls {
    /// `None` for someone who plays alone, who may use any device.
    pub device: Option<Device>,
    tank: Option<TankId>,
    pub hovered: Option<TankId>,
    /// Where the reticle is, in tiles.
    pub cursor: Option<Vec2>,
    pub follows_mouse: bool,
    pub thumbs: Thumbs,
    /// An order or a flare, which waits for a tap to say where.
    pub armed: Option<Action>,
    /// The left button went down on the field, not on a tank or the HUD.
    trigger_held: bool,
    /// From the tank to where a stick or the keys last aimed, in tiles.
    stick_aim: Option<Vec2>,
    /// The way that the keys last drove.
    heading: Option<Vec2>,
    by_hand: Option<aim::ByHand>,
    /// Fire was held in the last frame.
    was_firing: bool,
}

impl Controls {
    /// `person` counts from the first at this screen.
    pub fn read(
        &mut self,
        person: usize,
        devices: &Devices,
        ui: &Ui,
        battle: &Battle,
        seconds: f32,
    ) -> Input {
        let (seat, is_new) = (battle.own.start + person, self.tank.is_none());
        (self.device, self.tank) = (battle.party.device(person), battle.sim.seats()[seat]);
        let (actions, mut input) = (devices.actions(self.device), Input::default());
        if self.uses(Device::Touch) {
            self.thumbs.update(&devices.pointers, ui, battle);
        }
        let in_use = battle.party.device_in_use(person, devices);
        self.follows_mouse = in_use == Device::Keyboard && devices.mouse.is_some();
        let Some((own, leader)) = self.tank.zip(battle.pose(seat)) else {
            (self.cursor, self.hovered, self.armed) = (None, None, None);
            return input;
        };
        if is_new && let Some(angle) = battle.opening_aim {
            self.stick_aim = Some(Vec2::from_angle(angle) * STICK_CURSOR.end);
            self.by_hand = (!self.follows_mouse).then_some(aim::ByHand::new(angle, leader.position));
        }
        let way = f32::from(actions.held(Action::AimRight)) - f32::from(actions.held(Action::AimLeft));
        self.by_hand = match in_use {
            Device::Keyboard if devices.mouse_moved => None,
            Device::Keyboard | Device::Arrows => aim::ByHand::after(self.by_hand, way, leader, seconds),
            Device::Gamepad(_) | Device::Touch => None,
        };
        self.follows_mouse &= self.by_hand.is_none();
        self.aim(in_use, devices, &actions, (own, leader), battle);
        let clicked = self.uses(Device::Keyboard) && self.click(devices, ui, battle, &mut input);
        self.arm(battle.flare_readiness(seat) == Some(1.0));
        self.tap(battle, &mut input);

        let pressed = |action| actions.pressed(action) || self.thumbs.pressed.contains(&action);
        for action in &actions.pressed {
            match *action {
                Action::Select(slot) => input.select = Some(slot),
                Action::Flare => {
                    let ahead = leader.position + Vec2::from_angle(leader.turret) * STICK_CURSOR.end;
                    input.command = input.command.lobbing(self.cursor.unwrap_or(ahead));
                }
                Action::Follow => input.order = Some(Order::Follow),
                Action::Order => input.order = self.cursor.map(|cursor| self.order_at(battle, cursor, 0.0)),
                _ => {}
            }
        }
        if pressed(Action::Switch) {
            input.select = battle.sim.slot_after(own);
        }
        if !battle.offers(Action::Order) {
            input.order = None;
        }
        let aim = self.cursor.map(|cursor| (cursor - leader.position).to_angle());
        let is_firing = actions.held(Action::Fire) || self.thumbs.firing || clicked;
        // In a puzzle every shell counts, so a press fires one however long it lasts.
        let was_firing = std::mem::replace(&mut self.was_firing, is_firing);
        let fire = is_firing && !(battle.is_puzzle && was_firing);
        let lob = input.command.lob;
        input.command = Command::new(actions.drive + self.thumbs.push(0), aim, fire, pressed(Action::Mine));
        (input.command.lob, input.lights) = (lob, pressed(Action::Lights));
        input
    }

    pub fn uses(&self, device: Device) -> bool {
        self.device.is_none_or(|own| own == device)
    }

    /// The order and flare buttons each ask for a tap, until they are pressed again.
    fn arm(&mut self, has_flare: bool) {
        for action in [Action::Order, Action::Flare] {
            if self.thumbs.pressed.contains(&action) {
                self.armed = if self.armed == Some(action) { None } else { Some(action) };
            }
        }
        if self.armed == Some(Action::Flare) && !has_flare {
            self.armed = None;
        }
    }

    fn aim(
        &mut self,
        in_use: Device,
        devices: &Devices,
        actions: &Actions,
        (own, pose): (TankId, Pose),
        battle: &Battle,
    ) {
        let (sim, stick) = (&battle.sim, actions.aim + self.thumbs.push(1));
        if let Some(by_hand) = self.by_hand {
            self.stick_aim = Some(Vec2::from_angle(by_hand.angle) * STICK_CURSOR.end);
        } else if let Some(pixel) = self.thumbs.pointed {
            self.stick_aim = Some(battle.to_field(pixel) - pose.position);
        } else if matches!(in_use, Device::Keyboard | Device::Arrows) && !self.follows_mouse {
            let heading =
                actions.drive.try_normalize().or(self.heading).unwrap_or(Vec2::from_angle(pose.hull));
            let target = aim::for_keys(battle, own, pose.position, heading);
            (self.heading, self.stick_aim) = (Some(heading), target.or(Some(heading * STICK_CURSOR.end)));
        } else if let Some(direction) = stick.try_normalize() {
            let reach = STICK_CURSOR.start
                + (STICK_CURSOR.end - STICK_CURSOR.start) * stick.length().min(1.0).powi(2);
            let reach = self
                .stick_aim
                .map_or(reach, |before| reach.max(before.length().min(STICK_CURSOR.end) - 0.03));
            let snapped =
                if battle.is_puzzle { None } else { aim::for_stick(battle, own, pose.position, direction) };
            self.stick_aim = snapped.or(Some(direction * reach));
        }
        self.cursor = if self.follows_mouse {
            devices.mouse.map(|mouse| battle.to_field(mouse))
        } else {
            self.stick_aim.map(|offset| pose.position + offset)
        };
        let hovered = self.cursor.and_then(|cursor| tank_at(sim, battle.eyes(), cursor, 0.0));
        self.hovered = hovered.map(|(id, ..)| id);
    }

    /// Returns whether the mouse is firing.
    fn click(&mut self, devices: &Devices, ui: &Ui, battle: &Battle, input: &mut Input) -> bool {
        let (left, right) = (PointerId::Mouse(MouseButton::Left), PointerId::Mouse(MouseButton::Right));
        self.trigger_held &=
            devices.pointers.iter().any(|click| click.id == left && click.owned && !click.lifted);
        for click in devices.pointers.iter().filter(|click| click.just_landed() && !ui.covers(click.start)) {
            let point = battle.to_field(click.start);
            match tank_at(&battle.sim, battle.eyes(), point, 0.0) {
                Some((tank, _, Some(slot))) if click.id == left && seat_of(&battle.sim, tank).is_none() => {
                    input.select = Some(slot)
                }
                _ if click.id == left => self.trigger_held = true,
                _ if click.id == right => input.order = Some(self.order_at(battle, point, 0.0)),
                _ => {}
            }
        }
        self.trigger_held
    }

    /// A tap selects a tank of the squad. On an enemy or the selected tank it is an order, and on
    /// the ground too once the order button has been pressed. After the flare button, it throws one.
    fn tap(&mut self, battle: &Battle, input: &mut Input) {
        let Some(point) = self.thumbs.tap.map(|pixel| battle.to_field(pixel)) else {
            return;
        };
        let armed = self.armed.take();
        let ordering = armed == Some(Action::Order);
        match tank_at(&battle.sim, battle.eyes(), point, FINGER_SLACK) {
            _ if armed == Some(Action::Flare) => input.command = input.command.lobbing(point),
            Some((id, _, Some(slot))) if Some(id) != self.tank && !ordering => input.select = Some(slot),
            None if !ordering => {}
            _ => input.order = Some(self.order_at(battle, point, FINGER_SLACK)),
        }
    }

    fn order_at(&self, battle: &Battle, point: Vec2, slack: f32) -> Order {
        match tank_at(&battle.sim, battle.eyes(), point, slack) {
            Some((enemy, Team::Enemy, _)) => Order::Attack(enemy),
            Some((friend, ..)) if Some(friend) == self.tank => Order::Follow,
            _ => Order::GoTo(point.into()),
        }
    }
}
