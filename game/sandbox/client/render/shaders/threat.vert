// What monsters show of themselves: the ground that a blow will cover, and a badge overhead.
// effect threats 妖怪的预警: threat.frag
#include "world.glsl"
uniform mat4 p3d_ViewProjectionMatrix;

in vec4 p3d_Vertex;  // a square, from -1 to 1
in vec4 spot;        // w: heading, or a badge's rank
in vec4 form;        // its number in `threats.SHAPES`, reach, progress; half a lane's width, or health

out vec2 local;
flat out vec4 mark;
flat out float rank;

const float CLOSE = 6.0;  // blocks

void main() {
    mark = form;
    rank = spot.w;
    vec3 position;
    if (form.x == 0.0) {
        vec3 away = spot.xyz - EYE.xyz, ahead = normalize(away);
        vec3 right = normalize(vec3(away.y, -away.x, 0.0) + 1e-5);
        float range = length(away), drawn = range - min(form.y, 0.5 * range);  // clear of its body
        if (form.z > 0.0 && range < CLOSE) drawn = min(drawn, 0.3);  // and of its jaws, as it strikes
        local = p3d_Vertex.xy;
        vec3 corner = (0.1 + 0.045 * range) * (right * local.x + cross(right, ahead) * (local.y + 1.0));
        position = EYE.xyz + (away + corner) * drawn / range;
    } else {
        local = form.x == 2.0 ? vec2(p3d_Vertex.x * form.w, (p3d_Vertex.y + 1.0) * form.y / 2.0)
                              : p3d_Vertex.xy * form.y;
        float c = cos(spot.w), s = sin(spot.w);
        position = spot.xyz + vec3(mat2(c, s, -s, c) * local, 0.04);
    }
    gl_Position = p3d_ViewProjectionMatrix * vec4(position, 1.0);
}
