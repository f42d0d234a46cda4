//! A type, and the static ones that are built in.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use sksl_syntax::ast::Layout;
use sksl_syntax::{Flags, Reported, Span};

use super::opaque::Opaque;
use super::scalar::{Scalar, Shape};
use super::texture::Texture;
use crate::Checked;

/// A handle on an interned type.
#[derive(Clone, Copy, Debug)]
pub struct Ty<'a>(pub(super) &'a Type<'a>);

/// What is known about a type.
#[derive(Clone, Copy, Debug)]
pub struct Type<'a> {
    /// What it is.
    pub kind: TypeKind<'a>,
    /// Its scalar components, counted recursively.
    pub slots: u32,
    /// Its scalars, vectors and matrix columns, counted recursively.
    pub vectors: u32,
    /// What it is or contains.
    pub traits: Traits,
    /// How many structs deep it is.
    pub(crate) depth: u8,
    /// For an array whose length the host may specialise, the number of that length in
    /// [`Stage::lengths`](crate::Stage::lengths). Its `kind` has the default.
    pub specialized_length: Option<u16>,
}

/// The kinds of type.
#[derive(Clone, Copy, Debug)]
pub enum TypeKind<'a> {
    /// `void`
    Void,
    /// A scalar, vector or matrix.
    Basic(Shape),
    /// Elements and their number, unless the array is unsized.
    Array(Ty<'a>, Option<u32>),
    /// A struct or interface block.
    Record(Record<'a>),
    /// A child effect or a resource.
    Opaque(Opaque),
    /// A resource's type in a runtime effect: it can be named, but nothing that is used can have it.
    Unavailable,
    /// The type of a declaration that failed.
    Poison(Reported),
}

/// A struct or an interface block.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    /// The type's name.
    pub name: &'a str,
    /// The fields, in order.
    pub fields: &'a [Field<'a>],
    /// Whether it is an interface block.
    pub is_block: bool,
}

/// A field of a struct or block.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    /// The name.
    pub name: &'a str,
    /// The type.
    pub ty: Ty<'a>,
    /// The modifiers, which only the field of a block can have.
    pub flags: Flags,
    /// The layout qualifiers.
    pub layout: Layout<'a>,
    /// Where the name stands.
    pub span: Span,
}

impl<'a> Field<'a> {
    /// One that no text declares.
    pub fn implied(name: &'a str, ty: Ty<'a>) -> Self {
        Self { name, ty, flags: Flags::empty(), layout: Layout::default(), span: Span::default() }
    }
}

bitflags::bitflags! {
    /// What a type is or contains, at any depth.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Traits: u8 {
        /// An array.
        const ARRAY = 1;
        /// An unsized array.
        const UNSIZED = 1 << 1;
        /// An atomic.
        const ATOMIC = 1 << 2;
        /// A `bool`.
        const BOOL = 1 << 3;
        /// An integer.
        const INTEGER = 1 << 4;
        /// A struct called `Varyings`, to which a mesh may give more fields than are declared.
        const VARYINGS = 1 << 5;
        /// An array whose length is a specialisation constant.
        const SPECIALIZED = 1 << 6;
        /// More scalars than a value may have, as only the memory of a block can.
        const LARGE = 1 << 7;
    }
}

impl Type<'_> {
    /// Skia's limit on the slots of an array.
    pub(crate) const MAX_SLOTS: u32 = 100_000;

    pub(super) const fn plain(kind: TypeKind<'_>) -> Type<'_> {
        Type { kind, slots: 0, vectors: 0, traits: Traits::empty(), depth: 0, specialized_length: None }
    }

    const fn opaque(opaque: Opaque) -> Self {
        let traits = if matches!(opaque, Opaque::Atomic) { Traits::ATOMIC } else { Traits::empty() };
        Type { traits, ..Self::plain(TypeKind::Opaque(opaque)) }
    }
}

// `static`, never `const`: a const's address can differ between uses.
static VOID: Type<'static> = Type::plain(TypeKind::Void);
static UNAVAILABLE: Type<'static> = Type::plain(TypeKind::Unavailable);
/// By scalar, then columns, then rows.
static BASIC: [Type<'static>; Scalar::ALL.len() * 16] = {
    let mut table = [Type::plain(TypeKind::Void); Scalar::ALL.len() * 16];
    let mut at = 0;
    while at < table.len() {
        let (scalar, columns, rows) = (Scalar::ALL[at / 16], (at / 4 % 4 + 1) as u8, (at % 4 + 1) as u8);
        let traits = match scalar {
            Scalar::Bool => Traits::BOOL,
            Scalar::Float | Scalar::Half | Scalar::FloatLiteral => Traits::empty(),
            Scalar::Int | Scalar::Uint | Scalar::Short | Scalar::Ushort | Scalar::IntLiteral => {
                Traits::INTEGER
            }
        };
        let kind = TypeKind::Basic(Shape { scalar, columns, rows });
        table[at] =
            Type { slots: (columns * rows) as u32, vectors: columns as u32, traits, ..Type::plain(kind) };
        at += 1;
    }
    table
};
static OPAQUE: [Type<'static>; Opaque::COUNT] = {
    let (mut table, mut at) = ([Type::plain(TypeKind::Void); Opaque::COUNT], 0);
    while at < table.len() {
        table[at] = Type::opaque(Opaque::numbered(at));
        at += 1;
    }
    table
};
/// `int2[4]`, the one array that an intrinsic takes.
static OFFSETS: Type<'static> = Type {
    slots: 8,
    vectors: 4,
    traits: Traits::ARRAY.union(Traits::INTEGER),
    ..Type::plain(TypeKind::Array(Ty(&BASIC[Scalar::Int as usize * 16 + 1]), Some(4)))
};

impl<'a> Ty<'a> {
    /// `void`
    pub fn void() -> Self {
        Ty(&VOID)
    }

    pub(crate) fn unavailable() -> Self {
        Ty(&UNAVAILABLE)
    }

    pub(crate) fn gather_offsets() -> Self {
        Ty(&OFFSETS)
    }

    /// A scalar type.
    pub fn scalar(scalar: Scalar) -> Self {
        Self::matrix(scalar, 1, 1)
    }

    /// `bool`
    pub fn bool() -> Self {
        Self::scalar(Scalar::Bool)
    }

    /// A vector type, or with one row a scalar type.
    pub fn vector(scalar: Scalar, rows: u8) -> Self {
        Self::matrix(scalar, 1, rows)
    }

    /// A scalar, vector or matrix type. Only scalars keep the type of a literal.
    pub fn matrix(scalar: Scalar, columns: u8, rows: u8) -> Self {
        let scalar = if rows > 1 { scalar.concrete() } else { scalar };
        Ty(&BASIC[scalar as usize * 16 + usize::from(columns - 1) * 4 + usize::from(rows - 1)])
    }

    /// An opaque type.
    pub fn opaque(opaque: Opaque) -> Self {
        Ty(&OPAQUE[opaque.number()])
    }

    /// The shape of a scalar, vector or matrix.
    pub fn shape(self) -> Option<Shape> {
        if let TypeKind::Basic(shape) = self.kind { Some(shape) } else { None }
    }

    /// Which scalar this is, if it is one.
    #[inline]
    pub fn as_scalar(self) -> Option<Scalar> {
        self.shape().filter(|shape| shape.is_scalar()).map(|shape| shape.scalar)
    }

    /// Which opaque type this is, if it is one.
    pub fn as_opaque(self) -> Option<Opaque> {
        if let TypeKind::Opaque(opaque) = self.kind { Some(opaque) } else { None }
    }

    /// What kind of texture this is, if it is one.
    pub fn as_texture(self) -> Option<Texture> {
        self.as_opaque()?.texture()
    }

    /// Which child, texture or sampler this is, or is an array of.
    #[inline]
    pub fn as_handle(self) -> Option<Opaque> {
        self.without_array().as_opaque().filter(|&opaque| opaque != Opaque::Atomic)
    }

    /// The struct or block, if this is one.
    pub fn as_record(self) -> Option<Record<'a>> {
        if let TypeKind::Record(record) = self.0.kind { Some(record) } else { None }
    }

    /// The fields of a struct or block; other types have none.
    pub fn fields(self) -> &'a [Field<'a>] {
        self.as_record().map_or(&[], |record| record.fields)
    }

    /// Whether this is `void`.
    pub fn is_void(self) -> bool {
        self == Self::void()
    }

    /// Whether this is a vector.
    pub fn is_vector(self) -> bool {
        self.shape().is_some_and(Shape::is_vector)
    }

    /// Whether this is a child of a runtime effect.
    pub fn is_child(self) -> bool {
        self.as_opaque().is_some_and(Opaque::is_child)
    }

    /// Whether this is an array.
    pub fn is_array(self) -> bool {
        matches!(self.kind, TypeKind::Array(..))
    }

    /// Whether this is an interface block or an array of them.
    pub fn is_block(self) -> bool {
        self.without_array().as_record().is_some_and(|record| record.is_block)
    }

    /// Whether this is or contains any of `traits`.
    pub fn has(self, traits: Traits) -> bool {
        self.traits.intersects(traits)
    }

    /// Whether a value can be taken from memory as a whole. The language also lets programs compare and
    /// assign atomics, arrays without a fixed size, and arrays of blocks or textures, but no GPU can.
    #[inline]
    pub fn is_copyable(self) -> bool {
        let is_descriptor_array = self.is_array() && (self.is_block() || self.as_handle().is_some());
        !(self.has(Traits::UNSIZED | Traits::ATOMIC | Traits::SPECIALIZED | Traits::LARGE)
            || is_descriptor_array)
    }

    /// The type of the innermost elements for an array, and otherwise this type.
    pub fn without_array(mut self) -> Self {
        while let TypeKind::Array(element, _) = self.0.kind {
            self = element;
        }
        self
    }

    /// The length of each dimension of an array, from the outermost. That of an unsized one is 0.
    pub fn lengths(self) -> impl Iterator<Item = u32> + use<'a> {
        let arrays = std::iter::successors(Some(self), |array| array.indexed().map(|(element, _)| element));
        arrays.take_while(|ty| ty.is_array()).map(Self::part_count)
    }

    /// The number of elements, columns or components, unless the host decides it.
    pub fn fixed_length(self) -> Option<u32> {
        self.indexed()?.1.filter(|_| self.specialized_length.is_none())
    }

    /// What indexing gives, and the length unless it is unsized.
    pub fn indexed(self) -> Option<(Self, Option<u32>)> {
        match self.0.kind {
            TypeKind::Array(element, length) => Some((element, length)),
            TypeKind::Basic(shape) if shape.is_matrix() => {
                Some((Self::vector(shape.scalar, shape.rows), Some(shape.columns.into())))
            }
            TypeKind::Basic(shape) if shape.is_vector() => {
                Some((Self::scalar(shape.scalar), Some(shape.rows.into())))
            }
            _ => None,
        }
    }

    /// The type of a field, element, column or component.
    #[inline]
    pub fn part(self, index: u32) -> Self {
        match self.indexed() {
            Some((part, _)) => part,
            None => self.fields()[index as usize].ty,
        }
    }

    /// The number of fields, elements, columns or components.
    #[inline]
    pub fn part_count(self) -> u32 {
        self.indexed().map_or(self.fields().len() as u32, |(_, length)| length.unwrap_or(0))
    }

    /// This type, unless it is poison.
    pub(crate) fn checked(self) -> Checked<Self> {
        if let TypeKind::Poison(reported) = self.kind { Err(reported) } else { Ok(self) }
    }
}

impl Shape {
    /// The type of this shape.
    pub fn ty<'a>(self) -> Ty<'a> {
        Ty::matrix(self.scalar, self.columns, self.rows)
    }

    /// The type of this size with other components.
    pub fn with_scalar<'a>(self, scalar: Scalar) -> Ty<'a> {
        Ty::matrix(scalar, self.columns, self.rows)
    }
}

impl<'a> Deref for Ty<'a> {
    type Target = Type<'a>;

    fn deref(&self) -> &Type<'a> {
        self.0
    }
}

impl PartialEq for Ty<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Ty<'_> {}

impl Hash for Ty<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

/// The type as it is written. `{:#}` makes it a part of a sentence: "an `int`".
impl fmt::Display for Ty<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.0.to_string();
        match f.alternate() {
            true if name.starts_with(['a', 'e', 'i', 'o', 'A', 'E', 'I', 'O']) => write!(f, "an `{name}`"),
            true => write!(f, "a `{name}`"),
            false => f.write_str(&name),
        }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            TypeKind::Void => f.write_str("void"),
            TypeKind::Basic(shape) => shape.fmt(f),
            TypeKind::Array(element, _) if self.specialized_length.is_some() => {
                write!(f, "{element}[specialised]")
            }
            TypeKind::Array(element, length) => {
                write!(f, "{}", element.without_array())?;
                let mut lengths = [length.unwrap_or(0)].into_iter().chain(element.lengths());
                lengths.try_for_each(
                    |length| if length == 0 { f.write_str("[]") } else { write!(f, "[{length}]") },
                )
            }
            TypeKind::Record(record) => f.write_str(&sksl_syntax::clipped(record.name)),
            TypeKind::Opaque(opaque) => opaque.fmt(f),
            TypeKind::Unavailable => f.write_str("GPU resource"),
            TypeKind::Poison(_) => f.write_str("_"),
        }
    }
}

// Stops compiling if a type gains a `Cell` or becomes invariant.
fn _shareable<'a>(ty: Ty<'static>) -> impl Sync + use<'a> {
    let shorter: Ty<'a> = ty;
    shorter
}
const _: () = assert!(size_of::<Option<Ty>>() == size_of::<usize>());
