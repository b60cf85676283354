//! The way into the endless run, with its table of bests.

use super::library::{PITCH, list};
use super::{Context, DIFFICULTIES, LevelRequest, Next, OnArrival, Request, Screen, chosen_start, squads};
use crate::app::platform::ON_DESKTOP;
use crate::app::save::{Best, Save};
use crate::app::ui::{Align, CORAL, CREAM, GOLD, MIST, Pages, Picture, SKY, Spread, Ui, row_from_bottom};
use crate::generate::Road;
use crate::run::{Run, daily_seed};
use glam::vec2;
use macroquad::color::WHITE;
use macroquad::math::Rect;

/// Three rows of buttons.
const FOOTER: f32 = 158.0;
const ABOUT: &str = "Stage after stage, each harder than the last. Every win earns an upgrade and a choice of road, and losses stay with you.";

pub struct Runs {
    /// Seeds: one that the player was given, and one at random.
    linked: Option<u64>,
    fresh: u64,
}

impl Runs {
    pub fn new(linked: Option<u64>, fresh: u64) -> Self {
        Self { linked, fresh }
    }

    /// The buttons that start playing. The first has the focus.
    fn ways_in(&self, save: &Save, now: u64) -> Vec<(String, Next)> {
        let begin = |seed| match save.runs().into_iter().find(|run| run.seed == seed) {
            Some(run) => Next::ContinueRun(run),
            None if save.run.is_some() => Next::AbandonRun(seed),
            None => Next::BeginRun(seed),
        };
        let linked = self.linked.filter(|seed| save.run.as_ref().is_none_or(|run| run.seed != *seed));
        let label = linked.map_or("New run".into(), |seed| format!("Run {seed}"));
        let mut ways =
            vec![(label, begin(linked.unwrap_or(self.fresh))), ("Daily run".into(), begin(daily_seed(now)))];
        if let Some(run) = &save.run {
            // Someone who followed a link came for that run.
            ways.insert(linked.is_some().into(), ("Continue".into(), Next::ContinueRun(run.clone())));
        }
        ways
    }
}

enum Tool {
    Squad,
    OtherRun,
    CopyLink,
    Back,
}

/// Those under way, and then the table.
fn all_runs(save: &Save) -> Vec<Best> {
    save.runs().iter().map(Best::of).chain(save.bests.iter().copied()).collect()
}

fn describe(Best { seed, stage, score, .. }: &Best) -> String {
    format!("Run {seed}  ·  stage {stage}  ·  {score} points")
}

pub fn standing(run: &Run) -> String {
    describe(&Best::of(run))
}

/// Of the run's next stage, if it takes that road.
pub fn picture(run: &Run, road: Road) -> Picture {
    let key = format!("run {} {} {} {}", run.seed, run.stage, road as u8, run.squad.damage.len());
    let run = run.clone();
    Picture::named(key, move || run.generate(road).load().level)
}

fn table(bests: &[Best], inside: Rect, top: f32, ui: &mut Ui) {
    let cells = |best: &Best| {
        let difficulty =
            DIFFICULTIES.iter().find(|(_, value)| *value == best.difficulty).map_or("", |row| row.0);
        [best.score.to_string(), best.stage.to_string(), difficulty.into(), best.seed.to_string()]
    };
    let rows = [["Best", "Stage", "", "Run"].map(String::from)].into_iter().chain(bests.iter().map(cells));
    for (row, cells) in rows.enumerate() {
        let color = [MIST, GOLD, CREAM][row.min(2)];
        for (cell, [left, width]) in cells.iter().zip([[0.0, 0.24], [0.26, 0.16], [0.44, 0.2], [0.68, 0.32]])
        {
            let at = vec2(inside.x + left * inside.w, top + 20.0 * row as f32);
            ui.sketch.fitted(cell, at, 15.0, width * inside.w, color, Align::Left);
        }
    }
}

impl Screen for Runs {
    fn name(&self) -> &'static str {
        "runs"
    }

    fn on_arrival(&self) -> OnArrival {
        OnArrival::Close
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let save = &mut *context.save;
        let (state, color) = if context.is_kept { ("Saved", SKY) } else { ("Not saved", CORAL) };
        let status = save.run.as_ref().map(|run| format!("{state}: {}", standing(run).to_lowercase()));
        let start = chosen_start(save);
        let fresh = || Run::with(start, self.linked.unwrap_or(self.fresh), save.settings.difficulty);
        let run = save.run.clone().filter(|_| self.linked.is_none()).unwrap_or_else(fresh);
        let about = ui.sketch.wrapped(ABOUT, 15.0, ui.room_for_words(FOOTER).x, 4);
        let lines = if save.bests.is_empty() { about.len() } else { save.bests.len() + 1 };
        let top = if status.is_some() { 66.0 } else { 42.0 };
        let Spread { inside, words } =
            ui.spread(picture(&run, run.road), top + 20.0 * lines as f32 + 46.0, FOOTER);
        ui.sketch.text("Endless run", words.point() + vec2(0.0, 18.0), 28.0, CREAM, Align::Left);
        if let Some(status) = status {
            ui.sketch.fitted(&status, words.point() + vec2(0.0, 50.0), 15.0, words.w, color, Align::Left);
        }
        if save.bests.is_empty() {
            ui.sketch.lines(&about, words.point() + vec2(0.0, top), 15.0, CREAM, Align::Left);
        } else {
            table(&save.bests, words, words.y + top + 10.0, ui);
        }
        let at = vec2(words.x, words.bottom() - 18.0);
        let tanks = squads::tanks(start, at, WHITE, ui);
        let squad = format!("A new run starts with the {}.", start.words()[0]);
        ui.sketch.fitted(&squad, at + vec2(tanks + 6.0, 0.0), 15.0, words.w - tanks - 6.0, MIST, Align::Left);

        let (labels, ways): (Vec<_>, Vec<_>) = self.ways_in(save, context.now).into_iter().unzip();
        let chosen =
            ui.row(row_from_bottom(inside, 2), labels.iter().map(String::as_str).zip(ways).collect());
        let difficulty = if save.run.is_some() { "Next difficulty" } else { "Difficulty" };
        ui.pick(row_from_bottom(inside, 1), difficulty, &mut save.settings.difficulty, &DIFFICULTIES);

        let (runs, mut tools) = (all_runs(save), vec![("Squad", Tool::Squad)]);
        if !save.other_runs.is_empty() {
            tools.push(("Other run", Tool::OtherRun));
        }
        if !runs.is_empty() && !ON_DESKTOP {
            tools.push(("Copy link", Tool::CopyLink));
        }
        tools.push(("Back", Tool::Back));
        match (ui.quiet_row(row_from_bottom(inside, 0), tools), &runs[..]) {
            (Some(Tool::Squad), _) => return Some(Next::Squads),
            (Some(Tool::OtherRun), _) => save.switch_run(),
            (Some(Tool::CopyLink), [only]) => {
                context.requests.push(Request::Level(LevelRequest::CopyRun(only.seed)))
            }
            (Some(Tool::CopyLink), _) => return Some(Next::RunLinks),
            (Some(Tool::Back), _) => return Some(Next::Back),
            (None, _) => {}
        }
        chosen.or(ui.back.then_some(Next::Back))
    }
}

/// The choice of a run to copy a link to.
#[derive(Default)]
pub struct RunLinks {
    pages: Pages,
}

impl Screen for RunLinks {
    fn name(&self) -> &'static str {
        "run-links"
    }

    fn on_arrival(&self) -> OnArrival {
        OnArrival::Close
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let runs = all_runs(context.save);
        let (rows, bottom) =
            list("Copy link", "A link gives a friend the same stages.", &runs, PITCH, &mut self.pages, ui);
        let mut next = ui.back.then_some(Next::Back);
        for (area, run) in rows {
            if ui.button(area, &describe(run)) {
                context.requests.push(Request::Level(LevelRequest::CopyRun(run.seed)));
                next = Some(Next::Back);
            }
        }
        ui.row_with_pages(bottom, vec![("Back", Next::Back)], &mut self.pages).or(next)
    }
}

/// Asks before the run of this seed takes the place of the saved one.
pub struct Abandon(pub u64);

impl Screen for Abandon {
    fn name(&self) -> &'static str {
        "abandon"
    }

    fn on_arrival(&self) -> OnArrival {
        OnArrival::Close
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        // Another window may have ended it meanwhile.
        let Some(run) = &context.save.run else {
            return Some(Next::Back);
        };
        let remark = match context.save.would_rank(run) {
            true => "Its score goes into the table.",
            false => "Its score is too low for the table.",
        };
        let ways = vec![("Keep it", Next::Back), ("End it", Next::BeginRun(self.0))];
        let answer = ui.question("End your run?", [&standing(run), remark], ways);
        answer.or(ui.back.then_some(Next::Back))
    }
}
