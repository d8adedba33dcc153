//! `shaderd compile --to wgsl` on GLSL and SPIR-V.

use std::fs;

use serde_json::Value;

use crate::compile::{assert_has, refusal, succeeds};
use crate::folder::Folder;

#[test]
fn glsl_and_spirv_are_read_with_their_names() {
    let glsl = "#version 450\nlayout(location = 0) in vec2 uv0;\nlayout(location = 0) out vec4 color;\n\
                float fade(float amount) { return amount * SCALE; }\n\
                void main() { if (uv0.y > 0) color = vec4(dFdx(fade(uv0.x))); }\n";
    let folder = Folder::new(&[("a.frag", glsl)]);
    succeeds(&folder, "compile a.frag --to wgsl -D SCALE=2 -o a.wgsl");
    assert_has(&fs::read_to_string(folder.path("a.wgsl")).unwrap(), &["fn fade(amount: f32)", " uv0: vec2<f32>"]);
    assert_eq!(folder.run(&["fmt", "--check", "a.wgsl"]).status, 0);
    succeeds(&folder, "compile a.wgsl --to spirv -o a.spv");
    assert_has(&succeeds(&folder, "compile a.spv --to wgsl"), &["fn fade(amount: f32)"]);
    assert_has(&refusal(&folder, "a.frag", "wgsl"), &["a.frag:4:44", "SCALE"]);
}

#[test]
fn what_cannot_be_read_in_glsl_is_named_and_placed() {
    let cases = [
        ("void main() { gl_FragColor = vec4(1.0); }", ":2:15", "layout(location = 0) out vec4"),
        ("layout(binding = 0) buffer B { layout(offset = 32) float y; };", ":2:32", "`layout(offset = 32)`"),
        ("layout(binding = 0) uniform sampler2D t;", ":2:29", "a texture and a `sampler` apart"),
        ("layout(location = 0, component = 2) in vec2 a; void main() {}", ":2:22", "`component = 2`"),
        ("uniform float time; void main() {}", ":2:15", "`time` has no binding"),
        ("#include \"common.glsl\"", ":2:1", "`#include`"),
        ("void mainImage(out vec4 c) { c = vec4(iTime); }", ":2:39", "Shadertoy"),
        ("void main() { float a = 1.0 }", ":2:29", "but found `}`"),
        ("void main() { mat4 m = outerProduct(gl_FragCoord, gl_FragCoord); }", ":2:24", "WGSL has no `outerProduct`"),
        ("layout(location=0, index=1) out vec4 o; void main() { o = vec4(1); }", ":2:20", "needs its partner"),
        ("void main() { mat2 m = mat2(gl_FragCoord); }", ":2:24", "the arguments of `mat2(gl"),
        ("void main() { if (isnan(gl_FragCoord.x)) discard; }", ":2:19", "WGSL has no `isnan`"),
        ("void main() { vec2 a = gl_PointCoord; }", ":2:24", "`gl_PointCoord`"),
        ("void main() { int a; switch (a) { case 0: a = 1; default: a = 2; } }", ":2:22", "falls through"),
        ("float a = 1.0; float b = a * 2.0; void main() {}", ":2:22", "the initializer of `b`"),
        ("int n; bool f() { return ++n > 0; } void main() { if (n > 0 && f()) discard; }", ":2:64", "side of `&&`"),
        ("void main() { int n = 0; if (n > 0 || n < 0 && n++ > 1) discard; }", ":2:49", "side of `||`"),
        ("void main() { int n = 0; vec2 a[2]; a[n++].x += 1.0; }", ":2:40", "run this twice"),
        ("void f(int i, out int o) { o = i; } void main() { int n; int a[2]; f(n++, a[--n]); }", ":2:77", "twice"),
        ("void main() { int n = 0; do { n++; continue; } while (n < 3); }", ":2:26", "drop the condition"),
        ("void main() { float a[2][3]; }", ":2:21", "mix up the lengths"),
    ];
    for (code, place, cause) in cases {
        let folder = Folder::new(&[("a.frag", &format!("#version 450\n{code}\n"))]);
        assert_has(&refusal(&folder, "a.frag", "wgsl"), &[&format!("a.frag{place}\n"), cause]);
    }
}

#[test]
fn effects_that_naga_keeps_are_read() {
    let glsl = "#version 450\nint n = 1; int list[2] = int[](1, 2);\n\
                bool is_odd(int a) { a %= 2; return a == 1; } bool next(int a, out int b) { b = a; return n++ > 0; }\n\
                void main() { if (next(n++, list[n]) && is_odd(n)) list[n++] = n > 0 || n < 0 ? n++ : 0; list[n++]++; }";
    succeeds(&Folder::new(&[("a.comp", glsl)]), "compile a.comp --to wgsl");
}

#[test]
fn a_continue_in_a_do_loop_goes_to_its_condition() {
    let glsl = "#version 450\nint n;\nvoid main() { do { if (++n > 3) continue; n *= 2; } while (n < 10); }";
    let wgsl = succeeds(&Folder::new(&[("a.comp", glsl)]), "compile a.comp --to wgsl");
    assert_has(wgsl.split_once("continuing").unwrap().1, &["break if !(", " < 10i"]);
}

#[test]
fn a_varying_is_sampled_where_it_was() {
    let varyings = |way| {
        format!(
            "#version 450\nlayout(location = 0) centroid {way} float a; layout(location = 1) sample {way} float b;\n\
             layout(location = 2) {way} float c; void main() {{ {} }}",
            if way == "out" { "gl_Position = vec4(1); a = b = c = 1.0;" } else { "gl_FragDepth = a + b + c;" }
        )
    };
    let folder = Folder::new(&[("a.vert", &varyings("out")), ("a.frag", &varyings("in"))]);
    let kept = ["(0) @interpolate(perspective, centroid) a", "(1) @interpolate(perspective, sample) b", "(2) c"];
    for file in ["a.vert", "a.frag"] {
        succeeds(&folder, &format!("compile {file} --to wgsl -o a.wgsl"));
        assert_has(&fs::read_to_string(folder.path("a.wgsl")).unwrap(), &kept);
        succeeds(&folder, "compile a.wgsl --to spirv -o a.spv");
        let again = succeeds(&folder, "compile a.spv --to wgsl");
        assert_has(&again, &["(0) @interpolate(perspective, centroid) ", "(1) @interpolate(perspective, sample) "]);
        assert_eq!(again.matches("@interpolate").count(), 2, "{again}");
    }
}

#[test]
fn an_array_of_blocks_is_several_buffers() {
    let glsl = "#version 450\nlayout(binding = 0) buffer B { float z; } b[2];\nvoid main() { b[1].z = 1.0; }";
    assert_has(&succeeds(&Folder::new(&[("a.comp", glsl)]), "compile a.comp --to wgsl"), &["binding_array<B, 2>"]);
}

#[test]
fn the_modulo_of_spirv_is_exact() {
    const SUBTRACT: u32 = 5 << 16 | 130;
    const MODULO: u32 = 5 << 16 | 139;
    let shader = "fn modulo(a: i32, b: i32) -> i32 { return a - b; }
        @fragment fn main() -> @location(0) i32 { return modulo(1, 2); }";
    let folder = Folder::new(&[("a.wgsl", shader)]);
    succeeds(&folder, "compile a.wgsl --to spirv -o a.spv");
    let bytes = fs::read(folder.path("a.spv")).unwrap();
    let words = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes);
    let words = words.map(|word| if word == SUBTRACT { MODULO } else { word });
    folder.write("a.spv", Vec::from_iter(words.flat_map(u32::to_le_bytes)));
    let wgsl = succeeds(&folder, "compile a.spv --to wgsl");
    assert_has(&wgsl, &["= (a % b);", " + b), (sign(", ") == -(sign(b))));"]);
}

/// The offset of each member of each structure, and the stride of an array after a `/`.
fn offsets(folder: &Folder, file: &str) -> String {
    succeeds(folder, &format!("compile {file} --to wgsl -o out.wgsl"));
    let reflection: Value = serde_json::from_str(&succeeds(folder, "reflect out.wgsl")).unwrap();
    let members = reflection["structs"].as_array().unwrap().iter().flat_map(|it| it["members"].as_array().unwrap());
    let member =
        |it: &Value| format!("{}@{}/{}", it["name"].as_str().unwrap(), it["offset"], it["stride"]).replace("/null", "");
    members.map(member).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_buffer_keeps_its_layout() {
    let block = |layout| {
        format!(
            "#version 450\n/* as in *.vert and lib/*.comp */\n#define WIDE std140\n\
             #if 0\n#define TIGHT std140\n#else\n#define TIGHT std430\n#endif\nstruct L {{ float q; }};\n\
             layout({layout}, binding = 0) buffer U {{ float a; L l; float z; float list[3]; }};\n\
             void main() {{ list[2] = list[1] + l.q; }}"
        )
    };
    let sized = "struct S { @size(16) a: f32, @align(64) b: f32 } @group(0) @binding(0) var<storage, read_write> s: S;
        @compute @workgroup_size(1) fn main() { s.a = s.b; }";
    let folder = Folder::new(&[
        ("wide.comp", &block("std140")),
        ("macro.comp", &block("WIDE")),
        ("tight.comp", &block("std140, TIGHT")),
        ("sized.wgsl", sized),
    ]);
    for file in ["wide.comp", "macro.comp"] {
        assert_eq!(offsets(&folder, file), "value@0 q@0 a@0 l@16 z@32 list@48/16");
        assert_has(&fs::read_to_string(folder.path("out.wgsl")).unwrap(), &["list[2i].value = ", "list[1].value;"]);
    }
    assert_eq!(offsets(&folder, "tight.comp"), "q@0 a@0 l@4 z@8 list@12/4");
    succeeds(&folder, "compile sized.wgsl --to spirv -o sized.spv");
    // naga's SPIR-V has a structure around the buffer's.
    assert_eq!(offsets(&folder, "sized.spv"), "a@0 b@64 member@0");
}

#[test]
fn what_cannot_be_read_in_spirv_is_named_and_placed() {
    const TYPE_POINTER: u32 = 4 << 16 | 32;
    const TYPE_SAMPLED_IMAGE: u32 = 3 << 16 | 27;
    const VARIABLE: u32 = 4 << 16 | 59;
    const TYPE_ARRAY: u32 = 4 << 16 | 28;
    const BUFFER_BLOCK: [u32; 2] = [3 << 16 | 71, 3];
    const NEGATE: u32 = 4 << 16 | 127;
    const SIGN_BIT_SET: u32 = 4 << 16 | 160;
    const COLUMN_MAJOR: [u32; 2] = [4 << 16 | 72, 5];
    const ARRAY_STRIDE: [u32; 2] = [4 << 16 | 71, 6];
    let shader = "@group(0) @binding(0) var t: texture_2d<f32>; @group(0) @binding(1) var s: sampler;
        @group(0) @binding(3) var<storage> list: array<f32, 3>;
        struct S { m: mat4x4f } @group(0) @binding(2) var<storage, read_write> data: S;
        fn flip(x: f32) -> f32 { return -x; }
        @fragment fn main() { var copy = list; data.m[0] = textureSample(t, s, vec2(flip(1))); }";
    let folder = Folder::new(&[("a.wgsl", shader), ("text.spv", "text")]);
    succeeds(&folder, "compile a.wgsl --to spirv -o a.spv");
    let bytes = fs::read(folder.path("a.spv")).unwrap();
    let words: Vec<_> = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    let find = |first| words.iter().position(|&word| word == first).unwrap();
    let changed = |change: &dyn Fn(&mut Vec<u32>)| {
        let mut words = words.clone();
        change(&mut words);
        folder.write("b.spv", Vec::from_iter(words.into_iter().flat_map(u32::to_le_bytes)));
        refusal(&folder, "b.spv", "wgsl")
    };

    let place = format!("at byte {}, ", find(NEGATE) * 4);
    assert_has(
        &changed(&|it| it[find(NEGATE)] = SIGN_BIT_SET),
        &["it lacks `OpSignBitSet`", &place, "in the function `flip`"],
    );
    let (at, combined) = (find(TYPE_SAMPLED_IMAGE) + 3, words[find(TYPE_SAMPLED_IMAGE) + 1]);
    let declare = |it: &mut Vec<u32>| _ = it.splice(at..at, [TYPE_POINTER, 900, 0, combined, VARIABLE, 900, 901, 0]);
    assert_has(&changed(&declare), &["`%901` is a combined image sampler", "%901 = OpVariable"]);
    let major = words.windows(4).position(|it| [it[0], it[3]] == COLUMN_MAJOR).unwrap() + 3;
    assert_has(&changed(&|it| it[major] -= 1), &["cannot write to a row-major matrix", "OpStore"]);
    let stride = words.windows(3).position(|it| [it[0], it[2]] == ARRAY_STRIDE).unwrap() + 3;
    assert_has(&changed(&|it| it[stride] = 16), &["the array is used as a whole", "%list = OpVariable"]);
    let (at, element) = (find(ARRAY_STRIDE[0]), words[find(TYPE_ARRAY) + 2]);
    let decorate = |it: &mut Vec<u32>| _ = it.splice(at..at, [BUFFER_BLOCK[0], element, BUFFER_BLOCK[1]]);
    assert_has(&changed(&decorate), &["an array of these buffers for uniforms", "BufferBlock"]);
    for length in (2..words.len()).step_by(37) {
        assert_has(&changed(&|it| it.truncate(length)), &[&format!("cut short after {} bytes", length * 4)]);
    }
    assert_has(&refusal(&folder, "text.spv", "wgsl"), &["`text.spv`: naga 31 cannot read this: it is not SPIR-V"]);
}
