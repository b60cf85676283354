//! Whether a mission can still be won, for the game to ask during play. It errs towards "yes".
//!
//! The answer decides when a replay ends. To change it, add an old behaviour to the rules.

use super::playthrough::Playthrough;
use super::regions::COARSE;
use super::ways::{is_goal, ways_from};
use super::{is_player, is_rider, is_victory};
use crate::level::{Class, EnemyKind, Level, Objective};

pub fn can_be_won(level: &Level) -> bool {
    let things = || level.things.iter().enumerate();
    // A mortar's bombs go over walls, which the playthrough knows nothing of.
    let has_mortar =
        things().any(|(_, thing)| matches!(thing.class, Class::Ally { kind: EnemyKind::Mortar, .. }));
    let is_needed = |class: &Class| match (class, level.objective) {
        (Class::Spawner { .. }, Objective::Destroy | Objective::Defend) => is_goal(class, level.objective),
        (Class::Spawner { .. }, _) => false,
        _ => is_goal(class, level.objective),
    };
    let goals: Vec<_> =
        things().filter(|(_, thing)| is_needed(&thing.class)).map(|(index, _)| index).collect();
    let victories: Vec<_> = things().filter(|(_, thing)| is_victory(thing)).map(|(index, _)| index).collect();
    if has_mortar || level.objective == Objective::Survive || (goals.is_empty() && victories.is_empty()) {
        return true;
    }
    let Ok(playthrough) = Playthrough::run(level, &goals, COARSE) else { return true };
    let waits = |thing: usize| playthrough.waiting.waits(thing);
    if victories.iter().any(|ending| !waits(*ending)) {
        return true;
    } else if goals.is_empty() {
        return false;
    }
    let travels: fn(&Class) -> bool = match level.objective {
        Objective::Escape => is_player,
        Objective::Escort => |class| matches!(class, Class::Ally { .. }),
        _ => {
            let never_starts =
                |goal: usize| waits(goal) && matches!(level.things[goal].class, Class::Spawner { .. });
            return goals.iter().all(|goal| playthrough.may_reach(*goal) && !never_starts(*goal));
        }
    };
    let Some(tanks) = &playthrough.tanks else { return true };
    let exits = goals.iter().filter(|exit| !waits(**exit)).flat_map(|exit| &tanks.places[exit]).copied();
    let ways = ways_from(&tanks.regions, exits, |gate| playthrough.opens(gate));
    let mut travellers = things().filter(|(_, thing)| travels(&thing.class) && !is_rider(&thing.class));
    let gets_out = |tank| tanks.regions.at(tank).is_none_or(|region| ways.get(&region) == Some(&None));
    travellers.all(|(index, tank)| !waits(index) && gets_out(tank.centre))
}
