//! What the optimizer does to whole declarations. These ranges are in the source.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use shaderd_analysis::check::Signature;
use shaderd_analysis::types::{AddressSpace, Type};
use shaderd_analysis::{Item, ItemKind, Name};
use shaderd_syntax::{Edit, Fix, TextRange, TextSize};

use crate::program::Program;
use crate::splice::fix;
use crate::unit::Unit;

const LINE_BREAKS: [char; 7] = ['\n', '\u{B}', '\u{C}', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// The bindings that each entry point uses.
pub type Layouts = BTreeMap<Name, BTreeSet<Name>>;

/// Nothing if they are too many, since each may have to be written out.
pub fn layouts(program: &Program) -> Option<Layouts> {
    let mut allowed: usize = 250_000;
    let layout = |item| {
        let bindings = program.bindings(item);
        allowed = allowed.checked_sub(bindings.len())?;
        Some((program.name(item)?.clone(), bindings))
    };
    program.analysis.entry_points().map(layout).collect()
}

/// Turns each override that has been given a value into a constant.
pub fn specialize(program: &Program) -> Vec<Fix> {
    let constant = |item: Item| {
        let Signature::Override { typed, is_configured: true, .. } = program.signature(item) else { return None };
        let text = format!("const {} = {};", program.name(item)?, typed.constant()?);
        Some(fix("Specialize", [Edit::replace(program.analysis.syntax_of(item).0.range(), text)]))
    };
    program.analysis.items().filter_map(constant).collect()
}

/// Removes what neither an entry point nor the host needs, with its comment. A file without entry points keeps all.
pub fn remove_unused(program: &Program, layouts: &Layouts) -> Vec<Fix> {
    let (analysis, text) = (program.analysis, program.analysis.text());
    let bindings: BTreeSet<&Name> = layouts.values().flatten().collect();
    let is_root = |&item: &Item| {
        layouts.is_empty()
            || program.is_entry_point(item)
            || matches!(analysis.label(item).kind, ItemKind::Directive | ItemKind::Override)
            || program.name(item).is_some_and(|name| bindings.contains(name))
    };
    let used: FxHashSet<_> = analysis.used_by(analysis.items().filter(is_root)).collect();
    let removal = |item: Item| {
        let (node, gap) = analysis.syntax_of(item);
        // The comment that starts a file may be its licence.
        let gap = gap.map(|gap| gap.range()).filter(|gap| gap.start() > TextSize::default());
        let start = gap.map_or(node.range().start(), |gap| {
            let lines = &text[gap];
            let own = lines.rfind("\n\n").or(lines.find('\n')).filter(|&at| !lines[..at].contains("/*"));
            own.map_or(gap.end(), |at| gap.start() + TextSize::of(&lines[..=at]))
        });
        let after = &text[node.range().end().into()..];
        let has_comment = after.trim_start_matches([' ', '\t']).starts_with("//");
        let rest = has_comment.then(|| after.split(LINE_BREAKS).next()).flatten();
        Edit::replace(TextRange::new(start, node.range().end() + TextSize::of(rest.unwrap_or_default())), "")
    };
    // One fix, since they may name each other.
    let edits: Vec<Edit> = analysis.items().filter(|item| !used.contains(item)).map(removal).collect();
    if edits.is_empty() { Vec::new() } else { vec![fix("Remove unused declarations", edits)] }
}

/// Names each binding that an entry point has stopped using, so that an automatic layout still has it.
pub fn keep_layouts(program: &Program, layouts: &Layouts) -> Vec<Fix> {
    let mention = |name: &Name| match program.signature(program.analysis.resolve(name).item()?) {
        Signature::Variable(it) if matches!(it.ty, Type::BindingArray(_)) && it.space == AddressSpace::Handle => {
            Some(format!("\n_ = {name}[0];"))
        }
        Signature::Variable(it) if it.space == AddressSpace::Handle => Some(format!("\n_ = {name};")),
        _ => Some(format!("\n_ = &{name};")),
    };
    let restore = |item: Item| {
        let (unit, used) = (Unit::body(program, item)?, program.bindings(item));
        let lost: Vec<&Name> = layouts[program.name(item)?].difference(&used).collect();
        let block = unit.block.filter(|_| !lost.is_empty())?;
        let brace = unit.inside(block).map(TextRange::start).or(block.statements.first().map(|it| it.range.start()));
        let offset = brace.unwrap_or(block.range.end() - TextSize::of('}'));
        let mut edits = vec![Edit::insert(offset, lost.iter().filter_map(|name| mention(name)).collect::<String>())];
        for parameter in lost.iter().filter_map(|name| unit.local_at(name, offset)) {
            let (declared, name) = (&unit.code[parameter], unit.fresh(&unit.code[parameter].name));
            let places = unit.uses(parameter).iter().map(|&used| unit.range(used)).chain([declared.name_range]);
            edits.extend(places.map(|range| Edit::replace(range, name.as_str())));
        }
        Some(fix("Keep the layout", edits).shifted(unit.start))
    };
    program.analysis.entry_points().filter_map(restore).collect()
}
