//! What is drawn over the field while playing.

mod bosses;
mod cards;
mod chips;
mod gear;
mod give_way;
mod hint;
mod news;
mod pointers;
mod prompts;
mod seats;
mod signals;
mod tags;
mod touch;

pub use chips::metal_icon;
pub use hint::HintPlace;
pub use prompts::{Listing, prompts};
pub use seats::seat_badge;

use super::battle::Battle;
use super::controls::{Controls, SignalMenu};
use super::framing::Margins;
use super::input::{Action, Device, Devices};
use super::mode::Mode;
use super::save::Settings;
use super::ui::{Align, CORAL, CREAM, INK, LEAF, Ui, grown};
use crate::net::Signal;
use crate::sim::{Gun, TICK};
use crate::view::Palette;
use give_way::Tanks;
use glam::{Vec2, vec2};
use hint::Place;
use macroquad::color::{Color, WHITE};
use macroquad::math::Rect;

const PLATE: Color = INK.with_alpha(0.85);
/// Seconds for which the controls are listed: in the first mission, and in any other.
const PROMPT_TIME: [f32; 2] = [40.0, 9.0];
/// How far up from the bottom of the screen the sticks and buttons reach.
const TOUCH_HEIGHT: f32 = 358.0;

/// The width of the pause button, and of the one beside it.
const CORNER_BUTTON: f32 = 54.0;

/// What was clicked or tapped.
pub enum Choice {
    Pause,
    Retry,
    Solution,
    /// A slot of the squad.
    Select(u32),
    Warnings,
    WatchNext,
    /// Opens or closes their menu.
    Signals,
    Signal(Signal),
}

pub struct Hud<'a> {
    pub battle: &'a Battle,
    /// Of each person. A replay and a watcher have none.
    pub controls: &'a [Controls],
    pub signals: &'a SignalMenu,
    pub devices: &'a Devices,
    pub settings: &'a Settings,
}

impl Hud<'_> {
    pub fn show(&self, hint_place: &mut HintPlace, ui: &mut Ui) -> Option<Choice> {
        let tanks = Tanks::of(self.battle, ui);
        let (colors, mut selected, mut chip) =
            (palette(self.settings).in_teams(&self.battle.sim), None, None);
        if let Some(rounds) = self.battle.rounds() {
            seats::rounds(rounds, self.battle, colors, ui);
        } else {
            selected = cards::show(self.battle, colors, &tanks, ui).map(Choice::Select);
            gear::show(self.battle, self.devices, &self.settings.keys, ui);
            let below_chips;
            (below_chips, chip) = chips::show(self.battle, self.settings, ui);
            bosses::show(&self.battle.sim, below_chips, colors.enemy.0.into(), ui);
        }
        let paused = match self.battle.mode {
            Mode::Trying { .. } => edit_button(ui),
            _ => corner_button(0, "icon_pause", "Pause", ui),
        };
        let paused = paused.then_some(Choice::Pause);
        let retried = (has_retry_button(self.battle) && corner_button(1, "icon_retry", "Retry", ui))
            .then_some(Choice::Retry);
        let signal = self.signal_menu(ui);
        if !self.controls.is_empty() {
            self.guidance(hint_place, &tanks, ui);
        }
        let watched = self.news(colors, ui);
        tags::names(self.battle, colors, ui);
        tanks.fade(&mut ui.sketch.marks);
        tags::marks(self.battle, colors, ui);
        seats::wrecks(self.battle, colors, ui);
        pointers::show(self.battle, colors, ui);
        self.battle
            .own
            .clone()
            .zip(self.controls)
            .for_each(|(seat, controls)| self.reticle(seat, controls, ui));
        paused.or(retried).or(selected).or(chip).or(signal).or(watched)
    }

    /// The controls, and whatever the level has to say.
    fn guidance(&self, hint_place: &mut HintPlace, tanks: &Tanks, ui: &mut Ui) {
        let by_touch = |(_, controls): &(usize, &Controls)| {
            controls.device.unwrap_or(self.devices.last_used) == Device::Touch
        };
        let toucher = self.battle.own.clone().zip(self.controls).find(by_touch);
        if let Some((_, controls)) = toucher {
            touch::say_how_to_aim(controls, self.battle, ui);
        }
        let narrow = narrow_width(ui);
        let upper = Rect::new((ui.size.x - narrow) / 2.0, 0.0, narrow, ui.size.y / 3.0);
        let above = ui.sketch.marks.iter().filter(|mark| mark.area.overlaps(&upper));
        let top = Place { y: above.map(|mark| mark.area.bottom()).fold(0.0, f32::max) + 8.0, width: narrow };
        let is_first = matches!(self.battle.mode.place(), Some((_, 0)));
        let left = PROMPT_TIME[usize::from(!is_first)] - self.battle.sim.ticks() as f32 * TICK;
        // Beside someone's thumbs there is no room for the others' controls.
        let opacity = if toucher.is_some() && self.controls.len() > 1 { 0.0 } else { left.min(1.0) };
        // A puzzle leaves room for them.
        let opacity = if self.battle.is_puzzle && self.controls.len() == 1 { 1.0 } else { opacity };
        // The menu of signals needs their room, and the hint's.
        let is_signalling = self.signals.opened_by.is_some();
        let opacity = if is_signalling { 0.0 } else { opacity };
        let prompts = prompts(self.battle, self.devices, &self.settings.keys, ui, Listing::Brief(opacity));
        if let Some((seat, controls)) = toucher {
            touch::show(seat, controls, self.battle, ui);
        }
        // On a touch screen, both are clear of the thumbs.
        let places = match toucher {
            Some(_) if ui.is_upright() => [top, Place { y: ui.size.y - TOUCH_HEIGHT, width: narrow }],
            Some(_) => [Place { y: ui.size.y - 10.0, width: narrow }, top],
            None => [Place { y: ui.size.y - 10.0 - prompts, width: ui.size.x - 20.0 }, top],
        };
        let title = self.battle.mode.title(&self.battle.level);
        let (speaker, text) = match (toucher.and_then(|(_, controls)| controls.armed), self.battle.sim.hint())
        {
            _ if is_signalling => return,
            (Some(Action::Flare), _) => ("", "Tap where the flare should land"),
            (Some(_), _) => ("", "Tap where the squad should go"),
            (None, Some(hint)) => (&*hint.speaker, &*hint.text),
            (None, None) if self.battle.mode.is_trial() => (&*title, &*self.battle.level.briefing),
            (None, None) => return,
        };
        hint_place.show(speaker, text, places, tanks, ui);
    }

    fn reticle(&self, seat: usize, controls: &Controls, ui: &mut Ui) {
        let sim = &self.battle.sim;
        let tank = sim.seats()[seat].and_then(|tank| sim.world().entity(sim.tank(tank)?).ok());
        // A stick's reticle keeps by its tank, and would give a hidden one away.
        let is_hidden = !self.battle.knows_of(seat);
        let at = match controls.cursor {
            _ if controls.follows_mouse => self.devices.mouse,
            Some(cursor) if !is_hidden => Some(self.battle.to_screen(cursor)),
            _ => None,
        };
        let Some(at) = at.map(|pixel| ui.to_units(pixel)) else {
            return;
        };
        for shift in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            ui.sketch.icon("reticle", at + shift * 1.2, 32.0, INK);
        }
        let color = match tank.and_then(|tank| tank.get::<&Gun>()) {
            Some(gun) if gun.shells == 0 => CORAL,
            _ if self.controls.len() > 1 => {
                palette(self.settings).in_teams(&self.battle.sim).seats[seat].0.into()
            }
            _ => WHITE,
        };
        ui.sketch.icon("reticle", at, 32.0, color);
    }
}

/// Between the cards and the buttons, or on an upright screen below all of the cards.
fn narrow_width(ui: &Ui) -> f32 {
    ui.size.x - if ui.is_upright() { 16.0 } else { 320.0 }
}

fn has_retry_button(battle: &Battle) -> bool {
    battle.is_puzzle && battle.offers(Action::Retry)
}

/// So many places from the top right corner. Returns whether it was chosen.
fn corner_button(place: u8, icon: &'static str, label: &str, ui: &mut Ui) -> bool {
    let left = ui.size.x - CORNER_BUTTON * f32::from(place + 1);
    let centre = vec2(left + 26.0, 27.0);
    ui.sketch.disc(centre, 19.0, PLATE);
    ui.sketch.icon(icon, centre, 18.0, CREAM);
    ui.hotspot(Rect::new(left, 0.0, CORNER_BUTTON, 50.0), label)
}

/// It has the place of the pause button, and of the editor's Play.
fn edit_button(ui: &mut Ui) -> bool {
    let area = Rect::new(ui.size.x - CORNER_BUTTON, 0.0, CORNER_BUTTON, 50.0);
    ui.sketch.glossy(grown(area, -5.0), 9.0, LEAF, 0.12);
    ui.sketch.text("Edit", area.center(), 15.0, CREAM, Align::Centre);
    ui.hotspot(area, "Edit")
}

/// What a puzzle's map leaves free for the chips above it, and for its line and the controls below.
pub fn margins(battle: &Battle, devices: &Devices, ui: &Ui) -> Margins {
    let line =
        |width| if battle.mode.is_trial() { hint::height(&battle.level.briefing, width, ui) } else { 0.0 };
    let [top, bottom] = match (devices.last_used == Device::Touch, ui.is_upright()) {
        _ if !battle.is_puzzle => return Margins::default(),
        _ if battle.people() == 0 => [50.0, 84.0],
        (true, true) => [100.0 + line(narrow_width(ui)), 160.0],
        (true, false) => [50.0, 10.0 + line(narrow_width(ui))],
        (false, _) => [50.0, 42.0 + line(ui.size.x - 20.0)],
    };
    // At night the flare and the headlights are listed under the card.
    let sides = if battle.sim.is_night() && !ui.is_upright() { 152.0 } else { 0.0 };
    let [top, bottom, sides] = [top, bottom, sides].map(|units| units * ui.sketch.pixels);
    Margins { top, bottom, sides }
}

/// `full` is from 0 to 1.
fn bar(area: Rect, full: f32, color: Color, ui: &mut Ui) {
    ui.sketch.rounded(area, area.h / 2.0, WHITE.with_alpha(0.16));
    ui.sketch.rounded(Rect { w: area.h + (area.w - area.h) * full, ..area }, area.h / 2.0, color);
}

pub fn palette(settings: &Settings) -> Palette {
    if settings.color_blind { Palette::COLOR_BLIND } else { Palette::STANDARD }
}
