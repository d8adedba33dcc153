//! Writes what was read as WGSL.

use naga::back::wgsl::{self, WriterFlags};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{
    AddressSpace, Block, Expression, Function, MathFunction, Module, RelationalFunction, Span, Statement,
    StorageAccess, Type, TypeInner,
};
use rustc_hash::FxHashSet;
use shaderd_analysis::predeclared::Predeclared;
use shaderd_analysis::{Analysis, Options, Profile, Rule, Workspace};
use shaderd_syntax::{SyntaxKind, tokens};

use super::layout::{self, IsStd140};
use crate::explain::{self, Fault};

/// `source` is what the spans are in, if that is text.
pub(super) fn validate(module: &mut Module, source: &str) -> Result<ModuleInfo, Fault> {
    for (_, global) in module.global_variables.iter_mut() {
        // WGSL has no buffer that can only be written.
        if let AddressSpace::Storage { access } = &mut global.space {
            *access |= StorageAccess::LOAD;
        }
        // Each block of an array is a buffer of its own.
        if let (Some(_), &TypeInner::Array { base, size, .. }) = (global.binding, &module.types[global.ty].inner) {
            let ty = Type { name: None, inner: TypeInner::BindingArray { base, size } };
            global.ty = module.types.insert(ty, module.types.get_span(global.ty));
        }
    }
    // The layouts that matter are those of the WGSL.
    let mut validator = Validator::new(ValidationFlags::all() - ValidationFlags::STRUCT_LAYOUTS, Capabilities::all());
    validator.validate(module).map_err(|error| Fault::invalid(&error, module, source))
}

/// `find` gives the first use of a builtin of GLSL.
pub(super) fn write(
    module: &Module,
    info: &ModuleInfo,
    is_std140: IsStd140,
    find: &dyn Fn(&str) -> Span,
) -> Result<String, Fault> {
    let text = wgsl::write_string(module, info, WriterFlags::empty()).map_err(|error| match &error {
        wgsl::Error::Unsupported { kind: "builtin value", value } => {
            Fault::new(format!("WGSL has no counterpart of `gl_{value}`"), find(&format!("gl_{value}")))
        }
        _ => {
            let entry_points = module.entry_points.iter().map(|entry| &entry.function);
            let found = module.functions.iter().map(|it| it.1).chain(entry_points).find_map(|it| unwritable(it, find));
            found.unwrap_or_else(|| Fault::new(explain::reason(&error, module), Span::UNDEFINED))
        }
    })?;
    let text = layout::keep(module, with_names_restored(&text), is_std140)?;
    let is_refused =
        analyzed(&text, Profile::WebGpu, |it| it.diagnostics().iter().any(|it| it.rule == Rule::DerivativeUniformity));
    // The other languages let a shader sample in a branch.
    Ok(if is_refused { format!("diagnostic(off, derivative_uniformity);\n\n{text}") } else { text })
}

pub(super) fn analyzed<T>(text: &str, profile: Profile, read: impl FnOnce(Analysis) -> T) -> T {
    let mut workspace = Workspace::default();
    let source = workspace.add(text.into(), Options { profile, ..Options::default() });
    read(workspace.analyze(source))
}

/// What naga's writer refuses without saying where.
fn unwritable(function: &Function, find: &dyn Fn(&str) -> Span) -> Option<Fault> {
    let test = function.expressions.iter().find_map(|(_, expression)| {
        const BITS: &str = "test the bits that `floatBitsToUint` gives";
        let (name, advice) = match expression {
            Expression::Relational { fun: RelationalFunction::IsNan, .. } => ("isnan", BITS),
            Expression::Relational { fun: RelationalFunction::IsInf, .. } => ("isinf", BITS),
            Expression::Math { fun: MathFunction::Outer, .. } => ("outerProduct", "build the matrix from its columns"),
            _ => return None,
        };
        Some(Fault::new(format!("WGSL has no `{name}`\n{advice}"), find(name)))
    });
    let advice = "a `case` here falls through into the next, which WGSL cannot say\nrepeat the code, and `break`";
    test.or_else(|| Some(Fault::new(advice, fall_through(&function.body)?)))
}

fn fall_through(block: &Block) -> Option<Span> {
    block.span_iter().find_map(|(statement, &span)| match statement {
        Statement::Switch { cases, .. } => cases.iter().find_map(|case| match case.body.span_iter().last() {
            Some((_, &last)) if case.fall_through => Some(if span.is_defined() { span } else { last }),
            _ => fall_through(&case.body),
        }),
        Statement::Block(block) => fall_through(block),
        Statement::If { accept: one, reject: other, .. } | Statement::Loop { body: one, continuing: other, .. } => {
            fall_through(one).or_else(|| fall_through(other))
        }
        _ => None,
    })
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
