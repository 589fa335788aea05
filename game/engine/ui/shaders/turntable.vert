// effect turntable 立体背景: turntable.frag MODEL|BACKDROP
uniform mat4 p3d_ModelViewProjectionMatrix;

in vec4 p3d_Vertex;
in vec3 paint;

out vec3 tone;

void main() {
#ifdef BACKDROP
    gl_Position = vec4(p3d_Vertex.xy, 0.9999, 1.0);
#else
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
#endif
    tone = paint;
}
