//! What a mission is about, before it starts.

use super::{Context, DIFFICULTIES, Next, Screen, medals, refit};
use crate::app::battle::Battle;
use crate::app::goal;
use crate::app::minutes::{clock_face, makers_time};
use crate::app::mode::Mode;
use crate::app::playlist::CHAPTER;
use crate::app::sound::Clip;
use crate::app::ui::{Align, CREAM, GOLD, MIST, Pages, Picture, SKY, Spread, Ui, grid, row_from_bottom};
use crate::level::Objective;
use crate::sim::Difficulty;
use glam::vec2;
use macroquad::math::Rect;

/// The height of the lines above the level's own text, and of each remark below it.
const HEADINGS: f32 = 82.0;
const REMARK: f32 = 20.0;
const STALE_GHOST: &str = "Your ghost ran an earlier map, so it is set aside.";

#[derive(Default)]
pub struct Briefing {
    pages: Pages,
}

/// What the level is a part of.
fn whereabouts(mode: &Mode) -> String {
    match mode.place() {
        Some((list, mission)) => match list.chapter(mission) {
            Some(chapter) => format!("Chapter {}  ·  {chapter}", mission / CHAPTER + 1),
            None if list.missions.len() == 1 => "Briefing".into(),
            None => list.title.clone(),
        },
        None if mode.run().is_some() => "Endless run".into(),
        None => "Briefing".into(),
    }
}

fn remarks(battle: &Battle) -> Vec<String> {
    let is_ghost_stale = battle.ghost.is_none() && battle.has_stale_ghost;
    let to_beat = |win| format!("Its maker won it in {}. Can you beat that?", makers_time(win));
    let makers_win = battle.level.source.makers_win().map(to_beat);
    makers_win.into_iter().chain(is_ghost_stale.then(|| STALE_GHOST.into())).collect()
}

/// A run keeps its difficulty, and in versus it changes only the bots.
fn has_difficulty(Context { battle, party, .. }: &Context) -> bool {
    let versus = battle.level.objective == Objective::Versus;
    battle.mode.run().is_none() && (!versus || battle.sim.seats().len() > party.size())
}

fn buttons(context: &Context) -> Vec<(String, Next)> {
    let (mode, people) = (&context.battle.mode, context.party.size());
    let players = if people == 1 { "1 player".into() } else { format!("{people} players") };
    let mut buttons =
        vec![("Start".into(), Next::Start), (mode.terms().back.into(), Next::Leave), (players, Next::Lobby)];
    // Whoever meets a mission for the first time has enough to read.
    let is_unmet = matches!(mode, Mode::Campaign(..) | Mode::Run(_)) && mode.record(context.save).is_none();
    if mode.terms().can_remix && !is_unmet && context.online.is_none() {
        buttons.push(("Remix".into(), Next::Remix));
    }
    buttons
}

/// The difficulty and the ghost, in the places that `area` gives by their order.
fn options(context: &mut Context, area: impl Fn(usize) -> Rect, ui: &mut Ui) {
    let has_difficulty = has_difficulty(context);
    let (battle, settings) = (&context.battle, &mut context.save.settings);
    let difficulty = &mut settings.difficulty;
    if has_difficulty && battle.level.objective == Objective::Versus {
        let skilled = if *difficulty == Difficulty::Easy { Difficulty::Normal } else { *difficulty };
        ui.pick(area(0), "Bots", difficulty, &[("Novice", Difficulty::Easy), ("Skilled", skilled)]);
    } else if has_difficulty {
        ui.pick(area(0), "Difficulty", difficulty, &DIFFICULTIES);
    }
    if let Some(ghost) = &battle.ghost {
        let label = format!("Ghost: {} on {:?}", clock_face(ghost.ticks), ghost.difficulty);
        ui.pick(area(has_difficulty.into()), &label, &mut settings.ghost, &[("Race", true), ("Off", false)]);
    }
}

impl Screen for Briefing {
    fn name(&self) -> &'static str {
        "briefing"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let battle = &*context.battle;
        let (level, mode, remarks) = (&battle.level, &battle.mode, remarks(battle));
        let versus = level.objective == Objective::Versus;
        let options_count = usize::from(has_difficulty(context)) + usize::from(battle.ghost.is_some());
        let is_upright = ui.is_upright();
        let footer = 54.0 + 52.0 * if is_upright { options_count } else { options_count.min(1) } as f32;
        let under_text = REMARK * remarks.len() as f32 + if versus { 0.0 } else { medals::HEIGHT + 12.0 };
        let room = ui.room_for_words(footer);
        let passage = ui.passage(&level.briefing, room.x, room.y - HEADINGS - under_text, &mut self.pages);
        let Spread { inside, words } =
            ui.spread(Picture::of(level).whole(), HEADINGS + passage.height + under_text, footer);

        let headings = [
            (whereabouts(mode), 8.0, 13.0, SKY),
            (mode.title(level), 34.0, 28.0, CREAM),
            (goal::whole(level, &battle.sim), 65.0, 18.0, GOLD),
        ];
        for (text, y, size, color) in headings {
            ui.sketch.fitted(&text, words.point() + vec2(0.0, y), size, words.w, color, Align::Left);
        }
        passage.show(ui, words.point() + vec2(0.0, HEADINGS), Align::Left);
        for (line, remark) in remarks.iter().enumerate() {
            let at = words.point() + vec2(0.0, HEADINGS + passage.height + REMARK * (line as f32 + 0.5));
            ui.sketch.fitted(remark, at, 13.0, words.w, MIST, Align::Left);
        }
        let below = vec2(words.center().x, words.bottom() - medals::HEIGHT + 4.0);
        match mode.run() {
            Some(run) => refit::squad(run, below, words.w, ui),
            None if versus => {}
            None => medals::explained(ui, mode.record(context.save), [false; 4], level, below, words.w),
        }

        let (labels, ways): (Vec<_>, Vec<_>) = buttons(context).into_iter().unzip();
        let items = labels.iter().map(String::as_str).zip(ways).collect();
        let next = ui.row_with_pages(row_from_bottom(inside, 0), items, &mut self.pages);
        let area = |option| match is_upright {
            true => row_from_bottom(inside, 1 + option as u8),
            false => grid(row_from_bottom(inside, 1), options_count, 1, option),
        };
        options(context, area, ui);
        if matches!(next, Some(Next::Start)) {
            ui.sound = Some(Clip::Start);
        }
        next.or(ui.back.then_some(Next::Leave))
    }
}
