// The block textures. `place` is u, v and the tile's number; u and v repeat.
uniform sampler2DArray textures;

#ifdef PACKED
// Four by four tiles to a layer, for drivers with too few layers to give each its own.
vec3 packed_place(vec3 place) {
    int number = int(place.z + 0.5);
    vec2 within = clamp(fract(place.xy), 0.001, 0.999);
    return vec3((within + vec2(number & 3, number >> 2 & 3)) * 0.25, number >> 4);
}

// `fract` jumps between blocks, so the mipmap is chosen from the place before it.
vec4 tile_color(vec3 place) {
    return textureGrad(textures, packed_place(place), dFdx(place.xy) * 0.25, dFdy(place.xy) * 0.25);
}
#else
vec3 packed_place(vec3 place) {
    return place;
}

vec4 tile_color(vec3 place) {
    return texture(textures, place);
}
#endif
