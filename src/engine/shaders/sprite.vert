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
attribute vec4 axis_lift;
attribute vec4 face;
attribute float least_light;
varying vec4 ground_face_front;
varying vec4 ground_limits;
varying vec3 axis_glow;
#endif

#ifdef IN_CELL
attribute vec4 cell;
varying vec4 inside_cell;
#endif

#ifdef FLATTEN
attribute float keeps_lines;
varying float lines;
#endif

#ifdef KEPT
// The corner, moved in as far as the quad can shrink and still cover the cell. This only saves fill.
vec2 within_cell(vec2 corner) {
    mat2 to_unit = mat2(axes.w, -axes.y, -axes.z, axes.x) / (axes.x * axes.w - axes.y * axes.z);
    vec2 middle = to_unit * ((cell.xy + cell.zw) / 2.0 - origin_depth.xy);
    vec2 reach = (cell.zw - cell.xy) / 2.0 + 0.25;
    reach = abs(to_unit[0]) * reach.x + abs(to_unit[1]) * reach.y;
    return clamp(middle + reach * (corner * 2.0 - 1.0), 0.0, 1.0);
}
#endif

void main() {
#ifdef KEPT
    vec2 unit = within_cell(corner);
#else
    vec2 unit = corner;
#endif
    vec2 world = origin_depth.xy + axes.xy * unit.x + axes.zw * unit.y;
    gl_Position = vec4(world_to_clip(world), origin_depth.z * 2.0 - 1.0, 1.0);
    least_alpha = (options.x - 0.5) / 255.0;
    flatness = options.y / 255.0;
    sampling = options.z;
    uv = mix(texels.xy, texels.zw, unit) * (is_on_sheet(sampling) ? sheet_texel_size : texel_size);
    color = vec4(tint.rgb * tint.a / 255.0, tint.a) / 255.0;
#ifdef LIT
    // `prepare/footing.rs` explains these.
    vec2 axis = axis_lift.xy, below = world + axis_lift.zw - light_map_origin;
    vec2 ground = vec2(dot(below, axis), dot(below, vec2(-axis.y, axis.x)));
    ground_face_front = vec4(ground, dot(below, face.xy) - face.z, face.w);
    ground_limits = footing;
    axis_glow = vec3(axis, least_light);
#endif
#ifdef IN_CELL
    inside_cell = vec4(world - cell.xy, cell.zw - world);
#endif
#ifdef FLATTEN
    lines = keeps_lines;
#endif
}
