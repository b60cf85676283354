attribute vec2 corner;
attribute vec4 axes;
attribute vec2 origin;

varying vec2 uv;

void main() {
    vec2 world = origin + axes.xy * corner.x + axes.zw * corner.y;
    gl_Position = vec4(world_to_clip(world), 0.0, 1.0);
    uv = (world - light_map_origin) * light_map_scale;
}
