//! Images packed into textures. An image is packed when it is first drawn, at the size needed.
//!
//! Reduced copies stand in for mipmaps. Each has its own gutter, so nothing bleeds at any zoom.

use super::batch::{ANY_PAGE, Sampling};
use super::pixels::Pixels;
use super::{Filter, Gl, Image, Rect, Sprite, trace};
use glam::{Affine2, IVec2, Mat2, Vec2, ivec2};
use guillotiere::{AllocId, AtlasAllocator, size2};
use miniquad::{TextureId, TextureParams};
use std::collections::BTreeMap;

const FIRST_PAGE_SIZE: i32 = 512;
/// A page grows to this size; then the atlas spills onto another.
const FULL_PAGE_SIZE: i32 = 4096;
/// A copy of the edge texels, for the filter to read at the rim of a quad.
const GUTTER: i32 = 1;
/// Texels to a screen pixel, beyond which the next smaller copy is drawn.
const MOST_SHRINK: f32 = 1.5;
const COPIES: usize = 8;
const NOT_PACKED: u32 = u32::MAX;

pub struct Atlas {
    /// Whether any image is pixel art.
    pub has_pixel_art: bool,
    /// It goes up whenever a place on a page may come to hold other texels.
    pub version: u64,
    sources: Vec<Source>,
    slots: Vec<Slot>,
    contents: Vec<Content>,
    pages: Vec<Page>,
    textures: Vec<TextureId>,
    /// The places in `sources` and `slots` of what has been removed.
    free_sources: Vec<u32>,
    free_slots: Vec<u32>,
    /// The slots that are not in their textures yet.
    fresh: Vec<u32>,
    largest_texture: i32,
}

struct Source {
    pixels: Pixels,
    filter: Filter,
    /// Found out when it is first drawn, since most of a stage's images never are.
    see_through: Option<bool>,
    /// The slot of each copy, from full size down.
    slots: [u32; COPIES],
    /// The images that were cut from it, by their corner and size.
    parts: BTreeMap<[[i32; 2]; 2], Image>,
}

impl Source {
    fn new(pixels: Pixels, filter: Filter) -> Self {
        Self { pixels, filter, see_through: None, slots: [NOT_PACKED; COPIES], parts: BTreeMap::new() }
    }
}

/// Puts `item` where one was removed, or else at the end, and returns its index.
fn store<T>(list: &mut Vec<T>, free: Option<u32>, item: T) -> u32 {
    match free {
        Some(index) => list[index as usize] = item,
        None => list.push(item),
    }
    free.unwrap_or(list.len() as u32 - 1)
}

/// One copy of an image, trimmed of its transparent margin, on a page.
pub struct Slot {
    pub page: u8,
    /// Left, top, right and bottom on the page.
    pub texels: [u16; 4],
    /// The corner and size of the trimmed part in the image's unit square.
    trim: (Vec2, Vec2),
    pub sampling: Sampling,
    /// A part of it that is opaque, in the texels of the page. It may be empty.
    pub core: Rect,
    pub opaque: bool,
    pub see_through: bool,
}

struct Content {
    pixels: Pixels,
    contours: Option<Vec<Vec<Vec2>>>,
    /// `None` once the slot is free.
    room: Option<AllocId>,
}

struct Page {
    allocator: AtlasAllocator,
}

impl Slot {
    /// From the unit square of the trimmed part to the world.
    #[inline]
    pub fn place(&self, sprite: &Sprite) -> Affine2 {
        let ((corner, size), axes) = (self.trim, sprite.transform.matrix2);
        let trimmed = Mat2::from_cols(axes.x_axis * size.x, axes.y_axis * size.y);
        Affine2::from_mat2_translation(trimmed, sprite.transform.transform_point2(corner))
    }
}

impl Page {
    fn size(&self) -> IVec2 {
        self.allocator.size().to_array().into()
    }

    fn allocate(&mut self, size: IVec2, full_size: i32) -> Option<(AllocId, IVec2)> {
        loop {
            if let Some(room) = self.allocator.allocate(size2(size.x, size.y)) {
                return Some((room.id, room.rectangle.min.to_array().into()));
            }
            let now = self.size();
            let grown = now * if now.x <= now.y { ivec2(2, 1) } else { ivec2(1, 2) };
            if grown.max(size).max_element() > full_size {
                return None;
            }
            self.allocator.grow(size2(grown.x, grown.y));
        }
    }
}

impl Atlas {
    pub fn new(largest_texture: i32) -> Self {
        Self {
            has_pixel_art: false,
            version: 0,
            sources: Vec::new(),
            slots: Vec::new(),
            contents: Vec::new(),
            pages: Vec::new(),
            textures: Vec::new(),
            free_sources: Vec::new(),
            free_slots: Vec::new(),
            fresh: Vec::new(),
            largest_texture,
        }
    }

    pub fn add(&mut self, size: [u16; 2], rgba: &[u8], filter: Filter) -> Image {
        self.has_pixel_art |= filter == Filter::Crisp;
        self.insert(Pixels::from_straight(ivec2(size[0].into(), size[1].into()), rgba), filter)
    }

    fn insert(&mut self, pixels: Pixels, filter: Filter) -> Image {
        let size = pixels.size.to_array().map(|side| side as u16);
        Image { index: store(&mut self.sources, self.free_sources.pop(), Source::new(pixels, filter)), size }
    }

    pub fn part(&mut self, image: Image, corner: IVec2, size: IVec2) -> Image {
        let (whole, key) = (&self.sources[image.index as usize], [corner.to_array(), size.to_array()]);
        if let Some(part) = whole.parts.get(&key) {
            return *part;
        }
        let part = self.insert(whole.pixels.crop(corner, size), whole.filter);
        self.sources[image.index as usize].parts.insert(key, part);
        part
    }

    pub fn update(&mut self, image: Image, rgba: &[u8]) {
        self.replace(image.index, Pixels::from_straight(image.size().as_ivec2(), rgba));
    }

    fn replace(&mut self, index: u32, pixels: Pixels) {
        let parts = std::mem::take(&mut self.sources[index as usize].parts);
        for ([corner, size], part) in &parts {
            self.replace(part.index, pixels.crop((*corner).into(), (*size).into()));
        }
        let source = &mut self.sources[index as usize];
        let old = std::mem::replace(source, Source { parts, ..Source::new(pixels, source.filter) });
        for slot in old.slots.into_iter().filter(|slot| *slot != NOT_PACKED) {
            let content = &mut self.contents[slot as usize];
            if let Some(room) = content.room.take() {
                self.pages[usize::from(self.slots[slot as usize].page)].allocator.deallocate(room);
            }
            (content.pixels, content.contours) = (Pixels::clear(), None);
            self.free_slots.push(slot);
            self.version += 1;
        }
    }

    pub fn remove(&mut self, index: u32) {
        if self.free_sources.contains(&index) {
            return;
        }
        for part in std::mem::take(&mut self.sources[index as usize].parts).into_values() {
            self.remove(part.index);
        }
        self.sources.iter_mut().for_each(|whole| whole.parts.retain(|_, part| part.index != index));
        self.replace(index, Pixels::clear());
        self.free_sources.push(index);
    }

    #[cfg(feature = "game")]
    pub fn texels(&self, image: Image) -> &[[u8; 4]] {
        &self.sources[image.index as usize].pixels.texels
    }

    /// Forgets every image, and keeps the textures for the next ones.
    pub fn clear(&mut self) {
        let (textures, version) = (std::mem::take(&mut self.textures), self.version + 1);
        *self = Self { textures, version, ..Self::new(self.largest_texture) };
    }

    #[cfg(feature = "game")]
    pub fn delete(mut self, gl: &mut Gl) {
        self.keep_textures(0, gl);
    }

    fn keep_textures(&mut self, count: usize, gl: &mut Gl) {
        if count < self.textures.len() {
            // This unbinds them. Otherwise miniquad would bind a deleted one again.
            gl.commit_frame();
            self.textures.drain(count..).for_each(|texture| gl.delete_texture(texture));
        }
    }

    /// The slot of the copy that suits the sprite's size on screen.
    #[inline(always)]
    pub fn slot_for(&mut self, sprite: &Sprite, zoom: f32) -> u32 {
        let source = &self.sources[sprite.image.index as usize];
        let mut copy = 0;
        if source.filter == Filter::Smooth {
            let (size, axes) = (sprite.image.size(), sprite.transform.matrix2);
            let most = MOST_SHRINK * MOST_SHRINK * zoom * zoom;
            let mut room = Vec2::new(axes.x_axis.length_squared(), axes.y_axis.length_squared()) * most;
            while copy + 1 < COPIES && (size * size).cmpgt(room).all() {
                room *= 4.0;
                copy += 1;
            }
        }
        match source.slots[copy] {
            NOT_PACKED => self.pack(sprite.image.index as usize, copy),
            slot => slot,
        }
    }

    #[inline]
    pub fn slot(&self, slot: u32) -> &Slot {
        &self.slots[slot as usize]
    }

    /// The slot's contours, in texels from its corner. They are traced when first needed.
    pub fn contours(&mut self, slot: u32) -> &[Vec<Vec2>] {
        let crisp = self.slot(slot).sampling == Sampling::Crisp;
        let content = &mut self.contents[slot as usize];
        content.contours.get_or_insert_with(|| trace::contours(&content.pixels, crisp))
    }

    #[cold]
    fn pack(&mut self, image: usize, copy: usize) -> u32 {
        let source = &mut self.sources[image];
        let edge = if source.filter == Filter::Crisp { 1 } else { 3 };
        let see_through = *source.see_through.get_or_insert_with(|| source.pixels.is_see_through(edge));
        let (mut reduced, mut halvings) = (None::<Pixels>, 0);
        let too_big = |pixels: &Pixels| pixels.size.max_element() + 2 * GUTTER > self.largest_texture;
        while halvings < copy || too_big(reduced.as_ref().unwrap_or(&source.pixels)) {
            reduced = Some(reduced.as_ref().unwrap_or(&source.pixels).halved());
            halvings += 1;
        }
        let whole = reduced.as_ref().unwrap_or(&source.pixels);
        let (min, size) = whole.content();
        let trim = (min.as_vec2() / whole.size.as_vec2(), size.as_vec2() / whole.size.as_vec2());
        let pixels = whole.crop(min, size);
        let sampling = if source.filter == Filter::Crisp { Sampling::Crisp } else { Sampling::Smooth };

        let (page, (room, corner)) = self.allocate(size + 2 * GUTTER);
        let (min, max) = (corner + GUTTER, corner + GUTTER + size);
        let texels = [min.x, min.y, max.x, max.y].map(|texel| texel as u16);
        let [left, top, right, bottom] = pixels.core();
        let core =
            Rect { min: (min + ivec2(left, top)).as_vec2(), max: (min + ivec2(right, bottom)).as_vec2() };
        let (free, opaque) = (self.free_slots.pop(), pixels.is_opaque());
        let slot =
            store(&mut self.slots, free, Slot { page, texels, trim, sampling, core, opaque, see_through });
        store(&mut self.contents, free, Content { pixels, contours: None, room: Some(room) });
        self.fresh.push(slot);
        self.sources[image].slots[copy] = slot;
        slot
    }

    fn allocate(&mut self, size: IVec2) -> (u8, (AllocId, IVec2)) {
        let full_size = FULL_PAGE_SIZE.min(self.largest_texture);
        let mut pages = self.pages.iter_mut().zip(0..ANY_PAGE);
        if let Some(place) = pages.find_map(|(page, index)| Some((index, page.allocate(size, full_size)?))) {
            return place;
        }
        assert!(self.pages.len() < ANY_PAGE.into(), "the images need more than {ANY_PAGE} textures");
        let fit = |side: i32| (side as u32).next_power_of_two().min(full_size as u32) as i32;
        let page_size = ivec2(fit(size.x), fit(size.y)).max(size).max(IVec2::splat(FIRST_PAGE_SIZE));
        self.pages.push(Page { allocator: AtlasAllocator::new(size2(page_size.x, page_size.y)) });
        self.allocate(size)
    }

    /// Brings the textures up to date with what has been packed.
    pub fn upload(&mut self, gl: &mut Gl) {
        if self.fresh.is_empty() {
            return;
        }
        self.keep_textures(self.pages.len(), gl);
        for (index, page) in self.pages.iter().enumerate() {
            if index == self.textures.len() {
                self.textures.push(gl.new_render_texture(TextureParams {
                    width: 1,
                    height: 1,
                    ..Default::default()
                }));
            }
            let size = page.size().as_uvec2();
            if gl.texture_size(self.textures[index]) != size.into() {
                gl.texture_resize(self.textures[index], size.x, size.y, None);
                self.fresh.clear();
                self.fresh.extend(0..self.slots.len() as u32);
            }
        }
        let fresh =
            self.fresh.drain(..).map(|slot| (&self.slots[slot as usize], &self.contents[slot as usize]));
        for (slot, content) in fresh.filter(|(_, content)| content.room.is_some()) {
            let padded = content.pixels.crop(IVec2::splat(-GUTTER), content.pixels.size + 2 * GUTTER);
            let [x, y, ..] = slot.texels.map(|texel| i32::from(texel) - GUTTER);
            let texture = self.textures[usize::from(slot.page)];
            gl.texture_update_part(texture, x, y, padded.size.x, padded.size.y, padded.texels.as_flattened());
        }
    }

    /// A page's texture and its size.
    pub fn page(&self, page: u8) -> Option<(TextureId, Vec2)> {
        Some((*self.textures.get(usize::from(page))?, self.pages.get(usize::from(page))?.size().as_vec2()))
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn updated_and_removed_images_give_back_their_room() {
        let (mut atlas, rgba) = (Atlas::new(FIRST_PAGE_SIZE), [255; 300 * 300 * 4]);
        for _ in 0..3 {
            let image = atlas.add([300, 300], &rgba, Filter::Crisp);
            let part = atlas.part(image, IVec2::ZERO, IVec2::splat(100));
            for drawn in [image, part, image] {
                atlas.slot_for(&Sprite::new(drawn, Vec2::ZERO), 1.0);
                atlas.update(drawn, &rgba[..drawn.size().element_product() as usize * 4]);
            }
            atlas.slot_for(&Sprite::new(image, Vec2::ZERO), 1.0);
            atlas.remove(image.index);
        }
        assert_eq!((atlas.page_count(), atlas.sources.len(), atlas.slots.len()), (1, 2, 1));
    }
}
