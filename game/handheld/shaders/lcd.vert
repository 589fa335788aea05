// program: lcd.frag
uniform mat4 p3d_ModelViewProjectionMatrix;

in vec4 p3d_Vertex;
in vec2 place;

out vec2 uv;

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(p3d_Vertex.xy, 0.0, 1.0);
    uv = place;
}
