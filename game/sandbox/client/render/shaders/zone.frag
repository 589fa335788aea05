// Ground that a boss is about to strike: plain gold if it can be blocked, hatched red if not.
#include "world.glsl"
uniform vec4 mark;  // its reach and width; how near its moment is, from 0 to 1; whether it can be blocked

in vec3 local;

out vec4 color;

void main() {
    vec2 place = (floor(local.xy * 8.0) + 0.5) / 8.0;
    float away = length(place), along = away / mark.x, inside = mark.x - away;
#if defined(FAN)
    inside = min(inside, away * sin(clamp(radians(mark.y) / 2.0 - abs(atan(place.x, place.y)), -1.5, 1.5)));
#elif defined(STRIP)
    along = place.y / mark.x;
    inside = min(mark.x - place.y, mark.y - abs(place.x));
#else
    if (mark.y > 0.0) inside = min(inside, away - mark.y);
#endif
    if (inside < 0.0) discard;
    vec3 ink = mix(vec3(1.0, 0.2, 0.16), vec3(1.0, 0.8, 0.25), mark.w);
    float edge = step(inside, 0.16), filled = step(along, mark.z);
    float hatch = (1.0 - mark.w) * step(fract(place.x + place.y), 0.25);
    float flash = step(0.85, mark.z) * clamp(1.0 - 5.0 * abs(mark.z - 1.0), 0.0, 1.0);
    float burning = step(1.0, mark.z) * (0.5 + 0.5 * sin(9.0 * EYE.w - 5.0 * away));
    color = vec4(mix(ink, vec3(1.0, 0.95, 0.8), max(0.35 * max(edge, burning), 0.8 * flash)),
                 max(edge, 0.22 + 0.33 * filled + 0.2 * hatch));
}
