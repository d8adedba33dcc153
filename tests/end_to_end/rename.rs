//! Rename across files, in each dialect.

use crate::scene::{MATH, OIL_MATH, Scene};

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
fn rename_is_refused_where_flags_decide_between_a_local_and_a_global() {
    let main = "@if(P) const v = 1;\nfn f() { @if(!P) let $0v = 2; _ = v; }";
    assert!(Scene::new(&[("main.wgsl", main)]).refusal("other").contains("Under other flags"));
}

/// Each `¤` is the name, which must change there and nowhere else.
#[track_caller]
fn assert_renames(files: &[(&str, &str)], old: &str) {
    let with = |name| files.iter().map(|(_, text)| text.replace('¤', name)).collect::<Vec<_>>();
    let texts = with(old);
    let renamed =
        Scene::new(&Vec::from_iter(files.iter().zip(&texts).map(|(file, text)| (file.0, &**text)))).rename("fresh");
    assert_eq!(renamed, Vec::from_iter(with("fresh").iter().map(|text| text.replace("$0", ""))));
}

#[test]
fn the_alias_of_a_module_is_renamed() {
    let other = ("other.wesl", "import package::math as m;\nconst B = m::TAU;");
    for main in [
        "import package::math as $0¤;\nconst A = ¤::TAU; // m::TAU\nfn f(s: S) { @if(P) _ = ¤::wrap(s.m); }",
        "import package::{math as ¤};\nconst A = $0¤::TAU + package::m::TAU;",
    ] {
        assert_renames(&[("main.wesl", main), ("math.wesl", MATH), other], "m");
    }
    let main = "#import engine::math as ¤\n#define T ¤::TAU\n#ifdef P\noverride fn $0¤::wrap(x: f32) -> f32 { return x; }\n#endif";
    assert_renames(&[("main.wgsl", main), ("math.wgsl", OIL_MATH)], "m");

    let main = "import package::math as $0m;\nimport package::other;\nconst A = m::TAU + util::B; fn f(local: f32) {}";
    let mut scene = Scene::new(&[("main.wesl", main), ("math.wesl", MATH), other]);
    assert_eq!(scene.ask("documentHighlight").as_array().unwrap().len(), 2);
    assert_eq!(scene.ask("prepareRename")["start"]["character"], 24);
    for (new, why) in
        [("other", "in use"), ("A", "in use"), ("util", "in use"), ("local", "in use"), ("sin", "predeclared")]
    {
        assert!(scene.refusal(new).contains(why), "{new}");
    }
}

#[test]
fn the_alias_of_an_item_is_renamed_where_it_is_passed_on() {
    let main = ("main.wesl", "import package::math::wrap as $0¤;");
    assert_renames(
        &[main, ("math.wesl", MATH), ("user.wesl", "import package::main::¤;\nfn f() { _ = ¤(1); }")],
        "turn",
    );
}

#[test]
fn rename_follows_overrides_and_included_macros() {
    let base = "#define_import_path base\nvirtual fn $0¤() {}";
    assert_renames(&[("base.wgsl", base), ("a.wgsl", "#import base\noverride fn base::¤() { base::¤(); }")], "seed");
    let (main, header) = ("#include \"h.wgsl\"\nfn f($0¤: f32) { _ = TWICE; }", ("h.wgsl", "#define TWICE (¤ * 2)"));
    assert_renames(&[("a.wgsl", main), header, ("b.wgsl", "#define TWICE uv\nfn g(uv: f32) { _ = TWICE; }")], "uv");
    let texts = [main, header.1, &main.replace("$0", "")].map(|text| text.replace('¤', "uv"));
    let mut scene = Scene::new(&[("a.wgsl", &texts[0]), ("h.wgsl", &texts[1]), ("b.wgsl", &texts[2])]);
    assert!(scene.refusal("fresh").contains("the macro"));
}

#[test]
fn rename_is_refused_where_a_host_adds_text_with_the_name() {
    for host in [
        "const body = 'return GAIN * 2.0;'; wgsl`const $0GAIN = 1.0; fn f() -> f32 { ${body} }`",
        "wgsl`const $0GAIN = 1.0; const LOSS = 2.0; fn f() -> f32 { return ${up ? 'GAIN' : 'LOSS'}; }`",
        "const steps = { a: 'x += GAIN;' }; wgsl`fn f($0GAIN: f32) { var x = 0.0; ${pick(steps)} }`",
        "const body = wgsl`return GAIN;`; wgsl`const $0GAIN = 1.0; fn f() -> f32 { ${body} }`",
        "const body = wgsl`let $0GAIN = 1.0;`; wgsl`fn f() -> f32 { ${body} return GAIN; }`",
        "const body = 'let fresh = 2.0;'; wgsl`const $0GAIN = 1.0; fn f() -> f32 { ${body} return GAIN; }`",
        "const head = wgsl`const $0GAIN = 1.0;`; d.createShaderModule({ code: head + 'fn f() { _ = GAIN + ' + n + '; }' })",
        "export const a = wgsl`const $0GAIN = 1.0;`, b = wgsl`fn f() -> f32 { return GAIN; }`",
    ] {
        assert!(Scene::new(&[("a.js", host)]).refusal("fresh").contains("cannot"), "{host}");
    }
    let loader =
        "import head from './head.wgsl'; d.createShaderModule({ code: head + 'fn f() { _ = GAIN + ' + n + '; }' })";
    assert!(Scene::new(&[("head.wgsl", "const $0GAIN = 1.0;"), ("a.js", loader)]).refusal("fresh").contains("`a.js`"));

    let unrelated = "const body = 'x += 1.0;', style = 'gain: 1;'; run({ entryPoint: 'gain' }, `no ${'gain'}`);
wgsl`const $0¤ = 1.0; fn f() { var x = ¤; ${body} }`; wgsl`const gain = 2.0; const b = gain;`";
    assert_renames(&[("a.js", unrelated)], "gain");
}

#[test]
fn rename_is_refused_where_an_importer_has_the_name() {
    let user = "import package::math::TAU;\nconst TURN = 1;";
    let mut scene = Scene::new(&[("math.wesl", "const $0TAU = 6.0;"), ("user.wesl", user)]);
    assert_eq!(scene.refusal("TURN"), "`TURN` is already declared.");
}
