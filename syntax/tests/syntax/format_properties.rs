//! However a shader is laid out, formatting is idempotent and changes only blank space and trailing commas.

use fastrand::Rng;
use shaderd_syntax::format::{Indent, Options};
use shaderd_syntax::{SyntaxKind, Tree};

use crate::format::formatted;

/// Its tokens are apart. `¶` starts and ends a directive, in which `·` is a space.
const SHADER: &str = "import a :: { b , c :: { d as e , } } ; enable f16 , subgroups ;
struct Light { @ size ( 16 ) power : f32 , ¶#ifdef·A¶ tint : vec3 < f32 > , ¶#else¶ hue : f32 , ¶#endif¶ last : u32 } ;
@ group ( 0 ) @ binding ( 0 , ) var < storage , read > lights : array < array < Light , 4 > > ;
const M = mat2x2 ( 1.0 , - 20.0 , 300.0 , 4.0 ) ; const N = array ( 1 , 2 , 3 , 4 , 5 , 6 , 7 , 8 , 9 , 10 , ) ;
@ if ( B ) { alias Δ = u32 ; } @ else { alias Δ = i32 ; }
¶#ifdef·A¶ fn total ( scale : f32 , ¶#else¶ fn total ( ¶#endif¶ bias : f32 ) -> @ location ( 0 ) f32 {
  var sum = - - scale * ( bias + lights [ first_index + 1 ] [ 0 ] . power ) / * pointer - 1 ;
  let picked = ¶#if·N·>·2¶ rough ( 1 , ¶#else¶ ( ¶#endif¶ vec2 ( sum , #{N}u ) . x ) ;
  for ( var i = 0 ; i < count && count > limit ; i ++ ) { if i >> 1 > 1 { sum += 1 ; } else if ! done { continue ; } else { } }
  p [ 0 ] = vec2 ( 1 , - 1 ) ; p [ 1 ] = vec2 ( - 1 , 1 ) ; ;
  switch n { case 1 , 2 , default : { return mix ( first_value , select ( a , b , c ) , 0.5 ) ; } }
  loop { @ if ( C ) _ = & x ; continuing { break if a < b ; } }
}";

const GAPS: [&str; 14] = [
    "\n",
    "\n",
    "\n  ",
    "\r\n\t",
    "\n\n\n",
    "  ",
    "   ",
    "\t",
    " /* b */ ",
    " // c \n",
    "\n// d\n",
    " /* e\n*/",
    "\n/*f*/ ",
    "  // g\n",
];

fn laid_out(rng: &mut Rng) -> String {
    let rarity = rng.u8(1..30);
    let switches = rng.u8(..8) == 0;
    let mut text = String::new();
    for token in SHADER.split_whitespace() {
        text += &token.replace('¶', "\n").replace('·', " ");
        text += match rng.u8(..rarity) {
            // After `@`, the parser takes a keyword on a new line for the next declaration.
            _ if token == "@" => "",
            0 if switches && rng.u8(..10) == 0 => {
                rng.choice([" // fmt: off\n", " /* fmt: on */ ", "\n// fmt: on\n"]).unwrap()
            }
            0 => rng.choice(GAPS).unwrap(),
            _ if matches!(token, ";" | "{" | "}") && rng.u8(..4) > 0 => "\n",
            _ if matches!(token, "(" | "," | ")") && rng.bool() => "",
            _ => " ",
        };
    }
    text
}

/// The tokens and comments of one choice of branches, without trailing commas.
fn tokens(text: &str) -> Vec<(SyntaxKind, String)> {
    let tree = Tree::parse(text);
    let tokens = tree.chunks().iter().flat_map(|chunk| chunk.node().descendants()).filter_map(|it| it.into_token());
    let mut kept: Vec<(SyntaxKind, String)> = Vec::new();
    for token in tokens.filter(|token| !matches!(token.kind(), SyntaxKind::Whitespace | SyntaxKind::Inactive)) {
        let last = kept.iter().rposition(|(kind, _)| !kind.is_comment());
        if let (")" | "}" | ">", Some(comma)) = (token.text(), last.filter(|&last| kept[last].1 == ",")) {
            kept.remove(comma);
        }
        kept.push((token.kind(), token.text().trim_end().into()));
    }
    assert!(tree.chunks().iter().all(|chunk| chunk.errors.is_empty()), "{text}");
    kept
}

/// Makes the `#else` branches the ones that are parsed.
fn other_branches(text: &str) -> String {
    let mut is_first = false;
    let lines = text.split_inclusive('\n').filter(|line| {
        let directive = Some(line.trim_start()).filter(|line| line.starts_with("#if") || line.starts_with("#e"));
        is_first = directive.map_or(is_first, |directive| directive.starts_with("#if"));
        directive.is_none() && !is_first
    });
    lines.collect()
}

#[test]
fn formatting_is_idempotent_and_keeps_tokens_and_comments() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let text = laid_out(&mut rng);
        let indent = rng.choice([Indent::Tab, Indent::Spaces(2), Indent::Spaces(4)]).unwrap();
        let result = formatted(&text, Options { indent, line_width: rng.u32(20..120) });
        assert_eq!(tokens(&result), tokens(&text), "seed {seed}");
        assert_eq!(tokens(&other_branches(&result)), tokens(&other_branches(&text)), "seed {seed}");
    }
}

/// A long text is cut only at single blank lines, and the style makes one of two.
#[test]
fn sections_are_laid_out_as_the_whole_text_is() {
    for seed in 0..10 {
        let mut rng = Rng::with_seed(seed);
        let shaders = std::iter::repeat_with(|| laid_out(&mut rng)).filter(|it| !it.contains("fmt:"));
        let shaders: Vec<_> =
            shaders.take(8).map(|it| it[it.find("import").unwrap()..=it.rfind('}').unwrap()].to_owned()).collect();
        let [cut, whole] = ["\n\n", "\n\n\n"].map(|gap| formatted(&shaders.join(gap), Options::default()));
        assert_eq!(cut, whole, "seed {seed}");
    }
}
