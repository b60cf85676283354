//! The real binary in a real window, driven by real key and mouse events.

mod commands;
mod desk;
mod editing;
mod examples;
mod lists;
mod map_files;
mod picture;
mod playing;
mod reloading;
mod saving;
mod together;
