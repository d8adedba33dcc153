use expect_test::{Expect, expect};
use shaderd_syntax::format::{Indent, Options, edits, edits_within, format};
use shaderd_syntax::{Fix, TextRange, TextSize, large_stack};

const NARROW: Options = Options { indent: Indent::Spaces(4), line_width: 50 };

/// Also checks that the edits give the same text, and that it is then left as it is.
#[track_caller]
pub fn formatted(text: &str, options: Options) -> String {
    let result = format(text, options).unwrap_or_else(|refusal| panic!("{refusal:?} in\n{text}"));
    assert_eq!(Fix::new("", edits(text, options).unwrap()).apply(text), result);
    let again = format(&result, options).unwrap();
    assert!(again == result, "{options:?}\n{text}\n-- became --\n{result}\n-- and then --\n{again}");
    result
}

#[track_caller]
fn check(text: &str, expected: Expect) {
    expected.assert_eq(&formatted(text, NARROW));
}

#[track_caller]
fn assert_kept(text: &str) {
    assert_eq!(formatted(text, NARROW), text);
}

#[test]
fn minified_code_gets_lines_and_spaces() {
    check(
        "enable f16;struct S{@size(16)a:f32,b:array<vec2<f32>,4>};@group(0)@binding(0)var<uniform>s:S;\
         @fragment fn f(p:ptr<function,f32>)->f32{for(var i=0;i<4;i++){*p+=-s.b[i].x;}\
         loop{continuing{break if!true;}}for(;;){}switch 1{case 1,2:{a();b();}default{}}_=&s;return(1);}",
        expect![[r#"
            enable f16;

            struct S {
                @size(16) a: f32,
                b: array<vec2<f32>, 4>,
            };
            @group(0) @binding(0) var<uniform> s: S;

            @fragment fn f(p: ptr<function, f32>) -> f32 {
                for (var i = 0; i < 4; i++) {
                    *p += -s.b[i].x;
                }
                loop {
                    continuing { break if !true; }
                }
                for (;;) {}
                switch 1 {
                    case 1, 2: {
                        a();
                        b();
                    }
                    default {}
                }
                _ = &s;
                return (1);
            }
        "#]],
    );
}

#[test]
fn a_function_of_one_line_stays_so_if_it_only_returns() {
    assert_kept("fn one() -> f32 { return 1.0; }\n");
    assert_eq!(formatted("fn f(){return;}", NARROW), "fn f() {\n    return;\n}\n");
    assert_eq!(formatted("fn f() { g(); }", NARROW), "fn f() {\n    g();\n}\n");
}

#[test]
fn stray_breaks_and_blanks_go() {
    check(
        "\n\n// One.  \nfn  f (\n)\n{\n\n\n  if a\n{\nb ( 1 , ) ;\n\n\n\nc ( )\n;\n\n}\nelse\n{\n\n}\n}\n\n\n",
        expect![[r#"
            // One.
            fn f() {
                if a {
                    b(1);

                    c();
                } else {}
            }
        "#]],
    );
}

#[test]
fn tokens_never_merge() {
    check(
        "const a = - - b + --c-(& &d) / *e + 1 .x;\nvar<private> v:array<vec2<f32> >=w(a<b||c>d,a>>b);",
        expect![[r#"
            const a = - -b + --c - (& &d) / *e + 1 .x;
            var<private> v: array<vec2<f32>> =
                w(a < b || c > d, a >> b);
        "#]],
    );
}

#[test]
fn long_lines_break_at_their_outermost_places() {
    check(
        "@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u, extra: u32) {
let color = textureSampleLevel(source_texture, source_sampler, uv + offset, 0.0);
let distance_squared = dot(offset_to_light, offset_to_light);
if first_condition_holds && (second_condition || third_condition) && last { return; }
let m = mat3x3f(cosine, sine, 0.0, -sine, cosine, 0.0, 0.0, 0.0, 1.0);
let n = array(10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, -26);
f(); // A comment that is far too long for its line breaks nothing.
}",
        expect![[r#"
            @compute @workgroup_size(64)
            fn main(
                @builtin(global_invocation_id) id: vec3u,
                extra: u32,
            ) {
                let color = textureSampleLevel(
                    source_texture,
                    source_sampler,
                    uv + offset,
                    0.0,
                );
                let distance_squared =
                    dot(offset_to_light, offset_to_light);
                if first_condition_holds
                    && (second_condition || third_condition)
                    && last {
                    return;
                }
                let m = mat3x3f(
                    cosine, sine, 0.0,
                    -sine, cosine, 0.0,
                    0.0, 0.0, 1.0,
                );
                let n = array(
                    10, 11, 12, 13, 14, 15, 16, 17, 18, 19,
                    20, 21, 22, 23, 24, 25, -26,
                );
                f(); // A comment that is far too long for its line breaks nothing.
            }
        "#]],
    );
}

#[test]
fn a_list_that_the_author_broke_keeps_its_rows() {
    check(
        "const m = mat2x2(1.0,0.0,\n0.0,1.0);\nfn f(a: f32,\nb: f32, c: f32) { g(a\n, b // last\n); }",
        expect![[r#"
            const m = mat2x2(
                1.0, 0.0,
                0.0, 1.0,
            );
            fn f(
                a: f32,
                b: f32,
                c: f32,
            ) {
                g(
                    a,
                    b, // last
                );
            }
        "#]],
    );
}

#[test]
fn tables_keep_their_columns() {
    assert_kept(
        "const M = mat2x2(
     1.5,   0.25, // x
    -10.0, 20.0,  // y
);
const QUAD = array(
    vec2( 1.0, -1.0),
    vec2(-1.0,  1.0),
);
const A    = 1;
const LONG = 2;
struct S {
    a:     f32,   // one
    other: vec2f, // two
}
fn f() {
    p[0] = vec2( 1.0,  1.0);
    p[1] = vec2(-1.0, -1.0);
    switch a {
        case 1:  { return; }
        default: { discard; }
    }
    if a { b(); }
    else { c(); }
}
",
    );
    check(
        "const M = mat2x2( 1,  0,\n                 -1, 10);\nconst a  =  1;\nconst b  =  2;",
        expect![[r#"
        const M = mat2x2(
             1,  0,
            -1, 10,
        );
        const a = 1;
        const b = 2;
    "#]],
    );
}

#[test]
fn comments_stay_where_they_are() {
    check(
        "/* a\n  b */ fn f(/* none */) { // head\n// own\ng(/* x */ 1, // one\n// two\n2);\nif a { h(); } // tail\nelse {\n// only\n}\n  // last\n}// end",
        expect![[r#"
            /* a
              b */ fn f(/* none */) { // head
                // own
                g(
                    /* x */ 1, // one
                    // two
                    2,
                );
                if a { h(); } // tail
                else {
                    // only
                }
                // last
            } // end
        "#]],
    );
}

#[test]
fn an_import_of_several_lines_keeps_its_rows() {
    check(
        "#import \"a  b.wgsl\"::{ // Why.  \n\n\tb ,c  as  d, \n\n\n e :: { f,g },h::{\ni /* j */\n }\n   }
#import k::{l,m}
fn f() {\n #import n::{\no}\n}
// fmt: off
#import p::{\nq\n}",
        expect![[r#"
            #import "a  b.wgsl"::{ // Why.

                b, c as d,

                e::{f, g}, h::{
                    i /* j */
                }
            }
            #import k::{l,m}
            fn f() {
                #import n::{
                    o}
            }
            // fmt: off
            #import p::{
            q
            }"#]],
    );
}

#[test]
fn every_branch_is_formatted() {
    check(
        "#import a::{\n  b,\n}
#ifdef A
fn f(a:f32){
#else ifdef B
fn f(b:u32,
  #ifdef C
c:u32
  #endif
){
#else
fn f(){
#endif
let v=
#ifdef A
rough(
#else
(
#endif
uv*#{N}u+#M
);
#ifdef A
if a{
#endif
x=a::b( 1 );
#ifdef A
}
#endif
}",
        expect![[r#"
            #import a::{
                b,
            }
            #ifdef A
            fn f(a: f32) {
            #else ifdef B
            fn f(
                b: u32,
                #ifdef C
                c: u32
                #endif
            ) {
            #else
            fn f() {
            #endif
                let v =
            #ifdef A
                    rough(
            #else
                    (
            #endif
                        uv * #{N}u + #M
                    );
            #ifdef A
                if a {
            #endif
                    x = a::b(1);
            #ifdef A
                }
            #endif
            }
        "#]],
    );
}

#[test]
fn branches_that_never_go_together_are_formatted_and_dead_ones_left_alone() {
    check(
        "fn f() {\nlet a=\n#if N == 1\nb*1;\n#endif\n#ifdef M\nb*2;\n#endif\n#if 0\n  not  code ( // at all\n#endif\nc=3;\n}",
        expect![[r#"
            fn f() {
                let a =
            #if N == 1
                    b * 1;
            #endif
            #ifdef M
                    b * 2;
            #endif
            #if 0
              not  code ( // at all
            #endif
                c = 3;
            }
        "#]],
    );
}

#[test]
fn a_macro_gets_no_further_argument() {
    assert_kept("#define MIX(a, b) a + b\nconst A = MIX(\n    1,\n    2\n);\n");
    assert_kept("#define ARGS 1, 2,\nconst A = max(\n    ARGS\n);\n");
}

#[test]
fn wesl_is_formatted() {
    check(
        "import package :: a::{ b,c as d, };@if(A)import super::{first_module::item,second_module::{x,y},third};
@if(A&&!B){\nconst x=1;\n}@else{\nconst x=2;\n}
fn f(@if(A)a:f32){\n@if(A)\nlet y=a::b;\n@else{g();h();}\n}",
        expect![[r#"
            import package::a::{b, c as d};
            @if(A)
            import super::{
                first_module::item,
                second_module::{x, y},
                third,
            };
            @if(A && !B) {
                const x = 1;
            } @else {
                const x = 2;
            }
            fn f(@if(A) a: f32) {
                @if(A)
                let y = a::b;
                @else {
                    g();
                    h();
                }
            }
        "#]],
    );
}

#[test]
fn comments_turn_formatting_off_and_on() {
    check(
        "fn f() {\n// fmt: off\n a  =  f(1,\n 2) ;\n/* fmt: on */\nb=1;\n}\n// fmt: off\nconst  c=1;",
        expect![[r#"
        fn f() {
            // fmt: off
         a  =  f(1,
         2) ;
            /* fmt: on */
            b = 1;
        }
        // fmt: off
        const  c=1;"#]],
    );
}

#[test]
fn line_endings_and_the_byte_order_mark_are_kept() {
    let tabs = Options { indent: Indent::Tab, ..NARROW };
    for ending in ["\n", "\r\n", "\r"] {
        let text = "\u{feff}// a\n#if A\nfn f(){a();\n\n\n}\n#endif".replace('\n', ending);
        assert_eq!(formatted(&text, tabs), "\u{feff}// a\n#if A\nfn f() {\n\ta();\n}\n#endif\n".replace('\n', ending));
    }
    assert_kept("const a = 1;\r\nconst b = 1;\n");
    assert_eq!(formatted(" \n\n", NARROW), "");
}

#[test]
fn code_that_does_not_parse_is_refused() {
    let cases = [
        ("const a = 1;\nfn f() { let = 2; }", "expected a name"),
        ("fn f() {}\n}", "closes nothing"),
        ("@if(A) {\nconst a = 1;", "never closed"),
        ("const a = 1; /* open", "never closed"),
        ("import a::{b;", "expected"),
        ("fn f() {\n#ifdef A\na = 1;\n#else\na = ;\n#endif\n}", "expected an expression"),
        ("#ifdef A\nconst a = ;\n#endif", "expected an expression"),
        ("fn f() {\n#ifdef A\n#endif\nlet = 1;\n}", "expected a name"),
    ];
    for (text, cause) in cases {
        let message = format(text, NARROW).expect_err(text).message;
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn a_range_is_formatted_despite_errors_elsewhere() {
    let text = "fn f(){\na=1;  \nb=2;\nc=3;\n}\nfn g( {\n";
    let line = TextRange::at(TextSize::new(text.find("b=").unwrap() as u32), 4.into());
    let edits = edits_within(text, line, NARROW).unwrap();
    assert!(edits.iter().all(|edit| edit.range.is_empty()), "only blanks are added");
    assert_eq!(Fix::new("", edits).apply(text), text.replace("b=2", "    b = 2"));
}

#[test]
fn a_comment_within_an_argument_starts_no_row() {
    assert_kept("const a = mix(\n    first_value, select\n        /*f*/ (a, b, c),\n    0.5,\n);\n");
}

#[test]
fn what_stands_far_away_still_counts() {
    let far = "fn far() {}\n\n".repeat(1000);
    for text in [
        format!("// fmt: off\n{far}const a=1;\n"),
        format!("{far}const a = F(\n    1\n);\n\n{far}#define F(x) x\n"),
        format!("#ifdef A\n{far}#else\n{far}#endif\n"),
        format!("@if(A) {{\n{}    const a = 1;\n}}\n", far.replace("fn", "    fn")),
        format!("fn f() {{\n#ifdef A\n}}\n#else\n}}\n#endif\n\n{far}const a = 1;\n"),
        format!("{far}const a = 1;\n").replace('\n', "\r\n"),
    ] {
        assert_kept(&text);
    }
    assert_eq!(formatted(&"import a::{b}\n\n;\n".repeat(1000), NARROW), "import a::{b};\n".repeat(1000));
    let marked = "fn far() {}\n\n\u{feff}\n\n// c\n";
    assert_eq!(formatted(&marked.repeat(1000), NARROW), formatted(marked, NARROW).repeat(1000));

    let (text, end) = (format!("{far}const a=1;\n"), TextSize::of(&far));
    let edits = edits_within(&text, TextRange::at(end, 10.into()), NARROW).unwrap();
    assert_eq!(Fix::new("", edits).apply(&text), text.replace("a=1", "a = 1"));
    assert_eq!(format(&format!("{far}}}\n\n{far}"), NARROW).unwrap_err().range, TextRange::at(end, 1.into()));
}

#[test]
fn huge_and_deep_code_is_formatted_or_refused() {
    let run = || {
        let list = format(&format!("const a = array({});", "1, ".repeat(50_000)), NARROW).unwrap();
        assert!(list.lines().all(|line| line.len() <= 50));
        formatted(&format!("const a = {}1{};", "function(1, ".repeat(500), ")".repeat(500)), NARROW);
        formatted(&format!("fn f() {}{}", "{".repeat(1000), "}".repeat(1000)), NARROW);
        formatted(&format!("{}fn f() {{}}", "@diagnostic(off, rule) ".repeat(1000)), NARROW);
        let chain: String = (0..200).map(|n| format!("#elif A == {n}\nconst a={n};\n")).collect();
        formatted(&format!("#if B\n{chain}#endif\n"), NARROW);
        let sum = format(&format!("const a = 1{};", " + 1".repeat(100_000)), NARROW);
        assert!(sum.unwrap_err().message.contains("1024 levels"));
    };
    large_stack().spawn(run).unwrap().join().unwrap();
}
