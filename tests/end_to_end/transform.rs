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

#[test]
fn parameters_move_only_if_no_other_file_calls_the_function() {
    let library = "fn mine(a: i32, b: i32) {}\nfn ours(a: i32, b: i32) {}\n";
    let folder = Folder::new(&[("lib.wgsl", library), ("user.wgsl", "#include \"lib.wgsl\"\nfn f() { ours(1, 2); }")]);
    let mut client = Client::spawn().initialize(json!({ "rootUri": folder.uri("") }));
    let uri = folder.uri("lib.wgsl");
    client.open(&uri, library);
    assert_eq!(
        actions(&mut client, &uri, range(0, 8, 8), "refactor")[0]["title"],
        "Move `a` after `b`, in all calls too"
    );
    assert_eq!(actions(&mut client, &uri, range(1, 8, 8), "refactor"), json!([]));
}
