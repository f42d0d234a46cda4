//! What a host must know about a shader: its uniforms, children, bindings, inputs and outputs.
//!
//! Invariant: it describes the declarations, used or not, and is the same at every optimisation level.

mod build;
mod data;
#[cfg(feature = "json")]
mod json;
mod resources;

pub(crate) use build::{build, uniform_block};
pub use data::{ArrayLength, Block, BlockLayout, Member, Scalar, Type};
pub use resources::{
    Access, Binding, BindingKind, Child, ChildKind, Interpolation, StageVariable, TextureFormat,
};

use crate::Kind;

/// Defines a struct with private fields, and a getter for each in braces. `as` says what a borrowed one gives.
macro_rules! record {
    ($(#[$doc:meta])* $type:ident { $($(#[$field_doc:meta])* $field:ident: $ty:ty $(as $view:ty)?,)* } $($other:ident: $other_ty:ty,)*) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct $type {
            $(pub(super) $field: $ty,)*
            $(pub(super) $other: $other_ty,)*
        }

        impl $type {
            $(record!(@getter $(#[$field_doc])* $field: $ty $(as $view)?);)*
        }
    };
    (@getter $(#[$doc:meta])* $field:ident: $ty:ty) => {
        $(#[$doc])*
        pub fn $field(&self) -> $ty {
            self.$field
        }
    };
    (@getter $(#[$doc:meta])* $field:ident: $ty:ty as $view:ty) => {
        $(#[$doc])*
        pub fn $field(&self) -> &$view {
            &self.$field
        }
    };
}
use record;

/// A shader's interface.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reflection {
    kind: Kind,
    uniforms: Option<Block>,
    children: Vec<Child>,
    bindings: Vec<Binding>,
    push_constants: Option<Block>,
    inputs: Vec<StageVariable>,
    outputs: Vec<StageVariable>,
    workgroup_size: Option<[u32; 3]>,
}

impl Reflection {
    /// The same with the block that a mesh program shares with its partner, if there is one.
    pub(crate) fn with_uniforms(self, shared: Option<Block>) -> Self {
        Self { uniforms: shared.or(self.uniforms), ..self }
    }

    /// The kind of program.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The uniforms outside any block, which are all of an effect's, in the order of their declarations.
    /// A mesh program with a [partner](crate::Options::mesh_partner) has those of both, the vertex program's first.
    pub fn uniforms(&self) -> &[Member] {
        self.uniforms.as_ref().map_or(&[], Block::members)
    }

    /// The std140 block that holds [`uniforms`](Self::uniforms). It is also among the bindings.
    pub fn uniform_block(&self) -> Option<&Block> {
        self.uniforms.as_ref()
    }

    /// An effect's children, in the order of their declarations.
    pub fn children(&self) -> &[Child] {
        &self.children
    }

    /// The descriptors, by set and binding. A mesh program has none, since it is not compiled.
    pub fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    /// The descriptor called `name`.
    pub fn binding(&self, name: &str) -> Option<&Binding> {
        self.bindings.iter().find(|binding| binding.name == name)
    }

    /// The push constants.
    pub fn push_constants(&self) -> Option<&Block> {
        self.push_constants.as_ref()
    }

    /// The inputs: declared ones in order, then built-in ones. For a mesh program, the fields of its parameter.
    pub fn inputs(&self) -> &[StageVariable] {
        &self.inputs
    }

    /// The outputs, likewise. A colour that `main` returns is `sk_FragColor`.
    pub fn outputs(&self) -> &[StageVariable] {
        &self.outputs
    }

    /// A compute program's workgroup size in x, y and z.
    pub fn workgroup_size(&self) -> Option<[u32; 3]> {
        self.workgroup_size
    }
}
