//! A read-only report of the frame, for the browser tests, which can see nothing else inside a
//! canvas. It is made only for a page that defines `hulldownProbe`, and is no public interface.

use crate::app::game::Game;
use crate::app::input::TouchButton;
use crate::app::screens::Screen;
use crate::app::ui::Ui;
use crate::sim::{Bot, Duty, Mine, Pose, Shell, Tank};
use serde_json::json;
use std::cell::RefCell;

thread_local! {
    static ADVISER: RefCell<Bot> = RefCell::new(Bot::new(0));
}

pub fn report(game: &Game, ui: &Ui) -> String {
    let (battle, sim) = (&game.battle, &game.battle.sim);
    let describe = |(tank, pose, duty): (&Tank, &Pose, Option<&Duty>)| {
        json!({
            "name": tank.name,
            "tiles": pose.position.to_array(),
            "pixel": battle.to_screen(pose.position).to_array(),
            "selected": sim.selected() == Some(tank.id),
            "duty": duty.map(|duty| format!("{duty:?}")),
        })
    };
    let advice = ADVISER.with_borrow_mut(|bot| bot.input(sim)).command;
    let thumb_buttons = TouchButton::ALL.map(|button| (button.label(), button.centre(ui.size) * ui.pixels));
    let thumb_buttons = thumb_buttons.into_iter().filter(|_| matches!(game.screen, Screen::Playing));
    let report = json!({
        "screen": game.screen.name(),
        "device": format!("{:?}", game.devices.last_used),
        "title": battle.level().title,
        "ticks": sim.ticks(),
        "outcome": sim.outcome().map(|outcome| format!("{outcome:?}")),
        "checksum": format!("{:016x}", sim.checksum()),
        "tanks": sim.world().query::<(&Tank, &Pose, Option<&Duty>)>().iter().map(describe).collect::<Vec<_>>(),
        "mines": sim.world().query::<&Mine>().iter().count(),
        "shells": sim.world().query::<&Shell>().iter().count(),
        "age": ui.age,
        "advice": { "drive": advice.drive().to_array(), "aim": advice.aim(), "fire": advice.fire },
        "buttons": ui.widgets().chain(thumb_buttons).map(|(label, pixel)| (label, pixel.to_array())).collect::<std::collections::BTreeMap<_, _>>(),
        "messages": game.notices.lines().collect::<Vec<_>>(),
    });
    report.to_string()
}
