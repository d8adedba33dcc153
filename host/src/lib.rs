//! The programs that hold or load shaders: JavaScript, TypeScript, HTML and Rust. This crate knows nothing of the disk,
//! of LSP, or of what WGSL means.
//!
//! A [`HostFile`] is a tree of tokens, not of syntax, so that it survives any dialect and any half-typed line. A
//! [`Reader`] follows strings through constants, imports and calls, to find the [`Shader`]s that a file holds and the
//! [`Join`]s that it makes.

mod bindings;
mod dialect;
mod file;
mod flow;
mod fragments;
mod joins;
mod literal;
mod scan;
mod shaders;
mod tokens;
mod wgsl;

pub use dialect::Dialect;
pub use file::{HostFile, Language};
pub use flow::{Files, Reader};
pub use fragments::Fragment;
pub use joins::Join;
pub use shaders::{Member, Shader};
pub use wgsl::{Shape, declared_names, has_entry_point, mask};
