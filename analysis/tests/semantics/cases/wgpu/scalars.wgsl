//! profile wgpu
enable f16, wgpu_f64, wgpu_int16;

const big = 1lu << 63u; //~ value 9223372036854775808lu
const wrapped = big + big; //~ value 0lu
const negative = -5li / 2; //~ value -2li
const third = 1.0lf / 3; //~ value 0.3333333333333333lf
const small = u16(65535) + 1; //~ value u16(0)
const narrowed = u32(0x100000001lu); //~ value 1u
const counted = countOneBits(0xffffffffffffffffu); //~ error[invalid-literal] does not fit in `u32`

@group(0) @binding(0) var<storage, read_write> depth: atomic<u64>;
@group(0) @binding(1) var<storage, read_write> total: atomic<f32>;
@group(0) @binding(2) var visibility: texture_storage_2d<r64uint, atomic>;
@group(0) @binding(3) var counts: texture_storage_2d_array<r32uint, atomic>;
@group(0) @binding(4) var plain: texture_storage_2d<r32uint, read_write>;

fn main(wide: u64, half: f16, at: vec2u) {
    let float = bitcast<f64>(wide); //~ type f64
    let bits = bitcast<u16>(half); //~ type u16
    let pair = vec2(wide, 1); //~ type vec2<u64>
    let before = atomicMax(&depth, wide); //~ type u64
    let sum = atomicAdd(&total, 1); //~ type f32
    let texel = textureLoad(visibility, at); //~ type vec4<u64>
    textureAtomicMax(visibility, at, wide);
    textureAtomicAdd(counts, at, 0, 1u);
    textureAtomicAdd(visibility, at, wide); //~ error[no-overload] argument 1
    textureAtomicAdd(plain, at, 1u); //~ error[no-overload] `texture_storage_2d<F, atomic>`
    atomicOr(&total, 1); //~ error[no-overload] argument 1
    _ = wide + at.x; //~ error[no-overload] `u64` and `u32`
    //~ fix wide + u64(at.x)
    _ = bitcast<u32>(wide); //~ error[no-overload] argument 1
}
