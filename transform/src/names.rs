//! Names that mean the same wherever code is put, and fresh ones that capture nothing.

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_analysis::hir::{ExprId, ExprKind, Global, LocalId};
use shaderd_analysis::predeclared::Predeclared;
use shaderd_analysis::{Analysis, Definition, ItemKind, Name};
use shaderd_syntax::{Condition, SyntaxKind, TextRange, TextSize, tokens, words};

use crate::unit::Unit;

/// Whether a word can be declared without hiding anything of the language.
pub fn is_available(word: &str) -> bool {
    tokens(word).all(|(kind, _)| kind == SyntaxKind::Ident)
        && !words::is_reserved(word)
        && Predeclared::find(word).is_none()
}

fn has_name(module: Analysis, name: &Name) -> bool {
    module.text().contains(name.as_str())
        && (module.resolve(name).item().is_some() || module.import_of(name).is_some() || module.is_macro(name))
}

/// The names that one declaration cannot take.
pub struct Names {
    /// Those of its locals, of all that it mentions in any branch, and those handed out since.
    taken: FxHashSet<Name>,
    /// For each name that was wanted, the last number that it got.
    numbers: FxHashMap<Name, usize>,
}

impl Unit<'_> {
    /// The local that a name means at an offset, if any.
    pub fn local_at(&self, name: &str, offset: TextSize) -> Option<LocalId> {
        let locals = self.locals_by_name.get(name)?;
        let earlier = &locals[..locals.partition_point(|&local| self.code[local].name_range.start() <= offset)];
        earlier.iter().copied().rfind(|&local| self.code[local].scope.contains(offset))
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
        let source = self.program.analysis.source_of(other.item);
        let keeps_meaning = |global: &Global| {
            other.local_at(&global.path, offset).is_none() && self.program.means_the_same(self.item, global, source)
        };
        !self.program.analysis.has_branches(self.item)
            && !self.hides_code(TextRange::up_to(TextSize::of(self.text)))
            && self.code.globals.iter().all(keeps_meaning)
    }

    /// A type or a value as analysis prints it, unless a name in that means something else at `offset`.
    pub fn spell(&self, printed: impl ToString, offset: TextSize) -> Option<String> {
        let (text, analysis) = (printed.to_string(), self.program.analysis);
        let is_always_there = |name: &str| {
            let meanings = analysis.candidates(analysis.source(), &name.into());
            meanings.first().is_some_and(|first| first.guard == Condition::Always)
        };
        let is_meant = |name: &str| match analysis.resolve(&name.into()) {
            _ if self.local_at(name, offset).is_some() => false,
            Definition::Predeclared(_) => true,
            Definition::Item(item) => {
                analysis.label(item).kind == ItemKind::Struct && is_available(name) && is_always_there(name)
            }
            _ => false,
        };
        let is_clear = tokens(&text).all(|(kind, range)| kind != SyntaxKind::Ident || is_meant(&text[range]));
        is_clear.then_some(text)
    }

    /// `wanted`, or that with a number: a name that neither this declaration nor any module in sight has.
    pub fn fresh(&self, wanted: &str) -> Name {
        let (analysis, mut names) = (self.program.analysis, self.names.borrow_mut());
        let Names { taken, numbers } = names.get_or_insert_with(|| self.taken_names());
        let number = numbers.entry(wanted.into()).or_default();
        loop {
            *number += 1;
            let name: Name = match *number {
                1 => wanted.into(),
                _ => format!("{}_{number}", wanted.trim_end_matches('_')).into(),
            };
            if is_available(&name)
                && matches!(analysis.resolve(&name), Definition::Unresolved | Definition::Unknown)
                && !analysis.is_macro(&name)
                && !self.program.modules.iter().any(|&module| has_name(module, &name))
                && taken.insert(name.clone())
            {
                return name;
            }
        }
    }

    fn taken_names(&self) -> Names {
        let analysis = self.program.analysis;
        let text = &self.text[..analysis.chunk_of(analysis.decl_of(self.item)).1.range().len().into()];
        let mut previous = SyntaxKind::Eof;
        let names = tokens(text).filter(|&(kind, _)| std::mem::replace(&mut previous, kind) != SyntaxKind::Dot);
        Names { taken: names.map(|(_, range)| text[range].into()).collect(), numbers: FxHashMap::default() }
    }
}
