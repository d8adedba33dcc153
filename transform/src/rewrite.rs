//! Edits a source of a workspace at the cost of the declarations that change, in a way that can be undone.

use shaderd_analysis::{Source, Workspace};
use shaderd_syntax::{Edit, TextRange, TextSize};

use crate::splice::fix;

/// Each costs a pass over the list of declarations, so edits that lie close together are made as one.
const MAX_BATCHES: u32 = 256;

/// Returns what undoes it.
pub fn rewrite(workspace: &mut Workspace, source: Source, edits: &[Edit]) -> Vec<Edit> {
    let analysis = workspace.unprepared(source);
    let (text, tree, mut undo) = (analysis.text(), analysis.tree(), Vec::new());
    let (mut removed, mut added) = (TextSize::default(), TextSize::default());
    for edit in edits {
        let start = edit.range.start() - removed + added;
        undo.push(Edit::replace(TextRange::at(start, TextSize::of(&edit.text)), &text[edit.range]));
        (removed, added) = (removed + edit.range.len(), added + TextSize::of(&edit.text));
    }
    let is_near = |before: &Edit, after: &Edit| {
        let gap = TextRange::new(before.range.end(), after.range.start());
        u32::from(gap.len()) <= text.len() as u32 / MAX_BATCHES || tree.chunks_touching(gap).len() == 1
    };
    let batch = |near: &[Edit]| {
        let range = near[0].range.cover(near[near.len() - 1].range);
        Edit::replace(range, edited(text, range, near.iter().cloned()))
    };
    let batches: Vec<Edit> = edits.chunk_by(is_near).map(batch).collect();
    batches.iter().rev().for_each(|batch| workspace.edit(source, batch.range, &batch.text));
    undo
}

/// The text of a range, with some edits inside it.
pub fn edited(text: &str, range: TextRange, edits: impl IntoIterator<Item = Edit>) -> String {
    let within = edits.into_iter().map(|edit| Edit::replace(edit.range - range.start(), edit.text));
    fix("", within).apply(&text[range])
}

/// Where a range of the edited text was before `edits`. One that reaches into new text covers all that this replaced.
pub fn origin(edits: &[Edit], undo: &[Edit], range: TextRange) -> TextRange {
    let place = |offset: TextSize| match undo.partition_point(|it| it.range.start() <= offset).checked_sub(1) {
        None => TextRange::empty(offset),
        Some(index) if offset < undo[index].range.end() => edits[index].range,
        Some(index) => TextRange::empty(edits[index].range.end() + (offset - undo[index].range.end())),
    };
    place(range.start()).cover(place(range.end()))
}
