//! What an editor can ask about a shader, one public module a feature. This crate knows nothing of the disk or of LSP.
//!
//! Offsets and bare ranges are in the source of the [`Analysis`](shaderd_analysis::Analysis) that is passed in. A
//! declaration may be in any source, so whatever points at one is a [`Location`](shaderd_analysis::Location).
//!
//! Features share three views of the code: `unit` for expressions and their types, `occurrence` for what each name
//! means, and `cursor` for what is being typed.

pub mod calls;
pub mod colors;
pub mod completion;
pub mod definition;
pub mod folding;
pub mod hints;
pub mod hover;
pub mod moves;
pub mod outline;
pub mod paths;
pub mod references;
pub mod rename;
pub mod selection;
pub mod signature;
pub mod tokens;

mod alias;
mod callee;
mod comment;
mod cursor;
mod describe;
mod documentation;
mod flags;
mod known;
mod layout;
mod matching;
mod occurrence;
mod specification;
mod supplied;
mod symbol;
mod unit;
mod value;
mod words;

pub use documentation::Documentation;
pub use matching::Match;
pub use occurrence::Access;
pub use symbol::{Declared, Kind};
