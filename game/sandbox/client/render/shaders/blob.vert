// The shadows of all creatures, as instances of one square.
// effect blobs 生物的影子: blob.frag
uniform mat4 p3d_ViewProjectionMatrix;
uniform vec4 blobs[64];  // the middle and the radius

in vec4 p3d_Vertex;

out vec2 offset;

void main() {
    vec4 blob = blobs[gl_InstanceID];
    offset = p3d_Vertex.xy;
    gl_Position = p3d_ViewProjectionMatrix * vec4(blob.xy + offset * blob.w, blob.z + 0.02, 1.0);
}
