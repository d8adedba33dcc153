//! Rename, which is refused unless every name goes on meaning what it meant.

mod aliases;
mod loose;

use rustc_hash::FxHashSet;
use shaderd_analysis::hir::{ExprKind, LocalId};
use shaderd_analysis::{Analysis, Definition, Item, Location, Name};
use shaderd_syntax::words::is_reserved;
use shaderd_syntax::{Encoding, HOLE, SyntaxKind as K, TextRange, TextSize, Tree};

use self::aliases::{keep_one_alias, rename_alias};
use self::loose::{Loose, unresolved};
use crate::Access;
use crate::alias::Alias;
use crate::occurrence::{Occurrence, occurrence_at};
use crate::references::{Found, search};
use crate::symbol::{Symbol, fields, innermost};
use crate::unit::Unit;
use crate::value::shortened;
use crate::words::Word;

/// Why not, as a sentence for the user.
pub type Refusal = String;

/// The name that a rename at `offset` would replace.
pub fn prepare(analysis: Analysis, offset: TextSize) -> Result<TextRange, Refusal> {
    let alias = |refusal| Alias::at(analysis, offset).map(|(_, range)| range).ok_or(refusal);
    target(analysis, offset).map(|(name, _)| name.range).or_else(alias)
}

/// The places in `modules` to write `new`. They must hold the declaration, which is how a dependency stays safe.
/// An import's alias is a name of its own: renaming it or what it stands for leaves the other as it is.
pub fn rename<'a>(
    analysis: Analysis<'a>,
    offset: TextSize,
    new: &str,
    modules: &[Analysis<'a>],
) -> Result<Vec<Location>, Refusal> {
    let (target, old) = match target(analysis, offset) {
        Ok(target) => target,
        Err(refusal) => return rename_alias(analysis, Alias::at(analysis, offset).ok_or(refusal)?.0, new),
    };
    if new == old {
        return Ok(Vec::new());
    }
    check_spelling(new)?;
    let is_alias = target.symbol.name(analysis) != Some(&old);
    let mut found = search(analysis, target.symbol, modules);
    found.retain(|it| it.module.text_of(it.location().source)[it.occurrence.range] == *old);
    if is_alias {
        keep_one_alias(analysis, &mut found, &old)?;
    }
    let declarations: Vec<_> = found.iter().filter(|it| it.occurrence.access == Access::Declaration).collect();
    if declarations.is_empty() {
        return Err(format!("`{old}` is declared in a file that rename cannot change."));
    }
    let is_covered =
        |it: &Found| declarations.iter().any(|declaration| it.declaration() == Some(declaration.location()));
    if !is_alias && !found.iter().all(is_covered) {
        return Err(format!("Under other flags, a use of `{old}` means a declaration that this rename cannot change."));
    }
    for it in &declarations {
        match it.occurrence.symbol {
            Symbol::Member(item, _) => check_fields(it.module, item, new, "member")?,
            Symbol::Parameter(item, index) => {
                check_fields(it.module, item, new, "parameter")?;
                check_local(it.module, item, index, new)?;
            }
            Symbol::Local(item, local) => check_local(it.module, item, local.index(), new)?,
            _ => {}
        }
    }
    if let Symbol::Item(_) = target.symbol {
        check_item(&found, &declarations, modules, &old, new)?;
    }
    let mut seen = FxHashSet::default();
    let mut places: Vec<_> = found.iter().map(Found::location).filter(|&location| seen.insert(location)).collect();
    let declared = |it: &&Found| if is_alias { it.declaration() } else { Some(it.location()) };
    let declarations = declarations.iter().filter_map(declared).collect();
    let is_user = |module: &&Analysis| !is_alias || places.iter().any(|it| it.source == module.source());
    let modules: Vec<_> = modules.iter().filter(is_user).copied().collect();
    let loose = Loose { modules: &modules, declarations, found: &seen, old: &old, new };
    let others = if let Symbol::Member(..) = target.symbol { loose.members() } else { loose.names() }?;
    places.extend(others.into_iter().filter(|&location| seen.insert(location)));
    Ok(places)
}

/// Whether text that a host adds to the shader could use the name at `offset`.
pub fn is_exposed(analysis: Analysis, offset: TextSize) -> bool {
    let has_hole = |item| analysis.text()[analysis.syntax_of(item).0.range()].contains(HOLE);
    occurrence_at(analysis, offset).is_some_and(|it| !it.symbol.is_local() || it.item.is_some_and(has_hole))
}

/// Refuses a rename of `places` if one of the shaders that hosts join with unknown text lacks the name.
pub fn check_pieces(
    analysis: Analysis,
    offset: TextSize,
    places: &[Location],
    pieces: &[Analysis],
) -> Result<(), Refusal> {
    let (Ok((target, old)), found) = (target(analysis, offset), places.iter().copied().collect()) else {
        return Ok(());
    };
    let is_use = if let Symbol::Member(..) = target.symbol { Word::is_member } else { Word::is_bare };
    let lacking =
        |&piece: &Analysis| Some(line(piece, unresolved(piece, &old, &found).into_iter().find(is_use)?.range.start()));
    match pieces.iter().filter(|_| !target.symbol.is_local()).find_map(lacking) {
        Some(place) => {
            Err(format!("Rename cannot tell whether `{old}` is meant {place}, which a host joins with other text."))
        }
        None => Ok(()),
    }
}

fn target(analysis: Analysis, offset: TextSize) -> Result<(Occurrence, Name), Refusal> {
    let target = occurrence_at(analysis, offset).ok_or("There is no declared name here to rename.")?;
    let written = &analysis.text()[target.range];
    match target.symbol.name(analysis) {
        // Its uses are unknown, since a declaration goes by the name in its first branch.
        Some(name) if name != written && target.access == Access::Declaration && target.item.is_some() => {
            Err(format!("`{written}` is `{name}` under other flags, so rename cannot find its uses."))
        }
        Some(_) => Ok((target, written.into())),
        None => Err(format!("`{written}` is part of WGSL, so it cannot be renamed.")),
    }
}

fn check_spelling(new: &str) -> Result<(), Refusal> {
    let tree = Tree::parse(new);
    let first = tree.chunks().first().and_then(|chunk| chunk.node().path_to(0.into()));
    let problem = match first.map(|(_, token)| token).filter(|token| token.text() == new).map(|token| token.kind()) {
        Some(K::Ident) if is_reserved(new) => "is a reserved word",
        Some(K::Ident) if new.starts_with("__") => "starts with two underscores",
        Some(K::Ident) => return Ok(()),
        Some(kind) if kind.is_keyword() => "is a keyword",
        _ => "is not an identifier",
    };
    Err(format!("`{new}` {problem}, so it cannot be a name."))
}

fn check_fields(module: Analysis, item: Item, new: &str, noun: &str) -> Result<(), Refusal> {
    match fields(module, item).iter().any(|field| field.name == new) {
        true => Err(format!("There is already a {noun} named `{new}`.")),
        false => Ok(()),
    }
}

/// Resolves each name of the body again, as if the local with this index were called `new`.
fn check_local(module: Analysis, item: Item, index: usize, new: &str) -> Result<(), Refusal> {
    let Some(body @ Unit { code, .. }) = Unit::body(module, item) else { return Ok(()) };
    let is_named = |local: LocalId| local.index() == index || code[local].name == new;
    let scope = code.locals[index].scope;
    if let Some(other) = code.locals.iter().find(|other| other.name == new && other.scope.end() == scope.end()) {
        return Err(format!("`{new}` is already declared in this scope, {}.", place(body, other.name_range)));
    }
    for id in code.expr_ids() {
        let meant = match code[id].kind {
            ExprKind::Local(local) if is_named(local) => Some(local),
            ExprKind::Global(global, _) if code[global].name == new => None,
            _ => continue,
        };
        if innermost(code, code[id].range.start(), is_named) != meant {
            return Err(captured(body, code[id].range, new));
        }
    }
    Ok(())
}

fn check_item(
    found: &[Found],
    declarations: &[&Found],
    modules: &[Analysis],
    old: &Name,
    new: &str,
) -> Result<(), Refusal> {
    for &module in modules {
        let seen = Symbol::of_definition(module.resolve(old)).and_then(|symbol| symbol.declared(module));
        if !declarations
            .iter()
            .any(|it| seen.is_some_and(|seen| seen.name == it.location()) || it.location().source == module.source())
        {
            continue;
        }
        match module.resolve(&new.into()) {
            Definition::Unresolved | Definition::Unknown if module.import_of(&new.into()).is_none() => {}
            Definition::Predeclared(_) => return Err(format!("`{new}` is predeclared, and this would hide it.")),
            _ => return Err(format!("`{new}` is already declared.")),
        }
        let items = module.decls().filter(|(_, chunk)| module.text()[chunk.range()].contains(new));
        for unit in items.flat_map(|(decl, _)| module.items_in(decl)).flat_map(|item| Unit::all(module, item)) {
            let mut unresolved = unit
                .code
                .expr_ids()
                .filter(|&id| matches!(unit.code.definition(id), Some(Definition::Unresolved | Definition::Unknown)));
            if let Some(id) = unresolved.find(|&id| unit.code.word(id).is_some_and(|(word, _)| word == new)) {
                return Err(captured(unit, unit.code[id].range, new));
            }
        }
    }
    for Found { module, occurrence } in found {
        if let Some(body) = occurrence.item.and_then(|it| Unit::body(*module, it))
            && let range = occurrence.range - body.start
            && innermost(body.code, range.start(), |local| body.code[local].name == new).is_some()
        {
            return Err(captured(body, range, new));
        }
    }
    Ok(())
}

fn captured(unit: Unit, range: TextRange, new: &str) -> Refusal {
    format!("With the name `{new}`, the use {} would mean another declaration.", place(unit, range))
}

fn place(unit: Unit, range: TextRange) -> String {
    line(unit.analysis.of(unit.analysis.source_of(unit.item)), unit.start + range.start())
}

/// A source may be a string within a file, so its line numbers would mislead.
fn line(module: Analysis, offset: TextSize) -> String {
    const LONGEST: usize = 60;
    let text = module.text();
    let line = text.position(offset, Encoding::Utf8).line;
    format!("in `{}`", shortened(text[text.line_range(line)].trim(), LONGEST))
}
