/// The stages that see a descriptor or a range of push constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stages {
    /// The vertex stage.
    Vertex,
    /// The fragment stage.
    Fragment,
    /// Both of those.
    VertexAndFragment,
    /// The compute stage.
    Compute,
}

/// A descriptor, or an array of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Binding {
    /// Its name in the shader. The uniforms outside blocks are `uniforms`.
    pub name: &'static str,
    /// Its descriptor set, or group.
    pub set: u32,
    /// Its number there.
    pub binding: u32,
    /// How many descriptors it takes.
    pub count: u32,
    /// The stages that declare it.
    pub stages: Stages,
    /// What to bind.
    pub kind: BindingKind,
}

/// The type of a descriptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BindingKind {
    /// A `uniform` block, or the uniforms outside blocks.
    UniformBuffer {
        /// Its bytes.
        size: u32,
    },
    /// A `buffer` block.
    StorageBuffer {
        /// Its bytes, up to any unsized array.
        size: u32,
        /// The bytes of each element of that array, or else 0.
        stride: u32,
        /// What the stages may do to it.
        access: Access,
    },
    /// A texture together with its sampler.
    CombinedSampler {
        /// The texture.
        texture: Texture,
        /// Whether the sampler compares depths.
        is_comparison: bool,
    },
    /// A texture that is sampled with a separate sampler.
    Texture(Texture),
    /// A sampler.
    Sampler {
        /// Whether it compares depths.
        is_comparison: bool,
    },
    /// A texture that is read or written by texel.
    StorageTexture {
        /// The texture.
        texture: Texture,
        /// Its format.
        format: Format,
        /// What the stages may do to it.
        access: Access,
    },
    /// A buffer that is read as a texture.
    UniformTexelBuffer(SampleType),
    /// A buffer that is read or written as a storage texture.
    StorageTexelBuffer {
        /// Its format.
        format: Format,
        /// What the stages may do to it.
        access: Access,
    },
    /// An input attachment.
    SubpassInput {
        /// The attachment's view.
        texture: Texture,
        /// Its place among the input attachments.
        index: u32,
    },
}

/// What a shader may do to a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    /// Only read it.
    Read,
    /// Only write it.
    Write,
    /// Both.
    ReadWrite,
}

/// The view of a texture that a shader expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Texture {
    /// Its shape.
    pub dimension: Dimension,
    /// Whether it has layers.
    pub is_array: bool,
    /// What its texels are.
    pub sample_type: SampleType,
    /// Whether each has several samples.
    pub is_multisampled: bool,
}

/// The shape of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dimension {
    /// A row.
    One,
    /// A picture.
    Two,
    /// A volume.
    Three,
    /// Six faces.
    Cube,
}

/// What the texels of a texture are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SampleType {
    /// Floating-point or normalised numbers.
    Float,
    /// Signed integers.
    Int,
    /// Unsigned integers.
    Uint,
    /// Depths, to be compared.
    Depth,
}

/// The bytes of the push constants that some stages read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PushConstantRange {
    /// Those stages.
    pub stages: Stages,
    /// The first byte.
    pub offset: u32,
    /// How many there are.
    pub size: u32,
}

/// A buffer of inputs for a vertex program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VertexBuffer {
    /// Whether it has an element for each instance, not for each vertex.
    pub is_per_instance: bool,
    /// The bytes of an element.
    pub stride: u32,
    /// The parts of an element.
    pub attributes: &'static [VertexAttribute],
}

/// What one location takes: an input, or one column or element of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VertexAttribute {
    /// The input's name.
    pub name: &'static str,
    /// The location.
    pub location: u32,
    /// Where it starts in an element of its buffer.
    pub offset: u32,
    /// How it is stored.
    pub format: VertexFormat,
}

/// A constant whose value the host may choose when it makes a pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpecializationConstant {
    /// Its name.
    pub name: &'static str,
    /// Its `constant_id`.
    pub id: u32,
    /// Where its four bytes lie in those of `Specialization`.
    pub offset: u32,
}
