varying vec2 uv;

void main() {
    gl_FragColor = texture2D(source, uv);
}
