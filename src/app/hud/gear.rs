//! The flare, the headlights and the call to a mate that is away, under the squad's cards. A touch screen's
//! own buttons show the first two, and so do the cards when several share the screen.

use super::{PLATE, bar};
use crate::app::battle::Battle;
use crate::app::input::{Action, Bindings, Device, Devices};
use crate::app::ui::{Align, CREAM, GOLD, MIST, Ui};
use glam::vec2;
use macroquad::math::Rect;

pub fn show(battle: &Battle, devices: &Devices, keys: &Bindings, ui: &mut Ui) {
    if devices.last_used == Device::Touch || battle.people() != 1 {
        return;
    }
    let lights =
        if battle.sim.headlights(battle.own.start) { ("Lights on", 1.0) } else { ("Lights off", 0.0) };
    let gear = [
        (
            Action::Flare,
            "B",
            "icon_flare",
            ("Flare", battle.flare_readiness(battle.own.start).unwrap_or(0.0)),
        ),
        (Action::Lights, "Up", "icon_headlights", lights),
        (Action::Follow, "Y", "icon_escort", ("Follow me", 1.0)),
    ];
    let is_of_use =
        |action| if action == Action::Follow { battle.has_mate_away() } else { battle.offers(action) };
    let top = 8.0 + 42.0 * battle.sim.squad().len() as f32;
    for (index, (action, button, icon, (name, full))) in
        gear.into_iter().filter(|(action, ..)| is_of_use(*action)).enumerate()
    {
        let control = if devices.last_used == Device::Keyboard {
            devices.labels.of(keys.key(action))
        } else {
            button.into()
        };
        let width = ui.sketch.width(name, 13.0) + ui.sketch.width(&control, 13.0) + 52.0;
        let area = Rect::new(8.0, top + 32.0 * index as f32, width.max(140.0), 28.0);
        let (y, ink) = (area.center().y, if full < 1.0 { MIST } else { CREAM });
        ui.sketch.rounded(area, 14.0, PLATE);
        ui.sketch.icon(icon, vec2(27.0, y), 18.0, if full < 1.0 { MIST } else { GOLD });
        let end = 42.0 + ui.sketch.text(name, vec2(42.0, y), 13.0, ink, Align::Left);
        if action == Action::Flare && full < 1.0 {
            bar(Rect::new(end + 8.0, y - 3.0, area.right() - end - 20.0, 6.0), full, GOLD, ui);
        } else {
            ui.sketch.text(&control, vec2(area.right() - 12.0, y), 13.0, GOLD, Align::Right);
        }
    }
}
