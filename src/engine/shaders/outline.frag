varying vec4 pixel_texel;
varying vec4 to_texel;
varying vec4 ends;
varying vec4 bounds;
varying vec4 color;
varying vec3 width_glow_limit;
varying float mode;
varying float sampling;

const float WIPE = 0.0, BODY = 1.0, OFFSET = 2.0, SCALED = 3.0;
const float GLOW_STRENGTH = 0.6;

bool mode_is(float wanted) {
    return abs(mode - wanted) < 0.5;
}

// The sprite's alpha so many screen pixels away. Beyond its place in the atlas there is nothing.
float alpha_at(vec2 shift) {
    vec2 texel = pixel_texel.zw + to_texel.xy * shift.x + to_texel.zw * shift.y;
    vec2 inside = step(bounds.xy, texel) * step(texel, bounds.zw);
    return sample_art(texel * (is_on_sheet(sampling) ? sheet_texel_size : texel_size), sampling).a * inside.x * inside.y;
}

// The sprite's own alpha, and the greatest at `shift` and at that turned by each 45° for so many
// copies. A limit far above 8 keeps it a real loop: unrolled, a software renderer would run all of
// it for every stroke.
vec2 own_and_strongest(vec2 shift, float copies) {
    vec2 alphas = vec2(0.0);
    for (float copy = 0.0; copy < 100.0; copy++) {
        float is_copy = min(copy, 1.0);
        alphas = max(alphas, alpha_at(shift * is_copy) * vec2(1.0 - is_copy, is_copy));
        if (copy >= copies) break;
        shift = mix(shift, vec2(shift.x - shift.y, shift.x + shift.y) * sqrt(0.5), is_copy);
    }
    return alphas;
}

float distance_to_edge(vec2 pixel, vec2 from, vec2 to) {
    vec2 edge = to - from;
    float along = dot(pixel - from, edge) / max(dot(edge, edge), 1e-4);
    return distance(pixel, from + edge * clamp(along, 0.0, 1.0));
}

void main() {
    vec2 pixel = pixel_texel.xy;
    float width = width_glow_limit.x, glow = width_glow_limit.y, limit = width_glow_limit.z;
    vec2 shift = mode_is(SCALED) ? ends.xy + (pixel - ends.xy) / ends.zw - pixel : vec2(width, 0.0);
    vec2 alphas = own_and_strongest(shift, mode_is(OFFSET) ? 8.0 : float(mode_is(SCALED)));
    float own = alphas.x, strength = alphas.y;
    if (mode_is(BODY)) {
        if (own < limit) discard;
    } else if (mode_is(OFFSET) || mode_is(SCALED)) {
        if (strength < limit) discard;
    } else if (!mode_is(WIPE)) {
        float away = distance_to_edge(pixel, ends.xy, ends.zw);
        if (away > limit) discard;
        float fade = clamp((width + glow - away) / max(glow, 1e-4), 0.0, 1.0);
        strength = max(clamp(width + 0.5 - away, 0.0, 1.0), min(glow, GLOW_STRENGTH) * fade * fade);
    }
    // The line goes under the sprite's own soft edge.
    gl_FragColor = color * strength * (1.0 - own);
}
