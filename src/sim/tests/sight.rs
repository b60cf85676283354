//! Who sees and hears whom, by day and by night, and what hiding is worth.

use super::yard::{Yard, count, drive, fire, level, times};
use crate::level::{Class, Level};
use crate::sim::{Awareness, Command, Event, Health, Input, Payload, RULES, Spotted, Team};
use glam::{Vec2, vec2};

fn spotting(map: &str) -> Level {
    Level { spotting: true, ..level(map) }
}

fn night(map: &str) -> Level {
    Level { darkness: 0.7, ..spotting(map) }
}

fn facing_east(mut level: Level) -> Level {
    level.things.iter_mut().for_each(|thing| thing.facing = 0.0);
    level
}

/// Starts with the headlights off.
fn in_the_dark(level: &Level) -> Yard {
    let mut yard = Yard::of(level, 0);
    yard.tick(Input { lights: true, ..Input::default() });
    assert!(!yard.sim.headlights(0));
    yard
}

/// Whether the squad knows of it, and whether it sees it.
fn knowledge(yard: &Yard, symbol: char) -> (bool, bool) {
    let spotted = yard.get::<Spotted>(yard.id(symbol));
    (spotted.now, spotted.seen)
}

fn flare(at: Vec2) -> Input {
    Command::default().lobbing(at).into()
}

#[test]
fn an_enemy_that_drives_behind_a_wall_is_heard_until_it_has_kept_still() {
    let mut yard = Yard::of(&spotting("P.#.X ..#.. ..#.. ..#.."), 0);
    assert_eq!(knowledge(&yard, 'X'), (false, false));
    *yard.change(yard.id('X')) = drive(0.0, 1.0).command;
    yard.wait(0.5);
    assert_eq!(knowledge(&yard, 'X'), (true, false));
    *yard.change(yard.id('X')) = Command::default();
    yard.wait(RULES.sight.noise_time + 0.3);
    let spotted = yard.get::<Spotted>(yard.id('X'));
    assert_eq!((spotted.now, spotted.last_known.unwrap().position), (false, yard.place(yard.id('X'))));
}

#[test]
fn a_calm_enemy_sees_only_where_its_gun_points_or_close_by() {
    let alarm = |map| {
        let mut yard = Yard::of(&facing_east(level(map)), 0);
        yard.wait(12.0);
        yard.sim.alarm()
    };
    assert_eq!(
        [alarm("I....T"), alarm("IT"), alarm("T....I")],
        [Awareness::Calm, Awareness::Fighting, Awareness::Fighting]
    );
}

#[test]
fn the_field_of_view_that_is_shown_ends_at_walls() {
    let yard = Yard::of(&facing_east(level("....#.. T...#.I ....#..")), 0);
    assert!((yard.sim.field_of_view(yard.id('T'), 3)[1].x - 4.0).abs() < 0.02);
}

#[test]
fn a_hit_on_an_enemy_that_has_not_noticed_is_worth_double() {
    let lost = |level: Level| {
        let mut yard = Yard::of(&level, 0);
        *yard.change(yard.id('T')) = Health { hp: 9, max: 9 };
        yard.wait(0.3);
        yard.tick(fire(1.0, 0.0));
        yard.wait(0.6);
        (9 - yard.hp(yard.id('T')), count!(yard, Event::TankHit { ambush: true, .. }))
    };
    assert_eq!([lost(level("I...T")), lost(facing_east(level("I...T")))], [(1, 0), (2, 1)]);
}

#[test]
fn in_the_dark_a_tank_is_seen_only_when_it_is_lit_near_or_firing() {
    let mut yard = in_the_dark(&night("I.....T"));
    yard.wait(RULES.sight.noise_time + 1.0);
    assert_eq!((knowledge(&yard, 'T'), yard.sim.alarm()), ((false, false), Awareness::Calm));
    yard.tick(Input { lights: true, ..Input::default() });
    assert!(yard.wait_for(6.0, |yard| yard.sim.alarm() == Awareness::Fighting));
    assert_eq!(knowledge(&yard, 'T'), (true, true));

    let mut near = in_the_dark(&night("I.T"));
    near.wait(0.3);
    assert_eq!((knowledge(&near, 'T'), near.sim.alarm()), ((true, true), Awareness::Fighting));
    let mut firing = in_the_dark(&night("cI.....T"));
    firing.tick(fire(-1.0, 0.0));
    assert!(firing.wait_for(1.0, |yard| yard.sim.alarm() == Awareness::Fighting));
}

#[test]
fn a_lamp_shows_a_tank_until_it_is_shot_out_and_a_wall_shades_it() {
    let mut yard = in_the_dark(&night("P......X ...L...."));
    yard.wait(0.2);
    assert_eq!(knowledge(&yard, 'X'), (true, true));
    yard.shoot(3.0, 1.0);
    assert_eq!((count!(yard, Event::LampBroken { .. }), knowledge(&yard, 'X')), (1, (false, false)));

    let mut shaded = in_the_dark(&night("P......X ......## .......L"));
    shaded.wait(0.2);
    assert_eq!(knowledge(&shaded, 'X'), (false, false));
}

#[test]
fn without_spotting_an_unlit_enemy_is_still_known() {
    let mut yard = in_the_dark(&Level { spotting: false, ..night("P......X") });
    yard.wait(0.2);
    assert_eq!(knowledge(&yard, 'X'), (true, false));
}

#[test]
fn a_flare_gives_away_what_is_behind_a_wall_and_then_needs_reloading() {
    let mut yard = Yard::of(&Level { darkness: 0.7, ..spotting("P..#......X") }, 0);
    yard.hold(flare(vec2(99.0, 0.5)), 1.0);
    assert_eq!(count!(yard, Event::FlareLit { at } if (at.x - 0.5 - RULES.flare.range).abs() < 0.01), 1);
    assert_eq!(knowledge(&yard, 'X'), (true, false));
    yard.hold(flare(vec2(1.0, 0.5)), RULES.flare.reload);
    let thrown = times!(yard, Event::Lobbed { payload: Payload::Flare, .. });
    assert!(thrown.len() == 2 && (thrown[1] - thrown[0] - RULES.flare.reload).abs() < 0.05);
}

#[test]
fn a_searchlight_is_heard_from_afar_never_fires_and_calls_the_others() {
    let mut yard =
        in_the_dark(&night("I.......Q.............. ####################### ....................G.."));
    assert!(knowledge(&yard, 'Q').0);
    assert!(yard.wait_for(8.0, |yard| yard.get::<Awareness>(yard.id('G')) == Awareness::Searching));
    yard.wait(10.0);
    assert_eq!(count!(yard, Event::Fired { .. }), 0);
}

#[test]
fn a_mortar_needs_a_report_and_warns_in_time_to_drive_clear() {
    let mut alone = Yard::new("I.....#.R");
    alone.wait(10.0);
    assert_eq!(alone.log, []);
    for (input, hits) in [(Input::default(), 1), (drive(0.0, 1.0), 0)] {
        let mut yard = Yard::new("I......Q#..R ........#... ........#... ........#...");
        assert!(yard.wait_for(8.0, |yard| count!(yard, Event::Lobbed { payload: Payload::Bomb, .. }) == 1));
        yard.wait(0.7);
        yard.hold(input, RULES.mortar.flight - 0.6);
        assert_eq!(count!(yard, Event::Explosion { .. }), 1);
        assert_eq!(count!(yard, Event::TankHit { team: Team::Player, .. }), hits);
    }
}

#[test]
fn a_gunner_ducks_behind_cover_between_shots_and_comes_out_again() {
    for mut yard in
        Yard::seeds("........... ......#.... ......#.... I......G... ......#.... ......#.... ...........")
    {
        let (gunner, player) = (yard.id('G'), yard.id('I'));
        let is_hidden = |yard: &Yard| !yard.sim.terrain.sees(yard.place(player), yard.place(gunner));
        assert!(yard.wait_for(20.0, |yard| count!(yard, Event::Fired { .. }) > 0 && is_hidden(yard)));
        let shots = count!(yard, Event::Fired { .. });
        assert!(yard.wait_for(12.0, |yard| count!(yard, Event::Fired { .. }) > shots));
    }
}

#[test]
fn nothing_fires_at_the_squad_that_it_has_not_known_of_for_a_moment() {
    let map = "......#...K.... I..c......*..N. ...#...G..c..S. .T.....#....H..";
    for (seed, level) in (0..6).zip([spotting(map), night(map)].iter().cycle()) {
        let mut yard = Yard::of(level, seed);
        let mut known_since =
            vec![
                None;
                level.things.iter().filter(|thing| matches!(thing.class, Class::Enemy { .. })).count() + 1
            ];
        yard.until(drive(0.3, 0.0), 25.0, |yard| {
            for event in yard.sim.events() {
                if let Event::Fired { tank, team: Team::Enemy, .. } = event {
                    assert!(
                        known_since[tank.0 as usize].is_some_and(|since| yard.sim.ticks() - since >= 20),
                        "{event:?}"
                    );
                }
            }
            for enemy in yard.sim.snapshot.team(Team::Enemy) {
                let since = &mut known_since[enemy.id.0 as usize];
                *since = since.or(Some(yard.sim.ticks())).filter(|_| yard.sim.is_spotted(enemy));
            }
            false
        });
        assert!(count!(yard, Event::Fired { .. }) > 3);
    }
}

#[test]
fn there_are_no_flares_by_day() {
    let mut yard = Yard::of(&spotting("P..#......X"), 0);
    yard.hold(flare(vec2(5.0, 0.5)), 1.0);
    assert_eq!(count!(yard, Event::Lobbed { .. }), 0);
}
