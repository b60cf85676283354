//! What each side knows of its rivals in versus.

use super::yard::{Yard, count, drive, fire, lay_mine, level};
use crate::level::{Class, Level, Objective};
use crate::sim::{Bot, Difficulty, Event, Eyes, Input, Match, Pose, Setup, TankId};
use glam::{Vec2, vec2};

#[derive(Debug, PartialEq)]
enum Shown {
    Drawn,
    Silhouette,
    Contour(Vec2),
    Nothing,
}
use Shown::*;

const WALLED: &str = "...#....... P..#..P.... ...#.......";

/// Just after the round has begun.
fn fight_on(map: Level, seats: u8) -> Yard {
    let (map, mut yard) = (Level { objective: Objective::Versus, ..map.clone() }, Yard::of(&map, 0));
    yard.sim = Match::start(&map, Setup { seats, ..Setup::alone(0, Difficulty::Normal) });
    yard.wait(1.6);
    yard
}

fn fight(map: &str) -> Yard {
    fight_on(level(map), 2)
}

fn tank(yard: &Yard, seat: usize) -> TankId {
    yard.sim.squad()[seat]
}

fn shown(yard: &Yard, seat: usize, to: usize) -> Shown {
    let spotted = yard.sim.spotted(tank(yard, seat), Eyes::of(&yard.sim, to..to + 1));
    match (spotted.seen, spotted.now) {
        (true, _) => Drawn,
        (_, true) => Silhouette,
        _ => spotted.last_known.map_or(Nothing, |pose| Contour(pose.position)),
    }
}

fn rival_does(yard: &mut Yard, input: Input, seconds: f32) {
    (0..(seconds * 60.0) as u32).for_each(|_| yard.tick_all(&[Input::default(), input]));
}

#[test]
fn a_rival_is_drawn_in_the_open_heard_as_it_drives_and_then_lost() {
    assert_eq!(shown(&fight("P.....P"), 1, 0), Drawn);
    let mut yard = fight(WALLED);
    assert_eq!([shown(&yard, 1, 0), shown(&yard, 1, 1)], [Contour(vec2(6.5, 1.5)), Drawn]);
    rival_does(&mut yard, drive(1.0, 0.0), 0.5);
    assert_eq!([shown(&yard, 1, 0), shown(&yard, 0, 1)], [Silhouette, Contour(vec2(0.5, 1.5))]);
    yard.wait(3.5);
    assert_eq!(shown(&yard, 1, 0), Contour(yard.place(tank(&yard, 1))));
}

#[test]
fn out_of_earshot_it_drives_unheard_but_whatever_else_it_does_gives_it_away() {
    let far = "P..#...........P.....s";
    for (deed, seconds, is_known) in [
        (drive(1.0, 0.0), 0.5, false),
        (fire(1.0, 0.0), 0.3, true),
        (lay_mine(), 0.1, true),
        (drive(1.0, 0.0), 3.0, true),
    ] {
        let mut yard = fight(far);
        rival_does(&mut yard, deed, seconds);
        assert_eq!(shown(&yard, 1, 0) == Silhouette, is_known, "{deed:?} for {seconds}");
    }
}

#[test]
fn a_bush_hides_a_rival_from_all_but_itself_until_it_is_hit() {
    let mut map = level("P......P");
    map.things.extend(level(".......*").things);
    let mut yard = fight_on(map, 2);
    assert_eq!(
        [shown(&yard, 1, 0), shown(&yard, 1, 1), shown(&yard, 0, 1)],
        [Contour(vec2(7.5, 0.5)), Drawn, Drawn]
    );
    yard.shoot(1.0, 0.0);
    assert_eq!((count!(yard, Event::TankHit { .. }), shown(&yard, 1, 0)), (1, Silhouette));
}

#[test]
fn a_close_look_clears_a_contour() {
    let mut yard = fight("P..............P..............");
    rival_does(&mut yard, drive(1.0, 0.0), 6.0);
    assert!(yard.until(drive(1.0, 0.0), 8.0, |yard| shown(yard, 1, 0) == Nothing));
}

#[test]
fn headlights_give_a_rival_away_at_night_and_the_dark_hides_it() {
    let mut yard = fight_on(Level { darkness: 0.7, ..level(WALLED) }, 2);
    assert_eq!(shown(&yard, 1, 0), Silhouette);
    yard.tick_all(&[Input::default(), Input { lights: true, ..Input::default() }]);
    yard.wait(3.5);
    assert_eq!([shown(&yard, 1, 0), shown(&yard, 0, 1)], [Contour(vec2(6.5, 1.5)), Silhouette]);
}

#[test]
fn a_radar_serves_only_the_side_that_took_it() {
    let mut yard = fight("P..#...........Pr");
    rival_does(&mut yard, drive(1.0, 0.0), 0.6);
    yard.wait(6.0);
    assert!(matches!([shown(&yard, 0, 1), shown(&yard, 1, 0)], [Silhouette, Contour(_)]));
}

#[test]
fn a_team_knows_what_any_of_its_tanks_sees() {
    let mut map = level("P.#.P..P.#.P");
    let builds = map.things.iter_mut().filter_map(|thing| match &mut thing.class {
        Class::Player { build, .. } => Some(build),
        _ => None,
    });
    builds.zip([1, 1, 2, 2]).for_each(|(build, team)| build.extras.team = Some(team));
    let yard = fight_on(map, 4);
    assert_eq!([0, 1, 2, 3].map(|seat| yard.place(tank(&yard, seat)).x), [0.5, 7.5, 4.5, 11.5]);
    assert_eq!([1, 2, 3].map(|seat| shown(&yard, seat, 0)), [Drawn, Drawn, Contour(vec2(11.5, 0.5))]);
}

#[test]
fn rivals_who_sit_still_are_shown_to_each_other_and_bombed() {
    let mut yard = fight(WALLED);
    assert!(yard.wait_for(30.0, |yard| count!(yard, Event::Barrage) == 1));
    assert_eq!([shown(&yard, 1, 0), shown(&yard, 0, 1)], [Silhouette, Silhouette]);
    assert!(yard.wait_for(10.0, |yard| count!(yard, Event::RoundOver { .. }) == 1));
}

#[test]
fn the_bot_does_the_same_wherever_an_unknown_rival_has_gone() {
    let inputs = |hideout: Vec2, shares_screen: bool| {
        let mut yard = fight(
            ".....#......... P....#........P .....#......... ............... ###############  ...............",
        );
        let rival = tank(&yard, 1);
        yard.change::<Pose>(rival).position = hideout;
        yard.take_snapshot();
        let mut bot = Bot::new(1).sharing_a_screen(shares_screen);
        let mut step = |_| {
            let input = bot.input(&yard.sim);
            yard.tick(input);
            input
        };
        (0..400).map(&mut step).collect::<Vec<_>>()
    };
    let hideouts = [vec2(1.5, 5.5), vec2(9.5, 5.5)];
    let [here, there] = hideouts.map(|hideout| inputs(hideout, false));
    assert!(here == there && here.iter().any(|input| input.command.drive() != Vec2::ZERO));
    let [here, there] = hideouts.map(|hideout| inputs(hideout, true));
    assert!(here != there, "at a shared screen, it is shown where the rival is");
}
