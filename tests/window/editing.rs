use crate::desk::{Desk, PANEL, find};
use image::RgbImage;
use std::fs;

/// How many pixels differ in a patch of bare ground in the middle of the map.
fn changed(before: &RgbImage, after: &RgbImage) -> usize {
    let patch = (400..700).flat_map(|x| (250..400).map(move |y| (x, y)));
    patch.filter(|&(x, y)| before.get_pixel(x, y) != after.get_pixel(x, y)).count()
}

#[test]
fn a_stroke_is_drawn_saved_and_undone() {
    let mut desk = Desk::new();
    desk.open("edit yard.tmx");
    let is_editor =
        |picture: &RgbImage| find(picture, PANEL).len() > 60_000 && picture.get_pixel(550, 320).0[0] > 150;
    let blank = desk.until("the editor", is_editor);
    let saved = || fs::read_to_string(desk.path("yard.tmx")).unwrap_or_default();

    desk.send("mousemove 450 340 mousedown 1 mousemove 650 340 mouseup 1 mousemove 500 20 key ctrl+s");
    desk.until("a wall", |picture| changed(&blank, picture) > 5000 && saved().contains("</map>"));
    let with_wall = saved();
    desk.send("key ctrl+z key ctrl+s");
    desk.until("the bare ground", |picture| changed(&blank, picture) == 0 && saved() != with_wall);

    desk.send("key p");
    desk.until("the battle", |picture| !is_editor(picture));
    desk.send("key Escape");
    desk.until("the same view", |picture| changed(&blank, picture) == 0);
}
