//! Importers in the editor follow what they import.

use std::fs;

use serde_json::{Value, json};

use crate::client::{Client, pulling, range};
use crate::folder::Folder;

const REFRESH: &str = "workspace/diagnostic/refresh";
const IMPORTER: &str = "import super::values::N;\nconst_assert N == 1;\n";
const RIGHT: &str = "const N = 1;\n";
const WRONG: &str = "const N = 2;\n";

fn codes(diagnostics: &[Value]) -> Vec<&str> {
    diagnostics.iter().map(|diagnostic| diagnostic["code"].as_str().unwrap()).collect()
}

impl Client {
    /// Reads pushes until they have these codes.
    fn wait_for_codes(&mut self, uri: &str, wanted: &[&str]) {
        while codes(&self.published(uri)) != wanted {}
    }
}

#[test]
fn a_buffer_wins_over_the_disk_until_it_is_closed() {
    let folder = Folder::new(&[("values.wesl", RIGHT)]);
    let (mut client, main, values) = (Client::pulling(), folder.uri("main.wesl"), folder.uri("values.wesl"));
    assert_eq!(client.capabilities["diagnosticProvider"]["interFileDependencies"], true);
    client.open(&main, IMPORTER);
    assert_eq!(client.pull(&main).len(), 0);
    client.open(&values, RIGHT);
    client.change(&values, 2, json!([{ "text": WRONG }]));
    assert_eq!(codes(&client.pull(&main)), ["const-assert"]);
    client.receive(REFRESH);
    client.close(&values);
    assert_eq!(client.pull(&main).len(), 0);
}

#[test]
fn a_buffer_that_was_never_saved_can_be_imported_by_the_name_it_claims() {
    let folder = Folder::new(&[]);
    let (mut client, main, values) = (Client::pushed(), folder.uri("main.wgsl"), folder.uri("new/values.wgsl"));
    client.open(&main, "#import values::N\nconst_assert N == 1;");
    assert_eq!(codes(&client.published(&main)), ["unresolved-import"]);
    client.open(&values, &format!("#define_import_path value\n{WRONG}"));
    client.change(&values, 2, json!([{ "range": crate::client::range(0, 25, 25), "text": "s" }]));
    client.wait_for_codes(&main, &["const-assert"]);
    client.close(&values);
    client.wait_for_codes(&main, &["unresolved-import"]);
}

#[test]
fn files_are_followed_on_disk_whether_or_not_the_editor_reports_them() {
    for is_reported in [true, false] {
        let folder = Folder::new(&[]);
        let (mut client, main) = (Client::pushed(), folder.uri("main.wesl"));
        client.open(&main, IMPORTER);
        assert_eq!(codes(&client.published(&main)), ["unresolved-import"]);
        let mut expect = |wanted: &[&str]| {
            if is_reported {
                let changes = json!([{ "uri": folder.uri("values.wesl"), "type": 2 }]);
                client.notify("workspace/didChangeWatchedFiles", json!({ "changes": changes }));
            }
            client.wait_for_codes(&main, wanted);
        };
        folder.write("values.wesl", WRONG);
        expect(&["const-assert"]);
        folder.write("values.wesl", RIGHT);
        expect(&[]);
        fs::rename(folder.path("values.wesl"), folder.path("moved.wesl")).unwrap();
        expect(&["unresolved-import"]);
    }
}

#[test]
fn a_second_pull_sees_the_disk() {
    let folder = Folder::new(&[("values.wesl", RIGHT)]);
    let (mut client, main) = (Client::pulling(), folder.uri("main.wesl"));
    client.open(&main, IMPORTER);
    assert_eq!(client.pull(&main).len(), 0);
    folder.write("values.wesl", WRONG);
    assert_eq!(codes(&client.pull(&main)), ["const-assert"]);
}

#[test]
fn a_file_that_is_not_open_has_a_uri() {
    let folder = Folder::new(&[("a b/values.wgsl", RIGHT)]);
    let (mut client, main) = (Client::pulling(), folder.uri("main.wgsl"));
    client.open(&main, &format!("#include \"a b/values.wgsl\"\n{WRONG}"));
    let uri = client.pull(&main)[0]["relatedInformation"][0]["location"]["uri"].take();
    assert!(uri.as_str().unwrap().ends_with("/a%20b/values.wgsl"), "{uri}");
}

#[test]
fn an_included_file_takes_its_names_from_its_includer() {
    let folder = Folder::new(&[("main.wgsl", "#include \"part.wgsl\"\nconst N = 1;")]);
    let (mut client, part) = (Client::pushed(), folder.uri("part.wgsl"));
    client.open(&part, "const M = N;");
    assert_eq!(client.published(&part).len(), 0);
    client.open(&folder.uri("main.wgsl"), RIGHT);
    client.wait_for_codes(&part, &["unresolved-name"]);
}

#[test]
fn workspace_folders_and_settings_change_what_is_in_reach() {
    let folder =
        Folder::new(&[("game/main.wgsl", ""), ("library/values.wgsl", "#define_import_path values\nconst N = 1;")]);
    let (main, library) = (folder.uri("game/main.wgsl"), json!([{ "uri": folder.uri("library") }]));
    let mut params = pulling();
    params["workspaceFolders"] = json!([{ "uri": folder.uri("game") }]);
    let mut client = Client::spawn().initialize(params);
    client.open(&main, "#import values::N\nconst_assert N == 1;");
    assert_eq!(codes(&client.pull(&main)), ["unresolved-import"]);
    for (event, count) in [(json!({ "added": library }), 0), (json!({ "removed": library }), 1)] {
        client.notify("workspace/didChangeWorkspaceFolders", json!({ "event": event }));
        assert_eq!(client.pull(&main).len(), count);
    }
    client.notify("workspace/didChangeConfiguration", json!({ "settings": { "include-paths": ["../library"] } }));
    assert_eq!(client.pull(&main).len(), 0);
}

#[test]
fn inactive_code_is_dimmed() {
    let mut params = pulling();
    params["initializationOptions"] = json!({ "defines": ["HDR"] });
    let mut client = Client::spawn().initialize(params);
    client.open(crate::client::URI, "#ifdef HDR\nconst A = 1;\n#else\nconst A = missing;\n#endif\n");
    let found = client.pull(crate::client::URI);
    assert_eq!((codes(&found), &found[0]["tags"]), (vec!["inactive-code"], &json!([1])));
}

#[test]
fn searches_cover_the_files_that_are_not_open_and_leave_dependencies_alone() {
    let folder = Folder::new(&[
        ("values.wgsl", "const N = 1;\n#include \"part.wgsl\""),
        ("part.wgsl", "const PART = N;"),
        ("deep/user.wgsl", "#include \"../values.wgsl\"\n#include \"pack/x.wgsl\"\nconst USER = N + PACKED;"),
        ("stranger.wgsl", RIGHT),
        ("gone.wgsl", "const GONE = 1;"),
        ("node_modules/pack/x.wgsl", "const PACKED = 1;"),
    ]);
    let mut client = Client::spawn().initialize(json!({ "rootUri": folder.uri("") }));
    let symbols = client.request("workspace/symbol", json!({ "query": "PA" }));
    assert_eq!(symbols.as_array().unwrap().iter().map(|it| &it["name"]).collect::<Vec<_>>(), ["PART"]);
    fs::remove_file(folder.path("gone.wgsl")).unwrap();
    assert_eq!(client.request("workspace/symbol", json!({ "query": "GONE" })), json!([]));

    let user = folder.uri("deep/user.wgsl");
    client.open(&user, &fs::read_to_string(folder.path("deep/user.wgsl")).unwrap());
    let at = |character: u32| {
        let (position, context) = (json!({ "line": 2, "character": character }), json!({ "includeDeclaration": true }));
        json!({ "textDocument": { "uri": user }, "position": position, "newName": "M", "context": context })
    };
    let edit = client.request("textDocument/rename", at(13));
    let changed: Vec<_> = edit["changes"].as_object().unwrap().keys().cloned().collect();
    assert_eq!(changed, ["deep/user.wgsl", "part.wgsl", "values.wgsl"].map(|name| folder.uri(name)));
    assert_eq!(client.request("textDocument/references", at(17)).as_array().unwrap().len(), 2);
    let id = client.ask("textDocument/rename", at(17));
    assert_eq!(client.answer(id)["error"]["message"], "`PACKED` is declared in a file that rename cannot change.");
}

#[test]
fn a_path_that_is_typed_in_another_shader_counts_as_a_use() {
    let (shader, user) = ("const N = 1;\n@compute @workgroup_size(1) fn main() {}\n", "const M = 1;\n");
    let folder = Folder::new(&[("values.wesl", shader), ("main.wesl", user)]);
    let (mut client, values, main) = (Client::pulling(), folder.uri("values.wesl"), folder.uri("main.wesl"));
    client.open(&values, shader);
    client.open(&main, user);
    assert_eq!(codes(&client.pull(&values)), ["unused-declaration"]);
    client.change(&main, 2, json!([{ "range": range(0, 10, 11), "text": "super::values::N" }]));
    assert_eq!(codes(&client.pull(&values)), [""; 0]);
    client.change(&main, 3, json!([{ "range": range(0, 10, 26), "text": "1" }]));
    assert_eq!(codes(&client.pull(&values)), ["unused-declaration"]);
}

#[test]
fn a_shader_that_another_uses_has_no_unused_declarations() {
    let shader = "const N = 1;\n@compute @workgroup_size(1) fn main() {}\n";
    let includer = "#include \"part.wgsl\"\n";
    let folder = Folder::new(&[
        ("values.wesl", shader),
        ("part.wgsl", shader),
        ("alone.wesl", shader),
        ("main.wesl", IMPORTER),
        ("whole.wgsl", includer),
    ]);
    let mut client = Client::pulling();
    for (name, expected) in [("values.wesl", &[][..]), ("part.wgsl", &[]), ("alone.wesl", &["unused-declaration"])] {
        client.open(&folder.uri(name), shader);
        assert_eq!(codes(&client.pull(&folder.uri(name))), expected, "{name}");
    }
    let reported: Vec<_> = folder
        .run(&["check", "--format", "json"])
        .stdout
        .lines()
        .filter(|it| it.contains("unused"))
        .map(str::to_owned)
        .collect();
    assert!(matches!(&reported[..], [only] if only.contains("alone.wesl")), "{reported:?}");
}
