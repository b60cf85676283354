//! How an attempt, or the replay of one, ended.

use super::{Context, Next, Request, Screen, medals};
use crate::app::battle::{Battle, Origin};
use crate::app::ghost::gap_text;
use crate::app::hud::{clock_face, palette};
use crate::app::input::Action;
use crate::app::save::{Record, Save};
use crate::app::ui::{Align, CORAL, GOLD, Pages, SKY, Ui, row_from_bottom};
use crate::sim::{Loss, Outcome};
use glam::vec2;
use macroquad::color::Color;

const WIDTH: f32 = 520.0;
/// Of all but the medals and the story.
const HEIGHT: f32 = 220.0;

#[derive(Default)]
pub struct Results {
    pages: Pages,
}

/// The last mission of a list.
fn is_finale(battle: &Battle) -> bool {
    matches!(&battle.origin, Origin::Listed(list, mission) if mission + 1 == list.missions.len())
}

fn heading(battle: &Battle, save: &Save) -> (String, Color) {
    if let Some(seat) = battle.sim.winner().filter(|_| !battle.is_replay()) {
        return (format!("{} wins!", battle.name_of(seat)), palette(&save.settings).seats[seat].0.into());
    }
    let in_campaign = matches!(&battle.origin, Origin::Listed(list, _) if list.is_campaign);
    let (words, color) = match battle.sim.outcome() {
        _ if battle.is_replay() => ("End of the replay", SKY),
        Some(Outcome::Won) if battle.run().is_some() => ("Stage clear", GOLD),
        Some(Outcome::Won) if in_campaign && is_finale(battle) => ("The campaign is won!", GOLD),
        outcome => (verdict(outcome), if outcome == Some(Outcome::Won) { GOLD } else { CORAL }),
    };
    (words.into(), color)
}

fn verdict(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Won) => "Mission complete",
        Some(Outcome::Lost(Loss::SquadDestroyed)) => "The squad is lost",
        Some(Outcome::Lost(Loss::BaseDestroyed)) => "The base has fallen",
        Some(Outcome::Lost(Loss::AllyDestroyed)) => "An ally was destroyed",
        None => "The recording stops before the mission does",
    }
}

fn figures(battle: &Battle, save: &Save) -> String {
    if let Some(contest) = battle.sim.contest() {
        let scores = contest
            .scores
            .iter()
            .enumerate()
            .map(|(seat, score)| format!("{}: {score}", battle.name_of(seat)));
        return scores.collect::<Vec<_>>().join("  ·  ");
    }
    let progress = battle.sim.progress();
    let (time, all) = (clock_face(battle.ticks()), progress.enemies_total);
    let mut figures = format!("{time}  ·  {} of {all} enemies", all - progress.enemies_left);
    if let (Origin::Listed(list, mission), Some(_)) = (&battle.origin, battle.win())
        && let Some(Record { ticks, .. }) = list.record(*mission, save)
    {
        figures += &format!("  ·  best {}", clock_face(ticks.min(battle.ticks())));
    }
    if let Some(gap) = battle.ghost.as_ref().and_then(|ghost| ghost.gap).filter(|_| save.settings.ghost) {
        figures += &format!("  ·  ghost {}", gap_text(gap));
    }
    figures
}

/// The level's last word, or what the figures leave unexplained.
fn story(battle: &Battle) -> String {
    let progress = battle.sim.progress();
    if let Some(run) = battle.run() {
        let after = run.after(&battle.sim, &battle.level);
        return if after.is_over() {
            format!("Run {} ends at stage {}, with {} points.", run.seed, run.stage, after.score)
        } else {
            format!("This stage earns {} points. Your score is {}.", after.score - run.score, after.score)
        };
    }
    match (&battle.fault, battle.sim.outcome()) {
        (Some(fault), _) => format!("Stopped: {fault}."),
        (_, Some(_)) if battle.sim.contest().is_some() => String::new(),
        (_, outcome) if battle.is_replay() => {
            format!("{}: {}.", battle.level.title, verdict(outcome).to_lowercase())
        }
        (_, Some(Outcome::Won)) => battle.level.debriefing.clone(),
        (_, Some(Outcome::Lost(Loss::SquadDestroyed)))
            if progress.enemies_left == 0 && progress.enemies_total > 0 =>
        {
            "Every enemy fell too, but a win needs a tank of yours left standing.".into()
        }
        _ => String::new(),
    }
}

/// The likeliest first.
fn ways_on(battle: &Battle) -> Vec<(&'static str, Next)> {
    let (retry, leave) = (("Retry", Next::Start), ("Leave", Next::Leave));
    match &battle.origin {
        Origin::Replay => vec![("Back", Next::Leave), ("Watch again", Next::Start)],
        Origin::Listed(list, arena) if battle.sim.contest().is_some() => {
            let next = Next::Brief(list.clone(), (arena + 1) % list.missions.len());
            vec![("Rematch", Next::Start), ("Next", next), leave]
        }
        _ if battle.sim.contest().is_some() => vec![("Rematch", Next::Start), leave],
        Origin::Run(_) if battle.win().is_some() => vec![("Next", Next::ContinueRun), leave],
        Origin::Run(_) => vec![leave],
        _ if battle.win().is_some() && is_finale(battle) => vec![leave, retry],
        Origin::Listed(list, mission) if battle.win().is_some() => {
            vec![("Next", Next::Brief(list.clone(), mission + 1)), retry, leave]
        }
        _ => vec![retry, leave],
    }
}

impl Screen for Results {
    fn name(&self) -> &'static str {
        "results"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        context.battle.advance(context.seconds);
        let battle = &*context.battle;
        let own = !battle.is_replay();
        let win = battle.win().filter(|_| own && battle.run().is_none());
        let medals_height = if win.is_some() { medals::HEIGHT } else { 0.0 };
        let height = HEIGHT + medals_height - if own { 0.0 } else { 52.0 };
        let passage =
            ui.passage(&story(battle), ui.room_in(WIDTH), ui.size.y - 12.0 - height, &mut self.pages);
        let inside = ui.panel(vec2(WIDTH, height + passage.height));
        let (middle, (heading, color)) = (inside.center().x, heading(battle, context.save));
        ui.heading(&heading, inside, color);
        ui.sketch.fitted(
            &figures(battle, context.save),
            vec2(middle, inside.y + 52.0),
            15.0,
            inside.w,
            SKY,
            Align::Centre,
        );
        passage.show(ui, vec2(middle, inside.y + 68.0), Align::Centre);
        if win.is_some() {
            medals::explained(ui, win, battle.level.par, vec2(middle, inside.y + 78.0 + passage.height));
        }

        let mut next =
            ui.row_with_pages(row_from_bottom(inside, own.into()), ways_on(battle), &mut self.pages);
        if let Some(replay) = battle.recording().filter(|_| own) {
            match ui.row(
                row_from_bottom(inside, 0),
                vec![("Watch replay", Some(Next::Watch)), ("Save replay", None)],
            ) {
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
