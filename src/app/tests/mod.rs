//! The game with no window: real events go in, and screens, saves and marks come out.

mod aiming;
mod backups;
mod every_screen;
mod field;
mod flow;
mod hud;
mod input;
mod layout;
mod levels;
mod medals;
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
mod trials;
mod two_tabs;
mod typing;
mod walk;
