// GATHER finds what shines, at a quarter of the size; SPREAD blurs it into bloom and sun shafts;
// the last pass lays that over the picture.
#include "world.glsl"
uniform sampler2D picture;
uniform sampler2D depths;
uniform sampler2D shine;
uniform vec4 flare;  // the sun on screen; the strengths of shafts and of bloom

in vec2 uv;

out vec4 color;

void main() {
#if defined(GATHER)
    color = vec4(0.0);
    // By day everything is bright, so only the very brightest blooms.
    float threshold = 0.62 + 0.6 * AMBIENT.g * SUN.w;
    for (int corner = 0; corner < 4; corner++) {
        vec2 at = uv + (vec2(corner & 1, corner >> 1) * 2.0 - 1.0) * SCREEN.xy;
        vec3 seen = texture(picture, at).rgb;
        float bright = clamp(3.0 * (max(seen.r, max(seen.g, seen.b)) - threshold), 0.0, 1.0);
        color += 0.25 * vec4(seen * bright, step(0.999995, texture(depths, at).r));
    }
#elif defined(SPREAD)
    vec3 bloom = vec3(0.0);
    float shafts = 0.0;
    for (int tap = 0; tap < 16; tap++) {
        float share = (float(tap) + 0.5) / 16.0, turn = 2.4 * float(tap);
        bloom += texture(shine, uv + vec2(cos(turn) / SCREEN.z, sin(turn)) * 0.03 * share).rgb;
        shafts += texture(shine, mix(uv, flare.xy, share)).a;
    }
    float near_sun = max(1.0 - 1.1 * length((uv - flare.xy) * vec2(SCREEN.z, 1.0)), 0.0);
    vec3 rays = (DIRECT.rgb + 0.4 * GLOW.rgb) * shafts * near_sun * near_sun * flare.z;
    color = vec4((bloom * flare.w + rays) / 16.0, 1.0);
#else
    vec3 seen = texture(picture, uv).rgb;
#ifdef SHINE
    seen += texture(shine, uv).rgb * (1.0 - 0.75 * seen);
#endif
    color = vec4(seen, 1.0);
#endif
}
