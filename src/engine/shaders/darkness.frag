varying vec2 uv;

void main() {
    gl_FragColor = vec4(brightness(uv), 1.0);
}
