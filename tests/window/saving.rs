use crate::desk::{Desk, has_panel};
use std::fs;

#[test]
fn two_processes_on_one_save_keep_each_others_changes() {
    let (mut first, mut second) = (Desk::new(), Desk::new());
    let mut sharing = second.hulldown("");
    sharing.env("HULLDOWN_DATA", first.path("data"));
    first.open("");
    second.launch(sharing);
    second.focus();
    [&first, &second].into_iter().for_each(Desk::until_title);

    // Wins that neither has seen. A game may read them at any moment, so the volume is the one that it has already.
    let save = include_str!("../released/save.json").replace("true,\n    \"shake", "false,\n    \"shake");
    fs::create_dir_all(first.path("data")).unwrap();
    fs::write(first.path("data/save.json"), save.replace(r#""volume": 3"#, r#""volume": 7"#)).unwrap();
    first.send("key Up Return");
    first.until("the settings", has_panel);
    first.send("key Left");
    first.until_saved(r#""volume": 6"#);
    second.send("key F11");
    first.until_saved(r#""fullscreen": true"#);
    let save = fs::read_to_string(first.path("data/save.json")).unwrap();
    assert!(save.contains(r#""volume": 6"#) && save.matches("beat_par").count() == 12, "{save}");
}
