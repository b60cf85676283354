//! Image files: measured when they are first named, decoded one at a time at the very end.

use super::codecs::{decode, measure};
use crate::level::files::Sources;
use crate::level::limits;
use crate::level::problem::{Place, Problems};
use crate::level::read::ImageNote;
use crate::level::{Color, Picture};
use glam::UVec2;
use image::RgbaImage;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The part of an image that makes one picture.
#[derive(Clone, Copy)]
pub struct Region {
    pub image: usize,
    pub corner: UVec2,
    pub size: UVec2,
    /// How often the picture has that part, across and down.
    pub copies: UVec2,
    pub transparent: Option<Color>,
}

struct Image<'f> {
    path: PathBuf,
    named_at: Place,
    bytes: Cow<'f, [u8]>,
    /// The error says why it cannot be used.
    size: Result<UVec2, String>,
    /// The pictures to cut from it, by index.
    wanted: Vec<(usize, Region)>,
}

#[derive(Default)]
pub struct Cutter<'f> {
    images: Vec<Image<'f>>,
    by_path: BTreeMap<PathBuf, usize>,
    /// Without pixels until they are cut.
    pub pictures: Vec<Picture>,
    /// On an easel, pictures are kept from one load to the next. This finds them by what they show.
    pub known: Option<BTreeMap<String, u32>>,
}

impl<'f> Cutter<'f> {
    pub fn keeping(pictures: Vec<Picture>, known: BTreeMap<String, u32>) -> Self {
        Self { pictures, known: Some(known), ..Self::default() }
    }

    /// The image's index, and its size if it can be read.
    pub fn open(&mut self, note: &ImageNote, sources: &mut Sources<'f>) -> (usize, Option<UVec2>) {
        let index = self.by_path.get(&note.path).copied().unwrap_or_else(|| {
            let (size, bytes) = match sources.read(&note.path, "image") {
                Ok(bytes) => (measure(&note.path, &bytes, limits::IMAGE_SIDE), bytes),
                Err(message) => (Err(message), Cow::default()),
            };
            self.by_path.insert(note.path.clone(), self.images.len());
            let (path, named_at) = (note.path.clone(), note.named_at.clone());
            self.images.push(Image { path, named_at, bytes, size, wanted: Vec::new() });
            self.images.len() - 1
        });
        (index, self.images[index].size.as_ref().ok().copied())
    }

    pub fn order(&mut self, region: Region, crisp: bool, name: String) -> u32 {
        let index = self.pictures.len();
        if let Some(known) = &mut self.known {
            let Region { corner, size, copies, transparent, .. } = region;
            let (path, colour) =
                (self.images[region.image].path.display(), transparent.map_or(0, u32::from_be_bytes));
            let key = format!("{path} {corner} {size} {copies} {colour} {crisp} {name}");
            let first = *known.entry(key).or_insert(index as u32);
            if first != index as u32 {
                return first;
            }
        }
        self.images[region.image].wanted.push((index, region));
        self.pictures.push(Picture { pixels: Default::default(), crisp, animation: Vec::new(), name });
        index as u32
    }

    /// The pictures, unless an image is at fault.
    pub fn cut(mut self, problems: &mut Problems) -> Option<Vec<Picture>> {
        if let Some(image) = self.first_over_limit() {
            let (side, count) = (limits::IMAGE_SIDE, limits::PIXELS / u64::from(limits::IMAGE_SIDE.pow(2)));
            let message = format!(
                "with this one, the images in use pass the limit of {count} times {side} x {side} pixels. Use smaller ones."
            );
            problems.error(image.named_at.clone(), message);
            return None;
        }
        let mut is_whole = true;
        for image in self.images {
            if let Err(message) = image.cut_into(&mut self.pictures) {
                problems.error(image.named_at, message);
                is_whole = false;
            }
        }
        is_whole.then_some(self.pictures)
    }

    fn first_over_limit(&self) -> Option<&Image<'f>> {
        let area = |size: UVec2| u64::from(size.x) * u64::from(size.y);
        let mut pixels = 0;
        let in_use = |image: &&Image| !image.wanted.is_empty();
        self.images.iter().filter(in_use).find(|image| {
            if let Ok(size) = image.size {
                pixels += area(size)
                    .max(image.wanted.iter().map(|(_, region)| area(region.size * region.copies)).sum());
            }
            pixels > limits::PIXELS
        })
    }
}

impl Image<'_> {
    fn cut_into(&self, pictures: &mut [Picture]) -> Result<(), String> {
        let size = self.size.clone()?;
        if self.wanted.is_empty() {
            return Ok(());
        }
        let mut whole = decode(&self.path, &self.bytes)?;
        for &(index, region) in &self.wanted {
            let is_all = self.wanted.len() == 1 && region.size == size && region.copies == UVec2::ONE;
            let mut pixels = if is_all { std::mem::take(&mut whole) } else { crop(&whole, region) };
            if let Some([r, g, b, _]) = region.transparent {
                let keyed = pixels.pixels_mut().filter(|pixel| pixel.0 == [r, g, b, 255]);
                keyed.for_each(|pixel| pixel.0 = [0; 4]);
            }
            pictures[index].pixels = pixels.into();
        }
        Ok(())
    }
}

fn crop(whole: &RgbaImage, Region { corner, size, copies, .. }: Region) -> RgbaImage {
    let mut pixels = RgbaImage::new(size.x * copies.x, size.y * copies.y);
    let (left, width) = (corner.x as usize * 4, size.x as usize * 4);
    let rows = whole.chunks_exact(whole.width() as usize * 4).skip(corner.y as usize).take(size.y as usize);
    for (row, from) in pixels.chunks_exact_mut(width * copies.x as usize).zip(rows.cycle()) {
        row.chunks_exact_mut(width).for_each(|to| to.copy_from_slice(&from[left..left + width]));
    }
    pixels
}
