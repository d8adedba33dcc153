//! What salsa is told. [`crate::Workspace`] sets all of it, and every query is a function of it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;
pub(crate) use salsa::Database as Db;
use shaderd_syntax::{GreenNode, Node, Text, TextRange, TextSize, Tree};

use crate::{Name, Rule, Severity};

/// A text to analyse, such as a file. No query reads it: they see it only through its items.
#[salsa::input(debug)]
pub struct Source {
    pub(crate) text: Arc<Text>,
}

/// A source under a configuration.
#[salsa::input(debug)]
pub struct Module {
    #[returns(copy)]
    pub source: Source,
    pub configuration: Configuration,
    pub options: Options,
    /// In the order of the text.
    pub items: Vec<Item>,
    /// Changes with every edit, so no query reads it.
    pub(crate) placement: Arc<Placement>,
}

/// The flags that are set, which decide what conditional code is active. Plain WGSL has none.
pub type Configuration = BTreeSet<Name>;

/// A top-level declaration or directive. It keeps its identity while it is edited or moved.
#[salsa::input(debug)]
pub struct Item {
    #[returns(copy)]
    pub module: Module,
    pub label: Label,
    pub(crate) head_syntax: Part,
    pub(crate) body_syntax: Option<Part>,
    /// Whether it depends on itself. Queries do not follow one such item to another, so they never form a cycle.
    #[returns(copy)]
    pub(crate) is_cyclic: bool,
}

/// What a module's scope needs to know of an item.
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
}

/// The syntax of a head or a body, with ranges relative to the item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub start: TextSize,
    pub damage: Vec<TextRange>,
    pub green: GreenNode,
}

impl Part {
    pub fn node(&self) -> Node<'_> {
        Node::new(&self.green, self.start)
    }
}

/// Where a module's items are in its text.
#[derive(Clone, Debug, Default)]
pub struct Placement {
    pub tree: Tree,
    /// One for each chunk of the tree. Gaps have none.
    pub items: Vec<Option<Item>>,
    pub chunk_of: FxHashMap<Item, usize>,
}

/// The settings that analysis depends on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub profile: Profile,
    /// By name, or by `@id` in decimal. Booleans are 0 and 1.
    pub overrides: BTreeMap<String, f64>,
    /// `None` switches a rule off.
    pub rules: BTreeMap<Rule, Option<Severity>>,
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
