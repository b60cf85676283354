//! The objective, and everybody who fights over it.

use super::bosses::Boss;
use super::land::{Land, Role, Station, between};
use super::map::{Map, middle};
use super::{Dice, Roster, StagePlan};
use crate::document::Tag;
use crate::level::EnemyKind::{self, *};
use crate::level::Objective;
use crate::order::Order;
use glam::{IVec2, ivec2};

/// Kinds, each with the first stage that has it.
const PATROLS: &[(EnemyKind, i32)] =
    &[(Gunner, 1), (Gunner, 1), (Scout, 2), (Sapper, 4), (Heavy, 6), (Stalker, 8), (Heavy, 12)];
const POSTS: &[(EnemyKind, i32)] =
    &[(Sentry, 1), (Gunner, 2), (Listener, 4), (Sniper, 4), (Stalker, 6), (Mortar, 7), (Sniper, 10)];

/// Where the squad stands, from its middle, when it faces east. A base or a truck has the middle.
const FORMATION: [IVec2; Roster::MOST] = [ivec2(1, -1), ivec2(1, 1), ivec2(-1, -1), ivec2(-1, 1)];
/// Cells from the squad within which an enemy starts only behind a wall.
const SIGHT_RADIUS: i32 = 11;
/// Cells from the squad within which no enemy starts.
const CLEAR_RADIUS: i32 = 6;
/// Cells from the squad within which a patrol waits before it sets off.
const DELAY_RADIUS: i32 = 15;
/// Seconds of that wait.
const DELAY_SECONDS: i32 = 7;
/// Seconds for which the gates on a beat stay open, and then shut.
const BEAT: i32 = 3;

/// Returns the kind of each enemy, but for those that an alarm brings.
pub fn deploy(
    map: &mut Map,
    land: &Land,
    plan: &StagePlan,
    squad: &Roster,
    dice: &mut Dice,
) -> Vec<EnemyKind> {
    let start = land.start();
    let is_clear = |station: &Station| {
        let distance = station.at.distance_squared(start);
        let is_screened = || FORMATION.iter().all(|place| land.has_wall_between(station.at, start + *place));
        distance >= SIGHT_RADIUS.pow(2) || distance >= CLEAR_RADIUS.pow(2) && is_screened()
    };
    let stations = dice.shuffled(land.stations.iter().copied().filter(is_clear));
    map.layer_for_things();
    let mut forces = Forces { map, land, plan, dice, start, stations, enemies: Vec::new() };
    forces.squad(squad);
    forces.fittings();
    let (objective, orders) = forces.objective();
    let Forces { map, enemies, .. } = forces;
    let map = &mut map.document.map;
    map.set_property("briefing", "string", format!("{orders} {}", plan.ground.advice).trim_end());
    map.set_property("objective", "string", objective).set_property("spotting", "bool", true);
    map.set_property("par", "float", land.marks.size.element_sum() + 5 * enemies.len() as i32);
    if plan.is_night {
        map.set_property("darkness", "float", "0.68");
        map.set_property("darkness_color", "color", "#ff6f8cff");
    }
    enemies
}

/// The nearest of the four ways.
fn squared_off(way: IVec2) -> IVec2 {
    if way.y.abs() > way.x.abs() {
        ivec2(0, way.y.signum())
    } else {
        ivec2(if way.x < 0 { -1 } else { 1 }, 0)
    }
}

fn degrees(way: IVec2) -> i32 {
    match squared_off(way).to_array() {
        [1, _] => 0,
        [_, 0] => 180,
        [_, y] => 90 * y,
    }
}

struct Forces<'a> {
    map: &'a mut Map,
    land: &'a Land,
    plan: &'a StagePlan,
    dice: &'a mut Dice,
    start: IVec2,
    /// Those that are still free.
    stations: Vec<Station>,
    enemies: Vec<EnemyKind>,
}

impl Forces<'_> {
    fn squad(&mut self, squad: &Roster) {
        let ahead = squared_off(self.land.marks.size / 2 - self.start);
        for (place, damage) in FORMATION.into_iter().zip(&squad.damage) {
            let tank = self.map.turned("player", middle(self.start + ahead.rotate(place)), degrees(ahead));
            tank.set_property("damage", "int", damage).set_property("upgrades", "string", squad.upgrades);
        }
    }

    /// The marked crates, of which the first holds a repair, and the gates.
    fn fittings(&mut self) {
        let marks = &self.land.marks;
        let crates = self.dice.shuffled(marks.find(b"*"));
        for (index, at) in crates.iter().enumerate() {
            let holds = if index == 0 { "repair" } else { self.dice.pick(&["shield", "radar", "rapid"]) };
            self.map.stand("crate_supply", *at).set_property("holds", "string", holds);
        }
        if crates.is_empty() {
            self.map.stand("pickup_repair", self.start + ivec2(4, 0));
        }
        for at in marks.find(b"/I") {
            let gate = self.map.stand("gate_upright", at);
            gate.set_property("every", "float", BEAT).set_property("open", "bool", marks.get(at) == b'/');
        }
    }

    /// Returns its name and its orders.
    fn objective(&mut self) -> (&'static str, &'static str) {
        let strength = 4 + self.plan.threat * 3 / 4;
        if let Some(boss) = self.plan.boss {
            self.boss(boss);
            return ("hunt", boss.briefing);
        }
        match self.plan.objective {
            Objective::Defend => {
                self.map.stand("base", self.start).set_property("hp", "int", 12);
                self.siege(strength);
                ("defend", "Keep the radio post standing.")
            }
            Objective::Survive => {
                self.map.document.map.set_property("seconds", "float", 45);
                self.siege(strength + 1);
                ("survive", "Stay alive until the clock runs out.")
            }
            Objective::Escape => {
                self.exit();
                self.garrison(strength + 2);
                ("escape", "Get every tank to the far end. You need not fight them all.")
            }
            Objective::Escort => {
                self.exit();
                self.truck();
                self.garrison(1 + strength * 2 / 3);
                ("escort", "The truck is in a hurry, and stops for nothing.")
            }
            Objective::Hunt => {
                self.targets();
                self.garrison(strength - 1);
                ("hunt", "Destroy the three mortars; the rest do not matter.")
            }
            _ => {
                self.garrison(strength);
                ("destroy", "Clear them out.")
            }
        }
    }

    fn kind(&mut self, kinds: &[(EnemyKind, i32)]) -> EnemyKind {
        let known = kinds.iter().filter(|(_, first)| *first <= self.plan.threat);
        self.dice.pick(&known.map(|(kind, _)| *kind).collect::<Vec<_>>())
    }

    /// More and more of the light tanks are veterans, which only a built-up squad destroys in one hit.
    fn veteran_hp(&mut self, kind: EnemyKind) -> Option<i32> {
        let threat = self.plan.threat;
        (![Heavy, Decoy].contains(&kind) && self.dice.below(8) < threat - 6).then_some(2 + threat / 4)
    }

    fn enemy(&mut self, kind: EnemyKind, Station { at, role }: Station) -> &mut Tag {
        let hp = self.veteran_hp(kind);
        let (facing, route) = match role {
            Role::Post => (degrees(self.start - at) + self.dice.pick(&[0, 45, -45, 90, -90]), None),
            Role::DugIn(way) => (degrees(way), None),
            Role::Patrol(end) => (degrees(end - at), Some(self.map.route(&[at, end]))),
        };
        self.enemies.push(kind);
        let tank = self.map.turned(kind.name(), middle(at), facing);
        if let (Some(route), Role::Patrol(end)) = (route, role) {
            tank.set_property("route", "object", route);
            if [at, end].iter().any(|end| end.distance_squared(self.start) < DELAY_RADIUS.pow(2)) {
                tank.set_property("after", "float", DELAY_SECONDS);
            }
        }
        if let Some(hp) = hp {
            tank.set_property("hp", "int", hp);
        }
        tank
    }

    /// Takes at most so many of the free stations.
    fn take(&mut self, count: i32, is_wanted: impl Fn(Role) -> bool) -> Vec<Station> {
        self.stations.extract_if(.., |station| is_wanted(station.role)).take(count as usize).collect()
    }

    /// Three of the four furthest posts.
    fn targets(&mut self) {
        let mut posts = self.take(i32::MAX, |role| role == Role::Post);
        posts.order_by_key(|post| -post.at.distance_squared(self.start));
        if posts.len() > 3 {
            posts.swap(3, self.dice.below(4) as usize);
        }
        let rest = posts.split_off(3);
        self.stations.extend(rest);
        self.stations = self.dice.shuffled(std::mem::take(&mut self.stations));
        for post in posts {
            self.enemy(Mortar, post).set_property("target", "bool", true);
        }
    }

    /// Up to a third are dug in. Those for whom there is no station come as a wave later.
    fn garrison(&mut self, count: i32) {
        let (threat, is_dug_in) = (self.plan.threat, |role| matches!(role, Role::DugIn(_)));
        let mut stations = self.take(count / 3, is_dug_in);
        stations.extend(self.take(count - stations.len() as i32, |role| !is_dug_in(role)));
        stations.extend(self.take(count - stations.len() as i32, is_dug_in));
        for (index, station) in stations.iter().enumerate() {
            let kind = match station.role {
                Role::DugIn(_) => DugIn,
                _ if self.plan.is_night && index % 5 == 3 => Searchlight,
                Role::Post if threat > 1 && self.dice.one_in(2) => self.plan.ground.guard,
                Role::Post => self.kind(POSTS),
                Role::Patrol(_) => self.kind(PATROLS),
            };
            self.enemy(kind, *station);
        }
        let (gateway, missing) = (self.land.marks.find(b"S")[0], count - stations.len() as i32);
        if missing > 0 {
            self.wave(gateway, missing, 12, 4);
        }
        if self.plan.ground.has_alarm {
            self.alarm(gateway);
        }
    }

    fn alarm(&mut self, gateway: IVec2) {
        for station in self.take(2, |role| !matches!(role, Role::Patrol(_))) {
            self.enemy(Decoy, station);
        }
        let (zone, listed) = (self.map.everywhere("alarm").id(), self.enemies.len());
        self.wave(gateway, 2 + self.plan.threat / 4, 1, 3).set_property("when", "object", zone);
        self.enemies.truncate(listed);
    }

    fn wave(&mut self, at: IVec2, count: i32, after: i32, every: i32) -> &mut Tag {
        let kind = self.kind(PATROLS);
        let (hp, count) = (self.veteran_hp(kind), if kind == Heavy { (count + 1) / 2 } else { count });
        self.enemies.extend((0..count).map(|_| kind));
        let spawner = self.map.stand("spawner", at);
        if let Some(hp) = hp {
            spawner.set_property("hp", "int", hp);
        }
        spawner.set_property("kind", "string", kind.name()).set_property("count", "int", count);
        spawner.set_property("after", "float", after).set_property("every", "float", every)
    }

    /// Waves from the four ways in, in turn.
    fn siege(&mut self, count: i32) {
        for (turn, gateway) in (0..).zip(self.dice.shuffled(self.land.marks.find(b"S"))) {
            let share = (count + 3 - turn) / 4;
            self.wave(gateway, share, 3 + 5 * turn, (30 / share).min(14));
        }
    }

    fn exit(&mut self) {
        let at = self.land.marks.find(b"E")[0];
        let across = squared_off(at - self.start).perp();
        for at in between(at - across, at + across) {
            self.map.stand("exit", at);
        }
        if self.plan.is_night {
            self.map.point("light", at).set_property("color", "color", "#ffc8ffd0");
        }
    }

    fn truck(&mut self) {
        let road = self.land.road();
        let route = self.map.route(&road);
        let truck = self.map.turned("ally", middle(road[0]), degrees(road[1] - road[0]));
        truck.set_property("route", "object", route).set_property("after", "float", 2);
        truck.set_property("speed", "float", 2).set_property("hp", "int", 12 + self.plan.threat / 2);
    }

    /// Only its back is bare, until it has attacked. Later ones have guards, and help on the way.
    fn boss(&mut self, boss: &Boss) {
        let (threat, at) = (self.plan.threat, self.land.marks.find(b"K")[0]);
        let tank = self.map.turned(boss.kind.name(), middle(at), degrees(self.start - at));
        tank.set_property("boss", "string", boss.name).set_property("target", "bool", true);
        tank.set_property("size", "float", 2).set_property("hp", "int", 4 * threat);
        tank.set_property("attack", "string", boss.attack).set_property("armour", "float", 240);
        tank.set_property("attack_every", "float", if threat < 15 { 3 } else { 2 });
        if let Some(hull) = boss.hull {
            tank.set_property("hull", "file", format!("tilesets/hull-{hull}.png"));
        }
        for post in self.take(threat / 5, |_| true) {
            self.enemy(Gunner, post);
        }
        if threat >= 10 {
            self.wave(self.land.marks.find(b"S")[0], threat / 5, 15, 10);
        }
    }
}
