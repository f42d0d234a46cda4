//! The module that lowering fills: its instructions, their simplification, and their encoding.

mod arithmetic;
mod builder;
mod composite;
mod constant;
mod encode;
mod numbering;
mod opcode;
mod speculation;
mod webgpu;

pub(crate) use builder::{Id, Module, NONE, ValueType};
pub(crate) use encode::{EntryPoint, MAX_PARAMETERS};
