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
