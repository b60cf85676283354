//! The time from a stroke of the editor's brush to a described frame, beside loading the map again.
//! Run it with `cargo bench --bench editor`.

use glam::{IVec2, ivec2, uvec2, vec2};
use hulldown::engine::{Camera, Frame, Image};
use hulldown::unstable::document::{Area, Draft, LANDSCAPES, Selection, line};
use hulldown::unstable::level::{Difficulty, Level};
use hulldown::unstable::sim::Sim;
use hulldown::unstable::{Sheets, Stage, Viewpoint};
use peak_alloc::PeakAlloc;
use std::rc::Rc;
use std::time::Instant;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const PAINTS: [&str; 6] = ["Wall", "Water", "Road", "Crates", "Ice", "Bushes"];

/// Each block of 8 x 8 cells has a line of one paint and a wall, and one block in four an enemy.
fn field(side: i32) -> Draft {
    let mut draft = Draft::blank(&LANDSCAPES[3]);
    draft.resize(Area::between(IVec2::ZERO, IVec2::splat(side - 1))).unwrap();
    for (index, block) in
        Area::between(IVec2::ZERO, IVec2::splat(side / 8 - 1)).cells().into_iter().enumerate()
    {
        let corner = block * 8;
        draft.paint(draft.entry_named(PAINTS[index % 6]).unwrap(), &line(corner + 2, corner + ivec2(6, 2)));
        draft.paint(draft.entry_named("Wall").unwrap(), &line(corner + ivec2(6, 4), corner + ivec2(6, 7)));
        if block % 2 == IVec2::ONE {
            draft.place(draft.entry_named("Gunner").unwrap(), corner.as_vec2() + vec2(3.5, 6.5)).unwrap();
        }
    }
    draft.commit();
    draft
}

struct Screen {
    stage: Option<Stage>,
    sim: Sim,
    frame: Frame,
}

impl Screen {
    /// Its images are not copied to a renderer, which flatters the baseline.
    fn new(level: Rc<Level>, sheets: &Sheets) -> Self {
        let sim = Sim::new(&level, 0, Difficulty::Normal);
        let stage = Stage::with_images(level, sheets, |pixels, _| {
            Image::numbered(0, pixels.width(), pixels.height())
        });
        Self { stage: Some(stage), sim, frame: Frame::default() }
    }

    /// As `Battle::follow` does it.
    fn follow(&mut self, draft: &mut Draft) {
        let edit = || {
            let update = draft.picture();
            if update.is_new {
                self.sim = Sim::new(&update.level, 0, Difficulty::Normal);
            }
            update
        };
        self.stage = self.stage.take().unwrap().follow(edit);
        self.describe();
    }

    /// 30 x 17 cells are in view.
    fn describe(&mut self) {
        let camera = Camera { centre: vec2(16.0, 10.0) * 128.0, zoom: 0.5, ..Camera::new(uvec2(1920, 1080)) };
        self.stage.as_mut().unwrap().describe(&self.sim, &Viewpoint::still(camera), &mut self.frame);
    }
}

/// Milliseconds, sorted.
fn times(runs: usize, mut work: impl FnMut(usize)) -> Vec<f64> {
    let time = |run| {
        let start = Instant::now();
        work(run);
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<_> = (0..runs).map(time).collect();
    times.sort_by(f64::total_cmp);
    times
}

fn main() {
    let sheets = Sheets::load();
    println!("| Map | Stroke, ms | Slowest | Full reload | Moving a thing | Check | Bytes a step |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for side in [64, 128, 256] {
        let mut draft = field(side);
        let mut screen = Screen::new(draft.picture().level, &sheets);
        screen.describe();
        let stroke = |draft: &mut Draft, run: usize| {
            let from = ivec2(2 + (run * 7 % 20) as i32, 2 + (run * 5 % 14) as i32);
            draft.paint(draft.entry_named(PAINTS[run % 6]).unwrap(), &line(from, from + ivec2(5, 2)));
            draft.commit();
        };
        let strokes = times(121, |run| {
            stroke(&mut draft, run);
            screen.follow(&mut draft);
        });
        let heap = HEAP.current_usage();
        (121..221).for_each(|run| stroke(&mut draft, run));
        let bytes = (HEAP.current_usage() - heap) / 100;
        let reload = times(5, |_| Screen::new(Rc::new(draft.load().level.unwrap()), &sheets).describe())[2];
        let tank = Selection::of(draft.things()[0].id);
        let moving = times(5, |_| {
            draft.shift(&tank, vec2(0.1, 0.0));
            screen.follow(&mut draft);
        })[2];
        let check = times(5, |_| {
            draft.check();
            screen.follow(&mut draft);
        })[2];
        let (median, slowest) = (strokes[60], strokes[120]);
        println!(
            "| {side} x {side} | {median:.2} | {slowest:.2} | {reload:.0} | {moving:.0} | {check:.0} | {bytes} |"
        );
    }
}
