//! How much of the game is silhouettes: `cargo bench --bench silhouettes`. It needs a display.
//! Name maps after `--` to measure those in place of the campaign.

use glam::{UVec2, Vec2, uvec2, vec2};
use hulldown::engine::{Frame, Renderer, Sprite};
use hulldown::unstable::level::{Disk, Level, campaign, load};
use hulldown::unstable::sim::{Bot, Difficulty, Pose, Sim, Spec, Spotted, TICKS_PER_SECOND};
use hulldown::unstable::{Follow, Item, Sheets, Stage, Viewpoint, items, pose_of, texels};
use std::path::Path;
use std::rc::Rc;

const SCREEN: UVec2 = uvec2(1280, 720);
const SEEDS: u64 = 3;
const MOST_SECONDS: u32 = 300;

/// Counts of moments, a second apart.
#[derive(Clone, Copy, Default)]
struct Tally {
    moments: u32,
    /// An enemy on the screen is mostly a silhouette.
    silhouette: u32,
    /// The same, counting only enemies that tall cover hides.
    behind_cover: u32,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.moments += other.moments;
        self.silhouette += other.silhouette;
        self.behind_cover += other.behind_cover;
    }

    fn print(self, name: &str) {
        let [silhouette, behind_cover] =
            [self.silhouette, self.behind_cover].map(|count| 100 * count / self.moments.max(1));
        println!("| {name:<20} | {:>7} | {silhouette:>9}% | {behind_cover:>11}% |", self.moments);
    }
}

fn is_solid_at(renderer: &Renderer, sprite: &Sprite, point: Vec2) -> bool {
    let (within, size) = (sprite.transform.inverse().transform_point2(point), sprite.image.size());
    let texel = (within * size).as_uvec2();
    within.min_element() >= 0.0
        && within.max_element() < 1.0
        && texels(renderer, sprite.image)[(texel.y * size.x as u32 + texel.x) as usize][3] >= 128
}

/// Whether the cover in front of a disc hides more than half of it.
fn is_mostly_hidden(frame: &Frame, renderer: &Renderer, centre: Vec2, radius: f32) -> bool {
    let (items, parts) = items(frame);
    let cover = items.into_iter().filter_map(|item| match item {
        Item::Thing(thing, span) | Item::ThingWith(thing, _, span) => Some((thing, span)),
        _ => None,
    });
    let in_front: Vec<_> = cover
        .filter(|(thing, _)| thing.cover && thing.foot > centre.y + radius)
        .flat_map(|(_, span)| &parts[span])
        .collect();
    let grid = (-4..=4).flat_map(|y| (-4..=4).map(move |x| vec2(x as f32, y as f32) / 4.0));
    let points: Vec<_> =
        grid.filter(|offset| offset.length() <= 1.0).map(|offset| centre + offset * radius).collect();
    let hidden =
        points.iter().filter(|point| in_front.iter().any(|sprite| is_solid_at(renderer, sprite, **point)));
    2 * hidden.count() > points.len()
}

fn moment(sim: &Sim, stage: &mut Stage, renderer: &Renderer) -> Option<Tally> {
    let (mut follow, mut frame, unit) = (Follow::default(), Frame::default(), stage.level().tile.x);
    follow.chase(pose_of(sim, sim.selected()?, 1.0)?.position, 0.0);
    let camera = follow.camera(stage.level(), SCREEN, 0.0);
    stage.describe(sim, &Viewpoint { sight: true, ..Viewpoint::still(camera) }, &mut frame);
    let mut tally = Tally { moments: 1, ..Tally::default() };
    for (spotted, pose, spec) in &mut sim.world().query::<(&Spotted, &Pose, &Spec)>() {
        let centre = pose.position * unit;
        let pixel = camera.to_screen().transform_point2(centre);
        if spotted.now && pixel.cmpge(Vec2::ZERO).all() && pixel.cmplt(SCREEN.as_vec2()).all() {
            let hidden = is_mostly_hidden(&frame, renderer, centre, spec.radius * unit);
            tally.behind_cover |= u32::from(hidden);
            tally.silhouette |= u32::from(hidden || !spotted.seen);
        }
    }
    Some(tally)
}

fn measure(level: Rc<Level>, sheets: &Sheets, renderer: &mut Renderer) -> Tally {
    let (mut stage, mut tally) = (Stage::new(level.clone(), sheets, renderer), Tally::default());
    for seed in 0..SEEDS {
        let (mut sim, mut bot) = (Sim::new(&level, seed, Difficulty::Normal), Bot::new(seed));
        while sim.outcome().is_none() && sim.ticks() < MOST_SECONDS * TICKS_PER_SECOND {
            sim.tick(&[bot.input(&sim)]);
            if sim.ticks().is_multiple_of(TICKS_PER_SECOND) {
                tally.add(moment(&sim, &mut stage, renderer).unwrap_or_default());
            }
        }
    }
    tally
}

#[macroquad::main("Silhouettes")]
async fn main() {
    // SAFETY: this is the only use of the context, and nothing else is being drawn.
    let mut renderer = Renderer::new(unsafe { macroquad::window::get_internal_gl() }.quad_context).unwrap();
    let named = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let mut levels: Vec<_> = named.map(|map| load(Path::new(&map), &Disk)).collect();
    if levels.is_empty() {
        levels = campaign().iter().map(|mission| mission.load()).collect();
    }
    let (sheets, mut all) = (Sheets::load(), Tally::default());
    println!("| Mission              | Moments | Silhouette | Behind cover |\n|---|--:|--:|--:|");
    for loaded in levels {
        let level = Rc::new(loaded.level.expect("the map loads"));
        let tally = measure(level.clone(), &sheets, &mut renderer);
        tally.print(&level.title);
        all.add(tally);
    }
    all.print("All");
}
