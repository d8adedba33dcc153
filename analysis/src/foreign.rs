//! Names that authors bring from GLSL and HLSL, and their WGSL forms.

/// The WGSL function that takes the same arguments.
pub fn renamed(name: &str) -> Option<&'static str> {
    Some(match name {
        "lerp" => "mix",
        "frac" => "fract",
        "rsqrt" | "inversesqrt" => "inverseSqrt",
        "ddx" | "dFdx" => "dpdx",
        "ddy" | "dFdy" => "dpdy",
        "ddx_fine" | "dFdxFine" => "dpdxFine",
        "ddy_fine" | "dFdyFine" => "dpdyFine",
        "ddx_coarse" | "dFdxCoarse" => "dpdxCoarse",
        "ddy_coarse" | "dFdyCoarse" => "dpdyCoarse",
        "mad" => "fma",
        "roundEven" => "round",
        "bitCount" | "countbits" => "countOneBits",
        "findMSB" | "firstbithigh" => "firstLeadingBit",
        "findLSB" | "firstbitlow" => "firstTrailingBit",
        "bitfieldReverse" | "reversebits" => "reverseBits",
        "bitfieldExtract" => "extractBits",
        "bitfieldInsert" => "insertBits",
        "floatBitsToUint" | "asuint" => "bitcast<u32>",
        "floatBitsToInt" | "asint" => "bitcast<i32>",
        "uintBitsToFloat" | "intBitsToFloat" | "asfloat" => "bitcast<f32>",
        "packUnorm4x8" => "pack4x8unorm",
        "unpackUnorm4x8" => "unpack4x8unorm",
        "packHalf2x16" => "pack2x16float",
        "unpackHalf2x16" => "unpack2x16float",
        "textureSize" => "textureDimensions",
        "texelFetch" | "imageLoad" => "textureLoad",
        "imageStore" => "textureStore",
        "barrier" | "GroupMemoryBarrierWithGroupSync" => "workgroupBarrier",
        _ => return None,
    })
}

/// How to do in WGSL what a name does elsewhere, where it takes more than another name.
pub fn advice(name: &str) -> Option<&'static str> {
    Some(match name {
        "mod" => "GLSL's `mod(x, y)` is `x - y * floor(x / y)`; `x % y` differs for negative values",
        "fmod" => "write `x % y`",
        "mul" => "multiply matrices and vectors with `*`",
        "inverse" => "WGSL has no matrix inverse; compute it on the host, or use `transpose` for a pure rotation",
        "texture" | "texture2D" | "tex2D" => "sample with `textureSample(texture, sampler, coords)`",
        "textureLod" | "tex2Dlod" => "sample with `textureSampleLevel(texture, sampler, coords, level)`",
        "lessThan" | "lessThanEqual" | "greaterThan" | "greaterThanEqual" | "equal" | "notEqual" => {
            "operators such as `<` and `==` compare vectors component by component"
        }
        "isnan" | "isinf" | "isNan" | "isInf" => {
            "WGSL has no such test, since a device may assume that all values are finite"
        }
        "gl_Position" | "gl_FragCoord" => "use an input or output with `@builtin(position)`",
        "gl_FragColor" => "return the colour from the entry point, as `-> @location(0) vec4f`",
        "gl_VertexID" | "gl_VertexIndex" => "add a parameter with `@builtin(vertex_index)`",
        "gl_InstanceID" | "gl_InstanceIndex" => "add a parameter with `@builtin(instance_index)`",
        "gl_GlobalInvocationID" => "add a parameter with `@builtin(global_invocation_id)`",
        "gl_LocalInvocationID" => "add a parameter with `@builtin(local_invocation_id)`",
        "not" => "negate a boolean with `!`",
        "len" => "a runtime-sized array's length is `arrayLength(&array)`",
        "rand" | "random" | "noise" => "WGSL has no random numbers; hash a seed that the host provides",
        "printf" | "print" => "a shader cannot print; write the value to a storage buffer, or show it as a colour",
        "iTime" | "iResolution" | "iMouse" => "Shadertoy provides this; here, pass it in a `var<uniform>`",
        "void" => "a function that returns nothing has no `->`",
        "PI" | "M_PI" => "WGSL has no predeclared constants; declare `const PI = radians(180.0);`",
        _ => return None,
    })
}

/// What became of an attribute of early drafts of WGSL, or what stands for one from elsewhere.
pub fn word_advice(word: &str) -> Option<&'static str> {
    Some(match word {
        "stage" => "write `@vertex`, `@fragment` or `@compute`",
        "block" | "stride" => "WGSL no longer has this attribute; remove it",
        "numthreads" | "local_size" => "write `@workgroup_size`",
        "set" => "write `@group`",
        "frag_coord" => "a fragment shader reads its place in pixels from `position`",
        "second_blend_source" => "mark the two outputs `@blend_src(0)` and `@blend_src(1)`",
        _ => return None,
    })
}

/// The WGSL spelling of an address space, an access mode or a texel format.
pub fn enumerant(name: &str) -> Option<String> {
    Some(match (name, name.split_at(name.trim_end_matches(char::is_alphabetic).len())) {
        ("shared" | "groupshared" | "threadgroup", _) => "workgroup".into(),
        ("readonly" | "writeonly", _) => name.replace("only", ""),
        (_, (channels, "f")) => format!("{channels}float"),
        (_, (channels, "ui")) => format!("{channels}uint"),
        (_, (channels, "i")) => format!("{channels}sint"),
        (_, (channels, "")) => format!("{channels}unorm"),
        _ => return None,
    })
}
