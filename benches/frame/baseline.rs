//! The same sprites as a careful user of macroquad would draw them: one atlas of art at a size
//! that suits the screen, culled, sorted, in large batches, and with no effects.

use guillotiere::{SimpleAtlasAllocator, size2};
use hulldown::engine::{Frame, Image, Renderer, Sprite};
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
    /// In the order of the items, with the overlay last.
    stamps: Vec<Stamp>,
    upright: Vec<(f32, u32)>,
}

/// Halved until it is near its size on screen, as the engine's own copy is, with a gutter of a texel.
fn reduced(renderer: &Renderer, image: Image, on_screen: Vec2) -> RgbaImage {
    let mut size = image.size().as_uvec2();
    let full = RgbaImage::from_raw(size.x, size.y, texels(renderer, image).concat()).unwrap();
    while size.min_element() > 1 && size.as_vec2().cmpgt(on_screen * 1.5).all() {
        size = (size + 1) / 2;
    }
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

impl Baseline {
    pub fn new(items: &[Item], parts: &[Sprite], frame: &Frame, renderer: &Renderer) -> Self {
        let (mut atlas, mut packed) = (RgbaImage::new(ATLAS, ATLAS), Vec::<(Image, Rect)>::new());
        let mut room = SimpleAtlasAllocator::new(size2(ATLAS as i32, ATLAS as i32));
        let texture = Texture2D::from_rgba8(ATLAS as u16, ATLAS as u16, &atlas);
        let mut stamp = |sprite: &Sprite, foot| {
            let place = frame.camera.to_screen() * sprite.transform;
            let size = vec2(place.x_axis.length(), place.y_axis.length());
            if packed.iter().all(|(image, _)| *image != sprite.image) {
                let art = reduced(renderer, sprite.image, size);
                let at = room.allocate(size2(art.width() as i32, art.height() as i32)).unwrap().min;
                imageops::replace(&mut atlas, &art, at.x.into(), at.y.into());
                packed.push((
                    sprite.image,
                    Rect::new(
                        at.x as f32 + 1.0,
                        at.y as f32 + 1.0,
                        art.width() as f32 - 2.0,
                        art.height() as f32 - 2.0,
                    ),
                ));
            }
            let source = packed.iter().find(|(image, _)| *image == sprite.image).unwrap().1;
            let vertex = |corner: Vec2| {
                let uv = (source.point() + corner * source.size()) / ATLAS as f32;
                Vertex::new2(place.transform_point2(corner).extend(0.0), uv, sprite.tint.0.into())
            };
            let is_sheared = place.x_axis.dot(place.y_axis).abs() > 1e-3 * size.element_product();
            let mesh = || Mesh {
                vertices: [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(vertex).into(),
                indices: vec![0, 1, 2, 0, 2, 3],
                texture: Some(texture.clone()),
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
        };
        let mut stamps = Vec::new();
        for item in items {
            match item {
                Item::Ground(sprite) | Item::Water(sprite) | Item::Decal(sprite) => {
                    stamps.push(stamp(sprite, None))
                }
                Item::Thing(thing, _) if thing.ghost => {}
                Item::Light(_) | Item::Eye(_) | Item::Wall(_) | Item::Hedge(_) => {}
                Item::Thing(thing, span) | Item::ThingWith(thing, _, span) => {
                    stamps.extend(parts[span.clone()].iter().map(|part| stamp(part, Some(thing.foot))))
                }
                Item::Overlay(sprite) => stamps.push(stamp(sprite, Some(f32::INFINITY))),
            }
        }
        texture.update_from_bytes(ATLAS, ATLAS, &atlas);
        Self { atlas: texture, background: frame.background.0.into(), stamps, upright: Vec::new() }
    }

    /// Everything short of handing the batches to GL.
    pub fn queue(&mut self) {
        clear_background(self.background);
        let screen = Rect::new(0.0, 0.0, screen_width(), screen_height());
        self.upright.clear();
        for (stamp, index) in self.stamps.iter().zip(0..) {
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
        self.upright.iter().for_each(|(_, index)| draw(&self.atlas, &self.stamps[*index as usize]));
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
