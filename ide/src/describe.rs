//! A symbol's declaration and what is known about it, for hover, completion and signature help.

use shaderd_analysis::builtins::Builtin;
use shaderd_analysis::check::{Phase, Signature, Typed, Variable};
use shaderd_analysis::hir::{BindingKind, Declaration, LocalId};
use shaderd_analysis::predeclared::{Meaning, Predeclared};
use shaderd_analysis::types::{AddressSpace, Contents};
use shaderd_analysis::vocabulary::{BuiltinValue, Gate, Stage};
use shaderd_analysis::{Analysis, Item, Type, Word};
use shaderd_syntax::ast::{self, AstNode};
use shaderd_syntax::{Element, Node, SyntaxKind as K};

use crate::comment::comment;
use crate::known::KnownValue;
use crate::layout::has_layout;
use crate::symbol::Symbol;
use crate::unit::Unit;
use crate::value::{MOST_CHARACTERS, annotation, hexadecimal, override_caveat, shortened};
use crate::{Documentation, Kind, flags, specification};

const MOST_MEMBERS: usize = 40;
const MOST_OVERLOADS: usize = 6;
const LINE_WIDTH: usize = 80;

/// `spelling` is how the symbol is written where it is asked about.
pub(crate) fn describe(analysis: Analysis, symbol: Symbol, spelling: &str) -> Documentation {
    let (name, ty) = (symbol.name(analysis).map_or(spelling, |name| name), symbol.ty(analysis));
    let mut documentation = match symbol {
        Symbol::Item(item) => of_item(analysis, item, name),
        Symbol::Local(item, local) => of_local(analysis, item, local).unwrap_or_default(),
        Symbol::Member(item, index) => {
            noted(format!("{name}{}", annotation(ty)), member_layout(Symbol::Item(item).ty(analysis), index))
        }
        Symbol::Parameter(..) | Symbol::Component(_) => Documentation::of(format!("{name}{}", annotation(ty))),
        Symbol::Predeclared(predeclared) => of_predeclared(analysis, predeclared),
        Symbol::Attribute(kind) => noted(format!("@{kind}"), [kind.description().into()]),
        Symbol::BuiltinValue(value) => of_builtin_value(analysis, value),
        Symbol::Word { word, description, .. } => noted(word.into(), [description.into()]),
    };
    documentation.notes.extend(flags::layout_caveat(analysis, symbol));
    documentation.notes.extend(needs(analysis, symbol.gate()));
    Documentation { comment: comment(analysis, symbol), link: specification::link(symbol), ..documentation }
}

/// A few words to show beside a name, such as its type.
pub(crate) fn detail(analysis: Analysis, symbol: Symbol) -> Option<String> {
    match symbol {
        Symbol::Item(item) if let Signature::Function(function) = &analysis.head(item).1.signature => {
            let stage = function.stage.map(|stage| format!("@{stage} ")).unwrap_or_default();
            let parameters: Vec<_> = function.parameters.iter().map(|parameter| parameter.ty.to_string()).collect();
            let result = function.result.map(|ty| format!(" -> {ty}")).unwrap_or_default();
            Some(format!("{stage}fn({}){result}", parameters.join(", ")))
        }
        Symbol::Predeclared(Predeclared { meaning: Meaning::Function(builtin), .. }) => {
            let names: Vec<_> = builtin.overloads()[0].parameters.iter().map(|parameter| parameter.name).collect();
            Some(format!("fn({})", names.join(", ")))
        }
        Symbol::Word { noun, .. } => Some(noun.into()),
        Symbol::Predeclared(_) => None,
        _ if symbol.kind(analysis) == Kind::Struct => None,
        _ => Some(symbol.ty(analysis)).filter(|ty| !ty.is_unknown()).map(|ty| ty.to_string()),
    }
}

fn noted(code: String, notes: impl IntoIterator<Item = String>) -> Documentation {
    Documentation { notes: notes.into_iter().collect(), ..Documentation::of(code) }
}

fn of_item(analysis: Analysis, item: Item, name: &str) -> Documentation {
    let (node, (head, checked)) = (analysis.syntax_of(item).0, analysis.head(item));
    let ty = Symbol::Item(item).ty(analysis);
    match (&head.declaration, &checked.signature) {
        (Declaration::Binding(binding), Signature::Const(_) | Signature::Override { .. })
            if let Some(versions) =
                binding.initializer.and_then(|id| flags::versions(Unit::head(analysis, item), id)) =>
        {
            noted(without_value(analysis, item), versions)
        }
        (Declaration::Function(_), _) => Documentation::of(function(node, name).unwrap_or_default()),
        (Declaration::Struct(_), _) => noted(structure(node, name), layout(ty)),
        (Declaration::Alias(_), _) if !ty.is_unknown() => Documentation::of(format!("alias {name} = {ty}")),
        (_, Signature::Const(typed)) => with_value(format!("const {name}"), typed.ty, Some(typed)),
        (_, Signature::Override { typed, id, is_configured }) => {
            let mut documentation = with_value(format!("override {name}"), typed.ty, Some(typed));
            let key = id.map(|id| format!(" under the id {id}")).unwrap_or_default();
            documentation.notes.push(match (is_configured, &typed.value) {
                (true, _) => format!("This is its configured value. The host can set another{key}."),
                (false, Some(_)) => format!("This is its default. The host can set another value{key}."),
                (false, None) => format!("The host sets its value{key}."),
            });
            documentation
        }
        (_, Signature::Variable(variable)) if !ty.is_unknown() => of_variable(name, variable),
        _ => Documentation::of(shortened(as_written(node).trim_end_matches(';'), LINE_WIDTH)),
    }
}

/// For a `const` or an `override`.
fn without_value(analysis: Analysis, item: Item) -> String {
    let keyword = if Symbol::Item(item).kind(analysis) == Kind::Const { "const" } else { "override" };
    let name = analysis.label(item).name.as_deref().unwrap_or_default();
    format!("{keyword} {name}{}", annotation(Symbol::Item(item).ty(analysis)))
}

fn of_variable(name: &str, &Variable { ty, space, access, slot }: &Variable) -> Documentation {
    let slot = slot.map(|(group, binding)| format!("@group({group}) @binding({binding}) ")).unwrap_or_default();
    let template = match space {
        AddressSpace::Handle => String::new(),
        AddressSpace::Storage => format!("<{space}, {access}>"),
        _ => format!("<{space}>"),
    };
    noted(format!("{slot}var{template} {name}: {ty}"), layout(ty).filter(|_| space != AddressSpace::Private))
}

fn of_local(analysis: Analysis, item: Item, id: LocalId) -> Option<Documentation> {
    let unit @ Unit { code, checked, .. } = Unit::body(analysis, item)?;
    let (local, typed) = (&code[id], &checked[id]);
    let is_constant = |&id: &_| local.kind != BindingKind::Var && Typed::constant(&checked[id]).is_some();
    if let Some(versions) = local.initializer.filter(is_constant).and_then(|it| flags::versions(unit, it)) {
        return Some(noted(format!("{} {}{}", local.kind, local.name, annotation(typed.ty)), versions));
    }
    let mut initial = local.initializer.map(|initializer| checked[initializer].clone());
    if let Some(initial) = &mut initial {
        (initial.value, initial.ty) = (initial.used_value(), initial.used_type());
    }
    let initial = initial.filter(|initial| local.kind != BindingKind::Var && initial.ty == typed.ty);
    let mut documentation = with_value(format!("{} {}", local.kind, local.name), typed.ty, initial.as_ref());
    if initial.is_some_and(|initial| initial.phase == Phase::Override && initial.value.is_some()) {
        documentation.notes.push(override_caveat(analysis).1.into());
    }
    let initializer = local.initializer.filter(|_| local.kind == BindingKind::Let);
    if let Some(known) = initializer.and_then(|it| KnownValue::of(unit, it)) {
        documentation.code += &format!(" {}", known.equation);
        documentation.notes.extend(known.bits.into_iter().chain(known.caveats));
    }
    Some(documentation)
}

fn with_value(declared: String, ty: Type, typed: Option<&Typed>) -> Documentation {
    let constant = typed.and_then(Typed::constant);
    let value = constant.map(|constant| format!(" = {}", shortened(constant, MOST_CHARACTERS))).unwrap_or_default();
    let abstraction = ty.is_abstract().then(|| format!("Type: `{ty}`"));
    noted(format!("{declared}{}{value}", annotation(ty)), abstraction.into_iter().chain(constant.and_then(hexadecimal)))
}

fn function(node: Node, name: &str) -> Option<String> {
    let header = ast::Function::cast(node)?.header()?;
    let attributes: Vec<_> = header.attributes().map(|attribute| as_written(attribute.node())).collect();
    let attributes = if attributes.is_empty() { String::new() } else { attributes.join(" ") + "\n" };
    let parameters: Vec<_> = header.parameters().map(|parameter| as_written(parameter.node())).collect();
    let result = header.return_type().map(|result| format!(" {}", as_written(result.node())));
    Some(attributes + &signature(&format!("fn {name}"), &parameters, &result.unwrap_or_default()))
}

/// On one line if it fits, else with a line for each parameter.
pub(crate) fn signature(start: &str, parameters: &[String], end: &str) -> String {
    let line = format!("{start}({}){end}", parameters.join(", "));
    if line.len() <= LINE_WIDTH || parameters.len() < 2 {
        return line;
    }
    format!("{start}(\n    {},\n){end}", parameters.join(",\n    "))
}

fn structure(node: Node, name: &str) -> String {
    let members = ast::Struct::cast(node).into_iter().flat_map(ast::Struct::members);
    let lines = members.clone().take(MOST_MEMBERS).map(|member| format!("    {},\n", as_written(member.node())));
    let more = members.skip(MOST_MEMBERS).count();
    let more = (more > 0).then(|| format!("    // and {more} more\n"));
    format!("struct {name} {{\n{}}}", lines.chain(more).collect::<String>())
}

/// On one line, without comments.
pub(crate) fn as_written(node: Node) -> String {
    let mut text = String::new();
    for token in node.descendants().filter_map(Element::into_token) {
        if matches!(token.kind(), K::Colon | K::Comma) {
            text.truncate(text.trim_end().len());
        }
        if !token.kind().is_trivia() {
            text += token.text();
        } else if !text.ends_with(' ') {
            text.push(' ');
        }
    }
    text
}

fn layout(ty: Type) -> Option<String> {
    if !has_layout(ty) {
        return None;
    }
    let (size, align) = (ty.layout().size, ty.layout().align);
    Some(match ty {
        Type::Array(_) if ty.holds(Contents::RUNTIME_SIZE) => format!("{size} bytes an element, aligned to {align}"),
        _ if ty.holds(Contents::RUNTIME_SIZE) => format!("At least {size} bytes, aligned to {align}"),
        _ => format!("{size} bytes, aligned to {align}"),
    })
}

fn member_layout(ty: Type, index: usize) -> Option<String> {
    let structure = ty.as_struct()?;
    let member = structure.members.get(index).filter(|_| layout(ty).is_some())?;
    let size = if member.ty.holds(Contents::RUNTIME_SIZE) { "bytes an element" } else { "bytes" };
    Some(format!("At offset {} of `{ty}`, {} {size}", member.offset, member.layout.size))
}

fn of_predeclared(analysis: Analysis, predeclared: &Predeclared) -> Documentation {
    let (name, mut notes) = (&predeclared.name, vec![predeclared.description.to_owned()]);
    let code = match predeclared.meaning {
        Meaning::Function(builtin) => {
            notes.extend(
                builtin.family().stages.and_then(|stages| Some(format!("Only in {}.", shaders(analysis, stages)?))),
            );
            overloads(builtin)
        }
        Meaning::Type(Type::Vector(size, scalar)) => format!("alias {name} = vec{size}<{scalar}>"),
        Meaning::Type(Type::Matrix { columns, rows, scalar }) => {
            format!("alias {name} = mat{columns}x{rows}<{scalar}>")
        }
        Meaning::Constant(value) => format!("const {name}: u32 = {value}u"),
        _ => name.to_string(),
    };
    noted(code, notes)
}

fn overloads(builtin: Builtin) -> String {
    let all = builtin.overloads();
    let lines = all.iter().take(MOST_OVERLOADS).map(|overload| match overload.constraints() {
        constraints if constraints.is_empty() => format!("fn {}", overload.signature(builtin.word())),
        constraints => format!("fn {} // {constraints}", overload.signature(builtin.word())),
    });
    let more = (all.len() > MOST_OVERLOADS).then(|| format!("// and {} more", all.len() - MOST_OVERLOADS));
    lines.chain(more).collect::<Vec<_>>().join("\n")
}

fn of_builtin_value(analysis: Analysis, value: BuiltinValue) -> Documentation {
    let roles = [("Input", value.input_of()), ("Output", value.output_of())].into_iter();
    let roles: Vec<_> =
        roles.filter_map(|(role, stages)| Some(format!("{role} of {}.", shaders(analysis, stages)?))).collect();
    let notes = [value.description().into(), roles.join(" ")];
    noted(format!("@builtin({value}): {}", value.ty()), notes)
}

/// Such as "fragment and compute shaders", of the stages that the module can have.
fn shaders(analysis: Analysis, stages: &[Stage]) -> Option<String> {
    let stages = stages.iter().filter(|stage| stage.gate().is_none_or(|gate| analysis.environment().allows(gate)));
    let words: Vec<_> = stages.map(|stage| stage.word()).collect();
    Some(match words.split_last()? {
        (only, []) => format!("{only} shaders"),
        (last, others) => format!("{} and {last} shaders", others.join(", ")),
    })
}

fn needs(analysis: Analysis, gate: Option<Gate>) -> Option<String> {
    match gate? {
        gate @ Gate::Enable(name) if !analysis.environment().allows(gate) => Some(format!("Needs `enable {name};`.")),
        gate => gate.is_wgpu().then(|| "Only wgpu has it.".into()),
    }
}
