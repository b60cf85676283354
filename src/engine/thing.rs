//! How an upright thing takes part in the picture.

use super::{Color, Rect};
use glam::Vec2;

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

/// How a thing takes light, and how its silhouette looks. Start from [`Details::NONE`], and give
/// the result to [`Frame::thing_with`](super::Frame::thing_with).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Details {
    pub(super) second_tone: Option<(usize, Color)>,
    pub(super) x_ray: Option<Rim>,
    pub(super) silhouette_only: bool,
    pub(super) footing: Footing,
    pub(super) least_light: f32,
}

/// The line just inside the edge of an X-ray silhouette.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rim {
    pub color: Color,
    /// In screen pixels.
    pub width: f32,
}

/// The ground whose light a thing takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Footing {
    /// The point of its foot below the middle of its first part.
    Foot,
    Ground(Rect),
    /// None: it is never darkened.
    Glowing,
}

impl Details {
    /// A thing as [`Frame::thing`](super::Frame::thing) adds it. It is lit all over as the point of
    /// its foot is, below the middle of its first part.
    pub const NONE: Self = Self {
        second_tone: None,
        x_ray: None,
        silhouette_only: false,
        footing: Footing::Foot,
        least_light: 0.0,
    };

    /// In its silhouette, the parts from index `first` on have this colour, at the silhouette's alpha.
    pub const fn second_tone(self, first: usize, color: Color) -> Self {
        Self { second_tone: Some((first, color)), ..self }
    }

    /// Its silhouette looks like an X-ray instead of one flat colour. The fill has 0.6 of the
    /// silhouette's alpha, so the cover shows through it, and it is darker where the art is dark, so
    /// the parts can be told apart. A line of the colour `rim`, at the silhouette's full alpha, runs
    /// inside the edge of the whole thing. Its `width` is in screen pixels, up to 30.
    pub const fn x_ray(self, rim: Color, width: f32) -> Self {
        Self { x_ray: Some(Rim { color: rim, width }), ..self }
    }

    /// Its whole silhouette shows, whether or not cover hides it, and its sprites, shadow and
    /// reflection do not: something that is heard but not seen.
    pub const fn silhouette_only(self, silhouette_only: bool) -> Self {
        Self { silhouette_only, ..self }
    }

    /// It is lit all over as this point of the ground is.
    pub const fn standing_at(self, point: Vec2) -> Self {
        self.standing_on(point, point)
    }

    /// It is a block on the footprint from `min` to `max`. Its top is lit as that footprint is, and
    /// its face as the ground in front, so blocks that touch are lit as one wall.
    ///
    /// If the block is turned, or is part of a [`wall`](super::Frame::wall) that is not a plain box,
    /// give the box round its footprint. The engine then follows the edges of that wall.
    pub const fn standing_on(self, min: Vec2, max: Vec2) -> Self {
        Self { footing: Footing::Ground(Rect { min, max }), ..self }
    }

    /// It keeps at least this share of its brightness, from 0 to 1, however dark the ground is.
    pub const fn lit_at_least(self, share: f32) -> Self {
        Self { least_light: share, ..self }
    }

    /// It shines by itself, like a flame, and is never darkened.
    pub const fn glowing(self) -> Self {
        Self { footing: Footing::Glowing, ..self }
    }
}
