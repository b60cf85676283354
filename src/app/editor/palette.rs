//! The palette: a tab for each group, and a picture for each paint and thing.

use super::Editor;
use super::face::face;
use super::icons;
use super::layout::Grid;
use crate::app::ui::{Align, CREAM, DENIM, GOLD, INK, MIST, Shape, Ui, grown};
use crate::document::{Entry, Group};
use crate::level::classes::{ClassId, ClassSpec};
use glam::{Vec2, vec2};
use image::{RgbaImage, imageops};
use macroquad::color::{Color, WHITE};
use macroquad::math::Rect;
use std::rc::Rc;

const TABS: [&str; 4] = ["Land", "Tanks", "Items", "Decor"];
/// These lead their tab, so that a phone has them on its first page.
const LEADERS: [&str; 7] = ["Wall", "Water", "Road", "Crates", "Bushes", "Barrels", "Ice"];
/// The least size of an entry's card, and the size of its name.
const CARD: Vec2 = vec2(69.0, 58.0);
const CAPTION: f32 = 11.0;

/// What a picture and a name do not tell.
const REMARKS: &[(&str, &str)] = &[
    ("Sandbags", "Shells do not bounce off them."),
    ("Bushes", "Tanks drive through them, and hide."),
    ("Water", "It stops tanks, but not shells."),
    ("Sentry", "It stays where it is."),
    ("Gunner", "It drives up and fights."),
    ("Scout", "It is fast, and flanks."),
    ("Sniper", "It banks its shots."),
    ("Sapper", "It lays mines."),
    ("Stalker", "It ambushes from cover."),
    ("Heavy", "Its front is armoured."),
    ("Searchlight", "It has no gun, and raises the alarm."),
    ("Mortar", "It lobs bombs over walls."),
    ("Dug-in", "Shells glance off its plate."),
    ("Decoy", "A dummy. A hit raises the alarm."),
    ("Listener", "It shoots at what it hears."),
    ("Ally", "It is on your side, and drives itself."),
    ("Spawner", "It sends waves of enemies."),
    ("Runaway", "It flees along its route."),
    ("Exit", "For the objectives escape and escort."),
    ("Base", "For the objective defend."),
    ("Switch", "Shoot it or drive over it."),
    ("Toggle", "A switch that works again and again."),
    ("Gate", "A wall that a switch opens."),
    ("Trigger", "Driving in works as a switch."),
    ("Victory", "Wire it to what wins the level."),
    ("Defeat", "Wire it to what loses the level."),
];

pub fn remark(entry: &Entry) -> &'static str {
    REMARKS.iter().find(|(name, _)| *name == entry.name).map_or("", |(_, remark)| remark)
}

fn tab_of(entry: &Entry) -> usize {
    match entry.group {
        Group::Terrain | Group::Cover if entry.is_paint() => 0,
        Group::Tanks => 1,
        Group::Scenery => 3,
        _ => 2,
    }
}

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

/// What stands for a thing that has no picture.
pub fn show_emblem(class: Option<&ClassSpec>, centre: Vec2, radius: f32, ui: &mut Ui) {
    let icon = match class.map(|class| class.id) {
        Some(ClassId::Light) => "icon_bulb",
        Some(ClassId::Alarm) => "icon_alert",
        Some(ClassId::Ending) => "icon_flag",
        Some(ClassId::Hint) => "icon_search",
        _ => "marker",
    };
    ui.sketch.disc(centre, radius + 2.0, color_of(class));
    ui.sketch.disc(centre, radius, INK);
    ui.sketch.icon(icon, centre, 1.4 * radius, WHITE);
}

/// What is drawn of a tile. The face of a wall says more than its top.
fn cropped(pixels: &RgbaImage, is_wall: bool) -> Option<Rc<RgbaImage>> {
    let drawn = pixels.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 16).map(|(x, y, _)| [x, y, x, y]);
    let [left, top, right, bottom] =
        drawn.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
    let top = if is_wall { top.max(bottom.saturating_sub((right - left) * 5 / 4)) } else { top };
    Some(Rc::new(imageops::crop_imm(pixels, left, top, right - left + 1, bottom - top + 1).to_image()))
}

impl Editor {
    fn entries_of(&self, tab: usize) -> Vec<usize> {
        let entries = self.draft.entries();
        let others = (0..entries.len()).filter(|entry| !LEADERS.contains(&&*entries[*entry].name));
        let all = LEADERS.iter().filter_map(|name| self.draft.entry_named(name)).chain(others);
        all.filter(|entry| tab_of(&entries[*entry]) == tab).collect()
    }

    /// So many places from the entry in hand, in the order of the tabs.
    pub(super) fn entry_after(&self, places: isize) -> usize {
        let all = (0..TABS.len()).flat_map(|tab| self.entries_of(tab)).collect::<Vec<_>>();
        let index = all.iter().position(|entry| *entry == self.entry).unwrap_or(0);
        all[(index as isize + places).rem_euclid(all.len() as isize) as usize]
    }

    pub(super) fn show_entry(&mut self, entry: usize, area: Rect, opacity: f32, ui: &mut Ui) {
        self.palette.pictures.resize(self.draft.entries().len(), None);
        let picture = &mut self.palette.pictures[entry];
        *picture = picture
            .take()
            .or_else(|| cropped(self.draft.pixels(entry)?, self.draft.entries()[entry].is_wall()));
        if let Some(picture) = picture {
            return ui.sketch.mark(Shape::Picture(picture.clone()), area, WHITE.with_alpha(opacity));
        }
        let class = self.draft.entries()[entry].class;
        show_emblem(class, area.center(), area.h / 2.0 - 2.0, ui);
    }

    fn show_card(&mut self, entry: usize, area: Rect, ui: &mut Ui) {
        let (name, is_hovered) = (self.draft.entries()[entry].name.clone(), ui.widgets.len() == ui.focus);
        let paint = if is_hovered { CREAM } else { MIST };
        ui.sketch.glossy(grown(area, -1.5), 8.0, if entry == self.entry { GOLD } else { paint }, 0.45);
        let lines = ui.sketch.wrapped(&name, CAPTION, area.w - 4.0, 2);
        let caption = area.bottom() - 4.0 - CAPTION * lines.len() as f32;
        self.show_entry(
            entry,
            Rect::new(area.x + 8.0, area.y + 5.0, area.w - 16.0, caption - area.y - 7.0),
            1.0,
            ui,
        );
        for (row, line) in lines.iter().enumerate() {
            let middle = vec2(area.center().x, caption + CAPTION * (row as f32 + 0.5));
            ui.sketch.text(line, middle, CAPTION, INK, Align::Centre);
        }
        if ui.hotspot(area, &name) {
            self.take_entry(entry);
        } else if is_hovered && entry != self.entry {
            self.help = Some(format!("{name}. {}", remark(&self.draft.entries()[entry])));
        }
    }

    pub(super) fn show_palette(&mut self, area: Rect, wheel: i32, ui: &mut Ui) {
        let shown = self.palette.shown.unwrap_or(self.entry);
        let open = tab_of(&self.draft.entries()[shown]);
        let tabs = Grid::new(area, vec2(area.w / TABS.len() as f32 - 0.1, 40.0));
        for (index, name) in TABS.into_iter().enumerate() {
            let Some(&first) = self.entries_of(index).first() else { continue };
            let button = face(tabs.place(index), name, (open == index).then_some(DENIM), ui);
            ui.sketch.text(name, tabs.place(index).center(), 13.0, button.ink, Align::Centre);
            if button.chosen && open != index {
                self.take_entry(first);
            }
        }
        let (entries, grid) = (self.entries_of(open), Grid::new(tabs.below(TABS.len(), area), CARD));
        let pages: Vec<_> = entries.chunks(grid.on_a_page(entries.len())).collect();
        let page = pages.iter().position(|page| page.contains(&shown)).unwrap_or(0);
        for (index, &entry) in pages[page].iter().enumerate() {
            self.show_card(entry, grid.place(index), ui);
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
