//! WESL's `constants::NAME`, a number that the host supplies.

use std::collections::BTreeSet;

use shaderd_analysis::{Analysis, HOST_CONSTANTS, Name};
use shaderd_syntax::{FlagValue, TextRange, TextSize};

use crate::Documentation;
use crate::paths::{imports, qualifier_before, word_around};
use crate::words::spelt;

/// Those that `defines` gives a number, and those that the source mentions elsewhere than at `cursor`.
pub(crate) fn names(analysis: Analysis, cursor: TextSize) -> BTreeSet<Name> {
    let defines = analysis.options().defines.iter().flat_map(|flags| flags.iter());
    let mut names: BTreeSet<_> =
        defines.filter(|(_, value)| matches!(value, FlagValue::Int(_))).map(|(name, _)| name.clone()).collect();
    let starts = spelt(analysis, HOST_CONSTANTS).into_iter().filter(|it| it.starts_path());
    let in_code = starts.map(|it| word_around(analysis.text(), it.range.end() + TextSize::of("::")));
    let imported = imports(analysis).filter_map(|(start, import)| match &import.path[..] {
        [(package, _), (_, range)] if package == HOST_CONSTANTS => Some(*range + start),
        _ => None,
    });
    let others = in_code.chain(imported).filter(|range| !range.is_empty() && !range.contains_inclusive(cursor));
    names.extend(others.map(|range| analysis.text()[range].into()));
    names
}

/// Of the one whose name the cursor is in or next to, if nothing else has that name.
pub(crate) fn describe(analysis: Analysis, offset: TextSize) -> Option<(TextRange, Documentation)> {
    let range = Some(word_around(analysis.text(), offset)).filter(|range| !range.is_empty())?;
    let (mut path, word) = (qualifier_before(analysis.text(), range.start()), analysis.text()[range].into());
    match analysis.import_of(&word).filter(|_| path.is_empty()) {
        Some(imported) => path.extend_from_slice(imported),
        None => path.push(word),
    }
    let name = path.get(1).filter(|_| path.len() == 2 && path[0] == HOST_CONSTANTS)?;
    let value = analysis.options().defines.as_ref().and_then(|flags| flags.get(name));
    let (value, note) = match value {
        Some(FlagValue::Int(number)) => (format!(" = {number}"), "This value is from `defines`."),
        _ => (String::new(), "To check the shader with a value, give it one in `defines`."),
    };
    let notes = vec![format!("A number that the host supplies. {note}")];
    Some((range, Documentation { notes, ..Documentation::of(format!("const {}{value}", path.join("::"))) }))
}
