//! What a host's part in a shader means for its diagnostics.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_analysis::{Analysis, Diagnostic, Location, Rule, Severity};
use shaderd_host::{Dialect, Shape};
use shaderd_syntax::{TextRange, TextSize};

use crate::{Config, Grouping, View, readable};

/// A string that lacks this many names, none of them close to one that it has, is a piece of something.
const MANY_STRANGERS: usize = 3;
/// How many errors, and how many bytes around each, are searched for the sign of a dialect or a placeholder.
const SUSPECTS: usize = 32;
const SURROUNDINGS: usize = 80;
/// The mistakes that statements or members hold wherever they are put.
const LOCAL_RULES: [Rule; 7] = [
    Rule::TypeMismatch,
    Rule::NoOverload,
    Rule::ArgumentCount,
    Rule::UnknownMember,
    Rule::InvalidLiteral,
    Rule::MixedOperators,
    Rule::ConstantError,
];

/// The default is a shader file that no host has a part in.
#[derive(Clone, Debug, Default)]
pub struct Hosting {
    pub view: Option<View>,
    pub(crate) is_string: bool,
    pub(crate) usage: Arc<Usage>,
}

/// What hosts do with a shader. It is found out only for one whose diagnostics call for it.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Usage {
    /// The text that becomes holes. Even without any, luma.gl's `@binding(auto)` does.
    pub placeholders: Option<Vec<String>>,
    /// The names that the host declares or replaces.
    pub generated: Vec<String>,
    /// Whether it is only a part of a declaration, which other text finishes.
    pub is_scrap: bool,
    pub doubt: Option<Doubt>,
    /// If text is pasted into it: what the shaders of its package declare, any of which may paste that text too.
    pub supplied: Option<Arc<FxHashSet<String>>>,
    pub grouping: Option<Grouping>,
}

/// What is known of a shader that we cannot follow to where it is compiled.
#[derive(Debug, PartialEq)]
pub(crate) struct Doubt {
    /// What the other shaders of its package declare.
    pub declared: Arc<FxHashSet<String>>,
    pub engine: Option<Engine>,
}

/// What a shader's package uses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Engine {
    /// One that adds declarations of its own.
    Assembling,
    /// One that also numbers bindings, and has a language of its own.
    WithDialect,
}

impl Hosting {
    pub fn grouping(&self) -> Option<&Grouping> {
        self.usage.grouping.as_ref()
    }

    /// Whether it is whole declarations, and no piece of one.
    pub fn is_module(&self) -> bool {
        !self.usage.is_scrap && self.view.as_ref().is_none_or(|view| view.shape == Shape::Declarations)
    }

    /// Takes out what only follows from our not seeing the whole text, and adds the notes that say so.
    pub(crate) fn adjust(&self, analysis: Analysis, config: &Config, diagnostics: &mut Vec<Diagnostic>) {
        let text: &str = analysis.text();
        let note = |range, message: String| {
            let severity = config.options.severity(Rule::Dialect, Rule::Dialect.severity())?;
            let location = Location { source: analysis.source(), range };
            Some(Diagnostic { severity, ..Diagnostic::new(Rule::Dialect, location, message) })
        };
        if !self.is_module() {
            let parses = diagnostics.iter().all(|it| it.rule != Rule::Syntax);
            diagnostics.retain(|it| parses && !self.usage.is_scrap && LOCAL_RULES.contains(&it.rule));
        }
        if surroundings(text, diagnostics).any(|(_, near)| Dialect::of(near).is_some())
            && let Some((dialect, sign)) = Dialect::of(text)
        {
            let range = TextRange::new(TextSize::new(sign.start as u32), TextSize::new(sign.end as u32));
            let message = format!("this is {}, so it is not checked\nnavigation still works", dialect.description());
            *diagnostics = Vec::from_iter(note(range, message));
            return;
        }
        diagnostics
            .retain(|it| it.pasted_use().is_none_or(|at| self.must_supply(&analysis.text_of(at.source)[at.range])));
        let missing = |it: &Diagnostic| (it.rule == Rule::UnresolvedName).then(|| &text[it.location.range]);
        diagnostics.retain(|it| missing(it).is_none_or(|name| !self.usage.generated.iter().any(|it| it == name)));
        if let Some(doubt) = &self.usage.doubt {
            let strangers = diagnostics.iter().filter(|it| it.fix.is_none()).filter_map(missing);
            let enough = if doubt.engine.is_some() { 1 } else { MANY_STRANGERS };
            let has_dialect = doubt.engine == Some(Engine::WithDialect);
            let is_piece = has_dialect
                || strangers.collect::<FxHashSet<_>>().len() >= enough
                || diagnostics.iter().filter_map(missing).any(|name| doubt.declared.contains(name));
            // The text around it may also enable extensions.
            let may_be_piece = is_piece || !shaderd_host::has_entry_point(text);
            diagnostics.retain(|it| match it.rule {
                Rule::UnresolvedName | Rule::UnresolvedImport | Rule::UnusedDeclaration | Rule::UnusedBinding => {
                    !is_piece
                }
                Rule::Extension => !may_be_piece,
                Rule::Binding => !has_dialect,
                _ => true,
            });
        }
        if let Some(view) = &self.view {
            // A host's constant is a switch like any other named one, though analysis sees a literal.
            let mut has_value = FxHashMap::default();
            diagnostics.retain(|it| {
                !matches!(it.rule, Rule::ConstantCondition | Rule::LoopNeverRuns)
                    || !analysis.items_touching(it.location.range).any(|item| {
                        *has_value
                            .entry(item)
                            .or_insert_with(|| view.has_host_value(text, analysis.syntax_of(item).0.range()))
                    })
            });
            let fits = |edit: &shaderd_syntax::Edit| view.is_verbatim(text, edit.range) && view.takes(&edit.text);
            for diagnostic in &mut *diagnostics {
                diagnostic.fix.take_if(|fix| !fix.edits.iter().all(fits));
                diagnostic.message = readable(&diagnostic.message);
            }
        }
        if let Some(grouping) = self.grouping().filter(|_| analysis.borrows_names()) {
            diagnostics.splice(..0, note(analysis.text().line_range(0), grouping.message()));
        }
    }

    /// Whether it is this shader's fault that pasted text lacks a name. One that no shader declares is that text's own.
    fn must_supply(&self, name: &str) -> bool {
        let Usage { generated, placeholders, doubt, supplied, .. } = &*self.usage;
        doubt.is_none()
            && !generated.iter().chain(placeholders.iter().flatten()).any(|it| it == name)
            && supplied.as_ref().is_none_or(|it| it.contains(name))
    }

    /// Whether what includes, joins or completes the shader could change these diagnostics of it.
    pub fn calls_for_context(&self, text: &str, diagnostics: &[Diagnostic]) -> bool {
        let is_placeholder = |(rule, near): (Rule, &str)| {
            matches!(rule, Rule::Syntax | Rule::ReservedWord)
                && (near.contains(['$', '%']) || ["__", "[[", "@@", "(auto)"].iter().any(|sign| near.contains(sign)))
        };
        let is_sign = |it: &Diagnostic| match it.rule {
            Rule::UnresolvedName | Rule::Extension | Rule::Dialect => true,
            _ => self.is_string && it.severity == Severity::Error,
        };
        diagnostics.iter().any(is_sign) || surroundings(text, diagnostics).any(is_placeholder)
    }
}

/// The text around the first errors, so that a keystroke need not search the whole file.
fn surroundings<'a>(text: &'a str, diagnostics: &[Diagnostic]) -> impl Iterator<Item = (Rule, &'a str)> {
    diagnostics.iter().filter(|it| it.severity == Severity::Error).take(SUSPECTS).map(|it| {
        let at = usize::from(it.location.range.start());
        let [far, start, end] =
            [at.saturating_sub(2 * SURROUNDINGS), at.saturating_sub(SURROUNDINGS), at + SURROUNDINGS]
                .map(|offset| text.floor_char_boundary(offset));
        // The rest of a line can look like the start of a dialect.
        let start = text[far..start].rfind('\n').map_or(if far == 0 { 0 } else { start }, |newline| far + newline);
        (it.rule, &text[start..end])
    })
}
