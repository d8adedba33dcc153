//! Messages with an excerpt of the source, in colour. Each takes time and room independent of its file and line.

use anstyle::{AnsiColor, Style};
use shaderd_analysis::Severity;
use unicode_width::UnicodeWidthStr;

use super::{Entry, Place, severity_name, visible};

const BOLD: Style = Style::new().bold();
const GUTTER: Style = colour(AnsiColor::BrightBlue);
/// How many characters of a long line are shown before, under and after the mark.
const CONTEXT: usize = 80;

const fn colour(colour: AnsiColor) -> Style {
    colour.on_default().bold()
}

fn style(severity: Severity) -> Style {
    colour(match severity {
        Severity::Error => AnsiColor::BrightRed,
        Severity::Warning => AnsiColor::Yellow,
        Severity::Information | Severity::Hint => AnsiColor::Cyan,
    })
}

pub fn failure(reason: &str) -> String {
    headline(style(Severity::Error), "error", reason)
}

/// [`failure`] in a file that has no lines to show. Further lines of the reason are notes.
pub fn failure_in(path: &std::path::Path, reason: &str) -> String {
    let mut lines = reason.lines();
    let headline = failure(&format!("`{}`: {}", path.display(), lines.next().unwrap_or_default()));
    headline + &lines.map(|note| format!("  {GUTTER}={GUTTER:#} {}\n", visible(note))).collect::<String>()
}

pub fn entry(entry: &Entry) -> String {
    let (style, mut lines) = (style(entry.severity), entry.message.lines());
    let label = format!("{}[{}]", severity_name(entry.severity), entry.rule.code());
    let mut text = headline(style, &label, lines.next().unwrap_or_default()) + &excerpt(entry.place, style);
    let indent = " ".repeat(entry.place.bounds()[0].line.ilog10() as usize + 1);
    for note in lines.map(visible).chain(entry.fix.map(|title| format!("help: {}", visible(title)))) {
        text += &format!("{indent} {GUTTER}={GUTTER:#} {note}\n");
    }
    for &(place, message) in &entry.related {
        let style = colour(AnsiColor::Green);
        text += &(headline(style, "note", message) + &excerpt(place, style));
    }
    text + "\n"
}

fn headline(style: Style, label: &str, message: &str) -> String {
    format!("{style}{label}{style:#}{BOLD}: {}{BOLD:#}\n", visible(message))
}

/// The first line of a place, with that place marked.
fn excerpt(place: Place, style: Style) -> String {
    let ([start, _], text) = (place.bounds(), place.file.text);
    let indent = " ".repeat(start.line.ilog10() as usize + 1);
    let origin =
        format!("{indent}{GUTTER}-->{GUTTER:#} {}:{}:{}\n", visible(&place.file.name), start.line, start.column);
    if text.is_empty() {
        return origin;
    }
    let line = text.line_range(start.line - 1);
    let [from, to] =
        [place.range.start(), place.range.end()].map(|at| text.floor_char_boundary(at.min(line.end()).into()));
    let before = ending(&text[line.start().into()..from]);
    let (marked, after) = (beginning(&text[from..to]), beginning(&text[to..line.end().into()]));
    let (padding, mark) = (" ".repeat(before.width()), "^".repeat(marked.width().max(1)));
    format!(
        "{origin}{indent} {GUTTER}|{GUTTER:#}\n\
         {GUTTER}{} |{GUTTER:#} {before}{marked}{after}\n\
         {indent} {GUTTER}|{GUTTER:#} {padding}{style}{mark}{style:#}\n",
        start.line
    )
}

fn beginning(text: &str) -> String {
    text.char_indices().nth(CONTEXT).map_or_else(|| visible(text), |(end, _)| visible(&text[..end]) + "…")
}

fn ending(text: &str) -> String {
    let cut = text.char_indices().nth_back(CONTEXT - 1).filter(|&(start, _)| start > 0);
    cut.map_or_else(|| visible(text), |(start, _)| format!("…{}", visible(&text[start..])))
}
