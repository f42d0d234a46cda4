//! What the translations of all languages share: walking tree-sitter's nodes, and building common forms.
//!
//! Invariant: a node that is missing, as after a syntax error, becomes a value of which nothing is known.

use sksl_syntax::Span;
pub use tree_sitter::Node as Syntax;

use super::marks::Marks;
use crate::number::Number;
use crate::source::Source;
use crate::syntax::literal::{Escapes, Form, decode};
use crate::syntax::tree::{Arm, Declaration, Function, FunctionKind, Kind, Literal, Module, Node, Operator};

/// How deep code may nest.
const MAX_DEPTH: usize = 100;

/// Translates a node of one grammar. `None` leaves it to [`Kind::Other`].
pub type Translate = for<'t> fn(&mut Lowering<'t>, Syntax<'t>) -> Option<Kind>;

pub struct Lowering<'t> {
    pub source: &'t Source,
    pub module: Module,
    translate: Translate,
    marks: Marks,
    depth: usize,
    /// How many `break` and `continue` have been met.
    jumps: usize,
}

pub fn span(syntax: Syntax) -> Span {
    Span::new(syntax.start_byte(), syntax.end_byte())
}

/// All children, keywords and punctuation too, but no comments.
pub fn tokens(syntax: Syntax) -> Vec<Syntax> {
    syntax.children(&mut syntax.walk()).filter(|child| !child.kind().ends_with("comment")).collect()
}

/// The children that are neither keywords nor punctuation.
pub fn parts(syntax: Syntax) -> Vec<Syntax> {
    tokens(syntax).into_iter().filter(Syntax::is_named).collect()
}

pub fn parts_of_kind<'t>(syntax: Syntax<'t>, kind: &str) -> Vec<Syntax<'t>> {
    tokens(syntax).into_iter().filter(|child| child.kind() == kind).collect()
}

pub fn part<'t>(syntax: Syntax<'t>, kind: &str) -> Option<Syntax<'t>> {
    tokens(syntax).into_iter().find(|child| child.kind() == kind)
}

pub fn field<'t>(syntax: Syntax<'t>, name: &str) -> Option<Syntax<'t>> {
    syntax.child_by_field_name(name)
}

pub fn fields<'t>(syntax: Syntax<'t>, name: &str) -> Vec<Syntax<'t>> {
    syntax.children_by_field_name(name, &mut syntax.walk()).filter(Syntax::is_named).collect()
}

/// The first part after the token `kind`, such as the value after `=`.
pub fn after<'t>(syntax: Syntax<'t>, kind: &str) -> Option<Syntax<'t>> {
    tokens(syntax)
        .into_iter()
        .skip_while(|child| child.kind() != kind)
        .skip(1)
        .find(|child| child.is_named() || child.kind() == "this")
}

/// The names in a path such as `a.b.C`.
pub fn path_in(text: &str) -> Vec<String> {
    text.split(['.', ':']).map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

impl<'t> Lowering<'t> {
    pub fn new(source: &'t Source, translate: Translate) -> Self {
        let module = Module::empty(source);
        Self { source, module, translate, marks: Marks::default(), depth: 0, jumps: 0 }
    }

    pub fn read(&mut self, root: Syntax<'t>) {
        self.marks = Marks::of(root, &self.source.file.text);
        self.module.body = self.children(root);
        self.module.assignments.values_mut().for_each(|offsets| offsets.sort_unstable());
    }

    /// Adds a statement from another parse of the same file.
    pub fn read_again(&mut self, statement: Syntax<'t>) {
        let node = self.node(statement);
        self.module.body.push(node);
    }

    /// What is written there; nothing for a node that is missing.
    pub fn text(&self, syntax: impl Into<Option<Syntax<'t>>>) -> &'t str {
        syntax.into().and_then(|syntax| self.source.file.text.get(syntax.byte_range())).unwrap_or_default()
    }

    pub fn node(&mut self, syntax: impl Into<Option<Syntax<'t>>>) -> Node {
        let Some(syntax) = syntax.into() else { return Kind::UNKNOWN.at(Span::default()) };
        if self.depth == MAX_DEPTH {
            self.module.unread.push(span(syntax));
            return Kind::UNKNOWN.at(span(syntax));
        }
        self.depth += 1;
        let kind = match syntax.kind() {
            "ERROR" => Some(Kind::Sequence(self.children(syntax))),
            "annotation" | "attribute_list" | "modifiers" => Some(Kind::UNKNOWN),
            "break_statement" | "continue_statement" | "break_expression" | "continue_expression" => {
                Some(self.jump())
            }
            _ => (self.translate)(self, syntax),
        };
        let kind = kind.unwrap_or_else(|| Kind::Other(self.children(syntax)));
        self.depth -= 1;
        kind.at(span(syntax))
    }

    pub fn boxed(&mut self, syntax: impl Into<Option<Syntax<'t>>>) -> Box<Node> {
        Box::new(self.node(syntax))
    }

    pub fn maybe(&mut self, syntax: Option<Syntax<'t>>) -> Option<Node> {
        syntax.map(|syntax| self.node(syntax))
    }

    pub fn nodes(&mut self, all: impl IntoIterator<Item = Syntax<'t>>) -> Vec<Node> {
        all.into_iter().map(|syntax| self.node(syntax)).collect()
    }

    pub fn children(&mut self, syntax: impl Into<Option<Syntax<'t>>>) -> Vec<Node> {
        self.nodes(syntax.into().map(parts).unwrap_or_default())
    }

    /// For a node that only wraps its first part, as parentheses do.
    pub fn inner(&mut self, syntax: Syntax<'t>) -> Kind {
        self.node(parts(syntax).first().copied()).kind
    }

    pub fn name(&self, syntax: Syntax<'t>) -> Kind {
        Kind::Name(self.text(syntax).to_owned())
    }

    /// The class that a type such as `a.Base<T>(x)` names.
    pub fn type_name(&self, syntax: Syntax<'t>) -> Node {
        let (at, written) = (span(syntax), self.text(syntax).split(['<', '(', ' ']).next());
        let mut names = path_in(written.unwrap_or_default()).into_iter();
        let first = Kind::Name(names.next().unwrap_or_default()).at(at);
        names.fold(first, |outer, name| Kind::member(outer, &name).at(at))
    }

    pub fn number(&self, syntax: Syntax<'t>) -> Kind {
        Number::parse(self.source.host, self.text(syntax)).map_or(Kind::UNKNOWN, Kind::Number)
    }

    /// A string or a character. Each of `holes` has the span of the whole interpolation.
    pub fn literal(
        &mut self,
        syntax: Syntax<'t>,
        holes: impl FnOnce(&mut Self) -> Vec<Node>,
    ) -> Option<Kind> {
        self.literal_with(syntax, None, holes)
    }

    /// The same, with escapes other than its form has.
    pub fn literal_with(
        &mut self,
        syntax: Syntax<'t>,
        escapes: Option<Escapes>,
        holes: impl FnOnce(&mut Self) -> Vec<Node>,
    ) -> Option<Kind> {
        let (Source { host, file, .. }, start) = (self.source, syntax.start_byte());
        let (mut form, body) = Form::of(*host, self.text(syntax))?;
        form.escapes = escapes.unwrap_or(form.escapes);
        let (body, mark) = (Span::new(start + body.start, start + body.end), self.marks.take(start));
        let holes = holes(self);
        let decoded =
            decode(*host, file, form, body.range(), &Vec::from_iter(holes.iter().map(|hole| hole.span)));
        let mut holes = Vec::from_iter(decoded.holes.into_iter().zip(holes));
        holes.extend(
            decoded.unknown_escape.map(|escape| (decoded.map.text().len(), Kind::UNKNOWN.at(escape))),
        );
        Some(Kind::Literal(Box::new(Literal { form, body, map: decoded.map, holes, mark })))
    }

    /// A hole whose value has this format, which may be empty.
    pub fn hole(&mut self, whole: Syntax<'t>, value: Option<Syntax<'t>>, format: &str) -> Node {
        let value = self.node(value);
        let format = format.trim_start_matches(':');
        if format.is_empty() { value.kind } else { Kind::Formatted(Box::new(value), format.to_owned()) }
            .at(span(whole))
    }

    /// A node that is an operand, an operator and an operand, with those of its kind to its left.
    pub fn operations(&mut self, syntax: Syntax<'t>) -> Option<Kind> {
        let (mut first, mut rest) = (syntax, Vec::new());
        while first.kind() == syntax.kind()
            && let [left, operator, right] = tokens(first)[..]
        {
            rest.push((Operator::from_text(self.text(operator)), right));
            first = left;
        }
        if rest.is_empty() {
            return None;
        }
        let first = self.boxed(first);
        Some(Kind::Operations(
            first,
            rest.into_iter().rev().map(|(operator, right)| (operator, self.node(right))).collect(),
        ))
    }

    /// An operator before or after its operand.
    pub fn unary(&mut self, syntax: Syntax<'t>) -> Option<Kind> {
        let [first, second] = tokens(syntax)[..] else { return None };
        let step = |lowering: &mut Self, operand, operator: &str| {
            let one = Kind::Number(Number::int(1)).at(span(syntax));
            let target = lowering.node(operand);
            lowering.assign(target, Some(Operator::from_text(&operator[..1])), one)
        };
        Some(match (self.text(first), self.text(second)) {
            ("!" | "not", _) => Kind::Not(self.boxed(second)),
            ("-", _) => Kind::Negated(self.boxed(second)),
            ("+" | "&" | "*", _) => self.node(second).kind,
            (operator @ ("++" | "--"), _) => step(self, second, operator),
            (_, operator @ ("++" | "--")) => step(self, first, operator),
            (_, "!" | "!!" | "?") => self.node(first).kind,
            _ => return None,
        })
    }

    /// A node that is a target, `=` or one such as `+=`, and a value.
    pub fn assignment(&mut self, syntax: Syntax<'t>) -> Option<Kind> {
        let [target, operator, value] = tokens(syntax)[..] else { return None };
        let operator = self.text(operator).strip_suffix('=').filter(|rest| !rest.is_empty());
        let (target, value) = (self.node(target), self.node(value));
        Some(self.assign(target, operator.map(Operator::from_text), value))
    }

    pub fn assign(&mut self, target: Node, operator: Option<Operator>, value: Node) -> Kind {
        self.note_assignment(&target);
        Kind::Assign(Box::new(target), operator, Box::new(value))
    }

    pub fn out(&mut self, target: Node) -> Kind {
        self.note_assignment(&target);
        Kind::Out(Box::new(target))
    }

    fn note_assignment(&mut self, target: &Node) {
        if let Kind::Name(name) | Kind::Member(_, name) = &target.kind {
            self.module.assignments.entry(name.clone()).or_default().push(target.span.start);
        }
    }

    /// An `if` or a `?:` with the usual names for its fields.
    pub fn conditional(&mut self, syntax: Syntax<'t>) -> Kind {
        let (test, then) = (self.node(field(syntax, "condition")), self.node(field(syntax, "consequence")));
        Kind::branch(test, then, self.maybe(field(syntax, "alternative")))
    }

    /// A `try`, whose first block is taken to succeed.
    pub fn attempt(&mut self, syntax: Syntax<'t>) -> Kind {
        let is_handler =
            |part: &Syntax| part.kind().starts_with("catch") || part.kind().starts_with("except");
        let (handlers, rest): (Vec<_>, Vec<_>) = parts(syntax).into_iter().partition(is_handler);
        let body = Box::new(Kind::Sequence(self.nodes(rest)).at(span(syntax)));
        let handlers = Kind::Block(self.nodes(handlers)).at(span(syntax));
        Kind::branch(Kind::Bool(true).at(span(syntax)), Kind::Attempt(body).at(span(syntax)), Some(handlers))
    }

    pub fn returned(&mut self, syntax: Syntax<'t>) -> Box<Node> {
        let value = parts(syntax).into_iter().rfind(|part| part.kind() != "label");
        Box::new(self.maybe(value).unwrap_or(Kind::Null.at(span(syntax))))
    }

    pub fn jump(&mut self) -> Kind {
        self.jumps += 1;
        Kind::UNKNOWN
    }

    /// A loop's body, and `head` unless the body may leave early, which makes the number of rounds unknown.
    fn loop_parts(&mut self, head: Node, body: impl FnOnce(&mut Self) -> Node) -> (Box<Node>, Box<Node>) {
        let (jumps, at) = (self.jumps, head.span);
        let body = Box::new(body(self));
        (Box::new(if self.jumps == jumps { head } else { Kind::Other(vec![head]).at(at) }), body)
    }

    pub fn each(
        &mut self,
        pattern: Option<Syntax<'t>>,
        list: Option<Syntax<'t>>,
        body: Option<Syntax<'t>>,
    ) -> Kind {
        let (list, name) = (self.node(list), self.text(pattern));
        let (list, body) =
            self.loop_parts(list, |lowering| lowering.after_binding(pattern, |lowering| lowering.node(body)));
        Kind::Each(name.to_owned(), list, body)
    }

    /// `while`, or the `for` of C.
    pub fn repetition(
        &mut self,
        start: Vec<Syntax<'t>>,
        test: Option<Syntax<'t>>,
        round: Vec<Syntax<'t>>,
    ) -> Kind {
        let (mut nodes, test) = (self.nodes(start), self.node(test));
        let at = test.span;
        let (test, body) = self.loop_parts(test, |lowering| Kind::Sequence(lowering.nodes(round)).at(at));
        nodes.push(Kind::While(test, body).at(at));
        Kind::Sequence(nodes)
    }

    /// The `switch` of C, from the tests and the statements of each label.
    pub fn switch(
        &mut self,
        subject: Option<Syntax<'t>>,
        cases: Vec<(Vec<Syntax<'t>>, Vec<Syntax<'t>>)>,
    ) -> Kind {
        let subject = self.boxed(subject);
        let (mut arms, mut tests, mut is_default, mut falls_through) = (Vec::new(), Vec::new(), false, false);
        let count = cases.len();
        for (number, (own_tests, mut statements)) in cases.into_iter().enumerate() {
            is_default |= own_tests.is_empty();
            tests.extend(self.nodes(own_tests));
            if let [block] = statements[..]
                && block.kind().ends_with("block")
            {
                statements = parts(block);
            }
            let Some(&last) = statements.last() else { continue };
            let ends = ["break", "return", "throw", "yield", "continue"]
                .iter()
                .any(|word| last.kind().starts_with(word));
            falls_through |= !ends && number + 1 < count;
            statements.pop_if(|last| last.kind() == "break_statement");
            let (body, tests) =
                (Kind::Block(self.nodes(statements)).at(span(last)), std::mem::take(&mut tests));
            arms.push(Arm { tests: if std::mem::take(&mut is_default) { Vec::new() } else { tests }, body });
        }
        arms.sort_by_key(|arm| arm.tests.is_empty());
        let (at, choice) = (subject.span, Kind::Choice(Some(subject), arms));
        // Any number of arms may run then, as in a loop.
        if falls_through {
            Kind::While(Box::new(Kind::UNKNOWN.at(at)), Box::new(choice.at(at)))
        } else {
            choice
        }
    }

    /// A choice that its language makes exhaustive.
    pub fn exhaustive(subject: Node, mut arms: Vec<Arm>) -> Kind {
        if arms.iter().all(|arm| !arm.tests.is_empty()) {
            arms.push(Arm { tests: Vec::new(), body: Kind::Throw(Vec::new()).at(subject.span) });
        }
        Kind::Choice(Some(Box::new(subject)), arms)
    }

    /// Declares each name in a pattern, with a value that is not known.
    pub fn bind(&mut self, pattern: Syntax<'t>) -> Vec<Node> {
        let (mut names, mut left) = (Vec::new(), vec![pattern]);
        while let Some(next) = left.pop() {
            if matches!(
                next.kind(),
                "identifier" | "simple_identifier" | "shorthand_property_identifier_pattern"
            ) {
                names.push(
                    Declaration::new(self.text(next), Some(Kind::UNKNOWN.at(span(next)))).at(span(next)),
                );
            }
            left.extend(parts(next));
        }
        names
    }

    /// `body`, after the names of `pattern` unless that is one plain name.
    pub fn after_binding(
        &mut self,
        pattern: Option<Syntax<'t>>,
        body: impl FnOnce(&mut Self) -> Node,
    ) -> Node {
        let is_name = |pattern: &Syntax<'t>| {
            self.text(*pattern).chars().all(|letter| letter.is_alphanumeric() || letter == '_')
        };
        let mut nodes =
            pattern.filter(|pattern| !is_name(pattern)).map(|pattern| self.bind(pattern)).unwrap_or_default();
        let body = body(self);
        let at = body.span;
        nodes.push(body);
        Kind::Sequence(nodes).at(at)
    }

    /// A function. A body that is a `block` of statements has no value of its own.
    pub fn function(
        &mut self,
        kind: FunctionKind,
        parameters: Vec<Declaration>,
        body: Node,
        is_block: bool,
    ) -> Node {
        let at = body.span;
        let body = if is_block { Kind::Sequence(vec![body, Kind::Null.at(at)]).at(at) } else { body };
        Kind::Function(Box::new(Function { kind, parameters, returns: String::new(), body })).at(at)
    }

    /// `function`, whose results become the type that is written at `ty`.
    pub fn returning(&self, mut function: Node, ty: Option<Syntax<'t>>) -> Node {
        if let Kind::Function(function) = &mut function.kind {
            function.returns = self.text(ty).to_owned();
        }
        function
    }

    /// A declaration with what the modifiers among the children of `syntax` say.
    pub fn declaration(&self, syntax: Syntax<'t>, name: &str, value: Option<Node>) -> Declaration {
        let direct = tokens(syntax).into_iter();
        let modifiers =
            direct.flat_map(|child| if child.kind() == "modifiers" { tokens(child) } else { vec![child] });
        let words = Vec::from_iter(
            modifiers
                .filter(|child| !child.is_named() || child.kind().ends_with("modifier"))
                .map(|child| self.text(child)),
        );
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
        let is_private_by_default =
            self.source.host == crate::Host::CSharp && !has(&["public", "internal", "protected"]);
        Declaration {
            is_private: is_private_by_default || has(&["private"]),
            is_static: has(&["static", "const"]),
            is_open: has(&["open", "virtual", "abstract"])
                && !matches!(value, Some(Node { kind: Kind::Class(_), .. })),
            ..Declaration::new(name, value)
        }
    }

    /// Declares a name for what lies at `path`; `None` imports all that lies below it.
    pub fn import(&mut self, syntax: Syntax<'t>, name: Option<&str>, path: Vec<String>) -> Node {
        let Some(name) = name else {
            self.module.wildcards.push(path);
            return Kind::UNKNOWN.at(span(syntax));
        };
        let value = Kind::Imported(path).at(span(syntax));
        Declaration { is_private: true, ..Declaration::new(name, Some(value)) }.at(span(syntax))
    }

    /// Declares an entry of an enum. Its arguments are read, but lead nowhere.
    pub fn entry(&mut self, syntax: Syntax<'t>) -> Option<Kind> {
        let all = parts(syntax);
        let at = all.iter().position(|part| part.kind().ends_with("identifier"))?;
        let name = self.text(all[at]);
        let mut nodes = self.nodes(all[at + 1..].iter().copied());
        nodes.push(Kind::Symbol(name.to_owned()).at(span(syntax)));
        let value = Kind::Sequence(nodes).at(span(syntax));
        Some(Declaration { is_static: true, ..Declaration::new(name, Some(value)) }.at(span(syntax)).kind)
    }
}
