//! Scenery that `tmxrasterizer` cannot vouch for: what moves, and what Tiled added after 1.8.

use crate::support::*;
use glam::Vec2;
use hulldown::unstable::level::*;

fn first_placed(level: &Level) -> Placed {
    match &level.scenery.ground[0].content {
        Content::Tiles(grid) => grid.palette[0],
        Content::Objects(placed) => placed[0],
        Content::Image { placed, .. } => *placed,
    }
}

fn corners(placed: Placed) -> [[f32; 2]; 2] {
    [Vec2::ZERO, Vec2::ONE].map(|corner| placed.transform.transform_point2(corner).into())
}

#[test]
fn only_tiles_in_use_become_pictures_with_their_frames_and_names() {
    let frames = r#"<frame tileid="5" duration="100"/><frame tileid="0" duration="250"/>"#;
    let tile = format!(
        r#"<tile id="0">{}<animation>{frames}</animation></tile>"#,
        properties(&[("name", "ripple")])
    );
    let loaded = load_text(&map(&(squares(&tile) + &painted("11") + SQUADS)));
    assert_clean(&loaded);
    let [ripple, frame] = level(loaded).scenery.pictures.try_into().unwrap();
    assert_eq!((&*ripple.name, &*ripple.animation), ("ripple", &[(1, 100), (0, 250)][..]));
    assert_eq!((frame.pixels.dimensions(), frame.pixels[(0, 0)].0), ((16, 16), [16, 16, 0, 255]));
}

#[test]
fn a_tile_of_a_collection_can_be_part_of_an_image() {
    let tile = r#"<tile id="3" x="8" y="4" width="20" height="10"><image source="sheet.png"/></tile>"#;
    let unused = r#"<tile id="9"><image source="absent.png"/></tile>"#;
    let level = level_of(&format!(r#"<tileset firstgid="1">{tile}{unused}</tileset>{}"#, painted("4")));
    let pixels = &level.scenery.pictures[0].pixels;
    assert_eq!((pixels.dimensions(), pixels[(0, 0)].0), ((20, 10), [8, 4, 0, 255]));
    assert_eq!(corners(first_placed(&level)), [[0.0, 6.0], [20.0, 16.0]]);
}

#[test]
fn tiles_can_be_drawn_at_the_size_of_the_grid() {
    for (fill, expected) in
        [("stretch", [[0.0, 0.0], [16.0, 16.0]]), ("preserve-aspect-fit", [[0.0, 4.0], [16.0, 12.0]])]
    {
        let attributes = format!(r#"tilewidth="64" tileheight="32" tilerendersize="grid" fillmode="{fill}""#);
        let level = level_of(&(tileset(&attributes, "") + &painted("1")));
        assert_eq!(corners(first_placed(&level)), expected);
    }
}

#[test]
fn groups_hand_down_parallax_tint_and_opacity() {
    let layer =
        r##"<objectgroup parallaxx="0.5" tintcolor="#ff80ff"><object gid="1" opacity="0.5"/></objectgroup>"##;
    let group = format!(
        r##"<group parallaxx="0.5" parallaxy="2" opacity="0.8" tintcolor="#80ffff40">{layer}</group>"##
    );
    let attributes = r##"width="1" height="1" parallaxoriginx="7" backgroundcolor="#102030""##;
    let level = level(load_text(&map_with(attributes, &(squares("") + &group))));
    assert_eq!(level.scenery.ground[0].parallax, Vec2::new(0.25, 2.0));
    assert_eq!(level.scenery.parallax_origin, Vec2::new(7.0, 0.0));
    assert_eq!(level.scenery.background, Some([16, 32, 48, 255]));
    assert_eq!(first_placed(&level).tint, [255, 128, 64, 51]);
}

#[test]
fn pixel_art_is_crisp_and_the_stock_art_never() {
    let is_crisp = |tiles: &str| level_of(&(tiles.to_owned() + &painted("1"))).scenery.pictures[0].crisp;
    assert!(is_crisp(&squares("")));
    assert!(!is_crisp(&squares(&properties(&[("crisp", "false")]))));
    assert!(!is_crisp(r#"<tileset firstgid="1" source="tilesets/ground.tsx"/>"#));
}

fn animated(frames: &str) -> Loaded {
    let tile = format!("\n<tile id=\"0\"><animation>{frames}</animation></tile>");
    load_text(&map(&(squares(&tile) + &painted("11") + &painted("1") + SQUADS)))
}

#[test]
fn a_frame_of_no_length_holds_for_ever() {
    let level = level(animated(r#"<frame tileid="0" duration="100"/><frame tileid="1" duration="0"/>"#));
    assert_eq!(level.scenery.pictures[0].animation, [(0, 100), (1, u32::MAX)]);
}

#[test]
fn a_frame_that_is_no_tile_is_named_once() {
    let loaded = animated(r#"<frame tileid="1" duration="100"/><frame tileid="40" duration="100"/>"#);
    assert_only(&loaded, Severity::Warning, &["yard.tmx:3", "tile 0", "frame 2", "tile 40"]);
}

#[test]
fn a_jpeg_is_read_in_colour_grey_or_inks() {
    for (name, expected) in
        [("photo.jpg", [200, 90, 40]), ("photo_grey.jpg", [110; 3]), ("photo_inks.jpg", [200, 90, 40])]
    {
        let text = map(&(r#"<imagelayer><image source="sky.JPG"/></imagelayer>"#.to_owned() + SQUADS));
        let loaded = load_with(&text, &[("sky.JPG", &std::fs::read(fixture(name)).unwrap())]);
        assert_clean(&loaded);
        let pixels = &level(loaded).scenery.pictures[0].pixels;
        assert_eq!(pixels.dimensions(), (24, 16));
        let is_close = |pixel: &image::Rgba<u8>| {
            (0..3).all(|at| pixel[at].abs_diff(expected[at]) < 4) && pixel[3] == 255
        };
        assert!(pixels.pixels().all(is_close), "{name}: {:?}", pixels[(0, 0)]);
    }
}
