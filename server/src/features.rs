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

pub(crate) fn route(routes: Routes) -> Routes {
    routes
        .custom_method("callHierarchy/incomingCalls", Server::callers)
        .custom_method("callHierarchy/outgoingCalls", Server::callees)
        .custom_method("completionItem/resolve", Server::resolve_completion)
        .custom_method("shaderd/compile", Server::compiled)
        .custom_method("textDocument/codeAction", Server::code_actions)
        .custom_method("textDocument/codeLens", Server::lenses)
        .custom_method("textDocument/colorPresentation", Server::recolor)
        .custom_method("textDocument/completion", Server::complete)
        .custom_method("textDocument/definition", Server::definition)
        .custom_method("textDocument/diagnostic", Server::pull_diagnostics)
        .custom_method("textDocument/documentColor", Server::swatches)
        .custom_method("textDocument/documentHighlight", Server::highlight)
        .custom_method("textDocument/documentLink", Server::links)
        .custom_method("textDocument/documentSymbol", Server::outline)
        .custom_method("textDocument/foldingRange", Server::folds)
        .custom_method(formatting::DOCUMENT, Server::format)
        .custom_method(formatting::RANGE, Server::format_range)
        .custom_method("textDocument/hover", Server::describe)
        .custom_method("textDocument/inlayHint", Server::hints)
        .custom_method("textDocument/prepareCallHierarchy", Server::function)
        .custom_method("textDocument/prepareRename", Server::check_rename)
        .custom_method("textDocument/references", Server::find_references)
        .custom_method("textDocument/rename", Server::apply_rename)
        .custom_method("textDocument/selectionRange", Server::selections)
        .custom_method("textDocument/semanticTokens/full", Server::all_tokens)
        .custom_method("textDocument/semanticTokens/full/delta", Server::changed_tokens)
        .custom_method("textDocument/semanticTokens/range", Server::tokens_in_range)
        .custom_method("textDocument/signatureHelp", Server::signatures)
        .custom_method("textDocument/typeDefinition", Server::type_definition)
        .custom_method("workspace/diagnostic", Server::pull_workspace_diagnostics)
        .custom_method("workspace/executeCommand", Server::show_compiled)
        .custom_method("workspace/symbol", Server::search_symbols)
        .custom_method("workspace/willRenameFiles", Server::will_move)
}
