//! `shaderd check`.

use serde_json::json;

use crate::client::{Client, URI};
use crate::folder::{Folder, assert_check};
use crate::{INVALID, VALID};

#[test]
fn the_examples_are_clean() {
    let output = Folder::new(&[]).run(&["check", concat!(env!("CARGO_MANIFEST_DIR"), "/examples")]);
    assert_eq!((output.status, &*output.stdout), (0, ""));
    assert!(output.stderr.ends_with("files: no errors, no warnings.\n"), "{}", output.stderr);
}

/// The code and the message that the editor gets for a shader with one error.
fn in_the_editor(shader: &str) -> (String, String) {
    let mut client = Client::pulling();
    client.open(URI, shader);
    let [diagnostic] = &client.pull(URI)[..] else { panic!("expected one diagnostic") };
    (diagnostic["code"].as_str().unwrap().into(), diagnostic["message"].as_str().unwrap().into())
}

#[test]
fn each_format_shows_what_the_editor_shows() {
    let shader = "\r\n\tconst 語 = missing;\r\n";
    let (folder, (code, message)) = (Folder::new(&[("a, b%.wgsl", shader)]), in_the_editor(shader));

    let human = folder.run(&["check"]);
    let excerpt = " --> a, b%.wgsl:2:12\n  |\n2 |     const 語 = missing;\n  |                ^^^^^^^\n";
    assert_eq!((human.status, human.stdout), (1, format!("error[{code}]: {message}\n{excerpt}\n")));
    assert_eq!(human.stderr, "Checked 1 file: 1 error, no warnings.\n");

    let object = json!({
        "path": "a, b%.wgsl", "line": 2, "column": 12, "end_line": 2, "end_column": 19,
        "severity": "error", "code": code, "message": message,
    });
    assert_eq!(folder.run(&["check", "--format", "json"]).json(), [object]);

    let annotation =
        format!("::error file=a%2C b%25.wgsl,line=2,endLine=2,col=12,endColumn=19,title={code}::{message}\n");
    assert_eq!(folder.run(&["check", "--format", "github"]).stdout, annotation);
}

#[test]
fn related_places_are_shown() {
    let folder = Folder::new(&[("a.wgsl", "const A = 1;\nconst A = 2;")]);
    assert!(folder.run(&["check"]).stdout.ends_with(" --> a.wgsl:1:7\n  |\n1 | const A = 1;\n  |       ^\n\n"));
    assert_eq!(folder.run(&["check", "--format", "json"]).json()[0]["related"][0]["line"], 1);
    assert!(folder.run(&["check", "--format", "github"]).stdout.contains("%0Aa.wgsl:1: "));
}

#[test]
fn folders_are_walked_in_order_without_what_is_ignored() {
    let names =
        ["b.wgsl", "a/z.wgsl", "c.txt", "built/a.wgsl", "old/a.wgsl", ".hidden/a.wgsl", "node_modules/p/a.wgsl"];
    let folder = Folder::new(&names.map(|name| (name, INVALID)));
    folder.write(".gitignore", "built/\n");
    folder.write("shaderd.toml", "exclude = ['old/']");
    assert_check(&folder, &[], 1, &["a/z.wgsl:1:13 error", "b.wgsl:1:13 error"]);
    assert_check(&folder, &["b.wgsl", ".", "a/../b.wgsl"], 1, &["b.wgsl:1:13 error", "a/z.wgsl:1:13 error"]);
    let named = ["c.txt:1:13 error", "built/a.wgsl:1:13 error", "old/a.wgsl:1:13 error"];
    assert_check(&folder, &["c.txt", "built/a.wgsl", "old/a.wgsl"], 1, &named);
}

#[test]
fn ignore_files_count_up_to_the_root_of_the_repository() {
    let folder = Folder::new(&[(".gitignore", "*"), ("repo/.git/HEAD", ""), ("repo/.gitignore", "*.gen.wgsl")]);
    ["repo/src/a.wgsl", "repo/src/a.gen.wgsl"].iter().for_each(|name| folder.write(name, INVALID));
    assert_check(&folder, &["repo/src"], 1, &["repo/src/a.wgsl:1:13 error"]);
}

#[cfg(unix)]
#[test]
fn links_to_files_are_followed_and_links_to_folders_are_not() {
    let folder = Folder::new(&[("a.txt", INVALID)]);
    for (name, target) in [("broken.wgsl", "gone"), ("link.wgsl", "a.txt"), ("loop.wgsl", ".")] {
        std::os::unix::fs::symlink(target, folder.path(name)).unwrap();
    }
    assert_check(&folder, &[], 2, &["link.wgsl:1:13 error"]);
}

#[test]
fn options_win_over_the_settings_file() {
    let shader = "override n: u32;\n@compute @workgroup_size(n) fn f() {}";
    let folder = Folder::new(&[("a.wgsl", shader), ("shaderd.toml", "overrides.n = 0")]);
    assert_check(&folder, &[], 1, &["a.wgsl:2:26 error"]);
    assert_check(&folder, &["--override", "n=8u"], 0, &[]);
}

#[test]
fn many_files_come_out_in_order() {
    let (folder, names) = (Folder::new(&[]), (100..300).map(|n| format!("{n}.wgsl")));
    names.clone().for_each(|name| folder.write(&name, INVALID));
    assert_eq!(folder.check(&[]).1, names.map(|name| format!("{name}:1:13 error")).collect::<Vec<_>>());
}

#[test]
fn a_bad_file_gets_one_error_and_the_others_are_still_checked() {
    let folder = Folder::new(&[("huge.wgsl", &" ".repeat((16 << 20) + 1)), ("last.wgsl", INVALID)]);
    folder.write("latin.wgsl", b"\n// caf\xE9\n\xFF");
    let output = folder.run(&["check", "--format", "json", "gone.wgsl", "huge.wgsl", "latin.wgsl", "last.wgsl"]);
    assert_eq!(output.status, 2);
    assert!(output.stderr.starts_with("error: cannot read `gone.wgsl`: ") && output.stderr.lines().count() == 1);
    let [huge, latin, last] = &output.json()[..] else { panic!("{}", output.stdout) };
    assert_eq!(
        (&huge["code"], &huge["message"]),
        (&json!("limit"), &json!("this file is larger than the limit of 16 MiB"))
    );
    assert_eq!((&latin["code"], &latin["line"], &latin["column"]), (&json!("encoding"), &json!(2), &json!(7)));
    assert!(latin["message"].as_str().unwrap().contains("not UTF-8: byte 0xE9"));
    assert_eq!(last["path"], "last.wgsl");
    assert_eq!(folder.run(&["check", "huge.wgsl", "latin.wgsl"]).status, 1);
}

#[test]
fn a_wrong_settings_file_is_reported_once_on_its_key() {
    let folder = Folder::new(&[("shaderd.toml", "\n  profil = 'wgpu'"), ("a/a.wgsl", VALID), ("b/b.wgsl", INVALID)]);
    assert_check(&folder, &[], 1, &["shaderd.toml:2:3 error", "b/b.wgsl:1:13 error"]);
}

#[cfg(unix)]
#[test]
fn control_characters_never_reach_the_output() {
    let hostile = "\u{1b}[2J\u{9b}\u{202e}\u{7}";
    let folder = Folder::new(&[(&format!("{hostile}\n::error::.wgsl"), &format!("/*{hostile}*/ const A = \u{1b};"))]);
    for format in ["human", "json", "github"] {
        let output = folder.run(&["check", "--format", format]);
        assert_eq!(output.status, 1);
        assert!(!output.stdout.contains(|it| "\u{1b}\u{9b}\u{202e}\u{7}".contains(it)), "{:?}", output.stdout);
        assert!(!output.stdout.contains("\n::error::"), "{:?}", output.stdout);
    }
}

#[test]
fn an_excerpt_of_a_huge_line_is_short() {
    let padding = format!("/*{}*/", "é".repeat(100_000));
    let output = Folder::new(&[("a.wgsl", &format!("{padding}const A = missing;{padding}"))]).run(&["check"]);
    assert!(output.stdout.len() < 1000 && output.stdout.contains("a.wgsl:1:100015\n"), "{}", output.stdout);
    let [.., source, marks, _] = output.stdout.lines().collect::<Vec<_>>()[..] else { panic!("{}", output.stdout) };
    assert_eq!(source.chars().skip(marks.find('^').unwrap()).take(7).collect::<String>(), "missing");
}

#[test]
fn wrong_usage_has_status_2() {
    let folder = Folder::new(&[("a.wgsl", VALID)]);
    for option in
        [["--format", "xml"], ["--target", "dxil"], ["--profile", "gl"], ["--override", "a"], ["--override", "a=inf"]]
    {
        let output = folder.run(&["check", option[0], option[1]]);
        assert_eq!((output.status, &*output.stdout), (2, ""));
        assert!(output.stderr.contains(option[0]), "{}", output.stderr);
    }
}

#[test]
fn utf16_without_a_mark_gets_one_error() {
    let folder = Folder::new(&[]);
    folder.write("a.wgsl", Vec::from_iter("fn a() {}\nfn b() {}".encode_utf16().flat_map(u16::to_le_bytes)));
    assert_eq!(folder.codes(&[]), ["a.wgsl encoding"]);
}
