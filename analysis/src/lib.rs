//! What WGSL code means, and what is wrong with it. This crate knows nothing of the disk, of LSP or of naga.
//!
//! A [`Workspace`] takes texts and edits, and gives an [`Analysis`] to read. Each top-level declaration is a [`Decl`].
//! Under a [`Configuration`] it is an [`Item`], which goes through these queries, its head apart from its body:
//!
//! 1. `lower` turns its syntax into [`hir`], and resolves names.
//! 2. [`check`] gives each expression a type and, where it can, a value.
//! 3. `effects` works out what crosses functions.
//!
//! `conditions` chooses the configurations, and decides which errors count. [`known`] follows values through
//! code that runs, and `lints` reads that.

mod borrowing;
pub mod builtins;
pub mod check;
mod conditions;
mod decls;
mod diagnostic;
mod dialects;
mod effects;
mod eval;
mod evaluate;
mod finding;
mod footprint;
mod foreign;
pub mod hir;
mod inputs;
mod intern;
mod item_set;
pub mod known;
mod links;
mod lints;
mod lower;
mod modules;
mod names;
mod order;
mod outline;
pub mod predeclared;
mod rules;
pub mod types;
mod unmet;
mod validate;
mod view;
pub mod vocabulary;
mod warm;
mod words;
mod workspace;

pub use conditions::{Configuration, Flags};
pub use diagnostic::{Diagnostic, Location, Related, Severity};
pub use eval::{Constant, Value};
pub use evaluate::Evaluated;
pub use finding::Span;
pub use footprint::Footprint;
pub use inputs::{Db, Decl, Item, ItemKind, Label, Options, Profile, Source};
pub use intern::free_unused;
pub use links::{Catalog, Link, Links, Request};
pub use lower::literal::number;
pub use names::{Candidate, Definition, Environment, Target};
pub use outline::HOST_CONSTANTS;
pub use rules::Rule;
pub use salsa::{CancellationToken, Cancelled};
pub use shaderd_syntax::Name;
pub use types::Type;
pub use view::{Analysis, Snapshot};
pub use words::Word;
pub use workspace::{MAX_SOURCE_BYTES, Mirror, Workspace};
