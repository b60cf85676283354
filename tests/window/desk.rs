//! An X server of the test's own, and the game on it.

use image::{Rgb, RgbImage};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub const GOLD: [u8; 3] = [0xff, 0xd0, 0x38];
pub const PANEL: [u8; 3] = [0x2d, 0x2a, 0x45];

pub struct Desk {
    pub folder: TempDir,
    display: String,
    /// The server, then the game.
    running: Vec<Child>,
}

impl Desk {
    pub fn new() -> Self {
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb, which tests/run installs");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { folder: TempDir::new().unwrap(), display: format!(":{number}"), running: vec![server] }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(&self.folder);
        command.env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
        command.env("DISPLAY", &self.display).env("HULLDOWN_DATA", self.path("data"));
        command
    }

    pub fn hulldown(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_hulldown"), arguments)
    }

    pub fn open(&mut self, arguments: &str) {
        self.launch(self.hulldown(arguments));
        self.focus();
    }

    pub fn launch(&mut self, mut game: Command) {
        self.running.push(game.spawn().unwrap());
    }

    pub fn focus(&self) {
        self.send("search --sync --onlyvisible --name ^Hull.Down$ windowfocus");
    }

    /// Stops the game as Ctrl-C in its terminal would.
    pub fn interrupt(&mut self) {
        let mut game = self.running.pop().unwrap();
        assert!(self.command("kill", &format!("-INT {}", game.id())).status().unwrap().success());
        assert!(game.wait().unwrap().success());
    }

    pub fn until_title(&self) {
        self.until("the title", |picture| find(picture, GOLD).len() > 10_000);
    }

    pub fn until_saved(&self, wanted: &str) {
        let save = || std::fs::read_to_string(self.path("data/save.json")).unwrap_or_default();
        self.until("the save", |_| save().contains(wanted));
    }

    /// Runs a chain of xdotool commands.
    pub fn send(&self, chain: &str) {
        let output = self.command("timeout", &format!("60 xdotool {chain}")).output().unwrap();
        assert!(output.status.success(), "xdotool {chain}: {output:?}");
    }

    pub fn picture(&self) -> RgbImage {
        let output = self.command("import", "-window root -depth 8 rgb:-").output().expect("ImageMagick");
        RgbImage::from_raw(1280, 720, output.stdout).unwrap()
    }

    /// Waits for a picture that is as wanted, and returns it.
    pub fn until(&self, what: &str, wanted: impl Fn(&RgbImage) -> bool) -> RgbImage {
        self.sees(wanted).unwrap_or_else(|picture| {
            let kept = format!("{}/{what}.png", env!("CARGO_TARGET_TMPDIR"));
            picture.save(&kept).unwrap();
            panic!("never saw {what}; see {kept}");
        })
    }

    /// The error is the last picture.
    pub fn sees(&self, wanted: impl Fn(&RgbImage) -> bool) -> Result<RgbImage, RgbImage> {
        let start = Instant::now();
        loop {
            let picture = self.picture();
            if wanted(&picture) {
                return Ok(picture);
            } else if start.elapsed() > PATIENCE {
                return Err(picture);
            }
        }
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        for mut process in self.running.drain(..).rev() {
            let _ = process.kill();
            let _ = process.wait();
        }
    }
}

/// The pixels of just this colour.
pub fn find(picture: &RgbImage, color: [u8; 3]) -> Vec<[u32; 2]> {
    picture.enumerate_pixels().filter(|(.., pixel)| **pixel == Rgb(color)).map(|(x, y, _)| [x, y]).collect()
}

pub fn has_panel(picture: &RgbImage) -> bool {
    find(picture, PANEL).len() > 60_000
}

/// A map of bare objects, which fills the window with tiles of 56 pixels.
pub fn bare_map(tilesets: &str, objects: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="23" height="13" tilewidth="56" tileheight="56">{tilesets}
        <objectgroup><object id="99" type="exit" x="1200" y="680" width="40" height="40"/>{objects}</objectgroup>
        <properties><property name="objective" value="escape"/></properties></map>"#
    )
}
