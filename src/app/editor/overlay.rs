//! What the editor draws over the map: the grid, whatever has no picture, the selection, and the problems.

use super::gestures::{Deed, Knob};
use super::lens::{cell_of, corners};
use super::links::can_wire;
use super::palette::{color_of, show_emblem};
use super::{Editor, Errand, NOTE_TIME, Tool, icons};
use crate::app::ui::{Align, CORAL, CREAM, GOLD, INK, LEADING, NIGHT, SKY, SLATE, Shape, Ui, grown, square};
use crate::document::{Area, Item, Mirror};
use crate::level::Severity;
use crate::level::classes::ClassId;
use glam::{IVec2, Vec2, vec2};
use macroquad::color::{Color, WHITE};
use macroquad::math::Rect;

const AXIS: Color = Color::from_hex(0x3d9bff).with_alpha(0.7);
const ROUTE: Color = Color::from_hex(0xff8a2e);
/// Units across a cell, below which there is no grid.
const LEAST_GRID: f32 = 12.0;
/// How many problems are put into words at once.
const MOST_NOTES: usize = 3;
const NOTE_WIDTH: f32 = 290.0;

/// Lines with a dark edge, which show on sand as at night.
fn cable(points: &[Vec2], width: f32, color: Color, ui: &mut Ui) {
    for (width, color) in [(width + 2.5, INK), (width, color)] {
        points.windows(2).for_each(|pair| ui.sketch.stroke(pair[0], pair[1], width, color));
    }
}

fn frame(area: Rect, color: Color, ui: &mut Ui) {
    let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO];
    cable(&corners.map(|corner| area.point() + corner * area.size()), 2.0, color, ui);
}

fn arrow(from: Vec2, to: Vec2, color: Color, ui: &mut Ui) {
    let (along, tip) = ((to - from).normalize_or_zero() * 8.0, from.lerp(to, 0.6));
    cable(
        &[from, tip, tip - along + along.perp() * 0.7, tip, tip - along - along.perp() * 0.7, tip, to],
        2.5,
        color,
        ui,
    );
}

fn stud(centre: Vec2, radius: f32, color: Color, ui: &mut Ui) {
    ui.sketch.disc(centre, radius + 1.5, INK);
    ui.sketch.disc(centre, radius, color);
}

impl Editor {
    pub(super) fn show_overlay(&mut self, ui: &mut Ui) {
        self.show_grid(ui);
        self.things.iter().for_each(|item| self.show_item(item, ui));
        for (cause, waiter) in
            self.wires.iter().filter_map(|(cause, waiter)| self.item(*cause).zip(self.item(*waiter)))
        {
            let [from, to] = [cause.at, waiter.at].map(|end| self.lens.to_screen(end));
            arrow(from, to, GOLD, ui);
            stud(from, 3.5, GOLD, ui);
        }
        self.show_selection(ui);
        self.show_cursor(ui);
        self.show_knobs(ui);
        self.show_problems(ui);
    }

    fn show_grid(&self, ui: &mut Ui) {
        let (area, view, whole) = (self.draft.area(), self.layout.view, ui.whole());
        let map = self.lens.rect(corners(area));
        let Some(seen) = map.intersect(view) else { return };
        let (right, bottom) = (seen.right(), seen.bottom());
        let beyond = [
            Rect { h: seen.y, ..whole },
            Rect { w: seen.x, ..whole },
            Rect { y: bottom, h: whole.h - bottom, ..whole },
            Rect { x: right, w: whole.w - right, ..whole },
        ];
        beyond.into_iter().for_each(|side| ui.sketch.mark(Shape::Fill, side, NIGHT));
        let thickness = (0.6 * ui.sketch.pixels).ceil() / ui.sketch.pixels;
        if self.lens.cell().x >= LEAST_GRID {
            let [first, last] =
                [seen.point(), seen.point() + seen.size()].map(|end| cell_of(self.lens.to_map(end)));
            let at = |index: i32| self.lens.to_screen(Vec2::splat(index as f32));
            let upright = (first.x + 1..=last.x).map(|x| Rect { x: at(x).x, w: thickness, ..seen });
            let level = (first.y + 1..=last.y).map(|y| Rect { y: at(y).y, h: thickness, ..seen });
            upright.chain(level).for_each(|line| ui.sketch.mark(Shape::Fill, line, INK.with_alpha(0.1)));
        }
        let (middle, mirror, map) = (map.center(), self.draft.mirror, map.intersect(whole).unwrap_or(seen));
        if matches!(mirror, Mirror::LeftRight | Mirror::Quarters) {
            ui.sketch.stroke(middle.with_y(map.y), middle.with_y(map.bottom()), 2.0, AXIS);
        }
        if matches!(mirror, Mirror::TopBottom | Mirror::Quarters) {
            ui.sketch.stroke(middle.with_x(map.x), middle.with_x(map.right()), 2.0, AXIS);
        }
        if mirror == Mirror::Opposite {
            stud(middle, 11.0, SKY, ui);
            icons::TURN.draw(&mut ui.sketch, middle, 14.0, INK);
        }
    }

    fn box_of(&self, item: &Item) -> Rect {
        self.lens.rect([item.bounds.min, item.bounds.max])
    }

    /// Routes, zones and whatever else the game does not draw.
    fn show_item(&self, item: &Item, ui: &mut Ui) {
        let (area, color) = (self.box_of(item), color_of(item.class));
        if !grown(area, 20.0).overlaps(&self.layout.view) {
            return;
        }
        let ends = item.points.first().filter(|_| item.is_looped);
        let points: Vec<_> =
            item.points.iter().chain(ends).map(|point| self.lens.to_screen(*point)).collect();
        if item.class.is_none() {
            points.windows(2).for_each(|leg| arrow(leg[0], leg[1], ROUTE, ui));
            points.iter().for_each(|point| stud(*point, 3.5, ROUTE, ui));
            return;
        }
        if item.is_zone {
            ui.sketch.mark(Shape::Fill, area, color.with_alpha(0.16));
            frame(area, color, ui);
        }
        let class = item.class.map(|class| class.id);
        let is_unseen =
            matches!(class, Some(ClassId::Ending | ClassId::Alarm | ClassId::Hint | ClassId::Trigger));
        if is_unseen || class == Some(ClassId::Light) && !item.has_tile {
            let radius = if self.lens.cell().x < 24.0 { 8.0 } else { 12.0 };
            show_emblem(item.class, self.lens.to_screen(item.at), radius, ui);
        }
    }

    fn show_selection(&self, ui: &mut Ui) {
        let gesture = self.gesture.as_ref().filter(|gesture| gesture.has_moved);
        let framed = gesture.filter(|gesture| gesture.deed == Deed::Frame);
        let framed = framed.map(|gesture| Area::between(cell_of(gesture.from), cell_of(gesture.to)));
        if let Some(area) = framed.or(self.selection.area) {
            ui.sketch.mark(Shape::Fill, self.lens.rect(corners(area)), WHITE.with_alpha(0.15));
            return frame(self.lens.rect(corners(area)), WHITE, ui);
        }
        for item in self.selection.things.iter().filter_map(|thing| self.item(*thing)) {
            frame(grown(self.box_of(item), 2.0), WHITE, ui);
        }
        let Some(held) = self.selected() else { return };
        let is_carried = gesture.is_some_and(|gesture| gesture.deed == Deed::Move);
        let is_offered = |other: &&Item| match self.errand {
            Some(Errand::Wire(_)) => can_wire(held, other) || can_wire(other, held),
            _ => is_carried && held.facing.is_none() && can_wire(held, other),
        };
        for other in self.things.iter().filter(is_offered) {
            frame(square(self.lens.to_screen(other.at), self.lens.cell().x), GOLD, ui);
        }
    }

    /// The cell under a mouse, with what would be put there.
    fn show_cursor(&mut self, ui: &mut Ui) {
        let is_free = |hover: Vec2| self.knob_at(hover).is_none() && !ui.covers(hover * ui.sketch.pixels);
        let Some(point) =
            self.pointed_at().filter(|_| self.gesture.is_none() && self.hand.hover.is_some_and(is_free))
        else {
            return;
        };
        let cell = cell_of(point);
        let area = self.lens.rect(corners(Area::between(cell, cell)));
        if let Some(item) =
            self.graspable(point).and_then(|thing| self.item(thing)).filter(|_| self.errand.is_none())
        {
            frame(grown(self.box_of(item), 2.0), SKY, ui);
        } else if self.draft.area().contains(cell)
            && (self.errand.is_some() || !matches!(self.tool, Tool::Select | Tool::Shot))
        {
            if self.errand.is_none() && self.tool == Tool::Brush {
                self.show_entry(self.entry, area, 0.6, ui);
            }
            frame(area, if self.tool == Tool::Eraser { CORAL } else { WHITE }, ui);
        }
    }

    fn show_knobs(&self, ui: &mut Ui) {
        if let (Tool::Shot, Some([muzzle, _])) = (self.tool, self.shot) {
            stud(self.lens.to_screen(muzzle), 4.0, SKY, ui);
        }
        let hovered = self.hand.hover.and_then(|hover| self.knob_at(hover));
        for (knob, at) in self.knobs().into_iter().filter(|(_, at)| self.layout.view.contains(*at)) {
            let color = if hovered == Some(knob) { GOLD } else { CREAM };
            match knob {
                Knob::Edge(way) => {
                    let size = (way.perp().abs() * 44 + way.abs() * 14).as_vec2();
                    let area = Rect::new(at.x - size.x / 2.0, at.y - size.y / 2.0, size.x, size.y);
                    ui.sketch.rounded(area, 7.0, if hovered == Some(knob) { GOLD } else { SLATE });
                    let [out, aside] = [way * 3, way.perp() * 7].map(|step: IVec2| step.as_vec2());
                    for side in [aside, -aside] {
                        ui.sketch.stroke(
                            at + out,
                            at - out + side,
                            2.0,
                            if hovered == Some(knob) { INK } else { CREAM },
                        );
                    }
                }
                Knob::Turn(_) => {
                    stud(at, 10.0, color, ui);
                    icons::TURN.draw(&mut ui.sketch, at, 13.0, INK);
                }
                Knob::Stretch(..) | Knob::Aim => stud(at, 7.0, color, ui),
            }
        }
    }

    /// Each has a mark. As many as have room are put into words, but not while they would hide a stroke.
    fn show_problems(&self, ui: &mut Ui) {
        let (findings, view) = (self.draft.findings(), self.layout.view);
        let color = |severity| if severity == Severity::Error { CORAL } else { GOLD };
        let mark = |at: Vec2| self.lens.to_screen(at) - vec2(0.0, 0.5 * self.lens.cell().y + 6.0);
        for (finding, at) in findings.iter().filter_map(|finding| Some((finding, mark(finding.at?)))) {
            stud(at, 10.0, color(finding.severity), ui);
            icons::EXCLAMATION.draw(&mut ui.sketch, at, 15.0, INK);
        }
        let mut notes: Vec<Rect> = Vec::new();
        let in_turn = findings.iter().cycle().skip(self.problem).take(findings.len());
        for finding in in_turn.take(if self.gesture.is_some() { 0 } else { 4 * MOST_NOTES }) {
            let at = finding.at.map(mark);
            let is_pointed_at = at.zip(self.hand.hover).is_some_and(|(at, hover)| at.distance(hover) < 14.0);
            if self.messages_age > NOTE_TIME && !is_pointed_at {
                continue;
            }
            let width = if at.is_some() { NOTE_WIDTH } else { (view.w - 150.0).min(1.6 * NOTE_WIDTH) };
            let lines = ui.sketch.wrapped(&finding.message, 13.0, width, 6);
            let widest = lines.iter().map(|line| ui.sketch.width(line, 13.0)).fold(0.0, f32::max);
            let size = vec2(widest + 18.0, lines.len() as f32 * 13.0 * LEADING + 10.0);
            // The bottom of the view is for the count, and for a problem that has no place.
            let corner = match at {
                None => vec2(view.x + 68.0, view.bottom() - 6.0 - size.y),
                Some(at) if !grown(view, 12.0).contains(at) => continue,
                Some(at) => {
                    let y = if at.y - 14.0 - size.y > view.y {
                        at.y - 14.0 - size.y
                    } else {
                        at.y + 20.0 + self.lens.cell().y
                    };
                    vec2(at.x - size.x / 2.0, y)
                        .min(view.point() + view.size() - size - vec2(4.0, 58.0))
                        .max(view.point() + 4.0)
                }
            };
            let note = Rect::new(corner.x, corner.y, size.x, size.y);
            let is_in_the_way = self.hand.hover.is_some_and(|hover| note.contains(hover));
            if notes.len() < MOST_NOTES && !is_in_the_way && !notes.iter().any(|other| other.overlaps(&note))
            {
                ui.sketch.rounded(note, 9.0, NIGHT.with_alpha(0.9));
                ui.sketch.lines(&lines, corner + vec2(9.0, 5.0), 13.0, color(finding.severity), Align::Left);
                notes.push(note);
            }
        }
    }
}
