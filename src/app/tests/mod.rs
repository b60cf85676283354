//! The game with no window: real events go in, and screens, saves and marks come out.

mod backups;
mod every_screen;
mod field;
mod flow;
mod input;
mod layout;
mod levels;
mod music;
mod night;
mod packs;
mod player;
mod prompts;
mod races;
mod released;
mod runs;
mod saves;
mod tab;
mod together;
mod two_tabs;
mod walk;
