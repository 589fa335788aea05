// Small cards that face the camera: particles, or with RAIN, drops and flakes that fall by themselves.
// effect particles 粒子: plain.frag
// effect precipitation 雨雪效果: plain.frag RAIN
#include "world.glsl"
uniform mat4 p3d_ViewMatrix;
uniform mat4 p3d_ProjectionMatrix;
uniform sampler2D roofs;  // the height that rain falls to, for 32 by 32 columns
uniform vec4 shower;      // the corner of those columns; how snowy it is; the height of a roof of 0

in vec4 p3d_Vertex;
in vec4 start;   // where a particle began, and when; each is an instance
in vec4 motion;  // its first velocity, and its weight
in vec4 times;   // seconds until it is gone, and until it lands
in vec4 paint;  // a particle's lit colour and size; a drop's speed, and how hard it must rain

out vec4 tone;
out vec2 uv;

void main() {
    int number = gl_VertexID & 3;
    uv = vec2(number == 1 || number == 2, number >= 2) - 0.5;
#ifdef RAIN
    const vec3 ROOM = vec3(24.0, 24.0, 20.0);
    float snow = shower.z;
    vec3 position = p3d_Vertex.xyz * ROOM;
    position.z -= EYE.w * mix(15.0, 1.6, snow) * paint.x;
    position.xy += snow * 0.5 * sin(EYE.w * paint.x + 40.0 * p3d_Vertex.zx);
    position = EYE.xyz + (fract((position - EYE.xyz) / ROOM + 0.5) - 0.5) * ROOM;
    float roof = texelFetch(roofs, ivec2(position.xy - shower.xy), 0).r * 255.0 + shower.w;
    float shown = step(roof, position.z) * step(paint.y, GLOW.w);
    float range = distance(position, EYE.xyz);
    position.z += (uv.y + 0.5) * 0.7 * (1.0 - snow) * shown;
    vec4 view = p3d_ViewMatrix * vec4(position, 1.0);
    view.xy += uv * mix(vec2(0.011 + 0.0012 * range, 0.0), vec2(0.07), snow) * shown;
    vec3 lit = min(mix(vec3(0.85, 1.0, 1.25), vec3(1.9), snow) * AMBIENT.rgb + 0.1, 1.0);
    tone = vec4(lit, mix(0.5, 0.9, snow) * clamp(range - 0.8, 0.0, 1.0));
#else
    float age = EYE.w - start.w;
    age += age < -1.0 ? 3600.0 : 0.0;
    float flown = min(age, times.y);
    vec3 position = start.xyz + flown * (motion.xyz - vec3(0.0, 0.0, 0.5 * motion.w * flown));
    vec4 view = p3d_ViewMatrix * vec4(position + p3d_Vertex.xyz, 1.0);
    view.xy += uv * paint.w * clamp(6.0 * (times.x - age), 0.0, 1.0);
    tone = vec4(paint.rgb, 1.0);
#endif
    gl_Position = p3d_ProjectionMatrix * view;
}
