//! module package::math
const TAU = 6.0f;
struct Ray { origin: vec3f, direction: vec3f }
fn along(ray: Ray, t: f32) -> vec3f { return ray.origin + t * ray.direction; }
@if(WIDE) const LANES = 64u;
// ---
import package::math::{Ray, along as at, TAU};
import package::math;

const HALF = TAU / 2; //~ value 3.0f
const THIRD = package::math::TAU / 3; //~ value 2.0f
fn trace(ray: math::Ray) {
    let point = at(ray, 1.0); //~ type vec3f
    _ = at(Ray(), 1u); //~ error[type-mismatch] argument 2
    _ = ray.orign; //~ error[unknown-member] did you mean `origin`
    _ = along(ray, 1.0); //~ error[unresolved-name]
    _ = math::LANES; //~ hint[conditional-name] `WIDE`
}
// ---
// Two modules may each have their own declaration of a name.
import package::math::along;
struct Ray { origin: vec3f, direction: vec3f }
fn trace() { _ = along(Ray(), 1.0); } //~ error[type-mismatch]
// ---
// A missing import is one error, however often it is used.
import package::missing::{first, second}; //~ error[unresolved-import] cannot find `package::missing`
import package::math::TAO; //~ error[unresolved-import] did you mean `TAU`
import package::math::Rey; //~ warning[unresolved-import] has no item or module `Rey`
//~ fix package::math::Ray;
fn trace() -> f32 { return first(second) + first(TAO); }
