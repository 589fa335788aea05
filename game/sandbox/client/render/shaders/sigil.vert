// Flat things of light, which their fragment shaders draw: a gate's veil, and the guardian's marks.
// effect veil 月门里的景色: veil.frag
// effect marks 地上的预警: mark.frag METEOR|LANE|WAVE
// effect zones 首领的招式预警: zone.frag FAN|STRIP|RING
#include "world.glsl"
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;

in vec4 p3d_Vertex;

out vec3 local;  // in the model
out vec3 eye;    // likewise, if the model is not scaled

void main() {
    local = p3d_Vertex.xyz;
    eye = (EYE.xyz - p3d_ModelMatrix[3].xyz) * mat3(p3d_ModelMatrix);
    gl_Position = p3d_ViewProjectionMatrix * p3d_ModelMatrix * p3d_Vertex;
}
