// An open moon gate: a picture of the other realm, in layers that shift as the viewer moves.
#include "world.glsl"
uniform sampler2D p3d_Texture0;  // the layers, one above another, the furthest at the top

in vec3 local;
in vec3 eye;

out vec4 color;

const float RADIUS = 2.12;
const int LAYERS = 4;

void main() {
    vec2 pixel = floor(local.xz * 16.0) + 0.5;  // never (0, 0), which has no angle
    float radius = length(pixel) / 16.0;
    if (radius > RADIUS) discard;
    vec2 slant = (eye.xz + vec2(0.0, 0.9)) / (abs(eye.y) + 3.0);
    vec2 ripple = local.xz * 0.008 * sin(9.0 * radius - 2.5 * EYE.w);
    vec3 seen = vec3(0.0);
    for (int layer = 0; layer < LAYERS; layer++) {
        vec2 place = local.xz + ripple - slant * 0.5 * float(LAYERS - layer);
        place.x *= -sign(eye.y);
        place.y += 0.04 * float(layer) * sin(0.7 * EYE.w + 2.0 * float(layer));
        vec2 uv = clamp(place / 6.0 + 0.5, 0.005, 0.995);
        uv.y = (float(LAYERS - 1 - layer) + uv.y) / float(LAYERS);
        vec4 texel = textureLod(p3d_Texture0, uv, 0.0);
        seen = mix(seen, texel.rgb, texel.a);
    }
    float shimmer = 0.1 * sin(7.0 * atan(pixel.y, pixel.x) + 1.5 * EYE.w);
    float rim = floor(4.0 * smoothstep(1.65 + shimmer, RADIUS, radius)) / 4.0;
    seen = mix(seen, vec3(0.7, 1.0, 0.93), rim);
    color = vec4(mix(seen, HORIZON.rgb, fog_share(vec3(eye.xy, 0.0), length(eye))), 1.0);
}
