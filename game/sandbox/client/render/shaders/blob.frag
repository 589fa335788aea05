in vec2 offset;

out vec4 color;

void main() {
    color = vec4(0.02, 0.03, 0.08, 0.36 * clamp(2.5 - 2.5 * dot(offset, offset), 0.0, 1.0));
}
