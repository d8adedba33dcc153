//! A test file holds shaders, separated by lines of `// ---`. Each may start with settings:
//!
//! ```wgsl
//! //! profile wgpu
//! //! override TILE 16
//! //! defines SHADOWS LIGHTS=4
//! //! module package::util
//! //! file util.wgsl
//! ```
//!
//! The shaders below a `module` can import it, and those below a `file` can include it.
//!
//! An expectation follows `//~`, on the line that it is about or alone on the lines below that:
//!
//! | Expectation | Meaning |
//! |---|---|
//! | `error[RULE] TEXT` | A diagnostic starts here whose message holds `TEXT`. Also for the other severities. |
//! | `on TEXT` | That diagnostic covers exactly `TEXT`. |
//! | `related TEXT` | One of its related locations has a message that holds `TEXT`. |
//! | `fix TEXT` | Its fix is offered, and leaves code that holds `TEXT`, in which `⏎` is a line break. |
//! | `no fix` | It offers none. |
//! | `type TYPE` | The first name declared on the line has this type. |
//! | `value VALUE` | It has this value. |
//! | `known TEXT` | The line's loop or initializer is known as this: `= 2i`, `≈ 0.1f by default`, `AtMost(4)`, `nothing`. |
//!
//! Every diagnostic has to be expected, but for hints, and for lints unless the shader has `//! lints`.
//! `…` in the code is a hole: text that only the host knows.

use libtest_mimic::Failed;
use shaderd_analysis::check::{Signature, Typed};
use shaderd_analysis::hir::StmtKind;
use shaderd_analysis::known::Shown;
use shaderd_analysis::{
    Analysis, Constant, Diagnostic, Link, Links, Options, Profile, Request, Rule, Severity, Source, Type, Workspace,
};
use shaderd_syntax::{Encoding, FlagValue, HOLE, TextSize};

pub fn run(file: &str) -> Result<(), Failed> {
    let lines: Vec<&str> = file.lines().collect();
    let (mut failures, mut first_line) = (Vec::new(), 1);
    let (mut workspace, mut links) = (Workspace::default(), Links::default());
    for shader in lines.split(|&line| line == "// ---") {
        let numbered = |(line, failure)| format!("line {}: {failure}", first_line + line);
        let case = Case::new(&mut workspace, &links, shader);
        links.answers.extend(shader.iter().find_map(|line| link_to(case.source, line)));
        failures.extend(case.failures(shader).into_iter().map(numbered));
        first_line += shader.len() + 1;
    }
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n").into()) }
}

pub struct Case<'a> {
    workspace: &'a mut Workspace,
    source: Source,
    /// Those that no expectation has claimed yet, each with its line.
    pub diagnostics: Vec<(usize, Diagnostic)>,
    /// The one that the last expectation claimed.
    claimed: Option<Diagnostic>,
}

impl<'a> Case<'a> {
    pub fn new(workspace: &'a mut Workspace, links: &Links, lines: &[&str]) -> Self {
        let code: Vec<_> =
            lines.iter().map(|line| line.split_once("//~").map_or(*line, |(code, _)| code.trim_end())).collect();
        let source = workspace.add(code.join("\n").replace('…', &HOLE.to_string()), options(lines));
        workspace.set_links(source, links.clone());
        let analysis = workspace.analyze(source);
        let diagnostics =
            analysis.diagnostics().into_iter().map(|it| (line_of(analysis, it.location.range.start()), it)).collect();
        Self { workspace, source, diagnostics, claimed: None }
    }

    fn failures(mut self, lines: &[&str]) -> Vec<(usize, String)> {
        let (mut failures, mut subject) = (Vec::new(), 0);
        for (index, line) in lines.iter().enumerate() {
            let (code, expectation) = line.split_once("//~").unwrap_or((line, ""));
            if !code.trim().is_empty() {
                subject = index;
            }
            if let Err(found) = self.check(subject, expectation.trim()) {
                failures.push((index, format!("expected `{}`, found {found}", expectation.trim())));
            }
        }
        let unexpected =
            |(line, it): &(usize, Diagnostic)| (*line, format!("unexpected {} {}", heading(it), it.message));
        let counts = |it: &Diagnostic| match it.rule.is_lint() && it.rule != Rule::UnreachableCode {
            true => lines.contains(&"//! lints"),
            false => it.severity != Severity::Hint,
        };
        failures.extend(self.diagnostics.iter().filter(|(_, it)| counts(it)).map(unexpected));
        failures
    }

    /// Fails with what was found instead.
    fn check(&mut self, line: usize, expectation: &str) -> Result<(), String> {
        let (word, text) = expectation.split_once(' ').unwrap_or((expectation, ""));
        let (found, holds): (String, fn(&str, &str) -> bool) = match (word, self.claimed.clone()) {
            ("", _) => return Ok(()),
            ("type", _) => (self.declared(line).ok_or("no declaration")?.0.to_string(), is),
            ("value", _) => (self.declared(line).and_then(|(_, value)| value).ok_or("no value")?, is),
            ("known", _) => (self.known(line).unwrap_or("nothing".into()), is),
            ("on", Some(it)) => (self.workspace.text(self.source)[it.location.range].into(), is),
            ("related", Some(it)) => (it.related.iter().map(|it| format!("{}\n", it.message)).collect(), has),
            ("fix", Some(it)) => (self.fixed(&it).ok_or("no fix")?, has),
            ("no", Some(it)) if text == "fix" => return self.fixed(&it).map_or(Ok(()), Err),
            _ => {
                let is_it =
                    |(at, it): &(usize, Diagnostic)| *at == line && heading(it) == word && it.message.contains(text);
                self.claimed = self.diagnostics.iter().position(is_it).map(|index| self.diagnostics.remove(index).1);
                return self.claimed.as_ref().map(drop).ok_or("no such diagnostic".into());
            }
        };
        if holds(&found, text) { Ok(()) } else { Err(format!("`{found}`")) }
    }

    fn fixed(&mut self, diagnostic: &Diagnostic) -> Option<String> {
        let fixed = diagnostic.fix.as_ref()?.apply(self.workspace.text(self.source));
        self.workspace.repairs(diagnostic).then_some(fixed)
    }

    fn known(&mut self, line: usize) -> Option<String> {
        let analysis = self.workspace.analyze(self.source);
        let (shown, rests_on_override) = analysis.items().find_map(|item| {
            let here = analysis
                .body(item)?
                .0
                .block
                .walk()
                .filter(|it| line_of(analysis, analysis.start_of(item) + it.range.start()) == line);
            let (statement, knowledge) = (here.min_by_key(|it| it.range.start())?, analysis.knowledge(item));
            let StmtKind::Declare(_, binding) = &statement.kind else {
                return knowledge.iterations(statement).map(|it| (format!("{:?}", it.fact), it.rests_on_override));
            };
            let Shown { fact: (ty, known), rests_on_override } = knowledge.value(binding.initializer?)?;
            let sign = if known.is_exact() { '=' } else { '≈' };
            Some((format!("{sign} {}", Constant { ty, value: &known.value }), rests_on_override))
        })?;
        Some(if rests_on_override { shown + " by default" } else { shown })
    }

    /// The type and value of the first name that a line declares.
    fn declared(&mut self, line: usize) -> Option<(Type, Option<String>)> {
        let analysis = self.workspace.analyze(self.source);
        let shown = |typed: &Typed| Some((typed.ty, typed.constant().map(|constant| constant.to_string())));
        analysis.items().find_map(|item| {
            let is_here = |offset| line_of(analysis, analysis.start_of(item) + offset) == line;
            let (head, checked) = analysis.head(item);
            match (&checked.signature, is_here(head.name_range.start())) {
                (Signature::Const(typed) | Signature::Override { typed, .. }, true) => shown(typed),
                (Signature::Variable(variable), true) => Some((variable.ty, None)),
                (&Signature::Type(ty), true) => Some((ty, None)),
                _ => {
                    let (body, checked) = analysis.body(item)?;
                    shown(&checked[body.code.local_ids().find(|&id| is_here(body.code[id].name_range.start()))?])
                }
            }
        })
    }
}

fn is(found: &str, expected: &str) -> bool {
    found == expected
}

fn has(found: &str, expected: &str) -> bool {
    found.contains(&expected.replace('⏎', "\n"))
}

fn options(lines: &[&str]) -> Options {
    let mut options = Options::default();
    for setting in lines.iter().filter_map(|line| line.strip_prefix("//! ")) {
        match setting.split(' ').collect::<Vec<_>>()[..] {
            ["profile", "wgpu"] => options.profile = Profile::Wgpu,
            ["override", name, value] => _ = options.overrides.insert(name.into(), value.parse().unwrap()),
            ["defines", ref flags @ ..] => {
                let flags = flags.iter().map(|flag| flag.split_once('=').unwrap_or((flag, "true")));
                options.defines =
                    Some(flags.map(|(name, value)| (name.into(), FlagValue::parse(value).unwrap())).collect());
            }
            ["module" | "file", _] | ["lints"] => {}
            _ => panic!("unknown setting `{setting}`"),
        }
    }
    options
}

fn link_to(source: Source, line: &str) -> Option<(Request, Link)> {
    match line.strip_prefix("//! ")?.split_once(' ')? {
        ("module", path) => {
            Some((Request::Module(path.split("::").map(Into::into).collect()), Link::Module(vec![source])))
        }
        ("file", path) => Some((Request::Include(path.into()), Link::Pasted(source))),
        _ => None,
    }
}

/// Such as `error[syntax]`.
fn heading(diagnostic: &Diagnostic) -> String {
    format!("{:?}[{}]", diagnostic.severity, diagnostic.rule.code()).to_lowercase()
}

fn line_of(analysis: Analysis, offset: TextSize) -> usize {
    analysis.text().position(offset, Encoding::Utf8).line as usize
}
