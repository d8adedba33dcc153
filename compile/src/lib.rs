//! Links modules, and compiles them through naga. This crate is naga's only user, and knows nothing of the disk or of LSP.
//!
//! Small inputs can overflow naga's stack or exhaust memory, which no thread survives. So naga runs in a child of our
//! own binary, which must call [`work`] when its only argument is [`WORKER_COMMAND`].

mod build;
mod digest;
mod explain;
mod import;
mod job;
mod legacy;
mod link;
mod locate;
mod map;
mod misplaced;
mod module;
mod packing;
mod padding;
mod pipeline;
mod process;
pub mod reflect;
mod structs;
mod target;
mod task;
mod worker;

pub use build::{Build, BuildError, Output};
pub use import::{Foreign, Unread};
pub use job::{Job, Refusal};
pub use link::{Linked, Rename, link};
pub use map::Mapped;
pub use module::{Module, without_errors};
pub use process::{Channel, Compiler, Process};
pub use target::{Format, Target, Version};
pub use worker::work;

/// The major version of the naga that we link.
pub const NAGA_VERSION: u32 = 31;

pub const WORKER_COMMAND: &str = "naga-worker";
