use crate::desk::{Desk, find};
use image::RgbImage;

const GOLD: [u8; 3] = [0xff, 0xd0, 0x38];
const PANEL: [u8; 3] = [0x2d, 0x2a, 0x45];

/// The pixels that match, on the field at the left, where the first mission starts.
fn near_start(picture: &RgbImage, matches: impl Fn([u8; 3]) -> bool) -> Vec<[u32; 2]> {
    let all = (130..560).flat_map(|y| (0..480).map(move |x| [x, y]));
    all.filter(|[x, y]| matches(picture.get_pixel(*x, *y).0)).collect()
}

fn middle(pixels: &[[u32; 2]]) -> [u32; 2] {
    [0, 1].map(|axis| pixels.iter().map(|pixel| pixel[axis]).sum::<u32>() / pixels.len().max(1) as u32)
}

/// The squad's blue, over the wood of a crate.
fn silhouette(picture: &RgbImage) -> Vec<[u32; 2]> {
    let blue =
        near_start(picture, |[red, green, blue]| red < 100 && (125..165).contains(&green) && blue > 205);
    blue.into_iter().filter(|[x, _]| *x > 220).collect()
}

/// How far the white outline is above or below the silhouette.
fn outline_drop(picture: &RgbImage) -> u32 {
    middle(&near_start(picture, |color| color == [255; 3]))[1].abs_diff(middle(&silhouette(picture))[1])
}

fn has_panel(picture: &RgbImage) -> bool {
    find(picture, PANEL).len() > 60_000
}

fn start_first_mission() -> Desk {
    let mut desk = Desk::new();
    desk.open("");
    desk.until("the title", |picture| find(picture, GOLD).len() > 10_000);
    desk.send("mousemove 1000 100 key Return");
    desk.until("the briefing", has_panel);
    desk.send("key Return");
    desk.until("the field", |picture| !has_panel(picture));
    desk
}

#[test]
fn a_tank_shows_through_the_crates_and_the_outline_follows_the_selection() {
    let desk = start_first_mission();
    assert!(silhouette(&desk.picture()).len() < 50);
    // In nudges, since a picture can take longer than the drive.
    desk.until("a silhouette", |picture| {
        let there = silhouette(picture).len() > 1200;
        if !there {
            desk.send("keydown d sleep 0.12 keyup d sleep 0.3");
        }
        there
    });
    desk.until("the outline on the silhouette", |picture| outline_drop(picture) < 25);

    desk.send("key Tab sleep 1");
    let switched = desk.until("the outline on the second tank", |picture| outline_drop(picture) > 60);
    let [x, y] = middle(&silhouette(&switched));
    desk.send(&format!("mousemove {x} {y} click 1 sleep 0.3 mousemove 1000 100"));
    desk.until("the outline back again", |picture| outline_drop(picture) < 25);
}

#[test]
fn the_inspector_shows_the_stencil_buffer_after_each_pass() {
    const COVER: [u8; 3] = [244, 190, 70];
    let desk = start_first_mission();
    desk.send("key F3");
    desk.until("cover in the stencil", |picture| find(picture, COVER).len() > 5000);
    desk.send("key Right");
    desk.until("the first pass", |picture| has_panel(picture) && find(picture, COVER).len() < 1000);
}

#[test]
fn a_setting_is_saved() {
    let desk = start_first_mission();
    desk.send("key Escape");
    desk.until("the pause menu", has_panel);
    desk.send("mousemove 640 425 click 1");
    desk.until("the settings", |picture| picture.get_pixel(380, 360).0 == PANEL);
    desk.send("key Left");
    let save = || std::fs::read_to_string(desk.path("data/save.json")).unwrap_or_default();
    desk.until("the save", |_| save().contains(r#""volume": 6"#));
}
