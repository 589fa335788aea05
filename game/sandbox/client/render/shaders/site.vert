// The ghost of a blueprint: drawn a hair nearer than any block in its place.
// effect sites 蓝图的虚影: site.frag PACKED?
uniform mat4 p3d_ModelViewMatrix;
uniform mat4 p3d_ProjectionMatrix;
uniform vec4 held;  // x: the number of the block in hand

in vec4 p3d_Vertex;
in vec4 picture;  // u, v, layer (negative where a block is in the way), shade
in float block;

out vec4 texel;
out vec2 stress;  // whether it is of the block in hand, and how near the eye

void main() {
    vec4 view = p3d_ModelViewMatrix * p3d_Vertex;
    gl_Position = p3d_ProjectionMatrix * (view * vec4(vec3(picture.z < 0.0 ? 0.992 : 0.996), 1.0));
    texel = picture;
    stress = vec2(held.x == block, view.z);
}
