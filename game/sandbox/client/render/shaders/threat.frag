#include "ranks.glsl"

in vec2 local;
flat in vec4 mark;
flat in float rank;

out vec4 color;

const vec3 RED = vec3(1.0, 0.22, 0.16), GOLD = vec3(1.0, 0.8, 0.32), INK = vec3(0.1, 0.07, 0.12);

// 24 pixels a side: health along the bottom, then a gem for each rank or a seal that fills.
vec4 badge(vec2 pixel, float progress, float health) {
    if (pixel.y < 3.0) {
        if (health >= 1.0 || abs(pixel.x) > 11.0) return vec4(0.0);
        bool full = abs(pixel.y - 1.5) < 1.0 && pixel.x > -10.0 && pixel.x < 20.0 * health - 9.5;
        return full ? vec4(rank > 0.5 ? rank_color(rank) : RED, 1.0) : vec4(INK, 0.8);
    }
    if (progress > 0.0) {
        vec2 from = vec2(abs(pixel.x), pixel.y - 13.5);
        float away = from.x + abs(from.y);
        if (away > 10.0) return vec4(0.0);
        if (from.x < 1.0 && ((from.y > -2.0 && from.y < 6.0) || abs(from.y + 4.5) < 1.0)) return vec4(1.0);
        if (away > 8.0) return vec4(progress > 0.75 ? vec3(1.0) : GOLD, 1.0);
        return from.y < 17.0 * progress - 8.0 ? vec4(RED, 1.0) : vec4(INK, 0.85);
    }
    float along = pixel.x + 3.5 * rank, away = abs(mod(along, 7.0) - 3.5) + abs(pixel.y - 7.0);
    if (along < 0.0 || along > 7.0 * rank || away > 3.6) return vec4(0.0);
    return vec4(away > 2.6 ? INK : rank_color(rank), 1.0);
}

void main() {
    float shape = mark.x, reach = mark.y, progress = mark.z;
    if (shape == 0.0) {
        color = badge(floor(local * 12.0) + vec2(0.5, 12.5), progress, mark.w);
    } else {
        vec2 place = (floor(local * 16.0) + 0.5) / 16.0;
        float along = shape == 2.0 ? place.y : length(place);
        float inside = reach - along;  // how far from its nearest edge
        if (shape == 1.0) inside = min(inside, 0.87 * place.y - 0.5 * abs(place.x));
        if (shape == 2.0) inside = min(inside, mark.w - abs(place.x));
        float edge = step(inside, 0.09), filled = step(along, reach * progress);
        float arrow = shape == 2.0 ? step(fract(place.y + abs(place.x) - 2.0 * progress), 0.2) : 0.0;
        color = vec4(mix(RED, GOLD, max(edge, arrow)), max(0.9 * edge, 0.18 + 0.34 * max(filled, arrow)));
        if (inside < 0.0) color.a = 0.0;
    }
    if (color.a == 0.0) discard;
}
