//! Conditional code. Each declaration is checked under a few configurations that cover its branches, and an error counts
//! only if no other choice of flags keeps the code active and removes it.

mod judge;
mod solve;
mod suspects;
mod variant;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use judge::{exact_configurations, is_plain, verdict};
use shaderd_syntax::{Condition, FlagValue, TextRange};
pub(crate) use solve::Choice;
pub(crate) use suspects::variations;
pub(crate) use variant::{body_part, head_part, parts, variant_of};

use crate::inputs::Db;
use crate::intern::Interned;
use crate::names::roots;
use crate::{Decl, Name, Source};

pub type Flags = BTreeMap<Name, FlagValue>;

/// Those that are set, in order.
pub(crate) type SetFlags = Arc<[(Name, FlagValue)]>;

/// Code that is there only while `condition` holds. That includes the conditions of the branches around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    pub range: TextRange,
    pub condition: Condition,
}

/// Everything outside a declaration's text that decides what it means. Plain WGSL has just the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Configuration {
    /// `None` if none is set.
    flags: Option<Interned<SetFlags>>,
    /// Whether the flags are the user's, so that their values can stand in the code.
    is_exact: bool,
    /// The source whose scope has the names that a pasted source lacks.
    pub(crate) root: Option<Source>,
}

impl Configuration {
    pub(crate) fn new(
        flags: impl IntoIterator<Item = (Name, FlagValue)>,
        is_exact: bool,
        root: Option<Source>,
    ) -> Self {
        let flags: Vec<_> = flags.into_iter().filter(|&(_, value)| value != FlagValue::UNSET).collect();
        Self {
            is_exact: is_exact && !flags.is_empty(),
            flags: (!flags.is_empty()).then(|| Interned::new(flags.into())),
            root,
        }
    }

    /// Those that are set.
    pub fn flags(self) -> impl Iterator<Item = (Name, FlagValue)> {
        self.flags.into_iter().flat_map(|flags| flags.get().to_vec())
    }

    pub fn value(self, flag: &str) -> FlagValue {
        let Some(flags) = self.flags.map(Interned::get) else { return FlagValue::UNSET };
        flags.binary_search_by(|(name, _)| name.as_str().cmp(flag)).map_or(FlagValue::UNSET, |index| flags[index].1)
    }

    /// The value that the user gave a flag.
    pub(crate) fn given(self, flag: &str) -> Option<FlagValue> {
        Some(self.value(flag)).filter(|&value| self.is_exact && value != FlagValue::UNSET)
    }

    pub fn satisfies(self, condition: &Condition) -> bool {
        // Unless the flags are the user's, arithmetic on them is a flag of its own, so that both branches are checked.
        match self.is_exact {
            true => condition.calculate(&|flag| Some(self.value(flag))) == Some(true),
            false => condition.evaluate(&|flag| Some(self.value(flag))) == Ok(true),
        }
    }

    /// Without what a declaration cannot tell apart.
    pub(crate) fn restricted(self, reach: &Reach) -> Self {
        let root = self.root.filter(|_| reach.uses_root);
        if reach.has_any_flag {
            return Self { root, ..self };
        }
        let set = reach.flags.iter().map(|flag| (flag, self.value(flag))).filter(|it| it.1 != FlagValue::UNSET);
        Self::new(set.map(|(flag, value)| (flag.clone(), value)), self.is_exact, root)
    }
}

/// What a declaration depends on, in any branch and at any distance. [`crate::order::plan`] works it out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    /// In order.
    pub flags: Vec<Name>,
    /// Whether they are too many to list, so that each counts.
    pub has_any_flag: bool,
    pub uses_root: bool,
    /// If it may be part of a cycle, the declaration that reports that.
    pub cycle: Option<Decl>,
    /// Whether it ends a chain so long that queries do not follow it.
    pub is_cut_off: bool,
    /// Whether it is the declaration that reports that.
    pub is_too_deep: bool,
}

impl Reach {
    pub(crate) fn is_plain(&self) -> bool {
        self.flags.is_empty() && !self.has_any_flag && !self.uses_root
    }

    pub(crate) fn add_flags(&mut self, flags: &[Name]) {
        const MAX_LISTED: usize = 256;
        for flag in flags {
            if self.has_any_flag || self.flags.len() > MAX_LISTED {
                (self.flags, self.has_any_flag) = (Vec::new(), true);
                return;
            } else if let Err(position) = self.flags.binary_search(flag) {
                self.flags.insert(position, flag.clone());
            }
        }
    }

    pub(crate) fn absorb(&mut self, used: &Self) {
        self.has_any_flag |= used.has_any_flag;
        self.uses_root |= used.uses_root;
        self.add_flags(&used.flags);
    }
}

/// The configurations that differ from one in a single suspect, or in the root, and in which `active` still holds.
fn neighbours(
    db: &dyn Db,
    decl: Decl,
    from: Configuration,
    active: &Condition,
    suspects: Vec<Condition>,
) -> impl Iterator<Item = Configuration> {
    let flips = suspects.into_iter().filter_map(move |suspect| {
        let mut choice = Choice::near(from);
        let flipped = if from.satisfies(&suspect) { suspect.negated() } else { suspect };
        choice.require(&active.and(&flipped)).then(|| choice.configuration())
    });
    flips.chain(roots(db, decl.source(db)).iter().map(move |&root| Configuration { root: Some(root), ..from }))
}

/// When the code at a range of a declaration is active.
pub(crate) fn active_at(db: &dyn Db, decl: Decl, range: TextRange) -> &Condition {
    let around = decl
        .branches(db)
        .iter()
        .rfind(|branch| branch.range.contains_range(range) && range.start() < branch.range.end());
    around.map_or_else(|| decl.guard(db), |branch| &branch.condition)
}
