// A cloud is two painted cards: its side, which turns to the eye, and a level one, which takes
// over when it is seen steeply. HEAPS stand still, on the sea of cloud.
// effect clouds 云: clouds.frag HEAPS?
#include "world.glsl"
#include "relief.glsl"
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;

in vec4 p3d_Vertex;  // the cloud's middle
in vec4 detail;      // half its width, the cover that it needs, its picture, whether the card is level

out vec3 uv;  // z: alpha
flat out vec3 shade;
flat out vec3 sunlit;
flat out vec3 sides;  // how much the picture's light from the left, the right and above counts

const float FIELD = 3072.0, PICTURES = 4.0;

void main() {
    int number = gl_VertexID & 3;
    vec2 corner = vec2(number == 1 || number == 2, number >= 2);
    // A cloud's side is a hump, so its card can narrow: empty pixels cost as much as the rest.
    corner.x += (0.5 - corner.x) * corner.y * (1.0 - detail.w) * 0.5;
    float gloom = clamp(2.0 * ZENITH.w - 1.0, 0.0, 1.0);
#ifdef HEAPS
    vec3 middle = (p3d_ModelMatrix * p3d_Vertex).xyz - EYE.xyz;
    middle.xy += 7.0 * sin(EYE.w * 0.035 + detail.y * vec2(40.0, 71.0));
    float size = detail.x, alpha = (1.0 - edge_share(middle)) * clamp((EYE.z - BANK.z) / 8.0, 0.0, 1.0);
    float lost = haze_share(length(middle));
#else
    vec2 across = (fract((p3d_Vertex.xy + DRIFT.xy - EYE.xy) / FIELD + 0.5) - 0.5) * FIELD;
    vec3 middle = vec3(across, DRIFT.z + p3d_Vertex.z - 40.0 * gloom - EYE.z);
    float alpha = clamp((min(ZENITH.w, 0.45) - detail.y) * 16.0, 0.0, 1.0);
    float size = detail.x * (0.6 + 0.4 * alpha) * (1.0 + 0.35 * gloom);
    float lost = length(across) / (0.5 * FIELD);
    alpha *= clamp(5.0 - 5.0 * lost, 0.0, 1.0);
    lost *= 0.55 * lost;
#endif
    float range = length(middle);
    vec3 ray = middle / range, right = normalize(vec3(ray.y, -ray.x, 0.0) + vec3(1e-5, 0.0, 0.0));
    vec3 up = cross(right, ray);
    float steep = smoothstep(0.62, 0.85, abs(ray.z));
    alpha *= clamp(1.6 * range / size - 0.9, 0.0, 1.0);  // one that is flown into melts away
    vec2 reach = (2.0 * corner - 1.0) * size;
    vec3 away = middle + right * reach.x + up * reach.y * 0.42;
    if (detail.w > 0.5) {
        right = vec3(1.0, 0.0, 0.0);
        up = vec3(0.0, 0.0, sign(-ray.z));
        away = middle + vec3(reach * vec2(1.0, 0.7), 0.0);
    }
    alpha *= min(1.0, 1.6 * (detail.w > 0.5 ? steep : 1.0 - steep));
    alpha *= surfaces(ray);
    // Land at the end of the view has faded into the sky, so a cloud behind it is drawn before it.
    away *= min(1.0, (FOG.x + 0.72 / FOG.y) / max(length(middle.xy), 1.0));
    gl_Position = alpha > 0.0 ? p3d_ViewProjectionMatrix * vec4(EYE.xyz + away, 1.0) : vec4(0.0, 0.0, 2.0, 1.0);
    bool flipped = fract(detail.x) < 0.5;
    right = flipped ? -right : right;
    uv = vec3(flipped ? 1.0 - corner.x : corner.x, (PICTURES - 1.0 - detail.z + corner.y) / PICTURES, alpha);

    float beside = dot(SUN.xyz, right), behind = max(dot(SUN.xyz, ray), 0.0);
    sides = vec3(max(-beside, 0.0), max(beside, 0.0), 0.35 + max(SUN.z, 0.0));
    sides /= sides.x + sides.y + sides.z;
    vec3 sky = sky_color(ray), white = cloud_white() + 0.3 * GLOW.rgb * behind * behind;
    vec3 dark = mix(AMBIENT.rgb * (1.0 - 0.7 * gloom), sky, 0.33);
#ifndef HEAPS
    lost = mix(lost, 1.0, 0.62 * HORIZON.w);  // under the stars they are only a little paler than the sky
#endif
    shade = mix(dark, sky, lost);
    sunlit = mix(white * (1.0 - 0.4 * gloom), sky, lost) - shade;
}
