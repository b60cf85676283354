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
    uv = mix(uv, (floor(uv / texel_size) + 0.5) * texel_size, max(1.0 - abs(sampling - 1.0), 0.0));
#endif
    return texture2D(source, uv);
}

float strongest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

// What a pixel is multiplied by. The light map's colour is the light, and its alpha is the sight.
vec3 brightness(vec4 light) {
    // A light takes the place of the dark's tint, so that a warm lamp is warm on a blue night.
    vec3 ambient = mix(unlit, vec3(1.0 - darkness), strongest(light.rgb));
    return min(ambient + darkness * light.rgb, 1.0) * mix(unseen, vec3(1.0), light.a);
}
