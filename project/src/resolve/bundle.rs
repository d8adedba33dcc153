//! `weslBundle.js`, in which an npm package may ship its modules as strings.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use shaderd_analysis::Name;

use super::Resolver;

const BUNDLE: &str = "weslBundle.js";

/// Texts by their paths from the package's root.
pub(super) type Bundle = BTreeMap<PathBuf, String>;

/// The bundles that may hold a module: the whole package's, or one of its own.
pub(super) fn bundles_for(package: &Path, module: &[Name]) -> [PathBuf; 2] {
    let own = module.iter().fold(package.join("dist"), |folder, name| folder.join(name));
    [package.join("dist").join(BUNDLE), own.join(BUNDLE)]
}

/// The bundle that a module's path leads into.
pub(super) fn bundle_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|above| above.ends_with(BUNDLE))
}

impl Resolver {
    pub(super) fn bundled_text(&self, path: &Path) -> Option<String> {
        let file = bundle_of(path)?;
        let bundle = self.bundles.get(file, || Arc::new(parse(&self.disk.read(file).unwrap_or_default())));
        bundle.get(path.strip_prefix(file).ok()?).cloned()
    }
}

/// Reads the `modules` object, whose keys and values are string literals.
fn parse(script: &str) -> Bundle {
    let after_key = script.match_indices("modules").map(|(at, key)| script[at + key.len()..].trim_start_matches('"'));
    let mut objects = after_key.filter_map(|rest| rest.trim_start().strip_prefix(':')?.trim_start().strip_prefix('{'));
    let mut rest = objects.next().unwrap_or_default();
    let entry = || {
        let path = literal(&mut rest)?;
        Some((path.trim_start_matches("./").into(), literal(&mut rest)?))
    };
    std::iter::from_fn(entry).collect()
}

/// Takes the next string literal, in any of JavaScript's quotes.
fn literal(rest: &mut &str) -> Option<String> {
    let mut characters = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ':' || c == ',').chars();
    let (quote, mut text) = (characters.next().filter(|c| "\"'`".contains(*c))?, String::new());
    loop {
        match characters.next()? {
            '\\' => text.push(match characters.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'u' => {
                    let code = u32::from_str_radix(&characters.by_ref().take(4).collect::<String>(), 16).ok();
                    code.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
                }
                other => other,
            }),
            end if end == quote => break,
            other => text.push(other),
        }
    }
    *rest = characters.as_str();
    Some(text)
}
