//! Wires and routes, and the other things that a tap on the map chooses.

use super::lens::{cell_of, middle_of};
use super::{Editor, Errand};
use crate::document::{Item, ThingId};
use crate::level::classes::ClassId;
use glam::Vec2;

pub fn class_of(item: &Item) -> Option<ClassId> {
    item.class.map(|class| class.id)
}

/// Whether to drop the first on the second wires them. Two of a kind are only being put side by side.
pub fn can_wire(cause: &Item, waiter: &Item) -> bool {
    cause.can_cause() && waiter.can_wait() && class_of(cause) != class_of(waiter)
}

impl Editor {
    /// Their mirror images are wired too.
    pub(super) fn wire(&mut self, from: ThingId, to: ThingId) -> Result<(), String> {
        let before = self.draft.wires();
        self.draft.wire(from, to)?;
        let is_cut = self.draft.wires().len() < before.len();
        let count =
            |wires: &[(ThingId, ThingId)], end| wires.iter().filter(|(a, b)| [*a, *b].contains(&end)).count();
        for image in self.draft.mirror.images(self.draft.area()) {
            let twin = |id| self.draft.thing_at(image.transform_point2(self.draft.thing(id)?.at));
            // One that has changed already is on the mirror's axis, or in a row of gates that crosses it.
            let is_untouched = |id: &ThingId| count(&self.draft.wires(), *id) == count(&before, *id);
            if let Some((from, to)) = twin(from).zip(twin(to).filter(is_untouched)) {
                _ = self.draft.wire(from, to);
            }
        }
        self.say(
            if is_cut { "The wire is cut." } else { "Wired. Do the same again to cut the wire." }.into(),
        );
        Ok(())
    }

    /// Does the errand or, with none, picks up what is there.
    pub(super) fn tap(&mut self, at: Vec2) -> Result<(), String> {
        let target = self.draft.thing_at(at).ok_or("There is no thing there.");
        match self.errand {
            Some(Errand::Wire(thing)) => self.wire(thing, target?)?,
            Some(Errand::Link(property)) => self.set(property, &target?.to_string())?,
            Some(Errand::Route { tank, is_begun }) => {
                let start = self.item(tank).map_or(at, |tank| tank.at);
                let route = if is_begun { self.draft.route(tank) } else { None };
                let mut points = route.map_or(vec![start], |route| route.points);
                let is_closed = start.distance(at) < 0.6;
                if !is_closed
                    && points.last() != Some(&middle_of(at))
                    && self.draft.area().contains(cell_of(at))
                {
                    points.push(middle_of(at));
                }
                self.draft.set_route(tank, &points, is_closed && points.len() > 2);
                self.errand = (!is_closed).then_some(Errand::Route { tank, is_begun: true });
                return Ok(());
            }
            Some(Errand::Paste) | None => {
                self.take_entry(self.draft.pick(at).ok_or("There is nothing to pick there.")?)
            }
        }
        self.errand = None;
        Ok(())
    }
}
