//! Every feature, asked everywhere in half-typed code.

use std::fmt::Debug;

use shaderd_analysis::{Analysis, Options, Workspace};
use shaderd_ide::*;
use shaderd_syntax::{TextRange, TextSize};

use crate::fixture::everything;

const SHADER: &str = "enable f16; diagnostic(off, derivative_uniformity);
/** Größe 😀 */ const N = 1u << 2u; @id(1) override gain = 0.5; alias Color = vec4<f32>;\r
struct Io { @builtin(position) p: vec4f, @location(N) @interpolate(flat, first) é: u32, } // Out.
@group(0) @binding(0) var<storage, read_write> data: array<atomic<u32>, N * 2>; const_assert N > 1;
fn tint(p: ptr<function, Io>, k: f32) -> Color { (*p).p.x *= k; return Color(1, 0.5, 0, 1); }
@fragment fn main(io: Io) -> @location(0) vec4f {
#ifdef COPY
    var copy = io;
#else
    var copy = Io(vec4(1), N);
#endif
    for (var i = 0u; i < N; i++) { if i == 1 { continue; } else { atomicAdd(&data[i], bitcast<u32>(gain)); } }
    switch io.é { case 0, N: { discard; } default {} }
    loop { let f = modf(gain).fract; continuing { break if f > 0; } }
    return mix(tint(&copy, -gain), vec4(vec3(0.5), 1), 0.5);
}";

/// Returns the ranges in the answers.
fn ask_at(analysis: Analysis, offset: TextSize) -> Vec<TextRange> {
    let (modules, mut ranges) = (&[analysis], selection::selections(analysis, offset));
    assert!(ranges.windows(2).all(|pair| pair[1].contains_range(pair[0])));
    if let Some(found) = completion::completions(analysis, offset, true) {
        ranges.push(found.typed);
        for item in found.items.iter().take(2) {
            item.detail(analysis);
            item.documentation(analysis).map(|documentation| documentation.markdown());
        }
    }
    ranges.extend(hover::hover(analysis, offset).map(|hover| hover.range));
    for link in [definition::definition, definition::type_definition].iter().filter_map(|find| find(analysis, offset)) {
        assert!(link.to.whole.range.contains_range(link.to.name.range));
        ranges.extend([link.from, link.to.whole.range]);
    }
    ranges.extend(references::highlights(analysis, offset).into_iter().flatten().map(|(range, _)| range));
    ranges.extend(rename::rename(analysis, offset, "k", modules).into_iter().flatten().map(|place| place.range));
    let calls = [calls::incoming(analysis, offset, modules), calls::outgoing(analysis, offset)];
    ranges.extend(calls.into_iter().flatten().flatten().flat_map(|calls| calls.sites));
    for signature in signature::signature_help(analysis, offset).into_iter().flat_map(|help| help.signatures) {
        assert!(signature.parameters.into_iter().all(|range| signature.label.get(range).is_some()));
    }
    ranges
}

fn ask_about_all(analysis: Analysis) -> Vec<TextRange> {
    let all = everything(analysis);
    let mut ranges: Vec<_> = tokens::tokens(analysis, all).iter().map(|token| token.range).collect();
    assert!(ranges.windows(2).all(|pair| pair[0].end() <= pair[1].start()));
    assert!(ranges.iter().all(|&range| analysis.text()[range].starts_with(|it: char| it.is_alphabetic() || it == '_')));
    ranges.extend(hints::hints(analysis, all, crate::hints::ALL).iter().map(|hint| TextRange::empty(hint.offset)));
    ranges.extend(folding::folds(analysis).iter().map(|fold| fold.range));
    ranges.extend(outline::outline(analysis).iter().map(|entry| entry.declared.whole.range));
    for (range, _) in colors::colors(analysis) {
        assert!(colors::recolored(analysis, range, [0.1; 4]).is_some());
        ranges.push(range);
    }
    ranges
}

fn check(text: &str, offsets: impl Iterator<Item = usize>) {
    let mut workspace = Workspace::default();
    let source = workspace.add(text.into(), Options::default());
    let analysis = workspace.analyze(source);
    let offsets = offsets.filter(|&offset| text.is_char_boundary(offset));
    let ranges = offsets.flat_map(|offset| ask_at(analysis, TextSize::new(offset as u32)));
    for range in ranges.chain(ask_about_all(analysis)) {
        assert!(text.get(range.start().into()..range.end().into()).is_some(), "{range:?} in {text}");
    }
}

#[test]
fn at_the_end_of_every_prefix() {
    assert_eq!(crate::fixture::at(SHADER, |analysis, _| analysis.diagnostics()), []);
    for end in (0..=SHADER.len()).filter(|&end| SHADER.is_char_boundary(end)) {
        check(&SHADER[..end], [end].into_iter());
    }
}

#[test]
fn at_every_offset_of_prefixes_with_pieces_missing() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..8 {
        let mut text =
            SHADER[..SHADER.floor_char_boundary(random.usize(SHADER.len() / 2..SHADER.len() + 200))].to_owned();
        for _ in 0..random.usize(..8) {
            let start = text.floor_char_boundary(random.usize(..text.len()));
            text.replace_range(start..text.floor_char_boundary(start + random.usize(..12)), "");
        }
        check(&text, 0..=text.len());
    }
}

/// The answers that are made of what each declaration remembers.
fn remembered(analysis: Analysis) -> impl PartialEq + Debug + use<> {
    let tokens = tokens::tokens(analysis, everything(analysis));
    let highlights: Vec<_> = tokens.iter().map(|it| references::highlights(analysis, it.range.start())).collect();
    let entries = outline::outline(analysis).into_iter();
    let entries: Vec<_> = entries.map(|it| (it.name, it.detail, it.declared.whole.range, it.children.len())).collect();
    (tokens, highlights, entries, folding::folds(analysis), colors::colors(analysis))
}

#[test]
fn answers_after_edits_equal_those_of_a_fresh_start() {
    const PIECES: [&str; 8] = ["", " ", "\n", "N", "}", "/*\n*/", "const k = 1;", "var<private> f: f32;"];
    let (mut random, mut workspace) = (fastrand::Rng::with_seed(2), Workspace::default());
    let source = workspace.add(String::new(), Options::default());
    for round in 0..120 {
        let mut text = if round % 4 == 0 { SHADER.to_owned() } else { workspace.text(source).to_string() };
        let start = text.floor_char_boundary(random.usize(..text.len()));
        text.replace_range(start..text.floor_char_boundary(start + random.usize(..4)), random.choice(PIECES).unwrap());
        workspace.set_text(source, text.clone());
        let fresh = crate::fixture::at(&text, |analysis, _| remembered(analysis));
        assert_eq!(remembered(workspace.analyze(source)), fresh, "{text}");
    }
}

#[test]
fn an_edit_in_a_body_leaves_what_the_other_declarations_remember() {
    let (log, queries) = std::sync::mpsc::channel();
    let mut workspace = Workspace::observed(move |query| log.send(query).unwrap());
    let source = workspace.add(SHADER.into(), Options::default());
    // The first keystroke in a body also runs the queries of its callers.
    for value in ["k", "k * k", "k * k * k"] {
        queries.try_iter().for_each(drop);
        workspace.set_text(source, SHADER.replace("*= k;", &format!("*= {value};")));
        remembered(workspace.analyze(source));
    }
    let queries: Vec<_> = queries.try_iter().collect();
    for name in ["tokens_in", "folds_in", "names_in", "has_literals", "entry_of"] {
        assert_eq!(queries.iter().filter(|query| query.starts_with(name)).count(), 1, "{name} in {queries:?}");
    }
}
