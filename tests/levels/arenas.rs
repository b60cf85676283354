//! The arenas that come with the game.

use crate::support::*;
use hulldown::unstable::level::*;
use serde_json::Value;

#[test]
fn each_checks_cleanly_and_starts_its_players_in_opposite_pairs() {
    assert_eq!(arenas().len(), maps_below(&project_path("levels/arenas")).len());
    for arena in arenas() {
        let loaded = arena.load();
        assert_clean(&loaded);
        let Level { objective, bounds, things, title, .. } = level(loaded);
        assert_eq!(objective, Objective::Versus, "{title}");
        let players = things.iter().filter(|thing| matches!(thing.class, Class::Player { .. }));
        let starts: Vec<_> = players.map(|player| player.centre).collect();
        let sums: Vec<_> = starts.chunks(2).map(|pair| pair[0] + pair[1]).collect();
        assert_eq!(sums, [bounds.min + bounds.max; 2], "{title}");
        assert!(things.iter().any(|thing| thing.class == Class::Bush), "{title} has nowhere to hide");
    }
}

#[test]
fn bots_play_a_match_to_its_end_in_each() {
    for map in maps_below(&project_path("levels/arenas")) {
        let result =
            succeed(hulldown().arg("sim").arg(&map).args(["--bot", "--players", "2", "--json"])).stdout;
        let result: Value = serde_json::from_slice(&result).unwrap();
        assert!(result["winner"].is_u64(), "{map:?}: {result}");
    }
}
