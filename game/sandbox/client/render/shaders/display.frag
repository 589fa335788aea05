// A photo in a frame; or GLYPHS, whose soft edges are cut to a pixel's width at any distance.
uniform sampler2D p3d_Texture0;

in vec3 texel;
in vec3 tone;
in vec3 haze;

out vec4 color;

void main() {
#ifdef GLYPHS
    float ink = texture(p3d_Texture0, texel.xy, -0.5).r;
    float soft = clamp(0.7 * fwidth(ink), 0.01, 0.45);
    color = vec4(tone + haze, smoothstep(0.46 - soft, 0.46 + soft, ink));
#else
    color = vec4(texture(p3d_Texture0, texel.xy).rgb * tone + haze, 1.0);
#endif
}
