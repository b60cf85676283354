varying vec2 texel;
varying vec3 cut_flat_crisp;

void main() {
    gl_FragColor = sample_atlas(texel, cut_flat_crisp.z);
}
