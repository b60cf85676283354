//! What all enemies have in common: fairness, finding their way, and minding their own side.

use super::yard::{TILE, Yard, count, drive, fire, level, times};
use crate::level::{Class, EnemyKind, Route};
use crate::sim::ai::behaviours::Skirmisher;
use crate::sim::{Awareness, Event, Health, Pose, RULES, Spec, Team};
use glam::vec2;

#[test]
fn nobody_fires_before_its_reaction_time() {
    for kind in "TGSNMKH".chars() {
        for mut yard in Yard::seeds(&format!("........ .{kind}...I.. ........")) {
            yard.wait(8.0);
            let reaction = yard.get::<Spec>(yard.id(kind)).crew.reaction;
            let delay = times!(yard, Event::Fired { .. })[0] - times!(yard, Event::EnemyAlerted { .. })[0];
            assert!(delay >= reaction - 0.02 && delay >= 0.5, "{kind} after {delay} s");
        }
    }
}

#[test]
fn a_tank_behind_cover_in_a_bush_or_far_off_goes_unnoticed() {
    let mut in_a_bush = level("G....I");
    in_a_bush.things.extend(level(".....*").things);
    for level in [level("G..c.I"), level("G..#.I"), level("G..*.I"), level("G.........I"), in_a_bush] {
        let mut yard = Yard::of(&level, 0);
        yard.wait(10.0);
        assert_eq!(yard.log, []);
    }
}

#[test]
fn a_shot_brings_an_enemy_round_the_wall_to_look() {
    for mut yard in Yard::seeds("c.I.#.G. ....#... ....#... ........") {
        yard.shoot(-1.0, 0.0);
        assert_eq!(yard.get::<Awareness>(yard.id('G')), Awareness::Searching);
        assert!(yard.wait_for(8.0, |yard| count!(yard, Event::EnemyAlerted { .. }) > 0));
    }
}

#[test]
fn an_enemy_searches_where_it_lost_the_squad_then_gives_up_and_goes_home() {
    for mut yard in Yard::seeds("G......I.... ............ ############ ............") {
        let (gunner, player) = (yard.id('G'), yard.id('I'));
        let (home, last_seen) = (yard.place(gunner), yard.place(player));
        yard.wait(0.5);
        assert_eq!(yard.get::<Awareness>(gunner), Awareness::Fighting);
        // The leap takes it from sight at the very moment that the gunner looks.
        yard.wait_for(0.2, |yard| (yard.sim.ticks() + 1) % 6 == gunner.0 % 6);
        yard.change::<Pose>(player).position = vec2(0.5, 3.5);
        yard.take_snapshot();
        assert!(yard.wait_for(8.0, |yard| yard.place(gunner).distance(last_seen) < 1.2));
        assert_eq!(yard.get::<Awareness>(gunner), Awareness::Searching);
        yard.wait(RULES.senses.search_time + 10.0);
        assert_eq!(yard.get::<Awareness>(gunner), Awareness::Calm);
        assert!(yard.place(gunner).distance(home) < 0.7);
    }
}

#[test]
fn a_penned_enemy_finds_the_way_out_once_a_crate_breaks() {
    let mut yard = Yard::new("I..c.. ...#.. ...#.. ...#.G");
    let gunner = yard.id('G');
    yard.shoot(1.0, 0.0);
    yard.wait(3.0);
    assert!(yard.place(gunner).x > 4.0 && yard.sim.stands(1));
    yard.shoot(1.0, 0.0);
    yard.hold(drive(0.0, 1.0), 1.0);
    assert!(yard.wait_for(10.0, |yard| yard.place(gunner).x < 3.5));
}

#[test]
fn every_moving_kind_patrols_its_route_through_a_one_tile_gap() {
    use EnemyKind::*;
    for kind in [Gunner, Scout, Sniper, Sapper, Stalker, Heavy] {
        for looped in [false, true] {
            let mut level = level("G..#... ....... ...#...");
            let corners = [vec2(0.5, 0.5), vec2(6.5, 0.5), vec2(6.5, 2.5)];
            let route = Some(Route { points: corners.map(|corner| corner * TILE).to_vec(), looped });
            level.things[0].class =
                Class::Enemy { kind, hp: None, route, target: false, build: Box::default() };
            let mut yard = Yard::of(&level, 0);
            let mut visits = Vec::new();
            yard.watch(40.0, |yard| {
                visits.extend(
                    corners.iter().position(|corner| corner.distance(yard.place(yard.id('G'))) < 0.7),
                );
            });
            visits.dedup();
            assert_eq!(visits[..5], if looped { [0, 1, 2, 0, 1] } else { [0, 1, 2, 1, 0] }, "{kind:?}");
        }
    }
}

#[test]
fn an_enemy_that_notices_a_shell_dodges_it() {
    let hits = |dodge| {
        let mut yard =
            Yard::new("................ ................ I.......G....... ................ ................");
        let gunner = yard.id('G');
        yard.change::<Spec>(gunner).crew.dodge = dodge;
        yard.change::<Spec>(gunner).crew.reaction = 99.0;
        let entity = yard.sim.tank(gunner).unwrap();
        yard.sim.world.remove_one::<Skirmisher>(entity).unwrap();
        yard.wait(0.1);
        yard.shoot(1.0, 0.0);
        count!(yard, Event::TankHit { .. })
    };
    assert_eq!((hits(0.0), hits(1.0)), (1, 0));
}

#[test]
fn standing_square_to_a_wall_does_not_stop_an_enemy_firing() {
    let mut yard = Yard::new("T..I#");
    yard.wait(3.0);
    assert!(count!(yard, Event::TankHit { team: Team::Player, .. }) > 0);
}

#[test]
fn an_enemy_holds_its_fire_while_an_ally_is_in_the_way() {
    let mut yard = Yard::new("T..X...I");
    yard.wait(10.0);
    assert_eq!(count!(yard, Event::Fired { .. }), 0);
    yard.change::<Health>(yard.id('X')).hp = 1;
    yard.tick(fire(-1.0, 0.0));
    yard.wait(3.0);
    assert!(count!(yard, Event::Fired { team: Team::Enemy, .. }) > 0);
}
