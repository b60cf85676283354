//! Where the editor's parts are on the screen, either way up.

use crate::app::ui::Ui;
use glam::Vec2;
use macroquad::math::Rect;

/// The thickness of a row or a column of buttons.
pub const BAR: f32 = 52.0;
const PANEL_WIDTH: f32 = 218.0;
/// On an upright screen.
const STATUS_HEIGHT: f32 = 40.0;
const PALETTE_HEIGHT: f32 = 222.0;
const FORM_HEIGHT: f32 = 290.0;

#[derive(Clone, Copy, Default)]
pub struct Layout {
    pub top: Rect,
    pub status: Rect,
    pub tools: Rect,
    pub panel: Rect,
    /// What is left for the map.
    pub view: Rect,
    /// The view while the panel is at its smallest, so that a form does not shift a fitted map.
    pub fitted: Rect,
}

impl Layout {
    pub fn new(ui: &Ui, has_form: bool) -> Self {
        let (Vec2 { x: width, y: height }, top) = (ui.size, Rect { h: BAR, ..ui.whole() });
        if ui.is_upright() {
            let status = Rect { y: BAR, h: STATUS_HEIGHT, ..top };
            let tools = Rect { y: height - BAR, ..top };
            let above = |panel: f32| Rect { y: status.bottom(), h: tools.y - panel - status.bottom(), ..top };
            let view = above(if has_form { FORM_HEIGHT } else { PALETTE_HEIGHT });
            let panel = Rect { y: view.bottom(), h: tools.y - view.bottom(), ..top };
            return Self { top, status, tools, panel, view, fitted: above(PALETTE_HEIGHT) };
        }
        let tools = Rect::new(0.0, BAR, BAR + 4.0, height - BAR);
        let panel = Rect { x: width - PANEL_WIDTH, w: PANEL_WIDTH, ..tools };
        let view = Rect { x: tools.w, w: panel.x - tools.w, ..tools };
        let status = Rect { x: 3.0 * BAR + 8.0, w: width - 9.0 * BAR - 16.0, ..top };
        Self { top, status, tools, panel, view, fitted: view }
    }
}

/// Places of one size that fill an area, row by row.
#[derive(Clone, Copy)]
pub struct Grid {
    first: Rect,
    columns: usize,
    rows: usize,
}

impl Grid {
    /// Each place is as high as `least`, and at least as wide.
    pub fn new(area: Rect, least: Vec2) -> Self {
        let [columns, rows] = (area.size() / least).to_array().map(|count| (count as usize).max(1));
        Self { first: Rect { w: area.w / columns as f32, h: least.y, ..area }, columns, rows }
    }

    pub fn place(&self, index: usize) -> Rect {
        let (column, row) = (index % self.columns, index / self.columns);
        self.first.offset(self.first.size() * Vec2::new(column as f32, row as f32))
    }

    /// How many of so many items go on a page. If there are several pages, the last place is left to turn them.
    pub fn on_a_page(&self, count: usize) -> usize {
        let places = self.columns * self.rows;
        if count > places { (places - 1).max(1) } else { places }
    }

    /// What is left of `area` below so many places.
    pub fn below(&self, count: usize, area: Rect) -> Rect {
        let used = count.div_ceil(self.columns) as f32 * self.first.h;
        Rect { y: area.y + used, h: area.h - used, ..area }
    }
}
