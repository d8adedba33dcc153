//! Shares equal leaves between trees. Unlike rowan's cache it has a fixed size, so a long run of edits cannot grow it.

use std::cell::RefCell;
use std::hash::BuildHasher;

use rowan::{GreenNode, GreenToken};
use rustc_hash::FxBuildHasher;

use crate::SyntaxKind;

const SLOTS: usize = 2048;
/// Longer tokens are mostly comments, which seldom repeat.
const LONGEST: usize = 48;

pub(crate) struct Cache {
    slots: Vec<Option<Slot>>,
}

struct Slot {
    token: GreenToken,
    /// The last node made of nothing but the token.
    leaf: Option<GreenNode>,
}

impl Cache {
    pub fn with<T>(action: impl FnOnce(&mut Cache) -> T) -> T {
        thread_local! {
            static CACHE: RefCell<Cache> = RefCell::new(Cache { slots: (0..SLOTS).map(|_| None).collect() });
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
