//! Editor features, as the protocol carries them. What they find is tested in the `ide` crate.

use serde_json::{Value, json};

use crate::client::{Client, URI, document, range};

/// An editor with these `textDocument` capabilities, and a shader open.
pub fn editing(capabilities: Value, text: &str) -> Client {
    let mut client = Client::spawn().initialize(json!({ "capabilities": { "textDocument": capabilities } }));
    client.open(URI, text);
    client
}

pub fn at(line: u32, character: u32) -> Value {
    with(document(URI), "position", json!({ "line": line, "character": character }))
}

pub fn with(mut params: Value, key: &str, value: Value) -> Value {
    params[key] = value;
    params
}

/// The second line's columns differ between UTF-8 and UTF-16.
const TILED: &str = "const TILE = 1u << 4u; // *One* side.\r\n/* 😀 */ const AREA = TILE * TILE;\r\n";

#[test]
fn hover_is_markdown_only_for_editors_that_read_it() {
    let hover =
        editing(json!({ "hover": { "contentFormat": ["markdown"] } }), TILED).request("textDocument/hover", at(1, 23));
    let value = "```wgsl\nconst TILE: u32 = 16u\n```\n\n\\*One\\* side.\n\nHexadecimal: `0x10`";
    assert_eq!(hover, json!({ "contents": { "kind": "markdown", "value": value }, "range": range(1, 22, 26) }));
    let mut plain = editing(json!({}), TILED);
    let value = "const TILE: u32 = 16u\n\n*One* side.\n\nHexadecimal: 0x10";
    assert_eq!(
        plain.request("textDocument/hover", at(1, 23))["contents"],
        json!({ "kind": "plaintext", "value": value })
    );
    assert_eq!(plain.request("textDocument/hover", at(9, 9)), Value::Null);
}

#[test]
fn a_definition_is_a_link_only_for_editors_that_follow_one() {
    let location = editing(json!({}), TILED).request("textDocument/definition", at(1, 23));
    assert_eq!(location, json!({ "uri": URI, "range": range(0, 6, 10) }));
    let links =
        editing(json!({ "definition": { "linkSupport": true } }), TILED).request("textDocument/definition", at(1, 23));
    let expected = json!([{
        "originSelectionRange": range(1, 22, 26),
        "targetUri": URI,
        "targetRange": range(0, 0, 22),
        "targetSelectionRange": range(0, 6, 10),
    }]);
    assert_eq!(links, expected);
}

#[test]
fn hints_follow_edits_and_settings() {
    let (mut client, screen) = (editing(json!({}), TILED), with(document(URI), "range", range(1, 0, 99)));
    client.change(URI, 2, json!([{ "range": range(0, 19, 20), "text": "3" }]));
    let expected = json!([{ "position": { "line": 1, "character": 33 }, "label": "= 64u", "paddingLeft": true }]);
    assert_eq!(client.request("textDocument/inlayHint", screen.clone()), expected);
    client.notify("workspace/didChangeConfiguration", json!({ "settings": { "hints": { "values": false } } }));
    assert_eq!(client.request("textDocument/inlayHint", screen)[0]["label"], ": u32");
}

#[test]
fn completion_suits_a_plain_editor() {
    let list = editing(json!({}), "const a = sqr").request("textDocument/completion", at(0, 13));
    let item = &list["items"][0];
    assert_eq!(item["textEdit"], json!({ "range": range(0, 10, 13), "newText": "sqrt" }));
    assert!(item["documentation"].as_str().unwrap().contains("The square root of x."));
    assert_eq!((&item["insertTextFormat"], &list["isIncomplete"]), (&Value::Null, &json!(true)));
}

#[test]
fn completion_has_snippets_and_late_documentation_for_editors_that_take_them() {
    let support = json!({
        "snippetSupport": true,
        "documentationFormat": ["markdown"],
        "resolveSupport": { "properties": ["documentation"] },
    });
    let mut client = editing(json!({ "completion": { "completionItem": support } }), "const a = sqr");
    let item = client.request("textDocument/completion", at(0, 13))["items"][0].take();
    assert_eq!((&item["textEdit"]["newText"], &item["documentation"]), (&json!("sqrt($0)"), &Value::Null));
    let resolved = client.request("completionItem/resolve", item);
    assert!(resolved["documentation"]["value"].as_str().unwrap().contains("#sqrt-builtin)"));
}

#[test]
fn a_bracket_opens_the_list_only_where_no_expression_follows() {
    let mut client = editing(json!({}), "const a = 1 <\nvar<");
    let typed = |line, column| with(at(line, column), "context", json!({ "triggerKind": 2, "triggerCharacter": "<" }));
    assert_eq!(client.request("textDocument/completion", typed(0, 13)), Value::Null);
    assert_eq!(client.request("textDocument/completion", typed(1, 4))["items"][1]["label"], "private");
}
