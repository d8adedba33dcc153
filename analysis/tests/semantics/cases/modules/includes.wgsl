//! file common.wgsl
const TILE = 16u;
// ---
//! file tiles.wgsl
#include "common.wgsl"
fn tile_of(pixel: u32) -> u32 { return pixel / TILE; }
// ---
// A file that is reached twice is included once.
#include "common.wgsl"
#include "tiles.wgsl"
const AREA = TILE * TILE; //~ value 256u
fn first() -> f32 { return tile_of(0); } //~ error[type-mismatch]
// ---
#include "common.wgsl"
const TILE = 8u; //~ error[duplicate-name]
// ---
// A missing file may declare anything.
#include "absent.wgsl" //~ error[unresolved-import] cannot find the file `absent.wgsl`
const AREA = TILE * TILE;
// ---
//! file wide.wgsl
const TILE = 64u;
// ---
//! defines FAST
// A file is there only if some way to it is.
#ifdef A
#include "common.wgsl"
#elif defined(B)
#include "tiles.wgsl"
#else
#include "wide.wgsl"
#endif
const_assert TILE == 64u;
// ---
//! file either.wgsl
#ifdef B
#include "common.wgsl"
#else
#include "wide.wgsl"
#endif
// ---
//! defines A
#ifdef A
#include "either.wgsl"
#endif
const_assert TILE == 64u;
// ---
//! file outer.wgsl
#include "tiles.wgsl"
// ---
//! defines FAST
// A later way to a file leads on to what that includes.
#ifdef A
#include "tiles.wgsl"
#endif
#include "outer.wgsl"
const_assert TILE == 16u;
// ---
//! file step
// ---
//! lints
// Text that is included in a body may read or write any local, however its path is written.
fn quoted() -> i32 {
    var count = 0;
    #include "step"
    if count == 0 { return 1; }
    return 0;
}
fn single_quoted() -> i32 {
    var count = 0;
    #include 'step'
    if count == 0 { return 1; }
    return 0;
}
fn bare() -> i32 {
    var count = 0;
    #include step
    if count == 0 { return 1; }
    return 0;
}
fn imported() -> i32 {
    var count = 0;
    #import <step>
    if count == 0 { return 1; }
    return 0;
}
fn alone() -> i32 {
    var count = 0;
    #pragma "step"
    if count == 0 { count++; } //~ warning[constant-condition] always true
    return count;
}
