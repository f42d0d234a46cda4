//! JavaScript and TypeScript, with JSX.

use super::lowering::{Lowering, Syntax, field, fields, part, parts, parts_of_kind, span};
use crate::shape::is_language;
use crate::syntax::literal::Escapes;
use crate::syntax::tree::Mark;
use crate::syntax::tree::{Argument, CONSTRUCTOR, Class, Declaration, FunctionKind, Kind, Node};

/// The name of a value while a pattern takes it apart.
const WHOLE: &str = "<whole>";

pub fn translate<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Kind> {
    let named = |name| field(syntax, name);
    Some(match syntax.kind() {
        "import_statement" => Kind::Sequence(imports(lower, syntax)?),
        "export_statement" => Kind::Sequence(exports(lower, syntax)),
        "statement_block" => Kind::Block(lower.children(syntax)),
        "lexical_declaration" | "variable_declaration" | "sequence_expression" => {
            Kind::Sequence(lower.children(syntax))
        }

        "string" | "template_string" => lower.literal(syntax, |lower| holes(lower, syntax))?,
        "number" => lower.number(syntax),
        "true" | "false" => Kind::Bool(syntax.kind() == "true"),
        "null" | "undefined" => Kind::Null,
        "identifier" | "shorthand_property_identifier" => lower.name(syntax),
        "this" => Kind::This,
        "parenthesized_expression"
        | "expression_statement"
        | "else_clause"
        | "as_expression"
        | "satisfies_expression"
        | "non_null_expression"
        | "await_expression"
        | "jsx_expression" => lower.inner(syntax),
        "member_expression" => Kind::member(lower.node(named("object")), lower.text(named("property"))),
        "subscript_expression" => Kind::Index(lower.boxed(named("object")), lower.boxed(named("index"))),
        "call_expression" => call(lower, syntax)?,
        "new_expression" => Kind::call(lower.node(named("constructor")), lower.children(named("arguments"))),
        "array" => Kind::List(lower.children(syntax)),
        "object" => Kind::Record(parts(syntax).into_iter().map(|entry| record_entry(lower, entry)).collect()),
        "spread_element" => Kind::Spread(lower.boxed(parts(syntax).pop())),
        "jsx_element" | "jsx_self_closing_element" => element(lower, syntax)?,
        "unary_expression" | "update_expression" => lower.unary(syntax)?,
        "binary_expression" => lower.operations(syntax)?,
        "assignment_expression" | "augmented_assignment_expression" => assignment(lower, syntax)?,

        "if_statement" | "ternary_expression" => lower.conditional(syntax),
        "switch_statement" => {
            let cases =
                parts(named("body")?).into_iter().map(|case| (fields(case, "value"), fields(case, "body")));
            lower.switch(named("value"), cases.collect())
        }
        "try_statement" => lower.attempt(syntax),
        "for_in_statement" if lower.text(named("operator")) == "of" => {
            lower.each(named("left"), named("right"), named("body"))
        }
        "for_in_statement" => lower.each(named("left"), None, named("body")),
        "for_statement" | "while_statement" | "do_statement" => {
            let round = [fields(syntax, "body"), fields(syntax, "increment")].concat();
            Kind::Block(vec![
                lower.repetition(fields(syntax, "initializer"), named("condition"), round).at(span(syntax)),
            ])
        }
        "return_statement" => Kind::Return(lower.returned(syntax)),
        "throw_statement" => Kind::Throw(lower.children(syntax)),

        "arrow_function" | "function_expression" => function(lower, syntax, FunctionKind::Lambda)?.kind,
        "function_declaration" | "method_definition" => {
            let (name, function) = (lower.text(named("name")), function(lower, syntax, FunctionKind::Named)?);
            declare(lower, syntax, if name == "constructor" { CONSTRUCTOR } else { name }, Some(function))
        }
        "variable_declarator" | "public_field_definition" => {
            let (pattern, value) = (named("name")?, lower.maybe(named("value")));
            match value {
                Some(value) if pattern.kind().ends_with("_pattern") => {
                    Kind::Sequence(destructure(lower, pattern, value))
                }
                value => declare(lower, syntax, lower.text(pattern), value),
            }
        }
        "class_declaration" | "abstract_class_declaration" | "internal_module" | "enum_declaration" => {
            let (name, members) = (lower.text(named("name")), lower.children(named("body")));
            let extends =
                part(syntax, "class_heritage").and_then(|heritage| part(heritage, "extends_clause"));
            let bases = lower.nodes(extends.and_then(|extends| field(extends, "value")));
            let class = Class { name: name.to_owned(), bases, members, ..Class::default() };
            declare(lower, syntax, name, Some(Kind::Class(Box::new(class)).at(span(syntax))))
        }
        "enum_assignment" => {
            let value = lower.maybe(named("value"));
            declare(lower, syntax, lower.text(named("name")), value)
        }
        "type_annotation" | "interface_declaration" | "type_alias_declaration" => Kind::UNKNOWN,
        _ => return None,
    })
}

/// At the top of a file, it is private until something exports it.
fn declare<'t>(lower: &Lowering<'t>, syntax: Syntax<'t>, name: &str, value: Option<Node>) -> Kind {
    let mut declaration = lower.declaration(syntax, name, value);
    declaration.is_private |=
        !matches!(syntax.kind(), "method_definition" | "public_field_definition" | "enum_assignment");
    Kind::Declare(Box::new(declaration))
}

/// The path of the module that the string `source` names.
fn module_path<'t>(lower: &Lowering<'t>, source: Option<Syntax<'t>>) -> Vec<String> {
    let written = lower.text(source).trim_matches(['"', '\'', '`']);
    let mut segments = Vec::from_iter(written.split('/'));
    if let Some(last) = segments.last_mut() {
        *last = last
            .rsplit_once('.')
            .filter(|(_, suffix)| suffix.ends_with(['s', 'x']) && suffix.len() <= 3)
            .map_or(*last, |(stem, _)| stem);
    }
    segments.pop_if(|last| *last == "index");
    if written.starts_with('.') {
        return lower.source.address_of(&segments);
    }
    // The first segment of a longer path is a scope or an alias such as `@` and `~`.
    segments[usize::from(segments.len() > 1)..].iter().map(|&segment| segment.to_owned()).collect()
}

fn below(module: &[String], name: &str) -> Vec<String> {
    [module, &[name.to_owned()]].concat()
}

fn imports<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Vec<Node>> {
    let (module, mut nodes) = (module_path(lower, field(syntax, "source")), Vec::new());
    for clause in parts(part(syntax, "import_clause")?) {
        match clause.kind() {
            "identifier" => {
                nodes.push(lower.import(clause, Some(lower.text(clause)), below(&module, "default")))
            }
            "namespace_import" => {
                nodes.push(lower.import(clause, Some(lower.text(parts(clause).pop())), module.clone()))
            }
            _ => {
                for specifier in parts(clause) {
                    let (name, alias) = (field(specifier, "name"), field(specifier, "alias"));
                    nodes.push(lower.import(
                        specifier,
                        Some(lower.text(alias.or(name))),
                        below(&module, lower.text(name)),
                    ));
                }
            }
        }
    }
    Some(nodes)
}

fn exports<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Vec<Node> {
    let mut nodes = Vec::from_iter(lower.maybe(field(syntax, "declaration")));
    nodes.iter_mut().for_each(make_public);
    if part(syntax, "default").is_some() {
        let declared = field(syntax, "declaration").and_then(|declaration| field(declaration, "name"));
        let value = lower.maybe(field(syntax, "value").or(declared));
        nodes.push(Declaration::new("default", value).at(span(syntax)));
    }
    let module = field(syntax, "source").map(|source| module_path(lower, Some(source)));
    for specifier in part(syntax, "export_clause").map(parts).unwrap_or_default() {
        let (name, alias) = (field(specifier, "name"), field(specifier, "alias"));
        let value = match &module {
            Some(module) => Kind::Imported(below(module, lower.text(name))).at(span(specifier)),
            None => lower.node(name),
        };
        nodes.push(export(lower.text(alias.or(name)), value));
    }
    nodes
}

/// Other files see this as `name`, while in this one the name keeps its meaning.
fn export(name: &str, value: Node) -> Node {
    let at = value.span;
    Declaration::new(&format!("{}{name}", crate::syntax::tree::EXPORTED), Some(value)).at(at)
}

fn make_public(node: &mut Node) {
    if let Kind::Declare(declaration) = &mut node.kind {
        declaration.is_private = false;
    } else if let Kind::Sequence(nodes) = &mut node.kind {
        nodes.iter_mut().for_each(make_public);
    }
}

/// An assignment, which may be an export of CommonJS.
fn assignment<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Kind> {
    let (target, value) = (lower.text(field(syntax, "left")), field(syntax, "right")?);
    if let Some(name) = target.trim_start_matches("module.").strip_prefix("exports.") {
        return Some(export(name, lower.node(value)).kind);
    }
    if target != "module.exports" || value.kind() != "object" {
        return lower.assignment(syntax);
    }
    let entries = parts(value).into_iter().map(|entry| record_entry(lower, entry));
    Some(Kind::Sequence(entries.map(|entry| export(&entry.name.unwrap_or_default(), entry.value)).collect()))
}

fn holes<'t>(lower: &mut Lowering<'t>, literal: Syntax<'t>) -> Vec<Node> {
    let holes = parts_of_kind(literal, "template_substitution").into_iter();
    holes.map(|hole| lower.hole(hole, parts(hole).pop(), "")).collect()
}

fn call<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Kind> {
    let (callee, arguments) = (field(syntax, "function")?, field(syntax, "arguments")?);
    let name = lower.text(callee);
    Some(match (arguments.kind(), name) {
        ("template_string", "String.raw") => {
            lower.literal_with(arguments, Some(Escapes::None), |lower| holes(lower, arguments))?
        }
        ("template_string", _) => {
            let mut template = lower.node(arguments);
            if let Kind::Literal(literal) = &mut template.kind {
                literal.mark = literal.mark.or(is_language(name).then(Mark::default));
            }
            Kind::Tagged(lower.boxed(callee), Box::new(template))
        }
        (_, "super") => Kind::Super(lower.children(arguments).into_iter().map(Argument::from).collect()),
        (_, "require") => Kind::Imported(module_path(lower, part(arguments, "string"))),
        _ => Kind::call(lower.node(callee), lower.children(arguments)),
    })
}

/// Its span is that of the whole entry.
fn record_entry<'t>(lower: &mut Lowering<'t>, entry: Syntax<'t>) -> Argument {
    let (key, value) = match entry.kind() {
        "shorthand_property_identifier" => (Some(entry), lower.node(entry)),
        "pair" => (field(entry, "key"), lower.node(field(entry, "value"))),
        "jsx_attribute" => (parts(entry).first().copied(), lower.node(parts(entry).get(1).copied())),
        "method_definition" => (
            field(entry, "name"),
            function(lower, entry, FunctionKind::Lambda).unwrap_or(Kind::UNKNOWN.at(span(entry))),
        ),
        _ => (None, lower.node(entry)),
    };
    let key = key.filter(|key| key.kind() != "computed_property_name");
    Argument {
        name: key.map(|key| lower.text(key).trim_matches(['"', '\'']).to_owned()),
        value: value.kind.at(span(entry)),
    }
}

fn element<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>) -> Option<Kind> {
    let tag = field(syntax, "open_tag").unwrap_or(syntax);
    let mut entries =
        Vec::from_iter(fields(tag, "attribute").into_iter().map(|attribute| record_entry(lower, attribute)));
    let is_child = |child: &Syntax| {
        tag != syntax && !matches!(child.kind(), "jsx_opening_element" | "jsx_closing_element" | "jsx_text")
    };
    let children = lower.nodes(parts(syntax).into_iter().filter(is_child));
    if !children.is_empty() {
        entries.push(Argument {
            name: Some("children".to_owned()),
            value: Kind::List(children).at(span(syntax)),
        });
    }
    Some(Kind::Element(
        lower.text(field(tag, "name")).to_owned(),
        Box::new(Kind::Record(entries).at(span(tag))),
    ))
}

/// Declares the names of `pattern`. Those that plainly name a member of `value` get that.
fn destructure<'t>(lower: &mut Lowering<'t>, pattern: Syntax<'t>, value: Node) -> Vec<Node> {
    let whole = format!("{WHOLE}{}", pattern.start_byte());
    let private = |name: &str, value| {
        Declaration { is_private: true, ..Declaration::new(name, Some(value)) }.at(span(pattern))
    };
    let mut nodes = vec![private(&whole, value)];
    for entry in parts(pattern) {
        let (key, name) = (field(entry, "key").unwrap_or(entry), field(entry, "value").unwrap_or(entry));
        if pattern.kind() == "object_pattern" && name.child_count() == 0 {
            let member = Kind::member(Kind::Name(whole.clone()).at(span(pattern)), lower.text(key));
            nodes.push(private(lower.text(name), member.at(span(entry))));
        } else {
            nodes.extend(lower.bind(entry));
        }
    }
    nodes
}

fn function<'t>(lower: &mut Lowering<'t>, syntax: Syntax<'t>, kind: FunctionKind) -> Option<Node> {
    let (mut parameters, mut statements) = (Vec::new(), Vec::new());
    for parameter in field(syntax, "parameters").map(parts).unwrap_or_else(|| fields(syntax, "parameter")) {
        let pattern = field(parameter, "pattern").unwrap_or(parameter);
        let (name, ty) =
            (lower.text(pattern).trim_start_matches("..."), lower.text(field(parameter, "type")));
        if matches!(pattern.kind(), "object_pattern" | "array_pattern") {
            statements.extend(destructure(lower, pattern, Kind::Name(name.to_owned()).at(span(pattern))));
        }
        parameters.push(Declaration {
            ty: ty.trim_start_matches([':', ' ']).to_owned(),
            is_rest: pattern.kind() == "rest_pattern",
            ..Declaration::new(name, lower.maybe(field(parameter, "value")))
        });
    }
    let body = field(syntax, "body")?;
    statements.push(lower.node(body));
    Some(lower.function(
        kind,
        parameters,
        Kind::Sequence(statements).at(span(body)),
        body.kind() == "statement_block",
    ))
}
