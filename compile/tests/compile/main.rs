//! Tests that need no child process.

mod fixture;
mod link;
mod reflect;
