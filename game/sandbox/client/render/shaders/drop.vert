// Dropped items, as instances of a box: of its six faces, the three towards the camera.
// program: drop.frag PACKED?
// program: drop.frag SPRITE FLAT?
#include "world.glsl"
uniform mat4 p3d_ViewProjectionMatrix;
uniform mat4 p3d_ViewMatrixInverse;
uniform mat4 p3d_ProjectionMatrix;
uniform vec4 lag;  // x: the share of its last step that is yet to be shown

in vec4 p3d_Vertex;  // xy: which corner of its face
in vec3 axis;        // that the face lies across

in vec4 row_place;  // w: its phase, in seconds
in vec4 row_step;
in vec4 row_light;
in vec4 row_low;    // a corner of the box; w: whether it shines
in vec4 row_high;   // w: its roll
in vec4 row_skin;   // a sprite's place in the sheet, or two textures for each axis; w: its size

out vec3 texel;
flat out vec3 tone, haze;

void main() {
    float time = EYE.w + row_place.w, c = cos(1.2217 * time), s = sin(1.2217 * time);
    vec3 middle = row_place.xyz - lag.x * row_step.xyz;
    middle.z += 0.24 + 0.05 * sin(2.4 * time);
    mat3 turn = mat3(c, s, 0.0, -s, c, 0.0, 0.0, 0.0, 1.0);
#ifdef SPRITE
    c = cos(row_high.w), s = sin(row_high.w);
    turn *= mat3(c, 0.0, -s, 0.0, 1.0, 0.0, s, 0.0, c);
#endif
    // The sun's camera is a direction, not a point.
    vec4 camera = p3d_ProjectionMatrix[3].w > 0.5 ? p3d_ViewMatrixInverse[2] : p3d_ViewMatrixInverse[3];
    vec3 low = row_low.xyz, high = row_high.xyz;
    vec3 seen = (camera.xyz - camera.w * middle) * turn - camera.w * row_skin.w * 0.5 * (low + high);
    bool front = dot(seen, axis) > 0.0;
    vec2 along = front ? p3d_Vertex.xy : p3d_Vertex.yx;
    vec3 corner = along.x * axis.zxy + along.y * axis.yzx + (front ? axis : vec3(0.0));
#ifdef FLAT
    // One card, slanted through the sprite's thickness, so that it is never thinner than that.
    vec2 slant = sign(seen.xz) * seen.xz * seen.xz / max(dot(seen.xz, seen.xz), 1e-6);
    corner.y = 0.5 - sign(seen.y) * dot(corner.xz - 0.5, slant);
#endif
    vec3 local = mix(low, high, corner), normal = turn * (front ? axis : -axis);
    gl_Position = p3d_ViewProjectionMatrix * vec4(middle + turn * local * row_skin.w, 1.0);

#ifdef SPRITE
    texel = vec3(row_skin.xy + 16.0 * clamp(local, low + 0.002, high - 0.002).xz, 0.0);
#else
    int pair = int(dot(row_skin.xyz, axis));
    vec2 place = axis.x > 0.5 ? local.yz : axis.y > 0.5 ? local.xz : local.xy;
    if ((front ? axis.y : axis.x) > 0.5) place.x = -place.x;  // as the land's shader has it
    texel = vec3(place + 0.5, front ? pair & 4095 : pair >> 12);
#endif
    vec3 away = middle - EYE.xyz;
    float range = length(away), fog = fog_share(away, range);
    vec3 light = soft_light(row_light, normal) + sun_light(row_light.x, normal);
    light = min(light + near_light(range) * face_shade(normal), 1.1);
    tone = mix(light, vec3(1.05), row_low.w) * (1.0 - fog);
    haze = haze_color(away, row_light.x) * fog;
}
