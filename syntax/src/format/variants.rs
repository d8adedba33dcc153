//! Versions of a text without its directives, which between them show every conditional branch.

use std::borrow::Cow;
use std::ops::Range;

use rowan::TextRange;
use rustc_hash::FxHashMap;

use crate::markup::directive_kind;
use crate::{Condition, DirectiveKind};

/// Branches that so many variants do not reach are left alone.
const MAX_VARIANTS: usize = 48;

pub(super) struct Variants<'a> {
    text: &'a str,
    directives: &'a [TextRange],
    /// In the order of the text.
    branches: Vec<Branch>,
    tests: usize,
}

struct Branch {
    body: Range<usize>,
    parent: Option<usize>,
    /// The branch before it in the same conditional.
    earlier: Option<usize>,
    /// Equal conditions share a number, so that they agree. The one that always holds is 0.
    test: usize,
    is_negated: bool,
    is_shown: bool,
}

impl<'a> Variants<'a> {
    pub fn new(text: &'a str, directives: &'a [TextRange]) -> Self {
        let mut tests = FxHashMap::from_iter([(Condition::Always, 0)]);
        let (mut branches, mut open) = (Vec::<Branch>::new(), Vec::<usize>::new());
        for &range in directives {
            let (earlier, condition) = match directive_kind(&text[range]) {
                DirectiveKind::If(_, condition) => (None, Some(condition)),
                DirectiveKind::Else(_, condition) => (open.pop(), Some(condition)),
                DirectiveKind::End(_) => (open.pop(), None),
                _ => continue,
            };
            if let Some(earlier) = earlier {
                branches[earlier].body.end = range.start().into();
            }
            let Some(condition) = condition else { continue };
            let is_negated = matches!(condition, Condition::Not(_));
            let fresh = tests.len();
            let test = *tests.entry(if is_negated { condition.negated() } else { condition }).or_insert(fresh);
            let (body, parent) = (range.end().into()..text.len(), open.last().copied());
            open.push(branches.len());
            branches.push(Branch { body, parent, earlier, test, is_negated, is_shown: false });
        }
        Self { text, directives, branches, tests: tests.len() }
    }

    /// Each has the offsets of the text.
    pub fn each(&mut self, mut visit: impl FnMut(&str)) {
        for round in 0..MAX_VARIANTS {
            let active = self.choose(|index| !self.branches[index].is_shown, true);
            let mut shows_more = round == 0;
            for (branch, &is_active) in self.branches.iter_mut().zip(&active) {
                shows_more |= is_active && !branch.is_shown;
                branch.is_shown |= is_active;
            }
            if shows_more {
                visit(&self.blanked(&active));
            }
            let Some(waiting) = self.branches.iter_mut().find(|branch| !branch.is_shown) else { return };
            // It contradicts the conditions around it.
            waiting.is_shown = !shows_more;
        }
    }

    /// Shows each branch that reaches into one of the sorted ranges with no others that can be avoided. The host may
    /// never set two flags together, as nothing in the text says.
    pub fn each_alone(&self, ranges: &[TextRange], mut visit: impl FnMut(&str)) {
        let reaches = |&index: &usize| {
            let body = &self.branches[index].body;
            let before = &ranges[..ranges.partition_point(|range| usize::from(range.start()) < body.end)];
            before.last().is_some_and(|range| usize::from(range.end()) > body.start)
        };
        for alone in (0..self.branches.len()).filter(reaches).take(MAX_VARIANTS) {
            visit(&self.blanked(&self.choose(|index| index == alone, false)));
        }
    }

    /// Which branches are active: as many as possible of those that are wanted, and the others if `rest` says so.
    fn choose(&self, is_wanted: impl Fn(usize) -> bool, rest: bool) -> Vec<bool> {
        let mut wishes: Vec<_> = (0..self.branches.len()).map(|index| is_wanted(index).then_some(true)).collect();
        for (index, branch) in self.branches.iter().enumerate().rev() {
            if wishes[index].is_some() {
                if let Some(parent) = branch.parent {
                    wishes[parent] = Some(true);
                }
                if let Some(earlier) = branch.earlier {
                    wishes[earlier].get_or_insert(false);
                }
            }
        }
        let mut values = vec![None; self.tests];
        values[0] = Some(true);
        self.decide(&mut values, |index| wishes[index]);
        self.decide(&mut values, |_| Some(rest))
    }

    /// Gives each test that is reached, and has no value yet, the one that makes its branch as `wish` says.
    fn decide(&self, values: &mut [Option<bool>], wish: impl Fn(usize) -> Option<bool>) -> Vec<bool> {
        let mut holds: Vec<Option<bool>> = Vec::with_capacity(self.branches.len());
        for (index, branch) in self.branches.iter().enumerate() {
            let is_reached = branch.parent.is_none_or(|parent| holds[parent] == Some(true))
                && branch.earlier.is_none_or(|earlier| holds[earlier] == Some(false));
            let value = &mut values[branch.test];
            if is_reached && value.is_none() {
                *value = wish(index).map(|wish| wish != branch.is_negated);
            }
            holds.push(value.filter(|_| is_reached).map(|value| value != branch.is_negated));
        }
        holds.into_iter().map(|holds| holds == Some(true)).collect()
    }

    fn blanked(&self, active: &[bool]) -> Cow<'a, str> {
        if self.directives.is_empty() {
            return self.text.into();
        }
        let is_outermost_inactive =
            |(branch, is_active): &(&Branch, &bool)| !**is_active && branch.parent.is_none_or(|parent| active[parent]);
        let inactive = self.branches.iter().zip(active).filter(is_outermost_inactive);
        let mut bytes = self.text.as_bytes().to_vec();
        for range in inactive.map(|(branch, _)| branch.body.clone()).chain(self.directives.iter().map(|&it| it.into()))
        {
            crate::blank_out(&mut bytes[range]);
        }
        String::from_utf8_lossy(&bytes).into_owned().into()
    }
}
