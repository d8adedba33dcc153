//! The message loop. It replaces tower-lsp's, which reorders handlers, quits on bad JSON and lets panics through.

mod encoded;
mod framing;
mod message;
mod stdio;

use std::any::Any;
use std::io;
use std::panic::AssertUnwindSafe;
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, SinkExt, StreamExt};
use serde_json::json;
use tokio::io::{AsyncRead, AsyncWrite};
use tower_lsp_server::jsonrpc::{Error, ErrorCode, Id, Request, Response};
use tower_lsp_server::{ClientSocket, LanguageServer, LspService};
use tower_service::Service;

pub(crate) use encoded::encoded;
use framing::{Reader, Writer};
use message::Message;
pub(crate) use stdio::{stdin, stdout};

/// How long the last answers wait for an editor that no longer reads.
const FAREWELL: Duration = Duration::from_secs(1);

/// A handler's answer, if it owes one, and the message of its panic.
struct Handled {
    response: Option<Response>,
    panic: Option<String>,
}

/// Runs until `exit`, or until either stream closes.
pub(crate) async fn run(
    mut service: LspService<impl LanguageServer>,
    socket: ClientSocket,
    input: impl AsyncRead + Unpin,
    output: impl AsyncWrite + Unpin,
) -> io::Result<()> {
    let (mut reader, mut writer) = (Reader::new(input), Writer::new(output));
    let (mut to_editor, mut from_editor) = socket.split();
    let mut running = FuturesUnordered::new();
    loop {
        let frame = tokio::select! {
            biased;
            // Reading goes on while the output is full, or an editor that is itself writing would never drain it.
            written = writer.write_some(), if writer.has_pending() => match written {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(()),
                written => { written?; continue }
            },
            Some(handled) = running.next() => { finish(handled, &mut writer); continue }
            Some(request) = to_editor.next() => { writer.push(&request); continue }
            frame = reader.next() => frame?,
        };
        let Some(frame) = frame else { break };
        match frame.map_err(message::parse_error).and_then(|body| Message::parse(&body)) {
            Err(refusal) => writer.push(&refusal),
            // This fails only after `exit`.
            Ok(Message::Response(response)) => _ = from_editor.send(response).await,
            Ok(Message::Request(request)) if request.method() == "exit" => break,
            // Each handler runs up to its first real wait before the next message is read, which keeps their order.
            Ok(Message::Request(request)) => {
                let mut handler = handle(&mut service, request);
                match (&mut handler).now_or_never() {
                    Some(handled) => finish(handled, &mut writer),
                    None => running.push(handler),
                }
            }
        }
    }
    // Nobody is left to tell if this fails.
    _ = tokio::time::timeout(FAREWELL, writer.write_all()).await;
    Ok(())
}

fn handle(service: &mut LspService<impl LanguageServer>, request: Request) -> BoxFuture<'static, Handled> {
    let id = request.id().cloned();
    let reply = |id: Option<Id>, error| id.map(|id| Response::from_error(id, error));
    let settle = move |outcome: std::thread::Result<Result<Option<Response>, _>>| match outcome {
        // tower-lsp leaves unknown `$/` requests unanswered.
        Ok(response) => {
            Handled { response: response.ok().flatten().or_else(|| reply(id, Error::method_not_found())), panic: None }
        }
        Err(panic) => {
            let message = panic_message(panic);
            Handled { response: reply(id, error(ErrorCode::InternalError, message.clone())), panic: Some(message) }
        }
    };
    AssertUnwindSafe(service.call(request)).catch_unwind().map(settle).boxed()
}

pub(crate) fn panic_message(panic: Box<dyn Any + Send>) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    format!("internal error in shaderd: {}", text.unwrap_or("unknown cause"))
}

fn finish(handled: Handled, writer: &mut Writer<impl AsyncWrite + Unpin>) {
    if let Some(message) = handled.panic {
        let params = json!({ "type": crate::lsp::MessageType::Error, "message": message });
        writer.push(&Request::build("window/logMessage").params(params).finish());
    }
    if let Some(response) = handled.response {
        match encoded::spliced(&response) {
            Some(body) => writer.push_json(body.as_bytes()),
            None => writer.push(&response),
        }
    }
}

/// LSP's `RequestFailed`, whose message editors show.
pub(crate) fn failed(message: String) -> Error {
    error(ErrorCode::ServerError(-32803), message)
}

fn error(code: ErrorCode, message: String) -> Error {
    Error { code, message: message.into(), data: None }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;
    use tower_lsp_server::jsonrpc::Result;

    use super::*;
    use crate::lsp;

    struct Fragile;

    impl LanguageServer for Fragile {
        async fn initialize(&self, _: lsp::InitializeParams) -> Result<lsp::InitializeResult> {
            Ok(lsp::InitializeResult::default())
        }

        async fn initialized(&self, _: lsp::InitializedParams) {
            panic!("in a notification");
        }

        async fn code_action_resolve(&self, action: lsp::CodeAction) -> Result<lsp::CodeAction> {
            if action.title == "wait" { std::future::pending().await } else { panic!("in {}", action.title) }
        }

        async fn shutdown(&self) -> Result<()> {
            Ok(())
        }
    }

    /// Everything that the server writes after its answer to `initialize`.
    async fn exchange(messages: &[Value]) -> Vec<Value> {
        let (mut input, mut output) = (Vec::new(), Vec::new());
        let mut writer = Writer::new(&mut input);
        writer.push(&json!({ "id": 0, "method": "initialize" }));
        messages.iter().for_each(|message| writer.push(message));
        writer.write_all().await.unwrap();
        let (service, socket) = LspService::new(|_| Fragile);
        run(service, socket, &input[..], &mut output).await.unwrap();
        let (mut reader, mut answers) = (Reader::new(&output[..]), Vec::new());
        while let Some(frame) = reader.next().await.unwrap() {
            answers.push(serde_json::from_slice(&frame.unwrap()).unwrap());
        }
        answers.split_off(1)
    }

    fn resolve(id: u32, title: &str) -> Value {
        json!({ "id": id, "method": "codeAction/resolve", "params": { "title": title } })
    }

    #[tokio::test]
    async fn a_panic_costs_one_message_and_is_logged() {
        let shutdown = json!({ "id": 2, "method": "shutdown" });
        let answers = exchange(&[json!({ "method": "initialized" }), resolve(1, "a request"), shutdown]).await;
        assert_eq!(answers[0]["params"]["message"], "internal error in shaderd: in a notification");
        assert_eq!(answers[1]["params"]["message"], "internal error in shaderd: in a request");
        assert_eq!((&answers[2]["id"], &answers[2]["error"]["code"]), (&json!(1), &json!(-32603)));
        assert_eq!(answers[3], json!({ "jsonrpc": "2.0", "id": 2, "result": null }));
    }

    #[tokio::test]
    async fn a_waiting_request_blocks_nothing_and_can_be_cancelled() {
        let cancel = json!({ "method": "$/cancelRequest", "params": { "id": 1 } });
        let answers = exchange(&[resolve(1, "wait"), json!({ "id": 2, "method": "$/unknown" }), cancel]).await;
        let errors: Vec<_> = answers.iter().map(|answer| json!([answer["id"], answer["error"]["code"]])).collect();
        assert_eq!(errors, [json!([2, -32601]), json!([1, -32800])]);
    }
}
