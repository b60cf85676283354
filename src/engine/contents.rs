//! What a frame holds, read back out, so that the benchmark can give its baseline the same scene,
//! and what the tests need to know of a renderer.

use super::frame::Surface;
use super::{Details, Eye, Frame, Image, Light, Renderer, Sprite, Thing};
use glam::Vec2;
use std::ops::Range;

/// One call that added to a [`Frame`].
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each is named for its call")]
pub enum Item {
    Ground(Sprite),
    Water(Sprite),
    Decal(Sprite),
    Marking(Sprite),
    Thing(Thing, Range<usize>),
    ThingWith(Thing, Box<Details>, Range<usize>),
    Overlay(Sprite),
    Light(Light),
    Eye(Eye),
    Wall(Vec<Vec2>),
    Hedge(Vec<Vec2>),
}

/// In the order in which they are drawn, but for the sorting of things, and the things' parts.
pub fn items(frame: &Frame) -> (Vec<Item>, Vec<Sprite>) {
    let ground = frame.ground.iter().map(|(sprite, surface)| match surface {
        Surface::Land => Item::Ground(*sprite),
        Surface::Water => Item::Water(*sprite),
    });
    let things = frame.things.iter().map(|entry| match frame.details(entry) {
        &Details::NONE => Item::Thing(entry.thing, entry.span()),
        details => Item::ThingWith(entry.thing, Box::new(*details), entry.span()),
    });
    let items = ground
        .chain(frame.decals.iter().copied().map(Item::Decal))
        .chain(frame.markings.iter().copied().map(Item::Marking))
        .chain(things)
        .chain(frame.overlay.iter().copied().map(Item::Overlay))
        .chain(frame.lights.iter().copied().map(Item::Light))
        .chain(frame.eyes.iter().copied().map(Item::Eye))
        .chain(frame.walls.iter().map(|corners| Item::Wall(corners.to_vec())))
        .chain(frame.hedges.iter().map(|corners| Item::Hedge(corners.to_vec())));
    (items.collect(), frame.parts.clone())
}

/// An image's texels, premultiplied.
pub fn texels(renderer: &Renderer, image: Image) -> &[[u8; 4]] {
    renderer.atlas.texels(image)
}

/// How many pixels of ground the last frame drew afresh. The rest were kept from earlier frames.
pub fn ground_redrawn(Renderer { gpu, prepared, .. }: &Renderer) -> usize {
    if gpu.uses_kept_ground(prepared) {
        prepared.kept.stale_pixels()
    } else {
        prepared.camera.size.element_product() as usize
    }
}

/// The size of the kept ground's textures: for each pixel, four bytes of colour and four of depth and stencil.
pub fn kept_bytes(renderer: &Renderer) -> usize {
    8 * renderer.gpu.kept_ground.size.element_product() as usize
}
