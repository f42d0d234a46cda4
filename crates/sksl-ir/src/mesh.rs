//! What `SkMeshSpecification` asks of the two programs of a mesh, beyond the rules of the language.
//!
//! Invariant: Skia writes `Attributes` and `Varyings` itself, from the host's lists. A program's own
//! declaration of one stands for that list, so it must be one that a list can give.

use rustc_hash::FxHashMap;
use sksl_syntax::{Code, Diagnostic, Diagnostics, Flags, Qualifier, Span};

use crate::{Field, Kind, Program, Scalar, Ty};

/// The varying that every mesh has.
const POSITION: &str = "position";

/// A struct that Skia declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostStruct {
    /// What a vertex holds.
    Attributes,
    /// What the vertex program gives to the fragment program.
    Varyings,
}

impl HostStruct {
    /// The struct that Skia declares under `name` in a program of `kind`.
    pub fn named(name: &str, kind: Kind) -> Option<Self> {
        match name {
            "Attributes" if kind == Kind::MeshVertex => Some(Self::Attributes),
            "Varyings" if kind.is_mesh() => Some(Self::Varyings),
            _ => None,
        }
    }

    fn field_noun(self) -> &'static str {
        match self {
            Self::Attributes => "attribute",
            Self::Varyings => "varying",
        }
    }

    fn most_fields(self) -> usize {
        match self {
            Self::Attributes => 8,
            Self::Varyings => 6,
        }
    }

    /// The types that `field` may have, unless it has one of them.
    fn expected_type(self, field: &Field) -> Option<&'static str> {
        let shape = field.ty.shape().filter(|shape| !shape.is_matrix());
        let is_made_of = |scalar| shape.is_some_and(|shape| shape.scalar == scalar);
        let (fits, expected) = match self {
            Self::Attributes => (
                is_made_of(Scalar::Float) || field.ty == Ty::vector(Scalar::Half, 4),
                "`float` to `float4`, or `half4` for four normalised bytes",
            ),
            Self::Varyings if field.name == POSITION => (field.ty == position_type(), "`float2`"),
            Self::Varyings => (
                is_made_of(Scalar::Float) || is_made_of(Scalar::Half),
                "`float`, `half`, or a vector of them",
            ),
        };
        (!fits).then_some(expected)
    }

    /// Checks the `fields` of its declaration at `span`, and adds the one that Skia would add.
    pub(crate) fn complete(self, fields: &mut Vec<Field>, span: Span, diagnostics: &mut Diagnostics) {
        let (noun, most) = (self.field_noun(), self.most_fields());
        for field in fields.iter().filter(|field| field.ty.checked().is_ok()) {
            if let Some(expected) = self.expected_type(field) {
                let message = format!("the {noun} `{}` of a mesh cannot be {:#}", field.name, field.ty);
                diagnostics.error(invalid_mesh(message, field.span, format!("expected {expected}")));
            }
        }
        if self == Self::Varyings && fields.iter().all(|field| field.name != POSITION) {
            fields.push(Field { span, ..Field::implied(POSITION, position_type()) });
        }
        if let Some(surplus) = fields.get(most) {
            let label = match self {
                Self::Attributes => format!("there are {}", fields.len()),
                Self::Varyings => format!("there are {}, counting `{POSITION}`", fields.len()),
            };
            let error = invalid_mesh(format!("a mesh has at most {most} {noun}s"), surplus.span, label);
            diagnostics.error(error.help("put several values into one vector"));
        }
    }

    /// Adds to the `error` that it is unknown how to supply it.
    pub(crate) fn explain_absence(self, error: Diagnostic) -> Diagnostic {
        let example = match self {
            Self::Attributes => "struct Attributes { float2 position; };",
            Self::Varyings => "struct Varyings { float2 position; };",
        };
        error.note(format!("Skia declares this struct from the host's list of {}s", self.field_noun())).help(
            format!(
                "declare the same fields, as in `{example}`, in this file or in a prelude \
                 (`--prelude FILE`, or `prelude` in `skslc.toml`); the text for Skia leaves the struct out"
            ),
        )
    }
}

fn position_type() -> Ty<'static> {
    Ty::vector(Scalar::Float, 2)
}

fn invalid_mesh(message: String, span: Span, label: String) -> Diagnostic {
    Diagnostic::error(Code::InvalidMesh, message).primary(span, label)
}

/// The uniforms of one program, without its children.
fn uniforms<'a>(program: &Program<'a>) -> impl Iterator<Item = Field<'a>> {
    let variables = program.globals.iter().map(|global| global.variable);
    variables
        .filter(|variable| variable.flags.contains(Flags::UNIFORM) && variable.ty.as_opaque().is_none())
        .map(|variable| variable.as_field())
}

/// The fields of `Varyings`, if the program has a `main`.
fn varyings<'a>(program: &Program<'a>) -> &'a [Field<'a>] {
    let Some(main) = program.main.map(|main| program.function(main)) else { return &[] };
    if program.kind() == Kind::MeshVertex {
        main.decl.returns.fields()
    } else {
        main.parameters[0].ty.fields()
    }
}

fn by_name<'a>(fields: impl IntoIterator<Item = Field<'a>>) -> FxHashMap<&'a str, Field<'a>> {
    fields.into_iter().map(|field| (field.name, field)).collect()
}

/// The one block of both programs: the vertex program's uniforms, then those that only the other has.
pub fn shared_uniforms<'a>(one: &Program<'a>, other: &Program<'a>) -> Vec<Field<'a>> {
    let (vertex, fragment) = if one.kind() == Kind::MeshVertex { (one, other) } else { (other, one) };
    let earlier = by_name(uniforms(vertex));
    uniforms(vertex).chain(uniforms(fragment).filter(|uniform| !earlier.contains_key(uniform.name))).collect()
}

/// Whether a host sees one type in both. To it, `half` is `float`.
fn is_same_to_host(one: Ty, other: Ty) -> bool {
    let outline = |ty: Ty| {
        let element =
            ty.without_array().shape().map(|shape| (shape.scalar.is_float(), shape.columns, shape.rows));
        (element, ty.is_array().then(|| ty.part_count()))
    };
    outline(one) == outline(other)
}

/// The errors of `own` that lie in its disagreeing with `partner`, whose file is called `file`.
pub fn conflicts(own: &Program, partner: &Program, file: &str) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    let mut report = |noun: &str, name: &str, span: Span, there: String| {
        let message = format!("the two programs of this mesh disagree about the {noun} `{name}`");
        let error = invalid_mesh(message, span, format!("in `{file}`, {there}"));
        errors.push(error.help("declare it alike in both, or in a file that both use"));
    };
    let their_uniforms = by_name(uniforms(partner));
    for uniform in uniforms(own) {
        let Some(theirs) = their_uniforms.get(uniform.name) else { continue };
        let is_color = theirs.layout.has(Qualifier::Color);
        if !is_same_to_host(uniform.ty, theirs.ty) {
            report("uniform", uniform.name, uniform.span, format!("it is {:#}", theirs.ty));
        } else if uniform.layout.has(Qualifier::Color) != is_color {
            let verb = if is_color { "has" } else { "lacks" };
            report("uniform", uniform.name, uniform.span, format!("it {verb} `layout(color)`"));
        }
    }
    // Skia gives the vertex program's `Varyings` to both. The other may leave out or reorder fields, as long
    // as it uses them only by name.
    if own.kind() == Kind::MeshFragment && partner.main.is_some() {
        let their_varyings = by_name(varyings(partner).iter().copied());
        for &Field { name, ty, span, .. } in varyings(own) {
            match their_varyings.get(name) {
                Some(theirs) if theirs.ty == ty => {}
                Some(theirs) => report("varying", name, span, format!("it is {:#}", theirs.ty)),
                None => report("varying", name, span, "there is none of this name".to_owned()),
            }
        }
        let [ours, theirs] =
            [own, partner].map(|program| Vec::from_iter(varyings(program).iter().map(|field| field.name)));
        if let Some(span) = own.whole_varyings.filter(|_| own.main.is_some() && ours != theirs) {
            report("struct", "Varyings", span, format!("its fields are `{}`", theirs.join("`, `")));
        }
    }
    errors
}
