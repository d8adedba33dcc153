//! Shaders in host files, and files that hosts join, through `check` and in the editor.

use serde_json::{Value, json};

use crate::client::{Client, document, pulling, range};
use crate::folder::{Folder, assert_check};

const USER: &str = "fn shade() -> f32 { return GAIN; }\n";
const GAIN: &str = "const GAIN = 2.0;\n";
const JOINING: &str = "ShaderSource::Wgsl(concat!(include_str!(\"gain.wgsl\"), include_str!(\"user.wgsl\")).into())";

#[test]
fn errors_are_placed_in_the_host_file() {
    let folder = Folder::new(&[
        ("a.ts", "const é = 1;\nconst a = /* wgsl */ `// ${'é'}\nconst a: u32 = 1.5;`, b = wgsl`const b = c;`;"),
        ("b.rs", "fn f() { ShaderSource::Wgsl(format!(\"fn f() {{\\n _ = {} + d; }}\", g()).into()) }"),
        ("c.html", "<p>it's</p>\n<script type=\"text/wgsl\">fn f() { g(); }</script>"),
        ("plain.js", "const text = `fn f( {`;"),
    ]);
    assert_check(&folder, &[], 1, &["a.ts:3:16 error", "a.ts:3:42 error", "b.rs:1:59 error", "c.html:2:35 error"]);
    let output = folder.run(&["check"]);
    assert!(output.stdout.contains("b = wgsl`const b = c;`;"), "{}", output.stdout);
    assert!(output.stderr.starts_with("Checked 3 files"), "{}", output.stderr);
    assert_eq!(folder.run(&["fmt"]).stderr, "Found no shaders.\n");
}

#[test]
fn constants_and_imported_shaders_fill_holes() {
    let main = "import gain from './gain.wgsl'; import { SIZE, twice } from './parts';
wgsl`${gain} ${twice} const_assert twice == 4.0 && ${SIZE} == 8;
const_assert ${SIZE} == 9;`";
    let parts = "export const SIZE = 8, twice = /* wgsl */ `const twice = GAIN * 2;`";
    let folder = Folder::new(&[("main.ts", main), ("parts.ts", parts), ("gain.wgsl", GAIN)]);
    assert_eq!(folder.codes(&[]), ["main.ts const-assert"]);
    assert_eq!(folder.check(&[]).1, ["main.ts:3:20 error"]);
}

#[test]
fn a_string_lacks_names_only_if_it_is_whole() {
    let errors = |host: &str| Folder::new(&[("a.js", &host.replace("USER", USER))]).codes(&[]).len();
    assert_eq!(errors("export const a = wgsl`USER`"), 1);
    assert_eq!(errors("export const a = wgsl`USER`, b = wgsl`const GAIN = 1.0;`"), 0);
    assert_eq!(errors("import { wgslFn } from 'three/tsl'; wgslFn(wgsl`USER`)"), 0);
    assert_eq!(errors("const b = wgsl`const GAIN = 1.0;`; d.createShaderModule({ code: `USER` })"), 1);
    assert_eq!(errors("import { a } from 'playcanvas'; a(wgsl`var t: sampler; USER const b: u32 = 1.5;`)"), 1);
    assert_eq!(errors("d.createShaderModule({ code: header() + `USER` })"), 0);
    assert_eq!(errors("d.createShaderModule({ code: 'const GAIN = ' + gain + ';' + `USER` })"), 0);
    assert_eq!(errors("d.createShaderModule({ code: 'const LOSS = ' + loss + ';' + `USER` })"), 1);
    assert_eq!(errors("wgsl`color *= tint; return color;`; wgsl`@location(0) uv: Coordinates,`"), 0);
    assert_eq!(errors("wgsl`let a: u32 = 1.5; color *= tint;`"), 1);
    assert_eq!(errors("run(wgsl`fn f() { ${a ? 'if a {' : 'loop {'} } }`)"), 0);
}

#[test]
fn joined_files_are_checked_together() {
    let other = "fn other() -> f32 { return GAIN; }";
    let folder = Folder::new(&[("m.rs", JOINING), ("user.wgsl", USER), ("gain.wgsl", GAIN), ("other.wgsl", other)]);
    assert_eq!(folder.codes(&[]), ["other.wgsl unresolved-name", "user.wgsl dialect"]);
    folder.write("user.wgsl", USER.replace("f32", "u32"));
    assert_eq!(folder.codes(&["user.wgsl"]), ["user.wgsl dialect", "user.wgsl type-mismatch"]);
    folder.write("m.rs", "compose(&[include_str!(\"gain.wgsl\"), include_str!(\"other.wgsl\")])");
    assert_eq!(folder.codes(&["other.wgsl"]), ["other.wgsl dialect"]);
}

#[test]
fn placeholders_are_holes_and_other_templates_get_one_note() {
    let shader = "var<private> a: array<f32, {COUNT}>;\nfn f() { a[0] = %ONE%; let b: u32 = 1.5; }";
    let folder = Folder::new(&[("a.wgsl", shader)]);
    assert_check(&folder, &[], 0, &["a.wgsl:1:28 information"]);
    folder.write("a.js", "import a from './a.wgsl'; run(a.replace('{COUNT}', n).replace(/%ONE%/g, 1))");
    assert_check(&folder, &[], 1, &["a.wgsl:2:37 error"]);
    folder.write("b.js", "wgsl`varying a: f32;`; wgsl`uniform b: f32; fn f() { g(); }`");
    assert_eq!(folder.codes(&["b.js"]), ["b.js dialect"]);
}

fn at(uri: &str, line: u32, character: u32) -> Value {
    json!({ "textDocument": { "uri": uri }, "position": { "line": line, "character": character } })
}

#[test]
fn the_editor_is_answered_inside_strings_alone() {
    let folder = Folder::new(&[("parts.ts", "// é\nexport const gain = `const GAIN = 2.0;`;")]);
    let (mut client, uri) = (Client::pulling(), folder.uri("main.ts"));
    let host = "import { gain } from './parts';\nconst é = wgsl`${gain} const a = GAIN * 2;`;\nwgsl`c = vec2(1, 2).x;`";
    client.open(&uri, host);
    assert_eq!(client.pull(&uri), [] as [Value; 0]);
    let definition = client.request("textDocument/definition", at(&uri, 1, 34));
    assert_eq!(definition, json!({ "uri": folder.uri("parts.ts"), "range": range(1, 27, 31) }));
    assert_eq!(client.request("textDocument/hover", at(&uri, 1, 29))["range"], range(1, 29, 30));
    assert_eq!(
        client.request("textDocument/completion", at(&uri, 2, 21))["items"][0]["textEdit"]["range"],
        range(2, 20, 21)
    );
    let whole = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 3, "character": 0 } });
    let hints = client.request("textDocument/inlayHint", json!({ "textDocument": { "uri": uri }, "range": whole }));
    assert!(
        hints.as_array().unwrap().iter().any(|it| it["label"] == "= 4.0" && it["position"]["line"] == 1),
        "{hints}"
    );
    let symbols = client.request("textDocument/documentSymbol", document(&uri));
    assert_eq!(symbols.as_array().unwrap().iter().map(|it| &it["name"]).collect::<Vec<_>>(), ["a"]);
    for method in ["textDocument/hover", "textDocument/completion", "textDocument/definition"] {
        assert_eq!(client.request(method, at(&uri, 1, 6)), Value::Null);
    }
    assert_eq!(client.request("textDocument/semanticTokens/full", document(&uri)), Value::Null);
}

#[test]
fn edits_give_what_opening_the_result_does() {
    let function =
        |name: &str| format!("fn {name}(x: f32) -> f32 {{\n  let y = x * ${{N}};\n  return y + missing;\n}}\n");
    let shader =
        |names: [&str; 3]| format!("d.createShaderModule({{ code: `\n{}` }});\n", names.map(function).concat());
    let mut text = format!("const N = 2;\n{}{}", shader(["a", "b", "c"]), shader(["d", "e", "f"]));
    let folder = Folder::new(&[]);
    let (mut client, edited, fresh) = (Client::pulling(), folder.uri("edited.ts"), folder.uri("fresh.ts"));
    client.open(&edited, &text);
    let mut random = fastrand::Rng::with_seed(1);
    for version in 2..150 {
        let inserted = *random.choice(&["", "x", " ", "\n", ";", "1.5", "//", "}", "`", "'", "${", "\\"]).unwrap();
        let offset = random.usize(..text.len());
        let (line, column) = (text[..offset].matches('\n').count(), text[..offset].rsplit('\n').next().unwrap().len());
        let (line, column, before) = (line as u32, column as u32, text.clone());
        let deleted = u32::from(inserted.is_empty() && !text[offset..].starts_with('\n'));
        text.replace_range(offset..offset + deleted as usize, inserted);
        client.change(&edited, version, json!([{ "range": range(line, column, column + deleted), "text": inserted }]));
        client.open(&fresh, &text);
        assert_eq!(client.ranges(&edited), client.ranges(&fresh), "{text}");
        if inserted.contains(['`', '$']) {
            text = before;
            client.change(&edited, version, json!([{ "text": text }]));
        }
    }
}

#[test]
fn a_shader_follows_the_buffer_of_its_host() {
    let folder = Folder::new(&[("m.rs", JOINING), ("gain.wgsl", GAIN), ("user.wgsl", USER)]);
    let (mut client, user, host) = (Client::pushed(), folder.uri("user.wgsl"), folder.uri("m.rs"));
    client.open(&user, USER);
    assert_eq!(client.published(&user)[0]["code"], "dialect");
    client.open(&host, JOINING);
    client.change(&host, 2, json!([{ "text": JOINING.replace("include_str!(\"gain.wgsl\"),", "") }]));
    while client.published(&user)[0]["code"] != "unresolved-name" {}
    client.close(&host);
    while client.published(&user)[0]["code"] != "dialect" {}
}

#[test]
fn a_half_typed_name_leaves_no_trace() {
    let shader = "const IDLE = 1;\n@compute @workgroup_size(1) fn main() { let gain = 1; _ = gain; }\n";
    let host = "load(include_str!(\"a.wgsl\")); load(include_str!(\"b.wgsl\"));";
    let folder = Folder::new(&[("m.rs", host), ("a.wgsl", shader), ("b.wgsl", "const gain = 2;")]);
    let (mut client, uri) = (Client::pulling(), folder.uri("a.wgsl"));
    client.open(&uri, shader);
    let typed = [format!("{shader}const _A = ga;"), shader.into(), format!("{shader}const _A = gain;"), shader.into()];
    let expected = ["unresolved-name", "unused-declaration", "dialect", "unused-declaration"];
    for ((version, text), code) in (2..).zip(typed).zip(expected) {
        client.change(&uri, version, json!([{ "text": text }]));
        let report = client.request("textDocument/diagnostic", document(&uri));
        assert_eq!(Vec::from_iter(report["items"].as_array().unwrap().iter().map(|it| &it["code"])), [code], "{text}");
    }
}

#[test]
fn a_module_is_not_joined_with_a_file_that_it_imports_from() {
    let host = "load(include_str!(\"a.wgsl\")); load(include_str!(\"b.wgsl\"));";
    let b = "#define_import_path lib::b\nconst GAIN = 2;\nconst level = 3;\n#import lib::c::LOSS\n";
    let a = "#import lib::b::GAIN\nfn f(level: i32) -> i32 { return level * GAIN * LOSS; }";
    let c = "#define_import_path lib::c\nconst LOSS = 1;";
    let folder = Folder::new(&[("m.rs", host), ("a.wgsl", a), ("b.wgsl", b), ("c.wgsl", c)]);
    assert_eq!(folder.codes(&["a.wgsl"]), ["a.wgsl unresolved-name"]);
}

#[test]
fn a_module_gets_from_a_neighbour_what_it_also_has_as_a_local_or_member() {
    let host = "load(include_str!(\"a.wgsl\")); load(include_str!(\"b.wgsl\"));";
    let a = "#define_import_path a\nstruct S { gain: i32 }\nfn f() -> i32 { let gain = gain * 2; return gain; }";
    let folder = Folder::new(&[("m.rs", host), ("a.wgsl", a), ("b.wgsl", "const gain = 2;")]);
    assert_eq!(folder.codes(&["a.wgsl"]), ["a.wgsl dialect"]);
}

#[test]
fn what_a_joined_file_uses_is_not_unused() {
    let gain = format!("{GAIN}@compute @workgroup_size(SIZE) fn main() {{}}");
    let host = "import a from './gain.wgsl'; import b from './user.wgsl';
device.createShaderModule({ code: (a + b).replace('SIZE', '4') });";
    let folder = Folder::new(&[("m.js", host), ("gain.wgsl", &gain), ("user.wgsl", USER)]);
    assert_eq!(folder.codes(&["gain.wgsl"]), [""; 0]);
    folder.write("user.wgsl", "fn shade() {}");
    assert_eq!(folder.codes(&["gain.wgsl"]), ["gain.wgsl unused-declaration"]);
}

#[test]
fn no_fix_removes_what_a_joined_file_uses() {
    let gain = format!("{GAIN}@compute @workgroup_size(1) fn main() {{}}");
    for (user, fixes) in [(USER, 0), ("fn shade() {}", 1)] {
        let folder = Folder::new(&[("m.rs", JOINING), ("gain.wgsl", &gain), ("user.wgsl", user)]);
        let (mut client, uri) = (Client::pulling(), folder.uri("gain.wgsl"));
        client.open(&uri, &gain);
        assert_eq!(client.pull(&uri).len(), 1);
        let context = json!({ "diagnostics": [], "only": ["quickfix"] });
        let params = json!({ "textDocument": { "uri": uri }, "range": range(0, 7, 7), "context": context });
        assert_eq!(client.request("textDocument/codeAction", params).as_array().unwrap().len(), fixes);
        assert_eq!(client.pull(&uri).len(), fixes);
    }
}

#[test]
fn a_grouping_can_be_recorded() {
    let folder = Folder::new(&[("m.rs", JOINING), ("gain.wgsl", GAIN), ("user.wgsl", USER)]);
    let (mut params, uri) = (pulling(), folder.uri("user.wgsl"));
    params["capabilities"]["workspace"]["workspaceEdit"] = json!({ "resourceOperations": ["create"] });
    let mut client = Client::spawn().initialize(params);
    client.open(&uri, USER);
    let request =
        json!({ "textDocument": { "uri": uri }, "range": client.ranges(&uri)[0], "context": { "diagnostics": [] } });
    let changes = &client.request("textDocument/codeAction", request.clone())[0]["edit"]["documentChanges"];
    assert_eq!(changes[0], json!({ "kind": "create", "uri": folder.uri("shaderd.toml") }));
    let recorded = changes[1]["edits"][0]["newText"].as_str().unwrap();
    assert_eq!(recorded, "[preludes]\n\"/user.wgsl\" = [\"gain.wgsl\"]\n");
    folder.write("shaderd.toml", "[preludes]\r\n\"x.wgsl\" = []");
    let edits = &client.request("textDocument/codeAction", request)[0]["edit"]["changes"][folder.uri("shaderd.toml")];
    assert_eq!(edits[0], json!({ "range": range(0, 10, 10), "newText": "\r\n\"/user.wgsl\" = [\"gain.wgsl\"]" }));
    folder.write("shaderd.toml", recorded);
    assert_check(&folder, &[], 0, &[]);
}
