//! Python. An assignment to a name declares it, and no block has a scope.

use super::lowering::{Lowering, Syntax, field, fields, part, parts, parts_of_kind, path_in, span};
use crate::syntax::tree::{
    Argument, Arm, CONSTRUCTOR, Class, Declaration, FunctionKind, Kind, Node, Operator,
};

pub fn translate<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Kind> {
    let named = |name| field(syntax, name);
    Some(match syntax.kind() {
        "import_statement" | "import_from_statement" => Kind::Sequence(imports(lower, syntax)),
        "block" | "with_statement" | "finally_clause" | "else_clause" => {
            Kind::Sequence(lower.children(syntax))
        }
        // A docstring, or code that is turned off.
        "expression_statement" if parts(syntax).first()?.kind() == "string" => Kind::UNKNOWN,
        "expression_statement" | "parenthesized_expression" => lower.inner(syntax),
        "decorated_definition" => lower.node(named("definition")).kind,

        "string" => lower.literal(syntax, |lower| holes(lower, syntax))?,
        "concatenated_string" => {
            let mut strings = lower.children(syntax).into_iter();
            Kind::Operations(
                Box::new(strings.next()?),
                strings.map(|string| (Operator::Add, string)).collect(),
            )
        }
        "integer" | "float" => lower.number(syntax),
        "true" | "false" => Kind::Bool(syntax.kind() == "true"),
        "none" => Kind::Null,
        "identifier" if is_receiver(lower.text(syntax)) => Kind::This,
        "identifier" => lower.name(syntax),
        "attribute" => Kind::member(lower.node(named("object")), lower.text(named("attribute"))),
        "subscript" => Kind::Index(lower.boxed(named("value")), lower.boxed(named("subscript"))),
        "call" => {
            let (callee, list) = (lower.boxed(named("function")), named("arguments")?);
            let given = if list.kind() == "argument_list" { parts(list) } else { vec![list] };
            Kind::Call(callee, given.into_iter().map(|given| argument(lower, given)).collect())
        }
        "list" | "tuple" => Kind::List(lower.children(syntax)),
        "dictionary" => Kind::Record(parts(syntax).into_iter().map(|entry| argument(lower, entry)).collect()),
        "list_splat" | "dictionary_splat" => Kind::Spread(lower.boxed(parts(syntax).pop())),
        "unary_operator" | "not_operator" => lower.unary(syntax)?,
        "binary_operator" | "boolean_operator" | "comparison_operator" => lower.operations(syntax)?,
        "assignment" => assignment(lower, syntax)?,
        "augmented_assignment" => lower.assignment(syntax)?,
        "as_pattern_target" | "for_in_clause" => {
            let mut nodes = lower.bind(named("left").unwrap_or(syntax));
            nodes.extend(lower.maybe(named("right")));
            Kind::Sequence(nodes)
        }
        "list_comprehension" | "generator_expression" => {
            let backwards = lower.nodes(parts(syntax).into_iter().rev());
            Kind::Block(vec![Kind::Other(backwards).at(span(syntax))])
        }

        "conditional_expression" => {
            let [then, test, otherwise] = parts(syntax)[..] else { return None };
            let (then, test) = (lower.node(then), lower.node(test));
            Kind::branch(test, then, lower.maybe(Some(otherwise)))
        }
        "if_statement" => {
            let arm = |clause| Arm {
                tests: lower.nodes(field(clause, "condition")),
                body: lower.node(field(clause, "consequence").or(field(clause, "body"))),
            };
            Kind::Choice(None, [syntax].into_iter().chain(fields(syntax, "alternative")).map(arm).collect())
        }
        "match_statement" => {
            let subject = lower.node(named("subject"));
            let arm = |case| Arm {
                tests: lower.nodes(part(case, "case_pattern")),
                body: lower.node(field(case, "consequence")),
            };
            Lowering::exhaustive(subject, parts(named("body")?).into_iter().map(arm).collect())
        }
        "try_statement" => lower.attempt(syntax),
        "for_statement" => lower.each(named("left"), named("right"), named("body")),
        "while_statement" => lower.repetition(Vec::new(), named("condition"), fields(syntax, "body")),
        "return_statement" => Kind::Return(lower.returned(syntax)),
        "raise_statement" => Kind::Throw(lower.children(syntax)),

        "lambda" => function(lower, syntax, FunctionKind::Lambda).kind,
        "function_definition" => {
            let (name, function) = (lower.text(named("name")), function(lower, syntax, FunctionKind::Named));
            Kind::Declare(Box::new(Declaration::new(
                if name == "__init__" { CONSTRUCTOR } else { name },
                Some(function),
            )))
        }
        "class_definition" => {
            let name = lower.text(named("name"));
            let (bases, members) = (lower.children(named("superclasses")), lower.children(named("body")));
            let class = Class { name: name.to_owned(), bases, members, ..Class::default() };
            Kind::Declare(Box::new(Declaration::new(
                name,
                Some(Kind::Class(Box::new(class)).at(span(syntax))),
            )))
        }
        _ => return None,
    })
}

fn is_receiver(name: &str) -> bool {
    matches!(name, "self" | "cls")
}

fn imports<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Vec<Node> {
    let written = lower.text(field(syntax, "module_name"));
    let mut module = path_in(written);
    if let Some(levels) = (written.len() - written.trim_start_matches('.').len()).checked_sub(1) {
        module.splice(..0, lower.source.address_of(&vec![".."; levels]));
    }
    if part(syntax, "wildcard_import").is_some() {
        return vec![lower.import(syntax, None, module)];
    }
    let import = |imported| {
        let mut path = path_in(lower.text(field(imported, "name").unwrap_or(imported)));
        let alias = field(imported, "alias").map(|alias| lower.text(alias).to_owned());
        // `import a.b` declares `a`.
        path.truncate(if alias.is_some() { path.len() } else { 1 });
        lower.import(imported, Some(&alias.unwrap_or_else(|| path.concat())), [module.clone(), path].concat())
    };
    fields(syntax, "name").into_iter().map(import).collect()
}

fn holes<'t>(lower: &mut Lowering<'t>, literal: Syntax<'t>) -> Vec<Node> {
    let hole =
        |hole| lower.hole(hole, field(hole, "expression"), lower.text(field(hole, "format_specifier")));
    parts_of_kind(literal, "interpolation").into_iter().map(hole).collect()
}

/// An argument, or an entry of a dictionary.
fn argument<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Argument {
    let key = match syntax.kind() {
        "keyword_argument" => field(syntax, "name"),
        "pair" => field(syntax, "key").filter(|key| key.kind() == "string"),
        _ => None,
    };
    match key {
        Some(key) => Argument {
            name: Some(lower.text(key).trim_matches(['"', '\'']).to_owned()),
            value: lower.node(field(syntax, "value")),
        },
        None => lower.node(syntax).into(),
    }
}

fn assignment<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Kind> {
    let (target, value) = (field(syntax, "left")?, lower.node(field(syntax, "right")));
    Some(match target.kind() {
        "identifier" => Kind::Declare(Box::new(Declaration::new(lower.text(target), Some(value)))),
        "attribute" | "subscript" => {
            let target = lower.node(target);
            lower.assign(target, None, value)
        }
        _ => Kind::Sequence(
            [Kind::Other(vec![value]).at(span(syntax))].into_iter().chain(lower.bind(target)).collect(),
        ),
    })
}

fn function<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>, kind: FunctionKind) -> Node {
    let parameter = |parameter: Syntax<'t>| {
        let name = lower.text(parts(parameter).first().copied().unwrap_or(parameter)).trim_start_matches('*');
        Declaration {
            is_rest: lower.text(parameter).starts_with('*'),
            ..Declaration::new(name, lower.maybe(field(parameter, "value")))
        }
    };
    let all = field(syntax, "parameters").map(parts).unwrap_or_default().into_iter().map(parameter);
    let parameters =
        all.filter(|parameter| !is_receiver(&parameter.name) && !parameter.name.is_empty()).collect();
    let body = lower.node(field(syntax, "body"));
    lower.function(kind, parameters, body, kind == FunctionKind::Named)
}
