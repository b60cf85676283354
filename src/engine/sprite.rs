//! Images, and their colours and places in the world.

use glam::{Affine2, Mat2, Vec2, Vec3, vec2, vec3};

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

    /// White, at this colour's alpha.
    pub(super) fn opacity(self) -> Self {
        Self([255, 255, 255, self.alpha()])
    }

    /// This colour's hue as a factor that leaves a grey with `brightness`, from 0 to 1. A hue too
    /// strong for that, with a channel above 1, is made paler. Alpha weakens it, and black has none.
    pub(super) fn at_brightness(self, brightness: f32) -> Vec3 {
        const LUMA: Vec3 = vec3(0.2126, 0.7152, 0.0722);
        let [red, green, blue, alpha] = self.0.map(|channel| f32::from(channel) / 255.0);
        let color = vec3(red, green, blue);
        if color.min_element() == color.max_element() {
            return Vec3::splat(brightness);
        }
        let from_grey = (color / color.dot(LUMA) - 1.0) * brightness * alpha;
        brightness + from_grey * ((1.0 - brightness) / from_grey.max_element()).min(1.0)
    }

    /// Premultiplied, from 0 to 1.
    pub(super) fn to_floats(self) -> [f32; 4] {
        super::pixels::premultiply(self.0).map(|channel| f32::from(channel) / 255.0)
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
    /// One that no renderer holds, for tests that describe a frame and never draw it.
    #[cfg(feature = "game")]
    #[doc(hidden)]
    pub fn numbered(index: u32, width: u32, height: u32) -> Self {
        Self { index, size: [width as u16, height as u16] }
    }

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
