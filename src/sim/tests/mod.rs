//! Scenarios: a small map in text, some ticks, and what must have happened.

mod bot;
mod cloning;
mod collision;
mod crews;
mod enemies;
mod missions;
mod replays;
mod seats;
mod sight;
mod squad;
mod upgrades;
mod weapons;
mod wiring;
mod yard;
