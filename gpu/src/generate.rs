//! Seeded compute shaders that are valid, end, and use pointers, side effects, shadowing and loops.
//!
//! A program reports through probes. Each `let pN = …;` is followed by `note(N, …)` with its bits, those of further
//! components under the next numbers. `let lN = 0u;` is noted just before a loop, and `N + 1` in each of its iterations.

mod expressions;
mod probes;

use fastrand::Rng;
pub use probes::Probe;

pub struct Program {
    /// It leaves in the buffer a hash of all that it has noted, in order.
    pub text: String,
    /// What its buffer starts as.
    pub words: Vec<u32>,
    probes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbers {
    /// Floats are small whole numbers, so every correct compiler gives the same buffer.
    Exact,
    /// Some results may be rounded differently, or be indeterminate.
    Rounded,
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
    result: Option<Ty>,
}

struct Generator {
    rng: Rng,
    numbers: Numbers,
    text: String,
    /// In the order of their declarations, with those that are shadowed.
    scope: Vec<Local>,
    /// Where the innermost block starts in `scope`.
    block_start: usize,
    functions: Vec<Function>,
    /// Of the function that is being written.
    result: Option<Ty>,
    is_entry_point: bool,
    /// Calls in it so far. Few keep the running time short.
    calls: usize,
    names: usize,
    probes: usize,
}

pub fn program(seed: u64, numbers: Numbers) -> Program {
    let (text, scope, functions, (block_start, calls, names, probes)) = Default::default();
    let mut generator = Generator {
        rng: Rng::with_seed(seed),
        numbers,
        text,
        scope,
        block_start,
        functions,
        result: None,
        is_entry_point: false,
        calls,
        names,
        probes,
    };
    generator.module();
    let mut words: Vec<u32> = (0..4).map(|_| generator.rng.u32(..6)).collect();
    words.resize(probes::FIRST_WORD + 4 * generator.probes, 0);
    Program { text: generator.text, words, probes: generator.probes }
}

/// lavapipe takes milliseconds to compile each access of a buffer, so notes go to a private variable first.
const PRELUDE: &str = "struct Record { count: i32, point: vec3i, mask: u32 }
struct Data { inputs: vec4u, trace: u32, probes: array<vec4u> }
@group(0) @binding(0) var<storage, read_write> data: Data;
var<private> trace: u32;
fn note(number: u32, bits: u32) {
trace = ((trace << 5u) | (trace >> 27u)) * 2654435761u + (bits ^ number);
}
";
const EPILOGUE: &str = "data.trace = trace;";

impl Generator {
    fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend([line.as_ref(), "\n"]);
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn any_type(&mut self) -> Ty {
        if self.rng.bool() { self.pick(&[Ty::Int, Ty::Uint, Ty::Float]) } else { self.pick(&Ty::ALL) }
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
        self.line("@compute @workgroup_size(1) fn main() {");
        self.is_entry_point = true;
        self.body(None, Vec::new(), 14);
    }

    fn function(&mut self) {
        let pointee = self.rng.bool().then(|| self.any_type());
        let function = Function {
            pointee,
            parameters: (0..self.rng.usize(..3)).map(|_| self.any_type()).collect(),
            result: (self.rng.u32(..5) > 0).then(|| self.any_type()),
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
            "fn f{}({}){} {{",
            self.functions.len(),
            declared.collect::<Vec<_>>().join(", "),
            function.result.map(|ty| format!(" -> {}", ty.name())).unwrap_or_default()
        ));
        self.body(function.result, parameters, 5);
        self.functions.push(function);
    }

    fn body(&mut self, result: Option<Ty>, parameters: Vec<Local>, length: usize) {
        (self.result, self.calls, self.block_start) = (result, 0, self.scope.len());
        self.scope.extend(parameters);
        // Every type has a name that nothing shadows. It is a `var`, since naga would fold a `let` and refuse overflows.
        for ty in Ty::ALL {
            let (name, value) = (self.fresh("s"), self.literal(ty));
            self.line(format!("var {name} = {value};"));
            self.scope.push(Local { name, ty, kind: Kind::Value });
        }
        // Deeper expressions of floats seldom have a value that can be known. These are only in the entry point,
        // since lavapipe inlines every call and is slow to compile long shaders.
        for _ in 0..if self.numbers == Numbers::Rounded && self.is_entry_point { length } else { 0 } {
            let (ty, name) = (self.pick(&[Ty::Float, Ty::Float, Ty::Float, Ty::Floats, Ty::Matrix]), self.fresh("v"));
            let value = self.operation(ty, 0);
            self.line(format!("var {name} = {value};"));
            let local = Local { name, ty, kind: Kind::Variable };
            self.scope.push(local.clone());
            self.probe(ty, Some(&local));
        }
        (0..length).for_each(|_| self.statement(0, false));
        self.scope.clone().iter().rev().take(4).for_each(|it| self.probe(it.ty, Some(it)));
        if self.is_entry_point {
            self.line(EPILOGUE);
        } else if result.is_some() {
            let exit = self.exit(2);
            self.line(exit);
        }
        self.line("}");
        self.scope.retain(|it| it.kind == Kind::Private);
    }

    fn exit(&mut self, depth: usize) -> String {
        format!("return {};", self.result.map(|ty| self.expression(ty, depth)).unwrap_or_default())
    }

    /// Some statements in a scope of their own, after an opening brace.
    fn block(&mut self, depth: usize, in_loop: bool) {
        let outer = std::mem::replace(&mut self.block_start, self.scope.len());
        (0..self.rng.usize(1..4)).for_each(|_| self.statement(depth + 1, in_loop));
        if !self.is_entry_point && self.rng.u32(..5) == 0 {
            let exit = self.exit(1);
            self.line(exit);
        }
        self.scope.truncate(std::mem::replace(&mut self.block_start, outer));
    }

    fn statement(&mut self, depth: usize, in_loop: bool) {
        const MAX_DEPTH: usize = 3;
        let ty = self.any_type();
        match self.rng.u32(..if depth < MAX_DEPTH { 22 } else { 16 }) {
            0..4 => self.declaration(ty),
            4..9 => self.assignment(ty),
            9 if self.rng.u32(..4) == 0 => {
                let value = self.expression(Ty::Uint, 1);
                self.line(format!("data.inputs.y = {value};"));
            }
            9..13 => self.probe(ty, None),
            13 => {
                let call = self.call(None, 2).map(|call| format!("{call};"));
                self.line(call.unwrap_or_default());
            }
            14..16 => {
                let condition = self.expression(Ty::Bool, 2);
                let jump = match self.is_entry_point {
                    _ if in_loop && self.rng.u32(..3) > 0 => self.pick(&["break;", "continue;"]).into(),
                    false => self.exit(1),
                    true => return,
                };
                self.line(format!("if {condition} {{ {jump} }}"));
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
            Ty::Float | Ty::Floats if self.numbers == Numbers::Rounded => self.pick(&["", "", "+", "-", "*", "/"]),
            _ => "",
        };
        // Compilers disagree on the order of a compound assignment's read and a call on its right.
        let calls = self.calls;
        self.calls = if operator.is_empty() { calls } else { usize::MAX };
        let value = self.expression(ty, 2);
        self.calls = if operator.is_empty() { self.calls } else { calls };
        self.line(format!("{target} {operator}= {value};"));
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
