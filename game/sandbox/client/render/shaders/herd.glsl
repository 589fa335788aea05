// Animates one of a herd from its row, which `animation.py` writes only when there is news of it.
in vec4 row_start;  // its feet at the last tick but one; w: when the row was written
in vec4 row_end;    // its feet at the last tick; w: how far it had swollen into view
in vec4 row_body, row_body_gap;    // heading, lean, roll and act: their goals, and how far short
in vec4 row_limbs, row_limbs_gap;  // the same of its stride, its head's yaw and nod, and its squash
in vec4 row_wings;  // the same of their spread; its own clock; their beat
in vec4 row_pace;   // the phase and cadence of its steps; its sting; how near its blow is
in vec4 row_build;  // scale, height, radius and length
in vec4 row_kind;   // how far it lifts its arms; its rank; four bits to a light; its manners

const float EASE = 13.0, APPEAR_SECONDS = 0.35, GAPE = 0.55;
const int STEPS = 1, SWIMS = 2, FLOATS = 4, SLITHERS = 8, BANKS = 16, CALM = 32;
const int RAISES = 64, FEEDS = 128, SWELLS = 256, REARS = 512;

vec4 LEVELS, MOVES, LIMBS;
vec4 WAVE;  // along its body: phase, height and frequency; w: the beat of fins
vec4 LOOK;  // how far its jaw drops, its rank, and how near its blow is
vec3 feet;
mat3 stance;

float does(int manner) {
    return (int(row_kind.w) & manner) != 0 ? 1.0 : 0.0;
}

void place_body(vec4 body, float bank, float squash, float grown, float bob) {
    float size = row_build.x * max(0.01, grown * (2.0 - grown)) * (1.0 + 0.25 * body.w * does(SWELLS));
    float wide = size * (1.0 - 0.5 * squash), tall = size * (1.0 + squash);
    vec3 angles = body.xyz + vec3(0.0, 0.0, bank), c = cos(angles), s = sin(angles);
    stance = mat3(
        wide * vec3(c.x * c.z - s.x * s.y * s.z, s.x * c.z + c.x * s.y * s.z, -c.y * s.z),
        wide * vec3(-s.x * c.y, c.x * c.y, s.y),
        tall * vec3(c.x * s.z + s.x * s.y * c.z, s.x * s.z - c.x * s.y * c.z, c.y * c.z));
    // It leans about its middle, not its feet, and a rearing one stays on its hind legs.
    float middle = 0.5 * row_build.y, rise = middle * (1.0 - c.y) + 0.45 * row_build.z * body.z;
    rise += 0.08 * bob + 0.35 * row_build.w * max(0.0, s.y) * does(REARS);
    feet = mix(row_start.xyz, row_end.xyz, TICK.x) + vec3(middle * s.y * vec2(-s.x, c.x), rise);
}

// Only what that joint uses comes out right, which saves each vertex some sines.
void animate(float joint) {
    float passed = EYE.w - row_start.w;
    passed += passed < -1.0 ? 3600.0 : 0.0;
    float left = exp(-EASE * passed), clock = row_wings.z + passed;
    vec4 body = row_body - left * row_body_gap, limbs = row_limbs - left * row_limbs_gap;
    float act = body.w, stride = limbs.x, spread = row_wings.x - left * row_wings.y;
    float phase = row_pace.x + passed * row_pace.y, pace = sin(phase);
    float bob = sin(2.2 * clock) * does(FLOATS);
    float bank = -0.9 * does(BANKS) * clamp(1.24 * left * row_body_gap.x, -0.7, 0.7);
    place_body(body, bank, limbs.w, min(1.0, row_end.w + passed / APPEAR_SECONDS), bob);

    bool head = joint == 1.0 || joint == 8.0, tail = joint == 5.0;
    float quiver = sin(clock * (head ? 13.0 : tail ? 17.0 : row_wings.w));
    float swing = stride * pace * does(STEPS) + 0.2 * bob;
    float feeding = act * (0.95 + 0.12 * quiver) * does(FEEDS);
    float raised = act * row_kind.x * does(RAISES);
    float gladness = 1.6 * min(0.0, act) * quiver * does(FEEDS);
    float wag = (0.16 * sin(2.7 * clock) + gladness) * does(CALM) + 0.4 * swing;
    wag += (0.3 + 0.3 * stride) * pace * does(SWIMS);
    float wave = row_build.w * (0.07 * does(SWIMS) + 0.11 * does(SLITHERS)) * (0.35 + stride);
    LEVELS = vec4(ivec4(row_kind.z) >> ivec4(0, 4, 8, 12) & 15) / 15.0;
    MOVES = vec4(swing, limbs.y, limbs.z - feeding, row_pace.z);
    LIMBS = vec4(raised + 0.7 * swing, raised - 0.7 * swing, spread * (1.35 + 0.6 * quiver), wag);
    WAVE = vec4(phase, wave, 3.2 / row_build.w, 0.3 * pace + 0.6 * quiver * spread);
    LOOK = vec4(GAPE * abs(act), row_kind.y, row_pace.w, 0.0);
}
