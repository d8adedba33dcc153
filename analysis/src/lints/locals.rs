//! Unused parameters and locals, and assignments that are never read.

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_syntax::{Edit, Fix, TextRange, TextSize};

use super::{Linter, is_excused};
use crate::check::Phase;
use crate::hir::{BindingKind, ExprId, LocalId, Stmt, StmtKind};
use crate::known::{Locals, Unused};
use crate::{Name, Rule};

impl Linter<'_> {
    pub(super) fn locals(&mut self) {
        let (code, Locals { unused, dead_stores }) = (self.code, Locals::of_sound(self.body, self.checked));
        for &(local, how) in unused.iter().filter(|&&(local, _)| !is_excused(&code[local].name)) {
            match (code[local].kind, how) {
                (BindingKind::Parameter, _) => self.unused_parameter(local),
                (_, Unused::NeverNamed) => {
                    let (name, edit) =
                        (&code[local].name, self.without_store(code[local].range, code[local].initializer));
                    let finding = self.report.add(
                        Rule::UnusedVariable,
                        code[local].name_range,
                        format!("`{name}` is never used"),
                    );
                    finding.fix(Fix::new(format!("Remove `{name}`"), [edit]));
                }
                (_, Unused::NeverRead) => {
                    let message = format!("`{}` is assigned to, but never read", code[local].name);
                    self.report.add(Rule::UnusedVariable, code[local].name_range, message);
                }
            }
        }
        if !dead_stores.is_empty() {
            let reported: FxHashSet<LocalId> = unused.iter().map(|&(local, _)| local).collect();
            let statements: FxHashMap<TextRange, &Stmt> = self.body.block.walk().map(|it| (it.range, it)).collect();
            let news =
                dead_stores.iter().filter(|&&(local, _)| !reported.contains(&local) && !is_excused(&code[local].name));
            news.for_each(|&(local, range)| self.dead_store(local, statements[&range]));
        }
    }

    fn unused_parameter(&mut self, local: LocalId) {
        // An empty function is a stub.
        if self.body.block.statements.is_empty() {
            return;
        }
        let (code, (name, range)) = (self.code, (&self.code[local].name, self.code[local].name_range));
        let renamed = Name::from(format!("_{name}"));
        let mut names = code.locals.iter().map(|it| &it.name).chain(code.globals.iter().map(|it| &it.name));
        let is_free = names.all(|it| *it != renamed)
            && self.item.decl(self.db).variants(self.db).as_ref().is_none_or(|it| !it.text.contains(&*renamed));
        let fix = is_free.then(|| Fix::new(format!("Rename to `{renamed}`"), [Edit::insert(range.start(), "_")]));
        self.report.add(Rule::UnusedParameter, range, format!("the parameter `{name}` is never used")).fix(fix);
    }

    fn dead_store(&mut self, local: LocalId, statement: &Stmt) {
        let (code, name) = (self.code, &self.code[local].name);
        let removal = |this: &Self, target: ExprId, value| {
            this.is_dispensable(target)
                .then(|| Fix::new("Remove the assignment", [this.without_store(statement.range, value)]))
        };
        let (range, what, fix) = match &statement.kind {
            &StmtKind::Assign { target, value, .. } => {
                (code[target].range, "assigned to", removal(self, target, Some(value)))
            }
            &StmtKind::Increment(target, _) => (code[target].range, "assigned to", removal(self, target, None)),
            // A constant only gives the variable its type, or a value to fall back on.
            StmtKind::Declare(_, binding)
                if let Some(value) = binding.initializer.filter(|&it| self.checked[it].phase == Phase::Runtime) =>
            {
                let typed_until = binding.ty.map(|ty| code[ty].range.end()).filter(|_| self.is_dispensable(value));
                let edit = |start: TextSize| Edit::replace(TextRange::new(start, code[value].range.end()), "");
                (
                    code[value].range,
                    "that initializes",
                    typed_until.map(|start| Fix::new("Remove the initial value", [edit(start)])),
                )
            }
            _ => return,
        };
        let is_whole = matches!(statement.kind, StmtKind::Declare(..)) || range.len() == TextSize::of(name.as_str());
        let part = if is_whole { "" } else { "this part of " };
        self.report
            .add(Rule::UnusedAssignment, range, format!("the value {what} {part}`{name}` is never read"))
            .fix(fix);
    }
}
