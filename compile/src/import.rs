//! Reads GLSL and SPIR-V, and writes them as WGSL.

use std::error::Error;
use std::iter::successors;
use std::ops::Range;

use naga::front::{glsl, spv};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Module, ShaderStage, Span};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use shaderd_analysis::Flags;
use shaderd_analysis::predeclared::Predeclared;
use shaderd_syntax::{FlagValue, SyntaxKind, tokens};

use crate::task::{Failure, Label};
use crate::{NAGA_VERSION, packing};

/// A shader in another language.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Foreign(Language);

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Language {
    Glsl { text: String, extension: String, defines: Vec<(String, String)> },
    Spirv(Vec<u8>),
}

/// Why a [`Foreign`] shader cannot be read.
pub struct Unread {
    pub message: String,
    /// In the text, if it is GLSL.
    pub range: Option<Range<u32>>,
}

const STAGES: [(&str, ShaderStage); 3] =
    [("vert", ShaderStage::Vertex), ("frag", ShaderStage::Fragment), ("comp", ShaderStage::Compute)];

/// Words of GLSL that naga lacks, and what to write instead.
const RETIRED: &[(&[&str], &str)] = &[
    (
        &["gl_FragColor", "gl_FragData"],
        "declare an output, such as `layout(location = 0) out vec4 color;`, and assign to that",
    ),
    (&["attribute"], "write `layout(location = N) in`"),
    (
        &["varying"],
        "write `layout(location = N) out` in a vertex shader, and `layout(location = N) in` in a fragment shader",
    ),
    (&["textureCubeLod", "texture2DLod", "texture3DLod"], "call `textureLod`"),
    (&["texture2DProj"], "call `textureProj`"),
    (&["texture1D(", "texture2D(", "texture3D(", "textureCube(", "shadow2D("], "call `texture`"),
    (&["gl_VertexID"], "use `gl_VertexIndex`"),
    (&["gl_InstanceID"], "use `gl_InstanceIndex`"),
    (
        &["gl_Vertex", "gl_Normal", "gl_Color", "gl_MultiTexCoord0", "gl_TexCoord"],
        "declare it with `layout(location = N) in`",
    ),
    (
        &["ftransform", "gl_ModelViewProjectionMatrix", "gl_ModelViewMatrix", "gl_ProjectionMatrix", "gl_NormalMatrix"],
        "pass the matrix in a uniform block",
    ),
    (
        &["sampler1D ", "sampler2D ", "sampler3D ", "samplerCube ", "sampler2DArray ", "sampler2DShadow "],
        "declare a texture and a `sampler` apart, and join them at each use, as in `sampler2D(image, linear)`",
    ),
];

impl Foreign {
    /// Whether a file with this extension is GLSL.
    pub fn is_glsl(extension: &str) -> bool {
        STAGES.iter().any(|stage| stage.0 == extension)
    }

    pub fn glsl(text: String, extension: &str, flags: &Flags) -> Self {
        let set = flags.iter().filter(|&(_, &value)| value != FlagValue::UNSET);
        let defines = set.map(|(name, value)| (name.to_string(), value.number().to_string())).collect();
        Self(Language::Glsl { text, extension: extension.into(), defines })
    }

    pub fn spirv(bytes: Vec<u8>) -> Self {
        Self(Language::Spirv(bytes))
    }

    /// Runs in the child.
    pub(crate) fn translate(&self) -> Result<Vec<u8>, Vec<Failure>> {
        let module = match &self.0 {
            Language::Glsl { text, extension, defines } => read_glsl(text, extension, defines)?,
            Language::Spirv(bytes) => {
                let options = spv::Options { adjust_coordinate_space: false, ..Default::default() };
                spv::parse_u8_slice(bytes, &options).map_err(|error| vec![failure(&error, Span::UNDEFINED)])?
            }
        };
        let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).map_err(|error| {
            let place = error.spans().last().filter(|_| matches!(self.0, Language::Glsl { .. }));
            vec![failure(error.as_inner(), place.map_or(Span::UNDEFINED, |place| place.0))]
        })?;
        let mut buffers = module.global_variables.iter();
        buffers
            .try_for_each(|(_, it)| packing::check(&module, it, false))
            .map_err(|reason| vec![unreadable(&reason)])?;
        let text = naga::back::wgsl::write_string(&module, &info, naga::back::wgsl::WriterFlags::empty());
        Ok(with_names_restored(&text.map_err(|error| vec![failure(&error, Span::UNDEFINED)])?).into())
    }
}

pub(crate) fn unreadable(reason: &str) -> Failure {
    Failure { message: format!("naga {NAGA_VERSION} cannot read this: {reason}"), labels: Vec::new() }
}

fn failure(error: &dyn Error, span: Span) -> Failure {
    let causes: Vec<_> = successors(Some(error), |&error| error.source()).map(ToString::to_string).collect();
    let label =
        span.to_range().map(|range| Label { range: range.start as u32..range.end as u32, message: String::new() });
    Failure { labels: Vec::from_iter(label), ..unreadable(&causes.join(": ")) }
}

fn read_glsl(text: &str, extension: &str, defines: &[(String, String)]) -> Result<Module, Vec<Failure>> {
    let stage = STAGES.iter().find(|stage| stage.0 == extension).map_or(ShaderStage::Fragment, |stage| stage.1);
    let options = glsl::Options { stage, defines: defines.iter().cloned().collect() };
    let readable = text.replacen('\u{feff}', "   ", 1);
    glsl::Frontend::default().parse(&options, &readable).map_err(|found| {
        let mut failures = retired(text);
        let is_version = |error: &glsl::Error| {
            matches!(error.kind, glsl::ErrorKind::InvalidVersion(_) | glsl::ErrorKind::InvalidProfile(_))
        };
        // What naga says of a retired word says less.
        let is_explained = !failures.is_empty();
        for error in found.errors.iter().filter(|error| is_version(error) || !is_explained) {
            let mut failure = failure(&error.kind, error.meta);
            failure.message += if is_version(error) { "\nit reads `#version 440`, `450` and `460`" } else { "" };
            failures.push(failure);
        }
        failures.sort_by_key(|failure| failure.labels.first().map(|label| label.range.start));
        failures
    })
}

/// The first use of each.
fn retired(text: &str) -> Vec<Failure> {
    let (tokens, mut seen): (Vec<_>, _) = (tokens(text).collect(), FxHashSet::default());
    let found = tokens.array_windows().filter_map(|&[(_, range), (next, _)]| {
        let word = &text[range];
        let spellings = [word.into(), format!("{word}{}", if next == SyntaxKind::LParen { '(' } else { ' ' })];
        let (_, advice) =
            RETIRED.iter().find(|(words, _)| spellings.iter().any(|it: &String| words.contains(&&**it)))?;
        let labels = vec![Label { range: range.start().into()..range.end().into(), message: String::new() }];
        seen.insert(word)
            .then(|| Failure { labels, ..unreadable(&format!("`{word}` is not in the GLSL that it reads\n{advice}")) })
    });
    found.collect()
}

/// naga writes `uv0` as `uv0_`, in case it has to number it.
fn with_names_restored(text: &str) -> String {
    let words = || tokens(text).filter(|token| token.0 == SyntaxKind::Ident).map(|token| token.1);
    let (taken, mut restored): (FxHashSet<_>, _) = (words().map(|range| &text[range]).collect(), String::new());
    let mut done = 0;
    for range in words() {
        let is_free = |name: &str| !taken.contains(name) && Predeclared::find(name).is_none();
        if text[range].strip_suffix('_').is_some_and(|name| name.ends_with(char::is_numeric) && is_free(name)) {
            restored += &text[done..usize::from(range.end()) - 1];
            done = range.end().into();
        }
    }
    restored + &text[done..]
}
