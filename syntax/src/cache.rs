//! Shares equal tokens and small nodes. Unlike rowan's cache it has a fixed size, so a long run of edits cannot grow it.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ptr;
use std::vec::Drain;

use rowan::{GreenNode, GreenNodeData, GreenToken, GreenTokenData, NodeOrToken};
use rustc_hash::{FxBuildHasher, FxHasher};

use crate::SyntaxKind;

const SLOTS: usize = 2048;
/// Longer tokens are mostly comments, which seldom repeat.
const LONGEST: usize = 48;
const LONGEST_NODE: usize = 20;

pub(crate) struct Cache {
    slots: Vec<Option<Slot>>,
    nodes: Vec<Option<GreenNode>>,
}

pub(crate) type Element = NodeOrToken<GreenNode, GreenToken>;

#[derive(Clone)]
struct Slot {
    token: GreenToken,
    /// The last node made of nothing but the token.
    leaf: Option<GreenNode>,
}

impl Cache {
    pub fn with<T>(action: impl FnOnce(&mut Cache) -> T) -> T {
        thread_local! {
            static CACHE: RefCell<Cache> = RefCell::new(Cache { slots: vec![None; SLOTS], nodes: vec![None; SLOTS] });
        }
        CACHE.with_borrow_mut(action)
    }

    pub fn token(&mut self, kind: SyntaxKind, text: &str) -> GreenToken {
        if text.len() > LONGEST {
            return GreenToken::new(kind.into(), text);
        }
        self.slot(kind, text).token.clone()
    }

    /// A node of `node_kind` that holds one token.
    pub fn leaf(&mut self, node_kind: SyntaxKind, kind: SyntaxKind, text: &str) -> GreenNode {
        let slot = self.slot(kind, text);
        slot.leaf.take_if(|leaf| leaf.kind() != node_kind.into());
        slot.leaf.get_or_insert_with(|| GreenNode::new(node_kind.into(), [slot.token.clone().into()])).clone()
    }

    /// Types, attributes and member accesses repeat. Their children are shared already, so addresses tell them apart.
    pub fn node(&mut self, kind: SyntaxKind, children: Drain<(Element, u16)>) -> GreenNode {
        let parts = children.as_slice().iter().map(|(child, _)| match child {
            NodeOrToken::Node(node) => NodeOrToken::Node(&**node),
            NodeOrToken::Token(token) => NodeOrToken::Token(&**token),
        });
        let build = |children: Drain<(Element, _)>| GreenNode::new(kind.into(), children.map(|(child, _)| child));
        if parts.len() > 5 || parts.clone().map(|part| usize::from(part.text_len())).sum::<usize>() > LONGEST_NODE {
            return build(children);
        }
        let mut hasher = FxHasher::with_seed(kind as usize);
        parts.clone().for_each(|part| address(part).hash(&mut hasher));
        let slot = &mut self.nodes[hasher.finish() as usize % SLOTS];
        slot.take_if(|known| known.kind() != kind.into() || !known.children().map(address).eq(parts.map(address)));
        slot.get_or_insert_with(|| build(children)).clone()
    }

    fn slot(&mut self, kind: SyntaxKind, text: &str) -> &mut Slot {
        let fixed = SyntaxKind::Ident as usize;
        let slot = if kind.has_one_spelling() {
            &mut self.slots[kind as usize]
        } else if kind == SyntaxKind::Whitespace && text == " " {
            &mut self.slots[fixed]
        } else {
            let slot =
                &mut self.slots[fixed + 1 + FxBuildHasher.hash_one(text.as_bytes()) as usize % (SLOTS - fixed - 1)];
            slot.take_if(|slot| slot.token.text() != text || slot.token.kind() != kind.into());
            slot
        };
        slot.get_or_insert_with(|| Slot { token: GreenToken::new(kind.into(), text), leaf: None })
    }
}

fn address(element: NodeOrToken<&GreenNodeData, &GreenTokenData>) -> *const () {
    match element {
        NodeOrToken::Node(node) => ptr::from_ref(node).cast(),
        NodeOrToken::Token(token) => ptr::from_ref(token).cast(),
    }
}
