//! Checks an SkSL syntax tree and lowers it to a typed tree of arena nodes.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `sksl`.
//!
//! Invariant: nodes are typed and immutable, and facts that change live in vectors beside them.
//! Nothing here knows SPIR-V, or how to port a program.

mod analysis;
mod builtins;
mod expr;
mod fold;
mod function;
mod generator;
mod index;
mod kind;
pub mod layout;
mod lint;
pub mod mesh;
mod older_skia;
mod overloads;
pub mod playground;
mod profile;
mod program;
mod release;
mod stmt;
mod symbols;
mod types;

pub use builtins::{BuiltinVariable, Intrinsic, catalogue, is_builtin_name};
pub use expr::{Expr, ExprKind, Mask, Storage, Variable, VariableId};
pub use function::{FunctionDecl, FunctionId, Parameter};
pub use generator::IrGenerator;
pub use index::{Builtin, Declaration, DeclarationId, DeclarationKind, Index, Meaning, Overload};
pub use kind::Kind;
pub use lint::lint_explanation;
pub use older_skia::{Devices, check_devices};
pub use profile::{Feature, Profile};
pub use program::{Arenas, Facts, Function, Global, Program, Sampling, Stage, Usage};
pub use release::Release;
pub use stmt::{Case, Loop, Stmt, StmtKind};
pub use types::{
    Field, Form, Geometry, Opaque, Record, Scalar, Shape, Texel, Texture, Traits, Ty, Type, TypeKind,
};

/// A value, or the proof that an error has been reported in its place.
type Checked<T> = Result<T, sksl_syntax::Reported>;
