//! What the editor says about itself in `initialize`.

use std::path::{Path, PathBuf};

use serde_json::Value;
use shaderd_syntax::Encoding;
use url::Url;

use crate::lsp::Uri;

#[derive(Debug)]
pub(crate) struct Editor {
    capabilities: Value,
    pub encoding: Encoding,
    /// Whether it asks for diagnostics. If not, they are pushed.
    pub pulls_diagnostics: bool,
}

impl Editor {
    pub fn new(params: &Value) -> Self {
        let capabilities = params["capabilities"].clone();
        let encodings = capabilities["general"]["positionEncodings"].as_array();
        let offers_utf8 = encodings.is_some_and(|encodings| encodings.iter().any(|encoding| encoding == "utf-8"));
        Self {
            encoding: if offers_utf8 { Encoding::Utf8 } else { Encoding::Utf16 },
            pulls_diagnostics: !capabilities["textDocument"]["diagnostic"].is_null(),
            capabilities,
        }
    }

    /// A client capability by its JSON pointer, such as `/textDocument/hover/contentFormat`. Null if absent.
    pub fn capability(&self, pointer: &str) -> &Value {
        self.capabilities.pointer(pointer).unwrap_or(&Value::Null)
    }

    /// Whether a capability that is a list has an entry.
    pub fn lists(&self, pointer: &str, entry: &str) -> bool {
        self.capability(pointer).as_array().is_some_and(|entries| entries.iter().any(|it| it == entry))
    }

    pub fn supports(&self, pointer: &str) -> bool {
        !matches!(self.capability(pointer), Value::Null | Value::Bool(false))
    }
}

/// The folders that are open at first.
pub(crate) fn roots(params: &Value) -> Vec<PathBuf> {
    let mut roots = folders(&params["workspaceFolders"]);
    roots.extend(params["rootUri"].as_str().and_then(path_of).filter(|root| !roots.contains(root)));
    roots
}

pub(crate) fn folders(list: &Value) -> Vec<PathBuf> {
    list.as_array().into_iter().flatten().filter_map(|folder| path_of(folder["uri"].as_str()?)).collect()
}

/// Nothing for a buffer that is no file, such as `untitled:`. Replies never go through this: they spell a URI exactly
/// as the editor did.
pub(crate) fn path_of(uri: &str) -> Option<PathBuf> {
    Url::parse(uri).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

/// For a file that the editor has not opened.
pub(crate) fn uri_of(path: &Path) -> Option<Uri> {
    Url::from_file_path(path).ok().map(|url| Uri(url.into()))
}
