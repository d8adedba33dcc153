//! The requests, one file a feature.
//!
//! A feature has a `capability`, and a handler that passes a closure to [`Server::request`], which gives it a
//! [`Context`](crate::context::Context) and sees to threads and cancellation. Both are listed here.

mod calls;
mod code_actions;
mod colors;
mod compile;
mod completion;
mod definition;
pub(crate) mod diagnostics;
mod exclusive;
mod formatting;
mod hints;
mod hover;
pub(crate) mod modules;
mod ranges;
mod refactorings;
mod references;
mod rename;
mod signature;
mod symbols;
pub(crate) mod tokens;
mod workspace_diagnostics;

use self::exclusive::Exclusive;
use crate::editor::Editor;
use crate::lsp::{ExecuteCommandOptions, ServerCapabilities};
use crate::server::{Routes, Server};
use crate::transport::encoded;

pub(crate) fn capabilities(editor: &Editor) -> ServerCapabilities {
    ServerCapabilities {
        call_hierarchy_provider: Exclusive::CallHierarchy.capability(editor, true),
        code_action_provider: code_actions::capability(editor),
        code_lens_provider: Some(Default::default()),
        color_provider: Some(true.into()),
        completion_provider: completion::capability(),
        definition_provider: Some(true.into()),
        diagnostic_provider: diagnostics::capability(editor),
        document_formatting_provider: Exclusive::Formatting.capability(editor, true),
        document_range_formatting_provider: Exclusive::RangeFormatting.capability(editor, true),
        document_highlight_provider: Some(true.into()),
        document_link_provider: Some(Default::default()),
        document_symbol_provider: Some(true.into()),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: vec![compile::COMMAND.into()],
            ..Default::default()
        }),
        folding_range_provider: Some(true.into()),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(true.into()),
        references_provider: Some(true.into()),
        rename_provider: rename::capability(editor),
        selection_range_provider: Some(true.into()),
        semantic_tokens_provider: Exclusive::SemanticTokens.capability(editor, tokens::options()),
        signature_help_provider: signature::capability(),
        type_definition_provider: Some(true.into()),
        workspace_symbol_provider: Some(true.into()),
        ..Default::default()
    }
}

macro_rules! routed {
    ($routes:expr, $($method:expr => $handler:ident,)*) => {
        $routes$(.custom_method($method, |server: &Server, params| {
            let server = server.clone();
            async move { encoded(&server, $method, server.$handler(params)).await }
        }))*
    };
}

pub(crate) fn route(routes: Routes) -> Routes {
    routed! { routes,
        "callHierarchy/incomingCalls" => callers,
        "callHierarchy/outgoingCalls" => callees,
        "completionItem/resolve" => resolve_completion,
        "shaderd/compile" => compiled,
        "textDocument/codeAction" => code_actions,
        "textDocument/codeLens" => lenses,
        "textDocument/colorPresentation" => recolor,
        "textDocument/completion" => complete,
        "textDocument/definition" => definition,
        "textDocument/diagnostic" => pull_diagnostics,
        "textDocument/documentColor" => swatches,
        "textDocument/documentHighlight" => highlight,
        "textDocument/documentLink" => links,
        "textDocument/documentSymbol" => outline,
        "textDocument/foldingRange" => folds,
        formatting::DOCUMENT => format,
        formatting::RANGE => format_range,
        "textDocument/hover" => describe,
        "textDocument/inlayHint" => hints,
        "textDocument/prepareCallHierarchy" => function,
        "textDocument/prepareRename" => check_rename,
        "textDocument/references" => find_references,
        "textDocument/rename" => apply_rename,
        "textDocument/selectionRange" => selections,
        "textDocument/semanticTokens/full" => all_tokens,
        "textDocument/semanticTokens/full/delta" => changed_tokens,
        "textDocument/semanticTokens/range" => tokens_in_range,
        "textDocument/signatureHelp" => signatures,
        "textDocument/typeDefinition" => type_definition,
        "workspace/diagnostic" => pull_workspace_diagnostics,
        "workspace/executeCommand" => show_compiled,
        "workspace/symbol" => search_symbols,
        "workspace/willRenameFiles" => will_move,
    }
}
