//! The game's own sprites, and a level's pictures, as engine images.

use super::{Palette, stamps};
use crate::engine::{Color, Filter, Image};
use crate::level::{EnemyKind, Level, PickupKind, Stock};
use crate::order::Gather;
use crate::sim::Team;
use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage, imageops};
use serde::Deserialize;
use std::collections::BTreeMap;

/// The size of a tile in the game's own art.
pub const ART_TILE: f32 = 128.0;

/// An entry of `assets/sprites.json`.
#[derive(Deserialize)]
struct SheetEntry {
    sheet: &'static str,
    rect: [u32; 4],
    pivot: [f32; 2],
}

/// The game's own sprites, decoded and cut out, each with its pivot.
pub struct Sheets(BTreeMap<&'static str, (RgbaImage, Vec2)>);

impl Sheets {
    pub fn load() -> Self {
        let index: BTreeMap<&str, SheetEntry> =
            serde_json::from_str(include_str!("../../assets/sprites.json"))
                .expect("assets/bake writes the index");
        let mut sheets = BTreeMap::new();
        let cut = |(name, SheetEntry { sheet, rect: [x, y, width, height], pivot })| {
            let sheet: &RgbaImage = sheets.entry(sheet).or_insert_with(|| decode(sheet));
            (name, (imageops::crop_imm(sheet, x, y, width, height).to_image(), Vec2::from(pivot)))
        };
        Self(index.into_iter().map(cut).gather())
    }

    pub fn pixels(&self, name: &str) -> &RgbaImage {
        &self.0[name].0
    }
}

fn decode(sheet: &str) -> RgbaImage {
    let bytes: &[u8] = match sheet {
        "assets/sprites.png" => include_bytes!("../../assets/sprites.png"),
        "assets/medals.png" => include_bytes!("../../assets/medals.png"),
        "assets/damage.png" => include_bytes!("../../assets/damage.png"),
        _ => sheet.strip_prefix("levels/").and_then(Stock::get).expect("every sheet is embedded"),
    };
    image::load_from_memory(bytes).expect("assets/bake writes valid PNGs").into_rgba8()
}

/// A sprite of the game's own.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub image: Image,
    /// In texels.
    pub pivot: Vec2,
}

pub struct TankArt {
    pub hull: [Piece; 2],
    pub turret: Piece,
}

macro_rules! pieces {
    ($($name:ident)*) => {
        /// The sprites that the code knows by name.
        pub struct Pieces {
            $(pub $name: Piece,)*
        }

        impl Pieces {
            fn new(mut add: impl FnMut(&str) -> Piece) -> Self {
                Self { $($name: add(stringify!($name)),)* }
            }
        }
    };
}

pieces! {
    wall barrel bush prop base base_ruin water exit spawner crate_cracks_1 crate_cracks_2
    pickup_repair pickup_shield pickup_radar pickup_rapid shell mine mine_light wreck
    puff_0 puff_1 puff_2 blast flash spark glow ring splinter_0 splinter_1 splinter_2
    scorch debris tread marker icon_alert icon_search icon_hunt flare bomb warning gate gate_open switch switch_thrown
    reticle icon_flag icon_escort icon_lock sandbags ice bog
}

pub struct Art {
    pub pieces: Pieces,
    pub stock_crate: Piece,
    pub seat_marks: [Piece; 4],
    /// One white texel, for lines and bars.
    pub solid: Image,
    pub wedge: Image,
    pub disc: Image,
    pub dash: Image,
    pub line: Image,
    pub plate: Piece,
    /// By index into `Scenery::pictures`.
    pub pictures: Vec<Image>,
    /// By the same index: the picture of a stock lamp that is out, gate that is open or switch that is thrown.
    pub switched: BTreeMap<u32, Image>,
    squad: TankArt,
    /// The squad's tank in the colour of each seat, of both palettes.
    painted: Vec<(Color, TankArt)>,
    ally: TankArt,
    enemies: Vec<(EnemyKind, TankArt)>,
}

/// The squad's art with its blue paint changed to `color`. Highlights and shades stay lighter and darker.
pub fn repainted(pixels: &RgbaImage, Color([red, green, blue, _]): Color) -> RgbaImage {
    /// The green channel of `blue-lo`, `blue` and `blue-hi` in `assets/palette.css`.
    const SHADES: [f32; 3] = [104.0, 155.0, 208.0];
    let paint = Vec3::new(red.into(), green.into(), blue.into());
    let mut pixels = pixels.clone();
    for Rgba([red, green, blue, _]) in pixels.pixels_mut() {
        let old = Vec3::new((*red).into(), (*green).into(), (*blue).into());
        let new = if old.y < SHADES[1] {
            paint * (1.0 - 0.3 * (SHADES[1] - old.y) / (SHADES[1] - SHADES[0]))
        } else {
            paint.lerp(Vec3::splat(255.0), 0.45 * (old.y - SHADES[1]) / (SHADES[2] - SHADES[1]))
        };
        // Ink, iron and steel have at most 40 more blue than red, and the paint has over 100 more.
        let is_paint = ((old.z - old.x - 40.0) / 60.0).clamp(0.0, 1.0);
        [*red, *green, *blue] = old.lerp(new, is_paint).to_array().map(|channel| channel as u8);
    }
    pixels
}

impl Art {
    pub fn new(sheets: &Sheets, level: &Level, mut add: impl FnMut(&RgbaImage, Filter) -> Image) -> Self {
        // Either filter draws it alike, but one crisp image selects the slower shaders for all.
        let solid = add(&RgbaImage::from_pixel(1, 1, Rgba([u8::MAX; 4])), Filter::Smooth);
        let pictures = level.scenery.pictures.iter();
        let pictures = pictures
            .map(|picture| add(&picture.pixels, if picture.crisp { Filter::Crisp } else { Filter::Smooth }))
            .collect();
        let [wedge, disc, dash, line, plate] =
            [stamps::wedge, stamps::disc, stamps::dash, stamps::line, stamps::plate]
                .map(|stamp| add(&stamp(), Filter::Smooth));
        let mut paint_tank = |color| {
            let [still, moving, turret] = ["hull_player_0", "hull_player_1", "turret_player"].map(|name| {
                let (pixels, pivot) = &sheets.0[name];
                Piece { image: add(&repainted(pixels, color), Filter::Smooth), pivot: *pivot }
            });
            (color, TankArt { hull: [still, moving], turret })
        };
        let painted =
            [Palette::STANDARD, Palette::COLOR_BLIND].map(|palette| palette.seats.map(&mut paint_tank));
        let mut piece = |name: &str| {
            let (pixels, pivot) = &sheets.0[name];
            Piece { image: add(pixels, Filter::Smooth), pivot: *pivot }
        };
        let names = (0..).zip(&level.scenery.pictures).filter(|(_, picture)| !picture.name.is_empty());
        let states = names.flat_map(|(index, picture)| {
            ["out", "open", "thrown"].map(|state| (index, format!("{}_{state}", picture.name)))
        });
        let switched = states
            .filter(|(_, name)| sheets.0.contains_key(name.as_str()))
            .map(|(index, name)| (index, piece(&name).image))
            .gather();
        let mut tank = |kind: &str| TankArt {
            hull: [0, 1].map(|frame| piece(&format!("hull_{kind}_{frame}"))),
            turret: piece(&format!("turret_{kind}")),
        };
        Self {
            squad: tank("player"),
            painted: painted.into_iter().flatten().collect(),
            ally: tank("ally"),
            enemies: EnemyKind::all().map(|(name, kind)| (kind, tank(name))).collect(),
            stock_crate: piece("crate"),
            seat_marks: super::palette::SEAT_MARKS.map(&mut piece),
            pieces: Pieces::new(piece),
            solid,
            wedge,
            disc,
            dash,
            line,
            plate: Piece { image: plate, pivot: plate.size() / 2.0 },
            switched,
            pictures,
        }
    }

    pub fn tank(&self, team: Team, kind: Option<EnemyKind>) -> &TankArt {
        let of_kind = self.enemies.iter().find(|(other, _)| Some(*other) == kind);
        of_kind.map_or(&self.squad, |(_, art)| if team == Team::Player { &self.ally } else { art })
    }

    /// The squad's tank in the colour of a seat.
    pub fn painted(&self, color: Color) -> &TankArt {
        self.painted.iter().find(|(paint, _)| *paint == color).map_or(&self.squad, |(_, art)| art)
    }

    pub fn pickup(&self, kind: PickupKind) -> Piece {
        match kind {
            PickupKind::Repair => self.pieces.pickup_repair,
            PickupKind::Shield => self.pieces.pickup_shield,
            PickupKind::Radar => self.pieces.pickup_radar,
            PickupKind::Rapid => self.pieces.pickup_rapid,
        }
    }
}
