// The colour of each rank of monster: amber, violet and blood red.
vec3 rank_color(float rank) {
    return rank < 1.5 ? vec3(1.0, 0.68, 0.18) : rank < 2.5 ? vec3(0.74, 0.36, 1.0) : vec3(1.0, 0.14, 0.2);
}
