// What every shader of the sandbox knows. `SceneContext.share` fills these, by the same names.
uniform vec4 world[21];
#define EYE      world[0]   // xyz in the scene; w: seconds
#define SUN      world[1]   // xyz towards the sun or moon; w: how much of the sky the eye sees
#define DIRECT   world[2]   // its light; w: strength of ambient occlusion
#define AMBIENT  world[3]   // light from the whole sky; w: wind
#define ZENITH   world[4]   // w: cloud cover
#define HORIZON  world[5]   // w: starlight
#define GLOW     world[6]   // the sky's colour around the sun; w: how hard it rains
#define FOG      world[7]   // where it starts, 1 / its depth, 1 / the haze's reach, the most haze
#define LAMP     world[8]   // light that the player carries; w: 1 / its reach
#define GLOOM    world[9]   // what eyes used to the dark still see; w: 1 / how far
#define SHADOW   world[10]  // xyz: the middle of the shadow map; w: 1 / half its width
#define SHEAR    world[11]  // xy: how far a shadow falls for each block of height; z: its depth
#define SCREEN   world[12]  // 1 / width, 1 / height, aspect, the mirror's height
#define DRIFT    world[13]  // xy: how far clouds have moved, less the origin; z: their height
#define RANGES   world[14]  // how far plants, and ambient occlusion, are drawn
#define MIST     world[15]  // how thick it lies, and the valley's floor by the eye; z: the brightness
                            // setting; w: how much height counts towards the end of the view
#define BANK     world[16]  // 1 / the mist's depth, and how far off it is half as thick;
                            // z: the height of the sea of cloud; w: its cover by the eye
#define CAVE     world[17]  // the colour of the air underground
#define DEPTHS   world[18]  // under water: the light just below the surface; w: the surface's height
#define RELIEF   world[19]  // the corner of the relief map, and 1 / its width; w: the detail distance
#define TICK     world[20]  // x: how far the present moment is into the world's next tick

vec3 sky_color(vec3 ray) {
    float low = 1.0 - max(ray.z, 0.0);
    low *= low;
    low *= 0.35 + 0.65 * low * low;
    float sunward = max(dot(ray, SUN.xyz), 0.0);
    sunward *= sunward;
    float halo = sunward * sunward;
    halo *= halo;
    return mix(ZENITH.rgb, HORIZON.rgb, low) + GLOW.rgb * (sunward * low + 0.3 * halo * halo);
}

// Underground, distance fades to the cave's own air instead of to the sky.
vec3 sheltered(vec3 color, float sky) {
    return mix(CAVE.rgb, color, max(SUN.w, min(1.0, 3.0 * sky)));
}

vec3 haze_color(vec3 offset, float sky) {
    return sheltered(sky_color(normalize(offset)), sky);
}

vec3 cloud_white() {
    vec3 white = AMBIENT.rgb * 1.2 + DIRECT.rgb * 0.55 + 0.3 * GLOW.rgb;
    white = mix(white, white.ggg, 0.55 * HORIZON.w);
    return white / max(white.r, 1.0);  // clipped, a sunrise would turn it green
}

// Three veils hide the land: blue haze, white mist, and the sky at the end of the view.
float haze_share(float range) {
    float depth = range * FOG.z;
    return FOG.w * depth * depth / (depth * depth + 1.0);
}

// `valley` is the height of its floor, and how much of a sea of cloud lies over it.
float mist_share(float height, float range, vec2 valley) {
    float low = clamp(1.0 - (height - valley.x) * BANK.x, 0.0, 1.0);
    float over = height - BANK.z;
    over *= clamp(1.0 + sign(over) * (EYE.z - BANK.z) / 12.0, 0.12, 1.0);  // its far side is hidden too
    float band = valley.y * clamp(1.25 - abs(over) / 15.0, 0.0, 1.0);
    return range * max(MIST.x * low * low / (range + BANK.y), band * band / (range + 22.0));
}

float edge_share(vec3 offset) {
    float edge = clamp((length(offset * vec3(1.0, 1.0, MIST.w)) - FOG.x) * FOG.y, 0.0, 1.0);
    return edge * edge * (3.0 - 2.0 * edge);
}

vec3 veils(vec3 offset, float range, vec2 valley) {
    return vec3(haze_share(range), mist_share(EYE.z + offset.z, range, valley), edge_share(offset));
}

float veiled(vec3 shares) {
    return 1.0 - (1.0 - shares.x) * (1.0 - shares.y) * (1.0 - shares.z);
}

vec3 veil_color(vec3 ray, vec3 shares) {
    vec3 sky = sky_color(ray);
    float haze = shares.x * (1.0 - shares.y) * (1.0 - shares.z), mist = shares.y * (1.0 - shares.z);
    vec3 white = min(AMBIENT.g * 1.3 + DIRECT.g * 0.5, 0.95) * vec3(0.98, 1.02, 1.07);
    white = mix(white, 0.7 * AMBIENT.rgb, 0.8 * HORIZON.w);
    vec3 dawn = max(sky, HORIZON.rgb);
    white = max(white, mix(dawn, dawn.rrr, 0.6));  // darker than the sky, it would look like smoke
    vec3 tint = 0.36 * haze * (0.8 * ZENITH.rgb - sky) + 0.68 * mist * (white - sky);
    return sky + tint / max(veiled(shares), 0.001);
}

float fog_share(vec3 offset, float range) {
    return veiled(veils(offset, range, vec2(MIST.y, BANK.w)));
}

// Level 1 of 15 counts as none, so that sealed caves are as black as open ones.
vec4 light_curve(vec4 levels) {
    vec4 lit = max(levels * 1.07 - 0.07, 0.0);
    vec4 plain = lit * lit * (1.45 - 0.45 * lit);
    // Brightness lifts a lamp's three colours together, or the rim of its light would turn red.
    vec2 peak = vec2(lit.x, max(lit.y, max(lit.z, lit.w)));
    vec2 lift = MIST.z * peak * (2.0 - peak - peak * (1.45 - 0.45 * peak));
    return plain + vec4(lift.x, lift.y * (0.55 + 0.45 * lit.yzw / max(peak.y, 0.3)));
}

float face_shade(vec3 normal) {
    return 0.79 + 0.21 * normal.z - 0.08 * abs(normal.x);
}

// `levels` is sky, red, green and blue light, from 0 to 1.
vec3 soft_light(vec4 levels, vec3 normal) {
    vec4 lit = light_curve(levels);
    // Walls get less of the blue sky, and warm light from the ground.
    vec3 wall = AMBIENT.rgb * vec3(1.1, 1.04, 0.95) + DIRECT.rgb * 0.3 * max(SUN.z, 0.0);
    vec3 day = lit.x * mix(wall, AMBIENT.rgb, max(normal.z, 0.0));
    return (day + lit.yzw * vec3(1.12, 1.04, 1.0) * max(1.0 - 1.3 * day.g, 0.1)) * face_shade(normal);
}

vec3 sun_light(float sky, vec3 normal) {
    float facing = clamp(dot(normal, SUN.xyz) * 1.15, 0.0, 1.0);
    return DIRECT.rgb * facing * clamp(sky * 3.4 - 2.4, 0.0, 1.0);
}

vec3 near_light(float range) {
    float lamp = max(1.0 - range * LAMP.w, 0.0);
    return LAMP.rgb * lamp * lamp + GLOOM.rgb * max(1.0 - range * GLOOM.w, 0.0);
}

// Shadows are cast by shearing, not by turning a camera: the map's grid stays fixed on the ground
// while the sun moves, so edges do not crawl.
vec3 shadow_place(vec3 position) {
    vec3 local = position - SHADOW.xyz;
    return vec3((local.xy - local.z * SHEAR.xy) * SHADOW.w, -local.z / 128.0);
}
