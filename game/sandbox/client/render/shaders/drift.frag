in vec4 tone;
in vec3 uv;

out vec4 color;

void main() {
    float inside = max(1.0 - dot(uv.xy, uv.xy), 0.0);
    color = vec4(tone.rgb, tone.a * mix(min(1.0, 6.0 * inside), inside * inside, uv.z));
}
