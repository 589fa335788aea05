// Only depth is kept; leaves let the sun through their holes.
#include "tiles.glsl"

centroid in vec3 texel;
in float layer;

out vec4 color;

void main() {
#ifdef CUTOUT
    if (textureLod(textures, packed_place(vec3(texel.xy, layer)), 1.0).a < 0.5) discard;
#endif
    color = vec4(1.0);
}
