//! A host's string as WGSL of the same length, so that an offset in one is an offset in the other.

use std::ops::Range;

use crate::HostFile;
use crate::tokens::{Kind, length_of};
use crate::wgsl::{holes, is_name_part};

pub(crate) struct Literal {
    pub text: String,
    pub holes: Vec<Hole>,
}

pub(crate) struct Hole {
    /// In the literal's text.
    pub range: Range<usize>,
    pub filler: Filler,
}

pub(crate) enum Filler {
    /// The first token of an expression.
    Expression(usize),
    /// A variable that `format!` captures.
    Name(String),
    Unknown,
}

pub(crate) fn is_format_macro(name: &str) -> bool {
    matches!(name, "format" | "formatcp" | "formatdoc" | "write" | "writeln")
}

impl Literal {
    pub fn new(file: &HostFile, quote: usize) -> Self {
        let (contents, call) = (file.contents(quote), file.parent(quote));
        let written = &file.text[contents.clone()];
        let has_escapes = matches!(file.at(quote), "`" | "'" | "\"") && file.before(quote, 1) != "raw";
        let is_format = file.before(call, 1) == "!"
            && is_format_macro(file.before(call, 2))
            && file.items(call).take(2).find(|&item| file.kind(item) == Kind::Quote) == Some(quote);
        let mut arguments = is_format.then(|| Arguments::new(file, quote));
        let mut templated = file.siblings(quote + 1).peekable();
        let mut literal = Self { text: String::with_capacity(written.len()), holes: Vec::new() };
        while literal.text.len() < written.len() {
            let (at, rest) = (literal.text.len(), &written[literal.text.len()..]);
            if let Some(open) = templated.next_if(|&open| file.range(open).start <= contents.start + at) {
                literal.hole(file.range(file.partner(open)).end - contents.start - at, Filler::Expression(open + 1));
                continue;
            }
            match (rest.as_bytes(), &mut arguments) {
                ([b'\\', _, ..], _) if has_escapes => literal.escape(rest, file.is_rust()),
                ([b'{', b'{', ..], Some(_)) => literal.text += "{ ",
                ([b'}', b'}', ..], Some(_)) => literal.text += " }",
                ([b'{', ..], Some(arguments)) if let Some(inside) = format_hole(rest) => {
                    literal.hole(inside.len() + 2, arguments.filler(inside));
                }
                _ => {
                    let first = rest.ceil_char_boundary(1);
                    literal.text +=
                        &rest[..first + length_of(&rest[first..], |it| !matches!(it, '\\' | '$' | '{' | '}'))];
                }
            }
        }
        literal
    }

    fn hole(&mut self, length: usize, filler: Filler) {
        self.holes.push(Hole { range: self.text.len()..self.text.len() + length, filler });
        self.text += &holes(length);
    }

    /// Blank space makes up the length. Where that would split a word, the escape is a hole.
    fn escape(&mut self, rest: &str, is_rust: bool) {
        let (mut length, character) = escape(rest);
        if is_rust && character.is_none() {
            length += length_of(&rest[length..], |it| it.is_ascii_whitespace());
        }
        let splits = self.text.ends_with(is_name_part) && rest[length..].starts_with(is_name_part);
        match character {
            Some(character) if !is_name_part(character) => {
                self.text += &" ".repeat(length - character.len_utf8());
                self.text.push(character);
            }
            None if !splits => self.text += &" ".repeat(length),
            _ => self.text += &holes(length),
        }
    }
}

/// The length of the escape that the text starts with, and its character unless it only joins two lines.
fn escape(text: &str) -> (usize, Option<char>) {
    let hexadecimal = |start: usize, most: usize, closing: &str| {
        let digits = text[start..].bytes().take(most).take_while(u8::is_ascii_hexdigit).count();
        let character = u32::from_str_radix(&text[start..start + digits], 16).ok().and_then(char::from_u32);
        let closing = if text[start + digits..].starts_with(closing) { closing.len() } else { 0 };
        (start + digits + closing, Some(character.unwrap_or('?')))
    };
    match text.as_bytes()[1..] {
        [b'\r', b'\n', ..] => (3, None),
        [b'\n' | b'\r', ..] => (2, None),
        [b'n' | b'r' | b'f' | b'v', ..] => (2, Some('\n')),
        [b't', ..] => (2, Some('\t')),
        [b'x', ..] => hexadecimal(2, 2, ""),
        [b'u', b'{', ..] => hexadecimal(3, 6, "}"),
        [b'u', ..] => hexadecimal(2, 4, ""),
        _ => (text.ceil_char_boundary(2), text[1..].chars().next()),
    }
}

/// What is between the braces of `{}`, `{0}` or `{name:.3}`.
fn format_hole(text: &str) -> Option<&str> {
    let end = 1 + text[1..].find(['{', '}', '\n', ';'])?;
    text[end..].starts_with('}').then(|| &text[1..end])
}

/// Those of `format!`, after its string.
struct Arguments<'a> {
    file: &'a HostFile,
    items: Vec<usize>,
    taken: usize,
}

impl<'a> Arguments<'a> {
    fn new(file: &'a HostFile, quote: usize) -> Self {
        Self { file, items: file.items(file.parent(quote)).filter(|&item| item > quote).take(256).collect(), taken: 0 }
    }

    fn filler(&mut self, inside: &str) -> Filler {
        let (name, style) = inside.split_once(':').unwrap_or((inside, ""));
        let is_named = |&item: &usize| self.file.at(item + 1) == "=";
        let item = match name.parse().ok().or(name.is_empty().then_some(self.taken)) {
            Some(index) => self.items.get(index).copied(),
            None => self.items.iter().copied().filter(is_named).find(|&item| self.file.at(item) == name),
        };
        self.taken += usize::from(name.is_empty());
        match item {
            _ if !style.is_empty() => Filler::Unknown,
            Some(item) => Filler::Expression(if self.file.at(item + 1) == "=" { item + 2 } else { item }),
            None => Filler::Name(name.to_owned()),
        }
    }
}

/// The one text that the string or regular expression at a token matches.
pub(crate) fn pattern(file: &HostFile, token: usize) -> Option<String> {
    if let Some(string) = file.string(token) {
        let is_plain = !string.is_empty() && !string.contains('\\') && file.partner(token) == token + 1;
        return is_plain.then(|| string.to_owned());
    }
    let (source, _flags) = file.at(token).strip_prefix('/')?.rsplit_once('/')?;
    let (mut pattern, mut characters) = (String::new(), source.chars());
    while let Some(character) = characters.next() {
        match character {
            '\\' => match characters.next()? {
                'b' => {}
                escaped => pattern.push(Some(escaped).filter(|it| !it.is_alphanumeric())?),
            },
            '(' | '[' | '.' | '*' | '+' | '?' | '|' | '^' | '$' => return None,
            _ => pattern.push(character),
        }
    }
    Some(pattern).filter(|pattern| !pattern.is_empty())
}
