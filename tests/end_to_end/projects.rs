//! Imports of each dialect, through `check`. A shader asserts the value that it imports, which tells the files apart.

use crate::folder::{Folder, assert_check};

const ONE: &str = "const N = 1;\n";
const TWO: &str = "const N = 2;\n";

/// A WESL shader that is valid only if `N` in a module has the value.
fn expecting(module: &str, value: u32) -> String {
    format!("import {module}::N;\nconst_assert N == {value};\n")
}

/// The same for naga_oil.
fn oil_expecting(module: &str, value: u32) -> String {
    format!("#{}", expecting(module, value))
}

fn oil_module(name: &str, value: u32) -> String {
    format!("#define_import_path {name}\nconst N = {value};\n")
}

fn manifest(name: &str, version: &str, dependencies: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"{version}\"\n[dependencies]\n{dependencies}\n")
}

/// Each package is a name, a version and its dependencies. The first is the user's own.
fn lock(packages: &[(&str, &str, &[&str])]) -> String {
    let entry = |(index, (name, version, dependencies)): (usize, &(_, _, _))| {
        let source = if index == 0 { "" } else { "source = \"registry+https://example.com/index\"\n" };
        format!("[[package]]\nname = \"{name}\"\nversion = \"{version}\"\n{source}dependencies = {dependencies:?}\n\n")
    };
    packages.iter().enumerate().map(entry).collect()
}

impl Folder {
    /// Puts a crate with one shader in Cargo's cache.
    fn download(&self, name: &str, version: &str, file: &str, text: &str) {
        let folder = format!(".cargo/registry/src/index/{name}-{version}");
        self.write(&format!("{folder}/Cargo.toml"), manifest(name, version, ""));
        self.write(&format!("{folder}/{file}"), text);
    }
}

/// Both as a whole, and each of these files alone.
#[track_caller]
fn assert_valid(folder: &Folder, files: &[&str]) {
    assert_check(folder, &[], 0, &[]);
    files.iter().for_each(|file| assert_check(folder, &[file], 0, &[]));
}

#[test]
fn wesl_paths_start_from_the_declared_root() {
    let folder = Folder::new(&[
        ("wesl.toml", "root = 'gpu'\n[dependencies]\nextra = { path = 'other' }"),
        ("gpu/package.wesl", "const N = 3;"),
        ("gpu/sky/sun.wesl", ONE),
        ("gpu/sky/sun.wgsl", TWO),
        ("gpu/fog.wgsl", TWO),
        ("other/wesl.toml", ""),
        ("other/shaders/noise.wesl", ONE),
        ("gpu/sky/a.wesl", &expecting("package::sky::sun", 1)),
        ("gpu/sky/b.wesl", &expecting("super::sun", 1)),
        ("gpu/sky/c.wesl", &expecting("super::super::fog", 2)),
        ("gpu/sky/d.wesl", &expecting("package", 3)),
        ("gpu/sky/e.wgsl", "const_assert extra::noise::N == 1;"),
    ]);
    assert_valid(&folder, &["gpu/sky/a.wesl"]);
    folder.write("outside.wesl", ONE);
    folder.write("gpu/sky/a.wesl", expecting("package::sun", 1));
    folder.write("gpu/b.wesl", expecting("super::super::outside", 1));
    assert_eq!(folder.codes(&[]), ["gpu/b.wesl unresolved-import", "gpu/sky/a.wesl unresolved-import"]);
}

#[test]
fn without_a_manifest_the_root_is_the_folder_that_resolves_most() {
    let main = "import package::a;\nimport package::deep::b;\nconst_assert a::N + b::N == 2;";
    let files = [("s/a.wesl", ONE), ("s/deep/a.wesl", TWO), ("s/deep/b.wesl", ONE), ("s/deep/main.wesl", main)];
    assert_valid(&Folder::new(&files), &["s/deep/main.wesl"]);
}

#[test]
fn npm_packages_come_as_sources_or_bundles() {
    let bundle = r#"export const weslBundle = { name: "n", modules: {
        "lib.wgsl": "import package::deep::x;\nconst N = x::N; // \"\u00e9\"", 'deep/x.wesl': `const N = 4;` } };"#;
    let folder = Folder::new(&[
        ("package.json", r#"{ "name": "my-app", "dependencies": { "not-installed": "1" } }"#),
        ("node_modules/@a/b-c/shaders/x.wesl", ONE),
        ("node_modules/noise/package.json", "{}"),
        ("node_modules/noise/dist/weslBundle.js", bundle),
        ("shaders/own.wesl", TWO),
        ("shaders/a.wesl", &expecting("a__b_c::x", 1)),
        ("shaders/b.wesl", &expecting("noise", 4)),
        ("shaders/c.wesl", &expecting("my_app::own", 2)),
        ("shaders/d.wesl", &expecting("not_installed::x", 0)),
    ]);
    assert_valid(&folder, &[]);
    folder.write("shaders/b.wesl", expecting("noise", 5));
    folder.write("shaders/d.wesl", expecting("unheard_of::x", 0));
    assert_eq!(folder.codes(&[]), ["shaders/b.wesl const-assert", "shaders/d.wesl unresolved-import"]);
}

#[test]
fn a_game_reaches_the_locked_engine_and_its_own_assets() {
    let packages: &[(_, _, &[_])] = &[
        ("game", "0.1.0", &["bevy"]),
        ("bevy", "0.20.0", &["bevy_pbr", "bevy_render 0.20.0"]),
        ("bevy_pbr", "0.20.0", &["bevy_render 0.20.0"]),
        ("bevy_render", "0.20.0", &[]),
        ("bevy_render", "0.21.0", &[]),
        ("bevy_ui", "0.20.0", &[]),
    ];
    let folder = Folder::new(&[
        ("Cargo.toml", &manifest("game", "0.1.0", "bevy = '0.20'")),
        ("Cargo.lock", &lock(packages)),
        ("assets/shaders/own.wesl", TWO),
        ("assets/shaders/a.wesl", &expecting("bevy_pbr::render::light", 1)),
        ("assets/shaders/b.wesl", &expecting("package::shaders::own", 2)),
        ("assets/shaders/c.wesl", &expecting("bevy_ui::not_downloaded", 0)),
    ]);
    folder.download("bevy_pbr", "0.20.0", "src/render/light.wesl", "const N = bevy_render::view::N;");
    folder.download("bevy_render", "0.20.0", "src/view.wesl", ONE);
    folder.download("bevy_render", "0.20.1", "src/view.wesl", TWO);
    folder.download("bevy_render", "0.21.0", "src/view.wesl", TWO);
    let own_lock = lock(&[("bevy_pbr", "0.20.0", &["bevy_render"]), ("bevy_render", "0.20.1", &[])]);
    folder.download("bevy_pbr", "0.20.0", "Cargo.lock", &own_lock);
    assert_valid(&folder, &["assets/shaders/a.wesl"]);
    folder.write("assets/shaders/a.wesl", expecting("bevy_pbr::render::light", 2));
    folder.write("assets/shaders/c.wesl", expecting("bevy_nothing::x", 0));
    assert_eq!(folder.codes(&[]), ["assets/shaders/a.wesl const-assert", "assets/shaders/c.wesl unresolved-import"]);
}

#[test]
fn a_crate_gets_the_sibling_of_its_own_version_before_the_cache() {
    let folder = Folder::new(&[]);
    for (family, version, value) in [("old", "0.20.0", 1), ("new", "0.21.0", 2)] {
        for name in ["bevy_core", "bevy_pbr"] {
            folder.write(&format!("{family}/{name}/Cargo.toml"), manifest(name, version, ""));
        }
        folder.write(&format!("{family}/bevy_pbr/src/x.wesl"), format!("const N = {value};"));
        folder.write(&format!("{family}/bevy_core/src/a.wesl"), expecting("bevy_pbr::x", value));
        folder.download("bevy_pbr", version, "src/x.wesl", "const N = 0;");
    }
    folder.write("old/game/Cargo.toml", manifest("game", "1.0.0", "bevy = '0.21'"));
    folder.write("old/game/assets/a.wesl", expecting("bevy_pbr::x", 2));
    assert_valid(&folder, &["old/bevy_core/src/a.wesl", "new/bevy_core/src/a.wesl"]);
}

#[test]
fn crates_come_from_members_paths_and_git() {
    let git = "[[package]]\nname = \"far\"\nversion = \"1.0.0\"\nsource = \"git+https://example.com/far#abc1234def\"";
    let checkout = |commit: &str, file: &str| format!(".cargo/git/checkouts/far-00/{commit}/crates/far/{file}");
    let folder = Folder::new(&[
        ("w/Cargo.toml", "[workspace]\n[workspace.dependencies]\nnear = { path = '../x/y', package = 'long-name' }"),
        ("w/Cargo.lock", git),
        ("w/apps/app/Cargo.toml", &manifest("app", "1.0.0", "near.workspace = true")),
        ("w/libs/m/Cargo.toml", &manifest("my-member", "3.0.0", "")),
        ("w/libs/m/build.rs", "PkgBuilder::new(\"my_member\").scan_root(\"gpu/lib\")"),
        ("w/libs/m/gpu/lib/x.wesl", ONE),
        ("x/y/Cargo.toml", &manifest("long-name", "1.0.0", "")),
        ("x/y/shaders/x.wesl", TWO),
        (&checkout("abc1234", "Cargo.toml"), &manifest("far", "1.0.0", "")),
        (&checkout("abc1234", "src/x.wesl"), ONE),
        (&checkout("0001234", "Cargo.toml"), &manifest("far", "1.0.0", "")),
        (&checkout("0001234", "src/x.wesl"), TWO),
        ("w/apps/app/a.wesl", "const_assert my_member::x::N * 100 + near::x::N * 10 + far::x::N == 121;"),
    ]);
    assert_valid(&folder, &["w/apps/app/a.wesl"]);
    folder.write("w/apps/app/a.wesl", expecting("far::x", 2));
    assert_eq!(folder.codes(&[]), ["w/apps/app/a.wesl const-assert"]);
}

#[test]
fn naga_oil_modules_are_found_by_the_name_they_claim() {
    let packages: &[(_, _, &[_])] = &[
        ("game", "0.1.0", &["bevy", "plugin"]),
        ("bevy_pbr", "0.16.0", &["bevy_render"]),
        ("bevy_render", "0.16.0", &[]),
        ("plugin", "2.0.0", &["bevy"]),
    ];
    let folder = Folder::new(&[
        ("Cargo.toml", &manifest("game", "0.1.0", "bevy = '0.16'")),
        ("Cargo.lock", &lock(packages)),
        ("src/main.rs", "shader.with_import_path(\"game::named\")"),
        ("src/stub.wgsl", "#define_import_path game::water"),
        ("src/z.wgsl", &oil_module("game::water", 4)),
        ("assets/shaders/foam.wgsl", TWO),
        ("assets/shaders/a.wgsl", &oil_expecting("bevy_pbr::lighting", 1)),
        ("assets/shaders/b.wgsl", &oil_expecting("bevy_pbr::elsewhere", 2)),
        ("assets/shaders/c.wgsl", &oil_expecting("noise", 3)),
        ("assets/shaders/d.wgsl", &oil_expecting("game::water", 4)),
        ("assets/shaders/e.wgsl", &oil_expecting("\"shaders/foam.wgsl\"", 2)),
        ("assets/shaders/f.wgsl", &oil_expecting("game::named", 0)),
    ]);
    folder.download("bevy_pbr", "0.16.0", "src/render/pbr_lighting.wgsl", &oil_module("bevy_pbr::lighting", 1));
    folder.download("bevy_render", "0.16.0", "src/x.wgsl", &oil_module("bevy_pbr::elsewhere", 2));
    folder.download("plugin", "2.0.0", "assets/x.wgsl", &oil_module("noise", 3));
    assert_valid(&folder, &["assets/shaders/b.wgsl", "assets/shaders/d.wgsl"]);
    folder.write("assets/shaders/a.wgsl", oil_expecting("bevy_pbr::render::pbr_lighting", 1));
    folder.write("assets/shaders/c.wgsl", oil_expecting("noise", 0));
    assert_eq!(folder.codes(&[]), ["assets/shaders/a.wgsl unresolved-import", "assets/shaders/c.wgsl const-assert"]);
}

#[test]
fn includes_are_pasted_once_from_where_each_dialect_looks() {
    let including = |directives: &str| format!("{directives}\nconst_assert N == 1;");
    let folder = Folder::new(&[
        ("shaderd.toml", "include-paths = ['third']"),
        ("third/library.wgsl", ONE),
        ("node_modules/pack/x.wgsl", ONE),
        ("shader/shared/config.wgsl", ONE),
        ("shader/types.wgsl", "#include \"deep/cycle.wgsl\"\nconst N = 1;"),
        ("shader/deep/cycle.wgsl", "#include \"../types.wgsl\""),
        ("shader/vello.wgsl", &including("#import config")),
        ("shader/deep/rerun.wgsl", &including("#import <types.wgsl>\n#import <./cycle.wgsl>")),
        ("shader/deep/vite.wgsl", &including("#include ../types;")),
        ("shader/deep/setting.wgsl", &including("#include \"library.wgsl\"")),
        ("shader/deep/npm.wgsl", &including("#include \"pack/x.wgsl\"")),
    ]);
    assert_valid(&folder, &["shader/vello.wgsl", "shader/deep/rerun.wgsl"]);
    folder.write("shader/vello.wgsl", including("#include \"nowhere.wgsl\""));
    assert_eq!(folder.codes(&[]), ["shader/vello.wgsl unresolved-import"]);
}

#[test]
fn an_included_file_may_use_the_names_of_its_includers() {
    let folder = Folder::new(&[
        ("s/main.wgsl", "#import middle\nconst N = 1;"),
        ("s/shared/middle.wgsl", "#include \"part.wgsl\""),
        ("s/shared/part.wgsl", "const_assert N == 1;"),
    ]);
    assert_valid(&folder, &["s/shared/part.wgsl"]);
    assert_eq!(folder.run(&["eval", "N + 1", "--in", "s/shared/part.wgsl"]).stdout, "2\n");
    folder.write("s/shared/part.wgsl", "const_assert M == 1;");
    assert_eq!(folder.codes(&["s/shared/part.wgsl"]), ["s/shared/part.wgsl unresolved-name"]);
}

#[test]
fn each_includer_must_supply_the_names_that_it_needs() {
    let library = "fn scaled() -> f32 { return scale * GAIN; }\nfn plain() {\n#ifdef A\n_ = scale;\n#endif\n}";
    let including = |rest: &str| format!("// Uses the library.\n#include \"lib.wgsl\"\n{rest}");
    let folder = Folder::new(&[
        ("lib.wgsl", library),
        ("full.wgsl", &format!("#define GAIN 2.0\n{}", including("const scale = 1.0; fn f() { _ = scaled(); }"))),
        ("part.wgsl", &including("fn f() { plain(); }")),
        ("middle.wgsl", &including("fn f() { _ = scaled(); }")),
        ("outer.wgsl", "const scale = 1.0; const GAIN = 1.0;\n#include \"middle.wgsl\""),
    ]);
    assert_valid(&folder, &["middle.wgsl"]);
    folder.write("short.wgsl", including("const GAIN = 1.0; fn f() { _ = scaled(); }"));
    assert_check(&folder, &[], 1, &["short.wgsl:2:1 error"]);
    let found = &folder.run(&["check", "short.wgsl", "--format", "json"]).json()[0];
    assert_eq!(found["message"], "the included code needs `scale`, which this shader does not declare");
    assert_eq!(found["related"][0]["column"], 29);
    // An entry point is linked although nothing names it.
    folder.write("lib.wgsl", format!("{library}\n@fragment fn main() {{ _ = scale; }}"));
    assert_eq!(folder.codes(&[]), ["part.wgsl unresolved-name", "short.wgsl unresolved-name"]);
    // What no includer supplies is one mistake, in the library.
    folder.write("lib.wgsl", "fn scaled() -> f32 { return slip; } fn plain() {}");
    assert_eq!(folder.codes(&[]), ["lib.wgsl unresolved-name"]);
}

#[test]
fn an_includer_need_not_supply_what_it_may_not_need() {
    let library = "#import tools
fn scaled() -> f32 { return scale; }
fn imported() -> f32 { return tools::ONE; }
fn replaced() -> f32 { return GAIN; }
#ifndef NO_ENTRY
@fragment fn main() { _ = scale; }
#endif";
    let folder = Folder::new(&[
        ("tools.wgsl", "#define_import_path tools\nconst ONE = 1.0;"),
        ("lib.wgsl", library),
        ("full.wgsl", "#include \"lib.wgsl\"\nconst scale = 1.0; const GAIN = 1.0;"),
        ("host.js", "import code from './b.wgsl'; d.createShaderModule({ code: code.replace('GAIN', '1.0') });"),
    ]);
    for rest in [
        "fn f() { _ = imported(); }",
        "fn f() { _ = replaced(); }",
        "#define SKIP(x) 1\nfn f() { _ = SKIP(scaled()); }",
        "#ifndef NO_ENTRY\nfn f() { _ = scaled(); }\n#endif",
    ] {
        folder.write("b.wgsl", format!("#define NO_ENTRY\n#include \"lib.wgsl\"\n{rest}"));
        assert_valid(&folder, &["b.wgsl"]);
    }
}

#[test]
fn a_file_that_is_included_is_not_said_to_be_joined() {
    let folder = Folder::new(&[
        ("main.rs", r#"fn f() { add(include_str!("a.wgsl")); add(include_str!("b.wgsl")); }"#),
        ("a.wgsl", "#include \"b.wgsl\"\nconst A = B + missing;"),
        ("b.wgsl", "const B = 1;"),
    ]);
    assert_eq!(folder.codes(&[]), ["a.wgsl unresolved-name"]);
}

#[test]
fn each_string_must_supply_the_names_of_its_preludes() {
    let host = "const lib = /* wgsl */ `fn scaled() -> f32 { return scale; }`;
device.createShaderModule({ code: `${lib} const scale = 1.0; fn f() { _ = scaled(); }` });
device.createShaderModule({ code: `${lib} fn f() { _ = scaled(); }` });";
    assert_check(&Folder::new(&[("main.js", host)]), &[], 1, &["main.js:3:36 error"]);
}

#[test]
fn preludes_go_before_the_shaders_that_they_are_for() {
    let files = [("first.wgsl", "const N = M;"), ("second.wgsl", "const M = 1;"), ("a/x.wgsl", "const_assert N == 1;")];
    let folder = Folder::new(&files);
    folder.write("shaderd.toml", "preludes = ['first.wgsl', 'second.wgsl']");
    assert_valid(&folder, &["first.wgsl"]);
    folder.write("shaderd.toml", "[preludes]\n'a/' = ['first.wgsl', 'second.wgsl']");
    folder.write("b/x.wgsl", "const_assert N == 1;");
    assert_eq!(folder.codes(&[]), ["b/x.wgsl unresolved-name"]);
}

#[test]
fn flags_choose_the_configuration() {
    let folder = Folder::new(&[("a.wgsl", "#if TAPS > 2\nconst A = missing;\n#endif\nconst B = 1;")]);
    assert_check(&folder, &[], 1, &["a.wgsl:2:11 error"]);
    assert_check(&folder, &["-D", "TAPS=3"], 1, &["a.wgsl:2:11 error"]);
    folder.write("shaderd.toml", "defines = { TAPS = 3 }");
    assert_check(&folder, &[], 1, &["a.wgsl:2:11 error"]);
    let output = folder.run(&["check", "-DTAPS=2", "--deny-warnings"]);
    assert_eq!((output.status, &*output.stdout), (0, ""));
    assert_eq!(folder.run(&["check", "-D", "TAPS=x"]).status, 2);
}

#[test]
fn a_related_place_may_be_in_another_file() {
    let folder = Folder::new(&[("a.wgsl", "#include \"lib/b.wgsl\"\nconst N = 2;"), ("lib/b.wgsl", ONE)]);
    let found = folder.run(&["check", "a.wgsl", "--format", "json"]).json();
    assert_eq!(found[0]["related"][0]["path"].as_str().unwrap().replace('\\', "/"), "lib/b.wgsl");
}

#[cfg(unix)]
#[test]
fn links_lead_to_one_source_and_their_loops_end() {
    let main = "#include \"a.wgsl\"\n#include \"here/here/a.wgsl\"\n#include \"same.wgsl\"\nconst_assert N == 1;";
    let folder = Folder::new(&[("a.wgsl", ONE), ("main.wgsl", main), ("bad.wgsl", "#include \"loop/x.wgsl\"")]);
    for (target, link) in [(".", "here"), ("a.wgsl", "same.wgsl"), ("loop", "loop")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    assert_eq!(folder.codes(&[]), ["bad.wgsl unresolved-import"]);
}

#[test]
fn a_program_may_give_wesl_modules_their_names() {
    let folder = Folder::new(&[
        ("Cargo.toml", &manifest("noise", "0.1.0", "")),
        ("src/lib.rs", "compose(&[(\"package::preamble\", PREAMBLE)]);"),
        ("assets/noise.wesl", TWO),
        ("assets/own.wesl", &expecting("noise", 2)),
        ("assets/named.wesl", &expecting("package::preamble", 0)),
        ("assets/wrong.wesl", &expecting("package::preambel", 0)),
    ]);
    assert_eq!(folder.codes(&[]), ["assets/wrong.wesl unresolved-import"]);
}

#[test]
fn conditional_code_past_its_limits_gets_one_refusal() {
    let link = |n| format!("const C{} = C{n};\n", n + 1);
    let chain = format!("@if(A) const C0 = 1;\n@else const C0 = 2;\n{}", (0..1100).map(link).collect::<String>());
    let mistake = |n| format!("@if(A) let v{n}: u32 = x;\n");
    let body = format!("fn f(x: f32) {{\n{}}}", (0..300).map(mistake).collect::<String>());
    let folder = Folder::new(&[("chain.wesl", &chain), ("body.wesl", &body)]);
    let refusals = |file| folder.codes(&[file]).into_iter().filter(|code| code.ends_with("limit")).count();
    assert_eq!((refusals("chain.wesl"), refusals("body.wesl")), (1, 1));
}

#[test]
fn includes_nest_up_to_the_limit() {
    let folder = Folder::new(&[("1025.wgsl", ONE)]);
    for level in 0..1025 {
        let assertion = if level < 2 { "const_assert N == 1;" } else { "" };
        folder.write(&format!("{level}.wgsl"), format!("#include \"{}.wgsl\"\n{assertion}", level + 1));
    }
    assert_eq!(folder.codes(&["--target", "none", "0.wgsl", "1.wgsl"]), ["0.wgsl limit"]);
}
