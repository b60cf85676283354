//! Clones of a game in progress, and the hash of its whole state. `tests/released` clones real games at every tick.

use super::yard::{Yard, level, thing};
use crate::level::{Class, EnemyKind};
use crate::sim::ai::Brain;
use crate::sim::math::Dice;
use crate::sim::{Match, Motion, Pose, TankId};
use glam::vec2;

fn yard() -> Yard {
    let mut level = level("P..#.... ...#...G ...#....");
    let (kind, build) = (EnemyKind::Scout, Box::default());
    let spawner = Class::Spawner { kind, count: 1, after: 9.0, every: 1.0, hp: None, route: None, build };
    level.things.push(thing(spawner, vec2(6.5, 0.5)));
    Yard::of(&level, 1)
}

fn enemy<T: hecs::Component>(game: &mut Match) -> &mut T {
    let entity = game.tank(TankId(1)).unwrap();
    game.world.query_one_mut::<&mut T>(entity).unwrap()
}

#[test]
fn the_state_hash_shows_what_the_checksum_does_not() {
    let changes: [fn(&mut Match); 4] = [
        |game| enemy::<Brain>(game).hear(vec2(1.0, 1.0)),
        |game| *enemy::<Brain>(game) = Brain::new(*enemy::<Pose>(game), Dice::new(7)),
        |game| game.spawners[0].due += 1.0,
        |game| game.radio.sighted_at = Some(0),
    ];
    let game = yard().sim;
    for change in changes {
        let mut changed = game.clone();
        assert_eq!(changed.state_hash(), game.state_hash());
        change(&mut changed);
        assert_eq!(changed.checksum(), game.checksum());
        assert_ne!(changed.state_hash(), game.state_hash());
    }
}

#[test]
fn the_sign_of_a_zero_does_not_change_the_state_hash() {
    let mut game = yard().sim;
    let before = game.state_hash();
    enemy::<Motion>(&mut game).velocity = vec2(-0.0, -0.0);
    assert_eq!(game.state_hash(), before);
}

#[test]
#[should_panic(expected = "every component is listed in sim/components.rs")]
fn a_component_that_is_not_listed_stops_a_clone() {
    let mut game = yard().sim;
    game.world.spawn(("unlisted",));
    drop(game.clone());
}
