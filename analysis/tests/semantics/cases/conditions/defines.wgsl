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
