//! What is drawn.

use glam::{UVec2, Vec2, uvec2, vec2};
use hulldown::engine::{Camera, Color, Effects, Filter, Frame, Light, Renderer, Sprite, Thing};
use hulldown::unstable::level::{Level, campaign};
use hulldown::unstable::share::Bundle;
use hulldown::unstable::sim::{Bot, Difficulty, Sim, TICKS_PER_SECOND};
use hulldown::unstable::{Follow, Item, Sheets, Stage, Viewpoint, items, pose_of};
use std::rc::Rc;

pub const SIZE: UVec2 = uvec2(1280, 720);
/// The art has 128 texels to a tile, so in a crowd a crate is 32 pixels wide.
const CROWD_SCALE: f32 = 0.25;
const SECONDS_SEARCHED: u32 = 30;
const NIGHT_LIGHTS: usize = 32;
/// Tiles.
const LIGHT_RADIUS: f32 = 4.0;

pub struct Scene {
    pub name: String,
    pub about: String,
    pub frame: Frame,
}

/// So many things, all on screen: a tenth tanks of a hull and a turret, the rest cover.
pub fn crowd(count: usize, sheets: &Sheets, renderer: &mut Renderer) -> Scene {
    renderer.clear_images();
    let [hull, turret, cover @ ..] =
        ["hull_gunner_0", "turret_gunner", "crate", "wall", "bush"].map(|name| {
            let art = sheets.pixels(name);
            renderer.add_image(art.width(), art.height(), art, Filter::Smooth)
        });
    let (mut frame, mut dice) = (Frame::default(), fastrand::Rng::with_seed(1));
    (frame.effects, frame.background) =
        (Effects { silhouettes: true, ..Effects::NONE }, Color::rgb(239, 214, 158));
    frame.begin(Camera::new(SIZE));
    for index in 0..count {
        let place = vec2(dice.f32(), dice.f32()) * SIZE.as_vec2();
        let sprite = |image| Sprite::new(image, place).scaled(Vec2::splat(CROWD_SCALE));
        if index % 10 == 0 {
            let tank = Thing { silhouette: Some(Color::rgb(240, 40, 64)), ..Thing::at(place.y + 12.0) };
            frame.thing(tank, &[hull, turret].map(|image| sprite(image).rotated(dice.f32() * 7.0)));
        } else {
            let image = cover[index % cover.len()];
            let foot = place.y + image.size().y * CROWD_SCALE / 2.0;
            frame.thing(Thing { cover: true, ..Thing::at(foot) }, &[sprite(image)]);
        }
    }
    Scene { name: format!("crowd-{count}"), about: String::new(), frame }
}

/// What the game shows of a battle.
fn describe(stage: &mut Stage, sim: &Sim, frame: &mut Frame) {
    let mut follow = Follow::default();
    if let Some(leader) = sim.selected().and_then(|id| pose_of(sim, id, 1.0)) {
        follow.chase(leader.position, 0.0);
    }
    let still = Viewpoint::still(follow.camera(stage.level(), SIZE, 0.0));
    stage.describe(sim, &Viewpoint { selected: sim.selected(), live: true, sight: true, ..still }, frame);
}

/// Of each second of the bot's play of a level, the frame with the most quads.
fn busiest_moment(level: &Rc<Level>, sheets: &Sheets, renderer: &mut Renderer) -> (usize, Frame) {
    let mut stage = Stage::new(level.clone(), sheets, renderer);
    let (mut sim, mut bot) = (Sim::new(level, 0, Difficulty::default()), Bot::new(0));
    let moments = (0..SECONDS_SEARCHED).filter_map(|_| {
        for _ in 0..TICKS_PER_SECOND {
            sim.tick(&[bot.input(&sim)]);
            stage.tick(&sim);
        }
        let mut frame = Frame::default();
        describe(&mut stage, &sim, &mut frame);
        renderer.prepare(&frame);
        sim.selected().map(|_| (renderer.counters().instances, frame))
    });
    moments.max_by_key(|(quads, _)| *quads).unwrap()
}

/// The busiest of the campaign's levels, by day and with every enemy known.
pub fn busiest_level(sheets: &Sheets, renderer: &mut Renderer) -> Rc<Level> {
    let levels = campaign().into_iter().map(|mission| mission.load().level.unwrap());
    let levels = levels.map(|level| Rc::new(Level { darkness: 0.0, spotting: false, ..level }));
    levels.max_by_key(|level| busiest_moment(level, sheets, renderer).0).unwrap()
}

pub fn mission(level: &Rc<Level>, sheets: &Sheets, renderer: &mut Renderer) -> Scene {
    let (quads, frame) = busiest_moment(level, sheets, renderer);
    Scene { name: "mission".into(), about: format!("{}, {quads} quads", level.title), frame }
}

/// The same, with no effects: the picture that the baseline draws.
pub fn plain_mission(level: &Rc<Level>, sheets: &Sheets, renderer: &mut Renderer) -> Scene {
    let mut frame = busiest_moment(level, sheets, renderer).1;
    frame.effects = Effects::NONE;
    Scene { name: "no-effects".into(), about: String::new(), frame }
}

/// The same level in the dark, with sight, and with lights added on screen until there are enough.
pub fn night(level: &Level, sheets: &Sheets, renderer: &mut Renderer) -> Scene {
    let level = Rc::new(Level { darkness: 0.75, spotting: true, ..level.clone() });
    let (mut frame, mut dice) = (busiest_moment(&level, sheets, renderer).1, fastrand::Rng::with_seed(1));
    let count = |wanted: fn(&Item) -> bool| items(&frame).0.into_iter().filter(wanted).count();
    let (lights, eyes) =
        (count(|item| matches!(item, Item::Light(_))), count(|item| matches!(item, Item::Eye(_))));
    for _ in lights..NIGHT_LIGHTS {
        let at = frame
            .camera
            .to_screen()
            .inverse()
            .transform_point2(vec2(dice.f32(), dice.f32()) * SIZE.as_vec2());
        frame.light(Light::new(at, LIGHT_RADIUS * level.tile.x).colored(Color([255, 220, 160, 128])));
    }
    Scene { name: "night".into(), about: format!("{} lights, {eyes} eyes", lights.max(NIGHT_LIGHTS)), frame }
}

/// A square map of ground with a crate in every sixteenth cell.
pub struct Yard {
    pub renderer: Renderer,
    stage: Stage,
    sim: Sim,
    frame: Frame,
}

impl Yard {
    pub fn new(side: usize, sheets: &Sheets, mut renderer: Renderer) -> Self {
        let cells = (0..side * side).map(|cell| (cell % side * 128, cell / side * 128));
        let crates: String = (cells.filter(|(x, y)| x % 512 == 0 && y % 512 == 0).zip(2..))
            .map(|((x, y), id)| {
                format!(r#"<object id="{id}" type="crate" x="{x}" y="{y}" width="128" height="128"/>"#)
            })
            .collect();
        let ground = vec!["1"; side * side].join(",");
        let map = format!(
            r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="128" tileheight="128">
            <tileset firstgid="1" source="tilesets/ground.tsx"/>
            <layer width="{side}" height="{side}"><data encoding="csv">{ground}</data></layer>
            <objectgroup><object id="1" type="player" x="1850" y="1850"/>{crates}</objectgroup></map>"#
        );
        let mut files = Bundle::default();
        files.insert("yard.tmx", map.into_bytes()).unwrap();
        let level = Rc::new(files.load("yard.tmx").level.unwrap());
        let sim = Sim::new(&level, 0, Difficulty::default());
        Self { stage: Stage::new(level, sheets, &mut renderer), sim, renderer, frame: Frame::default() }
    }

    pub fn things(&self) -> usize {
        self.stage.level().things.len()
    }

    pub fn prepare(&mut self) {
        describe(&mut self.stage, &self.sim, &mut self.frame);
        self.renderer.prepare(&self.frame);
    }
}
