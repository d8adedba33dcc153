//! Semantic tokens: what each name is. Keywords, numbers and comments are left to the editor's grammar.

use shaderd_analysis::check::Signature;
use shaderd_analysis::types::{self, TextureClass};
use shaderd_analysis::{Analysis, Db, Decl, Type};
use shaderd_syntax::TextRange;

use crate::occurrence::{EVERYWHERE, Occurrence, occurrences};
use crate::paths::imported_names;
use crate::symbol::Symbol;
use crate::unit::Unit;
use crate::{Access, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SemanticToken {
    pub range: TextRange,
    pub kind: Kind,
    pub access: Access,
    /// Whether the language provides it.
    pub is_builtin: bool,
    /// Whether the shader can write to it, or through it.
    pub is_mutable: bool,
    /// Whether the user declared it at module scope.
    pub is_global: bool,
}

/// Those that touch `range`, in the order of the text.
pub fn tokens(analysis: Analysis, range: TextRange) -> Vec<SemanticToken> {
    let mut tokens = Vec::new();
    for (decl, chunk) in analysis.decls_touching(range) {
        if range.contains_range(chunk.range()) {
            let own = tokens_in(analysis.db(), decl).iter();
            tokens.extend(own.map(|it| SemanticToken { range: it.range + chunk.start, ..*it }));
        } else {
            let names = analysis.items_in(decl).flat_map(|item| occurrences(Unit::head(analysis, item), range));
            tokens.extend(classified(analysis, names.collect()));
        }
    }
    let imported = classified(analysis, imported_names(analysis, range));
    if !imported.is_empty() {
        tokens.extend(imported);
        tokens.sort_by_key(|token| token.range.start());
        tokens.dedup_by_key(|token| token.range);
    }
    tokens
}

#[salsa::tracked(no_eq, returns(deref))]
fn tokens_in(db: &dyn Db, decl: Decl) -> Box<[SemanticToken]> {
    let analysis = Analysis::in_query(db, decl);
    let names = analysis.items_in(decl).flat_map(|item| occurrences(Unit::unplaced(analysis, item), EVERYWHERE));
    classified(analysis, names.collect()).into()
}

fn classified(analysis: Analysis, mut names: Vec<Occurrence>) -> Vec<SemanticToken> {
    // Code with conditions is seen once for each configuration.
    names.sort_by_key(|name| name.range.start());
    names.dedup_by_key(|name| name.range);
    let token = |&Occurrence { range, symbol, access, .. }: &Occurrence| {
        let kind = symbol.kind(analysis);
        SemanticToken {
            range,
            kind,
            access,
            is_builtin: symbol.owner().is_none(),
            is_mutable: is_mutable(analysis, symbol, kind),
            is_global: matches!(symbol, Symbol::Item(_)),
        }
    };
    names.iter().map(token).collect()
}

fn is_mutable(analysis: Analysis, symbol: Symbol, kind: Kind) -> bool {
    let access = match (kind, symbol) {
        (Kind::Variable, _) => return true,
        (Kind::Resource | Kind::Let | Kind::Parameter, _) => match (symbol.ty(analysis), symbol) {
            (Type::Pointer(pointer), _) => pointer.get().access,
            (Type::Texture(texture), _) if let TextureClass::Storage(_, access) = texture.class => access,
            (_, Symbol::Item(item)) if let Signature::Variable(it) = analysis.head(item).1.signature => it.access,
            _ => return false,
        },
        _ => return false,
    };
    access != types::Access::Read
}
