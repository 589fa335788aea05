// The DOME, the STARS, and the sun and moon (DISC), all at the far plane.
// effect sky 天空的颜色: plain.frag DOME
// effect heavens 日月星辰: plain.frag STARS|DISC
#include "world.glsl"
#include "relief.glsl"
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;
uniform vec4 p3d_ColorScale;

in vec4 p3d_Vertex;
in vec4 detail;  // a star's brightness and phase; a disc's u and v

out vec4 tone;
out vec2 uv;

void main() {
    uv = detail.xy;
    vec3 ray = mat3(p3d_ModelMatrix) * p3d_Vertex.xyz;
    gl_Position = (p3d_ViewProjectionMatrix * vec4(ray, 0.0)).xyww;
    gl_Position.z *= 0.999999;
    float open = surfaces(ray), risen = open * clamp(ray.z * 12.0 + 0.2, 0.0, 1.0);
#ifdef DOME
    tone = vec4(mix(CAVE.rgb, sky_color(normalize(ray)), open), 1.0);
#endif
#ifdef STARS
    float twinkle = 0.6 + 0.8 * abs(fract(EYE.w * 0.25 + detail.y) - 0.5);
    tone = vec4(0.9, 0.93, 1.0, detail.x * twinkle * HORIZON.w * risen);
#endif
#ifdef DISC
    tone = p3d_ColorScale * vec4(1.0, 1.0, 1.0, risen);
#endif
}
