//! `shaderd optimize`, and refactorings in the editor.

use serde_json::{Value, json};

use crate::INVALID;
use crate::client::{Client, URI, range};
use crate::folder::Folder;

#[test]
fn optimize_links_specializes_and_minifies() {
    let main =
        "#include \"square.wgsl\"\r\noverride N = 2u;\r\n@fragment fn main() -> @location(0) u32 { return square(N); }";
    let folder = Folder::new(&[("main.wgsl", main), ("square.wgsl", "fn square(x: u32) -> u32 { return x * x; }")]);
    let output = folder.run(&["optimize", "main.wgsl", "--override", "N=3", "--minify"]);
    assert_eq!((output.status, &*output.stdout), (0, "@fragment fn main()->@location(0)u32{return 9u;}\n"));
}

#[test]
fn optimize_refuses_a_shader_with_errors() {
    let folder = Folder::new(&[("a.wgsl", INVALID)]);
    let output = folder.run(&["optimize", "a.wgsl", "-o", "out.wgsl"]);
    assert_eq!((output.status, folder.path("out.wgsl").exists()), (1, false));
    assert!(output.stderr.contains("`missing`"), "{}", output.stderr);
}

#[test]
fn optimize_does_not_write_over_a_host_file() {
    let host = "export const code = /* wgsl */ `@fragment fn main() {}`;";
    let folder = Folder::new(&[("main.js", host)]);
    assert_eq!(folder.run(&["optimize", "main.js", "-o", "main.js"]).status, 2);
    assert_eq!(std::fs::read_to_string(folder.path("main.js")).unwrap(), host);
}

fn actions(client: &mut Client, uri: &str, range: Value, only: &str) -> Value {
    let context = json!({ "diagnostics": [], "only": [only] });
    client.request(
        "textDocument/codeAction",
        json!({ "textDocument": { "uri": uri }, "range": range, "context": context }),
    )
}

#[test]
fn a_refactoring_is_offered_only_if_it_raises_no_error() {
    let mut client = Client::pulling();
    client.open(URI, "fn f(n: i32) -> i32 {\nlet a = 2; let b = 0;\nreturn n / a / b;\n}\n");
    let inline = &actions(&mut client, URI, range(1, 4, 4), "refactor.inline")[0];
    let edits = json!([{ "range": range(1, 0, 10), "newText": "" }, { "range": range(2, 11, 12), "newText": "2i" }]);
    assert_eq!((&inline["title"], &inline["edit"]["changes"][URI]), (&json!("Inline `a`"), &edits));
    assert_eq!(actions(&mut client, URI, range(1, 15, 15), "refactor.inline"), json!([]));
}

/// The new texts that an action has for a file.
fn new_texts<'a>(action: &'a Value, uri: &str) -> Vec<&'a str> {
    let edits = action["edit"]["changes"][uri].as_array().into_iter().flatten();
    edits.map(|edit| edit["newText"].as_str().unwrap()).collect()
}

fn editing(folder: &Folder, name: &str) -> (Client, String) {
    let (mut client, uri) = (Client::spawn().initialize(json!({ "rootUri": folder.uri("") })), folder.uri(name));
    client.open(&uri, &std::fs::read_to_string(folder.path(name)).unwrap());
    (client, uri)
}

#[test]
fn parameters_move_in_the_callers_of_every_dialect() {
    let folder = Folder::new(&[
        ("lib.wgsl", "#define_import_path my::lib\nfn pair(a: i32, b: i32) {}\nfn odd(a: i32, b: i32) {}\n"),
        ("pasted.wgsl", "#include \"lib.wgsl\"\n#define ODD odd(1, 2)\nfn f() { pair(1, 2); }"),
        ("oil.wgsl", "#import my::lib::pair as two\nfn f() {\n#ifdef A\ntwo(3, 4);\n#endif\nmy::lib::pair(5, 6); }"),
        ("apart.wgsl", "fn pair(a: i32, b: i32) {} fn f() { pair(7, 8); }"),
        ("main.js", "import lib from './lib.wgsl';\nconst code = /* wgsl */ `${lib}\nfn f() { pair(9, 10); }`;"),
    ]);
    let (mut client, uri) = editing(&folder, "lib.wgsl");
    let action = &actions(&mut client, &uri, range(1, 8, 8), "refactor")[0];
    assert_eq!(action["title"], "Move `a` after `b`, in all calls too");
    let files = ["lib.wgsl", "pasted.wgsl", "oil.wgsl", "apart.wgsl", "main.js"];
    let expected = [&["b: i32", "a: i32"][..], &["2", "1"], &["4", "3", "6", "5"], &[], &["10", "9"]];
    assert_eq!(files.map(|name| new_texts(action, &folder.uri(name))), expected);
    assert_eq!(actions(&mut client, &uri, range(2, 7, 7), "refactor"), json!([]));
}

#[test]
fn an_imported_function_is_inlined_if_its_names_mean_the_same() {
    let library =
        "const K = 2;\nfn twice(x: f32) -> f32 { return abs(x) * 2; }\nfn scaled(x: f32) -> f32 { return x * K; }";
    let main =
        "import super::lib::{twice, scaled};\nconst K = 3;\nfn f(y: f32) -> f32 { return twice(y) + scaled(y); }";
    let folder = Folder::new(&[("lib.wesl", library), ("main.wesl", main)]);
    let (mut client, uri) = editing(&folder, "main.wesl");
    assert_eq!(new_texts(&actions(&mut client, &uri, range(2, 30, 30), "refactor.inline")[0], &uri), ["abs(y) * 2"]);
    assert_eq!(actions(&mut client, &uri, range(2, 41, 41), "refactor.inline"), json!([]));
}

#[test]
fn a_string_is_refactored_where_no_hole_could_matter() {
    let host = "const code = /* wgsl */ `
fn f(n: i32) -> i32 {
let a = n + 1; return a * 2; }
fn g(n: i32) -> i32 {
let a = n + 1; return a * ${more()}; }`;";
    let folder = Folder::new(&[("main.js", host)]);
    let (mut client, uri) = editing(&folder, "main.js");
    let inline = &actions(&mut client, &uri, range(2, 4, 4), "refactor.inline")[0];
    assert_eq!(inline["edit"]["changes"][&uri][1], json!({ "range": range(2, 22, 23), "newText": "(n + 1)" }));
    assert_eq!(actions(&mut client, &uri, range(4, 4, 4), "refactor.inline"), json!([]));
    assert_eq!(new_texts(&actions(&mut client, &uri, range(4, 10, 10), "refactor.rewrite")[0], &uri), ["1 + n"]);
}

#[test]
fn inlining_does_not_freeze_a_constant_of_the_host() {
    let host = "const N = 4;\nconst code = /* wgsl */ `const M = ${N}; fn k() -> i32 { return ${N}; } fn j() -> i32 { return M; }
fn f() { _ = M + k() + j(); }`;";
    let folder = Folder::new(&[("main.js", host)]);
    let (mut client, uri) = editing(&folder, "main.js");
    let offered = [13, 17, 23].map(|at| actions(&mut client, &uri, range(2, at, at), "refactor.inline") != json!([]));
    assert_eq!(offered, [false, false, true]);
}

#[test]
fn a_constant_of_the_host_decides_nothing() {
    let host = "const N = 0;\nconst lib = /* wgsl */ `const M = ${N}; var<private> g: i32;`;
const code = /* wgsl */ `${lib} fn a() {
if M == 1 { g = 1; } } fn b() { let n = ${N};
if n == 1 { g = 1; } for (var i = 0; i < n; i++) { g++; } } fn c() { let n = 0;
if n == 1 { g = 1; } }`;";
    let folder = Folder::new(&[("main.js", host)]);
    let (mut client, uri) = editing(&folder, "main.js");
    for column in [0, 3] {
        let offered = [3, 4, 5]
            .map(|line| actions(&mut client, &uri, range(line, column, column), "refactor.rewrite") != json!([]));
        assert_eq!(offered, [false, false, true]);
    }
    let output = folder.run(&["check", "main.js"]);
    let printed = output.stdout + &output.stderr;
    assert_eq!(
        ["the condition is always", "this loop never runs"].map(|it| printed.matches(it).count()),
        [1, 0],
        "{printed}"
    );
}

#[test]
fn what_is_extracted_takes_no_name_of_an_includer() {
    let folder = Folder::new(&[
        ("lib.wgsl", "fn f(a: f32) -> f32 { return\na * a; }"),
        ("main.wgsl", "#define value 2.0\n#include \"lib.wgsl\"\nfn extracted() {}"),
    ]);
    // The light bulb, which is trigger 2, offers neither while the search is slow.
    for (trigger, attempts) in [(1, 1), (2, 100)] {
        let (mut client, uri) = editing(&folder, "lib.wgsl");
        let context = json!({ "diagnostics": [], "only": ["refactor.extract"], "triggerKind": trigger });
        let params = json!({ "textDocument": { "uri": uri }, "range": range(1, 0, 5), "context": context });
        let mut answers = (0..attempts).map(|_| client.request("textDocument/codeAction", params.clone()));
        let found = answers.find(|found| *found != json!([])).unwrap();
        assert_eq!([new_texts(&found[0], &uri)[1], new_texts(&found[1], &uri)[0]], ["value_2", "extracted_2(a)"]);
    }
}

#[test]
fn the_light_bulb_gives_up_on_a_text_that_changes_during_its_search() {
    let slow = String::from_iter((0..50_000).map(|i| format!("fn f{i}() {{ _ = {i}; }}\n")));
    let folder = Folder::new(&[("a.wgsl", "fn f(a: f32) -> f32 { return\na * a; }"), ("slow.wgsl", &slow)]);
    let (mut client, uri) = editing(&folder, "a.wgsl");
    let context = json!({ "diagnostics": [], "triggerKind": 2 });
    let params = json!({ "textDocument": { "uri": uri }, "range": range(1, 0, 5), "context": context });
    client.pull(&uri);
    let id = client.ask("textDocument/codeAction", params);
    client.change(&uri, 2, json!([{ "text": "" }]));
    let answer = client.answer(id);
    assert!(answer["error"].is_null() || answer["error"]["code"] == -32801, "{answer}");
}

#[test]
fn new_locals_take_no_name_of_an_includer() {
    let branches = String::from_iter((0..12).map(|i| format!("#ifdef F{i}\n_ = a;\n#endif\n")));
    let library = "fn g() -> f32 { let y = 1.0; return y; } fn f() -> f32 { return\ng(); }";
    let folder = Folder::new(&[
        ("lib.wgsl", &format!("{library} fn h(a: f32) {{ _ =\na * a;\n{branches}}}")),
        ("main.wgsl", "#define value 2.0\n#define g_result 2.0\n#include \"lib.wgsl\""),
    ]);
    let (mut client, uri) = editing(&folder, "lib.wgsl");
    assert_eq!(new_texts(&actions(&mut client, &uri, range(1, 0, 0), "refactor.inline")[0], &uri)[1], "g_result_2");
    assert_eq!(new_texts(&actions(&mut client, &uri, range(2, 0, 5), "refactor.extract")[0], &uri)[1], "value_2");
}

#[test]
fn parameters_stay_if_a_spliced_string_may_call_the_function() {
    let host = "const lib = /* wgsl */ `fn f(\na: f32, b: f32) {} fn g(\na: f32, b: f32) {}`;
const call = 'f(3.0, 4.0)';\nconst code = /* wgsl */ `${lib} fn u() { ${call}; }`;";
    let folder = Folder::new(&[("main.js", host)]);
    let (mut client, uri) = editing(&folder, "main.js");
    assert_eq!(
        [1, 2].map(|line| actions(&mut client, &uri, range(line, 0, 0), "refactor") != json!([])),
        [false, true]
    );
}
