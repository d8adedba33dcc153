//! LSP's base protocol: a header with `Content-Length`, an empty line, and a body.

use std::fmt::Write;
use std::io;

use bytes::{Buf, BufMut, BytesMut};
use serde::Serialize;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

const MAX_BODY: usize = 256 << 20;
const MAX_HEADER: usize = 4096;
const READ_SIZE: usize = 64 << 10;

/// A body, or what is wrong with a header.
pub(super) type Frame = Result<BytesMut, String>;

pub(super) struct Reader<R> {
    input: R,
    buffer: BytesMut,
    /// The length of the body whose header has been consumed.
    expected: Option<usize>,
}

impl<R: AsyncRead + Unpin> Reader<R> {
    pub fn new(input: R) -> Self {
        Self { input, buffer: BytesMut::new(), expected: None }
    }

    /// Nothing once the input has closed. Dropping the future loses no input.
    pub async fn next(&mut self) -> io::Result<Option<Frame>> {
        loop {
            if let Some(frame) = self.buffered() {
                return Ok(Some(frame));
            }
            self.buffer.reserve(self.expected.map_or(READ_SIZE, |length| length - self.buffer.len()));
            if self.input.read_buf(&mut self.buffer).await? == 0 {
                return Ok(None);
            }
        }
    }

    fn buffered(&mut self) -> Option<Frame> {
        if self.expected.is_none() {
            let Some(end) = memchr::memmem::find(&self.buffer, b"\r\n\r\n") else {
                self.buffer.advance(self.buffer.len().saturating_sub(MAX_HEADER));
                return None;
            };
            match content_length(&self.buffer.split_to(end + 4)) {
                Ok(length) => self.expected = Some(length),
                Err(reason) => return Some(Err(reason)),
            }
        }
        let length = self.expected.take_if(|length| *length <= self.buffer.len())?;
        let body = self.buffer.split_to(length);
        // The rest would keep all of a large body's memory.
        if length > READ_SIZE {
            self.buffer = self.buffer[..].into();
        }
        Some(Ok(body))
    }
}

/// Searches from the end, so that what is left of a message with a bad header is skipped.
fn content_length(header: &[u8]) -> Result<usize, String> {
    const NAME: &[u8] = b"content-length:";
    let start = header.windows(NAME.len()).rposition(|window| window.eq_ignore_ascii_case(NAME));
    let rest = &header[start.ok_or("the header has no Content-Length")? + NAME.len()..];
    let value = rest.split(|&byte| byte == b'\r').next().and_then(|value| str::from_utf8(value).ok());
    match value.and_then(|value| value.trim().parse().ok()) {
        Some(length @ ..=MAX_BODY) => Ok(length),
        Some(_) => Err(format!("the message is larger than the limit of {} MiB", MAX_BODY >> 20)),
        None => Err("the header's Content-Length is not a number".into()),
    }
}

pub(super) struct Writer<W> {
    output: W,
    pending: BytesMut,
    flushed: bool,
}

impl<W: AsyncWrite + Unpin> Writer<W> {
    pub fn new(output: W) -> Self {
        Self { output, pending: BytesMut::new(), flushed: true }
    }

    pub fn push(&mut self, message: &impl Serialize) {
        self.push_json(&serde_json::to_vec(message).expect("messages are JSON values"));
    }

    pub fn push_json(&mut self, body: &[u8]) {
        write!(self.pending, "Content-Length: {}\r\n\r\n", body.len()).expect("the buffer grows");
        self.pending.put_slice(body);
        self.flushed = false;
    }

    pub fn has_pending(&self) -> bool {
        !self.flushed
    }

    /// Dropping the future loses no output.
    pub async fn write_some(&mut self) -> io::Result<()> {
        self.output.write_buf(&mut self.pending).await?;
        if self.pending.is_empty() {
            self.output.flush().await?;
            self.flushed = true;
        }
        Ok(())
    }

    pub async fn write_all(&mut self) -> io::Result<()> {
        while self.has_pending() {
            self.write_some().await?;
        }
        Ok(())
    }
}
