//! Released replays, levels and programs still work. `README.md` here lists them.

mod engine;
mod replays;

#[allow(dead_code, reason = "that it compiles is the test")]
mod examples {
    mod outlines;
    mod silhouette;
}
