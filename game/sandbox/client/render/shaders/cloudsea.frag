#include "world.glsl"
#include "relief.glsl"
uniform sampler2D p3d_Texture0;  // the billows' height, and their slope in x and y

in vec3 located;
in vec2 uv;
in vec4 haze;
in float cover;

out vec4 color;

void main() {
    vec3 billow = textureLod(p3d_Texture0, uv, 0.0).rgb, away = located - EYE.xyz;
    float above = clamp((EYE.z - BANK.z) / 12.0 + 0.5, 0.0, 1.0);
    float facing = 0.3 + 0.75 * billow.r - 1.3 * dot(billow.gb - 0.5, SUN.xy + vec2(0.2, -0.2));
    // From below it is brightest where it is thinnest.
    float lit = clamp(mix(1.0 - 1.15 * billow.r, facing, above), 0.0, 1.0);
    vec3 seen = mix(mix(0.76 * cloud_white(), haze.rgb, 0.08 + 0.22 * above), cloud_white(), lit);
    // It frays at its rim and against the rock, and melts away near the eye.
    float body = min(cover, (located.z - ground_at(located.xy).a) / 22.0);
    float alpha = smoothstep(0.0, 0.7, 1.15 * body + billow.r - 0.75) * min(1.0, 4.0 * body);
    alpha *= clamp(length(away * vec3(1.0, 1.0, 3.0)) / 45.0 - 0.25, 0.0, 1.0) * (1.0 - edge_share(away));
    color = vec4(mix(seen, haze.rgb, haze.a), clamp(alpha, 0.0, 0.97));
}
