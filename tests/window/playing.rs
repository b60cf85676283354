use crate::desk::{Desk, GOLD, bare_map, find, has_panel};
use image::RgbImage;
use std::fs;

const MAGENTA: [u8; 3] = [255, 0, 255];

/// The first tank can drive east until it is behind crates, and no further, however long a key is held.
/// The second cannot drive, so it does not follow.
fn yard() -> Desk {
    let desk = Desk::new();
    let objects = r##"<object id="1" type="player" x="130" y="250"><properties>
        <property name="silhouette" type="color" value="#ff00ff"/></properties></object>
        <object id="2" type="player" x="130" y="480"><properties><property name="speed" value="0"/></properties></object>
        <object id="3" type="crate" x="224" y="280" width="168" height="56"/>
        <object id="4" type="wall" x="336" y="168" width="56" height="112"/>"##;
    fs::write(desk.path("yard.tmx"), bare_map("", objects)).unwrap();
    desk
}

fn play(desk: &mut Desk, options: &str) {
    desk.open(&format!("play yard.tmx {options}"));
    desk.send("mousemove 1000 250");
    desk.until("the outline on the first tank", |picture| outlined(picture) == Some(0));
    // A level that has lost the focus for a moment waits for a key.
    desk.send("key shift");
    desk.until("the HUD", |picture| !find(picture, GOLD).is_empty());
}

/// Which tank has the white outline.
fn outlined(picture: &RgbImage) -> Option<usize> {
    let white = find(picture, [255; 3]);
    let count = |row: u32| white.iter().filter(|[x, y]| *x < 400 && y.abs_diff(row) < 50).count();
    [[250, 480], [480, 250]].iter().position(|[row, other]| count(*row) > count(*other) + 100)
}

fn is_behind_the_crates(picture: &RgbImage) -> bool {
    find(picture, MAGENTA).iter().filter(|[x, _]| *x > 295).count() > 400
}

fn drive_behind_the_crates(desk: &Desk, key: &str) {
    desk.send(&format!("keydown {key}"));
    desk.until("a silhouette", is_behind_the_crates);
    desk.send(&format!("keyup {key}"));
}

#[test]
fn a_tank_shows_through_the_crates_and_the_outline_follows_the_selection() {
    let mut desk = yard();
    play(&mut desk, "");
    assert!(find(&desk.picture(), MAGENTA).is_empty());
    drive_behind_the_crates(&desk, "d");
    desk.send("key Tab");
    desk.until("the outline on the second tank", |picture| outlined(picture) == Some(1));
    // The first has begun to follow, and is sent back.
    desk.send("mousemove 320 252 click 3 sleep 0.5 mousemove 600 500");
    desk.until("the silhouette again", is_behind_the_crates);
    desk.send("mousemove 305 250 click 1");
    desk.until("the outline back again", |picture| outlined(picture) == Some(0));
}

#[test]
fn keys_work_by_their_places_in_any_layout() {
    // X11's numbers for the keys that have D and 2 on them in the US.
    let (east, second) = ("40", "11");
    for layout in ["fr", "ru", "us -variant dvorak"] {
        let mut desk = yard();
        // The first event makes xdotool's keyboard the one whose layout counts.
        desk.send("key shift");
        assert!(desk.command("setxkbmap", layout).status().unwrap().success());
        play(&mut desk, "");
        drive_behind_the_crates(&desk, east);
        desk.send(&format!("key {second}"));
        desk.until("the outline on the second tank", |picture| outlined(picture) == Some(1));
    }
}

#[test]
fn every_press_of_f11_counts_and_none_pauses() {
    let mut desk = Desk::new();
    desk.open("");
    desk.until_title();
    desk.send("key Return");
    desk.until("the briefing", has_panel);
    desk.send("key Return");
    let on_the_field = |picture: &RgbImage| !has_panel(picture) && !find(picture, GOLD).is_empty();
    desk.until("the field", on_the_field);
    for on in [true, false, true, false] {
        // The window is remade for the change, and under a window manager it misses the key's release.
        desk.send("keydown F11");
        desk.until_saved(&format!(r#""fullscreen": {on}"#));
        desk.send("keyup F11");
        desk.focus();
        desk.until("the field", on_the_field);
    }
}

#[test]
fn the_inspector_shows_the_stencil_buffer_after_each_pass() {
    const COVER: [u8; 3] = [244, 190, 70];
    let mut desk = yard();
    play(&mut desk, "");
    desk.send("key F3");
    desk.until("cover in the stencil", |picture| find(picture, COVER).len() > 5000);
    desk.send("key Right");
    desk.until("the first pass", |picture| has_panel(picture) && find(picture, COVER).len() < 1000);
}

#[test]
fn ctrl_c_leaves_the_attempt_so_far_in_the_recording() {
    let mut desk = yard();
    play(&mut desk, "--record so-far.replay");
    drive_behind_the_crates(&desk, "d");
    desk.interrupt();
    let output = desk.hulldown("sim yard.tmx --replay so-far.replay --json").output().unwrap();
    let run: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(run["tanks"][0]["x"].as_f64().unwrap() > 270.0, "{run}");
}

/// Plays with the music at this volume, into a file. Returns how to find the peak so far.
fn listen(desk: &mut Desk, music: u8) -> impl Fn() -> f32 + use<> {
    let to_a_file = r#"pcm.default { type file; file "sound.raw"; format "raw"; slave.pcm { type null } }"#;
    fs::write(desk.path("alsa.conf"), to_a_file).unwrap();
    fs::create_dir(desk.path("data")).unwrap();
    let save = serde_json::json!({"version": 1, "settings": {"music": music}});
    fs::write(desk.path("data/save.json"), save.to_string()).unwrap();
    play(desk, "");
    let file = desk.path("sound.raw");
    move || {
        let bytes = fs::read(&file).unwrap_or_default();
        bytes
            .as_chunks()
            .0
            .iter()
            .filter(|sample| **sample != [0; 4])
            .fold(0.0, |peak, sample| f32::from_le_bytes(*sample).abs().max(peak))
    }
}

#[test]
fn music_reaches_the_sound_device() {
    let mut desk = yard();
    let peak = listen(&mut desk, 10);
    desk.until("music", |_| (0.03..0.3).contains(&peak()));
}

#[test]
fn a_shot_reaches_the_sound_device() {
    let mut desk = yard();
    let peak = listen(&mut desk, 0);
    assert_eq!(peak(), 0.0);
    desk.send("key space");
    desk.until("a sound", |_| (0.05..1.0).contains(&peak()));
}

#[test]
fn where_glx_gives_only_opengl_2_it_draws_by_egl() {
    let mut desk = Desk::new();
    let mut game = desk.hulldown("");
    game.env("MESA_GL_VERSION_OVERRIDE", "2.1");
    desk.launch(game);
    desk.until_title();
}
