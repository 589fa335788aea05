// Distant land has no textures, only strata on its walls and a mottle from cell to cell.
#include "world.glsl"
#include "relief.glsl"
#include "dissolve.glsl"

centroid in vec3 tone;
in vec4 grain;
#ifdef SHADOWS
centroid in vec3 sunlit;
in vec3 located;
#endif

out vec4 color;

void main() {
    dissolve();
    vec2 cell = floor(grain.xy);
    vec3 tint = stratum_tint(cell.x);
    float mottle = fract((cell.y * 0.381 + 3.0 * tint.r) * (cell.y + 7.0));
    vec3 light = tone;
#ifdef SHADOWS
    light += sunlit * over_shadow(located.z, relief_at(located.xy));
#endif
    color = vec4(light + tint * grain.z + (mottle - 0.5) * grain.w, 1.0);
}
