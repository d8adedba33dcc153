// A Gaussian blur that loads a tile of the image, with its border, into workgroup memory.

/// Pixels along one side of a workgroup.
const TILE = 1u << 4u;
/// Pixels that the kernel reaches to each side.
const RADIUS = 3u;
const PADDED = TILE + 2u * RADIUS;
const SIGMA = f32(RADIUS) / 2.0;

/// The bell curve at distances 0 to RADIUS.
const CURVE = exp(-vec4f(0.0, 1.0, 4.0, 9.0) / (2.0 * SIGMA * SIGMA));
/// Each weight but the first is used on both sides.
const WEIGHTS = CURVE / dot(CURVE, vec4f(1.0, 2.0, 2.0, 2.0));

const_assert TILE * TILE <= 256u;
const_assert PADDED * PADDED * 16u <= 16384u;

@group(0) @binding(0) var sharp: texture_2d<f32>;
@group(0) @binding(1) var blurred: texture_storage_2d<rgba16float, write>;

var<workgroup> cache: array<vec4f, PADDED * PADDED>;

fn weight(tap: u32) -> f32 {
    return WEIGHTS[abs(i32(tap) - i32(RADIUS))];
}

@compute @workgroup_size(TILE, TILE)
fn blur(
    @builtin(workgroup_id) tile: vec3u,
    @builtin(local_invocation_id) local: vec3u,
    @builtin(local_invocation_index) index: u32,
) {
    let size = textureDimensions(sharp);
    let corner = vec2i(tile.xy * TILE) - i32(RADIUS);
    for (var slot = index; slot < PADDED * PADDED; slot += TILE * TILE) {
        let texel = corner + vec2i(vec2(slot % PADDED, slot / PADDED));
        cache[slot] = textureLoad(sharp, clamp(texel, vec2(0), vec2i(size) - 1), 0);
    }
    workgroupBarrier();

    var sum = vec4f();
    for (var y = 0u; y <= 2u * RADIUS; y++) {
        for (var x = 0u; x <= 2u * RADIUS; x++) {
            sum += cache[(local.y + y) * PADDED + local.x + x] * weight(x) * weight(y);
        }
    }
    let pixel = tile.xy * TILE + local.xy;
    if all(pixel < size) {
        textureStore(blurred, pixel, sum);
    }
}
