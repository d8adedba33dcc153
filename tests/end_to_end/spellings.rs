//! Paths, positions and empty answers, which editors and systems each spell in their own way.

use serde_json::{Value, json};

use crate::client::{Client, URI, range};
use crate::folder::Folder;

fn at(uri: &str, line: u32, character: u32) -> Value {
    json!({ "textDocument": { "uri": uri }, "position": { "line": line, "character": character } })
}

#[test]
fn a_percent_encoded_uri_names_its_file() {
    let folder = Folder::new(&[("a b+é/lib.wgsl", "const ON_DISK = 1;")]);
    let [main, library] = ["a%20b%2B%C3%A9/main.wgsl", "a%20b+%c3%a9/%6Cib.wgsl"].map(|name| folder.uri(name));
    let mut client = Client::pulling();
    client.open(&main, "#include \"lib.wgsl\"\nconst A = ON_DISK;");
    assert_eq!(client.pull(&main), Vec::<Value>::new());
    client.open(&library, "\nconst ON_DISK = 2;");
    let found = client.request("textDocument/definition", at(&main, 1, 12));
    assert_eq!(found, json!({ "uri": library, "range": range(1, 6, 13) }));
}

#[test]
fn an_include_may_have_backslashes() {
    let main = "#include \"..\\shared\\lib.wgsl\"\nconst A = SHARED;";
    let folder = Folder::new(&[("shared/lib.wgsl", "const SHARED = 1;"), ("app/main.wgsl", main)]);
    let (mut client, uri) = (Client::pulling(), folder.uri("app/main.wgsl"));
    client.open(&uri, main);
    assert_eq!(client.pull(&uri), Vec::<Value>::new());
    let found = client.request("textDocument/definition", at(&uri, 1, 12));
    assert_eq!(found["uri"], folder.uri("shared/lib.wgsl"));
}

#[test]
fn a_rename_counts_utf16_units_in_open_and_closed_files() {
    let main = "#include \"lib.wgsl\"\r\n/*😀é*/ const B = 𝒳;";
    let folder = Folder::new(&[("lib.wgsl", "\r\n/*😀*/ const 𝒳 = 1;"), ("main.wgsl", main)]);
    let mut client = Client::spawn().initialize(json!({ "rootUri": folder.uri(""), "capabilities": {} }));
    client.open(&folder.uri("main.wgsl"), main);
    let mut params = at(&folder.uri("main.wgsl"), 1, 18);
    params["newName"] = "x".into();
    let changes = &client.request("textDocument/rename", params)["changes"];
    for (name, column) in [("main.wgsl", 18), ("lib.wgsl", 13)] {
        assert_eq!(changes[folder.uri(name)], json!([{ "range": range(1, column, column + 2), "newText": "x" }]));
    }
}

#[test]
fn nothing_is_null_or_an_empty_list_in_buffers_without_a_file() {
    let methods = "hover definition typeDefinition references documentHighlight signatureHelp prepareCallHierarchy \
        documentSymbol foldingRange documentColor inlayHint formatting";
    let (mut client, folder) = (Client::pulling(), Folder::new(&[]));
    for uri in [URI.into(), folder.uri("no/such/file.wgsl")] {
        client.open(&uri, "");
        let mut params = at(&uri, 0, 0);
        params["range"] = range(0, 0, 0);
        params["context"] = json!({ "includeDeclaration": true, "triggerKind": 1, "isRetrigger": false });
        params["options"] = json!({ "tabSize": 4, "insertSpaces": true });
        for method in methods.split_whitespace() {
            let result = client.request(&format!("textDocument/{method}"), params.clone());
            assert!(result.is_null() || result == json!([]), "{method}: {result}");
        }
    }
}

#[test]
fn an_editor_is_asked_only_what_the_protocol_defines() {
    let offered = json!({ "dynamicRegistration": true });
    let workspace =
        json!({ "configuration": true, "didChangeConfiguration": offered, "didChangeWatchedFiles": offered });
    let mut client = Client::spawn().initialize(json!({ "capabilities": { "workspace": workspace } }));
    client.open(URI, crate::INVALID);
    assert_eq!(client.published(URI).len(), 1, "diagnostics wait for no other request");
    client.request("shutdown", Value::Null);
    let mut asked: Vec<_> = client.unread.iter().filter(|it| it["id"] != Value::Null).map(|it| &it["method"]).collect();
    asked.sort_by_key(|method| method.as_str());
    asked.dedup();
    assert_eq!(asked, ["client/registerCapability", "workspace/configuration"]);
}

#[test]
fn extensions_may_be_upper_case_and_spaces_may_not_break() {
    let host = "/*\u{a0}wgsl\u{a0}*/\u{a0}`const A = B;`";
    let folder = Folder::new(&[("A.WGSL", crate::INVALID), ("B.TS", host)]);
    assert_eq!(folder.codes(&[]), ["A.WGSL unresolved-name", "B.TS unresolved-name"]);
    folder.write("shaderd.toml", "profile\u{a0}= 'wgpu'");
    assert!(folder.run(&["check"]).stdout.contains("the line has U+00A0"));
}
