uniform highp sampler2D source;
uniform highp sampler2D sheet;
uniform highp sampler2D light_map;

// Smooth art and pixel art share one texture and one draw call: the latter snaps to a texel.
// That costs a software renderer a tenth of its time, so each shader is also built without it.
vec4 sample_art(vec2 uv, float sampling) {
#ifdef MIXED
    if (is_on_sheet(sampling)) return texture2D(sheet, uv);
#endif
#ifdef PIXEL_ART
    uv = mix(uv, (floor(uv / texel_size) + 0.5) * texel_size, 1.0 - abs(sampling - 1.0));
#endif
    return texture2D(source, uv);
}

// What the ground is multiplied by. The map's colour is the light, and its alpha is the sight.
vec3 brightness(vec2 uv) {
    vec4 light = texture2D(light_map, uv);
    return (1.0 - darkness + darkness * light.rgb) * (1.0 - dimming + dimming * light.a);
}
