uniform sampler2D p3d_Texture0;

in vec4 tone;
in vec2 uv;

out vec4 color;

void main() {
    color = tone;
#ifdef DISC
    color *= texture(p3d_Texture0, uv);
#endif
}
