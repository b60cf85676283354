//! How an attempt, or the replay of one, ended.

use super::review::{self, ADVICE_HEIGHT, Advice, SCORE_HEIGHT};
use super::room::online_ways;
use super::{Context, Next, Request, Screen, medals};
use crate::app::battle::Battle;
use crate::app::ghost::gap_text;
use crate::app::goal::counted;
use crate::app::hud::palette;
use crate::app::input::Action;
use crate::app::minutes::makers_time;
use crate::app::save::Save;
use crate::app::ui::{Align, CORAL, GOLD, Pages, SKY, Ui, row_from_bottom};
use crate::level::{Class, Objective};
use crate::sim::{Loss, Outcome};
use glam::vec2;
use macroquad::color::Color;
use macroquad::math::Rect;

/// The panel's width, and the same with the score beside the medals.
const WIDTH: f32 = 560.0;
const WIDE: f32 = 780.0;
/// The panel's height with only its headings and one row of buttons.
const HEIGHT: f32 = 156.0;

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
    let (mut figures, all) = (battle.level.title.clone(), progress.enemies_total);
    if all > 0 {
        figures += &format!("  ·  {} of {all} enemies", all - progress.enemies_left);
    }
    if let (Some(makers), Some(_)) = (battle.level.source.makers_win(), battle.win()) {
        let verb = if battle.ticks() < makers.ticks { "you beat its maker's" } else { "its maker took" };
        figures += &format!("  ·  {verb} {}", makers_time(makers));
    }
    if let Some(gap) = battle.shown_ghost(&save.settings).and_then(|ghost| ghost.gap) {
        figures += &format!("  ·  ghost {}", gap_text(gap));
    }
    figures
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

/// The second row of buttons.
fn tools(Context { battle, requests, .. }: &mut Context, row: Rect, ui: &mut Ui) -> Option<Next> {
    let replay = battle.recording()?;
    let mut tools = vec![("Watch replay", Some(Next::Watch)), ("Save replay", None)];
    if battle.offers_solution() {
        tools.insert(0, ("Solution", Some(Next::Solution)));
    } else if battle.terms().can_remix && !battle.is_online {
        tools.push(("Remix", Some(Next::Remix)));
    }
    let next = ui.quiet_row(row, tools)?;
    if next.is_none() {
        requests.push(Request::KeepReplay(file_stem(&battle.level.title), replay.to_bytes()));
    }
    next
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
        let (solved, has_score) = (battle.solved(), battle.rounds().is_none() && !battle.is_puzzle);
        let ways =
            online_ways(battle.mode.ways_on(&battle.level, battle.win().is_some(), context.save), context);
        let advice = Advice::after(battle, &ways, context.save);

        let is_wide = has_score && win.is_some() && !ui.is_upright();
        let room_if = |is_shown: bool, height: f32| if is_shown { height + 10.0 } else { 0.0 };
        let score_height = room_if(has_score && !is_wide, SCORE_HEIGHT + 6.0);
        let medals_height = room_if(win.is_some() || solved.is_some(), medals::HEIGHT - 4.0);
        let height = HEIGHT
            + score_height
            + medals_height
            + room_if(advice.is_some(), ADVICE_HEIGHT)
            + room_if(own, 42.0);
        let width = if is_wide { WIDE } else { WIDTH };
        let news = battle
            .unlocked
            .map(|start| format!("A squad for the endless run is yours: {}.", start.words()[0]));
        let story = format!("{}\n{}", news.unwrap_or_default(), story(battle));
        let passage =
            ui.passage(story.trim_start(), ui.room_in(width), ui.size.y - 12.0 - height, &mut self.pages);
        let inside = ui.panel(vec2(width, height + passage.height));
        let (heading, color) = heading(battle, context.save);
        ui.heading(&heading, inside, color);
        ui.line(&figures(battle, context.save), inside, 48.0, 15.0, SKY);
        passage.show(ui, vec2(inside.center().x, inside.y + 62.0), Align::Centre);

        let row = Rect { y: inside.y + 74.0 + passage.height, h: SCORE_HEIGHT, ..inside };
        let [for_score, for_medals] = match is_wide {
            true => {
                [Rect { w: 0.52 * row.w, ..row }, Rect { x: row.x + 0.53 * row.w, w: 0.48 * row.w, ..row }]
            }
            false => [row, row.offset(vec2(0.0, score_height))],
        };
        if has_score {
            review::score(battle, for_score, ui);
        }
        let top = vec2(for_medals.center().x, for_medals.y + 3.0);
        if let Some(solved) = solved {
            medals::of_trial(ui, solved.medal, &battle.level, top);
        } else if let Some(win) = win {
            let is_kept = battle.mode.record_key().is_some();
            let is_new = medals::newly_won(win, if is_kept { battle.record_before } else { Some(win) });
            medals::explained(ui, Some(win), is_new, &battle.level, top, for_medals.w);
        }
        let buttons = row_from_bottom(inside, own.into());
        if let Some(advice) = advice {
            advice.show(Rect { y: buttons.y - ADVICE_HEIGHT - 10.0, h: ADVICE_HEIGHT, ..inside }, ui);
        }

        let mut next = ui.row_with_pages(buttons, ways, &mut self.pages);
        if own {
            next = next.or(tools(context, row_from_bottom(inside, 0), ui));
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
