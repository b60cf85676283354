//! The rules of the game's own picture, in stills from `shot`.

use crate::desk::Desk;
use image::{Rgb, RgbImage};
use std::fs;

const EVERY_EFFECT: &str = "silhouettes,outlines,shadows,reflections,lights,sight,footprints";

/// Of 16 by 8 tiles of 64 pixels, on grey. Tile 1 is `cover.png`.
fn shot(desk: &Desk, map_properties: &[(&str, &str)], objects: &str) -> RgbImage {
    let map = format!(
        r##"<map orientation="orthogonal" width="16" height="8" tilewidth="64" tileheight="64" backgroundcolor="#b0b0b0">
        {}<tileset firstgid="1" name="cover" tilewidth="64" tileheight="64"><image source="cover.png"/></tileset>
        <objectgroup><object id="1" type="player" x="96" y="256"/><object id="2" type="exit" x="0" y="0"/>{objects}</objectgroup></map>"##,
        properties(&[map_properties, &[("objective", "escape")]].concat())
    );
    fs::write(desk.path("yard.tmx"), map).unwrap();
    let command = format!("shot yard.tmx --out yard.png --effects {EVERY_EFFECT}");
    assert!(desk.hulldown(&command).status().unwrap().success());
    image::open(desk.path("yard.png")).unwrap().into_rgb8()
}

fn desk_with_cover(grey: u8) -> Desk {
    let desk = Desk::new();
    RgbImage::from_pixel(64, 64, Rgb([grey; 3])).save(desk.path("cover.png")).unwrap();
    desk
}

fn properties(pairs: &[(&str, &str)]) -> String {
    let each = pairs.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!("<properties>{}</properties>", each.collect::<String>())
}

fn enemy(kind: &str, x: u32) -> String {
    format!(r#"<object id="3" type="enemy" x="{x}" y="256">{}</object>"#, properties(&[("kind", kind)]))
}

/// The pixels of the square that holds a tank at `x`.
fn around(picture: &RgbImage, x: u32) -> Vec<[i32; 3]> {
    let square = (206..306).flat_map(|y| (x - 50..x + 50).map(move |x| (x, y)));
    square.map(|(x, y)| picture.get_pixel(x, y).0.map(i32::from)).collect()
}

#[test]
fn a_third_of_the_cover_shows_through_a_hidden_tank_inside_a_firm_rim() {
    let objects = enemy("heavy", 600)
        + r#"<object id="4" gid="1" type="bush" x="500" y="400" width="200" height="250"/>"#;
    let [dark, light] = [40, 220].map(|grey| around(&shot(&desk_with_cover(grey), &[], &objects), 600));
    let of_tank = dark.iter().zip(&light).filter(|(dark, _)| **dark != [40; 3]);
    let showing: Vec<f32> = of_tank.map(|(dark, light)| (light[1] - dark[1]) as f32 / 180.0).collect();
    let share = |range: std::ops::Range<f32>| {
        showing.iter().filter(|share| range.contains(share)).count() as f32 / showing.len() as f32
    };
    assert!(showing.len() > 3000, "the tank is not there");
    assert!(share(1.0 / 3.0..0.6) > 0.6, "the fill is {} of it", share(1.0 / 3.0..0.6));
    assert!(share(0.0..0.1) > 0.08, "the rim is {} of it", share(0.0..0.1));
}

#[test]
fn at_night_a_seen_enemy_stands_out_more_than_a_heard_one() {
    let (desk, night) = (desk_with_cover(0), [("darkness", "0.85")]);
    let empty = shot(&desk, &night, "");
    // The stalker is the darkest of them. Within three tiles it is seen, and further off it is not.
    let [seen, heard] = [260, 800].map(|x| {
        let pixels = around(&shot(&desk, &night, &enemy("stalker", x)), x).into_iter().zip(around(&empty, x));
        let brighter = pixels.map(|(with, without)| {
            (0..3).map(|channel| (with[channel] - without[channel]).abs()).sum::<i32>()
        });
        brighter.sum::<i32>()
    });
    assert!(heard > 100_000 && seen > heard, "seen {seen}, heard {heard}");
}

#[test]
fn the_dark_is_grey_unless_the_map_colours_it_and_a_lamp_stays_warm() {
    let desk = desk_with_cover(0);
    let objects = r#"<object id="3" type="light" x="500" y="100"/>"#;
    let grey = shot(&desk, &[("darkness", "0.6")], objects);
    let [red, green, blue] = grey.get_pixel(980, 480).0;
    assert!(red == green && green == blue && red.abs_diff(70) <= 1, "{red} {green} {blue}");
    let moonlit = shot(&desk, &[("darkness", "0.6"), ("darkness_color", "#5f8cff")], objects);
    let ([red, _, blue], [lit_red, _, lit_blue]) =
        (moonlit.get_pixel(980, 480).0, moonlit.get_pixel(540, 100).0);
    assert!(blue > 2 * red && lit_red > lit_blue, "{red} {blue}, lit {lit_red} {lit_blue}");
}

#[test]
fn an_unknown_enemy_changes_no_pixel_and_sight_leaves_tall_things_alone() {
    let (desk, spotting) = (desk_with_cover(200), [("spotting", "true")]);
    let walls = r#"<object id="4" type="wall" x="300" y="0" width="64" height="512"/>
        <object id="5" gid="1" type="wall" x="700" y="400" width="200" height="100"/>"#;
    let without = shot(&desk, &spotting, walls);
    assert!(shot(&desk, &spotting, &(enemy("sentry", 800) + walls)) == without);
    assert_eq!(without.get_pixel(800, 350).0, [200; 3]);
    let green = f32::from(without.get_pixel(550, 100).0[1]) / f32::from(0xb0u8);
    assert!((0.62..0.72).contains(&green), "unseen ground keeps {green}");
}
