//! The relay: many of `net`'s rooms behind one port, and the page beside them.
//!
//! [`Hub`] holds the rooms and every limit across them, and has no socket or clock.
//! [`Server`] is the sockets round it, on one thread. [`Socket`] is a desktop player's end.

mod callers;
mod hub;
pub mod limits;
mod link;
mod outbox;
mod server;
mod site;
mod socket;
#[cfg(test)]
mod tests;

pub use server::{Options, Server};
pub use socket::Socket;

/// From the system, for codes and secrets.
pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    bytes
}
