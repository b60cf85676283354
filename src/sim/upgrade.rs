//! What [`Upgrades`] do to a tank's numbers. Every tank has the component, and the upgrades that bend
//! a rule are asked for by that rule's system.

use super::snapshot::{Snapshot, TankState};
use super::{Rules, Spec, Team};
use crate::level::{Upgrade, Upgrades};

/// Each rank counts in full, with its drawback.
pub fn refitted(mut spec: Spec, upgrades: Upgrades, rules: &Rules) -> Spec {
    for upgrade in upgrades.iter() {
        for _ in 0..upgrades.rank(upgrade) {
            improve(&mut spec, upgrade, rules);
            if !rules.old.plain_upgrades {
                burden(&mut spec, upgrade, rules);
            }
        }
    }
    spec
}

fn improve(spec: &mut Spec, upgrade: Upgrade, Rules { refits, .. }: &Rules) {
    match upgrade {
        Upgrade::Ricochet => {
            spec.bounces += refits.extra_bounces;
            spec.shell_range *= refits.ricochet_range;
        }
        Upgrade::Fan => (spec.shells, spec.reload) = (spec.shells * 2, spec.reload * 2.0),
        Upgrade::Autoloader => (spec.shells, spec.reload) = (spec.shells * 2, spec.reload * refits.reload),
        Upgrade::Barrel => {
            spec.shell_speed *= refits.shell_speed;
            spec.shell_range *= refits.range;
        }
        // The pieces count as shells in the air.
        Upgrade::Shrapnel => spec.shells *= 2,
        Upgrade::Sapper => spec.mines += refits.extra_mines,
        Upgrade::Dozer => spec.speed *= refits.speed,
        Upgrade::Plating => spec.hp += refits.extra_hp,
        _ => {}
    }
}

fn burden(spec: &mut Spec, upgrade: Upgrade, Rules { refits, .. }: &Rules) {
    use Upgrade::*;
    let one_less = |count: u32| count.saturating_sub(1).max(1);
    match upgrade {
        Ricochet => spec.shell_speed *= refits.slower,
        Autoloader => spec.shell_range *= refits.shorter,
        Barrel | Ambush | Shrapnel => spec.reload *= refits.longer_reload,
        Sapper | Silent | Plating => spec.speed *= refits.slower,
        Camouflage | Powder => spec.hp = one_less(spec.hp),
        Homing => spec.shells = one_less(spec.shells),
        Burst => {
            spec.bounces = 0;
            spec.reload *= refits.burst_reload;
            spec.shell_range *= refits.burst_range;
        }
        _ => {}
    }
}

/// Whether a shell from a tank with these upgrades goes through armour, and does not glance off.
pub(super) fn pierces_armour(upgrades: Upgrades, is_ambush: bool, rules: &Rules) -> bool {
    !rules.old.plain_upgrades && is_ambush && upgrades.has(Upgrade::Ambush)
}

/// Whether such a shell would hurt `foe` even where it has armour: by going through, or by bursting on it.
pub(super) fn beats_armour(upgrades: Upgrades, foe: &TankState, rules: &Rules) -> bool {
    pierces_armour(upgrades, foe.calm, rules) || !rules.old.plain_upgrades && upgrades.has(Upgrade::Burst)
}

/// The highest rank among a side's tanks. A blast is a side's doing, and not one tank's.
pub(super) fn side_rank(snapshot: &Snapshot, team: Team, upgrade: Upgrade, rules: &Rules) -> u32 {
    if rules.old.plain_upgrades {
        return 0;
    }
    snapshot.team(team).map(|tank| tank.upgrades.rank(upgrade)).max().unwrap_or(0)
}
