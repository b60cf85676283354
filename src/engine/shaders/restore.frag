varying vec2 uv;
varying vec2 kept_uv;

void main() {
    // The kept ground wraps round.
    gl_FragColor = texture2D(source, fract(kept_uv));
#ifdef LIT
    gl_FragColor *= texture2D(light_map, uv);
#endif
}
