//! The title, over a battle that the bot plays: the next step, and a door to each part of the game.

use super::{Context, Next, Request, Screen};
use crate::app::platform::{self, ON_DESKTOP};
use crate::app::playlist::Playlist;
use crate::app::save::Save;
use crate::app::ui::{Align, BLUE, CREAM, LEAF, PLUM, RED, RUST, TEAL, Ui, grid};
use crate::share::versions;
use glam::{Vec2, vec2};
use macroquad::color::{Color, WHITE};
use macroquad::math::Rect;
use std::f32::consts::PI;
use std::rc::Rc;

const MARGIN: f32 = 18.0;
const TAGLINE: &str = "Read the silhouette. Bank the shot.";
const STEP_HEIGHT: f32 = 72.0;
const TOOL_HEIGHT: f32 = 36.0;
/// The side of the toy on a door.
const TOY: f32 = 56.0;

pub struct Title;

struct Door {
    label: &'static str,
    note: String,
    paint: Color,
    /// What its toy stands on, as 0xRRGGBB.
    ground: u32,
    toy: fn(&mut Ui, Vec2),
    next: Next,
}

/// Where each part of the title goes.
struct Layout {
    logo: Rect,
    step: Rect,
    doors: Rect,
    door_columns: usize,
    tools: Rect,
}

impl Layout {
    /// The camera keeps the bot's tank in the middle, so everything stays clear of that.
    fn of(ui: &Ui) -> Self {
        let size = ui.size;
        let logo = |x, y, width| Rect::new(x, y, width, 0.3 * width);
        if ui.is_upright() {
            let width = (size.x - 2.0 * MARGIN).min(520.0);
            let row = |y, height| Rect::new((size.x - width) / 2.0, y, width, height);
            let tools = row(size.y - MARGIN - TOOL_HEIGHT, TOOL_HEIGHT);
            let doors = row(tools.y - 226.0, 212.0);
            let step = row(doors.y - STEP_HEIGHT - 14.0, STEP_HEIGHT);
            return Self { logo: logo(step.x, 0.05 * size.y, width), step, doors, door_columns: 2, tools };
        }
        let width = (size.x - 2.0 * MARGIN).min(1000.0);
        let doors = Rect::new((size.x - width) / 2.0, size.y - MARGIN - 114.0, width, 112.0);
        let (column, spare) = ((0.4 * size.x).min(440.0), doors.y - 300.0);
        let logo = logo(doors.x, 0.4 * spare, column);
        let step = Rect::new(doors.x, logo.bottom() + 64.0 + 0.1 * spare, column, STEP_HEIGHT);
        let tools = Rect::new(size.x - MARGIN - 230.0, MARGIN, 230.0, TOOL_HEIGHT);
        Self { logo, step, doors, door_columns: 6, tools }
    }
}

fn progress(list: &Playlist, save: &Save, verb: &str, before_any: &str) -> String {
    match list.wins(save) {
        0 => format!("{} {before_any}", list.missions.len()),
        wins => format!("{wins} of {} {verb}", list.missions.len()),
    }
}

fn doors(Context { campaign, trials, save, party, library, .. }: &Context) -> [Door; 6] {
    let run = match (&save.run, save.bests.iter().map(|best| best.stage).max()) {
        (Some(run), _) => format!("At stage {}", run.stage),
        (None, Some(stage)) => format!("Best: stage {stage}"),
        (None, None) => "No second tries".into(),
    };
    let people =
        if party.size() == 1 { "Here or online".into() } else { format!("{} players", party.size()) };
    let kept = match versions::listed_and_earlier(&library.cards).0.len() {
        0 => "Made or sent".into(),
        count => format!("{count} kept"),
    };
    let door = |label, note, paint, ground, toy, next| Door { label, note, paint, ground, toy, next };
    let list = |list: &Rc<Playlist>| Next::Missions(list.clone(), None);
    [
        door(
            "Missions",
            progress(campaign, save, "won", "in one story"),
            BLUE,
            0xefd69e,
            duel,
            list(campaign),
        ),
        door("Trials", progress(trials, save, "solved", "puzzles"), TEAL, 0x9adfe0, medals, list(trials)),
        door("Endless run", run, RED, 0xffbd70, heavy, Next::Runs),
        door("Play together", people, LEAF, 0xc0de7c, friends, Next::Lobby),
        door("Make a level", "Build and share".into(), PLUM, 0xf2c4ec, cover, Next::MakeALevel),
        door("Your levels", kept, RUST, 0xe9f1fa, depot, Next::YourLevels),
    ]
}

fn duel(ui: &mut Ui, at: Vec2) {
    ui.sketch.tank(at + vec2(-4.0, 3.0), 34.0, -0.45, WHITE);
}

fn medals(ui: &mut Ui, at: Vec2) {
    ui.sketch.turned_icon("medal_silver", at - vec2(11.0, 2.0), 33.0, 0.35, WHITE);
    ui.sketch.turned_icon("medal_bronze", at + vec2(11.0, -2.0), 33.0, -0.35, WHITE);
    ui.sketch.icon("medal_gold", at + vec2(0.0, 2.0), 44.0, WHITE);
}

fn heavy(ui: &mut Ui, at: Vec2) {
    let angle = PI - 0.3;
    ui.sketch.turned_icon("hull_heavy_0", at, 37.0, angle, WHITE);
    ui.sketch.turned_icon("turret_heavy", at + Vec2::from_angle(angle) * 6.0, 23.0, angle, WHITE);
}

fn friends(ui: &mut Ui, at: Vec2) {
    ui.sketch.tank(at + vec2(-13.0, 5.0), 24.0, -1.8, WHITE);
    ui.sketch.tank(at + vec2(13.0, 5.0), 24.0, -1.3, Color::new(1.0, 1.0, 0.45, 1.0));
}

fn cover(ui: &mut Ui, at: Vec2) {
    ui.sketch.icon("crate", at - vec2(7.0, 4.0), 42.0, WHITE);
    ui.sketch.icon("barrel", at + vec2(10.0, 0.0), 36.0, WHITE);
}

fn depot(ui: &mut Ui, at: Vec2) {
    ui.sketch.icon("base", at - vec2(0.0, 1.0), 52.0, WHITE);
}

/// The toy is above the words on a tall door, and beside them on a wide one. Returns whether it was chosen.
fn show_door(door: &Door, area: Rect, ui: &mut Ui) -> bool {
    let response = ui.tinted_plate(area, door.label, door.paint);
    let is_tall = area.h > 1.5 * TOY;
    let stand = Rect::new(area.x + 4.0, area.y + 4.0, if is_tall { area.w - 8.0 } else { TOY + 6.0 }, TOY);
    ui.sketch.glossy(stand, 7.0, Color::from_hex(door.ground), 0.3);
    (door.toy)(ui, stand.center());
    let (at, width, align) = match is_tall {
        true => (vec2(area.center().x, stand.bottom() + 16.0), area.w - 6.0, Align::Centre),
        false => (vec2(stand.right() + 9.0, area.y + 22.0), area.right() - stand.right() - 12.0, Align::Left),
    };
    let size = if width > 125.0 { 18.0 } else { 15.0 };
    ui.sketch.fitted(door.label, at, size, width, response.ink, align);
    ui.sketch.fitted(&door.note, at + vec2(0.0, 21.0), 13.0, width, response.ink.with_alpha(0.85), align);
    response.chosen
}

/// The large button, which leads to the mission that the player has got to.
fn next_step(Context { campaign, save, .. }: &Context, area: Rect, ui: &mut Ui) -> Option<Next> {
    let (mission, wins) = (campaign.next_up(save), campaign.wins(save));
    let label = if wins > 0 { "Continue" } else { "Play" };
    let response = ui.plate(area, label);
    let (left, ink) = (vec2(area.x + 78.0, area.y + 25.0), response.ink);
    let nudge = if response.focused { 2.5 * (5.0 * ui.age).sin() } else { 0.0 };
    ui.sketch.icon("pointer", vec2(area.x + 40.0 + nudge, area.center().y), 40.0, ink);
    ui.sketch.text(label, left, 28.0, ink, Align::Left);
    let words = format!("Mission {}: {}", mission + 1, campaign.missions[mission].title);
    ui.sketch.fitted(&words, left + vec2(0.0, 28.0), 15.0, area.w - 88.0, ink, Align::Left);
    response.chosen.then(|| Next::Brief(Rc::clone(campaign), mission))
}

fn tools(context: &mut Context, area: Rect, ui: &mut Ui) -> Option<Next> {
    let (label, request) = match ON_DESKTOP {
        true => ("Quit", Request::Quit),
        false => ("Fullscreen", Request::Fullscreen(!context.fullscreen)),
    };
    let mut tools = vec![("Settings", Some(Next::Settings))];
    if platform::has_fullscreen() {
        tools.push((label, None));
    }
    let next = ui.quiet_row(area, tools)?;
    if next.is_none() {
        context.requests.push(request);
    }
    next
}

impl Screen for Title {
    fn name(&self) -> &'static str {
        "title"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let Layout { logo, step, doors: room, door_columns, tools: corner } = Layout::of(ui);
        ui.sketch.icon("logo", logo.center(), logo.h, WHITE);
        ui.banner(TAGLINE, vec2(logo.center().x, logo.bottom() + 6.0), logo.w, 15.0, CREAM);
        let mut next = next_step(context, step, ui);
        for (index, door) in doors(context).into_iter().enumerate() {
            if show_door(&door, grid(room, door_columns, 6 / door_columns, index), ui) {
                next = Some(door.next);
            }
        }
        tools(context, corner, ui).or(next)
    }
}
