//! What a level asks of the player, in words.

use super::battle::Battle;
use super::minutes::countdown;
use crate::level::{Class, Feat, Level, Objective, Thing, Tripper};
use crate::sim::Sim;

/// An icon's name, and a few words.
pub type Errand = (&'static str, String);

/// How many hints in a row may stand between a deed and the ending that it brings.
const LONGEST_SPEECH: u32 = 8;

fn is_there(thing: &Thing, sim: &Sim) -> bool {
    thing.difficulties.include(sim.setup().difficulty)
}

fn won_ending<'a>(level: &'a Level, sim: &Sim) -> Option<&'a Thing> {
    let wins = |thing: &&Thing| matches!(thing.class, Class::Ending { won: true, .. });
    level.things.iter().filter(wins).find(|thing| is_there(thing, sim))
}

/// Whether the objective itself can be met. With an ending that wins, it need not be.
fn has_objective(level: &Level, sim: &Sim) -> bool {
    let progress = sim.progress();
    match level.objective {
        _ if won_ending(level, sim).is_none() => true,
        Objective::Destroy | Objective::Defend => progress.enemies_total > 0,
        Objective::Escape => level.things.iter().any(|exit| exit.class == Class::Exit && is_there(exit, sim)),
        Objective::Escort => progress.allies_total > 0,
        Objective::Hunt => progress.targets_total > 0,
        Objective::Survive | Objective::Versus => true,
    }
}

/// An icon, a verb, and what one and several are called.
fn deed(class: &Class) -> Option<[&'static str; 4]> {
    Some(match class {
        Class::Switch { .. } => ["icon_flag", "Throw", "switch", "switches"],
        Class::Trigger { by: Tripper::Squad } => ["icon_flag", "Reach", "goal", "goals"],
        Class::Trigger { by: Tripper::Shell } => ["reticle", "Hit", "mark", "marks"],
        Class::Trigger { by: Tripper::Ally } => ["icon_escort", "Escort to", "goal", "goals"],
        Class::Trigger { by: Tripper::Enemy } => ["icon_flag", "Spring", "trap", "traps"],
        Class::Pickup { .. } => ["icon_flag", "Collect", "pickup", "pickups"],
        Class::Crate { .. } => ["reticle", "Break", "crate", "crates"],
        Class::Barrel => ["reticle", "Set off", "barrel", "barrels"],
        Class::Light { lamp: true, .. } => ["reticle", "Put out", "lamp", "lamps"],
        Class::Enemy { .. } | Class::Base { .. } => ["icon_hunt", "Destroy", "target", "targets"],
        Class::Spawner { .. } => ["icon_hunt", "Destroy", "wave", "waves"],
        Class::Alarm => ["icon_alert", "Raise", "alarm", "alarms"],
        _ => return None,
    })
}

/// The next thing to do towards the ending that wins the level, unless only time is left to pass.
fn errand(level: &Level, sim: &Sim) -> Option<Errand> {
    let mut waiting = won_ending(level, sim)?;
    for _ in 0..LONGEST_SPEECH {
        let awaited = waiting.wire.as_ref()?.when.iter().filter(|cause| sim.is_awaited(**cause));
        let mut causes = awaited.map(|cause| &level.things[*cause]);
        let mut deeds = causes.clone().filter_map(|cause| deed(&cause.class));
        if let Some(first @ [icon, verb, one, several]) = deeds.next() {
            return Some(match deeds.filter(|other| *other == first).count() {
                0 => (icon, format!("{verb} the {one}")),
                more => (icon, format!("{verb} {} {several}", more + 1)),
            });
        }
        waiting = causes.next()?;
    }
    None
}

/// For the briefing.
pub fn whole(level: &Level, sim: &Sim) -> String {
    let objective = match level.objective {
        Objective::Destroy => "Destroy every enemy".into(),
        Objective::Defend => "Defend the base".into(),
        Objective::Escape => "Get the squad to the exit".into(),
        Objective::Escort => "See every ally to the exit".into(),
        Objective::Survive => format!("Hold out for {}", countdown(level.seconds)),
        Objective::Versus if (0..sim.seats().len()).any(|seat| sim.side(seat) != seat) => {
            "Be the last team left, five times".into()
        }
        Objective::Versus => "Be the last tank left, five times".into(),
        Objective::Hunt => "Destroy every marked target".into(),
    };
    let timed = sim.progress().countdown.filter(|clock| clock.won);
    let timed = timed.map(|clock| format!("Hold out for {}", countdown(clock.seconds_left)));
    match (errand(level, sim).map(|(_, words)| words).or(timed), has_objective(level, sim)) {
        (Some(ending), true) => format!("{ending}, or {}", objective.to_lowercase()),
        (Some(ending), false) => ending,
        (None, true) => objective,
        (None, false) => "See the mission through".into(),
    }
}

/// What is still needed, for the HUD.
pub fn left(Battle { level, sim, is_puzzle, .. }: &Battle) -> Option<Errand> {
    let (progress, has_objective) = (sim.progress(), has_objective(level, sim));
    // To destroy is the default, so a level that has an ending too is about that ending.
    let errand =
        if level.objective == Objective::Destroy || !has_objective { errand(level, sim) } else { None };
    if errand.is_some() || !has_objective {
        return errand;
    }
    Some(match progress.objective {
        Objective::Escape if progress.tanks_at_exit == 0 => ("icon_flag", "Reach the exit".into()),
        Objective::Escape => {
            ("icon_flag", format!("{} of {} out", progress.tanks_at_exit, progress.tanks_alive))
        }
        Objective::Escort => {
            ("icon_escort", format!("{} of {} safe", progress.allies_safe, progress.allies_total))
        }
        Objective::Survive => ("icon_survive", format!("Hold out {}", countdown(progress.seconds_left))),
        Objective::Hunt => ("icon_hunt", counted(progress.targets_left, "target")),
        // Beside a count of shots, "2 left" would read as shells.
        Objective::Destroy if *is_puzzle => ("reticle", counted(progress.enemies_left, "target")),
        Objective::Destroy | Objective::Defend | Objective::Versus => {
            ("reticle", format!("{} left", progress.enemies_left))
        }
    })
}

pub fn feat(level: &Level) -> Option<String> {
    Some(match level.feat? {
        Feat::Unnoticed => "Never be noticed".into(),
        Feat::NoAlarm => "Raise no alarm".into(),
        Feat::Unhurt => "Take no damage".into(),
        Feat::NoDirectKills => "No direct kills".into(),
        Feat::HalfByBlast => "Half the kills by blast".into(),
        Feat::FewShots => format!("{} at most", counted(level.shots?, "shot")),
        Feat::CleanSweep => "Leave no enemy".into(),
    })
}

/// Such as "1 shot" and "2 shots".
pub fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
