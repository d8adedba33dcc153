//! Keeps a source's declarations in step with its text.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use salsa::{Durability, Setter};
use shaderd_syntax::ast;
use shaderd_syntax::{
    Chunk, Condition, DirectiveKind, Node, Style, SyntaxErrorKind, SyntaxKind, TextLen, TextRange, TextSize,
};

use crate::conditions::{Reach, parts};
use crate::inputs::{ItemKind, Label, Placement, Variants, is_same_tree};
use crate::outline::{self, Conditions};
use crate::warm::Cold;
use crate::workspace::{Database, SETTLED};
use crate::{Decl, MAX_SOURCE_BYTES, Source};

#[derive(Default)]
pub(crate) struct Decls {
    /// Salsa never frees an input, so those of deleted declarations are used again.
    spare: Vec<Decl>,
    /// The length of the text in the tree, which is 0 while the source is too large.
    parsed: TextSize,
    is_refused: bool,
    has_markup: bool,
}

impl Decls {
    /// Catches up with `text`, in which `inserted` bytes have replaced the range `deleted`.
    pub fn follow(&mut self, db: &mut Database, source: Source, text: &str, deleted: TextRange, inserted: TextSize) {
        let mut shared = source.set_placement(db).to(Arc::default());
        let placement = Arc::make_mut(&mut shared);
        let is_refused = text.len() > MAX_SOURCE_BYTES;
        let text = if is_refused { "" } else { text };
        let reparsed = match is_refused || self.is_refused {
            true => placement.tree.edit(text, TextRange::up_to(self.parsed), text.text_len()),
            false => placement.tree.edit(text, deleted, inserted),
        };
        (self.parsed, self.is_refused) = (text.text_len(), is_refused);
        placement.cold = Cold::after(reparsed.new.len(), inserted);

        let changed = &placement.tree.chunks()[reparsed.new.clone()];
        let mut conditions = Vec::new();
        if self.has_markup || changed.iter().any(|chunk| chunk.markup.is_some()) {
            conditions = self.read_markup(db, source, text, placement);
        }
        let (chunks, old) = (placement.tree.chunks(), &placement.decls[reparsed.old.clone()]);
        let new = self.decls_for(db, source, old, &chunks[reparsed.new.clone()]);
        if new != old {
            let is_reordered = !new.iter().flatten().eq(old.iter().flatten());
            placement.decls.splice(reparsed.old, new);
            placement.chunk_of.clear();
            placement
                .chunk_of
                .extend(placement.decls.iter().enumerate().filter_map(|(index, decl)| Some(((*decl)?, index))));
            if is_reordered {
                source.set_decls(db).to(placement.decls.iter().flatten().copied().collect());
            }
        }

        // An edit of one declaration is someone typing, who is likely to go on.
        let is_typing = placement.decls[reparsed.new.clone()].iter().flatten().count() == 1;
        let durability = if is_typing { Durability::LOW } else { SETTLED };
        // A directive can change the conditions of any declaration.
        for index in if conditions.is_empty() { reparsed.new.clone() } else { 0..chunks.len() } {
            let (Some(decl), conditions) = (placement.decls[index], conditions.get(index).cloned().unwrap_or_default())
            else {
                continue;
            };
            let branches = decl.branches(db);
            if reparsed.new.contains(&index) || branches != conditions.branches || *decl.guard(db) != conditions.guard {
                update(db, decl, &chunks[index], &text[chunks[index].range()], conditions, durability);
            }
        }
        source.set_placement(db).to(shared);
    }

    /// Returns the conditions on each chunk.
    fn read_markup(
        &mut self,
        db: &mut Database,
        source: Source,
        text: &str,
        placement: &mut Placement,
    ) -> Vec<Conditions> {
        let reading = outline::read(text, placement.tree.chunks());
        self.has_markup = placement.tree.chunks().iter().any(|chunk| chunk.markup.is_some());
        (placement.branches, placement.errors) = (reading.branches, reading.errors);
        if *source.outline(db) != reading.outline {
            source.set_outline(db).to(reading.outline);
        }
        reading.chunks
    }

    /// One for each chunk that is a declaration: the old one with its label if there is one, else any that is left over.
    fn decls_for(
        &mut self,
        db: &mut Database,
        source: Source,
        old: &[Option<Decl>],
        chunks: &[Chunk],
    ) -> Vec<Option<Decl>> {
        let mut by_label: FxHashMap<Label, Vec<Decl>> = FxHashMap::default();
        for &decl in old.iter().flatten().rev() {
            by_label.entry(decl.label(db).clone()).or_default().push(decl);
        }
        let labels: Vec<_> = chunks.iter().map(label).collect();
        let matches: Vec<_> = labels.iter().map(|label| by_label.get_mut(label.as_ref()?)?.pop()).collect();
        self.spare.extend(by_label.into_values().flatten());
        let mut labelled = |label: Label, chunk: &Chunk| match self.spare.pop() {
            Some(decl) => {
                decl.set_label(db).to(label);
                decl.set_reach(db).to(Reach::default());
                decl
            }
            None => {
                let (head, body) = parts(Node::new(&chunk.green, 0.into()), &chunk.errors);
                let decl = Decl::builder(
                    source,
                    label,
                    Condition::Always,
                    chunk.green.clone(),
                    Some(head),
                    body,
                    None,
                    Reach::default(),
                );
                decl.durability(SETTLED).source_durability(Durability::NEVER_CHANGE).new(db)
            }
        };
        let found = labels.into_iter().zip(matches).zip(chunks);
        found.map(|((label, decl), chunk)| decl.or_else(|| Some(labelled(label?, chunk)))).collect()
    }
}

/// Sets what has changed, and only that, since salsa takes every setting for a change.
fn update(db: &mut Database, decl: Decl, chunk: &Chunk, text: &str, conditions: Conditions, durability: Durability) {
    let (head, body) = parts(Node::new(&chunk.green, 0.into()), &chunk.errors);
    let Conditions { guard, branches } = conditions;
    let body_start = body.as_ref().map(|body| body.start).filter(|_| head.damage.is_empty());
    let head =
        branches.iter().all(|branch| body_start.is_some_and(|start| branch.range.start() > start)).then_some(head);
    let body = body.filter(|_| branches.is_empty());
    let variants = (!branches.is_empty()).then(|| {
        let directives = chunk.markup.iter().flat_map(|markup| &markup.directives).filter(|directive| {
            use DirectiveKind::*;
            matches!(
                directive.kind,
                If(Style::Preprocessor, _) | Else(Style::Preprocessor, _) | End(Style::Preprocessor)
            )
        });
        Variants { text: text.into(), branches, directives: directives.map(|directive| directive.range).collect() }
    });
    if *decl.guard(db) != guard {
        decl.set_guard(db).to(guard);
    }
    if !is_same_tree(decl.syntax(db), &chunk.green) {
        decl.set_syntax(db).with_durability(durability).to(chunk.green.clone());
    }
    if *decl.head(db) != head {
        // Everything depends on a directive.
        let durability = if decl.label(db).kind == ItemKind::Directive { SETTLED } else { durability };
        decl.set_head(db).with_durability(durability).to(head);
    }
    if *decl.body(db) != body {
        decl.set_body(db).with_durability(durability).to(body);
    }
    if *decl.variants(db) != variants {
        decl.set_variants(db).with_durability(durability).to(variants);
    }
}

/// `None` for what only the outline reads.
fn label(chunk: &Chunk) -> Option<Label> {
    let node = chunk.node();
    let kind = match node.kind() {
        SyntaxKind::Gap | SyntaxKind::Import | SyntaxKind::ModuleAttribute => return None,
        SyntaxKind::GroupStart | SyntaxKind::GroupEnd => return None,
        SyntaxKind::Enable | SyntaxKind::Requires | SyntaxKind::DiagnosticDirective => ItemKind::Directive,
        SyntaxKind::Function => ItemKind::Function,
        SyntaxKind::Struct => ItemKind::Struct,
        SyntaxKind::Alias => ItemKind::Alias,
        SyntaxKind::Binding => match node.tokens().next().map(|keyword| keyword.kind()) {
            Some(SyntaxKind::ConstKw | SyntaxKind::LetKw) => ItemKind::Const,
            Some(SyntaxKind::OverrideKw) => ItemKind::Override,
            _ => ItemKind::Variable,
        },
        SyntaxKind::Error if chunk.errors.iter().any(|error| error.kind == SyntaxErrorKind::Hole) => ItemKind::Hole,
        SyntaxKind::Error => ItemKind::Junk,
        _ => ItemKind::Other,
    };
    Some(Label { kind, name: ast::declared_name(node).map(|name| name.text().into()) })
}
