//! Hull Down: a top-down tank game, and the stencil silhouette engine that draws it.

mod app;

#[cfg(not(target_arch = "wasm32"))]
mod cli;

pub mod engine;

mod level;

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

    pub use crate::view::{Follow, Sheets, Stage, Viewpoint};

    pub mod level {
        pub use crate::level::*;
    }

    pub use crate::level::Level;

    pub mod sim {
        pub use crate::sim::*;
    }
}
