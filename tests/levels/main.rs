//! The level reader, `check` and `new`, on files as Tiled and people save them.

mod arenas;
mod bundles;
mod commands;
mod documents;
mod formats;
mod generated;
mod kit;
mod mutations;
mod outputs;
mod own_tanks;
mod pictures;
mod problems;
mod rasterizer;
mod references;
mod refusals;
mod sharing;
mod stacking;
mod story;
mod support;
mod things;
mod travel;
mod unwinnable;
mod upgrade;
mod ways;
mod wiring;
mod workbench;
