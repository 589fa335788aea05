// Warnings on the floor. Each has a shape of its own, and fills up as its moment nears.
#include "world.glsl"
uniform vec4 mark;  // half its width, its length, and how near its moment is, from 0 to 1

in vec3 local;

out vec4 color;

void main() {
    vec2 place = (floor(local.xy * 8.0) + 0.5) / 8.0;
#if defined(METEOR)
    float radius = length(place) / mark.x;
    float edge = step(0.9, radius) + step(min(abs(place.x), abs(place.y)), 0.1) * step(0.6, radius);
    color = vec4(1.0, 0.3 + 0.4 * min(edge, 1.0), 0.25, max(edge, 0.25 + 0.45 * step(radius, mark.z)));
    if (radius > 1.0) discard;
#elif defined(LANE)
    float edge = step(mark.x - 0.2, abs(place.x));
    float arrow = step(fract((place.y + abs(place.x)) / 3.0 - mark.z * 2.0), 0.25);
    float filled = step(place.y, mark.y * mark.z);
    color = vec4(1.0, 0.3 + 0.4 * max(edge, arrow), 0.25, max(edge, 0.25 + 0.3 * (arrow + filled)));
#else
    color = vec4(1.0, 0.35 + 1.2 * local.z, 0.3 + local.z, 0.85 * min(1.0, 8.0 - 8.0 * mark.z));
#endif
}
