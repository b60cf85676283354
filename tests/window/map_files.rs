use crate::desk::{Desk, find};
use std::fs;

const MAGENTA: [u8; 3] = [255, 0, 255];

#[test]
fn a_click_paints_ctrl_z_undoes_ctrl_s_saves_and_tileds_changes_are_never_overwritten() {
    let mut desk = Desk::new();
    desk.open("edit level.tmx");
    let read = |name: &str| fs::read_to_string(desk.path(name)).unwrap_or_default();
    let unsaved = || fs::read_dir(desk.path("data/levels")).map_or(0, Iterator::count) > 0;
    let save_until = |what: &str, wanted: &dyn Fn(&str) -> bool| {
        desk.until(what, |_| {
            desk.send("key ctrl+s");
            wanted(&read("level.tmx"))
        });
        read("level.tmx")
    };
    let blank = save_until("the blank", &|text| !text.is_empty());
    assert!(desk.hulldown("check level.tmx").output().unwrap().status.success());

    desk.send("mousemove 640 300 click 1");
    desk.until("the stroke kept", |_| unsaved());
    let painted = save_until("the stroke", &|text| text != blank);
    desk.send("key ctrl+z");
    save_until("the stroke undone", &|text| text == blank);

    // The ground is see-through, so the colour behind it shows when this is loaded.
    let colour = painted.split("backgroundcolor=\"").nth(1).unwrap()[..7].to_owned();
    let theirs =
        painted.replace(&colour, "#ff00ff").replace("name=\"Ground\"", "name=\"Ground\" opacity=\"0\"");
    fs::write(desk.path("level.tmx"), &theirs).unwrap();
    desk.until("Tiled's change", |picture| find(picture, MAGENTA).len() > 50_000);

    desk.send("mousemove 500 300 click 1");
    desk.until("the second stroke kept", |_| unsaved());
    fs::write(desk.path("level.tmx"), &blank).unwrap();
    desk.until("the copy", |_| read("level-copy.tmx").contains("#ff00ff"));
    assert!(read("level.tmx") == blank && read("level-copy.tmx") != theirs);
}
