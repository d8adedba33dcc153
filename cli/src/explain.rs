//! `shaderd explain`.

use std::io;

use clap::Args;
use shaderd_analysis::Rule;
use shaderd_syntax::words::closest;

use crate::report::severity_name;
use crate::{Status, fail, print};

#[derive(Args)]
pub struct Explain {
    /// The code that a diagnostic shows
    rule: Option<String>,
}

impl Explain {
    pub fn run(self) -> io::Result<Status> {
        let text = match self.rule.map(|code| Rule::from_code(&code).ok_or(code)) {
            None => list(),
            Some(Ok(rule)) => section(rule),
            Some(Err(code)) => {
                let similar = closest(&code, Rule::ALL.iter().map(|rule| rule.code()));
                let help =
                    similar.map_or("`shaderd explain` lists them".into(), |code| format!("did you mean `{code}`?"));
                return Ok(fail(format!("there is no rule `{code}`; {help}")));
            }
        };
        print(&text).map(|()| Status::Fine)
    }
}

fn by_code() -> impl Iterator<Item = Rule> {
    let mut rules = Rule::ALL.to_vec();
    rules.sort_by_key(|rule| rule.code());
    rules.into_iter()
}

fn summary(rule: Rule) -> &'static str {
    rule.explanation().lines().next().unwrap_or_default()
}

fn list() -> String {
    let width = by_code().map(|rule| rule.code().len()).max().unwrap_or(0);
    by_code()
        .map(|rule| format!("{:width$}  {:11}  {}\n", rule.code(), severity_name(rule.severity()), summary(rule)))
        .collect()
}

fn section(rule: Rule) -> String {
    let (code, severity) = (rule.code(), severity_name(rule.severity()));
    format!("## {code}\n\n{}\n\nDefault severity: {severity}.\n", rule.explanation().trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `UPDATE_EXPECT=1 cargo test` rewrites the page.
    #[test]
    fn the_rule_reference_is_current() {
        let row = |rule: Rule| {
            let (code, severity) = (rule.code(), severity_name(rule.severity()));
            format!("| [`{code}`](#{code}) | {severity} | {} |\n", summary(rule).replace('|', "\\|"))
        };
        let page = format!(
            "# Rules\n\n\
             Every diagnostic belongs to a rule. `shaderd explain RULE` prints its section, and the \
             [`rules` setting](settings.md#rules)\nchanges its severity. This page is generated from the rules by \
             `UPDATE_EXPECT=1 cargo test`.\n\n\
             | Rule | Default | What it finds |\n|---|---|---|\n{}\n{}",
            by_code().map(row).collect::<String>(),
            by_code().map(section).collect::<Vec<_>>().join("\n"),
        );
        expect_test::expect_file![concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md")].assert_eq(&page);
    }
}
