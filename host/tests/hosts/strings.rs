use shaderd_host::Shape;

use crate::{Folder, plain};

#[track_caller]
fn check(name: &str, host: &str, expected: &[&str]) {
    let found: Vec<_> = Folder(&[(name, host)]).shaders().iter().map(|shader| plain(&shader.text)).collect();
    assert_eq!(found, expected);
}

#[test]
fn marks_and_tags() {
    check(
        "a.ts",
        "a = /* wgsl */ `A`; b = /*WGSL*/\n  `B`; c = wgsl`C`; d = /* wgsl */ String.raw`D`",
        &["A", "B", "C", "D"],
    );
    check("a.ts", "a = // wgsl\r\n `A`; b = // not wgsl\n `B`; // wgsl\n c = `C`;", &["A"]);
    check("a.rs", "let a =\n// wgsl\nr\"A\";", &["A"]);
    check("a.ts", "a = /* glsl */ `A`; b = `fn b() {}`; /* wgsl */ log('C'); // /* wgsl */ `D`", &[]);
    check(
        "a.rs",
        r##"let a = /* wgsl */ r#"A "a""#; let b = /* wgsl */ format!("B"); let c = "C";"##,
        &["A \"a\"", "B"],
    );
}

#[test]
fn only_so_many_strings_nest() {
    assert_eq!(Folder(&[("a.ts", &"wgsl`${".repeat(3000))]).shaders().len(), 16);
}

#[test]
fn code_that_is_compiled() {
    check("a.js", "d.createShaderModule({ label: 'L', code: `A` })", &["A"]);
    check("a.js", "const code = 'A'\nd.createShaderModule({ code })", &["A"]);
    check("a.ts", "const a: string = `A`, b = a as string; d.createShaderModule({ 'code': (b) })", &["A"]);
    check("a.js", "const o = { code: x ? `A` : `B` }; d.createShaderModule(o)", &["A", "B"]);
    check("a.js", "const all = { a: `A`, b: `B` }; d.createShaderModule({ code: all.b })", &["B"]);
    check("a.ts", "const make = (n: number): string => `A`; d.createShaderModule({ code: make(1) })", &["A"]);
    check("a.js", "function f(label, code) { d.createShaderModule({ code }) } f('L', `A`)", &["A"]);
    check("a.js", "const code = `A`; list.map(code => d.createShaderModule({ code }))", &[]);
    check("a.js", "const code = `A`; for (const { code } of list) { d.createShaderModule({ code }) }", &[]);
    check("a.js", "const code = `A`; function f({ code }) { d.createShaderModule({ code }) }", &[]);
    check("a.js", "const error = { code: `A` }; d.createShaderModule({ code: job.code })", &[]);
    check(
        "a.rs",
        "ShaderSource::Wgsl(\"A\".into()); ShaderSource::Wgsl(std::borrow::Cow::Borrowed(r\"B\"))",
        &["A", "B"],
    );
    check("a.rs", "fn f() { ShaderSource::Wgsl(Cow::from(S)) } const S: &'static str = \"A\";", &["A"]);
    check("a.rs", "fn f() { let s = \"A\"; let s = \"B\"; ShaderSource::Wgsl(s.into()); let s = \"C\"; }", &["B"]);
}

#[test]
fn script_elements() {
    let page = "<!-- <script>wgsl`X`</script> --><p>don't `</p><SCRIPT type=module>wgsl`A`</SCRIPT>
        <script id='a>b' type='text/wgsl'>B \\n</script><script type='importmap'>wgsl`X`</script>
        <script type='x-shader/x-vertex'>void main() {}</script>";
    check("a.html", page, &["A", "B \\n"]);
}

#[test]
fn what_only_looks_like_a_quote() {
    check("a.js", "x = /[/`]'/g; y = a / b / c; if (z) /`/.test(s); wgsl`A`", &["A"]);
    check("a.jsx", "x = <p a={b} />; y = <p>don't</p>; wgsl`A`", &["A"]);
    check("a.js", "x = `${y.map(z => `}${z}`)} \\` wgsl`; f(a, [b; wgsl`A`", &["A"]);
    check("a.rs", "let q = ['\"', '\\'', b'\\\"']; /* /* \" */ */ fn r#f<'a>() { /* wgsl */ \"A\" }", &["A"]);
}

#[test]
fn escapes_keep_their_meaning() {
    check("a.js", "wgsl`\\\n// \\`a\\` \\${b}\\nlet\\tc\\x3b`", &["// `a ` ${b} \nlet \tc ;"]);
    check("a.js", "wgsl`// a\\\r\n b\nle\\\nt \\u00e9`", &["// a b\nle§t §"]);
    check("a.rs", "/* wgsl */ format!(\"fn f() {{{{}}}} \\\n   {}\", g())", &["fn f() { { } } §"]);
    check("a.rs", "/* wgsl */ r\"fn f() {{}} // \\n\"", &["fn f() {{}} // \\n"]);
}

#[test]
fn constants_fill_their_holes() {
    let constants = "const N = 64, ONE = 1.0, TYPE = 'f32', LONG = 'vec4<f32>', SIZES = { X: 0x10 };";
    let shader = "wgsl`${N}u ${ONE} 0.${N} vec${N}f <${TYPE}> ${LONG} ${SIZES.X} ${N * 2} ${other}`";
    check("a.js", &format!("{constants} {shader}"), &["64u 1 0.64 vec§f < f32> § 16 § §"]);
    check("a.js", "let n = 1; n++; const f = (m = 2) => wgsl`${n} ${m}`; f(3)", &["§ §"]);
    check("a.rs", "const N: u32 = 8; /* wgsl */ format!(\"{N} {} {k} {N:?} {0}\", N, k = 2)", &["8 8 2 § 8"]);
    check("a.js", "wgsl`@binding(auto)`", &["@binding(§)"]);
}

#[test]
fn declarations_become_preludes() {
    let host = "import noise from './noise.wgsl?raw'; import { light as lamp } from './lib/index.js';
        const own = `const A = 1;`;
        wgsl`${noise}${lamp} ${own} fn f() { ${own} }\n#ifdef B\n${own}\n#endif`";
    let files = [
        ("a.ts", host),
        ("noise.wgsl", ""),
        ("lib/index.ts", "export * from './light'"),
        ("lib/light.ts", "export const light = `fn light() {}`"),
    ];
    let folder = Folder(&files);
    let [own, main] = &folder.shaders()[..] else { panic!() };
    assert_eq!([plain(&own.text), plain(&main.text)], ["const A = 1;", "fn f() { § }\n#ifdef B\n§\n#endif"]);
    let preludes: Vec<_> = main.preludes.iter().map(|member| folder.show(member)).collect();
    assert_eq!(preludes, ["noise.wgsl", "fn light() {}", "const A = 1;"]);
}

#[test]
fn shapes() {
    for (text, shape) in [
        ("", Shape::Declarations),
        ("fn", Shape::Declarations),
        ("const a = 1;", Shape::Declarations),
        ("let slip = 1; fn f() {}", Shape::Declarations),
        ("var t: texture_2d<f32>;", Shape::Declarations),
        ("Grid size 👩‍💻\nconst a: u32 = 1;", Shape::Declarations),
        ("Sizes;;\nconst a = 1;", Shape::Declarations),
        ("if in doubt, ask\nconst a = 1; Total", Shape::Declarations),
        ("\x1b[31mSizes\x1b[0m\nconst a = 1;", Shape::Declarations),
        ("Blur (wide\nfn f() {}", Shape::Declarations),
        ("const a = 1; b[a] = 2;", Shape::Statements),
        ("const a = 1; cosnt b = 2;", Shape::Declarations),
        ("strcut Light { a: f32 }", Shape::Declarations),
        ("const a = 1; b += a;", Shape::Statements),
        ("Title const a = 1; return a;", Shape::Statements),
        ("const a = 1; }", Shape::Statements),
        ("* 2.0;", Shape::Statements),
        ("var a = uv.x;", Shape::Statements),
        ("if (a) { b = 1; }", Shape::Statements),
        ("@location(0) a: f32, b: u32", Shape::Members),
        ("a * 2.0", Shape::Other),
    ] {
        assert_eq!(Folder(&[("a.js", &format!("wgsl`{text}`"))]).shaders()[0].shape, shape, "{text}");
    }
    assert_eq!(Folder(&[("a.js", "wgsl`fn f() {}; host();")]).shaders()[0].shape, Shape::Other);
}
