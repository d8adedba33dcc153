//! Links on imports, and the edits that follow files when they move.

use std::collections::HashMap;

use shaderd_analysis::{Link, Location, Request};
use shaderd_project::is_dependency;
use shaderd_project::moves::{Move, respell};
use shaderd_syntax::{TextRange, declared_module};
use tower_lsp_server::jsonrpc::Result;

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
        let changes = self.search_each(move |cx| {
            let importer = Move::of(cx.path_of(cx.analysis.source()).filter(|path| !is_dependency(path))?, &moved);
            let edits = shaderd_ide::moves::follow(cx.analysis, |request, link: &Link| {
                let &target = link.sources().first()?;
                let claimed = declared_module(cx.analysis.text_of(target)).map(Request::Module);
                respell(request, &importer, &Move::of(cx.path_of(target)?, &moved))
                    .filter(|_| claimed.as_ref() != Some(request))
            });
            let uri = cx.location(Location { source: cx.analysis.source(), range: edits.first()?.range })?.uri;
            Some((uri, edits.iter().map(|edit| cx.text_edit(edit)).collect()))
        });
        let changes: HashMap<_, _> = changes.await.into_iter().collect();
        Ok((!changes.is_empty()).then(|| lsp::WorkspaceEdit { changes: Some(changes), ..Default::default() }))
    }
}
