// effect glow 泛光和阳光光束: post.frag GATHER|SPREAD|SHINE
// effect scaling 渲染精度: post.frag PLAIN
in vec4 p3d_Vertex;

out vec2 uv;

void main() {
    uv = p3d_Vertex.xy;
    gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
}
