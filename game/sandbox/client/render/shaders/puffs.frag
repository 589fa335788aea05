in vec4 tone;
in vec2 uv;

out vec4 color;

void main() {
    vec2 texel = (floor(uv * 8.0) + 0.5) / 4.0;  // in coarse pixels, as the blocks are
    float range = length(texel);
    if (range > 1.0) discard;
    color = tone * (range > 0.72 ? 0.6 : 1.0);
    color.rgb *= 1.0 + 0.14 * texel.y;
}
