//! What the interface looks like to a host.
//!
//! Invariant: it is noted by the very code that declares the module's variables, so the two cannot differ.

use sksl_ir::layout::Rules;
use sksl_ir::{BuiltinVariable, Field, Ty, Variable};

use crate::lower::Lowering;

/// A module's resources, inputs and outputs, in the order of their declarations.
#[derive(Debug, Default)]
pub struct Description<'a> {
    /// The descriptors and the push constants.
    pub resources: Vec<Resource<'a>>,
    /// The declared inputs and outputs. A block whose fields have locations gives one for each field.
    pub varyings: Vec<Located<'a>>,
    /// The built-in variables that reachable code uses.
    pub builtins: Vec<BuiltinVariable>,
}

/// A descriptor, or the push constants.
#[derive(Debug)]
pub struct Resource<'a> {
    /// The name of its variable in the module.
    pub name: String,
    /// What it is.
    pub contents: Contents<'a>,
    /// Its set and binding; push constants have none.
    pub slot: Option<(u32, u32)>,
}

/// What a resource is.
#[derive(Debug)]
pub enum Contents<'a> {
    /// Memory with a layout.
    Block {
        /// The name of its type.
        name: &'a str,
        /// Its members, with `u_skRTFlip` last if `hosts_flip`.
        fields: Vec<Field<'a>>,
        /// How they are laid out.
        rules: Rules,
        /// Whether RTFlip has added a member.
        hosts_flip: bool,
        /// Its declaration; the loose uniforms have none.
        variable: Option<&'a Variable<'a>>,
    },
    /// A texture or sampler as declared, and the index of its attachment if it is a subpass input.
    Handle(&'a Variable<'a>, Option<u32>),
    /// The texture of a child or of a split sampler.
    Texture,
    /// The sampler that goes with it.
    Sampler,
}

/// An input or output, or a field of one.
#[derive(Debug)]
pub struct Located<'a> {
    /// Its declaration.
    pub variable: &'a Variable<'a>,
    /// The field's name, or else the variable's.
    pub name: &'a str,
    /// Its type.
    pub ty: Ty<'a>,
    /// Its first location.
    pub location: u32,
    /// 1 for the second output of dual-source blending, and otherwise 0.
    pub index: u32,
}

impl<'a> Lowering<'a> {
    /// Notes a resource, if a description is wanted.
    #[inline]
    pub(super) fn describe(
        &mut self,
        name: &str,
        slot: Option<(u32, u32)>,
        contents: impl FnOnce() -> Contents<'a>,
    ) {
        if let Some(description) = &mut self.interface.description {
            description.resources.push(Resource { name: name.to_owned(), contents: contents(), slot });
        }
    }
}
