//! Document symbols and workspace symbols.

use shaderd_ide::Kind;
use shaderd_ide::outline::{Entry, outline, search};
use shaderd_syntax::HOLE;
use tower_lsp_server::jsonrpc::Result;

use crate::context::Context;
use crate::imports::Wait;
use crate::lsp::{self, DocumentSymbolResponse, SymbolInformation, SymbolKind};
use crate::server::Server;

/// An editor asks again as the query grows.
const MOST_RESULTS: usize = 500;

impl Server {
    pub(super) async fn outline(&self, params: lsp::DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        let (uri, capability) = (&params.text_document.uri, "/textDocument/documentSymbol");
        if self.state().editor.supports(&format!("{capability}/hierarchicalDocumentSymbolSupport")) {
            let symbols = move |cx: &Context| Some(nested(cx, outline(cx.analysis), knows_all(cx, capability)));
            return Ok(self.request_each(Wait::Briefly, uri, None, symbols).await?.map(Into::into));
        }
        let symbols = self.request_each(Wait::Briefly, uri, None, move |cx| {
            let (entries, knows_all) = (outline(cx.analysis), knows_all(cx, capability));
            let symbols = entries.iter().flat_map(|entry| {
                let members = entry.children.iter().map(|member| flat(cx, member, Some(&entry.name), knows_all));
                [flat(cx, entry, None, knows_all)].into_iter().chain(members).flatten()
            });
            Some(symbols.collect::<Vec<_>>())
        });
        Ok(symbols.await?.map(Into::into))
    }

    pub(super) async fn search_symbols(&self, params: lsp::WorkspaceSymbolParams) -> Result<Vec<SymbolInformation>> {
        let found = self.search(move |cx| {
            let knows_all = knows_all(cx, "/workspace/symbol");
            let hits = cx.own(&cx.modules()).into_iter().flat_map(|module| search(module, &params.query));
            let symbols =
                hits.filter_map(|it| Some((it.matched, flat(cx, &it.entry, it.container.as_deref(), knows_all)?)));
            symbols.collect::<Vec<_>>()
        });
        let mut found = found.await.unwrap_or_default();
        found.sort_by_cached_key(|(matched, it)| {
            let (name, lsp::Location { uri, range }) = (&it.base_symbol_information.name, &it.location);
            (*matched, name.len(), name.clone(), uri.0.clone(), range.start)
        });
        found.dedup();
        Ok(found.into_iter().take(MOST_RESULTS).map(|(_, symbol)| symbol).collect())
    }
}

fn nested(cx: &Context, entries: Vec<Entry>, knows_all: bool) -> Vec<lsp::DocumentSymbol> {
    let symbols = entries.into_iter().filter(|entry| !entry.name.contains(HOLE)).map(
        |Entry { name, kind: sort, declared, detail, children }| {
            let (whole, selection) = (cx.range(declared.whole.range), cx.range(declared.name.range));
            let children = Some(nested(cx, children, knows_all)).filter(|children| !children.is_empty());
            lsp::DocumentSymbol::new(name.into(), detail, kind(sort, knows_all), None, None, whole, selection, children)
        },
    );
    symbols.collect()
}

fn flat(cx: &Context, entry: &Entry, container: Option<&str>, knows_all: bool) -> Option<SymbolInformation> {
    if entry.name.contains(HOLE) {
        return None;
    }
    let (name, kind, container) = (entry.name.to_string(), kind(entry.kind, knows_all), container.map(String::from));
    Some(SymbolInformation::new(
        None,
        cx.location(entry.declared.whole)?,
        lsp::BaseSymbolInformation::new(name, kind, None, container),
    ))
}

/// An editor that lists no kinds knows only those of the protocol's first version.
fn knows_all(cx: &Context, capability: &str) -> bool {
    cx.editor.supports(&format!("{capability}/symbolKind/valueSet"))
}

fn kind(kind: Kind, knows_all: bool) -> SymbolKind {
    match kind {
        Kind::Function => SymbolKind::Function,
        Kind::Struct if knows_all => SymbolKind::Struct,
        Kind::Type if knows_all => SymbolKind::TypeParameter,
        Kind::Struct | Kind::Type => SymbolKind::Class,
        Kind::Const | Kind::Override => SymbolKind::Constant,
        Kind::Member => SymbolKind::Field,
        _ => SymbolKind::Variable,
    }
}
