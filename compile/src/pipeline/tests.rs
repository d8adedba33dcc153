use super::*;

fn task(text: &str) -> Task {
    Task { text: text.into(), targets: vec![Target::Spirv], ..Task::default() }
}

fn check(task: &Task) -> Vec<Failure> {
    compile(task).err().unwrap_or_default()
}

fn written_for(version: u32, text: &str) -> Task {
    Task { written_for: Some(version), ..task(text) }
}

/// The text under the first label of each refusal.
fn refused(task: &Task) -> Vec<&str> {
    let text = |label: &Label| &task.text[label.range.start as usize..label.range.end as usize];
    check(task).iter().map(|refusal| refusal.labels.first().map_or("", text)).collect()
}

#[test]
fn our_version_is_the_one_in_the_manifest() {
    assert!(include_str!("../../Cargo.toml").contains(&format!("naga = {{ version = \"{NAGA_VERSION}\"")));
}

#[test]
fn a_refusal_names_the_version_the_target_and_the_place() {
    let task = task("/* é */ enable subgroups;");
    assert_eq!(refused(&task), ["subgroups"]);
    assert!(check(&task)[0].message.starts_with("naga 31 cannot compile this to SPIR-V: "));
}

#[test]
fn a_validation_error_is_on_its_innermost_span() {
    let task = task("fn f() -> u32 { var a = array(1u, 2u); var x = 1.0; return a[x]; }");
    assert_eq!(refused(&task), ["a[x]"]);
}

#[test]
fn the_target_limits_what_is_accepted() {
    assert_eq!(refused(&task("@group(0) @binding(0) var video: texture_external;")), ["var video: texture_external;"]);
}

#[test]
fn a_failure_of_the_back_end_is_on_the_function_that_causes_it() {
    let text = "struct S { a: i32 } fn read(p: ptr<function, i32>) -> i32 { return *p; }
                fn part(p: ptr<function, S>) { _ = read(&(*p).a); }
                @compute @workgroup_size(1) fn main() { var s: S; part(&s); }";
    assert_eq!(refused(&task(text)), ["part"]);
}

#[test]
fn older_spellings_are_accepted_only_for_the_versions_that_had_them() {
    let cases = [
        (27, "var<push_constant> push_constant: f32; @compute @workgroup_size(1) fn f() { _ = push_constant; }"),
        (27, "@group(0) @binding(0) var scene: acceleration_structure;"),
        (28, "@fragment fn f(@builtin(primitive_index) i: u32) {}"),
        (29, "@group(0) @binding(0) var all: binding_array<sampler, 4>;"),
        (29, "@fragment fn f(@location(0) id: u32) {}"),
        (29, "struct In { @location(0) id: vec2i } @fragment fn f(in: In) {}"),
        (30, "const precise_half = 0.5lf;"),
    ];
    for (last, text) in cases {
        assert_eq!(check(&written_for(last, text)), [], "{text}");
        assert_eq!(check(&written_for(last + 1, text)).len(), 1, "{text}");
    }
}

#[test]
fn translation_keeps_places() {
    assert_eq!(refused(&written_for(24, "var<push_constant> a: f32; const b = missing;")), ["missing"]);
}

const SIZED: &str = "@id(7) override n: u32; @compute @workgroup_size(n - 1) fn f() {}";

#[test]
fn a_stand_in_never_causes_a_refusal() {
    assert_eq!(check(&Task { stand_ins: [("7".into(), 1.0)].into(), ..task(SIZED) }), []);
}

#[test]
fn given_overrides_apply_by_name_or_id() {
    let given =
        |key: &str, value| Task { overrides: [(key.into(), value), ("other".into(), 1.0)].into(), ..task(SIZED) };
    for key in ["n", "7"] {
        assert_eq!(check(&given(key, 2.0)), []);
        assert_eq!(check(&given(key, 1.0)).len(), 1);
    }
}

#[test]
fn a_panic_is_a_refusal() {
    let refusal = guarded::<()>(&[Target::Spirv], || panic!("no {}", "way")).unwrap_err();
    assert_eq!(refusal.message, "naga 31 cannot compile this to SPIR-V: it panics with \"no way\"");
}
