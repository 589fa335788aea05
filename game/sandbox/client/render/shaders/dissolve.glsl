uniform vec2 kept;

void dissolve() {
#ifdef DISSOLVING
    float dither = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
    if (dither < kept.x || dither >= kept.y) discard;
#endif
}
