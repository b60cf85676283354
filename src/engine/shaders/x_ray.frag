varying vec2 uv;
varying vec4 color;
varying float least_alpha;
varying float flatness;
varying float sampling;

// As `X_RAY_FILL` and `RIM_STEPS` in prepare/silhouettes.rs.
const float FILL = 0.6;
const float RIM_STEPS = 8.0;

void main() {
    vec4 art = sample_art(uv, sampling);
    if (art.a < least_alpha) discard;
    bool is_x_ray = sampling > 2.5;

    // The least alpha one rim's width away, in eight directions. The loop is written so that it is
    // not unrolled: a software renderer then skips it for flat and discarded pixels.
    float inner = art.a, turns = is_x_ray && art.a >= least_alpha ? 8.0 : 0.0;
    vec2 shift = vec2(flatness * 255.0 / RIM_STEPS, 0.0);
    for (float turn = 1.0; turn < 100.0; turn++) {
        inner = min(inner, texture2D(sheet, uv + shift * sheet_texel_size).a);
        if (turn >= turns) break;
        shift = vec2(shift.x - shift.y, shift.x + shift.y) * sqrt(0.5);
    }

    // An X-ray's tint is the colour of its rim. The colours of its fill are on the sheet.
    vec4 x_ray = color * (art.a - inner) + art / art.a * (inner * FILL * color.a);
    gl_FragColor = is_x_ray ? x_ray : mix(art, art.aaaa, flatness) * color;
}
