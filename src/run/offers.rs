//! Which upgrades a win offers.

use super::Run;
use crate::level::{Trade, Upgrade, Upgrade::*, Upgrades};
use crate::order::Order;
use crate::sim::math::Dice;
use std::cmp::Reverse;

const CARDS: usize = 3;

/// Whether it would do something for a squad that has these, and not just blow it up.
fn is_useful(upgrade: Upgrade, owned: Upgrades) -> bool {
    owned.rank(upgrade) < upgrade.most_ranks()
        && match upgrade {
            Powder | Burst | Crawlers => owned.has(Sapper),
            Ricochet | Homing => !owned.has(Burst),
            Shrapnel => owned.has(Ricochet) && !owned.has(Burst),
            _ => true,
        }
}

/// The one with the most ranks, if any has one.
fn leading_trade(owned: Upgrades) -> Option<Trade> {
    let ranks = |trade: &Trade| -> u32 {
        owned
            .iter()
            .filter(|upgrade| upgrade.trade() == Some(*trade))
            .map(|upgrade| owned.rank(upgrade))
            .sum()
    };
    Trade::ALL.into_iter().filter(|trade| ranks(trade) > 0).min_by_key(|trade| Reverse(ranks(trade)))
}

impl Run {
    /// One of each trade, until the squad has taken one up. From then on one of that trade, one for any
    /// squad and one at random. There are fewer only for a squad that has nearly everything.
    pub fn offers(&self) -> Vec<Upgrade> {
        let mut dice = Dice::new(self.seed ^ u64::from(self.stage) << 40 ^ u64::from(self.has_spoils) << 39);
        // Each draws its lot, owned or not, so that two players of one seed see much the same.
        let mut lots: Vec<_> =
            Upgrade::ALL.iter().map(|upgrade| (dice.between(0.0, 1.0), *upgrade)).collect();
        lots.order_by(|a, b| a.0.total_cmp(&b.0));
        let owned = self.squad.upgrades;
        let deck = lots.into_iter().map(|(_, upgrade)| upgrade).filter(|upgrade| is_useful(*upgrade, owned));
        let wanted =
            leading_trade(owned).map_or(Trade::ALL.map(Some).into(), |trade| vec![Some(trade), None]);
        let firsts =
            wanted.into_iter().filter_map(|trade| deck.clone().find(|upgrade| upgrade.trade() == trade));
        let mut offers = Vec::new();
        for upgrade in firsts.chain(deck.clone()) {
            if offers.len() < CARDS && !offers.contains(&upgrade) {
                offers.push(upgrade);
            }
        }
        offers
    }
}
