//! naga's errors speak of its own structures. This puts them in the words of the shader.

use std::error::Error;
use std::fmt;
use std::iter::successors;

use naga::common::wgsl::{TryToWgsl, TypeContext};
use naga::valid::ValidationError;
use naga::{Module, Scalar, Span, TypeInner, WithSpan};

/// A refusal in our own words. Further lines of the reason are advice.
#[derive(Debug)]
pub(crate) struct Fault {
    pub reason: String,
    pub span: Span,
}

impl Fault {
    pub fn new(reason: impl Into<String>, span: Span) -> Self {
        Self { reason: reason.into(), span }
    }

    /// `text` is what the module's spans are in, if that is text.
    pub fn invalid(error: &WithSpan<ValidationError>, module: &Module, text: &str) -> Self {
        const LONGEST_QUOTE: usize = 40;
        let mut reason = causes(error.as_inner());
        // naga lists spans from the outside in, and labels them with its own handles.
        for (span, label) in error.spans().filter(|(_, label)| label.contains("Expression [")) {
            let quote = span.to_range().and_then(|range| text.get(range));
            let quote = quote.filter(|it| (1..=LONGEST_QUOTE).contains(&it.len()) && !it.contains('\n'));
            if let Some((quote, at)) = quote.zip(label.rfind('[')) {
                reason = reason.replace(&label[at..], &format!("`{quote}`"));
            }
        }
        Self::new(in_plain_words(reason, module), error.spans().last().map_or(Span::UNDEFINED, |place| place.0))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl Error for Fault {}

pub(crate) fn reason(error: &dyn Error, module: &Module) -> String {
    in_plain_words(causes(error), module)
}

/// The root cause is the headline. What it led to follows as notes, without those that only number naga's own IR.
fn causes(error: &dyn Error) -> String {
    let mut causes: Vec<_> = successors(Some(error), |&error| error.source()).map(ToString::to_string).collect();
    let root = causes.pop();
    let notes = causes.into_iter().rev().filter(|it| !it.ends_with(" is invalid") && !it.ends_with(" varying error"));
    root.into_iter().chain(notes).collect::<Vec<_>>().join("\n")
}

fn in_plain_words(mut reason: String, module: &Module) -> String {
    let types = module.to_ctx();
    for (handle, ty) in module.types.iter() {
        let name = || format!("`{}`", types.type_to_string(handle));
        let numbered = ["type", "are not met by"].map(|lead| (format!("{lead} {handle:?}"), format!("{lead} ")));
        let is_number = matches!(ty.inner, TypeInner::Scalar(_) | TypeInner::Vector { .. } | TypeInner::Matrix { .. });
        for (spelling, lead) in
            numbered.into_iter().chain(is_number.then(|| (format!("{:?}", ty.inner), String::new())))
        {
            if reason.contains(&spelling) {
                reason = reason.replace(&spelling, &(lead + &name()));
            }
        }
    }
    for scalar in [Scalar::F16, Scalar::F32, Scalar::F64, Scalar::I32, Scalar::U32, Scalar::I64, Scalar::U64] {
        reason = reason.replace(&format!("{scalar:?}"), &format!("`{}`", scalar.to_wgsl_for_diagnostics()));
    }
    if let Some((_, rest)) = reason.split_once("Capabilities(")
        && let Some((capability, _)) = rest.split_once(')')
    {
        return format!("it has no `{}` for this target", capability.to_lowercase());
    }
    if reason.starts_with("Type flags") && reason.contains("HOST_SHAREABLE") {
        return "its type has a part that no buffer can hold, such as a `bool`".into();
    }
    let is_handle =
        |word: &str| word.strip_prefix('[').and_then(|it| it.strip_suffix(']')?.parse::<u32>().ok()).is_some();
    let line = |line: &str| {
        Vec::from_iter(line.split(' ').map(|word| if is_handle(word) { "a value" } else { word })).join(" ")
    };
    Vec::from_iter(reason.lines().map(line)).join("\n")
}
