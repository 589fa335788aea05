// A creature is one mesh. Each vertex names its joint and pivot, and is posed here.
// program: creature.frag
#include "world.glsl"
uniform mat4 p3d_ModelMatrix;
uniform mat4 p3d_ViewProjectionMatrix;
uniform vec4 pose[3];
#define LEVELS    pose[0]    // of sky, red, green and blue light where it stands
#define STRIDE    pose[1].x  // this and the rest are radians
#define HEAD      pose[1].yz // heading and pitch
#define STING     pose[1].w  // from 0 to 1
#define ARMS      pose[2].xy // left and right
#define FLAP      pose[2].z
#define WAG       pose[2].w

in vec4 p3d_Vertex;
in vec3 facing;
in vec2 place;  // in the skin, in pixels
in vec3 pivot;
in vec2 joint;  // its number in `rig.JOINTS`, and its side

out vec2 texel;
out vec3 tone;
out vec3 shine;
out vec3 haze;

vec3 turned(vec3 point, vec3 c, vec3 s) {
    point.zx = mat2(c.z, s.z, -s.z, c.z) * point.zx;
    point.yz = mat2(c.y, s.y, -s.y, c.y) * point.yz;
    point.xy = mat2(c.x, s.x, -s.x, c.x) * point.xy;
    return point;
}

void main() {
    float number = joint.x, side = joint.y;
    vec3 turn =  // heading, pitch and roll
        number == 1.0 ? vec3(HEAD, 0.0) :
        number == 2.0 ? vec3(0.0, STRIDE * side, 0.0) :
        number == 3.0 ? vec3(0.0, side < 0.0 ? ARMS.x : ARMS.y, 0.0) :
        number == 4.0 ? vec3(0.0, 0.0, -FLAP * side) :
        number == 5.0 ? vec3(WAG, 0.0, 0.0) :
        number == 6.0 ? vec3(0.4 * STRIDE * side * sign(p3d_Vertex.x), 0.0, 0.0) :
        number == 7.0 ? vec3(2.0 * EYE.w, 0.0, 0.0) : vec3(0.0);
    vec3 c = cos(turn), s = sin(turn);
    vec3 position = (p3d_ModelMatrix * vec4(pivot + turned(p3d_Vertex.xyz - pivot, c, s), 1.0)).xyz;
    vec3 normal = normalize(mat3(p3d_ModelMatrix) * turned(facing, c, s));
    gl_Position = p3d_ViewProjectionMatrix * vec4(position, 1.0);

    vec3 away = position - EYE.xyz;
    float range = length(away), fog = fog_share(away, range);
    vec3 light = soft_light(LEVELS, normal) + sun_light(LEVELS.x, normal);
    // A little more light than the land gets, so that a shape can be made out at night.
    light = min(light + (near_light(range) + vec3(0.13, 0.115, 0.09)) * face_shade(normal), 1.1);
    float kept = (1.0 - fog) * (1.0 - 0.55 * STING);
    texel = place;
    tone = light * kept;
    shine = vec3(0.75 + 0.3 * face_shade(normal)) * kept;
    haze = haze_color(away, LEVELS.x) * fog + STING * vec3(0.55, 0.14, 0.1);
}
