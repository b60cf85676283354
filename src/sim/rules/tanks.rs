//! The numbers of each kind of tank, and what a difficulty does to them.

use crate::level::{Difficulty, EnemyKind, SHELL_RANGE, TANK_RADIUS};
use crate::sim::light::Beam;
use serde::Serialize;

/// A tank's numbers.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Spec {
    pub hp: u32,
    /// Tiles: the circle that it collides by.
    pub radius: f32,
    /// Of two tanks that meet, the heavier shoves the other aside.
    pub weight: u32,
    /// Tiles a second.
    pub speed: f32,
    /// Radians a second.
    pub hull_turn: f32,
    /// Tiles from the centre to the end of the barrel.
    pub muzzle: f32,
    /// Seconds between shots, or a mortar's bombs.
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
    /// Shells in all, if they are counted.
    pub ammo: Option<u32>,
    /// Radians either side of its nose from which shells glance off.
    pub armour: f32,
    /// Its light at night.
    pub beam: Option<Beam>,
    pub crew: Crew,
}

/// How well the computer drives a tank.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Crew {
    /// Tiles.
    pub sight: f32,
    /// Radians either side of its gun that an enemy sees, until it is fighting.
    pub view_arc: f32,
    /// Tiles within which its friends hear its reports.
    pub call: f32,
    /// Seconds for which it must have the squad in sight to raise the alarm.
    pub call_time: f32,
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
    /// Seconds for which it goes on with a manoeuvre when its target passes out of sight.
    pub persistence: f32,
    /// Tiles within which it hears a tank drive.
    pub engine_hearing: f32,
    /// Tiles beyond which, while it is calm, it ignores a tank that cannot see it.
    pub ambush_range: f32,
}

/// What a difficulty changes. The factors multiply the enemies' values.
#[derive(Clone, Copy, Debug)]
pub struct Handicap {
    pub extra_squad_hp: u32,
    pub reaction: f32,
    pub aim_error: f32,
    pub pause: f32,
    pub dodge: f32,
    pub shell_speed: f32,
}

const GUNNER: Spec = Spec {
    hp: 2,
    radius: TANK_RADIUS,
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
    ammo: None,
    armour: 0.0,
    beam: None,
    crew: Crew {
        sight: 8.0,
        view_arc: 0.8,
        call: 12.0,
        call_time: 2.8,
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

table! {
    Tanks {
        squad: Spec = Spec {
            hp: 4, speed: 3.4, hull_turn: 13.0, reload: 0.3, shells: 4, shell_speed: 8.0, shell_range: SHELL_RANGE, mines: 2,
            beam: Some(Beam { reach: 10.5, width: 1.0 }),
            crew: Crew { sight: 8.0, standoff: 5.0, turret_turn: 4.5, reaction: 0.6, aim_error: 0.08, lead: 0.5, burst: 1, pause: 1.8, dodge: 0.6, ..GUNNER.crew },
            ..GUNNER
        },
        sentry: Spec = Spec {
            speed: 0.0, reload: 0.45,
            crew: Crew { turret_turn: 1.5, reaction: 0.8, aim_error: 0.06, lead: 0.0, burst: 2, pause: 1.8, dodge: 0.0, ..GUNNER.crew },
            ..GUNNER
        },
        gunner: Spec = GUNNER,
        scout: Spec = Spec {
            hp: 1, speed: 3.6, hull_turn: 9.0, shell_speed: 6.5, shell_range: 7.0, bounces: 0,
            crew: Crew { standoff: 3.6, turret_turn: 4.5, reaction: 0.5, aim_error: 0.11, pause: 1.0, dodge: 0.7, ..GUNNER.crew },
            ..GUNNER
        },
        sniper: Spec = Spec {
            hp: 2, speed: 1.4, muzzle: 0.85, shells: 1, shell_speed: 11.0, shell_range: 18.0, bounces: 2,
            crew: Crew { sight: 9.0, standoff: 7.5, turret_turn: 2.2, reaction: 0.4, aim_error: 0.0, lead: 0.0, pause: 1.5, dodge: 0.2, ..GUNNER.crew },
            ..GUNNER
        },
        sapper: Spec = Spec {
            hp: 3, speed: 2.7, hull_turn: 7.0, shells: 1, mines: 4,
            crew: Crew { standoff: 3.5, aim_error: 0.14, lead: 0.0, pause: 2.6, dodge: 0.6, ..GUNNER.crew },
            ..GUNNER
        },
        stalker: Spec = Spec {
            hp: 3, speed: 2.7, hull_turn: 7.0, reload: 0.28, shells: 3, shell_speed: 7.0, shell_range: 9.0, bounces: 0,
            crew: Crew { view_arc: 1.3, standoff: 4.0, turret_turn: 4.5, reaction: 0.55, aim_error: 0.12, lead: 0.5, burst: 3, pause: 3.0, dodge: 0.4, engine_hearing: 3.5, ambush_range: 5.0, ..GUNNER.crew },
            ..GUNNER
        },
        heavy: Spec = Spec {
            hp: 4, armour: 0.87, weight: 2, speed: 1.3, hull_turn: 2.0, reload: 0.35, shells: 4, shell_speed: 5.5,
            crew: Crew { standoff: 2.8, turret_turn: 1.6, reaction: 0.8, aim_error: 0.15, burst: 4, pause: 1.9, dodge: 0.0, persistence: 0.0, ..GUNNER.crew },
            ..GUNNER
        },
        searchlight: Spec = Spec {
            speed: 1.5, shells: 0,
            beam: Some(Beam { reach: 12.5, width: 0.6 }),
            crew: Crew { sight: 9.5, view_arc: 0.3, call: 16.0, call_time: 1.0, standoff: 7.0, turret_turn: 1.8, aim_error: 0.0, lead: 0.0, dodge: 0.2, ..GUNNER.crew },
            ..GUNNER
        },
        mortar: Spec = Spec {
            speed: 1.3, reload: 4.5, shells: 0,
            crew: Crew { standoff: 8.0, turret_turn: 2.2, reaction: 0.8, dodge: 0.0, ..GUNNER.crew },
            ..GUNNER
        },
        dug_in: Spec = Spec {
            armour: 1.3, weight: 2, speed: 0.0, hull_turn: 0.6, muzzle: 0.8, reload: 0.45, shell_speed: 7.0,
            crew: Crew { sight: 9.0, view_arc: 0.6, turret_turn: 1.5, reaction: 0.7, aim_error: 0.05, lead: 0.6, burst: 2, pause: 1.5, dodge: 0.0, ..GUNNER.crew },
            ..GUNNER
        },
        decoy: Spec = Spec { hp: 1, speed: 0.0, shells: 0, ..GUNNER },
        listener: Spec = Spec {
            hp: 2, speed: 1.2, shells: 1, shell_speed: 9.0, shell_range: 18.0, bounces: 2,
            crew: Crew { sight: 9.0, view_arc: 0.25, standoff: 6.0, turret_turn: 2.6, reaction: 0.5, aim_error: 0.0, lead: 0.0, pause: 1.5, dodge: 0.0, engine_hearing: 8.0, ..GUNNER.crew },
            ..GUNNER
        },

        bot: Crew = Crew { sight: 9.0, standoff: 5.5, turret_turn: 9.0, reaction: 0.3, aim_error: 0.06, lead: 0.7, burst: 2, pause: 0.6, dodge: 0.8, ..GUNNER.crew },
        novice: Crew = Crew { sight: 8.0, standoff: 5.0, turret_turn: 4.0, reaction: 0.7, aim_error: 0.16, lead: 0.2, burst: 2, pause: 1.1, dodge: 0.3, ..GUNNER.crew },

        easy: Handicap = Handicap { extra_squad_hp: 2, reaction: 1.5, aim_error: 1.5, pause: 1.45, dodge: 0.4, shell_speed: 0.85 },
        normal: Handicap = Handicap { extra_squad_hp: 0, reaction: 1.0, aim_error: 0.7, pause: 0.8, dodge: 1.25, shell_speed: 1.12 },
        hard: Handicap = Handicap { extra_squad_hp: 0, reaction: 0.7, aim_error: 0.5, pause: 0.62, dodge: 1.5, shell_speed: 1.25 },
    }
}

impl Tanks {
    /// `kind` is `None` for the squad's own tank.
    pub fn of_kind(&self, kind: Option<EnemyKind>) -> Spec {
        match kind {
            None => self.squad,
            Some(EnemyKind::Sentry) => self.sentry,
            Some(EnemyKind::Gunner) => self.gunner,
            Some(EnemyKind::Scout) => self.scout,
            Some(EnemyKind::Sniper) => self.sniper,
            Some(EnemyKind::Sapper) => self.sapper,
            Some(EnemyKind::Stalker) => self.stalker,
            Some(EnemyKind::Heavy) => self.heavy,
            Some(EnemyKind::Searchlight) => self.searchlight,
            Some(EnemyKind::Mortar) => self.mortar,
            Some(EnemyKind::DugIn) => self.dug_in,
            Some(EnemyKind::Decoy) => self.decoy,
            Some(EnemyKind::Listener) => self.listener,
        }
    }

    pub fn handicap(&self, difficulty: Difficulty) -> Handicap {
        match difficulty {
            Difficulty::Easy => self.easy,
            Difficulty::Normal => self.normal,
            Difficulty::Hard => self.hard,
        }
    }
}

impl Handicap {
    pub fn for_friend(self, spec: Spec) -> Spec {
        Spec { hp: spec.hp.saturating_add(self.extra_squad_hp), ..spec }
    }

    pub fn for_enemy(self, mut spec: Spec) -> Spec {
        spec.shell_speed *= self.shell_speed;
        spec.crew.reaction *= self.reaction;
        spec.crew.call_time *= self.reaction;
        spec.crew.aim_error *= self.aim_error;
        spec.crew.pause *= self.pause;
        spec.crew.dodge *= self.dodge;
        spec
    }
}
