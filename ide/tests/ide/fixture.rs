use shaderd_analysis::{Analysis, Options, Workspace};
use shaderd_syntax::{TextRange, TextSize};

/// Without a `$0`, the cursor is at the end.
pub fn at<T>(fixture: &str, ask: impl FnOnce(Analysis, TextSize) -> T) -> T {
    configured(Options::default(), fixture, ask)
}

pub fn configured<T>(options: Options, fixture: &str, ask: impl FnOnce(Analysis, TextSize) -> T) -> T {
    let offset = fixture.find("$0").unwrap_or(fixture.len());
    let mut workspace = Workspace::default();
    let source = workspace.add(fixture.replace("$0", ""), options);
    ask(workspace.analyze(source), TextSize::new(offset as u32))
}

pub fn everything(analysis: Analysis) -> TextRange {
    TextRange::up_to(TextSize::of(&**analysis.text()))
}

/// The text with each range replaced by what is given for it, between `‹` and `›`.
pub fn marked(analysis: Analysis, marks: impl IntoIterator<Item = (TextRange, String)>) -> String {
    let (text, mut result, mut copied) = (analysis.text(), String::new(), 0);
    for (range, mark) in marks {
        result += &format!("{}‹{mark}›", &text[copied..range.start().into()]);
        copied = range.end().into();
    }
    result + &text[copied..]
}

/// The text with each range between `‹` and `›`.
pub fn outlined(analysis: Analysis, ranges: impl IntoIterator<Item = TextRange>) -> String {
    marked(analysis, ranges.into_iter().map(|range| (range, analysis.text()[range].to_owned())))
}

/// Checks a feature against a fixture that has its answer marked in it. With `strips`, the marks hold text that is not
/// the shader's.
#[track_caller]
pub fn check(fixture: &str, strips: bool, answer: impl FnOnce(Analysis, TextSize) -> String) {
    let pieces = fixture.split(['‹', '›']).step_by(if strips { 2 } else { 1 });
    assert_eq!(at(&pieces.collect::<String>(), answer), fixture.replace("$0", ""));
}
