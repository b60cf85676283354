uniform highp sampler2D source;

// Smooth art and pixel art share one texture and one draw call: the latter snaps to a texel.
vec4 sample_atlas(vec2 texel, float crisp) {
    return texture2D(source, mix(texel, floor(texel) + 0.5, crisp) * texel_size);
}
