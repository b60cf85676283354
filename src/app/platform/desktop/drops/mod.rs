//! Files and folders that are dropped on the window.

use std::path::PathBuf;

#[cfg(any(target_os = "linux", windows))]
#[cfg_attr(target_os = "linux", path = "x11.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

#[derive(Default)]
pub struct Drops {
    #[cfg(any(target_os = "linux", windows))]
    system: system::Target,
}

impl Drops {
    /// Call it in every frame.
    pub fn take(&mut self) -> Vec<PathBuf> {
        let paths = macroquad::input::get_dropped_files().into_iter().filter_map(|file| file.path);
        #[cfg(any(target_os = "linux", windows))]
        let paths = paths.chain(self.system.take());
        paths.collect()
    }
}
