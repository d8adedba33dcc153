//! Answers are turned straight into JSON, which is several times faster than tower-lsp's way through a tree of values.

use std::time::Instant;

use serde::Serialize;
use tower_lsp_server::jsonrpc::{Error, Response, Result};

use crate::schedule::{TICK, on_thread};
use crate::server::Server;

/// tower-lsp passes on only values, so JSON travels as a string that ends with this. No real answer is a string.
const MARK: &str = "\0";

/// A slow answer may be large enough to hold up the main thread, so a worker takes it.
pub(crate) async fn encoded<T: Serialize + Send + 'static>(
    server: &Server,
    method: &str,
    handler: impl Future<Output = Result<T>>,
) -> Result<String> {
    let (start, answer) = (Instant::now(), handler.await?);
    let encode = move || serde_json::to_string(&answer).map(|json| json + MARK).expect("answers are JSON values");
    if start.elapsed() < TICK {
        return Ok(encode());
    }
    let revisions = server.state().revisions;
    let json = on_thread(encode).await;
    // An answer about a newer text may have overtaken it.
    let is_stale = method.starts_with("textDocument/") && server.state().revisions != revisions;
    if is_stale { Err(Error::content_modified()) } else { Ok(json) }
}

/// The whole message, if its result is JSON already.
pub(super) fn spliced(response: &Response) -> Option<String> {
    let result = response.result()?.as_str()?.strip_suffix(MARK)?;
    Some(format!(r#"{{"jsonrpc":"2.0","id":{},"result":{result}}}"#, serde_json::json!(response.id())))
}
