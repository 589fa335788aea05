#ifdef SPRITE
uniform sampler2D p3d_Texture0;
#else
#include "tiles.glsl"
#endif

in vec3 texel;
flat in vec3 tone, haze;

out vec4 color;

void main() {
#ifdef SPRITE
    ivec2 last = textureSize(p3d_Texture0, 0) - 1;
    vec4 albedo = texelFetch(p3d_Texture0, clamp(ivec2(texel.xy), ivec2(0), last), 0);
#else
    vec4 albedo = tile_color(texel);
#endif
#if !defined(SPRITE) || defined(FLAT)
    if (albedo.a < 0.5) discard;
#endif
    color = vec4(albedo.rgb * tone + haze, 1.0);
}
