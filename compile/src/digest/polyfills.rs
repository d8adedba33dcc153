//! Other ways to say what naga has no words for.

use rustc_hash::FxHashMap;
use shaderd_analysis::builtins::Builtin;
use shaderd_analysis::check::{Checked, Part, Role};
use shaderd_analysis::hir::{Code, ExprId, ExprKind};
use shaderd_analysis::{Definition, Type};
use shaderd_syntax::ast::{self, AstNode};
use shaderd_syntax::{Node, TextRange, TextSize};

use super::Edits;

pub(super) fn calls(code: &Code, checked: &Checked, start: TextSize, edits: &mut Edits) {
    for expr in &code.exprs {
        let ExprKind::Call(callee, arguments) = expr.kind else { continue };
        let Some(builtin) = code.definition(callee).and_then(Definition::builtin) else { continue };
        match (builtin, &code[arguments]) {
            // Only the first active invocation has none before it.
            (Builtin::SubgroupElect, _) => edits.push((expr.range + start, "(subgroupExclusiveAdd(1u) == 0u)".into())),
            (Builtin::QuadBroadcast | Builtin::SubgroupBroadcast | Builtin::SubgroupShuffle, &[_, id])
                if checked[id].used_type() != Type::U32 =>
            {
                let range = code[id].range + start;
                edits.extend([
                    (TextRange::empty(range.start()), "u32(".into()),
                    (TextRange::empty(range.end()), ")".into()),
                ]);
            }
            _ => {}
        }
    }
}

/// `v.xy = e;` becomes a block that assigns each component, and still evaluates `v` and `e` once, in that order.
pub(super) fn swizzle_assignments(function: Node, code: &Code, checked: &Checked, edits: &mut Edits) {
    let start = function.range().start();
    let is_swizzle =
        |id: ExprId| matches!(checked[id].role, Role::Reference(view) if matches!(view.part, Part::Swizzle(_)));
    let swizzles: FxHashMap<_, _> =
        code.expr_ids().filter(|&id| is_swizzle(id)).map(|id| (code[id].range + start, id)).collect();
    if swizzles.is_empty() {
        return;
    }
    let text = function.to_string();
    let fresh = |stem: &str| {
        (0..).map(|number| format!("{stem}{number}")).find(|name| !text.contains(name)).unwrap_or_default()
    };
    let (place, value) = (fresh("place"), fresh("value"));
    let rewrite = |statement: ast::Assignment| {
        let ((Some(left), Some(right)), whole) = (statement.sides(), statement.node().range()) else { return None };
        let target = *swizzles.get(&left.node().range())?;
        let (Role::Reference(view), Type::Vector(size, _)) = (checked[target].role, checked[target].ty) else {
            return None;
        };
        let Part::Swizzle(bits) = view.part else { return None };
        let letters: String = (0..size).map(|index| COMPONENTS[usize::from(bits >> (2 * index) & 3)]).collect();
        let vector = std::iter::successors(Some(target), |&id| code.operands(id).next()).find(|&id| !is_swizzle(id))?;
        let address = if checked[vector].role == Role::Value { "" } else { "&" };
        let operator = statement.operator()?.text().strip_suffix('=')?;
        let old = if operator.is_empty() { String::new() } else { format!("(*{place}).{letters} {operator} ") };
        let stores = letters.chars().zip(COMPONENTS).map(|(to, from)| format!(" (*{place}).{to} = {value}.{from};"));
        let (vector, right) = (code[vector].range + start, right.node().range());
        Some([
            (TextRange::new(whole.start(), vector.start()), format!("{{ let {place} = {address}(")),
            (TextRange::new(vector.end(), right.start()), format!("); let {value} = {old}(")),
            (TextRange::new(right.end(), whole.end()), format!(");{} }}", stores.collect::<String>())),
        ])
    };
    // The header of a `for` cannot hold a block.
    let blocks = function.descendants().filter_map(|element| ast::Block::cast(element.into_node()?));
    let assignments = blocks.flat_map(|block| block.node().children()).filter_map(ast::Assignment::cast);
    edits.extend(assignments.filter_map(rewrite).flatten());
}

const COMPONENTS: [char; 4] = ['x', 'y', 'z', 'w'];
