//! Attributes: their names, places and arguments. The values of their expressions are checked with the types.

use shaderd_syntax::ast::{self, AstNode};
use shaderd_syntax::words::closest;
use shaderd_syntax::{Edit, Fix, SyntaxKind, TextRange};

use super::Lowerer;
use crate::hir::{Arguments, Attribute, Attributes, Filter, List};
use crate::vocabulary::{
    AttributeKind, BuiltinValue, DepthMode, EarlyDepthTest, FilterRule, FilterSeverity, Interpolation, Place, Sampling,
};
use crate::words::{counted, listed};
use crate::{Name, Rule, Word};

impl<'db> Lowerer<'db> {
    pub(super) fn attributes(&mut self, owner: impl AstNode<'db>, place: Place) -> Attributes {
        let mut attributes = Attributes::default();
        let mut filtered: Vec<(Name, TextRange)> = Vec::new();
        for attribute in owner.attributes().filter(|attribute| !attribute.is_conditional()) {
            let range = attribute.node().range();
            let reported = self.report.findings.len();
            let Some(kind) = self.attribute_kind(attribute, place) else {
                // One is enough to show that they are all on the wrong declaration.
                if attributes.broken && attributes.list.is_empty() {
                    self.report.findings.truncate(reported);
                }
                attributes.broken = true;
                continue;
            };
            let earlier = if kind == AttributeKind::Diagnostic {
                let Some((rule, _)) = self.filter(attribute.arguments(), range, owner.node().range()) else { continue };
                let earlier = filtered.iter().find(|(other, _)| *other == rule).map(|&(_, range)| range);
                filtered.push((rule, range));
                earlier
            } else {
                attributes.get(kind).map(|earlier| earlier.range)
            };
            if let Some(earlier) = earlier {
                self.report
                    .add(Rule::Attribute, range, format!("`@{kind}` is given twice"))
                    .see(earlier, "first given here");
                attributes.broken = true;
            } else if kind != AttributeKind::Diagnostic {
                match self.attribute_arguments(kind, attribute) {
                    Some(arguments) => attributes.list.push(Attribute { kind, range, arguments }),
                    None => attributes.broken = true,
                }
            }
        }
        attributes
    }

    /// The kind of an attribute that is in its place and has the right number of arguments.
    fn attribute_kind(&mut self, attribute: ast::Attribute<'db>, place: Place) -> Option<AttributeKind> {
        let (word, range) = (attribute.word()?, attribute.node().range());
        if word.text() == "second_blend_source" {
            let message = "the two outputs of dual-source blending are marked `@blend_src(0)` and `@blend_src(1)`";
            self.report.add(Rule::Attribute, range, message).accepted_by("an older wgpu");
            return None;
        }
        let kind: AttributeKind = self.word(Rule::Attribute, word.text(), word.range())?;
        let (arity, count) = (kind.arity(), attribute.arguments().count());
        if !kind.places().contains(&place) {
            let places: Vec<_> = kind.places().iter().map(|&place| describe(place)).collect();
            let message = format!("`@{kind}` can only be put on {}", places.join(", or on "));
            // naga reads the attributes before it knows which declaration follows, and drops those that do not apply.
            let is_global = |place: &Place| matches!(place, Place::Function | Place::Variable | Place::Override);
            let is_dropped = is_global(&place) && kind.places().iter().all(is_global) && kind != AttributeKind::MustUse;
            self.report.add(Rule::Attribute, range, message).naga_accepts_if(is_dropped);
        } else if *arity.end() == 0 && attribute.has_parentheses() {
            let fix = Fix::new("Remove the parentheses", [Edit::replace(range, format!("@{kind}"))]);
            self.report.add(Rule::Attribute, range, format!("`@{kind}` takes no arguments")).fix(fix);
        } else if !arity.contains(&count) && !attribute.node().to_string().contains(shaderd_syntax::HOLE) {
            let from = if arity.start() == arity.end() { String::new() } else { format!("{} to ", arity.start()) };
            let message = format!("`@{kind}` takes {from}{}", counted(*arity.end(), "argument"));
            self.report.add(Rule::Attribute, range, message);
        } else {
            return Some(kind);
        }
        None
    }

    fn attribute_arguments(&mut self, kind: AttributeKind, attribute: ast::Attribute<'db>) -> Option<Arguments> {
        let mut arguments = attribute.arguments();
        match kind {
            AttributeKind::Builtin => {
                let builtin: BuiltinValue = self.word_argument(arguments.next()?)?;
                match arguments.next() {
                    Some(mode) if builtin == BuiltinValue::FragDepth => _ = self.word_argument::<DepthMode>(mode),
                    Some(mode) => {
                        self.report.add(Rule::Attribute, mode.node().range(), "only `frag_depth` takes a depth mode");
                    }
                    None => {}
                }
                Some(Arguments::Builtin(builtin))
            }
            AttributeKind::Interpolate => {
                let interpolation: Interpolation = self.word_argument(arguments.next()?)?;
                if let Some(argument) = arguments.next()
                    && let Some(sampling) = self.word_argument::<Sampling>(argument)
                    && !interpolation.samplings().contains(&sampling)
                {
                    let message =
                        format!("`{interpolation}` is sampled at {}", listed(interpolation.samplings(), "or"));
                    self.report.add(Rule::Attribute, argument.node().range(), message);
                }
                Some(Arguments::Interpolate(interpolation))
            }
            AttributeKind::EarlyDepthTest => {
                arguments.for_each(|mode| _ = self.word_argument::<EarlyDepthTest>(mode));
                Some(Arguments::Expressions(List::default()))
            }
            _ => Some(Arguments::Expressions(self.list(arguments))),
        }
    }

    fn word_argument<W: Word>(&mut self, argument: ast::Expr<'db>) -> Option<W> {
        self.word(Rule::Attribute, &argument.node().to_string(), argument.node().range())
    }

    /// Reads a diagnostic filter that applies to `affected`. Returns its rule, as written, and severity.
    pub(super) fn filter(
        &mut self,
        arguments: impl Iterator<Item = ast::Expr<'db>>,
        range: TextRange,
        affected: TextRange,
    ) -> Option<(Name, FilterSeverity)> {
        let arguments: Vec<_> = arguments.map(ast::Expr::node).collect();
        let words = arguments.last().map_or(Vec::new(), |&rule| {
            rule.descendants()
                .filter_map(|element| element.into_token())
                .filter(|token| !token.kind().is_trivia())
                .collect()
        });
        let kinds: Vec<_> = words.iter().map(|word| word.kind()).collect();
        let ([severity, rule], [SyntaxKind::Ident] | [SyntaxKind::Ident, SyntaxKind::Dot, SyntaxKind::Ident]) =
            (&arguments[..], &kinds[..])
        else {
            let message = "expected a severity and a rule, as in `(off, derivative_uniformity)`";
            self.report.add(Rule::Directive, range, message);
            return None;
        };
        let severity = self.word(Rule::Directive, &severity.to_string(), severity.range())?;
        words.iter().for_each(|&word| _ = self.declared_name(Some(word)));
        let name: Name = words.iter().map(|word| word.text()).collect();
        match FilterRule::from_word(&name) {
            Some(rule) => self.code.filters.push(Filter { rule, severity, range: affected }),
            // A rule in two parts belongs to some other compiler.
            None if words.len() > 1 => {}
            None => {
                let suggestion = closest(&name, FilterRule::ALL.iter().map(|rule| rule.word()));
                self.report
                    .add(Rule::UnknownFilter, rule.range(), format!("unknown diagnostic rule `{name}`"))
                    .suggest(suggestion);
            }
        }
        Some((name, severity))
    }
}

fn describe(place: Place) -> &'static str {
    match place {
        Place::Function => "a function",
        Place::Parameter => "a parameter",
        Place::Result => "a return type",
        Place::Member => "a structure's member",
        Place::Variable => "a `var` at module scope",
        Place::Override => "an `override`",
        Place::ControlFlow | Place::Other => "a block, `if`, `switch` or loop",
    }
}
