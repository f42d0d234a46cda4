//! The words in which the signatures of the Vulkan extension's texture functions are written.
//!
//! A few take more kinds of texture than GLSL lets them, where Vulkan does too: a bias or a level goes with all
//! shadow textures but one, and what needs no sampler takes a texture without one.

use super::overloads::{FLOAT, FLOAT4, INT, vulkan};
use super::signature::{Pattern, Signature};
use super::texture_pattern::{Part, Textures, set};
use crate::Form::{Combined, Separate, Storage, Subpass};
use crate::Geometry::*;
use crate::Texel::{Float, Int, Shadow, Uint};

// Sets of texels.
const COLORS: u8 = set![Float, Int, Uint];
const ANY: u8 = COLORS | set![Shadow];

// Sets of geometries.
const FLAT: u16 = set![Line, Lines, Plane, Planes, Volume];
const LEVELS: u16 = FLAT | set![Cube, Cubes];
const SAMPLES: u16 = set![Multisampled, MultisampledPlanes];
const FACES: u16 = set![Plane, Planes, Cube, Cubes];

const fn samplers(texels: u8, geometries: u16) -> Pattern {
    Pattern::Textures(Textures::new(set![Combined], texels, geometries))
}

const fn textures(texels: u8, geometries: u16) -> Pattern {
    Pattern::Textures(Textures::new(set![Combined, Separate], texels, geometries))
}

const fn images(texels: u8, geometries: u16) -> Pattern {
    Pattern::Textures(Textures::new(set![Storage], texels, geometries))
}

// What can be sampled. An array of cubes stands apart, since its reference needs a parameter of its own.
pub(super) const FILTERED: Pattern = samplers(ANY, LEVELS & !set![Cubes]);
pub(super) const CUBES: Pattern = samplers(COLORS, set![Cubes]);
pub(super) const SHADOW_CUBES: Pattern = samplers(set![Shadow], set![Cubes]);
pub(super) const SHIFTABLE: Pattern = samplers(ANY, FLAT);
pub(super) const PROJECTABLE: Pattern = samplers(ANY, set![Line, Plane, Volume]);
pub(super) const ANY_FILTERED: Pattern = samplers(ANY, LEVELS);
pub(super) const GATHERED: Pattern = samplers(COLORS, FACES);
pub(super) const GATHERED_SHADOW: Pattern = samplers(set![Shadow], FACES);
pub(super) const GATHERED_FLAT: Pattern = samplers(COLORS, FACES & FLAT);
pub(super) const GATHERED_FLAT_SHADOW: Pattern = samplers(set![Shadow], FACES & FLAT);

// What can be fetched from or measured.
pub(super) const FETCHED: Pattern = textures(COLORS, FLAT);
pub(super) const WITH_LEVELS: Pattern = textures(ANY, LEVELS);
pub(super) const WITH_SAMPLES: Pattern = textures(COLORS, SAMPLES);
pub(super) const BUFFERS: Pattern = textures(COLORS, set![Buffer]);

pub(super) const IMAGES: Pattern = images(COLORS, !SAMPLES);
pub(super) const SAMPLE_IMAGES: Pattern = images(COLORS, SAMPLES);
pub(super) const INT_IMAGES: Pattern = images(set![Int, Uint], !SAMPLES);
pub(super) const INT_SAMPLE_IMAGES: Pattern = images(set![Int, Uint], SAMPLES);
pub(super) const ATTACHMENTS: Pattern = Pattern::Textures(Textures::new(set![Subpass], COLORS, set![Plane]));
pub(super) const SAMPLE_ATTACHMENTS: Pattern =
    Pattern::Textures(Textures::new(set![Subpass], COLORS, SAMPLES));

pub(super) const POINT: Pattern = Pattern::Of(Part::Point);
pub(super) const LOOKUP: Pattern = Pattern::Of(Part::Lookup);
pub(super) const PROJECTED: Pattern = Pattern::Of(Part::Projected);
pub(super) const DIRECTION: Pattern = Pattern::Of(Part::Direction);
pub(super) const OFFSET: Pattern = Pattern::Of(Part::Offset);
pub(super) const OFFSETS: Pattern = Pattern::Of(Part::Offsets);
pub(super) const ADDRESS: Pattern = Pattern::Of(Part::Address);
pub(super) const SIZE: Pattern = Pattern::Of(Part::Size);
pub(super) const UNSIGNED_SIZE: Pattern = Pattern::Of(Part::UnsignedSize);
pub(super) const VALUE: Pattern = Pattern::Of(Part::Value);
pub(super) const COLOR: Pattern = Pattern::Of(Part::Color);
pub(super) const TEXEL: Pattern = Pattern::Of(Part::Texel);
pub(super) const COMPONENT: Pattern = Pattern::Of(Part::Component);

/// The two signatures of a projective lookup with these further parameters. A `float4` always has its divisor last.
macro_rules! projective {
    ($($further:expr),*) => {
        [vulkan(VALUE, &[PROJECTABLE, PROJECTED, $($further),*]), vulkan(VALUE, &[PROJECTABLE, FLOAT4, $($further),*])]
    };
}
pub(super) use projective;

/// The signatures of `first`, and then those of `second`.
const fn both([a, b]: [Signature; 2], [c, d]: [Signature; 2]) -> [Signature; 4] {
    [a, b, c, d]
}

pub(super) const TEXTURE_PROJ: [Signature; 4] = both(projective![], projective![FLOAT]);
pub(super) const TEXTURE_PROJ_OFFSET: [Signature; 4] = both(projective![OFFSET], projective![OFFSET, FLOAT]);

pub(super) const IMAGE_ATOMIC: [Signature; 2] = [
    vulkan(COMPONENT, &[INT_IMAGES, ADDRESS, COMPONENT]),
    vulkan(COMPONENT, &[INT_SAMPLE_IMAGES, ADDRESS, INT, COMPONENT]),
];
