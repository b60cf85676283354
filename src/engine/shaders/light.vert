attribute vec2 corner;
attribute vec4 near_corners;
attribute vec4 far_corners;
attribute vec4 fins;
attribute vec4 cone;
attribute vec4 centre_radius_fade;
attribute vec4 sides_penumbra;
attribute vec4 tint;

// From the light, in radii.
varying vec2 offset;
varying vec4 cone_edge;
varying vec4 color;
varying vec4 own_fin_other_fin;
varying float penumbra;
varying float fade;
varying float is_shadow;

// How far a point is beside a shadow's edge, and along it. With no fin, it is far beside.
vec2 beside_and_along(vec2 point, vec2 start, float side) {
    if (side == 0.0) return vec2(1e4, 0.0);
    vec2 ray = normalize(start);
    return vec2(dot(point, vec2(-ray.y, ray.x)) * side, dot(point - start, ray));
}

void main() {
    // No `mix`: quads that share a corner must give it the very same bits, or light leaks between.
    vec4 pair = corner.y < 0.5 ? near_corners : far_corners;
    vec2 point = corner.x < 0.5 ? pair.xy : pair.zw;
    gl_Position = vec4(world_to_clip(centre_radius_fade.xy + point), 0.0, 1.0);
    offset = point / centre_radius_fade.z;
    cone_edge = cone;
    own_fin_other_fin = vec4(
        beside_and_along(point, fins.xy, sides_penumbra.x),
        beside_and_along(point, fins.zw, sides_penumbra.y)
    );
    penumbra = sides_penumbra.z;
    is_shadow = sides_penumbra.w;
    fade = centre_radius_fade.w;
    color = tint / 255.0;
}
