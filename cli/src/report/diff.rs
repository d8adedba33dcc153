//! What formatting would change, as a unified diff.

use std::path::{Path, is_separator};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use similar::TextDiff;

use super::visible;

/// Past it the diff is still right, but may not be the shortest.
const PATIENCE: Duration = Duration::from_secs(1);

pub fn patch(path: &Path, old: &str, new: &str) -> String {
    // To `patch`, a carriage return ends no line.
    let [old, new] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let diff = TextDiff::configure().timeout(PATIENCE).diff_slices(&old, &new);
    let mut patch = format!("--- {0}\n+++ {0}\n", name(path));
    for hunk in diff.unified_diff().iter_hunks() {
        patch += &format!("{}\n", hunk.header());
        for line in hunk.iter_changes() {
            let ending = if line.value().ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" };
            patch += &format!("{}{}{ending}", line.tag(), line.value());
        }
    }
    patch
}

/// As Git writes it, which `patch` reads too: a tab ends one with spaces, and one with odd characters is a C string.
fn name(path: &Path) -> String {
    let path = path.strip_prefix(".").unwrap_or(path);
    let is_plain = |name: &&str| visible(name) == *name && !name.contains(['"', '\\']) && name.trim() == *name;
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    let bytes: Vec<_> = bytes.map(|&byte| if is_separator(byte.into()) { b'/' } else { byte }).collect();
    let escaped = |&byte: &u8| match byte {
        b' '..=b'~' if !b"\"\\".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    match str::from_utf8(&bytes).ok().filter(is_plain) {
        Some(name) => format!("{name}{}", if name.contains(' ') { "\t" } else { "" }),
        None => format!("\"{}\"", bytes.iter().map(escaped).collect::<String>()),
    }
}

pub fn for_terminal(patch: &str) -> String {
    let line = |line: &str| {
        let style = match line.as_bytes().first() {
            Some(b'-') => AnsiColor::Red.on_default(),
            Some(b'+') => AnsiColor::Green.on_default(),
            Some(b'@') => AnsiColor::Cyan.on_default(),
            _ => Style::new(),
        };
        format!("{style}{}{style:#}\n", visible(line))
    };
    patch.lines().map(line).collect()
}
