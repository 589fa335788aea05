uniform sampler2D p3d_Texture0;

in vec2 texel;
#ifdef PLAIN
flat in vec3 tone, shine, haze;
#else
in vec3 tone, shine, haze;
#endif
#ifdef LOOMING  // a boss, whose limb could fill the view: it thins out near the eye
in vec3 from_eye;
const float GONE = 0.7, WHOLE = 1.7;  // blocks
const int BAYER[16] = int[](0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5);
#endif

out vec4 color;

void main() {
#ifdef LOOMING
    ivec2 pixel = ivec2(gl_FragCoord.xy) & 3;
    float shown = max(0.2, smoothstep(GONE, WHOLE, length(from_eye)));
    if (16.0 * shown < float(BAYER[4 * pixel.y + pixel.x]) + 0.5) discard;
#endif
    // A pixel on a face's very edge may fall outside the skin, where a fetch is undefined.
    vec4 skin = texelFetch(p3d_Texture0, min(ivec2(texel), textureSize(p3d_Texture0, 0) - 1), 0);
#ifndef SOLID
    if (skin.a < 0.5) discard;
#endif
    color = vec4(skin.rgb * (skin.a < 0.9 ? shine : tone) + haze, 1.0);
}
