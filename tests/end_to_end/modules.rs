//! Editor features on imports, in each dialect.

use serde_json::{Value, json};

use crate::client::{Client, document, pulling};
use crate::folder::Folder;

const MATH: &str = "const TAU = 6.0;\nfn wrap(x: f32) -> f32 { return x % TAU; }\n";
const OIL_MATH: &str =
    "#define_import_path engine::math\nconst TAU = 6.0;\nfn wrap(x: f32) -> f32 { return x % TAU; }\n";

/// A project whose first file is open, with the cursor at its `$0`.
struct Scene {
    folder: Folder,
    client: Client,
    files: Vec<(String, String)>,
    at: Value,
}

impl Scene {
    fn new(files: &[(&str, &str)]) -> Self {
        let before = files[0].1.split("$0").next().unwrap();
        let position =
            json!({ "line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().len() });
        let files: Vec<_> = files.iter().map(|(name, text)| (name.to_string(), text.replace("$0", ""))).collect();
        let folder = Folder::new(&files.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>());
        let mut params = pulling();
        params["rootUri"] = folder.uri("").into();
        let (mut client, uri) = (Client::spawn().initialize(params), folder.uri(&files[0].0));
        client.open(&uri, &files[0].1);
        client.pull(&uri);
        Self { folder, client, files, at: json!({ "textDocument": { "uri": uri }, "position": position }) }
    }

    fn ask(&mut self, method: &str) -> Value {
        self.client.request(&format!("textDocument/{method}"), self.at.clone())
    }

    fn completions(&mut self) -> Vec<Value> {
        // The first request starts the search for modules, and diagnostics wait for its end.
        self.ask("completion");
        self.ask("diagnostic");
        self.ask("completion")["items"].as_array().cloned().unwrap_or_default()
    }

    fn labels(&mut self) -> Vec<String> {
        self.completions().iter().map(|item| item["label"].as_str().unwrap().to_owned()).collect()
    }

    /// The text of each file after a workspace edit.
    fn after(&self, edit: &Value) -> Vec<String> {
        self.files.iter().map(|(name, text)| edited(text, &edit["changes"][self.folder.uri(name)])).collect()
    }

    fn rename(&mut self, name: &str) -> Vec<String> {
        self.at["newName"] = name.into();
        let edit = self.ask("rename");
        self.after(&edit)
    }

    fn moved(&mut self, from: &str, to: &str) -> Vec<String> {
        let files = json!({ "files": [{ "oldUri": self.folder.uri(from), "newUri": self.folder.uri(to) }] });
        let edit = self.client.request("workspace/willRenameFiles", files);
        self.after(&edit)
    }
}

fn edited(text: &str, edits: &Value) -> String {
    let offset = |at: &Value| {
        let lines = text.split_inclusive('\n').take(at["line"].as_u64().unwrap() as usize);
        lines.map(str::len).sum::<usize>() + at["character"].as_u64().unwrap() as usize
    };
    let mut edits: Vec<_> = edits.as_array().into_iter().flatten().collect();
    edits.sort_by_key(|edit| std::cmp::Reverse(offset(&edit["range"]["start"])));
    edits.into_iter().fold(text.to_owned(), |mut result, edit| {
        let range = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
        result.replace_range(range, edit["newText"].as_str().unwrap());
        result
    })
}

#[test]
fn imports_lead_to_their_items_and_modules() {
    for (main, line) in [
        ("import package::math::{TAU, $0wrap};", 1),
        ("import package::math::wrap as $0turn;", 1),
        ("import package::ma$0th::wrap;", 0),
        ("import package::math as $0trig;", 0),
        ("import package::math;\nconst A = $0math::TAU;", 0),
        ("#include \"ma$0th.wgsl\"", 0),
    ] {
        let mut scene = Scene::new(&[("main.wgsl", main), ("math.wgsl", MATH)]);
        let (target, uri) = (scene.ask("definition"), json!(scene.folder.uri("math.wgsl")));
        assert_eq!((&target["uri"], &target["range"]["start"]["line"]), (&uri, &json!(line)), "{main}");
        assert_eq!(scene.ask("documentLink")[0]["target"], uri, "{main}");
    }
    let mut scene = Scene::new(&[("main.wgsl", "#import engine::math::{\n    $0TAU,\n}"), ("any.wgsl", OIL_MATH)]);
    assert!(scene.ask("hover")["contents"]["value"].as_str().unwrap().starts_with("const TAU"));
}

#[test]
fn a_cycle_in_a_module_that_nothing_uses_does_no_harm() {
    let mut scene =
        Scene::new(&[("main.wesl", "import super::math::$0A;"), ("math.wesl", "const A = B; const B = A;")]);
    assert!(scene.ask("hover")["contents"]["value"].as_str().unwrap().starts_with("const A"));
}

#[test]
fn rename_covers_imports_and_leaves_aliases() {
    let main = "import package::math::wrap;\nfn f() { _ = $0wrap(package::math::wrap(1)); }";
    let other = "import package::math::wrap as turn;\nfn f() { _ = turn(1); }";
    let files = [("main.wesl", main), ("other.wesl", other), ("math.wesl", MATH)];
    assert_eq!(
        Scene::new(&files).rename("fold"),
        files.map(|(_, text)| text.replace("$0", "").replace("wrap", "fold"))
    );

    let files =
        [("main.wgsl", "#import engine::math::wrap as turn\nfn f() { _ = $0turn(1); }"), ("math.wgsl", OIL_MATH)];
    assert_eq!(
        Scene::new(&files).rename("spin"),
        files.map(|(_, text)| text.replace("$0", "").replace("turn(", "spin(").replace("as turn", "as spin"))
    );
}

#[test]
fn rename_joins_what_one_use_means_under_different_flags() {
    let members =
        "struct A { $0x: f32 }\nstruct B { x: f32 }\n@if(P) alias T = A;\n@else alias T = B;\nfn f(t: T) { _ = t.x; }";
    let imports = "@if(P) import super::math::wrap;\n@else import super::trig::wrap;\nfn f() { _ = $0wrap(1); }";
    for (main, old) in [(members, "x:"), (imports, "wrap")] {
        let texts = Scene::new(&[("main.wesl", main), ("math.wesl", MATH), ("trig.wesl", MATH)]).rename("fold");
        assert!(!texts[0].contains(old) && !texts[0].contains(".x"), "{texts:?}");
        assert_eq!((texts[1].contains("fold"), texts[2].contains("fold")), (old == "wrap", old == "wrap"));
    }
}

#[test]
fn rename_is_refused_where_it_cannot_follow() {
    for main in ["#define SIZE TILE\nconst $0TILE = 1;", "@if(P) const v = 1;\nfn f() { @if(!P) let $0v = 2; _ = v; }"]
    {
        let mut scene = Scene::new(&[("main.wgsl", main)]);
        scene.at["newName"] = "other".into();
        let id = scene.client.ask("textDocument/rename", scene.at.clone());
        assert!(scene.client.answer(id)["error"]["message"].as_str().unwrap().contains("cannot"), "{main}");
    }
}

#[test]
fn a_value_that_depends_on_a_flag_gets_no_hint() {
    let mut scene =
        Scene::new(&[("a.wesl", "@if(P) const C = 1u;\n@else const C = 2u;\nconst D = C + 1;\nconst E = 2u + 2;")]);
    scene.at["range"] = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 9, "character": 0 } });
    let hints = scene.ask("inlayHint");
    assert_eq!(hints.as_array().unwrap().iter().map(|hint| &hint["label"]).collect::<Vec<_>>(), ["= 4u"]);
}

#[test]
fn linking_calculates_conditions() {
    let text =
        "#define Q HIGH\n#define HIGH (1 + M)\n#if Q == HIGH && Q > 2\nconst A = 1;\n#else\nconst A = 0;\n#endif\n";
    let linked = |flag| Folder::new(&[("a.wgsl", text)]).run(&["compile", "a.wgsl", "--to", "wgsl", "-D", flag]).stdout;
    assert_eq!([linked("M=2"), linked("M=1")], ["const A = 1;\n", "const A = 0;\n"]);
}

#[test]
fn the_wgsl_view_is_linked_and_optimized() {
    let main = "import super::math::TAU;\n@fragment fn main() -> @location(0) f32 { return TAU / 2; }";
    let mut scene = Scene::new(&[("main.wesl", main), ("math.wesl", MATH)]);
    scene.at["target"] = "wgsl".into();
    let view = scene.client.request("shaderd/compile", scene.at.clone());
    assert!(view["text"].as_str().is_some_and(|text| text.contains("return 3.0") && !text.contains("TAU")), "{view}");
}

#[test]
fn rename_is_refused_where_an_importer_has_the_name() {
    let user = "import package::math::TAU;\nconst TURN = 1;";
    let mut scene = Scene::new(&[("math.wesl", "const $0TAU = 6.0;"), ("user.wesl", user)]);
    scene.at["newName"] = "TURN".into();
    let id = scene.client.ask("textDocument/rename", scene.at.clone());
    assert_eq!(scene.client.answer(id)["error"]["message"], "`TURN` is already declared.");
}

#[test]
fn paths_are_completed() {
    let wesl =
        |main| Scene::new(&[("main.wesl", main), ("util/math.wesl", MATH), ("wesl.toml", "root = '.'")]).labels();
    assert_eq!(wesl("import $0"), ["package", "super"]);
    assert_eq!(wesl("import package::$0\nfn f() {}"), ["util"]);
    assert_eq!(wesl("import super::util::ma$0;"), ["math"]);
    assert_eq!(wesl("import package::util::{math::{TAU, w$0"), ["wrap"]);
    assert_eq!(wesl("import package::util::math;\nconst A = math::$0"), ["TAU", "wrap"]);
    assert_eq!(wesl("import package::util::math as $0"), [""; 0]);

    let oil = |main| Scene::new(&[("main.wgsl", main), ("lib/math.wgsl", OIL_MATH)]).labels();
    assert_eq!(oil("#import engine::$0\nfn f() {}"), ["math"]);
    assert_eq!(oil("#import engine::math::{\n    TAU,\n    $0\n}"), ["TAU", "wrap"]);
    assert_eq!(oil("#include \"l$0\""), ["lib/math.wgsl"]);
}

#[test]
fn completing_a_name_of_another_module_adds_its_import() {
    for (name, math, main, completed) in [
        ("main.wesl", MATH, "fn f() { _ = wra$0; }", "import package::math::wrap;\nfn f() { _ = wrap; }"),
        (
            "main.wgsl",
            OIL_MATH,
            "#import engine::math::TAU // A turn.\n#ifdef A\n#import other\n#endif\nfn f() { _ = wra$0; }",
            "#import engine::math::TAU // A turn.\n#import engine::math::wrap\n#ifdef A\n#import other\n#endif\nfn f() { _ = wrap; }",
        ),
    ] {
        let mut scene = Scene::new(&[(name, main), ("math.wgsl", math)]);
        let item = scene.completions().into_iter().find(|item| item["label"] == "wrap").unwrap();
        assert_eq!(edited(&scene.files[0].1, &json!([item["textEdit"], item["additionalTextEdits"][0]])), completed);
    }
}

#[test]
fn importers_follow_a_module_that_moves() {
    let moved = |main: &str, to: &str| {
        let files = [("main.wesl", main), ("util/math.wesl", MATH), ("util/noise.wesl", "const SEED = 1;")];
        Scene::new(&files).moved("util/math.wesl", to).swap_remove(0)
    };
    assert_eq!(moved("import package::util::math::{TAU, wrap};", "trig.wesl"), "import package::trig::{TAU, wrap};");
    assert_eq!(moved("import super::util::math;", "util/trig.wesl"), "import super::util::trig as math;");
    assert_eq!(moved("import super::util::math;", "my-trig.wesl"), "import super::util::math;");
    assert_eq!(
        moved("import package::util::{math, // Why.\nnoise};", "math.wesl"),
        "// Why.\nimport package::math;\nimport package::util::noise;"
    );
    assert_eq!(moved("const A = package::util::math::TAU;", "a/b.wesl"), "const A = package::a::b::TAU;");
    assert_eq!(
        moved("@if(A) import package::util::{math::TAU as T, noise::SEED};", "trig.wesl"),
        "@if(A) import package::trig::TAU as T;\n@if(A) import package::util::noise::SEED;"
    );
}

#[test]
fn includes_follow_either_end_and_names_that_a_file_claims_stay() {
    let files = [
        ("a/main.wgsl", "#include \"./math.wgsl\"\n#import engine::math"),
        ("a/math.wgsl", MATH),
        ("engine/math.wgsl", OIL_MATH),
    ];
    let mut scene = Scene::new(&files);
    assert_eq!(scene.moved("a/main.wgsl", "b/main.wgsl")[0], "#include \"../a/math.wgsl\"\n#import engine::math");
    assert_eq!(scene.moved("a/math.wgsl", "a/c/trig.wgsl")[0], "#include \"./c/trig.wgsl\"\n#import engine::math");
    assert_eq!(scene.moved("a", "b")[0], files[0].1);
    assert_eq!(scene.moved("engine/math.wgsl", "engine/trig.wgsl")[0], files[0].1);
}

#[test]
fn closed_files_are_reported_when_there_is_news() {
    let mut scene =
        Scene::new(&[("math.wesl", "const TWO = 2;"), ("user.wesl", "const_assert super::math::TWO == 1;")]);
    let report = scene.client.request("workspace/diagnostic", json!({ "previousResultIds": [] }));
    let [file] = &report["items"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(
        (&file["uri"], &file["items"][0]["code"]),
        (&json!(scene.folder.uri("user.wesl")), &json!("const-assert"))
    );

    let known = json!({ "previousResultIds": [{ "uri": file["uri"], "value": file["resultId"] }] });
    let (id, math) = (scene.client.ask("workspace/diagnostic", known), scene.folder.uri("math.wesl"));
    scene.client.request("textDocument/documentSymbol", document(&math));
    scene.client.change(&math, 2, json!([{ "text": "const TWO = 1;" }]));
    assert_eq!(scene.client.answer(id)["result"]["items"][0]["items"], json!([]));
}
