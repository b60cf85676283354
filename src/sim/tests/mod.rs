//! Scenarios: a small map in text, some ticks, and what must have happened.

mod alarm;
mod armour;
mod bosses;
mod bot;
mod cloning;
mod collision;
mod crews;
mod dead_ends;
mod enemies;
mod makers;
mod missions;
mod random_levels;
mod replays;
mod rivals;
mod seats;
mod sight;
mod squad;
mod upgrades;
mod weapons;
mod wiring;
mod yard;
