//! Settings in the editor. Each test changes the severity of one rule, and reads it back.

use serde_json::{Value, json};

use crate::client::{Client, URI, document, pulling, range};
use crate::folder::Folder;

const REFRESH: &str = "workspace/diagnostic/refresh";
const DID_CHANGE: &str = "workspace/didChangeConfiguration";
const WITH_MARK: &str = "\u{feff}";

fn level(name: &str) -> Value {
    json!({ "rules": { "encoding": name } })
}

fn severities(diagnostics: &[Value]) -> Vec<u64> {
    diagnostics.iter().map(|diagnostic| diagnostic["severity"].as_u64().unwrap()).collect()
}

fn with_options(options: Value) -> Client {
    let mut params = pulling();
    params["initializationOptions"] = options;
    Client::spawn().initialize(params)
}

#[test]
fn initialization_options_hold_while_the_editor_has_no_section() {
    for (options, section) in [(level("warning"), Value::Null), (json!({ "shaderd": level("warning") }), json!({}))] {
        let mut client = with_options(options);
        client.section = section;
        assert_eq!(client.receive("workspace/configuration"), json!({ "items": [{ "section": "shaderd" }] }));
        client.open(URI, WITH_MARK);
        for _ in 0..2 {
            assert_eq!(severities(&client.pull(URI)), [2]);
        }
    }
}

#[test]
fn the_section_is_asked_for_at_the_start_and_after_a_change() {
    let mut client = Client::pulling();
    client.section = level("hint");
    client.open(URI, WITH_MARK);
    client.receive(REFRESH);
    assert_eq!(severities(&client.pull(URI)), [4]);
    client.section = json!({});
    client.notify(DID_CHANGE, json!({ "settings": null }));
    client.receive(REFRESH);
    assert_eq!(severities(&client.pull(URI)), [1]);
}

#[test]
fn pushed_settings_apply_at_once() {
    let mut client = Client::pushed();
    client.open(URI, WITH_MARK);
    assert_eq!(severities(&client.published(URI)), [1]);
    client.notify(DID_CHANGE, json!({ "settings": { "shaderd": level("off"), "another": 1 } }));
    assert_eq!(client.published(URI).len(), 0);
    client.notify(DID_CHANGE, json!({ "settings": level("information") }));
    assert_eq!(severities(&client.published(URI)), [3]);
}

#[test]
fn a_wrong_setting_is_named_and_a_null_one_is_unset() {
    let mut client = with_options(json!({ "profile": null, "hints": [], "rules": { "naga": null }, "targts": [] }));
    let message = "In the editor's `shaderd` settings, `targts` is not a setting; did you mean `targets`?";
    assert_eq!(client.receive("window/showMessage")["message"], message);
    client.request("shutdown", Value::Null);
    assert!(client.unread.iter().all(|message| message["method"] != "window/showMessage"));
}

#[test]
fn the_nearest_file_applies_and_the_editor_wins() {
    let folder =
        Folder::new(&[("shaderd.toml", "rules.encoding = 'off'"), ("a b/shaderd.toml", "rules.encoding = 'hint'")]);
    let uri = folder.uri("a%20b/new/unsaved.wgsl");
    for (options, severity) in [(json!({ "rules": { "naga": "off" } }), 4), (level("warning"), 2)] {
        let mut client = with_options(options);
        client.open(&uri, WITH_MARK);
        assert_eq!(severities(&client.pull(&uri)), [severity]);
    }
}

#[test]
fn a_buffer_without_a_file_takes_the_settings_of_the_workspace() {
    let folder = Folder::new(&[("shaderd.toml", "rules.encoding = 'hint'")]);
    let mut client = Client::spawn().initialize(json!({ "rootUri": folder.uri("") }));
    client.open(URI, WITH_MARK);
    assert_eq!(severities(&client.published(URI)), [4]);
}

#[test]
fn an_excluded_shader_has_no_diagnostics() {
    let folder = Folder::new(&[]);
    let params =
        json!({ "workspaceFolders": [{ "uri": folder.uri("") }], "initializationOptions": { "exclude": ["/old"] } });
    let mut client = Client::spawn().initialize(params);
    for (name, count) in [("old/a.wgsl", 0), ("new/old/a.wgsl", 1)] {
        client.open(&folder.uri(name), WITH_MARK);
        assert_eq!(client.published(&folder.uri(name)).len(), count);
    }
}

#[test]
fn a_watched_settings_file_is_followed_and_its_mistakes_are_marked() {
    let folder = Folder::new(&[]);
    let (shader, settings) = (folder.uri("a.wgsl"), folder.uri("shaderd.toml"));
    let watches = json!({ "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } });
    let mut client = Client::spawn().initialize(json!({ "capabilities": watches }));
    let registration = client.receive("client/registerCapability");
    assert_eq!(registration["registrations"][0]["registerOptions"]["watchers"][0]["globPattern"], "**/shaderd.toml");
    client.open(&shader, WITH_MARK);
    assert_eq!(severities(&client.published(&shader)), [1]);

    let changed = json!({ "changes": [{ "uri": settings, "type": 2 }] });
    folder.write("shaderd.toml", "rules.encoding = 'hint'\nprofile = 'metal'");
    client.notify("workspace/didChangeWatchedFiles", changed.clone());
    assert_eq!(severities(&client.published(&shader)), [4]);
    assert_eq!(client.published(&settings)[0]["range"], range(1, 0, 7));
    std::fs::remove_file(folder.path("shaderd.toml")).unwrap();
    client.notify("workspace/didChangeWatchedFiles", changed);
    assert_eq!(severities(&client.published(&shader)), [1]);
    assert_eq!(client.published(&settings).len(), 0);
}

#[test]
fn without_a_watcher_a_change_is_seen_at_the_next_pause() {
    let folder = Folder::new(&[]);
    let (mut client, shader) = (Client::pulling(), folder.uri("a.wgsl"));
    client.open(&shader, "");
    assert_eq!(client.pull(&shader).len(), 0);
    folder.write("shaderd.toml", "rules.encoding = 'hint'\nprofile = 'metal'");
    client.change(&shader, 2, json!([{ "text": WITH_MARK }]));
    assert!(
        client.receive("window/showMessage")["message"].as_str().unwrap().contains("shaderd.toml, line 2: `profile`")
    );
    assert_eq!(severities(&client.pull(&shader)), [4]);
}

#[test]
fn an_open_settings_file_is_checked_as_typed_and_applies_when_saved() {
    let folder = Folder::new(&[]);
    let (mut client, shader, settings) = (Client::pulling(), folder.uri("a.wgsl"), folder.uri("shaderd.toml"));
    client.open(&shader, WITH_MARK);
    client.open(&settings, "rules.encodin = 'hint'");
    assert_eq!(client.ranges(&settings), [range(0, 6, 13)]);
    client.change(&settings, 2, json!([{ "range": range(0, 13, 13), "text": "g" }]));
    assert_eq!((client.pull(&settings).len(), severities(&client.pull(&shader))), (0, vec![1]));
    folder.write("shaderd.toml", "rules.encoding = 'hint'");
    client.notify("textDocument/didSave", document(&settings));
    assert_eq!(severities(&client.pull(&shader)), [4]);
}
