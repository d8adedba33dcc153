//! Tests through the binary, as a user or an editor would run it.

mod check;
mod client;
mod commands;
mod compile;
mod configuration;
mod diagnostics;
mod features;
mod folder;
mod foreign;
mod format;
mod hosts;
mod imports;
mod lifecycle;
mod modules;
mod naga;
mod navigation;
mod projects;
mod rename;
mod scene;
mod spellings;
mod synchronization;
mod transform;
mod typing;

/// Valid, with nothing to warn about.
const VALID: &str = "const ONE = 1u;\n";
/// Has one error, on `missing`.
const INVALID: &str = "const ONE = missing;\n";
/// Valid WGSL that naga refuses, on `subgroups`.
const BEYOND_NAGA: &str = "enable subgroups;\n";
