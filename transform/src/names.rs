//! Names that mean the same wherever code is put, and fresh ones that capture nothing.

use shaderd_analysis::hir::{ExprId, ExprKind, LocalId};
use shaderd_analysis::predeclared::Predeclared;
use shaderd_analysis::{Definition, ItemKind, Name};
use shaderd_syntax::{SyntaxKind, TextSize, tokens, words};

use crate::unit::Unit;

/// Whether a word can be declared without hiding anything of the language.
pub fn is_available(word: &str) -> bool {
    tokens(word).all(|(kind, _)| kind == SyntaxKind::Ident)
        && !words::is_reserved(word)
        && Predeclared::find(word).is_none()
}

impl Unit<'_> {
    /// The local that a name means at an offset, if any.
    pub fn local_at(&self, name: &str, offset: TextSize) -> Option<LocalId> {
        self.locals_by_name.get(name)?.iter().copied().rfind(|&local| self.code[local].scope.contains(offset))
    }

    /// Whether each name in an expression would mean the same at `offset`.
    pub fn reads_the_same(&self, id: ExprId, offset: TextSize) -> bool {
        self.code.subtree(id).all(|id| match self.code[id].kind {
            ExprKind::Local(local) => self.local_at(&self.code[local].name, offset) == Some(local),
            ExprKind::Global(global, _) => self.local_at(&self.code[global].path, offset).is_none(),
            _ => true,
        })
    }

    /// Whether each name from outside this code would mean the same at an offset of another.
    pub fn can_move_into(&self, other: &Unit, offset: TextSize) -> bool {
        let analysis = self.program.analysis;
        analysis.source_of(self.item) == analysis.source_of(other.item)
            && self.code.globals.iter().all(|global| other.local_at(&global.path, offset).is_none())
    }

    /// A type or a value as analysis prints it, unless a name in that means something else at `offset`.
    pub fn spell(&self, printed: impl ToString, offset: TextSize) -> Option<String> {
        let (text, analysis) = (printed.to_string(), self.program.analysis);
        let is_meant = |name: &str| match analysis.resolve(&name.into()) {
            _ if self.local_at(name, offset).is_some() => false,
            Definition::Predeclared(_) => true,
            Definition::Item(item) => analysis.label(item).kind == ItemKind::Struct && is_available(name),
            _ => false,
        };
        let is_clear = tokens(&text).all(|(kind, range)| kind != SyntaxKind::Ident || is_meant(&text[range]));
        is_clear.then_some(text)
    }

    /// `wanted`, or that with a number: a name that neither the module nor this declaration has.
    pub fn fresh(&self, wanted: &str) -> Name {
        let is_free = |name: &Name| {
            is_available(name)
                && !self.locals_by_name.contains_key(name.as_str())
                && !self.coined.borrow().contains(name)
                && matches!(self.program.analysis.resolve(name), Definition::Unresolved | Definition::Unknown)
        };
        let numbered = (2..).map(|number| format!("{}_{number}", wanted.trim_end_matches('_')).into());
        let name = [wanted.into()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        self.coined.borrow_mut().insert(name.clone());
        name
    }
}
