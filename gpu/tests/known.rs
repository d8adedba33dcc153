//! What analysis claims of generated programs, against what a device does. `SEEDS=FIRST..END` chooses the programs.

use shaderd_analysis::hir::{Stmt, StmtKind};
use shaderd_analysis::known::{Iterations, Known, Trust};
use shaderd_analysis::{Analysis, Constant, Item, Options, Severity, Type, Value, Workspace};
use shaderd_gpu::device::Device;
use shaderd_gpu::generate::{Numbers, Probe, program};
use shaderd_gpu::seeds;

/// How many claims were put to the test.
#[derive(Debug, Default)]
struct Tally {
    exact: usize,
    approximate: usize,
    loops: usize,
    unreachable: usize,
    faults: Vec<String>,
}

#[test]
fn every_value_that_is_shown_is_what_the_device_computes() {
    let (device, mut tally) = (Device::new().unwrap(), Tally::default());
    for seed in seeds() {
        let (program, mut workspace) = (program(seed, Numbers::Rounded), Workspace::default());
        let source = workspace.add(program.text.clone(), Options::default());
        let analysis = workspace.analyze(source);
        let error = analysis.diagnostics().into_iter().find(|it| it.severity == Severity::Error);
        assert_eq!(error, None, "seed {seed}:\n{}", program.text);
        // What does not rest on an override must hold for another value of it.
        let overrides = if seed % 4 == 0 { &[("TUNED", 5.0)][..] } else { &[] };
        let words = device
            .run(&program.probed(), overrides, &program.words)
            .unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        let earlier = tally.faults.len();
        analysis.items().for_each(|item| tally.function(analysis, item, &words, overrides.is_empty()));
        if let Some(fault) = tally.faults.get(earlier) {
            println!("{}\nseed {seed}: {fault}", program.text);
        }
    }
    println!("{tally:#?}");
    assert!(tally.faults.is_empty());
    assert!(tally.exact.min(tally.approximate).min(tally.loops).min(tally.unreachable) > 0);
}

impl Tally {
    fn function(&mut self, analysis: Analysis, item: Item, words: &[u32], has_defaults: bool) {
        let Some((body, _)) = analysis.body(item) else { return };
        let (knowledge, facts) = (analysis.knowledge(item), analysis.facts(item, Trust::Constants));
        let mut statements: Vec<&Stmt> = body.block.walk().collect();
        statements.sort_by_key(|statement| statement.range.start());
        for (position, statement) in statements.iter().enumerate() {
            let StmtKind::Declare(Some(local), binding) = &statement.kind else { continue };
            let name = &body.code[*local].name;
            let Some(Ok(number)) = name.strip_prefix(['p', 'l']).map(str::parse::<usize>) else { continue };
            let hits = Probe::read(words, number).hits;
            if !facts.is_reachable(statement.range) {
                self.unreachable += 1;
                self.faults.extend((hits > 0).then(|| format!("{name} is reached")));
            } else if hits == 0 {
            } else if name.starts_with('l') {
                let repeat = statements[position..].iter().find(|it| matches!(it.kind, StmtKind::Loop(_))).unwrap();
                let Some(shown) = knowledge.iterations(repeat).filter(|it| has_defaults || !it.rests_on_override)
                else {
                    continue;
                };
                let total = u64::from(Probe::read(words, number + 1).hits);
                let holds = match shown.fact {
                    Iterations::Exactly(count) => total == count * u64::from(hits),
                    Iterations::AtMost(count) => total <= count * u64::from(hits),
                    Iterations::Endless => false,
                };
                self.loops += 1;
                self.faults
                    .extend((!holds).then(|| format!("{name} is {shown:?}, but ran {total} times in {hits} starts")));
            } else if let Some(shown) =
                knowledge.value(binding.initializer.unwrap()).filter(|it| has_defaults || !it.rests_on_override)
            {
                self.value(name, shown.fact, |offset| Probe::read(words, number + offset));
            }
        }
    }

    fn value(&mut self, name: &str, (ty, known): (Type, Known), probe: impl Fn(usize) -> Probe) {
        fn scalars(constant: Constant) -> Vec<Value> {
            match constant.part_count() {
                0 => vec![constant.value.clone()],
                count => (0..count).flat_map(|index| scalars(constant.part(index))).collect(),
            }
        }
        *if known.is_exact() { &mut self.exact } else { &mut self.approximate } += 1;
        for (offset, scalar) in scalars(Constant { ty, value: &known.value }).into_iter().enumerate() {
            let agrees = |&bits: &u32| match scalar {
                Value::Float(value) => (f64::from(f32::from_bits(bits)) - value).abs() <= known.error,
                _ => bits == scalar.as_int() as u32,
            };
            if let Some(bits) = probe(offset).extremes.into_iter().find(|bits| !agrees(bits)) {
                let (float, error) = (f32::from_bits(bits), known.error);
                self.faults.push(format!(
                    "{name}, part {offset}, is {scalar:?} ± {error}, but the device has {bits:#x} ({float:e})"
                ));
            }
        }
    }
}
