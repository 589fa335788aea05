// The DOME, the STARS, the sun and moon (DISC), and CLOUDS. All but clouds lie at the far plane.
// effect sky 天空的颜色: plain.frag DOME
// effect heavens 日月星辰: plain.frag STARS|DISC
// effect clouds 云: plain.frag CLOUDS
#include "world.glsl"
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;
uniform vec4 p3d_ColorScale;

in vec4 p3d_Vertex;
in vec4 detail;  // a star's brightness and phase; a disc's u and v; a cloud's x, y, need and shade

out vec4 tone;
out vec2 uv;

const float CLOUD_FIELD = 1536.0;

void main() {
    uv = detail.xy;
#ifdef CLOUDS
    vec2 middle = (fract((detail.xy + DRIFT.xy - EYE.xy) / CLOUD_FIELD + 0.5) - 0.5) * CLOUD_FIELD;
    float size = clamp((ZENITH.w - detail.z) * 6.0, 0.0, 1.0) * (1.0 + 0.9 * ZENITH.w * ZENITH.w);
    vec3 away = vec3(middle, DRIFT.z - EYE.z) + p3d_Vertex.xyz * size;
    gl_Position = p3d_ViewProjectionMatrix * vec4(EYE.xyz + away, 1.0);
    vec3 behind = sky_color(normalize(away));
    vec3 lit = AMBIENT.rgb * (1.12 + 0.3 * detail.w) + DIRECT.rgb * (0.25 + 0.3 * detail.w);
    lit = mix(lit, HORIZON.rgb, 0.22) + 0.45 * GLOW.rgb * (1.0 - detail.w);
    float lost = clamp(length(away.xy) / (0.5 * CLOUD_FIELD - 40.0), 0.0, 1.0);
    tone = vec4(mix(min(lit, 1.0), behind, max(0.15 + 0.85 * lost * lost, step(FOG.x, 8.0))), 1.0);
#else
    vec3 ray = mat3(p3d_ModelMatrix) * p3d_Vertex.xyz;
    gl_Position = (p3d_ViewProjectionMatrix * vec4(ray, 0.0)).xyww;
    gl_Position.z *= 0.999999;
    float risen = clamp(ray.z * 12.0 + 0.2, 0.0, 1.0);
#endif
#ifdef DOME
    tone = vec4(haze_color(ray, 2.0 * ray.z), 1.0);
#endif
#ifdef STARS
    float twinkle = 0.6 + 0.8 * abs(fract(EYE.w * 0.25 + detail.y) - 0.5);
    tone = vec4(0.9, 0.93, 1.0, detail.x * twinkle * HORIZON.w * risen);
#endif
#ifdef DISC
    tone = p3d_ColorScale * vec4(1.0, 1.0, 1.0, risen);
#endif
}
