//! Hull Down: a top-down tank game, and the stencil silhouette [`engine`] that draws it.
//!
//! The engine is the public API. The game is reached through the `hulldown` command.
//!
//! With `default-features = false` the crate is the engine alone, on miniquad. The `macroquad`
//! feature adds conversions from that crate's types.

#[cfg(feature = "game")]
mod app;
#[cfg(all(feature = "game", not(target_arch = "wasm32")))]
mod cli;
#[cfg(all(feature = "game", any(windows, test)))]
mod console;
#[cfg(feature = "game")]
mod document;
#[warn(missing_docs)]
pub mod engine;
#[cfg(feature = "game")]
mod generate;
#[cfg(feature = "game")]
mod level;
#[cfg(feature = "game")]
mod net;
#[cfg(feature = "game")]
mod order;
#[cfg(all(feature = "game", not(target_arch = "wasm32")))]
mod output;
#[cfg(all(feature = "game", not(target_arch = "wasm32")))]
mod relay;
#[cfg(feature = "game")]
mod replay;
#[cfg(feature = "game")]
mod run;
#[cfg(feature = "game")]
mod share;
#[cfg(feature = "game")]
mod sim;
#[cfg(feature = "game")]
mod view;

/// What the project's own binary, benchmarks and tests reach for. It may change in any release.
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod unstable {
    #[cfg(not(target_arch = "wasm32"))]
    pub use crate::cli::main;

    #[cfg(target_arch = "wasm32")]
    pub fn main() -> std::process::ExitCode {
        crate::app::run(crate::app::Launch::default());
        std::process::ExitCode::SUCCESS
    }

    pub use crate::engine::contents::{Item, ground_redrawn, items, kept_bytes, texels};
    pub use crate::view::{Audience, Follow, Sheets, Stage, Viewpoint, pose_of};

    pub mod document {
        pub use crate::document::*;
    }

    pub mod generate {
        pub use crate::generate::*;
    }

    pub mod level {
        pub use crate::level::*;
    }

    pub mod net {
        pub use crate::net::*;
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub mod relay {
        pub use crate::relay::*;
    }

    pub mod replay {
        pub use crate::replay::*;
    }

    pub mod run {
        pub use crate::run::*;
    }

    pub mod share {
        pub use crate::share::*;
    }

    pub mod sim {
        pub use crate::sim::*;
    }
}
