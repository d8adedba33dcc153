//! WGSL text as a lossless tree. This crate knows nothing of what the code means.
//!
//! A [`Tree`] is a run of [`Chunk`]s: one for each top-level declaration, and one for the blank space and comments
//! between two of them. Each chunk is parsed on its own, so an edit reparses only those it touches.
//!
//! Preprocessor directives are trivia. Between declarations every branch is parsed. Within one, only the first branch
//! is, and the others are trivia too; to see another, parse the chunk's text with the rest blanked out.

mod arithmetic;
pub mod ast;
mod cache;
mod condition;
mod cursor;
mod error;
pub mod format;
mod grammar;
mod kind;
mod lexer;
mod markup;
mod parser;
mod reuse;
mod text;
mod threads;
mod tree;
pub mod words;

pub use condition::{Condition, FlagValue};
pub use cursor::{Element, Node, Token};
pub use error::{Edit, Fix, SyntaxError, SyntaxErrorKind};
pub use kind::SyntaxKind;
pub use markup::{
    Directive, DirectiveKind, HOLE, Import, Markup, Style, declarations, declared_module, directive_lines, is_hole,
    may_paste, mentions, tokens,
};
pub use rowan::{GreenNode, TextLen, TextRange, TextSize};
pub use text::{Encoding, Position, Text, blank_out, difference};
pub use threads::{in_parallel, large_stack};
pub use tree::{Chunk, Reparsed, Tree};

/// An identifier. Most are short enough to be held without an allocation.
pub type Name = smol_str::SmolStr;

/// How deep blocks and expressions may nest, counting each operator of a chain as a level.
pub const MAX_DEPTH: u16 = 1024;

/// A stack on which any recursion over a tree of [`MAX_DEPTH`] fits, in unoptimised builds too.
pub const STACK_SIZE: usize = 64 << 20;
