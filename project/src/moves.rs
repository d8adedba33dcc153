//! How an import has to be spelt once its file, or the file that it leads to, has moved.

use std::path::{Component, Path, PathBuf};

use shaderd_analysis::{Name, Request};
use shaderd_syntax::{SyntaxKind, TextLen, tokens};

use crate::resolve::relative;

/// Where a file was, and where it will be. The two may be the same.
pub struct Move<'a> {
    pub from: &'a Path,
    pub to: PathBuf,
}

impl<'a> Move<'a> {
    /// `moved` has pairs of an old and a new path, of files or of folders.
    pub fn of(file: &'a Path, moved: &[(PathBuf, PathBuf)]) -> Self {
        let to = moved.iter().find_map(|(old, new)| Some(new.iter().chain(file.strip_prefix(old).ok()?).collect()));
        Self { from: file, to: to.unwrap_or_else(|| file.to_owned()) }
    }
}

/// Whether the way from one file to the other changes.
pub fn are_parted(importer: &Move, target: &Move) -> bool {
    let way = |from: &Path, to| from.parent().map(|folder| relative(folder, to));
    way(importer.from, target.from) != way(&importer.to, &target.to)
}

/// Nothing if no request can lead to the new place, if neither file moves, or if the request does not depend on where
/// they are.
pub fn respell(request: &Request, importer: &Move, target: &Move) -> Option<Request> {
    if importer.from == importer.to && target.from == target.to {
        return None;
    }
    match request {
        Request::Include(path) => respell_file(path, importer, target).map(Request::Include),
        Request::Module(path) => Some(Request::Module(match &path[..] {
            [only] => match only.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
                Some(quoted) => vec![format!("\"{}\"", below_same_root(quoted, target)?).into()],
                None => segments(&below_same_root(only, target)?).filter(|path| path.len() == 1)?,
            },
            [first, ..] if first == "super" => {
                let steps = relative(importer.to.parent()?, &target.to.with_extension(""));
                segments(&format!("super/{}", steps.replace("..", "super")))?
            }
            [package, rest @ ..] => segments(&format!("{package}/{}", below_same_root(&rest.join("/"), target)?))?,
            [] => return None,
        })),
    }
}

/// Nothing if no import can spell the path, as with `my-util`.
pub(crate) fn segments(path: &str) -> Option<Vec<Name>> {
    let is_name =
        |part: &str| tokens(part).map(|(kind, range)| (kind, range.len())).eq([(SyntaxKind::Ident, part.text_len())]);
    path.split('/').map(|part| is_name(part).then(|| part.into())).collect()
}

/// With an extension only if `written` has one.
fn as_written(written: &str, file: &Path) -> PathBuf {
    if Path::new(written).extension().is_some() { file.to_owned() } else { file.with_extension("") }
}

fn respell_file(written: &str, importer: &Move, target: &Move) -> Option<String> {
    let from_importer =
        |importer: &Path, target: &Path| Some(relative(importer.parent()?, &as_written(written, target)));
    let is_relative = from_importer(importer.from, target.from)? == written.trim_start_matches("./");
    below_same_root(written, target).filter(|_| !is_relative).or_else(|| {
        let path = from_importer(&importer.to, &target.to)?;
        Some(if written.starts_with('.') && !path.starts_with("../") { format!("./{path}") } else { path })
    })
}

/// For a path that is looked for below some folder.
fn below_same_root(written: &str, target: &Move) -> Option<String> {
    let parts: PathBuf = Path::new(written).components().filter(|part| matches!(part, Component::Normal(_))).collect();
    let old = Some(as_written(written, target.from)).filter(|old| old.ends_with(&parts))?;
    let root = old.ancestors().nth(parts.iter().count()).filter(|root| target.to.starts_with(root))?;
    let lead = &written[..written.len() - written.trim_start_matches(['.', '/']).len()];
    Some(format!("{lead}{}", relative(root, &as_written(written, &target.to))))
}
