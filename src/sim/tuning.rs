//! Every number that sets how the game plays. Lengths are tiles, times seconds, angles radians.

use super::Team;
use crate::level::{EnemyKind, TANK_RADIUS};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// One kind of tank.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Spec {
    pub hp: u32,
    /// Tiles a second.
    pub speed: f32,
    /// Radians a second.
    pub hull_turn: f32,
    /// Tiles from the centre to the end of the barrel.
    pub muzzle: f32,
    /// Seconds between shots.
    pub reload: f32,
    /// How many shells it can have in the air.
    pub shells: u32,
    /// Tiles a second.
    pub shell_speed: f32,
    /// Tiles that a shell flies in all.
    pub shell_range: f32,
    pub bounces: u32,
    /// How many mines it can have on the ground.
    pub mines: u32,
    pub crew: Crew,
}

/// How well the computer drives a tank.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Crew {
    /// Tiles.
    pub sight: f32,
    /// Tiles: how far from its target it likes to fight.
    pub standoff: f32,
    /// Radians a second.
    pub turret_turn: f32,
    /// Seconds from seeing a target to being ready to fire at it.
    pub reaction: f32,
    /// Radians either way, at most.
    pub aim_error: f32,
    /// From 0, aiming at where the target is, to 1, at where it will be.
    pub lead: f32,
    /// Shots in a row before it pauses.
    pub burst: u32,
    /// Seconds between bursts, on average.
    pub pause: f32,
    /// The share of incoming shells that it tries to dodge.
    pub dodge: f32,
}

/// What a difficulty changes. The factors multiply the enemies' values.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Handicap {
    pub extra_squad_hp: u32,
    pub reaction: f32,
    pub aim_error: f32,
    pub pause: f32,
    pub dodge: f32,
    pub shell_speed: f32,
}

#[derive(Debug, Serialize)]
pub struct Tuning {
    pub squad: Spec,
    pub sentry: Spec,
    pub gunner: Spec,
    pub scout: Spec,
    pub sniper: Spec,
    pub sapper: Spec,
    pub stalker: Spec,
    pub heavy: Spec,

    pub bot: Crew,
    pub novice: Crew,

    pub easy: Handicap,
    pub normal: Handicap,
    pub hard: Handicap,

    /// Tiles.
    pub tank_radius: f32,
    /// Seconds from rest to full speed.
    pub spin_up: f32,
    /// The share of its speed that a tank has while its hull points the wrong way.
    pub turning_speed: f32,
    /// Seconds for which a squad tank can't be hurt again.
    pub grace: f32,
    /// Seconds for which a tap on the trigger waits for the gun.
    pub trigger_memory: f32,

    /// Tiles.
    pub shell_radius: f32,
    /// Tiles between two shells that cancel; generous, so that shooting one down is a real option.
    pub cancel_distance: f32,
    /// Radians either side of a heavy's nose within which its armour counts.
    pub armour_arc: f32,
    /// Hit points that a shell takes from a heavy outside that arc. Any other hit takes one.
    pub flank_damage: u32,
    /// Seconds that a heavy leans on a crate for each hit point.
    pub ram_time: f32,

    pub crate_hp: u32,
    pub base_hp: u32,

    /// Seconds from laying to arming.
    pub mine_arming: f32,
    /// Seconds from laying until it goes off by itself.
    pub mine_life: f32,
    /// Tiles from a tank's centre.
    pub mine_trigger: f32,
    /// Seconds from being tripped to going off.
    pub mine_fuse: f32,
    /// Tiles.
    pub mine_radius: f32,
    /// Tiles.
    pub blast_radius: f32,
    /// Hit points from a tank or a base. Crates always break.
    pub blast_damage: u32,
    /// Seconds between the links of a chain of explosions.
    pub chain_delay: f32,

    /// Tiles from a tank's centre.
    pub pickup_reach: f32,
    pub repair_hp: u32,
    /// Seconds.
    pub shield_time: f32,
    /// Seconds.
    pub radar_time: f32,
    /// Seconds.
    pub rapid_time: f32,
    /// The factor on the reload time.
    pub rapid_reload: f32,
    pub rapid_extra_shells: u32,

    /// Tiles: how far the squad spots.
    pub spotting_range: f32,
    /// Tiles within which a bush hides nothing.
    pub bush_sight: f32,
    /// Seconds for which firing gives a tank away.
    pub muzzle_flash: f32,
    /// Seconds without a sighting before the objective pointer gives away the nearest enemy.
    pub pointer_patience: f32,
    /// Tiles within which an enemy hears a shot.
    pub hearing: f32,
    /// Tiles within which a stalker hears a tank drive.
    pub engine_noise: f32,
    /// The factor on a crew's sight once it knows that something is there.
    pub alert_sight: f32,
    /// The factor on an enemy's sight up and down the screen.
    pub vertical_sight: f32,
    /// Radians either way that an idle turret sweeps.
    pub scan_arc: f32,
    /// The share of its speed at which a calm enemy drives.
    pub patrol_throttle: f32,
    /// Seconds out of sight before an enemy stops fighting and starts searching.
    pub memory: f32,
    /// Seconds of searching before it gives up.
    pub search_time: f32,
    /// Seconds that a shell must have flown before the computer can react to it.
    pub reflex: f32,
    /// Seconds for which a sniper shows its aim.
    pub sniper_telegraph: f32,
    /// Seconds of that for which the line still follows its target.
    pub sniper_tracking: f32,
    /// Seconds for which it keeps shooting at where a tank was.
    pub sniper_memory: f32,
    /// The share of its shots that it banks even though it could fire straight.
    pub sniper_flair: f32,
    /// Tiles within which a stalker springs its ambush.
    pub ambush_range: f32,
    /// Seconds between a sapper's mines.
    pub sapper_interval: f32,

    /// Seconds of warning before a spawner sends a tank.
    pub wave_warning: f32,
    /// Seconds for which a hint stays after its zone is left.
    pub hint_linger: f32,
    /// Tiles that a following tank keeps from its leader.
    pub follow_distance: f32,
}

const GUNNER: Spec = Spec {
    hp: 2,
    speed: 1.8,
    hull_turn: 5.0,
    muzzle: 0.62,
    reload: 0.4,
    shells: 2,
    shell_speed: 6.0,
    shell_range: 13.0,
    bounces: 1,
    mines: 0,
    crew: Crew {
        sight: 8.0,
        standoff: 5.0,
        turret_turn: 2.6,
        reaction: 0.55,
        aim_error: 0.08,
        lead: 0.5,
        burst: 1,
        pause: 1.2,
        dodge: 0.45,
    },
};

#[rustfmt::skip]
pub const TUNING: Tuning = Tuning {
    squad: Spec {
        hp: 4, speed: 3.4, hull_turn: 13.0, reload: 0.3, shells: 4, shell_speed: 8.0, shell_range: 15.0, mines: 2,
        crew: Crew { sight: 8.0, standoff: 5.0, turret_turn: 4.5, reaction: 0.6, aim_error: 0.08, lead: 0.5, burst: 1, pause: 1.8, dodge: 0.6 },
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
        crew: Crew { standoff: 4.0, turret_turn: 4.5, reaction: 0.55, aim_error: 0.12, lead: 0.5, burst: 3, pause: 3.0, dodge: 0.4, ..GUNNER.crew },
        ..GUNNER
    },
    heavy: Spec {
        hp: 8, speed: 1.3, hull_turn: 2.0, reload: 0.35, shells: 4, shell_speed: 5.5,
        crew: Crew { standoff: 2.8, turret_turn: 1.6, reaction: 0.8, aim_error: 0.15, burst: 4, pause: 1.9, dodge: 0.0, ..GUNNER.crew },
        ..GUNNER
    },

    bot:    Crew { sight: 9.0, standoff: 5.5, turret_turn: 9.0, reaction: 0.3, aim_error: 0.06, lead: 0.7, burst: 2, pause: 0.6, dodge: 0.8 },
    novice: Crew { sight: 8.0, standoff: 5.0, turret_turn: 4.0, reaction: 0.7, aim_error: 0.16, lead: 0.2, burst: 2, pause: 1.1, dodge: 0.3 },

    easy:   Handicap { extra_squad_hp: 2, reaction: 1.5, aim_error: 1.5, pause: 1.45, dodge: 0.4, shell_speed: 0.85 },
    normal: Handicap { extra_squad_hp: 0, reaction: 1.0, aim_error: 1.0, pause: 1.0,  dodge: 1.0, shell_speed: 1.0 },
    hard:   Handicap { extra_squad_hp: 0, reaction: 0.7, aim_error: 0.6, pause: 0.62, dodge: 1.5, shell_speed: 1.18 },

    tank_radius: TANK_RADIUS,
    spin_up: 0.08,
    turning_speed: 0.45,
    grace: 0.7,
    trigger_memory: 0.3,

    shell_radius: 0.08,
    cancel_distance: 0.2,
    armour_arc: 0.9,
    flank_damage: 2,
    ram_time: 0.2,

    crate_hp: 2,
    base_hp: 10,

    mine_arming: 1.0,
    mine_life: 18.0,
    mine_trigger: 0.85,
    mine_fuse: 0.4,
    mine_radius: 0.22,
    blast_radius: 1.7,
    blast_damage: 2,
    chain_delay: 0.15,

    pickup_reach: 0.75,
    repair_hp: 2,
    shield_time: 8.0,
    radar_time: 20.0,
    rapid_time: 10.0,
    rapid_reload: 0.5,
    rapid_extra_shells: 4,

    spotting_range: 11.0,
    bush_sight: 1.6,
    muzzle_flash: 1.2,
    pointer_patience: 12.0,
    hearing: 6.0,
    engine_noise: 3.5,
    alert_sight: 1.12,
    vertical_sight: 0.8,
    scan_arc: 0.7,
    patrol_throttle: 0.65,
    memory: 1.5,
    search_time: 10.0,
    reflex: 0.22,
    sniper_telegraph: 1.1,
    sniper_tracking: 0.5,
    sniper_memory: 6.0,
    sniper_flair: 0.35,
    ambush_range: 5.0,
    sapper_interval: 2.2,

    wave_warning: 2.5,
    hint_linger: 2.5,
    follow_distance: 1.8,
};

impl Difficulty {
    fn handicap(self) -> Handicap {
        match self {
            Self::Easy => TUNING.easy,
            Self::Normal => TUNING.normal,
            Self::Hard => TUNING.hard,
        }
    }

    /// The tank as it is at this difficulty; `hp` is the level's own choice.
    pub(super) fn spec(self, team: Team, kind: EnemyKind, hp: Option<u32>) -> Spec {
        let handicap = self.handicap();
        if team == Team::Player {
            let hp = hp.unwrap_or(TUNING.squad.hp).max(1);
            return Spec { hp: hp.saturating_add(handicap.extra_squad_hp), ..TUNING.squad };
        }
        let mut spec = match kind {
            EnemyKind::Sentry => TUNING.sentry,
            EnemyKind::Gunner => TUNING.gunner,
            EnemyKind::Scout => TUNING.scout,
            EnemyKind::Sniper => TUNING.sniper,
            EnemyKind::Sapper => TUNING.sapper,
            EnemyKind::Stalker => TUNING.stalker,
            EnemyKind::Heavy => TUNING.heavy,
        };
        spec.hp = hp.unwrap_or(spec.hp).max(1);
        spec.shell_speed *= handicap.shell_speed;
        spec.crew.reaction *= handicap.reaction;
        spec.crew.aim_error *= handicap.aim_error;
        spec.crew.pause *= handicap.pause;
        spec.crew.dodge *= handicap.dodge;
        spec
    }
}
