// Round cards that face the camera, and glow or darken: flames, sparks and smoke.
// effect puffs 火焰和烟: puffs.frag
uniform mat4 p3d_ModelViewMatrix;
uniform mat4 p3d_ProjectionMatrix;

in vec4 p3d_Vertex;
in vec4 paint;  // premultiplied, so that an alpha of 0 only adds light
in float spread;

out vec4 tone;
out vec2 uv;

void main() {
    int number = gl_VertexID & 3;
    uv = vec2(number == 1 || number == 2, number >= 2) - 0.5;
    vec4 view = p3d_ModelViewMatrix * p3d_Vertex;
    tone = paint * clamp(-view.z / spread - 0.4, 0.0, 1.0);  // none fills the screen
    view.xy += uv * spread;
    gl_Position = p3d_ProjectionMatrix * view;
}
