//! The relay and its players as real processes, with real sockets on loopback.
#![cfg(unix)]

mod limits;
mod nginx;
mod playing;
mod site;
mod support;
