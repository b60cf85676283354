//! What [`Upgrades`] do to a tank's numbers. Every tank has the component, and the upgrades that bend
//! a rule are asked for by that rule's system.

use super::{Rules, Spec};
use crate::level::{Upgrade, Upgrades};

pub fn refitted(mut spec: Spec, upgrades: Upgrades, rules: &Rules) -> Spec {
    let refits = &rules.refits;
    for upgrade in upgrades.iter() {
        match upgrade {
            Upgrade::Ricochet => {
                spec.bounces += refits.extra_bounces;
                spec.shell_range *= refits.range;
            }
            Upgrade::Fan => (spec.shells, spec.reload) = (spec.shells * 2, spec.reload * 2.0),
            Upgrade::Autoloader => {
                (spec.shells, spec.reload) = (spec.shells * 2, spec.reload * refits.reload)
            }
            Upgrade::Barrel => {
                spec.shell_speed *= refits.shell_speed;
                spec.shell_range *= refits.range;
            }
            Upgrade::Sapper => spec.mines += refits.extra_mines,
            Upgrade::Dozer => spec.speed *= refits.speed,
            Upgrade::Plating => spec.hp += refits.extra_hp,
            _ => {}
        }
    }
    spec
}
