use expect_test::{Expect, expect};
use shaderd_syntax::{SyntaxKind, Tree};

fn check(text: &str, expected: Expect) {
    let tree = Tree::parse(text);
    assert!(tree.chunks().iter().all(|chunk| chunk.errors.is_empty()), "{tree:?}");
    let declarations = tree.chunks().iter().filter(|chunk| chunk.kind() != SyntaxKind::Gap);
    expected.assert_eq(&declarations.map(|chunk| format!("{:?}\n", chunk.node())).collect::<String>());
}

#[test]
fn template_lists_are_told_from_comparisons() {
    check(
        "const a = b < c || d > e;
         const a = f(b < c, d > (e));
         const a: array<vec2<f32>>= b;
         alias A = array<i32, select(2, 3, a > b) << 1>;
         const a = b[c < d] >> 1;",
        expect![[r#"
            (Binding const (Name a) (Initializer = (Binary (Binary (Path b) < (Path c)) || (Binary (Path d) > (Path e)))) ;)
            (Binding const (Name a) (Initializer = (Call (Path f) (Arguments ( (Call (Path b (TemplateList < (Path c) , (Path d) >)) (Arguments ( (Path e) ))) )))) ;)
            (Binding const (Name a) (TypeAnnotation : (Path array (TemplateList < (Path vec2 (TemplateList < (Path f32) >)) >))) (Initializer = (Path b)) ;)
            (Alias alias (Name A) = (Path array (TemplateList < (Path i32) , (Binary (Call (Path select) (Arguments ( (Literal 2) , (Literal 3) , (Binary (Path a) > (Path b)) ))) << (Literal 1)) >)) ;)
            (Binding const (Name a) (Initializer = (Binary (Index (Path b) [ (Binary (Path c) < (Path d)) ]) >> (Literal 1))) ;)
        "#]],
    );
}

#[test]
fn operators_bind_by_precedence() {
    check(
        "const a = -b.c[0] * 2 + 1 < 3 && !d; const a = 1--1;",
        expect![[r#"
        (Binding const (Name a) (Initializer = (Binary (Binary (Binary (Binary (Unary - (Index (Field (Path b) . c) [ (Literal 0) ])) * (Literal 2)) + (Literal 1)) < (Literal 3)) && (Unary ! (Path d)))) ;)
        (Binding const (Name a) (Initializer = (Binary (Literal 1) - (Unary - (Literal 1)))) ;)
    "#]],
    );
}

#[test]
fn literals_and_names_take_every_form() {
    check(
        "const Δέλτα = f(0x1.8p+1h, 0x1e+2, .5e-3f, 1., 1e5, 7u, true /* a /* nested */ comment */);",
        expect![[r#"
        (Binding const (Name Δέλτα) (Initializer = (Call (Path f) (Arguments ( (Literal 0x1.8p+1h) , (Binary (Literal 0x1e) + (Literal 2)) , (Literal .5e-3f) , (Literal 1.) , (Literal 1e5) , (Literal 7u) , (Literal true) )))) ;)
    "#]],
    );
}

#[test]
fn declarations() {
    check(
        "enable f16, subgroups; requires buffer_view; diagnostic(off, a.b);
         struct S { @size(16) a: f32, }
         @group(0) var<storage, read> s: S;
         @fragment fn f(a: f32,) -> @location(0) f32 {}",
        expect![[r#"
            (Enable enable f16 , subgroups ;)
            (Requires requires buffer_view ;)
            (DiagnosticDirective diagnostic (Arguments ( (Path off) , (Field (Path a) . b) )) ;)
            (Struct struct (Name S) (MemberList { (Member (Attribute @ size (Arguments ( (Literal 16) ))) (Name a) (TypeAnnotation : (Path f32))) , }))
            (Binding (Attribute @ group (Arguments ( (Literal 0) ))) var (TemplateList < (Path storage) , (Path read) >) (Name s) (TypeAnnotation : (Path S)) ;)
            (Function (FunctionHeader (Attribute @ fragment) fn (Name f) (ParameterList ( (Parameter (Name a) (TypeAnnotation : (Path f32))) , )) (ReturnType -> (Attribute @ location (Arguments ( (Literal 0) ))) (Path f32))) (Block { }))
        "#]],
    );
}

#[test]
fn statements() {
    check(
        "fn f() { if a {} else if b {} else {} switch a { case 1, default: {} } }
         fn f() { for (var i = 0; i < 1; i++) { continue; } while a { break; } }
         fn f() { loop { discard; continuing { break if a; } } _ = a; *p += 1; g(); return; }",
        expect![[r#"
            (Function (FunctionHeader fn (Name f) (ParameterList ( ))) (Block { (If if (Path a) (Block { }) else (If if (Path b) (Block { }) else (Block { }))) (Switch switch (Path a) (SwitchBody { (Case case (Literal 1) , default : (Block { })) })) }))
            (Function (FunctionHeader fn (Name f) (ParameterList ( ))) (Block { (For for ( (ForInit (Binding var (Name i) (Initializer = (Literal 0)))) ; (Binary (Path i) < (Literal 1)) ; (ForUpdate (Increment (Path i) ++)) ) (Block { (Continue continue ;) })) (While while (Path a) (Block { (Break break ;) })) }))
            (Function (FunctionHeader fn (Name f) (ParameterList ( ))) (Block { (Loop loop (Block { (Discard discard ;) (Continuing continuing (Block { (BreakIf break if (Path a) ;) })) })) (Assignment _ = (Path a) ;) (Assignment (Unary * (Path p)) += (Literal 1) ;) (ExprStatement (Call (Path g) (Arguments ( ))) ;) (Return return ;) }))
        "#]],
    );
}
