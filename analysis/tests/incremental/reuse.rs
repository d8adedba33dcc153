use std::sync::{Arc, Mutex};

use shaderd_analysis::{Link, Links, Mirror, Options, Request, Source, Workspace};
use shaderd_syntax::{TextRange, TextSize};

const SHADER: &str = "
const SCALE = 2.0;
struct Light { color: vec3f }
fn leaf(x: f32) -> f32 { return x * SCALE; }
fn middle(light: Light) -> vec3f { return light.color * leaf(1.0); }
fn aside() -> u32 { return 1; }
@fragment fn main() -> @location(0) vec4f { return vec4f(middle(Light()), 1.0); }
";

struct Observed {
    workspace: Workspace,
    queries: Arc<Mutex<Vec<String>>>,
}

impl Observed {
    fn new() -> Self {
        let queries = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&queries);
        Self { workspace: Workspace::observed(move |query| log.lock().unwrap().push(query)), queries }
    }

    fn open(&mut self, text: &str) -> Source {
        self.workspace.add(text.into(), Options::default())
    }

    /// The queries that the diagnostics of `shown` run, once `text` is typed before `anchor` in `edited`.
    fn type_before(&mut self, shown: Source, edited: Source, anchor: &str, text: &str) -> Queries {
        self.workspace.analyze(shown).diagnostics();
        self.queries.lock().unwrap().clear();
        let offset = TextSize::new(self.workspace.text(edited).find(anchor).unwrap() as u32);
        self.workspace.edit(edited, TextRange::empty(offset), text);
        self.workspace.analyze(shown).diagnostics();
        Queries(self.queries.lock().unwrap().clone())
    }
}

#[derive(Debug)]
struct Queries(Vec<String>);

impl Queries {
    fn after(shader: &str, anchor: &str, text: &str) -> Self {
        let mut observed = Observed::new();
        let source = observed.open(shader);
        observed.type_before(source, source, anchor, text)
    }

    /// The first keystroke in a body lowers its durability, which makes salsa run the effects of its callers once more.
    fn while_typing(shader: &str, anchor: &str, text: &str) -> Self {
        let mut observed = Observed::new();
        let source = observed.open(shader);
        observed.type_before(source, source, anchor, " ");
        observed.type_before(source, source, anchor, text)
    }

    fn count(&self, name: &str) -> usize {
        self.0.iter().filter(|query| query.split('(').next() == Some(name)).count()
    }

    /// How many heads are checked, how many bodies, and how many functions have their effects worked out.
    fn checks(&self) -> [usize; 3] {
        ["check_head", "check_body", "effects"].map(|name| self.count(name))
    }
}

#[test]
fn typing_in_a_body_rechecks_only_that_body() {
    for typed in ["let y = x + 1.0; ", "let y: u32 = x; ", "let y = ", "if x > 0.0 { "] {
        let queries = Queries::after(SHADER, "return x * SCALE", typed);
        assert_eq!(queries.checks()[..2], [0, 1], "{typed}: {queries:?}");
    }
}

#[test]
fn an_unchanged_summary_stops_the_wave() {
    assert_eq!(Queries::while_typing(SHADER, "return x * SCALE", "let y = x; ").checks(), [0, 1, 1]);
    assert_eq!(Queries::while_typing(SHADER, "return x * SCALE", "_ = dpdx(x); ").checks(), [0, 1, 3]);
}

#[test]
fn the_work_of_a_keystroke_does_not_grow_with_the_file() {
    let filler: String = (0..200).map(|n| format!("fn extra{n}() -> f32 {{ return leaf({n}); }}\n")).collect();
    let work = |shader: &str| Queries::while_typing(shader, "return x * SCALE", "let y = x; ").0.len();
    assert_eq!(work(SHADER), work(&format!("{filler}{SHADER}")));
}

#[test]
fn text_between_declarations_rechecks_nothing() {
    let queries = Queries::after(SHADER, "struct Light", "// A comment.\n\n");
    assert!(queries.0.is_empty(), "{queries:?}");
}

#[test]
fn a_changed_constant_rechecks_only_its_users() {
    assert_eq!(Queries::after(SHADER, "2.0", "1").checks()[..2], [1, 1]);
}

#[test]
fn typing_in_a_conditional_body_rechecks_that_body_once_for_each_configuration() {
    let shader = SHADER.replace("{ return x * SCALE; }", "{\n#ifdef A\nreturn x;\n#else\nreturn x * SCALE;\n#endif\n}");
    assert_eq!(Queries::after(&shader, "return x * SCALE", "let y = x; ").checks()[..2], [0, 2]);
}

#[test]
fn a_mirror_follows_the_edits_of_what_a_source_imports() {
    let (mut workspace, mut mirror) = (Workspace::default(), Mirror::default());
    let library = workspace.add(SHADER.into(), Options::default());
    let user =
        workspace.add("import library::leaf;\nfn twice() -> f32 { return leaf(2.0); }".into(), Options::default());
    let answers = [(Request::Module(vec!["library".into()]), Link::Module(vec![library]))].into();
    workspace.set_links(user, Links { answers, ..Links::default() });
    let copy = workspace.copier(user)(&mut mirror);
    assert_eq!(mirror.workspace.analyze(copy).mistakes(), []);
    // As a trial that was cancelled leaves it.
    mirror.workspace.set_text(copy, "half made".into());
    workspace.set_text(library, SHADER.replace("leaf(x: f32)", "leaf(x: f32, y: f32)"));
    assert_eq!(workspace.copier(user)(&mut mirror), copy);
    let rules: Vec<_> = mirror.workspace.analyze(copy).mistakes().iter().map(|it| it.rule.code()).collect();
    assert_eq!(rules, ["argument-count"]);
}

#[test]
fn typing_in_an_imported_body_leaves_the_importer_alone() {
    let mut observed = Observed::new();
    let library = observed.open(SHADER);
    let user = observed.open("import library::leaf;\nfn twice() -> f32 { return leaf(2.0); }");
    let answers = [(Request::Module(vec!["library".into()]), Link::Module(vec![library]))].into();
    observed.workspace.set_links(user, Links { answers, ..Links::default() });
    assert_eq!(observed.type_before(user, library, "return x * SCALE", "let y = x; ").checks()[..2], [0, 1]);
    assert_eq!(observed.type_before(user, library, "return 1", "let y = 1; ").checks(), [0, 0, 0]);
}
