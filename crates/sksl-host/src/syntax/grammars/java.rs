//! Java.

use super::lowering::{Lowering, Syntax, field, fields, part, parts, parts_of_kind, path_in, span};
use crate::syntax::tree::{
    Argument, Arm, CONSTRUCTOR, Class, Declaration, FunctionKind, INITIALIZER, Kind, Node,
};

pub fn translate<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Kind> {
    let named = |name| field(syntax, name);
    Some(match syntax.kind() {
        "package_declaration" => {
            lower.module.package = path_in(lower.text(parts(syntax).pop()));
            Kind::UNKNOWN
        }
        "import_declaration" => {
            let path = path_in(lower.text(*parts(syntax).first()?));
            let name = path.last().cloned().filter(|_| part(syntax, "asterisk").is_none());
            lower.import(syntax, name.as_deref(), path).kind
        }
        "block" | "constructor_body" => Kind::Block(lower.children(syntax)),
        "enum_body_declarations" => Kind::Sequence(lower.children(syntax)),

        "string_literal" | "character_literal" => lower.literal(syntax, |_| Vec::new())?,
        "decimal_integer_literal" | "hex_integer_literal" | "decimal_floating_point_literal" => {
            lower.number(syntax)
        }
        "true" | "false" => Kind::Bool(syntax.kind() == "true"),
        "null_literal" => Kind::Null,
        "identifier" => lower.name(syntax),
        "this" => Kind::This,
        "parenthesized_expression" | "expression_statement" | "yield_statement" => lower.inner(syntax),
        "cast_expression" => Kind::Cast(lower.text(named("type")).to_owned(), lower.boxed(named("value"))),
        "field_access" => Kind::member(lower.node(named("object")), lower.text(named("field"))),
        "array_access" => Kind::Index(lower.boxed(named("array")), lower.boxed(named("index"))),
        "method_invocation" => {
            let name = named("name")?;
            let callee = match named("object") {
                Some(object) => Kind::member(lower.node(object), lower.text(name)),
                None => lower.name(name),
            };
            Kind::call(callee.at(span(name)), lower.children(named("arguments")))
        }
        "explicit_constructor_invocation" if lower.text(named("constructor")) == "super" => {
            Kind::Super(lower.children(named("arguments")).into_iter().map(Argument::from).collect())
        }
        "object_creation_expression" => creation(lower, syntax)?,
        "array_initializer" => Kind::List(lower.children(syntax)),
        "array_creation_expression" => {
            let array = match named("value") {
                Some(values) => lower.node(values),
                None => Kind::call(
                    Kind::Name("Array".to_owned()).at(span(syntax)),
                    lower.children(named("dimensions")),
                )
                .at(span(syntax)),
            };
            Kind::Cast(format!("{}[]", lower.text(named("type"))), Box::new(array))
        }
        "unary_expression" | "update_expression" => lower.unary(syntax)?,
        "binary_expression" => lower.operations(syntax)?,
        "assignment_expression" => lower.assignment(syntax)?,

        "if_statement" | "ternary_expression" => lower.conditional(syntax),
        "switch_expression" => switch(lower, syntax)?,
        "try_statement" | "try_with_resources_statement" => lower.attempt(syntax),
        "enhanced_for_statement" => lower.each(named("name"), named("value"), named("body")),
        "for_statement" | "while_statement" | "do_statement" => {
            let round = [fields(syntax, "body"), fields(syntax, "update")].concat();
            Kind::Block(vec![
                lower.repetition(fields(syntax, "init"), named("condition"), round).at(span(syntax)),
            ])
        }
        "return_statement" => Kind::Return(lower.returned(syntax)),
        "throw_statement" => Kind::Throw(lower.children(syntax)),

        "lambda_expression" => function(lower, syntax, FunctionKind::Lambda)?.kind,
        "method_declaration" | "constructor_declaration" => {
            let name =
                if syntax.kind() == "method_declaration" { lower.text(named("name")) } else { CONSTRUCTOR };
            let function = function(lower, syntax, FunctionKind::Named)?;
            let function = lower.returning(function, named("type"));
            Kind::Declare(Box::new(lower.declaration(syntax, name, Some(function))))
        }
        "static_initializer" => {
            let body = lower.node(part(syntax, "block"));
            let function = lower.function(FunctionKind::Named, Vec::new(), body, true);
            Kind::Declare(Box::new(lower.declaration(syntax, INITIALIZER, Some(function))))
        }
        "field_declaration" | "constant_declaration" | "local_variable_declaration" => {
            let declare = |declarator| {
                let value = lower.maybe(field(declarator, "value"));
                let declaration = lower.declaration(syntax, lower.text(field(declarator, "name")), value);
                Declaration { ty: lower.text(named("type")).to_owned(), ..declaration }.at(span(declarator))
            };
            Kind::Sequence(fields(syntax, "declarator").into_iter().map(declare).collect())
        }
        "class_declaration" | "interface_declaration" | "enum_declaration" | "record_declaration" => {
            let (name, parameters) = (lower.text(named("name")), parameters(lower, named("parameters")));
            let class = Class {
                name: name.to_owned(),
                parameters,
                bases: bases(lower, syntax),
                members: lower.children(named("body")),
                ..Class::default()
            };
            Kind::Declare(Box::new(lower.declaration(
                syntax,
                name,
                Some(Kind::Class(Box::new(class)).at(span(syntax))),
            )))
        }
        "class_body" => Kind::Class(Box::new(Class { members: lower.children(syntax), ..Class::default() })),
        "enum_constant" => lower.entry(syntax)?,
        _ => return None,
    })
}

fn bases<'t>(lower: &Lowering<'t>, class: Syntax<'t>) -> Vec<Node> {
    let interfaces = field(class, "interfaces").and_then(|interfaces| part(interfaces, "type_list"));
    let lists = field(class, "superclass").into_iter().chain(interfaces);
    lists.flat_map(parts).map(|base| lower.type_name(base)).collect()
}

fn creation<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Kind> {
    let ty = field(syntax, "type")?;
    let name = path_in(lower.text(ty).split('<').next()?).pop()?;
    let call = Kind::call(Kind::Name(name).at(span(ty)), lower.children(field(syntax, "arguments")));
    Some(match part(syntax, "class_body") {
        Some(body) => Kind::Other(vec![call.at(span(syntax)), lower.node(body)]),
        None => call,
    })
}

fn switch<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Kind> {
    let (subject, body) = (field(syntax, "condition"), field(syntax, "body")?);
    let case = |group| {
        let (labels, statements): (Vec<_>, _) =
            parts(group).into_iter().partition(|part| part.kind() == "switch_label");
        (Vec::from_iter(labels.into_iter().flat_map(parts)), statements)
    };
    let rules = parts_of_kind(body, "switch_rule");
    if rules.is_empty() {
        return Some(lower.switch(subject, parts(body).into_iter().map(case).collect()));
    }
    let subject = lower.node(subject);
    // An entry of an enum is named without its type here.
    let test = |lower: &mut Lowering<'t>, test: Syntax<'t>| match lower.node(test) {
        Node { kind: Kind::Name(name), span } => Kind::Symbol(name).at(span),
        other => other,
    };
    let arm = |(tests, statements): (Vec<_>, Vec<_>)| Arm {
        tests: tests.into_iter().map(|syntax| test(lower, syntax)).collect(),
        body: lower.node(statements.first().copied()),
    };
    Some(Lowering::exhaustive(subject, rules.into_iter().map(case).map(arm).collect()))
}

fn parameters<'t>(lower: &Lowering<'t>, list: Option<Syntax<'t>>) -> Vec<Declaration> {
    let parameter = |syntax: Syntax<'t>| {
        let declarator = part(syntax, "variable_declarator").unwrap_or(syntax);
        let name = lower.text(field(declarator, "name").unwrap_or(syntax));
        let (ty, is_rest) =
            (lower.text(field(syntax, "type")).to_owned(), syntax.kind() == "spread_parameter");
        Declaration { ty, is_rest, ..Declaration::new(name, None) }
    };
    let all = list.map(|list| if list.kind() == "identifier" { vec![list] } else { parts(list) });
    all.unwrap_or_default().into_iter().map(parameter).collect()
}

/// `None` if it has no body.
fn function<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>, kind: FunctionKind) -> Option<Node> {
    let (parameters, body) = (parameters(lower, field(syntax, "parameters")), field(syntax, "body")?);
    let statements = lower.node(body);
    Some(lower.function(kind, parameters, statements, matches!(body.kind(), "block" | "constructor_body")))
}
