uniform highp sampler2D source;

// Smooth art and pixel art share one texture and one draw call: the latter snaps to a texel.
// That costs a software renderer a tenth of its time, so each shader is also built without it.
vec4 sample_atlas(vec2 uv, float crisp) {
#ifdef PIXEL_ART
    uv = mix(uv, (floor(uv / texel_size) + 0.5) * texel_size, crisp);
#endif
    return texture2D(source, uv);
}
