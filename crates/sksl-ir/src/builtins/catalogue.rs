//! Lists the built-in names, for editors.

use sksl_syntax::ast::Item;
use sksl_syntax::{Diagnostics, Pages, Span};

use super::{glsl_type, library, named_type};
use crate::{BuiltinVariable, Intrinsic, Kind, Opaque, Ty};

/// A function's result and parameters as text. In the name of a type, `N` and `M` stand for sizes.
#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    /// The result's type.
    pub returns: String,
    /// Each parameter's type.
    pub parameters: Vec<String>,
}

/// The names of the types that a program can use. `is_strict` leaves out those that ES2 lacks.
pub fn types(kind: Kind, is_strict: bool) -> Vec<String> {
    let sizes = ["", "2", "3", "4", "2x2", "2x3", "2x4", "3x2", "3x3", "3x4", "4x2", "4x3", "4x4"];
    let stems =
        ["float", "half", "int", "uint", "short", "ushort", "bool", "vec", "ivec", "uvec", "bvec", "mat"];
    let basic = stems.into_iter().flat_map(|stem| sizes.map(|size| format!("{stem}{size}")));
    let is_usable = |name: &String| {
        let shape = basic_type(name).and_then(Ty::shape);
        shape.is_some_and(|it| {
            !is_strict || !it.scalar.is_unsigned() && (!it.is_matrix() || it.columns == it.rows)
        })
    };
    let opaque = Opaque::ALL
        .iter()
        .filter(|it| it.is_child() == kind.is_effect())
        .map(|&it| Ty::opaque(it).to_string());
    let others = ["void"].into_iter().chain((kind == Kind::Compute).then_some("IndirectDispatchArgs"));
    basic.filter(is_usable).chain(opaque).chain(others.map(str::to_owned)).collect()
}

/// The scalar, vector or matrix type that SkSL or GLSL calls `name`.
pub fn basic_type(name: &str) -> Option<Ty<'static>> {
    named_type(name, Kind::Fragment).or(glsl_type(name)).filter(|ty| ty.shape().is_some())
}

/// Whether `name` is a built-in type in some kind of program.
pub fn is_type(name: &str) -> bool {
    named_type(name, Kind::Fragment).or(glsl_type(name)).is_some() || name == "IndirectDispatchArgs"
}

/// Whether this kind of program has a built-in function `name`, in any version.
pub fn is_function(name: &str, kind: Kind) -> bool {
    Intrinsic::from_name(name).is_some_and(|it| it.signatures(kind).next().is_some())
        || library::find(name, kind, false).is_some()
}

/// The variables that a program can use.
pub fn variables(kind: Kind) -> impl Iterator<Item = BuiltinVariable> {
    BuiltinVariable::ALL.iter().copied().filter(move |it| it.kind() == kind)
}

/// The names of the fields of `sk_Caps`.
pub fn capabilities() -> impl Iterator<Item = &'static str> {
    super::CAPABILITIES.into_iter().map(|(name, _)| name)
}

/// The names of the functions that a program can call.
pub fn functions(kind: Kind, is_strict: bool) -> impl Iterator<Item = &'static str> {
    let is_usable = move |it: &&Intrinsic| {
        **it != Intrinsic::Eval && it.signatures(kind).any(|it| !(is_strict && it.is_es3))
    };
    let in_library = move |name: &&str| {
        library::is_visible(name, kind, false) && !(kind.is_mesh() && name.ends_with("LinearSrgb"))
    };
    Intrinsic::ALL.iter().filter(is_usable).map(|it| it.name()).chain(library::names().filter(in_library))
}

/// The overloads of the built-in function `name`. A family of `float` types stands for that of `half` too.
pub fn headers(name: &str, kind: Kind, is_strict: bool) -> Vec<Header> {
    if let Some(intrinsic) = Intrinsic::from_name(name) {
        return intrinsic
            .signatures(kind)
            .filter(|it| !(is_strict && it.is_es3))
            .map(|it| it.header())
            .collect();
    }
    let (text, pages) = (library::find(name, kind, false).unwrap_or_default(), Pages::default());
    let word = |span: Span| text[span.range()].to_owned();
    let ast = sksl_syntax::parse(text, &pages, &mut Diagnostics::default());
    let header = |item: &Item| match item {
        Item::Function(it) => Some(Header {
            returns: word(it.returns.name.span),
            parameters: it.parameters.iter().map(|it| word(it.ty.name.span)).collect(),
        }),
        _ => None,
    };
    ast.items.iter().filter_map(header).collect()
}
