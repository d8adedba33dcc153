// Automatic exposure: a histogram of the image's brightness, and then its mean.

const BINS = 1u << 8u;
const SIDE = u32(sqrt(f32(BINS)));
const_assert SIDE * SIDE == BINS;

/// The range of brightness that the histogram covers, in stops.
const DARKEST = log2(1.0 / 1024.0);
const BRIGHTEST = log2(64.0);
const BINS_PER_STOP = f32(BINS) / (BRIGHTEST - DARKEST);

/// The Rec. 709 weights of red, green and blue.
const LUMA = vec3(0.2126, 0.7152, 0.0722);
const MIDDLE_GREY = 0.18;

/// The share of the way to the right exposure that one frame covers.
override adaptation: f32 = 1.0 / 32.0;

struct Meter {
    exposure: f32,
    histogram: array<atomic<u32>, BINS>,
}

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var<storage, read_write> meter: Meter;

var<workgroup> counts: array<atomic<u32>, BINS>;
var<workgroup> sums: array<vec2f, BINS>;

fn bin_of(color: vec3f) -> u32 {
    let stops = log2(max(dot(color, LUMA), exp2(DARKEST)));
    return min(u32((stops - DARKEST) * BINS_PER_STOP), BINS - 1u);
}

@compute @workgroup_size(SIDE, SIDE)
fn count(@builtin(global_invocation_id) pixel: vec3u, @builtin(local_invocation_index) bin: u32) {
    if all(pixel.xy < textureDimensions(image)) {
        atomicAdd(&counts[bin_of(textureLoad(image, pixel.xy, 0).rgb)], 1u);
    }
    workgroupBarrier();
    atomicAdd(&meter.histogram[bin], atomicLoad(&counts[bin]));
}

@compute @workgroup_size(BINS)
fn adapt(@builtin(local_invocation_index) bin: u32) {
    let pixels = f32(atomicExchange(&meter.histogram[bin], 0u));
    sums[bin] = vec2(pixels * f32(bin), pixels);
    for (var stride = BINS / 2u; stride > 0u; stride >>= 1u) {
        workgroupBarrier();
        if bin < stride {
            sums[bin] += sums[bin + stride];
        }
    }
    if bin == 0u {
        let mean = sums[0].x / max(sums[0].y, 1.0) / BINS_PER_STOP + DARKEST;
        meter.exposure = mix(meter.exposure, MIDDLE_GREY / exp2(mean), adaptation);
    }
}
