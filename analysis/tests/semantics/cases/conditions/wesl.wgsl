@if(FAST) const STEPS = 4u;
@elif(MEDIUM && !TINY) const STEPS = 16u;
@else const STEPS = 64u;

fn march(@if(JITTER) seed: u32, start: f32) -> f32 {
    var t = start;
    @if(JITTER) t += f32(seed);
    @if(JITTER) t += seed; //~ error[no-overload]
    @if(DEBUG) {
        let shown: bool = STEPS; //~ error[type-mismatch]
    }
    return t;
}
// ---
// In Bevy, the braces of a condition are no scope.
fn pick() -> f32 {
    @if(A) { let value = 1.0; } @else { let value = 2.0; }
    return value;
}
// ---
const A = 1;
@else const B = 2; //~ error[syntax] does not follow
