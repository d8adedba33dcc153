//! Reads a body as JSON-RPC, and evens out the ways in which editors differ.

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::{ErrorCode, Id, Request, Response};

use super::error;

pub(super) enum Message {
    /// A notification too.
    Request(Request),
    Response(Response),
}

#[derive(Deserialize)]
struct Envelope {
    id: Option<Id>,
    method: Option<String>,
    params: Option<Value>,
    #[serde(default)]
    result: Value,
    error: Option<Value>,
}

impl Message {
    /// A message that cannot be read gives the answer to send instead.
    pub fn parse(body: &[u8]) -> Result<Self, Response> {
        let envelope = serde_json::from_slice(body).or_else(|_| serde_json::from_slice(&repair(body)));
        let Envelope { id, method, params, result, error: failure } =
            envelope.map_err(|cause| match cause.is_data() {
                true => invalid(format!("the message is not JSON-RPC: {cause}")),
                false => parse_error(format!("the message is not JSON: {cause}")),
            })?;
        let Some(method) = method else {
            let id = id.ok_or_else(|| invalid("the message has neither a method nor an id".into()))?;
            let outcome =
                failure.map_or(Ok(result), |failure| Err(error(ErrorCode::InternalError, failure.to_string())));
            return Ok(Self::Response(Response::from_parts(id, outcome)));
        };
        let params = match method.as_str() {
            // One ill-typed field, even one we never read, would fail start-up. So they pass through untyped.
            "initialize" => json!({ "capabilities": {}, "initializationOptions": params }),
            "initialized" => json!({}),
            "shutdown" => Value::Null,
            _ => params.unwrap_or_else(|| json!({})),
        };
        let request = Request::build(method).params(params);
        Ok(Self::Request(match id {
            Some(id) => request.id(id).finish(),
            None => request.finish(),
        }))
    }
}

pub(super) fn parse_error(reason: String) -> Response {
    Response::from_error(Id::Null, error(ErrorCode::ParseError, reason))
}

fn invalid(reason: String) -> Response {
    Response::from_error(Id::Null, error(ErrorCode::InvalidRequest, reason))
}

/// Editors send what their buffers hold: Neovim bytes that are not UTF-8, VS Code half a surrogate pair. Refusing the
/// edit would leave our copy wrong for good, so each is replaced by a character of the same width.
fn repair(body: &[u8]) -> Vec<u8> {
    const DELETE: u8 = 0x7F;
    let pieces =
        body.utf8_chunks().flat_map(|chunk| chunk.valid().bytes().chain(chunk.invalid().iter().map(|_| DELETE)));
    let mut body: Vec<u8> = pieces.collect();
    let unit_at = |body: &[u8], at: usize| {
        let digits = body.get(at..at + 6)?.strip_prefix(b"\\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut at = 0;
    while let Some(skipped) = body.get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        at += skipped;
        match (unit_at(&body, at), unit_at(&body, at + 6)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => at += 6,
            (Some(0xD800..0xE000), _) => body[at..at + 6].copy_from_slice(b"\\ufffd"),
            _ => {}
        }
        at += 2;
    }
    body
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_lone_surrogates_and_invalid_bytes_are_replaced() {
        let repaired = super::repair(b"\\ud83d\\ude00 \\ud83d \\ude00 \\\\ud83d \xC3\xA9\xE9\\");
        assert_eq!(repaired, b"\\ud83d\\ude00 \\ufffd \\ufffd \\\\ud83d \xC3\xA9\x7F\\");
    }
}
