//! The picture rules, on real GL, against pixels worked out on the CPU.
//!
//! A window must own the main thread, so this has no test harness. It runs under GLX, runs itself
//! again under EGL, and is built for wasm and run in Chromium by `web/tests/desktop.test.js`.
//! `PIXELS_ONLY=words` runs only the cases with those words in their names.

mod bench;
mod hosting;
mod kept;
mod light;
mod lighting;
mod model;
mod parts;
mod resources;
#[cfg(feature = "game")]
mod rivals;
mod rules;
mod shapes;
mod x_ray;

use bench::{Bench, SIZE};
use macroquad::miniquad::conf::{Conf, LinuxX11Gl, Platform, WebGLVersion};

pub type Verdict = Result<(), String>;
pub type Case = (&'static str, fn(&mut Bench) -> Verdict);

fn say(line: &str) {
    if cfg!(target_arch = "wasm32") {
        macroquad::logging::info!("{}", line);
    } else {
        println!("{line}");
    }
}

fn main() {
    let egl = std::env::var_os("PIXELS_UNDER_EGL").is_some();
    if cfg!(target_os = "linux") && !egl {
        let again = std::process::Command::new(std::env::current_exe().unwrap())
            .env("PIXELS_UNDER_EGL", "1")
            .status();
        assert!(again.unwrap().success(), "the pixel tests failed under EGL");
    }
    let linux_x11_gl = if egl { LinuxX11Gl::EGLOnly } else { LinuxX11Gl::GLXOnly };
    let conf = Conf {
        window_width: SIZE.x as i32,
        window_height: SIZE.y as i32,
        // miniquad's default of 1 makes EGL choose a multisampled window, whose edges differ.
        sample_count: 0,
        platform: Platform { linux_x11_gl, webgl_version: WebGLVersion::WebGL2, ..Default::default() },
        ..Default::default()
    };
    macroquad::Window::from_config(conf, async {
        let mut bench = Bench::new();
        say(&format!("pixel tests on {}", bench::gl().info().gl_version_string));
        let cases = [
            rules::CASES,
            parts::CASES,
            x_ray::CASES,
            light::CASES,
            kept::CASES,
            hosting::CASES,
            resources::CASES,
            #[cfg(feature = "game")]
            rivals::CASES,
        ]
        .into_iter()
        .flatten();
        let only = std::env::var("PIXELS_ONLY").unwrap_or_default();
        let (mut passed, mut failed) = (0, 0);
        for (name, case) in cases.filter(|(name, _)| name.contains(&only)) {
            bench.renderer.clear_images();
            match case(&mut bench) {
                Ok(()) => passed += 1,
                Err(why) => {
                    failed += 1;
                    say(&format!("FAILED {name}: {why}"));
                }
            }
        }
        say(&format!("pixels: {passed} passed, {failed} failed"));
        if failed > 0 && !cfg!(target_arch = "wasm32") {
            std::process::exit(1);
        }
    });
}
