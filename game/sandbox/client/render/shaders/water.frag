#include "world.glsl"
#include "tiles.glsl"
uniform sampler2D mirror;

in vec4 texel;
in vec3 tone;
in vec3 haze;
in vec3 offset;

out vec4 color;

// Triangle waves on the grid of the texture's pixels. They repeat with the scene's origin.
vec2 ripples(vec2 place) {
    place = floor(place * 16.0) / 16.0;
    vec4 phase = place.x * vec4(0.25, -0.125, 0.625, 0.375) + place.y * vec4(0.125, 0.375, -0.5, 0.875);
    vec4 wave = abs(fract(phase + EYE.w * vec4(0.21, 0.27, 0.39, 0.33)) - 0.5) - 0.25;
    return wave.xy + 0.6 * wave.zw;
}

// Streaks of the texture's pixels, each column at its own offset.
float foam(vec2 uv, float share) {
    float column = fract(floor(uv.x * 8.0) * 0.618);
    return step(fract(floor(uv.y * 2.0 + 7.0 * column) * (0.29 + 0.4 * column) + 13.0 * column), share);
}

void main() {
    float range = length(offset);
    vec3 ray = offset / range;
    vec2 slope = ripples(offset.xy + EYE.xy) * (0.16 + 0.2 * GLOW.w) / (1.0 + 0.03 * range);
    float glance = 1.0 - clamp(abs(ray.z) + dot(slope, ray.xy), 0.0, 1.0);
    glance *= glance;
    float calm = max(texel.w, 0.0), mirrored = (0.04 + 0.72 * glance * glance) * calm;
    vec3 albedo = tile_color(texel.xyz).rgb;
    float white = texel.w < 0.0 ? -texel.w * (0.45 + 1.1 * foam(texel.xy, -texel.w)) : 0.0;
    vec3 body = mix(albedo, vec3(1.3, 1.42, 1.55), white) * (tone + near_light(range)) * (0.82 + slope.x);
#ifdef REFLECTIONS
    vec3 bounce = normalize(vec3(ray.xy + slope, abs(ray.z)));
    vec3 seen = sky_color(bounce);
    if (abs(offset.z + EYE.z - SCREEN.w) < 0.05 && ray.z < 0.0) {
        seen = textureLod(mirror, gl_FragCoord.xy * SCREEN.xy + slope * vec2(0.12, 0.3), 0.0).rgb;
        mirrored = (0.12 + 0.7 * glance) * calm;
    }
    body += DIRECT.rgb * 2.0 * step(0.9965, dot(bounce, SUN.xyz)) * calm;
#else
    vec3 seen = mix(ZENITH.rgb, HORIZON.rgb, glance * glance);
#endif
    float fog = fog_share(offset, range);
    color = vec4(mix(mix(body, seen, mirrored), haze, fog), max(0.62 + max(0.34 * glance, 0.4 * white), fog));
}
