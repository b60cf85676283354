varying vec2 offset;
varying vec4 cone_edge;
varying vec4 color;
varying vec4 own_fin_other_fin;
varying float penumbra;
varying float fade;
varying float is_shadow;

// As `PENUMBRA_SPREAD` in prepare/lights.rs.
const float PENUMBRA_SPREAD = 0.03;

// The stencil's edge is hard. A fin beside it brings the light back gently, and tapers to its start.
float past_fin(vec2 beside_along) {
    float along = max(beside_along.y, 0.0);
    float width = min(penumbra + PENUMBRA_SPREAD * along, 0.25 * penumbra + 0.4 * along);
    return (beside_along.x - min(beside_along.y, 0.0)) / width;
}

void main() {
    float away = dot(offset, offset);
    float within = clamp((1.0 - away) * fade, 0.0, 1.0);
    float cosine = dot(offset, cone_edge.xy) * inversesqrt(away + 1e-12);
    float strength = within * within * smoothstep(cone_edge.z, cone_edge.w, cosine);
    // Shadows claim nothing beyond the light's own quad, which is all that it wipes.
    if (strength < is_shadow * 1e-6) discard;
    float past_fins = min(past_fin(own_fin_other_fin.xy), past_fin(own_fin_other_fin.zw));
    gl_FragColor = color * strength * smoothstep(0.0, 1.0, past_fins);
}
