//! The engine's closed types: a new field or variant would stop these from compiling.

use hulldown::engine::glam::{Affine2, UVec2, Vec2};
use hulldown::engine::{Camera, Color, Effects, Filter, Image, Outline, OutlineStyle, Shadow, Sprite, Thing};

#[allow(dead_code, reason = "an image needs a window, and that it compiles is the test")]
fn sprite(image: Image) -> Sprite {
    Sprite { image, transform: Affine2::IDENTITY, tint: Color([1, 2, 3, 4]), flat: 0 }
}

#[allow(dead_code, reason = "that it compiles is the test")]
fn matches(style: OutlineStyle, filter: Filter) -> f32 {
    match (style, filter) {
        (OutlineStyle::Hull { glow }, _) => glow,
        (
            OutlineStyle::Offset | OutlineStyle::Scaled | OutlineStyle::Contour,
            Filter::Smooth | Filter::Crisp,
        ) => 0.0,
    }
}

#[test]
fn full_literals_mean_what_they_did() {
    let plain = Thing {
        foot: 3.0,
        cover: false,
        translucent: false,
        ghost: false,
        silhouette: None,
        outline: None,
        shadow: None,
    };
    assert_eq!(Thing::at(3.0), plain);
    let outline = Some(Outline { style: OutlineStyle::Offset, color: Color::WHITE, width: 2.0 });
    let shadow = Some(Shadow { offset: Vec2::ONE, lean: Vec2::X });
    assert_ne!(Thing { outline, shadow, ..plain }, plain);

    let effects = Effects {
        silhouettes: true,
        outlines: true,
        shadows: true,
        reflections: true,
        ink: false,
        edges: false,
    };
    assert_eq!(Effects::default(), effects);

    let size = UVec2::new(64, 32);
    let camera = Camera { centre: Vec2::new(32.0, 16.0), zoom: 1.0, rotation: 0.0, size };
    assert_eq!(Camera::new(size).to_screen(), camera.to_screen());
}
