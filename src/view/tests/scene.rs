//! Small maps, and the frames that a player would be shown of them.

use crate::engine::contents::{Item, items};
use crate::engine::{Camera, Color, Frame, Image, Sprite};
use crate::level::Level;
use crate::share::Bundle;
use crate::sim::{Difficulty, Event, Input, Sim};
use crate::view::art::Art;
use crate::view::{Sheets, Stage, Viewpoint};
use glam::{Vec2, uvec2, vec2};
use std::rc::Rc;
use std::sync::LazyLock;

pub type Properties<'a> = &'a [(&'a str, &'a str)];

fn properties(list: Properties) -> String {
    let list = list.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!("<properties>{}</properties>", list.collect::<String>())
}

/// A map of 20 by 12 tiles, each 128 pixels wide. Tile 1 is the stock crate, 101 on are devices, and 201 on are surfaces.
pub fn level(settings: Properties, objects: &[String]) -> Level {
    let objects =
        objects.iter().zip(1..).map(|(object, id)| format!(r#"<object id="{id}" {object}</object>"#));
    let map = format!(
        r#"<map orientation="orthogonal" width="20" height="12" tilewidth="128" tileheight="128">{}
        <tileset firstgid="1" source="tilesets/things.tsx"/><tileset firstgid="101" source="tilesets/devices.tsx"/>
        <tileset firstgid="201" source="tilesets/surfaces.tsx"/><objectgroup>{}</objectgroup></map>"#,
        properties(settings),
        objects.collect::<String>()
    );
    let mut files = Bundle::default();
    files.insert("yard.tmx", map.into_bytes()).unwrap();
    files.load("yard.tmx").level.unwrap()
}

/// At that place in tiles, and turned by so many degrees.
pub fn point(class: &str, [x, y]: [f32; 2], turn: i32, own: Properties) -> String {
    format!(r#"type="{class}" x="{}" y="{}" rotation="{turn}">{}"#, x * 128.0, y * 128.0, properties(own))
}

/// A bare rectangle: its left, top, width and height in tiles.
pub fn area(class: &str, place: [u32; 4], own: Properties) -> String {
    let [x, y, width, height] = place.map(|tiles| tiles * 128);
    format!(r#"type="{class}" x="{x}" y="{y}" width="{width}" height="{height}">{}"#, properties(own))
}

/// A tile of one cell, with its anchor at that place.
pub fn tile(gid: u32, [x, y]: [u32; 2], own: Properties) -> String {
    format!(r#"gid="{gid}" x="{}" y="{}" width="128" height="128">{}"#, x * 128, y * 128, properties(own))
}

/// It outlasts any test.
pub fn player(x: f32, y: f32) -> String {
    point("player", [x, y], 0, &[("hp", "99")])
}

/// In tiles.
pub fn middle(sprite: &Sprite) -> Vec2 {
    sprite.transform.transform_point2(Vec2::splat(0.5)) / 128.0
}

pub struct Scene {
    pub sim: Sim,
    pub(in crate::view) stage: Stage,
}

impl Scene {
    pub fn new(settings: Properties, objects: &[String]) -> Self {
        static SHEETS: LazyLock<Sheets> = LazyLock::new(Sheets::load);
        let (level, mut count) = (Rc::new(level(settings, objects)), 0);
        let sim = Sim::new(&level, 0, Difficulty::Normal);
        let stage = Stage::with_images(level, &SHEETS, |pixels, _| {
            count += 1;
            Image::numbered(count, pixels.width(), pixels.height())
        });
        Self { sim, stage }
    }

    pub(in crate::view) fn art(&self) -> &Art {
        &self.stage.art
    }

    pub fn tick(&mut self, input: Input) {
        self.sim.tick(&[input]);
        self.stage.tick(&self.sim);
    }

    pub fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick(Input::default()));
    }

    pub fn until(&mut self, input: Input, is_awaited: impl Fn(&Event) -> bool) {
        for _ in 0..1200 {
            self.tick(input);
            if self.sim.events().iter().any(&is_awaited) {
                return;
            }
        }
        panic!("it never happened");
    }

    /// The whole map, as it is in play.
    pub fn picture(&mut self) -> Picture {
        let camera = Camera { centre: vec2(1280.0, 768.0), zoom: 0.25, rotation: 0.0, size: uvec2(640, 384) };
        let viewpoint = Viewpoint { live: true, sight: true, footprints: true, ..Viewpoint::still(camera) };
        let mut frame = Frame::default();
        self.stage.describe(&self.sim, &viewpoint, &mut frame);
        let (items, parts) = items(&frame);
        Picture { items, parts }
    }
}

#[derive(Debug)]
pub struct Picture {
    pub items: Vec<Item>,
    /// Of all things.
    pub parts: Vec<Sprite>,
}

impl Picture {
    pub fn sprites(&self) -> impl Iterator<Item = &Sprite> {
        let flat = self.items.iter().filter_map(|item| match item {
            Item::Ground(sprite) | Item::Water(sprite) | Item::Decal(sprite) => Some(sprite),
            Item::Marking(sprite) | Item::Overlay(sprite) => Some(sprite),
            _ => None,
        });
        flat.chain(&self.parts)
    }

    /// Each place where an image is drawn, in tiles.
    pub fn places_of(&self, image: Image) -> Vec<Vec2> {
        self.sprites().filter(|sprite| sprite.image == image).map(middle).collect()
    }

    /// Each place where it is drawn in that colour and over everything, so that no cover hides it.
    pub fn marks(&self, image: Image, color: Color) -> Vec<Vec2> {
        let mark = |item: &Item| match item {
            Item::Overlay(sprite) if (sprite.image, sprite.tint) == (image, color) => Some(middle(sprite)),
            _ => None,
        };
        self.items.iter().filter_map(mark).collect()
    }
}
