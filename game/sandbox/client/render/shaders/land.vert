// Unpacks the vertex format of meshing/looks.py. FAR tiles carry a colour instead of block light.
// Light and fog are worked out here, but in the dark (CLOSE) and in a liquid (SUBMERGED) some of
// that needs each pixel. DUSKY is the dark for quads so small or far off that their corners will do.
// program: far.frag FAR
// program: land.frag SOLID|CUTOUT|PLANT CLOSE? PACKED?
// program: land.frag SOLID|PLANT DUSKY PACKED?
// program: land.frag SOLID|CUTOUT|PLANT CLOSE SUBMERGED PACKED?
// program: water.frag WATER SUBMERGED? PACKED?
// program: water.frag WATER PLAIN PACKED?
// program: water.frag WATER FAR
// effect dissolving 远景渐变: far.frag FAR DISSOLVING SHADOWS?
// effect dissolving 远景渐变: land.frag SOLID DISSOLVING PACKED?
// effect shadows 动态阴影: far.frag FAR SHADOWS
// effect shadows 动态阴影: land.frag SOLID|CUTOUT|PLANT SHADOWS CLOSE? PACKED?
// effect shadows 动态阴影: caster.frag CASTER SOLID|CUTOUT PACKED?
// effect reflections 水面倒影: water.frag WATER REFLECTIONS PACKED?
// effect reflections 水面倒影: water.frag WATER REFLECTIONS FAR
#include "world.glsl"
#include "relief.glsl"
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;
uniform float lowest;  // the mirror's camera flattens whatever lies under the water

in ivec4 cell;  // w: where its tile lies (districts.py). A vertex of three words gets 1: at 0.

// With anti-aliasing, a pixel's middle may lie off the face, where a texture has wrapped round.
centroid out vec3 tone;
#if defined(FAR) && !defined(WATER)
out vec4 grain;  // the stratum and the column, and how much each of them shows
vec3 haze;       // it goes into the tone, since every output costs time for each triangle
#else
out vec3 haze;
centroid out vec3 texel;  // u, v, shade
out float layer;
#endif
#if defined(FAR) && defined(WATER)
flat out vec3 albedo;
#endif
#if defined(CLOSE) || defined(WATER)
out vec4 offset;  // from the eye; w: the fog that is not left to each pixel, or SUBMERGED, lamplight
#endif
#ifdef SHADOWS
centroid out vec3 sunlit;
out vec3 located;  // in the scene
#endif

const int ROOTED = 1, FLOWING = 2, GLOWING = 3, MOLTEN = 4, RUSHING = 5, DRIFTING = 7;

void main() {
    vec3 local = vec3(cell.x & 1023, cell.x >> 10 & 1023, cell.x >> 20 & 4095) * (1.0 / 16.0);
    int face = cell.y >> 12 & 7, motion = cell.y >> 15 & 7;
    vec2 width = p3d_ModelMatrix[0].xx * float(1 << (cell.w >> 1 & 7));
    vec3 spot = vec3(cell.w << 1 & 480, cell.w >> 3 & 480, cell.w >> 12) + p3d_ModelMatrix[3].xyz;
    vec3 position = local * vec3(width, 1.0) + spot;
    vec3 away = position - EYE.xyz;
    float range = length(away);
    vec2 corner = vec2(cell.y >> 28 & 1, cell.y >> 29 & 1);

#ifdef PLANT
    const vec3 normal = vec3(0.0, 0.0, 1.0);
    vec2 uv = local.xz;
    vec2 gust = abs(fract(EYE.w * vec2(0.31, 0.23) + (local.x + local.y) / 8.0) - 0.5) * 4.0 - 1.0;
    position.xy += gust * (1.5 - 0.5 * gust * gust) * AMBIENT.w * corner.y * float(motion == ROOTED);
    vec2 swell = abs(fract(EYE.w * vec2(0.11, 0.08) + (local.x + local.y - position.z) / 16.0) - 0.5);
    position.xy += (smoothstep(0.0, 0.5, swell) - 0.5) * 0.5 * float(motion == DRIFTING);
    // Where a plant is only a few pixels tall, it sinks into the ground.
    float sunk = clamp((range - RANGES.x) / 16.0 + 1.0, 0.0, 1.0);
    position.z -= corner.y * sunk * (local.z - floor(local.z - 0.01));
#else
    vec3 axis = vec3(equal(ivec3(face >> 1), ivec3(0, 1, 2)));
    vec3 normal = axis * float(1 - 2 * (face & 1));
    vec2 uv = vec2(face < 2 ? local.y : local.x, face < 4 ? local.z : local.y);
#ifndef WATER
    // Merged quads meet in T-junctions; a hair's overlap closes the pinholes there.
    vec2 outwards = (corner - 0.5) * (range * 1.2e-4);
    position += vec3(face < 2 ? 0.0 : outwards.x, face < 2 ? outwards.x : axis.z * outwards.y,
                     face < 4 ? outwards.y : 0.0);
#endif
#endif

#ifdef CASTER
    gl_Position = vec4(shadow_place(position), 1.0);
#else
    gl_Position = p3d_ViewProjectionMatrix * vec4(position.xy, max(position.z, lowest), 1.0);
    if (face == 5 && position.z < lowest) gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
#endif

    vec4 bytes = vec4(ivec4(cell.z) >> ivec4(0, 8, 16, 24) & 255);
    float sky = bytes.x * (1.0 / 60.0);
    bool shines = motion == GLOWING || motion == MOLTEN;
#ifdef FAR
    const float occlusion = 1.0;
    vec4 levels = vec4(sky, 0.0, 0.0, 0.0);
#else
    float occlusion = float(cell.z >> 30 & 3) * clamp((RANGES.y - range) / 16.0, 0.0, 1.0);
    occlusion = 1.0 - DIRECT.w * occlusion;
    vec4 levels = vec4(bytes.xyz, float(cell.z >> 24 & 63)) * (1.0 / 60.0);
#endif
#ifdef SUBMERGED
    levels.x *= step(DEPTHS.w, position.z) * 0.7 + 0.3;  // DEPTHS lights what lies under water
#endif
    vec3 sun = sun_light(levels.x, normal);
    tone = soft_light(levels, normal);
    vec2 valley = vec2(MIST.y, BANK.w);

#if defined(FAR) || (defined(SOLID) && !defined(SUBMERGED))
    // With distance a slope is lit more as a whole and less step by step, and its strata show.
    float remote = clamp((range - 32.0) / 120.0, 0.0, 1.0) * sky;
    vec4 lie = relief_at(position.xy);
    float whole = 0.72 * remote, slope = 2.0 * lie.r - 1.0;
    sun = mix(sun, sun_light(sky, SUN.xyz * slope), whole);
    tone *= mix(1.0, (0.9 + 0.1 * normal.z + 0.3 * (slope - SUN.z)) / face_shade(normal), whole);
#ifndef SHADOWS
    sun *= mix(1.0, over_shadow(position.z, lie), remote);
#endif
    valley = mix(valley, vec2(lie.b * TALLEST, lie.g), clamp((range - RELIEF.w) / 110.0, 0.0, 1.0));
    // They fold gently, in waves that repeat with the scene's origin, and spare the valleys' houses.
    vec2 fold = abs(fract(position.xy * vec2(1.0, 2.0) / 384.0) - 0.5);
    float stratum = (position.z + dot(fold * fold * (3.0 - 4.0 * fold), vec2(52.0, 28.0))) / 3.5;
    float strata = face < 4 ? remote * clamp((position.z - lie.b * TALLEST - 8.0) / 16.0, 0.0, 1.0) : 0.0;
#ifndef FAR
    vec3 tint = 1.0 + stratum_tint(floor(stratum)) * strata;
#elif defined(WATER)
    const vec3 tint = vec3(1.0);
#else
    vec3 tint = bytes.yzw / 255.0;
#endif
#else
    const vec3 tint = vec3(1.0);
#endif
    tone = tint * (shines ? vec3(0.9 + 0.1 * face_shade(normal)) : tone * occlusion);
#ifdef DUSKY
    tone += near_light(range) * (shines ? 0.0 : occlusion * face_shade(normal));
#endif
    sun *= tint * (shines ? 0.0 : occlusion);
#if defined(FAR) && defined(WATER)
    albedo = bytes.yzw / 255.0;
#endif

    vec3 shares = veils(away, range, valley);
    haze = sheltered(veil_color(away / range, shares), sky);
#if defined(FAR) && !defined(WATER)
    // Distant land has no caves, so from inside one it would show where the last hall ends.
    float open = surfaces(away / range);
    haze = mix(CAVE.rgb, haze, open);
    shares.z = mix(1.0, shares.z, open);
#endif
#if defined(WATER) && (defined(FAR) || defined(SUBMERGED))
    offset = vec4(away, shares.y);  // a far quad of water can be 512 blocks wide
#elif defined(WATER)
    offset = vec4(away, veiled(shares));
#elif defined(SUBMERGED)
    offset = vec4(away, shines ? 1.0 : max(levels.y, max(levels.z, levels.w)));
#elif defined(CLOSE)
    offset = vec4(away, veiled(vec3(0.0, shares.yz)));
#else
    float fog = veiled(shares);
    tone *= 1.0 - fog;
    sun *= 1.0 - fog;
    haze *= fog;
#endif
#ifdef SHADOWS
    sunlit = sun;
    located = position + normal * 0.09 + vec3(0.0, 0.0, 0.03);
#else
    tone += sun;
#endif

#if defined(FAR) && !defined(WATER)
    grain = vec4(face < 4 ? stratum : uv.y, uv.x, vec2(strata, 0.09) * (tone.g + 0.2 * sun.g));
    tone += haze;
#else
#ifndef PLANT
    uv += vec2(cell.y >> 18 & 15, cell.y >> 22 & 15) * (1.0 / 16.0);
    uv = (cell.y & 1 << 26) != 0 ? vec2(uv.y, -uv.x) : uv;
    uv = (cell.y & 1 << 27) != 0 ? -uv : uv;
    uv.x = (face == 1 || face == 2) != ((cell.y & 1 << 30) != 0) ? -uv.x : uv.x;
#ifdef WATER
    motion = face < 4 ? RUSHING : motion;  // water that stands upright is falling
#endif
    float flow = motion == FLOWING ? 1.0 : motion == MOLTEN ? 0.25 : 0.0;
    uv.y += EYE.w * (motion == RUSHING ? (face == 4 ? 1.0 : 5.0) : flow * (face == 4 ? 0.125 : 1.0));
#endif
    layer = float(cell.y & 4095);
#ifdef WATER
    // Level water mirrors as much of the sky as it sees. Less than none stands for foam.
    texel = vec3(uv, motion == RUSHING ? (face == 4 ? -0.22 : -0.55) : axis.z * sky);
#else
    texel = vec3(uv, shines ? 0.0 : occlusion * face_shade(normal));
#endif
#endif
}
