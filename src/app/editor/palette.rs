//! The palette: a tab for each group, and a picture for each paint and thing.

use super::Editor;
use super::bars::face;
use super::icons;
use super::layout::Grid;
use crate::app::ui::{Align, CREAM, GOLD, NIGHT, SLATE, Shape, Ui, grown};
use crate::document::Group;
use crate::level::classes::{ClassId, ClassSpec};
use glam::vec2;
use image::{RgbaImage, imageops};
use macroquad::color::{Color, WHITE};
use macroquad::math::Rect;
use std::rc::Rc;

const TABS: [(&str, &[Group]); 4] = [
    ("Land", &[Group::Cover, Group::Terrain]),
    ("Tanks", &[Group::Tanks]),
    ("Things", &[Group::Devices]),
    ("Decor", &[Group::Scenery]),
];

#[derive(Default)]
pub struct Palette {
    /// An entry on the open page. `None` is the entry in hand.
    shown: Option<usize>,
    /// By entry, once it has been shown: its tile, cut to what is drawn.
    pictures: Vec<Option<Rc<RgbaImage>>>,
}

impl Palette {
    pub fn turn_to(&mut self, entry: usize) {
        self.shown = Some(entry);
    }
}

/// The colour in which Tiled draws the class.
pub fn color_of(class: Option<&ClassSpec>) -> Color {
    class.and_then(|class| u32::from_str_radix(&class.colour[1..], 16).ok()).map_or(WHITE, Color::from_hex)
}

/// The sprite for a thing that has no picture.
pub fn emblem(class: Option<&ClassSpec>) -> &'static str {
    match class.map(|class| class.id) {
        Some(ClassId::Light) => "icon_bulb",
        Some(ClassId::Alarm) => "icon_alert",
        Some(ClassId::Ending) => "icon_flag",
        Some(ClassId::Hint) => "icon_search",
        _ => "marker",
    }
}

fn cropped(pixels: &RgbaImage) -> Option<Rc<RgbaImage>> {
    let drawn = pixels.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 16).map(|(x, y, _)| [x, y, x, y]);
    let [left, top, right, bottom] =
        drawn.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
    Some(Rc::new(imageops::crop_imm(pixels, left, top, right - left + 1, bottom - top + 1).to_image()))
}

impl Editor {
    fn entries_of(&self, groups: &[Group]) -> Vec<usize> {
        let entries = self.draft.entries();
        groups
            .iter()
            .flat_map(|group| (0..entries.len()).filter(|entry| entries[*entry].group == *group))
            .collect()
    }

    /// So many places from the entry in hand, in the order of the tabs.
    pub(super) fn entry_after(&self, places: isize) -> usize {
        let all = TABS.map(|(_, groups)| self.entries_of(groups)).concat();
        let index = all.iter().position(|entry| *entry == self.entry).unwrap_or(0);
        all[(index as isize + places).rem_euclid(all.len() as isize) as usize]
    }

    pub(super) fn show_entry(&mut self, entry: usize, area: Rect, opacity: f32, ui: &mut Ui) {
        self.palette.pictures.resize(self.draft.entries().len(), None);
        let picture = &mut self.palette.pictures[entry];
        *picture = picture.take().or_else(|| cropped(self.draft.pixels(entry)?));
        if let Some(picture) = picture {
            return ui.sketch.mark(Shape::Picture(picture.clone()), area, WHITE.with_alpha(opacity));
        }
        let class = self.draft.entries()[entry].class;
        ui.sketch.rounded(area, 6.0, color_of(class).with_alpha(0.55 * opacity));
        ui.sketch.icon(emblem(class), area.center(), 0.6 * area.h, WHITE.with_alpha(opacity));
    }

    pub(super) fn show_palette(&mut self, area: Rect, wheel: i32, ui: &mut Ui) {
        let shown = self.palette.shown.unwrap_or(self.entry);
        let open = TABS.iter().position(|(_, groups)| groups.contains(&self.draft.entries()[shown].group));
        let tabs = Grid::new(area, vec2(area.w / TABS.len() as f32 - 0.1, 42.0));
        for (index, (name, groups)) in TABS.into_iter().enumerate() {
            let Some(&first) = self.entries_of(groups).first() else { continue };
            let (tab, is_open) = (tabs.place(index), open == Some(index));
            let button = face(tab, name, is_open.then_some(CREAM), ui);
            ui.sketch.text(name, tab.center(), 13.0, button.ink, Align::Centre);
            if button.chosen && !is_open {
                self.take_entry(first);
            }
        }
        let entries = self.entries_of(TABS[open.unwrap_or(0)].1);
        let grid = Grid::new(tabs.below(TABS.len(), area), vec2(47.0, 47.0));
        let pages: Vec<_> = entries.chunks(grid.on_a_page(entries.len())).collect();
        let page = pages.iter().position(|page| page.contains(&shown)).unwrap_or(0);
        for (index, &entry) in pages[page].iter().enumerate() {
            let (place, name) = (grid.place(index), self.draft.entries()[entry].name.clone());
            let is_hovered = ui.widgets.len() == ui.focus;
            let rim = if entry == self.entry {
                GOLD
            } else if is_hovered {
                CREAM
            } else {
                NIGHT
            };
            ui.sketch.rounded(grown(place, -1.0), 9.0, rim);
            ui.sketch.glossy(grown(place, if entry == self.entry { -4.0 } else { -2.5 }), 7.0, SLATE, 0.3);
            self.show_entry(entry, grown(place, -6.0), 1.0, ui);
            if ui.hotspot(place, &name) {
                self.take_entry(entry);
            } else if is_hovered && entry != self.entry {
                self.help = Some(name);
            }
        }
        if pages.len() > 1 {
            let place = grid.place(grid.on_a_page(entries.len()));
            let turns = wheel + i32::from(face(place, "More", None, ui).chosen);
            icons::ONWARD.draw(&mut ui.sketch, place.center() - vec2(0.0, 8.0), 17.0, CREAM);
            let count = format!("{}/{}", page + 1, pages.len());
            ui.sketch.text(&count, place.center() + vec2(0.0, 12.0), 13.0, CREAM, Align::Centre);
            if turns != 0 {
                self.palette.turn_to(pages[(page as i32 + turns).rem_euclid(pages.len() as i32) as usize][0]);
            }
        }
    }
}
