// Marks that lie on a block: drawn a hair nearer than it, so that the two never flicker.
// effect decals 方块的选框和裂纹: plain.frag DISC?
uniform mat4 p3d_ModelViewMatrix;
uniform mat4 p3d_ProjectionMatrix;
uniform vec4 p3d_ColorScale;

in vec4 p3d_Vertex;
#ifdef DISC
in vec2 detail;
#else
const vec2 detail = vec2(0.0);
#endif

out vec4 tone;
out vec2 uv;

void main() {
    gl_Position = p3d_ProjectionMatrix * (p3d_ModelViewMatrix * p3d_Vertex * vec4(vec3(0.992), 1.0));
    tone = p3d_ColorScale;
    uv = detail;
}
