// A creature is one mesh. Each vertex names its joint and pivot, and is posed here.
#ifndef INSTANCED  // else `herd.glsl` gives these
uniform mat4 p3d_ModelMatrix;
uniform vec4 pose[3];
#define LEVELS pose[0]   // of sky, red, green and blue light where it stands
#define MOVES  pose[1]
#define LIMBS  pose[2]
#define WAVE   vec4(0.0)
#define LOOK   vec4(0.0)
#endif
#define STRIDE MOVES.x   // this and the rest are radians
#define HEAD   MOVES.yz  // heading and pitch
#define STING  MOVES.w   // from 0 to 1
#define ARMS   LIMBS.xy  // left and right
#define FLAP   LIMBS.z
#define WAG    LIMBS.w

in vec4 p3d_Vertex;
in vec3 facing;
in vec3 pivot;
in vec2 joint;  // its number in `rig.JOINTS`, and its side

vec3 turned(vec3 point, vec3 c, vec3 s) {
    point.zx = mat2(c.z, s.z, -s.z, c.z) * point.zx;
    point.yz = mat2(c.y, s.y, -s.y, c.y) * point.yz;
    point.xy = mat2(c.x, s.x, -s.x, c.x) * point.xy;
    return point;
}

// Where this vertex is in the scene, and which way it faces.
void posed(out vec3 position, out vec3 normal) {
    float number = joint.x, side = joint.y;
#ifdef INSTANCED
    animate(number);
#endif
    vec3 turn =  // heading, pitch and roll
        number == 1.0 ? vec3(HEAD, 0.0) :
        number == 2.0 ? vec3(0.0, STRIDE * side, 0.0) :
        number == 3.0 ? vec3(0.0, side < 0.0 ? ARMS.x : ARMS.y, 0.0) :
        number == 4.0 ? vec3(0.0, 0.0, -FLAP * side) :
        number == 5.0 ? vec3(WAG, 0.0, 0.0) :
        number == 6.0 ? vec3(0.4 * STRIDE * side * sign(p3d_Vertex.x), 0.0, 0.0) :
        number == 7.0 ? vec3(2.0 * EYE.w, 0.0, 0.0) :
        number == 8.0 ? vec3(HEAD.x, HEAD.y - LOOK.x, 0.0) :
        number == 9.0 ? vec3(0.0, 0.0, -WAVE.w * side) : vec3(0.0);
    vec3 c = cos(turn), s = sin(turn);
    vec4 local = vec4(pivot + turned(p3d_Vertex.xyz - pivot, c, s), 1.0);
#ifdef INSTANCED
    local.x += WAVE.y * sin(WAVE.x + WAVE.z * local.y);
    position = feet + stance * local.xyz;
    normal = normalize(stance * turned(facing, c, s));
#else
    position = (p3d_ModelMatrix * local).xyz;
    normal = normalize(mat3(p3d_ModelMatrix) * turned(facing, c, s));
#endif
}
