#include "tiles.glsl"

in vec3 texel;
in vec3 tone;
in vec3 haze;

out vec4 color;

void main() {
    vec4 albedo = tile_color(texel);
    if (albedo.a < 0.5) discard;
    color = vec4(albedo.rgb * tone + haze, 1.0);
}
