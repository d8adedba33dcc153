//! Formatting, on the command line and in an editor.

use std::fs::{self, File};
use std::process::Command;

use serde_json::{Value, json};

use crate::client::{Client, URI, range};
use crate::folder::{BINARY, Folder};

const UNTIDY: &str = "fn f(){\nlet a=1;\n}\n";
const TIDY: &str = "fn f() {\n    let a = 1;\n}\n";
const BROKEN: &str = "fn f(){\nlet =1;\n}\n";

fn text(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path(name)).unwrap()
}

#[test]
fn a_folder_is_formatted_except_what_is_broken_or_excluded() {
    let settings = ("shaderd.toml", "exclude = ['vendor/']");
    let program = "const code = /* wgsl */ `fn f(){}`;";
    let folder =
        Folder::new(&[("a.wesl", UNTIDY), ("b.wgsl", BROKEN), ("c.ts", program), ("vendor/d.wgsl", UNTIDY), settings]);
    let output = folder.run(&["fmt"]);
    assert_eq!((output.status, &*output.stdout), (1, ""));
    assert!(
        output.stderr.contains("b.wgsl:2:5") && output.stderr.ends_with("Changed 1 of 2 files; could not format 1.\n")
    );
    assert_eq!(
        ["a.wesl", "b.wgsl", "c.ts", "vendor/d.wgsl"].map(|name| text(&folder, name)),
        [TIDY, BROKEN, program, UNTIDY]
    );
    assert_eq!(folder.run(&["fmt", "c.ts"]).status, 2);
    assert_eq!(folder.run(&["fmt", "vendor/d.wgsl", "missing.wgsl"]).status, 2);
    assert_eq!(text(&folder, "vendor/d.wgsl"), TIDY);
}

#[test]
fn check_prints_a_diff_and_changes_nothing() {
    let folder = Folder::new(&[("a.wgsl", UNTIDY), ("b.wgsl", TIDY)]);
    let output = folder.run(&["fmt", "--check"]);
    let diff = "--- a.wgsl\n+++ a.wgsl\n@@ -1,3 +1,3 @@\n-fn f(){\n-let a=1;\n+fn f() {\n+    let a = 1;\n }\n";
    assert_eq!((output.status, &*output.stdout, &*text(&folder, "a.wgsl")), (1, diff, UNTIDY));
    assert_eq!(folder.run(&["fmt", "--check", "b.wgsl"]).status, 0);
}

#[cfg(unix)]
#[test]
fn a_diff_spells_names_and_lines_as_patch_reads_them() {
    for (name, header) in [("é b.wgsl", "é b.wgsl\t"), ("a\t\"b.wgsl", r#""a\011\042b.wgsl""#)] {
        let output = Folder::new(&[(name, "// a\rconst A=1;")]).run(&["fmt", "--check", &format!("./{name}")]);
        let end = "\n\\ No newline at end of file\n";
        let hunk = format!("@@ -1 +1 @@\n-// a\rconst A=1;{end}+// a\rconst A = 1;\r{end}");
        assert_eq!(output.stdout, format!("--- {header}\n+++ {header}\n{hunk}"));
    }
}

#[test]
fn standard_input_comes_back_formatted_or_as_it_was() {
    let folder = Folder::new(&[("shaderd.toml", "format.indent = 'tab'")]);
    let escape = "// \u{1b}[31m\u{7}\n";
    for (input, status, expected) in
        [(UNTIDY, 0, &*TIDY.replace("    ", "\t")), (BROKEN, 1, BROKEN), (escape, 0, escape)]
    {
        folder.write("input", input);
        let input = File::open(folder.path("input")).unwrap();
        let output =
            Command::new(BINARY).args(["fmt", "-"]).current_dir(folder.path("")).stdin(input).output().unwrap();
        assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stdout)), (Some(status), expected));
    }
}

#[test]
fn wrong_settings_stop_formatting() {
    let folder = Folder::new(&[("a.wgsl", UNTIDY), ("shaderd.toml", "format.indnet = 2")]);
    let output = folder.run(&["fmt"]);
    assert_eq!((output.status, &*text(&folder, "a.wgsl")), (1, UNTIDY));
    assert!(output.stderr.contains("did you mean `indent`?"));
}

#[cfg(unix)]
#[test]
fn a_file_is_replaced_whole_with_its_permissions_and_links() {
    use std::io::read_to_string;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new(&[("real/a.wgsl", UNTIDY)]);
    let real = folder.path("real/a.wgsl");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o750)).unwrap();
    symlink(&real, folder.path("link.wgsl")).unwrap();
    let reader = File::open(&real).unwrap();
    assert_eq!(folder.run(&["fmt", "link.wgsl"]).status, 0);
    assert_eq!((&*text(&folder, "real/a.wgsl"), &*read_to_string(reader).unwrap()), (TIDY, UNTIDY));
    assert!(folder.path("link.wgsl").is_symlink());
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o750);
    assert_eq!(fs::read_dir(folder.path("real")).unwrap().count(), 1);
}

/// The edits for the document, or for a range of it, from an editor that indents by two.
fn edits(client: &mut Client, uri: &str, range: Value) -> Value {
    let method = if range.is_null() { "textDocument/formatting" } else { "textDocument/rangeFormatting" };
    let options = json!({ "tabSize": 2, "insertSpaces": true });
    client.request(method, json!({ "textDocument": { "uri": uri }, "options": options, "range": range }))
}

fn edit(line: u32, start: u32, end: u32, text: &str) -> Value {
    json!({ "range": range(line, start, end), "newText": text })
}

#[test]
fn an_editor_gets_the_smallest_edits() {
    let mut client = Client::pushed();
    assert_eq!(client.capabilities["documentFormattingProvider"], true);
    client.open(URI, "fn f(){\r\n/*😀*/ let a  = 1; \r\n}");
    let inside = [edit(1, 0, 0, "  "), edit(1, 13, 14, ""), edit(1, 18, 19, "")];
    assert_eq!(edits(&mut client, URI, range(1, 3, 4)), json!(inside));
    let all = [&[edit(0, 6, 6, " ")][..], &inside, &[edit(2, 1, 1, "\r\n")]].concat();
    assert_eq!(edits(&mut client, URI, Value::Null), json!(all));
    client.open(URI, BROKEN);
    assert_eq!(edits(&mut client, URI, Value::Null), json!([]));
}

#[test]
fn the_settings_win_over_the_editors_indentation() {
    let folder = Folder::new(&[("shaderd.toml", "format = { indent = 4, line-width = 20 }")]);
    let (mut client, uri) = (Client::pushed(), folder.uri("a.wgsl"));
    client.open(&uri, "const LONG_NAME = 123456;\n");
    assert_eq!(edits(&mut client, &uri, Value::Null), json!([edit(0, 17, 17, "\n   ")]));
}

#[test]
fn what_editors_take_from_one_server_is_not_claimed_for_host_files() {
    for (feature, provider, method) in [
        ("formatting", "documentFormattingProvider", "textDocument/formatting"),
        ("rangeFormatting", "documentRangeFormattingProvider", "textDocument/rangeFormatting"),
        ("semanticTokens", "semanticTokensProvider", "textDocument/semanticTokens"),
        ("callHierarchy", "callHierarchyProvider", "textDocument/prepareCallHierarchy"),
    ] {
        let capabilities = json!({ "textDocument": { feature: { "dynamicRegistration": true } } });
        let mut client = Client::spawn().initialize(json!({ "capabilities": capabilities }));
        assert!(client.capabilities[provider].is_null());
        let registration = &client.receive("client/registerCapability")["registrations"][0];
        assert_eq!(registration["method"], method);
        assert_eq!(registration["registerOptions"]["documentSelector"][0]["language"], "wgsl");
        assert_eq!(registration["registerOptions"]["legend"].is_object(), feature == "semanticTokens");
    }
}

#[test]
fn host_files_are_not_formatted() {
    let mut client = Client::pushed();
    // It is WGSL too.
    let (folder, program) = (Folder::new(&[]), "const a=1;");
    for uri in ["a.js", "a.ts", "a.html", "a.rs"].map(|name| folder.uri(name)) {
        client.open(&uri, program);
        assert_eq!(
            [Value::Null, range(0, 0, 9)].map(|range| edits(&mut client, &uri, range)),
            [Value::Null, Value::Null]
        );
    }
}
