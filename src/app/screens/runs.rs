//! The way into the endless run, with its table of bests.

use super::{Context, DIFFICULTIES, LevelRequest, Next, OnArrival, Request, Screen};
use crate::app::platform::ON_DESKTOP;
use crate::app::save::Best;
use crate::app::ui::{Align, CREAM, GOLD, MIST, SKY, Ui, row_from_bottom};
use crate::sim::Run;
use glam::vec2;
use macroquad::math::Rect;

const WIDTH: f32 = 520.0;
const ABOUT: &str = "Stage after stage, each harder than the last. Damage and losses stay with you, and every win earns an upgrade.";

pub struct Runs {
    /// Seeds: one that the player was given, one at random, and the day's.
    linked: Option<u64>,
    fresh: u64,
    daily: u64,
}

impl Runs {
    pub fn new(linked: Option<u64>, fresh: u64, daily: u64) -> Self {
        Self { linked, fresh, daily }
    }
}

pub fn standing(run: &Run) -> String {
    format!("Run {}  ·  stage {}  ·  {} points", run.seed, run.stage, run.score)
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
        let status = save.run.as_ref().map(|run| format!("Saved: {}", standing(run).to_lowercase()));
        let height = if save.bests.is_empty() { 60.0 } else { 20.0 * (save.bests.len() + 1) as f32 };
        let top = if status.is_some() { 82.0 } else { 58.0 };
        let inside = ui.panel(vec2(WIDTH, top + height + 188.0));
        let middle = inside.center().x;
        ui.heading("Endless run", inside, CREAM);
        if let Some(status) = status {
            ui.line(&status, inside, 52.0, 15.0, SKY);
        }
        if save.bests.is_empty() {
            let lines = ui.sketch.wrapped(ABOUT, 15.0, inside.w, 3);
            ui.sketch.lines(&lines, vec2(middle, inside.y + top - 10.0), 15.0, CREAM, Align::Centre);
        } else {
            table(&save.bests, inside, inside.y + top, ui);
        }

        let going = save.run.as_ref().map(|run| run.seed);
        let begin = |seed| match going {
            None => Next::BeginRun(seed),
            Some(going) if going == seed => Next::ContinueRun,
            Some(_) => Next::AbandonRun(seed),
        };
        let linked = self.linked.filter(|seed| going != Some(*seed));
        let label = linked.map_or("New run".into(), |seed| format!("Run {seed}"));
        let mut ways = vec![(&*label, begin(linked.unwrap_or(self.fresh))), ("Daily run", begin(self.daily))];
        if going.is_some() {
            // Someone who followed a link came for that run.
            ways.insert(linked.is_some().into(), ("Continue", Next::ContinueRun));
        }
        let chosen = ui.row(row_from_bottom(inside, 2), ways);
        let difficulty = if going.is_some() { "Next difficulty" } else { "Difficulty" };
        ui.pick(row_from_bottom(inside, 1), difficulty, &mut save.settings.difficulty, &DIFFICULTIES);
        let shared = going.or(save.bests.first().map(|best| best.seed)).filter(|_| !ON_DESKTOP);
        let copy = if going.is_some() { "Copy link" } else { "Copy link to best" };
        let tools = shared.map(|seed| (copy, Some(seed))).into_iter().chain([("Back", None)]);
        let tool = ui.row(row_from_bottom(inside, 0), tools.collect());
        context.requests.extend(tool.flatten().map(|seed| Request::Level(LevelRequest::CopyRun(seed))));
        chosen.or((ui.back || tool == Some(None)).then_some(Next::Back))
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
        let status = context.save.run.as_ref().map(standing).unwrap_or_default();
        let ways = vec![("Keep it", Next::Back), ("End it", Next::BeginRun(self.0))];
        let answer = ui.question("End your run?", [&status, "It keeps its score."], ways);
        answer.or(ui.back.then_some(Next::Back))
    }
}
