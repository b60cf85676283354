varying vec2 uv;

vec4 light_at(float x, float y) {
    return texture2D(light_map, uv + vec2(x, y) * texel_size);
}

void main() {
    vec4 light = light_at(0.0, 0.0);
#ifdef SEAL
    // Whichever way a wall runs, one of the four diagonal neighbours is outside it.
    light = min(light, min(light_at(-1.0, -1.0), light_at(1.0, -1.0)));
    light = min(light, min(light_at(-1.0, 1.0), light_at(1.0, 1.0)));
#endif
    gl_FragColor = vec4(brightness(light), 1.0);
}
