uniform sampler2D p3d_Texture0;

in vec3 uv;
flat in vec3 shade;
flat in vec3 sunlit;
flat in vec3 sides;

out vec4 color;

void main() {
    vec4 painted = textureLod(p3d_Texture0, uv.xy, 0.0);
    color = vec4(shade + sunlit * dot(painted.rgb, sides), painted.a * uv.z);
}
