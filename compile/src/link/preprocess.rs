//! Runs the directives of each source in order, as a preprocessor would, and notes which text is left.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_analysis::{Analysis, Flags, Link, Name, Request, Source};
use shaderd_syntax::ast::{self, AstNode};
use shaderd_syntax::{
    Chunk, Condition, DirectiveKind, FlagValue, Node, Style, SyntaxKind, TextLen, TextRange, TextSize, tokens,
};

pub(super) struct Preprocessor<'db> {
    pub analysis: Analysis<'db>,
    files: FxHashMap<Source, File>,
    /// Each text after those that are pasted into it.
    order: Vec<Source>,
    namespaces: FxHashMap<Source, Namespace>,
    /// What a module starts with: the user's flags, and those that the root defines.
    flags: Rc<Flags>,
    /// Counts the changes to macros.
    time: u32,
}

pub(super) struct File {
    /// The source that it is pasted into at any depth, or itself.
    pub namespace: Source,
    /// In order, and apart from each other.
    inactive: Vec<TextRange>,
    /// Likewise: all that is not WGSL, and all that is inactive.
    pub dropped: Vec<TextRange>,
    /// The time from each offset on.
    times: Vec<(TextSize, u32)>,
    /// What is pasted into it, and where.
    pasted: Vec<(Source, TextRange)>,
    enables: Vec<(Name, TextRange)>,
}

#[derive(Default)]
struct Namespace {
    inherited: Rc<Flags>,
    /// What it has set and unset itself.
    flags: FxHashMap<Name, Option<FlagValue>>,
    /// Each meaning that a name has had, and since when.
    macros: FxHashMap<Name, Vec<(u32, Option<Macro>)>>,
}

pub(super) struct Macro {
    pub parameters: Option<Vec<Name>>,
    pub text: String,
}

/// An `if` and its later branches.
#[derive(Clone, Copy, Default)]
struct Chain {
    /// Whether no later branch can be active.
    is_decided: bool,
    is_active: bool,
}

impl<'db> Preprocessor<'db> {
    pub fn new(analysis: Analysis<'db>, flags: &Flags, context: Source) -> Self {
        let (files, order, namespaces) = Default::default();
        let mut this = Self { analysis, files, order, namespaces, flags: flags.clone().into(), time: 0 };
        this.read(context);
        this.run(analysis.source(), context);
        let root = &this.namespaces[&context];
        let names = flags.keys().chain(root.flags.keys());
        this.flags = Rc::new(names.filter_map(|name| Some((name.clone(), root.flag(name)?))).collect());
        this
    }

    /// A source that nothing has pasted so far is a module.
    pub fn read(&mut self, source: Source) -> &File {
        if !self.files.contains_key(&source) {
            self.namespaces.insert(source, Namespace { inherited: self.flags.clone(), ..Namespace::default() });
            self.run(source, source);
        }
        self.file(source)
    }

    /// Of a source that has been read.
    pub fn file(&self, source: Source) -> &File {
        &self.files[&source]
    }

    fn namespace_of(&self, source: Source) -> &Namespace {
        &self.namespaces[&self.file(source).namespace]
    }

    pub fn is_active(&mut self, source: Source, range: TextRange) -> bool {
        let inactive = &self.read(source).inactive;
        let before = &inactive[..inactive.partition_point(|it| it.start() <= range.start())];
        before.last().is_none_or(|last| !last.contains_range(range))
    }

    /// `None` if the condition is false throughout a source, and else whether it is true at its end.
    pub fn holds(&self, source: Source, condition: &Condition) -> Option<bool> {
        let namespace = self.namespace_of(source);
        let steady = |flag: &str| (!namespace.macros.contains_key(flag)).then(|| namespace.value(flag));
        (condition.calculate(&steady) != Some(false)).then(|| namespace.satisfies(condition))
    }

    pub fn macro_at(&self, source: Source, offset: TextSize, name: &str) -> Option<&Macro> {
        let (history, times) = (self.namespace_of(source).macros.get(name)?, &self.file(source).times);
        let now = times[..times.partition_point(|it| it.0 <= offset)].last()?.1;
        history[..history.partition_point(|it| it.0 <= now)].last()?.1.as_ref()
    }

    /// The value of a flag as text, or what to tell the user.
    pub fn value(&self, source: Source, flag: &str) -> Result<String, String> {
        match self.namespace_of(source).flag(flag) {
            Some(FlagValue::Bool(value)) => Ok(value.to_string()),
            Some(FlagValue::Int(value)) => Ok(value.to_string()),
            None => {
                Err(format!("`{flag}` has no value\ngive it one with `-D {flag}=VALUE`, or in the `defines` setting"))
            }
        }
    }

    /// As [`Self::value`], but safe to use as an operand.
    pub fn constant(&self, source: Source, flag: &str) -> Result<String, String> {
        self.value(source, flag).map(|value| if value.starts_with('-') { format!("({value})") } else { value })
    }

    /// At any depth, each with the place in `source` that leads to it.
    pub fn pasted_into(&self, source: Source) -> Vec<(Source, TextRange)> {
        let (mut parts, mut next) = (self.file(source).pasted.clone(), 0);
        while let Some(&(part, lead)) = parts.get(next) {
            parts.extend(self.file(part).pasted.iter().map(|&(inner, _)| (inner, lead)));
            next += 1;
        }
        parts
    }

    pub fn parts_of(&self, namespaces: &FxHashSet<Source>) -> Vec<Source> {
        self.order.iter().copied().filter(|&source| namespaces.contains(&self.file(source).namespace)).collect()
    }

    /// The active directives of a source as WGSL, each with whether the source spells it so.
    pub fn directives(&mut self, source: Source) -> Vec<(String, TextRange, bool)> {
        let enables = self.file(source).enables.iter().map(|(name, range)| (format!("enable {name};"), *range, false));
        let (mut found, text) = (enables.collect::<Vec<_>>(), self.analysis.text_of(source));
        for chunk in self.analysis.tree_of(source).chunks() {
            if matches!(chunk.kind(), SyntaxKind::Enable | SyntaxKind::Requires | SyntaxKind::DiagnosticDirective)
                && self.is_active(source, chunk.range())
                && let Some(keyword) = chunk.node().tokens().next()
            {
                let range = TextRange::new(keyword.range().start(), chunk.range().end());
                found.push((text[range].into(), range, true));
            }
        }
        found.sort_by_key(|&(.., is_in_place)| !is_in_place);
        found
    }

    /// Each source is pasted once. Returns whether this was the time.
    fn run(&mut self, source: Source, namespace: Source) -> bool {
        if self.files.contains_key(&source) {
            return false;
        }
        self.files.insert(source, File::new(namespace));
        let (analysis, mut file) = (self.analysis, File::new(namespace));
        let (text, links) = (analysis.text_of(source), analysis.links_of(source));
        for &prelude in &links.preludes {
            if self.run(prelude, namespace) {
                file.pasted.push((prelude, TextRange::default()));
            }
        }
        file.times.push((0.into(), self.time));
        let (mut open, mut ended, mut inactive_since) = (Vec::<Chain>::new(), Chain::default(), None);
        for chunk in analysis.tree_of(source).chunks() {
            not_wgsl(chunk, links.keeps_block_scope, &mut file.dropped);
            for directive in chunk.markup.iter().flat_map(|markup| &markup.directives) {
                let (range, flags) = (directive.range + chunk.start, &self.namespaces[&namespace]);
                let is_active = open.last().is_none_or(|chain| chain.is_active);
                let branch = |is_decided: bool, condition| {
                    let is_active = !is_decided && flags.satisfies(condition);
                    Chain { is_decided: is_decided || is_active, is_active }
                };
                match &directive.kind {
                    DirectiveKind::If(_, condition) => open.push(branch(!is_active, condition)),
                    DirectiveKind::Else(style, condition) => {
                        let before = if *style == Style::Attribute { ended } else { open.pop().unwrap_or_default() };
                        open.push(branch(before.is_decided, condition));
                    }
                    DirectiveKind::End(_) => ended = open.pop().unwrap_or_default(),
                    kind if is_active => self.obey(source, &mut file, kind, range),
                    _ => {}
                }
                if open.last().is_none_or(|chain| chain.is_active) {
                    file.inactive
                        .extend(inactive_since.take().map(|start| TextRange::new(start, range.start().max(start))));
                } else {
                    inactive_since.get_or_insert(range.start());
                }
            }
        }
        file.inactive.extend(inactive_since.map(|start| TextRange::new(start, text.text_len())));
        file.dropped = tidied(text, [file.dropped, file.inactive.clone()].concat());
        self.files.insert(source, file);
        self.order.push(source);
        true
    }

    fn obey(&mut self, source: Source, file: &mut File, kind: &DirectiveKind, range: TextRange) {
        let line = &self.analysis.text_of(source)[range];
        let mut requests = Vec::new();
        match kind {
            DirectiveKind::Include(path) => requests.push(Request::Include(path.clone())),
            DirectiveKind::Import(imports) => {
                let single = imports.iter().filter(|import| import.path.len() == 1);
                requests.extend(single.map(|import| Request::Module(vec![import.path[0].0.clone()])));
            }
            DirectiveKind::Define(name, text) => {
                let after_name =
                    line.split_once("define").and_then(|(_, rest)| rest.trim_start().strip_prefix(&**name));
                let definition = Macro::new(text, after_name.is_some_and(|rest| rest.starts_with('(')));
                self.define(file.namespace, name, kind.flag().map(|(_, value)| (value, definition)));
            }
            DirectiveKind::Enable(names) => file.enables.extend(names.iter().map(|name| (name.clone(), range))),
            DirectiveKind::Undefine(name) => self.define(file.namespace, name, None),
            _ => {}
        }
        for request in requests {
            if let &Link::Pasted(part) = self.analysis.links_of(source).answer(&request)
                && self.run(part, file.namespace)
            {
                file.pasted.push((part, range));
            }
        }
        file.times.push((range.end(), self.time));
    }

    fn define(&mut self, namespace: Source, name: &Name, meaning: Option<(FlagValue, Macro)>) {
        let (namespace, (value, definition)) = (self.namespaces.entry(namespace).or_default(), meaning.unzip());
        self.time += 1;
        namespace.macros.entry(name.clone()).or_default().push((self.time, definition));
        namespace.flags.insert(name.clone(), value);
    }
}

impl File {
    fn new(namespace: Source) -> Self {
        let (inactive, dropped, times, pasted, enables) = Default::default();
        Self { namespace, inactive, dropped, times, pasted, enables }
    }
}

impl Namespace {
    fn flag(&self, name: &str) -> Option<FlagValue> {
        self.flags.get(name).copied().unwrap_or_else(|| self.inherited.get(name).copied())
    }

    fn value(&self, flag: &str) -> FlagValue {
        const MAX_EXPANSIONS: u32 = 128;
        self.expand(flag, &Cell::new(MAX_EXPANSIONS))
    }

    fn expand(&self, flag: &str, budget: &Cell<u32>) -> FlagValue {
        let latest = self.macros.get(flag).and_then(|history| history.last()?.1.as_ref());
        let calculated = latest.and_then(|definition| {
            budget.set(budget.get().checked_sub(1)?);
            FlagValue::of_text(&definition.text, &|inner| Some(self.expand(inner, budget)))
        });
        calculated.or(self.flag(flag)).unwrap_or(FlagValue::UNSET)
    }

    fn satisfies(&self, condition: &Condition) -> bool {
        condition.calculate(&|flag| Some(self.value(flag))) == Some(true)
    }
}

impl Macro {
    fn new(text: &str, has_parameters: bool) -> Self {
        let Some((list, body)) = text.split_once(')').filter(|_| has_parameters) else {
            return Self { parameters: None, text: text.into() };
        };
        let names = tokens(list).filter(|token| token.0 == SyntaxKind::Ident).map(|token| list[token.1].into());
        Self { parameters: Some(names.collect()), text: body.trim().into() }
    }
}

/// Adds the ranges of what the dialects have put into a chunk.
fn not_wgsl(chunk: &Chunk, keeps_block_scope: bool, ranges: &mut Vec<TextRange>) {
    use SyntaxKind::*;
    if matches!(chunk.kind(), Import | ModuleAttribute | GroupStart | GroupEnd) {
        return ranges.push(chunk.range());
    }
    ranges.extend(ast::head_of(chunk.node()).child(Modifier).map(Node::range));
    let has_more = chunk.markup.is_some() || chunk.start == 0.into();
    for element in chunk.node().descendants().take_while(|_| has_more) {
        let token = element.as_token().filter(|token| matches!(token.kind(), Directive | ByteOrderMark));
        ranges.extend(token.map(|token| token.range()));
        let Some(node) = element.into_node() else { continue };
        ranges.extend(ast::Attribute::cast(node).filter(|it| it.is_conditional()).map(|_| node.range()));
        if !keeps_block_scope && ast::Block::cast(node).is_some_and(AstNode::is_conditional) {
            ranges.extend(node.tokens().map(|brace| brace.range()));
        }
    }
}

/// Joins ranges that touch, and widens them so that they leave no empty line or stray space behind.
fn tidied(text: &str, mut ranges: Vec<TextRange>) -> Vec<TextRange> {
    const BLANK: [char; 2] = [' ', '\t'];
    let blank_after = |end: TextSize| text.text_len() - text[end.into()..].trim_start_matches(BLANK).text_len();
    ranges.sort_by_key(|range| range.start());
    ranges.dedup_by(|next, kept| {
        let touches = next.start() <= blank_after(kept.end());
        if touches {
            *kept = kept.cover(*next);
        }
        touches
    });
    for range in &mut ranges {
        let (before, end) = (text[..range.start().into()].trim_end_matches(BLANK), blank_after(range.end()));
        let newline = ["\r\n", "\n"].into_iter().find(|newline| text[end.into()..].starts_with(newline));
        *range = match (before.is_empty() || before.ends_with('\n'), newline) {
            (true, Some(newline)) => TextRange::new(before.text_len(), end + newline.text_len()),
            (false, _) if before.text_len() == range.start() => *range,
            _ => TextRange::new(range.start(), end),
        };
    }
    ranges
}
