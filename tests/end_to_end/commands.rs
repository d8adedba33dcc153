//! `shaderd eval` and `shaderd explain`.

use crate::folder::Folder;

#[test]
fn eval_prints_just_the_value() {
    let folder = Folder::new(&[("a.wgsl", "const TILE = 1u << 4u;")]);
    let cases: [(&[&str], &str); 4] = [
        (&["vec3f(1, 2, 3) * 2"], "vec3f(2.0, 4.0, 6.0)\n"),
        (&["-2i * 3"], "-6i\n"),
        (&["--in", "a.wgsl", "-i32(TILE)"], "-16i\n"),
        (&["TILE * TILE", "--in", "a.wgsl"], "256u\n"),
    ];
    for (arguments, value) in cases {
        let output = folder.run(&[&["eval"], arguments].concat());
        assert_eq!((output.status, &*output.stdout, &*output.stderr), (0, value, ""));
    }
}

#[test]
fn eval_calls_functions_and_says_when_a_value_is_approximate() {
    let shader = "override k = 3; fn scaled(x: i32) -> i32 { return x * k; } fn half(x: f32) -> f32 { return x / 2; }";
    let folder = Folder::new(&[("a.wgsl", shader)]);
    let exact = folder.run(&["eval", "scaled(2)", "--in", "a.wgsl", "--override", "k=5"]);
    assert_eq!((exact.status, &*exact.stdout, &*exact.stderr), (0, "10i\n", ""));
    let rounded = folder.run(&["eval", "half(3)", "--in", "a.wgsl"]);
    assert_eq!((rounded.status, &*rounded.stdout, rounded.stderr.starts_with('≈')), (0, "1.5f\n", true));
}

#[test]
fn eval_shows_where_an_expression_is_wrong() {
    let output = Folder::new(&[]).run(&["eval", "1 + missing"]);
    assert_eq!((output.status, &*output.stdout), (1, ""));
    assert!(output.stderr.contains("<expression>:1:5\n  |\n1 | 1 + missing\n  |     ^^^^^^^\n"), "{}", output.stderr);
}

#[test]
fn eval_names_a_file_that_it_cannot_read() {
    let output = Folder::new(&[]).run(&["eval", "1", "--in", "gone.wgsl"]);
    assert_eq!(output.status, 2);
    assert!(output.stderr.contains("cannot read `gone.wgsl`"));
}

#[test]
fn explain_lists_explains_and_suggests_rules() {
    let folder = Folder::new(&[]);
    assert!(folder.run(&["explain"]).stdout.lines().any(|line| line.starts_with("encoding ")));
    assert!(folder.run(&["explain", "encoding"]).stdout.starts_with("## encoding\n"));
    let unknown = folder.run(&["explain", "encodng"]);
    assert_eq!(
        (unknown.status, &*unknown.stderr),
        (2, "error: there is no rule `encodng`; did you mean `encoding`?\n")
    );
}
