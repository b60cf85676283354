varying vec2 uv;
varying vec4 color;
varying float least_alpha;
varying float flatness;
varying float sampling;

#ifdef LIT
varying vec2 ground;
varying vec4 ground_limits;
varying float glow;
#endif

#ifdef FLATTEN
varying vec4 inside_cell;
#endif

void main() {
    vec4 art = sample_art(uv, sampling);
    // A discarded texel leaves the depth and the stencil alone: this gives both the sprite's shape.
    if (art.a < least_alpha) discard;
#ifdef FLATTEN
    if (any(lessThan(inside_cell, vec4(0.0)))) discard;
#endif
    vec4 painted = mix(art, art.aaaa, flatness) * color;
#ifdef LIT
    // Below the top of a block is its footprint, and below its face is the ground at its foot.
    painted.rgb *= max(brightness(clamp(ground, ground_limits.xy, ground_limits.zw)), glow);
#endif
    gl_FragColor = painted;
}
