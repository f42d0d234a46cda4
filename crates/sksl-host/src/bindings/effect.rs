//! What the bindings of every language need to know about an effect.

use sksl::reflection::{ArrayLength, ChildKind, Member, Scalar};
use sksl::{Bundle, Kind, Lint, Options};

use super::Request;
use super::names::{Names, class_name};

pub(super) struct Effect<'a> {
    pub kind: Kind,
    pub class: String,
    pub package: Option<&'a str>,
    /// What Skia gets. Lines end in LF.
    pub text: String,
    pub uniforms: Vec<Uniform>,
    pub children: Vec<Child>,
}

pub(super) struct Uniform {
    pub name: String,
    /// What follows `set` in the name of its setter.
    pub setter: String,
    /// As SkSL writes it.
    pub declaration: String,
    pub is_integer: bool,
    pub form: Form,
    /// How many numbers it has, and how many all before it have.
    pub count: u32,
    pub first: u32,
}

/// How a setter takes the numbers of a uniform.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// A scalar or a vector.
    Components,
    /// A vector that is `layout(color)`.
    Color,
    /// A matrix by columns, or an array.
    List,
    /// An array that is `layout(color)`.
    ColorList,
}

pub(super) struct Child {
    pub name: String,
    pub setter: String,
    pub kind: ChildKind,
}

impl<'a> Effect<'a> {
    pub fn new(bundle: &Bundle, request: Request<'a>) -> Result<Self, sksl::Error> {
        let text = if request.minifies { bundle.minified() } else { bundle.source().replace("\r\n", "\n") };
        let reflection = sksl::reflect(&text, &Options::new().kind(bundle.kind()).allow(Lint::WARNINGS))?;
        let mut setters = Names::default();
        let uniforms =
            reflection.uniforms().iter().map(|member| Uniform::new(member, &mut setters)).collect();
        let children = (reflection.children().iter())
            .map(|child| Child {
                name: child.name().to_owned(),
                setter: setters.claim(child.name()),
                kind: child.kind(),
            })
            .collect();
        let class = class_name(request.file_name, &setters);
        Ok(Self { kind: bundle.kind(), class, package: request.package, text, uniforms, children })
    }
}

impl Uniform {
    fn new(member: &Member, setters: &mut Names) -> Self {
        let (name, ty) = (member.name(), member.ty());
        let length = if let ArrayLength::Fixed(length) = member.array_length() { Some(length) } else { None };
        let layout = if member.is_color() { "layout(color) " } else { "" };
        let brackets = length.map_or(String::new(), |length| format!("[{length}]"));
        Self {
            name: name.to_owned(),
            setter: setters.claim(name),
            declaration: format!("{layout}uniform {} {name}{brackets}", ty.name()),
            is_integer: !matches!(ty.scalar(), Some(Scalar::Float | Scalar::Half)),
            form: match (member.is_color(), length.is_some() || ty.columns() > 1) {
                (false, false) => Form::Components,
                (true, false) => Form::Color,
                (false, true) => Form::List,
                (true, true) => Form::ColorList,
            },
            count: member.skia_size() / 4,
            first: member.skia_offset() / 4,
        }
    }

    /// The parameters of a setter that takes one number in each; none if it takes a list.
    pub fn components(&self) -> Option<&'static [&'static str]> {
        match (self.form, self.count as usize) {
            (Form::Components, 1) => Some(&["value"]),
            (Form::Components, count) => Some(&["x", "y", "z", "w"][..count]),
            (Form::Color, count) => Some(&["red", "green", "blue", "alpha"][..count]),
            (Form::List | Form::ColorList, _) => None,
        }
    }

    /// What its setter's documentation says, with its declaration between `open` and `close`.
    pub fn summary(&self, open: &str, close: &str) -> String {
        let detail = match self.form {
            Form::Components => String::new(),
            Form::Color => " to a colour that is not premultiplied".to_owned(),
            Form::List | Form::ColorList => {
                format!(" to {} numbers, vector by vector or column by column", self.count)
            }
        };
        format!("Sets {open}{}{close}{detail}.", self.declaration)
    }
}

impl Child {
    pub fn declaration(&self) -> String {
        let ty = match self.kind {
            ChildKind::ColorFilter => "colorFilter",
            ChildKind::Blender => "blender",
            _ => "shader",
        };
        format!("uniform {ty} {}", self.name)
    }
}
