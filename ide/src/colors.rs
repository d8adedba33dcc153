//! Colour swatches, on vector literals whose name or use says that they are colours.

use shaderd_analysis::builtins::Builtin;
use shaderd_analysis::hir::{BinaryOp, ExprId, ExprKind, StmtKind};

use shaderd_analysis::vocabulary::Stage;
use shaderd_analysis::{Analysis, Db, Decl, Type};
use shaderd_syntax::{Edit, Fix, TextRange};

use crate::callee::Callee;
use crate::matching::words;

use crate::unit::Unit;

#[rustfmt::skip]
const COLOR_WORDS: &[&str] = &[
    "color", "colors", "colour", "colours", "col", "rgb", "rgba", "srgb", "albedo", "tint", "palette", "background",
    "foreground", "ambient", "diffuse", "specular", "emissive", "red", "green", "blue", "yellow", "cyan", "magenta",
    "orange", "purple", "pink", "brown", "white", "black", "gray", "grey",
];

/// Words that make a name with a colour in it mean something else, as in `RGB_TO_LUMA`.
#[rustfmt::skip]
const OTHER_WORDS: &[&str] = &[
    "to", "weight", "weights", "luma", "luminance", "coefficients", "coeffs", "matrix", "mat", "dir", "direction",
    "pos", "position", "normal", "offset", "uv", "xyz", "hsv", "hsl", "lab", "oklab", "yuv", "point", "noise", "mask",
    "occlusion",
];

/// Red, green, blue and alpha, each from 0 to 1.
pub type Color = [f32; 4];

pub fn colors(analysis: Analysis) -> Vec<(TextRange, Color)> {
    let mut colors = Vec::new();
    let decls = analysis.decls().map(|(decl, _)| decl).filter(|&decl| has_literals(analysis.db(), decl));
    for unit in decls.flat_map(|decl| analysis.items_in(decl)).flat_map(|item| Unit::all(analysis, item)) {
        let literals: Vec<_> = unit.code.expr_ids().filter_map(|id| Some((id, literal(unit, id)?.1))).collect();
        if !literals.is_empty() {
            let is_color = used_as_colors(unit);
            colors.extend(
                literals.into_iter().filter(|(id, _)| is_color[id.index()]).map(|(id, it)| (unit.range(id), it)),
            );
        }
    }
    colors.sort_by_key(|(range, _)| range.start());
    colors.dedup_by_key(|(range, _)| *range);
    colors
}

#[salsa::tracked(returns(copy))]
fn has_literals(db: &dyn Db, decl: Decl) -> bool {
    let analysis = Analysis::in_query(db, decl);
    let mut units = analysis.items_in(decl).flat_map(|item| Unit::unplaced(analysis, item).and_body());
    units.any(|unit| unit.code.expr_ids().any(|id| literal(unit, id).is_some()))
}

/// The literal at `range`, with only those numbers changed that `color` needs.
pub fn recolored(analysis: Analysis, range: TextRange, mut color: Color) -> Option<String> {
    let unit = Unit::at(analysis, analysis.items_at(range.start()).next_back()?, range.start());
    let id = unit.expr_around(range).filter(|&id| unit.range(id) == range)?;
    let ((arguments, old), (size, _)) = (literal(unit, id)?, unit.checked[id].ty.as_sized()?);
    color = color.map(|channel| channel.clamp(0.0, 1.0));
    let number = |channel: usize, argument: ExprId| match (color[channel] - old[channel]).abs() < 0.5 / 255.0 {
        true => unit.text(argument).to_owned(),
        false => {
            let suffix = unit.checked[argument].ty.scalar().and_then(|scalar| scalar.suffix()).unwrap_or_default();
            format!("{:?}{suffix}", (color[channel] * 1000.0).round() / 1000.0)
        }
    };
    let edits = arguments.iter().enumerate().map(|(channel, &argument)| {
        let channels = if arguments.len() == 1 { 0..usize::from(size) } else { channel..channel + 1 };
        let mut numbers: Vec<_> = channels.map(|channel| number(channel, argument)).collect();
        if numbers.iter().all(|it| *it == numbers[0]) {
            numbers.truncate(1);
        }
        Edit::replace(unit.range(argument) - range.start(), numbers.join(", "))
    });
    Some(Fix::new("", edits).apply(unit.text(id)))
}

/// The arguments and the colour of a constructor of three or four floats, all written out and from 0 to 1.
fn literal(unit: Unit<'_>, id: ExprId) -> Option<(&[ExprId], Color)> {
    let (ExprKind::Call(_, arguments), Type::Vector(3..=4, scalar)) =
        (unit.code[id].kind, unit.checked[id].used_type())
    else {
        return None;
    };
    let (arguments, value) = (&unit.code[arguments], unit.checked[id].value.as_ref()?);
    let is_written_out = arguments.iter().all(|&argument| matches!(unit.code[argument].kind, ExprKind::Literal(..)));
    let color = std::array::from_fn(|channel| value.parts().get(channel).map_or(1.0, |part| part.as_float() as f32));
    let is_in_range = color.iter().all(|channel| (0.0..=1.0).contains(channel));
    let keeps_scalar = |&it: &ExprId| unit.checked[it].ty.scalar().is_some_and(|from| from.converts_to(scalar));
    let is_color = scalar.is_float() && is_written_out && is_in_range && arguments.iter().all(keeps_scalar);
    let is_constructor = !arguments.is_empty() && builtin(unit, id).is_none();
    (is_color && is_constructor).then_some((arguments, color))
}

fn used_as_colors(unit: Unit) -> Vec<bool> {
    let (code, mut is_color) = (unit.code, vec![false; unit.code.exprs.len()]);
    let text = unit.analysis.text();
    for binding in unit.bindings() {
        let is_typed = binding.ty.is_some_and(|ty| says_color(unit.text(ty)));
        if let Some(initializer) = binding.initializer {
            is_color[initializer.index()] = is_typed || says_color(&text[binding.name_range + unit.start]);
        }
    }
    let returns_color = unit.function().is_some_and(|function| function.stage == Some(Stage::Fragment))
        || unit.analysis.label(unit.item).name.as_ref().is_some_and(|name| says_color(name));
    for statement in unit.statements() {
        match statement.kind {
            StmtKind::Assign { target, value, operator: None } => is_color[value.index()] = names_color(unit, target),
            StmtKind::Return(Some(value)) => is_color[value.index()] = returns_color,
            _ => {}
        }
    }
    // From the outside in, since the parts of a colour are colours.
    for id in code.expr_ids().rev() {
        match code[id].kind {
            ExprKind::Paren(_) | ExprKind::Binary(BinaryOp::Multiply, ..) if is_color[id.index()] => {
                code.operands(id).for_each(|operand| is_color[operand.index()] = true);
            }
            ExprKind::Call(name, arguments) => {
                let (callee, arguments) = (Callee::of(unit, name), &code[arguments]);
                is_color[id.index()] |= names_color(unit, name) && !matches!(callee, Some(Callee::Function(_)));
                let chooses_colors = is_color[id.index()] || arguments.iter().take(2).any(|&it| names_color(unit, it));
                for (index, &argument) in arguments.iter().enumerate() {
                    is_color[argument.index()] = match (builtin(unit, id), callee) {
                        (Some(Builtin::Mix | Builtin::Select), _) => index < 2 && chooses_colors,
                        (Some(_), _) => false,
                        (_, Some(callee @ (Callee::Function(_) | Callee::Composite(Type::Struct(_))))) => {
                            callee.parameter_name(index, None).is_some_and(|name| says_color(name.as_str()))
                        }
                        _ => is_color[id.index()] && !matches!(unit.checked[id].ty, Type::Matrix { .. }),
                    };
                }
            }
            _ => {}
        }
    }
    is_color
}

fn builtin(unit: Unit, call: ExprId) -> Option<Builtin> {
    unit.code.definition(unit.code.operands(call).next()?)?.builtin()
}

fn names_color(unit: Unit, id: ExprId) -> bool {
    match unit.code[id].kind {
        ExprKind::Paren(base) | ExprKind::Unary(_, base) | ExprKind::Index(base, _) => names_color(unit, base),
        _ => unit.code.word(id).is_some_and(|(word, _)| says_color(word)),
    }
}

fn says_color(name: &str) -> bool {
    let has = |list: &[&str]| words(name).any(|word| list.iter().any(|it| it.eq_ignore_ascii_case(word)));
    has(COLOR_WORDS) && !has(OTHER_WORDS)
}
