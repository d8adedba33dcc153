//! Short names, and no blank space or comments.

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_analysis::hir::ExprKind;
use shaderd_analysis::{Item, ItemKind};
use shaderd_syntax::{Edit, Fix, TextSize, tokens};

use crate::names::is_available;
use crate::program::Program;
use crate::splice::fix;

/// `a` to `Z`, then `aa` and so on.
fn short_names() -> impl Iterator<Item = String> {
    const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    let name = |number: usize| {
        let digits = std::iter::successors(Some(number), |rest| (rest / LETTERS.len()).checked_sub(1));
        digits.map(|rest| char::from(LETTERS[rest % LETTERS.len()])).collect::<String>()
    };
    (0..).map(name).filter(|name| is_available(name))
}

/// Renames all but what the host or another file may name: entry points, overrides, bindings and members.
pub fn rename(program: &Program) -> Fix {
    let analysis = program.analysis;
    let is_library = analysis.entry_points().next().is_none();
    let is_public = |&item: &Item| {
        is_library
            || program.is_entry_point(item)
            || program.is_binding(item)
            || analysis.label(item).kind == ItemKind::Override
    };
    let (public, private): (Vec<Item>, _) =
        analysis.items().filter(|&it| program.name(it).is_some()).partition(is_public);
    let kept: FxHashSet<&str> = public.iter().filter_map(|&item| Some(program.name(item)?.as_str())).collect();
    let unused_names = || short_names().filter(|name| !kept.contains(name.as_str()));
    let renamed: FxHashMap<Item, String> = private.into_iter().zip(unused_names()).collect();
    let mut edits = Vec::new();
    for item in analysis.items() {
        let start = analysis.start_of(item);
        let mut edit = |range, name: &String| edits.push(Edit::replace(range + start, name));
        if let Some(name) = renamed.get(&item) {
            edit(analysis.head(item).0.name_range, name);
        }
        for code in program.analysis.codes(item) {
            let mentioned: FxHashSet<_> =
                code.globals.iter().filter_map(|it| renamed.get(&it.definition.item()?)).collect();
            let locals: Vec<_> = unused_names().filter(|it| !mentioned.contains(it)).take(code.locals.len()).collect();
            code.locals.iter().zip(&locals).for_each(|(local, name)| edit(local.name_range, name));
            for id in code.expr_ids() {
                let name = match code[id].kind {
                    ExprKind::Local(local) => Some(&locals[local.index()]),
                    _ => code.definition(id).and_then(|it| renamed.get(&it.item()?)),
                };
                if let (Some(name), Some((_, range))) = (name, code.word(id)) {
                    edit(range, name);
                }
            }
        }
    }
    fix("Shorten the names", edits)
}

/// The tokens, with a space only between two that would otherwise be read as another.
pub fn squeeze(text: &str) -> String {
    let (mut squeezed, mut last) = (String::new(), "");
    for token in tokens(text).map(|(_, range)| &text[range]) {
        let pair = [last, token].concat();
        if !last.is_empty() && tokens(&pair).next().is_none_or(|(_, first)| first.end() != TextSize::of(last)) {
            squeezed.push(' ');
        }
        squeezed += token;
        last = token;
    }
    squeezed + "\n"
}
