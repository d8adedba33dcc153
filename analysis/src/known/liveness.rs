//! The locals that are never read, and the assignments whose values never are, by component and by member.

use std::mem::replace;

use shaderd_syntax::TextRange;
use smallvec::SmallVec;

use super::expressions::{index_step, member_step};
use super::is_sound;
use super::memory::Step;
use crate::check::{Checked, Part, Role, check_body};
use crate::hir::{Behavior, BindingKind, Body, Code, ExprId, ExprKind, LocalId, Loop, Stmt, StmtKind};
use crate::inputs::Db;
use crate::{Item, Type, lower};

/// A variable has a cell for each component and member, up to this many. An array or a matrix is one cell.
const MAX_CELLS: u32 = u64::BITS;
/// So is a structure of more bytes than this.
const MAX_SIZE: u64 = 1024;
/// Each branch copies a word for each variable, so later ones than this are not followed.
const MAX_VARIABLES: usize = 512;

/// How one body uses its locals, as its conditional code stands in that item. It is empty if the function has errors.
#[derive(Debug, Default)]
pub struct Locals {
    /// Parameters among them.
    pub unused: Vec<(LocalId, Unused)>,
    /// The assignments, increments and initialized `var`s of which no part is ever read, with their statements' ranges.
    pub dead_stores: Vec<(LocalId, TextRange)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unused {
    NeverNamed,
    /// A `var` that is only assigned to.
    NeverRead,
}

impl Locals {
    pub(crate) fn of(db: &dyn Db, item: Item) -> Self {
        let Some(body) = lower::body_of(db, item).filter(|_| is_sound(db, item)) else { return Self::default() };
        Self::of_sound(body, check_body(db, item))
    }

    pub(crate) fn of_sound(body: &Body, checked: &Checked) -> Self {
        let code = &body.code;
        let mut uses = vec![Uses::default(); code.locals.len()];
        for expr in &code.exprs {
            if let ExprKind::Local(local) = expr.kind {
                uses[local.index()].names += 1;
            }
        }
        let mut count = 0;
        for local in code.local_ids().filter(|&local| code[local].kind == BindingKind::Var).take(MAX_VARIABLES) {
            uses[local.index()].slot = Some(count);
            count += 1;
        }
        let mut dead_stores = Vec::new();
        if count > 0 {
            for statement in body.block.walk() {
                match &statement.kind {
                    &StmtKind::Assign { target, .. } | &StmtKind::Increment(target, _) => {
                        if let ExprKind::Local(local) = code[base_of(code, target)].kind {
                            uses[local.index()].writes += u32::from(code[local].kind == BindingKind::Var);
                        }
                    }
                    // What a named pointer leads to may be read at any time.
                    &StmtKind::Declare(Some(pointer), ref binding)
                        if matches!(checked[pointer].ty, Type::Pointer(_) | Type::Unknown) =>
                    {
                        if let Some(ExprKind::Local(local)) = binding.initializer.map(|it| code[code.root_of(it)].kind)
                        {
                            uses[local.index()].slot = None;
                        }
                    }
                    _ => {}
                }
            }
            let none = Live::from_elem(0, count);
            let (at_break, at_continue, dead) = (none.clone(), none.clone(), Some(Vec::new()));
            let mut walk = Walk { code, checked, uses: &uses, live: none, at_break, at_continue, dead };
            walk.sequence(&body.block.statements);
            dead_stores = walk.dead.unwrap_or_default();
            dead_stores.sort_by_key(|(_, range)| range.start());
        }
        let unused = code.local_ids().filter_map(|local| match uses[local.index()] {
            Uses { names: 0, .. } => Some((local, Unused::NeverNamed)),
            Uses { names, writes, .. } => (names == writes).then_some((local, Unused::NeverRead)),
        });
        Self { unused: unused.collect(), dead_stores }
    }
}

#[derive(Clone, Copy, Default)]
struct Uses {
    names: u32,
    writes: u32,
    /// Its place in [`Live`], if it is followed.
    slot: Option<usize>,
}

/// For each variable, the cells that may yet be read.
type Live = SmallVec<[u64; 8]>;

/// Goes through a body backwards.
struct Walk<'a> {
    code: &'a Code,
    checked: &'a Checked,
    uses: &'a [Uses],
    live: Live,
    at_break: Live,
    at_continue: Live,
    /// `None` during a first pass over a loop.
    dead: Option<Vec<(LocalId, TextRange)>>,
}

/// Some cells of a variable.
#[derive(Clone, Copy)]
struct Cells {
    local: LocalId,
    slot: usize,
    mask: u64,
    /// Whether the reference covers all of each, and is known to be just these.
    is_precise: bool,
}

fn base_of(code: &Code, mut id: ExprId) -> ExprId {
    while let ExprKind::Paren(base) | ExprKind::Index(base, _) | ExprKind::Member(base, _) = code[id].kind {
        id = base;
    }
    id
}

fn cell_count(ty: Type) -> u32 {
    match ty {
        Type::Vector(size, _) => size.into(),
        Type::Struct(structure) if ty.layout().size <= MAX_SIZE => {
            structure.get().members.iter().map(|member| cell_count(member.ty)).sum()
        }
        _ => 1,
    }
}

fn union(live: &mut Live, other: &Live) {
    live.iter_mut().zip(other).for_each(|(cells, more)| *cells |= more);
}

impl Walk<'_> {
    fn whole(&self, local: LocalId) -> Option<Cells> {
        Some(Cells { local, slot: self.uses[local.index()].slot?, mask: u64::MAX, is_precise: true })
    }

    fn cells(&self, id: ExprId) -> Option<Cells> {
        let (base, step) = match self.code[id].kind {
            ExprKind::Local(local) => {
                let count = cell_count(self.checked[local].ty).clamp(1, MAX_CELLS);
                return Some(Cells { mask: u64::MAX >> (MAX_CELLS - count), ..self.whole(local)? });
            }
            ExprKind::Paren(inner) => return self.cells(inner),
            ExprKind::Member(base, _) => (base, None),
            ExprKind::Index(base, index) => (base, Some(index)),
            _ => return None,
        };
        let (cells, ty) = (self.cells(base)?, self.checked[base].ty);
        let step = step.map_or_else(
            || member_step(self.code, self.checked, id),
            // A named constant may be changed.
            |index| {
                let is_literal = matches!(self.code[index].kind, ExprKind::Literal(..));
                index_step(ty, self.checked[index].value.as_ref().filter(|_| is_literal).map(|it| it.as_int() as usize))
            },
        );
        let is_swizzled = matches!(self.checked[base].role, Role::Reference(view) if view.part != Part::Whole);
        let mask = match (ty, step) {
            _ if !cells.is_precise || is_swizzled || cells.mask.count_ones() != cell_count(ty) => None,
            (Type::Vector(..), Step::Part(index)) => Some(1 << index),
            (Type::Vector(..), Step::Swizzle(indices)) => Some(indices.iter().fold(0, |mask, index| mask | 1 << index)),
            (Type::Struct(structure), Step::Part(index)) if ty.layout().size <= MAX_SIZE => {
                let before: u32 = structure.get().members[..index].iter().map(|member| cell_count(member.ty)).sum();
                Some(u64::MAX >> (MAX_CELLS - cell_count(ty.part(index)).max(1)) << before)
            }
            _ => None,
        };
        Some(mask.map_or(Cells { is_precise: false, ..cells }, |mask| Cells {
            mask: mask << cells.mask.trailing_zeros(),
            ..cells
        }))
    }

    fn read(&mut self, id: ExprId) {
        match self.code[id].kind {
            ExprKind::Local(_) | ExprKind::Paren(_) | ExprKind::Index(..) | ExprKind::Member(..)
                if let Some(cells) = self.cells(id) =>
            {
                self.live[cells.slot] |= cells.mask;
                self.read_indices(id);
            }
            _ => self.code.operands(id).for_each(|operand| self.read(operand)),
        }
    }

    fn read_indices(&mut self, mut id: ExprId) {
        while let kind @ (ExprKind::Paren(base) | ExprKind::Index(base, _) | ExprKind::Member(base, _)) =
            self.code[id].kind
        {
            if let ExprKind::Index(_, index) = kind {
                self.read(index);
            }
            id = base;
        }
    }

    fn write(&mut self, cells: Cells, statement: Option<&Stmt>) {
        if let Some((dead, statement)) =
            self.dead.as_mut().zip(statement).filter(|_| self.live[cells.slot] & cells.mask == 0)
        {
            dead.push((cells.local, statement.range));
        }
        if cells.is_precise {
            self.live[cells.slot] &= !cells.mask;
        }
    }

    fn assign(&mut self, statement: &Stmt, target: ExprId, reads_target: bool) {
        let cells = self.cells(target);
        if let Some(cells) = cells {
            self.write(cells, Some(statement));
        }
        if reads_target || cells.is_none() { self.read(target) } else { self.read_indices(target) }
    }

    fn sequence(&mut self, statements: &[Stmt]) {
        let reached = statements
            .iter()
            .position(|it| !it.behavior.contains(Behavior::NEXT))
            .map_or(statements.len(), |last| last + 1);
        statements[..reached].iter().rev().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Stmt) {
        match &statement.kind {
            StmtKind::Block(block) => self.sequence(&block.statements),
            StmtKind::Declare(local, binding) => {
                if let Some(cells) = local.and_then(|local| self.whole(local)) {
                    self.write(cells, binding.initializer.map(|_| statement));
                }
                if let Some(value) = binding.initializer {
                    self.read(value);
                }
            }
            &StmtKind::Assign { target, operator, value } => {
                self.assign(statement, target, operator.is_some());
                self.read(value);
            }
            &StmtKind::Increment(target, _) => self.assign(statement, target, true),
            &StmtKind::Ignore(value) | &StmtKind::Call(value) => self.read(value),
            StmtKind::If { condition, then, otherwise } => {
                let after = self.live.clone();
                self.sequence(&then.statements);
                let taken = replace(&mut self.live, after);
                otherwise.iter().for_each(|otherwise| self.statement(otherwise));
                union(&mut self.live, &taken);
                self.read(*condition);
            }
            StmtKind::Switch { selector, cases } => {
                let outer = replace(&mut self.at_break, self.live.clone());
                let mut before = Live::from_elem(0, self.live.len());
                for case in cases {
                    self.live.clone_from(&self.at_break);
                    self.sequence(&case.body.statements);
                    union(&mut before, &self.live);
                }
                (self.live, self.at_break) = (before, outer);
                self.read(*selector);
            }
            StmtKind::Loop(repeat) => self.repeat(repeat),
            StmtKind::Break => self.live.clone_from(&self.at_break),
            &StmtKind::BreakIf(condition) => {
                union(&mut self.live, &self.at_break);
                self.read(condition);
            }
            StmtKind::Continue => self.live.clone_from(&self.at_continue),
            StmtKind::Return(value) => {
                self.live.fill(0);
                value.iter().for_each(|&value| self.read(value));
            }
            StmtKind::Discard | StmtKind::ConstAssert(_) => {}
        }
    }

    /// One pass finds all that is live at the start of an iteration, and a second judges the stores by that.
    fn repeat(&mut self, repeat: &Loop) {
        let outer = (replace(&mut self.at_break, self.live.clone()), self.at_continue.clone());
        self.live.fill(0);
        let dead = self.dead.take();
        self.iteration(repeat);
        self.dead = dead;
        if self.dead.is_some() {
            self.iteration(repeat);
        }
        (self.at_break, self.at_continue) = outer;
        repeat.init.iter().for_each(|init| self.statement(init));
    }

    fn iteration(&mut self, repeat: &Loop) {
        repeat.continuing.iter().for_each(|continuing| self.statement(continuing));
        self.at_continue.clone_from(&self.live);
        self.sequence(&repeat.body.statements);
        if let Some(condition) = repeat.condition {
            union(&mut self.live, &self.at_break);
            self.read(condition);
        }
    }
}
