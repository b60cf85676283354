//! Released replays, levels and programs still work. `README.md` here lists them.

mod cloning;
mod commands;
mod engine;
mod replays;
mod rules;

#[allow(dead_code, reason = "that it compiles is the test")]
mod examples {
    mod outlines;
    mod silhouette;
}

#[allow(dead_code, reason = "that it compiles is the test")]
#[path = "35eeb3d/examples"]
mod examples_of_35eeb3d {
    mod lantern;
    mod outlines;
    mod silhouette;
    mod stencil;
}
