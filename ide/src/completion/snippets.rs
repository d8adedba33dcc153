//! Templates for whole statements and declarations. Editors turn their tabs into the file's own indentation.

use shaderd_analysis::check::Signature;
use shaderd_analysis::{Analysis, Item, ItemKind};

/// Labels and bodies.
type Snippets = &'static [(&'static str, &'static str)];

pub(super) const STATEMENTS: Snippets = &[
    ("for loop", "for (var ${1:i} = 0u; $1 < ${2:count}; $1++) {\n\t$0\n}"),
    ("while loop", "while ${1:condition} {\n\t$0\n}"),
    ("loop with continuing", "loop {\n\t$0\n\tcontinuing {\n\t\tbreak if ${1:condition};\n\t}\n}"),
    ("if else", "if ${1:condition} {\n\t$2\n} else {\n\t$0\n}"),
    ("switch with default", "switch ${1:selector} {\n\tcase ${2:0}: {\n\t\t$0\n\t}\n\tdefault: {}\n}"),
];

pub(super) const DECLARATIONS: Snippets = &[
    ("fn declaration", "fn ${1:name}($2) {\n\t$0\n}"),
    ("struct declaration", "struct ${1:Name} {\n\t${2:member}: ${3:f32},$0\n}"),
];

pub(super) const ENTRY_POINTS: Snippets = &[
    (
        "compute entry point",
        "@compute @workgroup_size(${1:64})\nfn ${2:cs_main}(@builtin(global_invocation_id) id: vec3u) {\n\t$0\n}",
    ),
    (
        "vertex entry point",
        "@vertex\nfn ${1:vs_main}(@location(0) position: vec3f) -> @builtin(position) vec4f {\n\treturn ${0:vec4f(position, 1.0)};\n}",
    ),
    (
        "fragment entry point",
        "@fragment\nfn ${1:fs_main}(@builtin(position) position: vec4f) -> @location(0) vec4f {\n\treturn ${0:vec4f(1.0)};\n}",
    ),
];

/// What follows the `@group` and `@binding`, which take the first two tab stops.
pub(super) const RESOURCES: Snippets = &[
    ("uniform binding", "var<uniform> ${3:name}: ${4:vec4f};"),
    ("storage binding", "var<storage, ${3:read_write}> ${4:name}: ${5:array<f32>};"),
    ("texture binding", "var ${3:name}: ${4:texture_2d<f32>};"),
    ("sampler binding", "var ${3:name}: sampler;"),
];

/// The group of the last resource up to the item `after`, and the binding past all those in that group.
pub(super) fn free_slot(analysis: Analysis, after: Option<Item>) -> (u32, u32) {
    let slot = |&item: &Item| match analysis.label(item).kind {
        ItemKind::Variable if let Signature::Variable(variable) = analysis.head(item).1.signature => variable.slot,
        _ => None,
    };
    let items: Vec<_> = analysis.items().collect();
    let named: Vec<_> = analysis.names().iter().filter_map(|name| analysis.resolve(name).item()).collect();
    let before = &items[..items.iter().position(|&item| Some(item) == after).map_or(0, |index| index + 1)];
    let group = before.iter().rev().find_map(slot).map_or(0, |(group, _)| group);
    let taken = items.iter().chain(&named).filter_map(slot).filter(|slot| slot.0 == group);
    (group, taken.map(|(_, binding)| binding.saturating_add(1)).max().unwrap_or(0))
}

/// What a snippet inserts if no placeholder is changed.
pub(super) fn preview(snippet: &str) -> String {
    let mut parts = snippet.split('$');
    let (mut text, mut defaults) = (parts.next().unwrap_or_default().to_owned(), [""; 10]);
    for part in parts {
        let (stop, rest) = part.strip_prefix('{').and_then(|it| it.split_once('}')).unwrap_or_else(|| part.split_at(1));
        let default = &mut defaults[usize::from(stop.as_bytes()[0] - b'0')];
        *default = stop.get(2..).unwrap_or(default);
        text.extend([*default, rest]);
    }
    text.replace('\t', "    ")
}
