// A rounded box by its signed distance, so it is sharp at any scale; a soft edge makes a shadow.
// SHARP skips the distance for plain rectangles, which cover most of a screen.
uniform sampler2D p3d_Texture0;

in vec2 point;
in vec4 fill;
in vec2 uv;
flat in vec3 box;
flat in vec2 rim;
flat in vec4 border;

out vec4 color;

void main() {
    color = fill;
#ifdef PICTURE
    color *= texture(p3d_Texture0, uv);
#endif
#ifndef SHARP
    vec2 outside = abs(point) - box.xy;
    float reach = length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0) - box.z;
#ifndef PICTURE
    if (rim.y > 0.0) color = mix(color, border, clamp(0.5 + (reach + rim.y) * rim.x, 0.0, 1.0));
#endif
    color.a *= smoothstep(-0.5, 0.5, -reach * rim.x);
#endif
}
