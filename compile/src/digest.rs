//! Rewrites a linked module into a form with the same meaning that asks less of naga.
//!
//! Every constant and override expression becomes its value, in the type that it is used as. Assertions, diagnostic
//! filters, `requires` and what the entry points do not use are left out.

mod polyfills;

use rustc_hash::FxHashSet;
use shaderd_analysis::check::{Checked, Phase, Role, Signature, Typed};
use shaderd_analysis::hir::{BindingKind, Code, Declaration, ExprId, ExprKind};
use shaderd_analysis::{Analysis, Constant, Item, ItemKind, MAX_SOURCE_BYTES, Type};
use shaderd_syntax::ast::{self, AstNode};
use shaderd_syntax::{Node, SyntaxKind, TextRange, TextSize};

pub(crate) type Edits = Vec<(TextRange, String)>;

/// Nothing if the values would make the text too large.
pub(crate) fn digest(analysis: Analysis, entry_points: &[Item]) -> Option<Edits> {
    let mut digester = Digester { edits: unused(analysis, entry_points), size: 0 };
    for item in analysis.items() {
        let (node, (head, checked), start) = (analysis.syntax_of(item).0, analysis.head(item), analysis.start_of(item));
        digester.edits.extend(needless(node).map(|range| (range, String::new())));
        match &checked.signature {
            Signature::Const(typed) if !is_kept(typed) => digester.edits.push((node.range(), String::new())),
            Signature::Override { typed, .. } if typed.value.is_some() => {
                digester.edits.push((node.range(), String::new()))
            }
            _ => digester.fold(&head.code, &checked.checked, start)?,
        }
        if let Declaration::Enable(extensions) = &head.declaration {
            // naga has subgroups, but refuses to be told so.
            let others = extensions.iter().map(|(extension, _)| format!("enable {extension};"));
            digester.edits.push((node.range(), others.filter(|it| it != "enable subgroups;").collect()));
        }
        if let Some((body, checked)) = analysis.body(item) {
            digester.fold(&body.code, checked, start)?;
            polyfills::calls(&body.code, checked, start, &mut digester.edits);
            polyfills::swizzle_assignments(node, &body.code, checked, &mut digester.edits);
        }
    }
    Some(digester.edits)
}

/// Removes what none of these entry points uses, unless there are none.
pub(crate) fn unused(analysis: Analysis, entry_points: &[Item]) -> Edits {
    let used: FxHashSet<_> = analysis.used_by(entry_points.iter().copied()).collect();
    let is_unused =
        |item: &Item| !used.is_empty() && !used.contains(item) && analysis.label(*item).kind != ItemKind::Directive;
    let removal = |item| {
        let (node, gap) = analysis.syntax_of(item);
        (gap.map_or(node.range(), |gap| gap.range().cover(node.range())), String::new())
    };
    analysis.items().filter(is_unused).map(removal).collect()
}

/// Makes the value that the user gave each override its default.
pub(crate) fn given_overrides(analysis: Analysis) -> Edits {
    let edit = |item| {
        let (head, checked) = analysis.head(item);
        let (Declaration::Binding(binding), Signature::Override { typed, is_configured: true, .. }) =
            (&head.declaration, &checked.signature)
        else {
            return None;
        };
        let (value, range) = (typed.constant()?, |id: ExprId| head.code[id].range + analysis.start_of(item));
        let added = || Some((TextRange::empty(range(binding.ty?).end()), format!(" = {value}")));
        binding.initializer.map(|id| (range(id), value.to_string())).or_else(added)
    };
    analysis.items().filter_map(edit).collect()
}

fn needless(declaration: Node) -> impl Iterator<Item = TextRange> {
    let nodes = [declaration].into_iter().chain(declaration.descendants().filter_map(|element| element.into_node()));
    let is_needless = |node: &Node| {
        matches!(node.kind(), SyntaxKind::ConstAssert | SyntaxKind::Requires | SyntaxKind::DiagnosticDirective)
            || ast::Attribute::cast(*node)
                .and_then(ast::Attribute::word)
                .is_some_and(|word| word.text() == "diagnostic")
    };
    nodes.filter(is_needless).map(Node::range)
}

/// Whether a `const` stays, so that a table is written once. The results of `frexp` and `modf` have no constructor.
fn is_kept(typed: &Typed) -> bool {
    let is_table = matches!(typed.ty, Type::Array(_) | Type::Struct(_));
    typed.value.is_none() || is_table && !typed.ty.is_abstract() && !typed.ty.to_string().contains("__")
}

struct Digester {
    edits: Edits,
    size: usize,
}

impl Digester {
    fn fold(&mut self, code: &Code, checked: &Checked, start: TextSize) -> Option<()> {
        let dropped = code.local_ids().filter(|&id| code[id].kind == BindingKind::Const && !is_kept(&checked[id]));
        self.edits.extend(dropped.map(|id| (code[id].range + start, String::new())));
        let mut is_replaced = vec![false; code.exprs.len()];
        for id in code.expr_ids().rev() {
            let typed = &checked[id];
            let is_name = matches!(code[id].kind, ExprKind::Global(..) | ExprKind::Local(_));
            if !is_replaced[id.index()]
                && typed.role == Role::Value
                && typed.phase != Phase::Runtime
                && !(is_name && is_kept(typed))
                && let Some(value) = typed.used_value()
            {
                let text = Constant { ty: typed.used_type(), value: &value }.to_string();
                self.size = Some(self.size + text.len()).filter(|&size| size <= MAX_SOURCE_BYTES)?;
                // It may follow a keyword, or a sign.
                let text = if text.starts_with('-') { format!("({text})") } else { format!(" {text}") };
                self.edits.push((code[id].range + start, text));
                is_replaced[id.index()] = true;
            }
            let is_gone = is_replaced[id.index()];
            code.operands(id).for_each(|operand| is_replaced[operand.index()] = is_gone);
        }
        Some(())
    }
}
