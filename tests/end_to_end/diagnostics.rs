//! How diagnostics and their fixes reach the editor.

use serde_json::{Value, json};

use crate::client::{Client, PUBLISH, URI, range};
use crate::folder::Folder;
use crate::{INVALID, VALID};

#[test]
fn an_editor_that_pulls_is_never_pushed_to() {
    let mut client = Client::pulling();
    assert!(client.capabilities["diagnosticProvider"].is_object());
    client.open(URI, INVALID);
    let [diagnostic] = &client.pull(URI)[..] else { panic!("expected one diagnostic") };
    assert_eq!((&diagnostic["range"], &diagnostic["severity"]), (&range(0, 12, 19), &json!(1)));
    assert!(diagnostic["message"].as_str().unwrap().contains("`missing`") && diagnostic["code"].is_string());
    client.close(URI);
    assert_eq!(client.pull(URI).len(), 0);
    client.request("shutdown", Value::Null);
    assert!(client.unread.iter().all(|message| message["method"] != PUBLISH));
}

#[test]
fn pushed_diagnostics_follow_opening_editing_closing_and_reopening() {
    let mut client = Client::pushed();
    assert!(client.capabilities["diagnosticProvider"].is_null());
    client.open(URI, VALID);
    assert_eq!(client.receive(PUBLISH), json!({ "uri": URI, "version": 1, "diagnostics": [] }));
    client.change(URI, 7, json!([{ "text": INVALID }]));
    let pushed = client.receive(PUBLISH);
    assert_eq!((&pushed["version"], &pushed["diagnostics"][0]["range"]), (&json!(7), &range(0, 12, 19)));
    client.close(URI);
    assert_eq!(client.published(URI).len(), 0);
    client.open(URI, INVALID);
    assert_eq!(client.published(URI).len(), 1);
}

#[test]
fn the_last_push_is_for_the_last_edit() {
    let mut client = Client::pushed();
    client.open(URI, INVALID);
    (2..=2000).for_each(|version| client.change(URI, version, json!([{ "range": range(0, 0, 0), "text": "\n" }])));
    let last = client.wait_for(|message| message["params"]["version"] == 2000);
    assert_eq!(last["params"]["diagnostics"][0]["range"], range(1999, 12, 19));
}

#[test]
fn uris_come_back_as_they_were_spelled() {
    let mut client = Client::pushed();
    let uris = [
        "file:///c%3A/Shaders/a.wgsl",
        "file:///C:/Shaders\\b.wgsl",
        "file:///no/such/[é] 100%.wgsl",
        "file://",
        "vscode-vfs://github/a/b.wgsl?ref#1",
        "not a URI",
    ];
    for uri in uris {
        client.open(uri, "const A = 1;\nconst A = 2;");
        assert_eq!(
            client.published(uri)[0]["relatedInformation"][0]["location"],
            json!({ "uri": uri, "range": range(0, 6, 7) })
        );
    }
}

#[test]
fn the_buffer_wins_over_the_disk() {
    let folder = Folder::new(&[("a.wgsl", "\r\n\r\nconst ONE = 1;\r\n")]);
    let mut client = Client::pulling();
    client.open(&folder.uri("a.wgsl"), INVALID);
    assert_eq!(client.ranges(&folder.uri("a.wgsl")), [range(0, 12, 19)]);
}

#[test]
fn a_byte_order_mark_is_named_and_a_quick_fix_removes_it() {
    let mut client = Client::pulling();
    client.open(URI, &format!("\u{feff}{VALID}"));
    let diagnostics = client.pull(URI);
    assert_eq!(diagnostics.len(), 1);
    assert!(diagnostics[0]["message"].as_str().unwrap().contains("byte-order mark"));

    let mut actions = |range: Value, only: Value| {
        let params =
            json!({ "textDocument": { "uri": URI }, "range": range, "context": { "diagnostics": [], "only": only } });
        client.request("textDocument/codeAction", params)
    };
    assert_eq!(actions(range(0, 8, 9), Value::Null), json!([]));
    assert_eq!(actions(range(0, 0, 0), json!(["refactor"])), json!([]));
    let fix = &actions(range(0, 0, 0), json!(["quickfix"]))[0];
    assert_eq!((&fix["kind"], &fix["diagnostics"]), (&json!("quickfix"), &json!(diagnostics)));
    assert_eq!(fix["edit"]["changes"][URI], json!([{ "range": range(0, 0, 1), "newText": "" }]));
}
