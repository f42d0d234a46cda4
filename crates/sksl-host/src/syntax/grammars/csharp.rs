//! C#.

use sksl_syntax::Span;

use super::lowering::{
    Lowering, Syntax, after, field, fields, part, parts, parts_of_kind, path_in, span, tokens,
};
use crate::syntax::tree::{
    Argument, Arm, CONSTRUCTOR, Class, Declaration, FunctionKind, INITIALIZER, Kind, Node,
};

/// The name of an object while its initializer runs.
const NEW: &str = "<new>";

pub fn translate<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Kind> {
    let named = |name| field(syntax, name);
    Some(match syntax.kind() {
        "namespace_declaration" | "file_scoped_namespace_declaration" => {
            lower.module.package = path_in(lower.text(named("name")));
            Kind::Sequence(lower.children(named("body")))
        }
        "using_directive" => {
            let (alias, path) =
                (named("name").map(|name| lower.text(name)), path_in(lower.text(parts(syntax).pop())));
            lower.import(syntax, alias, path).kind
        }
        "block" | "using_statement" => Kind::Block(lower.children(syntax)),
        "global_statement" | "preproc_region" | "preproc_else" => Kind::Sequence(lower.children(syntax)),
        "preproc_if" | "preproc_elif" => conditional_section(lower, syntax)?,

        "string_literal"
        | "verbatim_string_literal"
        | "raw_string_literal"
        | "character_literal"
        | "interpolated_string_expression" => lower.literal(syntax, |lower| holes(lower, syntax))?,
        "integer_literal" | "real_literal" => lower.number(syntax),
        "boolean_literal" => Kind::Bool(lower.text(syntax) == "true"),
        "null_literal" => Kind::Null,
        "identifier" | "predefined_type" => lower.name(syntax),
        "this" => Kind::This,
        "parenthesized_expression"
        | "expression_statement"
        | "arrow_expression_clause"
        | "constant_pattern"
        | "collection_element"
        | "expression_element"
        | "generic_name" => lower.inner(syntax),
        "cast_expression" => Kind::Cast(lower.text(named("type")).to_owned(), lower.boxed(named("value"))),
        "member_access_expression" => {
            Kind::member(lower.node(named("expression")), without_generics(lower.text(named("name"))))
        }
        "conditional_access_expression" => {
            let name = field(part(syntax, "member_binding_expression")?, "name");
            Kind::member(lower.node(named("condition")), without_generics(lower.text(name)))
        }
        "element_access_expression" => Kind::Index(
            lower.boxed(named("expression")),
            Box::new(arguments(lower, named("subscript")).pop()?.value),
        ),
        "invocation_expression" => {
            Kind::Call(lower.boxed(named("function")), arguments(lower, named("arguments")))
        }
        "constructor_initializer" if part(syntax, "base").is_some() => {
            Kind::Super(arguments(lower, part(syntax, "argument_list")))
        }
        "object_creation_expression" => creation(lower, syntax, lower.text(named("type")))?,
        "initializer_expression" | "collection_expression" => Kind::List(lower.children(syntax)),
        "spread_element" => Kind::Spread(lower.boxed(parts(syntax).pop())),
        "implicit_array_creation_expression" => lower.node(part(syntax, "initializer_expression")).kind,
        "array_creation_expression" => array(lower, syntax)?,
        "prefix_unary_expression" | "postfix_unary_expression" => lower.unary(syntax)?,
        "binary_expression" => lower.operations(syntax)?,
        "assignment_expression" => lower.assignment(syntax)?,
        "declaration_expression" | "declaration_pattern" => Kind::Sequence(lower.bind(named("name")?)),

        "if_statement" | "conditional_expression" => lower.conditional(syntax),
        "switch_statement" => {
            let is_statement = |part: &Syntax| part.kind().ends_with("statement") || part.kind() == "block";
            let case = |section| parts(section).into_iter().partition(|part| !is_statement(part));
            lower.switch(named("value"), parts(named("body")?).into_iter().map(case).collect())
        }
        "switch_expression" => switch(lower, syntax)?,
        "try_statement" => lower.attempt(syntax),
        "foreach_statement" => lower.each(named("left"), named("right"), named("body")),
        "for_statement" | "while_statement" | "do_statement" => {
            let round = [fields(syntax, "body"), fields(syntax, "update")].concat();
            Kind::Block(vec![
                lower.repetition(fields(syntax, "initializer"), named("condition"), round).at(span(syntax)),
            ])
        }
        "return_statement" => Kind::Return(lower.returned(syntax)),
        "throw_statement" | "throw_expression" => Kind::Throw(lower.children(syntax)),

        "lambda_expression" => function(lower, syntax, FunctionKind::Lambda)?.kind,
        "method_declaration" | "local_function_statement" | "constructor_declaration" => {
            let function = function(lower, syntax, FunctionKind::Named)?;
            let function = lower.returning(function, named("returns").or(named("type")));
            let mut declaration = lower.declaration(syntax, lower.text(named("name")), Some(function));
            if syntax.kind() == "constructor_declaration" {
                declaration.name = if declaration.is_static { INITIALIZER } else { CONSTRUCTOR }.to_owned();
            }
            Kind::Declare(Box::new(declaration))
        }
        "field_declaration" | "local_declaration_statement" => {
            variables(lower, syntax, part(syntax, "variable_declaration")?)
        }
        "variable_declaration" => variables(lower, syntax, syntax),
        "property_declaration" => property(lower, syntax),
        "class_declaration"
        | "struct_declaration"
        | "record_declaration"
        | "interface_declaration"
        | "enum_declaration" => class(lower, syntax),
        "enum_member_declaration" => lower.entry(syntax)?,
        _ => return None,
    })
}

fn class<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Kind {
    let (name, at) = (lower.text(field(syntax, "name")), span(syntax));
    let mut bases = part(syntax, "base_list").map(parts).unwrap_or_default();
    let given = bases.iter().find_map(|&base| {
        if base.kind() == "argument_list" { Some(base) } else { part(base, "argument_list") }
    });
    bases.retain(|base| base.kind() != "argument_list");
    let class = Class {
        name: name.to_owned(),
        parameters: parameters(lower, part(syntax, "parameter_list")),
        bases: bases.into_iter().map(|base| lower.type_name(base)).collect(),
        base_call: given.map(|given| Kind::Super(arguments(lower, Some(given))).at(span(given))),
        is_partial: parts_of_kind(syntax, "modifier").into_iter().any(|word| lower.text(word) == "partial"),
        members: lower.children(field(syntax, "body")),
    };
    Declaration::new(name, Some(Kind::Class(Box::new(class)).at(at))).at(at).kind
}

/// `#if` or `#elif`. Around statements it is a choice. Declarations are known only if they have no alternative.
fn conditional_section<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Kind> {
    let (test, alternative) = (field(syntax, "condition")?, field(syntax, "alternative"));
    let mut inside = parts(syntax);
    inside.retain(|&part| part != test && Some(part) != alternative);
    if !inside.iter().all(|part| part.kind().ends_with("statement")) {
        return alternative.is_none().then(|| Kind::Sequence(lower.nodes(inside)));
    }
    let then = Kind::Sequence(lower.nodes(inside)).at(span(syntax));
    Some(Kind::branch(lower.node(test), then, lower.maybe(alternative)))
}

fn without_generics(name: &str) -> &str {
    name.split(['<', '?']).next().unwrap_or(name)
}

fn holes<'t>(lower: &mut Lowering<'t>, literal: Syntax<'t>) -> Vec<Node> {
    let hole = |hole| {
        lower.hole(
            hole,
            after(hole, "interpolation_brace"),
            lower.text(part(hole, "interpolation_format_clause")),
        )
    };
    parts_of_kind(literal, "interpolation").into_iter().map(hole).collect()
}

fn arguments<'t>(lower: &mut Lowering<'t>, list: Option<Syntax<'t>>) -> Vec<Argument> {
    let argument = |syntax| {
        let written = tokens(syntax).pop();
        let mut value = lower.node(written);
        if part(syntax, "out").or(part(syntax, "ref")).is_some() {
            let (at, declared) =
                (value.span, written.filter(|written| written.kind() == "declaration_expression"));
            value = match declared.and_then(|declared| field(declared, "name")) {
                Some(name) => Kind::Sequence(vec![value, Kind::Out(lower.boxed(name)).at(at)]),
                None => lower.out(value),
            }
            .at(at);
        }
        Argument { name: field(syntax, "name").map(|name| lower.text(name).to_owned()), value }
    };
    list.map(parts).unwrap_or_default().into_iter().map(argument).collect()
}

/// `new`, of a type that may be written elsewhere.
fn creation<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>, ty: &str) -> Option<Kind> {
    let (at, name) = (span(syntax), path_in(without_generics(ty)).pop()?);
    let call = Kind::Call(Box::new(Kind::Name(name).at(at)), arguments(lower, part(syntax, "argument_list")));
    let Some(initializer) = part(syntax, "initializer_expression") else { return Some(call) };
    let mut nodes = vec![Declaration::new(NEW, Some(call.at(at))).at(at)];
    nodes.extend(initialize(lower, initializer, None));
    nodes.push(Kind::Name(NEW.to_owned()).at(at));
    Some(Kind::Block(nodes))
}

/// The statements that an initializer stands for, on the new object or on one `member` of it.
fn initialize<'t>(lower: &mut Lowering<'t>, initializer: Syntax<'t>, member: Option<&str>) -> Vec<Node> {
    let object = |at: Span| {
        let new = Kind::Name(NEW.to_owned()).at(at);
        if let Some(member) = member { Kind::member(new, member).at(at) } else { new }
    };
    let mut nodes = Vec::new();
    for entry in parts(initializer) {
        let at = span(entry);
        let Some((left, right)) = field(entry, "left")
            .zip(field(entry, "right"))
            .filter(|_| entry.kind() == "assignment_expression")
        else {
            let values = if entry.kind() == "initializer_expression" {
                lower.children(entry)
            } else {
                vec![lower.node(entry)]
            };
            nodes.push(Kind::call(Kind::member(object(at), "Add").at(at), values).at(at));
            continue;
        };
        if right.kind() == "initializer_expression" && member.is_none() {
            nodes.extend(initialize(lower, right, Some(lower.text(left))));
            continue;
        }
        let target = match arguments(lower, Some(left)).pop() {
            Some(index) => Kind::Index(Box::new(object(at)), Box::new(index.value)),
            None => Kind::member(object(at), lower.text(left)),
        };
        nodes.push(Kind::Assign(Box::new(target.at(span(left))), None, lower.boxed(right)).at(at));
    }
    nodes
}

fn array<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Kind> {
    let (ty, at) = (field(syntax, "type")?, span(syntax));
    let array = match part(syntax, "initializer_expression") {
        Some(values) => lower.node(values),
        None => Kind::call(Kind::Name("Array".to_owned()).at(at), lower.children(field(ty, "rank"))).at(at),
    };
    Some(Kind::Cast(format!("{}[]", lower.text(field(ty, "type"))), Box::new(array)))
}

fn switch<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Kind> {
    let subject = lower.node(*parts(syntax).first()?);
    let arm = |arm| {
        let mut tests = parts(arm);
        let body = tests.pop();
        tests.retain(|test| test.kind() != "discard");
        Arm { tests: lower.nodes(tests), body: lower.node(body) }
    };
    Some(Lowering::exhaustive(
        subject,
        parts_of_kind(syntax, "switch_expression_arm").into_iter().map(arm).collect(),
    ))
}

/// The value of a declaration of the type `ty`.
fn initial_value<'t>(lower: &mut Lowering<'t>, value: Syntax<'t>, ty: &str) -> Node {
    let is_new = value.kind() == "implicit_object_creation_expression";
    let new = is_new.then(|| creation(lower, value, ty)).flatten();
    new.map_or_else(|| lower.node(value), |new| new.at(span(value)))
}

fn variables<'t>(lower: &mut Lowering<'t>, modified: Syntax<'t>, declaration: Syntax<'t>) -> Kind {
    let ty = lower.text(field(declaration, "type"));
    let declare = |declarator| {
        let value = after(declarator, "=").map(|value| initial_value(lower, value, ty));
        let declared = lower.declaration(modified, lower.text(field(declarator, "name")), value);
        Declaration { ty: ty.to_owned(), ..declared }.at(span(declarator))
    };
    Kind::Sequence(parts_of_kind(declaration, "variable_declarator").into_iter().map(declare).collect())
}

fn property<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Kind {
    let (ty, at) = (lower.text(field(syntax, "type")), span(syntax));
    let (mut value, mut nodes) =
        (field(syntax, "value").map(|value| initial_value(lower, value, ty)), Vec::new());
    for accessor in field(syntax, "accessors").map(parts).unwrap_or_default() {
        let Some(function) = function(lower, accessor, FunctionKind::Named) else { continue };
        if lower.text(field(accessor, "name")) == "get" {
            value = Some(Kind::call(function, None).at(at));
        } else {
            nodes.push(Declaration::new("<setter>", Some(function)).at(at));
        }
    }
    let declared = lower.declaration(syntax, lower.text(field(syntax, "name")), value);
    nodes.push(Declaration { ty: ty.to_owned(), ..declared }.at(at));
    Kind::Sequence(nodes)
}

fn parameters<'t>(lower: &mut Lowering<'t>, list: Option<Syntax<'t>>) -> Vec<Declaration> {
    let Some(list) = list else { return Vec::new() };
    if list.kind() == "implicit_parameter" {
        return vec![Declaration::new(lower.text(list), None)];
    }
    let parameter = |syntax| {
        let (ty, default) = (lower.text(field(syntax, "type")).to_owned(), lower.maybe(after(syntax, "=")));
        Declaration { ty, ..Declaration::new(lower.text(field(syntax, "name")), default) }
    };
    let mut found = Vec::from_iter(parts_of_kind(list, "parameter").into_iter().map(parameter));
    found.extend(
        field(list, "name")
            .map(|rest| Declaration { is_rest: true, ..Declaration::new(lower.text(rest), None) }),
    );
    found
}

/// `None` if it has no body.
fn function<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>, kind: FunctionKind) -> Option<Node> {
    let body = field(syntax, "body")?;
    let parameters = parameters(lower, field(syntax, "parameters"));
    let statements = lower.nodes(part(syntax, "constructor_initializer").into_iter().chain([body]));
    Some(lower.function(kind, parameters, Kind::Sequence(statements).at(span(body)), body.kind() == "block"))
}
