//! A data folder, as release 35eeb3d left it, opens whole.

use super::player::{Memory, Player};
use crate::app::host::library::Library;
use crate::app::platform::{Inbox, LevelStore, SaveSlot};
use crate::app::playlist::{CHAPTERS, Playlist};
use crate::app::save::Profile;
use crate::app::screens::Request;
use crate::app::ui::Shape;
use macroquad::color::WHITE;
use std::fs;
use std::path::Path;

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy(&from, &to) } else { fs::write(to, fs::read(from).unwrap()).unwrap() }
    }
}

/// How many medals of each kind the cards of a list show as earned.
fn medals(player: &Player) -> [usize; 3] {
    let earned = player.game.ui.sketch.marks.iter().filter(|mark| mark.color == WHITE && mark.area.h < 30.0);
    ["medal_finish", "medal_par", "medal_intact"].map(|medal| {
        earned.clone().filter(|mark| matches!(mark.shape, Shape::Icon { name, .. } if name == medal)).count()
    })
}

/// Makes the choices, and returns all the text of the screen that they lead to.
fn visit(player: &mut Player, library: &mut Library, labels: &[&str]) -> String {
    for label in labels {
        library.update(&mut player.game, 0.0);
        player.choose(&[label]);
        while let Some(Request::Level(request)) = player.game.requests.pop() {
            library.serve(request, &mut player.game);
            library.update(&mut player.game, 0.0);
        }
    }
    player.send(&[]);
    player.texts().join(" ")
}

#[test]
fn the_released_data_folder_shows_whole_in_the_menus() {
    let data = tempfile::tempdir().unwrap();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/35eeb3d/data"), data.path());
    // The second start finds the folder as the first has left it.
    for _ in 0..2 {
        let player = &mut Player::with(Playlist::campaign(), Memory::default());
        player.game.profile = Profile::open(Box::new(SaveSlot::in_folder(data.path().into())));
        let library = &mut Library::new(
            Inbox::without_window(data.path().into()),
            Box::new(LevelStore::in_folder(data.path().into())),
        );

        visit(player, library, &["Missions"]);
        let chapters = CHAPTERS.map(|chapter| {
            visit(player, library, &[chapter]);
            medals(player)
        });
        assert_eq!([0, 1, 2].map(|kind| chapters.iter().map(|shown| shown[kind]).sum::<usize>()), [9, 5, 6]);

        let settings = visit(player, library, &["Back", "Settings"]);
        for shown in ["Volume 3", "Music 7", "Hard", "Screen shake Off", "Look Ink", "palette On"] {
            assert!(settings.contains(shown), "{shown}: {settings}");
        }
        let keys = visit(player, library, &["Keys"]);
        for shown in ["Drive up Z", "Drive left Q", "Order A"] {
            assert!(keys.contains(shown), "{shown}: {keys}");
        }

        let runs = visit(player, library, &["Back", "Back", "Endless run"]);
        assert!(runs.contains("Saved: run 2718  ·  stage 1  ·  0 points"), "{runs}");
        let stage = visit(player, library, &["Continue"]);
        assert!(stage.contains("Run 2718") && player.screen() == "briefing", "{stage}");

        let levels = visit(player, library, &["Leave", "Back", "Your levels"]);
        assert!(levels.contains("Won"), "{levels}");
        visit(player, library, &["short", "Pause", "Leave"]);
        assert_eq!(medals(player), [1, 1, 1]);
        let briefing = visit(player, library, &["Dash"]);
        assert!(briefing.contains("Ghost: 0:10"), "{briefing}");
    }
}
