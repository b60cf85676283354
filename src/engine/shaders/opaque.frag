varying vec2 uv;
varying float sampling;

void main() {
    gl_FragColor = sample_art(uv, sampling);
}
