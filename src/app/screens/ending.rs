//! The end of the campaign: the squad drives home at dawn, past each place that it has freed.

use super::{Context, Next, Screen, missions};
use crate::app::minutes::clock_face;
use crate::app::playlist::{CHAPTER, CHAPTERS, Playlist};
use crate::app::save::{Medal, Record, Save};
use crate::app::ui::{
    Align, CORAL, CREAM, GOLD, INK, LEAF, NIGHT, PLUM, SKY, Shape, Ui, grid, grown, square,
};
use crate::sim::Difficulty;
use glam::{Vec2, vec2};
use macroquad::color::{Color, WHITE};
use macroquad::math::Rect;
use std::f32::consts::PI;
use std::rc::Rc;

/// For each chapter, the mission to show, and what has become of the place.
const POSTCARDS: [(usize, &str); 5] = [
    (0, "The Bull pulls a plough now."),
    (6, "The real herons are back."),
    (12, "The market opens on Friday."),
    (20, "Somebody shut the gate."),
    (28, "The lamp is still burning."),
];
/// Seconds that the squad takes to pass one place.
const PACE: f32 = 1.3;
const ROAD: f32 = 46.0;
/// From night to morning.
const SKIES: [Color; 3] = [Color::from_hex(0x2f3690), Color::from_hex(0xc2508f), Color::from_hex(0xffa04d)];

pub struct Ending;

fn medals(records: impl Iterator<Item = Record>, least: Medal) -> usize {
    records.flat_map(Record::medals).filter(|medal| *medal >= least).count()
}

/// The whole campaign in figures.
fn totals(campaign: &Playlist, save: &Save) -> String {
    let count = campaign.missions.len();
    let records = || (0..count).filter_map(|mission| campaign.record(mission, save));
    let best = |record: Record| record.ticks.min(record.co_op_ticks.unwrap_or(u32::MAX));
    let ticks = records().map(best).filter(|ticks| *ticks != u32::MAX).fold(0, u32::saturating_add);
    format!(
        "{} of {} medals  ·  {} on Hard  ·  {} at your best",
        medals(records(), Medal::Earned),
        4 * count,
        medals(records(), Medal::EarnedOn(Difficulty::Hard)),
        clock_face(ticks)
    )
}

/// The sun comes up as the squad goes, and paper falls once it is home.
fn sky(way: f32, ui: &mut Ui) {
    let [night, dawn, morning] = SKIES.map(|color| color.to_vec());
    let color =
        Color::from_vec(night.lerp(dawn, (2.0 * way).min(1.0)).lerp(morning, (2.0 * way - 1.0).max(0.0)));
    ui.sketch.glossy(grown(ui.whole(), 4.0), 1.0, color, 0.6 * way * way);
    let (mut dice, falling) = (fastrand::Rng::with_seed(1), ui.age - PACE * POSTCARDS.len() as f32);
    for scrap in 0..90 {
        let fallen = falling * (50.0 + 60.0 * dice.f32()) - ui.size.y * dice.f32();
        let (sway, across) = ((2.0 * falling + scrap as f32).sin(), ui.size.x * dice.f32());
        if fallen > 0.0 {
            let at = vec2(across + 14.0 * sway, fallen % (ui.size.y + 10.0) - 5.0);
            let color = [GOLD, SKY, CREAM, LEAF, PLUM, CORAL][scrap % 6];
            ui.sketch.mark(Shape::Fill, Rect { w: 2.0 + 7.0 * sway.abs(), ..square(at, 8.0) }, color);
        }
    }
}

/// `way` is how far home the squad has got, from 0 to 1.
fn road(area: Rect, way: f32, ui: &mut Ui) {
    ui.sketch.rounded(grown(area, 2.0), 14.0, NIGHT);
    ui.sketch.rounded(area, 12.0, Color::from_hex(0x9695a7));
    for dash in 0..(area.w / 44.0) as u32 {
        let dash = Rect::new(area.x + 18.0 + 44.0 * dash as f32, area.center().y - 1.5, 20.0, 3.0);
        ui.sketch.mark(Shape::Fill, dash, CREAM);
    }
    let first = area.x + 34.0 + (area.w - 180.0) * (1.0 - way);
    for tank in [0.0, 1.0, 2.0] {
        let sway = if way < 1.0 { 0.05 * (9.0 * ui.age + tank).sin() } else { 0.0 };
        ui.sketch.tank(vec2(first + 56.0 * tank, area.center().y), 34.0, PI + sway, WHITE);
    }
}

/// The picture is above the words on a tall card, and beside them on a wide one.
fn postcard(chapter: usize, area: Rect, campaign: &Rc<Playlist>, save: &Save, ui: &mut Ui) {
    let (mission, news) = POSTCARDS[chapter];
    ui.sketch.rounded(Rect { h: area.h + 7.0, ..grown(area, 2.0) }, 12.0, NIGHT);
    ui.sketch.rounded(area, 10.0, CREAM);
    let within = grown(area, -5.0);
    let (frame, corner) = match ui.is_upright() {
        true => (
            Rect { w: 0.45 * within.w, ..within },
            vec2(within.x + 0.45 * within.w + 10.0, within.center().y - 38.0),
        ),
        false => (Rect { h: within.h - 80.0, ..within }, vec2(within.x + 4.0, within.bottom() - 77.0)),
    };
    ui.picture(frame, Some(missions::picture(campaign, mission % campaign.missions.len(), 0)));
    let width = within.right() - corner.x;
    ui.sketch.text(CHAPTERS[chapter], corner + vec2(0.0, 10.0), 15.0, INK, Align::Left);
    let lines = ui.sketch.wrapped(news, 13.0, width, 2);
    ui.sketch.lines(&lines, corner + vec2(0.0, 20.0), 13.0, INK.with_alpha(0.8), Align::Left);
    let missions = (0..campaign.missions.len()).skip(chapter * CHAPTER).take(CHAPTER);
    let earned = medals(missions.filter_map(|mission| campaign.record(mission, save)), Medal::Earned);
    let at = corner + vec2(8.0, 66.0);
    ui.sketch.icon("medal_finish", at, 19.0, WHITE);
    ui.sketch.text(&format!("{earned} of {}", 4 * CHAPTER), at + Vec2::X * 13.0, 13.0, INK, Align::Left);
}

impl Screen for Ending {
    fn name(&self) -> &'static str {
        "ending"
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let (campaign, save, places) = (context.campaign, &*context.save, POSTCARDS.len());
        let way = (ui.age / PACE / places as f32).min(1.0);
        sky(way, ui);
        let size =
            (ui.size - 32.0).min(if ui.is_upright() { vec2(480.0, 860.0) } else { vec2(960.0, 500.0) });
        let corner = (ui.size - size) / 2.0;
        let stage = Rect::new(corner.x, corner.y, size.x, size.y);
        let heading = if way < 1.0 { "The long way home" } else { "Welcome home, commander" };
        ui.line(heading, stage, 16.0, 28.0, if way < 0.7 { CREAM } else { INK });

        let buttons = Rect { y: stage.bottom() - 42.0, h: 42.0, ..stage };
        let lane = Rect { y: buttons.y - 58.0 - ROAD, h: ROAD, ..stage };
        let cards = Rect { y: stage.y + 44.0, h: lane.y - stage.y - 60.0, ..stage };
        let (columns, rows) = if ui.is_upright() { (1, places) } else { (places, 1) };
        for chapter in 0..places {
            // The way home starts at the last chapter.
            let seen_for = ui.age - PACE * (places - 1 - chapter) as f32;
            if seen_for >= 0.0 {
                let drop = -10.0 * (1.0 - 4.0 * seen_for).max(0.0).powi(2);
                postcard(
                    chapter,
                    grid(cards, columns, rows, chapter).offset(Vec2::Y * drop),
                    campaign,
                    save,
                    ui,
                );
            }
        }
        road(lane, way, ui);
        if way == 1.0 {
            let board = Rect { y: lane.bottom() + 12.0, h: 34.0, ..stage };
            ui.sketch.rounded(board, 12.0, INK);
            ui.line(&totals(campaign, save), grown(board, -6.0), 11.0, 18.0, GOLD);
        }
        let ways = vec![
            ("Back", Next::Back),
            ("Trials", Next::Missions(context.trials.clone(), None)),
            ("Endless run", Next::Runs),
            ("Make a level", Next::MakeALevel),
        ];
        // A second press on the button that led here must not end it unseen.
        ui.row(buttons, ways).filter(|_| ui.age > PACE / 2.0).or(ui.back.then_some(Next::Back))
    }
}
