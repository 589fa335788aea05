// The shadows of all creatures, as instances of one square.
// effect blobs 生物的影子: blob.frag
#include "world.glsl"
uniform mat4 p3d_ViewProjectionMatrix;
uniform vec4 blobs[128];  // the middle and the radius of each, at the last two ticks

in vec4 p3d_Vertex;

out vec2 offset;

void main() {
    vec4 blob = mix(blobs[2 * gl_InstanceID], blobs[2 * gl_InstanceID + 1], TICK.x);
    offset = p3d_Vertex.xy;
    gl_Position = p3d_ViewProjectionMatrix * vec4(blob.xy + offset * blob.w, blob.z + 0.02, 1.0);
}
