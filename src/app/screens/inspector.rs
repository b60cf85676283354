//! The pass inspector: the frozen frame's three buffers, after each of its passes.

use super::{Context, Next, Screen};
use crate::app::input::Action;
use crate::app::ui::{Align, CREAM, Capture, GOLD, INK, LEADING, MIST, SLATE, Shape, Ui};
use crate::engine::{Buffer, Counters, PassReport, STENCIL_LEGEND};
use glam::{Vec2, vec2};
use macroquad::color::{BLACK, Color, WHITE};
use macroquad::input::KeyCode;
use macroquad::math::Rect;

const BUFFERS: [(Buffer, &str); 3] =
    [(Buffer::Color, "Colour"), (Buffer::Depth, "Depth"), (Buffer::Stencil, "Stencil")];
const MARGIN: f32 = 10.0;
const TEXT: f32 = 13.0;

pub struct Inspector {
    passes: Vec<PassReport>,
    counters: Counters,
    pass: usize,
    /// The whole frame reduced, rather than the part round the selected tank pixel for pixel.
    whole: bool,
}

impl Inspector {
    pub fn new(passes: Vec<PassReport>, counters: Counters) -> Self {
        Self { pass: passes.len() - 1, passes, counters, whole: false }
    }

    /// A tab for each pass, and one to go back. Returns their bottom, and whether that one was chosen.
    fn tabs(&mut self, ui: &mut Ui) -> (f32, bool) {
        let (mut flow, mut back) = (Flow { at: Vec2::splat(MARGIN), pitch: 32.0 }, false);
        let passes = self.passes.iter().map(|pass| (pass.name, pass.instances > 0));
        for (index, (name, used)) in passes.chain([("Back", true)]).enumerate() {
            let (area, current) = (flow.place(ui.sketch.width(name, TEXT) + 12.0, ui), index == self.pass);
            let ink = if current { INK } else { CREAM.with_alpha(if used { 1.0 } else { 0.4 }) };
            ui.sketch.rounded(area, 8.0, if current { GOLD } else { SLATE });
            ui.sketch.text(name, area.center(), TEXT, ink, Align::Centre);
            match ui.hotspot(area, name) {
                true if index < self.passes.len() => self.pass = index,
                clicked => back = clicked,
            }
        }
        (flow.bottom(), back)
    }

    /// What there is to say of a pass, each line with its colour.
    fn notes(&self, pass: &PassReport, ui: &Ui) -> Vec<(String, Color)> {
        let Counters { draw_calls, instances, atlas_pages, .. } = self.counters;
        let purpose = (format!("{} ({} quads): {}", pass.name, pass.instances, pass.purpose), GOLD);
        let totals = format!(
            "Draw calls {draw_calls}  ·  quads {instances}  ·  atlas pages {atlas_pages}  ·  \
             Left, Right: step  ·  Space: whole frame  ·  F3: back"
        );
        let notes = [purpose]
            .into_iter()
            .chain(pass.state.iter().map(|line| (line.clone(), CREAM)))
            .chain([(totals, MIST)]);
        let wrap = |(note, color): (String, Color)| {
            ui.sketch
                .wrapped(&note, TEXT, ui.size.x - 2.0 * MARGIN, 8)
                .into_iter()
                .map(move |line| (line, color))
        };
        notes.flat_map(wrap).collect()
    }
}

impl Screen for Inspector {
    fn name(&self) -> &'static str {
        "inspector"
    }

    fn is_menu(&self) -> bool {
        false
    }

    fn frame(&mut self, context: &mut Context, ui: &mut Ui) -> Option<Next> {
        let steps: f32 = context.devices.steps.iter().map(|way| way.x).sum();
        self.pass = (self.pass as i32 + steps as i32).rem_euclid(self.passes.len() as i32) as usize;
        self.whole ^= context.actions.pressed(Action::Accept)
            || context.devices.new_keys().any(|key| key == KeyCode::Z);

        ui.sketch.mark(Shape::Fill, ui.whole(), INK);
        let (top, back) = self.tabs(ui);
        let top = legend(top, ui) + 24.0;
        // The panes keep their size from pass to pass.
        let most_lines = self.passes.iter().map(|pass| self.notes(pass, ui).len()).max().unwrap_or(0);
        let bottom = ui.size.y - MARGIN - most_lines as f32 * TEXT * LEADING;
        let pane = vec2((ui.size.x - 4.0 * MARGIN) / 3.0, bottom - top - 6.0).max(Vec2::ONE);
        let (battle, pass) = (&context.battle, &self.passes[self.pass]);
        let around = (!self.whole)
            .then(|| battle.leader().map_or(Vec2::ZERO, |leader| battle.to_screen(leader.position)));
        for (index, (buffer, name)) in BUFFERS.into_iter().enumerate() {
            let left = MARGIN + index as f32 * (pane.x + MARGIN);
            ui.sketch.text(name, vec2(left, top - 12.0), TEXT, MIST, Align::Left);
            let capture = Capture { buffer, pass: pass.name, around };
            ui.sketch.mark(Shape::Capture(capture), Rect::new(left, top, pane.x, pane.y), WHITE);
        }
        for (index, (line, color)) in self.notes(pass, ui).into_iter().enumerate() {
            ui.sketch.text(
                &line,
                vec2(MARGIN, bottom + (index as f32 + 0.5) * TEXT * LEADING),
                TEXT,
                color,
                Align::Left,
            );
        }
        (back || ui.back || context.actions.pressed(Action::Inspect)).then_some(Next::Back)
    }
}

/// The colour of each stencil bit. Returns its bottom.
fn legend(top: f32, ui: &mut Ui) -> f32 {
    let mut flow = Flow { at: vec2(MARGIN, top), pitch: 20.0 };
    let bits = STENCIL_LEGEND.iter().map(|(_, name, color)| (*name, Color::from(color.0)));
    for (name, color) in [("water", BLACK)].into_iter().chain(bits) {
        let area = flow.place(ui.sketch.width(name, TEXT) + 24.0, ui);
        ui.sketch.disc(vec2(area.x + 6.0, area.center().y), 6.0, color);
        ui.sketch.text(name, vec2(area.x + 16.0, area.center().y), TEXT, MIST, Align::Left);
    }
    flow.bottom()
}

/// Lays boxes out as words are, in as many rows as it takes.
struct Flow {
    at: Vec2,
    pitch: f32,
}

impl Flow {
    fn place(&mut self, width: f32, ui: &Ui) -> Rect {
        if self.at.x + width > ui.size.x - MARGIN {
            self.at = vec2(MARGIN, self.bottom());
        }
        let area = Rect::new(self.at.x, self.at.y, width, self.pitch - 4.0);
        self.at.x += width + 4.0;
        area
    }

    fn bottom(&self) -> f32 {
        self.at.y + self.pitch
    }
}
