//! The four outline styles side by side, thin and wide, on a turning star with a hole in it.

use hulldown::engine::{
    Camera, Color, Destination, Filter, Frame, Outline, OutlineStyle, Renderer, Sprite, Thing,
};
use macroquad::prelude::{Vec2, WHITE, draw_text, get_time, next_frame, screen_height, screen_width, vec2};

const STYLES: [(&str, OutlineStyle); 4] = [
    ("offset", OutlineStyle::Offset),
    ("scaled", OutlineStyle::Scaled),
    ("hull, with glow", OutlineStyle::Hull { glow: 16.0 }),
    ("contour alone", OutlineStyle::Contour),
];

fn star(index: u32) -> [u8; 4] {
    let point = vec2((index % 144) as f32, (index / 144) as f32) - 71.5;
    let mut beyond =
        [0, 1, 2, 3, 4].map(|side| Vec2::from_angle(side as f32 * 72f32.to_radians()).dot(point) - 21.0);
    beyond.sort_by(f32::total_cmp);
    let inside = (-beyond[3]).min(point.length() - 16.0);
    [70, 150, 240, ((inside + 0.5) * 255.0) as u8]
}

#[macroquad::main("Outlines")]
async fn main() {
    let mut renderer = Renderer::for_macroquad().expect("a driver with a stencil buffer");
    let star =
        renderer.add_image(144, 144, &(0..144 * 144).flat_map(star).collect::<Vec<_>>(), Filter::Smooth);

    let mut frame = Frame::default();
    frame.background = Color::rgb(34, 40, 56);
    loop {
        let screen = vec2(screen_width(), screen_height());
        frame.begin(Camera::new(screen.as_uvec2()));
        for (column, (_, style)) in STYLES.into_iter().enumerate() {
            let x = (column as f32 + 0.5) / 4.0 * screen.x;
            for (y, width) in [(0.35, 3.0), (0.72, 11.0)] {
                let outline = Some(Outline { style, color: Color::rgb(255, 220, 90), width });
                let thing = Thing { outline, ghost: style == OutlineStyle::Contour, ..Thing::at(0.0) };
                frame.thing(
                    thing,
                    &[Sprite::new(star, vec2(x, y * screen.y)).rotated(get_time() as f32 / 3.0)],
                );
            }
        }
        renderer.render_in_macroquad(&frame, Destination::WINDOW);
        for (column, (name, _)) in STYLES.into_iter().enumerate() {
            draw_text(
                name,
                (column as f32 + 0.5) / 4.0 * screen.x - name.len() as f32 * 5.0,
                60.0,
                24.0,
                WHITE,
            );
        }
        next_frame().await;
    }
}
