//! The checked code of one declaration, with the links upwards that transformations follow.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;
use shaderd_analysis::Item;
use shaderd_analysis::check::{Checked, Phase};
use shaderd_analysis::hir::{Binding, Block, Code, ExprId, ExprKind, LocalId, Loop, Stmt, StmtKind};
use shaderd_analysis::known::{Facts, Trust};
use shaderd_syntax::{TextRange, TextSize};

use crate::effects::Memory;
use crate::flags::{Steadiness, Typing};
use crate::names::Names;
use crate::program::Program;

/// A head or a body. All its ranges are relative to `start`.
pub struct Unit<'a> {
    pub program: &'a Program<'a>,
    pub item: Item,
    pub code: &'a Code,
    pub checked: &'a Checked,
    pub block: Option<&'a Block>,
    pub start: TextSize,
    /// The source from `start` on.
    pub text: &'a str,
    /// Every statement, each before those inside it.
    pub sites: Vec<Site<'a>>,
    pub names: RefCell<Option<Names>>,
    pub locals_by_name: FxHashMap<&'a str, Vec<LocalId>>,
    /// Where each statement or call that may write to some memory starts, in order.
    pub writers: OnceCell<FxHashMap<Memory, Vec<TextSize>>>,
    /// The expressions that wait for an override's value, in order.
    pub overridden: Vec<ExprId>,
    /// The holes and macros, in order.
    hidden: Vec<ExprId>,
    steadiness: Steadiness,
    facts: OnceCell<Facts>,
    parents: Vec<Option<ExprId>>,
    owners: Vec<Option<usize>>,
    uses: Vec<Vec<ExprId>>,
}

/// A statement in its place.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub statement: &'a Stmt,
    /// Its block and its index there. A part of a `for`, an `else` and a `continuing` have none.
    pub place: Option<(&'a Block, usize)>,
    outer: Option<usize>,
}

impl<'a> Site<'a> {
    pub fn next(self) -> Option<&'a Stmt> {
        self.place.and_then(|(block, index)| block.statements.get(index + 1))
    }

    pub fn previous(self) -> Option<&'a Stmt> {
        self.place.and_then(|(block, index)| block.statements.get(index.checked_sub(1)?))
    }

    pub fn as_loop(self) -> Option<&'a Loop> {
        if let StmtKind::Loop(repeat) = &self.statement.kind { Some(repeat) } else { None }
    }

    pub fn as_declaration(self) -> Option<(LocalId, &'a Binding)> {
        if let StmtKind::Declare(Some(local), binding) = &self.statement.kind { Some((*local, binding)) } else { None }
    }
}

impl<'a> Unit<'a> {
    pub fn head(program: &'a Program<'a>, item: Item) -> Option<Self> {
        let (head, checked) = program.analysis.head(item);
        Self::new(program, item, &head.code, &checked.checked, None)
    }

    pub fn body(program: &'a Program<'a>, item: Item) -> Option<Self> {
        let (body, checked) = program.analysis.body(item)?;
        Self::new(program, item, &body.code, checked, Some(&body.block))
    }

    /// Nothing for code that cannot be read.
    fn new(
        program: &'a Program<'a>,
        item: Item,
        code: &'a Code,
        checked: &'a Checked,
        block: Option<&'a Block>,
    ) -> Option<Self> {
        let analysis = program.analysis;
        if !analysis.is_legible(item) {
            return None;
        }
        let (start, count) = (analysis.start_of(item), code.exprs.len());
        let mut unit = Self {
            program,
            item,
            code,
            checked,
            block,
            start,
            text: &analysis.text_of(analysis.source_of(item))[start.into()..],
            sites: Vec::new(),
            names: RefCell::default(),
            writers: OnceCell::new(),
            overridden: code.expr_ids().filter(|&id| checked[id].phase == Phase::Override).collect(),
            hidden: Vec::new(),
            steadiness: Steadiness::default(),
            facts: OnceCell::new(),
            locals_by_name: FxHashMap::default(),
            parents: vec![None; count],
            owners: vec![None; count],
            uses: vec![Vec::new(); code.locals.len()],
        };
        for id in code.expr_ids() {
            code.operands(id).for_each(|operand| unit.parents[operand.index()] = Some(id));
            match code[id].kind {
                ExprKind::Local(local) => unit.uses[local.index()].push(id),
                ExprKind::Global(global, _) if analysis.hides_code(item, &code[global]) => unit.hidden.push(id),
                _ => {}
            }
        }
        code.local_ids().for_each(|local| unit.locals_by_name.entry(&code[local].name).or_default().push(local));
        if let Some(block) = block {
            unit.add_block(block, None);
        }
        let mut typings: Vec<Typing> = (0..code.locals.len()).map(Typing::Parameter).collect();
        for (local, binding) in unit.sites.iter().filter_map(|site| site.as_declaration()) {
            typings[local.index()] = Typing::Declared { ty: binding.ty };
        }
        unit.steadiness = program.steadiness(item, code, checked, &typings);
        Some(unit)
    }

    fn add_block(&mut self, block: &'a Block, outer: Option<usize>) {
        for (index, statement) in block.statements.iter().enumerate() {
            self.add(Site { statement, place: Some((block, index)), outer });
        }
    }

    fn add(&mut self, site: Site<'a>) {
        let (outer, exprs) = (Some(self.sites.len()), &site.statement.exprs);
        self.sites.push(site);
        self.owners[exprs.start.index()..exprs.end.index()].fill(outer);
        let part = |statement| Site { statement, place: None, outer };
        match &site.statement.kind {
            StmtKind::Block(block) => self.add_block(block, outer),
            StmtKind::If { then, otherwise, .. } => {
                self.add_block(then, outer);
                otherwise.iter().for_each(|otherwise| self.add(part(otherwise)));
            }
            StmtKind::Switch { cases, .. } => cases.iter().for_each(|case| self.add_block(&case.body, outer)),
            StmtKind::Loop(repeat) => {
                let is_early = |it: &&Stmt| it.range.start() < repeat.body.range.start();
                repeat.init.iter().chain(repeat.continuing.iter().filter(is_early)).for_each(|it| self.add(part(it)));
                self.add_block(&repeat.body, outer);
                repeat.continuing.iter().filter(|it| !is_early(it)).for_each(|it| self.add(part(it)));
            }
            _ => {}
        }
    }

    /// What holds whatever the host does.
    pub fn facts(&self) -> &Facts {
        self.facts.get_or_init(|| self.program.analysis.facts_within(self.item, Trust::Constants, self.program.steps))
    }

    /// See [`crate::flags`].
    pub fn is_steady(&self, id: ExprId) -> bool {
        self.steadiness.exprs[id.index()]
    }

    pub fn has_steady_type(&self, local: LocalId) -> bool {
        self.steadiness.locals[local.index()]
    }

    /// Whether there is a hole or a macro in a range.
    pub fn hides_code(&self, range: TextRange) -> bool {
        self.hidden.iter().any(|&id| range.contains_range(self.range(id)))
    }

    pub fn range(&self, id: ExprId) -> TextRange {
        self.code[id].range
    }

    pub fn source(&self, id: ExprId) -> &'a str {
        &self.text[self.range(id)]
    }

    pub fn parent(&self, id: ExprId) -> Option<ExprId> {
        self.parents[id.index()]
    }

    /// From the inside out, without the expression itself.
    pub fn ancestors(&self, id: ExprId) -> impl Iterator<Item = ExprId> {
        std::iter::successors(self.parent(id), |&inner| self.parent(inner))
    }

    pub fn outermost(&self, id: ExprId) -> ExprId {
        self.ancestors(id).last().unwrap_or(id)
    }

    /// The innermost statement that holds an expression.
    pub fn owner(&self, id: ExprId) -> Option<Site<'a>> {
        self.owners[id.index()].map(|index| self.sites[index])
    }

    /// A statement and those around it, from the inside out.
    pub fn around(&self, site: Site<'a>) -> impl Iterator<Item = Site<'a>> {
        std::iter::successors(Some(site), |inner| inner.outer.map(|index| self.sites[index]))
    }

    pub fn sites_within(&self, range: TextRange) -> impl Iterator<Item = Site<'a>> {
        let first = self.sites.partition_point(|site| site.statement.range.start() < range.start());
        let starting = self.sites[first..].iter().take_while(move |site| site.statement.range.start() < range.end());
        starting.copied().filter(move |site| range.contains_range(site.statement.range))
    }

    /// In the order of the text.
    pub fn uses(&self, local: LocalId) -> &[ExprId] {
        &self.uses[local.index()]
    }

    /// Nothing if a hole or a macro may name it too.
    pub fn all_uses(&self, local: LocalId) -> Option<&[ExprId]> {
        (!self.hides_code(self.code[local].scope)).then(|| self.uses(local))
    }

    /// The user's function that an expression calls, and the arguments.
    pub fn call(&self, id: ExprId) -> Option<(Item, &'a [ExprId])> {
        let ExprKind::Call(callee, arguments) = self.code[id].kind else { return None };
        let function = self.code.definition(callee)?.item()?;
        self.program.analysis.body(function).map(|_| (function, &self.code[arguments]))
    }

    /// Whether an expression is a whole call statement.
    pub fn is_statement(&self, id: ExprId) -> bool {
        self.owner(id).is_some_and(|site| site.statement.kind == StmtKind::Call(id))
    }
}
