// A bright diamond in a faint halo.
in vec2 point;
in vec4 glow;

out vec4 color;

void main() {
    float inside = max(0.0, 1.0 - abs(point.x) - abs(point.y));
    color = vec4(glow.rgb, glow.a * min(1.0, 3.0 * inside * inside));
}
