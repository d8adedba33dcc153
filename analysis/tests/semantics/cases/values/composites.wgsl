struct Light { color: vec3f, range: f32 }
const a = vec4(vec2(1, 2), 3, 4.0); //~ value vec4(1.0, 2.0, 3.0, 4.0)
const b = a.wzx.yx; //~ value vec2(3.0, 4.0)
const c = vec2u(1, 2) * 3; //~ value vec2u(3, 6)
const d = vec2(1, 5) < vec2(3); //~ value vec2<bool>(true, false)
const e = mat2x2f(1, 2, 3, 4) * vec2f(1, 10); //~ value vec2f(31.0, 42.0)
const f = vec2f(1, 10) * mat2x2f(1, 2, 3, 4); //~ value vec2f(21.0, 43.0)
const g = mat2x3f() * mat4x2f(); //~ type mat4x3f
const h = array(1, 2u, 3); //~ type array<u32, 3>
const i = h[2]; //~ value 3u
const j = Light(vec3(1), 2).range; //~ value 2.0f
const k = Light().color.y; //~ value 0.0f
const l = h[3]; //~ error[invalid-index] 3 elements
const m = a[-1]; //~ error[invalid-index]
const n = array(1u, 2i); //~ error[type-mismatch]
const o = vec3f(1, 2); //~ error[argument-count]
const p = Light(vec3f()); //~ error[argument-count]
const q = j[0]; //~ error[invalid-index] can be indexed
fn pick(index: u32) {
    let r = array(1, 2)[index]; //~ type i32
}
