//! Reads the markup of a whole source: which code is under which condition, and what is imported.

use std::collections::{BTreeMap, BTreeSet};

use shaderd_syntax::{
    Chunk, Condition, Directive, DirectiveKind, FlagValue, Style, SyntaxError, SyntaxErrorKind, SyntaxKind, TextRange,
    TextSize,
};

use crate::conditions::Branch;
use crate::{Name, Request};

/// The package whose constants the host supplies.
pub const HOST_CONSTANTS: &str = "constants";

/// What a source's directives say, without any range, so that it seldom changes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    /// By the name that they bind, which is `*` for a wildcard.
    pub imports: BTreeMap<Name, Vec<Guarded<Vec<Name>>>>,
    /// What may turn out to be pasted: each include, and each import of a single name.
    pub includes: Vec<Guarded<Request>>,
    /// Each `#define`, in order.
    pub macros: Vec<Guarded<(Name, FlagValue)>>,
    /// The positions of those, by name.
    pub defines: BTreeMap<Name, Vec<usize>>,
    pub enables: Vec<Name>,
    pub requests: Vec<Request>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guarded<T> {
    pub guard: Condition,
    pub value: T,
}

/// The conditions on one chunk. Its ranges are relative to that.
#[derive(Clone, Debug, Default)]
pub(crate) struct Conditions {
    pub guard: Condition,
    pub branches: Vec<Branch>,
}

#[derive(Default)]
pub(crate) struct Reading {
    pub outline: Outline,
    /// One for each chunk.
    pub chunks: Vec<Conditions>,
    pub branches: Vec<Branch>,
    pub errors: Vec<SyntaxError>,
}

/// An `if` with the branches read so far.
#[derive(Clone)]
struct Chain {
    style: Style,
    /// The directive that starts its latest branch.
    directive: TextRange,
    /// An index into the branches.
    branch: usize,
    /// When none of them is taken.
    otherwise: Condition,
    /// How many conditions that is made of.
    depth: usize,
}

#[derive(Default)]
struct Reader {
    reading: Reading,
    open: Vec<Chain>,
    /// The `@if` that has just ended, which an `@else` continues, and where it ended.
    ended: Option<(Chain, TextSize)>,
    qualifiers: BTreeSet<Vec<Name>>,
    /// The flags that the text so far has decided, whatever the others are.
    decided: BTreeMap<Name, FlagValue>,
}

pub(crate) fn read(text: &str, chunks: &[Chunk]) -> Reading {
    let mut reader = Reader::default();
    for chunk in chunks {
        let conditions = reader.chunk(text, chunk);
        reader.reading.chunks.push(conditions);
    }
    while let Some(chain) = reader.open.pop() {
        let closer = if chain.style == Style::Preprocessor { "#endif" } else { "}" };
        reader.error(chain.directive, format!("this condition has no `{closer}`"));
        reader.close(&chain, TextSize::of(text));
    }
    reader.reading.outline.requests = requests(&reader.reading.outline, reader.qualifiers);
    reader.reading
}

impl Reader {
    fn active(&self) -> Condition {
        self.open.last().map_or(Condition::Always, |chain| self.reading.branches[chain.branch].condition.clone())
    }

    fn chunk(&mut self, text: &str, chunk: &Chunk) -> Conditions {
        let Some(markup) = &chunk.markup else { return Conditions { guard: self.active(), branches: Vec::new() } };
        self.qualifiers.extend(markup.qualifiers.iter().cloned());
        let (around, first_new): (Vec<_>, _) =
            (self.open.iter().map(|it| it.branch).collect(), self.reading.branches.len());
        for Directive { range, kind } in &markup.directives {
            self.directive(text, *range + chunk.start, kind, chunk.kind() == SyntaxKind::GroupEnd);
        }
        let (whole, mut conditions) = (chunk.range(), Conditions::default());
        for index in around.into_iter().chain(first_new..self.reading.branches.len()) {
            let Branch { range, condition } = self.reading.branches[index].clone();
            match range.intersect(whole) {
                Some(shared) if shared == whole => conditions.guard = condition,
                Some(shared) => conditions.branches.push(Branch { range: shared - whole.start(), condition }),
                None => {}
            }
        }
        conditions
    }

    fn directive(&mut self, text: &str, range: TextRange, kind: &DirectiveKind, is_brace: bool) {
        let (guard, outline) = (self.active(), &mut self.reading.outline);
        match kind {
            DirectiveKind::If(style, condition) => {
                let depth = self.open.last().map_or(0, |outer| outer.depth);
                self.begin(Chain { style: *style, directive: range, branch: 0, otherwise: guard, depth }, condition);
            }
            DirectiveKind::Else(style, condition) => {
                let chain = match style {
                    Style::Preprocessor => self.end(*style, range.start()),
                    Style::Attribute => {
                        self.ended.take().filter(|(_, end)| follows(text, *end, range.start())).map(|it| it.0)
                    }
                };
                if chain.is_none() {
                    self.error(range, "this does not follow a conditional branch".into());
                }
                // Its own end is still to come, so it is opened even without a chain.
                let alone = Chain { style: *style, directive: range, branch: 0, otherwise: guard, depth: 0 };
                self.begin(Chain { directive: range, ..chain.unwrap_or(alone) }, condition);
            }
            DirectiveKind::End(style) => match self.end(*style, range.end()) {
                Some(chain) => self.ended = Some((chain, range.end())),
                None if is_brace => self
                    .error(TextRange::at(range.end() - TextSize::of('}'), 1.into()), "this `}` closes nothing".into()),
                None if range.is_empty() => {}
                None => self.error(range, "this `#endif` has no `#if`".into()),
            },
            DirectiveKind::Import(imports) => {
                for import in imports {
                    let path: Vec<Name> = import.path.iter().map(|(segment, _)| segment.clone()).collect();
                    if path.len() == 1 {
                        outline.includes.push(Guarded { guard: guard.clone(), value: Request::Module(path.clone()) });
                    }
                    outline
                        .imports
                        .entry(import.name().clone())
                        .or_default()
                        .push(Guarded { guard: guard.clone(), value: path });
                }
            }
            DirectiveKind::Include(path) => {
                self.decided.clear();
                outline.includes.push(Guarded { guard, value: Request::Include(path.clone()) })
            }
            DirectiveKind::Define(name, text) => {
                let value = FlagValue::of_text(text, &|flag| self.decided.get(flag).copied());
                outline.defines.entry(name.clone()).or_default().push(outline.macros.len());
                outline.macros.push(Guarded { guard, value: (name.clone(), value.unwrap_or(FlagValue::Bool(true))) });
                self.decide(name, value);
            }
            DirectiveKind::Undefine(name) => self.decide(name, Some(FlagValue::UNSET)),
            DirectiveKind::Enable(names) => outline.enables.extend(names.iter().cloned()),
            DirectiveKind::Malformed(message) => self.error(range, message.clone()),
            DirectiveKind::Module(_) | DirectiveKind::Other => {}
        }
    }

    fn decide(&mut self, flag: &Name, value: Option<FlagValue>) {
        self.decided.remove(flag);
        if let Some(value) = value
            && self.open.is_empty()
        {
            self.decided.insert(flag.clone(), value);
        }
    }

    fn begin(&mut self, mut chain: Chain, condition: &Condition) {
        const MAX_DEPTH: usize = 256;
        let condition = &match condition.calculate(&|flag| self.decided.get(flag).copied()) {
            Some(true) => Condition::Always,
            Some(false) => Condition::Always.negated(),
            None => condition.clone(),
        };
        let start = chain.directive.start();
        let mut active = chain.otherwise.clone();
        if chain.depth == MAX_DEPTH {
            let message = format!("conditions can be nested or chained at most {MAX_DEPTH} deep");
            self.reading
                .errors
                .push(SyntaxError { kind: SyntaxErrorKind::TooDeep, ..syntax_error(chain.directive, message) });
        } else if chain.depth < MAX_DEPTH {
            (active, chain.otherwise) = (active.and(condition), active.and(&condition.negated()));
        }
        self.open.push(Chain { branch: self.reading.branches.len(), depth: chain.depth + 1, ..chain });
        self.reading.branches.push(Branch { range: TextRange::new(start, u32::MAX.into()), condition: active });
    }

    fn end(&mut self, style: Style, at: TextSize) -> Option<Chain> {
        let chain = self.open.pop_if(|chain| chain.style == style)?;
        self.close(&chain, at);
        Some(chain)
    }

    fn close(&mut self, chain: &Chain, at: TextSize) {
        let range = &mut self.reading.branches[chain.branch].range;
        *range = TextRange::new(range.start(), at.max(range.start()));
    }

    fn error(&mut self, range: TextRange, message: String) {
        self.reading.errors.push(syntax_error(range, message));
    }
}

fn syntax_error(range: TextRange, message: String) -> SyntaxError {
    SyntaxError { kind: SyntaxErrorKind::Grammar, range, message, fix: None, damage: range }
}

/// Whether there is nothing between two offsets but trivia, or the `;` that may follow a structure.
fn follows(text: &str, end: TextSize, start: TextSize) -> bool {
    end <= start && shaderd_syntax::mentions(&text[TextRange::new(end, start)]).next().is_none()
}

/// Every path that may be a module.
fn requests(outline: &Outline, qualifiers: BTreeSet<Vec<Name>>) -> Vec<Request> {
    let imported = outline.imports.values().flatten().flat_map(|import| {
        let path = &import.value;
        [path.as_slice(), &path[..path.len() - 1]].map(<[Name]>::to_vec)
    });
    let used = qualifiers.into_iter().flat_map(|qualifier| match outline.imports.get(&qualifier[0]) {
        Some(imports) => imports.iter().map(|import| [&import.value[..], &qualifier[1..]].concat()).collect(),
        None => vec![qualifier],
    });
    let is_module =
        |path: &Vec<Name>| path.first().is_some_and(|first| first != HOST_CONSTANTS) && !path.contains(&"*".into());
    let modules = imported.chain(used).filter(is_module).map(Request::Module);
    modules
        .chain(outline.includes.iter().map(|include| include.value.clone()))
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect()
}
