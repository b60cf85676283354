//! A sprite that shows through cover, and wears an outline. Move the mouse.

use hulldown::engine::{
    Camera, Color, Destination, Filter, Frame, Outline, OutlineStyle, Renderer, Sprite, Thing,
};
use macroquad::prelude::{mouse_position, next_frame, screen_height, screen_width, vec2};

#[macroquad::main("Silhouette")]
async fn main() {
    let mut renderer = Renderer::for_macroquad().expect("a driver with a stencil buffer");

    let disc = (0..96 * 96).flat_map(|n| {
        let from_middle = vec2((n % 96) as f32, (n / 96) as f32).distance(vec2(47.5, 47.5));
        [70, 150, 240, ((46.0 - from_middle) * 255.0) as u8]
    });
    let hero = renderer.add_image(96, 96, &disc.collect::<Vec<_>>(), Filter::Smooth);
    let wall = renderer.add_image(200, 240, &[190, 140, 80, 255].repeat(200 * 240), Filter::Smooth);

    let mut frame = Frame::default();
    frame.background = Color::rgb(60, 90, 70);
    loop {
        let screen = vec2(screen_width(), screen_height());
        frame.begin(Camera::new(screen.as_uvec2()));

        let middle = screen / 2.0;
        frame.thing(Thing { cover: true, ..Thing::at(middle.y + 120.0) }, &[Sprite::new(wall, middle)]);

        let place = if mouse_position() == (0.0, 0.0) { middle - 90.0 } else { mouse_position().into() };
        let thing = Thing {
            silhouette: Some(Color::rgb(30, 60, 140)),
            outline: Some(Outline { style: OutlineStyle::Offset, color: Color::WHITE, width: 3.0 }),
            ..Thing::at(place.y + 46.0)
        };
        frame.thing(thing, &[Sprite::new(hero, place)]);

        renderer.render_in_macroquad(&frame, Destination::WINDOW);
        next_frame().await;
    }
}
