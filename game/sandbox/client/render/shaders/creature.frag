uniform sampler2D p3d_Texture0;

in vec2 texel;
#ifdef PLAIN
flat in vec3 tone, shine, haze;
#else
in vec3 tone, shine, haze;
#endif

out vec4 color;

void main() {
    // A pixel on a face's very edge may fall outside the skin, where a fetch is undefined.
    vec4 skin = texelFetch(p3d_Texture0, min(ivec2(texel), textureSize(p3d_Texture0, 0) - 1), 0);
#ifndef SOLID
    if (skin.a < 0.5) discard;
#endif
    color = vec4(skin.rgb * (skin.a < 0.9 ? shine : tone) + haze, 1.0);
}
