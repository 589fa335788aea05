in vec3 tone;

out vec4 color;

void main() {
    color = vec4(tone, 1.0);
}
