//! Locals that got their type from their value, as in `var sum = 0;`, where the code around them wants another.
//!
//! Each use is then an error, though the mistake is one. Checking the body again with the other type tells if it is.

use shaderd_syntax::{Edit, Fix};

use super::{Checker, Usage};
use crate::Type;
use crate::finding::Finding;
use crate::hir::{BindingKind, Block, ExprId, ExprKind, LocalId, UnaryOp};
use crate::types::Scalar;

/// A type that a local might have been meant to have.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Guess {
    pub local: LocalId,
    pub ty: Type,
    /// Whether it is the best repair even for a single error.
    is_likely: bool,
}

impl Checker<'_> {
    /// Notes that an error would go away if a checked expression were made of `scalar`.
    pub(super) fn guess(&mut self, id: ExprId, scalar: Option<Scalar>) {
        const MAX_GUESSES: usize = 4;
        let local = match self.code[id].kind {
            ExprKind::Local(local) => local,
            ExprKind::Paren(inner) | ExprKind::Unary(UnaryOp::AddressOf, inner) => return self.guess(inner, scalar),
            _ => return,
        };
        let (declared, Some(scalar)) = (&self.code[local], scalar.map(Scalar::concrete)) else { return };
        self.blames_parameter |= declared.kind == BindingKind::Parameter && self[id].ty.scalar() != Some(scalar);
        let Some(initializer) = declared.initializer else { return };
        let (written, ty) = (self[initializer].ty, self.locals[local.index()].ty.with_scalar(scalar));
        let is_inferred = declared.kind != BindingKind::Const && !declared.has_type;
        // An integer that is only read in a float's place is more likely to lack a conversion.
        let is_likely = written.converts_to(ty) && (scalar.is_integer() || self[id].usage.contains(Usage::WRITE));
        let guess = Guess { local, ty, is_likely };
        let is_new = ty != self.locals[local.index()].ty && !self.guesses.contains(&guess);
        if is_inferred && is_new && self.guesses.len() < MAX_GUESSES {
            self.guesses.push(guess);
        }
    }

    /// Makes one finding of all those that a guess explains.
    pub(super) fn try_guesses(&mut self, body: &Block) {
        const MAX_FINDINGS: usize = 100;
        if self.report.findings.len() > MAX_FINDINGS {
            return;
        }
        for guess in std::mem::take(&mut self.guesses) {
            let mut trial = Checker::new(self.db, self.report.item, self.code, self.function);
            trial.assumed = Some(guess);
            trial.body(body);
            let is_in = |findings: &[Finding], finding: &Finding| findings.iter().any(|it| it.span == finding.span);
            let (before, after) = (&mut self.report.findings, &trial.report.findings);
            let explained = before.iter().filter(|it| !is_in(after, it)).count();
            if explained > usize::from(!guess.is_likely) && after.iter().all(|it| is_in(before, it)) {
                let explained: Vec<_> = before.extract_if(.., |it| !is_in(after, it)).collect();
                self.report_guess(guess, explained);
            }
        }
    }

    fn report_guess(&mut self, Guess { local, ty, .. }: Guess, mut explained: Vec<Finding>) {
        let (declared, default) = (&self.code[local], self.locals[local.index()].ty);
        let (name, initializer) = (&declared.name, declared.initializer);
        let fix = match initializer.filter(|&id| !self[id].ty.converts_to(ty)) {
            Some(initializer) => self.conversion(initializer, ty),
            None => {
                let edit = Edit::insert(declared.name_range.end(), format!(": {ty}"));
                Some(Fix::new(format!("Declare `{name}` as `{ty}`"), [edit]))
            }
        };
        let first = self.report.findings.push_mut(explained.remove(0));
        first.message.truncate(first.message.find('\n').unwrap_or(usize::MAX));
        first.note(format!("`{name}` is `{default}`, like its initial value, but is used as `{ty}`")).fix(fix);
        first.see(declared.name_range, "declared here");
        first.related.extend(explained.into_iter().map(|other| (other.span, "also here".into())));
    }
}
