//! Who is calling, and how much of the relay each address is using.

use super::limits::{TRIES, TRY_TIME};
use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

/// An IPv4 address, or an IPv6 /64, since one household has a whole /64 to choose from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(IpAddr);

impl Address {
    pub fn of(ip: IpAddr) -> Self {
        Self(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        })
    }

    /// Whom a request from `peer` is really from. Each proxy adds its own peer to the end of
    /// `X-Forwarded-For`, so the list is believed from the end, for as long as a trusted proxy wrote it.
    pub fn behind(proxies: &[IpAddr], peer: IpAddr, forwarded_for: &str) -> Self {
        let mut earlier = forwarded_for.rsplit(',').map_while(|ip| ip.trim().parse::<IpAddr>().ok());
        let mut caller = peer;
        while is_among(proxies, caller)
            && let Some(next) = earlier.next()
        {
            caller = next;
        }
        Self::of(caller)
    }
}

pub fn is_among(proxies: &[IpAddr], ip: IpAddr) -> bool {
    proxies.iter().any(|proxy| proxy.to_canonical() == ip.to_canonical())
}

/// How many of something there are, in all and for each address.
pub struct Quota {
    most: usize,
    most_for_one: usize,
    total: usize,
    held: HashMap<Address, usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Full {
    ForAll,
    ForAddress,
}

impl Quota {
    pub fn new(most: usize, most_for_one: usize) -> Self {
        Self { most, most_for_one, total: 0, held: HashMap::new() }
    }

    /// With no address, it counts only towards the total.
    pub fn take(&mut self, address: Option<Address>) -> Result<(), Full> {
        if address.and_then(|address| self.held.get(&address)) >= Some(&self.most_for_one) {
            return Err(Full::ForAddress);
        }
        if self.total >= self.most {
            return Err(Full::ForAll);
        }
        self.total += 1;
        if let Some(address) = address {
            *self.held.entry(address).or_default() += 1;
        }
        Ok(())
    }

    pub fn give_back(&mut self, address: Option<Address>) {
        self.total -= 1;
        if let Some(address) = address
            && let Some(held) = self.held.remove(&address)
            && held > 1
        {
            self.held.insert(address, held - 1);
        }
    }
}

/// Throttles the guessing of codes. For each address, it holds the time when all its tries will be back.
#[derive(Default)]
pub struct Tries(HashMap<Address, Duration>);

impl Tries {
    /// Returns false if the address has none left.
    pub fn spend(&mut self, address: Address, now: Duration) -> bool {
        let all_back = self.0.entry(address).or_default();
        let later = now.max(*all_back) + TRY_TIME;
        let had_one = later <= now + TRY_TIME * TRIES;
        if had_one {
            *all_back = later;
        }
        had_one
    }

    pub fn forget_the_rested(&mut self, now: Duration) {
        self.0.retain(|_, all_back| *all_back > now);
    }
}
