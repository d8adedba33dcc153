//! How sources are tied together. Analysis says what a source asks for, and is told what that is.

use std::collections::BTreeMap;

use crate::{Name, Source};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Request {
    /// A module path as it is written, with aliases expanded. A quoted path is a first segment that keeps its quotes.
    /// For `import a::b::c`, both `a::b::c` and `a::b` are asked for, since only use decides which is the module.
    Module(Vec<Name>),
    /// The text between the delimiters of an `#include` or an `#import <…>`.
    Include(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    /// A namespace of its own. Several files may claim one name; the likeliest comes first.
    Module(Vec<Source>),
    /// Text that shares the namespace of the source that asks for it.
    Pasted(Source),
    Missing,
    /// A real package whose sources are not at hand. What it declares is unknown, and never an error.
    External,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Links {
    /// A request without an answer is [`Link::Missing`].
    pub answers: BTreeMap<Request, Link>,
    /// Pasted before the text.
    pub preludes: Vec<Source>,
    /// Sources whose scope supplies the names that this one lacks when it is checked on its own: those that include it, or
    /// the groups that the host concatenates it in. A group is a source without text whose preludes are its members.
    /// An error is reported only if it shows in each of them.
    pub contexts: Vec<Source>,
    /// Whether text that we cannot see is joined to it, so that unknown names and missing `enable`s are not errors.
    pub is_open: bool,
    /// Whether another shader imports or includes it, and so may use what its own entry points do not.
    pub has_users: bool,
    /// Whether WESL's `@if(A) { … }` is a scope, as it is for the JavaScript linker but not for Bevy.
    pub keeps_block_scope: bool,
    pub catalog: Catalog,
}

/// What a source could import or include. Only completion reads it, so it is empty until that is asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Catalog {
    /// Whether imports are written as in WESL, or else as in naga_oil.
    pub is_wesl: bool,
    /// Each by a path that leads to it from this source. Of several paths, the best comes first.
    pub modules: Vec<(Vec<Name>, Source)>,
    /// What `#import NAME` pastes, as in vello.
    pub shared: Vec<Name>,
    pub files: Vec<String>,
}

impl Link {
    pub fn sources(&self) -> &[Source] {
        match self {
            Self::Module(sources) => sources,
            Self::Pasted(source) => std::slice::from_ref(source),
            Self::Missing | Self::External => &[],
        }
    }
}

impl Links {
    pub fn answer(&self, request: &Request) -> &Link {
        self.answers.get(request).unwrap_or(&Link::Missing)
    }

    pub fn module(&self, path: &[Name]) -> &Link {
        self.answer(&Request::Module(path.to_vec()))
    }

    /// Whether `path` is a module, or leads to one that is asked for.
    pub(crate) fn leads_somewhere(&self, path: &[Name]) -> bool {
        let below = self.answers.range(Request::Module(path.to_vec())..);
        let mut below = below.take_while(|(request, _)| matches!(request, Request::Module(it) if it.starts_with(path)));
        below.any(|(_, link)| *link != Link::Missing)
    }
}
