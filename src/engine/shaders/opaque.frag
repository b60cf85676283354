varying vec2 uv;
varying vec3 cut_flat_crisp;

void main() {
    gl_FragColor = sample_atlas(uv, cut_flat_crisp.z);
}
