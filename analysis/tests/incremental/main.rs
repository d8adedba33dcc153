//! An edit gives what a fresh start would, and redoes only the work that it has to.

mod equivalence;
mod reuse;
