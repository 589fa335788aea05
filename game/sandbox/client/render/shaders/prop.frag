#include "tiles.glsl"

in vec3 texel;
in vec3 tone;
in vec3 haze;

#ifdef GHOST
uniform float opacity;
#endif

out vec4 color;

void main() {
    vec4 albedo = tile_color(texel);
    if (albedo.a < 0.5) discard;
#ifdef GHOST
    color = vec4(albedo.rgb * (0.8 * tone + 0.2) + vec3(0.16, 0.24, 0.22), opacity);
#else
    color = vec4(albedo.rgb * tone + haze, 1.0);
#endif
}
