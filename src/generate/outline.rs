//! What a stage holds, for a player who has yet to choose it.

use crate::level::{EnemyKind, Objective};

#[derive(Clone, Debug)]
pub struct Outline {
    /// The title without the stage's number.
    pub place: String,
    /// The name of its ground plan.
    pub ground: &'static str,
    pub objective: Objective,
    pub boss: Option<&'static str>,
    pub is_night: bool,
    pub has_alarm: bool,
    /// How many there are of each kind, the commonest first. A boss, and those that an alarm
    /// brings, are left out.
    pub enemies: Vec<(EnemyKind, u32)>,
}
