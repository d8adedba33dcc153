//! Keeps a module's items in step with its text.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use salsa::{Durability, Setter};
use shaderd_syntax::ast::{self, AstNode};
use shaderd_syntax::{Chunk, Node, SyntaxKind, TextLen, TextRange, TextSize};

use crate::inputs::{ItemKind, Label, Part};
use crate::workspace::{Database, SETTLED};
use crate::{Item, MAX_SOURCE_BYTES, Module};

#[derive(Default)]
pub(crate) struct Items {
    /// Salsa never frees an input, so those of deleted declarations are used again.
    spare: Vec<Item>,
    /// The length of the text in the tree, which is 0 while the source is too large.
    parsed: TextSize,
    is_refused: bool,
}

impl Items {
    /// Catches up with `text`, in which `inserted` bytes have replaced the range `deleted`.
    pub fn follow(&mut self, db: &mut Database, module: Module, text: &str, deleted: TextRange, inserted: TextSize) {
        let mut shared = module.set_placement(db).to(Arc::default());
        let placement = Arc::make_mut(&mut shared);
        let is_refused = text.len() > MAX_SOURCE_BYTES;
        let text = if is_refused { "" } else { text };
        let reparsed = match is_refused || self.is_refused {
            true => placement.tree.edit(text, TextRange::up_to(self.parsed), text.text_len()),
            false => placement.tree.edit(text, deleted, inserted),
        };
        (self.parsed, self.is_refused) = (text.text_len(), is_refused);

        let old = &placement.items[reparsed.old.clone()];
        let new = self.items_for(db, module, old, &placement.tree.chunks()[reparsed.new]);
        if new != old {
            let is_reordered = !new.iter().flatten().eq(old.iter().flatten());
            placement.items.splice(reparsed.old, new);
            placement.chunk_of.clear();
            placement
                .chunk_of
                .extend(placement.items.iter().enumerate().filter_map(|(index, item)| Some(((*item)?, index))));
            if is_reordered {
                module.set_items(db).to(placement.items.iter().flatten().copied().collect());
            }
        }
        module.set_placement(db).to(shared);
    }

    /// An item for each chunk but the gaps: the old one with its label if there is one, else any that is left over.
    fn items_for(
        &mut self,
        db: &mut Database,
        module: Module,
        old: &[Option<Item>],
        chunks: &[Chunk],
    ) -> Vec<Option<Item>> {
        let mut by_label: FxHashMap<Label, Vec<Item>> = FxHashMap::default();
        for &item in old.iter().flatten().rev() {
            by_label.entry(item.label(db).clone()).or_default().push(item);
        }
        let labels: Vec<_> = chunks.iter().map(|chunk| label(chunk.node())).collect();
        let matches: Vec<_> = labels.iter().map(|label| by_label.get_mut(label.as_ref()?)?.pop()).collect();
        self.spare.extend(by_label.into_values().flatten());
        // An edit of one declaration is someone typing, who is likely to go on.
        let durability = if labels.iter().flatten().count() == 1 { Durability::LOW } else { SETTLED };
        let updates = chunks.iter().zip(labels).zip(matches);
        updates.map(|((chunk, label), item)| Some(self.update(db, module, item, label?, chunk, durability))).collect()
    }

    fn update(
        &mut self,
        db: &mut Database,
        module: Module,
        item: Option<Item>,
        label: Label,
        chunk: &Chunk,
        body_durability: Durability,
    ) -> Item {
        let (head, body) = parts(chunk);
        let Some(item) = item.or_else(|| self.spare.pop()) else {
            let item = Item::builder(module, label, head, body, false);
            return item.durability(SETTLED).module_durability(Durability::NEVER_CHANGE).new(db);
        };
        if *item.label(db) != label {
            item.set_label(db).to(label);
        }
        if *item.head_syntax(db) != head {
            item.set_head_syntax(db).to(head);
        }
        if *item.body_syntax(db) != body {
            item.set_body_syntax(db).with_durability(body_durability).to(body);
        }
        item
    }
}

/// `None` for a gap.
fn label(node: Node) -> Option<Label> {
    let kind = match node.kind() {
        SyntaxKind::Gap => return None,
        SyntaxKind::Enable | SyntaxKind::Requires | SyntaxKind::DiagnosticDirective => ItemKind::Directive,
        SyntaxKind::Function => ItemKind::Function,
        SyntaxKind::Struct => ItemKind::Struct,
        SyntaxKind::Alias => ItemKind::Alias,
        SyntaxKind::Binding => match node.tokens().next().map(|keyword| keyword.kind()) {
            Some(SyntaxKind::ConstKw | SyntaxKind::LetKw) => ItemKind::Const,
            Some(SyntaxKind::OverrideKw) => ItemKind::Override,
            _ => ItemKind::Variable,
        },
        SyntaxKind::Error => ItemKind::Junk,
        _ => ItemKind::Other,
    };
    let name = ast::Head::cast(head_of(node)).and_then(AstNode::name).map(|name| name.text().into());
    Some(Label { kind, name })
}

fn head_of(node: Node) -> Node {
    ast::Function::cast(node).and_then(ast::Function::header).map_or(node, AstNode::node)
}

/// A declaration's head and body, each with the damage that reaches into it.
fn parts(chunk: &Chunk) -> (Part, Option<Part>) {
    let node = Node::new(&chunk.green, 0.into());
    let part = |node: Node, is_damaged: &dyn Fn(TextRange) -> bool| Part {
        start: node.range().start(),
        damage: chunk.errors.iter().map(|error| error.damage).filter(|&damage| is_damaged(damage)).collect(),
        green: node.green().to_owned(),
    };
    let body = ast::Function::cast(node).and_then(ast::Function::body).map(AstNode::node);
    let body_start = body.map(|body| body.range().start());
    (
        part(head_of(node), &|damage| body_start.is_none_or(|start| damage.start() < start)),
        body.map(|body| part(body, &|_| true)),
    )
}
