//! `shaderd compile` and `shaderd reflect`, and their counterparts in the editor.

use std::fs;

use serde_json::{Value, json};

use crate::client::{Client, URI, document, range};
use crate::features::{editing, with};
use crate::folder::{Folder, assert_check};

const PAINT: &str = "import package::tone::{Light, shade};
@group(1) @binding(2) var<uniform> light: Light;
override gain: f32;
struct Out { @builtin(position) at: vec4f, @location(0) tint: f32 } @vertex fn place() -> Out { return Out(); }
@fragment fn paint(@location(0) tint: f32) -> @location(0) vec4f { return vec4f(shade(light, tint) * gain); }
";
const TONE: &str = "struct Light { half: f32, color: vec3f }
fn shade(lamp: Light, amount: f32) -> f32 { let doubled = amount * 2; var total = doubled; return total * lamp.half; }
";

fn project() -> Folder {
    Folder::new(&[("paint.wesl", PAINT), ("tone.wesl", TONE), ("wesl.toml", "root = \".\"")])
}

#[track_caller]
pub fn refusal(folder: &Folder, file: &str, to: &str) -> String {
    let output = folder.run(&["compile", file, "--to", to]);
    assert_eq!(output.status, 1, "{file}: {}", output.stdout);
    output.stderr
}

#[track_caller]
pub fn succeeds(folder: &Folder, command: &str) -> String {
    let output = folder.run(&command.split(' ').collect::<Vec<_>>());
    assert_eq!((output.status, &*output.stderr), (0, ""), "{command}");
    output.stdout
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
}

#[test]
fn each_target_is_written_with_the_authors_names_and_real_slots() {
    let folder = project();
    let compile = |rest: &str| succeeds(&folder, &format!("compile paint.wesl --override gain=2 --to {rest}"));
    let names = [
        "OpName %shade ",
        "OpName %lamp ",
        "%doubled = OpFMul",
        "%total = OpVariable",
        "OpMemberName %Light 0 \"half\"",
    ];
    assert_has(&compile("spvasm"), &names);
    assert_has(
        &compile("spvasm --target-version 1.5"),
        &["Version: 1.5", "%place = OpFunction", "%light = OpVariable"],
    );
    assert!(!compile("spvasm --strip").contains("Name"));
    assert_has(&compile("msl"), &["Light& light [[buffer(0)]]", "float shade("]);
    assert_has(&compile("hlsl"), &["register(b2, space1)", "float shade("]);
    assert_has(
        &compile("glsl --entry paint --target-version 310es"),
        &["#version 310 es", "binding = 0", "float shade("],
    );
    let wgsl = compile("wgsl --entry paint");
    assert_has(&wgsl, &["override gain: f32 = 2.0f;", "fn shade("]);
    assert!(!wgsl.contains("place") && !wgsl.contains("import"));
}

#[test]
fn a_failure_names_its_cause_and_leaves_the_output_alone() {
    let folder = project();
    folder.write("out", "old");
    folder.write("wrong.wgsl", crate::INVALID);
    folder.write("sized.wgsl", "const N = #{SIZE}u;");
    let cases = [
        ("paint.wesl --to spirv", 1, "the override `gain` has no value"),
        ("paint.wesl --to msl --entry pain", 2, "no entry point `pain`; choose from `place`, `paint`"),
        ("paint.wesl --to glsl", 2, "`--entry`"),
        ("paint.wesl --to hlsl --target-version 7", 2, "HLSL has no version `7`"),
        ("paint.wesl --to msl --entry place --override gian=1", 2, "no override `gian`"),
        ("wrong.wgsl --to wgsl", 1, "unknown name `missing`"),
        ("sized.wgsl --to wgsl", 1, "-D SIZE=VALUE"),
        ("out --to wgsl", 2, "would replace the shader"),
    ];
    for (arguments, status, cause) in cases {
        let output = folder.run(&format!("compile -o out {arguments}").split(' ').collect::<Vec<_>>());
        assert_has(&output.stderr, &[cause]);
        assert_eq!((output.status, &*fs::read_to_string(folder.path("out")).unwrap()), (status, "old"), "{arguments}");
    }
    succeeds(&folder, "compile paint.wesl --to spirv --entry place -o out");
    assert_eq!(fs::read(folder.path("out")).unwrap()[..4], 0x0723_0203u32.to_le_bytes());
}

#[test]
fn what_naga_alone_refuses_is_compiled_and_still_reported() {
    let cases = [
        ("", "const m = mix(1.0, 3.0, 0.25); out = m;", "= OpConstant %f32 1.5\n"),
        ("enable f16;", "out = f32(0x1.8p1h);", "= OpConstant %f32 3\n"),
        ("", "out = dpdy(0);", "OpDPdy"),
        ("enable subgroups;", "out = quadBroadcast(out, 1); if subgroupElect() { out = 0; }", "ExclusiveScan"),
        ("", "const t = array(frexp(8.0).fract, 2.0); out = t[u32(out)] - -modf(2.5).whole;", "= OpConstant %f32 -2\n"),
    ];
    for (directive, body, expected) in cases {
        let text = format!("{directive} var<private> out: f32; @fragment fn main() {{ {body} }}")
            .replace("var<private>", "diagnostic(off, subgroup_uniformity); var<private>");
        let folder = Folder::new(&[("a.wgsl", &text)]);
        assert_has(&succeeds(&folder, "compile a.wgsl --to spvasm"), &[expected]);
        assert!(folder.codes(&[]).contains(&"a.wgsl naga".into()), "{body}");
    }
}

#[test]
fn an_assignment_to_a_swizzle_sets_those_components() {
    let folder =
        Folder::new(&[("a.wgsl", "var<private> v: vec4f; @fragment fn main() { let p = &v; (p.wzy).zx *= v.xz; }")]);
    let hlsl = succeeds(&folder, "compile a.wgsl --to hlsl");
    assert_has(&hlsl, &[".yw * _e", ".xz);", "v.y = value0_.x;", "v.w = value0_.y;"]);
}

#[test]
fn a_nested_structure_keeps_the_alignment_of_its_members() {
    let shader = "struct Inner { @align(64) a: u32 } struct Outer { b: u32, inner: array<Inner, 2> }
        @group(0) @binding(0) var<storage, read_write> data: Outer;
        @compute @workgroup_size(1) fn main() { data.b = data.inner[1].a; }";
    let folder = Folder::new(&[("a.wgsl", shader), ("b.wgsl", &shader.replace(" inner:", " @align(64) inner:"))]);
    assert_check(&folder, &["--target", "spirv"], 1, &["a.wgsl:1:59 error"]);
    assert_has(
        &folder.run(&["check"]).stdout,
        &["`inner` at byte 4, and WGSL at byte 64", "write `@align(64)` on `inner`"],
    );
    let compiled = succeeds(&folder, "compile a.wgsl --to spvasm");
    assert_has(&compiled, &["OpMemberDecorate %Outer 1 Offset 64", "ArrayStride 64"]);
}

#[test]
fn a_refusal_in_an_imported_file_shows_at_the_use() {
    let folder = project();
    folder.write("tone.wesl", TONE.replace("var total =", "const m = mix(1.0, 2.0, 0.5); var total = m *"));
    assert_check(&folder, &["paint.wesl"], 0, &["paint.wesl:5:81 information"]);
    assert_has(&folder.run(&["check", "paint.wesl"]).stdout, &["the cause is here", "tone.wesl:2:"]);
}

#[test]
fn check_tries_each_target() {
    let folder = Folder::new(&[("b.wgsl", "@group(0) @binding(0) var t: texture_external;")]);
    assert_check(&folder, &["b.wgsl", "--target", "msl", "--target", "hlsl"], 0, &[]);
    assert_check(&folder, &["b.wgsl", "--target", "msl", "--target", "glsl"], 1, &["b.wgsl:1:23 error"]);
}

#[test]
fn what_an_older_naga_accepts_gets_one_warning() {
    let lock = "[[package]]\nname = \"naga\"\nversion = \"24.0.0\"\n";
    let shader = "var<workgroup> a: atomic<u32>;\nfn f() -> u32 { return a; }";
    let folder = Folder::new(&[("Cargo.toml", ""), ("Cargo.lock", lock), ("a.wgsl", shader)]);
    folder.write("b.wgsl", "#include \"a.wgsl\"\nfn g() -> u32 { return f(); }");
    assert_eq!(folder.codes(&[]), ["a.wgsl portability"]);
}

#[test]
fn every_let_keeps_its_name_in_spirv() {
    let shader = "@fragment fn main(@location(0) p: f32) -> @location(0) f32 {
        let scale = 2.0; let first = p + 1; let again = first; let given = p;
        for (let limit = 9.0; p > limit;) { let limit = p * p; return limit; }
        return again * scale * given; }";
    let text = succeeds(&Folder::new(&[("a.wgsl", shader)]), "compile a.wgsl --to spvasm");
    let copies = ["%scale = OpCopyObject", "%again = OpCopyObject %f32 %first", "%limit = OpCopyObject"];
    assert_has(&text, &[&copies[..], &["%first = OpFAdd", "OpName %given \"given\"", "= OpFMul"]].concat());
    assert!(!text.contains("Function\n") && !text.contains("shaderd"), "{text}");
}

#[test]
fn an_override_is_read_exactly_or_refused() {
    let shader = "override n: u32; override f = 0.0; @compute @workgroup_size(n) fn main() { _ = f; }";
    let folder = Folder::new(&[("a.wgsl", shader)]);
    let written = succeeds(&folder, "compile a.wgsl --to wgsl --override n=0x1f --override f=-0x1.8p1");
    assert_has(&written, &["n: u32 = 31u", "f = -3.0f"]);
    for command in ["check", "compile --to wgsl", "compile --to msl", "reflect", "optimize", "eval n --in"] {
        let output = folder.run(&format!("{command} a.wgsl --override n=1.5").split(' ').collect::<Vec<_>>());
        assert_has(&(output.stdout + &output.stderr), &["1.5, must be a whole number for `u32`"]);
        assert_eq!(output.status, 1, "{command}");
    }
}

#[test]
fn what_glsl_lacks_is_named_where_it_is_written() {
    let halves = "enable f16;\n@fragment fn main(@location(0) x: f32) {\n_ = f16(x); }";
    let samplers = "@group(0) @binding(0) var a: sampler; @group(0) @binding(1) var b: sampler;
        @group(0) @binding(2) var t: texture_2d<f32>;
        @fragment fn main() { _ = textureSample(t, a, vec2f()) + textureSample(t, b, vec2f()); }";
    let folder = Folder::new(&[("halves.wgsl", halves), ("samplers.wgsl", samplers)]);
    assert_has(&refusal(&folder, "halves.wgsl", "glsl"), &["has no `f16`", "halves.wgsl:3:5"]);
    assert_has(
        &refusal(&folder, "samplers.wgsl", "glsl"),
        &["`t` is sampled with both `a` and `b`", "samplers.wgsl:2:"],
    );
}

#[test]
fn the_planes_of_an_external_texture_have_slots_of_their_own() {
    let shader = "@group(0) @binding(0) var v: texture_external; @group(0) @binding(1) var t: texture_2d<f32>;
        @fragment fn main() -> @location(0) vec4f { return textureLoad(v, vec2u()) + textureLoad(t, vec2u(), 0); }";
    let folder = Folder::new(&[("a.wgsl", shader)]);
    let msl = ["v_plane2_ [[texture(2)]]", "v_params [[buffer(2)]]", " t [[texture(3)]]"];
    assert_has(&succeeds(&folder, "compile a.wgsl --to msl"), &msl);
    assert_has(
        &succeeds(&folder, "compile a.wgsl --to hlsl"),
        &["plane0_: register(t0);", "plane2_: register(t1, space253)"],
    );
}

#[test]
fn reflect_reports_the_names_that_a_target_changes() {
    let reflection: Value =
        serde_json::from_str(&succeeds(&project(), "reflect paint.wesl --target msl --override gain=1")).unwrap();
    assert_eq!(
        reflection["renames"],
        json!([{ "from": "half", "to": "half_", "target": "msl", "within": "Light", "entry": null }])
    );

    let shader = "@group(0) @binding(1) var<uniform> a__b: f32;
        fn größe(x: f32) -> f32 { let half = x * a__b; return half; }
        @fragment fn paint(@location(0) x: f32) -> @location(0) f32 { var v1 = x; return größe(v1); }";
    let folder = Folder::new(&[("a.wgsl", shader)]);
    let renames = |target: &str| {
        let reflection: Value =
            serde_json::from_str(&succeeds(&folder, &format!("reflect a.wgsl --target {target}"))).unwrap();
        let text = succeeds(&folder, &format!("compile a.wgsl --to {target}"));
        let line = |it: &Value| {
            let [within, from, to] = ["within", "from", "to"].map(|key| it[key].as_str().unwrap_or_default());
            assert_has(&text, &[to]);
            format!("{within}.{from} {to}")
        };
        reflection["renames"].as_array().unwrap().iter().map(line).collect::<Vec<_>>()
    };
    let common = [".größe gr_u00f6_u00df_e", "größe.half half_", "größe.x x_1", "paint.v1 v1_"];
    assert_eq!(renames("hlsl"), [&[".a__b a_b"][..], &common, &["paint.x x_2"]].concat());
    assert_eq!(
        renames("glsl"),
        [&[".a__b _group_0_binding_1_fs", common[0], ".paint main"][..], &common[1..]].concat()
    );
}

#[test]
fn an_entry_point_chooses_among_the_shaders_of_a_host_file() {
    let host = "const shared = /* wgsl */ `fn one() -> f32 { return 1; }`;
        const a = /* wgsl */ `${shared} @fragment fn paint() -> @location(0) f32 { return one(); }`;";
    let other = format!("{host} const b = /* wgsl */ `@compute @workgroup_size(1) fn step_on() {{}}`;");
    let folder = Folder::new(&[("one.js", host), ("two.js", &other)]);
    assert_has(&succeeds(&folder, "compile one.js --to msl"), &["float one("]);
    assert_has(&succeeds(&folder, "reflect two.js --entry step_on"), &["\"compute\""]);
    assert_has(&folder.run(&["compile", "two.js", "--to", "msl"]).stderr, &["holds 3 shaders", "`paint`, `step_on`"]);
    assert_has(&folder.run(&["reflect", "one.js", "-o", "one.js"]).stderr, &["would replace the shader"]);
}

const SHADER: &str =
    "fn helper() -> f32 { return 1; }\n@fragment\nfn paint() -> @location(0) f32 { return helper(); }\n";

#[test]
fn an_editor_gets_lenses_actions_and_compiled_text() {
    let mut client = editing(json!({}), SHADER);
    let lenses = client.request("textDocument/codeLens", document(URI));
    let command = json!({ "title": "MSL", "command": "shaderd.showCompiled", "arguments": [URI, "msl", "paint"] });
    assert_eq!(
        (lenses.as_array().unwrap().len(), &lenses[1]),
        (5, &json!({ "range": range(1, 0, 0), "command": command }))
    );
    let mut actions = |line| {
        let params = with(with(document(URI), "range", range(line, 4, 4)), "context", json!({ "diagnostics": [] }));
        client.request("textDocument/codeAction", params)
    };
    assert_eq!((actions(0), &actions(2)[0]["title"]), (json!([]), &json!("Show `paint` as SPIR-V")));

    let params = with(document(URI), "target", json!("spvasm"));
    assert_has(client.request("shaderd/compile", params.clone())["text"].as_str().unwrap(), &["%helper = OpFunction"]);
    client.change(URI, 2, json!([{ "text": SHADER.replace("return helper", "return missing") }]));
    let id = client.ask("shaderd/compile", params);
    assert_has(client.answer(id)["error"]["message"].as_str().unwrap(), &["line 3: unknown name `missing`"]);
}

#[test]
fn each_string_of_a_host_file_has_its_own_lenses_and_actions() {
    let folder = Folder::new(&[]);
    let uri = folder.uri("a.js");
    let strings = [SHADER, &SHADER.replace("helper", "other")].map(|it| format!("f(/* wgsl */ `{it}`);\n"));
    let mut client = Client::pulling();
    let opened = json!({ "uri": uri, "languageId": "javascript", "version": 1, "text": strings.concat() });
    client.notify("textDocument/didOpen", json!({ "textDocument": opened }));
    let lenses = client.request("textDocument/codeLens", document(&uri));
    let arguments = json!([uri, "msl", "paint", 1]);
    assert_eq!((&lenses[6]["range"], &lenses[6]["command"]["arguments"]), (&range(5, 0, 0), &arguments));
    let params = with(with(document(&uri), "range", range(6, 4, 4)), "context", json!({ "diagnostics": [] }));
    assert_eq!(client.request("textDocument/codeAction", params)[1]["command"]["arguments"], arguments);

    let params = with(document(&uri), "target", json!("msl"));
    let compiled = client.request("shaderd/compile", with(params.clone(), "shader", json!(1)));
    assert_has(compiled["text"].as_str().unwrap(), &["float other("]);
    let id = client.ask("shaderd/compile", params);
    assert_has(client.answer(id)["error"]["message"].as_str().unwrap(), &["holds 2 shaders"]);
}

#[test]
fn the_server_shows_a_file_to_an_editor_that_leaves_it_the_command() {
    let mut client =
        Client::spawn().initialize(json!({ "capabilities": { "window": { "showDocument": { "support": true } } } }));
    client.open(URI, SHADER);
    client.ask(
        "workspace/executeCommand",
        json!({ "command": "shaderd.showCompiled", "arguments": [URI, "hlsl", "paint"] }),
    );
    let shown = client.receive("window/showDocument");
    let path = std::path::Path::new(shown["uri"].as_str().unwrap().trim_start_matches("file://"));
    assert_has(&fs::read_to_string(path).unwrap(), &["float helper("]);
    fs::remove_dir_all(path.parent().unwrap()).unwrap();
}

#[test]
fn a_buffer_is_never_silently_packed_otherwise() {
    let shader = |space, members| {
        format!(
            "struct S {{ {members}, b: f32 }}\n@group(0) @binding(0) var<{space}> s: S;\n\
             @fragment fn main() -> @location(0) f32 {{ return s.b; }}"
        )
    };
    let folder = Folder::new(&[
        (
            "sized.wgsl",
            &(shader("storage", "@size(12) a: f32") + "const c = S(1, 2);").replace("s.b", "s.b + S(s.a, c.b).a"),
        ),
        ("aligned.wgsl", &shader("uniform", "a: f32, @align(64) c: f32")),
        ("uniform.wgsl", &shader("uniform", "a: mat2x2f")),
        ("storage.wgsl", &shader("storage", "a: mat2x2f, c: array<vec3f, 2>")),
    ]);
    let glsl =
        |file| Vec::from_iter(succeeds(&folder, &format!("compile {file} --to glsl")).split_whitespace()).join(" ");
    assert!(!glsl("storage.wgsl").contains("pad"));
    assert_has(&glsl("sized.wgsl"), &["float a; uint _pad0_; uint _pad1_; float b; }", ", 0u, 0u, 2.0)"]);
    assert_has(&glsl("aligned.wgsl"), &["uint _pad2_; uvec4 _pad3_[3]; float c; float b; uint _pad4_;"]);
    assert_has(
        &refusal(&folder, "uniform.wgsl", "glsl"),
        &["`mat2x2f` would be 16 bytes apart, not 8", "uniform.wgsl:1:12"],
    );
    // wgpu gets the text as it is written.
    assert_has(
        &folder.run(&["check", "sized.wgsl", "--target", "glsl"]).stdout,
        &["`b` would move from byte 12 to byte 4"],
    );
}

#[test]
fn a_sampler_of_integers_does_not_filter() {
    let shader = "@group(0) @binding(0) var ids: texture_2d<u32>;\n@group(0) @binding(1) var nearest: sampler;
        @fragment fn main() -> @location(0) vec4u { return textureGather(0, ids, nearest, vec2f()); }";
    let written = Folder::new(&[("a.wgsl", shader)]).run(&["reflect", "a.wgsl", "--to", "typescript"]).stdout;
    assert_has(&written, &[r#"sampler: { type: "non-filtering" }"#]);
}
