uniform sampler2D p3d_Texture0;

in vec2 texel;
in vec3 tone;
in vec3 shine;
in vec3 haze;

out vec4 color;

void main() {
    vec4 skin = texelFetch(p3d_Texture0, ivec2(texel), 0);
    if (skin.a < 0.5) discard;
    color = vec4(skin.rgb * (skin.a < 0.9 ? shine : tone) + haze, 1.0);
}
