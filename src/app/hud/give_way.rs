//! The HUD gives way to the tanks, so that nothing is fought under it.

use crate::app::battle::Battle;
use crate::app::ui::{Mark, Shape, Ui};
use crate::view::known_tanks;
use glam::Vec2;
use macroquad::math::Rect;

/// Tiles from a tank's edge at which a plate starts to fade, and at which it is as faint as it gets.
const FADE: [f32; 2] = [0.9, 0.2];
/// The opacity that is left to a plate, and to the words and icons on it.
const FAINTEST_PLATE: f32 = 0.25;
const FAINTEST_CONTENT: f32 = 0.55;

/// Where the tanks that this screen knows of are on screen, in the interface's units.
pub struct Tanks {
    /// Each one's centre and radius.
    circles: Vec<(Vec2, f32)>,
    tile: f32,
}

impl Tanks {
    pub fn of(battle: &Battle, ui: &Ui) -> Self {
        let on_screen = |tiles| ui.to_units(battle.to_screen(tiles));
        let tile = on_screen(Vec2::X).distance(on_screen(Vec2::ZERO));
        let circles = known_tanks(&battle.sim, battle.eyes())
            .into_iter()
            .map(|(.., at, radius)| (on_screen(at), radius * tile));
        let circles = circles.filter(|(at, radius)| gap(ui.whole(), *at) < *radius).collect();
        Self { circles, tile }
    }

    /// From 0, if no tank is near an area, to 1, if one is under it.
    pub fn crowding(&self, area: Rect) -> f32 {
        let gaps = self.circles.iter().map(|(at, radius)| (gap(area, *at) - radius) / self.tile);
        ((FADE[0] - gaps.fold(f32::MAX, f32::min)) / (FADE[0] - FADE[1])).clamp(0.0, 1.0)
    }

    /// Fades each plate that has a tank under it, with all that is on that plate.
    pub fn fade(&self, marks: &mut [Mark]) {
        let mut plates: Vec<(Rect, f32)> = Vec::new();
        for mark in marks {
            let plate = plates.iter().find(|(plate, _)| plate.contains(mark.area.center()));
            let (crowding, faintest) = match (plate, &mark.shape) {
                (Some((_, crowding)), _) => (*crowding, FAINTEST_CONTENT),
                (None, Shape::Rounded { .. }) => {
                    let crowding = self.crowding(mark.area);
                    plates.push((mark.area, crowding));
                    (crowding, FAINTEST_PLATE)
                }
                (None, _) => continue,
            };
            mark.color.a *= 1.0 - crowding * (1.0 - faintest);
        }
    }
}

fn gap(area: Rect, point: Vec2) -> f32 {
    point.distance(point.max(area.point()).min(area.point() + area.size()))
}
