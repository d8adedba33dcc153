//! Rewrites a body so that control runs off its end wherever it returned.
//!
//! What follows an `if` that returns becomes its `else`. In a loop or a `switch`, `return` becomes `break`. Only where
//! that is not enough does a flag say that the function is done.

use std::cell::{Cell, OnceCell};

use shaderd_analysis::Name;
use shaderd_analysis::hir::{Behavior, Block, Stmt, StmtKind};
use shaderd_syntax::{Edit, TextRange, TextSize};

use crate::splice::{braced, dedented, indented};
use crate::unit::Unit;

/// Code that is pushed deeper than this reads better as a function.
const MAX_NESTING: usize = 3;

pub struct Exits<'a> {
    callee: &'a Unit<'a>,
    /// The edits that give the locals their new names, in order.
    renames: &'a [Edit],
    /// The variable that takes the result.
    result: Option<&'a Name>,
    coin_flag: &'a dyn Fn() -> Name,
    flag: OnceCell<Name>,
    rewritten: Cell<usize>,
}

#[derive(Clone, Copy, Default)]
struct Place {
    /// Whether it is in a loop or a `switch`.
    can_break: bool,
    /// Whether later code tests the flag.
    is_watched: bool,
    nesting: usize,
}

impl<'a> Exits<'a> {
    pub fn new(
        callee: &'a Unit<'a>,
        renames: &'a [Edit],
        result: Option<&'a Name>,
        flag: &'a dyn Fn() -> Name,
    ) -> Self {
        Self { callee, renames, result, coin_flag: flag, flag: OnceCell::new(), rewritten: Cell::new(0) }
    }

    /// The statements of a body that has this many `return`s.
    pub fn lines(self, body: &Block, returns: usize) -> Option<String> {
        let edits = self.sequence(&body.statements, body, Place::default())?;
        let lines = dedented(&self.text(self.callee.inside(body)?, edits));
        let flag = self.flag.get().map(|flag| format!("var {flag} = false;\n"));
        // Any other is in code that never runs.
        (self.rewritten.get() == returns).then(|| flag.unwrap_or_default() + &lines)
    }

    fn flag(&self) -> &Name {
        self.flag.get_or_init(self.coin_flag)
    }

    /// A range of the callee, with these edits and with the new names outside them.
    fn text(&self, range: TextRange, edits: Vec<Edit>) -> String {
        let first = self.renames.partition_point(|rename| rename.range.start() < range.start());
        let renames = self.renames[first..].iter().take_while(|rename| rename.range.end() <= range.end());
        let outside = renames.filter(|rename| !edits.iter().any(|edit| edit.range.contains_range(rename.range)));
        self.callee.rewritten(range, outside.chain(&edits).cloned())
    }

    /// `statements` end their block.
    fn sequence(&self, statements: &[Stmt], block: &Block, place: Place) -> Option<Vec<Edit>> {
        let mut edits = Vec::new();
        for (index, statement) in statements.iter().enumerate().filter(|(_, it)| it.behavior.contains(Behavior::RETURN))
        {
            let (rest, end) = (&statements[index + 1..], statement.range.end());
            let indent = self.callee.indent(statement.range.start());
            if !rest.is_empty() && !statement.behavior.contains(Behavior::NEXT) {
                return None;
            } else if place.can_break && matches!(statement.kind, StmtKind::Loop(_) | StmtKind::Switch { .. }) {
                edits.extend(self.statement(statement, Place { is_watched: true, ..place })?);
                edits.push(Edit::insert(end, format!("\n{indent}if {} {{ break; }}", self.flag())));
            } else if place.can_break || rest.is_empty() {
                edits.extend(self.statement(statement, place)?);
            } else {
                let is_guard = is_guard(statement);
                edits.extend(self.statement(statement, Place { is_watched: place.is_watched || !is_guard, ..place })?);
                // A comment at the end of its line stays with the statement.
                let line =
                    self.callee.text[TextRange::new(end, rest[0].range.start())].lines().next().unwrap_or_default();
                let remark = Some(line).filter(|line| line.trim_start().starts_with("//")).map(TextSize::of);
                let opening = match (is_guard, remark) {
                    (true, None) => " else".into(),
                    (true, Some(_)) => format!("\n{indent}else"),
                    (false, _) => format!("\n{indent}if !{}", self.flag()),
                };
                let end = end + remark.unwrap_or_default();
                let range = TextRange::new(end, self.callee.inside(block)?.end());
                let joins = is_guard && self.can_join(TextRange::new(end, rest[0].range.start()), rest);
                let nesting = Some(place.nesting + usize::from(!joins)).filter(|&depth| depth <= MAX_NESTING)?;
                let text = self.text(range, self.sequence(rest, block, Place { nesting, ..place })?);
                let (lines, closing) = (dedented(&text), &text[text.trim_end().len()..]);
                let lines = if joins { lines } else { braced(&lines, self.callee.step()) };
                edits.push(Edit::replace(range, format!("{opening} {}{closing}", indented(&lines, indent))));
                break;
            }
        }
        Some(edits)
    }

    /// Whether the rest of a block becomes one `if`, which can follow an `else` without braces.
    fn can_join(&self, gap: TextRange, rest: &[Stmt]) -> bool {
        let is_one_if = is_guard(&rest[0]) || matches!(rest, [Stmt { kind: StmtKind::If { .. }, .. }]);
        is_one_if && !self.callee.has_comment(gap) && !self.callee.has_attribute(rest[0].range)
    }

    fn statement(&self, statement: &Stmt, place: Place) -> Option<Vec<Edit>> {
        let block = |block: &Block, place| self.sequence(&block.statements, block, place);
        let breakable = Place { can_break: true, ..place };
        match &statement.kind {
            StmtKind::Block(inner) => block(inner, place),
            StmtKind::If { then, otherwise, .. } => {
                let otherwise = otherwise.as_ref().map_or(Some(Vec::new()), |it| self.statement(it, place))?;
                Some([block(then, place)?, otherwise].concat())
            }
            StmtKind::Switch { cases, .. } => {
                Some(cases.iter().map(|case| block(&case.body, breakable)).collect::<Option<Vec<_>>>()?.concat())
            }
            StmtKind::Loop(repeat) => block(&repeat.body, breakable),
            &StmtKind::Return(value) => {
                let (callee, range) = (self.callee, statement.range);
                let kept = value.map_or(TextRange::empty(range.end()), |value| callee.range(value));
                let around = [TextRange::new(range.start(), kept.start()), TextRange::new(kept.end(), range.end())];
                if around.into_iter().any(|it| callee.has_comment(it)) {
                    return None;
                }
                let mut lines =
                    Vec::from_iter(self.result.map(|name| format!("{name} = {};", self.text(kept, Vec::new()))));
                if place.is_watched {
                    lines.push(format!("{} = true;", self.flag()));
                }
                if place.can_break && !self.ends_case(statement) {
                    lines.push("break;".into());
                }
                self.rewritten.update(|count| count + 1);
                let starts_line = callee.text[..range.start().into()].trim_end_matches([' ', '\t']).ends_with('\n');
                let gap = if starts_line { format!("\n{}", callee.indent(range.start())) } else { " ".into() };
                Some(vec![if lines.is_empty() { self.removal(range) } else { Edit::replace(range, lines.join(&gap)) }])
            }
            _ => Some(Vec::new()),
        }
    }

    /// A comment after it takes its place.
    fn removal(&self, range: TextRange) -> Edit {
        let after = &self.callee.text[range.end().into()..];
        let blank = TextSize::of(after) - TextSize::of(after.trim_start_matches([' ', '\t']));
        self.callee.remove(TextRange::new(range.start(), range.end() + blank))
    }

    /// Whether a `return` is directly in a case, which ends there anyway.
    fn ends_case(&self, exit: &Stmt) -> bool {
        let outer = self.callee.sites_within(exit.range).next().and_then(|site| self.callee.around(site).nth(1));
        outer.is_some_and(|outer| matches!(outer.statement.kind, StmtKind::Switch { .. }))
    }
}

/// Whether it is an `if`, or a chain of them, without a last `else`, and each of its branches returns.
fn is_guard(statement: &Stmt) -> bool {
    let StmtKind::If { then, otherwise, .. } = &statement.kind else { return false };
    then.behavior == Behavior::RETURN && otherwise.as_deref().is_none_or(is_guard)
}
