//! Pictures that Tiled shows on top, and that the game's sorting would hide.

use crate::support::*;
use hulldown::unstable::level::Loaded;
use hulldown::unstable::level::Severity::Warning;

/// Gid 1 is a wall, 2 is flat and 3 is a prop.
fn stacked(below_the_player: &str, above: &str) -> Loaded {
    let tiles = squares(r#"<tile id="0" type="wall"/><tile id="2" type="prop"/>"#);
    load_text(&map(&[&tiles, below_the_player, SQUADS, above].concat()))
}

fn tile_object(gid: u32, bottom: u32, side: u32) -> String {
    format!(r#"<object id="{gid}" gid="{gid}" x="16" y="{bottom}" width="{side}" height="{side}"/>"#)
}

fn by_hand(objects: &[String]) -> String {
    format!(r#"<objectgroup draworder="index">{}</objectgroup>"#, objects.concat())
}

#[test]
fn a_flat_picture_over_a_wall_has_to_be_a_prop_or_a_roof() {
    let [wall, sign, prop] = [1, 2, 3].map(|gid| painted(&format!(".. .{gid}")));
    assert_only(
        &stacked(&(wall.clone() + &sign), ""),
        Warning,
        &["cell (1, 1)", "over the wall", "\"prop\""],
    );
    assert_clean(&stacked(&(sign.clone() + &wall), ""));
    assert_clean(&stacked(&(wall.clone() + &prop), ""));
    assert_clean(&stacked(&wall, &sign));

    let [wall, sign] = [1, 2].map(|gid| tile_object(gid, 48, 16));
    assert_only(&stacked(&by_hand(&[wall.clone(), sign.clone()]), ""), Warning, &["object 2", "object 1"]);
    assert_clean(&stacked(&by_hand(&[sign, wall]), ""));
}

#[test]
fn a_prop_that_is_raised_by_hand_is_still_sorted_by_its_foot() {
    let wall = tile_object(1, 64, 32);
    let hidden = stacked(&by_hand(&[wall.clone(), tile_object(3, 50, 16)]), "");
    assert_only(&hidden, Warning, &["object 3", "over the wall", "bottom edges"]);
    assert_clean(&stacked(&by_hand(&[tile_object(3, 50, 16), wall.clone()]), ""));
    assert_clean(&stacked(&by_hand(&[wall, tile_object(3, 40, 16)]), ""));
}

#[test]
fn a_prop_on_a_roof_is_under_it_in_the_game() {
    let layers = painted(".. .2") + &painted(".. .3");
    assert_only(&stacked("", &layers), Warning, &["over the roof"]);
}
