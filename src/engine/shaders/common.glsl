#version 100
precision highp float;

uniform vec4 to_clip;
uniform vec4 paint;
uniform vec2 camera_centre;
uniform vec2 screen_size;
uniform vec2 texel_size;
uniform vec2 line_width_and_step;
