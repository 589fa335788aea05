// Distant land has no textures, only strata on its walls and a mottle from cell to cell.
#include "world.glsl"
#include "relief.glsl"
#include "dissolve.glsl"

in vec3 tone;
in vec3 haze;
in vec3 grain;
#ifdef SHADOWS
in vec3 sunlit;
in vec3 located;
#endif

out vec4 color;

void main() {
    dissolve();
    vec2 cell = floor(grain.xy);
    float stratum = fract(cell.x * cell.x * 0.1373 + cell.x * 0.31);
    float mottle = fract((cell.y * 0.381 + stratum) * (cell.y + 7.0));
    vec3 light = tone;
#ifdef SHADOWS
    light += sunlit * over_shadow(located.z, relief_at(located.xy));
#endif
    vec3 shade = 0.955 + 0.09 * mottle + vec3(1.15, 1.0, 0.8) * (grain.z * (stratum - 0.5));
    color = vec4(light * shade + haze, 1.0);
}
