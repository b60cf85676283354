//! The objective, and everybody who fights over it.

use super::land::{BOTTOM, Land, Station, TOP, between};
use super::landscapes::PLACES;
use super::map::{Map, middle};
use super::{Dice, Objective, Roster, StagePlan};
use crate::document::Tag;
use glam::{IVec2, ivec2};

/// Kinds, each with the first stage that has it.
const PATROLS: &[(&str, i32)] =
    &[("gunner", 1), ("gunner", 1), ("scout", 2), ("sapper", 4), ("heavy", 6), ("stalker", 8), ("heavy", 12)];
const POSTS: &[(&str, i32)] = &[("sentry", 1), ("stalker", 3), ("sniper", 4), ("mortar", 7), ("sniper", 10)];

/// Where the squad stands, from its middle.
const FORMATION: [IVec2; Roster::MOST] = [ivec2(1, 0), ivec2(0, 1), ivec2(0, -1), ivec2(-1, 1)];
/// Cells from the squad within which no enemy starts.
const CLEAR_RADIUS: i32 = 10;
/// Cells from the squad within which a patrol waits before it sets off, and a post looks away.
const DELAY_RADIUS: i32 = 15;
/// Seconds of that wait.
const DELAY_SECONDS: i32 = 7;

/// A name, a kind, a hull, and the kinds that ride on its two sides.
const BOSSES: [(&str, &str, &str, [&str; 2]); 3] = [
    ("The Reaper", "heavy", "combine", ["gunner", "gunner"]),
    ("The Watchtower", "mortar", "lighthouse", ["searchlight", "sniper"]),
    ("The Ironclad", "heavy", "dreadnought", ["mortar", "gunner"]),
];

pub fn deploy(map: &mut Map, land: &Land, plan: &StagePlan, squad: &Roster, dice: &mut Dice) {
    let is_clear = |station: &Station| station.at.distance_squared(land.start) >= CLEAR_RADIUS * CLEAR_RADIUS;
    let stations = dice.shuffled(land.stations.iter().copied().filter(is_clear));
    map.layer_for_things();
    let mut forces = Forces { map, land, plan, dice, stations };
    forces.squad(squad);
    forces.supplies();
    let (objective, briefing) = forces.objective();
    let Forces { map, dice, .. } = forces;
    let title = format!("Stage {}: {} {}", plan.stage, dice.pick(plan.landscape.names), dice.pick(PLACES));
    let map = &mut map.document.map;
    map.set_property("title", "string", title).set_property("briefing", "string", briefing);
    map.set_property("objective", "string", objective).set_property("spotting", "bool", true);
    map.set_property("par", "float", 2 * land.marks.size.x + 2 * plan.threat);
    if plan.is_night {
        map.set_property("darkness", "float", "0.68");
        map.set_property("darkness_color", "color", "#ff6f8cff");
    }
}

struct Forces<'a> {
    map: &'a mut Map,
    land: &'a Land,
    plan: &'a StagePlan,
    dice: &'a mut Dice,
    /// Those that are still free.
    stations: Vec<Station>,
}

impl Forces<'_> {
    fn squad(&mut self, squad: &Roster) {
        for (place, damage) in FORMATION.into_iter().zip(&squad.damage) {
            let tank = self.map.turned("player", middle(self.land.start + place), 0);
            tank.set_property("damage", "int", damage).set_property("upgrades", "string", squad.upgrades);
        }
    }

    /// The marked crates, of which the first holds a repair, and a switch for each gate.
    fn supplies(&mut self) {
        let marks = &self.land.marks;
        let crates = between(IVec2::ZERO, marks.size - 1).filter(|at| marks.get(*at) == b'*');
        let crates = self.dice.shuffled(crates);
        for (index, at) in crates.iter().enumerate() {
            let holds = if index == 0 { "repair" } else { self.dice.pick(&["shield", "radar", "rapid"]) };
            self.map.stand("crate_supply", *at).set_property("holds", "string", holds);
        }
        if crates.is_empty() {
            self.map.stand("pickup_repair", ivec2(marks.size.x / 2 + 4, TOP));
        }
        for gate in &self.land.gates {
            let switch = self.map.turned("switch", middle(*gate + ivec2(-2, -2)), 0).id();
            for at in between(*gate - IVec2::Y, *gate + IVec2::Y) {
                self.map.stand("gate_upright", at).set_property("when", "object", switch);
            }
        }
    }

    /// Returns its name and its briefing.
    fn objective(&mut self) -> (&'static str, &'static str) {
        let (threat, end) = (self.plan.threat, self.far_end());
        match self.plan.objective {
            _ if self.plan.is_boss => {
                self.boss();
                self.garrison(threat / 3);
                ("hunt", "Something big is on the road. Knock its guns off, then get round behind it.")
            }
            Objective::Defend => {
                self.map.stand("base", self.land.start - IVec2::X).set_property("hp", "int", 12);
                self.siege(4 + threat);
                ("defend", "They are coming for the radio post, down every road. Keep it standing.")
            }
            Objective::Survive => {
                self.map.document.map.set_property("seconds", "float", 50);
                self.siege(5 + threat * 3 / 2);
                ("survive", "You are surrounded. Stay alive until the clock runs out.")
            }
            Objective::Escape => {
                self.exit(end);
                self.garrison(5 + threat);
                ("escape", "Get every tank to the far end of the road. You need not fight them all.")
            }
            Objective::Escort => {
                self.exit(end);
                self.truck();
                self.garrison(3 + threat * 2 / 3);
                ("escort", "The truck keeps to the road and stops for nothing. Clear the way ahead of it.")
            }
            Objective::Hunt => {
                self.stations.sort_by_key(|station| station.at.x);
                for station in self.stations.split_off(self.stations.len() - 5).into_iter().step_by(2) {
                    self.enemy("mortar", Station { beat: None, ..station })
                        .set_property("target", "bool", true);
                }
                self.stations = self.dice.shuffled(std::mem::take(&mut self.stations));
                self.garrison(2 + threat);
                ("hunt", "Three mortars are dug in at the far end. Destroy them; the rest do not matter.")
            }
            _ => {
                self.garrison(3 + threat);
                ("destroy", "Clear them out. Listen for engines, and strike before you are noticed.")
            }
        }
    }

    fn far_end(&self) -> IVec2 {
        self.land.road[self.land.road.len() - 1]
    }

    fn kind(&mut self, kinds: &[(&'static str, i32)]) -> &'static str {
        let known = kinds.iter().filter(|(_, first)| *first <= self.plan.threat);
        self.dice.pick(&known.map(|(kind, _)| *kind).collect::<Vec<_>>())
    }

    /// Late in a run, more and more of the light tanks are veterans, which take more hits.
    fn veteran_hp(&mut self, kind: &str) -> Option<i32> {
        let threat = self.plan.threat;
        (kind != "heavy" && self.dice.below(12) < threat - 7).then_some(3 + threat / 10)
    }

    fn enemy(&mut self, kind: &str, Station { at, beat }: Station) -> &mut Tag {
        let (route, hp) = (beat.map(|beat| self.map.route(&[at, beat])), self.veteran_hp(kind));
        let is_near = at.distance_squared(self.land.start) < DELAY_RADIUS * DELAY_RADIUS;
        let facing = match beat {
            Some(_) => 180,
            None if is_near => self.dice.pick(&[0, 45, -45]),
            None => self.dice.pick(&[180, 135, -135, 90, -90]),
        };
        let tank = self.map.turned(kind, middle(at), facing);
        if let Some(route) = route {
            tank.set_property("route", "object", route);
            if is_near {
                tank.set_property("after", "float", DELAY_SECONDS);
            }
        }
        if let Some(hp) = hp {
            tank.set_property("hp", "int", hp);
        }
        tank
    }

    /// Those for whom there is no station come down the road later.
    fn garrison(&mut self, count: i32) {
        let stations = std::mem::take(&mut self.stations);
        for (index, station) in stations.iter().take(count as usize).enumerate() {
            let kind = self.kind(if station.beat.is_some() { PATROLS } else { POSTS });
            let is_lookout = self.plan.is_night && index % 5 == 1;
            self.enemy(if is_lookout { "searchlight" } else { kind }, *station);
        }
        if count > stations.len() as i32 {
            self.wave(self.far_end(), count - stations.len() as i32, 25, 6);
        }
    }

    fn wave(&mut self, at: IVec2, count: i32, after: i32, every: i32) -> &mut Tag {
        let kind = self.kind(PATROLS);
        let (hp, count) = (self.veteran_hp(kind), if kind == "heavy" { (count + 1) / 2 } else { count });
        let spawner = self.map.stand("spawner", at);
        if let Some(hp) = hp {
            spawner.set_property("hp", "int", hp);
        }
        spawner.set_property("kind", "string", kind).set_property("count", "int", count);
        spawner.set_property("after", "float", after).set_property("every", "float", every)
    }

    /// Waves from the four ends of the crossroads, in turn.
    fn siege(&mut self, count: i32) {
        let x = self.land.start.x;
        let ends = [self.land.road[0], self.far_end(), ivec2(x, 0), ivec2(x, BOTTOM - 1)];
        for (turn, end) in (0..).zip(self.dice.shuffled(ends)) {
            let share = (count + 3 - turn) / 4;
            self.wave(end, share, 4 + 6 * turn, 36 / share);
        }
    }

    fn exit(&mut self, end: IVec2) {
        for at in between(end - ivec2(2, 1), end + ivec2(-1, 1)) {
            self.map.stand("exit", at);
        }
        if self.plan.is_night {
            self.map.point("light", end - IVec2::X).set_property("color", "color", "#ffc8ffd0");
        }
    }

    fn truck(&mut self) {
        let mut road = self.land.road.clone();
        road[0].x += 1;
        let route = self.map.route(&road);
        let truck = self.map.turned("ally", middle(road[0]), 0);
        truck
            .set_property("route", "object", route)
            .set_property("after", "float", 6)
            .set_property("speed", "float", 1);
        truck.set_property("hp", "int", 12 + self.plan.threat / 2);
    }

    /// It calls for help when its first gun falls.
    fn boss(&mut self) {
        let (name, kind, hull, riders) = self.dice.pick(&BOSSES);
        let (threat, end) = (self.plan.threat, self.far_end());
        let at = end - ivec2(4, 0);
        self.stations.retain(|station| station.at.y != at.y);
        let route = self.map.route(&[at, at - ivec2(10, 0)]);
        let boss = self.map.turned(kind, middle(at), 180);
        boss.set_property("boss", "string", name).set_property(
            "hull",
            "file",
            format!("tilesets/hull-{hull}.png"),
        );
        boss.set_property("size", "float", 2).set_property("hp", "int", 24 + 3 * threat);
        boss.set_property("route", "object", route).set_property("target", "bool", true);
        let boss = boss.id();
        for (kind, side) in riders.into_iter().zip([-90, 90]) {
            let rider = self.map.turned(kind, middle(at) + ivec2(24, side), 180);
            rider.set_property("mount", "object", boss).set_property("hp", "int", 4 + threat / 3);
        }
        self.wave(end, 1 + threat / 5, 2, 8).set_property("when", "object", boss + 1);
    }
}
