//! What a mission is about, before it starts.

use super::{Context, DIFFICULTIES, Next, Screen, medals, refit};
use crate::app::goal;
use crate::app::minutes::clock_face;
use crate::app::sound::Clip;
use crate::app::ui::{Align, CREAM, GOLD, MIST, Pages, Ui, row_from_bottom};
use crate::level::Objective;
use crate::sim::Difficulty;
use glam::vec2;

const WIDTH: f32 = 620.0;
/// The panel's height, without the level's own text.
const HEIGHT: f32 = 222.0 + medals::HEIGHT;
const STALE_GHOST: &str = "Your ghost ran an earlier map, so it is set aside.";

#[derive(Default)]
pub struct Briefing {
    pages: Pages,
}

impl Screen for Briefing {
    fn name(&self) -> &'static str {
        "briefing"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let (level, mode) = (&context.battle.level, &context.battle.mode);
        let run = mode.run();
        let (versus, people) = (level.objective == Objective::Versus, context.party.size());
        let ghost = context.battle.ghost.as_ref();
        // A run keeps its difficulty, and in versus it changes only the bots.
        let has_difficulty = run.is_none() && (!versus || context.battle.sim.seats().len() > people);
        let is_ghost_stale = ghost.is_none() && context.battle.has_stale_ghost;
        let height = HEIGHT
            + 20.0 * f32::from(is_ghost_stale)
            + 52.0 * (f32::from(ghost.is_some()) - f32::from(!has_difficulty))
            - if versus { medals::HEIGHT } else { 0.0 };
        let passage =
            ui.passage(&level.briefing, ui.room_in(WIDTH), ui.size.y - 12.0 - height, &mut self.pages);
        let inside = ui.panel(vec2(WIDTH, height + passage.height));
        let middle = inside.center().x;
        ui.heading(&mode.title(level), inside, CREAM);
        ui.line(&goal::whole(level, &context.battle.sim), inside, 52.0, 18.0, GOLD);
        passage.show(ui, vec2(middle, inside.y + 68.0), Align::Centre);
        let below = vec2(middle, inside.y + 78.0 + passage.height);
        match run {
            Some(run) => refit::squad(run, below, inside.w, ui),
            None if versus => {}
            None => medals::explained(ui, mode.record(context.save), level, below, inside.w),
        }
        if is_ghost_stale {
            ui.line(STALE_GHOST, inside, inside.h - 110.0, 13.0, MIST);
        }

        let players = if people == 1 { "1 player".into() } else { format!("{people} players") };
        let items = vec![("Start", Next::Start), (mode.terms().back, Next::Leave), (&players, Next::Lobby)];
        let next = ui.row_with_pages(row_from_bottom(inside, 0), items, &mut self.pages);
        let difficulty = &mut context.save.settings.difficulty;
        if has_difficulty && versus {
            let skilled = if *difficulty == Difficulty::Easy { Difficulty::Normal } else { *difficulty };
            let skills = [("Novice", Difficulty::Easy), ("Skilled", skilled)];
            ui.pick(row_from_bottom(inside, 1), "Bots", difficulty, &skills);
        } else if has_difficulty {
            ui.pick(row_from_bottom(inside, 1), "Difficulty", difficulty, &DIFFICULTIES);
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
