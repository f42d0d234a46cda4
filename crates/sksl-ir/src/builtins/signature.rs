//! Signatures over generic families, and their expansion at a call.

use smallvec::SmallVec;

use super::texture_pattern::{Part, Textures};
use crate::{Feature, Opaque, Profile, Scalar, Ty};

/// The group of kinds in which a built-in is visible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Module {
    Shared,
    Effects,
    Gpu,
    Compute,
    Vulkan,
    VulkanCompute,
}

impl Module {
    pub fn is_visible(self, profile: Profile) -> bool {
        match self {
            Self::Shared => true,
            Self::Effects => profile.allows(Feature::EffectBuiltins),
            Self::Gpu => profile.allows(Feature::GpuBuiltins),
            Self::Compute => profile.allows(Feature::ComputeBuiltins),
            Self::Vulkan => profile.allows(Feature::VulkanBuiltins),
            Self::VulkanCompute => profile.allows(Feature::VulkanComputeBuiltins),
        }
    }
}

/// The type of a parameter or result. `None` for the scalar stands for `float`, then `half`.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pattern {
    /// The family of a scalar and its vectors.
    Any(Option<Scalar>),
    /// The family of its vectors.
    Vector(Option<Scalar>),
    /// The family of the square matrices.
    Square,
    /// The family of all matrices.
    Matrix,
    /// A family of SkSL's storage textures.
    Texture(&'static [Opaque]),
    /// A family of textures, by what their types say.
    Textures(Textures),
    /// What goes with the member of that family, such as its coordinates.
    Of(Part),
    /// One type, with its columns and rows.
    Fixed(Option<Scalar>, u8, u8),
    Handle(Opaque),
    Void,
}

/// The member that all families in a signature take. That of a square matrix goes with its vector.
#[derive(Clone, Copy)]
enum Position {
    Size { columns: u8, rows: u8 },
    Texture(Opaque),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Signature {
    pub(super) returns: Pattern,
    pub(super) parameters: &'static [Pattern],
    pub module: Module,
    pub is_es3: bool,
}

/// A function's result and parameters as text. In the name of a type, `N` and `M` stand for sizes.
#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    /// The result's type.
    pub returns: String,
    /// Each parameter's type.
    pub parameters: Vec<String>,
}

/// One overload that a signature stands for.
#[derive(Debug)]
pub(crate) struct Instance<'a> {
    pub returns: Ty<'a>,
    pub parameters: SmallVec<[Ty<'a>; 4]>,
}

impl Pattern {
    /// For a family, the member that has the size of `argument`, if any; `None` for a single type.
    fn position(self, argument: Ty) -> Option<Option<Position>> {
        let shape = argument.shape();
        let fitting = match self {
            Self::Any(_) => shape.filter(|shape| !shape.is_matrix()),
            Self::Vector(_) => shape.filter(|shape| shape.is_vector()),
            Self::Square => shape.filter(|shape| shape.is_matrix() && shape.columns == shape.rows),
            Self::Matrix => shape.filter(|shape| shape.is_matrix()),
            Self::Texture(members) => {
                return Some(
                    argument.as_opaque().filter(|opaque| members.contains(opaque)).map(Position::Texture),
                );
            }
            Self::Textures(family) => {
                return Some(
                    argument.as_opaque().filter(|&opaque| family.has(opaque)).map(Position::Texture),
                );
            }
            Self::Fixed(..) | Self::Handle(_) | Self::Of(_) | Self::Void => return None,
        };
        Some(fitting.map(|shape| Position::Size { columns: shape.columns, rows: shape.rows }))
    }

    fn member<'a>(self, position: Position, precision: Scalar) -> Ty<'a> {
        match (self, position) {
            (Self::Any(of) | Self::Vector(of), Position::Size { rows, .. }) => {
                Ty::vector(of.unwrap_or(precision), rows)
            }
            (Self::Square, Position::Size { rows, .. }) => Ty::matrix(precision, rows, rows),
            (Self::Matrix, Position::Size { columns, rows }) => Ty::matrix(precision, columns, rows),
            (Self::Fixed(of, columns, rows), _) => Ty::matrix(of.unwrap_or(precision), columns, rows),
            (Self::Texture(_) | Self::Textures(_), Position::Texture(opaque)) | (Self::Handle(opaque), _) => {
                Ty::opaque(opaque)
            }
            (Self::Of(part), Position::Texture(opaque)) => part.of(opaque),
            _ => Ty::void(),
        }
    }

    fn has_both_precisions(self) -> bool {
        matches!(
            self,
            Self::Any(None) | Self::Vector(None) | Self::Fixed(None, ..) | Self::Square | Self::Matrix
        )
    }
}

impl Signature {
    /// Whether a program that sees it may also call it. One that it may not still cannot be declared again.
    pub fn is_callable(&self, profile: Profile) -> bool {
        !self.is_es3 || profile.allows(Feature::Es3Builtins)
    }

    fn precisions(&self) -> &'static [Scalar] {
        let has_both = self.parameters.first().is_some_and(|first| first.has_both_precisions());
        if has_both { &[Scalar::Float, Scalar::Half] } else { &[Scalar::Float] }
    }

    fn instance<'a>(&self, position: Position, precision: Scalar) -> Instance<'a> {
        let mut parameters = SmallVec::new();
        for parameter in self.parameters {
            parameters.push(parameter.member(position, precision));
        }
        Instance { returns: self.returns.member(position, precision), parameters }
    }

    /// The overloads that the leftmost generic argument selects, in declaration order.
    pub fn instances<'a>(&self, arguments: &[Ty<'a>]) -> impl Iterator<Item = Instance<'a>> + use<'a, '_> {
        let chosen = self.parameters.iter().zip(arguments).find_map(|(pattern, &ty)| pattern.position(ty));
        let position = chosen.unwrap_or(Some(Position::Size { columns: 1, rows: 1 }));
        let position = position.filter(|_| arguments.len() == self.parameters.len());
        self.precisions().iter().filter_map(move |&precision| Some(self.instance(position?, precision)))
    }

    /// The signature as text, with `float` for both precisions.
    pub fn header(&self) -> Header {
        let text = |&pattern: &Pattern| match pattern {
            Pattern::Any(of) | Pattern::Vector(of) => format!("{}N", Ty::scalar(of.unwrap_or(Scalar::Float))),
            Pattern::Square => "floatNxN".to_owned(),
            Pattern::Matrix => "floatNxM".to_owned(),
            Pattern::Texture(members) => Ty::opaque(members[0]).to_string(),
            Pattern::Textures(family) => family.text().to_owned(),
            Pattern::Of(part) => part.text().to_owned(),
            Pattern::Fixed(..) | Pattern::Handle(_) | Pattern::Void => {
                pattern.member(Position::Size { columns: 1, rows: 1 }, Scalar::Float).to_string()
            }
        };
        Header { returns: text(&self.returns), parameters: self.parameters.iter().map(text).collect() }
    }

    /// Every overload that the signature stands for.
    pub fn all_instances<'a>(&self) -> impl Iterator<Item = Instance<'a>> + use<'a, '_> {
        let sizes = (1..=4).flat_map(|columns| (1..=4).map(move |rows| (columns, rows)));
        let arguments = sizes
            .filter(|&(columns, rows)| columns == 1 || rows > 1)
            .map(|(columns, rows)| Ty::matrix(Scalar::Float, columns, rows));
        let arguments =
            arguments.chain(Opaque::all().filter(|&opaque| opaque != Opaque::Texture).map(Ty::opaque));
        let family = self.parameters.iter().find(|pattern| pattern.position(Ty::void()).is_some());
        let positions: Vec<_> = match family {
            Some(family) => arguments.filter_map(|ty| family.position(ty)?).collect(),
            None => vec![Position::Size { columns: 1, rows: 1 }],
        };
        positions
            .into_iter()
            .flat_map(move |at| self.precisions().iter().map(move |&precision| self.instance(at, precision)))
    }
}
