//! A tile layer's data, in any encoding and in any number of chunks, to one plain rectangle.

use super::element::{Element, Fault};
use crate::level::limits;
use crate::level::problem::quoted;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use glam::IVec2;
use std::io::{self, Read};

/// Tiled leaves this bit, which turns hexagons, on tiles copied from a hexagonal map.
pub const HEXAGONAL_TURN: u32 = 0x1000_0000;
/// A gid without its flips.
pub const TILE_BITS: u32 = 0x0fff_ffff;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cells {
    /// The cell at the top left.
    pub first: IVec2,
    pub size: IVec2,
    /// Each cell's tile, row by row, with its flips. 0 is none.
    pub gids: Vec<u32>,
}

pub enum DataFault {
    /// The other layers are still worth reading.
    Damaged(Fault),
    OverLimit(Fault),
}

use DataFault::{Damaged, OverLimit};

/// Decodes layers, and counts their cells against the limit for the whole map.
#[derive(Default)]
pub struct Decoder {
    cells: u64,
}

impl Decoder {
    pub fn layer(&mut self, layer: &Element, data: &Element) -> Result<Cells, DataFault> {
        let chunks = data.children.iter();
        if chunks.len() == 0 {
            return self.rectangle(layer, data, data);
        }
        let chunks = chunks.map(|chunk| self.rectangle(chunk, chunk, data));
        let chunks = chunks.collect::<Result<Vec<_>, _>>()?;
        let mut joined = self.join(&chunks, layer)?;
        joined.first += position(layer);
        Ok(joined)
    }

    fn rectangle(&mut self, area: &Element, holder: &Element, data: &Element) -> Result<Cells, DataFault> {
        let size = IVec2::from(["width", "height"].map(|side| area.number(side).unwrap_or(0)));
        check_side(size, area).map_err(OverLimit)?;
        let count = (size.x * size.y) as usize;
        self.spend(count, area)?;
        let damaged = |message| Damaged(holder.fault(message));
        let gids = match data.get("encoding").unwrap_or_default() {
            "" | "csv" => from_csv(&holder.text, count).map_err(damaged)?,
            "base64" => from_base64(holder, data.get("compression").unwrap_or_default(), count)?,
            other => return Err(damaged(unknown_format("encoding", other))),
        };
        if gids.len() != count {
            let (width, height) = size.into();
            let found = match gids.len() {
                found if found < count => format!("too short: it has {found} cells"),
                _ => "too long: it has more cells".into(),
            };
            return Err(damaged(format!(
                "the tile data is {found} where {width} x {height} needs {count}. {RESTORE}"
            )));
        }
        let first = position(area);
        Ok(Cells { first, size, gids })
    }

    /// The smallest rectangle that holds every tile of the chunks.
    fn join(&mut self, chunks: &[Cells], layer: &Element) -> Result<Cells, DataFault> {
        let tiles = || chunks.iter().flat_map(Cells::tiles);
        let corners = tiles().map(|(cell, _)| (cell, cell));
        let Some((first, last)) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
            return Ok(Cells::default());
        };
        let size = last - first + 1;
        check_side(size, layer).map_err(OverLimit)?;
        let count = (size.x * size.y) as usize;
        let counted: usize = chunks.iter().map(|chunk| chunk.gids.len()).sum();
        self.spend(count.saturating_sub(counted), layer)?;
        let mut gids = vec![0; count];
        for (cell, gid) in tiles() {
            let offset = cell - first;
            gids[(offset.y * size.x + offset.x) as usize] = gid;
        }
        Ok(Cells { first, size, gids })
    }

    fn spend(&mut self, cells: usize, at: &Element) -> Result<(), DataFault> {
        self.cells += cells as u64;
        if self.cells > limits::CELLS {
            let message = "the tile layers pass the limit of 16 million cells in all. Merge some layers.";
            return Err(OverLimit(at.fault(message)));
        }
        Ok(())
    }
}

impl Cells {
    /// Of one `<layer>`, given as XML.
    pub fn of_layer(xml: &[u8]) -> Result<Self, Fault> {
        let mut layer = Element::parse(xml)?;
        super::schema::conform(&mut layer, &mut |_, _| {});
        layer.attributes.retain(|(name, _)| name == "width" || name == "height");
        let data = layer.take_children("data").pop();
        let Some(data) = data.filter(|data| data.count() > 1 || !data.text.is_empty()) else {
            return Ok(Self::default());
        };
        Decoder::default().layer(&layer, &data).map_err(|(Damaged(fault) | OverLimit(fault))| fault)
    }

    fn index_of(&self, cell: IVec2) -> Option<usize> {
        let within = (cell - self.first).as_uvec2();
        within.cmplt(self.size.as_uvec2()).all().then(|| (within.y * self.size.x as u32 + within.x) as usize)
    }

    /// 0 outside the rectangle.
    pub fn get(&self, cell: IVec2) -> u32 {
        self.index_of(cell).map_or(0, |index| self.gids[index])
    }

    pub fn get_mut(&mut self, cell: IVec2) -> Option<&mut u32> {
        self.index_of(cell).map(|index| &mut self.gids[index])
    }

    /// The same tiles in another rectangle, less those outside it.
    pub fn reframed(&self, first: IVec2, size: IVec2) -> Self {
        let mut other = Self { first, size, gids: vec![0; size.element_product() as usize] };
        for (cell, gid) in self.tiles() {
            if let Some(slot) = other.get_mut(cell) {
                *slot = gid;
            }
        }
        other
    }

    /// The cells that are not empty, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, u32)> {
        let filled = (0..).zip(&self.gids).filter(|(_, gid)| **gid & TILE_BITS != 0);
        filled.map(|(i, gid)| (self.first + IVec2::new(i % self.size.x, i / self.size.x), *gid))
    }

    /// Uncompressed base64, which `tiled` reads fastest.
    pub fn into_data(self) -> Element {
        let plain = self.gids.iter().map(|gid| gid & !HEXAGONAL_TURN);
        let bytes: Vec<u8> = plain.flat_map(u32::to_le_bytes).collect();
        let mut data = Element::new("data", 0).with("encoding", "base64");
        data.text = BASE64_STANDARD.encode(bytes);
        data
    }
}

const RESTORE: &str = "Restore an earlier save of the map.";

fn position(area: &Element) -> IVec2 {
    ["x", "y"].map(|axis| area.number(axis).unwrap_or(0)).into()
}

pub fn check_side(size: IVec2, at: &Element) -> Result<(), Fault> {
    if size.max_element() > limits::MAP_SIDE as i32 {
        return Err(at.fault(too_large(&at.name, size)));
    }
    Ok(())
}

pub fn too_large(what: &str, size: IVec2) -> String {
    let (IVec2 { x, y }, side) = (size, limits::MAP_SIDE);
    format!("the {what} is too large: {x} x {y} tiles, and the limit is {side} x {side}. Make it smaller.")
}

fn unknown_format(what: &str, name: &str) -> String {
    let name = quoted(name);
    format!(
        "the tile data has the unknown {what} {name}. Set Tile Layer Format to CSV in the map's properties."
    )
}

/// Stops one cell past `count`.
fn from_csv(text: &str, count: usize) -> Result<Vec<u32>, String> {
    let text = text.trim();
    let gid = |cell: &str| {
        let cell = cell.trim_ascii();
        cell.parse().map_err(|_| {
            format!("the tile data has {} where a tile's number should be. {RESTORE}", quoted(cell))
        })
    };
    text.split_terminator(',').take(count + 1).map(gid).collect()
}

fn from_base64(holder: &Element, compression: &str, count: usize) -> Result<Vec<u32>, DataFault> {
    let damaged = |message: String| Damaged(holder.fault(message));
    let letters: Vec<u8> = holder.text.bytes().filter(|b| !b.is_ascii_whitespace()).collect();
    let packed = (BASE64_STANDARD.decode(letters))
        .map_err(|_| damaged(format!("the tile data is not valid base64. {RESTORE}")))?;
    let most = count * 4;
    let bytes = match compression {
        "" => Ok(packed),
        "zlib" => inflate(ZlibDecoder::new(&*packed), most),
        "gzip" => inflate(GzDecoder::new(&*packed), most),
        "zstd" => ruzstd::decoding::StreamingDecoder::new(&*packed)
            .map_err(|_| io::ErrorKind::InvalidData.into())
            .and_then(|decoder| inflate(decoder, most)),
        other => return Err(damaged(unknown_format("compression", other))),
    };
    // A stream can cost much more than it yields before it fails, so the first bad one ends the reading.
    let hopeless =
        |cause: String| OverLimit(holder.fault(format!("the {compression} tile data {cause}. {RESTORE}")));
    let bytes = bytes.map_err(|_| hopeless("is corrupt and cannot be decompressed".into()))?;
    if bytes.len() > most && !compression.is_empty() {
        return Err(hopeless(format!("inflates to more than the {count} cells that it is for")));
    }
    if bytes.len() % 4 != 0 {
        return Err(damaged(format!("the tile data stops in the middle of a cell. {RESTORE}")));
    }
    let (words, _) = bytes.as_chunks();
    Ok(words.iter().copied().map(u32::from_le_bytes).collect())
}

/// Stops one byte past `most`.
fn inflate(decoder: impl Read, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(most + 1);
    decoder.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
