//! What each context offers, and in which order.

use std::borrow::Cow;
use std::cmp::Reverse;

use shaderd_analysis::predeclared::{Enumerant, Meaning, Predeclared};
use shaderd_analysis::types::{Access, AddressSpace};
use shaderd_analysis::vocabulary::{AttributeKind, Extension, Interpolation, LanguageExtension, Place, Stage};
use shaderd_analysis::{Analysis, ItemKind, Type, Word};
use shaderd_syntax::ast::{self, AstNode};
use shaderd_syntax::{Node, SyntaxKind as K, TextSize};

use super::context::{Context, attributed, context};
use super::expected::Expected;
use super::{Completion, snippets};
use crate::Kind;
use crate::cursor::Cursor;
use crate::matching::{Match, matches};
use crate::occurrence::{all_words, argument_words};
use crate::symbol::{Symbol, fields};

/// The best is the least.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    matched: Match,
    fits: Reverse<bool>,
    pub nearness: Nearness,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Nearness {
    /// A local or a member, with its place among the others.
    Near(usize),
    Module,
    Language,
    /// Not imported yet.
    Elsewhere,
    Snippet,
}

pub(super) struct Collector<'a> {
    pub analysis: Analysis<'a>,
    pub prefix: &'a str,
    pub with_snippets: bool,
    expected: Option<Expected<'a>>,
    pub found: Vec<(Rank, Completion)>,
    /// Whether there are too many to list, as with swizzles.
    pub is_open_ended: bool,
}

impl<'a> Collector<'a> {
    pub fn new(analysis: Analysis<'a>, prefix: &'a str, with_snippets: bool) -> Self {
        Self { analysis, prefix, with_snippets, expected: None, found: Vec::new(), is_open_ended: false }
    }

    /// Offers what can start at `start`, which follows `cursor` or else starts the file.
    pub fn offer(&mut self, cursor: Option<&Cursor<'a>>, start: TextSize) {
        if self.continue_path(start) {
            return;
        }
        let Some(cursor) = cursor else { return self.declarations(None) };
        let context = context(cursor, start);
        self.expected = match context {
            Context::Member(base) => {
                Cursor::before(self.analysis, base.range().start()).and_then(|it| Expected::after(&it))
            }
            Context::Argument(kind, index, _) if argument_words(kind, index).is_some() => None,
            Context::Expression | Context::Constant | Context::Argument(..) | Context::Type => Expected::after(cursor),
            _ => None,
        };
        match context {
            Context::Nothing => {}
            Context::Declaration => self.declarations(Some(cursor)),
            Context::Statement => {
                self.statements(cursor);
                self.targets(cursor);
            }
            Context::ForClause => {
                if cursor.token.kind() == K::LParen {
                    self.keywords(&["var", "let"]);
                }
                self.targets(cursor);
            }
            Context::Keywords(keywords) => self.keywords(keywords),
            Context::Expression => self.values(cursor, false),
            Context::Constant => self.values(cursor, true),
            Context::Type => self.types(cursor),
            Context::Scalar(scalars) => self.names(cursor, |symbol, kind, analysis| {
                kind == Kind::Type && matches!(symbol.ty(analysis), Type::Scalar(scalar) if scalars.contains(scalar))
            }),
            Context::Member(base) => self.members(cursor.unit.typed(base).map_or(Type::Unknown, |typed| typed.ty)),
            Context::Attribute => self.attributes(cursor),
            Context::Argument(kind, index, first) => match argument_words(kind, index) {
                Some(words) => self.words(words.into_iter().filter(|&word| suits(cursor, word, index, first))),
                None if matches!(
                    kind,
                    AttributeKind::Mesh | AttributeKind::Payload | AttributeKind::IncomingPayload
                ) =>
                {
                    self.names(cursor, |_, kind, _| kind == Kind::Variable)
                }
                None => self.values(cursor, true),
            },
            Context::Extension => self.words(all_words(Symbol::of_word::<Extension>)),
            Context::LanguageExtension => self.words(all_words(Symbol::of_word::<LanguageExtension>)),
            Context::AddressSpace { of_variable } => self.enumerants(|it| {
                let is_local = cursor.unit.block.is_some();
                matches!(it, Enumerant::Space(space) if !of_variable || (space == AddressSpace::Function) == is_local)
            }),
            Context::Access { of_texture } => {
                self.enumerants(|it| matches!(it, Enumerant::Access(access) if of_texture || access != Access::Write));
            }
            Context::TexelFormat => self.enumerants(|it| matches!(it, Enumerant::Format(_))),
        }
    }

    /// Returns the completion, if the letters typed match it.
    pub fn add(
        &mut self,
        label: &str,
        kind: Kind,
        symbol: Option<Symbol>,
        nearness: Nearness,
    ) -> Option<&mut Completion> {
        let matched = matches(self.prefix, label)?;
        let ty = symbol.map_or(if matches!(label, "true" | "false") { Type::BOOL } else { Type::Unknown }, |symbol| {
            symbol.ty(self.analysis)
        });
        let fits = Reverse(self.expected.as_ref().is_some_and(|expected| expected.fits(ty)));
        let completion = Completion { label: label.into(), kind, snippet: None, import: None, symbol };
        Some(&mut self.found.push_mut((Rank { matched, fits, nearness }, completion)).1)
    }

    pub fn symbol(&mut self, label: &str, symbol: Symbol, nearness: Nearness) {
        let (analysis, with_snippets) = (self.analysis, self.with_snippets);
        if symbol.gate().is_none_or(|gate| analysis.environment().allows(gate))
            && let Some(completion) = self.add(label, symbol.kind(analysis), Some(symbol), nearness)
        {
            completion.snippet =
                brackets(analysis, symbol).filter(|_| with_snippets).map(|it| format!("{label}{it}").into());
        }
    }

    pub fn keywords(&mut self, keywords: &[&str]) {
        keywords.iter().for_each(|keyword| _ = self.add(keyword, Kind::Keyword, None, Nearness::Language));
    }

    fn words(&mut self, words: impl IntoIterator<Item = (&'static str, Symbol)>) {
        words.into_iter().for_each(|(word, symbol)| self.symbol(word, symbol, Nearness::Language));
    }

    fn snippet(&mut self, label: &str, body: impl FnOnce() -> Cow<'static, str>) {
        if self.with_snippets
            && let Some(completion) = self.add(label, Kind::Snippet, None, Nearness::Snippet)
        {
            completion.snippet = Some(body());
        }
    }

    /// Resources, each with the next free binding. `written` is as much of them as is there already.
    fn resources(&mut self, at: Option<&Cursor>, written: &str) {
        let (analysis, slot) = (self.analysis, std::cell::OnceCell::new());
        for (label, rest) in snippets::RESOURCES {
            self.snippet(label, || {
                let (group, binding) = slot.get_or_init(|| snippets::free_slot(analysis, at.map(|it| it.unit.item)));
                format!("@group(${{1:{group}}}) @binding(${{2:{binding}}}) {rest}")[written.len()..].to_owned().into()
            });
        }
    }

    fn declarations(&mut self, cursor: Option<&Cursor>) {
        let allows_directives = cursor.is_none_or(|it| self.analysis.label(it.unit.item).kind == ItemKind::Directive);
        self.resources(cursor, "");
        self.keywords(&["fn", "struct", "const", "var", "override", "alias", "const_assert"]);
        if allows_directives {
            if self.analysis.links().catalog.is_wesl {
                self.keywords(&["import"]);
            }
            self.keywords(&["enable", "requires", "diagnostic"]);
        }
        for (label, body) in snippets::DECLARATIONS.iter().chain(snippets::ENTRY_POINTS) {
            self.snippet(label, || (*body).into());
        }
    }

    fn statements(&mut self, cursor: &Cursor) {
        self.keywords(&["let", "var", "const", "if", "for", "while", "loop", "switch", "return", "const_assert"]);
        let open = cursor.open_nodes();
        let is_in = |kinds: &[K]| open.iter().any(|node| kinds.contains(&node.kind()));
        let stage = cursor.unit.function().and_then(|function| function.stage);
        let ends_branch = cursor.token.kind() == K::RBrace
            && cursor.ancestor(1).and_then(ast::If::cast).and_then(ast::If::then).map(|then| then.node().range())
                == cursor.ancestor(0).map(Node::range);
        for (keyword, applies) in [
            ("break", is_in(&[K::Loop, K::For, K::While, K::Switch])),
            ("continue", is_in(&[K::Loop, K::For, K::While])),
            (
                "continuing",
                open.iter().rev().skip_while(|it| it.kind() != K::Block).nth(1).is_some_and(|it| it.kind() == K::Loop),
            ),
            ("discard", stage.is_none_or(|stage| stage == Stage::Fragment)),
            ("else", ends_branch),
        ] {
            if applies {
                self.keywords(&[keyword]);
            }
        }
        snippets::STATEMENTS.iter().for_each(|(label, body)| self.snippet(label, || (*body).into()));
    }

    fn enumerants(&mut self, test: impl Fn(Enumerant) -> bool) {
        let all =
            Predeclared::all().filter(|it| matches!(it.meaning, Meaning::Enumerant(enumerant) if test(enumerant)));
        self.words(all.map(|it| (it.name.as_str(), Symbol::Predeclared(it))));
    }

    fn members(&mut self, ty: Type) {
        match ty.without_pointer() {
            Type::Struct(structure) => {
                let structure = structure.get();
                for (index, member) in structure.members.iter().enumerate().filter(|(_, it)| !it.name.is_empty()) {
                    self.symbol(
                        &member.name,
                        Symbol::of_member(structure.origin, (index, member)),
                        Nearness::Near(index),
                    );
                }
            }
            Type::Vector(size, scalar) => {
                self.is_open_ended = true;
                for (place, swizzle) in swizzles(size.into(), self.prefix).iter().enumerate() {
                    let ty = Type::sized(swizzle.len() as u8, scalar);
                    self.symbol(swizzle, Symbol::Component(ty), Nearness::Near(place));
                }
            }
            _ => {}
        }
    }

    fn attributes(&mut self, cursor: &Cursor) {
        let Some(owner) = attributed(cursor) else { return };
        let is_top_level =
            cursor.unit.block.is_none() && !matches!(owner.kind(), K::Member | K::Parameter | K::ReturnType);
        let places: &[Place] = match owner.kind() {
            K::Member => &[Place::Member],
            K::Parameter => &[Place::Parameter],
            K::ReturnType => &[Place::Result],
            // What follows may be the next declaration, and not the one being typed.
            _ if is_top_level => &[Place::Function, Place::Variable, Place::Override],
            _ => &[Place::ControlFlow],
        };
        let earlier = owner.children().filter(|it| it.range().end() <= cursor.token.range().start());
        let given: Vec<_> = earlier.filter_map(|it| Some(ast::Attribute::cast(it)?.word()?.text())).collect();
        let fitting = AttributeKind::ALL.iter().filter(|kind| kind.places().iter().any(|place| places.contains(place)));
        self.words(fitting.filter(|kind| !given.contains(&kind.word())).map(|&it| (it.word(), Symbol::Attribute(it))));
        if is_top_level && given.is_empty() {
            self.resources(cursor.previous().as_ref(), "@");
            snippets::ENTRY_POINTS.iter().for_each(|(label, body)| self.snippet(label, || body[1..].into()));
        }
    }
}

/// Whether a word suits the attribute's first argument, and the stage and direction of what the attribute is on.
fn suits(cursor: &Cursor, (word, symbol): (&str, Symbol), index: usize, first: Option<&str>) -> bool {
    match (symbol, first.and_then(Interpolation::from_word)) {
        (Symbol::BuiltinValue(value), _) => {
            let stages = match attributed(cursor).map(Node::kind) {
                Some(K::Parameter) => value.input_of(),
                Some(K::ReturnType) => value.output_of(),
                _ => return true,
            };
            cursor.unit.function().and_then(|it| it.stage).map_or(!stages.is_empty(), |stage| stages.contains(&stage))
        }
        (_, Some(interpolation)) if index == 1 => interpolation.samplings().iter().any(|it| it.word() == word),
        _ => true,
    }
}

/// What always follows a name, with the place for the cursor.
fn brackets(analysis: Analysis, symbol: Symbol) -> Option<&'static str> {
    let takes_arguments = match symbol {
        Symbol::Item(item) if analysis.label(item).kind == ItemKind::Function => !fields(analysis, item).is_empty(),
        Symbol::Predeclared(Predeclared { meaning: Meaning::Function(it), .. }) if it.takes_type() => {
            return Some("<$1>($0)");
        }
        Symbol::Predeclared(Predeclared { meaning: Meaning::Function(it), .. }) => {
            !it.overloads()[0].parameters.is_empty()
        }
        Symbol::Attribute(kind) if *kind.arity().end() > 0 => true,
        _ => return None,
    };
    Some(if takes_arguments { "($0)" } else { "()" })
}

/// The components, the usual runs of them, and the ways to go on from what is typed.
fn swizzles(size: usize, typed: &str) -> Vec<String> {
    let mut swizzles = Vec::new();
    for letters in ["xyzw", "rgba"].map(|letters| &letters[..size]) {
        if typed.len() <= 4 && typed.chars().all(|letter| letters.contains(letter)) {
            let longer = letters.chars().map(|letter| format!("{typed}{letter}"));
            let runs = (typed.len() + 2..=size).map(|length| letters[..length].to_owned());
            let all = [typed.to_owned()].into_iter().chain(longer).chain(runs);
            swizzles.extend(all.filter(|it| (1..=4).contains(&it.len()) && it.starts_with(typed)));
        }
    }
    swizzles
}
