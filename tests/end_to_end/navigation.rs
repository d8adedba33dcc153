//! The features that search a document or describe all of it, as the protocol carries them.

use serde_json::{Value, json};

use crate::client::{URI, document, range};
use crate::features::{at, editing, with};

const SHADER: &str = "struct S { größe: f32 }\r
fn half(s: S) -> f32 {\r
    return s.größe / 2;\r
}\r
fn main() { var color = vec3f(1, 0, 0); color.x = half(S()); }\r
";

#[test]
fn references_and_highlights() {
    let mut client = editing(json!({}), SHADER);
    let uses =
        client.request("textDocument/references", with(at(0, 12), "context", json!({ "includeDeclaration": false })));
    assert_eq!(uses, json!([{ "uri": URI, "range": range(2, 13, 18) }]));
    let highlights = client.request("textDocument/documentHighlight", at(4, 17));
    assert_eq!(highlights, json!([{ "range": range(4, 16, 21), "kind": 1 }, { "range": range(4, 40, 45), "kind": 3 }]));
    assert_eq!(client.request("textDocument/typeDefinition", at(2, 11))["range"], range(0, 7, 8));
}

#[test]
fn rename_edits_or_says_why_not() {
    let mut client = editing(json!({ "rename": { "prepareSupport": true } }), SHADER);
    assert_eq!(client.capabilities["renameProvider"], json!({ "prepareProvider": true }));
    assert_eq!(client.request("textDocument/prepareRename", at(2, 14)), range(2, 13, 18));
    let edits = [range(0, 11, 16), range(2, 13, 18)].map(|range| json!({ "range": range, "newText": "size" }));
    let edit = client.request("textDocument/rename", with(at(2, 14), "newName", "size".into()));
    assert_eq!(edit, json!({ "changes": { URI: edits } }));
    let id = client.ask("textDocument/rename", with(at(1, 4), "newName", "main".into()));
    assert_eq!(client.answer(id)["error"], json!({ "code": -32803, "message": "`main` is already declared." }));
    assert_eq!(editing(json!({}), "").capabilities["renameProvider"], true);
}

#[test]
fn signature_help_marks_parameters_as_the_editor_can_read() {
    let information = json!({ "parameterInformation": { "labelOffsetSupport": true } });
    let mut client = editing(json!({ "signatureHelp": { "signatureInformation": information } }), SHADER);
    let help = client.request("textDocument/signatureHelp", at(4, 55));
    assert_eq!((&help["signatures"][0]["label"], &help["activeParameter"]), (&json!("half(s: S) -> f32"), &json!(0)));
    assert_eq!(help["signatures"][0]["parameters"], json!([{ "label": [5, 9] }]));
    let help = editing(json!({}), SHADER).request("textDocument/signatureHelp", at(4, 55));
    assert_eq!(help["signatures"][0]["parameters"], json!([{ "label": "s: S" }]));
}

#[test]
fn symbols_nest_only_for_editors_that_show_a_tree() {
    let mut client = editing(json!({ "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } }), SHADER);
    let tree = client.request("textDocument/documentSymbol", document(URI));
    assert_eq!((&tree[0]["children"][0]["selectionRange"], &tree[1]["name"]), (&range(0, 11, 16), &json!("half")));
    let flat = editing(json!({}), SHADER).request("textDocument/documentSymbol", document(URI));
    assert_eq!((&flat[1]["name"], &flat[1]["containerName"]), (&json!("größe"), &json!("S")));

    client.open("untitled:other", "const HALF_PI = 1.57;");
    let found = client.request("workspace/symbol", json!({ "query": "half" }));
    let uris: Vec<_> = found.as_array().unwrap().iter().map(|symbol| &symbol["location"]["uri"]).collect();
    assert_eq!(uris, [URI, "untitled:other"]);
}

#[test]
fn the_call_hierarchy_goes_both_ways() {
    let mut client = editing(json!({}), SHADER);
    let half = client.request("textDocument/prepareCallHierarchy", at(4, 51))[0].take();
    let caller = client.request("callHierarchy/incomingCalls", json!({ "item": half }))[0].take();
    assert_eq!((&caller["from"]["name"], &caller["fromRanges"]), (&json!("main"), &json!([range(4, 50, 54)])));
    let callees = client.request("callHierarchy/outgoingCalls", json!({ "item": caller["from"] }));
    assert_eq!(callees, json!([{ "to": half, "fromRanges": [range(4, 50, 54)] }]));
}

#[test]
fn folding_and_selection() {
    let mut client = editing(json!({}), SHADER);
    assert_eq!(client.request("textDocument/foldingRange", document(URI)), json!([{ "startLine": 1, "endLine": 2 }]));
    let steps =
        client.request("textDocument/selectionRange", with(document(URI), "positions", json!([at(2, 14)["position"]])));
    assert_eq!((&steps[0]["range"], &steps[0]["parent"]["range"]), (&range(2, 13, 18), &range(2, 11, 18)));
}

#[test]
fn a_swatch_and_its_picker() {
    let mut client = editing(json!({}), SHADER);
    let mut swatch = client.request("textDocument/documentColor", document(URI))[0].take();
    assert_eq!(swatch["color"], json!({ "red": 1.0, "green": 0.0, "blue": 0.0, "alpha": 1.0 }));
    swatch["color"]["green"] = 0.5.into();
    let picked = client.request("textDocument/colorPresentation", with(swatch, "textDocument", json!({ "uri": URI })));
    assert_eq!(picked[0]["textEdit"], json!({ "range": range(4, 24, 38), "newText": "vec3f(1, 0.5, 0)" }));
}

#[test]
fn semantic_tokens_in_a_range_and_by_delta() {
    let mut client = editing(json!({}), SHADER);
    let legend = client.capabilities["semanticTokensProvider"]["legend"].clone();
    let index = |list: &str, name: &str| legend[list].as_array().unwrap().iter().position(|it| it == name).unwrap();
    let modifiers = 1 << index("tokenModifiers", "declaration") | 1 << index("tokenModifiers", "mutable");
    let some = client.request("textDocument/semanticTokens/range", with(document(URI), "range", range(4, 12, 22)));
    assert_eq!(some, json!({ "data": [4, 16, 5, index("tokenTypes", "variable"), modifiers] }));

    let mut before = client.request("textDocument/semanticTokens/full", document(URI));
    client.change(URI, 2, json!([{ "range": range(2, 4, 4), "text": "let a = s;\n" }]));
    let since = with(document(URI), "previousResultId", before["resultId"].take());
    let edit = client.request("textDocument/semanticTokens/full/delta", since.clone())["edits"][0].take();
    let [start, count] = ["start", "deleteCount"].map(|key| edit[key].as_u64().unwrap() as usize);
    before["data"].as_array_mut().unwrap().splice(start..start + count, edit["data"].as_array().unwrap().clone());
    // That id is now stale, so the answer is the whole.
    let after = client.request("textDocument/semanticTokens/full/delta", since);
    assert_eq!((&after["data"], &after["edits"]), (&before["data"], &Value::Null));
}
