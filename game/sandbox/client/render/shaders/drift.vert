// Cards that move by themselves, in a room that repeats around the eye: MOTES in the air or the
// water, and SHAFTS of light under the surface. SPRAY rises from the foot of a waterfall.
// effect motes 飘浮的微粒: drift.frag MOTES
// effect shafts 水下光束: drift.frag SHAFTS
// effect spray 瀑布的水雾: drift.frag SPRAY
#include "world.glsl"
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewMatrix;
uniform mat4 p3d_ProjectionMatrix;
uniform vec4 motes[4];
#define FIRST   motes[0]  // a colour; w: the share that shows
#define SECOND  motes[1]  // another; w: 1 if they glow
#define CARRIED motes[2]  // how far they have drifted; w: how far they wander
#define FORM    motes[3]  // width, height, how fast they tumble, the height that they stay under

in vec4 p3d_Vertex;  // for spray, where it starts; otherwise random, from 0 to 1
in vec4 detail;      // random; for spray, w is its size

out vec4 tone;
out vec3 uv;  // z: how soft its edge is

vec3 in_room(vec3 place, vec3 room) {
    return (fract((place - EYE.xyz) / room + 0.5) - 0.5) * room;
}

void main() {
    int number = gl_VertexID & 3;
    vec2 corner = 2.0 * vec2(number == 1 || number == 2, number >= 2) - 1.0;
#if defined(MOTES)
    const vec3 ROOM = vec3(32.0, 32.0, 16.0);
    vec3 place = p3d_Vertex.xyz * ROOM + CARRIED.xyz;
    place += CARRIED.w * sin(EYE.w * (0.35 + 0.6 * detail.xyz) + 40.0 * detail.zxy) * vec3(1.0, 1.0, 0.5);
    vec3 away = in_room(place, ROOM);
    float range = length(away), shown = clamp((FIRST.w - detail.w) * 12.0, 0.0, 1.0);
    shown *= clamp(4.0 - 8.0 * length(away / ROOM), 0.0, 1.0) * clamp(range - 0.7, 0.0, 1.0);
    shown *= clamp(FORM.w - EYE.z - away.z, 0.0, 1.0);
    float turn = FORM.z * (EYE.w * (0.5 + detail.x) + 40.0 * detail.y);
    vec2 reach = corner * FORM.xy * (0.7 + 0.6 * detail.z) * step(0.001, shown);
    reach.y *= 0.35 + 0.65 * abs(cos(1.7 * turn));
    vec4 view = p3d_ViewMatrix * vec4(EYE.xyz + away, 1.0);
    view.xy += mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * reach;
    float pulse = clamp(0.65 + 0.9 * sin(EYE.w * (0.9 + detail.y) + 40.0 * detail.x), 0.0, 1.0);
    vec3 light = mix(min(AMBIENT.rgb * SUN.w + 0.8 * DIRECT.rgb * SUN.w + near_light(range), 1.0), vec3(1.0), SECOND.w);
    tone = vec4(mix(FIRST.rgb, SECOND.rgb, detail.y) * light, shown * mix(1.0, pulse, SECOND.w));
    uv = vec3(corner, SECOND.w);
#elif defined(SHAFTS)
    const vec3 ROOM = vec3(48.0, 48.0, 1.0);
    vec3 down = vec3(-0.45 * SUN.xy, -1.0);
    // The room is centred where the shafts pass the eye, not where they enter the water.
    float sunk = clamp(DEPTHS.w - EYE.z, 0.0, 30.0);
    vec3 away = vec3(in_room(p3d_Vertex.xyz * ROOM + down * sunk, ROOM).xy, DEPTHS.w - sunk - EYE.z);
    float range = length(away.xy), shown = clamp(3.0 - range / 8.0, 0.0, 1.0) * clamp(range / 3.0 - 0.8, 0.0, 1.0);
    shown *= max(sin(EYE.w * (0.25 + 0.4 * detail.x) + 40.0 * detail.y), 0.0);
    vec3 right = vec3(away.y, -away.x, 0.0) / max(range, 0.01);
    away += right * corner.x * (0.45 + 1.5 * detail.z * detail.z) * step(0.001, shown);
    away += down * ((0.5 - 0.5 * corner.y) * (20.0 + 22.0 * detail.w) - sunk - 3.0);
    vec4 view = p3d_ViewMatrix * vec4(EYE.xyz + away, 1.0);
    tone = vec4(min(DEPTHS.rgb * vec3(0.95, 1.25, 1.15), 1.0), shown * DIRECT.g * (0.65 + 0.6 * corner.y));
    uv = vec3(corner.x, 0.9 * corner.y, 1.0);
#else
    float age = fract(EYE.w * (0.3 + 0.25 * detail.x) + detail.y), turn = 40.0 * detail.z;
    vec3 place = (p3d_ModelMatrix * p3d_Vertex).xyz;
    place += detail.w * age * vec3(cos(turn), sin(turn), 1.7 - 0.7 * age);
    vec3 away = place - EYE.xyz;
    float range = length(away);
    vec4 view = p3d_ViewMatrix * vec4(place, 1.0);
    view.xy += corner * detail.w * (0.35 + 0.65 * age);
    view.xyz *= max(1.0 - 0.6 * detail.w / range, 0.3);  // so that less of it is cut by the pool
    float alpha = 2.6 * age * (1.0 - age) * (1.0 - age) * clamp(range / detail.w - 0.8, 0.0, 1.0);
    tone = vec4(cloud_white() * max(SUN.w, 0.3), 1.1 * alpha * (1.0 - fog_share(away, range)));
    uv = vec3(corner, 1.0);
#endif
    gl_Position = p3d_ProjectionMatrix * view;
}
