use fastrand::Rng;
use shaderd_analysis::{Link, Links, Options, Request, Source, Workspace};
use shaderd_syntax::{TextRange, TextSize};

const PLAIN: &str = "enable f16;
const SIZE = 4u * COUNT;
const COUNT = 2;
override gain: f32 = 1.5;
alias Row = array<vec4f, SIZE>;
struct Table { rows: array<Row, 2>, scale: f16 }
@group(0) @binding(0) var<storage, read_write> table: Table;
var<workgroup> total: atomic<u32>;
fn sync() { workgroupBarrier(); }
/* Weighs one /* nested */ cell. */
fn weigh(cell: ptr<function, vec4f>, π: f32) -> f32 { *cell *= π; return dot(*cell, vec4(gain)); }
@compute @workgroup_size(SIZE)
fn main(@builtin(local_invocation_index) index: u32) {
    var cell = table.rows[0][index];
    for (var i = 0; i < COUNT; i++) { sync(); }
    if weigh(&cell, 3.1) > 0.0 { atomicAdd(&total, 1u); }
}
";

const LIBRARY: &str = "#ifdef WIDE
alias Real = f32;
#else
alias Real = i32;
#endif
struct Vertex { position: vec3f, @if(UVS) uv: vec2f }
const LANES = 8u;
fn scale(x: Real) -> Real { return x * 2; }
";

const CONDITIONAL: &str = "import library::{Vertex, scale};
#import library::LANES as WIDTH
@if(FAST) const STEPS = 2u;
@else const STEPS = WIDTH;
#ifdef UVS
fn shade(vertex: Vertex, bias: f32) -> f32 {
#else
fn shade(vertex: Vertex) -> f32 {
#endif
    var sum = vertex.position.x;
#ifdef UVS
    sum += vertex.uv.x + bias;
#endif
    @if(WIDE) { sum = scale(sum); }
    return sum * f32(STEPS);
}
fn last() -> library::Real { return scale(1); }
";

const PIECES: &[&str] = &[
    "{",
    "}",
    "(",
    ")",
    ";",
    ",",
    "<",
    ">",
    "/*",
    "*/",
    "//",
    "\n",
    " ",
    "é",
    "1.5",
    "SIZE",
    "COUNT",
    "Row",
    "Real",
    "sync();",
    "main();",
    "fn ",
    "fn sync() {}",
    "const COUNT = SIZE;",
    "struct Row { a: Table }",
    "return;",
    "if index > 0 ",
    "enable f16;",
    "\n#ifdef UVS\n",
    "\n#else\n",
    "\n#endif\n",
    "@if(WIDE) ",
    "@else ",
    "library::",
    "import library::Real;",
    "\n#define FAST\n",
    "fn sin() {}",
];

struct Project {
    workspace: Workspace,
    /// The first may import the second.
    sources: [Source; 2],
}

impl Project {
    fn new(texts: [&str; 2]) -> Self {
        let mut workspace = Workspace::default();
        let sources = texts.map(|text| workspace.add(text.into(), Options::default()));
        let answers = [(Request::Module(vec!["library".into()]), Link::Module(vec![sources[1]]))].into();
        workspace.set_links(sources[0], Links { answers, ..Links::default() });
        Self { workspace, sources }
    }

    fn texts(&self) -> [&str; 2] {
        self.sources.map(|source| &self.workspace.text(source)[..])
    }

    fn diagnostics(&mut self) -> [Vec<String>; 2] {
        self.sources.map(|source| {
            let show = |it: shaderd_analysis::Diagnostic| {
                let related: Vec<_> =
                    it.related.iter().map(|related| (related.location.range, &related.message)).collect();
                format!("{:?} {:?} {} {related:?} {:?}", it.location.range, it.severity, it.message, it.fix)
            };
            self.workspace.analyze(source).diagnostics().into_iter().map(show).collect()
        })
    }

    /// Returns the edit that takes it back.
    fn edit_at_random(&mut self, rng: &mut Rng) -> (Source, TextRange, String) {
        let source = self.sources[usize::from(rng.u8(..4) == 0)];
        let text = self.workspace.text(source);
        let mut range = |longest: usize| {
            let start = text.floor_char_boundary(rng.usize(..=text.len()));
            let end = text.floor_char_boundary(start + rng.usize(..=longest));
            TextRange::new(TextSize::new(start as u32), TextSize::new(end as u32))
        };
        let (short, long, copied) = (range(2), range(80), range(120));
        let (range, inserted) = match rng.u8(..8) {
            0 => (long, String::new()),
            1 => (short, text[copied].to_string()),
            _ => (short, rng.choice(PIECES).unwrap().to_string()),
        };
        let undo = (source, TextRange::at(range.start(), TextSize::of(&inserted)), text[range].to_string());
        self.workspace.edit(source, range, &inserted);
        undo
    }
}

fn edits_match_a_fresh_start(shader: &str) {
    let mut changed = 0;
    for seed in 0..16 {
        let (mut rng, mut project) = (Rng::with_seed(seed), Project::new([shader, LIBRARY]));
        let (original, mut undos) = (project.diagnostics(), Vec::<(Source, TextRange, String)>::new());
        assert!(original.iter().flatten().all(|it| !it.contains("Error")), "{original:?}");
        for _ in 0..25 {
            match undos.pop_if(|_| rng.u8(..5) < 2) {
                Some((source, range, text)) => project.workspace.edit(source, range, &text),
                None => undos.push(project.edit_at_random(&mut rng)),
            }
            let found = project.diagnostics();
            assert_eq!(
                found,
                Project::new(project.texts()).diagnostics(),
                "seed {seed}:\n{}",
                project.texts().join("---\n")
            );
            changed += usize::from(found != original);
        }
    }
    assert!(changed > 200, "only {changed} edits made a difference");
}

#[test]
fn in_plain_wgsl() {
    edits_match_a_fresh_start(PLAIN);
}

#[test]
fn with_conditions_and_imports() {
    edits_match_a_fresh_start(CONDITIONAL);
}
