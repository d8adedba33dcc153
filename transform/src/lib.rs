//! Edits that keep a shader's meaning, as refactorings and as an optimizer. This crate knows nothing of the disk, of LSP
//! or of naga.
//!
//! Each file in `edits` is one transformation: a precondition, and an edit of the text, so that comments survive. They
//! share what `effects`, `phases`, `flags`, `names` and `splice` know of the ways in which meaning can change silently. Whatever
//! would show as an error is left to the [`Guard`], which analyses the edited text.

mod branches;
mod edits;
mod effects;
mod filters;
mod flags;
mod guard;
mod many_branches;
mod minify;
mod names;
mod optimize;
mod phases;
mod program;
mod refactor;
mod reorder;
mod rewrite;
mod splice;
mod unit;

pub use guard::Guard;
pub use optimize::{Style, optimize};
pub use refactor::{Kind, Refactoring, refactorings};
pub use reorder::{Reordering, may_reorder, reorderings};
