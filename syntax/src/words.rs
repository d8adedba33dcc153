//! The words that WGSL keeps for itself, and the search for a word that was misspelt.

/// Whether `word` is set aside for future versions of WGSL.
#[rustfmt::skip]
pub fn is_reserved(word: &str) -> bool {
    matches!(word,
        | "NULL" | "Self" | "abstract" | "active" | "alignas" | "alignof" | "as" | "asm" | "asm_fragment" | "async"
        | "attribute" | "auto" | "await" | "become" | "cast" | "catch" | "class" | "co_await" | "co_return"
        | "co_yield" | "coherent" | "column_major" | "common" | "compile" | "compile_fragment" | "concept"
        | "const_cast" | "consteval" | "constexpr" | "constinit" | "crate" | "debugger" | "decltype" | "delete"
        | "demote" | "demote_to_helper" | "do" | "dynamic_cast" | "enum" | "explicit" | "export" | "extends"
        | "extern" | "external" | "fallthrough" | "filter" | "final" | "finally" | "friend" | "from" | "fxgroup"
        | "get" | "goto" | "groupshared" | "highp" | "impl" | "implements" | "import" | "inline" | "instanceof"
        | "interface" | "layout" | "lowp" | "macro" | "macro_rules" | "match" | "mediump" | "meta" | "mod" | "module"
        | "move" | "mut" | "mutable" | "namespace" | "new" | "nil" | "noexcept" | "noinline" | "nointerpolation"
        | "non_coherent" | "noncoherent" | "noperspective" | "null" | "nullptr" | "of" | "operator" | "package"
        | "packoffset" | "partition" | "pass" | "patch" | "pixelfragment" | "precise" | "precision" | "premerge"
        | "priv" | "protected" | "pub" | "public" | "readonly" | "ref" | "regardless" | "register"
        | "reinterpret_cast" | "require" | "resource" | "restrict" | "self" | "set" | "shared" | "sizeof" | "smooth"
        | "snorm" | "static" | "static_assert" | "static_cast" | "std" | "subroutine" | "super" | "target"
        | "template" | "this" | "thread_local" | "throw" | "trait" | "try" | "type" | "typedef" | "typeid"
        | "typename" | "typeof" | "union" | "unless" | "unorm" | "unsafe" | "unsized" | "use" | "using" | "varying"
        | "virtual" | "volatile" | "wgsl" | "where" | "with" | "writeonly" | "yield"
    )
}

/// The candidate that `word` is most likely a slip for, if any is close.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 100;
    let tolerance = word.chars().count().min(9) / 3;
    let distance = |candidate: &str| match candidate.eq_ignore_ascii_case(word) {
        true => 0,
        false => strsim::osa_distance(word, candidate),
    };
    // A slip adds or drops at most two letters, and that is far quicker to rule out.
    let letters = |text: &str| text.bytes().fold(0u32, |seen, byte| seen | 1 << (byte % 32));
    let own_letters = letters(word);
    candidates
        .into_iter()
        .filter(|&candidate| candidate != word && candidate.len() <= LONGEST)
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= tolerance)
        .filter(|candidate| (letters(candidate) ^ own_letters).count_ones() as usize <= 2 * tolerance)
        .map(|candidate| (distance(candidate), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}

/// The WGSL spelling of a type from GLSL or HLSL.
pub fn foreign_type(word: &str) -> Option<String> {
    let (stem, size) = word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(word.len()));
    let scalar = match stem {
        "float" | "double" | "vec" | "dvec" | "mat" => "f32",
        "half" => "f16",
        "int" | "ivec" => "i32",
        "uint" | "uvec" => "u32",
        "bool" | "bvec" => "bool",
        "sampler" | "Texture" if size == "2D" => return Some("texture_2d<f32>".into()),
        "SamplerState" => return Some("sampler".into()),
        _ => return None,
    };
    let suffix = match scalar {
        "bool" => "<bool>",
        "f16" => "h",
        _ => &scalar[..1],
    };
    match size.as_bytes() {
        [] if !stem.ends_with("vec") && stem != "mat" => Some(scalar.into()),
        [b'2'..=b'4'] | [b'2'..=b'4', b'f'] if stem == "mat" => Some(format!("mat{0}x{0}f", &size[..1])),
        [b'2'..=b'4'] => Some(format!("vec{size}{suffix}")),
        [b'2'..=b'4', b'x', b'2'..=b'4'] if scalar.starts_with('f') => Some(format!("mat{size}{suffix}")),
        _ => None,
    }
}
