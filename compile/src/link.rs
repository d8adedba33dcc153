//! The linker: one source under one set of flags becomes one plain WGSL text.
//!
//! `preprocess` decides which text is active, `expand` applies macros to it, and `piece` finds the names in each
//! declaration. This file follows those names from the root, and `names` keeps them apart.

mod expand;
mod names;
mod piece;
mod preprocess;

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_analysis::predeclared::Predeclared;
use shaderd_analysis::{
    Analysis, Diagnostic, Flags, Link, Location, MAX_SOURCE_BYTES, Name, Related, Rule, Source, Target,
};
use shaderd_syntax::{Chunk, SyntaxKind, TextLen, TextRange, TextSize, tokens};

use crate::Mapped;
pub(crate) use expand::replaced;
use piece::{Piece, Referent};
use preprocess::Preprocessor;

/// A module that stands alone.
#[derive(Clone, Debug)]
pub struct Linked {
    pub code: Mapped,
    pub root: Source,
    pub renames: Vec<Rename>,
    /// The declarations from each other source, in order, each with the place in the root that led to it.
    leads: FxHashMap<Source, Vec<(TextRange, TextRange)>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rename {
    pub from: Name,
    pub to: Name,
    pub declaration: Location,
    /// The function, if it is a local.
    pub within: Option<Name>,
}

/// The root's text comes first, and then what it uses. A root that is part of larger texts takes the first that works.
///
/// This does not check types; [`crate::Module`] does. Each error is located in the root.
pub fn link(analysis: Analysis, flags: &Flags) -> Result<Linked, Vec<Diagnostic>> {
    let root = analysis.source();
    if analysis.is_plain() {
        let mut code = Mapped::default();
        code.copy(root, analysis.text(), TextRange::up_to(analysis.text().text_len()));
        return Ok(Linked { code, root, renames: Vec::new(), leads: FxHashMap::default() });
    }
    let contexts = &analysis.links_of(root).contexts;
    let within = |context: Source| Linker::new(analysis, flags, context).link();
    let first = within(contexts.first().copied().unwrap_or(root));
    first.or_else(|errors| contexts.iter().skip(1).find_map(|&context| within(context).ok()).ok_or(errors))
}

impl Linked {
    /// Where a range of the linked text came from.
    pub fn origin(&self, range: TextRange) -> Location {
        self.code.origin(range).unwrap_or(Location { source: self.root, range: TextRange::default() })
    }

    pub(crate) fn edited(&self, edits: Vec<(TextRange, String)>) -> Self {
        let mut code = Mapped::default();
        code.append(&self.code, edits);
        Self { code, root: self.root, renames: self.renames.clone(), leads: self.leads.clone() }
    }

    /// Moves a diagnostic that is in another source to the place in the root that leads there.
    pub fn bring_home(&self, diagnostic: &mut Diagnostic) {
        let Location { source, range } = diagnostic.location;
        let leads = self.leads.get(&source).map_or(&[][..], Vec::as_slice);
        let before = &leads[..leads.partition_point(|(whole, _)| whole.start() <= range.start())];
        let lead = before.last().filter(|(whole, _)| whole.contains_range(range));
        bring_home(diagnostic, self.root, lead.map(|lead| lead.1).unwrap_or_default());
    }
}

fn bring_home(diagnostic: &mut Diagnostic, root: Source, lead: TextRange) {
    if diagnostic.location.source != root {
        let location = std::mem::replace(&mut diagnostic.location, Location { source: root, range: lead });
        diagnostic.related.insert(0, Related { location, message: "the cause is here".into() });
    }
}

type PieceId = usize;

struct Linker<'db> {
    analysis: Analysis<'db>,
    root: Source,
    context: Source,
    preprocessor: Preprocessor<'db>,
    pieces: Vec<Piece>,
    /// By where their chunks start.
    known: FxHashMap<(Source, TextSize), PieceId>,
    /// The sources that something is taken from, each with the place in the root that first led to it.
    used: Vec<(Source, TextRange)>,
    seen: FxHashSet<Source>,
    /// For a `virtual` function, the functions that override it, the last one winning.
    overriders: FxHashMap<(Source, TextSize), Vec<(Source, &'db Chunk)>>,
    /// The predeclared names that are used.
    predeclared: FxHashSet<Name>,
    size: usize,
    errors: Vec<Diagnostic>,
}

/// What a name outside any function means under the flags.
enum Meaning<'db> {
    Declaration(Source, &'db Chunk),
    Flag(Name),
    Unknown,
}

impl<'db> Linker<'db> {
    fn new(analysis: Analysis<'db>, flags: &Flags, context: Source) -> Self {
        Self {
            analysis,
            root: analysis.source(),
            context,
            preprocessor: Preprocessor::new(analysis, flags, context),
            pieces: Vec::new(),
            known: FxHashMap::default(),
            used: Vec::new(),
            seen: FxHashSet::default(),
            overriders: FxHashMap::default(),
            predeclared: FxHashSet::default(),
            size: 0,
            errors: Vec::new(),
        }
    }

    fn link(mut self) -> Result<Linked, Vec<Diagnostic>> {
        self.find_overriders();
        for chunk in self.analysis.tree().chunks() {
            self.take(self.root, chunk, TextRange::default());
        }
        // The host sees these in pasted text as it does in the root's.
        for (part, lead) in self.preprocessor.pasted_into(self.root) {
            self.take_all(part, lead, |chunk| {
                piece::is_interface(chunk.node()) || chunk.kind() == SyntaxKind::ConstAssert
            });
        }
        let (mut next, mut next_source) = (0, 0);
        while self.size <= MAX_SOURCE_BYTES {
            if next < self.pieces.len() {
                self.resolve(next);
                next += 1;
            } else if let Some(&(source, lead)) = self.used.get(next_source) {
                self.take_all(source, lead, |chunk| chunk.kind() == SyntaxKind::ConstAssert);
                next_source += 1;
            } else {
                break;
            }
        }
        let renames = names::assign(&mut self.pieces, &self.predeclared, self.root).unwrap_or_else(|error| {
            self.errors.push(*error);
            Vec::new()
        });
        let code = self.write();
        if self.size.max(code.text().len()) > MAX_SOURCE_BYTES {
            let message = format!("the linked module is larger than {} MiB", MAX_SOURCE_BYTES >> 20);
            let location = Location { source: self.root, range: TextRange::default() };
            self.errors = vec![Diagnostic::new(Rule::Limit, location, message)];
        }
        let mut told = FxHashSet::default();
        self.errors.retain(|error| told.insert(error.message.clone()));
        let mut leads = FxHashMap::<_, Vec<_>>::default();
        for Piece { origin, lead, .. } in self.pieces.iter().filter(|it| it.origin.source != self.root) {
            leads.entry(origin.source).or_default().push((origin.range, *lead));
        }
        leads.values_mut().for_each(|leads| leads.sort_by_key(|(whole, _)| whole.start()));
        if self.errors.is_empty() { Ok(Linked { code, root: self.root, renames, leads }) } else { Err(self.errors) }
    }

    fn take_all(&mut self, source: Source, lead: TextRange, is_wanted: impl Fn(&Chunk) -> bool) {
        for chunk in self.analysis.tree_of(source).chunks().iter().filter(|chunk| is_wanted(chunk)) {
            if self.preprocessor.is_active(source, chunk.range()) {
                self.take(source, chunk, lead);
            }
        }
    }

    fn take(&mut self, source: Source, chunk: &Chunk, lead: TextRange) -> PieceId {
        let id = self.pieces.len();
        match self.known.entry((source, chunk.start)) {
            Entry::Occupied(known) => return *known.get(),
            Entry::Vacant(new) => new.insert(id),
        };
        if self.seen.insert(source) {
            self.used.push((source, lead));
        }
        let origin = Location { source, range: chunk.range() };
        self.preprocessor.read(source);
        let expansion = expand::expand(&self.preprocessor, origin, MAX_SOURCE_BYTES.saturating_sub(self.size));
        self.size += expansion.cost;
        expansion.errors.into_iter().for_each(|error| self.fail(error, lead));
        self.pieces.push(Piece::new(expansion.code, origin, lead));
        id
    }

    fn fail(&mut self, mut error: Diagnostic, lead: TextRange) {
        bring_home(&mut error, self.root, lead);
        self.errors.push(error);
    }

    fn resolve(&mut self, id: PieceId) {
        let Piece { origin, lead, .. } = self.pieces[id];
        for index in 0..self.pieces[id].uses.len() {
            let (piece, at) = (&self.pieces[id], &self.pieces[id].uses[index]);
            let (Referent::Unresolved, path) = (&at.referent, at.path.clone()) else { continue };
            let location = piece.code.origin(at.range).unwrap_or(origin);
            let lead = if origin.source == self.root { location.range } else { lead };
            let referent = match self.meaning(origin.source, &path) {
                Some(Meaning::Declaration(source, chunk)) => {
                    let (source, chunk) = self.overridden(source, chunk, origin);
                    Ok(Referent::Piece(self.take(source, chunk, lead)))
                }
                Some(Meaning::Flag(flag)) => self.preprocessor.constant(origin.source, &flag).map(Referent::Number),
                None if Predeclared::find(&path).is_some() => {
                    self.predeclared.insert(path);
                    continue;
                }
                Some(Meaning::Unknown) => Err(format!("`{path}` comes from code that cannot be found")),
                None => Err(format!("`{path}` is not declared with these flags")),
            };
            match referent {
                Ok(referent) => self.pieces[id].uses[index].referent = referent,
                Err(message) => self.fail(Diagnostic::new(Rule::UnresolvedName, location, message), lead),
            }
        }
    }

    fn meaning(&mut self, source: Source, path: &Name) -> Option<Meaning<'db>> {
        let (analysis, namespace) = (self.analysis, self.preprocessor.read(source).namespace);
        let candidates = [source, namespace].into_iter().flat_map(|scope| analysis.candidates(scope, path));
        // An include guard is false by the end of the text, although the code in it is there.
        let mut possible: Vec<_> =
            candidates.filter_map(|it| Some((!self.preprocessor.holds(source, &it.guard)?, &it.target))).collect();
        possible.sort_by_key(|&(is_uncertain, _)| is_uncertain);
        possible.into_iter().find_map(|(_, target)| match target {
            &Target::Decl(decl) => {
                let (source, chunk) = analysis.chunk_of(decl);
                self.preprocessor.is_active(source, chunk.range()).then_some(Meaning::Declaration(source, chunk))
            }
            Target::Flag(flag, _) => Some(Meaning::Flag(flag.clone())),
            Target::Unknown => Some(Meaning::Unknown),
        })
    }

    /// An importer overrides what it imports, so the root's come last.
    fn find_overriders(&mut self) {
        let (mut sources, mut seen, mut next) = (vec![self.root], FxHashSet::from_iter([self.root]), 0);
        while let Some(&source) = sources.get(next) {
            let imported = self.analysis.links_of(source).answers.values().filter_map(|link| match link {
                Link::Module(claimants) => claimants.first(),
                _ => None,
            });
            sources.extend(imported.filter(|&&module| seen.insert(module)));
            next += 1;
        }
        for source in sources.into_iter().rev() {
            for chunk in self.analysis.tree_of(source).chunks() {
                if let Some(path) = piece::overridden_path(chunk.node())
                    && self.preprocessor.is_active(source, chunk.range())
                    && let Some(Meaning::Declaration(module, original)) = self.meaning(source, &piece::joined(path))
                {
                    self.overriders.entry((module, original.start)).or_default().push((source, chunk));
                }
            }
        }
    }

    /// Within a function that overrides another, the other's name means the version before it.
    fn overridden(&self, source: Source, chunk: &'db Chunk, user: Location) -> (Source, &'db Chunk) {
        let versions = self.overriders.get(&(source, chunk.start)).into_iter().flatten().copied();
        let earlier = versions.take_while(|(source, chunk)| (*source, chunk.range()) != (user.source, user.range));
        earlier.last().unwrap_or((source, chunk))
    }

    fn write(&mut self) -> Mapped {
        let mut code = self.directives();
        for piece in &self.pieces {
            if piece.origin.source != self.root && !code.text().ends_with("\n\n") {
                code.insert(if code.text().ends_with('\n') { "\n" } else { "\n\n" }, piece.origin);
            }
            code.append(&piece.code, piece.edits(&self.pieces));
        }
        if let Some(last) = self.pieces.last().filter(|last| last.origin.source != self.root) {
            code.insert("\n", last.origin);
        }
        code
    }

    /// Those that the root does not have, from each text that shares a namespace with something that is used.
    fn directives(&mut self) -> Mapped {
        let used = [self.root, self.context].into_iter().chain(self.used.iter().map(|used| used.0));
        let namespaces: FxHashSet<_> = used.map(|source| self.preprocessor.read(source).namespace).collect();
        let mut sources = self.preprocessor.parts_of(&namespaces);
        sources.sort_by_key(|&source| source != self.root);
        let (mut code, mut seen) = (Mapped::default(), FxHashSet::default());
        for source in sources {
            for (text, range, is_in_place) in self.preprocessor.directives(source) {
                let words: Vec<_> = tokens(&text).map(|(_, range)| &text[range]).collect();
                // A rule has only one severity.
                let key = words[if words[0] == "diagnostic" { 3.min(words.len()) } else { 0 }..].concat();
                if seen.insert(key) && !(is_in_place && source == self.root) {
                    code.insert(&format!("{text}\n"), Location { source, range });
                }
            }
        }
        code
    }
}
