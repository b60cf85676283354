//! A card for each tank of the squad: its health, shells and mines.

use super::PLATE;
use super::give_way::Tanks;
use super::seats::{badge_in_play, lights_tag};
use crate::app::battle::Battle;
use crate::app::ui::{Align, CORAL, CREAM, GOLD, INK, MIST, Ui};
use crate::sim::{Gun, Health, Spec};
use crate::view::{Palette, seat_of};
use glam::{Vec2, vec2};
use macroquad::color::{Color, WHITE};
use macroquad::math::Rect;

const SPENT: Color = WHITE.with_alpha(0.16);

/// Returns the slot of one that was clicked.
pub fn show(battle: &Battle, palette: Palette, tanks: &Tanks, ui: &mut Ui) -> Option<u32> {
    let (sim, mut clicked) = (&battle.sim, None);
    for (id, slot) in sim.squad().iter().zip(0u32..) {
        let area = Rect::new(8.0, 8.0 + 42.0 * slot as f32, 140.0, 38.0);
        let (selected, y) = (battle.selected() == Some(*id), area.center().y);
        let tank = sim.tank(*id).and_then(|entity| sim.world().entity(entity).ok());
        ui.sketch.rounded(area, 19.0, if tank.is_some() { PLATE } else { INK.with_alpha(0.4) });
        if let Some(seat) = seat_of(sim, *id) {
            badge_in_play(seat, vec2(27.0, y), 14.0, battle, palette, ui);
            lights_tag(seat, vec2(27.0, y), battle, ui);
            if let Some(readiness) = battle.flare_readiness(seat) {
                ui.sketch.icon(
                    "icon_flare",
                    vec2(136.0, y),
                    15.0,
                    if readiness < 1.0 { SPENT } else { GOLD },
                );
            }
        } else {
            ui.sketch.disc(vec2(27.0, y), 14.0, if selected { WHITE } else { WHITE.with_alpha(0.14) });
            let ink = if selected { INK } else { MIST };
            ui.sketch.text(&(slot + 1).to_string(), vec2(27.0, y), 18.0, ink, Align::Centre);
        }
        let Some((health, gun)) = tank.and_then(|tank| Some((*tank.get::<&Health>()?, tank.get::<&Gun>()?)))
        else {
            ui.sketch.text("Lost", vec2(50.0, y), 15.0, CREAM, Align::Left);
            continue;
        };
        let shell_color = if gun.rapid > 0.0 { GOLD } else { CREAM };
        HEARTS.show(ui, vec2(55.0, y - 7.0), health.hp, health.max, CORAL);
        // Shells that are counted show what is left in all. Others show how many more can be in the air.
        let at_start = tank.and_then(|tank| tank.get::<&Spec>()?.ammo);
        let (shells, all) = gun.ammo.zip(at_start).unwrap_or((gun.shells, gun.max_shells));
        SHELLS.show(
            ui,
            vec2(52.0, y + 10.0),
            shells,
            all,
            if gun.ammo.is_some() { GOLD } else { shell_color },
        );
        MINES.show(ui, vec2(106.0, y + 10.0), gun.mines, gun.max_mines, GOLD);
        // A card that has faded lets a click through, to fire at whatever is under it.
        if tanks.crowding(area) < 1.0 && ui.hotspot(area, &format!("Tank {}", slot + 1)) {
            clicked = Some(slot);
        }
    }
    clicked
}

/// A row of icons, some of them lit. More than there is room for become one icon and a number.
struct Tally {
    icon: &'static str,
    height: f32,
    spacing: f32,
    most: u32,
}

const HEARTS: Tally = Tally { icon: "icon_heart", height: 18.0, spacing: 17.0, most: 5 };
const SHELLS: Tally = Tally { icon: "icon_shell", height: 13.0, spacing: 9.0, most: 5 };
const MINES: Tally = Tally { icon: "icon_mine", height: 13.0, spacing: 13.0, most: 3 };

impl Tally {
    fn show(&self, ui: &mut Ui, first: Vec2, lit: u32, all: u32, color: Color) {
        for index in 0..if all > self.most { 1 } else { all } {
            let centre = first + vec2(self.spacing * index as f32, 0.0);
            ui.sketch.icon(self.icon, centre, self.height, if index < lit { color } else { SPENT });
        }
        if all > self.most {
            ui.sketch.text(
                &lit.to_string(),
                first + vec2(self.height / 2.0 + 2.0, 0.0),
                13.0,
                CREAM,
                Align::Left,
            );
        }
    }
}
