//! The `@diagnostic` attributes around code, which must still hold where it is moved to.

use std::cmp::Reverse;

use shaderd_analysis::Word;
use shaderd_analysis::vocabulary::{FilterRule, FilterSeverity};
use shaderd_syntax::TextRange;

use crate::unit::Unit;

impl Unit<'_> {
    /// For each rule, the innermost filter that covers a range of the body.
    pub fn filters_at(&self, range: TextRange) -> Vec<(FilterRule, FilterSeverity)> {
        let mut around: Vec<_> = self.code.filters.iter().filter(|it| it.range.contains_range(range)).collect();
        around.sort_by_key(|it| Reverse(it.range.len()));
        let all = self.program.analysis.head(self.item).0.code.filters.iter().chain(around);
        let innermost = |&rule| Some((rule, all.clone().rfind(|it| it.rule == rule)?.severity));
        FilterRule::ALL.iter().filter_map(innermost).collect()
    }
}
