// A mistake is found in whichever branch it is.
fn shade(x: f32) -> f32 {
#ifdef FOG
    let fog: u32 = x; //~ error[type-mismatch]
#else ifdef HAZE
    let haze = mist; //~ error[unresolved-name] `mist`
#else
#if LEVEL > 2
    return x +; //~ error[syntax]
#endif
#endif
    return x;
}
// ---
// A branch may split a header, a list or an expression.
struct Input {
    position: vec3f,
#ifdef COLORS
    color: vec4f,
#endif
}
#ifdef COLORS
fn tint(input: Input, strength: f32) -> vec4f {
#else
fn tint(input: Input) -> vec4f {
#endif
    return vec4f(input.position, 1.0)
#ifdef COLORS
        * input.color * strength
#endif
    ;
}
fn use_it() {
    let tinted = tint(Input() //~ type vec4f
#ifdef COLORS
        , 0.5
#endif
    );
}
// ---
// An error that some choice of flags removes is no error.
#ifdef WIDE
alias Real = f32;
#else
alias Real = i32;
#endif
#ifdef SMOOTH
fn wave(x: Real) -> f32 { return sin(x); }
fn broken(x: Real) -> bool { return x; } //~ error[type-mismatch]
#endif
// ---
// The flags that keep the code active stay as they are in the search.
#ifdef A
const ONLY_A = 1;
#else
const COPY = ONLY_A; //~ error[unresolved-name] declared only under `A`
#endif
// ---
// Code that no flags can reach is not checked.
#ifdef A
#ifndef A
const NEVER: u32 = 1.5;
#endif
#endif
#if 0
float old = 1.0;
#endif
fn curve(v: f32) -> f32 {
#ifdef 0
    float c = v;
#endif
    return v;
}
// ---
// A name outside its condition gets a hint.
struct Vertex {
    position: vec3f,
#ifdef UVS
    uv: vec2f,
#endif
}
#ifdef SKINNED
const JOINTS = 4;
#endif
fn uv_of(vertex: Vertex) -> vec2f {
    let joints = JOINTS; //~ hint[conditional-name] `JOINTS` is declared only under `SKINNED`
    return vertex.uv; //~ hint[conditional-name] `uv` is declared only under `UVS`
}
// ---
// Its neighbours may need other flags than it does.
struct Input { @if(UVS) uv: vec2f, @if(MESHLET) flags: u32 }
fn sample(input: Input) {
    @if(!MESHLET) let scale = 2.0;
    @if(MESHLET) let flags = input.flags;
    @if(MAPPED) let uv = scale * input.uv;
}
// ---
// A name may be declared once for each branch, but not twice in one.
#ifdef A
const SIZE = 1;
#endif
#ifdef B
const SIZE = 2;
#endif
#ifdef C
const TWICE = 1;
const TWICE = 2; //~ error[duplicate-name]
#endif
// ---
#ifdef A //~ error[syntax] has no `#endif`
const X = 1;
// ---
const X = 1;
#endif //~ error[syntax] has no `#if`
// ---
// Each branch may end the declaration in its own way.
@group(0) @binding(0)
#ifdef GRAY
var output: texture_storage_2d<r32float, write>;
#else
var output: texture_storage_2d<rgba8unorm, write>;
#endif
fn last() -> f32 {
#ifdef GRAY
    return 1.0; }
#else
    return true; } //~ error[type-mismatch]
#endif
fn clear() { textureStore(output, vec2(0), vec4f()); }
// ---
// The search reaches a declaration that several others come before.
#ifdef FLAT
#ifdef WRITABLE
@group(0) @binding(0) var<storage, read_write> points: array<vec4f>;
#else
@group(0) @binding(0) var<storage> points: array<vec4f>;
#endif
#endif
#ifdef TEXTURED
@group(0) @binding(0) var points: texture_2d<f32>;
fn first() -> vec4f { return textureLoad(points, vec2(0), 0); }
#endif
