//! GLSL that naga takes without a word, and gives another meaning. It is mended or refused.

use std::mem::take;

use naga::valid::{GlobalUse, ModuleInfo};
use naga::{AddressSpace, Block, Module, Span, Statement, TypeInner};
use pp_rs::token::{Punct::*, Token};
use rustc_hash::FxHashSet;

use super::THROUGH_SPIRV;
use super::code::{mark, nested, up_to, word};
use crate::explain::Fault;

fn fault(token: &Token, problem: &str, advice: &str) -> Fault {
    Fault::new(format!("{problem}\n{advice}, or {THROUGH_SPIRV}"), Span::new(token.location.start, token.location.end))
}

/// In naga's `do` loop, a `continue` skips the condition.
pub(super) fn mend_loops(module: &mut Module, tokens: &[Token]) -> Result<(), Fault> {
    let keywords: Vec<_> = tokens.iter().filter(|token| word(token) == Some("do")).collect();
    module.functions.iter_mut().try_for_each(|(_, function)| mend(&mut function.body, &keywords))
}

fn mend(block: &mut Block, keywords: &[&Token]) -> Result<(), Fault> {
    for (statement, span) in block.span_iter_mut() {
        match statement {
            Statement::Block(inner) => mend(inner, keywords)?,
            Statement::If { accept, reject, .. } => {
                [accept, reject].into_iter().try_for_each(|it| mend(it, keywords))?
            }
            Statement::Switch { cases, .. } => cases.iter_mut().try_for_each(|case| mend(&mut case.body, keywords))?,
            Statement::Loop { body, continuing, break_if } => {
                mend(body, keywords)?;
                let Some(last) = body.iter().rposition(continues) else { continue };
                // No other loop has a statement after the one that is its body.
                if let [.., Statement::If { condition, .. }] = body[last + 1..] {
                    *break_if = Some(condition);
                    body.cull(body.len() - 1..);
                    for (index, (statement, span)) in take(body).span_into_iter().enumerate() {
                        if index <= last { &mut *body } else { &mut *continuing }.push(statement, span);
                    }
                } else if let Some(start) = span.and_then(|span| span.to_range()).map(|range| range.start)
                    && let Some(keyword) = keywords.iter().find(|it| it.location.start as usize == start)
                {
                    return Err(fault(keyword, "it would drop the condition of this loop", "write a `while` loop"));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Whether it can go on with the loop around it.
fn continues(statement: &Statement) -> bool {
    match statement {
        Statement::Continue => true,
        Statement::Block(block) => block.iter().any(continues),
        Statement::If { accept, reject, .. } => accept.iter().chain(reject).any(continues),
        Statement::Switch { cases, .. } => cases.iter().flat_map(|case| &case.body).any(continues),
        _ => false,
    }
}

/// naga reads `a[2][3]` as `a[3][2]`, and so it does the `a` of `float b[2], a[3]`.
pub(super) fn swapped_lengths(module: &Module) -> Option<Fault> {
    let array =
        |ty| if let TypeInner::Array { base, size, .. } = module.types[ty].inner { Some((base, size)) } else { None };
    let is_uneven =
        |&ty: &_| array(ty).is_some_and(|(base, outer)| array(base).is_some_and(|(_, inner)| inner != outer));
    let ty = module.types.iter().map(|(ty, _)| ty).find(is_uneven)?;
    let advice = "give each array one dimension and a declaration of its own";
    let reason = format!("it would mix up the lengths of these arrays\n{advice}, or {THROUGH_SPIRV}");
    Some(Fault::new(reason, module.types.get_span(ty)))
}

pub(super) fn find(module: &Module, info: &ModuleInfo, tokens: &[Token]) -> Option<Fault> {
    let effects = Effects::of(module, info);
    lost_initializer(module, tokens).or_else(|| {
        (0..tokens.len())
            .map(|at| &tokens[at..])
            .find_map(|it| effects.unconditional(it).or_else(|| effects.repeated(it)))
    })
}

fn lost_initializer(module: &Module, tokens: &[Token]) -> Option<Fault> {
    let globals = module.global_variables.iter().map(|(_, global)| global);
    let unset: FxHashSet<_> = globals
        .filter(|it| it.space == AddressSpace::Private && it.init.is_none())
        .flat_map(|it| it.name.as_deref())
        .collect();
    let outermost: Vec<_> = nested(tokens)
        .filter(|&(depth, token)| depth == 0 && !matches!(mark(token), Some(LeftBracket | RightBracket)))
        .collect();
    outermost.array_windows().find_map(|&[(_, declared), (_, next)]| {
        let name = word(declared).filter(|name| mark(next) == Some(Equal) && unset.contains(name))?;
        let problem = format!("it would drop the initializer of `{name}`, which it cannot evaluate");
        Some(fault(declared, &problem, "assign the value at the start of `main`"))
    })
}

/// The names of the functions that have effects.
#[derive(Default)]
struct Effects<'a> {
    any: FxHashSet<&'a str>,
    /// With the index of each `out` or `inout` parameter.
    outputs: FxHashSet<(&'a str, usize)>,
}

impl<'a> Effects<'a> {
    fn of(module: &'a Module, info: &ModuleInfo) -> Self {
        let mut effects = Self::default();
        for (handle, function) in module.functions.iter() {
            let (name, uses) = (function.name.as_deref().unwrap_or_default(), &info[handle]);
            let is_output =
                |&index: &usize| matches!(module.types[function.arguments[index].ty].inner, TypeInner::Pointer { .. });
            let outputs: Vec<_> = (0..function.arguments.len()).filter(is_output).collect();
            let writes = module.global_variables.iter().any(|(global, _)| uses[global].contains(GlobalUse::WRITE));
            if writes || uses.may_kill || !outputs.is_empty() {
                effects.any.insert(name);
            }
            effects.outputs.extend(outputs.into_iter().map(|index| (name, index)));
        }
        effects
    }

    fn first<'t>(&self, tokens: &'t [Token]) -> Option<&'t Token> {
        let is_effect = |&at: &usize| {
            let is_called = || tokens.get(at + 1).and_then(mark) == Some(LeftParen);
            matches!(mark(&tokens[at]), Some(Increment | Decrement | Equal))
                || is_compound_assignment(&tokens[at])
                || word(&tokens[at]).is_some_and(|name| self.any.contains(name) && is_called())
        };
        (0..tokens.len()).find(is_effect).map(|at| &tokens[at])
    }

    /// naga evaluates both sides of `&&` and `||`.
    fn unconditional(&self, tokens: &[Token]) -> Option<Fault> {
        let ends = [LogicalAnd, LogicalXor, LogicalOr, Question, Colon, Comma, Semicolon];
        let (operator, ends) = match mark(&tokens[0])? {
            LogicalAnd => ("&&", &ends[..]),
            LogicalOr => ("||", &ends[2..]),
            _ => return None,
        };
        let problem = format!("it would run this even where the left side of `{operator}` decides");
        Some(fault(self.first(up_to(&tokens[1..], ends))?, &problem, "write an `if`"))
    }

    /// naga evaluates the target of `+=` twice, and so it does the argument of an `out` parameter.
    fn repeated(&self, tokens: &[Token]) -> Option<Fault> {
        let effect = match (word(&tokens[0]), mark(&tokens[0])) {
            (Some(name), _) if self.any.contains(name) && tokens.get(1).and_then(mark) == Some(LeftParen) => {
                let mut list = up_to(&tokens[2..], &[]);
                let arguments = std::iter::from_fn(|| {
                    let argument = Some(up_to(list, &[Comma])).filter(|it| !it.is_empty())?;
                    list = list.get(argument.len() + 1..).unwrap_or_default();
                    Some(argument)
                });
                let mut outputs = arguments.enumerate().filter(|&(index, _)| self.outputs.contains(&(name, index)));
                outputs.find_map(|(_, argument)| self.first(argument))?
            }
            (_, Some(LeftBracket)) => {
                let is_access =
                    |it: &Token| word(it).is_some() || matches!(mark(it), Some(Dot | LeftBracket | RightBracket));
                let (_, after) = nested(tokens).find(|&(depth, token)| depth == 0 && !is_access(token))?;
                self.first(up_to(&tokens[1..], &[])).filter(|_| is_compound_assignment(after))?
            }
            _ => return None,
        };
        Some(fault(effect, "it would run this twice", "put the index in a variable first"))
    }
}

fn is_compound_assignment(token: &Token) -> bool {
    let arithmetic = [AddAssign, SubAssign, MulAssign, DivAssign, ModAssign];
    let bitwise = [LeftShiftAssign, RightShiftAssign, AndAssign, XorAssign, OrAssign];
    mark(token).is_some_and(|mark| arithmetic.contains(&mark) || bitwise.contains(&mark))
}
