//! The checked code of a declaration, with its place in the text.

use shaderd_analysis::check::{Checked, FunctionSignature, Signature, Typed};
use shaderd_analysis::hir::{Binding, Block, Code, Declaration, ExprId, Stmt, StmtKind};
use shaderd_analysis::{Analysis, Item};
use shaderd_syntax::{Node, TextRange, TextSize};

/// The head or the body of an item.
#[derive(Clone, Copy)]
pub(crate) struct Unit<'a> {
    pub analysis: Analysis<'a>,
    pub item: Item,
    pub code: &'a Code,
    pub checked: &'a Checked,
    /// For a body.
    pub block: Option<&'a Block>,
    /// What the code's ranges are relative to.
    pub start: TextSize,
}

impl<'a> Unit<'a> {
    pub fn head(analysis: Analysis<'a>, item: Item) -> Self {
        Self { start: analysis.start_of(item), ..Self::unplaced(analysis, item) }
    }

    /// The head, with ranges that stay relative to its declaration, as a query needs them.
    pub fn unplaced(analysis: Analysis<'a>, item: Item) -> Self {
        let (head, checked) = analysis.head(item);
        Self { analysis, item, code: &head.code, checked: &checked.checked, block: None, start: 0.into() }
    }

    pub fn body(analysis: Analysis<'a>, item: Item) -> Option<Self> {
        Self::head(analysis, item).and_body().nth(1)
    }

    pub fn all(analysis: Analysis<'a>, item: Item) -> impl Iterator<Item = Self> {
        Self::head(analysis, item).and_body()
    }

    /// This head, and then any body.
    pub fn and_body(self) -> impl Iterator<Item = Self> {
        let body = self.analysis.body(self.item);
        let body = body.map(|(body, checked)| Self { code: &body.code, checked, block: Some(&body.block), ..self });
        [self].into_iter().chain(body)
    }

    pub fn at(analysis: Analysis<'a>, item: Item, offset: TextSize) -> Self {
        Self::head(analysis, item).or_body_at(offset)
    }

    /// The body if `offset` is in it or past it, else this head.
    pub fn or_body_at(self, offset: TextSize) -> Self {
        let has_begun = |body: &Self| body.block.is_some_and(|block| body.start + block.range.start() <= offset);
        self.and_body().find(has_begun).unwrap_or(self)
    }

    pub fn range(self, id: ExprId) -> TextRange {
        self.code[id].range + self.start
    }

    pub fn text(self, id: ExprId) -> &'a str {
        &self.analysis.text_of(self.analysis.source_of(self.item))[self.range(id)]
    }

    /// The innermost expression that holds `range`.
    pub fn expr_around(self, range: TextRange) -> Option<ExprId> {
        self.code.expr_ids().find(|&id| self.range(id).contains_range(range))
    }

    pub fn expr_of(self, node: Node) -> Option<ExprId> {
        self.code.expr_ids().find(|&id| self.range(id) == node.range())
    }

    /// Whether an expression has this type and value under any flags that the settings leave open.
    pub fn is_steady(self, id: ExprId) -> bool {
        let typed = &self.checked[id];
        let agrees = |it: &Typed| it.ty.is_unknown() || (it.ty, &it.value) == (typed.ty, &typed.value);
        self.versions(id).all(|(_, it)| it.is_some_and(agrees))
    }

    /// An expression under the other flags that bear on it, with nothing where they split it.
    pub fn versions(self, id: ExprId) -> impl Iterator<Item = (Item, Option<&'a Typed>)> {
        let (range, is_open) = (self.range(id), self.analysis.options().defines.is_none());
        let others = is_open.then(|| self.analysis.variations(self.item, self.code[id].range));
        others.into_iter().flatten().map(move |item| {
            let other = Self::at(self.analysis, item, range.start());
            (item, other.code.expr_ids().find(|&it| other.range(it) == range).map(|it| &other.checked[it]))
        })
    }

    pub fn typed(self, node: Node) -> Option<&'a Typed> {
        Some(&self.checked[self.expr_of(node)?])
    }

    pub fn function(self) -> Option<&'a FunctionSignature> {
        if let Signature::Function(function) = &self.analysis.head(self.item).1.signature {
            Some(function)
        } else {
            None
        }
    }

    /// The `const`, `override`, `let` and `var` declarations, in no particular order.
    pub fn bindings(self) -> impl Iterator<Item = &'a Binding> {
        let own = match &self.analysis.head(self.item).0.declaration {
            Declaration::Binding(binding) => Some(binding),
            _ => None,
        };
        own.into_iter().chain(self.statements().filter_map(|statement| match &statement.kind {
            StmtKind::Declare(_, binding) => Some(binding),
            _ => None,
        }))
    }

    /// Every statement at any depth, in no particular order.
    pub fn statements(self) -> impl Iterator<Item = &'a Stmt> {
        self.block.into_iter().flat_map(Block::walk)
    }
}
