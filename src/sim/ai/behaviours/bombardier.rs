//! How a mortar fights.

use crate::sim::ai::gunnery::is_danger_close;
use crate::sim::ai::operator::Turret;
use crate::sim::ai::pilot::Trip;
use crate::sim::ai::{Radio, Task, crews, ground};
use crate::sim::math::{TICK, angle_of, turn_between};
use crate::sim::snapshot::Field;
use crate::sim::{Launcher, Team};
use hecs::World;
use serde::Serialize;

/// Keeps behind cover, and lobs bombs at whatever its side has just seen.
#[derive(Clone, Serialize)]
pub struct Bombardier;

pub fn bombard(world: &mut World, field: Field, radio: &Radio) {
    let rules = &field.rules.mortar;
    let is_fresh =
        radio.sighted_at.is_some_and(|tick| (field.ticks - tick) as f32 * TICK < rules.fresh_report);
    for (me, brain, (_, launcher)) in crews::<(&Bombardier, &Launcher)>(world, field) {
        if let (Task::Fight(_) | Task::Pursue(_), Some(clue)) = (brain.task, brain.senses.clue) {
            let hide = || ground::hiding_place(&me, &mut brain.operator.dice, clue.place, me.crew.standoff);
            let exposed = brain.senses.target.is_some();
            let place =
                if exposed { brain.errand.renew(rules.hiding_time, hide) } else { brain.errand.place };
            brain.plan.trip = place.map(Trip::to);
        }
        let reported = if is_fresh && me.team == Team::Enemy { radio.last_report } else { None };
        let mark = brain.senses.target.map(|target| target.mark.position).or(reported);
        let Some(mark) = mark.filter(|mark| (rules.range[0]..rules.range[1]).contains(&me.distance(*mark)))
        else {
            continue;
        };
        brain.plan.turret = Turret::watching(&me, mark);
        let laid = turn_between(me.pose.turret, angle_of(mark - me.at())).abs() < me.rules.gunnery.on_target;
        let ready = laid && launcher.is_ready() && !brain.operator.gunnery.is_waiting();
        brain.plan.lob = (ready && !is_danger_close(&me, mark)).then_some(mark);
    }
}
