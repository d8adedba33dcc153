//! Generated programs compute the same before and after they are transformed.

use std::collections::BTreeMap;

use shaderd_analysis::{Options, Rule, Source, Workspace};
use shaderd_gpu::device::Device;
use shaderd_gpu::generate::{Numbers, program};
use shaderd_gpu::seeds;
use shaderd_syntax::{Edit, Fix, TextRange, Tree};
use shaderd_transform::{Guard, Style, optimize, refactorings, reorderings};

/// How often each kind of edit was made.
type Tally = BTreeMap<String, usize>;

#[test]
fn optimizing_and_chains_of_code_actions_keep_meaning() {
    let (device, mut faults, mut tally) = (Device::new().unwrap(), Vec::new(), Tally::new());
    for seed in seeds() {
        let program = program(seed, Numbers::Exact);
        let style = if seed % 4 == 0 { Style::Minified } else { Style::Readable(Default::default()) };
        // The override is left alone, set by the host afterwards, or specialized.
        let tuned = &[("TUNED", 5.0)][..];
        let (early, late) = [(&[][..], &[][..]), (&[], tuned), (tuned, &[])][seed as usize % 3];
        let overrides = early.iter().map(|&(name, value)| (name.into(), value)).collect();
        let optimized = optimize(&program.text, &Options { overrides, ..Options::default() }, style).unwrap();
        let given = [early, late].concat();

        let mut workspace = Workspace::default();
        let source = workspace.add(program.text.clone(), Options::default());
        refactor(&mut workspace, source, seed, &mut tally);
        if seed % 2 == 0 {
            fix_lints(&mut workspace, source, &mut tally);
        }
        // naga 31 can break a function as it fills in overrides, if a `let` there holds a constant composite.
        let constant = if given.is_empty() { "const TUNED" } else { "const TUNED: i32 = 5; const DEFAULT" };
        let refactored = str::replace(workspace.text(source), "override TUNED", constant);

        let before = device.run(&program.text, &given, &program.words);
        let before = before.unwrap_or_else(|error| panic!("{}\nseed {seed}: {error}", program.text));
        for (how, text, overrides) in [("optimized", &optimized, late), ("refactored", &refactored, &[])] {
            let after = device.run(text, overrides, &program.words);
            if after.as_ref() != Ok(&before)
                && (after.is_err() || after != device.run(&program.not_unrolled(), &given, &program.words))
            {
                println!("{}\n// {how}:\n{text}\nseed {seed}, {how}: {:?}", program.text, after.err());
                faults.push(seed);
            }
        }
        *tally.entry("(optimized with early returns inlined)".into()).or_default() +=
            usize::from(optimized.lines().any(|line| line.contains("var f") && line.contains("_result: ")));
    }
    println!("{tally:#?}");
    assert_eq!(faults, [0; 0]);
    assert!(tally.len() > 1);
}

fn count(tally: &mut Tally, fix: &Fix) {
    let words = fix.title.split([' ', ',']).take_while(|word| !word.starts_with('`'));
    let returns_early = fix.edits.iter().any(|edit| edit.text.contains("var f") && edit.text.contains("_result: "));
    let note = if returns_early && fix.title.starts_with("Inline") { " with early returns" } else { "" };
    *tally.entry(words.collect::<Vec<_>>().join(" ") + note).or_default() += 1;
}

fn refactor(workspace: &mut Workspace, source: Source, seed: u64, tally: &mut Tally) {
    const ATTEMPTS: usize = 32;
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..ATTEMPTS {
        let analysis = workspace.analyze(source);
        let selection = selection(analysis.text(), analysis.tree(), &mut random);
        let fix = match random.choice(reorderings(analysis, selection, &[analysis])) {
            Some(reordering) => reordering.edits.into_iter().next().map(|(_, edits)| Fix::new(reordering.title, edits)),
            None => random
                .choice(refactorings(analysis, selection, &[]))
                .filter(|chosen| Guard::new(workspace, source).admits(chosen))
                .map(|chosen| chosen.fix),
        };
        if let Some(fix) = fix {
            workspace.set_text(source, fix.apply(workspace.text(source)));
            count(tally, &fix);
        }
    }
}

/// A node, or a cursor at the start of one. Calls are few among the nodes, so they get turns of their own.
fn selection(text: &str, tree: &Tree, random: &mut fastrand::Rng) -> TextRange {
    let elements = tree.chunks().iter().flat_map(|chunk| chunk.node().descendants());
    let ranges: Vec<_> = elements.filter_map(|element| Some(element.into_node()?.range())).collect();
    let calls: Vec<_> = ranges.iter().filter(|&&range| ["f0", "f1", "f2"].contains(&&text[range])).collect();
    let range = *random.choice(calls).filter(|_| random.u32(..10) == 0).or(random.choice(&ranges)).unwrap();
    if random.bool() { range } else { TextRange::empty(range.start()) }
}

/// One rule at a time, since the fixes of one kind cannot depend on each other.
fn fix_lints(workspace: &mut Workspace, source: Source, tally: &mut Tally) {
    for rule in Rule::ALL.iter().filter(|rule| rule.is_lint()) {
        let mut edits: Vec<Edit> = Vec::new();
        let lints = workspace.analyze(source).diagnostics().into_iter().filter(|it| it.rule == *rule);
        for fix in lints.filter_map(|lint| lint.fix) {
            if edits.last().is_none_or(|last| last.range.end() <= fix.edits[0].range.start()) {
                *tally.entry(format!("(fix of {rule:?})")).or_default() += 1;
                edits.extend(fix.edits);
            }
        }
        workspace.set_text(source, Fix::new("", edits).apply(workspace.text(source)));
    }
}
