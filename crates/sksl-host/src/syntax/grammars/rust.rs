//! Rust. The grammar leaves the arguments of a macro as tokens, of which literals and paths are understood.

use sksl_syntax::Span;

use super::lowering::{Lowering, Syntax, field, fields, part, parts, path_in, span, tokens};
use crate::syntax::tree::{Argument, Arm, Class, Declaration, FunctionKind, Kind, Node, Operator};

pub fn translate<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Kind> {
    let named = |name| field(syntax, name);
    Some(match syntax.kind() {
        "use_declaration" => Kind::Sequence(imports(lower, named("argument")?)),
        "block" => Kind::Block(lower.children(syntax)),
        "attribute_item" | "inner_attribute_item" | "struct_item" | "enum_item" => Kind::UNKNOWN,

        "string_literal" | "raw_string_literal" | "char_literal" => lower.literal(syntax, |_| Vec::new())?,
        "integer_literal" | "float_literal" => lower.number(syntax),
        "boolean_literal" => Kind::Bool(lower.text(syntax) == "true"),
        "identifier" | "scoped_identifier" => path(&path_in(lower.text(syntax)), span(syntax))?.kind,
        "self" => Kind::This,
        "parenthesized_expression"
        | "expression_statement"
        | "else_clause"
        | "try_expression"
        | "match_pattern" => lower.inner(syntax),
        "reference_expression" => {
            let value = lower.node(named("value"));
            if part(syntax, "mutable_specifier").is_some() { lower.out(value) } else { value.kind }
        }
        "type_cast_expression" => {
            Kind::Cast(lower.text(named("type")).to_owned(), lower.boxed(named("value")))
        }
        "field_expression" => Kind::member(lower.node(named("value")), lower.text(named("field"))),
        "call_expression" => call(lower, syntax)?,
        "macro_invocation" => invocation(lower, syntax)?,
        "array_expression" if named("length").is_none() => Kind::List(lower.children(syntax)),
        "unary_expression" => lower.unary(syntax)?,
        "binary_expression" => lower.operations(syntax)?,
        "assignment_expression" | "compound_assignment_expr" => lower.assignment(syntax)?,

        "if_expression" => lower.conditional(syntax),
        "let_condition" => {
            let value = lower.node(named("value"));
            Kind::Other([value].into_iter().chain(lower.bind(named("pattern")?)).collect())
        }
        "match_expression" => {
            let subject = lower.node(named("value"));
            let arm = |arm| Arm {
                tests: lower.nodes(field(arm, "pattern").filter(|&pattern| !parts(pattern).is_empty())),
                body: lower.node(field(arm, "value")),
            };
            Lowering::exhaustive(subject, parts(named("body")?).into_iter().map(arm).collect())
        }
        "for_expression" => lower.each(named("pattern"), named("value"), named("body")),
        "while_expression" | "loop_expression" => {
            lower.repetition(Vec::new(), named("condition"), fields(syntax, "body"))
        }
        "return_expression" => Kind::Return(lower.returned(syntax)),

        "closure_expression" => function(lower, syntax, FunctionKind::Lambda).kind,
        "function_item" => {
            let function = function(lower, syntax, FunctionKind::Named);
            Kind::Declare(Box::new(Declaration::new(lower.text(named("name")), Some(function))))
        }
        "const_item" | "static_item" | "let_declaration" => {
            let (pattern, value) = (named("name").or(named("pattern"))?, lower.maybe(named("value")));
            if pattern.kind() != "identifier" {
                return Some(Kind::Sequence(value.into_iter().chain(lower.bind(pattern)).collect()));
            }
            let ty = lower.text(named("type")).to_owned();
            Kind::Declare(Box::new(Declaration { ty, ..Declaration::new(lower.text(pattern), value) }))
        }
        "mod_item" | "impl_item" | "trait_item" => {
            let (name, body) = (lower.text(named("name").or(named("type"))), named("body")?);
            let class = Class { name: name.to_owned(), members: lower.children(body), ..Class::default() };
            Kind::Declare(Box::new(Declaration::new(
                name,
                Some(Kind::Class(Box::new(class)).at(span(syntax))),
            )))
        }
        _ => return None,
    })
}

fn path(names: &[String], at: Span) -> Option<Node> {
    let (first, rest) = names.split_first()?;
    let first = if first == "Self" { Kind::This } else { Kind::Name(first.clone()) };
    Some(rest.iter().fold(first.at(at), |object, name| Kind::member(object, name).at(at)))
}

fn imports<'t>(lower: &mut Lowering<'t>, argument: Syntax<'t>) -> Vec<Node> {
    let (mut nodes, mut left) = (Vec::new(), vec![(Vec::new(), argument)]);
    while let Some((above, item)) = left.pop() {
        let own = if item.kind() == "use_list" {
            None
        } else {
            field(item, "path").filter(|_| item.kind() != "scoped_identifier").or(Some(item))
        };
        let path = [above, path_in(lower.text(own).trim_end_matches('*'))].concat();
        match item.kind() {
            "use_list" | "scoped_use_list" => {
                left.extend(
                    parts(field(item, "list").unwrap_or(item)).into_iter().map(|inner| (path.clone(), inner)),
                );
            }
            "use_wildcard" => nodes.push(lower.import(item, None, path)),
            _ => {
                let name =
                    field(item, "alias").map(|alias| lower.text(alias).to_owned()).or(path.last().cloned());
                nodes.push(lower.import(item, name.as_deref(), path));
            }
        }
    }
    nodes
}

fn call<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Kind> {
    let (callee, mut arguments) =
        (lower.node(field(syntax, "function")), lower.children(field(syntax, "arguments")));
    Some(match callee.kind {
        Kind::Member(string, name) if matches!(&*name, "push_str" | "push") && arguments.len() == 1 => {
            lower.assign(*string, Some(Operator::Add), arguments.pop()?)
        }
        kind => Kind::call(kind.at(callee.span), arguments),
    })
}

fn invocation<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Kind> {
    let name = path_in(lower.text(field(syntax, "macro"))).pop()?;
    macro_call(lower, &name, part(syntax, "token_tree")?, span(syntax), true)
}

/// A call of `name!`. `write!` appends what `format!` gives.
fn macro_call<'t>(
    lower: &mut Lowering<'t>,
    name: &str,
    tree: Syntax<'t>,
    at: Span,
    may_nest: bool,
) -> Option<Kind> {
    let mut arguments = macro_arguments(lower, tree, may_nest);
    let is_write = matches!(name, "write" | "writeln") && !arguments.is_empty();
    let target = is_write.then(|| arguments.remove(0).value);
    if name.starts_with("format") || is_write {
        let captured = arguments.first().map(|template| captures(&template.value)).unwrap_or_default();
        arguments.extend(captured);
    }
    let call = Kind::Call(Box::new(Kind::Name(format!("{name}!")).at(at)), arguments);
    Some(match target {
        Some(target) => lower.assign(target, Some(Operator::Add), call.at(at)),
        None => call,
    })
}

fn macro_arguments<'t>(lower: &mut Lowering<'t>, tree: Syntax<'t>, may_nest: bool) -> Vec<Argument> {
    let [_, inside @ .., _] = &tokens(tree)[..] else { return Vec::new() };
    let groups = inside.split(|token| token.kind() == ",").filter(|group| !group.is_empty());
    groups.map(|group| macro_argument(lower, group, may_nest)).collect()
}

fn macro_argument<'t>(lower: &mut Lowering<'t>, group: &[Syntax<'t>], may_nest: bool) -> Argument {
    let (name, group) = match group {
        [name, equals, value @ ..] if equals.kind() == "=" && !value.is_empty() => {
            (Some(lower.text(*name).to_owned()), value)
        }
        _ => (None, group),
    };
    let at = span(group[0]).to(span(group[group.len() - 1]));
    let group =
        &group[group.iter().take_while(|token| matches!(token.kind(), "&" | "mutable_specifier")).count()..];
    let is_path = |tokens: &[Syntax]| {
        tokens.iter().all(|token| matches!(token.kind(), "identifier" | "::" | "crate" | "super"))
    };
    let path_of = |lower: &Lowering<'t>, tokens: &[Syntax<'t>]| {
        path(&path_in(&String::from_iter(tokens.iter().map(|&token| lower.text(token)))), at)
    };
    let value = match group {
        [single] if single.kind() != "token_tree" => Some(lower.node(*single)),
        [inner, bang, tree] if bang.kind() == "!" && may_nest => {
            macro_call(lower, lower.text(*inner), *tree, at, false).map(|call| call.at(at))
        }
        [names @ .., tree] if is_path(names) && may_nest && lower.text(*tree).starts_with('(') => {
            path_of(lower, names)
                .map(|callee| Kind::Call(Box::new(callee), macro_arguments(lower, *tree, false)).at(at))
        }
        names if is_path(names) => path_of(lower, names),
        _ => None,
    };
    let value = value
        .unwrap_or_else(|| Kind::Other(lower.nodes(group.iter().copied().filter(Syntax::is_named))).at(at));
    Argument { name, value }
}

/// The variables that a template names, as in `{name}`.
fn captures(template: &Node) -> Vec<Argument> {
    let Kind::Literal(literal) = &template.kind else { return Vec::new() };
    let holes = literal.map.text().split('{').skip(1).filter_map(|rest| Some(rest.split_once(['}', ':'])?.0));
    let names = holes.filter(|name| {
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
    });
    names
        .map(|name| Argument {
            name: Some(name.to_owned()),
            value: Kind::Name(name.to_owned()).at(template.span),
        })
        .collect()
}

fn function<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>, kind: FunctionKind) -> Node {
    let declared = field(syntax, "parameters").map(parts).unwrap_or_default();
    let parameter = |parameter| Declaration {
        ty: lower.text(field(parameter, "type")).to_owned(),
        ..Declaration::new(lower.text(field(parameter, "pattern").unwrap_or(parameter)), None)
    };
    let parameters = declared
        .into_iter()
        .filter(|parameter| parameter.kind() != "self_parameter")
        .map(parameter)
        .collect();
    let body = lower.node(field(syntax, "body"));
    lower.function(kind, parameters, body, false)
}
