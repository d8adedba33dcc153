//! A function that views a `buffer` parameter needs that many bytes of every buffer that is passed to it.

use super::{Callee, Function, Root};
use crate::builtins::Builtin;
use crate::check::{Phase, view_end};
use crate::finding::Report;
use crate::hir::{ExprId, ExprKind};
use crate::types::Count;
use crate::{Rule, Type, Value};

/// Returns the bytes that the function needs behind those of its parameters that it views.
pub fn analyze(function: &Function, report: &mut Report) -> Vec<(usize, i128)> {
    let mut needs = Vec::new();
    for id in function.code.expr_ids() {
        let ExprKind::Call(callee, arguments) = function.code[id].kind else { continue };
        let arguments = &function.code[arguments];
        for (position, pointer, place) in function.pointer_arguments(arguments) {
            let Type::Buffer(size) = function.stored(pointer) else { continue };
            let needed = match function.callee(callee) {
                Callee::Builtin(Builtin::BufferView | Builtin::BufferArrayView) => {
                    let [offset, size] = [1, 2].map(|index| constant(function, *arguments.get(index)?));
                    view_end(function.stored(id), offset, size)
                }
                Callee::Function(item, summary) => {
                    let Some(&(_, needed)) = summary.views.iter().find(|view| view.0 == position) else { continue };
                    if let Count::Fixed(bytes) = size
                        && needed > bytes.into()
                    {
                        let name = item.name(function.db);
                        let message = format!("`{name}` views {needed} bytes of this buffer, which has only {bytes}");
                        report.add(Rule::InvalidArgument, function.code[pointer].range, message);
                    }
                    needed
                }
                _ => continue,
            };
            if let (Root::Local(parameter), Count::Runtime) = (place.root, size) {
                needs.push((parameter.index(), needed));
            }
        }
    }
    needs.sort_unstable_by(|a, b| b.cmp(a));
    needs.dedup_by_key(|&mut (parameter, _)| parameter);
    needs
}

fn constant(function: &Function, id: ExprId) -> Option<i128> {
    function.checked[id].value.as_ref().filter(|_| function.checked[id].phase == Phase::Const).map(Value::as_int)
}
