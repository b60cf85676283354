attribute vec2 corner;
attribute vec4 axes;
attribute vec2 origin;
attribute vec4 texel_axes;
attribute vec2 texel_origin;
attribute vec4 points;
attribute vec3 sizes;
attribute vec4 texels;
attribute vec4 tint;
attribute vec2 options;

varying vec4 pixel_texel;
varying vec4 to_texel;
varying vec4 ends;
varying vec4 bounds;
varying vec4 color;
varying vec3 width_glow_limit;
varying float mode;
varying float sampling;

void main() {
    vec2 pixel = origin + axes.xy * corner.x + axes.zw * corner.y;
    gl_Position = vec4((pixel / screen_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    pixel_texel = vec4(pixel, texel_origin + texel_axes.xy * pixel.x + texel_axes.zw * pixel.y);
    to_texel = texel_axes;
    ends = points;
    bounds = texels;
    color = vec4(tint.rgb * tint.a / 255.0, tint.a) / 255.0;
    width_glow_limit = sizes;
    mode = options.x;
    sampling = options.y;
}
