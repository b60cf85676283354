//! The choice of an upgrade between two stages of a run.

use super::runs::standing;
use super::{Context, Next, Screen};
use crate::app::ui::{
    Align, CORAL, CREAM, LEADING, MIST, NIGHT, PLUM, RED, RUST, SAND, SKY, TEAL, Ui, row_from_bottom, square,
};
use crate::level::{Trade, Upgrade};
use crate::run::Run;
use crate::sim::{RULES, refitted};
use glam::{Vec2, vec2};
use macroquad::color::{Color, WHITE};
use macroquad::math::Rect;

/// The height of what [`squad`] shows.
pub const SQUAD_HEIGHT: f32 = 84.0;

/// Seconds for which no card can be chosen, so that a second press of Continue takes none unseen.
pub const UNSEEN_FOR: f32 = 0.6;

/// For a drawback: on the card that has the focus, and on the others.
const WARNINGS: [Color; 2] = [Color::from_hex(0x9c2418), Color::from_hex(0xffc9bd)];

pub struct Refit(pub Run);

/// An icon, its ground, and whom it is for.
fn badge(upgrade: Upgrade) -> (&'static str, Color, &'static str) {
    match upgrade.trade() {
        Some(Trade::Banker) => ("icon_shell", RUST, "For a banker"),
        Some(Trade::Sneak) => ("icon_eye", PLUM, "For a sneak"),
        Some(Trade::Sapper) => ("icon_mine", RED, "For a sapper"),
        None => ("icon_shield", TEAL, "For anyone"),
    }
}

fn ranked(upgrade: Upgrade, rank: u32) -> String {
    let [title, ..] = upgrade.words();
    if rank > 1 { format!("{title} {}", "I".repeat(rank as usize)) } else { title.into() }
}

/// The score, each tank's hit points and the upgrades. `top` is the middle of their top edge.
pub fn squad(run: &Run, top: Vec2, width: f32, ui: &mut Ui) {
    ui.sketch.fitted(&standing(run), top + vec2(0.0, 8.0), 15.0, width, SKY, Align::Centre);
    let upgrades = run.squad.upgrades;
    let spec = refitted(RULES.tanks.squad, upgrades, &RULES);
    let (most, tanks) = (RULES.tanks.handicap(run.difficulty).for_friend(spec).hp, run.squad.damage.len());
    for (slot, damage) in run.squad.damage.iter().enumerate() {
        let at = top + vec2(98.0 * (slot as f32 - (tanks - 1) as f32 / 2.0) + 10.0, 31.0);
        ui.sketch.disc(at - vec2(41.0, 0.0), 14.0, SAND);
        ui.sketch.tank(at - vec2(43.0, 0.0), 19.0, 0.0, WHITE);
        ui.sketch.icon("icon_heart", at - vec2(15.0, 0.0), 16.0, CORAL);
        let hp = format!("{}/{most}", most.saturating_sub(*damage).max(1));
        ui.sketch.text(&hp, at - vec2(5.0, 0.0), 15.0, CREAM, Align::Left);
    }
    let owned: Vec<_> = upgrades.iter().map(|upgrade| ranked(upgrade, upgrades.rank(upgrade))).collect();
    let mut lines = ui.sketch.wrapped(&owned.join(", "), 13.0, width, usize::MAX);
    if lines.len() > 2 {
        lines =
            vec![format!("{} upgrades", upgrades.iter().map(|upgrade| upgrades.rank(upgrade)).sum::<u32>())];
    }
    ui.sketch.lines(&lines, top + vec2(0.0, 45.0), 13.0, MIST, Align::Centre);
}

/// Returns whether it was chosen. `rank` is the one that it would reach.
fn card(upgrade: Upgrade, rank: u32, area: Rect, ui: &mut Ui) -> bool {
    let ([_, effect, drawback], title, (icon, ground, trade)) =
        (upgrade.words(), ranked(upgrade, rank), badge(upgrade));
    let response = ui.plate(area, &title);
    let (corner, ink, width) = (area.point(), response.ink, area.w - 24.0);
    let (quiet, warning) = if response.focused { (ink, WARNINGS[0]) } else { (SKY, WARNINGS[1]) };
    let middle = corner + vec2(27.0, 29.0);
    ui.sketch.disc(middle, 21.0, NIGHT);
    ui.sketch.glossy(square(middle, 38.0), 19.0, ground, 0.3);
    ui.sketch.icon(icon, middle, 25.0, CREAM);
    ui.sketch.fitted(&title, corner + vec2(56.0, 20.0), 18.0, area.w - 60.0, ink, Align::Left);
    let note = match upgrade.most_ranks() {
        1 => trade.into(),
        most => format!("{trade}  ·  {rank} of {most}"),
    };
    ui.sketch.fitted(&note, corner + vec2(56.0, 41.0), 13.0, area.w - 60.0, quiet, Align::Left);
    let lines = ui.sketch.wrapped(effect, 15.0, width, 4);
    ui.sketch.lines(&lines, corner + vec2(12.0, 57.0), 15.0, ink, Align::Left);
    let lines = ui.sketch.wrapped(drawback, 15.0, width, 2);
    let top = area.h - 10.0 - lines.len() as f32 * 15.0 * LEADING;
    ui.sketch.lines(&lines, corner + vec2(12.0, top), 15.0, warning, Align::Left);
    response.chosen
}

impl Screen for Refit {
    fn name(&self) -> &'static str {
        "refit"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let (run, upright) = (&self.0, ui.is_upright());
        if !context.save.has_run(run) {
            return Some(Next::RunMovedOn);
        }
        let (width, height, rows) = if upright { (480.0, 140.0, 3.0) } else { (780.0, 180.0, 1.0) };
        let inside = ui.panel(vec2(width, rows * (height + 10.0) + SQUAD_HEIGHT + 124.0));
        ui.heading(if run.has_spoils { "Choose the first of two" } else { "Choose one" }, inside, CREAM);
        squad(run, vec2(inside.center().x, inside.y + 42.0), inside.w, ui);
        let size = vec2(if upright { inside.w } else { (inside.w - 20.0) / 3.0 }, height);
        let step = (size + 10.0) * if upright { Vec2::Y } else { Vec2::X };
        let first = Rect::new(inside.x, inside.y + 44.0 + SQUAD_HEIGHT, size.x, size.y);
        let mut chosen = None;
        for (place, upgrade) in run.offers().into_iter().enumerate() {
            if card(upgrade, run.squad.upgrades.rank(upgrade) + 1, first.offset(step * place as f32), ui) {
                chosen = Some(Some(upgrade));
            }
        }
        let bottom = Rect { x: inside.center().x - 190.0, w: 380.0, ..row_from_bottom(inside, 0) };
        let points = format!("Take {} points", run.taking(None).score - run.score);
        match ui.row(bottom, vec![(&points, true), ("Back", false)]) {
            Some(true) => chosen = Some(None),
            Some(false) => return Some(Next::Back),
            None => {}
        }
        let chosen = chosen.filter(|_| ui.age >= UNSEEN_FOR);
        let next = chosen.map(|upgrade| Next::AdvanceRun(run.clone(), run.taking(upgrade)));
        next.or(ui.back.then_some(Next::Back))
    }
}
