//! Whether the mission can be started and won.

use super::ways::is_goal;
use super::{Checker, Exhausted, is_closed_gate, is_player, is_rider, is_victory, room};
use crate::level::build::Built;
use crate::level::classes::ClassSpec;
use crate::level::geometry::{extent_of_all, holds};
use crate::level::problem::{Problems, Severity};
use crate::level::{Class, Objective, PickupKind, TANK_RADIUS};

const MOST_PLAYERS: usize = 4;

/// Checks the things as they are, whatever their difficulties.
pub fn as_it_is(built: &Built, problems: &mut Problems) {
    let mut checker = Checker { built, problems };
    checker.squad();
    checker.objective();
    checker.off_the_map();
    checker.empty_hints();
    checker.circles();
    checker.idle_in_an_arena();
    checker.immobile_tanks();
    checker.oversights();
    if checker.inside_solids().and(checker.ways()).is_err() {
        let message = "the map is too large, or its solid shapes too many or too intricate, to check where tanks can stand and drive. Simplify it, or test by playing.";
        problems.warn(built.spots.map.clone(), message);
    }
}

impl Checker<'_> {
    fn count(&self, class: &str) -> usize {
        self.built.level.things.iter().filter(|thing| thing.class.name() == class).count()
    }

    /// To the first release, a thing of a class added since was in nobody's way.
    fn severity(&self, things: &[usize]) -> Severity {
        let is_added =
            |&index: &usize| ClassSpec::named(self.noun(index)).is_some_and(|class| class.is_added);
        if things.iter().any(is_added) { Severity::Warning } else { Severity::Error }
    }

    fn squad(&mut self) {
        let count = self.count("player");
        if count == 0 {
            let message = "the map has no player. Add an object or a tile with the class \"player\".";
            self.problems.error(self.built.spots.map.clone(), message);
        } else if count == 1 && self.built.level.objective == Objective::Versus {
            let message = "the objective is \"versus\", but the map has one player, so the rivals start side by side. Add one for each, up to four.";
            self.problems.warn(self.built.spots.map.clone(), message);
        } else if let Some((extra, _)) = self.things(is_player).nth(MOST_PLAYERS) {
            let message = format!(
                "the map has {count} players, and a squad has at most {MOST_PLAYERS} tanks. Remove {}.",
                count - MOST_PLAYERS
            );
            self.problems.error(self.place(extra), message);
        }
    }

    fn objective(&mut self) {
        if self.built.level.things.iter().any(is_victory) {
            return;
        }
        let foes = self.things(|class| is_goal(class, Objective::Destroy));
        let enemies = (foes.count(), "enemy or spawner");
        let (name, needs) = match self.built.level.objective {
            Objective::Destroy => ("destroy", vec![enemies]),
            Objective::Defend => ("defend", vec![(self.count("base"), "base"), enemies]),
            Objective::Escape => ("escape", vec![(self.count("exit"), "exit")]),
            Objective::Escort => ("escort", vec![(self.count("ally"), "ally"), (self.count("exit"), "exit")]),
            Objective::Survive => ("survive", Vec::new()),
            Objective::Versus => ("versus", Vec::new()),
            Objective::Hunt => {
                let targets = self.things(|class| matches!(class, Class::Enemy { target: true, .. }));
                ("hunt", vec![(targets.count(), "enemy whose \"target\" is on")])
            }
        };
        for (_, missing) in needs.into_iter().filter(|(count, _)| *count == 0) {
            let message = format!(
                "the objective is \"{name}\", but the map has no {missing}. Add one, or change the map's \"objective\"."
            );
            self.problems.error(self.built.spots.map.clone(), message);
        }
    }

    fn off_the_map(&mut self) {
        let bounds = self.built.level.bounds;
        for (index, thing) in self.things(|class| needs_room(class) || matches!(class, Class::Base { .. })) {
            if !holds(bounds, thing.centre) {
                let message = format!("this {} is off the map. Move it inside.", thing.class.name());
                self.problems.add(self.severity(&[index]), self.place(index), message);
            }
            if thing
                .class
                .route()
                .is_some_and(|route| !route.points.iter().all(|&point| holds(bounds, point)))
            {
                let message =
                    format!("this {}'s route leaves the map. Move its points inside.", thing.class.name());
                self.problems.warn(self.place(index), message);
            }
        }
    }

    fn idle_in_an_arena(&mut self) {
        if self.built.level.objective != Objective::Versus {
            return;
        }
        let is_idle = |class: &Class| {
            matches!(
                class,
                Class::Exit
                    | Class::Base { .. }
                    | Class::Ending { .. }
                    | Class::Pickup { kind: PickupKind::Radar }
            )
        };
        for (index, thing) in self.things(is_idle) {
            let noun =
                if matches!(thing.class, Class::Pickup { .. }) { "radar pickup" } else { self.noun(index) };
            let message = format!(
                "this {noun} plays no part in \"versus\". Remove it, or change the map's \"objective\"."
            );
            self.problems.warn(self.place(index), message);
        }
    }

    fn empty_hints(&mut self) {
        for (index, _) in self.things(|class| matches!(class, Class::Hint { text, .. } if text.is_empty())) {
            self.problems.warn(self.place(index), "this hint has nothing to say. Give it a \"text\".");
        }
    }

    fn inside_solids(&mut self) -> Result<(), Exhausted> {
        let level = &self.built.level;
        let tanks = self.things(needs_room).map(|(index, tank)| (tank.centre, index));
        // A tank that only leans on a wall is pushed clear when the mission starts.
        for (tank, solid) in room::buried(level, tanks, TANK_RADIUS / 4.0, stops_tanks)? {
            let (noun, other) = (self.noun(tank), self.mention(solid));
            let message = format!("this {noun} is inside something solid: {other}. Move one of them.");
            self.problems.add(self.severity(&[tank, solid]), self.place(tank), message);
        }
        let lights = self.things(|class| matches!(class, Class::Light { .. })).map(|(index, light)| {
            // A lamp shines from its foot.
            let is_lamp = matches!(light.class, Class::Light { lamp: true, .. }) && !light.shapes.is_empty();
            (if is_lamp { extent_of_all(&light.shapes).centre() } else { light.centre }, index)
        });
        for (light, wall) in
            room::buried(level, lights, f32::EPSILON, |class| matches!(class, Class::Wall { .. }))?
        {
            let message =
                format!("this light is inside {}, so it lights no ground. Move it out.", self.mention(wall));
            self.problems.warn(self.place(light), message);
        }
        Ok(())
    }
}

/// A tank that stands on the ground, or where tanks appear.
fn needs_room(class: &Class) -> bool {
    class.build().is_some() && !is_rider(class)
}

fn stops_tanks(class: &Class) -> bool {
    matches!(
        class,
        Class::Wall { .. } | Class::Water | Class::Base { .. } | Class::Crate { .. } | Class::Barrel
    ) || is_closed_gate(class)
}
