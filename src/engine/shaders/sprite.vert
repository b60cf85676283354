attribute vec2 corner;
attribute vec4 axes;
attribute vec3 origin_depth;
attribute vec4 texels;
attribute vec4 tint;
attribute vec4 options;

varying vec2 uv;
varying vec4 color;
varying float least_alpha;
varying float flatness;
varying float sampling;

#ifdef LIT
attribute vec4 footing;
attribute vec2 height_glow;
varying vec2 ground;
varying vec4 ground_limits;
varying float glow;
#endif

#ifdef FLATTEN
attribute vec4 cell;
varying vec4 inside_cell;
#endif

void main() {
    vec2 world = origin_depth.xy + axes.xy * corner.x + axes.zw * corner.y;
    gl_Position = vec4(world_to_clip(world), origin_depth.z * 2.0 - 1.0, 1.0);
    least_alpha = (options.x - 0.5) / 255.0;
    flatness = options.y / 255.0;
    sampling = options.z;
    uv = mix(texels.xy, texels.zw, corner) * (is_on_sheet(sampling) ? sheet_texel_size : texel_size);
    color = vec4(tint.rgb * tint.a / 255.0, tint.a) / 255.0;
#ifdef LIT
    ground = (world + vec2(0.0, height_glow.x) - light_map_origin) * light_map_scale;
    ground_limits = (footing - light_map_origin.xyxy) * light_map_scale.xyxy;
    glow = height_glow.y;
#endif
#ifdef FLATTEN
    inside_cell = vec4(world - cell.xy, cell.zw - world);
#endif
}
