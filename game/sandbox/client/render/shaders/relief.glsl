// The lie of the land around the eye, as meshing/relief.py bakes it.
uniform sampler2D relief;  // how it faces the sun, cloud cover, the valley's floor, the top of the shade
uniform sampler2D ground;  // its colour and its height

const float TALLEST = 510.0;  // the height that a channel's 1 stands for

vec4 relief_at(vec2 place) {
    return textureLod(relief, (place - RELIEF.xy) * RELIEF.z, 0.0);
}

vec4 ground_at(vec2 place) {
    return textureLod(ground, (place - RELIEF.xy) * RELIEF.z, 0.0) * vec4(1.0, 1.0, 1.0, TALLEST);
}

// Whether a ray from the eye is out of the ground where caves stop being drawn: 0 or 1, softly.
float surfaces(vec3 ray) {
    if (SUN.w > 0.99) return 1.0;
    vec3 end = EYE.xyz + ray * (0.8 * RELIEF.w / max(length(ray.xy), 0.1));
    return max(SUN.w, clamp((end.z - ground_at(end.xy).a) / 4.0 + 2.0, 0.0, 1.0));
}

// The shadow of a mountain keeps a little sun, or a whole valley would look flat for hours.
float over_shadow(float height, vec4 lie) {
    return clamp((height - lie.a * TALLEST) / 9.0 + 1.3, 0.25, 1.0);
}

// What a layer of rock adds to its colour: pale layers are warm, and dark ones cool.
vec3 stratum_tint(float number) {
    return vec3(0.33, 0.28, 0.22) * (fract(number * number * 0.1373 + number * 0.31) - 0.5);
}
