//! Starting, ending, and messages that are not what the protocol says.

use std::fs::File;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::INVALID;
use crate::client::{Client, URI, document, framed, messages, pulling};
use crate::folder::{BINARY, Folder};

fn assert_works(client: &mut Client) {
    client.open(URI, INVALID);
    assert_eq!(client.pull(URI).len(), 1);
}

#[test]
fn exit_ends_the_process_with_its_input_still_open() {
    for params in [Value::Null, json!({}), json!([])] {
        let mut client = Client::pushed();
        assert_eq!(client.request("shutdown", params.clone()), Value::Null);
        client.notify("exit", params);
        assert_eq!(client.exit_status(), 0);
    }
}

#[test]
fn exit_without_shutdown_has_status_1() {
    for mut client in [Client::spawn(), Client::pushed()] {
        client.send(json!({ "method": "exit" }));
        assert_eq!(client.exit_status(), 1);
    }
}

#[test]
fn closed_input_ends_the_process() {
    let mut client = Client::pulling();
    client.send_bytes(b"Content-Length: 100\r\n\r\n{");
    client.close_input();
    assert_eq!(client.exit_status(), 1);
}

#[test]
fn the_death_of_the_editor_ends_the_process() {
    let editor = Client::spawn();
    let mut client = Client::spawn().initialize(json!({ "processId": editor.process.id(), "capabilities": {} }));
    drop(editor);
    assert_eq!(client.exit_status(), 1);
}

#[test]
fn an_editor_process_that_cannot_be_seen_is_not_a_dead_one() {
    let mut params = pulling();
    params["processId"] = i32::MAX.into();
    assert_works(&mut Client::spawn().initialize(params));
}

#[test]
fn requests_outside_the_session_are_refused() {
    let mut client = Client::spawn();
    let early = client.ask("textDocument/diagnostic", document(URI));
    assert_eq!(client.answer(early)["error"]["code"], -32002);
    let mut client = client.initialize(pulling());
    client.request("shutdown", Value::Null);
    let late = client.ask("textDocument/diagnostic", document(URI));
    assert_eq!(client.answer(late)["error"]["code"], -32600);
}

#[test]
fn nulls_and_empty_lists_in_initialize_are_accepted() {
    let sloppy = json!({
        "processId": null, "rootUri": null, "rootPath": null, "workspaceFolders": null, "initializationOptions": [],
        "capabilities": { "workspace": [], "general": null, "textDocument": { "hover": { "contentFormat": 7 } } },
    });
    for params in [sloppy, Value::Null] {
        let mut client = Client::spawn();
        client.request("initialize", params);
        client.notify("initialized", Value::Null);
        client.notify("workspace/didChangeConfiguration", json!({ "settings": null }));
        client.open(URI, INVALID);
        assert_eq!(client.published(URI).len(), 1);
        assert_eq!(client.unread, Vec::<Value>::new(), "nothing is asked of an editor that offers nothing");
    }
}

#[test]
fn a_malformed_message_gets_one_error_that_names_the_cause() {
    let cases: [(&[u8], i32, &str); 7] = [
        (&framed(b"{\"id\": 1, oops"), -32700, "not JSON"),
        (&framed(b""), -32700, "not JSON"),
        (&framed(b"42"), -32600, "not JSON-RPC"),
        (&framed(b"{}"), -32600, "neither a method nor an id"),
        (b"Content-Type: text\r\n\r\n{}", -32700, "no Content-Length"),
        (b"Content-Length: many\r\n\r\n{}", -32700, "not a number"),
        (b"Content-Length: 99999999999\r\n\r\n{}", -32700, "larger than the limit"),
    ];
    let mut client = Client::pulling();
    for (bytes, code, cause) in cases {
        client.send_bytes(bytes);
        assert_works(&mut client);
        let error = &client.wait_for(|message| message["error"].is_object())["error"];
        assert_eq!(error["code"], code);
        assert!(error["message"].as_str().unwrap().contains(cause), "{error}");
        assert!(client.unread.iter().all(|message| message["error"].is_null()));
    }
}

#[test]
fn wrong_methods_and_parameters_are_named() {
    let mut client = Client::pulling();
    let requests = [("no/such", -32601), ("$/no/such", -32601), ("textDocument/diagnostic", -32602)];
    for (method, code) in requests {
        let id = client.ask(method, json!({}));
        assert_eq!(client.answer(id)["error"]["code"], code);
    }
    client.notify("textDocument/didOpen", document(URI));
    assert!(client.receive("window/logMessage")["message"].as_str().unwrap().contains("missing field"));
    client.send(json!({ "id": 999, "result": "an answer that nobody awaits" }));
    assert_works(&mut client);
}

#[test]
fn headers_may_differ_in_case_and_arrive_in_pieces() {
    let mut client = Client::pushed();
    let body = r#"{"jsonrpc":"2.0","id":"é","method":"shutdown"}"#;
    let message = format!("content-length: {}\r\nContent-Type: application/vscode-jsonrpc\r\n\r\n{body}", body.len());
    message.bytes().for_each(|byte| client.send_bytes(&[byte]));
    assert_eq!(client.wait_for(|message| message["id"] == "é").get("result"), Some(&Value::Null));
}

#[test]
fn plain_files_serve_as_input_and_output() {
    let script = [json!({ "id": 1, "method": "initialize" }), json!({ "id": 2, "method": "shutdown" })];
    let folder = Folder::new(&[]);
    folder.write("input", script.map(|message| framed(message.to_string().as_bytes())).concat());
    let (input, output) = (File::open(folder.path("input")).unwrap(), File::create(folder.path("output")).unwrap());
    assert!(Command::new(BINARY).args(["lsp", "--stdio"]).stdin(input).stdout(output).status().unwrap().success());
    let answers = messages(File::open(folder.path("output")).unwrap());
    assert_eq!(answers.map(|answer| answer["id"].clone()).collect::<Vec<_>>(), [1, 2]);
}

#[cfg(unix)]
#[test]
fn a_socket_serves_as_input_and_output() {
    let (ours, theirs) = std::os::unix::net::UnixStream::pair().unwrap();
    let end = || Stdio::from(std::os::fd::OwnedFd::from(theirs.try_clone().unwrap()));
    let process = Command::new(BINARY).arg("--stdio").stdin(end()).stdout(end()).spawn().unwrap();
    assert_works(&mut Client::over(process, ours.try_clone().unwrap(), ours).initialize(pulling()));
}

#[test]
fn an_editor_may_write_much_before_it_reads() {
    use std::io::Write;

    const REQUESTS: usize = 10_000;
    let mut server = Command::new(BINARY).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = server.stdin.take().unwrap();
    input.write_all(&framed(br#"{"id":1,"method":"initialize"}"#).repeat(REQUESTS)).unwrap();
    assert_eq!(messages(server.stdout.take().unwrap()).take(REQUESTS).count(), REQUESTS);
    drop(input);
    server.wait().unwrap();
}

#[cfg(target_os = "linux")]
mod processes {
    use std::fs;
    use std::thread::sleep;
    use std::time::Duration;

    use super::*;
    use crate::client::range;
    use crate::scene::Scene;

    /// The fields of a process that follow its name, unless it has ended.
    fn status(process: &str) -> Option<Vec<String>> {
        let line = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
        Some(Vec::from_iter(line.rsplit_once(") ")?.1.split(' ').map(String::from))).filter(|it| it[0] != "Z")
    }

    fn child_of(parent: &str) -> Option<String> {
        let mut processes = fs::read_dir("/proc").unwrap().filter_map(|it| it.ok()?.file_name().into_string().ok());
        processes.find(|it| status(it).is_some_and(|fields| fields[1] == parent))
    }

    fn eventually<T>(mut find: impl FnMut(usize) -> Option<T>) -> T {
        (0..60_000)
            .find_map(|attempt| {
                find(attempt).or_else(|| {
                    sleep(Duration::from_millis(1));
                    None
                })
            })
            .expect("it never happened")
    }

    #[test]
    fn no_ending_leaves_the_server_or_its_child_behind() {
        let shader: String = (0..2000).map(|n| format!("@compute @workgroup_size(1) fn f{n}() {{}}\n")).collect();
        let endings: [fn(&mut Client); 3] =
            [|it| it.notify("exit", Value::Null), Client::close_input, |it| it.process.kill().unwrap()];
        for end in endings {
            let mut parent = Command::new("sh");
            let parent = parent.args(["-c", "\"$0\"; exit", BINARY]).stdin(Stdio::piped()).stdout(Stdio::piped());
            let mut parent = parent.spawn().unwrap();
            let (input, output) = (parent.stdin.take().unwrap(), parent.stdout.take().unwrap());
            let mut client = Client::over(parent, input, output).initialize(pulling());
            let server = child_of(&client.process.id().to_string()).unwrap();
            client.open(URI, &shader);
            let naga = eventually(|attempt| {
                // It may have come and gone unseen, and an edit brings another.
                if attempt > 1000 && attempt.is_power_of_two() {
                    client.change(URI, attempt, json!([{ "range": range(0, 0, 0), "text": " " }]));
                }
                child_of(&server)
                    .filter(|it| fs::read(format!("/proc/{it}/cmdline")).is_ok_and(|it| it.ends_with(b"worker\0")))
            });
            // Now it cannot end by itself.
            Command::new("sh").args(["-c", "kill -STOP $0", &naga]).status().unwrap();
            end(&mut client);
            eventually(|_| (status(&server).is_none() && status(&naga).is_none()).then_some(()));
        }
    }

    #[test]
    fn an_idle_server_never_wakes_and_its_next_request_sees_the_disk() {
        let mut scene = Scene::new(&[("a.wesl", "import super::b::B;\nconst A = $0B;"), ("b.wesl", "const B = 1;")]);
        let threads = format!("/proc/{}/task", scene.client.process.id());
        // How often each thread has had to wait.
        let switches = || {
            let threads = fs::read_dir(&threads).unwrap().filter_map(|it| Some(it.ok()?.path().join("status")));
            let count = |path: &_| Some(fs::read_to_string(path).ok()?.split_once("voluntary_ctxt")?.1.to_owned());
            Vec::from_iter(threads.filter_map(|path| Some((count(&path)?, path))))
        };
        let is_still = |_| {
            let before = switches();
            sleep(Duration::from_secs(2));
            switches().iter().all(|thread| before.contains(thread))
        };
        assert!((0..30).any(is_still));
        scene.folder.write("b.wesl", "const B = 22;");
        assert_eq!(scene.ask("diagnostic")["items"], json!([]));
        assert!(scene.ask("hover").to_string().contains("B = 22"));
    }
}
