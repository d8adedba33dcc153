//! The names in the text, and what each means.

use rustc_hash::FxHashSet;
use shaderd_analysis::check::Usage;
use shaderd_analysis::hir::{BindingKind, ExprId, ExprKind, UnaryOp};
use shaderd_analysis::vocabulary::{
    AttributeKind, DepthMode, EarlyDepthTest, Extension, FilterRule, FilterSeverity, Interpolation, LanguageExtension,
    Sampling,
};
use shaderd_analysis::{Analysis, Db, Item, ItemKind, Type, Word};
use shaderd_syntax::ast::{self, AstNode};
use shaderd_syntax::{Element, Node, SyntaxKind as K, TextRange, TextSize};

use crate::paths::imported_names;
use crate::symbol::{Symbol, fields};
use crate::unit::Unit;

pub(crate) const EVERYWHERE: TextRange = TextRange::up_to(TextSize::new(u32::MAX));

#[derive(Clone, Copy)]
pub(crate) struct Occurrence {
    /// The item that it is in, unless it is in an import.
    pub item: Option<Item>,
    pub range: TextRange,
    pub symbol: Symbol,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Declaration,
    /// Any use that is not a write.
    Read,
    Write,
}

/// The name that the cursor is in or next to.
pub(crate) fn occurrence_at(analysis: Analysis, offset: TextSize) -> Option<Occurrence> {
    let cursor = TextRange::empty(offset);
    let in_code =
        analysis.items_at(offset).rev().find_map(|item| occurrences(Unit::head(analysis, item), cursor).pop());
    in_code.or_else(|| imported_names(analysis, cursor).first().copied())
}

pub(crate) fn occurrences_in(analysis: Analysis, item: Item) -> impl Iterator<Item = Occurrence> {
    let start = analysis.start_of(item);
    names_in(analysis.db(), item).iter().map(move |it| Occurrence { range: it.range + start, ..*it })
}

#[salsa::tracked(no_eq, returns(deref))]
fn names_in(db: &dyn Db, item: Item) -> Box<[Occurrence]> {
    occurrences(Unit::unplaced(Analysis::in_query(db, item.decl(db)), item), EVERYWHERE).into()
}

/// The names in an item that overlap or touch a range, in the order of the text. Ranges start where `head`'s do.
pub(crate) fn occurrences(head: Unit, within: TextRange) -> Vec<Occurrence> {
    let mut finder = Finder { head, within, found: Vec::new() };
    finder.declarations();
    head.and_body().for_each(|unit| finder.code(unit));
    finder.syntax(head.analysis.own_syntax(head.item).shifted(head.start));
    finder.found.sort_by_key(|occurrence| occurrence.range.start());
    finder.found.dedup_by_key(|occurrence| occurrence.range);
    finder.found
}

struct Finder<'a> {
    head: Unit<'a>,
    within: TextRange,
    found: Vec<Occurrence>,
}

impl Finder<'_> {
    fn add(&mut self, range: TextRange, access: Access, symbol: impl FnOnce() -> Option<Symbol>) {
        if range.intersect(self.within).is_some() {
            self.found.extend(symbol().map(|symbol| Occurrence { item: Some(self.head.item), range, symbol, access }));
        }
    }

    fn declarations(&mut self) {
        let Unit { analysis, item, start, .. } = self.head;
        let label = analysis.label(item);
        // Its name may be in a branch that this item lacks.
        let symbol =
            || label.name.as_ref().and(ast::declared_name(analysis.own_syntax(item))).map(|_| Symbol::Item(item));
        self.add(analysis.head(item).0.name_range + start, Access::Declaration, symbol);
        let symbol = if label.kind == ItemKind::Struct { Symbol::Member } else { Symbol::Parameter };
        for (index, field) in fields(analysis, item).iter().enumerate() {
            self.add(field.name_range + start, Access::Declaration, || Some(symbol(item, index)));
        }
    }

    fn code(&mut self, unit: Unit) {
        let Unit { code, start, item, .. } = unit;
        for local in code.local_ids().filter(|&local| code[local].kind != BindingKind::Parameter) {
            self.add(code[local].name_range + start, Access::Declaration, || Some(Symbol::Local(item, local)));
        }
        let within = self.within;
        let mut written = FxHashSet::default();
        // From the outside in, since a write to a part is a write to what holds it.
        for id in code.expr_ids().rev().filter(|&id| unit.range(id).intersect(within).is_some()) {
            let is_written = written.remove(&id) || unit.checked[id].usage.contains(Usage::WRITE);
            written.extend(holder(unit, id).filter(|_| is_written));
            if let Some((_, range)) = code.word(id) {
                let is_pointer = matches!(unit.checked[id].ty, Type::Pointer(_));
                let access = if is_written && !is_pointer { Access::Write } else { Access::Read };
                self.add(range + start, access, || Symbol::of_expr(unit, id));
            }
        }
    }

    /// Finds the words that analysis keeps no expression for.
    fn syntax(&mut self, node: Node) {
        match node.kind() {
            _ if node.kind().is_expression() || node.range().intersect(self.within).is_none() => return,
            K::Enable => self.words::<Extension>(node),
            K::Requires => self.words::<LanguageExtension>(node),
            K::DiagnosticDirective => self.arguments(AttributeKind::Diagnostic, node),
            K::Attribute => _ = self.attribute(node),
            K::FunctionHeader => _ = self.overridden(node),
            K::Error => self.unparsed(node),
            _ => {}
        }
        node.children().for_each(|child| self.syntax(child));
    }

    /// The `b` of naga_oil's `override fn a::b()`.
    fn overridden(&mut self, header: Node) -> Option<()> {
        let (analysis, path) = (self.head.analysis, header.children().find_map(ast::Path::cast)?);
        let joined = path.segments().map(|segment| segment.text()).collect::<Vec<_>>().join("::");
        self.add(path.segments().last()?.range(), Access::Read, || {
            Symbol::of_definition(analysis.resolve(&joined.into()))
        });
        Some(())
    }

    fn words<W: Word>(&mut self, node: Node) {
        for token in node.tokens() {
            self.add(token.range(), Access::Read, || W::from_word(token.text()).map(Symbol::of_word));
        }
    }

    fn attribute(&mut self, node: Node) -> Option<()> {
        let word = ast::Attribute::cast(node)?.word()?;
        let kind = AttributeKind::from_word(word.text())?;
        self.add(word.range(), Access::Read, || Some(Symbol::Attribute(kind)));
        self.arguments(kind, node);
        Some(())
    }

    fn arguments(&mut self, kind: AttributeKind, node: Node) {
        for (index, argument) in node.child(K::Arguments).into_iter().flat_map(Node::children).enumerate() {
            for token in argument.tokens() {
                let spelt = || argument_words(kind, index)?.into_iter().find(|&(word, _)| word == token.text());
                self.add(token.range(), Access::Read, || Some(spelt()?.1));
            }
        }
    }

    /// Names in code that the parser skipped, which a rename must not leave behind.
    fn unparsed(&mut self, node: Node) {
        let unit = self.head.or_body_at(node.range().start());
        let mut previous = K::Eof;
        for token in node.descendants().filter_map(Element::into_token).filter(|token| !token.kind().is_trivia()) {
            if token.kind() == K::Ident && !matches!(previous, K::Dot | K::At) {
                self.add(token.range(), Access::Read, || Symbol::lookup(unit, token.text(), token.range().start()));
            }
            previous = token.kind();
        }
    }
}

/// The expression whose memory this one is a part of, or points to.
fn holder(unit: Unit, id: ExprId) -> Option<ExprId> {
    match unit.code[id].kind {
        ExprKind::Paren(base) | ExprKind::Member(base, _) | ExprKind::Index(base, _) => Some(base),
        ExprKind::Unary(UnaryOp::AddressOf | UnaryOp::Dereference, base) => Some(base),
        _ => None,
    }
}

/// The words that an attribute takes as an argument, or `None` if it takes an expression.
pub(crate) fn argument_words(kind: AttributeKind, index: usize) -> Option<Vec<(&'static str, Symbol)>> {
    Some(match (kind, index) {
        (AttributeKind::Builtin, 0) => all_words(Symbol::BuiltinValue),
        (AttributeKind::Builtin, 1) => all_words(Symbol::of_word::<DepthMode>),
        (AttributeKind::EarlyDepthTest, 0) => all_words(Symbol::of_word::<EarlyDepthTest>),
        (AttributeKind::Interpolate, 0) => all_words(Symbol::of_word::<Interpolation>),
        (AttributeKind::Interpolate, 1) => all_words(Symbol::of_word::<Sampling>),
        (AttributeKind::Diagnostic, 0) => all_words(Symbol::of_word::<FilterSeverity>),
        (AttributeKind::Diagnostic, 1) => all_words(Symbol::of_word::<FilterRule>),
        _ => return None,
    })
}

pub(crate) fn all_words<W: Word>(symbol: fn(W) -> Symbol) -> Vec<(&'static str, Symbol)> {
    W::ALL.iter().map(|&word| (word.word(), symbol(word))).collect()
}
