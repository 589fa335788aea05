#include "tiles.glsl"

in vec4 texel;
in vec2 stress;

out vec4 color;

const vec3 INK = vec3(0.42, 0.72, 1.0), GOLD = vec3(1.0, 0.86, 0.42), RED = vec3(0.95, 0.2, 0.15);

void main() {
    vec4 albedo = tile_color(vec3(texel.xy, max(texel.z, 0.0)));
    vec2 pixel = max(fwidth(texel.xy), 1e-6), rim = (0.5 - abs(fract(texel.xy) - 0.5)) / pixel;
    float line = clamp(1.4 - min(rim.x, rim.y), 0.0, 1.0) * clamp(1.2 - 9.0 * max(pixel.x, pixel.y), 0.0, 1.0);
    if (albedo.a < 0.3 && line < 0.3) discard;
    vec3 ink = texel.z < 0.0 ? RED : mix(INK, GOLD, stress.x);
    float wash = texel.z < 0.0 ? 1.0 : 0.42 - 0.22 * stress.x;
    vec3 body = mix(albedo.rgb, ink, wash) * texel.w;
    float solidity = (texel.z < 0.0 ? 0.3 : 0.52 + 0.2 * stress.x) * clamp(-0.6 * stress.y, 0.3, 1.0);
    color = vec4(mix(body, mix(ink, vec3(1.0), 0.45), line), mix(solidity, 0.9, line));
}
