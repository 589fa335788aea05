// The whole LCD in one card: each pixel looks up the colour of the segment that it belongs to.
uniform sampler2D segments;  // cover, shadow, and the segment's number in two bytes
uniform sampler2D inks;      // a segment's colour, with its darkness as alpha

in vec2 uv;

out vec4 color;

const vec3 SHADOW = vec3(0.05, 0.07, 0.04);

void main() {
    vec4 segment = texture(segments, uv);
    vec4 ink = texelFetch(inks, ivec2(segment.ba * 255.0 + 0.5), 0);
    float cover = segment.r * ink.a;
    // Pale ink needs a deeper shadow to stand out.
    float shadow = segment.g * ink.a * ink.a * (0.2 + 0.5 * ink.r) * (1.0 - cover);
    float alpha = cover + shadow;
    color = vec4(mix(SHADOW, ink.rgb, cover / max(alpha, 1e-3)), alpha);
}
