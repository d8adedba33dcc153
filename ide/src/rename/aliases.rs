//! The names that imports give with `as`.

use rustc_hash::FxHashSet;
use shaderd_analysis::{Analysis, Definition, Location};
use shaderd_syntax::{Import, SyntaxKind as K, TextSize};

use super::{Refusal, check_spelling};
use crate::Access;
use crate::alias::Alias;
use crate::occurrence::occurrence_at;
use crate::paths::imports;
use crate::references::Found;
use crate::words::{Macro, Word, spelt};

/// Several modules may give one item the same alias, and others may take it from them.
pub(super) fn keep_one_alias(analysis: Analysis, found: &mut Vec<Found>, old: &str) -> Result<(), Refusal> {
    let declarations = found.iter().filter(|it| it.occurrence.access == Access::Declaration);
    let declaring: FxHashSet<_> = declarations.map(|it| it.module.source()).collect();
    if declaring.len() > 1 {
        if found.iter().any(|it| !declaring.contains(&it.module.source())) {
            return Err(format!(
                "Several modules declare the alias `{old}`, and rename cannot tell which one the others use."
            ));
        }
        found.retain(|it| it.module.source() == analysis.source());
    }
    Ok(())
}

pub(super) fn rename_alias(
    analysis: Analysis,
    Alias { name: old, mentions }: Alias,
    new: &str,
) -> Result<Vec<Location>, Refusal> {
    if new == old {
        return Ok(Vec::new());
    }
    check_spelling(new)?;
    let is_other = |(start, import): (TextSize, &Import)| {
        let alias = import.alias.as_ref().map(|(_, range)| (*range + start, Access::Declaration));
        *import.name() == old && alias.is_none_or(|alias| !mentions.contains(&alias))
    };
    let is_item =
        |id: &Word| id.is_bare() && id.after != K::Colon && occurrence_at(analysis, id.range.start()).is_none();
    if imports(analysis).any(is_other) || spelt(analysis, &old).iter().any(is_item) {
        return Err(format!("`{old}` also stands for something else, which rename cannot change."));
    }
    // naga_oil puts an import's path in place of any word with its name.
    let is_taken = imports(analysis).any(|(_, it)| it.name() == new || it.path[0].0 == new)
        || spelt(analysis, new).iter().any(|it| it.is_bare() || it.starts_path())
        || Macro::known_in(analysis).iter().any(|it| it.name == new);
    match analysis.resolve(&new.into()) {
        Definition::Predeclared(_) => Err(format!("`{new}` is predeclared, and this would hide it.")),
        Definition::Unresolved | Definition::Unknown if !is_taken => {
            Ok(mentions.into_iter().map(|(range, _)| Location { source: analysis.source(), range }).collect())
        }
        _ => Err(format!("`{new}` is already in use in this file.")),
    }
}
