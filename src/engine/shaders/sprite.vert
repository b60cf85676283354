attribute vec2 corner;
attribute vec4 axes;
attribute vec3 origin_depth;
attribute vec4 texels;
attribute vec4 tint;
attribute vec4 options;

varying vec2 uv;
varying vec4 color;
varying vec3 cut_flat_crisp;

void main() {
    vec2 world = origin_depth.xy + axes.xy * corner.x + axes.zw * corner.y;
    vec2 from_centre = world - camera_centre;
    vec2 clip = to_clip.xy * from_centre.x + to_clip.zw * from_centre.y;
    gl_Position = vec4(clip, origin_depth.z * 2.0 - 1.0, 1.0);
    uv = mix(texels.xy, texels.zw, corner) * texel_size;
    color = vec4(tint.rgb * tint.a / 255.0, tint.a) / 255.0;
    cut_flat_crisp = vec3((options.x - 0.5) / 255.0, options.y / 255.0, options.z);
}
