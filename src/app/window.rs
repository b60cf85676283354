//! Opening the window, and the way from macroquad down to its GL context.

use super::platform;
use crate::engine::{Gl, Renderer};
use image::imageops;
use macroquad::miniquad::conf::{Conf, Icon, Platform, WebGLVersion};

pub const PLAY_SIZE: [i32; 2] = [1280, 720];

/// For drawing with the engine. Whatever macroquad had waiting is drawn first.
pub fn gl() -> &'static mut Gl<'static> {
    // SAFETY: macroquad checks the thread, and no caller keeps this across a call to macroquad.
    let mut internal = unsafe { macroquad::window::get_internal_gl() };
    internal.flush();
    internal.quad_context
}

/// Runs `job` in a window, then ends the program.
pub fn open([width, height]: [i32; 2], job: impl AsyncFnOnce(Renderer) -> Result<(), String> + 'static) {
    let conf = Conf {
        window_title: "Hull Down".into(),
        window_width: width,
        window_height: height,
        high_dpi: true,
        // The default of 1 asks some drivers for multisampling.
        sample_count: 0,
        icon: platform::ON_DESKTOP.then(icon),
        platform: Platform {
            webgl_version: WebGLVersion::WebGL2,
            linux_wm_class: "hulldown",
            ..platform::before_window()
        },
        ..Conf::default()
    };
    macroquad::Window::from_config(conf, async {
        platform::after_window();
        platform::exit(match Renderer::new(gl()) {
            Ok(renderer) => job(renderer).await,
            Err(error) => {
                platform::try_another_driver();
                Err(format!("Hull Down cannot draw here: {error}."))
            }
        });
    });
}

fn icon() -> Icon {
    fn sized<const BYTES: usize>(icon: &image::RgbaImage) -> [u8; BYTES] {
        let side = (BYTES / 4).isqrt() as u32;
        imageops::thumbnail(icon, side, side).into_raw().try_into().expect("the icon is square")
    }
    let icon = image::load_from_memory(include_bytes!("../../assets/icon.png"))
        .expect("the icon is a PNG")
        .into_rgba8();
    Icon { small: sized(&icon), medium: sized(&icon), big: sized(&icon) }
}
