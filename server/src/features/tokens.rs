//! Semantic tokens: for a range, for the whole document, or as the change since the last whole.

use serde::Serialize;
use shaderd_ide::tokens::{SemanticToken, tokens};
use shaderd_ide::{Access, Kind};
use shaderd_syntax::{TextLen, TextRange};
use tower_lsp_server::jsonrpc::Result;

use crate::context::Context;
use crate::lsp::{self, Uri};
use crate::server::Server;

const TYPES: &[(&str, &[Kind])] = &[
    ("variable", &[Kind::Const, Kind::Override, Kind::Resource, Kind::Variable, Kind::Let]),
    ("parameter", &[Kind::Parameter]),
    ("property", &[Kind::Member]),
    ("function", &[Kind::Function]),
    ("struct", &[Kind::Struct]),
    ("type", &[Kind::Type]),
    ("enumMember", &[Kind::Enumerant]),
    ("decorator", &[Kind::Attribute]),
];

type Applies = fn(&SemanticToken) -> bool;

/// The protocol's own, which themes know, and then ours.
const MODIFIERS: &[(&str, Applies)] = &[
    ("declaration", |it| it.access == Access::Declaration),
    ("modification", |it| it.access == Access::Write),
    ("readonly", |it| matches!(it.kind, Kind::Const | Kind::Override | Kind::Resource) && !it.is_mutable),
    ("static", |it| it.is_global && TYPES[0].1.contains(&it.kind)),
    ("defaultLibrary", |it| it.is_builtin),
    ("constant", |it| it.kind == Kind::Const),
    ("override", |it| it.kind == Kind::Override),
    ("resource", |it| it.kind == Kind::Resource),
    ("mutable", |it| it.is_mutable),
];

/// A token as the protocol packs it.
type Packed = [u32; 5];

/// The last whole that a document was sent.
#[derive(Default)]
pub(crate) struct Sent {
    id: String,
    serial: u64,
    tokens: Vec<Packed>,
}

#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
pub(super) enum Reply {
    Range { data: Vec<u32> },
    Whole { result_id: String, data: Vec<u32> },
    Delta { result_id: String, edits: Vec<lsp::SemanticTokensEdit> },
}

pub(super) fn options() -> lsp::SemanticTokensOptions {
    let legend = lsp::SemanticTokensLegend {
        token_types: TYPES.iter().map(|&(name, _)| name.into()).collect(),
        token_modifiers: MODIFIERS.iter().map(|&(name, _)| name.into()).collect(),
    };
    let full = Some(lsp::SemanticTokensFullDelta { delta: Some(true) }.into());
    lsp::SemanticTokensOptions { legend, range: Some(true.into()), full, ..Default::default() }
}

impl Server {
    pub(super) async fn tokens_in_range(&self, params: lsp::SemanticTokensRangeParams) -> Result<Option<Reply>> {
        let data = move |cx: &Context| packed(cx, cx.text_range(params.range)).into_flattened();
        self.request(&params.text_document.uri, move |cx| Some(Reply::Range { data: data(cx) })).await
    }

    pub(super) async fn all_tokens(&self, params: lsp::SemanticTokensParams) -> Result<Option<Reply>> {
        self.tokens_since(&params.text_document.uri, None).await
    }

    pub(super) async fn changed_tokens(&self, params: lsp::SemanticTokensDeltaParams) -> Result<Option<Reply>> {
        self.tokens_since(&params.text_document.uri, Some(params.previous_result_id)).await
    }

    async fn tokens_since(&self, uri: &Uri, previous: Option<String>) -> Result<Option<Reply>> {
        let tokens = self.request(uri, |cx| Some(packed(cx, TextRange::up_to(cx.analysis.text().text_len())))).await?;
        let state = &mut *self.state();
        let (Some(tokens), Some(document)) = (tokens, state.documents.get_mut(uri)) else { return Ok(None) };
        // The serial number keeps ids apart when tokens change with another document.
        let serial = document.tokens.serial + 1;
        let result_id = format!("{}.{serial}", document.revision);
        let reply = match previous.is_some_and(|id| id == document.tokens.id) {
            true => Reply::Delta { result_id: result_id.clone(), edits: difference(&document.tokens.tokens, &tokens) },
            false => Reply::Whole { result_id: result_id.clone(), data: tokens.as_flattened().into() },
        };
        document.tokens = Sent { id: result_id, serial, tokens };
        Ok(Some(reply))
    }
}

fn packed(cx: &Context, range: TextRange) -> Vec<Packed> {
    let mut previous = lsp::Position::default();
    let packed = tokens(cx.analysis, range).into_iter().filter_map(|token| {
        let ty = TYPES.iter().position(|(_, kinds)| kinds.contains(&token.kind))? as u32;
        let modifiers = MODIFIERS.iter().rev().fold(0, |bits, (_, applies)| bits << 1 | u32::from(applies(&token)));
        let lsp::Range { start, end } = cx.range(token.range);
        let from = std::mem::replace(&mut previous, start);
        let column = start.character - if start.line == from.line { from.character } else { 0 };
        Some([start.line - from.line, column, end.character - start.character, ty, modifiers])
    });
    packed.collect()
}

/// One edit, of all that lies between the tokens that both start with and those that both end with.
fn difference(old: &[Packed], new: &[Packed]) -> Vec<lsp::SemanticTokensEdit> {
    let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
    let (deleted, inserted) = (old[start..old.len() - end].as_flattened(), new[start..new.len() - end].as_flattened());
    let start = old[..start].as_flattened().len() as u32;
    let edit = lsp::SemanticTokensEdit { start, delete_count: deleted.len() as u32, data: Some(inserted.into()) };
    if deleted == inserted { Vec::new() } else { vec![edit] }
}
