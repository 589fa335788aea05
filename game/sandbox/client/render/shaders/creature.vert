// Creatures, missiles and figures, posed by `rig.glsl`.
// program: creature.frag LOOMING?
// program: creature.frag INSTANCED PLAIN? SOLID?
#include "world.glsl"
#ifdef INSTANCED
#include "herd.glsl"
#endif
#include "rig.glsl"
#include "ranks.glsl"
uniform mat4 p3d_ViewProjectionMatrix;

in vec2 place;  // in the skin, in pixels

out vec2 texel;
#ifdef PLAIN  // a peaceful creature: each face has one light, which is quicker to fill
flat out vec3 tone, shine, haze;
#else
out vec3 tone, shine, haze;
#endif
#ifdef LOOMING
out vec3 from_eye;
#endif

void main() {
    vec3 position, normal;
    posed(position, normal);
    gl_Position = p3d_ViewProjectionMatrix * vec4(position, 1.0);

#ifdef PLAIN
    position = feet + vec3(0.0, 0.0, 0.5);
#endif
    vec3 away = position - EYE.xyz;
#ifdef LOOMING
    from_eye = away;
#endif
    float range = length(away), fog = fog_share(away, range);
    vec3 light = soft_light(LEVELS, normal) + sun_light(LEVELS.x, normal);
    // A little more light than the land gets, so that a shape can be made out at night.
    light = min(light + (near_light(range) + vec3(0.13, 0.115, 0.09)) * face_shade(normal), 1.1);
    float kept = (1.0 - fog) * (1.0 - 0.55 * STING);
    texel = place;
    tone = light * kept;
    shine = vec3(0.75 + 0.3 * face_shade(normal)) * kept;
    haze = haze_color(away, LEVELS.x) * fog + STING * vec3(0.55, 0.14, 0.1);
    // A monster smoulders in its rank's colour, from the feet up, and flushes as its blow nears.
    float ranked = min(LOOK.y, 1.0), smoulder = (0.16 + 0.05 * LOOK.y) * (1.0 + 0.3 * sin(3.0 * EYE.w));
    haze += kept * ranked * smoulder * max(0.12, 1.0 - p3d_Vertex.z) * rank_color(LOOK.y);
    shine *= mix(vec3(1.0), 0.15 + rank_color(LOOK.y), 0.8 * ranked);
    haze += kept * LOOK.z * LOOK.z * vec3(0.2, 0.06, 0.02);
}
