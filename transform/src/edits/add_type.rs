//! Writes out the type of a local. An abstract one has no spelling.

use shaderd_syntax::{Edit, Fix};

use crate::splice::fix;
use crate::unit::{Site, Unit};

pub fn add(unit: &Unit, site: Site) -> Option<Fix> {
    let (local, binding) = site.as_declaration().filter(|(_, binding)| binding.ty.is_none())?;
    let ty = Some(unit.checked[local].ty).filter(|ty| !ty.is_abstract() && unit.has_steady_type(local))?;
    let ty = unit.spell(ty, binding.name_range.start())?;
    // `>=` would be one token.
    let gap = if unit.text[binding.name_range.end().into()..].starts_with('=') { " " } else { "" };
    Some(fix(format!("Add the type `{ty}`"), [Edit::insert(binding.name_range.end(), format!(": {ty}{gap}"))]))
}
