//! What salsa is told. [`crate::Workspace`] sets all of it, and every query is a function of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use shaderd_syntax::{Condition, GreenNode, Node, SyntaxError, Text, TextRange, TextSize, Tree};

use crate::conditions::{Branch, Configuration, Flags, Reach};
use crate::links::Links;
use crate::outline::Outline;
use crate::warm::Cold;
use crate::workspace::Database;
use crate::{Name, Rule, Severity};

#[salsa::db]
pub trait Db: salsa::Database {
    /// For another thread.
    fn fork(&self) -> Database;
}

/// A text to analyse: a file, or a string in one.
#[salsa::input(debug)]
pub struct Source {
    /// Changes with every edit, so no query reads it.
    pub(crate) text: Arc<Text>,
    /// Likewise.
    pub(crate) placement: Arc<Placement>,
    pub(crate) options: Options,
    pub(crate) links: Links,
    pub(crate) outline: Outline,
    /// In the order of the text.
    pub(crate) decls: Vec<Decl>,
}

/// A top-level declaration or directive, with all of its conditional branches. It keeps its identity while it is edited
/// or moved.
#[salsa::input(debug)]
pub struct Decl {
    #[returns(copy)]
    pub(crate) source: Source,
    pub(crate) label: Label,
    /// When it is there at all.
    pub(crate) guard: Condition,
    /// All of it, with directives as trivia.
    pub syntax: GreenNode,
    /// `None` where conditions change it, so that it has to be parsed from `variants`.
    pub(crate) head: Option<Part>,
    /// Likewise, and for anything but a function.
    pub(crate) body: Option<Part>,
    pub(crate) variants: Option<Variants>,
    pub(crate) reach: Reach,
}

impl Decl {
    /// The conditional code inside it, outer branches before those inside them.
    pub(crate) fn branches(self, db: &dyn Db) -> &[Branch] {
        self.variants(db).as_ref().map_or(&[], |variants| &variants.branches)
    }
}

/// A declaration under a configuration. Only the flags that it depends on are kept, so configurations that agree on those
/// give the same item, and share its results.
#[salsa::interned(debug, unsafe(no_lifetime), revisions = usize::MAX)]
pub struct Item {
    #[returns(copy)]
    pub decl: Decl,
    #[returns(copy)]
    pub(crate) configuration: Configuration,
}

impl Item {
    pub(crate) fn of(db: &dyn Db, decl: Decl, configuration: Configuration) -> Self {
        let is_plain = configuration == Configuration::default();
        Self::new(db, decl, if is_plain { configuration } else { configuration.restricted(decl.reach(db)) })
    }

    pub(crate) fn source(self, db: &dyn Db) -> Source {
        self.decl(db).source(db)
    }

    pub(crate) fn label(self, db: &dyn Db) -> &Label {
        self.decl(db).label(db)
    }

    /// Empty if it has none.
    pub(crate) fn name(self, db: &dyn Db) -> &str {
        self.label(db).name.as_deref().unwrap_or_default()
    }

    /// Whether it may depend on itself, or on too long a chain. Queries do not follow one such item to another.
    pub(crate) fn is_cyclic(self, db: &dyn Db) -> bool {
        let reach = self.decl(db).reach(db);
        reach.cycle.is_some() || reach.is_cut_off
    }
}

/// What a scope needs to know of a declaration.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    pub kind: ItemKind,
    pub name: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ItemKind {
    Directive,
    Function,
    Struct,
    Alias,
    Const,
    Override,
    Variable,
    /// An assertion, or a lone `;`.
    Other,
    /// Text that is no declaration at all.
    Junk,
    /// Text that cannot be known, and may declare anything.
    Hole,
}

/// The syntax of a head or a body, with ranges relative to the declaration.
#[derive(Clone, Debug)]
pub struct Part {
    pub start: TextSize,
    pub damage: Vec<TextRange>,
    /// Whether a hole stands for code in it, which may declare any name.
    pub has_hole: bool,
    pub green: GreenNode,
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        (self.start, &self.damage, self.has_hole) == (other.start, &other.damage, other.has_hole)
            && is_same_tree(&self.green, &other.green)
    }
}

/// rowan compares whole trees even when they are one and the same.
pub(crate) fn is_same_tree(a: &GreenNode, b: &GreenNode) -> bool {
    std::ptr::eq(&**a, &**b) || a == b
}

impl Part {
    pub fn node(&self) -> Node<'_> {
        Node::new(&self.green, self.start)
    }
}

/// A declaration that has conditional code inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variants {
    pub text: String,
    /// Outer ones before those inside them.
    pub branches: Vec<Branch>,
    /// The preprocessor's conditional directives, which no variant has.
    pub directives: Vec<TextRange>,
}

/// Where a source's declarations are in its text.
#[derive(Clone, Debug, Default)]
pub struct Placement {
    pub tree: Tree,
    /// One for each chunk of the tree that is a declaration.
    pub decls: Vec<Option<Decl>>,
    pub chunk_of: FxHashMap<Decl, usize>,
    /// Each conditional branch, with its range in the text.
    pub branches: Vec<Branch>,
    /// Directives that are malformed or unmatched, with their ranges in the text.
    pub errors: Vec<SyntaxError>,
    pub(crate) cold: Option<Cold>,
}

/// The settings that analysis depends on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub profile: Profile,
    /// By name, or by `@id` in decimal. Booleans are 0 and 1.
    pub overrides: BTreeMap<String, f64>,
    /// `None` switches a rule off.
    pub rules: BTreeMap<Rule, Option<Severity>>,
    /// The one configuration to check, instead of every branch.
    pub defines: Option<Flags>,
    /// More configurations to check exactly, each on top of `defines`.
    pub configurations: Vec<Flags>,
}

impl Options {
    /// The severity of a diagnostic that would have `default` if there were no settings.
    pub fn severity(&self, rule: Rule, default: Severity) -> Option<Severity> {
        self.rules.get(&rule).copied().unwrap_or(Some(default))
    }
}

/// Whose WGSL a module is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Profile {
    /// The specification, and what Chrome ships.
    #[default]
    WebGpu,
    /// That, with naga's extensions, and with warnings for the rules that naga does not enforce.
    Wgpu,
}
