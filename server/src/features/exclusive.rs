//! Features that an editor takes from one server alone. In a host file, that must be the host's.
//!
//! A capability covers every document, so an editor that can is told later, and for shader files alone.

use serde_json::{Value, json};

use super::{formatting, tokens};
use crate::editor::Editor;
use crate::lsp;
use crate::server::Server;

#[derive(Clone, Copy)]
pub(super) enum Exclusive {
    Formatting,
    RangeFormatting,
    SemanticTokens,
    CallHierarchy,
}

impl Exclusive {
    const ALL: [Self; 4] = [Self::Formatting, Self::RangeFormatting, Self::SemanticTokens, Self::CallHierarchy];

    pub fn capability<T>(self, editor: &Editor, capability: impl Into<T>) -> Option<T> {
        (!self.is_registered(editor)).then(|| capability.into())
    }

    fn method(self) -> &'static str {
        match self {
            Self::Formatting => formatting::DOCUMENT,
            Self::RangeFormatting => formatting::RANGE,
            Self::SemanticTokens => "textDocument/semanticTokens",
            Self::CallHierarchy => "textDocument/prepareCallHierarchy",
        }
    }

    fn is_registered(self, editor: &Editor) -> bool {
        let feature = if let Self::CallHierarchy = self { "textDocument/callHierarchy" } else { self.method() };
        editor.supports(&format!("/{feature}/dynamicRegistration"))
    }

    fn registration(self) -> lsp::Registration {
        let mut options = if let Self::SemanticTokens = self { json!(tokens::options()) } else { Value::Null };
        options["documentSelector"] =
            json!([{ "language": "wgsl" }, { "language": "wesl" }, { "pattern": "**/*.{wgsl,wesl}" }]);
        lsp::Registration { id: self.method().into(), method: self.method().into(), register_options: Some(options) }
    }
}

impl Server {
    pub(crate) fn register_exclusive_features(&self) {
        let editor = self.state().editor.clone();
        for feature in Exclusive::ALL.into_iter().filter(|feature| feature.is_registered(&editor)) {
            let registration = feature.registration();
            self.spawn(|server| async move { _ = server.client.register_capability(vec![registration]).await });
        }
    }
}
