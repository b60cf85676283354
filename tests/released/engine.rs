//! The engine's public names, and its closed types, which a new field or variant would break.

use hulldown::engine::glam::{Affine2, IVec2, UVec2, Vec2};
use hulldown::engine::{
    AutoResolution, Buffer, Camera, Color, Counters, Destination, Details, Effects, Error, Eye, Filter,
    Frame, Gl, Image, Light, Outline, OutlineStyle, PassReport, Renderer, Shadow, Sprite, Thing,
};
use macroquad::camera::Camera2D;
use miniquad::RenderPass;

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

#[allow(dead_code, reason = "a renderer needs a window, and that it compiles is the test")]
fn every_name_of_35eeb3d(gl: &mut Gl, pass: RenderPass, camera: &Camera2D) -> Result<(), Error> {
    let mut renderer: Renderer = Renderer::new(gl).or(Renderer::for_macroquad())?;
    let image: Image = renderer.add_image(1_u32, 1_u32, &[0_u8; 4], Filter::Smooth);
    let part: Image = renderer.part_of(image, UVec2::ZERO, UVec2::ONE);
    let _: Image = renderer.add_macroquad_image(&macroquad::texture::Image::empty(), Filter::Crisp);
    renderer.update_image(image, &[0; 4]);
    renderer.remove_image(part);
    renderer.clear_images();

    let color: Color = Color::rgb(1, 2, 3).faded(0.5);
    let at: Vec2 = image.size();
    let sprite: Sprite = Sprite::new(image, at).rotated(1.0).scaled(at).tinted(macroquad::color::RED.into());
    let mut frame = Frame::default();
    frame.begin(Camera::from(camera));
    (frame.camera, frame.effects) = (Camera::default(), Effects::NONE);
    [frame.background, frame.shadow_color, frame.reflection_tint, frame.ink_color] = [Color::BLACK; 4];
    [frame.ink_width, frame.darkness, frame.dimming, frame.penumbra, frame.resolution] = [0.5_f32; 5];
    for add in [Frame::ground, Frame::water, Frame::decal, Frame::roof, Frame::overlay] {
        add(&mut frame, sprite);
    }
    let details = Details::NONE.second_tone(1_usize, color).silhouette_only(true).standing_at(at);
    frame.thing(Thing::at(0.0), &[sprite]);
    frame.thing_with(Thing::at(0.0), details.standing_on(at, at).glowing(), &[sprite]);
    let (light, eye) =
        (Light::new(at, 1.0).colored(color).cone(0.0, 1.0), Eye::new(at, 1.0).through_hedges(1.0));
    let _: (Vec2, f32, Color, f32, f32) = (light.at, light.radius, light.color, light.direction, light.width);
    let _: (Vec2, f32, f32) = (eye.at, eye.range, eye.through_hedges);
    frame.light(light);
    frame.eye(eye);
    frame.wall(&[at]);
    frame.hedge(&[at]);

    renderer.render(gl, &frame);
    renderer.render_to(gl, &frame, Destination::texture(pass).viewport(IVec2::ZERO, UVec2::ONE).over());
    renderer.render_in_macroquad(&frame, Destination::from(camera));
    renderer.prepare(&frame);
    renderer.draw(gl);
    renderer.draw_to(gl, Destination::WINDOW);
    let Counters { draw_calls, instances, atlas_pages, .. } = renderer.counters();
    let _: [usize; 3] = [draw_calls, instances, atlas_pages];
    for PassReport { name, purpose, state, instances, .. } in renderer.passes() {
        let _: (&str, [String; 3], usize) = (purpose, state, instances);
        let _: [Vec<u8>; 3] = [Buffer::Color, Buffer::Depth, Buffer::Stencil]
            .map(|buffer| renderer.capture(gl, buffer, Some(name)));
    }
    let _: f32 = AutoResolution::default().update(0.1, 0.5);
    let _ = [Error::OldDriver(String::new()), Error::NoStencil, Error::Shader(String::new())];
    Ok(())
}
