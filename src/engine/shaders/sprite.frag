varying vec2 uv;
varying vec4 color;
varying vec3 cut_flat_crisp;

void main() {
    vec4 art = sample_atlas(uv, cut_flat_crisp.z);
    // A discarded texel leaves the depth and the stencil alone: this gives both the sprite's shape.
    if (art.a < cut_flat_crisp.x) discard;
    gl_FragColor = mix(art, art.aaaa, cut_flat_crisp.y) * color;
}
