//! Behaviour analysis: the ways in which control can leave each statement, and the jumps that are not allowed.

use shaderd_syntax::{TextRange, TextSize};

use crate::finding::Report;
use crate::hir::{Behavior, Block, Code, ExprId, ExprKind, Field, Loop, Stmt, StmtKind};
use crate::{Rule, Severity};

pub fn block(mut statements: Vec<Stmt>, range: TextRange) -> Block {
    super::trim(&mut statements);
    let mut behavior = Behavior::NEXT;
    for statement in &statements {
        if behavior.contains(Behavior::NEXT) {
            behavior = (behavior - Behavior::NEXT) | statement.behavior;
        }
    }
    Block { statements, range, behavior }
}

pub fn behavior(statement: &StmtKind) -> Behavior {
    let after_break = |inside: Behavior| match inside.contains(Behavior::BREAK) {
        true => (inside - Behavior::BREAK) | Behavior::NEXT,
        false => inside,
    };
    match statement {
        StmtKind::Block(block) => block.behavior,
        StmtKind::If { then, otherwise, .. } => {
            then.behavior | otherwise.as_ref().map_or(Behavior::NEXT, |other| other.behavior)
        }
        StmtKind::Switch { cases, .. } if !cases.is_empty() => {
            after_break(cases.iter().map(|case| case.body.behavior).collect())
        }
        StmtKind::Loop(repeat) => {
            let mut inside = repeat.body.behavior;
            if let Some(continuing) = repeat.continuing.as_ref().filter(|_| repeat.repeats()) {
                inside |= continuing.behavior;
            }
            inside.set(Behavior::BREAK, inside.contains(Behavior::BREAK) || repeat.condition.is_some());
            after_break(inside - Behavior::NEXT - Behavior::CONTINUE)
        }
        StmtKind::Break => Behavior::BREAK,
        StmtKind::BreakIf(_) => Behavior::BREAK | Behavior::NEXT,
        StmtKind::Continue => Behavior::CONTINUE,
        StmtKind::Return(_) => Behavior::RETURN,
        _ => Behavior::NEXT,
    }
}

impl Loop {
    /// Whether control can reach the end of an iteration.
    pub fn repeats(&self) -> bool {
        self.body.behavior.intersects(Behavior::NEXT | Behavior::CONTINUE)
    }
}

pub fn check(report: &mut Report, code: &Code, result: Option<&Field>, body: &Block) {
    let reported = report.findings.len();
    Jumps { report, code, first_continue: None, is_too_deep: false }.block(body, Context::default());
    let is_sound = report.findings[reported..].iter().all(|finding| finding.rule != Rule::ControlFlow);
    if let Some(result) = result.filter(|_| is_sound && body.behavior.contains(Behavior::NEXT)) {
        let brace = TextRange::new(body.range.end() - TextSize::of('}'), body.range.end());
        let message = "the function can reach its end without returning a value";
        let finding = report.add(Rule::MissingReturn, brace, message);
        finding.see(result.name_range, "it is declared to return this");
        if ends_in_exit(body) {
            finding.note("the code after `discard` still runs, so it needs a `return` too").naga_accepts();
        }
    }
}

/// Whether each branch at the end of a block ends in `return` or `discard`.
fn ends_in_exit(block: &Block) -> bool {
    fn is_exit(statement: &Stmt) -> bool {
        match &statement.kind {
            StmtKind::Return(_) | StmtKind::Discard => true,
            StmtKind::Block(block) => ends_in_exit(block),
            StmtKind::If { then, otherwise, .. } => ends_in_exit(then) && otherwise.as_deref().is_some_and(is_exit),
            StmtKind::Switch { cases, .. } => cases.iter().all(|case| ends_in_exit(&case.body)),
            _ => false,
        }
    }
    block.statements.last().is_some_and(is_exit)
}

/// The specification promises this many levels of braces. Chrome counts a statement, its block and each `else if`.
const MAX_NESTING: u32 = 127;

#[derive(Clone, Copy, Default)]
struct Context {
    can_break: bool,
    can_continue: bool,
    in_continuing: bool,
    /// As Chrome counts it.
    depth: u32,
    braces: u32,
}

struct Jumps<'a> {
    report: &'a mut Report,
    code: &'a Code,
    /// Of the innermost loop.
    first_continue: Option<TextRange>,
    is_too_deep: bool,
}

impl Jumps<'_> {
    fn block(&mut self, block: &Block, context: Context) {
        self.sequence(block, &block.statements, context);
    }

    /// Warns at the first place where Chrome gives up, and refuses what is past the specification's limit too.
    fn check_depth(&mut self, at: TextRange, Context { depth, braces, .. }: Context) {
        let start = TextRange::empty(at.start());
        if braces == MAX_NESTING + 1 {
            let message = format!("blocks cannot nest more than {MAX_NESTING} levels deep");
            self.report.add(Rule::Limit, start, message);
            self.report.merge_last();
        } else if depth > MAX_NESTING && !std::mem::replace(&mut self.is_too_deep, true) {
            let message =
                format!("Chrome refuses statements and `else if`s nested more than {MAX_NESTING} levels deep");
            self.report.add(Rule::Limit, start, message).severity = Severity::Warning;
        }
    }

    fn sequence(&mut self, block: &Block, statements: &[Stmt], context: Context) {
        let context = Context { depth: context.depth + 1, braces: context.braces + 1, ..context };
        self.check_depth(block.range, context);
        let reported = self.report.findings.len();
        statements.iter().for_each(|statement| self.statement(statement, context));
        let mut rest = statements.iter().skip_while(|statement| statement.behavior.contains(Behavior::NEXT));
        if let (Some(exit), Some(next), Some(last)) = (rest.next(), rest.next(), statements.last())
            && self.report.findings.len() == reported
        {
            let finding =
                self.report.add(Rule::UnreachableCode, next.range.cover(last.range), "this code is never reached");
            finding.see(exit.range, "control never gets past this");
        }
    }

    fn statement(&mut self, statement: &Stmt, context: Context) {
        let inner = Context { depth: context.depth + 1, ..context };
        self.check_depth(statement.range, Context { braces: 0, ..inner });
        let problem = match &statement.kind {
            StmtKind::Block(block) => return self.block(block, context),
            StmtKind::If { then, otherwise, .. } => {
                self.block(then, inner);
                return otherwise.iter().for_each(|otherwise| self.statement(otherwise, inner));
            }
            StmtKind::Switch { cases, .. } => {
                let context = Context { can_break: true, depth: inner.depth + 1, ..inner };
                return cases.iter().for_each(|case| self.block(&case.body, context));
            }
            StmtKind::Loop(repeat) => return self.repeat(statement, repeat, inner),
            StmtKind::Break if !context.can_break && context.in_continuing => {
                "leave a `continuing` block with `break if`, not `break`"
            }
            StmtKind::Break if !context.can_break => "`break` can only be in a loop or a `switch`",
            StmtKind::Continue if !context.can_continue && context.in_continuing => {
                "`continue` cannot be in a `continuing` block"
            }
            StmtKind::Continue if !context.can_continue => "`continue` can only be in a loop",
            StmtKind::Continue => {
                self.first_continue.get_or_insert(statement.range);
                return;
            }
            StmtKind::Return(_) if context.in_continuing => "`return` cannot be in a `continuing` block",
            StmtKind::BreakIf(_) => {
                "`break if` can only end a `continuing` block; elsewhere, write `if condition { break; }`"
            }
            _ => return,
        };
        self.report.add(Rule::ControlFlow, statement.range, problem);
    }

    fn repeat(&mut self, statement: &Stmt, repeat: &Loop, context: Context) {
        let (outer, reported) = (self.first_continue.take(), self.report.findings.len());
        self.block(&repeat.body, Context { can_break: true, can_continue: true, ..context });
        if let Some(continuing @ Stmt { kind: StmtKind::Block(block), .. }) = &repeat.continuing {
            if let Some(jump) = self.first_continue {
                self.check_bypass(jump, continuing);
            }
            let statements = match &block.statements[..] {
                [before @ .., Stmt { kind: StmtKind::BreakIf(_), .. }] => before,
                all => all,
            };
            let context = Context { can_break: false, can_continue: false, in_continuing: true, ..context };
            self.sequence(block, statements, Context { depth: context.depth + 1, ..context });
        }
        if statement.behavior.is_empty()
            && self.report.findings[reported..].iter().all(|finding| finding.rule != Rule::ControlFlow)
        {
            let header = TextRange::new(statement.range.start(), repeat.body.range.start());
            self.report
                .add(Rule::ControlFlow, header, "this loop never ends: it needs a `break` or a `return`")
                .naga_accepts();
        }
        self.first_continue = outer;
    }

    fn check_bypass(&mut self, jump: TextRange, continuing: &Stmt) {
        let skipped = TextRange::new(jump.end(), continuing.range.start());
        let bypassed =
            (continuing.exprs.start.0..continuing.exprs.end.0).map(|id| self.code[ExprId(id)]).find_map(|expr| {
                let ExprKind::Local(local) = expr.kind else { return None };
                skipped.contains_range(self.code[local].range).then_some((&self.code[local], expr.range))
            });
        if let Some((local, used)) = bypassed {
            let message = format!("this `continue` skips the declaration of `{}`, which `continuing` uses", local.name);
            self.report
                .add(Rule::ControlFlow, jump, message)
                .see(local.name_range, "declared here")
                .see(used, "used here")
                .naga_accepts();
        }
    }
}
