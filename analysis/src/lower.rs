//! From syntax to [`crate::hir`]. Resolves names, and reports what is wrong with code whatever its types are.

mod attributes;
mod declarations;
mod expressions;
mod flow;
pub(crate) mod literal;
mod statements;

use rustc_hash::FxHashMap;
use shaderd_syntax::ast::{self, AstNode};
use shaderd_syntax::words::{closest, is_reserved};
use shaderd_syntax::{TextRange, Token, is_hole};

use crate::Span;
use crate::conditions::{body_part, head_part};
use crate::finding::Report;
use crate::hir::{Body, Code, Declaration, ExprId, GlobalId, Head, LocalId};
use crate::inputs::{Db, ItemKind, Part};
use crate::names::{Resolver, environment};
use crate::vocabulary::{FilterRule, FilterSeverity};
use crate::words::{listed, standard};
use crate::{Definition, Item, Rule, Word, foreign};

#[salsa::tracked]
pub fn head(db: &dyn Db, item: Item) -> Head {
    let Some(part) = head_part(db, item) else {
        return Head { code: Code::default(), name_range: TextRange::default(), declaration: Declaration::Nothing };
    };
    let mut lowerer = Lowerer::new(db, item, part);
    let head = ast::Head::cast(part.node());
    let declaration = head.map_or(Declaration::Nothing, |head| lowerer.declaration(head));
    let name_range = head.and_then(|head| lowerer.declared_name(head.name())).map_or(part.node().range(), Token::range);
    Head { code: lowerer.finish(), name_range, declaration }
}

/// The body of a function that has one.
pub fn body_of(db: &dyn Db, item: Item) -> Option<&Body> {
    if item.label(db).kind == ItemKind::Function { body(db, item).as_ref() } else { None }
}

/// The head, and any body.
pub(crate) fn codes(db: &dyn Db, item: Item) -> impl Iterator<Item = &Code> {
    [&head(db, item).code].into_iter().chain(body_of(db, item).map(|body| &body.code))
}

pub(crate) fn name_span(db: &dyn Db, item: Item) -> Span {
    Span { item, range: head(db, item).name_range }
}

#[salsa::tracked(no_eq)]
fn body(db: &dyn Db, item: Item) -> Option<Body> {
    let (part, head) = (body_part(db, item)?, head(db, item));
    let Declaration::Function(function) = &head.declaration else { return None };
    let mut lowerer = Lowerer::new(db, item, part);
    lowerer.has_hole |= head_part(db, item)?.has_hole;
    let block = lowerer.function_body(function, ast::Block::cast(part.node())?);
    // After a syntax error or a misplaced `continuing`, the blocks may not be nested as the author meant.
    if part.damage.is_empty() && lowerer.report.findings.iter().all(|finding| finding.rule != Rule::ControlFlow) {
        // An unknown name after `->` may well be `void`.
        let result = function.result.as_ref().filter(|it| head.code.definition(it.ty) != Some(Definition::Unresolved));
        flow::check(&mut lowerer.report, &lowerer.code, result, &block);
        lowerer.report.findings.retain_mut(|finding| {
            if finding.rule == Rule::UnreachableCode
                && let Some(filter) =
                    filter_at(db, item, &lowerer.code, finding.span.range, FilterRule::UnreachableCode)
            {
                let Some(severity) = filter.severity() else { return false };
                finding.severity = severity;
            }
            true
        });
    }
    Some(Body { code: lowerer.finish(), block })
}

/// What the nearest diagnostic filter around a range of a function's body says of `rule`.
pub(crate) fn filter_at(
    db: &dyn Db,
    item: Item,
    body: &Code,
    range: TextRange,
    rule: FilterRule,
) -> Option<FilterSeverity> {
    let around = body.filters.iter().rev().filter(|filter| filter.range.contains_range(range));
    let mut filters = around.chain(&head(db, item).code.filters).chain(&environment(db, item.source(db)).filters);
    filters.find(|filter| filter.rule == rule).map(|filter| filter.severity)
}

/// Spare capacity would be most of a small declaration's memory, and the allocator keeps it through `shrink_to_fit`.
fn trim<T>(list: &mut Vec<T>) {
    if list.len() < list.capacity() {
        let mut exact = Vec::with_capacity(list.len());
        exact.append(list);
        *list = exact;
    }
}

struct Lowerer<'db> {
    resolver: Resolver<'db>,
    code: Code,
    report: Report,
    /// What each name met so far means at this point.
    names: FxHashMap<&'db str, Meaning>,
    /// Each qualified path met so far, with the offset of its last name.
    paths: FxHashMap<(crate::Name, shaderd_syntax::TextSize), GlobalId>,
    keeps_block_scope: bool,
    /// Whether a hole may have declared any name.
    has_hole: bool,
    /// For each local in scope, its name and what that meant before.
    hidden: Vec<(&'db str, Option<Meaning>)>,
    /// The first local of the innermost scope, and where that scope ends.
    scope: (LocalId, shaderd_syntax::TextSize),
    /// The items of the lists that are still being lowered.
    pending: Vec<ExprId>,
    /// How many expressions enclose the one being lowered.
    depth: u16,
}

#[derive(Clone, Copy)]
enum Meaning {
    Local(LocalId),
    Global(GlobalId),
}

impl<'db> Lowerer<'db> {
    fn new(db: &'db dyn Db, item: Item, part: &Part) -> Self {
        const BYTES_PER_EXPRESSION: usize = 8;
        let exprs = Vec::with_capacity(usize::from(part.green.text_len()) / BYTES_PER_EXPRESSION);
        Self {
            resolver: Resolver::new(db, item.source(db), item.configuration(db)),
            keeps_block_scope: item.source(db).links(db).keeps_block_scope,
            has_hole: part.has_hole,
            paths: FxHashMap::default(),
            names: FxHashMap::with_capacity_and_hasher(exprs.capacity() / 8, Default::default()),
            code: Code { exprs, damage: part.damage.clone(), ..Code::default() },
            report: Report::new(item),
            hidden: Vec::new(),
            scope: (LocalId(0), 0.into()),
            pending: Vec::new(),
            depth: 0,
        }
    }

    fn finish(mut self) -> Code {
        self.code.findings = self.report.finish(&self.code.damage);
        trim(&mut self.code.exprs);
        trim(&mut self.code.globals);
        trim(&mut self.code.locals);
        trim(&mut self.code.literals);
        trim(&mut self.code.members);
        self.code
    }

    /// Checks that a name may be declared.
    fn declared_name(&mut self, name: Option<Token<'db>>) -> Option<Token<'db>> {
        let (word, range) = (name?.text(), name?.range());
        if is_hole(word) {
            self.has_hole = true;
        } else if is_reserved(word) {
            self.report.add(Rule::ReservedWord, range, format!("`{word}` is a reserved word, so it cannot be a name"));
        } else if word.starts_with("__") {
            self.report.add(Rule::ReservedWord, range, "a name cannot start with two underscores");
        }
        name
    }

    /// Reads a word of a closed set, or reports `rule`.
    fn word<W: Word>(&mut self, rule: Rule, text: &str, range: TextRange) -> Option<W> {
        let found = W::from_word(text);
        if found.is_none() && !is_hole(text) {
            let suggestion = closest(text, W::ALL.iter().map(|word| word.word()));
            let finding = self.report.add(rule, range, format!("unknown {} `{text}`", W::NOUN)).suggest(suggestion);
            if let Some(advice) = foreign::word_advice(text) {
                finding.note(advice);
            } else if suggestion.is_none() {
                finding.note(format!("expected {}", listed(standard(W::ALL).map(W::word), "or")));
            }
        }
        found
    }
}
