//! What comes out of a tick, for sound and particles.

use super::{Kill, Loss, Order, Payload, Pose, Stage, TankId, Team};
use crate::level::{EnemyKind, PickupKind};
use glam::Vec2;

/// `at` is in tiles, each `direction` is a unit vector, and `thing` indexes `Level::things`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// `at` is the muzzle.
    Fired {
        tank: TankId,
        team: Team,
        kind: Option<EnemyKind>,
        at: Vec2,
        direction: Vec2,
    },
    /// The trigger was pressed with every shell still in the air, or spent.
    DryFired {
        tank: TankId,
        at: Vec2,
    },
    /// `direction` is the way that the shell leaves.
    Bounced {
        at: Vec2,
        direction: Vec2,
    },
    /// A shell ended on a wall or at the end of its range.
    ShellSpent {
        at: Vec2,
        direction: Vec2,
    },
    ShellsCancelled {
        at: Vec2,
    },
    /// Also sent for the hit that destroys it. `ambush` is a hit on an enemy that had not noticed the squad,
    /// and `banked` one by the squad's shell after a bounce, unless it hits its own tank.
    TankHit {
        tank: TankId,
        team: Team,
        at: Vec2,
        direction: Vec2,
        ambush: bool,
        banked: bool,
    },
    /// A shell met armour. `direction` is the way that it came.
    Glanced {
        tank: TankId,
        at: Vec2,
        direction: Vec2,
    },
    /// A hit that did no harm: the tank has a shield, or was hurt a moment ago.
    ShieldHit {
        tank: TankId,
        at: Vec2,
        direction: Vec2,
    },
    TankDestroyed {
        tank: TankId,
        team: Team,
        kind: Option<EnemyKind>,
        pose: Pose,
        /// How the squad's side did it, if it did.
        kill: Option<Kill>,
    },
    CrateHit {
        thing: usize,
        at: Vec2,
        direction: Vec2,
    },
    /// `at` is the middle of its footprint.
    CrateBroken {
        thing: usize,
        at: Vec2,
        direction: Vec2,
    },
    BaseHit {
        thing: usize,
        at: Vec2,
        direction: Vec2,
    },
    BaseDestroyed {
        thing: usize,
        at: Vec2,
    },
    /// Of a mine, a bomb or a barrel.
    Explosion {
        at: Vec2,
        radius: f32,
    },
    MineLaid {
        team: Team,
        at: Vec2,
    },
    MineArmed {
        at: Vec2,
    },
    /// It is about to go off.
    MineTripped {
        at: Vec2,
    },
    /// `at` is where it is thrown from.
    Lobbed {
        tank: TankId,
        payload: Payload,
        at: Vec2,
    },
    FlareLit {
        at: Vec2,
    },
    Headlights {
        on: bool,
        at: Vec2,
    },
    LampBroken {
        thing: usize,
        at: Vec2,
    },
    SwitchThrown {
        thing: usize,
        at: Vec2,
    },
    GateMoved {
        thing: usize,
        at: Vec2,
        open: bool,
    },
    /// Of an exit or a pickup that was waiting for its wire.
    Appeared {
        thing: usize,
        at: Vec2,
    },
    /// A hint in a sequence has begun.
    Spoke,
    AllySafe {
        at: Vec2,
    },
    PickupDropped {
        kind: PickupKind,
        at: Vec2,
    },
    PickupTaken {
        tank: TankId,
        kind: PickupKind,
        at: Vec2,
    },
    WaveWarning {
        kind: EnemyKind,
        at: Vec2,
    },
    WaveArrived {
        tank: TankId,
        kind: EnemyKind,
        at: Vec2,
    },
    /// An enemy that wasn't fighting has seen the squad.
    EnemyAlerted {
        tank: TankId,
        at: Vec2,
    },
    /// An enemy has finished its call for help, or a decoy has been destroyed. It carries `reach` tiles.
    AlarmRaised {
        at: Vec2,
        reach: f32,
    },
    /// A tank's own attack has moved on to that stage.
    SpecialStage {
        tank: TankId,
        stage: Stage,
        at: Vec2,
    },
    SniperAiming {
        tank: TankId,
        at: Vec2,
    },
    /// `at` is the place, the target or the leader.
    OrderGiven {
        order: Order,
        at: Vec2,
    },
    Selected {
        tank: TankId,
        at: Vec2,
    },
    /// In co-op, a seat has a tank again.
    Rescued {
        tank: TankId,
        at: Vec2,
    },
    /// In versus, for each round but the first. Everything on the field is new.
    RoundStarted,
    /// Bombs have begun to fall.
    Barrage,
    RoundOver {
        winner: Option<usize>,
    },
    Won,
    Lost(Loss),
}

impl Event {
    /// The id of the tank or the index of the thing that it is about, if it is about one.
    pub fn subject(&self) -> Option<usize> {
        use Event::*;
        match *self {
            Fired { tank, .. }
            | DryFired { tank, .. }
            | TankHit { tank, .. }
            | Glanced { tank, .. }
            | ShieldHit { tank, .. }
            | TankDestroyed { tank, .. }
            | Lobbed { tank, .. }
            | EnemyAlerted { tank, .. }
            | SpecialStage { tank, .. }
            | SniperAiming { tank, .. } => Some(tank.0 as usize),
            CrateHit { thing, .. }
            | CrateBroken { thing, .. }
            | LampBroken { thing, .. }
            | SwitchThrown { thing, .. }
            | GateMoved { thing, .. }
            | Appeared { thing, .. } => Some(thing),
            _ => None,
        }
    }
}
