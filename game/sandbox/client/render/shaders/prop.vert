// Things that move: items, creatures, the hand.
// program: prop.frag GHOST? PACKED?
// program: display.frag GLYPHS?
// effect hand 手持的物品: prop.frag HAND PACKED?
#include "world.glsl"
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ModelViewMatrix;
uniform mat4 p3d_ViewProjectionMatrix;
uniform vec4 p3d_ColorScale;
uniform vec4 levels;  // of sky, red, green and blue light where it stands

in vec4 p3d_Vertex;
in vec3 facing;
in vec3 picture;  // u, v, layer
in vec4 paint;    // alpha: how much it shines by itself

out vec3 texel;
out vec3 tone;
out vec3 haze;

void main() {
    vec3 position = (p3d_ModelMatrix * p3d_Vertex).xyz;
    vec3 normal = normalize(mat3(p3d_ModelMatrix) * facing);
#ifdef HAND
    // A lens of its own, and the front of the depth range, so that it never sinks into a wall.
    vec3 view = (p3d_ModelViewMatrix * p3d_Vertex).xyz;
    gl_Position = vec4(1.5 * view.x / SCREEN.z, 1.5 * view.y, 0.98 * view.z - 0.001, -view.z);
#else
    gl_Position = p3d_ViewProjectionMatrix * vec4(position, 1.0);
#endif
    vec3 away = position - EYE.xyz;
    float range = length(away), fog = fog_share(away, range);
    vec3 light = soft_light(levels, normal) + sun_light(levels.x, normal);
#ifdef HAND
    light = mix(light, soft_light(levels, vec3(0.0, 0.0, 1.0)) * 1.35, 0.45);  // never in deep shade
#endif
    light = min(light + near_light(range) * face_shade(normal), 1.1);
    texel = picture;
    tone = paint.rgb * p3d_ColorScale.rgb * mix(light, vec3(1.05), paint.a) * (1.0 - fog);
    haze = haze_color(away, levels.x) * fog;
}
