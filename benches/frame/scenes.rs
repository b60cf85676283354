//! What is drawn.

use glam::{UVec2, Vec2, uvec2, vec2};
use hulldown::engine::{Camera, Color, Effects, Filter, Frame, Light, Renderer, Sprite, Thing};
use hulldown::unstable::level::{Level, campaign};
use hulldown::unstable::share::Bundle;
use hulldown::unstable::sim::{Bot, Difficulty, Event, Sim, TICK, TICKS_PER_SECOND};
use hulldown::unstable::{Follow, Item, Sheets, Stage, Viewpoint, items, pose_of};
use std::rc::Rc;

pub const SIZE: UVec2 = uvec2(1280, 720);
/// The art has 128 texels to a tile, so in a crowd a crate is 32 pixels wide.
const CROWD_SCALE: f32 = 0.25;
const SECONDS_SEARCHED: usize = 30;
const SECONDS_TIMED: usize = 2;
/// Tiles that the camera must travel in that time.
const LEAST_PAN: f32 = 2.0;
const NIGHT_LIGHTS: usize = 32;
/// Tiles.
const LIGHT_RADIUS: f32 = 4.0;

pub struct Scene {
    pub about: String,
    /// It holds the settings, and each still is put into it in turn.
    pub frame: Frame,
    pub stills: Vec<Still>,
}

/// What one frame holds.
pub struct Still {
    pub camera: Camera,
    pub items: Vec<Item>,
    pub parts: Vec<Sprite>,
}

impl Still {
    fn of(frame: &Frame) -> Self {
        let (items, parts) = items(frame);
        Self { camera: frame.camera, items, parts }
    }

    pub fn put_into(&self, frame: &mut Frame) {
        frame.begin(self.camera);
        for item in &self.items {
            match item {
                Item::Ground(sprite) => frame.ground(*sprite),
                Item::Water(sprite) => frame.water(*sprite),
                Item::Decal(sprite) => frame.decal(*sprite),
                Item::Marking(sprite) => frame.marking(*sprite),
                Item::Thing(thing, span) => frame.thing(*thing, &self.parts[span.clone()]),
                Item::ThingWith(thing, details, span) => {
                    frame.thing_with(*thing, **details, &self.parts[span.clone()])
                }
                Item::Overlay(sprite) => frame.overlay(*sprite),
                Item::Light(light) => frame.light(*light),
                Item::Eye(eye) => frame.eye(*eye),
                Item::Wall(corners) => frame.wall(corners),
                Item::Hedge(corners) => frame.hedge(corners),
            }
        }
    }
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
    Scene { about: String::new(), stills: vec![Still::of(&frame)], frame }
}

/// The bot's play of a level, as a player with the default settings sees it.
struct Play {
    stage: Stage,
    sim: Sim,
    bot: Bot,
    follow: Follow,
    crates_broken: usize,
}

impl Play {
    fn new(level: &Rc<Level>, sheets: &Sheets, renderer: &mut Renderer) -> Self {
        let mut play = Self {
            stage: Stage::new(level.clone(), sheets, renderer),
            sim: Sim::new(level, 0, Difficulty::default()),
            bot: Bot::new(0),
            follow: Follow::default(),
            crates_broken: 0,
        };
        play.chase();
        play
    }

    fn chase(&mut self) {
        if let Some(leader) = self.sim.selected().and_then(|id| pose_of(&self.sim, id, 1.0)) {
            self.follow.chase(leader.position, TICK);
        }
    }

    fn tick(&mut self) {
        self.sim.tick(&[self.bot.input(&self.sim)]);
        self.stage.tick(&self.sim);
        self.chase();
        let is_break = |event: &&Event| matches!(event, Event::CrateBroken { .. });
        self.crates_broken += self.sim.events().iter().filter(is_break).count();
    }

    fn describe(&mut self, frame: &mut Frame) {
        let still = Viewpoint::still(self.follow.camera(self.stage.level(), SIZE, self.stage.tremor()));
        let viewpoint =
            Viewpoint { selected: self.sim.selected(), live: true, sight: true, aim_line: true, ..still };
        self.stage.describe(&self.sim, &viewpoint, frame);
    }
}

/// Some seconds of a mission in which the camera pans and a crate breaks.
pub struct Stretch {
    level: Rc<Level>,
    first_second: usize,
    quads: usize,
}

/// The state of play at the end of a second.
struct Moment {
    quads: usize,
    /// In tiles.
    camera: Vec2,
    crates_broken: usize,
}

fn stretches(level: Rc<Level>, sheets: &Sheets, renderer: &mut Renderer) -> Vec<Stretch> {
    let (mut play, mut frame, mut moments) =
        (Play::new(&level, sheets, renderer), Frame::default(), Vec::new());
    while moments.len() <= SECONDS_SEARCHED && play.sim.ending().is_none() {
        play.describe(&mut frame);
        renderer.prepare(&frame);
        moments.push(Moment {
            quads: renderer.passes().iter().map(|pass| pass.instances).sum(),
            camera: frame.camera.centre / level.tile.x,
            crates_broken: play.crates_broken,
        });
        (0..TICKS_PER_SECOND).for_each(|_| play.tick());
    }
    let mut found = Vec::new();
    for (first_second, moments) in moments.windows(SECONDS_TIMED + 1).enumerate() {
        let (first, last) = (&moments[0], &moments[SECONDS_TIMED]);
        if first.camera.distance(last.camera) >= LEAST_PAN && last.crates_broken > first.crates_broken {
            let quads = moments.iter().map(|moment| moment.quads).sum::<usize>() / moments.len();
            found.push(Stretch { level: level.clone(), first_second, quads });
        }
    }
    found
}

/// Of all the stretches in the campaign's missions that have daylight and sight, the one with the most quads.
pub fn busiest_stretch(sheets: &Sheets, renderer: &mut Renderer) -> Stretch {
    let levels = campaign().into_iter().map(|mission| mission.load().level.unwrap());
    let by_day = levels.filter(|level| level.darkness == 0.0 && level.spotting);
    let all = by_day.flat_map(|level| stretches(Rc::new(level), sheets, renderer));
    all.max_by_key(|stretch| stretch.quads).expect("the bot pans and breaks a crate in some mission")
}

/// One frame for each tick of the stretch, as the game draws it.
pub fn mission(stretch: &Stretch, sheets: &Sheets, renderer: &mut Renderer) -> Scene {
    record(stretch, stretch.level.clone(), sheets, renderer)
}

/// `shown` is the stretch's level, or a copy that looks different. The battle is the same.
fn record(stretch: &Stretch, shown: Rc<Level>, sheets: &Sheets, renderer: &mut Renderer) -> Scene {
    let (mut play, mut frame) = (Play::new(&stretch.level, sheets, renderer), Frame::default());
    play.stage = Stage::new(shown, sheets, renderer);
    (0..stretch.first_second * TICKS_PER_SECOND as usize).for_each(|_| play.tick());
    let (broken_before, mut stills) = (play.crates_broken, Vec::new());
    for _ in 0..SECONDS_TIMED * TICKS_PER_SECOND as usize {
        play.tick();
        play.describe(&mut frame);
        stills.push(Still::of(&frame));
    }
    let pan = stills[0].camera.centre.distance(frame.camera.centre) / stretch.level.tile.x;
    let about = format!(
        "{} from {} s: {} quads, a pan of {pan:.1} tiles, {} crates broken",
        stretch.level.title,
        stretch.first_second,
        stretch.quads,
        play.crates_broken - broken_before
    );
    Scene { about, frame, stills }
}

/// Its first second with no effects and no dimming: the picture that the baseline draws.
pub fn plain_mission(stretch: &Stretch, sheets: &Sheets, renderer: &mut Renderer) -> Scene {
    let mut scene = mission(stretch, sheets, renderer);
    scene.stills.truncate(TICKS_PER_SECOND as usize);
    (scene.frame.effects, scene.frame.dimming) = (Effects::NONE, 0.0);
    for item in scene.stills.iter_mut().flat_map(|still| &mut still.items) {
        // The baseline draws a tank that is only heard, so the engine must too.
        if let Item::ThingWith(_, details, _) = item {
            **details = details.silhouette_only(false);
        }
    }
    scene
}

/// The same in the dark, with lamps added on screen until there are enough lights.
pub fn night(stretch: &Stretch, sheets: &Sheets, renderer: &mut Renderer) -> Scene {
    let level = Rc::new(Level { darkness: 0.75, ..(*stretch.level).clone() });
    let (mut scene, mut dice) = (record(stretch, level, sheets, renderer), fastrand::Rng::with_seed(1));
    let to_world = scene.stills[scene.stills.len() / 2].camera.to_screen().inverse();
    let lamps: [_; NIGHT_LIGHTS] = std::array::from_fn(|_| {
        let at = to_world.transform_point2(vec2(dice.f32(), dice.f32()) * SIZE.as_vec2());
        Light::new(at, LIGHT_RADIUS * stretch.level.tile.x).colored(Color([255, 220, 160, 128]))
    });
    for still in &mut scene.stills {
        let lights = still.items.iter().filter(|item| matches!(item, Item::Light(_))).count();
        still.items.extend(lamps.iter().skip(lights).copied().map(Item::Light));
    }
    Scene { about: format!("{NIGHT_LIGHTS} lights"), ..scene }
}

/// A square map of ground with a crate in every sixteenth cell.
pub struct Yard {
    pub renderer: Renderer,
    play: Play,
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
        Self { play: Play::new(&level, sheets, &mut renderer), renderer, frame: Frame::default() }
    }

    pub fn things(&self) -> usize {
        self.play.stage.level().things.len()
    }

    pub fn prepare(&mut self) {
        self.play.describe(&mut self.frame);
        self.renderer.prepare(&self.frame);
    }
}
