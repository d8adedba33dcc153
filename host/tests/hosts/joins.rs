use shaderd_host::{Join, Member, Reader};

use crate::Folder;

/// The joins of `a.wgsl`. Each is its members, then `+` a generated name, `-` a placeholder, `…` if it is open and `?`
/// unless it is compiled.
#[track_caller]
fn check(hosts: &[(&str, &str)], expected: &[&str]) {
    let files = [hosts, &[("a.wgsl", ""), ("b.wgsl", ""), ("c.wgsl", "")]].concat();
    let folder = Folder(&files);
    let show = |join: &Join| {
        let mut parts: Vec<_> = join.members.iter().map(|member| folder.show(member)).collect();
        parts.extend(join.generated.iter().map(|name| format!("+{name}")));
        parts.extend(join.placeholders.iter().map(|placeholder| format!("-{placeholder}")));
        parts.extend(join.is_open.then(|| "…".into()).into_iter().chain((!join.is_compiled).then(|| "?".into())));
        parts.join(" ")
    };
    let joins = Reader::new(&folder).joins(hosts[0].0.as_ref());
    assert_eq!(
        Join::around(&Member::File("a.wgsl".into()), &joins).into_iter().map(show).collect::<Vec<_>>(),
        expected
    );
}

#[track_caller]
fn check_script(script: &str, expected: &[&str]) {
    let imports = "import a from './a.wgsl'; import b from './b.wgsl'; import c from './c.wgsl';";
    check(&[("m.ts", &format!("{imports} {script}"))], expected);
}

#[test]
fn rust_groups() {
    let groups = r#"
        ShaderSource::Wgsl(concat!(include_str!("../a.wgsl"), "\n", include_str!("../b.wgsl")).into());
        ShaderSource::Wgsl(Cow::Borrowed(concat!(include_str!("../c.wgsl"), include_str!("../a.wgsl"),)));"#;
    check(&[("src/m.rs", groups)], &["a.wgsl b.wgsl", "c.wgsl a.wgsl"]);
    let formatted = r#"fn f() { let a = include_str!("a.wgsl"); let all = format!("{a}\n{}", B); parse(&all) }
        static B: &str = include_str!("b.wgsl");"#;
    check(&[("m.rs", formatted)], &["a.wgsl b.wgsl ?"]);
    let pushed = r#"fn f() { let mut all = String::new(); all.push_str(include_str!("a.wgsl"));
        writeln!(all, "const N = {};", n()); all += include_str!("b.wgsl"); ShaderSource::Wgsl(all.into()) }"#;
    check(&[("m.rs", pushed)], &["a.wgsl const N = §; b.wgsl"]);
    check(&[("m.rs", r#"f(include_wgsl!("a.wgsl"), include_wgsl!("b.wgsl"))"#)], &["a.wgsl"]);
}

#[test]
fn script_groups() {
    check_script("d.createShaderModule({ code: a + '\\n' + b }); log('in ' + a + c)", &["a.wgsl b.wgsl"]);
    check_script("const ab = a + b; run([ab, c].join('\\n'))", &["a.wgsl b.wgsl c.wgsl ?"]);
    check_script("run(`${x ? b : c}` + a)", &["§ a.wgsl … ?"]);
    check_script("run((x ? b : c) + a)", &["b.wgsl a.wgsl ?", "c.wgsl a.wgsl ?"]);
    check_script("d.createShaderModule({ code: header() + a })", &["a.wgsl …"]);
    check_script("d.createShaderModule({ code: 'const N = ' + n + ';' + a })", &["a.wgsl +N"]);
    check_script("run(a); run(b)", &[]);
    let fetched = "const [x, y] = z; const a = await (await fetch('/a.wgsl')).text(); run(a + await load('b.wgsl'))";
    check(&[("m.js", fetched)], &["a.wgsl b.wgsl ?"]);
}

#[test]
fn placeholders() {
    check_script("let s = a.replace('{X}', x); s = s.replace(/\\$Y\\b/g, y); run(s)", &["a.wgsl -{X} -$Y ?"]);
    check_script("run(a.replace(/%(\\w+)%/g, fill))", &["a.wgsl … ?"]);
}

#[test]
fn a_field_of_an_imported_class() {
    let main = "import a from './a.wgsl'; import Common from './common';
        function f(common: Common) { d.createShaderModule({ code: a + common.wgsl }) }";
    let common = "import b from './b.wgsl'; export default class Common { readonly wgsl = b; }";
    check(&[("m.ts", main), ("common.ts", common)], &["a.wgsl b.wgsl ?"]);
}

#[test]
fn text_that_a_callee_generates() {
    let main = "import a from './a.wgsl'; import { load } from './mesh'; load().build(device, a)";
    let mesh = "class Part { make(device: Map<A, B>, shader: string): void {
            let input = `struct Input {\\n`;
            this.names.map((name, i) => { input += `@location(${i}) ${name}: f32,`; });
            input += '}';
            device.createShaderModule({ code: input + shader });
        } }
        class Mesh { build(device, code) { this.parts[0].make(device, code) } }";
    check(&[("m.ts", main), ("mesh.ts", mesh)], &["a.wgsl +Input ?"]);
}
