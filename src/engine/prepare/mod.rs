//! From a [`Frame`] to the instances of each pass, with a file for each. No GL here.

mod crowding;
mod decals;
mod depths;
mod flatten;
mod footing;
mod grid;
mod ground;
mod kept;
mod lights;
mod mend;
mod occluders;
mod outlines;
mod reflections;
mod shade;
mod shadows;
mod silhouettes;
mod things;
mod uprights;

pub use depths::DEPTH_STEP;

use super::atlas::Atlas;
use super::batch::{Batch, Batches};
use super::passes::PassId;
use super::{Camera, Color, Frame, Rect};
use glam::{UVec2, Vec3};

/// What the builder of every pass needs to know.
pub struct Scene<'a> {
    frame: &'a Frame,
    /// The frame's, at the resolution that it is drawn in.
    camera: Camera,
    /// All of the world that is on screen.
    view: Rect,
    /// The pixels drawn for one pixel of the screen.
    resolution: f32,
}

pub struct Prepared {
    pub batches: Batches,
    pub kept: kept::Kept,
    /// At the resolution that the frame is drawn in.
    pub camera: Camera,
    /// The size that the frame's own camera has.
    pub full_size: UVec2,
    pub background: Color,
    pub ink_color: Color,
    pub ink_width: f32,
    pub darkness: f32,
    /// What a pixel is multiplied by where no light reaches, and where no eye sees.
    pub unlit: Vec3,
    pub unseen: Vec3,
    pub dims_things: bool,
    /// Whether the things read the light map.
    pub things_are_lit: bool,
    pub has_x_rays: bool,
    pub light_map: lights::LightMap,
    uprights: uprights::Uprights,
    shapes: flatten::Shapes,
    lights: lights::Lights,
    footings: footing::Footings,
    largest_texture: u32,
}

impl Prepared {
    pub fn new(largest_texture: u32) -> Self {
        Self {
            batches: Batches::default(),
            kept: kept::Kept::default(),
            camera: Camera::default(),
            full_size: UVec2::ONE,
            background: Color::BLACK,
            ink_color: Color::BLACK,
            ink_width: 0.0,
            darkness: 0.0,
            unlit: Vec3::ONE,
            unseen: Vec3::ONE,
            dims_things: true,
            things_are_lit: false,
            has_x_rays: false,
            light_map: lights::LightMap::NONE,
            uprights: uprights::Uprights::default(),
            shapes: flatten::Shapes::default(),
            lights: lights::Lights::default(),
            footings: footing::Footings::default(),
            largest_texture,
        }
    }

    pub fn fill(&mut self, frame: &Frame, atlas: &mut Atlas) {
        let scene = &self.begin(frame);
        let Self { batches, uprights, shapes, .. } = self;
        uprights.sort(scene, atlas);

        if frame.darkness > 0.0 || frame.dimming > 0.0 {
            self.light_map = lights::LightMap::under(scene, uprights, self.largest_texture);
            self.lights.build(scene, &self.light_map, &mut batches[PassId::Lights]);
            shade::build(&self.light_map, &self.lights.walls.edges, batches);
            batches[PassId::Darkness].push_whole_screen();
        }
        let water = ground::build(scene, atlas, batches);
        decals::build(scene, &frame.decals, atlas, &mut batches[PassId::Decals]);
        if frame.effects.reflections && !water.is_empty() {
            reflections::build(scene, uprights, &water, shapes, batches);
        }
        if frame.effects.shadows {
            shadows::build(scene, uprights, shapes, atlas, batches);
        }
        decals::build(scene, &frame.markings, atlas, &mut batches[PassId::Markings]);
        if self.things_are_lit {
            self.footings.begin(scene);
        }
        let light = self.things_are_lit.then_some((&self.light_map, &self.footings));
        let wiped = things::build(scene, uprights, light, &mut batches[PassId::Things]);
        if !wiped.is_empty() {
            mend::build(scene, uprights, &wiped, &mut batches[PassId::Mend]);
        }
        if frame.effects.edges {
            batches[PassId::Edges].push_whole_screen();
        }
        self.has_x_rays = frame.effects.silhouettes && silhouettes::build(scene, uprights, shapes, batches);
        if frame.effects.outlines {
            outlines::build(scene, uprights, shapes, atlas, batches);
        }
        decals::build(scene, &frame.overlay, atlas, &mut batches[PassId::Overlay]);

        let settings = kept::Settings { background: self.background, atlas_version: atlas.version };
        self.kept.plan(&self.camera, settings, self.largest_texture, batches, shapes);
        if self.kept.in_use {
            batches[PassId::Restore].push_whole_screen();
        }
    }

    /// Takes the frame's settings, and empties the last one's batches.
    fn begin<'a>(&mut self, frame: &'a Frame) -> Scene<'a> {
        let share = |value: f32| if value > 0.0 { value.min(1.0) } else { 0.0 };
        self.full_size = frame.camera.size.max(UVec2::ONE);
        let size = (self.full_size.as_vec2() * share(frame.resolution)).round().as_uvec2().max(UVec2::ONE);
        let resolution = size.max_element() as f32 / self.full_size.max_element() as f32;
        self.camera = Camera { size, zoom: frame.camera.zoom * resolution, ..frame.camera };
        if size != self.full_size && self.camera.rotation == 0.0 {
            // The kept ground needs a camera that moves by whole pixels, and these are larger ones.
            let (half, zoom) = (size.as_vec2() / 2.0, self.camera.zoom);
            self.camera.centre = ((self.camera.centre * zoom - half).round() + half) / zoom;
        }
        self.background = frame.background;
        (self.ink_color, self.ink_width) = (frame.ink_color, frame.ink_width * resolution);
        self.darkness = share(frame.darkness);
        self.unlit = frame.darkness_tint.at_brightness(1.0 - self.darkness);
        self.unseen = frame.dimming_tint.at_brightness(1.0 - share(frame.dimming));
        self.dims_things = frame.dims_things;
        self.things_are_lit = frame.darkness > 0.0 || (frame.dimming > 0.0 && frame.dims_things);
        self.batches.clear();
        self.shapes.begin(&self.camera, self.largest_texture);
        Scene { frame, camera: self.camera, view: self.camera.view(), resolution }
    }

    /// What is drawn for a pass, with the kept ground or without it.
    pub fn batch(&self, pass: PassId, kept: bool) -> Option<&Batch> {
        match pass {
            PassId::Darkness if kept => None,
            PassId::Wipe | PassId::Restore if !kept => None,
            _ if kept && pass.is_kept() => Some(&self.kept.batches[pass]),
            _ => Some(&self.batches[pass]),
        }
    }

    pub fn is_dark(&self) -> bool {
        !self.batches[PassId::Darkness].is_empty()
    }

    /// How much of the sheet of flattened things is in use.
    pub fn sheet_size(&self) -> UVec2 {
        self.shapes.used
    }
}
