//! Signature help: the ways to finish the call that the cursor is in.

use std::ops::Range;

use shaderd_analysis::builtins::{Overload, PartialCall};
use shaderd_analysis::vocabulary::AttributeKind;
use shaderd_analysis::{Analysis, Type, Word};
use shaderd_syntax::{SyntaxKind as K, TextSize};

use crate::Documentation;
use crate::callee::Callee;
use crate::cursor::{Cursor, Open, OpenCall, is_in_comment};
use crate::describe::describe;
use crate::symbol::Symbol;

pub struct SignatureHelp {
    /// The one that suits the call best comes first.
    pub signatures: Vec<Signature>,
    /// The argument that the cursor is in.
    pub argument: usize,
    pub documentation: Documentation,
}

pub struct Signature {
    pub label: String,
    /// The bytes of each parameter in the label.
    pub parameters: Vec<Range<usize>>,
}

pub fn signature_help(analysis: Analysis, offset: TextSize) -> Option<SignatureHelp> {
    let cursor = Cursor::before(analysis, offset).filter(|_| !is_in_comment(analysis, offset))?;
    cursor.open_brackets().iter().rev().find_map(|open| match cursor.call(open) {
        Some(call) => of_call(&cursor, call, open.index),
        None => of_attribute(&cursor, open),
    })
}

fn of_call(cursor: &Cursor, call: OpenCall, argument: usize) -> Option<SignatureHelp> {
    let (unit, name) = (cursor.unit, cursor.unit.text(call.name));
    let (signatures, argument) = match call.callee {
        Callee::Function(function) => {
            let parameters = function.parameters.iter().map(|it| format!("{}: {}", it.name, it.ty));
            let end = function.result.map(|result| format!(" -> {result}")).unwrap_or_default();
            (vec![Signature::new(name, parameters, &end)], argument)
        }
        Callee::Composite(Type::Struct(structure)) => {
            let structure = structure.get();
            let members = structure.members.iter().filter(|it| !it.name.is_empty());
            (vec![Signature::new(name, members.map(|it| format!("{}: {}", it.name, it.ty)), "")], argument)
        }
        Callee::Composite(array) => (vec![Signature::new(name, [format!("elements: {}…", array.part(0))], "")], 0),
        Callee::Overloaded { overloads, explicit } => {
            (narrowed(name, overloads, explicit, &call.arguments, argument), argument)
        }
    };
    let documentation = prose(unit.analysis, Symbol::of_expr(unit, call.name)?);
    Some(SignatureHelp { signatures, argument, documentation })
}

/// The overloads that the arguments before the cursor's leave, or all if they leave none.
fn narrowed(
    name: &str,
    overloads: &[Overload],
    explicit: Option<Type>,
    arguments: &[Type],
    current: usize,
) -> Vec<Signature> {
    let (before, whole) =
        (PartialCall { arguments: &arguments[..current], explicit }, PartialCall { arguments, explicit });
    let has_room = |overload: &Overload| current < overload.parameters.len() || current == 0;
    let mut fitting: Vec<_> = overloads.iter().filter(|it| before.fits(it) && has_room(it)).collect();
    if fitting.is_empty() {
        fitting.extend(overloads);
    }
    fitting.sort_by_key(|overload| !whole.fits(overload));
    let mut signatures = Vec::<Signature>::new();
    for overload in fitting {
        let (types, result) = before.spell(overload);
        let is_generic = types.iter().flat_map(|ty| ty.split(['<', '>', ' '])).any(|word| matches!(word, "T" | "U"));
        let constraints = Some(overload.constraints()).filter(|it| is_generic && !it.is_empty());
        let end = result.map(|it| format!(" -> {it}")).into_iter().chain(constraints.map(|it| format!(", where {it}")));
        let parameters = overload.parameters.iter().zip(types).map(|(parameter, ty)| match parameter.optional {
            true => format!("[{}: {ty}]", parameter.name),
            false => format!("{}: {ty}", parameter.name),
        });
        let signature = Signature::new(name, parameters, &end.collect::<String>());
        if signatures.iter().all(|other| other.label != signature.label) {
            signatures.push(signature);
        }
    }
    signatures
}

fn of_attribute(cursor: &Cursor, open: &Open) -> Option<SignatureHelp> {
    cursor.list(open).filter(|(owner, _)| matches!(owner.kind(), K::Attribute | K::DiagnosticDirective))?;
    let kind = AttributeKind::from_word(open.owner?.text())?;
    let parameters: &[&str] = match kind {
        AttributeKind::WorkgroupSize => &["x", "[y]", "[z]"],
        AttributeKind::Interpolate => &["type", "[sampling]"],
        AttributeKind::Diagnostic => &["severity", "rule"],
        // One argument needs no help.
        _ => return None,
    };
    let signatures = vec![Signature::new(kind.word(), parameters, "")];
    let documentation = prose(cursor.unit.analysis, Symbol::Attribute(kind));
    Some(SignatureHelp { signatures, argument: open.index, documentation })
}

fn prose(analysis: Analysis, symbol: Symbol) -> Documentation {
    Documentation { code: String::new(), ..describe(analysis, symbol, "") }
}

impl Signature {
    fn new(name: &str, parameters: impl IntoIterator<Item = impl AsRef<str>>, end: &str) -> Self {
        let (mut label, mut ranges) = (format!("{name}("), Vec::new());
        for parameter in parameters {
            label += if ranges.is_empty() { "" } else { ", " };
            ranges.push(label.len()..label.len() + parameter.as_ref().len());
            label += parameter.as_ref();
        }
        Self { label: format!("{label}){end}"), parameters: ranges }
    }
}
