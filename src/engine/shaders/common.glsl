precision highp float;

uniform vec4 to_clip;
uniform vec4 paint;
uniform vec4 screen_to_uv;
uniform vec4 screen_to_kept;
uniform vec2 screen_to_uv_origin;
uniform vec2 camera_centre;
uniform vec2 screen_size;
uniform vec2 texel_size;
uniform vec2 sheet_texel_size;
uniform vec2 light_map_origin;
uniform vec2 light_map_scale;
uniform vec2 light_map_end;
// What a pixel is multiplied by where no light reaches, and where no eye sees.
uniform vec3 unlit;
uniform vec3 unseen;
uniform float darkness;
uniform float line_width;
uniform float depth_step;

// Where a quad's texels come from: 0 is smooth art, 1 is pixel art, and more is the sheet.
bool is_on_sheet(float sampling) {
    return sampling > 1.5;
}

vec2 world_to_clip(vec2 world) {
    vec2 from_centre = world - camera_centre;
    return to_clip.xy * from_centre.x + to_clip.zw * from_centre.y;
}
