//! Puts text in another place so that it parses as it did, and is laid out like its neighbours.

use shaderd_analysis::hir::{BinaryOp, Block, ExprId, ExprKind, UnaryOp};
use shaderd_analysis::{Constant, Type};
use shaderd_syntax::{Edit, Fix, TextRange, TextSize};

use crate::rewrite::edited;
use crate::unit::Unit;

/// The text of an expression, and how tightly it holds together.
#[derive(Clone)]
pub struct Snippet {
    pub text: String,
    pub shape: Shape,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Primary,
    Unary,
    Binary(BinaryOp),
}

impl Snippet {
    /// A name, a call or a printed value.
    pub fn simple(text: impl Into<String>) -> Self {
        let text = text.into();
        Self { shape: if text.starts_with('-') { Shape::Unary } else { Shape::Primary }, text }
    }

    /// As the left or right operand of an operator.
    pub fn beside(&self, operator: BinaryOp, is_left: bool) -> String {
        let is_product = |it| matches!(it, BinaryOp::Multiply | BinaryOp::Divide | BinaryOp::Remainder);
        self.wrapped_unless(match self.shape {
            Shape::Primary | Shape::Unary => true,
            Shape::Binary(inner) if inner.is_arithmetic() && operator.is_arithmetic() => {
                is_product(inner) && !is_product(operator) || is_product(inner) == is_product(operator) && is_left
            }
            Shape::Binary(inner) if operator.is_comparison() => inner.is_arithmetic(),
            Shape::Binary(inner) => {
                (operator.short_circuits() && inner.is_comparison())
                    || (inner == operator && is_left && !inner.is_shift())
            }
        })
    }

    fn wrapped_unless(&self, is_safe: bool) -> String {
        if is_safe { self.text.clone() } else { format!("({})", self.text) }
    }
}

impl<'a> Unit<'a> {
    pub fn snippet(&self, id: ExprId) -> Snippet {
        let shape = match self.code[id].kind {
            ExprKind::Unary(..) => Shape::Unary,
            ExprKind::Binary(operator, ..) => Shape::Binary(operator),
            _ => Shape::Primary,
        };
        Snippet { text: self.source(id).into(), shape }
    }

    /// An expression that was converted to `ty` where it stood, written so that it has that type at `offset` of `user`.
    pub fn snippet_as(&self, id: ExprId, ty: Type, user: &Unit, offset: TextSize) -> Option<Snippet> {
        let typed = &self.checked[id];
        if !typed.ty.is_abstract() || typed.ty == ty {
            return Some(self.snippet(id));
        }
        let is_number = matches!(self.code[id].kind, ExprKind::Literal(..)) && typed.used_type() == ty;
        Some(Snippet::simple(match typed.used_value().filter(|_| is_number) {
            Some(value) => user.spell(Constant { ty, value: &value }, offset)?,
            None => format!("{}({})", user.spell(ty, offset)?, self.source(id)),
        }))
    }

    /// Puts a snippet in the place of an expression.
    pub fn substitute(&self, id: ExprId, snippet: &Snippet) -> Edit {
        // `f(a < b, c > d)` would be read as a template list.
        let has_no_angle = !matches!(snippet.shape, Shape::Binary(_)) || !snippet.text.contains(['<', '>']);
        let text = match self.parent(id).map(|outer| self.code[outer].kind) {
            None | Some(ExprKind::Paren(_)) => snippet.text.clone(),
            Some(ExprKind::Binary(operator, left, _)) => snippet.beside(operator, left == id),
            Some(ExprKind::Index(_, index)) if index == id => snippet.text.clone(),
            Some(ExprKind::Call(..) | ExprKind::Global(..)) => snippet.wrapped_unless(has_no_angle),
            Some(_) => snippet.wrapped_unless(snippet.shape == Shape::Primary),
        };
        self.replace(self.range(id), &text)
    }

    /// With a space wherever the new text could join a neighbour, as in `a--b`, `a/*p` or `ifx`.
    pub fn replace(&self, range: TextRange, text: &str) -> Edit {
        let is_word = |c: char| c.is_alphanumeric() || c == '_' || !c.is_ascii();
        let gap = |left: &str, right: &str| match left.chars().next_back().zip(right.chars().next()) {
            Some(('-', '-') | ('/', '*') | ('&', '&')) => " ",
            Some((last, first)) if is_word(last) && is_word(first) => " ",
            _ => "",
        };
        let (before, after) = (&self.text[..range.start().into()], &self.text[range.end().into()..]);
        Edit::replace(range, format!("{}{text}{}", gap(before, text), gap(text, after)))
    }

    /// The opposite of a condition. Floats may be unordered, so their `<` does not become `>=`.
    pub fn negated(&self, condition: ExprId) -> Option<String> {
        use BinaryOp::*;
        let id = self.code.without_parentheses(condition);
        let is_ordered = |left: ExprId| {
            self.is_steady(id) && self.checked[left].used_type().scalar().is_some_and(|it| !it.is_float())
        };
        let opposite = |operator| {
            let pairs = [(Equal, NotEqual), (Less, GreaterEqual), (Greater, LessEqual)];
            pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).find(|pair| pair.0 == operator).map(|pair| pair.1)
        };
        (!self.has_comment(self.range(condition))).then(|| match self.code[id].kind {
            ExprKind::Unary(UnaryOp::Not, inner) => self.source(self.code.without_parentheses(inner)).into(),
            ExprKind::Binary(operator, left, right)
                if let Some(opposite) = opposite(operator)
                    && (matches!(operator, Equal | NotEqual) || is_ordered(left)) =>
            {
                format!("{} {opposite} {}", self.source(left), self.source(right))
            }
            ExprKind::Binary(..) => format!("!({})", self.source(id)),
            _ => format!("!{}", self.source(id)),
        })
    }

    /// The text of a range, with some edits inside it.
    pub fn rewritten(&self, range: TextRange, edits: impl IntoIterator<Item = Edit>) -> String {
        edited(self.text, range, edits)
    }

    pub fn has_comment(&self, range: TextRange) -> bool {
        self.text[range].contains("//") || self.text[range].contains("/*")
    }

    /// Whether a statement or a block starts with an attribute.
    pub fn has_attribute(&self, range: TextRange) -> bool {
        self.text[range].starts_with('@')
    }

    /// What is between the braces of a block that has no attribute.
    pub fn inside(&self, block: &Block) -> Option<TextRange> {
        let (range, brace) = (block.range, TextSize::of('{'));
        (!self.has_attribute(range)).then(|| TextRange::new(range.start() + brace, range.end() - brace))
    }

    /// The blank space that starts the line of an offset.
    pub fn indent(&self, offset: TextSize) -> &'a str {
        let line = self.text[..offset.into()].rsplit('\n').next().unwrap_or_default();
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// One level of indentation, as the function has it.
    pub fn step(&self) -> &'a str {
        let first = self.sites.first().map(|site| self.indent(site.statement.range.start()));
        first.filter(|indent| !indent.is_empty()).unwrap_or("    ")
    }

    /// Puts lines before the statement at `offset`.
    pub fn insert_before(&self, offset: TextSize, lines: &str) -> Edit {
        Edit::insert(offset, indented(&format!("{lines}\n"), self.indent(offset)) + self.indent(offset))
    }

    /// Puts lines in the place of a statement.
    pub fn replace_lines(&self, range: TextRange, lines: &str) -> Edit {
        Edit::replace(range, indented(lines, self.indent(range.start())))
    }

    /// Removes a range, with its lines if it has them to itself.
    pub fn remove(&self, range: TextRange) -> Edit {
        let before = self.text[..range.start().into()].trim_end_matches([' ', '\t']);
        let after = self.text[range.end().into()..].trim_start_matches([' ', '\t', '\r']);
        let lines = after.strip_prefix('\n').filter(|_| before.ends_with('\n'));
        let lines =
            lines.map(|after| TextRange::new(TextSize::of(before), TextSize::of(self.text) - TextSize::of(after)));
        Edit::replace(lines.unwrap_or(range), "")
    }
}

pub fn fix(title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Fix {
    Fix { title: title.into(), edits: sorted(edits) }
}

pub fn sorted(edits: impl IntoIterator<Item = Edit>) -> Vec<Edit> {
    let mut edits = Vec::from_iter(edits);
    edits.sort_by_key(|edit| (edit.range.start(), edit.range.end()));
    edits
}

/// Indents each line but the first.
pub fn indented(text: &str, indent: &str) -> String {
    let line = |(index, line): (usize, &str)| match index == 0 || line.trim().is_empty() {
        true => line.to_owned(),
        false => format!("{indent}{line}"),
    };
    text.split('\n').enumerate().map(line).collect::<Vec<_>>().join("\n")
}

/// Lines without the indentation that they share, or blank space around them.
pub fn dedented(text: &str) -> String {
    let depth = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let shared = text.lines().skip(1).filter(|line| !line.trim().is_empty()).map(depth).min().unwrap_or(0);
    text.lines().map(|line| &line[depth(line).min(shared)..]).collect::<Vec<_>>().join("\n").trim().into()
}

/// Lines between braces.
pub fn braced(lines: &str, step: &str) -> String {
    format!("{{{}\n}}", indented(&format!("\n{}", lines.trim()), step))
}
