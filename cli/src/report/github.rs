//! GitHub Actions' workflow commands.

use shaderd_analysis::Severity;

use super::{Entry, Place, visible};

pub fn entry(entry: &Entry) -> String {
    let level = match entry.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Information | Severity::Hint => "notice",
    };
    let [start, end] = entry.place.bounds();
    // GitHub takes columns only within one line.
    let columns =
        if start.line == end.line { format!(",col={},endColumn={}", start.column, end.column) } else { String::new() };
    let related = |&(place, message): &(Place, _)| format!("{}:{}: {message}", place.file.name, place.bounds()[0].line);
    let lines = entry.message.lines().map(str::to_owned).chain(entry.related.iter().map(related));
    format!(
        "::{level} file={},line={},endLine={}{columns},title={}::{}\n",
        data(&entry.place.file.name).replace(':', "%3A").replace(',', "%2C"),
        start.line,
        end.line,
        entry.rule.code(),
        data(&lines.collect::<Vec<_>>().join("\n")),
    )
}

fn data(text: &str) -> String {
    text.split('\n').map(|line| visible(line).replace('%', "%25")).collect::<Vec<_>>().join("%0A")
}
