//! The kinds of tokens and nodes, with the patterns that lex the tokens.

use logos::{Lexer, Logos};

macro_rules! kinds {
    ($($(#[$meta:meta])* $kind:ident,)*) => {
        #[derive(Logos, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u16)]
        pub enum SyntaxKind {
            $($(#[$meta])* $kind,)*
        }

        const ALL: &[SyntaxKind] = &[$(SyntaxKind::$kind,)*];
    };
}

kinds! {
    // Tokens that have one spelling.
    #[token("&")] Amp,
    #[token("&&")] AmpAmp,
    #[token("->")] Arrow,
    #[token("@")] At,
    #[token("!")] Bang,
    #[token("!=")] BangEq,
    #[token("^")] Caret,
    #[token(":")] Colon,
    #[token("::")] ColonColon,
    #[token(",")] Comma,
    #[token(".")] Dot,
    #[token("=")] Eq,
    #[token("==")] EqEq,
    #[token(">")] Greater,
    #[token(">=")] GreaterEq,
    #[token("{")] LBrace,
    #[token("[")] LBracket,
    #[token("(")] LParen,
    #[token("<")] Less,
    #[token("<=")] LessEq,
    #[token("-")] Minus,
    #[token("--")] MinusMinus,
    #[token("%")] Percent,
    #[token("|")] Pipe,
    #[token("||")] PipePipe,
    #[token("+")] Plus,
    #[token("++")] PlusPlus,
    #[token("?")] Question,
    #[token("}")] RBrace,
    #[token("]")] RBracket,
    #[token(")")] RParen,
    #[token(";")] Semicolon,
    #[token("<<")] Shl,
    #[token(">>")] Shr,
    #[token("/")] Slash,
    #[token("*")] Star,
    #[token("~")] Tilde,
    #[token("_", priority = 3)] Underscore,
    /// A `<` that opens a template list.
    TemplateStart,
    /// A `>` that closes a template list.
    TemplateEnd,

    #[token("&=")] AmpEq,
    #[token("^=")] CaretEq,
    #[token("-=")] MinusEq,
    #[token("%=")] PercentEq,
    #[token("|=")] PipeEq,
    #[token("+=")] PlusEq,
    #[token("<<=")] ShlEq,
    #[token(">>=")] ShrEq,
    #[token("/=")] SlashEq,
    #[token("*=")] StarEq,

    #[token("alias")] AliasKw,
    #[token("break")] BreakKw,
    #[token("case")] CaseKw,
    #[token("const")] ConstKw,
    #[token("const_assert")] ConstAssertKw,
    #[token("continue")] ContinueKw,
    #[token("continuing")] ContinuingKw,
    #[token("default")] DefaultKw,
    #[token("diagnostic")] DiagnosticKw,
    #[token("discard")] DiscardKw,
    #[token("else")] ElseKw,
    #[token("enable")] EnableKw,
    #[token("fn")] FnKw,
    #[token("for")] ForKw,
    #[token("if")] IfKw,
    #[token("let")] LetKw,
    #[token("loop")] LoopKw,
    #[token("override")] OverrideKw,
    #[token("requires")] RequiresKw,
    #[token("return")] ReturnKw,
    #[token("struct")] StructKw,
    #[token("switch")] SwitchKw,
    #[token("var")] VarKw,
    #[token("while")] WhileKw,
    #[token("false")] FalseKw,
    #[token("true")] TrueKw,

    // Tokens that have many spellings.
    #[regex(r"[_\p{XID_Start}]\p{XID_Continue}*")] Ident,
    /// Takes in any letters that follow, so that a wrong suffix is one mistake.
    #[regex(r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-][0-9]+)?[0-9a-zA-Z_]*", priority = 3)]
    #[regex(r"0[xX][0-9a-fA-F]*(\.[0-9a-fA-F]*)?([pP][+-][0-9]+)?[0-9a-zA-Z_]*", priority = 9)]
    Number,
    /// Only the format of wgpu's `debugPrintf` can be one. If it is not closed, it ends with its line.
    #[regex(r#""([^"\\\r\n]|\\[^\r\n])*["\\]?"#, allow_greedy = true)] Quoted,
    /// A character that WGSL has no use for.
    Unknown,
    #[regex(r"[ \t-\r\u{85}\u{200E}\u{200F}\u{2028}\u{2029}]+")] Whitespace,
    #[regex(r"//[^\n-\r\u{85}\u{2028}\u{2029}]*", allow_greedy = true)] LineComment,
    #[token("/*", block_comment)] BlockComment,
    /// A line such as `#ifdef A`.
    Directive,
    /// A conditional branch that the tree does not look into.
    Inactive,
    #[token("\u{FEFF}")] ByteOrderMark,
    /// What the parser sees past the last token. It is never in a tree.
    Eof,

    // Nodes.
    /// What stands for the parent of a chunk. It is never in a tree.
    Root,
    /// The blank space and comments between two declarations.
    Gap,
    /// Tokens that the parser could make nothing of.
    Error,
    Enable,
    Requires,
    DiagnosticDirective,
    Function,
    FunctionHeader,
    ParameterList,
    Parameter,
    ReturnType,
    Struct,
    MemberList,
    Member,
    Alias,
    /// A `var`, `let`, `const` or `override`, at any scope.
    Binding,
    ConstAssert,
    Import,
    /// `@!name;`
    ModuleAttribute,
    /// The `@if(A) {` around several declarations.
    GroupStart,
    /// A `}` outside any declaration.
    GroupEnd,
    /// `public`, `private`, `virtual`, or the `override` before `fn`.
    Modifier,
    /// A lone `;`.
    Empty,
    Attribute,
    Name,
    TypeAnnotation,
    Initializer,
    Arguments,
    TemplateList,

    Block,
    Assignment,
    Increment,
    ExprStatement,
    If,
    Switch,
    SwitchBody,
    Case,
    Loop,
    Continuing,
    For,
    ForInit,
    ForUpdate,
    While,
    Break,
    BreakIf,
    Continue,
    Return,
    Discard,

    Path,
    Literal,
    Paren,
    Unary,
    Binary,
    Call,
    Index,
    Field,
    /// An expression that is absent or malformed.
    Missing,
}

impl SyntaxKind {
    pub fn is_trivia(self) -> bool {
        (Self::Whitespace..=Self::ByteOrderMark).contains(&self)
    }

    pub fn is_comment(self) -> bool {
        matches!(self, Self::LineComment | Self::BlockComment)
    }

    pub fn is_keyword(self) -> bool {
        (Self::AliasKw..=Self::TrueKw).contains(&self)
    }

    pub fn is_compound_assignment(self) -> bool {
        (Self::AmpEq..=Self::StarEq).contains(&self)
    }

    pub fn is_expression(self) -> bool {
        self >= Self::Path
    }

    pub(crate) fn has_one_spelling(self) -> bool {
        self < Self::Ident
    }
}

impl From<rowan::SyntaxKind> for SyntaxKind {
    fn from(raw: rowan::SyntaxKind) -> Self {
        ALL[usize::from(raw.0)]
    }
}

impl From<SyntaxKind> for rowan::SyntaxKind {
    fn from(kind: SyntaxKind) -> Self {
        Self(kind as u16)
    }
}

fn block_comment(lexer: &mut Lexer<'_, SyntaxKind>) {
    let rest = lexer.remainder();
    lexer.bump(block_comment_length(rest).unwrap_or(rest.len()));
}

/// How much of `rest`, the text after a `/*`, belongs to the comment. `None` if it is never closed.
pub(crate) fn block_comment_length(rest: &str) -> Option<usize> {
    let bytes = rest.as_bytes();
    let (mut at, mut depth) = (0, 1);
    while depth > 0 {
        at += memchr::memchr2(b'/', b'*', &bytes[at..])?;
        match bytes.get(at..at + 2)? {
            b"/*" => (at, depth) = (at + 2, depth + 1),
            b"*/" => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    Some(at)
}
