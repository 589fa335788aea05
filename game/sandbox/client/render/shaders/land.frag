#include "world.glsl"
#include "relief.glsl"
#include "tiles.glsl"
#include "dissolve.glsl"

centroid in vec3 texel;
in float layer;
centroid in vec3 tone;
in vec3 haze;
#ifdef CLOSE
in vec4 offset;
#endif

out vec4 color;

#ifdef SHADOWS
uniform sampler2DShadow shadow_map;
uniform sampler2DShadow movers_map;  // creatures and players, over the middle half of it
centroid in vec3 sunlit;
in vec3 located;

float sunshine() {
    const float SPREAD = 0.5 / 2048.0;
    vec3 place = shadow_place(located), shadowed = place * 0.5 + 0.5;
    float open = textureLod(shadow_map, shadowed + vec3(SPREAD, SPREAD, 0.0), 0.0);
    open += textureLod(shadow_map, shadowed - vec3(SPREAD, SPREAD, 0.0), 0.0);
    float out_of_middle = max(abs(place.x), abs(place.y));
    float clear = textureLod(movers_map, vec3(place.xy + 0.5, shadowed.z), 0.0);
    open *= mix(1.0, clear, clamp(10.0 - 20.5 * out_of_middle, 0.0, 1.0));
    float inside = clamp(5.0 - 5.25 * out_of_middle, 0.0, 1.0);
    return mix(1.0, 0.5 * open, inside * SHEAR.z) * over_shadow(located.z, relief_at(located.xy));
}
#endif

#ifdef SUBMERGED
// A net of light: the creases of crossing waves, on the grid of the texture's pixels.
float caustics(vec3 place) {
    const float TURN = 6.2831853 / 384.0;  // whole waves fit between two of the scene's origins
    place = floor(place * 16.0 + 0.01) / 16.0;
    vec2 at = (place.xy + 0.4 * place.z) * TURN;
    vec2 bent = at + 0.007 * sin(at.yx * vec2(83.0, 71.0) + EYE.w * vec2(0.9, 1.1));
    bent += 0.016 * sin(at.yx * vec2(29.0, 37.0) + at * 13.0 + EYE.w * 0.3);
    vec3 waves = cos(bent.x * vec3(150.0, -69.0, -81.0) + bent.y * vec3(9.0, 122.0, -131.0)
                     + EYE.w * vec3(0.8, -0.2, -0.6));
    float crease = max(-0.5 - waves.x - waves.y - waves.z, 0.0);
    return crease * crease;
}

// Water takes the red out of daylight first.
vec3 sunken_light(vec3 place, float range) {
    float depth = DEPTHS.w - place.z;
    float dapple = caustics(place) * DIRECT.g * texel.z * texel.z * 3.6 / (1.0 + 0.05 * depth + 0.03 * range);
    return DEPTHS.rgb * step(0.0, depth) * exp(-abs(depth) * vec3(0.03, 0.014, 0.01)) * (0.85 + dapple);
}
#endif

void main() {
    // First: after a discard, the mipmap chosen is undefined.
    vec4 albedo = tile_color(vec3(texel.xy, layer));
    dissolve();
#if defined(CUTOUT) || defined(PLANT)
    if (albedo.a < 0.5) discard;
#endif
    vec3 light = tone;
#ifdef SHADOWS
    light += sunlit * sunshine();
#endif
#ifdef CLOSE
    float range = length(offset.xyz);
    light += near_light(range) * texel.z;
#ifdef SUBMERGED
    light += sunken_light(offset.xyz + EYE.xyz, range) * texel.z;
    float fog = edge_share(offset.xyz);
    fog = mix(fog, fog * fog * fog * fog, offset.w);  // lamplight carries through water
#else
    float fog = mix(haze_share(range), 1.0, offset.w);
#endif
    color = vec4(mix(albedo.rgb * light, haze, fog), 1.0);
#else
    color = vec4(albedo.rgb * light + haze, 1.0);
#endif
}
