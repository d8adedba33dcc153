//! Seeded compute shaders that are valid, end, and use pointers, side effects, shadowing and loops.
//!
//! A program reports through probes. Each `let pN = …;` is followed by `note(N, …)` with its bits, those of further
//! components under the next numbers. `let lN = 0u;` is noted just before a loop, and `N + 1` in each of its iterations.

mod expressions;

use fastrand::Rng;

const INPUTS: usize = 4;

pub struct Program {
    pub text: String,
    /// What its buffer starts as.
    pub words: Vec<u32>,
}

/// What one probe has seen.
#[derive(Debug, PartialEq, Eq)]
pub struct Probe {
    pub hits: u32,
    /// The least and the greatest bits.
    pub extremes: [u32; 2],
}

impl Probe {
    /// `words` is the buffer after a run.
    pub fn read(words: &[u32], number: usize) -> Self {
        let [hits, least, most, _] = words[INPUTS..].as_chunks().0[number];
        Self { hits, extremes: [!least, most] }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbers {
    /// Every correct compiler gives the same buffer.
    Integers,
    /// Some results may be rounded differently, or be indeterminate.
    WithFloats,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ty {
    Int,
    Uint,
    Bool,
    Ints,
    Record,
    List,
    Float,
    Floats,
    Matrix,
}

impl Ty {
    const ALL: [Self; 9] = [
        Self::Int,
        Self::Uint,
        Self::Bool,
        Self::Ints,
        Self::Record,
        Self::List,
        Self::Float,
        Self::Floats,
        Self::Matrix,
    ];

    fn name(self) -> &'static str {
        ["i32", "u32", "bool", "vec3i", "Record", "array<i32, 4>", "f32", "vec3f", "mat3x3f"][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Value,
    Variable,
    Private,
    /// To `function` memory.
    Pointer,
}

#[derive(Clone)]
struct Local {
    name: String,
    ty: Ty,
    kind: Kind,
}

#[derive(Clone)]
struct Function {
    pointee: Option<Ty>,
    parameters: Vec<Ty>,
    result: Ty,
}

struct Generator {
    rng: Rng,
    types: &'static [Ty],
    text: String,
    /// In the order of their declarations, with those that are shadowed.
    scope: Vec<Local>,
    /// Where the innermost block starts in `scope`.
    block_start: usize,
    functions: Vec<Function>,
    /// Of the function that is being written.
    result: Option<Ty>,
    /// Calls in it so far. Few keep the running time short.
    calls: usize,
    names: usize,
    probes: usize,
}

pub fn program(seed: u64, numbers: Numbers) -> Program {
    let types = if numbers == Numbers::Integers { &Ty::ALL[..6] } else { &Ty::ALL };
    let (text, scope, functions, (block_start, calls, names, probes)) = Default::default();
    let mut generator = Generator {
        rng: Rng::with_seed(seed),
        types,
        text,
        scope,
        block_start,
        functions,
        result: None,
        calls,
        names,
        probes,
    };
    generator.module();
    let mut words: Vec<u32> = (0..INPUTS).map(|_| generator.rng.u32(..6)).collect();
    words.resize(INPUTS + 4 * (generator.probes + 1), 0);
    Program { text: generator.text, words }
}

const PRELUDE: &str = "struct Record { count: i32, point: vec3i, mask: u32 }
struct Data { inputs: vec4u, probes: array<vec4u> }
@group(0) @binding(0) var<storage, read_write> data: Data;
fn note(number: u32, bits: u32) {
let old = data.probes[number];
data.probes[number] = vec4u(old.x + 1u, max(old.y, ~bits), max(old.z, bits), old.w * 31u + bits);
}
";

impl Generator {
    fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend([line.as_ref(), "\n"]);
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn any_type(&mut self) -> Ty {
        let scalars =
            if self.types.contains(&Ty::Float) { &[Ty::Int, Ty::Uint, Ty::Float][..] } else { &[Ty::Int, Ty::Uint] };
        if self.rng.bool() { self.pick(scalars) } else { self.pick(self.types) }
    }

    fn fresh(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn module(&mut self) {
        self.text += PRELUDE;
        for (keyword, name) in [("const", "FIXED"), ("override", "TUNED")] {
            let value = self.rng.i32(0..5);
            self.line(format!("{keyword} {name}: i32 = {value};"));
        }
        for _ in 0..3 {
            let (ty, name) = (self.any_type(), self.fresh("v"));
            let value = if self.rng.bool() { format!(" = {}", self.literal(ty)) } else { String::new() };
            self.line(format!("var<private> {name}: {}{value};", ty.name()));
            self.scope.push(Local { name, ty, kind: Kind::Private });
        }
        (0..self.rng.usize(1..4)).for_each(|_| self.function());
        self.line("@compute @workgroup_size(1) fn main() {\n_ = data.inputs;");
        self.body(None, Vec::new(), 14);
    }

    fn function(&mut self) {
        let pointee = self.rng.bool().then(|| self.any_type());
        let function = Function {
            pointee,
            parameters: (0..self.rng.usize(..3)).map(|_| self.any_type()).collect(),
            result: self.any_type(),
        };
        let kinds = pointee
            .map(|ty| (ty, Kind::Pointer))
            .into_iter()
            .chain(function.parameters.iter().map(|&ty| (ty, Kind::Value)));
        let parameters: Vec<_> = kinds.map(|(ty, kind)| Local { name: self.fresh("v"), ty, kind }).collect();
        let declared = parameters.iter().map(|it| match it.kind {
            Kind::Pointer => format!("{}: ptr<function, {}>", it.name, it.ty.name()),
            _ => format!("{}: {}", it.name, it.ty.name()),
        });
        self.line(format!(
            "fn f{}({}) -> {} {{",
            self.functions.len(),
            declared.collect::<Vec<_>>().join(", "),
            function.result.name()
        ));
        self.body(Some(function.result), parameters, 5);
        self.functions.push(function);
    }

    fn body(&mut self, result: Option<Ty>, parameters: Vec<Local>, length: usize) {
        (self.result, self.calls, self.block_start) = (result, 0, self.scope.len());
        self.scope.extend(parameters);
        // Every type has a name that nothing shadows. It is a `var`, since naga would fold a `let` and refuse overflows.
        for &ty in self.types {
            let (name, value) = (self.fresh("s"), self.literal(ty));
            self.line(format!("var {name} = {value};"));
            self.scope.push(Local { name, ty, kind: Kind::Value });
        }
        // Deeper expressions of floats seldom have a value that can be known. These are only in the entry point,
        // since lavapipe inlines every call and is slow to compile long shaders.
        for _ in 0..if self.types.contains(&Ty::Float) && result.is_none() { length } else { 0 } {
            let (ty, name) = (self.pick(&[Ty::Float, Ty::Float, Ty::Float, Ty::Floats, Ty::Matrix]), self.fresh("v"));
            let value = self.operation(ty, 0);
            self.line(format!("var {name} = {value};"));
            let local = Local { name, ty, kind: Kind::Variable };
            self.scope.push(local.clone());
            self.probe(ty, Some(&local));
        }
        (0..length).for_each(|_| self.statement(0, false));
        self.scope.clone().iter().rev().take(4).for_each(|it| self.probe(it.ty, Some(it)));
        if let Some(ty) = result {
            let value = self.expression(ty, 2);
            self.line(format!("return {value};"));
        }
        self.line("}");
        self.scope.retain(|it| it.kind == Kind::Private);
    }

    /// Some statements in a scope of their own, after an opening brace.
    fn block(&mut self, depth: usize, in_loop: bool) {
        let outer = std::mem::replace(&mut self.block_start, self.scope.len());
        (0..self.rng.usize(1..4)).for_each(|_| self.statement(depth + 1, in_loop));
        self.scope.truncate(std::mem::replace(&mut self.block_start, outer));
    }

    fn statement(&mut self, depth: usize, in_loop: bool) {
        const MAX_DEPTH: usize = 3;
        let ty = self.any_type();
        match self.rng.u32(..if depth < MAX_DEPTH { 22 } else { 16 }) {
            0..4 => self.declaration(ty),
            4..9 => self.assignment(ty),
            9..14 => self.probe(ty, None),
            14 => {
                let call = self.call(None, 2).map(|call| format!("{call};"));
                self.line(call.unwrap_or_default());
            }
            15 => {
                let (condition, value) = (self.expression(Ty::Bool, 2), self.result.map(|ty| self.expression(ty, 1)));
                let jump = match value {
                    _ if in_loop && self.rng.u32(..4) > 0 => self.pick(&["break", "continue"]).into(),
                    Some(value) => format!("return {value}"),
                    None => return,
                };
                self.line(format!("if {condition} {{ {jump}; }}"));
            }
            16..18 => {
                for opening in ["if", "} else if"].into_iter().take(self.rng.usize(1..3)) {
                    let condition = self.expression(Ty::Bool, 2);
                    self.line(format!("{opening} {condition} {{"));
                    self.block(depth, in_loop);
                }
                if self.rng.bool() {
                    self.line("} else {");
                    self.block(depth, in_loop);
                }
                self.line("}");
            }
            18 => {
                let selector = self.expression(Ty::Int, 1);
                self.line(format!("switch {selector} % 4 {{"));
                for case in self.pick(&[["case 0, 2", "default", "case 1"], ["case 1", "case -1", "case 3, default"]]) {
                    self.line(format!("{case} {{"));
                    self.block(depth, in_loop);
                    self.line("}");
                }
                self.line("}");
            }
            _ => self.repetition(depth),
        }
    }

    fn declaration(&mut self, ty: Ty) {
        let outer: Vec<_> = self.scope[..self.block_start]
            .iter()
            .filter(|it| it.name.starts_with('v'))
            .map(|it| it.name.clone())
            .collect();
        let hidden = Some(self.pick(&outer))
            .filter(|name| self.rng.u32(..3) == 0 && self.scope[self.block_start..].iter().all(|it| it.name != *name));
        let name = hidden.unwrap_or_else(|| self.fresh("v"));
        let value = if self.rng.u32(..3) == 0 { self.literal(ty) } else { self.expression(ty, 2) };
        let (line, kind) = match self.rng.u32(..7) {
            0 if let Some(pointer) = self.pointer(ty) => (format!("let {name} = {pointer};"), Kind::Pointer),
            1 => (format!("let {name} = {};", self.expression(ty, 2)), Kind::Value),
            2 => (format!("var {name}: {};", ty.name()), Kind::Variable),
            _ => (format!("var {name} = {value};"), Kind::Variable),
        };
        self.line(line);
        self.scope.push(Local { name, ty, kind });
    }

    fn assignment(&mut self, ty: Ty) {
        let Some(target) = self.access(ty, true, 1) else { return self.declaration(ty) };
        let operator = match ty {
            Ty::Int | Ty::Uint if self.rng.u32(..6) == 0 => return self.line(format!("{target}++;")),
            Ty::Int | Ty::Uint | Ty::Ints => self.pick(&["", "", "", "+", "-", "*", "/", "%", "^", "|"]),
            Ty::Float | Ty::Floats => self.pick(&["", "", "+", "-", "*", "/"]),
            _ => "",
        };
        // Compilers disagree on the order of a compound assignment's read and a call on its right.
        let calls = self.calls;
        self.calls = if operator.is_empty() { calls } else { usize::MAX };
        let value = self.expression(ty, 2);
        self.calls = if operator.is_empty() { self.calls } else { calls };
        self.line(format!("{target} {operator}= {value};"));
    }

    fn probe(&mut self, ty: Ty, local: Option<&Local>) {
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
        for part in parts {
            self.line(format!(
                "note({}u, {}({name}{part}));",
                self.probes,
                if ty == Ty::Bool { "u32" } else { "bitcast<u32>" }
            ));
            self.probes += 1;
        }
    }

    /// Only the loop's own statements write its counter.
    fn repetition(&mut self, depth: usize) {
        let (counter, probe, stride) = (self.fresh("k"), self.probes, self.rng.u32(1..3));
        self.probes += 2;
        let variable = format!("({} & 3)", self.expression(Ty::Int, 1));
        let end = self.pick(&["0", "3", "4", "FIXED", "TUNED", &variable]).to_owned();
        // The body could change anything else.
        let end = if end == variable {
            let name = self.fresh("end");
            self.line(format!("let {name} = {end};"));
            name
        } else {
            end
        };
        self.line(format!("let l{probe} = 0u;\nnote({probe}u, l{probe});"));
        let (opening, closing) = match self.rng.u32(..7) {
            0 => (format!("var {counter} = 0;\nwhile {counter} < {end} {{\n{counter} += {stride};"), String::new()),
            1 => (
                format!("var {counter} = 0;\nloop {{\nif {counter} >= {end} {{ break; }}"),
                format!("continuing {{ {counter}++; }}"),
            ),
            2 => (
                format!("var {counter} = 0;\nloop {{"),
                format!("continuing {{ {counter} += {stride}; break if {counter} > {end}; }}"),
            ),
            3 => (format!("for (var {counter} = {end}; {counter} >= 0; {counter} -= {stride}) {{"), String::new()),
            4 => (format!("for (var {counter} = 1; {counter} <= {end}; {counter} *= 2) {{"), String::new()),
            _ => (format!("for (var {counter} = 0; {counter} < {end}; {counter} += {stride}) {{"), String::new()),
        };
        self.line(format!("{opening}\nnote({}u, 0u);", probe + 1));
        self.scope.push(Local { name: counter, ty: Ty::Int, kind: Kind::Value });
        self.block(depth, true);
        self.scope.pop();
        self.line(closing + "}");
    }
}
