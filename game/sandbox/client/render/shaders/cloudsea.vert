// The sea of cloud: a sheet that heaves slowly, wherever the relief map has cover.
// effect cloudsea 云海: cloudsea.frag
#include "world.glsl"
#include "relief.glsl"
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;
uniform sampler2D p3d_Texture0;

in vec4 p3d_Vertex;

out vec3 located;
out vec2 uv;
out vec4 haze;
out float cover;

void main() {
    located = (p3d_ModelMatrix * p3d_Vertex).xyz;
    uv = located.xy / 384.0 + vec2(EYE.w / 720.0, 0.0);
    cover = relief_at(located.xy).g;
    located.z = BANK.z + 12.0 * cover * cover * (textureLod(p3d_Texture0, uv, 0.0).r - 0.5);
    vec3 away = located - EYE.xyz;
    float range = length(away);
    haze = vec4(sky_color(away / range), 0.7 * haze_share(range));
    gl_Position = p3d_ViewProjectionMatrix * vec4(located, 1.0);
}
