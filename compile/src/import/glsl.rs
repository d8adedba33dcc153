//! Reads GLSL. naga has only Vulkan's, and not all of that, so most of this says what to write instead.

mod code;
mod misread;

use naga::front::glsl::{Error, ErrorKind, ExpectedToken, Frontend, Options};
use naga::{GlobalVariable, Module, ShaderStage, Span, TypeInner};
use rustc_hash::FxHashSet;
use shaderd_syntax::{SyntaxKind, TextRange, tokens};

use super::{sampling, unreadable, wgsl};
use crate::explain::Fault;
use crate::task::{Failure, Label};

const THROUGH_SPIRV: &str = "compile the shader with `glslangValidator -V`, and import its SPIR-V";
const SHADERTOY: &str = "Shadertoy supplies it; declare it in a uniform block, and call `mainImage` from a `main`";

/// Words of GLSL that naga lacks, and what to write instead. One that ends in `(` is a call, and in a space is not.
const LACKING: &[(&[&str], &str)] = &[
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
        &[
            "sampler1D ",
            "sampler2D ",
            "sampler3D ",
            "samplerCube ",
            "sampler2DArray ",
            "sampler2DShadow ",
            "sampler2DMS ",
            "samplerCubeArray ",
            "samplerCubeShadow ",
            "sampler2DArrayShadow ",
            "isampler2D ",
            "usampler2D ",
        ],
        "declare a texture and a `sampler` apart, and join them at each use, as in `sampler2D(image, linear)`",
    ),
    (&["iResolution", "iTime", "iTimeDelta", "iFrame", "iMouse", "iDate"], SHADERTOY),
    (
        &[
            "memoryBarrier(",
            "memoryBarrierShared(",
            "memoryBarrierBuffer(",
            "memoryBarrierImage(",
            "groupMemoryBarrier(",
        ],
        "leave it out if `barrier()` follows, which orders memory too",
    ),
    (
        &["atomicAdd(", "atomicAnd(", "atomicOr(", "atomicXor(", "atomicMin(", "atomicMax(", "atomicExchange("],
        THROUGH_SPIRV,
    ),
    (&["subpassInput ", "subpassInputMS "], "WGSL has no input attachments; bind a texture, and call `texelFetch`"),
    (
        &["local_size_x_id", "local_size_y_id", "local_size_z_id"],
        "give the size as a number, as in `local_size_x = 64`",
    ),
    (&["row_major"], "declare the transposed type, and call `transpose`"),
];

pub(super) fn stage(extension: &str) -> Option<ShaderStage> {
    let stages = [("vert", ShaderStage::Vertex), ("frag", ShaderStage::Fragment), ("comp", ShaderStage::Compute)];
    stages.into_iter().find(|stage| stage.0 == extension).map(|stage| stage.1)
}

pub(super) fn translate(text: &str, extension: &str, defines: &[(String, String)]) -> Result<String, Vec<Failure>> {
    let options = Options {
        stage: stage(extension).unwrap_or(ShaderStage::Fragment),
        defines: defines.iter().cloned().collect(),
    };
    let readable = text.replacen('\u{feff}', "   ", 1);
    let source = Source { text: &readable, tokens: tokens(&readable).collect() };
    let faults = match Frontend::default().parse(&options, source.text) {
        Ok(module) => match source.write(module, defines) {
            Ok(wgsl) => return Ok(wgsl),
            Err(fault) => vec![source.advised(fault)],
        },
        Err(found) => source.explain(&found.errors),
    };
    let failure = |Fault { reason, span }| {
        let label = span.to_range().map(|it| Label { range: it.start as u32..it.end as u32, message: String::new() });
        Failure { labels: Vec::from_iter(label), ..unreadable(&reason) }
    };
    Err(faults.into_iter().map(failure).collect())
}

/// GLSL's tokens are near enough to WGSL's.
struct Source<'a> {
    text: &'a str,
    tokens: Vec<(SyntaxKind, TextRange)>,
}

fn span(range: TextRange) -> Span {
    Span::new(range.start().into(), range.end().into())
}

impl Source<'_> {
    fn span_of(&self, word: &str) -> Span {
        self.tokens.iter().find(|token| self.text[token.1] == *word).map_or(Span::UNDEFINED, |token| span(token.1))
    }

    fn quote(&self, span: Span) -> &str {
        span.to_range().and_then(|range| self.text.get(range)).unwrap_or_default()
    }

    fn write(&self, mut module: Module, defines: &[(String, String)]) -> Result<String, Fault> {
        let tokens = code::preprocessed(self.text, defines);
        if let Some(fault) = misread::swapped_lengths(&module) {
            return Err(fault);
        }
        misread::mend_loops(&mut module, &tokens)?;
        sampling::restore(&mut module, |varying| code::sampling_of(&tokens, varying.name?));
        let info = wgsl::validate(&mut module, self.text)?;
        if let Some(fault) = misread::find(&module, &info, &tokens) {
            return Err(fault);
        }
        let std140 = code::std140_blocks(&tokens);
        let is_std140 = |buffer: &GlobalVariable| {
            let ty = match module.types[buffer.ty].inner {
                TypeInner::BindingArray { base, .. } => base,
                _ => buffer.ty,
            };
            std140.contains(module.types[ty].name.as_deref().unwrap_or_default())
        };
        wgsl::write(&module, &info, &is_std140, &|word| self.span_of(word))
    }

    fn explain(&self, errors: &[Error]) -> Vec<Fault> {
        if let Some(include) = self.include() {
            return vec![include];
        }
        let (mut faults, mut seen) = (self.lacking(errors), FxHashSet::default());
        let is_version =
            |error: &Error| matches!(error.kind, ErrorKind::InvalidVersion(_) | ErrorKind::InvalidProfile(_));
        // What naga says of a word that it lacks says less.
        let is_explained = !faults.is_empty();
        faults.extend(errors.iter().filter(|error| is_version(error) || !is_explained).map(|error| self.fault(error)));
        faults.retain(|fault| seen.insert(fault.reason.clone()));
        faults.sort_by_key(|fault| fault.span.to_range().map(|range| range.start));
        faults
    }

    fn include(&self) -> Option<Fault> {
        let is_include = |line: &&str| line.strip_prefix('#').is_some_and(|it| it.trim_start().starts_with("include"));
        let line = self.text.lines().map(str::trim).find(is_include)?;
        let start = line.as_ptr().addr() - self.text.as_ptr().addr();
        Some(Fault::new(
            format!("it follows no `#include`\npaste the file in, or {THROUGH_SPIRV}"),
            Span::from(start..start + line.len()),
        ))
    }

    /// Each use of one. A name that the shader declares for itself is no fault.
    fn lacking(&self, errors: &[Error]) -> Vec<Fault> {
        let found = self.tokens.array_windows().filter_map(|&[(_, range), (next, _)]| {
            let word = &self.text[range];
            let spellings = [word.into(), format!("{word}{}", if next == SyntaxKind::LParen { '(' } else { ' ' })];
            let &(_, advice) =
                LACKING.iter().find(|(words, _)| spellings.iter().any(|it: &String| words.contains(&&**it)))?;
            let is_unknown =
                || errors.iter().any(|it| matches!(&it.kind, ErrorKind::UnknownVariable(name) if name == word));
            (advice != SHADERTOY || is_unknown())
                .then(|| Fault::new(format!("`{word}` is not in the GLSL that it reads\n{advice}"), span(range)))
        });
        found.collect()
    }

    fn fault(&self, Error { kind, meta }: &Error) -> Fault {
        let (quote, said) = (self.quote(*meta), kind.to_string());
        let reason = match kind {
            ErrorKind::InvalidVersion(_) | ErrorKind::InvalidProfile(_) => {
                let line =
                    self.text.lines().find(|line| line.contains("version") && line.trim_start().starts_with('#'));
                format!("`{}` is not among its versions\nwrite `#version 450`", line.unwrap_or(quote).trim())
            }
            ErrorKind::InvalidToken(..) if quote == "layout" => {
                let rest = &self.text[meta.to_range().map_or(0, |range| range.start)..];
                let qualifier = rest.split_inclusive([')', '\n']).next().unwrap_or(quote);
                format!("a member cannot have `{qualifier}`\nfill any gap with members, or {THROUGH_SPIRV}")
            }
            ErrorKind::InvalidToken(_, expected) => {
                format!("expected {}, but found `{quote}`", Vec::from_iter(expected.iter().map(spelled)).join(" or "))
            }
            ErrorKind::UnsupportedMatrixWithTwoRowsInStd140 { .. } | ErrorKind::UnsupportedF16MatrixInStd140 { .. } => {
                format!("`{quote}` {}", super::layout::WIDE_COLUMNS)
            }
            ErrorKind::UnknownVariable(name) => format!("it knows no variable `{name}`"),
            ErrorKind::PreprocessorError(_) => {
                format!("the preprocessor stops here: {}", in_words(said.split('(').next().unwrap_or_default()))
            }
            _ if said == "Unexpected qualifier" => format!("it does not take `{quote}` here"),
            _ if said.starts_with("uniform/buffer blocks require") => format!(
                "`{quote}` has no binding\nput plain uniforms in a block, and give each block or texture `layout(binding = N)`"
            ),
            _ if said == "Missing entry point" => "there is no `void main()`".into(),
            _ => said.replace('\'', "`"),
        };
        let is_placed = meta.is_defined() || !matches!(kind, ErrorKind::PreprocessorError(_));
        Fault::new(if is_placed { reason } else { reason.replace(" here", "") }, *meta)
    }

    fn advised(&self, mut fault: Fault) -> Fault {
        if fault.reason.starts_with("Multiple bindings at location") {
            fault.reason += "\ngive each input and output its own `layout(location = N)`";
        } else if fault.reason.contains("@blend_src") {
            let reason = "an output with `index` needs its partner\ndeclare `index = 0` and `index = 1` at location 0";
            fault = Fault::new(reason, self.span_of("index"));
        } else if fault.reason.starts_with("Composing") {
            let call = self.quote(fault.span);
            fault.reason = format!("it cannot convert the arguments of `{call}`\npass each column or component apart");
        } else if let Some(index) = ["gl_VertexIndex", "gl_InstanceIndex"].iter().find(|it| fault.reason.contains(*it))
        {
            fault.reason += &format!("\nit takes `{index}` for a `uint`; write `int({index})`");
        }
        fault
    }
}

fn spelled(token: &ExpectedToken) -> String {
    const MARKS: [(&str, &str); 9] = [
        ("Semicolon", ";"),
        ("Comma", ","),
        ("Colon", ":"),
        ("LeftParen", "("),
        ("RightParen", ")"),
        ("LeftBrace", "{"),
        ("RightBrace", "}"),
        ("RightBracket", "]"),
        ("Assign", "="),
    ];
    let name = token.to_string();
    MARKS.iter().find(|mark| mark.0 == name).map_or_else(|| in_words(&name), |mark| format!("`{}`", mark.1))
}

/// `UnknownDirective` becomes `unknown directive`.
fn in_words(name: &str) -> String {
    let spaced = name.chars().flat_map(|it| it.is_uppercase().then_some(' ').into_iter().chain(it.to_lowercase()));
    spaced.collect::<String>().trim_start().into()
}
