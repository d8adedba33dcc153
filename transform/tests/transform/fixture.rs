//! `$` marks the cursor, or both ends of the selection.

use shaderd_analysis::{Options, Severity, Workspace};
use shaderd_syntax::{Fix, TextRange, TextSize};
use shaderd_transform::{Guard, refactorings, reorderings};

use crate::words;

pub fn refactored(title: &str, marked: &str) -> Option<String> {
    let (start, last) = (marked.find('$').unwrap(), marked.rfind('$').unwrap());
    let range = TextRange::new(TextSize::new(start as u32), TextSize::new(last.saturating_sub(1).max(start) as u32));
    let (text, mut workspace) = (marked.replace('$', ""), Workspace::default());
    let source = workspace.add(text.clone(), Options::default());
    assert_eq!(workspace.analyze(source).diagnostics().iter().find(|it| it.severity == Severity::Error), None);
    let analysis = workspace.analyze(source);
    if title == "Move" {
        let edits = reorderings(analysis, range, &[analysis]).pop()?.edits.pop()?.1;
        return Some(Fix::new(title, edits).apply(&text));
    }
    let found = refactorings(analysis, range, &[]);
    let mut guard = Guard::new(&mut workspace, source);
    found.iter().find(|it| it.fix.title.starts_with(title) && guard.admits(it)).map(|it| it.fix.apply(&text))
}

/// Each case is the body of the function that `context` ends by opening, and what it becomes. An empty result means that
/// nothing is offered.
#[track_caller]
pub fn check_bodies(title: &str, context: &str, cases: &[(&str, &str)], lay_out: fn(&str) -> String) {
    for (body, expected) in cases {
        let result = refactored(title, &format!("{context}{}}}", lay_out(body)));
        let result = result.as_ref().map_or("", |text| text[context.len()..].strip_suffix('}').unwrap());
        assert_eq!(words(result), *expected, "{body}");
    }
}
