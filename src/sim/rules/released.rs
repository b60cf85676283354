//! The released versions of the rules, each as its difference from the next. Old replays play by them.
//!
//! `tests/released` lists every number of each version, and names any that a change to today's has moved.

use super::Rules;
use super::tanks::Handicap;

table! {
    /// What earlier rules did differently. A system that has changed asks here, and nowhere else.
    OldBehaviour {
        /// In a level's references, a number is always an id and never a name, and a list is not read.
        numbers_are_ids: bool = false,
        /// A mission that can no longer be won goes on for ever.
        endless_dead_ends: bool = false,
        /// Friends do not make way for an ally, nor step out of a player's line of fire.
        nobody_makes_way: bool = false,
        /// An escorted ally never skips a point of its route, and tries only the nearest exit.
        allies_never_skip: bool = false,
        /// Only the first tank of a queue behind an exit counts as being at it.
        short_exit_queue: bool = false,
        /// A player who rides an escorted ally is lost when the ally leaves.
        riders_leave_too: bool = false,
        /// An unhurt tank does not take a repair, even one that the wiring waits for.
        awaited_repairs_stay: bool = false,
        /// Pickups, zones and mounted guns reach through a thin wall.
        reaches_through_walls: bool = false,
        /// Levels are read without armour, endings, surfaces and all else that came with rules 4.
        no_extras: bool = false,
        /// No shell glances off a heavy, but one that misses its front does more harm.
        armour_only_softens: bool = false,
        /// An enemy reports the squad as soon as it sees it.
        calls_at_once: bool = false,
        /// An enemy sees a shell coming off a wall as well as any other.
        dodges_banks: bool = false,
        /// A squad tank with no orders holds its place, and fires at whatever it sees.
        squad_holds: bool = false,
        /// The squad carries flares wherever there is spotting, even by day.
        flares_by_day: bool = false,
        /// Upgrades have no drawbacks, and the first release of each did less: see where this is asked.
        plain_upgrades: bool = false,
        /// Levels are read without wiring, light or tanks of their own.
        plain_levels: bool = false,
        /// The squad carries no flares.
        no_flares: bool = false,
        /// A hit on an enemy that has not noticed the squad does no extra harm.
        no_ambush: bool = false,
        /// The squad knows only of the enemies that it sees.
        no_hearing: bool = false,
        /// An enemy sees as well behind it as where its gun points.
        sees_all_round: bool = false,
        /// An enemy dodges shells even before it has noticed the squad.
        dodges_unawares: bool = false,
        /// A gunner does not duck behind cover between bursts.
        never_ducks: bool = false,
        /// A tank that finds a target may still move to a place from which it has no shot.
        moves_without_a_shot: bool = false,
        /// A tank gives up on a goal that one search cannot find a way to.
        gives_up_long_ways: bool = false,
    }
}

/// Rules 3, with wiring, night, co-op and versus.
pub const fn third() -> Rules {
    let mut rules = Rules::TODAY;
    rules.version = 3;
    rules.old.numbers_are_ids = true;
    rules.old.endless_dead_ends = true;
    rules.old.nobody_makes_way = true;
    rules.old.allies_never_skip = true;
    rules.old.short_exit_queue = true;
    rules.old.riders_leave_too = true;
    rules.old.awaited_repairs_stay = true;
    rules.old.reaches_through_walls = true;
    rules.old.no_extras = true;
    rules.old.armour_only_softens = true;
    rules.old.calls_at_once = true;
    rules.old.dodges_banks = true;
    rules.old.squad_holds = true;
    rules.old.flares_by_day = true;
    rules.old.plain_upgrades = true;
    rules.refits.ricochet_range = 1.5;
    rules.shells.grace = 0.7;
    rules.shells.bank_worth = 1;

    let tanks = &mut rules.tanks;
    (tanks.heavy.hp, tanks.heavy.armour) = (8, 0.0);
    tanks.normal = Handicap {
        extra_squad_hp: 0,
        reaction: 1.0,
        aim_error: 1.0,
        pause: 1.0,
        dodge: 1.0,
        shell_speed: 1.0,
    };
    tanks.hard = Handicap { aim_error: 0.6, shell_speed: 1.18, ..tanks.hard };
    tanks.squad.crew.call = 6.0;
    tanks.sentry.crew.call = 6.0;
    tanks.gunner.crew.call = 6.0;
    tanks.scout.crew.call = 6.0;
    tanks.sniper.crew.call = 6.0;
    tanks.sapper.crew.call = 6.0;
    tanks.stalker.crew.call = 6.0;
    tanks.heavy.crew.call = 6.0;
    tanks.mortar.crew.call = 6.0;
    rules
}

/// Rules 2, the first that were released.
pub const fn second() -> Rules {
    let mut rules = third();
    rules.version = 2;
    rules.old = OldBehaviour {
        plain_levels: true,
        no_flares: true,
        no_ambush: true,
        no_hearing: true,
        sees_all_round: true,
        dodges_unawares: true,
        never_ducks: true,
        moves_without_a_shot: true,
        gives_up_long_ways: true,
        ..rules.old
    };
    rules.ground.low_cover_cost = 0.0;
    rules.mate.takeover_time = 0.0;
    rules
}
