//! Directives and declarations.

use rustc_hash::FxHashMap;
use shaderd_syntax::ast::{self, AstNode};
use shaderd_syntax::{Fix, Node, SyntaxKind as K, TextRange};

use super::Lowerer;
use crate::hir::{Binding, BindingKind, Declaration, ExprId, Field, Function};
use crate::vocabulary::{LanguageExtension, Place};
use crate::{Name, Rule, Word};

impl<'db> Lowerer<'db> {
    pub(super) fn declaration(&mut self, head: ast::Head<'db>) -> Declaration {
        let node = head.node();
        if !matches!(head, ast::Head::FunctionHeader(_) | ast::Head::Binding(_) | ast::Head::Error(_)) {
            self.attributes(head, Place::Other);
        }
        match head {
            ast::Head::Enable(_) => Declaration::Enable(self.extensions(node)),
            ast::Head::Requires(_) => {
                self.extensions::<LanguageExtension>(node);
                Declaration::Nothing
            }
            ast::Head::DiagnosticDirective(directive) => self
                .filter(directive.arguments(), node.range(), node.range())
                .map_or(Declaration::Nothing, |(rule, severity)| Declaration::Filter(rule, severity)),
            ast::Head::FunctionHeader(header) => Declaration::Function(self.function(header)),
            ast::Head::Struct(structure) => {
                Declaration::Struct(self.fields(structure.members(), Place::Member, "member"))
            }
            ast::Head::Alias(alias) => Declaration::Alias(self.required(alias.ty(), alias)),
            ast::Head::Binding(binding) => Declaration::Binding(self.binding(binding, true)),
            ast::Head::ConstAssert(assertion) => {
                Declaration::ConstAssert(self.required(assertion.condition(), assertion))
            }
            ast::Head::Empty(_) | ast::Head::Error(_) => Declaration::Nothing,
        }
    }

    fn extensions<W: Word>(&mut self, directive: Node<'db>) -> Vec<(W, TextRange)> {
        let words = directive.tokens().filter(|token| token.kind() == K::Ident);
        words.filter_map(|word| Some((self.word(Rule::Directive, word.text(), word.range())?, word.range()))).collect()
    }

    fn function(&mut self, header: ast::FunctionHeader<'db>) -> Function {
        let attributes = self.attributes(header, Place::Function);
        let parameters = self.fields(header.parameters(), Place::Parameter, "parameter");
        let result = header.return_type().map(|result| {
            let (attributes, ty) = (self.attributes(result, Place::Result), self.required(result.ty(), result));
            Field {
                attributes,
                name: Name::default(),
                name_range: self.code[ty].range,
                ty,
                range: result.node().range(),
            }
        });
        Function { attributes, parameters, result }
    }

    fn fields<F: AstNode<'db>>(&mut self, fields: impl Iterator<Item = F>, place: Place, noun: &str) -> Vec<Field> {
        let mut taken = FxHashMap::default();
        let mut lower = |field: F| {
            let (node, attributes) = (field.node(), self.attributes(field, place));
            let ty = self.required(ast::declared_type(node), field);
            let name = self.declared_name(field.name())?;
            if let Some(first) = taken.insert(name.text(), name.range()) {
                let message = format!("there is already a {noun} named `{}`", name.text());
                self.report.add(Rule::DuplicateName, name.range(), message).see(first, "first declared here");
            }
            Some(Field { attributes, name: name.text().into(), name_range: name.range(), ty, range: node.range() })
        };
        let mut fields: Vec<_> = fields.filter_map(&mut lower).collect();
        super::trim(&mut fields);
        fields
    }

    pub(super) fn binding(&mut self, binding: ast::Binding<'db>, at_module_scope: bool) -> Binding {
        let (keyword, range) =
            binding.keyword().map_or((K::VarKw, binding.node().range()), |token| (token.kind(), token.range()));
        let is_foreign = !keyword.is_keyword() || binding.node().token(K::Ident).is_some();
        let kind = match keyword {
            K::LetKw if at_module_scope => {
                let message = "a `let` can only be in a function; at module scope, use `const`";
                self.report
                    .add(Rule::InvalidDeclaration, range, message)
                    .fix(Fix::replace(range, "const"))
                    .accepted_by("an older wgpu or vello");
                BindingKind::Const
            }
            K::OverrideKw if !at_module_scope => {
                self.report.add(Rule::InvalidDeclaration, range, "an `override` can only be declared at module scope");
                BindingKind::Var
            }
            // As in `let mut x` or `let x: f32;`, which the parser has reported.
            K::LetKw if is_foreign || binding.initializer().is_none() => BindingKind::Var,
            K::ConstKw => BindingKind::Const,
            K::OverrideKw => BindingKind::Override,
            K::LetKw => BindingKind::Let,
            _ => BindingKind::Var,
        };
        let place = match kind {
            BindingKind::Var if at_module_scope => Place::Variable,
            BindingKind::Override => Place::Override,
            _ => Place::Other,
        };

        Binding {
            kind,
            attributes: self.attributes(binding, place),
            template: self.list(binding.template_arguments()),
            name_range: binding.name().map_or(range, |name| name.range()),
            ty: self.optional(ast::declared_type(binding.node())),
            initializer: self.optional(binding.initializer()),
            keyword_range: range,
            is_malformed: is_foreign
                || (keyword == K::OverrideKw && !at_module_scope)
                || binding.node().child(K::Error).is_some(),
        }
    }

    pub(super) fn optional(&mut self, expr: Option<ast::Expr<'db>>) -> Option<ExprId> {
        expr.map(|expr| self.expr(expr))
    }
}
