// Each spark's whole flight follows from its launch, so a burst costs one uniform a frame.
// effect sparks 火花: sparks.frag
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform float age;

in vec4 p3d_Vertex;
in vec2 velocity;
in vec2 life;  // seconds, and half its size at first
in vec4 light;

out vec2 point;
out vec4 glow;

const float DRAG = 3.0;
const float GRAVITY = 420.0;

void main() {
    int number = gl_VertexID & 3;
    point = vec2(number == 1 || number == 2, number >= 2) * 2.0 - 1.0;
    float left = max(0.0, 1.0 - age / life.x);
    vec2 place = p3d_Vertex.xy + velocity * (1.0 - exp(-DRAG * age)) / DRAG;
    place.y += 0.5 * GRAVITY * age * age;
    place += point * life.y * sqrt(left);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(place, 0.0, 1.0);
    glow = vec4(mix(light.rgb, vec3(1.0), 0.6 * left * left), min(1.0, 2.0 * left));
}
