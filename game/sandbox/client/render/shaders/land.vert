// Unpacks the vertex format of meshing/looks.py. FAR tiles carry a colour instead of block light.
// Fog is worked out here, unless it is CLOSE (in the dark, or under water) and needs each pixel.
// program: land.frag FAR
// program: land.frag SOLID|CUTOUT|PLANT CLOSE? PACKED?
// program: water.frag WATER CLOSE PACKED?
// effect dissolving 远景渐变: land.frag FAR|SOLID DISSOLVING PACKED?
// effect shadows 动态阴影: land.frag SOLID|CUTOUT|PLANT SHADOWS CLOSE? PACKED?
// effect shadows 动态阴影: caster.frag CASTER SOLID|CUTOUT PACKED?
// effect reflections 水面倒影: water.frag WATER CLOSE REFLECTIONS PACKED?
#include "world.glsl"
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;
uniform float lowest;  // the mirror's camera flattens whatever lies under the water

in ivec3 cell;

#ifdef FAR
out vec3 tone;
#else
out vec4 texel;  // u, v, layer, shade
out vec3 tone;
out vec3 haze;
#ifdef CLOSE
out vec3 offset;  // from the eye
#endif
#ifdef SHADOWS
out vec3 sunlit;
out vec3 shadowed;
#endif
#endif

const int ROOTED = 1, FLOWING = 2, GLOWING = 3, MOLTEN = 4, RUSHING = 5;

void main() {
    vec3 local = vec3(cell.x & 1023, cell.x >> 10 & 1023, cell.x >> 20 & 4095) * (1.0 / 16.0);
    int face = cell.y >> 12 & 7, motion = cell.y >> 15 & 7;
    vec3 position = local * vec3(p3d_ModelMatrix[0].xx, 1.0) + p3d_ModelMatrix[3].xyz;
    vec3 away = position - EYE.xyz;
    float range = length(away);
    vec2 corner = vec2(cell.y >> 28 & 1, cell.y >> 29 & 1);

#ifdef PLANT
    const vec3 normal = vec3(0.0, 0.0, 1.0);
    vec2 uv = local.xz;
    vec2 gust = abs(fract(EYE.w * vec2(0.31, 0.23) + (local.x + local.y) / 8.0) - 0.5) * 4.0 - 1.0;
    position.xy += gust * (1.5 - 0.5 * gust * gust) * AMBIENT.w * corner.y * float(motion == ROOTED);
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
    float sky = bytes.x * (1.0 / 60.0), fog = fog_share(away, range);
    bool shines = motion == GLOWING || motion == MOLTEN;
#ifdef FAR
    vec3 lit = 0.95 * (soft_light(vec4(sky, 0.0, 0.0, 0.0), normal) + sun_light(sky, normal));
    tone = mix(bytes.yzw / 255.0 * (shines ? vec3(1.0) : lit), sky_color(away / range), fog);
#else
    float occlusion = float(cell.z >> 30 & 3) * clamp((RANGES.y - range) / 16.0, 0.0, 1.0);
    occlusion = 1.0 - DIRECT.w * occlusion;
    vec4 levels = vec4(bytes.xyz, float(cell.z >> 24 & 63)) * (1.0 / 60.0);
    vec3 sun = shines ? vec3(0.0) : sun_light(sky, normal) * occlusion;
    tone = shines ? vec3(0.9 + 0.1 * face_shade(normal)) : soft_light(levels, normal) * occlusion;
    haze = haze_color(away, sky);
#ifdef CLOSE
    offset = away;
#else
    tone *= 1.0 - fog;
    sun *= 1.0 - fog;
    haze *= fog;
#endif
#ifdef SHADOWS
    sunlit = sun;
    shadowed = shadow_place(position + normal * 0.09 + vec3(0.0, 0.0, 0.03)) * 0.5 + 0.5;
#else
    tone += sun;
#endif
#ifndef PLANT
    uv += vec2(cell.y >> 18 & 15, cell.y >> 22 & 15) * (1.0 / 16.0);
    uv = (cell.y & 1 << 26) != 0 ? vec2(uv.y, -uv.x) : uv;
    uv = (cell.y & 1 << 27) != 0 ? -uv : uv;
    uv.x = face == 1 || face == 2 ? -uv.x : uv.x;
    float flow = motion == FLOWING ? 1.0 : motion == MOLTEN ? 0.25 : 0.0;
    uv.y += EYE.w * (motion == RUSHING ? (face == 4 ? 1.0 : 3.0) : flow * (face == 4 ? 0.125 : 1.0));
#endif
#ifdef WATER
    // Only open, level water mirrors. Less than none stands for foam.
    texel = vec4(uv, cell.y & 4095, motion == RUSHING ? (face == 4 ? -0.22 : -0.4) : axis.z * sky);
#else
    texel = vec4(uv, cell.y & 4095, shines ? 0.0 : occlusion * face_shade(normal));
#endif
#endif
}
