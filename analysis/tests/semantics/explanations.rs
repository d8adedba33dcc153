//! The examples in `rules/`: a wrong shader, then its repair. Words after the opening fence are settings.

use libtest_mimic::{Failed, Trial};
use shaderd_analysis::{Link, Links, Options, Request, Rule, Severity, Workspace};

use crate::case::Case;

/// These are about more than the text of a shader.
const WITHOUT_EXAMPLE: [Rule; 4] = [Rule::Dialect, Rule::Encoding, Rule::Naga, Rule::Settings];

pub fn trials() -> impl Iterator<Item = Trial> {
    let rules = Rule::ALL.iter().filter(|rule| !WITHOUT_EXAMPLE.contains(rule));
    rules.map(|&rule| Trial::test(format!("rules/{}.md", rule.code()), move || run(rule)))
}

fn run(rule: Rule) -> Result<(), Failed> {
    let blocks: Vec<&str> = rule.explanation().split("```").filter_map(|block| block.strip_prefix("wgsl")).collect();
    let [wrong, repaired] = blocks[..] else { return Err("expected a wrong example and its repair".into()) };
    for (example, expected) in [(wrong, &[rule][..]), (repaired, &[])] {
        let found = cited(example, rule);
        if found != expected {
            return Err(format!("expected {expected:?}, found {found:?} in{example}").into());
        }
    }
    Ok(())
}

/// The rules of an example's errors, and of its other diagnostics if they are `rule`.
fn cited(example: &str, rule: Rule) -> Vec<Rule> {
    let (mut workspace, mut links) = (Workspace::default(), Links::default());
    let library = workspace.add("fn luminance(color: vec3f) -> f32 { return color.g; }".to_owned(), Options::default());
    links.answers.extend([
        (Request::Include("color.wgsl".into()), Link::Pasted(library)),
        (Request::Module(["engine", "color"].map(Into::into).into_iter().collect()), Link::Module(vec![library])),
    ]);
    let text = format!("//! lints\n//!{example}");
    let diagnostics = Case::new(&mut workspace, &links, &text.lines().collect::<Vec<_>>()).diagnostics;
    diagnostics
        .iter()
        .filter(|(_, it)| it.rule == rule || it.severity == Severity::Error)
        .map(|(_, it)| it.rule)
        .collect()
}
