//! Rules 2, of version 0.1.0. Replays depend on every number here, so none may change. A row that
//! is added to today's table gets the value that plays as these rules did.

use super::Rules;
use super::tactics::*;
use super::tanks::*;
use super::tuning::*;

const GUNNER: Spec = Spec {
    hp: 2,
    radius: 0.4,
    weight: 1,
    speed: 1.8,
    hull_turn: 5.0,
    muzzle: 0.62,
    reload: 0.4,
    shells: 2,
    shell_speed: 6.0,
    shell_range: 13.0,
    bounces: 1,
    mines: 0,
    beam: None,
    crew: Crew {
        sight: 8.0,
        view_arc: f32::INFINITY,
        call: 6.0,
        standoff: 5.0,
        turret_turn: 2.6,
        reaction: 0.55,
        aim_error: 0.08,
        lead: 0.5,
        burst: 1,
        pause: 1.2,
        dodge: 0.45,
        persistence: 0.6,
        engine_hearing: 0.0,
        ambush_range: f32::INFINITY,
    },
};

#[rustfmt::skip]
pub static SECOND: Rules = Rules {
    version: 2,
    wired_levels: false,
    tanks: Tanks {
        squad: Spec {
            hp: 4, speed: 3.4, hull_turn: 13.0, reload: 0.3, shells: 4, shell_speed: 8.0, shell_range: 15.0, mines: 2,
            crew: Crew { sight: 8.0, standoff: 5.0, turret_turn: 4.5, reaction: 0.6, aim_error: 0.08, lead: 0.5, burst: 1, pause: 1.8, dodge: 0.6, ..GUNNER.crew },
            ..GUNNER
        },
        sentry: Spec {
            speed: 0.0, reload: 0.45,
            crew: Crew { turret_turn: 1.5, reaction: 0.8, aim_error: 0.06, lead: 0.0, burst: 2, pause: 1.8, dodge: 0.0, ..GUNNER.crew },
            ..GUNNER
        },
        gunner: GUNNER,
        scout: Spec {
            hp: 1, speed: 3.6, hull_turn: 9.0, shell_speed: 6.5, shell_range: 7.0, bounces: 0,
            crew: Crew { standoff: 3.6, turret_turn: 4.5, reaction: 0.5, aim_error: 0.11, pause: 1.0, dodge: 0.7, ..GUNNER.crew },
            ..GUNNER
        },
        sniper: Spec {
            hp: 2, speed: 1.4, muzzle: 0.85, shells: 1, shell_speed: 11.0, shell_range: 18.0, bounces: 2,
            crew: Crew { sight: 9.0, standoff: 7.5, turret_turn: 2.2, reaction: 0.4, aim_error: 0.0, lead: 0.0, pause: 1.5, dodge: 0.2, ..GUNNER.crew },
            ..GUNNER
        },
        sapper: Spec {
            hp: 3, speed: 2.7, hull_turn: 7.0, shells: 1, mines: 4,
            crew: Crew { standoff: 3.5, aim_error: 0.14, lead: 0.0, pause: 2.6, dodge: 0.6, ..GUNNER.crew },
            ..GUNNER
        },
        stalker: Spec {
            hp: 3, speed: 2.7, hull_turn: 7.0, reload: 0.28, shells: 3, shell_speed: 7.0, shell_range: 9.0, bounces: 0,
            crew: Crew { standoff: 4.0, turret_turn: 4.5, reaction: 0.55, aim_error: 0.12, lead: 0.5, burst: 3, pause: 3.0, dodge: 0.4, engine_hearing: 3.5, ambush_range: 5.0, ..GUNNER.crew },
            ..GUNNER
        },
        heavy: Spec {
            hp: 8, weight: 2, speed: 1.3, hull_turn: 2.0, reload: 0.35, shells: 4, shell_speed: 5.5,
            crew: Crew { standoff: 2.8, turret_turn: 1.6, reaction: 0.8, aim_error: 0.15, burst: 4, pause: 1.9, dodge: 0.0, persistence: 0.0, ..GUNNER.crew },
            ..GUNNER
        },
        bot:    Crew { sight: 9.0, standoff: 5.5, turret_turn: 9.0, reaction: 0.3, aim_error: 0.06, lead: 0.7, burst: 2, pause: 0.6, dodge: 0.8, ..GUNNER.crew },
        novice: Crew { sight: 8.0, standoff: 5.0, turret_turn: 4.0, reaction: 0.7, aim_error: 0.16, lead: 0.2, burst: 2, pause: 1.1, dodge: 0.3, ..GUNNER.crew },
        easy:   Handicap { extra_squad_hp: 2, reaction: 1.5, aim_error: 1.5, pause: 1.45, dodge: 0.4, shell_speed: 0.85 },
        normal: Handicap { extra_squad_hp: 0, reaction: 1.0, aim_error: 1.0, pause: 1.0,  dodge: 1.0, shell_speed: 1.0 },
        hard:   Handicap { extra_squad_hp: 0, reaction: 0.7, aim_error: 0.6, pause: 0.62, dodge: 1.5, shell_speed: 1.18 },
        // No level of the time has a later kind.
        ..Tanks::TODAY
    },
    driving: Driving {
        tank_radius: 0.4, spin_up: 0.08, turning_speed: 0.45, shoving: 0.3, yielding: 0.8, ram_time: 0.2,
    },
    shells: Shells {
        radius: 0.08, cancel_distance: 0.2, trigger_memory: 0.3, grace: 0.7, armour_arc: 0.9, flank_damage: 2,
        ambush_worth: 1,
    },
    mines: Mines {
        arming: 1.0, life: 18.0, trigger: 0.85, fuse: 0.4, radius: 0.22, blast_radius: 1.7, blast_damage: 2,
        chain_delay: 0.15,
    },
    pickups: Pickups {
        reach: 0.75, repair_hp: 2, shield_time: 8.0, radar_time: 20.0, rapid_time: 10.0, rapid_reload: 0.5,
        rapid_extra_shells: 4,
    },
    sight: Sight {
        range: 11.0, through_bush: 1.6, muzzle_flash: 1.2, clears_contour: 3.2, contour_time: 1.5,
        glance_every: 6, engine_hearing: 0.0, generator_hearing: 0.0, noise_time: 0.0, lull: f32::INFINITY,
    },
    night: Night { darkness: f32::INFINITY, ..Night::TODAY },
    flare: Flares { life: 0.0, ..Flares::TODAY },
    refits: Refits::TODAY,
    mission: Missions {
        crate_hp: 2, base_hp: 10, wave_warning: 2.5, hint_linger: 2.5, ..Missions::TODAY
    },
    senses: Sensing {
        hearing: 6.0, alert_sight: 1.12, vertical_sight: 0.8, most_looks: 4, loyalty: 0.6, surprise: 0.4,
        memory: 1.5, search_time: 10.0, report_every: 90, all_round: 0.0,
    },
    pilot: Piloting {
        effort_per_tick: 2500, most_nodes: 6000, hazard_detour: 3.0, passed: 0.22, same_goal: 0.5,
        look_ahead: 6, short_cut_reach: 2.0, straight_reach: 5.0, trusted_for: 2.0, goal_jump: 3.0,
        goal_drift: 0.4, drift_time: 0.4, failure_wait: 2.0, headway: 0.15, patience: 0.7,
        breaching_patience: 8.0, backing_time: [0.15, 0.5], backing_lean: 0.7, barrel_retreat: 0.5,
        barrel_stop: 1.0, mine_lookout: 6.0, mine_margin: 0.35, tank_lookout: 3.0, goal_crowd: 1.0,
        tank_berth: 1.8, veer_lookout: 0.7, veer_below: 0.6, veer: 0.9, veer_room: 0.4,
        long_way_effort: 0, long_way_drift: 0.0, last_stretch: 0,
    },
    gunnery: Aiming {
        on_target: 0.03, reaction_spread: [1.0, 1.3], pause_spread: [0.8, 1.2], second_thought: 0.1,
        range_margin: 1.0, wall_margin: 0.6, point_blank: 2.0, friend_margin: 0.2, friend_lookout: 2.0,
        blast_margin: 0.3, mine_margin: 0.15, base_margin: 2.5,
    },
    bank: Banking {
        coarse: 180, fine: 4, near_miss: 0.5, hit: 0.25, accuracy: 4.0,
    },
    dodge: Dodging {
        reflex: 0.22, step: 0.055, directions: 8, lookout: 5.5, reach_margin: 1.0, shell_margin: 0.14,
        shell_danger: 4.0, zone_danger: 0.5, stubbornness: 0.04, short_fuse: 1.5, mine_margin: 0.2,
        aim_line_margin: 0.3, settling: 2.5, only_in_a_fight: false,
    },
    ground: Positioning {
        stroll: [1.5, 3.0], stroll_tries: 6, stroll_leash: 2.5, far_afield: [6.0, 16.0], far_afield_tries: 8,
        sidestep: [1.0, 2.6], sidestep_tries: 7, sidestep_time: [1.2, 2.4], across_worth: 0.4,
        blind_cost: 4.0, crowded_cost: 1.5, friend_distance: 1.4, barrel_distance: 1.2, hiding: [0.8, 4.5],
        hiding_tries: 20, hiding_bushes: 24, solid_cover_cost: 1.5, hiding_drive_cost: 0.4, errand_done: 0.5,
        hurried_wait: 0.1, low_cover_cost: 0.0, keeps_its_shot: false,
    },
    routine: Routines {
        scan_arc: 0.7, scan_pace: 0.6, scan_pace_step: 0.05, patrol_throttle: 0.65, reached: 0.5,
        clue_reached: 1.0, report_reached: 1.5, search_step: 1.8, hunt_step: 7.0, roam_step: [2.0, 4.0],
        roam_leash: 4.0, off_post: 0.6, raid_range: 5.0, raid_fire_range: 5.5, march_detour: 14.0,
        ramming_detour: 0.4,
    },
    mate: Mates {
        detour: 20.0, arrived: 0.3, off_post: 0.9, elbow_room: 1.3, follow_distance: 1.8, follow_slack: 0.6,
        queue_slack: 0.7, attack_slack: 1.5, berth_spacing: 2.5, takeover_time: 0.0,
    },
    cover: TakingCover { chance: 0.0, ..TakingCover::TODAY },
    co_op: CoOp::TODAY,
    versus: Versus::TODAY,
    mortar: Bombarding::TODAY,
    scout: Flanking {
        step_time: 0.9, step_angle: 0.8, choosing_arc: [0.5, 2.2], spiral: 0.7,
        choices: [(1.0, 1.0), (1.0, 0.7), (1.5, 1.0), (1.0, 1.3)],
    },
    sniper: Sniping {
        telegraph: 1.1, tracking: 0.5, memory: 6.0, flair: 0.35, retry: 0.5, laid: 0.02, too_close: 0.7,
    },
    sapper: Sapping {
        interval: 2.2, run_up: 1.0, step_time: 1.0, darting: 0.7, fleeing: 1.8, laying: 1.4,
        laying_speed: 0.5,
    },
    stalker: Stalking {
        strike_time: 4.0, hiding_time: 2.2, hiding_range: 4.0, springs_within: 5.5, fires_within: 6.0,
    },
    bot: BotPlay::TODAY,
};
