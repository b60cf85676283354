//! The form of the selection or of the map. Its rows come from the class table, by the kind of each property.

use super::commands::{Command, OF_SELECTION};
use super::face::face;
use super::layout::Grid;
use super::{Editor, Errand, Panel, icons};
use crate::app::ui::{Align, CREAM, GOLD, MIST, Room, SLATE, Ui, grown};
use crate::document::{Field, Item, ThingId};
use crate::level::EnemyKind;
use crate::level::classes::Kind;
use crate::sim::RULES;
use glam::{IVec2, vec2};
use macroquad::math::Rect;

const HEADING: f32 = 40.0;
/// The width of an arrow's button.
const ARROW: f32 = 42.0;
/// The most characters that can be typed into a text, and into any other value.
const LONGEST_TEXT: usize = 2000;
const LONGEST_VALUE: usize = 200;

/// What the arrows of a colour go through. Any other can be typed.
const COLORS: [(&str, &str); 8] = [
    ("", "Usual"),
    ("#ffffffff", "White"),
    ("#ffffe2b0", "Warm"),
    ("#ffffd038", "Gold"),
    ("#ffff5a4a", "Red"),
    ("#ffc76bff", "Violet"),
    ("#ff5f8cff", "Moonlight"),
    ("#ff5fe08a", "Green"),
];

enum Row<'a> {
    Field(&'a Field),
    /// The map's size along an axis.
    Side(&'static str, IVec2),
}

fn between_arrows(area: Rect) -> Rect {
    Rect { x: area.x + ARROW, w: area.w - 2.0 * ARROW, ..area }
}

/// A label over a value, between arrows if it `has_arrows`. Returns -1 or 1 for an arrow, and 0 for the middle.
fn dial(area: Rect, [label, value]: [&str; 2], is_set: bool, has_arrows: bool, ui: &mut Ui) -> Option<i32> {
    ui.well(grown(area, -2.0));
    let mut chosen = None;
    let sides = [(-1, area.x, icons::BACK, "less"), (1, area.right() - ARROW, icons::ONWARD, "more")];
    for (step, x, icon, word) in sides.into_iter().filter(|_| has_arrows) {
        let arrow = Rect { x, w: ARROW, ..area };
        if face(arrow, &format!("{label} {word}"), None, ui).chosen {
            chosen = Some(step);
        }
        icon.draw(&mut ui.sketch, arrow.center(), 16.0, MIST);
    }
    let middle = if has_arrows { between_arrows(area) } else { area };
    let is_chosen = face(middle, label, None, ui).chosen;
    let (centre, room) = (middle.center(), middle.w - if has_arrows { 4.0 } else { 16.0 });
    ui.sketch.fitted(label, centre - vec2(0.0, 10.0), 13.0, room, MIST, Align::Centre);
    ui.sketch.fitted(
        value,
        centre + vec2(0.0, 8.0),
        15.0,
        room,
        if is_set { GOLD } else { CREAM },
        Align::Centre,
    );
    chosen.or(is_chosen.then_some(0))
}

/// So many steps from `value` among `values`, round and round.
fn cycled(values: &[&str], value: &str, steps: i32) -> String {
    let index = values.iter().position(|other| other.eq_ignore_ascii_case(value.trim())).unwrap_or(0);
    values[(index as i32 + steps).rem_euclid(values.len() as i32) as usize].into()
}

/// The next round number. Below the least, the game chooses again.
fn stepped(value: &str, [least, most]: [f32; 2], finest: f32, way: i32) -> String {
    let Ok(number) = value.trim().parse::<f32>() else {
        return if way > 0 { 1_f32.clamp(least, most) } else { least }.to_string();
    };
    let step = match number + 0.01 * way as f32 {
        _ if most == 360.0 => 15.0,
        _ if most <= 3.0 => finest,
        20.0.. => 5.0,
        _ => 1.0,
    };
    if number <= least && way < 0 {
        return String::new();
    }
    let next = ((number / step + 0.51 * way as f32).round() * step).clamp(least, most);
    ((next * 100.0).round() / 100.0).to_string()
}

/// The value that an arrow gives, if the kind has arrows.
fn after_arrow(field: &Field, way: i32) -> Option<String> {
    Some(match field.kind {
        Kind::Flag => (field.value != "true").to_string(),
        Kind::Choice(choices) => cycled(choices.values, &field.value, way),
        Kind::Colour => cycled(&COLORS.map(|(code, _)| code), &field.value, way),
        Kind::Whole { least, most } => stepped(&field.value, [least as f32, most as f32], 1.0, way),
        Kind::Number { least, most } => stepped(&field.value, [least, most], 0.1, way),
        Kind::Text | Kind::Image | Kind::Object => return None,
    })
}

/// What a tank leaves to the game comes from its kind. The form shows those numbers, and its arrows start from them.
fn fill_in_a_tanks_numbers(fields: &mut [Field]) {
    let value = |name| fields.iter().find(|field| field.name == name).map(|field| field.value.trim());
    if value("speed").is_none() {
        return;
    }
    let is_named = |(name, _): &(&str, _)| value("kind").is_some_and(|kind| kind.eq_ignore_ascii_case(name));
    let spec = RULES.tanks.of_kind(EnemyKind::all().find(is_named).map(|(_, kind)| kind));
    for field in fields.iter_mut().filter(|field| field.value.is_empty()) {
        field.value = match field.name {
            "hp" => spec.hp.to_string(),
            "speed" => spec.speed.to_string(),
            "reload" => spec.reload.to_string(),
            "shells" => spec.shells.to_string(),
            "bounces" => spec.bounces.to_string(),
            "range" => spec.shell_range.to_string(),
            "armour" => (2.0 * spec.armour).to_degrees().round().to_string(),
            _ => continue,
        };
    }
}

impl Editor {
    /// The first of the selected things, if all are of one sort. Its form stands for them all.
    fn alike(&self) -> Option<&Item> {
        let mut items = self.selection.things.iter().filter_map(|thing| self.item(*thing));
        items.next().filter(|first| items.all(|item| item.label() == first.label()))
    }

    /// Sets a property of the map or of every selected thing.
    pub(super) fn set(&mut self, property: &str, value: &str) -> Result<(), String> {
        if self.panel == Panel::Level {
            return self.draft.set(None, property, value);
        }
        self.selection.things.iter().try_for_each(|thing| self.draft.set(Some(*thing), property, value))
    }

    pub(super) fn show_form(&mut self, area: Rect, wheel: i32, ui: &mut Ui) -> Option<Command> {
        let is_level = self.panel == Panel::Level;
        let item = if is_level { None } else { self.alike() };
        let thing = item.map(|item| item.id);
        let heading = match (item, self.selection.things.len()) {
            (None, _) => if is_level { "Level" } else { "Area" }.into(),
            (Some(item), 1) => item.label(),
            (Some(item), count) => format!("{} × {count}", item.label()),
        };
        let close = Rect { x: area.right() - ARROW, w: ARROW, h: HEADING, ..area };
        ui.sketch.fitted(
            &heading,
            vec2(area.x + 8.0, close.center().y),
            18.0,
            area.w - 54.0,
            GOLD,
            Align::Left,
        );
        let mut command = face(close, "Close", Some(SLATE), ui).chosen.then_some(Command::Escape);
        icons::CLOSE.draw(&mut ui.sketch, close.center(), 16.0, CREAM);

        let area = Rect { y: area.y + HEADING, h: area.h - HEADING, ..area };
        let keys: Vec<_> = OF_SELECTION.iter().filter(|key| !is_level && self.can(key.command)).collect();
        let key_grid = Grid::new(area, vec2(48.0, 48.0));
        for (index, key) in keys.iter().enumerate() {
            command = command.or(self.show_key(key, key_grid.place(index), ui));
        }

        let mut fields = if is_level || thing.is_some() { self.draft.form(thing) } else { Vec::new() };
        fill_in_a_tanks_numbers(&mut fields);
        let mut rows: Vec<_> = fields.iter().map(Row::Field).collect();
        if is_level {
            let common = fields.iter().filter(|field| field.is_common).count();
            rows.splice(common..common, [Row::Side("Width", IVec2::X), Row::Side("Height", IVec2::Y)]);
        }
        let grid = Grid::new(key_grid.below(keys.len(), area), vec2(190.0, 47.0));
        let pages: Vec<_> = rows.chunks(grid.on_a_page(rows.len())).collect();
        self.page = self.page.min(pages.len().saturating_sub(1));
        for (index, row) in pages.get(self.page).copied().unwrap_or_default().iter().enumerate() {
            let outcome = match *row {
                Row::Field(field) => self.show_field(thing, field, grid.place(index), ui),
                Row::Side(label, axis) => self.show_side(label, axis, grid.place(index), ui),
            };
            if let Err(why) = outcome {
                self.complain(why);
            }
        }
        if pages.len() > 1 {
            let count = format!("{} of {}", self.page + 1, pages.len());
            let turn = dial(grid.place(grid.on_a_page(rows.len())), ["Page", &count], false, true, ui);
            let turns = wheel + turn.map_or(0, |step| if step < 0 { -1 } else { 1 });
            self.page = (self.page as i32 + turns).rem_euclid(pages.len() as i32) as usize;
        }
        command
    }

    fn show_side(&mut self, label: &str, axis: IVec2, area: Rect, ui: &mut Ui) -> Result<(), String> {
        let mut map = self.draft.area();
        let side = map.size().dot(axis);
        let (mut text, step) = (side.to_string(), dial(area, [label, &side.to_string()], false, true, ui));
        ui.fields.push(between_arrows(area));
        let wanted = match step {
            _ if ui.typed(label, &mut text, Room::Line(4), step == Some(0)) => {
                text.parse().map_err(|_| format!("{label} must be a whole number."))?
            }
            None | Some(0) => return Ok(()),
            Some(step) => side + step,
        };
        map.max += axis * (wanted - side);
        self.cancel_gesture();
        self.resize(map)?;
        self.draft.commit();
        Ok(())
    }

    fn in_words(&self, field: &Field) -> String {
        let value = &*field.value;
        match field.kind {
            Kind::Text | Kind::Image | Kind::Object if value.is_empty() => "None".into(),
            Kind::Flag if !value.is_empty() => if value == "true" { "On" } else { "Off" }.into(),
            Kind::Colour => {
                COLORS.iter().find(|(code, _)| *code == value).map_or(value, |(_, name)| name).into()
            }
            Kind::Object => {
                value.parse().ok().and_then(|id| self.item(id)).map_or(value.into(), |item| item.label())
            }
            _ if value.is_empty() => "Usual".into(),
            _ => value.into(),
        }
    }

    fn show_field(
        &mut self,
        thing: Option<ThingId>,
        field: &Field,
        area: Rect,
        ui: &mut Ui,
    ) -> Result<(), String> {
        let (label, mut text) = (field.label(), field.value.clone());
        let has_arrows = after_arrow(field, 1).is_some();
        let is_link = matches!(field.kind, Kind::Object) && field.is_set;
        let row = if is_link { Rect { w: area.w - ARROW, ..area } } else { area };
        let step = dial(row, [&label, &self.in_words(field)], field.is_set, has_arrows, ui);
        let value = match (field.kind, step, thing) {
            (Kind::Object, Some(_), Some(thing)) => {
                let route = Errand::Route { tank: thing, is_begun: false };
                self.errand = Some(if field.name == "route" { route } else { Errand::Link(field.name) });
                None
            }
            (Kind::Object, ..) if is_link => {
                let clear = Rect { x: row.right(), w: ARROW, ..area };
                let is_chosen = face(clear, &format!("No {}", field.name), None, ui).chosen;
                icons::DELETE.draw(&mut ui.sketch, clear.center(), 18.0, MIST);
                is_chosen.then(String::new)
            }
            (Kind::Flag | Kind::Choice(_), Some(0), _) => after_arrow(field, 1),
            (_, Some(way @ (-1 | 1)), _) => after_arrow(field, way),
            (kind, ..) => {
                let is_prose =
                    matches!(kind, Kind::Text) && (field.name == "text" || field.name.ends_with("briefing"));
                let room = if is_prose { Room::Lines(LONGEST_TEXT) } else { Room::Line(LONGEST_VALUE) };
                if !matches!(kind, Kind::Flag | Kind::Choice(_) | Kind::Object) {
                    ui.fields.push(if has_arrows { between_arrows(row) } else { row });
                }
                ui.typed(&label, &mut text, room, step == Some(0)).then_some(text)
            }
        };
        if let Some(value) = value {
            self.cancel_gesture();
            self.set(field.name, &value)?;
            self.draft.commit();
        }
        Ok(())
    }
}
