//! Links on imports, and the edits that follow files when they move.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use shaderd_analysis::{Location, Request};
use shaderd_project::is_dependency;
use shaderd_project::moves::{Move, are_parted, respell};
use shaderd_syntax::{TextRange, declared_module};
use tower_lsp_server::jsonrpc::Result;

use crate::context::Context;
use crate::editor::path_of;
use crate::imports::Wait;
use crate::lsp::{self, DocumentLink, FileOperationPatternKind};
use crate::server::Server;

pub(crate) fn file_operations() -> lsp::FileOperationOptions {
    let filter = |(glob, kind): (&str, _)| lsp::FileOperationFilter {
        scheme: Some("file".into()),
        pattern: lsp::FileOperationPattern { glob: glob.into(), matches: Some(kind), options: None },
    };
    let filters = [("**/*.{wgsl,wesl}", FileOperationPatternKind::File), ("**", FileOperationPatternKind::Folder)];
    let will_rename = Some(lsp::FileOperationRegistrationOptions { filters: filters.map(filter).into() });
    lsp::FileOperationOptions { will_rename, ..Default::default() }
}

impl Server {
    pub(super) async fn links(&self, params: lsp::DocumentLinkParams) -> Result<Option<Vec<DocumentLink>>> {
        self.request_each(Wait::Fully, &params.text_document.uri, None, |cx| {
            let links = shaderd_ide::paths::links(cx.analysis).into_iter().filter_map(|link| {
                let target = cx.location(Location { source: link.target, range: TextRange::default() })?.uri;
                Some(DocumentLink { range: cx.range(link.range), target: Some(target), tooltip: None, data: None })
            });
            Some(links.collect())
        })
        .await
    }

    pub(super) async fn will_move(&self, params: lsp::RenameFilesParams) -> Result<Option<lsp::WorkspaceEdit>> {
        let paths = |file: &lsp::FileRename| path_of(&file.old_uri.0).zip(path_of(&file.new_uri.0));
        let moved: Vec<_> = params.files.iter().filter_map(paths).collect();
        let found = self.search_each(move |cx| follow(cx, &moved)).await;
        let (mut changes, mut stranded) = (HashMap::<_, Vec<_>>::new(), BTreeSet::new());
        for importer in found {
            stranded.extend(importer.stranded);
            // The strings of a host file share it.
            importer.edits.into_iter().for_each(|edit| changes.entry(importer.uri.clone()).or_default().push(edit));
        }
        if let Some(first) = stranded.first() {
            let more = if stranded.len() > 1 { format!(" and {} more", stranded.len() - 1) } else { String::new() };
            self.warn(format!(
                "The import of {first}{more} cannot follow this move. A module's folders and file must have names that \
                 are WGSL identifiers, and stay below the root of its package."
            ));
        }
        Ok((!changes.is_empty()).then(|| lsp::WorkspaceEdit { changes: Some(changes), ..Default::default() }))
    }
}

/// What a move means for one shader.
struct Importer {
    uri: lsp::Uri,
    edits: Vec<lsp::TextEdit>,
    /// The imports that no edit can mend, in words.
    stranded: Vec<String>,
}

fn follow(cx: &Context, moved: &[(PathBuf, PathBuf)]) -> Option<Importer> {
    let source = cx.analysis.source();
    let importer = Move::of(cx.path_of(source).filter(|path| !is_dependency(path))?, moved);
    let mut stranded = Vec::new();
    let edits = shaderd_ide::moves::follow(cx.analysis, |request, link| {
        let &module = link.sources().first()?;
        let claimed = declared_module(cx.analysis.text_of(module)).map(Request::Module);
        let target = Move::of(cx.path_of(module).filter(|_| claimed.as_ref() != Some(request))?, moved);
        let new = respell(request, &importer, &target);
        if let (None, Request::Module(path)) = (&new, request)
            && are_parted(&importer, &target)
            && (target.from != target.to || path[0] == "super")
        {
            stranded.push(format!("`{}` in `{}`", path.join("::"), importer.from.file_name()?.display()));
        }
        new
    });
    let uri = cx.location(Location { source, range: TextRange::default() })?.uri;
    Some(Importer { uri, edits: edits.iter().map(|edit| cx.text_edit(edit)).collect(), stranded })
}
