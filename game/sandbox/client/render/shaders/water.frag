// PLAIN water has no river near it, and no light from beside the eye.
#include "world.glsl"
#include "relief.glsl"
#include "tiles.glsl"
uniform sampler2D streams;  // the way that a river runs, its height, and whether there is one
#ifdef REFLECTIONS
uniform sampler2D mirror;
uniform sampler2D scenery;  // the view without its water
uniform sampler2D scenery_depths;
uniform vec4 scenery_lens;  // its near and far planes; z: 1 if it was drawn for this frame
uniform mat4 p3d_ViewProjectionMatrix;
#endif

centroid in vec3 texel;
in float layer;
centroid in vec3 tone;
in vec3 haze;
in vec4 offset;
#ifdef FAR
flat in vec3 albedo;
#endif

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

#ifndef FAR
// Threads of foam that a river carries along, each lane at its own speed.
float threads(vec3 at) {
    vec2 place = floor(at.xy * 16.0) / 16.0;
    vec4 stream = textureLod(streams, (place - RELIEF.xy) * RELIEF.z, 0.0);
    if (stream.a < 0.5 || abs(stream.b * TALLEST - at.z) > 2.0) return 0.0;
    vec2 way = 2.0 * stream.rg - 1.0;
    float along = dot(place, way), across = place.x * way.y - place.y * way.x;
    across = 3.0 * across + 0.9 * abs(fract(along * 0.3) - 0.5);
    float lane = fract(floor(across) * 0.618);
    float run = (along - EYE.w * (1.0 + 0.7 * lane)) * 0.45 + 17.0 * lane;
    float shown = step(fract(floor(run) * (0.23 + 0.5 * lane) + 5.0 * lane), 0.26);
    float taper = 1.0 - abs(2.0 * fract(run) - 1.0);
    return shown * step(abs(fract(across) - 0.5), 0.3 * taper) * (0.3 + 0.7 * fract(run));
}
#endif

#ifdef REFLECTIONS
// How far a point lies behind the scenery; `uv` is where, and is negative out of the picture.
float behind(vec4 clip, out vec2 uv) {
    uv = 0.5 * clip.xy / clip.w + 0.5;
    if (clip.w < scenery_lens.x || max(abs(clip.x), abs(clip.y)) > clip.w) uv = vec2(-1.0);
    float depth = textureLod(scenery_depths, uv, 0.0).r;
    return clip.w - scenery_lens.x / (1.0 - depth * (1.0 - scenery_lens.x / scenery_lens.y));
}

// Water above or below the mirror follows its ray through the scenery. Alpha says how sure it is.
vec4 marched(vec3 from, vec3 bounce) {
    vec4 start = p3d_ViewProjectionMatrix * vec4(from, 1.0);
    vec4 way = p3d_ViewProjectionMatrix * vec4(bounce, 0.0);
    float short_of = 0.0, reach = 0.4;
    vec2 uv;
    bool hit = false;
    for (int tap = 0; tap < 26 && !hit; tap++) {
        float gap = behind(start + way * reach, uv);
        if (uv.x < 0.0) return vec4(0.0);
        hit = gap > 0.0 && gap < 1.0 + 0.6 * reach;  // deeper than that, it passes behind something
        if (!hit) {
            short_of = reach;
            reach = 1.27 * reach + 0.25;
        }
    }
    if (hit) {
        for (int tap = 0; tap < 4; tap++) {
            float middle = 0.5 * (short_of + reach);
            if (behind(start + way * middle, uv) > 0.0) reach = middle;
            else short_of = middle;
        }
    }
    if (behind(start + way * reach, uv) > 0.0 && !hit) return vec4(0.0);
    vec2 rim = min(uv, 1.0 - uv);
    return vec4(textureLod(scenery, uv, 0.0).rgb, clamp(min(60.0 * rim.x, 14.0 * rim.y), 0.0, 1.0));
}

// What is out of the picture is found in the relief map, which has only the hills.
vec3 traced(vec3 from, vec3 bounce, vec3 sky) {
    float reach = 9.0, open = 1.0;
    vec3 seen = vec3(0.0);
    for (int tap = 0; tap < 10; tap++) {
        vec3 at = from + bounce * reach;
        vec4 land = ground_at(at.xy);
        float hit = open * clamp((land.a - at.z - 1.0) / (1.0 + 0.03 * reach), 0.0, 1.0);
        seen += hit * mix(land.rgb * (0.7 * AMBIENT.rgb + 0.4 * DIRECT.rgb), sky, haze_share(reach));
        open -= hit;
        reach *= 1.5;
    }
    return seen + open * sky;
}
#endif

#ifdef SUBMERGED
// From below, the whole sky crowds into a bright window overhead; outside it, the deep is mirrored.
vec4 underside(vec3 ray, float range) {
    vec2 place = offset.xy + EYE.xy;
    vec2 slope = (ripples(place) + 0.8 * ripples(place.yx * 0.25)) / (1.0 + 0.02 * range);
    float lift = ray.z + 0.3 * dot(slope, ray.xy) + 0.1 * slope.x;
    float window = smoothstep(0.52, 0.66, lift);
    float sun = max(dot(normalize(ray + vec3(0.35 * slope, 0.0)), normalize(SUN.xyz + vec3(0.0, 0.0, 0.7))), 0.0);
    vec3 seen = haze * (1.0 + 0.45 * slope.y);
    seen = mix(seen, DEPTHS.rgb * vec3(0.8, 0.97, 1.05), window * (0.55 + 0.7 * slope.x));
    seen += DIRECT.rgb * DEPTHS.g * 1.3 * pow(sun, 60.0);
    float fog = edge_share(offset.xyz * vec3(1.0, 1.0, 0.6));
    return vec4(mix(seen, haze, fog), max(1.0 - 0.3 * window, fog));
}
#endif

void main() {
    float range = length(offset.xyz);
    vec3 ray = offset.xyz / range;
#ifdef FAR
    vec2 streaks = texel.xy * vec2(0.3, 0.12);
#else
    vec3 albedo = tile_color(vec3(texel.xy, layer)).rgb;
    vec2 streaks = texel.xy * vec2(1.0, texel.z < -0.3 ? 0.4 : 1.0);
#endif
    vec3 light = tone;
#if defined(FAR) && !defined(REFLECTIONS)
    vec2 slope = vec2(0.0);
#else
    vec2 slope = ripples(offset.xy + EYE.xy) * (0.16 + 0.2 * GLOW.w) / (1.0 + 0.03 * range);
#endif
    float glance = 1.0 - clamp(abs(ray.z) + dot(slope, ray.xy), 0.0, 1.0);
    glance *= glance;
    float calm = max(texel.z, 0.0), mirrored = (0.06 + 0.56 * glance * glance) * calm;
    float white = texel.z < 0.0 ? -texel.z * (0.55 + 0.9 * foam(streaks, -texel.z)) : 0.0;
#if !defined(FAR) && !defined(PLAIN)
    light += near_light(range);
    if (calm > 0.0 && range < RELIEF.w) {
        white = 0.5 * threads(offset.xyz + EYE.xyz) * min(3.0 - 3.0 * range / RELIEF.w, 1.0);
    }
#endif
    // Water turns towards jade where one looks down into it.
    vec3 body = albedo * mix(vec3(0.85, 1.17, 1.02), vec3(1.0), glance);
    body = mix(body, vec3(1.3, 1.42, 1.55), white) * light * (0.86 + slope.x);
#ifdef REFLECTIONS
    vec3 bounce = normalize(vec3(ray.xy + slope, abs(ray.z)));
    vec3 seen = sky_color(bounce);
    if (texel.z >= 0.0 && ray.z < 0.0) {
        // Far off, a block of height makes no difference to what is mirrored.
        if (abs(offset.z + EYE.z - SCREEN.w) < 0.1 + 0.005 * range) {
            seen = textureLod(mirror, gl_FragCoord.xy * SCREEN.xy + slope * vec2(0.12, 0.3), 0.0).rgb;
            mirrored = 0.24 + 0.62 * glance;
        } else {
            vec3 from = offset.xyz + EYE.xyz, glassy = vec3(ray.xy, -ray.z + 0.25 * slope.y);
            vec4 found = scenery_lens.z > 0.0 ? marched(from, glassy) : vec4(0.0);
            if (found.a < 1.0) seen = traced(from, bounce, seen);
            seen = mix(seen, found.rgb, found.a);
            mirrored = (0.24 + 0.62 * glance) * max(calm, found.a);
        }
        mirrored *= 1.0 - white;
    }
    // The sun breaks into glints, thickest where it is mirrored.
    float sunward = smoothstep(0.985, 1.0, dot(bounce, SUN.xyz));
    float glint = step(1.0 - 0.4 * sunward * sunward, fract(dot(slope, vec2(197.0, 131.0))));
    body += DIRECT.rgb * (1.6 * glint + 0.2 * sunward * sunward) * calm;
#else
    vec3 seen = mix(ZENITH.rgb, HORIZON.rgb, glance * glance);
#endif
#if defined(FAR) || defined(SUBMERGED)
    float fog = veiled(vec3(haze_share(range), offset.w, edge_share(offset.xyz)));
#else
    float fog = offset.w;
#endif
    float solid = 0.62 + max(max(0.34 * glance, 0.45 * mirrored), 0.45 * white);
    color = vec4(mix(mix(body, seen, mirrored), haze, fog), mix(solid, 1.0, fog));
#ifdef SUBMERGED
    if (texel.z >= 0.0 && ray.z > 0.0) color = underside(ray, range);
#endif
}
