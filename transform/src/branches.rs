//! Edits of a declaration with conditional branches: one is made only if each choice of them asks for the same.

use shaderd_analysis::known::Variant;
use shaderd_syntax::{Directive, DirectiveKind, Edit, Fix, Style, TextRange, TextSize};

use crate::splice::fix;

/// A place at the very edge of a branch is outside it.
pub fn is_active(variant: &Variant, range: TextRange) -> bool {
    let is_edge = |branch: &TextRange| range.is_empty() && [branch.start(), branch.end()].contains(&range.start());
    !variant.inactive.iter().any(|branch| branch.contains_range(range) && !is_edge(branch))
}

/// The one edit that is, in the code that each variant keeps, just what that variant asks for.
pub fn agreed(asked: &[(&Variant, Option<&Fix>)]) -> Option<Fix> {
    let fixes = || asked.iter().filter_map(|&(_, fix)| fix);
    let mut all = fix(&fixes().next()?.title, fixes().flat_map(|fix| fix.edits.iter().cloned()));
    all.edits.dedup();
    let suits = |&(variant, own): &(&Variant, Option<&Fix>)| {
        all.edits.iter().filter(|edit| is_active(variant, edit.range)).eq(own.iter().flat_map(|own| &own.edits))
    };
    let is_apart = all.edits.windows(2).all(|pair| pair[0].range.end() <= pair[1].range.start());
    (is_apart && asked.iter().all(suits)).then_some(all)
}

/// Whether an edit takes only whole conditions, and leaves each `@if` with what it is attached to.
pub fn respects_directives(edit: &Edit, directives: &[Directive], text: &str) -> bool {
    use DirectiveKind::{Else, End, If};
    let mut depth = 0;
    for Directive { range, kind } in directives {
        if let If(Style::Attribute, _) | Else(Style::Attribute, _) = kind {
            let attached = TextSize::of(text) - TextSize::of(text[range.end().into()..].trim_start());
            if TextRange::new(range.start(), attached).contains_inclusive(edit.range.start()) {
                return false;
            }
        }
        let is_inside = edit.range.start() < range.end() && range.start() < edit.range.end();
        match kind {
            _ if !is_inside => {}
            If(Style::Attribute, _) | Else(Style::Attribute, _) | End(Style::Attribute) => {}
            If(..) => depth += 1,
            Else(..) if depth > 0 => {}
            End(_) if depth > 0 => depth -= 1,
            _ => return false,
        }
    }
    depth == 0
}
