//! What a press on the map does. Each is one step of undo, and can be cancelled without trace.
//!
//! A brush adds to its step as it moves. Most others cancel the step and make it again, which is their preview.

use super::hand::{Press, SLOP};
use super::lens::{Lens, MARGIN, cell_of, corners, middle_of};
use super::links::{can_wire, class_of};
use super::{Editor, Errand, Panel, Tool};
use crate::document::{Area, Item, Selection, ThingId, line};
use crate::level::classes::ClassId;
use glam::{IVec2, Vec2};

/// Units from the middle of a knob within which it is taken.
const KNOB_REACH: f32 = 19.0;
/// Degrees. With Shift, a thing turns by single ones.
const TURN_STEP: f32 = 15.0;

/// Something small to drag.
#[derive(Clone, Copy, PartialEq)]
pub enum Knob {
    Turn(ThingId),
    /// The corner of a zone, with the cell that stays.
    Stretch(ThingId, IVec2),
    /// The side of the map that faces this way.
    Edge(IVec2),
    /// What the shot is aimed at.
    Aim,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Deed {
    Paint,
    Erase,
    /// A line or a rectangle.
    Shape,
    Fill,
    Place,
    Move,
    Frame,
    Pull(Knob),
    Paste,
    /// It acts when it is lifted.
    Tap,
}

pub struct Gesture {
    pub deed: Deed,
    pub has_moved: bool,
    /// In the cells of the map as it was when the press began.
    pub from: Vec2,
    pub to: Vec2,
    /// Whatever decided the last preview. While it stays the same, so does the preview.
    shown: Option<IVec2>,
    /// As they were when the press began.
    selection: Selection,
    lens: Lens,
}

impl Editor {
    pub(super) fn take_presses(&mut self, presses: Vec<Press>, is_fine: bool) {
        if presses.is_empty() {
            self.cancel_gesture();
        }
        for press in presses {
            if press.is_new {
                self.cancel_gesture();
                self.begin(press);
            }
            let Some(mut gesture) = self.gesture.take() else { continue };
            gesture.has_moved |= press.start.distance(press.now) > SLOP;
            let lens =
                if matches!(gesture.deed, Deed::Pull(Knob::Edge(_))) { gesture.lens } else { self.lens };
            let last = gesture.to;
            if gesture.has_moved {
                gesture.to = lens.to_map(press.now);
            }
            if let Err(why) = self.carry_on(&mut gesture, last, is_fine) {
                self.complain(why);
            }
            if press.is_over { self.finish(gesture) } else { self.gesture = Some(gesture) }
        }
    }

    pub(super) fn cancel_gesture(&mut self) {
        if let Some(gesture) = self.gesture.take() {
            self.draft.cancel();
            (self.selection, self.is_stale) = (gesture.selection, true);
            if matches!(gesture.deed, Deed::Pull(Knob::Edge(_))) {
                self.lens = gesture.lens;
            }
        }
    }

    /// Each with its place on the screen.
    pub(super) fn knobs(&self) -> Vec<(Knob, Vec2)> {
        let (lens, mut knobs) = (self.lens, Vec::new());
        if self.errand.is_some() {
            return knobs;
        }
        if let (Tool::Shot, Some([_, target])) = (self.tool, self.shot) {
            knobs.push((Knob::Aim, lens.to_screen(target)));
        }
        match self.selected() {
            Some(zone) if zone.is_zone => knobs.push((
                Knob::Stretch(zone.id, cell_of(zone.bounds.min + 0.5)),
                lens.to_screen(zone.bounds.max),
            )),
            Some(&Item { id, at, facing: Some(facing), .. }) => {
                let arm = Vec2::from_angle(facing.to_radians()) * (0.6 * lens.cell().x + 26.0);
                knobs.push((Knob::Turn(id), lens.to_screen(at) + arm));
            }
            _ => {}
        }
        let map = lens.rect(corners(self.draft.area()));
        let edge = |way: IVec2| (Knob::Edge(way), map.center() + way.as_vec2() * (map.size() + MARGIN) / 2.0);
        knobs.extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(edge));
        knobs
    }

    pub(super) fn knob_at(&self, point: Vec2) -> Option<Knob> {
        let is_on_map = self.draft.area().contains(cell_of(self.lens.to_map(point)));
        let is_hit = |(knob, at): &(Knob, Vec2)| match knob {
            Knob::Edge(_) => !is_on_map && at.distance(point) < 2.0 * KNOB_REACH,
            _ => at.distance(point) < KNOB_REACH,
        };
        self.knobs().into_iter().find(is_hit).map(|(knob, _)| knob)
    }

    fn item_at(&self, point: Vec2) -> Option<&Item> {
        self.item(self.draft.thing_at(point)?)
    }

    /// What a press there would take hold of. Zones and lines are large, so they must be selected first.
    /// A brush takes hold of whatever it would be a mistake to paint over.
    pub(super) fn graspable(&self, point: Vec2) -> Option<ThingId> {
        let item = self.item_at(point).filter(|item| !item.is_zone && item.points.is_empty())?;
        let is_scenery = matches!(class_of(item), None | Some(ClassId::Prop | ClassId::Bush | ClassId::Wall));
        let is_under_brush = item.at.distance(point) < 0.6 && !is_scenery;
        (self.tool == Tool::Select || self.tool == Tool::Brush && is_under_brush).then_some(item.id)
    }

    fn begin(&mut self, press: Press) {
        let from = self.lens.to_map(press.start);
        let holds_zone = |zone: &Item| {
            zone.is_zone && self.lens.rect([zone.bounds.min, zone.bounds.max]).contains(press.start)
        };
        let is_in_area = self.selection.area.is_some_and(|area| area.contains(cell_of(from)));
        let deed = if press.is_second {
            Deed::Erase
        } else if let Some(errand) = &self.errand {
            if matches!(errand, Errand::Paste) { Deed::Paste } else { Deed::Tap }
        } else if let Some(knob) = self.knob_at(press.start) {
            Deed::Pull(knob)
        } else if is_in_area {
            Deed::Move
        } else if let Some(thing) = self.graspable(from) {
            if !self.selection.things.contains(&thing) {
                self.selection = Selection::of(thing);
            }
            Deed::Move
        } else if self.selected().is_some_and(holds_zone) {
            Deed::Move
        } else {
            let was_inspecting = self.panel == Panel::Selection;
            self.deselect();
            match self.tool {
                Tool::Select => Deed::Frame,
                // A click away from a form only closes it.
                _ if was_inspecting => return,
                Tool::Brush if self.draft.entries()[self.entry].is_paint() => Deed::Paint,
                Tool::Brush if !self.draft.area().contains(cell_of(from)) => return,
                Tool::Brush => Deed::Place,
                Tool::Line | Tool::Rectangle => Deed::Shape,
                Tool::Fill => Deed::Fill,
                Tool::Eraser => Deed::Erase,
                Tool::Picker => Deed::Tap,
                Tool::Shot => {
                    let tank = self.item_at(from).filter(|item| item.facing.is_some());
                    let muzzle = tank.map_or(from, |tank| tank.at);
                    self.shot = Some([muzzle, muzzle + 2.0 * Vec2::X]);
                    Deed::Pull(Knob::Aim)
                }
            }
        };
        let (selection, lens) = (self.selection.clone(), self.lens);
        self.gesture = Some(Gesture { deed, has_moved: false, from, to: from, shown: None, selection, lens });
    }

    /// Starts the step again, unless it would come out the same.
    fn redoes(&mut self, gesture: &mut Gesture, deciding: IVec2) -> bool {
        let is_changed = gesture.shown.replace(deciding) != Some(deciding);
        if is_changed {
            self.draft.cancel();
            self.is_stale = true;
        }
        is_changed
    }

    fn carry_on(&mut self, gesture: &mut Gesture, last: Vec2, is_fine: bool) -> Result<(), String> {
        let Gesture { deed, from, to, has_moved, .. } = *gesture;
        let (first, cell) = (cell_of(from), cell_of(to));
        let heading = |at: Vec2| {
            let step = if is_fine { 1.0 } else { TURN_STEP };
            ((to - at).to_angle().to_degrees() / step).round() * step
        };
        match deed {
            Deed::Paint | Deed::Erase if gesture.shown.replace(cell) == Some(cell) => {}
            Deed::Paint => self.draft.paint(self.entry, &line(cell_of(last), cell)),
            Deed::Erase => {
                self.draft.erase(&line(cell_of(last), cell));
                self.is_stale = true;
            }
            Deed::Shape if self.redoes(gesture, cell) => {
                let (area, is_wall) =
                    (Area::between(first, cell), self.draft.entries()[self.entry].is_wall());
                let cells = match self.tool {
                    Tool::Line => line(first, cell),
                    _ if is_wall => area.outline(),
                    _ => area.cells(),
                };
                self.draft.paint(self.entry, &cells);
            }
            Deed::Fill if self.redoes(gesture, first) => self.draft.fill(self.entry, first),
            Deed::Place => self.place(gesture, heading(middle_of(from)))?,
            Deed::Move if has_moved => self.drag(gesture, is_fine)?,
            Deed::Paste if self.redoes(gesture, cell) => {
                if let Some(clip) = &self.clip {
                    self.selection = self.draft.paste(clip, cell)?;
                }
            }
            Deed::Pull(Knob::Turn(thing)) if has_moved => {
                let degrees = heading(self.item(thing).map_or(from, |item| item.at));
                if self.redoes(gesture, IVec2::splat(degrees as i32)) {
                    self.face(degrees);
                }
            }
            Deed::Pull(Knob::Stretch(zone, fixed)) if has_moved => {
                let corner = cell_of(to - 0.5).max(fixed);
                if self.redoes(gesture, corner) {
                    self.draft.stretch(zone, Area::between(fixed, corner));
                }
            }
            Deed::Pull(Knob::Edge(way)) => {
                let by = (to - from).round().as_ivec2() * way.abs();
                if self.redoes(gesture, by) {
                    let mut area = self.draft.area();
                    *(if way.element_sum() < 0 { &mut area.min } else { &mut area.max }) += by;
                    self.lens = gesture.lens;
                    self.resize(area)?;
                }
            }
            Deed::Pull(Knob::Aim) if has_moved => {
                if let Some([_, target]) = &mut self.shot {
                    *target = to;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Dragging sizes a zone, lays a row of gates, and turns anything else to the `heading`.
    fn place(&mut self, gesture: &mut Gesture, heading: f32) -> Result<(), String> {
        let (first, cell) = (cell_of(gesture.from), cell_of(gesture.to));
        let (entry, is_dragged) = (&self.draft.entries()[self.entry], cell != first);
        let (is_zone, is_gate) = (entry.is_zone(), entry.is(ClassId::Gate));
        let deciding = match is_dragged {
            false => IVec2::MAX,
            true if is_zone || is_gate => cell,
            true => IVec2::splat(heading as i32),
        };
        if !self.redoes(gesture, deciding) {
            return Ok(());
        }
        if is_gate && is_dragged {
            return self.lay_gates(first, cell);
        }
        let thing = self.draft.place(self.entry, middle_of(gesture.from))?;
        self.selection = Selection::of(thing);
        if is_dragged && is_zone {
            self.draft.stretch(thing, Area::between(first, cell));
        } else if is_dragged {
            self.face(heading);
        }
        Ok(())
    }

    /// A straight row of gates, which lie along it.
    fn lay_gates(&mut self, first: IVec2, last: IVec2) -> Result<(), String> {
        let is_upright = (last.y - first.y).abs() > (last.x - first.x).abs();
        let row = Area::between(first, if is_upright { last.with_x(first.x) } else { last.with_y(first.y) });
        let is_turned = is_upright != self.draft.entries()[self.entry].name.starts_with("Upright");
        self.selection = Selection::default();
        for cell in row.cells() {
            let at = cell.as_vec2() + 0.5;
            // Its mirror image may have got there first.
            if self.draft.area().contains(cell) && self.draft.things().iter().all(|item| item.at != at) {
                let gate = Selection::of(self.draft.place(self.entry, at)?);
                self.draft.turn(&gate, if is_turned { 90.0 } else { 0.0 });
                self.selection.things.extend(gate.things);
            }
        }
        Ok(())
    }

    /// Turns the selected thing to face that way, if it turns.
    fn face(&mut self, degrees: f32) {
        let item = self.selection.things.first().and_then(|thing| self.draft.thing(*thing));
        if let Some(facing) = item.and_then(|item| item.facing) {
            self.selection = self.draft.turn(&self.selection, degrees - facing);
        }
    }

    /// The ground that was in view stays where it is.
    pub(super) fn resize(&mut self, area: Area) -> Result<(), String> {
        let things = self.draft.things().len();
        self.draft.resize(area)?;
        let (size, is_fitted) = (area.size(), self.lens.is_fitted);
        self.lens.pan((area.min - self.draft.area().min).as_vec2() * self.lens.cell());
        self.lens.is_fitted = is_fitted;
        let loss = if self.draft.things().len() < things { " Some things are cut off." } else { "" };
        self.say(format!("The map is {} × {}.{loss}", size.x, size.y));
        Ok(())
    }

    /// Moves the selection or, if it is held over something that can wait for it, wires the two.
    fn drag(&mut self, gesture: &mut Gesture, is_fine: bool) -> Result<(), String> {
        let (held, to) = (self.selected(), gesture.to);
        let is_target = |waiter: &&Item| {
            // A gate's picture stands above its foot.
            let height = if class_of(waiter) == Some(ClassId::Gate) { 0.7 } else { 0.0 };
            let nearest = to.clamp(waiter.at - Vec2::Y * height, waiter.at);
            nearest.distance(to) < 0.6 && held.is_some_and(|cause| can_wire(cause, waiter))
        };
        if let Some((cause, waiter)) = held.zip(self.things.iter().find(is_target)).map(|(a, b)| (a.id, b.id))
        {
            if self.redoes(gesture, IVec2::new(i32::MAX, waiter as i32)) {
                self.wire(cause, waiter)?;
            }
            return Ok(());
        }
        // Tanks and lamps move by halves of a cell, and by less when the view is close.
        let is_free = held.is_some_and(|item| item.facing.is_some() && class_of(item) != Some(ClassId::Gate));
        let steps = match self.lens.cell().x {
            _ if is_fine && held.is_some() => 16.0,
            80.0.. if is_free => 8.0,
            _ if is_free => 2.0,
            _ => 1.0,
        };
        let by = ((to - gesture.from) * steps).round() / steps;
        let [min, max] = corners(self.draft.area());
        if to.clamp(min, max) == to && self.redoes(gesture, (by * 16.0).as_ivec2()) {
            self.news = None;
            self.selection = self.draft.shift(&gesture.selection, by);
        }
        Ok(())
    }

    fn finish(&mut self, gesture: Gesture) {
        let Gesture { deed, from, to, has_moved, .. } = gesture;
        match deed {
            Deed::Frame if has_moved => {
                let map = self.draft.area();
                let [first, last] = [from, to].map(|point| cell_of(point).clamp(map.min, map.max));
                self.inspect(self.draft.select(Area::between(first, last)));
            }
            Deed::Frame => {
                if let Some(thing) = self.draft.thing_at(from) {
                    self.inspect(Selection::of(thing));
                }
            }
            Deed::Move if !has_moved || self.tool == Tool::Select => self.inspect(self.selection.clone()),
            Deed::Paste => self.errand = None,
            Deed::Tap => {
                if let Err(why) = self.tap(to) {
                    self.complain(why);
                }
            }
            _ => {}
        }
        self.draft.commit();
    }
}
