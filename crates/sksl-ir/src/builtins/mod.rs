//! The names that the language declares.
//!
//! Invariant: all of this is static. Nothing is parsed or allocated until a program uses a name.

pub mod catalogue;
mod intrinsics;
pub(crate) mod library;
mod overloads;
mod signature;
mod texture_overloads;
mod texture_pattern;
mod type_names;
mod variables;

pub use catalogue::is_builtin_name;
pub use intrinsics::Intrinsic;
pub(crate) use signature::{Instance, Module, Signature};
pub(crate) use type_names::{COMMON_TYPES, glsl_type, named_type};
pub use variables::BuiltinVariable;
pub(crate) use variables::{CAPABILITIES, WORKGROUP_SIZE};
