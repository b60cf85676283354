//! Whether the mission can be started and won.

use super::reach::Reach;
use super::{Exhausted, room};
use crate::level::build::Built;
use crate::level::geometry::holds;
use crate::level::problem::{Place, Problems, Severity};
use crate::level::{Class, Objective, Thing};

const MOST_PLAYERS: usize = 4;

pub fn mission(built: &Built, problems: &mut Problems) {
    let mut checker = Checker { built, problems };
    checker.squad();
    checker.objective();
    checker.off_the_map();
    checker.empty_hints();
    if checker.inside_solids().and(checker.exits()).is_err() {
        let message = "the solid shapes are too many or too intricate to check where tanks can stand and drive. Simplify them, or test by playing.";
        problems.warn(built.spots.map.clone(), message);
    }
}

struct Checker<'a> {
    built: &'a Built,
    problems: &'a mut Problems,
}

impl<'a> Checker<'a> {
    fn things(&self, wanted: fn(&Class) -> bool) -> impl Iterator<Item = (usize, &'a Thing)> + use<'a> {
        let things = self.built.level.things.iter().enumerate();
        things.filter(move |(_, thing)| wanted(&thing.class))
    }

    fn place(&self, index: usize) -> Place {
        self.built.spots.of_thing(index, &self.built.level.things[index].name)
    }

    fn count(&self, class: &str) -> usize {
        self.built.counts.get(class).copied().unwrap_or(0)
    }

    fn squad(&mut self) {
        let count = self.count("player");
        if count == 0 {
            let message = "the map has no player. Add an object or a tile with the class \"player\".";
            self.problems.error(self.built.spots.map.clone(), message);
        } else if let Some((extra, _)) = self.things(is_player).nth(MOST_PLAYERS) {
            let message = format!(
                "the map has {count} players, and a squad has at most {MOST_PLAYERS} tanks. Remove {}.",
                count - MOST_PLAYERS
            );
            self.problems.error(self.place(extra), message);
        }
    }

    fn objective(&mut self) {
        let enemies = (self.count("enemy") + self.count("spawner"), "enemy or spawner");
        let (name, needs) = match self.built.level.objective {
            Objective::Destroy => ("destroy", vec![enemies]),
            Objective::Defend => ("defend", vec![(self.count("base"), "base"), enemies]),
            Objective::Escape => ("escape", vec![(self.count("exit"), "exit")]),
            Objective::Escort => ("escort", vec![(self.count("ally"), "ally"), (self.count("exit"), "exit")]),
            Objective::Survive => ("survive", Vec::new()),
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
                self.problems.error(self.place(index), message);
            }
            if let Class::Enemy { route: Some(route), .. } = &thing.class
                && !route.points.iter().all(|&point| holds(bounds, point))
            {
                self.problems
                    .warn(self.place(index), "this enemy's route leaves the map. Move its points inside.");
            }
        }
    }

    fn empty_hints(&mut self) {
        for (index, _) in self.things(|class| matches!(class, Class::Hint { text, .. } if text.is_empty())) {
            self.problems.warn(self.place(index), "this hint has nothing to say. Give it a \"text\".");
        }
    }

    fn inside_solids(&mut self) -> Result<(), Exhausted> {
        let level = &self.built.level;
        let tanks = self.things(needs_room).map(|(index, _)| index);
        for (tank, solid) in room::buried(level, tanks)? {
            let [tank_noun, solid_noun] = [tank, solid].map(|index| level.things[index].class.name());
            let message = format!(
                "this {tank_noun} is inside something solid: the {solid_noun} at {}. Move one of them.",
                self.place(solid).part
            );
            self.problems.error(self.place(tank), message);
        }
        Ok(())
    }

    fn exits(&mut self) -> Result<(), Exhausted> {
        let level = &self.built.level;
        if level.objective != Objective::Escape || self.count("exit") == 0 {
            return Ok(());
        }
        let mut reach = Reach::new(level)?;
        let players = self.things(is_player).take(MOST_PLAYERS);
        let players: Vec<_> =
            players.filter_map(|(index, player)| Some((index, reach.flood(player.centre)?))).collect();
        let mut exits = Vec::new();
        for (index, exit) in self.things(|class| *class == Class::Exit) {
            exits.push((index, reach.regions_in(&exit.shapes)?));
        }
        let open = exits.iter().fold(0, |all, (_, regions)| all | regions);
        // A squad that has nowhere to stand has been reported already.
        for (index, _) in exits.iter().filter(|(_, regions)| *regions == 0 && !players.is_empty()) {
            let severity = if open == 0 { Severity::Error } else { Severity::Warning };
            let message = format!("this exit cannot be reached by any player. {OPEN_A_WAY}");
            self.problems.add(severity, self.place(*index), message);
        }
        for (index, _) in players.iter().filter(|(_, region)| open != 0 && open & region == 0) {
            self.problems.error(
                self.place(*index),
                format!("this player cannot reach any exit, and the whole squad has to. {OPEN_A_WAY}"),
            );
        }
        Ok(())
    }
}

const OPEN_A_WAY: &str =
    "Leave a way one tile wide through the walls and water; crates and barrels may block it.";

fn is_player(class: &Class) -> bool {
    matches!(class, Class::Player { .. })
}

/// A tank, or where tanks appear.
fn needs_room(class: &Class) -> bool {
    matches!(class, Class::Player { .. } | Class::Enemy { .. } | Class::Spawner { .. })
}
