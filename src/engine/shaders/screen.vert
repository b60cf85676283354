attribute vec2 corner;

varying vec2 uv;
varying vec2 kept_uv;

void main() {
    uv = screen_to_uv_origin + screen_to_uv.xy * corner.x + screen_to_uv.zw * corner.y;
    kept_uv = screen_to_kept.xy + screen_to_kept.zw * corner;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
