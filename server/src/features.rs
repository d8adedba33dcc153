//! The requests, one file a feature.
//!
//! A feature has a `capability`, and a handler that passes a closure to [`Server::request`], which gives it a
//! [`Context`](crate::context::Context) and sees to threads and cancellation. Both are listed here.

mod code_actions;
mod completion;
mod definition;
pub(crate) mod diagnostics;
mod hints;
mod hover;

use crate::editor::Editor;
use crate::lsp::ServerCapabilities;
use crate::server::{Routes, Server};

pub(crate) fn capabilities(editor: &Editor) -> ServerCapabilities {
    ServerCapabilities {
        code_action_provider: code_actions::capability(editor),
        completion_provider: completion::capability(),
        definition_provider: Some(true.into()),
        diagnostic_provider: diagnostics::capability(editor),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(true.into()),
        type_definition_provider: Some(true.into()),
        ..Default::default()
    }
}

pub(crate) fn route(routes: Routes) -> Routes {
    routes
        .custom_method("textDocument/codeAction", Server::code_actions)
        .custom_method("textDocument/completion", Server::complete)
        .custom_method("completionItem/resolve", Server::resolve_completion)
        .custom_method("textDocument/definition", Server::definition)
        .custom_method("textDocument/diagnostic", Server::pull_diagnostics)
        .custom_method("textDocument/hover", Server::describe)
        .custom_method("textDocument/inlayHint", Server::hints)
        .custom_method("textDocument/typeDefinition", Server::type_definition)
}
