//! A read-only report of the frame, for the browser tests, which can see nothing else inside a
//! canvas. It is made only for a page that defines `hulldownProbe`, and is no public interface.

use crate::app::battle::Battle;
use crate::app::game::Game;
use crate::app::ui::{Shape, Widget};
use crate::level::Level;
use crate::order::Gather;
use crate::sim::{Bot, Command, Duty, Mine, Pose, Shell, Tank, TankId};
use serde_json::json;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

thread_local! {
    /// A bot, and the level that its plans are for.
    static ADVISER: RefCell<(Bot, Weak<Level>)> = RefCell::new((Bot::new(0), Weak::new()));
}

fn advice(battle: &Battle) -> Command {
    ADVISER.with_borrow_mut(|(bot, level)| {
        if !level.ptr_eq(&Rc::downgrade(&battle.level)) {
            (*bot, *level) = (Bot::new(0).in_seat(battle.own.start), Rc::downgrade(&battle.level));
        }
        bot.input(&battle.sim).command
    })
}

/// What an online game does when a bundle arrives at a round trip of 150 ms, with each tank going on as it was.
pub fn roll_back(battle: &Battle) {
    let command =
        |tank: &Option<TankId>| Some(*battle.sim.world().get::<&Command>(battle.sim.tank((*tank)?)?).ok()?);
    let inputs: Vec<_> =
        battle.sim.seats().iter().map(|tank| command(tank).unwrap_or_default().into()).collect();
    let mut forecast = battle.sim.forecast();
    (0..10).for_each(|_| forecast.tick(&inputs));
    std::hint::black_box(battle.sim.correction_to(&forecast));
}

pub fn report(game: &Game, pictures_due: bool) -> String {
    let (battle, sim, ui) = (game.battle(), &game.battle().sim, &game.ui);
    let describe = |(tank, pose, duty): (&Tank, &Pose, Option<&Duty>)| {
        json!({
            "name": tank.name,
            "tiles": pose.position.to_array(),
            "pixel": battle.to_screen(pose.position).to_array(),
            "selected": sim.seats().get(battle.own.start) == Some(&Some(tank.id)),
            "seat": sim.seats().iter().position(|seated| *seated == Some(tank.id)),
            "duty": duty.map(|duty| format!("{duty:?}")),
        })
    };
    let advice = advice(battle);
    let button =
        |widget: &Widget| (widget.label.clone(), (widget.area.center() * ui.sketch.pixels).to_array());
    let texts = ui.sketch.marks.iter().filter_map(|mark| match &mark.shape {
        Shape::Text { text, .. } => Some(text),
        _ => None,
    });
    let mut messages = game.screen().messages();
    if messages.is_empty() {
        messages.extend(battle.warnings.iter().map(String::as_str));
    }
    let report = json!({
        "screen": game.screen().name(),
        "device": format!("{:?}", game.devices.last_used).split('(').next(),
        "title": battle.level.title,
        "scores": battle.rounds().map(|rounds| &rounds.scores),
        "ticks": sim.ticks(),
        "outcome": sim.outcome().map(|outcome| format!("{outcome:?}")),
        "checksum": format!("{:016x}", sim.checksum()),
        "tanks": sim.world().query::<(&Tank, &Pose, Option<&Duty>)>().iter().map(describe).collect::<Vec<_>>(),
        "mines": sim.world().query::<&Mine>().iter().count(),
        "shells": sim.world().query::<&Shell>().iter().count(),
        "picturesDue": pictures_due,
        "age": ui.age,
        "cells": game.editing().map(|editor| [0.0, 1.0].map(|at| (editor.to_screen([at; 2].into()) * ui.sketch.pixels).to_array())),
        "advice": { "drive": advice.drive().to_array(), "aim": advice.aim(), "fire": advice.fire },
        "buttons": ui.widgets.iter().map(button).gather::<BTreeMap<_, _>>(),
        "texts": texts.collect::<Vec<_>>(),
        "messages": messages,
    });
    report.to_string()
}
