//! The same sprites as a careful user of macroquad would draw them: one atlas of art at a size
//! that suits the screen, culled, sorted, in large batches, and with no effects.

use crate::scenes::{Scene, Still};
use guillotiere::{SimpleAtlasAllocator, size2};
use hulldown::engine::{Image, Renderer, Sprite};
use hulldown::unstable::{Item, texels};
use image::{RgbaImage, imageops};
use macroquad::prelude::*;

const ATLAS: u32 = 2048;

/// The arguments of one `draw_texture_ex`.
struct Stamp {
    corner: Vec2,
    size: Vec2,
    rotation: f32,
    mirrored: bool,
    source: Rect,
    color: Color,
    /// In their place, for a sprite that is sheared.
    mesh: Option<Box<Mesh>>,
    /// The Y that an upright thing is sorted by.
    foot: Option<f32>,
}

pub struct Baseline {
    atlas: Texture2D,
    background: Color,
    /// For each frame, in the order of its items, with the overlay last.
    stamps: Vec<Vec<Stamp>>,
    upright: Vec<(f32, u32)>,
}

/// Halved until it is near its size on screen, as the engine's own copy is.
fn reduced_size(image: Image, on_screen: Vec2) -> UVec2 {
    let mut size = image.size().as_uvec2();
    while size.min_element() > 1 && size.as_vec2().cmpgt(on_screen * 1.5).all() {
        size = (size + 1) / 2;
    }
    size
}

/// With a gutter of one texel.
fn reduced(renderer: &Renderer, image: Image, size: UVec2) -> RgbaImage {
    let whole = image.size().as_uvec2();
    let full = RgbaImage::from_raw(whole.x, whole.y, texels(renderer, image).concat()).unwrap();
    let small = imageops::thumbnail(&full, size.x, size.y);
    let near = |x: u32, y: u32| small[(x.clamp(1, size.x) - 1, y.clamp(1, size.y) - 1)].0;
    RgbaImage::from_fn(size.x + 2, size.y + 2, |x, y| {
        // macroquad blends straight alpha, so a clear texel takes a neighbour's colour or leaves a dark rim.
        let around =
            (0..9).map(|step| near((x + step % 3).saturating_sub(1), (y + step / 3).saturating_sub(1)));
        let alpha = near(x, y)[3];
        let color = if alpha > 0 { near(x, y) } else { around.max_by_key(|texel| texel[3]).unwrap() };
        let straight = |channel: usize| (u32::from(color[channel]) * 255 / u32::from(color[3]).max(1)) as u8;
        [straight(0), straight(1), straight(2), alpha].into()
    })
}

/// The atlas while it is being filled.
struct Packer<'a> {
    renderer: &'a Renderer,
    pixels: RgbaImage,
    texture: Texture2D,
    room: SimpleAtlasAllocator,
    packed: Vec<(Image, UVec2, Rect)>,
}

impl Packer<'_> {
    fn place_of(&mut self, image: Image, size: UVec2) -> Rect {
        if let Some((.., place)) = self.packed.iter().find(|known| (known.0, known.1) == (image, size)) {
            return *place;
        }
        let art = reduced(self.renderer, image, size);
        let at = self.room.allocate(size2(art.width() as i32, art.height() as i32)).unwrap().min;
        imageops::replace(&mut self.pixels, &art, at.x.into(), at.y.into());
        let place = Rect::new(at.x as f32 + 1.0, at.y as f32 + 1.0, size.x as f32, size.y as f32);
        self.packed.push((image, size, place));
        place
    }

    fn stamp(&mut self, sprite: &Sprite, to_screen: Affine2, foot: Option<f32>) -> Stamp {
        let place = to_screen * sprite.transform;
        let size = vec2(place.x_axis.length(), place.y_axis.length());
        let source = self.place_of(sprite.image, reduced_size(sprite.image, size));
        let vertex = |corner: Vec2| {
            let uv = (source.point() + corner * source.size()) / ATLAS as f32;
            Vertex::new2(place.transform_point2(corner).extend(0.0), uv, sprite.tint.0.into())
        };
        let is_sheared = place.x_axis.dot(place.y_axis).abs() > 1e-3 * size.element_product();
        let mesh = || Mesh {
            vertices: [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(vertex).into(),
            indices: vec![0, 1, 2, 0, 2, 3],
            texture: Some(self.texture.clone()),
        };
        Stamp {
            mesh: is_sheared.then(|| Box::new(mesh())),
            corner: place.transform_point2(Vec2::splat(0.5)) - size / 2.0,
            size,
            rotation: place.x_axis.to_angle(),
            mirrored: place.matrix2.determinant() < 0.0,
            source,
            color: sprite.tint.0.into(),
            foot,
        }
    }

    fn stamps(&mut self, still: &Still) -> Vec<Stamp> {
        let mut stamps = Vec::new();
        let mut add = |sprite, foot| stamps.push(self.stamp(sprite, still.camera.to_screen(), foot));
        for item in &still.items {
            match item {
                Item::Ground(sprite) | Item::Water(sprite) | Item::Decal(sprite) | Item::Marking(sprite) => {
                    add(sprite, None)
                }
                Item::Thing(thing, _) if thing.ghost => {}
                Item::Light(_) | Item::Eye(_) | Item::Wall(_) | Item::Hedge(_) => {}
                Item::Thing(thing, span) | Item::ThingWith(thing, _, span) => {
                    still.parts[span.clone()].iter().for_each(|part| add(part, Some(thing.foot)))
                }
                Item::Overlay(sprite) => add(sprite, Some(f32::INFINITY)),
            }
        }
        stamps
    }
}

impl Baseline {
    pub fn new(scene: &Scene, renderer: &Renderer) -> Self {
        let pixels = RgbaImage::new(ATLAS, ATLAS);
        let mut packer = Packer {
            renderer,
            texture: Texture2D::from_rgba8(ATLAS as u16, ATLAS as u16, &pixels),
            pixels,
            room: SimpleAtlasAllocator::new(size2(ATLAS as i32, ATLAS as i32)),
            packed: Vec::new(),
        };
        let stamps = scene.stills.iter().map(|still| packer.stamps(still)).collect();
        packer.texture.update_from_bytes(ATLAS, ATLAS, &packer.pixels);
        Self {
            atlas: packer.texture,
            background: scene.frame.background.0.into(),
            stamps,
            upright: Vec::new(),
        }
    }

    /// Everything short of handing the batches of one frame to GL.
    pub fn queue(&mut self, frame: usize) {
        let stamps = &self.stamps[frame];
        clear_background(self.background);
        let screen = Rect::new(0.0, 0.0, screen_width(), screen_height());
        self.upright.clear();
        for (stamp, index) in stamps.iter().zip(0..) {
            let middle = stamp.corner + stamp.size / 2.0;
            let reach = if stamp.rotation == 0.0 && stamp.mesh.is_none() {
                stamp.size
            } else {
                Vec2::splat(stamp.size.element_sum())
            };
            if !screen.overlaps(&Rect::new(
                middle.x - reach.x / 2.0,
                middle.y - reach.y / 2.0,
                reach.x,
                reach.y,
            )) {
                continue;
            }
            match stamp.foot {
                Some(foot) => self.upright.push((foot, index)),
                None => draw(&self.atlas, stamp),
            }
        }
        self.upright.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        self.upright.iter().for_each(|(_, index)| draw(&self.atlas, &stamps[*index as usize]));
    }
}

fn draw(atlas: &Texture2D, stamp: &Stamp) {
    if let Some(mesh) = &stamp.mesh {
        return draw_mesh(mesh);
    }
    let params = DrawTextureParams {
        dest_size: Some(stamp.size),
        source: Some(stamp.source),
        rotation: stamp.rotation,
        flip_y: stamp.mirrored,
        ..Default::default()
    };
    draw_texture_ex(atlas, stamp.corner.x, stamp.corner.y, stamp.color, params);
}
