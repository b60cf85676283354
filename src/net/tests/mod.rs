//! Rooms and clients on a simulated network.

mod entering;
mod feel;
mod matches;
mod mutations;
pub mod network;
mod party;
