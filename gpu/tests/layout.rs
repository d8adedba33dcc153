//! The host's code that `reflect` writes for generated structures compiles, and a shader reads each number where that
//! code put it. Needs `cc`, `node` and `tsc`.

use std::fs;
use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use shaderd_analysis::{Options, Workspace};
use shaderd_compile::Module;
use shaderd_compile::reflect::{Host, to_host};
use shaderd_gpu::device::Device;

const CASES: u64 = 40;
/// The elements in each runtime-sized array.
const COUNT: usize = 2;
/// As WGSL and TypeScript, Rust, and C spell them.
const NAMES: [[&str; 3]; 5] =
    [["in", "in_", "in"], ["int", "int", "int_"], ["box", "box_", "box"], ["_pad0", "_pad0", "_pad0"], ["größe"; 3]];

/// One number in a value: the way to it in each language, and its place in the flat view that TypeScript has.
#[derive(Clone, Default)]
struct Leaf {
    paths: [String; 3],
    view: String,
    index: usize,
    scalar: &'static str,
}

struct Generated {
    name: String,
    leaves: Vec<Leaf>,
    /// The numbers that it takes in a flat view, unless it holds a structure.
    width: Option<usize>,
}

impl Generated {
    fn repeated(&self, name: String, count: usize) -> Self {
        // A vector of three takes the room of four.
        let stride = self.width.map(|width| if width == 3 && self.name.starts_with("vec") { 4 } else { width });
        let element = |at: usize| {
            self.leaves.iter().map(move |leaf| Leaf {
                paths: leaf.paths.clone().map(|path| format!("[{at}]{path}")),
                view: if stride.is_some() { String::new() } else { format!("[{at}]{}", leaf.view) },
                index: leaf.index + at * stride.unwrap_or(0),
                ..*leaf
            })
        };
        Self { name, leaves: (0..count).flat_map(element).collect(), width: stride.map(|stride| stride * count) }
    }
}

struct Generator {
    rng: Rng,
    declarations: String,
    /// The structures that have an `@align`.
    aligned: Vec<String>,
}

impl Generator {
    fn ty(&mut self, depth: u32) -> Generated {
        let kind = self.rng.u8(..if depth == 0 { 3 } else { 6 });
        let scalar = ["f32", "f16", "u32", "i32"][self.rng.usize(..if kind == 2 { 2 } else { 4 })];
        let number =
            Generated { name: scalar.into(), leaves: vec![Leaf { scalar, ..Leaf::default() }], width: Some(1) };
        let (rows, count) = (self.rng.usize(2..=4), self.rng.usize(2..=4));
        let vector = number.repeated(format!("vec{rows}<{scalar}>"), rows);
        match kind {
            0 => number,
            1 => vector,
            2 => vector.repeated(format!("mat{count}x{rows}<{scalar}>"), count),
            3 => {
                let element = self.ty(depth - 1);
                element.repeated(format!("array<{}, {}>", element.name, count - 1), count - 1)
            }
            _ => self.structure(depth - 1, None),
        }
    }

    fn structure(&mut self, depth: u32, tail: Option<Generated>) -> Generated {
        let (mut members, mut leaves, mut names) = (String::new(), Vec::new(), NAMES);
        self.rng.shuffle(&mut names);
        let mut fields: Vec<_> = names[..self.rng.usize(1..=4)].iter().map(|&name| (name, self.ty(depth))).collect();
        fields.extend(tail.map(|tail| (["tail"; 3], tail)));
        for (name, ty) in fields {
            let attribute = match self.rng.u8(..6) {
                // naga forgets the `@align`s inside a member's type, and the device goes through naga.
                _ if self.aligned.iter().any(|it| ty.name.split(['<', '>', ',']).any(|word| word == it)) => {
                    "@align(64)"
                }
                0 => "@align(64)",
                1 if !ty.name.starts_with(['a', 'S']) => "@size(70)",
                _ => "",
            };
            members += &format!("{attribute} {}: {}, ", name[0], ty.name);
            leaves.extend(ty.leaves.iter().map(|leaf| Leaf {
                paths: [0, 1, 2].map(|language| format!(".{}{}", name[language], leaf.paths[language])),
                view: format!(".{}{}", name[0], leaf.view),
                ..*leaf
            }));
        }
        let name = format!("S{}", self.declarations.len());
        self.aligned.extend(members.contains("@align").then(|| name.clone()));
        self.declarations += &format!("struct {name} {{ {members}}}\n");
        Generated { name, leaves, width: None }
    }
}

struct Case {
    shader: String,
    root: Generated,
    has_tail: bool,
}

impl Case {
    /// The shader copies each number to the start of the buffer, once it has read them all.
    fn new(seed: u64) -> Self {
        let (mut generator, has_tail) =
            (Generator { rng: Rng::with_seed(seed), declarations: String::new(), aligned: Vec::new() }, seed % 2 == 1);
        let tail = has_tail.then(|| generator.ty(1)).map(|it| it.repeated(format!("array<{}>", it.name), COUNT));
        let root = generator.structure(2, tail);
        let (declarations, name, count) = (generator.declarations, &root.name, root.leaves.len());
        let reads =
            root.leaves.iter().enumerate().map(|(at, it)| format!("data.read[{at}] = u32(data{});\n", it.paths[0]));
        let with_results = format!("struct {name} {{ read: array<u32, {count}>, ");
        let shader = format!(
            "enable f16;\n{}@group(0) @binding(0) var<storage, read_write> data: {name};\n\
             @compute @workgroup_size(1) fn main() {{\n{}}}",
            declarations.replace(&format!("struct {name} {{ "), &with_results),
            reads.collect::<String>()
        );
        Self { shader, root, has_tail }
    }

    fn host(&self, host: Host) -> String {
        let mut workspace = Workspace::default();
        let source = workspace.add(self.shader.clone(), Options::default());
        to_host(
            &Module::configured(workspace.analyze(source)).unwrap_or_else(|it| panic!("{it:?}\n{}", self.shader)),
            host,
        )
    }

    /// Statements that give the numbers the values 1, 2, 3 and so on.
    fn writes(&self, statement: impl Fn(&Leaf, u32) -> String) -> String {
        self.root
            .leaves
            .iter()
            .zip(1u32..)
            .map(|(leaf, n)| statement(leaf, if leaf.scalar == "f16" { half(n) } else { n }))
            .collect()
    }

    fn rust(&self) -> String {
        let writes = self.writes(|it, n| format!("data{} = {n} as _;\n", it.paths[1]).replace("data.tail", "tail"));
        let (name, tail) = (&self.root.name, if self.has_tail { "data.tail" } else { "[0u8; 0]" });
        format!(
            "{{\n{}\nlet mut data = {name}::default(); let mut tail = elements({tail});\n{writes}\
             println!(\"{{:?}}\", [bytemuck::bytes_of(&data), bytemuck::bytes_of(&tail)].concat());\n}}\n",
            self.host(Host::Rust)
        )
    }

    fn typescript(&self) -> String {
        let (name, writes) = (&self.root.name, self.writes(|it, n| format!("data{}[{}] = {n};\n", it.view, it.index)));
        let size = if self.has_tail { format!("sizeFor({COUNT})") } else { "size".into() };
        format!(
            "{}\nconst bytes = new Uint8Array({name}.{size}), data = {name}.views(bytes.buffer);\n{writes}console.log(bytes.join());",
            self.host(Host::TypeScript)
        )
    }

    fn c(&self) -> String {
        let (name, writes) = (&self.root.name, self.writes(|it, n| format!("(*data){} = {n};\n", it.paths[2])));
        format!(
            "#include \"case.h\"\n#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{\nsize_t size = sizeof({name}) + 8192;\n\
             {name} *data = calloc(1, size);\n{writes}\
             for (size_t at = 0; at < size; at++) printf(\"%d \", ((unsigned char *)data)[at]);\n}}"
        )
    }

    /// `printed` is the bytes, in decimal.
    fn assert_is_read(&self, device: &Device, language: &str, printed: &str) {
        let mut bytes: Vec<u8> =
            printed.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect();
        bytes.resize(bytes.len().next_multiple_of(64), 0);
        let words: Vec<_> = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        let (read, count) = (device.run(&self.shader, &[], &words).unwrap(), self.root.leaves.len());
        assert_eq!(read[..count], Vec::from_iter(1..=count as u32), "from {language}:\n{}", self.shader);
    }
}

/// The bits of a whole number below 2048 as an `f16`.
fn half(number: u32) -> u32 {
    assert!(number < 2048);
    ((number as f32).to_bits() >> 13) - ((127 - 15) << 10)
}

fn run(folder: &Path, command: &str) -> String {
    let output =
        Command::new("sh").args(["-c", command]).current_dir(folder).env_remove("CARGO_TARGET_DIR").output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "`{command}` failed:\n{stdout}{stderr}");
    stdout
}

#[test]
fn a_shader_reads_what_each_host_writes() {
    let (cases, device) = (Vec::from_iter((0..CASES).map(Case::new)), Device::new().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let (folder, write) =
        (folder.path(), |name: &str, text: String| fs::write(folder.path().join(name), text).unwrap());

    let package = "[package]\nname = 'host'\nedition = '2024'\n[[bin]]\nname = 'host'\npath = 'main.rs'\n";
    write("Cargo.toml", format!("{package}[dependencies]\nbytemuck = '1'\n[workspace]"));
    let elements = format!("fn elements<T: bytemuck::Pod>(_: [T; 0]) -> [T; {COUNT}] {{ [T::zeroed(); {COUNT}] }}");
    write("main.rs", format!("{elements}\nfn main() {{ {} }}", cases.iter().map(Case::rust).collect::<String>()));
    let from_rust = run(folder, "cargo run --quiet --offline");
    assert_eq!(from_rust.lines().count(), cases.len());

    cases.iter().enumerate().for_each(|(at, case)| write(&format!("case{at}.ts"), case.typescript()));
    run(folder, "tsc --strict --target es2022 --module commonjs case*.ts");
    for (at, (case, from_rust)) in cases.iter().zip(from_rust.lines()).enumerate() {
        case.assert_is_read(&device, "Rust", from_rust);
        case.assert_is_read(&device, "TypeScript", &run(folder, &format!("node case{at}.js")));
        write("case.h", case.host(Host::C));
        write("case.c", case.c());
        case.assert_is_read(&device, "C", &run(folder, "cc -std=c11 -pedantic -Werror case.c -o case && ./case"));
    }
}
