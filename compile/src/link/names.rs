//! Gives each declaration a name that means it everywhere in the linked text.
//!
//! A name that is taken gets the first free suffix of `_2`, `_3` and so on. The root chooses first, then other
//! entry points and overrides, then the rest in the order of their first use. A local that would hide a declaration gives way to it.

use rustc_hash::{FxHashMap, FxHashSet};
use shaderd_analysis::{Diagnostic, Name, Rule, Source};

use super::Rename;
use super::piece::{Declared, Piece, Referent};
use crate::Mapped;

pub(super) fn assign(
    pieces: &mut [Piece],
    predeclared: &FxHashSet<Name>,
    root: Source,
) -> Result<Vec<Rename>, Box<Diagnostic>> {
    let written = pieces.iter().flat_map(|it| it.declared.iter().map(|it| &it.name).chain(it.locals_by_name.keys()));
    let mut namer = Namer { written: written.cloned().collect(), suffixes: FxHashMap::default(), renames: Vec::new() };
    let mut owners = FxHashMap::default();
    let mut choosers: Vec<_> = pieces.iter_mut().collect();
    choosers.sort_by_key(|piece| (piece.origin.source != root, !piece.is_interface));
    for Piece { code, origin, declared, is_interface, .. } in choosers {
        let Some(declared) = declared else { continue };
        let hides_builtin = predeclared.contains(&declared.name);
        if hides_builtin && *is_interface && origin.source == root {
            let message = format!("`{}` would hide the builtin that an imported module uses; rename it", declared.name);
            let location = code.origin(declared.range).unwrap_or(*origin);
            return Err(Diagnostic::new(Rule::DuplicateName, location, message).into());
        }
        // Two of a name in one source are the author's mistake, which must show.
        if hides_builtin || *owners.entry(declared.name.clone()).or_insert(origin.source) != origin.source {
            namer.rename(declared, code, None);
        }
    }
    for id in 0..pieces.len() {
        let piece = &pieces[id];
        let hiding = piece.uses.iter().filter_map(|it| match it.referent {
            Referent::Piece(used) => {
                // No local hides a name that stays as it was written.
                let name = Some(&pieces[used].declared.as_ref()?.name).filter(|&name| *name != it.path)?;
                Some(piece.locals_at(name, it.range))
            }
            _ => None,
        });
        let hiding: std::collections::BTreeSet<_> = hiding.flatten().collect();
        let Piece { code, locals, declared, .. } = &mut pieces[id];
        let function = declared.as_ref().map(|it| &it.name);
        hiding.into_iter().for_each(|local| namer.rename(&mut locals[local].declared, code, function));
    }
    Ok(namer.renames)
}

struct Namer {
    written: FxHashSet<Name>,
    /// The last that each name was given.
    suffixes: FxHashMap<Name, u32>,
    renames: Vec<Rename>,
}

impl Namer {
    fn rename(&mut self, declared: &mut Declared, code: &Mapped, within: Option<&Name>) {
        let (from, suffix) = (declared.name.clone(), self.suffixes.entry(declared.name.clone()).or_insert(1));
        while !self.written.insert(declared.name.clone()) {
            *suffix += 1;
            declared.name = format!("{from}_{suffix}").into();
        }
        let (to, within) = (declared.name.clone(), within.cloned());
        self.renames.extend(code.origin(declared.range).map(|declaration| Rename { from, to, declaration, within }));
    }
}
