varying vec2 uv;

void main() {
    gl_FragColor = vec4(vec3(1.0 - texture2D(source, uv).r), 1.0);
}
