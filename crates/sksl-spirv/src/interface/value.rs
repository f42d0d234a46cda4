//! The interface as a value, which lowering and reflection both read.
//!
//! Invariant: it borrows nothing from the program, and is cheap to make: names share one string, and each
//! struct is described once.

use sksl_ir::layout::{Extent, Placement, Rules};
use sksl_ir::{BuiltinVariable, Opaque, Scalar, Shape, VariableId};
use sksl_syntax::{Flags, PixelFormat};
use smallvec::SmallVec;

/// A module's resources, inputs and outputs.
#[derive(Clone, Debug, Default)]
pub struct Interface {
    pub(super) names: String,
    /// The block of loose uniforms, the other resources as they are declared, and then an effect's textures.
    pub resources: Vec<Resource>,
    /// The declared inputs and outputs. A block whose fields have locations gives one for each field.
    pub varyings: Vec<Varying>,
    /// The built-in variables that reachable code names, and then those that the header of `main` implies.
    pub builtins: SmallVec<[(BuiltinVariable, Option<VariableId>); 4]>,
    /// The structs that these hold, each after those that it holds itself.
    pub structs: Vec<Record>,
    /// For a mesh program, the types of the parameter and of the result of `main`.
    pub mesh_types: Option<[DataType; 2]>,
    /// A workgroup's size in x, y and z.
    pub workgroup_size: [u32; 3],
    /// The ids of the constants that can replace each of those.
    pub workgroup_size_ids: [Option<u32>; 3],
    /// The specialisation constants. Those of the workgroup's size come last, and may repeat an id.
    pub constants: Vec<Constant>,
    /// The lengths of `sk_ClipDistance` and `sk_CullDistance`.
    pub distances: [u32; 2],
}

/// A specialisation constant.
#[derive(Clone, Copy, Debug)]
pub struct Constant {
    /// Its name; for a workgroup's size, that of the qualifier.
    pub name: Name,
    /// Its number among the program's globals, if it is one.
    pub global: Option<usize>,
    /// The id by which the host sets it.
    pub id: u32,
    /// Its type.
    pub scalar: Scalar,
    /// Its value unless the host does.
    pub default: f64,
}

/// A name in an [`Interface`].
#[derive(Clone, Copy, Debug)]
pub struct Name(pub(super) u32, pub(super) u32);

impl Interface {
    /// The text of a name.
    pub fn name(&self, Name(start, end): Name) -> &str {
        &self.names[start as usize..end as usize]
    }
}

/// Something that lies outside an invocation.
#[derive(Clone, Debug)]
pub struct Resource {
    /// Its name; for a block without one, that of its type.
    pub name: Name,
    /// Its number among the program's globals, if it is one.
    pub global: Option<usize>,
    /// False if the source only declares it.
    pub is_used: bool,
    /// What it is.
    pub kind: ResourceKind,
}

/// The kinds of resource.
#[derive(Clone, Debug)]
pub enum ResourceKind {
    /// Memory with a layout.
    Block(Block),
    /// A texture or a sampler, as it is declared.
    Handle(Handle),
    /// A combined sampler that is split in two.
    SplitSampler {
        /// The half that is its texture.
        texture: Handle,
        /// Where the other half is bound.
        sampler: Slot,
        /// Whether its sampler took a number that all other resources had left free.
        is_numbered_last: bool,
    },
    /// A child of an effect. Only a shader has a texture.
    Child(Opaque, Option<Pair>),
    /// A colour that the `main` of a colour filter or a blender takes.
    InputColor(Pair),
    /// A `workgroup` variable, which the host does not bind.
    Workgroup,
}

/// Where a descriptor is bound.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    /// Its descriptor set.
    pub set: u32,
    /// Its number there.
    pub binding: u32,
}

/// The slots of `NAME_texture` and `NAME_sampler`.
pub type Pair = [Slot; 2];

/// A texture or a sampler.
#[derive(Clone, Copy, Debug)]
pub struct Handle {
    /// Its type.
    pub opaque: Opaque,
    /// Where it is bound.
    pub slot: Slot,
    /// Whether it is an array of descriptors.
    pub length: Length,
    /// The pixel format of a storage texture.
    pub format: Option<PixelFormat>,
    /// What is said of a storage texture's memory, such as `readonly`.
    pub memory: Flags,
    /// Whether it serves to compare depths.
    pub compares: bool,
    /// The index of a subpass input's attachment.
    pub attachment: Option<u32>,
}

impl Handle {
    /// One `sampler2D`.
    pub fn plain(slot: Slot) -> Self {
        let (opaque, length, memory) = (Opaque::Sampler2D, Length::Single, Flags::empty());
        Self { opaque, slot, length, format: None, memory, compares: false, attachment: None }
    }
}

/// A uniform block, the push constants, or a buffer.
#[derive(Clone, Debug)]
pub struct Block {
    /// Its type.
    pub record: Record,
    /// Whether it is an array of descriptors.
    pub length: Length,
    /// Where it is bound; push constants are not.
    pub slot: Option<Slot>,
    /// Who may change it.
    pub access: BlockAccess,
    /// Whether its last member is `u_skRTFlip`, which the program does not declare.
    pub hosts_flip: bool,
}

/// Who may change a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockAccess {
    /// Nobody, since it holds uniforms or push constants.
    Uniform,
    /// Not this module, although it is a buffer.
    ReadOnly,
    /// Any invocation.
    ReadWrite,
}

/// A struct or block, laid out.
#[derive(Clone, Debug)]
pub struct Record {
    /// The type's name.
    pub name: Name,
    /// How it is laid out.
    pub rules: Rules,
    /// Its fields.
    pub members: Vec<Member>,
    /// Where they lie.
    pub placement: Placement,
}

/// A field of a [`Record`].
#[derive(Clone, Debug)]
pub struct Member {
    /// Its name.
    pub name: Name,
    /// Its type.
    pub ty: DataType,
    /// For an array of arrays, the lengths of the dimensions after the first.
    pub inner_lengths: Box<[u32]>,
    /// How it is laid out within.
    pub rules: Rules,
    /// The room that it takes, or that each element of its first dimension takes.
    pub element: Extent,
    /// Whether it is declared `layout(color)`.
    pub is_color: bool,
}

/// A type, as what it is an array of and how long that is.
pub type DataType = (Element, Length);

/// A type that is no array.
#[derive(Clone, Copy, Debug)]
pub enum Element {
    /// A scalar, vector or matrix.
    Basic(Shape),
    /// A struct, by its number in [`Interface::structs`].
    Struct(usize),
    /// An atomic, or a field that nothing can use, by the name of its type. It takes a `uint`.
    Opaque(Name),
}

/// Whether something is an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// It is not.
    Single,
    /// It has this many elements.
    Fixed(u32),
    /// It takes up the rest of its buffer.
    Unsized,
}

/// A declared input or output, or a field of one.
#[derive(Clone, Copy, Debug)]
pub struct Varying {
    /// The field's name, or else the variable's.
    pub name: Name,
    /// The variable's number among the program's globals.
    pub global: usize,
    /// The field's number.
    pub field: Option<u32>,
    /// Its type.
    pub ty: DataType,
    /// Which locations it draws from.
    pub direction: Direction,
    /// Its first location.
    pub location: u32,
    /// How it varies, if it passes from a vertex program to a fragment program.
    pub interpolation: Option<Interpolation>,
}

/// Which way a value passes. Each way has locations of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Into the stage.
    Input,
    /// Out of it.
    Output,
    /// Out of it, as the second colour of dual-source blending.
    SecondOutput,
}

/// How a value varies across a primitive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    /// With perspective correction.
    Perspective,
    /// Linearly on the screen.
    Linear,
    /// Not at all.
    Flat,
}
