#include "world.glsl"
#include "tiles.glsl"
uniform vec2 kept;

out vec4 color;

void dissolve() {
#ifdef DISSOLVING
    float dither = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
    if (dither < kept.x || dither >= kept.y) discard;
#endif
}

#ifdef FAR
in vec3 tone;

void main() {
    dissolve();
    color = vec4(tone, 1.0);
}
#else
in vec4 texel;
in vec3 tone;
in vec3 haze;
#ifdef CLOSE
in vec3 offset;
#endif

#ifdef SHADOWS
uniform sampler2DShadow shadow_map;
in vec3 sunlit;
in vec3 shadowed;

float sunshine() {
    const float SPREAD = 0.5 / 2048.0;
    float open = textureLod(shadow_map, shadowed + vec3(SPREAD, SPREAD, 0.0), 0.0);
    open += textureLod(shadow_map, shadowed - vec3(SPREAD, SPREAD, 0.0), 0.0);
    vec2 out_of_middle = abs(shadowed.xy - 0.5);
    float inside = clamp(5.0 - 10.5 * max(out_of_middle.x, out_of_middle.y), 0.0, 1.0);
    return mix(1.0, 0.5 * open, inside * SHEAR.z);
}
#endif

void main() {
    vec4 albedo = tile_color(texel.xyz);  // first: after a discard, the mipmap chosen is undefined
    dissolve();
#if defined(CUTOUT) || defined(PLANT)
    if (albedo.a < 0.5) discard;
#endif
    vec3 light = tone;
#ifdef SHADOWS
    light += sunlit * sunshine();
#endif
#ifdef CLOSE
    float range = length(offset);
    light += near_light(range) * texel.w;
    color = vec4(mix(albedo.rgb * light, haze, fog_share(offset, range)), 1.0);
#else
    color = vec4(albedo.rgb * light + haze, 1.0);
#endif
}
#endif
