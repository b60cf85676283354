//! A picture described as plain data.

use super::Camera;
use glam::{Affine2, Mat2, Vec2, vec2};

/// Red, green, blue and straight (not premultiplied) alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// Opaque white: as a tint, it changes nothing.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);

    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    /// This colour with its alpha multiplied by `opacity`, from 0 to 1.
    pub const fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (alpha as f32 * opacity + 0.5) as u8])
    }

    pub(crate) fn alpha(self) -> u8 {
        self.0[3]
    }
}

/// How an image is enlarged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// Blended between texels, and drawn from a reduced copy when it is small on screen.
    Smooth,
    /// Square texels, for pixel art.
    Crisp,
}

/// An image held by a [`Renderer`](super::Renderer).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Image {
    pub(super) index: u32,
    pub(super) size: [u16; 2],
}

impl Image {
    /// Its width and height in texels.
    pub fn size(self) -> Vec2 {
        vec2(self.size[0].into(), self.size[1].into())
    }
}

/// An image at a place in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// What to draw.
    pub image: Image,
    /// From the image's unit square, (0, 0) at its top left, to the world. It may mirror.
    pub transform: Affine2,
    /// Multiplies the image.
    pub tint: Color,
    /// From 0 to 255, how far the image's own colours give way to the tint, as in a hit flash.
    pub flat: u8,
}

impl Sprite {
    /// The image at one world unit to a texel, with its middle at `centre`.
    pub fn new(image: Image, centre: Vec2) -> Self {
        let size = image.size();
        let transform = Affine2::from_mat2_translation(Mat2::from_diagonal(size), centre - size / 2.0);
        Self { image, transform, tint: Color::WHITE, flat: 0 }
    }

    /// Turned about its middle, in radians clockwise.
    pub fn rotated(self, angle: f32) -> Self {
        self.about_middle(Mat2::from_angle(angle))
    }

    /// Scaled about its middle. A negative factor mirrors it.
    pub fn scaled(self, scale: Vec2) -> Self {
        self.about_middle(Mat2::from_diagonal(scale))
    }

    /// Multiplied by `tint`.
    pub fn tinted(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    fn about_middle(self, change: Mat2) -> Self {
        let middle = self.transform.transform_point2(Vec2::splat(0.5));
        let change = Affine2::from_mat2_translation(change, middle - change * middle);
        Self { transform: change * self.transform, ..self }
    }
}

/// How an upright thing, made of one or more sprites, takes part in the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thing {
    /// The Y where it stands. A greater foot is in front; of two equal ones, the later is.
    pub foot: f32,
    /// What this hides shows as a silhouette.
    pub cover: bool,
    /// Like smoke: sorted and blended as usual, but it hides nothing, whatever its alpha.
    pub translucent: bool,
    /// Draw only its outline.
    pub ghost: bool,
    /// The flat colour that it shows in where cover hides it.
    pub silhouette: Option<Color>,
    /// A line round all of its sprites together.
    pub outline: Option<Outline>,
    /// Its shape, cast on the ground.
    pub shadow: Option<Shadow>,
}

impl Thing {
    /// A plain thing that stands at `foot`.
    pub const fn at(foot: f32) -> Self {
        Self {
            foot,
            cover: false,
            translucent: false,
            ghost: false,
            silhouette: None,
            outline: None,
            shadow: None,
        }
    }
}

/// A line round a thing. It shows through cover and leaves the thing's solid pixels alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    /// How it is made.
    pub style: OutlineStyle,
    /// A translucent colour is equally strong all round.
    pub color: Color,
    /// In screen pixels, at any zoom.
    pub width: f32,
}

/// The ways to make an [`Outline`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OutlineStyle {
    /// The shape shifted in eight directions. Soft edges stay soft; best for thin outlines.
    Offset,
    /// The shape enlarged about its middle. Even only on round or boxy shapes.
    Scaled,
    /// The traced contour pushed outwards: even at any width and round any corner.
    Hull {
        /// Screen pixels over which it fades out beyond its width.
        glow: f32,
    },
    /// The traced contour as a plain line, for a [`ghost`](Thing::ghost) above all.
    Contour,
}

/// Where a shadow falls: a point at height `h` above the foot moves by `offset + h * lean`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    /// Suits boxes and things seen from above.
    pub offset: Vec2,
    /// Suits trees and posts, whose shadow starts at their foot.
    pub lean: Vec2,
}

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
    pub(super) ground: Vec<(Sprite, Surface)>,
    pub(super) decals: Vec<Sprite>,
    pub(super) things: Vec<Entry>,
    pub(super) parts: Vec<Sprite>,
    pub(super) overlay: Vec<Sprite>,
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
            ground: Vec::new(),
            decals: Vec::new(),
            things: Vec::new(),
            parts: Vec::new(),
            overlay: Vec::new(),
        }
    }
}

impl Frame {
    /// Empties the frame for a new picture, keeping its settings.
    pub fn begin(&mut self, camera: Camera) {
        self.camera = camera;
        self.ground.clear();
        self.decals.clear();
        self.things.clear();
        self.parts.clear();
        self.overlay.clear();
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

    /// Adds an upright thing, in any order. Its `parts`, back to front, share one depth.
    #[inline]
    pub fn thing(&mut self, thing: Thing, parts: &[Sprite]) {
        let start = self.parts.len() as u32;
        self.parts.extend_from_slice(parts);
        self.things.push(Entry { thing, parts: start..self.parts.len() as u32 });
    }

    /// Adds flat cover above every thing.
    pub fn roof(&mut self, sprite: Sprite) {
        self.thing(Thing { cover: true, ..Thing::at(f32::INFINITY) }, &[sprite]);
    }

    /// Adds a marker that is blended over the finished picture.
    pub fn overlay(&mut self, sprite: Sprite) {
        self.overlay.push(sprite);
    }
}
