//! The cost of a frame beside plain macroquad: `cargo bench --bench frame`. With `-- --json` it
//! prints only the ratios, and with `-- night` only that scene. `docs/performance.md` gives the method.

mod baseline;
mod scenes;
mod timing;

use baseline::Baseline;
use hulldown::engine::{Effects, Gl, Renderer};
use hulldown::unstable::Sheets;
use macroquad::miniquad::conf::Platform;
use macroquad::prelude::{get_internal_gl, get_screen_data};
use scenes::{SIZE, Scene};
use serde_json::json;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use std::alloc::System;
use timing::{Summary, race, time};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn gl() -> &'static mut Gl<'static> {
    // SAFETY: this is the window's thread, and macroquad has nothing waiting to be drawn.
    unsafe { get_internal_gl() }.quad_context
}

/// With no effects, the race is fair only if both draw the same. Soft edges may be filtered otherwise.
fn check_same_picture(baseline: &mut Baseline, renderer: &mut Renderer, scene: &mut Scene) -> String {
    baseline.queue(scene.stills.len() - 1);
    let plain = get_screen_data().bytes;
    // The last frame, after all the others, so that it shows what the renderer has kept from them.
    for still in &scene.stills {
        still.put_into(&mut scene.frame);
        renderer.render(gl(), &scene.frame);
    }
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

async fn compare(name: &str, mut scene: Scene, renderer: &mut Renderer, quiet: bool) -> serde_json::Value {
    let mut baseline = Baseline::new(&scene, renderer);
    if scene.frame.effects == Effects::NONE {
        scene.about = check_same_picture(&mut baseline, renderer, &mut scene);
    }
    let Scene { about, frame, stills } = scene;
    // For each still, the last time that it was drawn.
    let (mut allocations, mut draw_calls) = (vec![0; stills.len()], vec![0; stills.len()]);
    let mut subject = (renderer, frame);
    let [ours, plain] = race(stills.len(), |side, index| {
        if side == 1 {
            // SAFETY: this is the window's thread.
            let flush = |_: &mut Baseline| unsafe { get_internal_gl() }.flush();
            return time(&mut baseline, |baseline| baseline.queue(index), flush);
        }
        let heap = Region::new(HEAP);
        let cost = time(
            &mut subject,
            |(renderer, frame)| {
                stills[index].put_into(frame);
                renderer.prepare(frame);
            },
            |(renderer, _)| renderer.draw(gl()),
        );
        allocations[index] = heap.change().allocations + heap.change().reallocations;
        draw_calls[index] = subject.0.counters().draw_calls;
        cost
    })
    .await;
    let (frame_ratio, worst_ratio, cpu_ratio) =
        (ours.frame / plain.frame, ours.worst / plain.worst, ours.cpu / plain.cpu);
    let (allocations, draw_calls) =
        (allocations.iter().sum::<usize>(), draw_calls.into_iter().max().unwrap());
    if !quiet {
        print!("{name:12} {:8.2} {:8.2} {frame_ratio:5.2}x ", ours.frame, plain.frame);
        print!("{:8.2} {:8.2} {worst_ratio:5.2}x  ", ours.worst, plain.worst);
        println!(
            "{:7.3} {:7.3} {cpu_ratio:5.2}x  {draw_calls:5} {allocations:6}  {about}",
            ours.cpu, plain.cpu
        );
    }
    json!({
        "scene": name,
        "frame_ratio": frame_ratio,
        "worst_frame_ratio": worst_ratio,
        "cpu_ratio": cpu_ratio,
        "draw_calls": draw_calls,
    })
}

/// The game's whole frame, from the rules' state to pixels, over one view of two sizes of map.
async fn compare_maps(sheets: &Sheets) {
    let sides = [32, 1024];
    let mut yards = sides.map(|side| scenes::Yard::new(side, sheets, Renderer::new(gl()).unwrap()));
    let costs =
        race(1, |side, _| time(&mut yards[side], scenes::Yard::prepare, |yard| yard.renderer.draw(gl())))
            .await;
    println!("\n{:12} {:>8} {:>8} {:>8} {:>8}", "map", "things", "quads", "frame ms", "CPU ms");
    for ((side, yard), Summary { cpu, frame, .. }) in sides.into_iter().zip(&yards).zip(costs) {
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
            println!(
                "{}\n{:13}{:25}{:25}CPU ms",
                gl().info().gl_version_string,
                "",
                "frame ms",
                "worst frame ms"
            );
            println!(
                "scene            ours    plain  ratio     ours    plain  ratio     ours   plain  ratio  calls allocs"
            );
        }
        let wanted = |name: &&str| only.is_empty() || only.iter().any(|wanted| wanted == name);
        let mut stretch = None;
        for name in ["crowd-500", "crowd-5000", "crowd-50000", "mission", "no-effects", "night"]
            .into_iter()
            .filter(wanted)
        {
            let scene = if let Some(count) = name.strip_prefix("crowd-") {
                scenes::crowd(count.parse().unwrap(), &sheets, &mut renderer)
            } else {
                let stretch = stretch.get_or_insert_with(|| scenes::busiest_stretch(&sheets, &mut renderer));
                match name {
                    "mission" => scenes::mission(stretch, &sheets, &mut renderer),
                    "no-effects" => scenes::plain_mission(stretch, &sheets, &mut renderer),
                    _ => scenes::night(stretch, &sheets, &mut renderer),
                }
            };
            results.push(compare(name, scene, &mut renderer, quiet).await);
        }
        if quiet {
            println!("{}", json!(results))
        } else if wanted(&"maps") {
            compare_maps(&sheets).await
        }
    });
}
