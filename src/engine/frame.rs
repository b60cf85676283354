//! A picture described as plain data.

use super::light::Footprints;
use super::{Camera, Color, Details, Eye, Light, Sprite, Thing};
use glam::Vec2;

/// Which effects are drawn. With none, a frame is plain back-to-front alpha blending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effects {
    /// Things show through cover.
    pub silhouettes: bool,
    /// Things wear their outlines.
    pub outlines: bool,
    /// Things cast shadows on the ground.
    pub shadows: bool,
    /// Things show upside down in water.
    pub reflections: bool,
    /// Each thing has a dark, expanded copy behind it.
    pub ink: bool,
    /// Lines are drawn where the depth buffer has a step.
    pub edges: bool,
}

impl Effects {
    /// Everything off.
    pub const NONE: Self = Self {
        silhouettes: false,
        outlines: false,
        shadows: false,
        reflections: false,
        ink: false,
        edges: false,
    };
}

impl Default for Effects {
    /// All but the two comic looks.
    fn default() -> Self {
        Self { silhouettes: true, outlines: true, shadows: true, reflections: true, ..Self::NONE }
    }
}

/// The settings and the contents of one picture. Keep it between frames to reuse its memory.
#[derive(Clone, Debug)]
pub struct Frame {
    /// What part of the world it shows.
    pub camera: Camera,
    /// Which effects are drawn.
    pub effects: Effects,
    /// The colour where nothing is drawn.
    pub background: Color,
    /// Laid once over shaded ground.
    pub shadow_color: Color,
    /// Multiplies reflections.
    pub reflection_tint: Color,
    /// The colour of both comic looks.
    pub ink_color: Color,
    /// The width of both comic looks, in screen pixels.
    pub ink_width: f32,
    /// The share of its brightness that a pixel loses where no [`light`](Self::light) reaches, from 0 to 1.
    pub darkness: f32,
    /// The hue of the dark, such as blue for moonlight. It does not change the brightness, and a
    /// light replaces it with its own colour. White, the default, is no tint.
    pub darkness_tint: Color,
    /// The share that it loses where no [`eye`](Self::eye) sees.
    pub dimming: f32,
    /// The hue of what no eye sees. White, the default, is no tint.
    pub dimming_tint: Color,
    /// Whether things and roofs are dimmed with the ground where they stand, as they are by default.
    /// If not, only the ground is dimmed, which is calmer and cheaper. Darkness always falls on both.
    pub dims_things: bool,
    /// How soft the edge of a light's shadow is, in the world. A sixth of a tile suits.
    pub penumbra: f32,
    /// Below 1, the picture is drawn that much smaller each way, and then stretched to fit.
    pub resolution: f32,
    pub(super) ground: Vec<(Sprite, Surface)>,
    pub(super) decals: Vec<Sprite>,
    pub(super) markings: Vec<Sprite>,
    pub(super) things: Vec<Entry>,
    pub(super) parts: Vec<Sprite>,
    pub(super) overlay: Vec<Sprite>,
    pub(super) details: Vec<Details>,
    pub(super) lights: Vec<Light>,
    pub(super) eyes: Vec<Eye>,
    pub(super) walls: Footprints,
    pub(super) hedges: Footprints,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Surface {
    Land,
    Water,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub thing: Thing,
    pub parts: std::ops::Range<u32>,
    /// An index into `Frame::details`, or `u32::MAX` for none.
    pub details: u32,
    /// Whether its sprites show.
    pub drawn: bool,
}

impl Entry {
    /// Its sprites, within `Frame::parts`.
    pub fn span(&self) -> std::ops::Range<usize> {
        self.parts.start as usize..self.parts.end as usize
    }

    pub fn is_roof(&self) -> bool {
        self.thing.foot == f32::INFINITY
    }
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            camera: Camera::default(),
            effects: Effects::default(),
            background: Color::BLACK,
            shadow_color: Color([24, 22, 64, 72]),
            reflection_tint: Color([205, 225, 255, 104]),
            ink_color: Color::rgb(26, 22, 38),
            ink_width: 2.0,
            darkness: 0.0,
            darkness_tint: Color::WHITE,
            dimming: 0.0,
            dimming_tint: Color::WHITE,
            dims_things: true,
            penumbra: 4.0,
            resolution: 1.0,
            ground: Vec::new(),
            decals: Vec::new(),
            markings: Vec::new(),
            things: Vec::new(),
            parts: Vec::new(),
            overlay: Vec::new(),
            details: Vec::new(),
            lights: Vec::new(),
            eyes: Vec::new(),
            walls: Footprints::default(),
            hedges: Footprints::default(),
        }
    }
}

impl Frame {
    /// Empties the frame for a new picture, keeping its settings.
    pub fn begin(&mut self, camera: Camera) {
        self.camera = camera;
        self.ground.clear();
        self.decals.clear();
        self.markings.clear();
        self.things.clear();
        self.parts.clear();
        self.overlay.clear();
        self.details.clear();
        self.lights.clear();
        self.eyes.clear();
        self.walls.clear();
        self.hedges.clear();
    }

    /// Adds flat ground, which takes shadows, over the ground and water added so far.
    #[inline]
    pub fn ground(&mut self, sprite: Sprite) {
        self.ground.push((sprite, Surface::Land));
    }

    /// Adds water, which takes reflections, over the ground and water added so far.
    #[inline]
    pub fn water(&mut self, sprite: Sprite) {
        self.ground.push((sprite, Surface::Water));
    }

    /// Adds a mark that lies on the ground and stays off the water.
    #[inline]
    pub fn decal(&mut self, sprite: Sprite) {
        self.decals.push(sprite);
    }

    /// Adds a flat marker, such as a field of view, over the ground, the water and their shadows,
    /// and under every thing. It is never darkened.
    #[inline]
    pub fn marking(&mut self, sprite: Sprite) {
        self.markings.push(sprite);
    }

    /// Adds an upright thing, in any order. Its `parts`, back to front, share one depth.
    #[inline]
    pub fn thing(&mut self, thing: Thing, parts: &[Sprite]) {
        self.push(thing, parts, u32::MAX, !thing.ghost);
    }

    /// Adds a [`thing`](Self::thing) that says how it takes light, or how its silhouette looks.
    #[inline]
    pub fn thing_with(&mut self, thing: Thing, details: Details, parts: &[Sprite]) {
        self.push(thing, parts, self.details.len() as u32, !thing.ghost && !details.silhouette_only);
        self.details.push(details);
    }

    #[inline]
    fn push(&mut self, thing: Thing, parts: &[Sprite], details: u32, drawn: bool) {
        let start = self.parts.len() as u32;
        self.parts.extend_from_slice(parts);
        self.things.push(Entry { thing, parts: start..self.parts.len() as u32, details, drawn });
    }

    pub(super) fn details(&self, entry: &Entry) -> &Details {
        self.details.get(entry.details as usize).unwrap_or(&Details::NONE)
    }

    /// Adds flat cover above every thing.
    pub fn roof(&mut self, sprite: Sprite) {
        self.thing(Thing { cover: true, ..Thing::at(f32::INFINITY) }, &[sprite]);
    }

    /// Adds a marker that is blended over the finished picture.
    pub fn overlay(&mut self, sprite: Sprite) {
        self.overlay.push(sprite);
    }

    /// Adds a light, which shows where there is [`darkness`](Self::darkness).
    pub fn light(&mut self, light: Light) {
        self.lights.push(light);
    }

    /// Adds an eye, which shows where there is [`dimming`](Self::dimming).
    pub fn eye(&mut self, eye: Eye) {
        self.eyes.push(eye);
    }

    /// Adds a footprint that stops light and sight: any polygon, or two points for a thin fence.
    /// Footprints that share an edge are one wall.
    pub fn wall(&mut self, corners: &[Vec2]) {
        self.walls.push(corners);
    }

    /// Adds a footprint that stops sight, and hides its own ground too, but lets light through.
    pub fn hedge(&mut self, corners: &[Vec2]) {
        self.hedges.push(corners);
    }
}
