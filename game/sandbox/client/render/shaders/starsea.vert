// Cards in the Star Sea's air: STARS all round, even underfoot, or paper LANTERNS that rise for ever.
// effect starsea 星海的星光和天灯: plain.frag STARS|LANTERNS
#include "world.glsl"
uniform mat4 p3d_ViewMatrix;
uniform mat4 p3d_ProjectionMatrix;
uniform vec4 p3d_ColorScale;  // alpha: the share of the lanterns that are lit

in vec4 p3d_Vertex;  // these two hold random numbers from 0 to 1
in vec4 detail;

out vec4 tone;
out vec2 uv;

void main() {
    int number = gl_VertexID & 3;
    uv = vec2(number == 1 || number == 2, number >= 2) - 0.5;
#ifdef STARS
    vec3 ray = normalize(tan((p3d_Vertex.xyz - 0.5) * 2.0));
    float bright = detail.x * detail.x * detail.x;
    vec4 view = p3d_ViewMatrix * vec4(ray, 0.0);
    view.xy += vec2(uv.x + uv.y, uv.y - uv.x) * (0.0018 + 0.003 * bright);
    gl_Position = (p3d_ProjectionMatrix * view).xyww;
    gl_Position.z *= 0.999999;
    float twinkle = 0.5 + abs(fract(EYE.w * 0.2 + detail.y) - 0.5);
    vec3 tint = mix(vec3(0.6, 0.85, 1.0), vec3(1.0, 0.85, 0.75), detail.z);
    tone = vec4(tint, (0.45 + bright) * twinkle * min(1.0, abs(ray.z) * 5.0));
#else
    const vec3 ROOM = vec3(192.0, 192.0, 120.0);  // the scene's origin moves by whole rooms
    vec3 place = p3d_Vertex.xyz * ROOM + vec3(0.0, 0.0, EYE.w * (0.4 + 0.6 * detail.x));
    place.xy += 1.5 * sin(0.2 * EYE.w + 40.0 * detail.yz);
    vec3 away = (fract((place - EYE.xyz) / ROOM + 0.5) - 0.5) * ROOM;
    float range = length(away / ROOM) * 2.0;
    float size = clamp((p3d_ColorScale.a - detail.w) * 20.0, 0.0, 1.0);
    size *= clamp(4.0 - 4.0 * range, 0.0, 1.0) * clamp(16.0 * range - 1.0, 0.0, 1.0);
    vec4 view = p3d_ViewMatrix * vec4(EYE.xyz + away, 1.0);
    view.xy += uv * vec2(0.52 + 0.2 * uv.y, 0.72) * size;
    gl_Position = p3d_ProjectionMatrix * view;
    tone = vec4(mix(vec3(1.0, 0.93, 0.6), vec3(0.95, 0.4 + 0.2 * detail.y, 0.22), uv.y + 0.5), 1.0);
#endif
}
