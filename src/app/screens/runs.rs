//! The way into the endless run, with its table of bests.

use super::library::{PITCH, list};
use super::{Context, DIFFICULTIES, LevelRequest, Next, OnArrival, Request, Screen, chosen_start};
use crate::app::platform::ON_DESKTOP;
use crate::app::save::{Best, Save};
use crate::app::ui::{Align, CORAL, CREAM, GOLD, MIST, Pages, SKY, Ui, row_from_bottom};
use crate::run::{Run, daily_seed};
use glam::vec2;
use macroquad::math::Rect;

const WIDTH: f32 = 520.0;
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

fn table(bests: &[Best], inside: Rect, top: f32, ui: &mut Ui) {
    let cells = |best: &Best| {
        let difficulty =
            DIFFICULTIES.iter().find(|(_, value)| *value == best.difficulty).map_or("", |row| row.0);
        [best.score.to_string(), best.stage.to_string(), difficulty.into(), best.seed.to_string()]
    };
    let rows = [["Best", "Stage", "", "Run"].map(String::from)].into_iter().chain(bests.iter().map(cells));
    for (row, cells) in rows.enumerate() {
        let color = [MIST, GOLD, CREAM][row.min(2)];
        for (cell, [left, width]) in cells.iter().zip([[0.04, 0.2], [0.26, 0.16], [0.44, 0.2], [0.68, 0.32]])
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
        let height = if save.bests.is_empty() { 60.0 } else { 20.0 * (save.bests.len() + 1) as f32 };
        let top = if status.is_some() { 82.0 } else { 58.0 };
        let inside = ui.panel(vec2(WIDTH, top + height + 210.0));
        let middle = inside.center().x;
        ui.heading("Endless run", inside, CREAM);
        if let Some(status) = status {
            ui.line(&status, inside, 52.0, 15.0, color);
        }
        if save.bests.is_empty() {
            let lines = ui.sketch.wrapped(ABOUT, 15.0, inside.w, 3);
            ui.sketch.lines(&lines, vec2(middle, inside.y + top - 10.0), 15.0, CREAM, Align::Centre);
        } else {
            table(&save.bests, inside, inside.y + top, ui);
        }

        let squad = format!("A new run starts with the {}.", chosen_start(save).words()[0]);
        ui.line(&squad, inside, row_from_bottom(inside, 2).y - inside.y - 18.0, 15.0, MIST);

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
        match (ui.row(row_from_bottom(inside, 0), tools), &runs[..]) {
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
