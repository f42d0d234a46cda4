//! Kotlin.

use sksl_syntax::Span;

use super::lowering::{Lowering, Syntax, after, field, part, parts, parts_of_kind, path_in, span, tokens};
use crate::syntax::tree::{
    Argument, Arm, CONSTRUCTOR, Class, Declaration, FunctionKind, INITIALIZER, Kind, Node,
};

const NAME: &str = "simple_identifier";

pub fn translate<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Kind> {
    Some(match syntax.kind() {
        "package_header" => {
            lower.module.package = path_in(lower.text(part(syntax, "identifier")));
            Kind::UNKNOWN
        }
        "import_header" => import(lower, syntax)?.kind,
        "import_list" | "statements" | "finally_block" => Kind::Sequence(lower.children(syntax)),
        "control_structure_body" | "catch_block" => Kind::Block(lower.children(syntax)),

        "string_literal" | "character_literal" => lower.literal(syntax, |lower| holes(lower, syntax))?,
        "integer_literal" | "real_literal" | "long_literal" | "hex_literal" => lower.number(syntax),
        "boolean_literal" => Kind::Bool(lower.text(syntax) == "true"),
        "null_literal" => Kind::Null,
        NAME | "interpolated_identifier" => lower.name(syntax),
        "this_expression" if lower.text(syntax) == "this" => Kind::This,
        "parenthesized_expression"
        | "interpolated_expression"
        | "annotated_lambda"
        | "as_expression"
        | "when_condition" => lower.inner(syntax),
        "property_delegate" => {
            let mut delegate = lower.inner(syntax).at(span(syntax));
            unwrap_state(&mut delegate);
            delegate.kind
        }
        "navigation_expression" | "indexing_expression" | "directly_assignable_expression" => {
            suffixed(lower, syntax)?
        }
        "call_expression" => call(lower, syntax)?,
        "constructor_invocation" => Kind::Super(arguments(lower, syntax)),
        "constructor_delegation_call" if part(syntax, "super").is_some() => {
            Kind::Super(arguments(lower, syntax))
        }
        "spread_expression" => Kind::Spread(lower.boxed(parts(syntax).pop())),
        "prefix_expression" if matches!(parts(syntax).first()?.kind(), "annotation" | "label") => {
            lower.node(parts(syntax).pop()).kind
        }
        "prefix_expression" | "postfix_expression" => lower.unary(syntax)?,
        "infix_expression" if parts(syntax).first()?.kind() == "object_literal" => {
            object_on_one_line(lower, syntax)?
        }
        "additive_expression"
        | "multiplicative_expression"
        | "equality_expression"
        | "comparison_expression"
        | "conjunction_expression"
        | "disjunction_expression"
        | "elvis_expression"
        | "range_expression"
        | "infix_expression" => lower.operations(syntax)?,
        "assignment" => lower.assignment(syntax)?,

        "if_expression" => lower.conditional(syntax),
        "when_expression" => when(lower, syntax),
        "try_expression" => lower.attempt(syntax),
        "for_statement" => {
            let pattern = part(syntax, "variable_declaration").or(part(syntax, "multi_variable_declaration"));
            lower.each(pattern, after(syntax, "in"), part(syntax, "control_structure_body"))
        }
        "while_statement" | "do_while_statement" => lower.repetition(
            Vec::new(),
            after(syntax, "while"),
            parts_of_kind(syntax, "control_structure_body"),
        ),
        "jump_expression" => match tokens(syntax).first()?.kind() {
            "return" => Kind::ReturnFromFunction(lower.returned(syntax)),
            "return@" => Kind::Return(lower.returned(syntax)),
            "throw" => Kind::Throw(lower.children(syntax)),
            _ => lower.jump(),
        },

        "lambda_literal" => lambda(lower, syntax).kind,
        "anonymous_function" => function(lower, syntax, FunctionKind::Named)?.kind,
        "function_declaration" => {
            let kind = if field(syntax, "receiver").is_some() {
                FunctionKind::Extension
            } else {
                FunctionKind::Named
            };
            let function = function(lower, syntax, kind)?;
            declare(lower, syntax, lower.text(part(syntax, NAME)), function)
        }
        "secondary_constructor" | "anonymous_initializer" => {
            let parameters = parameters(lower, part(syntax, "function_value_parameters"));
            let statements = [part(syntax, "constructor_delegation_call"), part(syntax, "statements")];
            let body = Kind::Sequence(lower.nodes(statements.into_iter().flatten())).at(span(syntax));
            let function = lower.function(FunctionKind::Named, parameters, body, true);
            declare(
                lower,
                syntax,
                if syntax.kind() == "secondary_constructor" { CONSTRUCTOR } else { INITIALIZER },
                function,
            )
        }
        "property_declaration" => property(lower, syntax)?,
        "class_declaration" | "object_declaration" => {
            let class = class(lower, syntax);
            declare(lower, syntax, lower.text(part(syntax, "type_identifier")), class)
        }
        "object_literal" => class(lower, syntax).kind,
        "companion_object" => {
            let mut members = lower.children(part(syntax, "class_body"));
            for member in &mut members {
                if let Kind::Declare(declaration) = &mut member.kind {
                    declaration.is_static = true;
                }
            }
            Kind::Sequence(members)
        }
        "enum_entry" => lower.entry(syntax)?,
        _ => return None,
    })
}

fn declare<'t>(lower: &Lowering<'t>, syntax: Syntax<'t>, name: &str, value: Node) -> Kind {
    Kind::Declare(Box::new(lower.declaration(syntax, name, Some(value))))
}

fn import<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Node> {
    let path = path_in(lower.text(part(syntax, "identifier")));
    let alias = part(syntax, "import_alias").map(|alias| lower.text(parts(alias).pop()).to_owned());
    let name = alias.or(path.last().cloned()).filter(|_| part(syntax, "wildcard_import").is_none());
    Some(lower.import(syntax, name.as_deref(), path))
}

fn holes<'t>(lower: &mut Lowering<'t>, literal: Syntax<'t>) -> Vec<Node> {
    let (mut holes, mut start) = (Vec::new(), 0);
    let mut tokens = tokens(literal).into_iter().peekable();
    while let Some(token) = tokens.next() {
        match token.kind() {
            "interpolation_identifier_start" | "interpolation_expression_start" => start = token.start_byte(),
            "interpolated_identifier" | "interpolated_expression" => {
                let last =
                    tokens.next_if(|next| next.kind() == "interpolation_expression_end").unwrap_or(token);
                holes.push(lower.node(token).kind.at(Span::new(start, last.end_byte())));
            }
            _ => {}
        }
    }
    holes
}

/// A value with `.name` or `[index]` after it, or with neither.
fn suffixed<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Kind> {
    let mut parts = parts(syntax).into_iter();
    let mut value = lower.node(parts.next()?);
    for suffix in parts {
        let kind = match (suffix.kind(), part(suffix, NAME)) {
            ("navigation_suffix", Some(name)) if lower.text(name) == "Companion" => value.kind,
            ("navigation_suffix", Some(name)) => Kind::member(value, lower.text(name)),
            ("indexing_suffix", _) => {
                Kind::Index(Box::new(value), Box::new(lower.inner(suffix).at(span(suffix))))
            }
            _ => Kind::Other(vec![value, lower.node(suffix)]),
        };
        value = kind.at(span(syntax));
    }
    Some(value.kind)
}

fn call<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Kind> {
    let (callee, suffix) = (lower.node(*parts(syntax).first()?), part(syntax, "call_suffix")?);
    let mut given = arguments(lower, suffix);
    let lambda = part(suffix, "annotated_lambda").and_then(|lambda| part(lambda, "lambda_literal"));
    given.extend(lower.maybe(lambda).map(Argument::from));
    Some(match callee.kind {
        // The grammar may read `f(a) { b }` as a call of `f(a)`.
        Kind::Call(function, mut earlier) if part(suffix, "value_arguments").is_none() => {
            earlier.append(&mut given);
            Kind::Call(function, earlier)
        }
        kind => Kind::Call(Box::new(kind.at(callee.span)), given),
    })
}

fn arguments<'t>(lower: &mut Lowering<'t>, holder: Syntax<'t>) -> Vec<Argument> {
    let all = part(holder, "value_arguments").map(parts).unwrap_or_default();
    let argument = |syntax| {
        let name = part(syntax, "=").map(|_| lower.text(part(syntax, NAME)).to_owned());
        Argument { name, value: lower.node(parts(syntax).pop()) }
    };
    all.into_iter().map(argument).collect()
}

fn when<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Kind {
    let subject = part(syntax, "when_subject").map(|subject| {
        let value = lower.node(parts(subject).pop());
        match part(subject, "variable_declaration") {
            Some(variable) => {
                Declaration::new(lower.text(part(variable, NAME)), Some(value)).at(span(subject))
            }
            None => value,
        }
    });
    let arm = |entry| Arm {
        tests: lower.nodes(parts_of_kind(entry, "when_condition")),
        body: lower.node(part(entry, "control_structure_body")),
    };
    let arms = parts_of_kind(syntax, "when_entry").into_iter().map(arm).collect();
    match subject {
        Some(subject) => Lowering::exhaustive(subject, arms),
        None => Kind::Choice(None, arms),
    }
}

/// The name and type of a variable or a parameter.
fn variable<'t>(lower: &Lowering<'t>, syntax: Syntax<'t>) -> Declaration {
    Declaration {
        ty: lower.text(after(syntax, ":")).to_owned(),
        ..Declaration::new(lower.text(part(syntax, NAME)), None)
    }
}

fn parameters<'t>(lower: &mut Lowering<'t>, list: Option<Syntax<'t>>) -> Vec<Declaration> {
    let (mut found, mut is_rest) = (Vec::<Declaration>::new(), false);
    for child in list.map(parts).unwrap_or_default() {
        match (child.kind(), found.last_mut()) {
            ("parameter_modifiers", _) => is_rest = lower.text(child).ends_with("vararg"),
            ("parameter", _) => {
                found.push(Declaration { is_rest: std::mem::take(&mut is_rest), ..variable(lower, child) })
            }
            (_, Some(last)) => last.value = Some(lower.node(child)),
            (_, None) => {}
        }
    }
    found
}

/// `None` if it has no body.
fn function<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>, kind: FunctionKind) -> Option<Node> {
    let body = part(syntax, "function_body")?;
    let parameters = parameters(lower, part(syntax, "function_value_parameters"));
    let statements = Kind::Sequence(lower.children(body)).at(span(body));
    Some(lower.function(kind, parameters, statements, part(body, "=").is_none()))
}

fn lambda<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Node {
    let declared = part(syntax, "lambda_parameters").map(parts).unwrap_or_default();
    let mut parameters = Vec::from_iter(declared.iter().map(|&parameter| variable(lower, parameter)));
    if declared.is_empty() {
        parameters.push(Declaration::new("it", None));
    }
    let pattern = declared.into_iter().find(|parameter| parameter.kind() == "multi_variable_declaration");
    let body = lower.after_binding(pattern, |lower| lower.node(part(syntax, "statements")));
    lower.function(FunctionKind::Lambda, parameters, body, false)
}

fn property<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Kind> {
    let mut value = lower.maybe(after(syntax, "=").or(part(syntax, "property_delegate")));
    let Some(declared) = part(syntax, "variable_declaration") else {
        let mut nodes = vec![Kind::Other(Vec::from_iter(value)).at(span(syntax))];
        nodes.extend(lower.bind(part(syntax, "multi_variable_declaration")?));
        return Some(Kind::Sequence(nodes));
    };
    // A getter on a line of its own comes after the property, and not in it.
    let getter =
        part(syntax, "getter").or(syntax.next_named_sibling().filter(|next| next.kind() == "getter"));
    if let Some(getter) = getter.and_then(|getter| function(lower, getter, FunctionKind::Named)) {
        let got = Kind::call(getter, None).at(span(syntax));
        value = Some(Kind::Sequence(value.into_iter().chain([got]).collect()).at(span(syntax)));
    }
    let Declaration { name, ty, .. } = variable(lower, declared);
    let declaration = Declaration { ty, ..lower.declaration(syntax, &name, value) }.at(span(syntax));
    Some(match part(syntax, "setter") {
        Some(setter) => Kind::Sequence(vec![declaration, lower.node(setter)]),
        None => declaration.kind,
    })
}

fn class<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Node {
    let parameter =
        |parameter| Declaration { value: lower.maybe(after(parameter, "=")), ..variable(lower, parameter) };
    let declared = part(syntax, "primary_constructor").map(|list| parts_of_kind(list, "class_parameter"));
    let parameters = declared.unwrap_or_default().into_iter().map(parameter).collect();
    let mut bases = parts_of_kind(syntax, "delegation_specifier");
    bases.sort_by_key(|&base| part(base, "constructor_invocation").is_none());
    let base_call = lower.maybe(bases.first().and_then(|&base| part(base, "constructor_invocation")));
    let bases = bases.into_iter().map(|base| lower.type_name(base)).collect();
    let members = lower.children(part(syntax, "class_body").or(part(syntax, "enum_class_body")));
    let name = lower.text(part(syntax, "type_identifier")).to_owned();
    Kind::Class(Box::new(Class { name, parameters, bases, base_call, is_partial: false, members }))
        .at(span(syntax))
}

/// A variable that is delegated to `mutableStateOf(x)`, also inside `remember`, is one that starts as `x`.
fn unwrap_state(node: &mut Node) {
    if let Kind::Sequence(nodes) = &mut node.kind {
        nodes.last_mut().into_iter().for_each(unwrap_state);
    } else if let Kind::Function(lambda) = &mut node.kind {
        unwrap_state(&mut lambda.body);
    } else if let Kind::Call(callee, arguments) = &mut node.kind {
        match (callee.last_name(), &mut arguments[..]) {
            ("remember", [.., lambda]) => unwrap_state(&mut lambda.value),
            ("mutableStateOf" | "mutableFloatStateOf" | "mutableIntStateOf", [state]) => {
                node.kind = std::mem::replace(&mut state.value.kind, Kind::UNKNOWN);
            }
            _ => {}
        }
    }
}

/// The grammar reads `object Name { val a = 1 }` as an infix call.
fn object_on_one_line<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Kind> {
    let [_, name, body] = parts(syntax)[..] else { return None };
    let (name, members) = (lower.text(name), lower.children(part(body, "statements")));
    let class = Class { name: name.to_owned(), members, ..Class::default() };
    Some(declare(lower, syntax, name, Kind::Class(Box::new(class)).at(span(syntax))))
}
