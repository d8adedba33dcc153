//! What formatting would change, as a unified diff.

use std::path::Path;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use similar::TextDiff;

use super::visible;

/// Past it the diff is still right, but may not be the shortest.
const PATIENCE: Duration = Duration::from_secs(1);

pub fn patch(path: &Path, old: &str, new: &str) -> String {
    let name = visible(&path.to_string_lossy());
    TextDiff::configure().timeout(PATIENCE).diff_lines(old, new).unified_diff().header(&name, &name).to_string()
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
