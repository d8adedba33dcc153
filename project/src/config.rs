//! Settings with their defaults filled in.

use std::path::{Path, PathBuf};

use shaderd_analysis::Options;
use shaderd_compile::Target;
use shaderd_ide::hints::Hints;
use shaderd_syntax::format::{self, Indent};

use crate::manifest::Manifest;
use crate::preludes::Preludes;
use crate::{Settings, real_path};

/// Everything that decides how one shader is treated.
#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    pub options: Options,
    pub targets: Vec<Target>,
    /// Whether the user chose the targets.
    pub targets_named: bool,
    /// The major version of naga in `Cargo.lock`.
    pub locked_naga: Option<u32>,
    pub hints: Hints,
    /// Whether an `exclude` pattern matches the shader.
    pub excluded: bool,
    indent: Option<Indent>,
    line_width: u32,
    pub(crate) include_paths: Vec<PathBuf>,
    pub(crate) preludes: Preludes,
    /// Whether WESL goes through the JavaScript linker.
    pub(crate) links_in_javascript: bool,
}

impl Config {
    /// Later layers win: key by key, and entry by entry within a table. Each has a folder that its paths start from.
    pub(crate) fn new(layers: [&Settings; 2], bases: [&Path; 2], manifest: Manifest, excluded: bool) -> Self {
        let based = || layers.into_iter().zip(bases).rev();
        let include_paths = based().find_map(|(layer, base)| {
            Some(layer.include_paths.as_ref()?.iter().map(|path| real_path(&base.join(path))).collect())
        });
        let preludes =
            based().find_map(|(layer, base)| Some(Preludes { rules: layer.preludes.clone()?, base: real_path(base) }));
        let defines = layers.iter().filter_map(|layer| layer.defines.clone());
        let targets = last(layers, |layer| layer.targets.clone());
        Self {
            options: Options {
                profile: last(layers, |layer| layer.profile).unwrap_or(manifest.profile),
                overrides: layers.iter().flat_map(|layer| layer.overrides.clone()).collect(),
                rules: layers.iter().flat_map(|layer| layer.rules.clone()).collect(),
                defines: defines.reduce(|earlier, later| earlier.into_iter().chain(later).collect()),
                configurations: last(layers, |layer| layer.configurations.clone()).unwrap_or_default(),
            },
            targets_named: targets.is_some(),
            targets: targets.unwrap_or_else(|| vec![Target::Spirv]),
            locked_naga: manifest.locked_naga,
            hints: Hints {
                values: last(layers, |layer| layer.value_hints).unwrap_or(true),
                known_values: last(layers, |layer| layer.known_value_hints.or(layer.value_hints)).unwrap_or(true),
                iterations: last(layers, |layer| layer.iteration_hints).unwrap_or(true),
                types: last(layers, |layer| layer.type_hints).unwrap_or(true),
                parameters: last(layers, |layer| layer.parameter_hints).unwrap_or(true),
                offsets: last(layers, |layer| layer.offset_hints).unwrap_or(false),
                max_length: last(layers, |layer| layer.max_hint_length).unwrap_or(40),
            },
            excluded,
            indent: last(layers, |layer| layer.indent),
            line_width: last(layers, |layer| layer.line_width).unwrap_or(format::Options::default().line_width),
            include_paths: include_paths.unwrap_or_default(),
            preludes: preludes.unwrap_or_default(),
            links_in_javascript: manifest.is_javascript,
        }
    }

    /// `indent` applies unless the settings give one.
    pub fn format_options(&self, indent: Indent) -> format::Options {
        format::Options { indent: self.indent.unwrap_or(indent), line_width: self.line_width }
    }
}

fn last<T>(layers: [&Settings; 2], key: impl Fn(&Settings) -> Option<T>) -> Option<T> {
    layers.into_iter().rev().find_map(key)
}
