//! naga's refusals, in the editor and on the command line.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::client::{Client, URI, range};
use crate::folder::{BINARY, Folder, assert_check};
use crate::{BEYOND_NAGA, INVALID, VALID};

fn lock(version: &str) -> String {
    format!("version = 4\n\n[[package]]\nname = \"naga\"\nversion = \"{version}\"\n")
}

#[test]
fn a_refusal_is_pushed_once_edits_settle() {
    let mut client = Client::pushed();
    client.open(URI, BEYOND_NAGA);
    let pushed = client.wait_for(|message| message["params"]["diagnostics"][0].is_object());
    let refusal = &pushed["params"]["diagnostics"][0];
    assert_eq!(
        (&refusal["code"], &refusal["severity"], &refusal["range"]),
        (&json!("naga"), &json!(3), &range(0, 7, 16))
    );
    assert!(refusal["message"].as_str().unwrap().starts_with("naga 31 cannot compile this to SPIR-V: "));
}

#[test]
fn a_refusal_is_shown_only_for_the_text_it_was_made_for() {
    let mut client = Client::pulling();
    client.open(URI, BEYOND_NAGA);
    client.receive("workspace/diagnostic/refresh");
    assert_eq!(client.ranges(URI), [range(0, 7, 16)]);
    client.change(URI, 2, json!([{ "text": VALID }]));
    assert_eq!(client.pull(URI).len(), 0);
    client.change(URI, 3, json!([{ "text": format!("\n{BEYOND_NAGA}") }]));
    client.receive("workspace/diagnostic/refresh");
    assert_eq!(client.ranges(URI), [range(1, 7, 16)]);
}

#[test]
fn severity_follows_what_will_happen_to_the_user() {
    let folder = Folder::new(&[
        ("lone/a.wgsl", BEYOND_NAGA),
        ("older/Cargo.toml", ""),
        ("older/Cargo.lock", &lock("29.0.3")),
        ("older/src/a.wgsl", BEYOND_NAGA),
        ("ours/Cargo.lock", &lock("31.0.0")),
        ("ours/member/Cargo.toml", ""),
        ("ours/member/a.wgsl", BEYOND_NAGA),
        ("ours/member/web/package.json", "{}"),
        ("ours/member/web/a.wgsl", BEYOND_NAGA),
    ]);
    assert_check(&folder, &["lone"], 0, &["lone/a.wgsl:1:8 information"]);
    assert_check(&folder, &["lone", "--profile", "wgpu"], 0, &["lone/a.wgsl:1:8 warning"]);
    assert_check(&folder, &["lone", "--target", "spirv"], 1, &["lone/a.wgsl:1:8 error"]);
    assert_check(&folder, &["older"], 0, &["older/src/a.wgsl:1:8 warning"]);
    assert_check(&folder, &["older", "--deny-warnings"], 1, &["older/src/a.wgsl:1:8 warning"]);
    assert_check(&folder, &["ours"], 1, &["ours/member/a.wgsl:1:8 error", "ours/member/web/a.wgsl:1:8 information"]);
    assert_check(&folder, &["--target", "none"], 0, &[]);
    folder.write("shaderd.toml", "rules.naga = 'off'");
    assert_check(&folder, &[], 0, &[]);
}

#[test]
fn a_shader_with_errors_skips_naga() {
    let folder = Folder::new(&[("a.wgsl", &format!("{BEYOND_NAGA}{INVALID}"))]);
    assert_check(&folder, &[], 1, &["a.wgsl:2:13 error"]);
}

#[test]
fn an_override_without_a_value_causes_no_diagnostic() {
    let shader = "override n: u32;\n@id(3) override on: bool;\nvar<workgroup> a: array<f32, n - 1>;\n\
                  @compute @workgroup_size(n) fn f() { if on { a[0] = 1.0; } }";
    assert_check(&Folder::new(&[("a.wgsl", shader)]), &["--target", "spirv"], 0, &[]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_crash_of_naga_costs_one_shader() {
    // naga keeps a bit for each location up to the highest, which is more than the limit below has room for.
    let greedy = "@fragment fn f(@location(4294967295u) a: f32) {}";
    let folder = Folder::new(&[("a.wgsl", greedy), ("b.wgsl", greedy), ("c.wgsl", BEYOND_NAGA)]);
    let script = ["-c", "ulimit -v 750000 && exec \"$0\" check --format github", BINARY];
    let output = Command::new("sh").args(script).current_dir(folder.path("")).output().unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();
    let [a, b, c] = stdout.lines().collect::<Vec<_>>()[..] else { panic!("{stdout}") };
    assert!([a, b].iter().all(|line| line.ends_with("it runs out of memory or stack")), "{stdout}");
    assert!(c.contains("`subgroups`"), "{stdout}");
}

#[test]
fn the_child_ends_with_its_input_even_during_a_job() {
    let mut child =
        Command::new(BINARY).arg("naga-worker").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let text: String = (0..200_000).map(|n| format!("fn f{n}() {{}}\n")).collect();
    let job =
        json!({ "Compile": { "text": text, "targets": ["Spirv"], "overrides": {}, "stand_ins": {}, "slots": [] } });
    child.stdin.take().unwrap().write_all(format!("{job}\n").as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), &[][..]));
}
