//! Directives and declarations.

use super::expressions::{arguments, expression, template_list};
use super::statements::body;
use super::*;

/// Parses the children of one top-level node, and returns its kind. Always takes at least one token.
pub(crate) fn declaration(p: &mut Parser) -> SyntaxKind {
    let start = p.mark();
    if p.at(At) && p.nth(1) == Bang {
        dialects::module_attribute(p);
        semicolon(p, false);
        return ModuleAttribute;
    }
    let has_attributes = attributes(p);
    dialects::modifier(p);
    let kind = match p.peek() {
        LBrace if p.has_markup => {
            p.bump();
            return GroupStart;
        }
        RBrace if !has_attributes => {
            p.has_markup = true;
            p.bump();
            return GroupEnd;
        }
        _ if dialects::lone_hole(p) => return Error,
        _ if dialects::at_import(p) => {
            dialects::import(p);
            Import
        }
        FnKw => {
            function_header(p);
            p.finish(start, FunctionHeader);
            body(p);
            return Function;
        }
        StructKw => {
            p.bump();
            name(p);
            members(p);
            return Struct;
        }
        Semicolon if !has_attributes => {
            p.bump();
            return Empty;
        }
        VarKw | LetKw | ConstKw | OverrideKw => {
            binding(p);
            Binding
        }
        AliasKw => {
            alias(p);
            Alias
        }
        ConstAssertKw => {
            p.bump();
            expression(p);
            ConstAssert
        }
        EnableKw => {
            extension_names(p);
            Enable
        }
        RequiresKw => {
            extension_names(p);
            Requires
        }
        DiagnosticKw => {
            p.bump();
            if p.at(LParen) {
                arguments(p)
            } else {
                p.expected("`(`")
            }
            DiagnosticDirective
        }
        _ if habits::at_function(p) => {
            habits::function_start(p);
            parameters_and_return_type(p);
            p.finish(start, FunctionHeader);
            body(p);
            return Function;
        }
        _ if habits::at_variable(p) => {
            habits::variable(p);
            Binding
        }
        _ => {
            habits::not_a_declaration(p, has_attributes);
            if !has_attributes {
                p.bump();
            }
            skip_to_declaration(p);
            return Error;
        }
    };
    semicolon(p, kind == Binding);
    kind
}

/// `enable f16, subgroups`
fn extension_names(p: &mut Parser) {
    p.bump();
    p.expect(Ident, "an extension's name");
    while p.eat(Comma) && p.eat(Ident) {}
}

/// `alias Color = vec4f`
fn alias(p: &mut Parser) {
    p.bump();
    name(p);
    if p.expect(Eq, "`=`") {
        type_specifier(p);
    }
}

/// `var<private> x: f32 = 1.0`
pub(super) fn binding(p: &mut Parser) {
    let (keyword, word, start) = (p.peek(), p.nth_text(0), p.range());
    p.bump();
    if keyword == VarKw && matches!(p.peek(), TemplateStart | Less) {
        template_list(p);
    }
    if !habits::before_name(p, start) {
        name(p);
    }
    if p.at(Colon) {
        type_annotation(p);
    }
    if p.at(Eq) {
        initializer(p);
    } else if matches!(keyword, LetKw | ConstKw) {
        if p.at(Semicolon) {
            let message = format!("a `{word}` needs a value; only a `var` can be declared without one");
            let range = p.range();
            p.error(range, message, (keyword == LetKw).then(|| Fix::replace(start, "var")));
        }
        p.expected("`=`");
    }
    if p.at(Comma) {
        p.error_here("expected `;`, found `,`: a declaration has one name and one value");
    }
}

pub(super) fn initializer(p: &mut Parser) {
    let mark = p.mark();
    p.bump();
    expression(p);
    p.finish(mark, Initializer);
}

/// `fn f(a: f32) -> f32`
fn function_header(p: &mut Parser) {
    p.bump();
    if p.nth(1) == ColonColon {
        type_specifier(p)
    } else {
        name(p)
    }
    parameters_and_return_type(p);
}

fn parameters_and_return_type(p: &mut Parser) {
    if p.at(LParen) {
        let mark = p.mark();
        p.bump();
        while matches!(p.peek(), At | Ident) || p.nth(1) == Colon {
            if dialects::lone_hole(p) {
                p.eat(Comma);
                continue;
            }
            field(p, Parameter);
            if !p.eat(Comma) && !p.at(RParen) {
                p.expected("`,` or `)`");
                if !p.at(Ident) && !p.at(At) || at_declaration(p) {
                    break;
                }
            }
        }
        if !p.expect(RParen, "a parameter or `)`") {
            p.skip_until(|p| matches!(p.peek(), RParen | Arrow | LBrace) || at_declaration(p));
            p.eat(RParen);
        }
        p.finish(mark, ParameterList);
    } else {
        p.expected("`(`");
    }
    if p.at(At) && habits::attribute_before_arrow(p) {
        return;
    }
    if matches!(p.peek(), Arrow | Colon) {
        if p.at(Colon) {
            let range = p.range();
            let fix = Fix::new("Replace with `->`", [Edit::replace(range, " ->")]);
            p.error(range, "a return type follows `->`", Some(fix));
        }
        let mark = p.mark();
        p.bump();
        attributes(p);
        type_specifier(p);
        p.finish(mark, ReturnType);
    } else if p.at(Ident) && p.nth(1) == LBrace {
        let range = p.range();
        p.error(range, "a return type follows `->`", Some(Fix::new("Add `->`", [Edit::insert(range.start(), "-> ")])));
    }
}

/// `{ @location(0) uv: vec2f, }`
fn members(p: &mut Parser) {
    if !p.at(LBrace) {
        p.expected("`{`");
        p.skip_until(|p| p.at(LBrace) || at_declaration(p));
        if !p.at(LBrace) {
            return;
        }
    }
    let mark = p.mark();
    let mut semicolons = Vec::new();
    braces(p, |p| {
        if dialects::lone_hole(p) {
            p.eat(Comma);
            return;
        } else if matches!(p.peek(), At | Ident) || p.nth(1) == Colon {
            field(p, Member);
        } else {
            p.expected("a member or `}`");
            p.bump();
        }
        if p.at(Semicolon) {
            // An error in the member itself has spoken for it.
            if !p.is_recovering() {
                semicolons.push(Edit::replace(p.range(), ","));
            }
            p.bump();
        } else if !p.eat(Comma) && !p.at(RBrace) && !at_boundary(p) {
            if p.at_line_start() && matches!(p.peek(), At | Ident) {
                let fix = Fix::new("Add `,`", [Edit::insert(p.end(), ",")]);
                p.error(TextRange::empty(p.end()), "expected `,`", Some(fix));
            } else {
                p.expected("`,` or `}`");
                p.skip_until(|p| matches!(p.peek(), Comma | RBrace) || p.at_line_start());
                p.eat(Comma);
            }
        }
        p.settle();
    });
    if let Some(first) = semicolons.first() {
        let range = first.range;
        p.error(range, "members are separated by `,`, not `;`", Some(Fix::new("Use `,`", semicolons)));
    }
    p.finish(mark, MemberList);
}

/// A member or a parameter: `@location(0) uv: vec2f`
fn field(p: &mut Parser, kind: SyntaxKind) {
    let mark = p.mark();
    let start = p.range().start();
    attributes(p);
    if habits::at_type_before_name(p) {
        habits::type_before_name(p, "");
    } else {
        name(p);
        if p.at(Colon) { type_annotation(p) } else { p.expected("`:` and a type") }
    }
    if p.at(Eq) {
        p.error_here("WGSL has no default values");
    }
    if p.end() <= start {
        p.bump();
    }
    p.finish(mark, kind);
}
