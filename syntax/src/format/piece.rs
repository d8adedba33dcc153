//! What the formatter lays out.

use std::ops::Range;

use rowan::TextRange;

use crate::SyntaxKind::{self, *};

pub(super) const TAB_WIDTH: u32 = 4;

/// A token, a comment or a directive, with the gap before it. A list of them starts and ends with an empty `Eof`, so
/// the index 0 also stands for "none".
#[derive(Clone)]
pub(super) struct Piece {
    pub range: TextRange,
    pub kind: SyntaxKind,
    /// The node that holds a token: `Call` for a call's own brackets and commas, and `Error` where nothing parses.
    pub parent: SyntaxKind,
    /// The declaration, statement, member or case that it starts.
    pub starts: Option<SyntaxKind>,
    pub ends_attribute: bool,
    /// How many blocks are around it.
    pub depth: u32,
    /// Whether it is a brace or the first token of a block that stays on one line.
    pub inline: bool,

    /// Where the author put it.
    pub column: u32,
    pub width: u32,
    /// Whether the columns of its line cannot be told, as after a comment of several lines.
    pub unmeasured: bool,

    /// The token before it in its branch.
    pub previous: u32,
    /// The bracket that it is inside or closes. The braces of blocks do not count.
    pub opener: u32,
    /// Of an opener.
    pub closer: u32,
    /// Whether an opener's contents have lines of their own.
    pub opened: bool,
    /// Whether an opener's contents are several.
    pub has_cells: bool,
    /// Whether a closer ends the same list in every configuration, with no directive after its last token.
    pub ends_list: bool,

    /// Whether the gap stays as it was written.
    pub frozen: bool,
    /// Whether the gap starts with a trailing comma.
    pub comma: bool,
    /// Line breaks in the gap: at most 2.
    pub breaks: u8,
    /// The level of its line.
    pub indent: u32,
    /// Whether it is a directive that stays in the first column, whatever its level.
    pub in_margin: bool,
    /// Spaces before it, unless it starts a line.
    pub spaces: u32,
    /// Spaces after the indentation, if it starts a line.
    pub offset: u32,
}

impl Piece {
    pub fn new(range: TextRange, kind: SyntaxKind, parent: SyntaxKind) -> Self {
        Self {
            range,
            kind,
            parent,
            starts: None,
            ends_attribute: false,
            depth: 0,
            inline: false,
            column: 0,
            width: 0,
            unmeasured: false,
            previous: 0,
            opener: 0,
            closer: 0,
            opened: false,
            has_cells: false,
            ends_list: false,
            frozen: false,
            comma: false,
            breaks: 0,
            indent: 0,
            in_margin: false,
            spaces: 0,
            offset: 0,
        }
    }

    pub fn is_code(&self) -> bool {
        !self.kind.is_trivia()
    }

    fn is_in_list(&self) -> bool {
        matches!(self.parent, Call | Arguments | ParameterList | TemplateList | Import)
    }

    fn is_in_brackets(&self) -> bool {
        self.is_in_list() || matches!(self.parent, Paren | Index | For)
    }

    pub fn is_opener(&self) -> bool {
        matches!(self.kind, LParen | LBracket | LBrace | TemplateStart) && self.is_in_brackets()
    }

    pub fn is_closer(&self) -> bool {
        matches!(self.kind, RParen | RBracket | RBrace | TemplateEnd) && self.is_in_brackets()
    }

    pub fn is_separator(&self) -> bool {
        matches!((self.kind, self.parent), (Semicolon, For)) || (self.kind == Comma && self.is_in_list())
    }

    /// Whether one of the things between brackets starts after it.
    pub fn precedes_cell(&self) -> bool {
        self.is_opener() || self.is_separator()
    }

    pub fn opens_block(&self) -> bool {
        self.kind == LBrace && !matches!(self.parent, Import | Error)
    }

    pub fn closes_block(&self) -> bool {
        self.kind == RBrace && !matches!(self.parent, Import | Error)
    }

    pub fn may_follow_trailing_comma(&self) -> bool {
        (self.is_closer() && self.is_in_list()) || (self.kind, self.parent) == (RBrace, MemberList)
    }

    pub fn assigns(&self) -> bool {
        self.kind == Eq || self.kind.is_compound_assignment()
    }

    pub fn end_column(&self) -> u32 {
        self.column + self.width
    }

    pub fn set_breaks(&mut self, breaks: u8) {
        if !self.frozen {
            self.breaks = breaks;
        }
    }

    /// Its width with that of its gap, if it does not start a line.
    pub fn advance(&self) -> u32 {
        u32::from(self.comma) + self.spaces + self.width
    }
}

/// The text between a piece and the one before it.
pub(super) fn gap(pieces: &[Piece], index: usize) -> TextRange {
    TextRange::new(pieces[index - 1].range.end(), pieces[index].range.start())
}

/// The first token at or after `index`.
pub(super) fn next_code(pieces: &[Piece], index: usize) -> usize {
    (index..pieces.len()).find(|&index| pieces[index].is_code()).unwrap_or(pieces.len() - 1)
}

/// The pieces on each line.
pub(super) fn lines(pieces: &[Piece]) -> Vec<Range<usize>> {
    let mut end = 1;
    let lines = pieces[1..pieces.len() - 1].chunk_by(|_, next| next.breaks == 0);
    let range = |line: &[Piece]| {
        end += line.len();
        end - line.len()..end
    };
    lines.map(range).collect()
}

/// A line without the comments at its end.
pub(super) fn without_comments(pieces: &[Piece], line: Range<usize>) -> Range<usize> {
    line.start..line.clone().rfind(|&index| pieces[index].is_code()).map_or(line.start, |last| last + 1)
}

pub(super) fn is_line_break(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
