//! A map as Tiled writes it.

use super::land::between;
use crate::level::Stock;
use glam::IVec2;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::LazyLock;

/// Pixels.
pub const CELL: i32 = 128;
/// The bits of a tile's number that flip it.
pub const HORIZONTAL: u32 = 1 << 31;
pub const VERTICAL: u32 = 1 << 30;
pub const DIAGONAL: u32 = 1 << 29;

/// Those of the kit's first level, numbered as there.
const TILESETS: &str = "ground patches water things walls bushes yard buildings items units stacks thickets \
    landmarks canopies fittings devices specialists";

fn tilesets() -> impl Iterator<Item = (u32, &'static str)> {
    (1..).step_by(200).zip(TILESETS.split(' '))
}

pub fn first_tile(tileset: &str) -> u32 {
    tilesets().find(|(_, name)| *name == tileset).expect("it is a stock tileset").0
}

/// The number of the stock tile with this `name`.
pub fn tile(name: &str) -> u32 {
    static NAMED: LazyLock<BTreeMap<&str, u32>> = LazyLock::new(|| {
        let named = |(first, tileset)| {
            let text = Stock::get(format!("tilesets/{tileset}.tsx")).and_then(|tsx| str::from_utf8(tsx).ok());
            text.unwrap_or_default().split("<tile id=\"").filter_map(move |tile| {
                let name = tile.split_once("name=\"name\" value=\"")?.1.split('"').next()?;
                Some((name, first + tile.split('"').next()?.parse::<u32>().ok()?))
            })
        };
        tilesets().flat_map(named).collect()
    });
    NAMED[name]
}

/// The properties of a map or an object.
#[derive(Default)]
pub struct Properties(BTreeMap<&'static str, String>);

impl Properties {
    /// `kind` is Tiled's name for the type. The value must need no escaping.
    pub fn set(&mut self, name: &'static str, kind: &str, value: impl Display) -> &mut Self {
        self.0.insert(name, format!("<property name=\"{name}\" type=\"{kind}\" value=\"{value}\"/>"));
        self
    }

    fn write(&self, indent: &str) -> String {
        let lines: String = self.0.values().map(|line| format!("{indent} {line}\n")).collect();
        if lines.is_empty() { lines } else { format!("{indent}<properties>\n{lines}{indent}</properties>\n") }
    }
}

struct Object {
    attributes: String,
    properties: Properties,
    shape: String,
}

pub struct Map {
    pub properties: Properties,
    size: IVec2,
    background: &'static str,
    /// An attribute of every layer.
    tint: &'static str,
    layers: Vec<String>,
    objects: Vec<Object>,
}

impl Map {
    pub fn new(size: IVec2, background: &'static str, is_moonlit: bool) -> Self {
        let tint = if is_moonlit { " tintcolor=\"#c0ccff\"" } else { "" };
        Self { properties: Properties::default(), size, background, tint, layers: vec![], objects: vec![] }
    }

    pub fn layer(&mut self, name: &str, tile: impl FnMut(IVec2) -> Option<u32>) {
        let (id, IVec2 { x: width, y: height }, tint) = (self.layers.len() + 1, self.size, self.tint);
        let tiles = between(IVec2::ZERO, self.size - 1).map(tile);
        let tiles: Vec<_> = tiles.map(|tile| tile.unwrap_or(0).to_string()).collect();
        let rows = tiles.chunks(width as usize).map(|row| row.join(",")).collect::<Vec<_>>().join(",\n");
        self.layers.push(format!(
            " <layer id=\"{id}\" name=\"{name}\" width=\"{width}\" height=\"{height}\"{tint}>\n  \
             <data encoding=\"csv\">\n{rows}\n</data>\n </layer>\n"
        ));
    }

    /// The id of the object that was added last.
    pub fn last_id(&self) -> usize {
        self.objects.len()
    }

    fn add(&mut self, attributes: String, at: IVec2, shape: String) -> &mut Properties {
        let attributes = format!("{attributes} x=\"{}\" y=\"{}\"", at.x, at.y);
        let index = self.objects.len();
        self.objects.push(Object { attributes, properties: Properties::default(), shape });
        &mut self.objects[index].properties
    }

    /// A tile that stands in a cell.
    pub fn stand(&mut self, name: &str, cell: IVec2) -> &mut Properties {
        self.add(format!("gid=\"{}\"", tile(name)), (cell + IVec2::Y) * CELL, String::new())
    }

    /// A tile that turns about its centre, such as a tank, at a place in pixels.
    pub fn turned(&mut self, name: &str, centre: IVec2, degrees: i32) -> &mut Properties {
        self.add(format!("gid=\"{}\" rotation=\"{degrees}\"", tile(name)), centre, String::new())
    }

    /// A bare point of some class.
    pub fn point(&mut self, class: &str, cell: IVec2) -> &mut Properties {
        self.add(format!("type=\"{class}\""), middle(cell), "   <point/>\n".into())
    }

    /// A line through some cells. Returns its id.
    pub fn route(&mut self, cells: &[IVec2]) -> usize {
        let steps = cells.iter().map(|cell| (*cell - cells[0]) * CELL);
        let points = steps.map(|step| format!("{},{}", step.x, step.y)).collect::<Vec<_>>().join(" ");
        self.add("name=\"route\"".into(), middle(cells[0]), format!("   <polyline points=\"{points}\"/>\n"));
        self.last_id()
    }

    /// Tiled drops the comment when it saves, which tells an edited map from one that can be made again.
    pub fn write(&self, origin: &str) -> String {
        let Self { size: IVec2 { x: width, y: height }, background, tint, .. } = self;
        let (things, next_object) = (self.layers.len() + 1, self.objects.len() + 1);
        let mut text = format!(
            "{}{origin} -->\n<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" \
             width=\"{width}\" height=\"{height}\" tilewidth=\"{CELL}\" tileheight=\"{CELL}\" infinite=\"0\" \
             backgroundcolor=\"{background}\" nextlayerid=\"{}\" nextobjectid=\"{next_object}\">\n{}",
            super::Generated::START,
            things + 1,
            self.properties.write(" "),
        );
        for (first, name) in tilesets() {
            text += &format!(" <tileset firstgid=\"{first}\" source=\"tilesets/{name}.tsx\"/>\n");
        }
        text += &format!("{} <objectgroup id=\"{things}\" name=\"Things\"{tint}>\n", self.layers.concat());
        for (id, Object { attributes, properties, shape }) in (1..).zip(&self.objects) {
            text += &format!(
                "  <object id=\"{id}\" {attributes}>\n{}{shape}  </object>\n",
                properties.write("   ")
            );
        }
        text + " </objectgroup>\n</map>\n"
    }
}

/// In pixels.
pub fn middle(cell: IVec2) -> IVec2 {
    cell * CELL + CELL / 2
}
