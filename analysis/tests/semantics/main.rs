//! Runs each shader under `cases/` against the expectations written in it. See [`case`] for how to write them.
//! Also runs the examples of each rule, and reads printed values back.

mod case;
mod explanations;
mod round_trip;

use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::{Arguments, Trial};

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/semantics/cases");
    let mut trials = vec![Trial::test("values read back", round_trip::run)];
    trials.extend(explanations::trials());
    for path in entries(&root).flat_map(|folder| entries(&folder)) {
        let name = path.strip_prefix(&root).unwrap().display().to_string();
        trials.push(Trial::test(name, move || case::run(&fs::read_to_string(path)?)));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}
