//! Semantic tokens: what each name is. Keywords, numbers and comments are left to the editor's grammar.

use shaderd_analysis::check::Signature;
use shaderd_analysis::types::{self, TextureClass};
use shaderd_analysis::{Analysis, Type};
use shaderd_syntax::TextRange;

use crate::occurrence::occurrences;
use crate::paths::imported_names;
use crate::symbol::Symbol;
use crate::{Access, Kind};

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
pub fn tokens(analysis: Analysis<'_>, range: TextRange) -> impl Iterator<Item = SemanticToken> {
    let mut names: Vec<_> =
        analysis.items_touching(range).flat_map(move |item| occurrences(analysis, item, range)).collect();
    names.extend(imported_names(analysis, range));
    // Code with conditions is seen once for each configuration.
    names.sort_by_key(|name| name.range.start());
    names.dedup_by_key(|name| name.range);
    names.into_iter().map(move |name| {
        let kind = name.symbol.kind(analysis);
        SemanticToken {
            range: name.range,
            kind,
            access: name.access,
            is_builtin: name.symbol.owner().is_none(),
            is_mutable: is_mutable(analysis, name.symbol, kind),
            is_global: matches!(name.symbol, Symbol::Item(_)),
        }
    })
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
