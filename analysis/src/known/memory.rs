//! What is known of the variables that only one invocation can see: those of functions, and `private` ones.

use std::rc::Rc;

use smallvec::SmallVec;

use super::data::Data;
use crate::hir::LocalId;
use crate::types::Contents;
use crate::{Item, Type};

/// Each branch that writes copies the memory, so it holds only so many variables.
const MAX_VARIABLES: usize = 128;

/// Whether we make values of a type. The limit on their size bounds the time that a step takes.
pub(super) fn is_followed(ty: Type) -> bool {
    const MAX_BYTES: u64 = 4096;
    !ty.holds(Contents::UNKNOWN) && ty.layout().size <= MAX_BYTES
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Root {
    /// With the number of calls that are under way.
    Local(usize, LocalId),
    Private(Item),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Part(usize),
    Swizzle(SmallVec<[u8; 4]>),
    /// An index that is not known, or is out of bounds.
    Any,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub root: Root,
    /// That of the whole variable.
    pub ty: Type,
    pub path: SmallVec<[Step; 2]>,
}

impl Place {
    pub fn of(root: Root, ty: Type) -> Option<Self> {
        is_followed(ty).then(|| Self { root, ty, path: SmallVec::new() })
    }
}

/// The default is that of code which control does not get to.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Memory {
    pub is_live: bool,
    /// Whether the `private` variables that are not listed still have their initial values.
    is_pristine: bool,
    variables: Rc<Vec<(Root, Data)>>,
}

impl Memory {
    pub fn new(is_pristine: bool) -> Self {
        Self { is_live: true, is_pristine, variables: Rc::default() }
    }

    pub fn len(&self) -> usize {
        self.variables.len()
    }

    fn find(&self, root: Root) -> Option<&Data> {
        self.variables.iter().rev().find(|(it, _)| *it == root).map(|(_, data)| data)
    }

    /// `Err` is a variable that has its initial value.
    pub fn get(&self, root: Root) -> Result<Data, Item> {
        match (self.find(root), root) {
            (None, Root::Private(item)) if self.is_pristine => Err(item),
            (found, _) => Ok(found.cloned().unwrap_or_default()),
        }
    }

    pub fn set(&mut self, root: Root, data: Data) {
        let is_private = matches!(root, Root::Private(_));
        let is_worth_listing = !data.is_unknown() || (is_private && self.is_pristine);
        match self.variables.iter().rposition(|(it, _)| *it == root) {
            Some(position) if is_worth_listing => Rc::make_mut(&mut self.variables)[position].1 = data,
            Some(position) => _ = Rc::make_mut(&mut self.variables).remove(position),
            None if !is_worth_listing => {}
            None if self.variables.len() < MAX_VARIABLES => Rc::make_mut(&mut self.variables).push((root, data)),
            None => self.is_pristine &= !is_private,
        }
    }

    /// `old` is what the variable holds. An index that may be out of bounds may write anywhere in it.
    pub fn store(&mut self, place: &Place, old: &Data, new: Data) {
        let is_anywhere = place.path.contains(&Step::Any);
        self.set(place.root, if is_anywhere { Data::Unknown } else { old.with(place.ty, &place.path, new) });
    }

    pub fn forget_privates(&mut self) {
        self.is_pristine = false;
        self.drop_where(|root, _| matches!(root, Root::Private(_)));
    }

    /// Drops the variables of a call that has returned.
    pub fn leave(&mut self, call: usize) {
        self.drop_where(|root, _| matches!(root, Root::Local(it, _) if it == call));
    }

    fn drop_where(&mut self, is_dropped: impl Fn(Root, &Data) -> bool) {
        if self.variables.iter().any(|(root, data)| is_dropped(*root, data)) {
            Rc::make_mut(&mut self.variables).retain(|(root, data)| !is_dropped(*root, data));
        }
    }

    /// Keeps what holds whichever way control came.
    pub fn join(&mut self, other: Self) {
        if !self.is_live {
            *self = other;
        } else if other.is_live {
            self.is_pristine &= other.is_pristine;
            if !Rc::ptr_eq(&self.variables, &other.variables) {
                for (position, (root, data)) in Rc::make_mut(&mut self.variables).iter_mut().enumerate() {
                    // Both come from one memory, so most variables are still in the same place.
                    let beside = other.variables.get(position).filter(|(it, _)| it == root).map(|(_, theirs)| theirs);
                    *data = beside.or_else(|| other.find(*root)).map_or(Data::Unknown, |theirs| data.join(theirs));
                }
            }
            let is_pristine = self.is_pristine;
            self.drop_where(|root, data| data.is_unknown() && !(is_pristine && matches!(root, Root::Private(_))));
            for &(root, _) in other.variables.iter().filter(|(root, _)| matches!(root, Root::Private(_))) {
                if self.find(root).is_none() {
                    self.set(root, Data::Unknown);
                }
            }
        }
    }
}
