//! defines SHADOWS LIGHTS=4
#ifdef FOG //~ hint[inactive-code]
const DENSITY: u32 = 0.5;
#endif
#if LIGHTS > 2
const COUNT = #{LIGHTS}u * 2; //~ value 8u
#endif
#ifdef SHADOWS
const FOGGY = DENSITY; //~ error[unresolved-name] declared only under `FOG`
#endif
// ---
// Without a value, a substitution is unknown, and silences only what depends on it.
var<private> lights: array<vec4f, #{LIGHTS}>;
const COUNT = #{LIGHTS}u * 2;
const WRONG: u32 = 1.5; //~ error[type-mismatch]
// ---
#define FAST
#ifdef FAST
const STEPS = 4u;
#endif
const TWICE = STEPS * 2; //~ value 8u
// ---
// What the text itself decides is not left open.
#define LOW 1
#define HIGH (LOW + 1)
#if HIGH * 2 == 5 || HIGH == LOW
const NEVER: u32 = 1.5;
#else
const ALWAYS: u32 = 1.5; //~ error[type-mismatch]
#endif
#undef LOW
#ifdef LOW
const NEVER: u32 = 1.5;
#endif
// ---
// A macro may stand for a member, or take one.
#define PLACE position
#define GET(whole, part) whole.part
struct Vertex { position: vec2f }
fn place(vertex: Vertex) {
    _ = vertex.PLACE + GET((vertex), position);
    _ = GET(vertex, position) + abs(missing); //~ error[unresolved-name]
    _ = vertex.size; //~ error[unknown-member]
}
// ---
// A macro may stand for any syntax.
#define BIND @group(0) \
    @binding(0)
#define FOR(i, n) for (var i = 0; i < n; i++)
BIND var<uniform> scale: f32;
fn sum() { FOR(j, 3) { _ = j; } }
const WRONG: u32 = 1.5; //~ error[type-mismatch]
// ---
//! defines LEVEL=2
const BIAS =
#if LEVEL + 1 == 3
    1;
#else
    true;
#endif
const_assert BIAS == 1;
