//! What a host binds, and what passes between stages.

use super::data::{ArrayLength, Block, Scalar, Type};
use super::record::record;
use super::texture::{Texture, TextureFormat};

/// The type of a descriptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BindingKind {
    /// A `uniform` block, or the uniforms outside blocks.
    UniformBuffer,
    /// A `buffer` block.
    StorageBuffer,
    /// A texture together with its sampler.
    CombinedSampler,
    /// A texture that is sampled with a separate sampler.
    Texture,
    /// A sampler.
    Sampler,
    /// A texture that is read or written by texel.
    StorageTexture,
    /// An input attachment.
    SubpassInput,
    /// A buffer of texels that is only read.
    UniformTexelBuffer,
    /// One that can be written too.
    StorageTexelBuffer,
}

/// What a shader may do to a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Access {
    /// Only read it.
    Read,
    /// Only write it.
    Write,
    /// Both.
    ReadWrite,
}

record! {
    /// A descriptor.
    Binding {
        /// The name of its variable; for a block without one, of its type. The uniforms outside blocks are
        /// `_UniformBuffer`, and the halves of a child or a split sampler `NAME_texture` and `NAME_sampler`.
        name: String as str,
        /// Its descriptor set, which WebGPU calls a group.
        set: u32,
        /// Its number in that set.
        binding: u32,
        /// Its type.
        kind: BindingKind,
        /// Whether it is an array of descriptors.
        array_length: ArrayLength,
        /// What the module may do to it.
        access: Access,
        /// The format of a storage texture.
        format: Option<TextureFormat>,
        /// The index of a subpass input's attachment.
        input_attachment_index: Option<u32>,
        /// Whether it is a multisampled texture or subpass input.
        is_multisampled: bool,
        /// Whether it is or has a sampler that compares depths.
        is_comparison: bool,
        /// False if the source only declares it.
        is_used: bool,
    }
    block: Option<Block>,
    texture: Option<Texture>,
}

impl Binding {
    /// The contents of a buffer.
    pub fn block(&self) -> Option<&Block> {
        self.block.as_ref()
    }

    /// What kind of texture it takes, if it takes any.
    pub fn texture(&self) -> Option<&Texture> {
        self.texture.as_ref()
    }
}

record! {
    /// A constant that the host can set when it makes a pipeline. WebGPU calls it an override.
    SpecializationConstant {
        /// Its name. One that only sizes the workgroup is `local_size_x`, `local_size_y` or `local_size_z`.
        name: String as str,
        /// Its `constant_id`.
        id: u32,
        /// Its type, which takes four bytes.
        scalar: Scalar,
    }
    // The bits of the number, which unlike the number have an equivalence.
    default: u64,
}

impl SpecializationConstant {
    /// Its value unless the host sets it; 0 or 1 for a `bool`.
    pub fn default_value(&self) -> f64 {
        f64::from_bits(self.default)
    }
}

/// The type of a child.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChildKind {
    /// `shader`
    Shader,
    /// `colorFilter`
    ColorFilter,
    /// `blender`
    Blender,
}

record! {
    /// A child of an effect.
    Child {
        /// Its name.
        name: String as str,
        /// Its type.
        kind: ChildKind,
        /// Its number among all children, as Skia counts them.
        index: u32,
        /// The binding in set 0 of the texture that stands for a child shader.
        texture_binding: Option<u32>,
        /// The binding of that texture's sampler.
        sampler_binding: Option<u32>,
    }
}

/// How a value varies across a primitive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Interpolation {
    /// With perspective correction.
    Perspective,
    /// Linearly on the screen: `noperspective`.
    Linear,
    /// Not at all: `flat`, and all integers.
    Flat,
}

record! {
    /// An input or an output.
    StageVariable {
        /// Its name.
        name: String as str,
        /// Its type, or that of its elements. The offsets in a struct are those of std430, and mean nothing here.
        ty: Type as Type,
        /// Whether it is an array.
        array_length: ArrayLength,
        /// Its first location. Of the built-in variables only the colours have one, and a mesh program has none.
        location: Option<u32>,
        /// 1 for the second output of dual-source blending, and otherwise 0.
        index: u32,
        /// How it varies, if it passes from a vertex program to a fragment program.
        interpolation: Option<Interpolation>,
        /// Whether the language declares it.
        is_builtin: bool,
    }
}
