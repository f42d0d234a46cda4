//! What a host must know about a shader: its uniforms, children, bindings, inputs and outputs.
//!
//! Invariant: it describes the declarations, used or not, and is the same at every optimisation level.

mod build;
mod data;
#[cfg(feature = "json")]
mod json;
mod record;
mod resources;
mod shader;
mod texture;

pub(crate) use build::build;
pub use data::{ArrayLength, Block, BlockLayout, Member, Scalar, Type};
pub use resources::{
    Access, Binding, BindingKind, Child, ChildKind, Interpolation, SpecializationConstant, StageVariable,
};
pub use shader::Reflection;
pub use texture::{Dimension, SampleType, Texture, TextureFormat};
