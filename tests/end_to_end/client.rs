//! A small editor.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::folder::BINARY;

/// Only a hang reaches it.
const PATIENCE: Duration = Duration::from_secs(60);
pub const URI: &str = "untitled:Untitled-1";
pub const PUBLISH: &str = "textDocument/publishDiagnostics";

pub struct Client {
    pub process: Child,
    input: Option<Box<dyn Write>>,
    output: Receiver<Value>,
    /// Messages that have arrived, and that no test has asked for yet.
    pub unread: Vec<Value>,
    /// The answer to `workspace/configuration`.
    pub section: Value,
    pub capabilities: Value,
    last_id: u64,
}

impl Client {
    /// Before `initialize`.
    pub fn spawn() -> Self {
        let mut process = Command::new(BINARY).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, output) = (process.stdin.take().unwrap(), process.stdout.take().unwrap());
        Self::over(process, input, output)
    }

    pub fn over(process: Child, input: impl Write + 'static, output: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || messages(output).try_for_each(|message| sender.send(message)));
        let (section, capabilities) = (Value::Null, Value::Null);
        Self {
            process,
            input: Some(Box::new(input)),
            output: receiver,
            unread: Vec::new(),
            section,
            capabilities,
            last_id: 0,
        }
    }

    pub fn initialize(mut self, params: Value) -> Self {
        self.capabilities = self.request("initialize", params)["capabilities"].take();
        self.notify("initialized", json!({}));
        self
    }

    pub fn pushed() -> Self {
        Self::spawn().initialize(json!({ "capabilities": {} }))
    }

    pub fn pulling() -> Self {
        Self::spawn().initialize(pulling())
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.send_bytes(&framed(message.to_string().as_bytes()));
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "method": method, "params": params }));
    }

    /// Sends a request without waiting for its answer.
    pub fn ask(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        self.send(json!({ "id": self.last_id, "method": method, "params": params }));
        self.last_id
    }

    pub fn answer(&mut self, id: u64) -> Value {
        self.wait_for(|message| message["id"] == id && message["method"].is_null())
    }

    /// The result of a request that must succeed.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.ask(method, params);
        let answer = self.answer(id);
        answer.get("result").cloned().unwrap_or_else(|| panic!("{method} failed: {answer}"))
    }

    /// Takes the first message that matches. Requests from the server are answered on the way.
    pub fn wait_for(&mut self, matches: impl Fn(&Value) -> bool) -> Value {
        let mut found = self.unread.iter().position(&matches);
        while found.is_none() {
            let message =
                self.output.recv_timeout(PATIENCE).unwrap_or_else(|error| panic!("{error}: {:?}", self.unread));
            if let (Some(method), Some(id)) = (message["method"].as_str(), message.get("id")) {
                let result = if method == "workspace/configuration" { json!([self.section]) } else { Value::Null };
                self.send(json!({ "id": id, "result": result }));
            }
            found = matches(&message).then_some(self.unread.len());
            self.unread.push(message);
        }
        self.unread.remove(found.unwrap())
    }

    /// The parameters of the server's next message of a kind.
    pub fn receive(&mut self, method: &str) -> Value {
        self.wait_for(|message| message["method"] == method)["params"].take()
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        let document = json!({ "uri": uri, "languageId": "wgsl", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change(&mut self, uri: &str, version: usize, changes: Value) {
        let params = json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": changes });
        self.notify("textDocument/didChange", params);
    }

    pub fn close(&mut self, uri: &str) {
        self.notify("textDocument/didClose", document(uri));
    }

    pub fn pull(&mut self, uri: &str) -> Vec<Value> {
        let report = self.request("textDocument/diagnostic", document(uri));
        assert_eq!(report["kind"], "full");
        report["items"].as_array().unwrap().clone()
    }

    /// The ranges of the pulled diagnostics.
    pub fn ranges(&mut self, uri: &str) -> Vec<Value> {
        self.pull(uri).iter().map(|diagnostic| diagnostic["range"].clone()).collect()
    }

    /// The next diagnostics pushed for a document.
    pub fn published(&mut self, uri: &str) -> Vec<Value> {
        let message = self.wait_for(|message| message["method"] == PUBLISH && message["params"]["uri"] == uri);
        message["params"]["diagnostics"].as_array().unwrap().clone()
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits for the server to end by itself.
    pub fn exit_status(&mut self) -> i32 {
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(message) => self.unread.push(message),
                Err(RecvTimeoutError::Disconnected) => return self.process.wait().unwrap().code().unwrap(),
                Err(RecvTimeoutError::Timeout) => panic!("the server is still running"),
            }
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// The `initialize` parameters of an editor that pulls diagnostics, and can be asked to pull again.
pub fn pulling() -> Value {
    let workspace = json!({ "configuration": true, "diagnostics": { "refreshSupport": true } });
    json!({ "capabilities": { "textDocument": { "diagnostic": {} }, "workspace": workspace } })
}

pub fn document(uri: &str) -> Value {
    json!({ "textDocument": { "uri": uri } })
}

/// Columns of one line.
pub fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

pub fn framed(body: &[u8]) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}

pub fn messages(output: impl Read) -> impl Iterator<Item = Value> {
    let mut output = BufReader::new(output);
    std::iter::from_fn(move || {
        let header: Vec<_> = output.by_ref().lines().take(2).collect::<Result<_, _>>().ok()?;
        let mut body = vec![0; header.first()?.strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
        output.read_exact(&mut body).ok()?;
        Some(serde_json::from_slice(&body).unwrap())
    })
}
