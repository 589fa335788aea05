// All four vertices of a shape carry the same record; the corner comes from the vertex number.
// program: shape.frag PICTURE? SHARP?
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform vec4 p3d_ColorScale;

in vec4 p3d_Vertex;  // centre
in vec4 form;        // half width, half height, corner radius, angle
in vec4 piece;       // the part that this quad covers, from the centre: left, top, right, bottom
in vec2 edge;        // softness, border width
in vec4 top;
in vec4 bottom;
in vec4 extra;       // border colour; for a picture, its texture rectangle

out vec2 point;
out vec4 fill;
out vec2 uv;
flat out vec3 box;
flat out vec2 rim;
flat out vec4 border;

void main() {
    int number = gl_VertexID & 3;
    vec2 corner = vec2(number == 1 || number == 2, number >= 2);
    point = mix(piece.xy, piece.zw, corner);
    vec2 share = 0.5 + 0.5 * point / max(form.xy, 1e-4);
    vec2 turn = vec2(cos(form.w), sin(form.w));
    vec2 turned = vec2(point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(p3d_Vertex.xy + turned, 0.0, 1.0);
    fill = mix(top, bottom, share.y) * p3d_ColorScale;
    uv = vec2(extra.x + share.x * extra.z, 1.0 - extra.y - share.y * extra.w);
    box = vec3(form.xy - form.z, form.z);
    rim = vec2(1.0 / edge.x, edge.y);
    border = extra * p3d_ColorScale;
}
