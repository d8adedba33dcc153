//! The requests, one file a feature.
//!
//! A feature has a `capability`, and a handler that passes a closure to [`Server::request`], which gives it a
//! [`Context`](crate::context::Context) and sees to threads and cancellation. Both are listed here.

mod code_actions;
pub(crate) mod diagnostics;

use crate::editor::Editor;
use crate::lsp::ServerCapabilities;
use crate::server::{Routes, Server};

pub(crate) fn capabilities(editor: &Editor) -> ServerCapabilities {
    ServerCapabilities {
        code_action_provider: code_actions::capability(editor),
        diagnostic_provider: diagnostics::capability(editor),
        ..Default::default()
    }
}

pub(crate) fn route(routes: Routes) -> Routes {
    routes
        .custom_method("textDocument/codeAction", Server::code_actions)
        .custom_method("textDocument/diagnostic", Server::pull_diagnostics)
}
