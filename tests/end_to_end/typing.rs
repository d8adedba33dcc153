//! Shaders typed a character at a time and deleted again, with requests along the way.

use serde_json::{Value, json};

use crate::client::document;
use crate::scene::{MATH, OIL_MATH, Scene};

const PLAIN: &str = "/* é😀 */ struct S { @location(0) c: vec4f }\r\nconst N = 1u << 2;\r
@fragment fn f(s: S) -> @location(0) vec4f {\r\n\tvar red = vec4(1, 0, 0, 1.);\r
\tfor (var i = 0u; i < N; i++) { red.x += s.c[i]; }\r\n\treturn red;\r\n}";
const OIL: &str = "#import engine::{\n math as m, math::TAU\n}\nfn f() -> f32 {\n#ifdef A\nlet a = TAU;\n#else
let a = #{B}.0;\n#endif\nreturn m::wrap(a);\n}\noverride fn m::wrap(x: f32) -> f32 { return x; }";
const WESL: &str = "import package::{math as m, math::wrap};\n@if(A) const C = 1;\n@else const C = m::TAU;
fn f(@if(B) b: f32) { @if(B) _ = wrap(b * C); }";
const INCLUDE: &str =
    "#include \"math.wgsl\"\n#define TWICE(x) (x * TAU)\n#if N > 1\nfn f() { _ = TWICE(wrap(1)); }\n#endif";
const SCRIPT: &str = "const n = 4, b = 'a += 1;';\nrun(wgsl`// é\nconst C = ${n};\nfn f() { var a = C; ${b} }`);";
const RUST: &str = "ShaderSource::Wgsl(format!(\"const C = {n};\\n\\\n fn f() {{ _ = C + 1; }}\").into())";

const METHODS: [&str; 25] = [
    "codeAction",
    "codeLens",
    "colorPresentation",
    "completion",
    "definition",
    "diagnostic",
    "documentColor",
    "documentHighlight",
    "documentLink",
    "documentSymbol",
    "foldingRange",
    "formatting",
    "hover",
    "inlayHint",
    "prepareCallHierarchy",
    "prepareRename",
    "rangeFormatting",
    "references",
    "rename",
    "selectionRange",
    "semanticTokens/full",
    "semanticTokens/full/delta",
    "semanticTokens/range",
    "signatureHelp",
    "typeDefinition",
];
const REQUESTS_A_KEYSTROKE: usize = 6;

/// One value that every method can read its own from.
fn parameters(uri: &str, at: &Value) -> Value {
    json!({
        "textDocument": { "uri": uri }, "position": at, "positions": [at], "newName": "fresh", "previousResultId": "",
        "range": { "start": { "line": at["line"], "character": 0 }, "end": at },
        "context": { "diagnostics": [], "includeDeclaration": true, "triggerKind": 1, "isRetrigger": false },
        "options": { "tabSize": 2, "insertSpaces": true }, "color": { "red": 0, "green": 0, "blue": 1, "alpha": 1 },
    })
}

fn lines(text: &str) -> Vec<u64> {
    text.replace("\r\n", "\n").split(['\n', '\r']).map(|line| line.encode_utf16().count() as u64).collect()
}

fn end(text: &str) -> Value {
    let lines = lines(text);
    json!({ "line": lines.len() - 1, "character": lines.last() })
}

/// Whether each position that is not said to be in another file is in these lines.
fn is_inside(value: &Value, uri: &str, lines: &[u64]) -> bool {
    let has = |line: u64, column| lines.get(line as usize).is_some_and(|&length| column <= length);
    let number = |key| value[key].as_u64();
    match value {
        Value::Array(all) => all.iter().all(|it| is_inside(it, uri, lines)),
        Value::Object(_) if value["uri"].as_str().is_some_and(|other| other != uri) => true,
        Value::Object(_) if let Some(column) = number("character") => has(number("line").unwrap(), column),
        Value::Object(_) if let Some(line) = number("endLine") => has(line, 0),
        Value::Object(_) if let Some(tokens) = value["data"].as_array().filter(|_| value["label"].is_null()) => {
            let (mut line, mut column) = (0, 0);
            tokens.chunks(5).all(|token| {
                let [down, right, length] = [0, 1, 2].map(|index| token[index].as_u64().unwrap());
                (line, column) = (line + down, if down == 0 { column + right } else { right });
                has(line, column + length)
            })
        }
        Value::Object(all) => {
            all.iter().all(|(key, it)| key.starts_with("file:") && key != uri || is_inside(it, uri, lines))
        }
        _ => true,
    }
}

fn type_and_delete(name: &str, text: &str, math: &str) {
    let Scene { mut client, folder, .. } = Scene::new(&[(name, ""), ("math.wgsl", math)]);
    let (uri, mut random) = (folder.uri(name), fastrand::Rng::with_seed(1));
    // No position lies between the halves of a line ending.
    let ends = (0..=text.len()).filter(|&at| text.is_char_boundary(at) && !text[..at].ends_with('\r'));
    let ends: Vec<_> = ends.clone().chain(ends.rev().skip(1)).collect();
    let mut answered = 0;
    for (version, pair) in ends.windows(2).enumerate() {
        let (old, new) = (&text[..pair[0]], &text[..pair[1]]);
        let range = json!({ "start": end(old.min(new)), "end": end(old) });
        client.change(&uri, version + 2, json!([{ "range": range, "text": new.strip_prefix(old).unwrap_or("") }]));
        for method in random.choose_multiple(METHODS, REQUESTS_A_KEYSTROKE) {
            let before = &new[..new.floor_char_boundary(random.usize(..=new.len()))];
            let at = end(if random.bool() { new } else { before.trim_end_matches('\r') });
            let id = client.ask(&format!("textDocument/{method}"), parameters(&uri, &at));
            let answer = client.answer(id);
            let is_refusal = method.to_lowercase().contains("rename") && answer["error"]["code"] == -32803;
            assert!(answer["error"].is_null() || is_refusal, "{method} at {at} in {new:?}: {answer}");
            assert!(is_inside(&answer, &uri, &lines(new)), "{method} at {at} in {new:?}: {answer}");
            answered += usize::from(!answer["result"].is_null());
        }
    }
    assert!(answered > text.len());
    assert_eq!(client.request("textDocument/diagnostic", document(&uri))["items"], json!([]));
    assert!(client.unread.iter().all(|it| it["method"] != "window/logMessage"), "{:?}", client.unread);
}

#[test]
fn plain() {
    type_and_delete("a.wgsl", PLAIN, MATH);
}

#[test]
fn naga_oil() {
    type_and_delete("a.wgsl", OIL, OIL_MATH);
}

#[test]
fn wesl() {
    type_and_delete("a.wesl", WESL, MATH);
}

#[test]
fn includes() {
    type_and_delete("a.wgsl", INCLUDE, MATH);
}

#[test]
fn strings() {
    type_and_delete("a.ts", SCRIPT, MATH);
    type_and_delete("a.rs", RUST, MATH);
}

#[test]
fn every_request_survives_a_file_that_is_unknown_or_has_vanished() {
    let Scene { mut client, folder, at, .. } =
        Scene::new(&[("src/a.wesl", "import super::math::TAU;\nconst A = $0TAU;"), ("src/math.wesl", MATH)]);
    let item = json!({ "name": "wrap", "kind": 12, "uri": folder.uri("src/math.wesl") });
    std::fs::remove_dir_all(folder.path("")).unwrap();
    for uri in [&folder.uri("src/a.wesl"), &folder.uri("src/math.wesl"), "unknown:"] {
        let mut params = parameters(uri, &at["position"]);
        params["item"] = item.clone();
        (params["item"]["range"], params["item"]["selectionRange"]) =
            (params["range"].clone(), params["range"].clone());
        let follow_ups = ["callHierarchy/incomingCalls", "callHierarchy/outgoingCalls"].map(String::from);
        for method in METHODS.map(|method| format!("textDocument/{method}")).into_iter().chain(follow_ups) {
            let id = client.ask(&method, params.clone());
            let answer = client.answer(id);
            assert!(answer["error"].is_null() || answer["error"]["code"] == -32803, "{method}: {answer}");
        }
    }
    assert_eq!(client.pull(&folder.uri("src/a.wesl"))[0]["code"], "unresolved-import");
    assert!(client.unread.iter().all(|it| it["method"] != "window/logMessage"), "{:?}", client.unread);
}
