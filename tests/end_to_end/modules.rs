//! Editor features on imports, in each dialect.

use serde_json::json;

use crate::client::document;
use crate::folder::Folder;
use crate::scene::{MATH, OIL_MATH, Scene, edited};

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

    let vello = [("main.wgsl", "#import $0\n"), ("shared/config.wgsl", MATH), ("other.wgsl", MATH)];
    assert_eq!(Scene::new(&vello).labels(), ["config"]);
}

#[test]
fn the_constants_of_the_host_are_completed_and_described() {
    let scene = |main| Scene::new(&[("a.wesl", main), ("shaderd.toml", "[defines]\nLIGHTS = 3\nFOG = true")]);
    let main = "import constants::SLOT;\nconst A = constants::SIZE; const B = constants::$0;";
    assert_eq!(scene(main).labels(), ["LIGHTS", "SIZE", "SLOT"]);
    assert_eq!(scene("import constants::L$0;").labels(), ["LIGHTS"]);
    for (main, start) in [
        ("const A = constants::LI$0GHTS;", "const constants::LIGHTS = 3\n"),
        ("import constants::SIZE as N;\nconst A = $0N;", "const constants::SIZE\n\nA number that the host supplies."),
    ] {
        let hover = scene(main).ask("hover");
        assert!(hover["contents"]["value"].as_str().unwrap().starts_with(start), "{hover}");
    }
}

#[test]
fn a_shared_file_keeps_a_name_of_one_word() {
    let mut scene = Scene::new(&[("main.wgsl", "#import config"), ("shared/config.wgsl", MATH)]);
    assert_eq!(scene.moved("shared/config.wgsl", "shared/setup.wgsl")[0], "#import setup");
    assert_eq!(scene.moved("shared/config.wgsl", "shared/old/config.wgsl")[0], "#import config");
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
    assert_eq!(
        moved("import package::util::{math, // Why.\nnoise};", "math.wesl"),
        "// Why.\nimport package::math;\nimport package::util::noise;"
    );
    assert_eq!(moved("const A = package::util::math::TAU;", "a/b.wesl"), "const A = package::a::b::TAU;");
    assert_eq!(
        moved("@if(A) import package::util::{math::TAU as T, noise::SEED};", "trig.wesl"),
        "@if(A) import package::trig::TAU as T;\n@if(A) import package::util::noise::SEED;"
    );
    assert_eq!(
        moved("@if(A) const T = 1;\n@else import package::util::{math::TAU as T, noise::SEED};", "trig.wesl"),
        "@if(A) const T = 1;\n@else import package::{trig::TAU as T, util::noise::SEED};"
    );
    assert_eq!(moved("const A = package :: util::math\n::TAU;", "b.wesl"), "const A = package::b\n::TAU;");
}

#[test]
fn the_import_of_a_folder_follows_it_unless_a_module_stays() {
    let main = "import package::util;\nconst A = util::math::TAU + util::noise::SEED;";
    let moved = |from: &str, to: &str| {
        let files = [("main.wesl", main), ("util/math.wesl", MATH), ("util/noise.wesl", "const SEED = 1;")];
        Scene::new(&files).moved(from, to).swap_remove(0)
    };
    assert_eq!(moved("util", "tools"), main.replace("package::util", "package::tools as util"));
    assert_eq!(moved("util/math.wesl", "tools/math.wesl"), main.replace("util::math", "package::tools::math"));
}

#[test]
fn a_move_that_no_import_can_follow_is_reported() {
    let mut scene = Scene::new(&[("app/main.wesl", "import super::math;"), ("app/math.wesl", MATH)]);
    assert_eq!(scene.moved("app", "my-app")[0], "import super::math;");
    assert_eq!(scene.moved("app/math.wesl", "app/my-trig.wesl")[0], "import super::math;");
    let message = scene.client.receive("window/showMessage")["message"].take();
    assert!(message.as_str().unwrap().starts_with("The import of `super::math` in `main.wesl` cannot"), "{message}");
    scene.ask("diagnostic");
    assert!(scene.client.unread.iter().all(|it| it["method"] != "window/showMessage"));
}

#[test]
fn the_call_hierarchy_goes_on_into_closed_files() {
    let middle = "import super::math::wrap;\nfn turn() { _ = wrap(1); }";
    let host = "wgsl`const A = 1;`; wgsl`import super::middle::turn; fn spin() { turn(); } fn go() { spin(); }`";
    let main = "import super::middle::turn;\nfn $0main() { turn(); }";
    let mut scene = Scene::new(&[("main.wesl", main), ("middle.wesl", middle), ("math.wesl", MATH), ("z.ts", host)]);
    let mut item = scene.ask("prepareCallHierarchy")[0].take();
    let steps =
        [("outgoing", "turn"), ("outgoing", "wrap"), ("incoming", "turn"), ("incoming", "spin"), ("incoming", "go")];
    for (direction, name) in steps {
        let calls = scene.client.request(&format!("callHierarchy/{direction}Calls"), json!({ "item": item }));
        item = calls.as_array().unwrap().last().unwrap()[if direction == "outgoing" { "to" } else { "from" }].clone();
        assert_eq!(item["name"], name);
    }
}

#[test]
fn the_call_hierarchy_keeps_to_its_function_when_that_moves() {
    let mut scene = Scene::new(&[("a.wgsl", "fn $0a() { b(); }\nfn b() {}")]);
    let item = scene.ask("prepareCallHierarchy")[0].take();
    scene.client.change(&scene.folder.uri("a.wgsl"), 2, json!([{ "text": "fn b() {}\nfn a() { b(); }" }]));
    assert_eq!(scene.client.request("callHierarchy/outgoingCalls", json!({ "item": item }))[0]["to"]["name"], "b");
}

#[test]
fn hover_describes_a_module() {
    let math = format!("// Angles.\n\n{MATH}");
    for main in [
        "import package::ma$0th::wrap;",
        "import package::math as trig;\nconst A = tr$0ig::TAU;",
        "#include \"m$0ath.wesl\"",
    ] {
        let hover = Scene::new(&[("main.wesl", main), ("math.wesl", &math)]).ask("hover");
        assert_eq!(hover["contents"]["value"], "const TAU\nfn wrap\n\nAngles.\n\nIn math.wesl", "{main}");
    }
}

#[test]
fn hover_says_under_which_flags_a_value_holds() {
    let constants = "@if(P) const C = 1u;\n@else const C = 2u;\n";
    for (code, values) in [
        ("const $0D = C + 1;", ["3u", "2u"]),
        ("const D = $0C + 1;", ["2u", "1u"]),
        ("const D = C $0+ 1;", ["3u", "2u"]),
        ("const D = C + 1; fn f() { _ = $0D; }", ["3u", "2u"]),
        ("fn f() { let $0d = C * 4; }", ["8u", "4u"]),
        ("fn f() { _ = $0max(C, 0); }", ["2u", "1u"]),
    ] {
        let hover = Scene::new(&[("a.wesl", &format!("{constants}{code}"))]).ask("hover");
        let text = hover["contents"]["value"].as_str().unwrap();
        let notes = format!("With no flag set: {}\n\nWith only P set: {}", values[0], values[1]);
        assert!(text.contains(&notes) && !text.contains(" = ") && !text.contains("Value"), "{code}: {text}");
    }
    let layout = |code| Scene::new(&[("a.wesl", code)]).ask("hover")["contents"]["value"].to_string();
    assert!(layout("struct $0S { @if(P) a: vec4f, b: f32 }").contains("Other flags may change it"));
    assert!(layout("struct S { @if(P) a: vec4f, b: f32 } var<uniform> $0s: S;").contains("Other flags may change it"));
    assert!(!layout("@if(P) struct $0S { b: f32 }").contains("flag"));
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
