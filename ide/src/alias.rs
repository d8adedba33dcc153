//! The name that an import gives a module, as in `import a::b as c`. It is known only in that source.

use shaderd_analysis::{Analysis, Link, Name};
use shaderd_syntax::{TextRange, TextSize};

use crate::Access;
use crate::paths::{imports, module_of, names, word_around};
use crate::words::{Word, spelt};

pub(crate) struct Alias {
    pub name: Name,
    /// In the order of the text.
    pub mentions: Vec<(TextRange, Access)>,
}

impl Alias {
    /// The one that the cursor is in or next to, and its range there.
    pub fn at(analysis: Analysis, offset: TextSize) -> Option<(Self, TextRange)> {
        let word = &analysis.text()[word_around(analysis.text(), offset)];
        let declarations = imports(analysis).filter_map(|(start, import)| {
            let (_, range) = import.alias.as_ref().filter(|(name, _)| name == word)?;
            analysis.imported(&names(&import.path)).is_empty().then_some((*range + start, Access::Declaration))
        });
        let mut mentions = Some(Vec::from_iter(declarations)).filter(|it| !it.is_empty())?;
        // naga_oil lets an import start from an earlier one.
        let chained = imports(analysis).filter(|(_, import)| {
            let is_found = analysis.links().module(&names(module_of(analysis, import))) != &Link::Missing;
            import.path.len() > 1 && import.path[0].0 == word && import.name() != word && !is_found
        });
        mentions.extend(chained.map(|(start, import)| (import.path[0].1 + start, Access::Read)));
        mentions.extend(spelt(analysis, word).into_iter().filter(Word::starts_path).map(|it| (it.range, Access::Read)));
        mentions.sort_by_key(|(range, _)| range.start());
        mentions.dedup();
        let &(range, _) = mentions.iter().find(|(range, _)| range.contains_inclusive(offset))?;
        Some((Self { name: word.into(), mentions }, range))
    }
}
