//! How a program reports what it computes.

use super::{EPILOGUE, Generator, Local, Numbers, Program, Ty};

/// Where `probes` starts in the buffer.
pub(super) const FIRST_WORD: usize = 8;

/// What one probe has seen.
#[derive(Debug, PartialEq, Eq)]
pub struct Probe {
    pub hits: u32,
    /// The least and the greatest bits.
    pub extremes: [u32; 2],
}

impl Probe {
    /// `words` is the buffer after a run of [`Program::probed`].
    pub fn read(words: &[u32], number: usize) -> Self {
        let [hits, least, most, _] = words[FIRST_WORD..].as_chunks().0[number];
        Self { hits, extremes: [!least, most] }
    }
}

impl Program {
    /// Mesa 22 can miscount a `while` that it unrolls, so this is the same program with starts that it cannot see.
    pub fn not_unrolled(&self) -> String {
        self.text.replace(" = 0;\nwhile", " = i32(data.trace);\nwhile")
    }

    /// The same program, which reports each [`Probe`] on its own.
    pub fn probed(&self) -> String {
        let each = |line: fn(usize) -> String| (0..self.probes).map(line).collect::<String>();
        let line = |line: &str| match line.strip_prefix("note(").and_then(|rest| rest.split_once("u, ")) {
            Some((number, rest)) => format!("seen{number} = noted(seen{number}, {rest}\n"),
            None if line == EPILOGUE => format!(
                "for (var i = 0; i < {}; i++) {{\nvar seen = vec3u();\n{}data.probes[i] = vec4u(seen, 0);\n}}\n",
                self.probes,
                each(|number| format!("seen = select(seen, seen{number}, i == {number});\n"))
            ),
            None => format!("{line}\n"),
        };
        self.not_unrolled().lines().map(line).collect::<String>()
            + &each(|number| format!("var<private> seen{number}: vec3u;\n"))
            + "fn noted(old: vec3u, bits: u32) -> vec3u { return vec3u(old.x + 1, max(old.y, ~bits), max(old.z, bits)); }"
    }
}

impl Generator {
    pub(super) fn probe(&mut self, ty: Ty, local: Option<&Local>) {
        let local = local.and_then(|local| self.visible().into_iter().find(|it| it.name == local.name && it.ty == ty));
        let (value, name) =
            (local.map_or_else(|| self.expression(ty, 3), |it| it.reference()), format!("p{}", self.probes));
        self.line(format!("let {name} = {value};"));
        let parts: &[&str] = match ty {
            Ty::Int | Ty::Uint | Ty::Bool | Ty::Float => &[""],
            Ty::Ints | Ty::Floats => &[".x", ".y", ".z"],
            Ty::Record => &[".count", ".point.x", ".point.y", ".point.z", ".mask"],
            Ty::List => &["[0]", "[1]", "[2]", "[3]"],
            Ty::Matrix => &["[0].x", "[0].y", "[0].z", "[1].x", "[1].y", "[1].z", "[2].x", "[2].y", "[2].z"],
        };
        let conversion = match ty {
            Ty::Bool => "u32(",
            // A zero may have either sign.
            Ty::Float | Ty::Floats | Ty::Matrix if self.numbers == Numbers::Exact => "u32(1024 + ",
            _ => "bitcast<u32>(",
        };
        for part in parts {
            self.line(format!("note({}u, {conversion}{name}{part}));", self.probes));
            self.probes += 1;
        }
    }
}
