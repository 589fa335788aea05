// Unpacks the vertex format of world/looks.py. FAR tiles carry a colour instead of block light.
#include "world.glsl"
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;
uniform float lowest;  // the mirror's camera flattens whatever lies under the water

in uvec3 cell;

#ifdef FAR
out vec3 tone;
#else
out vec4 texel;   // u, v, layer, shade
out vec3 tone;
out vec3 haze;
out vec3 offset;  // from the eye
#ifdef SHADOWS
out vec3 sunlit;
out vec3 shadowed;
#endif
#endif

const uint ROOTED = 1u, RUSTLING = 2u, FLOWING = 3u, GLOWING = 4u, MOLTEN = 5u, DARKNESS = 6u;

void main() {
    vec3 local = vec3(cell.x & 1023u, cell.x >> 10 & 1023u, cell.x >> 20) / 16.0;
    uint face = cell.y >> 10 & 7u, motion = cell.y >> 13 & 7u;
    vec3 axis = vec3(equal(uvec3(face >> 1), uvec3(0u, 1u, 2u)));
    vec3 normal = face == 6u ? vec3(0.0, 0.0, 1.0) : axis * (1.0 - 2.0 * float(face & 1u));
    vec3 along_u = vec3(1.0 - axis.x, axis.x, 0.0), along_v = vec3(0.0, axis.z, 1.0 - axis.z);
    vec2 corner = vec2(cell.y >> 26 & 1u, cell.y >> 27 & 1u);
    vec3 position = (p3d_ModelMatrix * vec4(local, 1.0)).xyz;
    vec3 away = position - EYE.xyz;
    float range = length(away);

#ifndef WATER
    // Merged quads meet in T-junctions; a hair's overlap closes the pinholes there.
    vec2 outwards = (corner - 0.5) * float((cell.y >> 28 & 1u) ^ 1u) * range * 1.2e-4;
    position += along_u * outwards.x + along_v * outwards.y;
#endif
#if defined(PLANT) && !defined(CASTER)
    vec2 gust = abs(fract(EYE.w * vec2(0.31, 0.23) + (local.x + local.y) / 8.0) - 0.5) * 4.0 - 1.0;
    position.xy += gust * (1.5 - 0.5 * gust * gust) * AMBIENT.w * corner.y * float(motion == ROOTED);
#endif
#ifdef CASTER
    gl_Position = vec4(shadow_place(position), 1.0);
#else
    position.z = max(position.z, lowest);
    gl_Position = p3d_ViewProjectionMatrix * vec4(position, 1.0);
#endif

    vec4 bytes = vec4(uvec4(cell.z) >> uvec4(0u, 8u, 16u, 24u) & 255u);
    float sky = bytes.x / 60.0;
    bool shines = motion == GLOWING || motion == MOLTEN;
#ifdef FAR
    vec3 lit = 0.95 * (soft_light(vec4(sky, 0.0, 0.0, 0.0), normal) + sun_light(sky, normal));
    tone = mix(bytes.yzw / 255.0 * (shines ? vec3(1.0) : lit), haze_color(away, 1.0), fog_share(range));
#else
    float occlusion = 1.0 - DIRECT.w * float(cell.z >> 30);
    vec4 levels = vec4(bytes.xyz, float(cell.z >> 24 & 63u)) / 60.0;
    vec3 sun = shines ? vec3(0.0) : sun_light(sky, normal) * occlusion;
    tone = shines ? vec3(0.9 + 0.1 * face_shade(normal)) : soft_light(levels, normal) * occlusion;
#ifdef SHADOWS
    sunlit = sun;
    shadowed = shadow_place(position + normal * 0.09 + vec3(0.0, 0.0, 0.03)) * 0.5 + 0.5;
#else
    tone += sun;
#endif
    vec2 uv = vec2(dot(local, along_u), dot(local, along_v));
    uv += vec2(cell.y >> 16 & 15u, cell.y >> 20 & 15u) / 16.0;
    uv = (cell.y >> 24 & 1u) == 1u ? vec2(uv.y, -uv.x) : uv;
    uv = (cell.y >> 25 & 1u) == 1u ? -uv : uv;
    uv.x = face == 1u || face == 2u ? -uv.x : uv.x;
    if (motion == FLOWING || motion == MOLTEN) {
        uv.y += EYE.w * (face == 4u ? 0.125 : 1.0) * (motion == MOLTEN ? 0.25 : 1.0);
    }
    texel = vec4(uv, float(cell.y & 1023u), shines ? 0.0 : occlusion * face_shade(normal));
#ifdef WATER
    texel.w = axis.z * sky;  // only open, level water mirrors
#endif
    haze = haze_color(away, sky);
    offset = away;
#endif
}
