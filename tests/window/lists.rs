//! The pictures in a list of levels.

use crate::desk::{Desk, find};
use image::RgbImage;
use std::fs;

/// Each map has a ground of its own, by which its picture is found.
const GROUNDS: [[u8; 3]; 2] = [[0x10, 0xa0, 0x10], [0x10, 0xa0, 0xa0]];

fn map([red, green, blue]: [u8; 3], spotting: bool) -> String {
    format!(
        r##"<map orientation="orthogonal" width="16" height="9" tilewidth="64" tileheight="64" backgroundcolor="#{red:02x}{green:02x}{blue:02x}">
        <properties><property name="spotting" value="{spotting}"/></properties>
        <objectgroup><object id="1" type="player" x="96" y="288"/>
        <object id="2" type="wall" x="256" y="192" width="64" height="192"/>
        <object id="3" type="enemy" x="864" y="288"><properties><property name="kind" value="gunner"/></properties></object>
        </objectgroup></map>"##
    )
}

/// Of the enemy's red, in the picture that has this ground.
fn red_pixels(screen: &RgbImage, ground: [u8; 3]) -> usize {
    let places = find(screen, ground);
    let [columns, rows] = [0, 1].map(|axis| {
        let along = || places.iter().map(move |place| place[axis]);
        along().min().unwrap()..along().max().unwrap()
    });
    let pixels = rows.flat_map(|y| columns.clone().map(move |x| screen.get_pixel(x, y).0));
    pixels.filter(|[red, green, blue]| *red > 190 && *green < 110 && *blue < 110).count()
}

#[test]
fn each_level_has_its_own_picture_which_leaves_out_a_hidden_enemy() {
    let mut desk = Desk::new();
    fs::create_dir(desk.path("pack")).unwrap();
    fs::write(desk.path("pack/hidden.tmx"), map(GROUNDS[0], true)).unwrap();
    fs::write(desk.path("pack/known.tmx"), map(GROUNDS[1], false)).unwrap();
    desk.open("play pack");
    let screen = desk
        .until("both pictures", |screen| GROUNDS.iter().all(|ground| find(screen, *ground).len() > 20_000));
    let [hidden, known] = GROUNDS.map(|ground| red_pixels(&screen, ground));
    assert!(hidden == 0 && known > 15, "{hidden} and {known}");
}
