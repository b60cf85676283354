//! The choice of a reward between two stages of a run.

use super::runs::standing;
use super::{Context, Next, Screen};
use crate::app::ui::{Align, CORAL, CREAM, MIST, SKY, Ui, row_from_bottom};
use crate::level::Upgrade;
use crate::run::{Reward, Run};
use crate::sim::{RULES, refitted};
use glam::{Vec2, vec2};
use macroquad::math::Rect;

/// The height of what [`squad`] shows.
pub const SQUAD_HEIGHT: f32 = 84.0;

/// Seconds for which no card can be chosen, so that a second press of Continue takes none unseen.
const UNSEEN_FOR: f32 = 0.6;

pub struct Refit(pub Run);

fn icon(reward: Reward) -> &'static str {
    use Upgrade::*;
    match reward {
        Reward::Upgrade(Ricochet | Piercing | Fan | Autoloader | Barrel) => "icon_shell",
        Reward::Upgrade(Cookoff | Sapper) => "icon_mine",
        Reward::Upgrade(Silent | Camouflage | Ears) => "icon_eye",
        Reward::Upgrade(Ambush) => "icon_hunt",
        Reward::Upgrade(Flares) => "icon_flare",
        Reward::Upgrade(Dozer | Glacis | Plating) => "icon_shield",
        Reward::Upgrade(Salvage) | Reward::Repair => "icon_heart",
        Reward::Wingman => "icon_escort",
        Reward::Bounty => "icon_flag",
    }
}

/// The score, each tank's hit points and the upgrades. `top` is the middle of their top edge.
pub fn squad(run: &Run, top: Vec2, width: f32, ui: &mut Ui) {
    ui.sketch.fitted(&standing(run), top + vec2(0.0, 8.0), 15.0, width, SKY, Align::Centre);
    let spec = refitted(RULES.tanks.squad, run.squad.upgrades, &RULES);
    let (most, tanks) = (RULES.tanks.handicap(run.difficulty).for_friend(spec).hp, run.squad.damage.len());
    for (slot, damage) in run.squad.damage.iter().enumerate() {
        let at = top + vec2(72.0 * (slot as f32 - (tanks - 1) as f32 / 2.0), 31.0);
        ui.sketch.icon("icon_heart", at - vec2(18.0, 0.0), 18.0, CORAL);
        let hp = format!("{}/{most}", most.saturating_sub(*damage).max(1));
        ui.sketch.text(&hp, at - vec2(5.0, 0.0), 15.0, CREAM, Align::Left);
    }
    let owned: Vec<_> = run.squad.upgrades.iter().map(|upgrade| upgrade.words()[0]).collect();
    let mut lines = ui.sketch.wrapped(&owned.join(", "), 13.0, width, usize::MAX);
    if lines.len() > 2 {
        lines = vec![format!("{} upgrades", owned.len())];
    }
    ui.sketch.lines(&lines, top + vec2(0.0, 45.0), 13.0, MIST, Align::Centre);
}

/// Returns whether it was chosen.
fn card(reward: Reward, area: Rect, ui: &mut Ui) -> bool {
    let [title, effect] = reward.words();
    let response = ui.plate(area, title);
    let corner = area.point();
    ui.sketch.icon(icon(reward), corner + vec2(24.0, 22.0), 24.0, response.ink);
    ui.sketch.fitted(title, corner + vec2(44.0, 22.0), 18.0, area.w - 50.0, response.ink, Align::Left);
    let lines = ui.sketch.wrapped(effect, 15.0, area.w - 24.0, 4);
    ui.sketch.lines(&lines, corner + vec2(12.0, 40.0), 15.0, response.ink, Align::Left);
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
        let (width, cards) = if upright { (480.0, 3.0 * 100.0) } else { (720.0, 140.0) };
        let inside = ui.panel(vec2(width, cards + SQUAD_HEIGHT + 124.0));
        ui.heading("Choose one", inside, CREAM);
        squad(run, vec2(inside.center().x, inside.y + 42.0), inside.w, ui);
        let step = if upright { vec2(0.0, 100.0) } else { vec2((inside.w + 10.0) / 3.0, 0.0) };
        let size = if upright { vec2(inside.w, 90.0) } else { vec2(step.x - 10.0, 130.0) };
        let first = Rect::new(inside.x, inside.y + 44.0 + SQUAD_HEIGHT, size.x, size.y);
        let mut next = ui.back.then_some(Next::Back);
        for (place, reward) in run.offers().into_iter().enumerate() {
            if card(reward, first.offset(step * place as f32), ui) && ui.age >= UNSEEN_FOR {
                next = Some(Next::TakeReward(run.clone(), reward));
            }
        }
        let bottom = Rect { x: inside.center().x - 90.0, w: 180.0, ..row_from_bottom(inside, 0) };
        next.or(ui.row(bottom, vec![("Back", Next::Back)]))
    }
}
