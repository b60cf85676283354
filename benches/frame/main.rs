//! The cost of a frame beside plain macroquad: `cargo bench --bench frame`. With `-- --json` it
//! prints only the ratios, and with `-- night` only that scene. `docs/performance.md` gives the method.

mod baseline;
mod scenes;

use baseline::Baseline;
use hulldown::engine::{Effects, Frame, Gl, Renderer, Sprite};
use hulldown::unstable::{Item, Sheets};
use macroquad::miniquad::conf::Platform;
use macroquad::prelude::{get_internal_gl, get_screen_data, next_frame};
use scenes::{SIZE, Scene};
use serde_json::json;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use std::alloc::System;
use std::time::{Duration, Instant};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const WARM_UP: usize = 3;
const LEAST_ROUNDS: usize = 11;
const LEAST_TIME: Duration = Duration::from_secs(5);

fn gl() -> &'static mut Gl<'static> {
    // SAFETY: this is the window's thread, and macroquad has nothing waiting to be drawn.
    unsafe { get_internal_gl() }.quad_context
}

/// Milliseconds.
#[derive(Clone, Copy)]
struct Cost {
    cpu: f64,
    frame: f64,
}

fn time<T>(subject: &mut T, prepare: impl Fn(&mut T), draw: impl Fn(&mut T)) -> Cost {
    // SAFETY: the window's context is current.
    let finish = || unsafe { macroquad::miniquad::gl::glFinish() };
    finish();
    let start = Instant::now();
    prepare(subject);
    let cpu = start.elapsed().as_secs_f64() * 1e3;
    draw(subject);
    finish();
    Cost { cpu, frame: start.elapsed().as_secs_f64() * 1e3 }
}

/// The median costs of two ways to draw, which take turns to go first.
async fn race(mut run: impl FnMut(usize) -> Cost) -> [Cost; 2] {
    let (start, mut rounds) = (Instant::now(), Vec::new());
    while rounds.len() < WARM_UP + LEAST_ROUNDS || start.elapsed() < LEAST_TIME {
        let mut round = [Cost { cpu: 0.0, frame: 0.0 }; 2];
        for side in [rounds.len() % 2, 1 - rounds.len() % 2] {
            round[side] = run(side);
        }
        rounds.push(round);
        next_frame().await;
    }
    let median = |side: usize, part: fn(Cost) -> f64| {
        let mut times: Vec<_> = rounds[WARM_UP..].iter().map(|round| part(round[side])).collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    };
    [0, 1].map(|side| Cost { cpu: median(side, |cost| cost.cpu), frame: median(side, |cost| cost.frame) })
}

fn refill(frame: &mut Frame, items: &[Item], parts: &[Sprite]) {
    frame.begin(frame.camera);
    for item in items {
        match item {
            Item::Ground(sprite) => frame.ground(*sprite),
            Item::Water(sprite) => frame.water(*sprite),
            Item::Decal(sprite) => frame.decal(*sprite),
            Item::Thing(thing, span) => frame.thing(*thing, &parts[span.clone()]),
            Item::ThingWith(thing, details, span) => {
                frame.thing_with(*thing, **details, &parts[span.clone()])
            }
            Item::Overlay(sprite) => frame.overlay(*sprite),
            Item::Light(light) => frame.light(*light),
            Item::Eye(eye) => frame.eye(*eye),
            Item::Wall(corners) => frame.wall(corners),
            Item::Hedge(corners) => frame.hedge(corners),
        }
    }
}

/// With no effects, the race is fair only if both draw the same. Soft edges may be filtered otherwise.
fn check_same_picture(baseline: &mut Baseline, renderer: &mut Renderer, frame: &Frame) -> String {
    baseline.queue();
    let plain = get_screen_data().bytes;
    renderer.render(gl(), frame);
    let ours = get_screen_data().bytes;
    let pixels = ours.chunks(4).zip(plain.chunks(4));
    let differences: Vec<u8> =
        pixels.map(|(a, b)| (0..3).map(|c| a[c].abs_diff(b[c])).max().unwrap()).collect();
    let share = |count: usize| count as f64 / differences.len() as f64;
    let mean = share(differences.iter().map(|difference| usize::from(*difference)).sum());
    let apart = 100.0 * share(differences.iter().filter(|difference| **difference > 16).count());
    let about =
        format!("pictures differ by {mean:.2} of 255 on average, and by over 16 in {apart:.2}% of pixels");
    assert!(mean < 1.0 && apart < 1.0, "{about}");
    about
}

async fn compare(
    Scene { name, about, frame }: Scene,
    renderer: &mut Renderer,
    quiet: bool,
) -> serde_json::Value {
    let (items, parts) = hulldown::unstable::items(&frame);
    let mut baseline = Baseline::new(&items, &parts, &frame, renderer);
    let about = if frame.effects == Effects::NONE {
        check_same_picture(&mut baseline, renderer, &frame)
    } else {
        about
    };
    let (mut subject, mut allocations) = ((renderer, frame), 0);
    let [ours, plain] = race(|side| {
        if side == 1 {
            // SAFETY: this is the window's thread.
            return time(&mut baseline, Baseline::queue, |_| unsafe { get_internal_gl() }.flush());
        }
        let heap = Region::new(HEAP);
        let prepare = |(renderer, frame): &mut (&mut Renderer, Frame)| {
            refill(frame, &items, &parts);
            renderer.prepare(frame);
        };
        let cost = time(&mut subject, prepare, |(renderer, _)| renderer.draw(gl()));
        allocations = heap.change().allocations + heap.change().reallocations;
        cost
    })
    .await;
    let (frame_ratio, cpu_ratio) = (ours.frame / plain.frame, ours.cpu / plain.cpu);
    let draw_calls = subject.0.counters().draw_calls;
    if !quiet {
        println!(
            "{name:12} {:8.2} {:8.2} {frame_ratio:5.2}x  {:7.3} {:7.3} {cpu_ratio:5.2}x  {draw_calls:5} {allocations:6}  {about}",
            ours.frame, plain.frame, ours.cpu, plain.cpu
        );
    }
    json!({ "scene": name, "frame_ratio": frame_ratio, "cpu_ratio": cpu_ratio, "draw_calls": draw_calls })
}

/// The game's whole frame, from the rules' state to pixels, over one view of two sizes of map.
async fn compare_maps(sheets: &Sheets) {
    let sides = [32, 1024];
    let mut yards = sides.map(|side| scenes::Yard::new(side, sheets, Renderer::new(gl()).unwrap()));
    let costs =
        race(|side| time(&mut yards[side], scenes::Yard::prepare, |yard| yard.renderer.draw(gl()))).await;
    println!("\n{:12} {:>8} {:>8} {:>8} {:>8}", "map", "things", "quads", "frame ms", "CPU ms");
    for ((side, yard), Cost { cpu, frame }) in sides.into_iter().zip(&yards).zip(costs) {
        let (size, quads) = (format!("{side} x {side}"), yard.renderer.counters().instances);
        println!("{size:12} {:8} {quads:8} {frame:8.2} {cpu:8.3}", yard.things());
    }
}

fn main() {
    let quiet = std::env::args().any(|argument| argument == "--json");
    let only: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let window = macroquad::miniquad::conf::Conf {
        window_width: SIZE.x as i32,
        window_height: SIZE.y as i32,
        window_resizable: false,
        platform: Platform { swap_interval: Some(0), ..Default::default() },
        ..Default::default()
    };
    let conf = macroquad::conf::Conf {
        miniquad_conf: window,
        // The most that macroquad's 16-bit indices allow.
        draw_call_vertex_capacity: 4 * 16_383,
        draw_call_index_capacity: 6 * 16_383,
        ..Default::default()
    };
    macroquad::Window::from_config(conf, async move {
        let (mut renderer, sheets, mut results) = (Renderer::new(gl()).unwrap(), Sheets::load(), Vec::new());
        if !quiet {
            println!("{}\n{:13}{:25}CPU ms", gl().info().gl_version_string, "", "frame ms");
            println!("scene            ours    plain  ratio     ours   plain  ratio  calls allocs");
        }
        let wanted = |name: &&str| only.is_empty() || only.iter().any(|wanted| wanted == name);
        let level = scenes::busiest_level(&sheets, &mut renderer);
        for name in ["crowd-500", "crowd-5000", "crowd-50000", "mission", "no-effects", "night"]
            .into_iter()
            .filter(wanted)
        {
            let scene = match name {
                "mission" => scenes::mission(&level, &sheets, &mut renderer),
                "no-effects" => scenes::plain_mission(&level, &sheets, &mut renderer),
                "night" => scenes::night(&level, &sheets, &mut renderer),
                crowd => scenes::crowd(crowd["crowd-".len()..].parse().unwrap(), &sheets, &mut renderer),
            };
            results.push(compare(scene, &mut renderer, quiet).await);
        }
        if quiet {
            println!("{}", json!(results))
        } else if wanted(&"maps") {
            compare_maps(&sheets).await
        }
    });
}
