//! Generated programs compute the same before and after they are transformed.

use shaderd_analysis::{Options, Workspace};
use shaderd_gpu::device::Device;
use shaderd_gpu::generate::{Numbers, program};
use shaderd_gpu::seeds;
use shaderd_syntax::{TextRange, Tree};
use shaderd_transform::{Guard, Style, optimize, refactorings};

/// Transforming a program takes far longer than running it.
const STRIDE: usize = 5;

#[test]
fn optimizing_keeps_meaning() {
    let (device, mut faults) = (Device::new().unwrap(), Vec::new());
    for seed in seeds().step_by(STRIDE) {
        let program = program(seed, Numbers::Integers);
        let style = if seed % 4 == 0 { Style::Minified } else { Style::Readable(Default::default()) };
        // The override is left alone, set by the host afterwards, or specialized.
        let tuned = &[("TUNED", 5.0)][..];
        let (early, late) = [(&[][..], &[][..]), (&[], tuned), (tuned, &[])][seed as usize % 3];
        let overrides = early.iter().map(|&(name, value)| (name.into(), value)).collect();
        let text = optimize(&program.text, &Options { overrides, ..Options::default() }, style).unwrap();
        let before = device.run(&program.text, &[early, late].concat(), &program.words).unwrap();
        let after = device.run(&text, late, &program.words);
        if after.as_ref() != Ok(&before) {
            println!("{}\n{text}\nseed {seed}: {:?}", program.text, after.err());
            faults.push(seed);
        }
    }
    assert_eq!(faults, [0; 0]);
}

#[test]
fn chains_of_refactorings_keep_meaning() {
    const ATTEMPTS: usize = 60;
    let (device, mut faults, mut applied) = (Device::new().unwrap(), Vec::new(), 0);
    for seed in seeds().step_by(STRIDE) {
        let (program, mut random) = (program(seed, Numbers::Integers), fastrand::Rng::with_seed(seed));
        let (mut workspace, mut titles) = (Workspace::default(), Vec::new());
        let source = workspace.add(program.text.clone(), Options::default());
        for _ in 0..ATTEMPTS {
            let analysis = workspace.analyze(source);
            let selection = selection(analysis.tree(), &mut random);
            let Some(chosen) = random.choice(refactorings(analysis, selection)) else { continue };
            if Guard::new(&mut workspace, source).admits(&chosen) {
                workspace.set_text(source, chosen.fix.apply(workspace.text(source)));
                titles.push(chosen.fix.title);
            }
        }
        let text = workspace.text(source).to_string();
        // naga 31 can break a function as it fills in overrides, if a `let` there holds a constant composite.
        let run = |text: &String| device.run(&text.replace("override TUNED", "const TUNED"), &[], &program.words);
        let [before, after] = [&program.text, &text].map(run);
        if after.as_ref() != Ok(&before.unwrap()) {
            println!("{}\n{text}\nseed {seed}: {:?} after {titles:?}", program.text, after.err());
            faults.push(seed);
        }
        applied += titles.len();
    }
    println!("{applied} refactorings");
    assert_eq!(faults, [0; 0]);
    assert!(applied > 0);
}

/// A node, or a cursor at the start of one.
fn selection(tree: &Tree, random: &mut fastrand::Rng) -> TextRange {
    let elements = tree.chunks().iter().flat_map(|chunk| chunk.node().descendants());
    let nodes: Vec<_> = elements.filter_map(|element| element.into_node()).collect();
    let range = random.choice(nodes).unwrap().range();
    if random.bool() { range } else { TextRange::empty(range.start()) }
}
