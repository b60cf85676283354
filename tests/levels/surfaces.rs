//! Ice, bog and other surfaces, painted and placed.

use crate::support::*;
use glam::Vec2;
use hulldown::unstable::level::*;

const ICE: Class = Class::Surface(Footing { grip: 0.05, pace: 1.0 });
const BOG: Class = Class::Surface(Footing { grip: 1.0, pace: 0.5 });

fn own_tile(pairs: &[(&str, &str)]) -> String {
    squares(&format!(r#"<tile id="0" type="surface">{}</tile>"#, properties(pairs)))
}

/// One stock tile, on a map of one cell of its own size.
fn stock_tile(gid: u32) -> Level {
    let tileset = r#"<tileset firstgid="1" source="tilesets/surfaces.tsx"/>"#;
    let layer = format!(r#"<layer width="1" height="1"><data encoding="csv">{gid}</data></layer>"#);
    let size = r#"tilewidth="128" tileheight="128" width="1" height="1""#;
    level(load_text(&format!(r#"<map orientation="orthogonal" {size}>{tileset}{layer}</map>"#)))
}

fn covers(thing: &Thing, point: Vec2) -> bool {
    thing.shapes.iter().any(|shape| distance(shape, point) <= 0.0)
}

#[test]
fn a_painted_surface_fills_its_cells_and_is_drawn_with_the_ground() {
    let loaded = load_text(&map(&(own_tile(&[("grip", "0.05")]) + &painted("... .11") + SQUADS)));
    assert_clean(&loaded);
    let level = level(loaded);
    let ice: Vec<_> = level.things.iter().filter(|thing| thing.class == ICE).collect();
    let boxes: Vec<_> = ice.iter().map(|thing| box_of(&thing.shapes)).collect();
    assert_eq!(boxes, [[16.0, 16.0, 32.0, 32.0], [32.0, 16.0, 48.0, 32.0]]);
    assert!(ice.iter().all(|thing| thing.picture.is_none() && !thing.bare));
    assert!(
        matches!(&level.scenery.ground[0].content, Content::Tiles(grid) if grid.cells == [0, 0, 0, 0, 1, 1])
    );
}

#[test]
fn one_that_is_not_always_there_takes_its_picture_with_it() {
    let level = level_of(&(own_tile(&[("pace", "0.5"), ("difficulty", "hard")]) + &painted("1")));
    assert!(level.scenery.ground.iter().all(|layer| !matches!(layer.content, Content::Tiles(_))));
    assert_eq!(level.things[0].class, BOG);
    assert!(level.at(Difficulty::Hard).things[0].picture.is_some());
    assert!(level.at(Difficulty::Normal).things[0].picture.is_none());
}

#[test]
fn a_surface_is_in_nobodys_way() {
    let wide = properties(&[("pace", "0.1")]);
    assert_clean(&yard(&[format!(
        r#"<object id="1" type="surface" width="160" height="160">{wide}</object>"#
    )]));
}

#[test]
fn each_stock_tile_is_slippery_or_slow_where_its_picture_is() {
    for gid in 1..=16 {
        let level = stock_tile(gid);
        let (thing, pixels) = (&level.things[0], &level.scenery.pictures[0].pixels);
        assert_eq!(thing.class, if gid <= 8 { ICE } else { BOG });
        for (x, y, pixel) in pixels.enumerate_pixels().filter(|(x, y, _)| x % 4 == 2 && y % 4 == 2) {
            let point = Vec2::new(x as f32, y as f32);
            let gap = thing.shapes.iter().map(|shape| distance(shape, point)).fold(f32::MAX, f32::min);
            // The picture has a wavy rim, which may stray an eighth of a tile either way.
            let is_deep = || {
                let steps = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y];
                steps
                    .iter()
                    .all(|step| covers(thing, (point + *step * 16.0).clamp(Vec2::ONE, Vec2::splat(127.0))))
            };
            let matches = if pixel[3] >= 128 { gap <= 16.0 } else { !is_deep() };
            assert!(matches, "tile {} at {point}", gid - 1);
        }
    }
}

#[test]
fn a_flipped_tile_flips_its_shape() {
    let (across, down) = (0x8000_0000, 0x4000_0000);
    let corners = [(8.0, 8.0), (120.0, 8.0), (8.0, 120.0), (120.0, 120.0)].map(Vec2::from);
    for (flips, corner) in [0, across, down, across | down].into_iter().zip(corners) {
        let level = stock_tile(1 | flips);
        let covered: Vec<_> = corners.into_iter().filter(|point| covers(&level.things[0], *point)).collect();
        assert_eq!(covered, [corner]);
    }
}
