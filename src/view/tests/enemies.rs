//! What a frame shows of armour, the alarm, decoys and bosses.

use super::scene::{Picture, Properties, Scene, area, middle, player, point};
use super::{aim_at, distant_enemy};
use crate::engine::contents::Item;
use crate::sim::{Command, Difficulty, Event, Input, RULES, Setup, Sim, Stage};
use crate::view::Palette;
use glam::{Vec2, vec2};

const PALETTE: Palette = Palette::STANDARD;
const MIDDLE: Vec2 = vec2(10.0, 5.0);

fn in_the_middle(turn: i32, own: Properties) -> String {
    point("enemy", MIDDLE.to_array(), turn, own)
}

/// Degrees from a way that the tank in the middle might face to each of these places.
fn bearings(places: &[Vec2], facing: Vec2) -> Vec<f32> {
    places.iter().map(|place| facing.angle_between(*place - MIDDLE).to_degrees()).collect()
}

#[test]
fn plates_stand_on_the_armoured_side_and_show_through_cover() {
    for degrees in [0.0, 60.0, 150.0, 360.0f32] {
        let enemy = in_the_middle(90, &[("kind", "sentry"), ("armour", &degrees.to_string())]);
        let mut scene = Scene::new(&[], &[player(1.0, 1.0), enemy]);
        let (picture, plate) = (scene.picture(), scene.art().plate.image);
        let angles = bearings(&picture.places_of(plate), Vec2::Y);
        let ends = [-1.0, 1.0].map(|side| angles.iter().map(|angle| side * angle).fold(0.0, f32::max));
        // The middle of the last plate is half a plate from the end.
        assert!(ends.iter().all(|end| (0.0..14.0).contains(&(degrees / 2.0 - end))), "{degrees}: {ends:?}");
        let shows_through = picture.items.iter().any(|item| {
            matches!(item, Item::ThingWith(thing, _, parts)
                if thing.silhouette.is_some() && picture.parts[parts.start].image == plate)
        });
        assert_eq!(shows_through, degrees > 0.0);
    }
}

#[test]
fn a_barrel_shows_through_cover_and_a_crate_does_not() {
    let silhouettes = |class| {
        let picture = Scene::new(&[], &[player(1.0, 1.0), area(class, [5, 5, 1, 1], &[])]).picture();
        let shows = |item: &&Item| matches!(item, Item::ThingWith(thing, ..) if thing.silhouette.is_some());
        picture.items.iter().filter(shows).count()
    };
    assert_eq!(silhouettes("barrel"), silhouettes("crate") + 1);
}

#[test]
fn armour_that_the_squad_knows_nothing_of_changes_nothing() {
    let picture = |spotting, armour| {
        let enemy = in_the_middle(0, &[("kind", "sentry"), ("armour", armour)]);
        let objects = [player(2.0, 5.0), area("wall", [5, 0, 1, 12], &[]), enemy];
        format!("{:?}", Scene::new(&[("spotting", spotting)], &objects).picture())
    };
    assert!(picture("true", "0") == picture("true", "360"));
    assert!(picture("false", "0") != picture("false", "360"));
}

#[test]
fn a_shell_that_glances_is_seen_to_skid_aside() {
    let enemy = in_the_middle(180, &[("kind", "decoy"), ("armour", "120")]);
    let mut scene = Scene::new(&[], &[player(3.0, 5.2), enemy, distant_enemy()]);
    scene.until(aim_at(Vec2::X, true), |event| matches!(event, Event::Fired { .. }));
    scene.until(aim_at(Vec2::X, false), |event| matches!(event, Event::Glanced { .. }));
    scene.wait(20);
    let shells = scene.picture().places_of(scene.art().pieces.shell.image);
    assert!(matches!(shells[..], [shell] if shell.y > 5.7), "{shells:?}");
}

/// How much of the dial over the tank in the middle is filled with that colour, in strokes.
fn dial(scene: &mut Scene, color: crate::engine::Color) -> usize {
    let (picture, art) = (scene.picture(), scene.art());
    let Some(&centre) = picture.places_of(art.disc).first() else { return 0 };
    assert!(centre.y < MIDDLE.y && (centre.x - MIDDLE.x).abs() < 0.3, "{centre}");
    picture.marks(art.dash, color).iter().filter(|stroke| stroke.distance(centre) < 0.4).count()
}

#[test]
fn a_call_fills_its_dial_and_drains_when_the_squad_has_slipped_away() {
    let watcher = in_the_middle(180, &[("kind", "sentry"), ("reload", "60")]);
    let mut scene = Scene::new(&[], &[player(5.0, 5.0), area("wall", [6, 6, 1, 6], &[]), watcher]);
    assert_eq!(dial(&mut scene, PALETTE.enemy), 0);
    let mut fills = Vec::new();
    for tick in 0..900 {
        let drive = if (60..120).contains(&tick) { Vec2::Y } else { Vec2::ZERO };
        scene.tick(Command::new(drive, None, false, false).into());
        if tick % 20 == 0 {
            fills.push(dial(&mut scene, PALETTE.enemy));
        }
    }
    fills.dedup();
    let fullest = fills.iter().position(|fill| Some(fill) == fills.iter().max()).unwrap();
    assert!(fullest >= 3 && fills[..=fullest].is_sorted(), "{fills:?}");
    assert!(fills.len() - fullest >= 3 && fills[fullest..].iter().rev().is_sorted(), "{fills:?}");
    assert_eq!(fills.last(), Some(&0));
}

#[test]
fn the_alarms_wave_goes_as_far_as_the_call_carries() {
    let watcher = point("enemy", [5.0, 5.0], 180, &[("kind", "sentry")]);
    let mut scene = Scene::new(&[], &[player(1.0, 5.0), watcher]);
    scene.until(Input::default(), |event| matches!(event, Event::AlarmRaised { .. }));
    let mut radii = Vec::new();
    for ticks in [10, 20, 22, 60] {
        scene.wait(ticks);
        let dashes = scene.picture().marks(scene.art().dash, PALETTE.enemy);
        radii.push(dashes.iter().map(|dash| dash.distance(Vec2::splat(5.0))).fold(0.0, f32::max));
    }
    let reach = scene.sim.rules().tanks.sentry.crew.call;
    assert!(radii[0] > 1.0 && radii[..3].is_sorted() && (radii[2] - reach).abs() < 0.1, "{radii:?}");
    assert_eq!(radii[3], 0.0);
}

#[test]
fn a_decoy_neither_looks_nor_burns() {
    for (kind, is_real) in [("sentry", true), ("decoy", false)] {
        let enemy = in_the_middle(0, &[("kind", kind), ("hp", "1")]);
        let asleep = point("enemy", [1.0, 11.0], 0, &[("kind", "sentry"), ("after", "99")]);
        let mut scene = Scene::new(&[], &[player(6.0, 5.0), enemy, asleep]);
        assert_eq!(!scene.picture().places_of(scene.art().wedge).is_empty(), is_real, "{kind}");
        scene.until(aim_at(Vec2::X, true), |event| matches!(event, Event::TankDestroyed { .. }));
        let (picture, pieces) = (scene.picture(), &scene.art().pieces);
        assert_eq!(picture.places_of(pieces.scorch.image).len(), usize::from(is_real), "{kind}");
        assert_eq!(picture.places_of(pieces.debris.image).len(), usize::from(!is_real), "{kind}");
    }
}

/// A boss that has just come to that stage, with the player to the west of it.
fn boss_at(stage: Stage, attack: &str) -> Scene {
    let own = [
        ("attack", attack),
        ("attack_every", "0.5"),
        ("size", "2"),
        ("speed", "0"),
        ("armour", "360"),
        ("weak_armour", "180"),
        ("weak", "3"),
    ];
    let mut scene = Scene::new(&[], &[player(3.0, 5.0), in_the_middle(180, &own)]);
    scene.until(
        Input::default(),
        |event| matches!(event, Event::SpecialStage { stage: now, .. } if *now == stage),
    );
    scene
}

/// A second into the tell.
fn tell(attack: &str) -> (Picture, Scene) {
    let mut scene = boss_at(Stage::Telling, attack);
    scene.wait(60);
    (scene.picture(), scene)
}

#[test]
fn a_tell_has_a_line_for_each_shell_or_the_bombs_themselves() {
    let rules = &RULES.specials;
    for (attack, count) in [("fan", rules.fan_shells), ("ring", rules.ring_shells), ("bombs", 0)] {
        let (picture, scene) = tell(attack);
        assert_eq!(picture.marks(scene.art().line, PALETTE.enemy).len(), count as usize, "{attack}");
        assert_eq!(picture.places_of(scene.art().pieces.bomb.image).is_empty(), attack != "bombs");
    }
    let (picture, scene) = tell("lance");
    let legs = picture.marks(scene.art().line, PALETTE.enemy);
    assert!(legs.len() >= 2 && legs[0].distance(vec2(4.4, 5.0)) < 0.5, "{legs:?}");
}

#[test]
fn a_charge_is_told_as_a_lane_as_wide_as_the_boss() {
    let (picture, scene) = tell("charge");
    let [one, other] = picture.marks(scene.art().line, PALETTE.enemy)[..] else {
        panic!("a lane has two sides")
    };
    assert!((one.distance(other) - 4.0 * RULES.driving.tank_radius).abs() < 0.01);
    assert!((one.midpoint(other).y - 5.0).abs() < 0.1 && one.x < 6.0, "{one} {other}");
}

#[test]
fn a_weak_boss_shows_its_bare_side_and_the_time_left() {
    let mut scene = boss_at(Stage::Weak, "fan");
    let mut fills = Vec::new();
    for _ in 0..3 {
        scene.wait(50);
        fills.push(dial(&mut scene, PALETTE.objective));
    }
    assert!(fills[0] > fills[1] && fills[1] > fills[2] && fills[2] > 0, "{fills:?}");
    let (picture, art) = (scene.picture(), scene.art());
    let plates = bearings(&picture.places_of(art.plate.image), -Vec2::X);
    assert!(!plates.is_empty() && plates.iter().all(|angle| angle.abs() < 90.0), "{plates:?}");
    let mut bare = picture.marks(art.dash, PALETTE.objective);
    bare.retain(|mark| mark.distance(MIDDLE) < 1.7);
    assert!(!bare.is_empty() && bearings(&bare, Vec2::X).iter().all(|angle| angle.abs() < 91.0));

    scene.until(Input::default(), |event| matches!(event, Event::SpecialStage { stage: Stage::Waiting, .. }));
    assert!(scene.picture().marks(scene.art().dash, PALETTE.objective).is_empty());
}

#[test]
fn teammates_wear_one_colour_and_rivals_another() {
    let seat = |x, team| point("player", [x, 5.0], 0, &[("team", team)]);
    let tanks = [seat(2.0, "1"), seat(6.0, "1"), seat(12.0, "2"), seat(16.0, "2")];
    let mut scene = Scene::new(&[("objective", "versus")], &tanks);
    let setup = Setup { rules: &RULES, seed: 0, difficulty: Difficulty::Normal, seats: 4 };
    scene.sim = Sim::clone(&crate::sim::Match::start(scene.stage.level(), setup));
    let picture = scene.picture();
    let hull_at =
        |x: f32| picture.parts.iter().find(|part| middle(part).distance(vec2(x, 5.0)) < 0.1).unwrap().image;
    let [a, b, c, d] = [2.0, 6.0, 12.0, 16.0].map(hull_at);
    assert!(a == b && c == d && a != c);
}
