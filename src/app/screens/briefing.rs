//! What a mission is about, before it starts.

use super::{Context, DIFFICULTIES, Next, Screen, medals, refit};
use crate::app::battle::Origin;
use crate::app::hud::{clock_face, countdown};
use crate::app::sound::Clip;
use crate::app::ui::{Align, CREAM, GOLD, Pages, Ui, row_from_bottom};
use crate::level::{Level, Objective};
use glam::vec2;

const WIDTH: f32 = 620.0;
/// Of all but the level's own words.
const HEIGHT: f32 = 312.0;

#[derive(Default)]
pub struct Briefing {
    pages: Pages,
}

fn goal(level: &Level) -> String {
    match level.objective {
        Objective::Destroy => "Destroy every enemy".into(),
        Objective::Defend => "Defend the base".into(),
        Objective::Escape => "Get the squad to the exit".into(),
        Objective::Escort => "See every ally to the exit".into(),
        Objective::Survive => format!("Hold out for {}", countdown(level.seconds)),
        Objective::Versus => "Be the last tank left, five times".into(),
        Objective::Hunt => "Destroy every marked target".into(),
    }
}

impl Screen for Briefing {
    fn name(&self) -> &'static str {
        "briefing"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let level = &context.battle.level;
        let (title, record, way_back) = match &context.battle.origin {
            Origin::Listed(list, mission) => (
                format!("{}. {}", mission + 1, level.title),
                list.record(*mission, context.save),
                if list.is_of_arenas() { "Arenas" } else { "Missions" },
            ),
            _ => (level.title.clone(), None, "Leave"),
        };
        let run = context.battle.run();
        let (versus, people) = (level.objective == Objective::Versus, context.party.size());
        let ghost = context.battle.ghost.as_ref().filter(|_| people == 1);
        let height = HEIGHT + 52.0 * (f32::from(ghost.is_some()) - f32::from(run.is_some()))
            - if versus { medals::HEIGHT } else { 0.0 };
        let passage =
            ui.passage(&level.briefing, ui.room_in(WIDTH), ui.size.y - 12.0 - height, &mut self.pages);
        let inside = ui.panel(vec2(WIDTH, height + passage.height));
        let middle = inside.center().x;
        ui.heading(&title, inside, CREAM);
        ui.sketch.text(&goal(level), vec2(middle, inside.y + 52.0), 18.0, GOLD, Align::Centre);
        passage.show(ui, vec2(middle, inside.y + 68.0), Align::Centre);
        let below = vec2(middle, inside.y + 78.0 + passage.height);
        match run {
            Some(run) => refit::squad(run, below, inside.w, ui),
            None if versus => {}
            None => medals::explained(ui, record, level.par, below),
        }

        let players = if people == 1 { "1 player".into() } else { format!("{people} players") };
        let items = vec![("Start", Next::Start), (way_back, Next::Leave), (&players, Next::Lobby)];
        let next = ui.row_with_pages(row_from_bottom(inside, 0), items, &mut self.pages);
        if run.is_none() {
            ui.pick(
                row_from_bottom(inside, 1),
                "Difficulty",
                &mut context.save.settings.difficulty,
                &DIFFICULTIES,
            );
        }
        if let Some(ghost) = ghost {
            let label = format!("Ghost: {} on {:?}", clock_face(ghost.ticks), ghost.difficulty);
            ui.pick(
                row_from_bottom(inside, 2),
                &label,
                &mut context.save.settings.ghost,
                &[("Race", true), ("Off", false)],
            );
        }
        if matches!(next, Some(Next::Start)) {
            ui.sound = Some(Clip::Start);
        }
        next.or(ui.back.then_some(Next::Leave))
    }
}
