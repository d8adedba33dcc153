use fastrand::Rng;
use shaderd_syntax::{Encoding, Position, SyntaxKind, Text, TextLen, TextRange, TextSize, Tree};

const SHADER: &str = "enable f16;
// A light.
struct Light { @size(16) power: f32, tint: vec3<f32> }
@group(0) @binding(0) var<storage, read> lights: array<Light>;
const COUNT = 1 << 2u; /* nested /* comment */ */
fn total(scale: f32) -> f32 {
    var sum = 0.0;
    for (var i = 0; i < COUNT; i++) { if i > 1 { sum += lights[i].power; } else { continue; } }
    switch COUNT { case 1, default: { return 0x1p2; } }
    return sum * scale;
}
alias Δ = array<vec2<u32>, COUNT>;\r
@fragment fn main() -> @location(0) vec4f { return vec4(total(1.)); }
";

const PIECES: &str = "fn |struct |const |var|let |if |else |for |case |do |float |x|é|𝒳|1|0x|.|e+|(|)|{|}|[|]|<|>|>>=|=|-|--|&&|\
    ;|,|:|?|@|_|/|*|/*|*/|//| |\n|\r|\r\n|\n@a |\nconst |\0|\u{feff}|#|$|\
    \u{1f}|#{|# if|def |::|import |#import a::{|\n#ifdef A\n|\n#else\n|\n#endif\n|@if(A) |@else ";

fn random_edit(rng: &mut Rng, text: &str) -> (TextRange, String) {
    let pieces: Vec<_> = PIECES.split('|').collect();
    let start = text.floor_char_boundary(rng.usize(..=text.len()));
    let longest = if rng.u8(..10) == 0 { 80 } else { 4 };
    let end = text.floor_char_boundary(start + rng.usize(..longest));
    let inserted = (0..rng.u8(..4)).map(|_| *rng.choice(&pieces).unwrap()).collect();
    (TextRange::new(TextSize::new(start as u32), TextSize::new(end as u32)), inserted)
}

#[test]
fn trees_are_lossless_and_edits_equal_a_fresh_parse() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let mut text = Text::new(SHADER.into());
        let mut tree = Tree::parse(&text);
        for _ in 0..40 {
            let (range, inserted) = random_edit(&mut rng, &text);
            text.replace(range, &inserted);
            tree.edit(&text, range, inserted.text_len());
            assert_eq!(
                tree.chunks().iter().map(|chunk| chunk.node().to_string()).collect::<String>(),
                *text,
                "seed {seed}"
            );
            assert!(tree == Tree::parse(&text), "seed {seed}: {}", &*text);
            assert_eq!(text, Text::new(text.to_string()), "seed {seed}");
        }
    }
}

const BODY: &str = "fn long(x: f32) {
    var a = array<i32, 2>(); let b = x < 1;
    if b { a[0]++; ; a[1] = 2; }
    _ = f(a[0] > 1);
    @diagnostic(off, r) { let c = (x); f(); g(); }
    loop { if b { break; } else if x > 2 { discard; } f(); continuing { f(); break if b; } }
var early = 1;
    switch 1 { case 1: { f(); g(); } default { return; } }
    for (var i = 0; i < 2; i++) { { var d: f32; d--; } /* e */ (a)[i] = 1; f(); }
    ;
    return;
}
const after = 1;
";

#[test]
fn edits_among_reused_statements_equal_a_fresh_parse() {
    for seed in 0..300 {
        let (mut rng, mut text, mut tree) = (Rng::with_seed(seed), Text::new(BODY.into()), Tree::parse(BODY));
        let mut edits = Vec::new();
        // The edits are then taken back, since a mended error must bring out those that it hid.
        for step in 0..6 {
            let (range, inserted) = if step < 3 { random_edit(&mut rng, &text) } else { edits.pop().unwrap() };
            edits.extend((step < 3).then(|| (TextRange::at(range.start(), inserted.text_len()), text[range].into())));
            text.replace(range, &inserted);
            tree.edit(&text, range, inserted.text_len());
            assert!(tree == Tree::parse(&text), "seed {seed}: {}", &*text);
        }
    }
}

#[test]
fn a_statement_that_an_edit_beside_it_changes_is_not_reused() {
    let (opening, closing) = ("{".repeat(1023), "}".repeat(1023));
    for (text, old, new) in [
        ("fn f() { if a {} b(); c(); }", "b();", "else {}"),
        ("fn f() {\n{\nvar a = 1;\n}\nb(); c(); d(); }", "d(); }", "d();"),
        ("fn f() { a(; b(); { else {} } c(); }", "a(;", "a();"),
        (&["fn f() { a(); b(); {{{ c(); }}} d(); }", &closing].concat(), "a();", &opening),
    ] {
        let (at, edited) = (TextSize::new(text.find(old).unwrap() as u32), text.replacen(old, new, 1));
        let check = move || {
            let mut tree = Tree::parse(text);
            tree.edit(&edited, TextRange::at(at, old.text_len()), new.text_len());
            assert!(tree == Tree::parse(&edited), "{text}");
        };
        std::thread::scope(|scope| _ = shaderd_syntax::large_stack().spawn_scoped(scope, check).unwrap());
    }
}

#[test]
fn directives_that_are_typed_letter_by_letter_equal_a_fresh_parse() {
    let typed = "const a = 1;\n#   import b::{\n  c, d };\n# ifdef A\nfn f() {\n#\t else\n}\n#  endif\n";
    let mut tree = Tree::default();
    for end in 1..=typed.len() {
        tree.edit(&typed[..end], TextRange::empty(TextSize::new(end as u32 - 1)), 1.into());
        assert!(tree == Tree::parse(&typed[..end]), "{}", &typed[..end]);
    }
}

#[test]
fn an_edit_keeps_the_other_statements_of_its_function() {
    let address_of_loop = |tree: &Tree| {
        let mut nodes = tree.chunks()[0].node().descendants().filter_map(|it| it.into_node());
        std::ptr::from_ref(nodes.find(|it| it.kind() == SyntaxKind::Loop).unwrap().green())
    };
    let (old, at) = (Tree::parse(BODY), TextSize::new(BODY.find("let b").unwrap() as u32));
    let (mut tree, mut text) = (old.clone(), Text::new(BODY.into()));
    for typed in ["; ", "let (", "n"] {
        text.replace(TextRange::empty(at), typed);
        tree.edit(&text, TextRange::empty(at), typed.text_len());
        assert_eq!(address_of_loop(&tree), address_of_loop(&old), "{typed}");
    }
}

#[test]
fn a_long_text_parses_as_it_does_piece_by_piece() {
    for seed in 0..3 {
        let (mut rng, mut text, mut tree) = (Rng::with_seed(seed), String::new(), Tree::default());
        for _ in 0..100 {
            let (mut piece, end) = (Text::new(SHADER.replace("} }\n", "\n} }\n")), text.text_len());
            let (range, inserted) = random_edit(&mut rng, &piece);
            piece.replace(range, &inserted);
            // An open comment or branch would hide the rest.
            if Tree::parse(&format!("{}\nfn f() {{}}", &*piece)).chunks().last().unwrap().range().len() != 9.into() {
                continue;
            }
            text += &piece;
            tree.edit(&text, TextRange::empty(end), piece.text_len());
        }
        assert!(tree == Tree::parse(&text), "seed {seed}");
    }
}

#[test]
fn an_edit_reparses_only_what_it_touches() {
    for (before, inserted, expected) in
        [("sum = 0.0", "(", "fn total"), ("A light", "x", "\n// xA light"), ("power", "p", "struct Light")]
    {
        let mut tree = Tree::parse(SHADER);
        let at = SHADER.find(before).unwrap();
        let text = format!("{}{inserted}{}", &SHADER[..at], &SHADER[at..]);
        let reparsed = tree.edit(&text, TextRange::empty(TextSize::new(at as u32)), inserted.text_len());
        assert_eq!((reparsed.old.len(), reparsed.new.len()), (1, 1));
        assert!(tree.chunks()[reparsed.new.start].node().to_string().starts_with(expected));
    }
}

#[test]
fn positions_count_in_each_encoding_and_clamp() {
    let text = Text::new("a\r\né𝒳b\rc".into());
    for (encoding, column) in [(Encoding::Utf8, 6), (Encoding::Utf16, 3), (Encoding::Utf32, 2)] {
        assert_eq!(text.position(9.into(), encoding), Position { line: 1, column });
        assert_eq!(text.offset(Position { line: 1, column }, encoding), 9.into());
        assert_eq!(text.offset(Position { line: 0, column: 99 }, encoding), 1.into());
        assert_eq!(text.offset(Position { line: 99, column: 0 }, encoding), 12.into());
    }
    assert_eq!(text.offset(Position { line: 1, column: 2 }, Encoding::Utf16), 5.into());
}

#[test]
fn a_position_is_the_same_from_any_line() {
    let text = Text::new("a\n\nbc\r\nd\re\n\n\nfg\n".into());
    let lines = [0, 0, 1, 2, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7, 7, 7, 8];
    for (offset, line) in (0u32..).zip(lines) {
        for from in 0..12 {
            assert_eq!(text.position_from(from, offset.into(), Encoding::Utf8).line, line, "{offset} from {from}");
        }
    }
}

#[test]
fn positions_on_a_long_line_follow_edits() {
    let mut text = Text::new(format!("é\n{}", "a𝒳é".repeat(200)));
    for _ in 0..2 {
        for (offset, _) in text.char_indices().skip(2) {
            let (before, offset) = (&text[3..offset], TextSize::new(offset as u32));
            let columns = [before.len(), before.encode_utf16().count(), before.chars().count()];
            for (encoding, column) in [Encoding::Utf8, Encoding::Utf16, Encoding::Utf32].into_iter().zip(columns) {
                let position = Position { line: 1, column: column as u32 };
                assert_eq!((text.position(offset, encoding), text.offset(position, encoding)), (position, offset));
            }
        }
        text.replace(TextRange::empty(3.into()), "𝒳");
    }
}
