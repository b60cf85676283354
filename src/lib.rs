//! Hull Down: a top-down tank game, and the stencil silhouette [`engine`] that draws it.
//!
//! The engine is the public API. The game is reached through the `hulldown` command.

mod app;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
#[warn(missing_docs)]
pub mod engine;
mod level;
#[cfg(not(target_arch = "wasm32"))]
mod output;
mod sim;
mod view;

/// What the project's own binary, benchmarks and tests reach for. It may change in any release.
#[doc(hidden)]
pub mod unstable {
    #[cfg(not(target_arch = "wasm32"))]
    pub use crate::cli::main;

    #[cfg(target_arch = "wasm32")]
    pub fn main() -> std::process::ExitCode {
        crate::app::run(crate::app::Launch::default());
        std::process::ExitCode::SUCCESS
    }

    pub use crate::engine::contents::{Item, items, texels};
    pub use crate::view::{Follow, Sheets, Stage, Viewpoint, pose_of};

    pub mod level {
        pub use crate::level::*;
    }

    pub mod sim {
        pub use crate::sim::*;
    }
}
