//! The server's copy of a text follows the editor's.

use serde_json::{Value, json};

use crate::client::{Client, URI, document, framed, pulling, range};
use crate::scene::Scene;
use crate::{INVALID, VALID};

#[test]
fn columns_count_what_was_agreed() {
    for (offered, agreed, column) in [(json!(null), "utf-16", 20), (json!(["utf-16", "utf-8"]), "utf-8", 23)] {
        let mut params = pulling();
        params["capabilities"]["general"] = json!({ "positionEncodings": offered });
        let mut client = Client::spawn().initialize(params);
        assert_eq!(client.capabilities["positionEncoding"], agreed);
        client.open(URI, "/* é😀 */ const A = missing;");
        assert_eq!(client.ranges(URI), [range(0, column, column + 7)]);
        client.change(URI, 2, json!([{ "range": range(0, column, column + 7), "text": "1" }]));
        assert_eq!(client.pull(URI).len(), 0);
    }
}

#[test]
fn every_line_ending_ends_a_line() {
    let mut client = Client::pulling();
    for ending in ["\n", "\r\n", "\r"] {
        client.open(URI, &["// one", "const A = 1;", "const B = A;"].join(ending));
        client.change(URI, 2, json!([{ "range": range(1, 6, 7), "text": "C" }]));
        assert_eq!(client.ranges(URI), [range(2, 10, 11)]);
    }
}

#[test]
fn changes_in_one_message_apply_in_order() {
    let mut client = Client::pulling();
    client.open(URI, "");
    let typed = json!({ "range": range(0, 0, 0), "text": "\n\n" });
    client.change(URI, 2, json!([{ "text": INVALID }, typed, { "range": range(2, 12, 15), "text": "" }]));
    assert_eq!(client.ranges(URI), [range(2, 12, 16)]);
}

#[test]
fn an_edit_outside_the_text_lands_at_the_nearest_place() {
    let mut client = Client::pulling();
    client.open(URI, "const A = \r\n");
    client.change(URI, 2, json!([{ "range": range(0, 900, 500), "text": "B;" }]));
    assert_eq!(client.ranges(URI), [range(0, 10, 11)]);
    client.change(URI, 3, json!([{ "range": range(70, 0, u32::MAX), "text": "const B = 1;" }]));
    assert_eq!(client.pull(URI).len(), 0);
}

#[test]
fn an_edit_that_cannot_apply_is_logged_and_changes_nothing() {
    let mut client = Client::pulling();
    client.open(URI, VALID);
    client.change(URI, 2, json!([{ "range": { "start": { "line": -1 } }, "text": "?" }]));
    client.change("file:///unknown.wgsl", 2, json!([{ "text": "?" }]));
    for cause in ["invalid parameters", "not open"] {
        assert!(client.receive("window/logMessage")["message"].as_str().unwrap().contains(cause));
    }
    assert_eq!(client.pull(URI).len(), 0);
}

#[test]
fn text_that_is_not_unicode_keeps_its_columns() {
    let mut client = Client::pulling();
    for broken in [&b"\\ud83d"[..], b"\xE9"] {
        client.open(URI, "");
        let head = format!(r#"{{"method":"textDocument/didChange","params":{{"textDocument":{{"uri":"{URI}"}},"#);
        let body = [head.as_bytes(), br#""contentChanges":[{"text":"/*"#, broken, br#"*/const A = B;"}]}}"#];
        client.send_bytes(&framed(&body.concat()));
        assert_eq!(client.ranges(URI), [range(0, 15, 16)]);
    }
}

#[test]
fn a_request_sees_the_edits_before_it_and_none_after() {
    let mut client = Client::pulling();
    client.open(URI, INVALID);
    let edit_and_ask = |version| {
        client.change(URI, version + 1, json!([{ "range": range(0, 0, 0), "text": "\n" }]));
        (version, client.ask("textDocument/diagnostic", document(URI)))
    };
    let asked: Vec<_> = (1..=1000).map(edit_and_ask).collect();
    for &(line, id) in &asked {
        let answer = client.answer(id);
        let overtaken = answer["error"]["code"] == -32801 && line < asked.len();
        assert!(overtaken || answer["result"]["items"][0]["range"]["start"]["line"] == line, "{answer}");
    }
}

/// Takes far longer to analyse than the main thread allows, in optimised builds too.
fn huge() -> String {
    (0..30_000).map(|n| format!("fn f{n}(x: f32) -> f32 {{ return max(x * {n}.0, sin(x)) + 1.0; }}\n")).collect()
}

#[test]
fn slow_work_gives_way_to_edits_and_to_other_requests() {
    const OTHER: &str = "untitled:other";
    let mut client = Client::pulling();
    client.open(URI, &huge());
    let stale = client.ask("textDocument/diagnostic", document(URI));
    client.change(URI, 2, json!([{ "range": range(0, 0, 0), "text": INVALID }]));
    let cancelled = client.ask("textDocument/diagnostic", document(URI));
    client.notify("$/cancelRequest", json!({ "id": cancelled }));
    let slow = client.ask("textDocument/diagnostic", document(URI));
    client.open(OTHER, VALID);
    let quick = client.ask("textDocument/diagnostic", document(OTHER));

    let first = client.wait_for(|message| message["result"].is_object());
    assert_eq!(first["id"], quick);
    assert_eq!(client.answer(stale)["error"]["code"], -32801);
    assert_eq!(client.answer(cancelled)["error"]["code"], -32800);
    assert_eq!(client.answer(slow)["result"]["items"][0]["range"], range(0, 12, 19));
}

#[test]
fn a_request_about_an_unknown_document_has_an_empty_answer() {
    let mut client = Client::pulling();
    assert_eq!(client.pull(URI).len(), 0);
    let params = json!({ "textDocument": { "uri": URI }, "range": range(0, 0, 0), "context": { "diagnostics": [] } });
    assert_eq!(client.request("textDocument/codeAction", params), Value::Null);
}

#[test]
fn code_actions_and_formatting_give_way_to_an_edit() {
    let users: String = (0..3000).map(|n| format!("fn f{n}() -> u32 {{ return N * super::b::B * {n}; }}\n")).collect();
    let Scene { mut client, folder, .. } =
        Scene::new(&[("a.wesl", &format!("const N: u32 = 1.0;\n{users}")), ("b.wesl", "const B = 2;")]);
    let uri = &folder.uri("a.wesl");
    let mut params = document(uri);
    (params["range"], params["options"]) = (range(0, 16, 16), json!({ "tabSize": 4, "insertSpaces": true }));
    params["context"] = json!({ "diagnostics": [], "only": ["quickfix"] });
    assert_eq!(client.request("textDocument/codeAction", params.clone()).as_array().unwrap().len(), 1);
    assert_eq!(client.ranges(uri), [range(0, 15, 18)], "trying the fix leaves no trace");

    client.change(uri, 2, json!([{ "range": range(1, 0, 0), "text": huge().replace("fn f", "fn g") }]));
    for method in ["textDocument/codeAction", "textDocument/formatting"] {
        let id = client.ask(method, params.clone());
        client.change(uri, 3, json!([{ "range": range(1, 0, 0), "text": "\n" }]));
        assert_eq!(client.answer(id)["error"]["code"], -32801, "{method}");
    }
}

#[test]
fn ten_thousand_queued_edits_all_apply() {
    let Scene { mut client, folder, .. } = Scene::new(&[
        ("a.wesl", "import super::b::B;\nconst_assert B == 2;\n\nconst A = missing;"),
        ("b.wesl", "const B = 1;"),
    ]);
    let [a, b, host] = ["a.wesl", "b.wesl", "c.ts"].map(|name| folder.uri(name));
    client.open(&b, "const B = 2;");
    client.open(&host, "wgsl`const A = missing;`");
    for version in 0..10_000 {
        client.change(&a, version + 2, json!([{ "range": range(2, 0, 0), "text": "\n" }]));
    }
    // The server has started its project afresh on the way, which must lose no buffer.
    assert_eq!(client.ranges(&a), [range(10_003, 10, 17)]);
    assert_eq!(client.ranges(&host), [range(0, 15, 22)]);
}
