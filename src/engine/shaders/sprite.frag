varying vec2 uv;
varying vec4 color;
varying float least_alpha;
varying float flatness;
varying float sampling;

#ifdef LIT
varying vec4 ground_face_front;
varying vec4 ground_limits;
varying vec3 axis_glow;

// The top of a block reads the light map in its footprint, and its face reads it just in front.
vec4 light_below() {
    vec2 ground = clamp(ground_face_front.xy, ground_limits.xy, ground_limits.zw);
    ground.y = mix(ground.y, ground_face_front.w, clamp(ground_face_front.z, 0.0, 1.0));
    vec2 point = axis_glow.xy * ground.x + vec2(-axis_glow.y, axis_glow.x) * ground.y;
    return texture2D(light_map, min(point * light_map_scale, light_map_end));
}
#endif

#ifdef IN_CELL
varying vec4 inside_cell;
#endif

#ifdef FLATTEN
varying float lines;
#endif

void main() {
    vec4 art = sample_art(uv, sampling);
    // A discarded texel leaves the depth and the stencil alone: this gives both the sprite's shape.
    if (art.a < least_alpha) discard;
#ifdef IN_CELL
    if (any(lessThan(inside_cell, vec4(0.0)))) discard;
#endif
#ifdef FLATTEN
    // For an X-ray, only how light or dark the art is counts.
    art.rgb = mix(art.rgb, vec3(strongest(art.rgb)), lines);
#endif
    vec4 painted = mix(art, art.aaaa, flatness) * color;
#ifdef LIT
    painted.rgb *= max(brightness(light_below()), axis_glow.z);
#endif
    gl_FragColor = painted;
}
