varying vec2 uv;

// How much deeper a neighbour is, capped at one step so that every line is equally dark.
float rise(float x, float y, float here) {
    vec2 neighbour = uv + vec2(x, y) * line_width / screen_size;
    float steps = (texture2D(source, neighbour).r - here) / depth_step;
    return sign(steps) * step(0.75, abs(steps));
}

void main() {
    float here = texture2D(source, uv).r;
    float diagonal = rise(1.0, 1.0, here) - rise(-1.0, -1.0, here);
    float other_diagonal = rise(1.0, -1.0, here) - rise(-1.0, 1.0, here);
    vec2 sobel = vec2(
        diagonal + other_diagonal + 2.0 * (rise(1.0, 0.0, here) - rise(-1.0, 0.0, here)),
        diagonal - other_diagonal + 2.0 * (rise(0.0, 1.0, here) - rise(0.0, -1.0, here))
    );
    gl_FragColor = paint * min(length(sobel) / 4.0, 1.0);
}
