//! How an attempt, or the replay of one, ended.

use super::room::online_ways;
use super::{Context, Next, Request, Screen, medals};
use crate::app::battle::Battle;
use crate::app::ghost::gap_text;
use crate::app::goal::counted;
use crate::app::hud::palette;
use crate::app::input::Action;
use crate::app::minutes::clock_face;
use crate::app::save::Save;
use crate::app::ui::{Align, CORAL, GOLD, MIST, Pages, SKY, Ui, row_from_bottom};
use crate::level::{Class, Objective};
use crate::sim::{Kills, Loss, Outcome};
use glam::vec2;
use macroquad::color::Color;

const WIDTH: f32 = 520.0;
/// The panel's height, without the medals and the story.
const HEIGHT: f32 = 220.0;

#[derive(Default)]
pub struct Results {
    pages: Pages,
}

fn heading(battle: &Battle, save: &Save) -> (String, Color) {
    match (battle.winner(), outcome(battle)) {
        _ if !battle.is_live() => ("End of the replay".into(), SKY),
        (Some(seat), _) => {
            let verb = if battle.seats_of(seat).count() > 1 { "win" } else { "wins" };
            (format!("{} {verb}!", battle.name_of_side(seat)), palette(&save.settings).seats[seat].0.into())
        }
        (None, Some(Outcome::Won)) => match battle.solved() {
            Some(solved) => (format!("{}: {:?}", battle.terms().won, solved.medal), GOLD),
            None => (battle.terms().won.into(), GOLD),
        },
        (None, Some(Outcome::Lost(Loss::Ending | Loss::DeadEnd))) if battle.mode.is_trial() => {
            ("Not this time".into(), CORAL)
        }
        (None, Some(Outcome::Lost(Loss::SquadDestroyed))) if battle.mode.is_trial() => {
            ("Your tank is lost".into(), CORAL)
        }
        (None, outcome) => (verdict(outcome).into(), CORAL),
    }
}

fn outcome(battle: &Battle) -> Option<Outcome> {
    battle.ending().map(|ending| ending.outcome)
}

fn verdict(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Won) => "Mission complete",
        Some(Outcome::Lost(Loss::SquadDestroyed)) => "The squad is lost",
        Some(Outcome::Lost(Loss::BaseDestroyed)) => "The base has fallen",
        Some(Outcome::Lost(Loss::AllyDestroyed)) => "An ally was destroyed",
        Some(Outcome::Lost(Loss::DeadEnd)) => "There is no way left to win",
        Some(Outcome::Lost(Loss::OutOfAmmo)) => "Out of shells",
        Some(Outcome::Lost(Loss::Ending)) => "Mission failed",
        None => "The recording stops before the mission does",
    }
}

fn figures(battle: &Battle, save: &Save) -> String {
    if let Some(rounds) = battle.rounds() {
        let scores =
            battle.sides().map(|side| format!("{}: {}", battle.name_of_side(side), rounds.scores[side]));
        return scores.collect::<Vec<_>>().join("  ·  ");
    }
    if battle.mode.is_trial() {
        let best = battle.mode.place().and_then(|(list, trial)| list.solved(trial, save));
        let best = best.map(|best| format!("  ·  best {}", best.shots)).unwrap_or_default();
        return format!("{}  ·  {}{best}", battle.level.title, counted(battle.sim.tally().shots, "shot"));
    }
    let progress = battle.sim.progress();
    let (mut figures, all) = (clock_face(battle.ticks()), progress.enemies_total);
    if all > 0 {
        figures += &format!("  ·  {} of {all} enemies", all - progress.enemies_left);
    }
    if battle.win().is_some()
        && let Some(record) = battle.mode.record(save)
    {
        figures += &match record.co_op_ticks {
            Some(ticks) if battle.is_co_op() => format!("  ·  co-op best {}", clock_face(ticks)),
            _ => format!("  ·  best {}", clock_face(record.ticks.min(battle.ticks()))),
        };
    }
    if let Some(gap) = battle.shown_ghost(&save.settings).and_then(|ghost| ghost.gap) {
        figures += &format!("  ·  ghost {}", gap_text(gap));
    }
    figures
}

/// How the squad destroyed its enemies, if it did.
fn kills(battle: &Battle) -> Option<String> {
    let kills @ Kills { direct, banked, blast } = battle.sim.tally().kills;
    (kills.all() > 0 && battle.rounds().is_none())
        .then(|| format!("Kills: {direct} direct  ·  {banked} banked  ·  {blast} by blast"))
}

/// The words of the level's own ending, if that is how it ended.
fn last_words(battle: &Battle) -> &str {
    match battle.ending().and_then(|ending| battle.level.things.get(ending.thing?)).map(|thing| &thing.class)
    {
        Some(Class::Ending { text, .. }) => text,
        _ => "",
    }
}

/// The level's debriefing, or whatever else the figures do not explain.
fn story(battle: &Battle) -> String {
    let progress = battle.sim.progress();
    if let Some(run) = battle.mode.run() {
        let after = run.after(&battle.sim, &battle.level);
        return if after.is_over() {
            format!("Run {} ends at stage {}, with {} points.", run.seed, run.stage, after.score)
        } else {
            format!("This stage earns {} points. Your score is {}.", after.score - run.score, after.score)
        };
    }
    match (&battle.fault, outcome(battle)) {
        (Some(fault), _) => format!("Stopped: {fault}."),
        (_, Some(_)) if battle.rounds().is_some() => String::new(),
        (_, outcome) if !battle.is_live() => {
            format!("{}: {}.\n{}", battle.level.title, verdict(outcome).to_lowercase(), last_words(battle))
        }
        (_, Some(Outcome::Won)) => {
            format!("{}\n{}", last_words(battle), battle.level.debriefing).trim().into()
        }
        (_, Some(Outcome::Lost(Loss::Ending))) => last_words(battle).into(),
        (_, Some(Outcome::Lost(Loss::DeadEnd))) => match progress.objective {
            Objective::Escape => {
                "A tank of yours is cut off from every exit. Keep the squad together at gates."
            }
            Objective::Escort => "An ally is cut off from every exit.",
            _ => "An enemy that you have to destroy is out of reach for good.",
        }
        .into(),
        (_, Some(Outcome::Lost(Loss::SquadDestroyed)))
            if progress.enemies_left == 0 && progress.enemies_total > 0 =>
        {
            "Every enemy fell too, but a win needs a tank of yours left standing.".into()
        }
        _ => String::new(),
    }
}

impl Screen for Results {
    fn name(&self) -> &'static str {
        "results"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        context.battle.advance(context.seconds);
        let battle = &*context.battle;
        let own = battle.is_live();
        let win = if battle.terms().shows_medals { battle.win() } else { None };
        let (solved, kills) = (battle.solved(), kills(battle));
        let medals_height = if win.is_some() || solved.is_some() { medals::HEIGHT } else { 0.0 };
        let kills_height = if kills.is_some() { 20.0 } else { 0.0 };
        let height = HEIGHT + medals_height + kills_height - if own { 0.0 } else { 52.0 };
        let news = battle
            .unlocked
            .map(|start| format!("A squad for the endless run is yours: {}.", start.words()[0]));
        let story = format!("{}\n{}", news.unwrap_or_default(), story(battle));
        let passage =
            ui.passage(story.trim_start(), ui.room_in(WIDTH), ui.size.y - 12.0 - height, &mut self.pages);
        let inside = ui.panel(vec2(WIDTH, height + passage.height));
        let (middle, (heading, color)) = (inside.center().x, heading(battle, context.save));
        ui.heading(&heading, inside, color);
        ui.line(&figures(battle, context.save), inside, 52.0, 15.0, SKY);
        if let Some(kills) = kills {
            ui.line(&kills, inside, 73.0, 13.0, MIST);
        }
        let top = vec2(middle, inside.y + 68.0 + kills_height);
        passage.show(ui, top, Align::Centre);
        let below = top + vec2(0.0, 10.0 + passage.height);
        if let Some(solved) = solved {
            medals::of_trial(ui, solved.medal, &battle.level, below);
        } else if win.is_some() {
            medals::explained(ui, win, &battle.level, below, inside.w);
        }

        let ways =
            online_ways(battle.mode.ways_on(&battle.level, battle.win().is_some(), context.save), context);
        let mut next = ui.row_with_pages(row_from_bottom(inside, own.into()), ways, &mut self.pages);
        if own && let Some(replay) = battle.recording() {
            let mut tools = vec![("Watch replay", Some(Next::Watch)), ("Save replay", None)];
            if battle.offers_solution() {
                tools.insert(0, ("Solution", Some(Next::Solution)));
            }
            match ui.row(row_from_bottom(inside, 0), tools) {
                Some(None) => context
                    .requests
                    .push(Request::KeepReplay(file_stem(&battle.level.title), replay.to_bytes())),
                watch => next = next.or(watch.flatten()),
            }
        }
        next.or(ui.back.then_some(Next::Leave))
            .or(context.actions.pressed(Action::Retry).then_some(Next::Start))
    }
}

/// A title is the designer's text, so only its letters and digits reach a file's name.
fn file_stem(title: &str) -> String {
    let words = title.split(|glyph: char| !glyph.is_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<_> = ["hulldown"].into_iter().chain(words).collect();
    words.join("-").to_lowercase().chars().take(48).collect()
}
