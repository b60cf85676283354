//! An image in memory, and what the renderer needs to know about its alpha.

use glam::{IVec2, ivec2};

/// From this alpha up, a texel is solid rather than part of a soft edge.
pub const SOLID: u8 = 250;

/// Premultiplied, so that filtering at a soft edge brings in no dark rim.
pub struct Pixels {
    pub size: IVec2,
    pub texels: Vec<[u8; 4]>,
}

pub fn premultiply([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let scale = |channel: u8| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
    [scale(red), scale(green), scale(blue), alpha]
}

fn points(size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)))
}

impl Pixels {
    pub fn from_straight(size: IVec2, rgba: &[u8]) -> Self {
        Self { size, texels: rgba.as_chunks().0.iter().copied().map(premultiply).collect() }
    }

    /// One transparent texel.
    pub fn clear() -> Self {
        Self { size: IVec2::ONE, texels: vec![[0; 4]] }
    }

    /// A point outside the image gives the nearest texel on its edge.
    pub fn at(&self, point: IVec2) -> [u8; 4] {
        let point = point.clamp(IVec2::ZERO, self.size - 1);
        self.texels[(point.y * self.size.x + point.x) as usize]
    }

    pub fn crop(&self, min: IVec2, size: IVec2) -> Self {
        Self { size, texels: points(size).map(|point| self.at(min + point)).collect() }
    }

    pub fn halved(&self) -> Self {
        let size = (self.size + 1) / 2;
        let average = |point: IVec2| {
            let corner = point * self.size / size;
            let four = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| self.at(corner + step));
            [0, 1, 2, 3].map(|c| ((four.iter().map(|texel| u32::from(texel[c])).sum::<u32>() + 2) / 4) as u8)
        };
        Self { size, texels: points(size).map(average).collect() }
    }

    /// The corner and size of what is not transparent, with a texel round it to fade into.
    pub fn content(&self) -> (IVec2, IVec2) {
        let drawn = points(self.size).zip(&self.texels).filter(|(_, texel)| texel[3] > 0);
        let (min, max) =
            drawn.fold((self.size, IVec2::ZERO), |(min, max), (point, _)| (min.min(point), max.max(point)));
        let min = (min.min(max) - 1).max(IVec2::ZERO);
        (min, (max + 2).min(self.size) - min)
    }

    pub fn is_opaque(&self) -> bool {
        self.texels.iter().all(|texel| texel[3] == u8::MAX)
    }

    /// Left, top, right and bottom of the largest box that is opaque however it is filtered.
    pub fn core(&self) -> [i32; 4] {
        let (mut best, mut best_area) = ([0; 4], 0);
        // For each column, how many opaque texels end at this row. The last stays at none.
        let mut heights = vec![0; self.size.x as usize + 1];
        let mut open: Vec<(i32, i32)> = Vec::new();
        for (row, bottom) in self.texels.chunks(self.size.x as usize).zip(1..) {
            for (height, texel) in heights.iter_mut().zip(row) {
                *height = if texel[3] == u8::MAX { *height + 1 } else { 0 };
            }
            for (&height, right) in heights.iter().zip(0..) {
                let mut start = right;
                while let Some((left, tall)) = open.pop_if(|(_, tall)| *tall >= height) {
                    if (right - left) * tall > best_area {
                        (best, best_area) = ([left, bottom - tall, right, bottom], (right - left) * tall);
                    }
                    start = left;
                }
                if height > 0 {
                    open.push((start, height));
                }
            }
        }
        let [left, top, right, bottom] = best;
        [
            left + left.min(1),
            top + top.min(1),
            right - (self.size.x - right).min(1),
            bottom - (self.size.y - bottom).min(1),
        ]
    }

    /// Whether some of it is translucent more than `edge` texels from anything solid: glass or a
    /// painted shadow, rather than an anti-aliased edge.
    pub fn is_see_through(&self, edge: i32) -> bool {
        let near_solid = |point: IVec2| {
            points(IVec2::splat(2 * edge + 1)).any(|step| self.at(point + step - edge)[3] >= SOLID)
        };
        points(self.size)
            .zip(&self.texels)
            .any(|(point, texel)| (8..SOLID).contains(&texel[3]) && !near_solid(point))
    }
}
