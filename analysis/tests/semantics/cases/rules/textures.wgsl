@group(0) @binding(0) var color: texture_2d<f32>;
@group(0) @binding(1) var depth: texture_depth_2d_array;
@group(0) @binding(2) var ids: texture_2d<u32>;
@group(0) @binding(3) var output: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(4) var linear: sampler;
@group(0) @binding(5) var shadow: sampler_comparison;
fn sample(uv: vec2f, texel: vec2i) {
    let a = textureSampleCompare(depth, shadow, uv, 0, 0.5); //~ type f32
    let b = textureGather(1, ids, linear, uv); //~ type vec4u
    let c = textureDimensions(depth); //~ type vec2u
    textureStore(output, texel, vec4(1));
    _ = textureSample(ids, linear, uv); //~ error[no-overload] argument 1
    _ = textureSample(color, shadow, uv); //~ error[no-overload] argument 2
    _ = textureLoad(color, texel); //~ error[argument-count] closest overloads
    _ = textureLoad(output, texel); //~ error[no-overload]
    _ = textureSample(color, linear, uv, texel); //~ error[not-constant]
    _ = textureSample(color, linear, uv, vec2(8, 0)); //~ error[invalid-argument]
    _ = textureGather(4, color, linear, uv); //~ error[invalid-argument]
}
