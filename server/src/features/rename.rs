//! Rename. A refusal is an error reply, whose message editors show.

use std::collections::HashMap;
use std::path::PathBuf;

use rustc_hash::FxHashSet;
use shaderd_analysis::{Analysis, Source};
use shaderd_ide::rename::{Refusal, check_pieces, is_exposed, prepare, rename};
use shaderd_project::readable;
use shaderd_syntax::TextSize;
use tower_lsp_server::jsonrpc::{Error, Result};

use crate::context::Context;
use crate::editor::Editor;
use crate::lsp;
use crate::server::Server;
use crate::transport::failed;

pub(super) fn capability(editor: &Editor) -> Option<lsp::RenameProvider> {
    Some(match editor.supports("/textDocument/rename/prepareSupport") {
        true => lsp::RenameOptions { prepare_provider: Some(true), ..Default::default() }.into(),
        false => true.into(),
    })
}

impl Server {
    pub(super) async fn check_rename(&self, at: lsp::TextDocumentPositionParams) -> Result<Option<lsp::Range>> {
        let range = self.request_at(at, |cx, offset| Some(prepare(cx.analysis, offset).map(|range| cx.range(range))));
        range.await?.transpose().map_err(refused)
    }

    pub(super) async fn apply_rename(&self, params: lsp::RenameParams) -> Result<Option<lsp::WorkspaceEdit>> {
        let (at, new) = (params.text_document_position_params, params.new_name);
        let uri = at.text_document.uri.clone();
        let plan = self.search_at(at, move |cx, offset, modules| Some(plan(cx, offset, &new, &cx.own(modules))));
        let Some(Plan { edit, exposed, names }) = plan.await?.transpose().map_err(refused)? else { return Ok(None) };
        if let Some((host, name)) = self.use_in_fragment(&uri, &exposed, names).await? {
            let file = host.file_name().unwrap_or_default().display();
            return Err(refused(format!(
                "A string in `{file}` that may become part of this shader has `{name}`, and rename cannot follow it."
            )));
        }
        Ok(Some(edit))
    }

    /// A host with a string that may become part of one of the shaders, and which of the names that string has.
    pub(super) async fn use_in_fragment(
        &self,
        uri: &lsp::Uri,
        shaders: &[Source],
        names: [String; 2],
    ) -> Result<Option<(PathBuf, String)>> {
        if shaders.is_empty() {
            return Ok(None);
        }
        let search = self.state().project.fragment_search(shaders, names);
        self.beside(uri, search).await
    }
}

/// A rename that holds as far as analysis can see.
struct Plan {
    edit: lsp::WorkspaceEdit,
    /// The shaders in which text that a host adds could use the name.
    exposed: Vec<Source>,
    /// The old and the new.
    names: [String; 2],
}

fn plan(cx: &Context, offset: TextSize, new: &str, modules: &[Analysis]) -> std::result::Result<Plan, Refusal> {
    let places = rename(cx.analysis, offset, new, modules)?;
    let mut exposed = Vec::new();
    if !places.is_empty() && (is_exposed(cx.analysis, offset) || !cx.hosting.is_module()) {
        let pieces: Vec<_> = modules.iter().copied().filter(|&it| cx.is_joined(it)).collect();
        check_pieces(cx.analysis, offset, &places, &pieces)?;
        exposed.extend(places.iter().map(|place| place.source).collect::<FxHashSet<_>>());
    }
    let mut changes = HashMap::<_, Vec<_>>::new();
    for place in places {
        let lsp::Location { uri, range } =
            cx.location(place).filter(|_| cx.is_verbatim(place)).ok_or("It is used in text that cannot be edited.")?;
        changes.entry(uri).or_default().push(lsp::TextEdit { range, new_text: new.into() });
    }
    let names = [&cx.analysis.text()[prepare(cx.analysis, offset)?], new].map(String::from);
    Ok(Plan { edit: lsp::WorkspaceEdit { changes: Some(changes), ..Default::default() }, exposed, names })
}

fn refused(refusal: Refusal) -> Error {
    failed(readable(&refusal))
}
